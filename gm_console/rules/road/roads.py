"""The known roads, and the shortest ways along them."""

from functools import cached_property
from heapq import heappop, heappush
from typing import NamedTuple, Self

from pydantic import PositiveInt

from gm_console.rules.core.base import Model
from gm_console.rules.core.facet import Data, SharedFacet

_TREES_KEPT = 16
_DAY = 1 << 20
"""A way costs this for each day and 1 for each leg, so of two as long the simpler wins."""


class Road(Model):
    """It runs both ways. One that only a journey by the Spirit Paths has taught has no `days`."""

    ends: tuple[str, str]
    days: PositiveInt | None = None
    spirit: PositiveInt | None = None


class Leg(NamedTuple):
    to: str
    days: int


class Roads:
    """It never changes: `with_` and `without` give another."""

    def __init__(self, rows: list[Data]) -> None:
        self.rows = rows
        self._legs: dict[tuple[str, bool], list[tuple[str, int]]] = {}
        self._searches: dict[tuple[str, bool], _Search] = {}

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
        if (place, spirit) not in self._legs:
            self._legs[place, spirit] = [
                (to, days)
                for to, row in self._by_place.get(place, {}).items()
                if (days := (spirit and row["spirit"]) or row["days"])
            ]
        return self._legs[place, spirit]

    def way(self, start: str, end: str, spirit: bool) -> list[Leg] | None:
        if (start, spirit) not in self._searches:
            if len(self._searches) == _TREES_KEPT:
                self._searches.clear()
            self._searches[start, spirit] = _Search(self, start, spirit)
        return self._searches[start, spirit].way_to(end)

    def with_(self, road: Road) -> Self:
        return type(self)([*self.without(*road.ends).rows, road.model_dump(mode="json")])

    def without(self, *places: str) -> Self:
        """Without the road between two places, or all the roads of one."""
        ends = set(places)
        return type(self)([row for row in self.rows if not ends.issubset(row["ends"])])


class _Search:
    """Dijkstra's, which goes only as far as it is asked and can go on from there."""

    def __init__(self, roads: Roads, start: str, spirit: bool) -> None:
        self._roads, self._start, self._spirit = roads, start, spirit
        self._came_from: dict[str, tuple[str, int]] = {}
        self._best = {start: 0}
        self._ahead = [(0, start)]

    def way_to(self, end: str) -> list[Leg] | None:
        while self._ahead and (end not in self._best or self._ahead[0][0] < self._best[end]):
            self._step()
        if end not in self._best:
            return None
        legs = []
        while end != self._start:
            before, days = self._came_from[end]
            legs.append(Leg(end, days))
            end = before
        return legs[::-1]

    def _step(self) -> None:
        cost, place = heappop(self._ahead)
        if cost > self._best[place]:
            return
        best = self._best
        for to, days in self._roads.legs_from(place, self._spirit):
            reached = cost + days * _DAY + 1
            if to not in best or reached < best[to]:
                best[to], self._came_from[to] = reached, (place, days)
                heappush(self._ahead, (reached, to))


ROADS = SharedFacet("roads", list[Road], Roads)


def days_of(legs: list[Leg]) -> int:
    return sum(leg.days for leg in legs)
