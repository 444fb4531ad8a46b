"""What a player can send. It only ever fills in a form of the GM's."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, NonNegativeInt, TypeAdapter, model_validator

from gm_console.engine.commands import Amend
from gm_console.engine.player_forms import TICKED, SeenField, SeenMove, highest, move_id, values_of
from gm_console.engine.sheets import SeenSheet
from gm_console.engine.standing import Standing
from gm_console.intake.making import HeroChoices, HeroStep
from gm_console.language.labels import field_label
from gm_console.language.usage import command_title
from gm_console.rules.answers import Answer, Dismiss, Pick
from gm_console.rules.core import limits
from gm_console.rules.core.base import STATS, Model
from gm_console.rules.core.command import Command
from gm_console.rules.core.fields import EVERYONE
from gm_console.rules.core.house import GAME_QUESTIONS, OWN, own_text
from gm_console.rules.core.names import CONTROL, OVERRIDE
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.rolling import RollCommand
from gm_console.rules.core.state import GameState
from gm_console.rules.downtime.session import EndSession, Gain
from gm_console.rules.registry import COMMANDS
from gm_console.rules.road.camp import MakeCamp
from gm_console.rules.road.morning import QUESTIONS, BreakCamp
from gm_console.text.catalogue import Wording

Staleness = Literal["", "dropped", "target_dead", "target_gone"]
Word = Annotated[str, Field(max_length=limits.NAME)]
SentPhrase = Annotated[str, Field(max_length=limits.SENT_PHRASE)]
OptionKey = Annotated[str, Field(max_length=len(OWN) + limits.OPTION_TEXT)]
Figure = Annotated[int, Field(ge=0, le=999)] | None
Names = Mapping[str, str]
"""Of those whom a suggestion is about, by id."""


def _is_plain(*texts: str) -> bool:
    return not any(CONTROL.search(text) or OVERRIDE.search(text) for text in texts)


def _gathered(sent: Any, under: str, keys: Sequence[str]) -> Any:
    """A phone sends each of them as a key of its own."""
    return {under: {key: sent[key] for key in keys}} | {
        k: v for k, v in sent.items() if k not in keys
    }


class _Sent(Model):
    id: Annotated[str, Field(min_length=1, max_length=40)]
    comes_back: ClassVar[bool] = False
    """Whether it answers a question, and so waits again when undo reopens that."""

    @property
    def slot(self) -> str:
        """A hero has one suggestion waiting in each slot, and a later one replaces it."""
        raise NotImplementedError

    def staleness(self, standing: Standing) -> Staleness:
        raise NotImplementedError

    def fits(self, sheet: SeenSheet) -> bool:
        return True

    def is_answered_by(self, command: Command, state: GameState, hero: str) -> bool:
        """Whether the command settles its question. If it has none, its form names it."""
        return False

    def is_as_sent(self, commands: list[Command], hero: str) -> bool | None:
        """`None` if it was only a part of what was decided."""
        return None

    def title(self, t: Wording) -> str:
        return t(f"ui.phone.what.{self.slot.partition(' ')[0]}")

    def details(self, t: Wording, names: Names) -> str:
        return ""

    def says_the_same(self, other: "_Sent") -> bool:
        return self.model_dump(exclude={"id"}) == other.model_dump(exclude={"id"})


class SentAnswers(_Sent):
    comes_back = True

    kind: Literal["end"]
    session: int
    gains: dict[str, Gain]
    """By question. One that is left out is a no."""
    other: Word = ""
    phrase: SentPhrase = ""
    """How they now stand with that companion."""

    @model_validator(mode="before")
    @classmethod
    def _gather(cls, sent: dict[str, Any]) -> Any:
        return _gathered(sent, "gains", [k for k in sent if k in GAME_QUESTIONS or own_text(k)])

    @property
    def slot(self) -> str:
        return self.kind

    def staleness(self, standing: Standing) -> Staleness:
        return "" if self.session == standing.session else "dropped"

    def fits(self, sheet: SeenSheet) -> bool:
        if self.gains.keys() - {each.key for each in sheet.standing.questions}:
            return False
        if sheet.hero.fate is None and "fate" in self.gains.values():
            return False
        companions = [each.id for each in sheet.standing.targets if each.role == "hero"]
        return _is_plain(self.phrase) and (not self.phrase.strip() or self.other in companions)

    def is_answered_by(self, command: Command, state: GameState, hero: str) -> bool:
        return isinstance(command, EndSession)


class SentPicks(_Sent):
    comes_back = True

    kind: Literal["pick"]
    action: int
    options: Annotated[list[OptionKey], Field(min_length=1, max_length=99)]
    damage: Figure = None
    extra: Figure = None

    @property
    def slot(self) -> str:
        return f"pick {self.action}"

    @property
    def figures(self) -> dict[str, int]:
        return self.model_dump(include=set(Pick.players_fields), exclude_none=True)

    def staleness(self, standing: Standing) -> Staleness:
        return "" if any(each.action == self.action for each in standing.choices) else "dropped"

    def fits(self, sheet: SeenSheet) -> bool:
        return any(
            choice.action == self.action
            and set(self.options) <= set(choice.options)
            and len(self.options) <= choice.picks
            and (choice.repeats or len(set(self.options)) == len(self.options))
            and self.figures.keys() <= choice.figures.keys()
            and all(n <= highest(choice.figures[name]) for name, n in self.figures.items())
            and (self.extra is None or "extra" in self.options)
            for choice in sheet.standing.choices
        )

    def is_answered_by(self, command: Command, state: GameState, hero: str) -> bool:
        if isinstance(command, Dismiss) or (isinstance(command, Pick) and command.options):
            with suppress(Refusal):
                return self._is_about(command.addressed(state), hero)
        return False

    def _is_about(self, command: Answer, hero: str) -> bool:
        return (self.action, hero) in (command.choices or ())

    def is_as_sent(self, commands: list[Command], hero: str) -> bool:
        return any(
            sorted(each.options or ()) == sorted(self.options)
            and each.given(*self.figures) == self.figures
            for each in commands
            if isinstance(each, Pick) and self._is_about(each, hero)
        )


class _Timely(_Sent):
    turn: Word
    """Its moment, as the hero's standing gave it."""

    @property
    def about(self) -> str:
        """Its key among those moments."""
        return self.slot

    @property
    def aimed_at(self) -> str:
        return ""

    def staleness(self, standing: Standing) -> Staleness:
        if any(each.id == self.aimed_at for each in standing.fallen):
            return "target_dead"
        if standing.moments.get(self.about) != self.turn:
            return "dropped"
        present = ("", standing.hero, *(each.id for each in standing.targets))
        return "" if self.aimed_at in present else "target_gone"


class SentMove(_Timely):
    """Any of the forms that are made from a command's fields."""

    kind: Literal["move"]
    verb: Word
    dice: Annotated[int, Field(ge=2, le=12)] | None = None
    filled: dict[str, SentPhrase]

    @model_validator(mode="before")
    @classmethod
    def _gather(cls, sent: dict[str, Any]) -> Any:
        given = {key: TICKED if value is True else value for key, value in sent.items()}
        texts = {k: " ".join(str(v).split()) for k, v in given.items() if k not in cls.model_fields}
        filled = {key: text for key, text in texts.items() if text and given[key] is not False}
        return {"filled": filled} | {k: v for k, v in sent.items() if k not in texts}

    @property
    def command(self) -> type[Command]:
        return COMMANDS[self.verb]

    @property
    def about(self) -> str:
        return f"{self.verb} {self.filled['other']}" if "other" in self.filled else self.verb

    @property
    def slot(self) -> str:
        is_roll = self.verb in COMMANDS and issubclass(self.command, RollCommand)
        return "move" if is_roll else self.about

    @property
    def aimed_at(self) -> str:
        return self.filled.get("target") or self.filled.get("receiver", "")

    def form_in(self, sheet: SeenSheet) -> SeenMove | None:
        own = (each for each in sheet.moves if each.verb == self.verb)
        return next(
            (f for f in own if all(self.filled.get(k, "") == v for k, v in f.fixed.items())), None
        )

    def fits(self, sheet: SeenSheet) -> bool:
        if not (form := self.form_in(sheet)) or (self.dice and not form.ways):
            return False
        ways = [way.value for way in form.ways] or [""]
        names = {*form.fixed, form.rolled_by, *(each.name for each in form.fields)}
        return (
            form.is_possible
            and self.filled.keys() <= names
            and self.filled.get(form.rolled_by, "") in ways
            and all(_holds(each, self.filled.get(each.name, "")) for each in form.fields)
        )

    def is_as_sent(self, commands: list[Command], hero: str) -> bool:
        sent = {name: False for name in _TICKS if name in self.command.slots()}
        sent |= values_of(self.verb, self.filled)
        more = {"dice": self.dice and [self.dice]} if self.slot == "move" else {}
        return any(
            isinstance(each, self.command)
            and all(getattr(each, k) == v for k, v in (sent | more).items())
            for each in commands
        )

    def title(self, t: Wording) -> str:
        own = self.filled.get("name", "") if self.slot == "move" else ""
        return t.term(own) or form_title(t, move_id(self.verb, self.filled))

    def details(self, t: Wording, names: Names) -> str:
        whom = [f" → {names[id]}" for id in self.filled.values() if id in names]
        said = [str(self.dice)] if self.dice else []
        for name, text in self.filled.items():
            label = field_label(t, self.verb, name).lower()
            if name == "stat":
                said.insert(0, t(f"terms.stat.{text}"))
            elif text == TICKED:
                said += [label] if name != "spirit" else []
            elif text.isdecimal():
                said.append(f"{label} {text}")
            elif name not in ("target", "receiver", "other", "who") and t.term(text) != self.title(
                t
            ):
                said.append(t.term(text))
        return "".join(whom) + "".join(f", {each}" for each in said)


_TICKS = ("fate", "pull", "informed", "ranged", "spirit")


def form_title(t: Wording, id: str) -> str:
    return t.get(f"ui.phone.what.{id}") or t.get(f"moves.{id}.name") or command_title(t, id)


def _holds(field: SeenField, text: str) -> bool:
    if not text:
        return not field.required
    if field.kind == "number":
        return text.isascii() and text.isdecimal() and field.low <= int(text) <= field.high
    if field.kind == "text":
        return len(text) <= field.high and _is_plain(text)
    return text in field.options or (field.kind, text) == ("flag", TICKED)


class SentAfterthought(_Timely):
    """Fate or a pull, once the dice have fallen."""

    kind: Literal["after"]
    word: Literal["fate", "pull"]
    target: Word = ""

    @property
    def slot(self) -> str:
        return self.word

    @property
    def aimed_at(self) -> str:
        return self.target

    @property
    def amendment(self) -> Amend:
        target = {"target": self.target} if self.target else {}
        return Amend(action=int(self.turn), words={self.word: True, **target})

    def fits(self, sheet: SeenSheet) -> bool:
        return self.target in sheet.afterthoughts.get(self.word, ())

    def is_as_sent(self, commands: list[Command], hero: str) -> bool:
        return True

    def title(self, t: Wording) -> str:
        return form_title(t, self.word)

    def details(self, t: Wording, names: Names) -> str:
        return f" → {names[self.target]}" if self.target in names else ""


class SentCamp(_Timely):
    """The three answers or, before the camp is made, whether the armour stays on."""

    comes_back = True

    kind: Literal["camp", "armor"]
    answers: dict[str, bool]

    @model_validator(mode="before")
    @classmethod
    def _gather(cls, sent: dict[str, Any]) -> Any:
        return _gathered(sent, "answers", [k for k in sent if k in (*QUESTIONS, "armored")])

    @property
    def slot(self) -> str:
        return self.kind

    def fits(self, sheet: SeenSheet) -> bool:
        return self.answers.keys() == ({*QUESTIONS} if self.kind == "camp" else {"armored"})

    def is_answered_by(self, command: Command, state: GameState, hero: str) -> bool:
        if not isinstance(command, BreakCamp if self.kind == "camp" else MakeCamp):
            return False
        camp = state.camp_of(hero)
        named = getattr(command, "party", None)
        return named is None or not set(named).isdisjoint(camp.party if camp else [hero])

    def is_as_sent(self, commands: list[Command], hero: str) -> bool | None:
        """An answer that was not typed is left to the rules."""
        told = {name: getattr(commands[0], name, None) for name in self.answers}
        if self.kind == "camp" and any(ids is None or EVERYONE in ids for ids in told.values()):
            return None
        return self.answers == {name: hero in (ids or ()) for name, ids in told.items()}

    def details(self, t: Wording, names: Names) -> str:
        return "".join(
            f", {t(f'forms.label.{name}').lower()} {'✓' if yes else '✗'}"
            for name, yes in self.answers.items()
        )


class SentHero(_Timely):
    """For each step, the number of what was chosen or else the player's own words."""

    kind: Literal["hero"]
    name: Annotated[Word, Field(min_length=1)]
    archetype: Word
    daring: int
    instinct: int
    mind: int
    heart: int
    drive: NonNegativeInt | None = None
    past: NonNegativeInt | None = None
    gear: NonNegativeInt | None = None
    own_drive: SentPhrase = ""
    own_past: SentPhrase = ""
    own_gear: SentPhrase = ""

    @property
    def slot(self) -> str:
        return self.kind

    @property
    def choices(self) -> HeroChoices:
        steps: tuple[HeroStep, ...] = ("drive", "past", "gear")
        stats = " ".join(f"{getattr(self, stat):+}" for stat in STATS)
        typed: dict[HeroStep, str] = {
            "archetype": self.archetype,
            "stats": stats,
            "name": self.name,
        }
        return HeroChoices(
            typed=typed | {step: text for step in steps if (text := getattr(self, f"own_{step}"))},
            chosen={step: at for step in steps if (at := getattr(self, step)) is not None},
        )

    def fits(self, sheet: SeenSheet) -> bool:
        return _is_plain(*self.choices.typed.values())

    def details(self, t: Wording, names: Names) -> str:
        return f", {self.name}, {self.archetype}"


Proposal = SentAnswers | SentPicks | SentMove | SentAfterthought | SentCamp | SentHero
PROPOSALS: TypeAdapter[Proposal] = TypeAdapter(Annotated[Proposal, Field(discriminator="kind")])
