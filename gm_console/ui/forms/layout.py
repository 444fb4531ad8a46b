"""Laying a form's rows out as lines, and finding the cell above or below another."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from gm_console.ui.drawing.offers import Offer
from gm_console.ui.drawing.spans import Line, Span, width_of, wrap
from gm_console.ui.forms.cells import Cell, CellKey, Label
from gm_console.ui.requests import Click, InPage, Request


@dataclass
class Prose:
    """A row of running text."""

    line: Line
    indent: int = 0


@dataclass
class Grid:
    """A row of cells that stand in columns, so they are set close and never wrapped."""

    cells: list[Cell]


@dataclass
class Ready:
    """Lines that fit already."""

    lines: list[Line]
    offer: Offer | None = None


@dataclass(kw_only=True)
class Excerpt(Ready):
    """Lines of which only the `least` need be shown. The rest take what room is left over."""

    least: int
    more: Line = field(default_factory=list)
    """The way to read on, for the end of the last line if some are left out."""

    def shown(self, spare: int, width: int) -> list[Line]:
        lines = self.lines[: self.least + spare]
        if lines and lines != self.lines:
            ending = [Span(" … ", "dim"), *self.more]
            lines[-1] = _up_to(lines[-1], width - width_of(ending)) + ending
        return lines


def _up_to(line: Line, width: int) -> Line:
    """As many whole words as fit."""
    words = wrap(line, max(1, width))[0]
    while words and not words[-1].text.strip():
        words = words[:-1]
    return [*words[:-1], *(last._replace(text=last.text.rstrip()) for last in words[-1:])]


Row = Sequence[Cell] | Grid | Prose | Ready
GAP = 2
SPACE = Prose([])
"""A blank row, which is dropped where height is short."""


def prose(text: str, tone: str = "") -> Prose:
    return Prose([Span(text, tone)])


def label(text: str, tone: str = "") -> Label:
    return inset([Span(text, tone)])


def inset(line: Line, offer: Offer | None = None) -> Label:
    return Label("", line=line, offer=offer)


def title(text: str) -> Prose:
    return prose(text, "accent bold")


@dataclass
class Placed:
    cell: Cell
    x: int
    y: int


@dataclass
class Layout:
    lines: list[Line] = field(default_factory=list)
    placed: list[Placed] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    """For the menu, which so lists just what the page shows."""

    def find(self, key: CellKey) -> Placed | None:
        return next((placed for placed in self.placed if placed.cell.key == key), None)

    def after(self, placed: Placed, step: int) -> Placed:
        at = next(at for at, other in enumerate(self.placed) if other is placed)
        return self.placed[(at + step) % len(self.placed)]

    def below(self, placed: Placed, step: int) -> Placed | None:
        beyond = [other for other in self.placed if (other.y - placed.y) * step > 0]
        return min(beyond, key=lambda p: (abs(p.y - placed.y), abs(p.x - placed.x)), default=None)


Clicking = Callable[[Cell, Click | None], Request | None]


def lay_out(
    rows: Sequence[Row], width: int, height: int, cursor: CellKey, click: Clicking
) -> Layout:
    """The excerpts grow into what is left of `height`, the first of them first."""
    layout = _lay_out(rows, width, 0, cursor, click)
    is_cut = any(isinstance(row, Excerpt) and row.lines[row.least :] for row in rows)
    spare = height - len(layout.lines)
    return _lay_out(rows, width, spare, cursor, click) if is_cut and spare > 0 else layout


def _lay_out(
    rows: Sequence[Row], width: int, spare: int, cursor: CellKey, click: Clicking
) -> Layout:
    layout = Layout()
    for row in rows:
        if isinstance(row, Ready):
            lines = row.lines
            if isinstance(row, Excerpt):
                lines = row.shown(spare, width)
                spare -= len(lines[row.least :])
            layout.lines += lines
            layout.offers += [row.offer] if row.offer else []
            continue
        if isinstance(row, Prose):
            layout.lines += wrap(row.line, width, row.indent)
            continue
        cells, gap = (row.cells, 1) if isinstance(row, Grid) else (row, GAP)
        x = None
        for cell in cells:
            lines = cell.lines(cursor is not None and cell.key == cursor, width)
            if x is None or (x + gap + width_of(lines[0]) > width and not isinstance(row, Grid)):
                layout.lines.append([])
                x = 0
            else:
                layout.lines[-1].append(Span(" " * gap))
                x += gap
            if isinstance(cell, Label) and cell.offer:
                layout.offers.append(cell.offer)
            if not isinstance(cell, Label):
                layout.placed.append(Placed(cell, x, len(layout.lines) - 1))
                lines = [
                    [span._replace(click=InPage(partial(click, cell, span.click))) for span in line]
                    for line in lines
                ]
            layout.lines[-1] += lines[0]
            layout.lines += lines[1:]
            x = width_of(layout.lines[-1])
    return layout


def cells_in(rows: Iterable[Row]) -> Iterator[Cell]:
    """Those that the cursor can rest on."""
    for row in rows:
        cells = row.cells if isinstance(row, Grid) else row if isinstance(row, list) else []
        yield from (cell for cell in cells if not isinstance(cell, Label))
