"""Giving each place a cell of a coarse grid, so that places with a road between them are near."""

from itertools import permutations
from math import dist, exp
from random import Random

GridCell = tuple[int, int]

_TRIES_A_PLACE = 250
_PLACES_IN_ALL_RUNS = 90
"""A small map is arranged several times over, and the least tangled is kept."""
_FIRST_HEAT = 4.0


def arranged(
    places: list[str], links: list[tuple[str, str]], columns: int, rows: int
) -> dict[str, GridCell]:
    """It is seeded, so that the same map is always drawn the same."""
    runs = range(max(1, _PLACES_IN_ALL_RUNS // max(len(places), 10)))
    tried = (_annealed(places, links, columns, rows, Random(seed)) for seed in runs)
    return _closed_up(
        min(tried, key=lambda where: _tangle([(where[a], where[b]) for a, b in links]))
    )


def _tangle(roads: list[tuple[GridCell, GridCell]]) -> float:
    """Their lengths, and more for each two that meet other than at a place of both."""

    def side(a: GridCell, b: GridCell, c: GridCell) -> int:
        return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

    crossings = sum(
        side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) <= 0
        for (a, b), (c, d) in permutations(roads, 2)
    )
    return sum(dist(*road) ** 2 for road in roads) + 2 * crossings


def _annealed(
    places: list[str], links: list[tuple[str, str]], columns: int, rows: int, chance: Random
) -> dict[str, GridCell]:
    slots = [(column, row) for row in range(rows) for column in range(columns)]
    where = dict(zip(places, slots, strict=False))
    holder = {slot: place for place, slot in where.items()}
    near: dict[str | None, list[str]] = {place: [] for place in (*places, None)}
    for first, second in links:
        near[first].append(second)
        near[second].append(first)

    def strain(place: str | None, at: GridCell, apart_from: str | None) -> int:
        others = (where[other] for other in near[place] if other != apart_from)
        return sum((x - at[0]) ** 2 + (y - at[1]) ** 2 for x, y in others)

    tries = _TRIES_A_PLACE * len(places) if links else 0
    for done in range(tries):
        place, there = chance.choice(places), chance.choice(slots)
        here, other = where[place], holder.get(there)
        rise = strain(place, there, other) - strain(place, here, other)
        rise += strain(other, here, place) - strain(other, there, place)
        if rise > 0 and chance.random() >= exp(-rise / (_FIRST_HEAT * (1 - done / tries) ** 2)):
            continue
        del holder[here]
        where[place], holder[there] = there, place
        if other and other != place:
            where[other], holder[here] = here, other
    return where


def _closed_up(where: dict[str, GridCell]) -> dict[str, GridCell]:
    """Without empty columns or rows."""
    columns, rows = (sorted(set(each)) for each in zip(*where.values(), strict=True))
    return {place: (columns.index(x), rows.index(y)) for place, (x, y) in where.items()}
