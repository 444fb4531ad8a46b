"""The known roads, and the shortest ways along them."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple, Self

from pydantic import NonNegativeInt, PositiveInt

from gm_console.rules.core.base import Model
from gm_console.rules.core.facet import Data, SharedFacet

_WAYS_KEPT = 64
_DAY = 1 << 20
"""A way costs this for each day and 1 for each leg, so of two as long the simpler wins."""


class Road(Model):
    """It runs both ways. One that only a journey by the Spirit Paths has taught has no `days`.

    One of 0 days joins two rooms of a place, and no journey takes it.
    """

    ends: tuple[str, str]
    days: NonNegativeInt | None = None
    spirit: PositiveInt | None = None


class Leg(NamedTuple):
    to: str
    days: int


class Roads:
    """It never changes: `with_` and `without` give another."""

    def __init__(self, rows: list[Data]) -> None:
        self.rows = rows
        self.way = lru_cache(_WAYS_KEPT)(self._shortest_way)

    @cached_property
    def _by_place(self) -> dict[str, dict[str, Data]]:
        found: dict[str, dict[str, Data]] = {}
        for row in self.rows:
            first, second = row["ends"]
            found.setdefault(first, {})[second] = found.setdefault(second, {})[first] = row
        return found

    def between(self, first: str, second: str) -> Road | None:
        row = self._by_place.get(first, {}).get(second)
        return Road.model_validate(row) if row else None

    def legs_from(self, place: str, spirit: bool) -> list[tuple[str, int]]:
        """Where each road leads, with its days."""
        return [
            (to, days)
            for to, row in self._by_place.get(place, {}).items()
            if (days := (spirit and row["spirit"]) or row["days"])
        ]

    def doors_from(self, place: str) -> list[str]:
        return [to for to, row in self._by_place.get(place, {}).items() if row["days"] == 0]

    def roads_from(self, place: str) -> dict[str, Road]:
        return {to: Road.model_validate(row) for to, row in self._by_place.get(place, {}).items()}

    def _shortest_way(self, start: str, end: str, spirit: bool) -> list[Leg] | None:
        """Dijkstra's search, from both ends until the two meet."""
        there, back = _Search(start), _Search(end)
        best, meeting = (0, start) if start == end else (inf, "")
        while there.ahead and back.ahead and there.ahead[0][0] + back.ahead[0][0] < best:
            own, other = (there, back) if there.ahead[0] <= back.ahead[0] else (back, there)
            for place in own.step(self, spirit):
                if (cost := own.costs[place] + other.costs.get(place, inf)) < best:
                    best, meeting = cost, place
        if not meeting:
            return None
        first = [Leg(place, days) for place, _, days in there.trail(meeting)]
        return [*reversed(first), *(Leg(onward, days) for _, onward, days in back.trail(meeting))]

    def with_(self, road: Road) -> Self:
        return type(self)([*self.without(*road.ends).rows, road.model_dump(mode="json")])

    def without(self, *places: str) -> Self:
        """Without the road between two places, or all the roads of one."""
        ends = set(places)
        return type(self)([row for row in self.rows if not ends.issubset(row["ends"])])


class _Search:
    def __init__(self, start: str) -> None:
        self.costs, self.ahead = {start: 0}, [(0, start)]
        self._came_from: dict[str, tuple[str, int]] = {}

    def step(self, roads: Roads, spirit: bool) -> Iterator[str]:
        """Go on from the nearest place. Yields those that are now reached more cheaply."""
        cost, place = heappop(self.ahead)
        for to, days in roads.legs_from(place, spirit) if cost == self.costs[place] else ():
            if (reached := cost + days * _DAY + 1) < self.costs.get(to, inf):
                self.costs[to], self._came_from[to] = reached, (place, days)
                heappush(self.ahead, (reached, to))
                yield to

    def trail(self, place: str) -> Iterator[tuple[str, str, int]]:
        """Back to the start: each place, the one before it, and the days between."""
        while place in self._came_from:
            before, days = self._came_from[place]
            yield place, before, days
            place = before


ROADS = SharedFacet("roads", list[Road], Roads)
KNOWN_ROADS = SharedFacet("known_roads", list[Road], Roads)
"""Those that the party has walked or been told of, with the days as they know them."""


def days_of(legs: list[Leg]) -> int:
    return sum(leg.days for leg in legs)
