"""Giving each place a cell of a coarse grid, so that places with a road between them are near."""

from functools import partial
from itertools import product
from math import dist

GridCell = tuple[int, int]
_PASSES = 3
_SLANT = 0.5
"""A road that runs straight is easier to follow than one with a corner."""


def arranged(
    places: list[str], links: list[tuple[str, str]], columns: int, rows: int
) -> dict[str, GridCell]:
    """Each in turn takes the free cell nearest its neighbours. Then swaps shorten the roads."""
    near: dict[str | None, list[str]] = {place: [] for place in (*places, None)}
    for first, second in links:
        near[first].append(second)
        near[second].append(first)
    middle = (columns - 1) / 2, (rows - 1) / 2
    free = sorted(product(range(columns), range(rows)), key=lambda cell: dist(cell, middle))
    where: dict[str, GridCell] = {}

    def strain(place: str | None, at: GridCell, apart_from: str | None = None) -> float:
        total = 0.0
        for other in near[place]:
            if other in where and other != apart_from:
                across, down = where[other][0] - at[0], where[other][1] - at[1]
                total += across * across + down * down + (_SLANT if across and down else 0)
        return total

    for place in places:
        where[place] = cell = min(free, key=partial(strain, place))
        free.remove(cell)
    holder = {cell: place for place, cell in where.items()}
    for place, step in product(places * _PASSES, product((-1, 0, 1), repeat=2)):
        here = where[place]
        there = here[0] + step[0], here[1] + step[1]
        if there == here or not (0 <= there[0] < columns and 0 <= there[1] < rows):
            continue
        other = holder.get(there)
        rise = strain(place, there, other) - strain(place, here, other)
        if rise + strain(other, here, place) - strain(other, there, place) < 0:
            del holder[here]
            where[place], holder[there] = there, place
            if other:
                where[other], holder[here] = here, other
    return _closed_up(where)


def _closed_up(where: dict[str, GridCell]) -> dict[str, GridCell]:
    """Without empty columns or rows."""
    columns, rows = (sorted(set(each)) for each in zip(*where.values(), strict=True))
    return {place: (columns.index(x), rows.index(y)) for place, (x, y) in where.items()}
