"""A hero's relationships beside the End of Session's questions, to read and to rewrite."""

from collections.abc import Iterator
from functools import partial

from gm_console.rules.core.characters import Hero
from gm_console.rules.people.bonds import Relate
from gm_console.ui.drawing.spans import Span, clickable
from gm_console.ui.forms.cells import Cell, Label
from gm_console.ui.forms.layout import Row
from gm_console.ui.forms.page import Page
from gm_console.ui.forms.text_cells import TextCell
from gm_console.ui.requests import InPage


class Relationships:
    """While one is being rewritten, the page's `rewriting` holds the question to go back to."""

    def __init__(self, page: Page, hero: Hero) -> None:
        self._page, self._hero = page, hero
        self.companions = {
            str(seat % 10) if seat <= 10 else f"·{seat}": other
            for seat, other in enumerate(page.state.heroes, 1)
            if other is not hero and other.status != "dead"
        }
        """By the key of their seat."""

    def rows(self, tone: str) -> Iterator[Row]:
        cells = [self._cell(seat, other, tone) for seat, other in self.companions.items()]
        yield from ([cell] for cell in cells) if self._page.roomy else [cells]

    def rewrite(self, other: Hero) -> None:
        page = self._page
        asked = page.memory.values.get("rewriting") or page.cursor
        page.move_to(self._key(other))
        page.memory.values["rewriting"] = asked

    def commands(self) -> list[Relate]:
        return [
            Relate(who=self._hero.id, other=other.id, relationship=phrase)
            for other in self.companions.values()
            if (phrase := self._now(other)) != self._saved(other)
        ]

    def _cell(self, seat: str, other: Hero, tone: str) -> Cell:
        page, saved, now = self._page, self._saved(other), self._now(other)
        if (key := self._key(other)) == page.cursor:
            hint = page.t("ui.end.rewriting")
            return page.add(
                TextCell(key, other.name, default=self._offered(other), width=page.width, hint=hint)
            )
        text = page.t("ui.end.relation", name=other.name, phrase=now)
        line = [Span(f"{seat} ", "accent bold"), Span(text, tone if now == saved else "good")]
        return Label("", line=clickable(line, InPage(partial(self.rewrite, other))))

    def _key(self, other: Hero) -> str:
        return f"phrase.{self._hero.id}>{other.id}"

    def _saved(self, other: Hero) -> str:
        return bond.phrase if (bond := self._hero.bond_with(other.id)) else ""

    def _now(self, other: Hero) -> str:
        editor = self._page.memory.values.get(self._key(other))
        return str(editor.text.strip()) if editor else self._offered(other)

    def _offered(self, other: Hero) -> str:
        sent = self._page.context.sent(self._hero.id, "end")
        theirs = " ".join(sent.phrase.split()) if sent and sent.other == other.id else ""
        return theirs or self._saved(other)
