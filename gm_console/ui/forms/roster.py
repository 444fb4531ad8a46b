"""Grids with a row for each hero."""

from collections.abc import Iterable
from functools import partial

from rich.cells import cell_len

from gm_console.rules.core.characters import Carrier, Hero
from gm_console.rules.core.state import GameState
from gm_console.ui.drawing.offers import MOST_NUMBERED, digit_of
from gm_console.ui.drawing.spans import fit
from gm_console.ui.forms.cells import Bound, Cell, Tickable
from gm_console.ui.forms.layout import Grid, label


class Roster:
    def __init__(
        self, heroes: Iterable[Carrier], headings: list[str], room: int, least: int = 3
    ) -> None:
        """`room` is for the names and the columns together; no column is narrower than `least`."""
        self.widths = [max(least, cell_len(heading)) for heading in headings]
        longest = max((cell_len(hero.name) for hero in heroes), default=0)
        self._name_width = max(4, min(longest, 20, room - sum(self.widths) - len(self.widths)))
        self._headings = headings

    def header(self) -> Grid:
        columns = zip(["", *self._headings], [self._name_width, *self.widths], strict=True)
        return Grid([label(fit(heading, width), "dim") for heading, width in columns])

    def row(self, hero: Carrier, cells: list[Cell], *notes: Cell) -> Grid:
        for cell, width in zip(cells, self.widths, strict=False):
            cell.width = width
        return Grid([label(fit(hero.name, self._name_width)), *cells, *notes])


def seat_ticks(state: GameState, heroes: list[Hero], ticked: Bound) -> list[Cell]:
    """A tick for each living hero, on the digit of their seat. The value keeps the ticks' order."""
    return [
        Tickable(
            hero.id,
            hero.name,
            action=partial(toggle, ticked, hero.id),
            digit=digit_of(seat) if seat <= MOST_NUMBERED else "",
            is_ticked=hero.id in ticked.value,
        )
        for seat, hero in enumerate(state.heroes, 1)
        if hero in heroes and hero.status != "dead"
    ]


def toggle(listed: Bound, one: str) -> None:
    others = [each for each in listed.value if each != one]
    listed.set(others if one in listed.value else [*others, one])
