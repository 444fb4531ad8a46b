"""The table's answers at End of Session, whether the GM entered them or a phone sent them."""

from collections.abc import Iterator
from typing import Any

from pydantic import Field

from gm_console.rules.core.base import Model
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.command import Command
from gm_console.rules.core.house import CHANGED, DRIVE, FOE, HOUSE, Question, own_text
from gm_console.rules.core.state import GameState
from gm_console.rules.downtime.session import EndSession, Gain
from gm_console.rules.people.bonds import Relate
from gm_console.ui.context import Context
from gm_console.ui.drawing.offers import Offer
from gm_console.ui.entries import Entries
from gm_console.ui.requests import OpenTab


class HeroAnswers(Model):
    gains: dict[str, Gain] = Field(default_factory=dict)
    """By question."""
    phrases: dict[str, str] = Field(default_factory=dict)
    """Rewritten relationships, by the companion's id."""
    from_phone: list[str] = Field(default_factory=list)
    """Which of those keys the phone filled in. It cannot change what the GM has entered."""
    votes: list[str] | None = None
    """The questions to which the phone said yes. `None` until it has answered."""

    def answer(self, question: str, gain: Gain) -> None:
        self.gains[question] = gain
        self.from_phone = [key for key in self.from_phone if key != question]
        if (question, gain) == (CHANGED, "no"):
            self.phrases = {id: p for id, p in self.phrases.items() if id not in self.from_phone}

    def rewrite(self, other: str, phrase: str) -> None:
        """To rewrite a relationship is to say that it changed."""
        self.phrases[other] = phrase
        self.from_phone = [key for key in self.from_phone if key != other]
        if self.gains.get(CHANGED, "no") == "no":
            self.answer(CHANGED, "xp")

    def take(self, sent: Any) -> None:
        """In place of whatever the phone said before. `None` only takes that out."""
        for key in self.from_phone:
            self.gains.pop(key, None)
            self.phrases.pop(key, None)
        self.from_phone, self.votes = [], None
        if not sent:
            return
        self.votes = [question for question, gain in sent.gains.items() if gain != "no"]
        gains = {
            question: gain for question, gain in sent.gains.items() if question not in self.gains
        }
        self.gains |= gains
        self.from_phone += gains
        phrase = " ".join(sent.phrase.split())
        if phrase and self.gains.get(CHANGED, "no") != "no" and sent.other not in self.phrases:
            self.phrases[sent.other] = phrase
            self.from_phone.append(sent.other)


class EndAnswers(Entries):
    """Its subject is the game session's number."""

    saved_as = "end"

    shared: dict[str, bool] = Field(default_factory=dict)
    """The GM's answers to the questions that are one yes for all."""
    heroes: dict[str, HeroAnswers] = Field(default_factory=dict)
    asking: tuple[str, str] | None = None
    """The question and the hero that the GM has come to."""

    def of(self, hero: str) -> HeroAnswers:
        return self.heroes.get(hero) or HeroAnswers()

    def for_change(self, hero: str) -> HeroAnswers:
        return self.heroes.setdefault(hero, HeroAnswers())

    def is_wanted(self, subject: str, state: GameState) -> bool:
        """Those of the last game are kept too, since its end may be undone."""
        return subject in (str(state.session), str(state.session - 1))

    def votes(self, party: list[Hero], question: str) -> tuple[int, int]:
        """On a shared question, from the phones: for and against."""
        votes = [question in own for hero in party if (own := self.of(hero.id).votes) is not None]
        return votes.count(True), votes.count(False)

    def is_yes(self, party: list[Hero], question: str) -> bool:
        yeses, noes = self.votes(party, question)
        return self.shared.get(question, yeses >= max(1, noes))

    def put_to_heroes(self, state: GameState) -> list[Question]:
        """Their own questions, and the shared ones whose yes they may take as XP or Fate."""
        asked = HOUSE.of(state).questions
        return [each for each in asked if not each.shared or self.is_yes(state.party, each.key)]

    def gain(self, hero: Hero, question: Question) -> Gain:
        """A shared yes is for the whole party, and a hero without Fate can only take XP."""
        given = self.of(hero.id).gains.get(question.key, "no")
        return given if given in gains_open_to(hero, question) else "xp"

    def commands(self, state: GameState) -> list[Command]:
        party, asked = state.party, self.put_to_heroes(state)
        as_fate = {h.id: [self.gain(h, each) for each in asked].count("fate") for h in party}
        yeses = {q.key: [hero.id for hero in party if self.gain(hero, q) != "no"] for q in asked}
        ending = EndSession(
            foe=FOE in yeses,
            changed=yeses.get(CHANGED),
            drive=yeses.get(DRIVE),
            fate={id: n for id, n in as_fate.items() if n},
            also={own_text(key): ids for key, ids in yeses.items() if ids and own_text(key)}
            or None,
        )
        return [ending, *(each for hero in party for each in self.rewritten(state, hero))]

    def rewritten(self, state: GameState, hero: Hero) -> list[Relate]:
        phrases = self.of(hero.id).phrases
        return [
            Relate(who=hero.id, other=other.id, relationship=phrases[other.id].strip())
            for other in state.heroes
            if other.id in phrases and other.status != "dead"
            if phrases[other.id].strip() != phrase_about(hero, other)
        ]


def gains_open_to(hero: Hero, question: Question) -> list[Gain]:
    gains: list[Gain] = ["xp"] if question.shared else ["no", "xp"]
    return gains if hero.fate is None else [*gains, "fate"]


def phrase_about(hero: Hero, other: Hero) -> str:
    return bond.phrase if (bond := hero.bond_with(other.id)) else ""


def answers_now(context: Context) -> EndAnswers:
    return context.entries.of(EndAnswers, str(context.state.session))


def hear_answers(context: Context, hero: str, sent: Any) -> None:
    if (sent and sent.kind == "end") or (sent is None and hero in answers_now(context).heroes):
        answers_now(context).for_change(hero).take(sent)


def answers_waiting(context: Context) -> Iterator[Offer]:
    answers, party = answers_now(context), context.state.party
    if names := [hero.name for hero in party if answers.of(hero.id).gains]:
        yield Offer(context.t("ui.end.held", names=names), OpenTab("end"))
