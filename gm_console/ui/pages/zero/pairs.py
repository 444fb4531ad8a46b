"""Session zero's round of relationships: a prompt, a phrase and bond points for each pair."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from gm_console.engine.standing import Asks
from gm_console.language.values import integer
from gm_console.rules.core.base import MAX_BOND
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.command import Command
from gm_console.rules.core.content import entry_named, in_language
from gm_console.rules.core.state import GameState
from gm_console.rules.people.bonds import WriteBond, points_left, prompt_about
from gm_console.ui.context import Context
from gm_console.ui.drawing.spans import Span
from gm_console.ui.entries import Entries
from gm_console.ui.forms.cells import Bound, Button, Cell, attribute
from gm_console.ui.forms.fields import align
from gm_console.ui.forms.layout import SPACE, Prose, Row, label, title
from gm_console.ui.forms.page import AnyPage, Page
from gm_console.ui.forms.text_cells import NumberCell, TextCell
from gm_console.ui.pages.core.sent import sent_by, sent_rows
from gm_console.ui.pages.people.bonds import bond_line
from gm_console.ui.pages.zero.progress import pairs_to_ask, progress_of
from gm_console.ui.requests import OpenPage, Request

_DECLINING = 2


class PairEntries(Entries):
    """Its subject is the two heroes' ids."""

    saved_as = "pair"

    phrase: str = ""
    points: str | None = None

    def is_wanted(self, subject: str, state: GameState) -> bool:
        hero, other = subject.split()
        return isinstance(who := state.find(hero), Hero) and not who.bond_with(other)


class PairsPage(Page[PairEntries]):
    model, keeps_entries = PairEntries, True

    def __init__(self, context: Context, onward: Callable[[Context], AnyPage]) -> None:
        super().__init__(context)
        self._onward = onward

    @property
    def _pair(self) -> tuple[Hero, Hero]:
        return pairs_to_ask(self.context)[0]

    @property
    def subject(self) -> str:  # type: ignore[override]
        return " ".join(hero.id for hero in self._pair)

    def is_stale(self) -> bool:
        return not pairs_to_ask(self.context)

    def suggestion(self) -> tuple[str, Any] | None:
        (hero, other), entries = self._pair, self.entries
        is_open_to_it = entries.sent_as or not entries.phrase
        return (
            sent_by(self.context, hero.id, f"{WriteBond.verb} {other.id}")
            if is_open_to_it
            else None
        )

    def take(self, hero: str, sent: Any) -> None:
        filled = sent.filled if sent else {}
        self.entries.phrase, self.entries.points = (
            filled.get("relationship", ""),
            filled.get("points"),
        )

    def asks(self) -> Asks:
        return {hero.id: {"form": WriteBond.verb} for hero, _ in pairs_to_ask(self.context)}

    @property
    def _left(self) -> int | None:
        return points_left(self.state, self._pair[0])

    def _points(self) -> Bound:
        """Left alone, a hero's points go evenly round their companions."""
        to_come = [hero for hero, _ in pairs_to_ask(self.context)].count(self._pair[0])
        even = 1 if self._left is None else min(MAX_BOND, max(0, -(-self._left // to_come)))
        return attribute(self.entries, "points", str(even))

    def _prompt(self) -> str:
        hero, other = self._pair
        own = entry_named(self.context.library().archetypes, hero.archetype)
        prompts = [in_language(each, self.t.language) for each in own.prompts] if own else []
        return prompt_about(
            self.state, hero, other, prompts or self.t("ui.zero.prompts").split("|")
        )

    def rows(self) -> Iterator[Row]:
        t, (hero, other), points = self.t, self._pair, self._points()
        yield title(t("ui.zero.pairs", left=len(pairs_to_ask(self.context))))
        yield from sent_rows(self, _DECLINING)
        yield SPACE
        yield Prose([Span(f"{hero.name} → {other.name}. ", "bold"), Span(self._prompt(), "cool")])
        yield SPACE
        cells: list[Cell] = [
            TextCell("phrase", t("forms.label.relationship"), attribute(self.entries, "phrase")),
            NumberCell("points", t("ui.zero.points"), points, signs="", keypad="0123"),
        ]
        cells = align(cells, self.width)
        if self._left is not None:
            left = self._left - (int(points.value) if points.value.strip().isdecimal() else 0)
            text = t("ui.zero.points_left", left=left, of=hero.max_bonds)
            cells.append(label(text, "warn" if left < 0 else "dim"))
        yield from (cells, SPACE)
        yield [
            Button("skip", t("ui.zero.skip"), action=partial(self._skip, 1), number=1),
            Button("rest", t("ui.zero.skip_rest"), action=partial(self._skip, None), number=4),
        ]
        for bond in hero.bonds:
            yield from [Prose(line, 4)] if (line := bond_line(t, self.state, bond)) else []

    def _skip(self, count: int | None) -> Request:
        skipped = [(a.id, b.id) for a, b in pairs_to_ask(self.context)[:count]]
        progress_of(self.context).skipped += skipped
        return OpenPage(self._onward)

    def commands(self) -> Sequence[Command]:
        (hero, other), phrase = self._pair, self.entries.phrase.strip()
        points = integer("points", self._points().value.strip() or "0")
        bond = WriteBond(who=hero.id, other=other.id, points=points, relationship=phrase)
        return [bond] if points or phrase else []

    def commit(self) -> Request | None:
        return super().commit() or self._skip(1)

    def commit_label(self) -> str:
        return self.t("ui.zero.next")

    def next_page(self) -> AnyPage:
        return self._onward(self.context)
