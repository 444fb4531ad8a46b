"""Grids with a row for each hero."""

from collections.abc import Iterable

from rich.cells import cell_len

from gm_console.rules.core.characters import Carrier
from gm_console.ui.drawing.spans import fit
from gm_console.ui.forms.cells import Cell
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
