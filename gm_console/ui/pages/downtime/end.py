"""The End tab: a walk through the questions, hero by hero."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from gm_console.engine.digest import Digest
from gm_console.engine.outcome import Outcome
from gm_console.engine.standing import Asks
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.command import Command
from gm_console.rules.core.house import (
    CHANGED,
    DRIVE,
    FOE,
    HOUSE,
    Question,
    own_text,
)
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.spotlight import moves_of
from gm_console.rules.core.state import GameState
from gm_console.rules.downtime.session import CanLevel, Gain, StillWaiting
from gm_console.text.house import question_text
from gm_console.ui.context import Context
from gm_console.ui.drawing.offers import MOST_NUMBERED, digit_of
from gm_console.ui.drawing.preview import told
from gm_console.ui.drawing.spans import Line, Span, clickable, fit, key_chip
from gm_console.ui.forms.cells import CURSOR, Bound, Button, Cell, CellKey, Toggle, item
from gm_console.ui.forms.layout import SPACE, Grid, Prose, Row, inset, label, prose, title
from gm_console.ui.forms.page import Page
from gm_console.ui.forms.roster import Roster
from gm_console.ui.forms.text_cells import TextCell
from gm_console.ui.keyboard import Key
from gm_console.ui.pages.downtime.end_answers import EndAnswers, gains_open_to, phrase_about
from gm_console.ui.pages.downtime.end_evidence import beaten, deeds, review_rows, shares
from gm_console.ui.requests import InPage, Reply, Request, Tell

_LETTERS: dict[str, Gain] = {"y": "xp", "д": "xp", "f": "fate", "с": "fate", "n": "no", "н": "no"}
"""By the letter typed and not by its key, because «н» for no lies on the key of Y."""
_ANSWER_WIDTH = 6
_NAME_AND_NOTE = 10
_FINISH = "finish"


class Asked(NamedTuple):
    """The key of an answer's cell. A shared question is first asked of nobody in particular."""

    question: str
    hero: str = ""


class Rewriting(NamedTuple):
    """The key of a relationship's cell."""

    asked: Asked
    other: str


@dataclass(kw_only=True)
class Reward(Cell):
    """One hero's answer to one question: no, or a yes taken as XP or as Fate."""

    names: dict[Gain, str]
    is_read_first: bool
    """A click only shows a player's own answer, and the next one changes it."""
    turns_on_space = True

    def spans(self, focused: bool, room: int) -> Line:
        tone = {"no": "field dim", "xp": "field good bold", "fate": "field cool bold"}[self.value]
        return [Span(fit(self.names[self.value], self.width, "^"), CURSOR if focused else tone)]

    def press(self, key: Key) -> bool:
        if key.name == "space":
            self._turn()
        return key.name == "space"

    def click(self) -> None:
        if not self.is_read_first:
            self._turn()

    def _turn(self) -> None:
        gains = list(self.names)
        self.set(gains[(gains.index(self.value) + 1) % len(gains)])


def _width_for(headings: list[str], least: int) -> int:
    return _NAME_AND_NOTE + sum(max(least, len(heading)) + 1 for heading in headings)


class EndPage(Page[EndAnswers]):
    model, keeps_entries, tab, is_tab = EndAnswers, True, "end", True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        if not self.state.party:
            raise Refusal("no_party")
        self.subject = str(self.state.session)

    def is_stale(self) -> bool:
        return not self.state.party or self.subject != str(self.state.session)

    def first_cell(self) -> CellKey:
        asking = self.entries.asking
        order = self._order(self.state.party)
        asked = Asked(*asking) if asking and asking in order else order[0]
        return _FINISH if asked.question == _FINISH else asked

    @property
    def _asked(self) -> Asked:
        cursor = self.cursor or self.first_cell()
        if isinstance(cursor, Rewriting):
            return cursor.asked
        return cursor if isinstance(cursor, Asked) else Asked(_FINISH)

    @property
    def _hero(self) -> Hero | None:
        return next((hero for hero in self.state.party if hero.id == self._asked.hero), None)

    @property
    def _questions(self) -> list[Question]:
        return self.entries.put_to_heroes(self.state)

    @property
    def _shared(self) -> list[str]:
        return [each.key for each in HOUSE.of(self.state).questions if each.shared]

    def _order(self, party: list[Hero]) -> list[Asked]:
        own = (Asked(question.key, hero.id) for hero in party for question in self._questions)
        return [*map(Asked, self._shared), *own, Asked(_FINISH)]

    def _shared_cell(self, key: str) -> Cell:
        bound = item(self.entries.shared, key, self.entries.is_yes(self.state.party, key))
        return Toggle(Asked(key), own_text(key) or self.t("ui.end.column.mighty"), bound)

    def asks(self) -> Asks:
        return {hero.id: {"form": "end"} for hero in self.state.party}

    def _mark(self, hero: Hero) -> str:
        return "" if self.entries.of(hero.id).votes is None else "»"

    def rows(self) -> Iterator[Row]:
        t, state, outcome = self.t, self.state, self.outcome()
        after = outcome.state if isinstance(outcome, Outcome) else state
        shared = list(map(self._shared_cell, self._shared))
        finish = Button(_FINISH, t("ui.end.commit"), action=self._finish, number=1, is_commit=True)
        headings = self._headings()
        if self._is_crowded:
            headings = [str(number) for number, _ in enumerate(headings, 1)]
        if state.between_sessions:
            yield prose(t("events.ended_twice"), "warn bold")
        if not self.roomy:
            yield from (*self._card(after), *self._grid_in_brief(headings), [*shared, finish])
            return
        # The card comes last, so that the grid stays under the pointer as the card changes.
        roster = Roster(state.party, headings, self.width - 10, least=self._answer_width)
        yield from (shared, roster.header())
        for hero in state.party:
            then = after.hero(hero.id)
            gain = f"{hero.xp} → {then.xp}" if then.xp != hero.xp else ""
            gain, tone = (
                (t("ui.end.rises"), "accent bold")
                if after.settings.can_level(then)
                else (gain, "good")
            )
            note = label(f"{self._mark(hero)} {gain}".strip(), tone)
            yield roster.row(hero, self._rewards(hero), note)
        yield from ([finish], SPACE, *self._card(after))

    def _finish(self) -> Request | None:
        """A player's words are saved only after the GM has had them in sight."""
        own = (self.entries.of(hero.id) for hero in self.state.party)
        has_words = any(other in each.from_phone for each in own for other in each.phrases)
        if has_words and self.entries.asking != Asked(_FINISH):
            self.entries.asking, self.cursor = Asked(_FINISH), _FINISH
            return None
        return super().commit()

    def _headings(self) -> list[str]:
        return [self.t(f"ui.end.column.{each.key}") for each in self._questions]

    @property
    def _is_crowded(self) -> bool:
        """Then the columns are numbered, and an answer is its first letter."""
        return _width_for(self._headings(), _ANSWER_WIDTH) > self.width

    @property
    def _answer_width(self) -> int:
        return 2 if self._is_crowded else _ANSWER_WIDTH

    def _grid_in_brief(self, headings: list[str]) -> Iterator[Row]:
        """For a short screen: two heroes to a line."""
        has_room = self.width >= max(60, 2 * _width_for(headings, self._answer_width))
        party, abreast = self.state.party, 2 if has_room else 1
        roster = Roster(party, headings, self.width // abreast - 3, least=self._answer_width)
        rows = [
            roster.row(h, self._rewards(h), label(self._mark(h) or " ", "accent")).cells
            for h in party
        ]
        yield Grid([*roster.header().cells, label(" ")] * min(abreast, len(party)))
        for at in range(0, len(rows), abreast):
            yield Grid([cell for row in rows[at : at + abreast] for cell in row])

    def _rewards(self, hero: Hero) -> list[Cell]:
        return [
            Reward(
                key := Asked(question.key, hero.id),
                "",
                Bound(self.entries.gain(hero, question), partial(self._answer, key)),
                names={gain: self._name_of(gain) for gain in gains_open_to(hero, question)},
                is_read_first=bool(self._mark(hero)) and self.cursor != key,
            )
            for question in self._questions
        ]

    def _name_of(self, gain: Gain) -> str:
        name = self.t(f"ui.end.answer.{gain}")
        return name if not self._is_crowded else "·" if gain == "no" else name[0].upper()

    def _answer(self, asked: Asked, gain: Gain) -> None:
        self.entries.for_change(asked.hero).answer(asked.question, gain)

    def _card(self, after: GameState) -> Iterator[Row]:
        """The question in full, to be read aloud, with what bears on it."""
        t, state, question, hero = self.t, self.state, self._asked.question, self._hero
        found = self.context.digest(state.session)
        asked = next((each for each in HOUSE.of(state).questions if each.key == question), None)
        if not asked:
            yield from review_rows(self, self.entries, after)
        elif hero is None:
            yield title(question_text(t, question, asked.text, True, ""))
            yield from [prose(beaten(t, found))] if question == FOE else ()
            if any(votes := self.entries.votes(state.party, question)):
                yield prose(t("ui.phones.votes", yes=votes[0], no=votes[1]), "accent")
            if line := shares(t, [(each.name, moves_of(state, each)) for each in state.party]):
                yield Prose(line)
        else:
            is_reward = asked.shared and asked.text
            text = t("ui.end.ask.reward", text=asked.text) if is_reward else asked.text
            yield title(question_text(t, question, text, False, hero.name))
            yield from self._evidence(hero, question, found)

    def _evidence(self, hero: Hero, question: str, found: Digest) -> Iterator[Row]:
        t = self.t
        if question == FOE:
            yield prose(beaten(t, found))
        if self.roomy or question == DRIVE:
            drive = t("ui.end.drive", drive=hero.drive) if hero.drive else t("ui.end.no_drive")
            yield Prose([Span(drive, "" if question == DRIVE else "dim")], 2)
        if self._shows_relationships(hero):
            cells = [
                self._relationship(hero, seat, other)
                for seat, other in self._companions(hero).items()
            ]
            yield from ([cell] for cell in cells) if self.roomy else [cells]
        if self.roomy or question != FOE:
            done = "; ".join(deeds(t, found, hero))
            yield Prose(
                [Span(t("ui.end.deeds", deeds=done) if done else t("ui.end.no_ties"), "dim")], 2
            )

    def _shows_relationships(self, hero: Hero) -> bool:
        is_rewritten = isinstance(self.cursor, Rewriting) or self.entries.of(hero.id).phrases
        return bool(self.roomy or self._asked.question == CHANGED or is_rewritten)

    def _companions(self, hero: Hero) -> dict[int, Hero]:
        seated = enumerate(self.state.heroes, 1)
        return {
            seat: other for seat, other in seated if other is not hero and other.status != "dead"
        }

    def _relationship(self, hero: Hero, seat: int, other: Hero) -> Cell:
        t, key, saved = self.t, Rewriting(self._asked, other.id), phrase_about(hero, other)
        now = self.entries.of(hero.id).phrases.get(other.id, saved)
        if key == self.cursor:
            bound = Bound(
                now, lambda text: self.entries.for_change(hero.id).rewrite(other.id, text)
            )
            return TextCell(
                key,
                other.name,
                bound,
                width=self.width,
                hint=t("ui.end.rewriting"),
                selects_all=True,
            )
        has_digit = (
            seat <= MOST_NUMBERED
            and self.context.focus == "text"
            and isinstance(self.cursor, Asked | None)
        )
        tone = "good" if now != saved else "" if self._asked.question == CHANGED else "dim"
        text = t("ui.end.relation", name=other.name, phrase=now)
        line = [Span(f"{digit_of(seat)} " if has_digit else "· ", "accent bold"), Span(text, tone)]
        return inset(clickable(line, InPage(partial(setattr, self, "cursor", key))))

    def press(self, key: Key, cell: Cell | None) -> Reply:
        """An answer moves on, so that a whole table is one run of keys."""
        if isinstance(self.cursor, Rewriting):
            if is_done := key.name in ("enter", "tab", "up", "down"):
                self.cursor = self.cursor.asked
            return is_done
        hero = self._hero
        companions = self._companions(hero) if hero and self._shows_relationships(hero) else {}
        if key.char.isdecimal() and (other := companions.get(int(key.char) or MOST_NUMBERED)):
            self.cursor = Rewriting(self._asked, other.id)
            return True
        if key.name == "backspace":
            self._move_on(-1)
            return True
        if not (gain := _LETTERS.get(key.char.lower())) or not isinstance(cell, Reward | Toggle):
            return False
        if isinstance(cell, Reward) and gain == "no" and gain not in cell.names:
            return Tell(self.t("ui.end.foe_for_all"))
        cell.set(gain if isinstance(cell, Reward) else gain != "no")
        self._move_on(1)
        return True

    def _move_on(self, step: int) -> None:
        """Those who have answered on their phones are not asked again."""
        party = [h for h in self.state.party if step < 0 or h is self._hero or not self._mark(h)]
        order = self._order(party)
        place = order.index(self._asked) if self._asked in order else 0  # That hero may have left.
        self.entries.asking = order[max(0, min(len(order) - 1, place + step))]
        self.cursor = self.first_cell()

    def commit(self) -> Request | None:
        """Until the last question is behind, Enter only takes the answer on show."""
        if self.cursor == _FINISH:
            return super().commit()
        self._move_on(1)
        return None

    def key_hints(self, cell: Cell | None) -> list[Line]:
        t, answers = self.t, ["yes", "no"] if isinstance(cell, Toggle) else []
        if isinstance(cell, Reward):
            answers = [gain for gain in ("xp", "fate", "no") if gain in cell.names]
        hints = [key_chip(t(f"ui.end.letter.{each}"), t(f"ui.end.key.{each}")) for each in answers]
        return (
            [*hints, key_chip("1–9", t("ui.end.key.rewrite"))]
            if isinstance(cell, Reward)
            else hints
        )

    def preview(self, outcome: Outcome) -> Line:
        return told(self.t, [e for e in outcome.events if isinstance(e, StillWaiting | CanLevel)])

    def footnotes(self) -> Iterator[Prose]:
        yield prose(self.t("ui.end.free_fate"), "dim")

    def commands(self) -> Sequence[Command]:
        return self.entries.commands(self.state)

    def commit_label(self) -> str:
        return self.t("ui.end.commit" if self.cursor == _FINISH else "ui.end.next")
