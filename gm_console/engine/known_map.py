"""The map as players know it: the known places around the party, and the roads that they know."""

from dataclasses import dataclass
from itertools import chain, combinations, islice
from math import ceil, hypot, sqrt
from operator import mul

from gm_console.engine.arranging import GridCell, arranged
from gm_console.rules.core.state import GameState
from gm_console.rules.core.whereabouts import outermost
from gm_console.rules.road.groups import groups, last_passed
from gm_console.rules.road.roads import KNOWN_ROADS, ROADS, Road

_MOST_PLACES = 16
_SPARE_CELLS = 1.3
"""Without some, roads would have to run through other places."""
_SWING = 0.8

Spot = tuple[float, float]
"""In per cent of the map's width and height."""


@dataclass(frozen=True)
class MapPlace:
    name: str
    has_heroes: bool


@dataclass(frozen=True)
class MapWay:
    """A quadratic curve, so that a long road can bend round the places between its ends."""

    start: Spot
    bend: Spot
    end: Spot
    mark: Spot
    """Where a road's days or the travellers stand."""
    days: int | None = None
    spirit: int | None = None


@dataclass(frozen=True)
class KnownMap:
    rows: list[list[MapPlace | None]]
    roads: list[MapWay]
    trips: list[MapWay]


def known_map(state: GameState) -> KnownMap | None:
    def known(id: str | None) -> str | None:
        place = outermost(state, state.places.get(id))
        return place.id if place and not place.hidden else None

    manned: list[str] = []
    trips: list[tuple[str, str, float]] = []
    for _, journey, place in groups(state):
        behind, since = last_passed(journey) if journey else (place.id if place else None, 0)
        start, goal = known(behind), known(journey.goal) if journey else None
        if journey and start and goal and start != goal:
            trips.append((start, goal, (journey.day - since - 0.5) / (journey.days - since)))
        elif at := start or goal:  # With one end unknown, a journey is drawn at the other.
            manned.append(at)
    ids = _nearest(state, [*manned, *(id for trip in trips for id in trip[:2])])
    # In the order of their making, so that the map does not turn about as the party moves.
    ids = [row["id"] for row in state.places.rows if row["id"] in ids]
    return drawn_map(state, ids, manned, trips) if ids else None


def drawn_map(
    state: GameState, ids: list[str], manned: list[str], trips: list[tuple[str, str, float]]
) -> KnownMap:
    """Of these places. A trip is its two ends, and how much of it is behind."""
    roads = [
        road
        for ends in combinations(ids, 2)
        if (road := KNOWN_ROADS.of(state).between(*ends)) and ROADS.of(state).between(*ends)
    ]
    columns = ceil(sqrt(len(ids)))
    links = [*(road.ends for road in roads), *(trip[:2] for trip in trips)]
    cells = arranged(ids, links, columns, ceil(len(ids) * _SPARE_CELLS / columns))
    width, height = (max(each) + 1 for each in zip(*cells.values(), strict=True))

    def way(first: str, second: str, share: float, **days: int | None) -> MapWay:
        (x1, y1), (x2, y2) = sorted([cells[first], cells[second]])
        share = share if (x1, y1) == cells[first] else 1 - share
        across, down = x2 - x1, y2 - y1
        swing = _SWING / hypot(across, down) if max(abs(across), abs(down)) > 1 else 0
        points = [
            (x1, y1),
            ((x1 + x2) / 2 + down * swing, (y1 + y2) / 2 - across * swing),
            (x2, y2),
        ]
        weights = (1 - share) ** 2, 2 * share * (1 - share), share**2
        x, y = (sum(map(mul, weights, axis)) for axis in zip(*points, strict=True))
        start, bend, end, mark = (
            (round(100 * (x + 0.5) / width, 1), round(100 * (y + 0.5) / height, 1))
            for x, y in (*points, (x, y))
        )
        return MapWay(start, bend, end, mark, **days)

    def road_way(road: Road) -> MapWay:
        """Two slanting roads cross at their middles, so their days stand aside from there."""
        first, second = sorted(road.ends, key=cells.__getitem__)
        is_slanting = all(a != b for a, b in zip(cells[first], cells[second], strict=True))
        return way(first, second, 0.35 if is_slanting else 0.5, days=road.days, spirit=road.spirit)

    places: dict[GridCell, MapPlace] = {
        cell: MapPlace(state.subject(id).name, id in manned) for id, cell in cells.items()
    }
    return KnownMap(
        rows=[[places.get((x, y)) for x in range(width)] for y in range(height)],
        roads=list(map(road_way, roads)),
        # Clear of the names at either end.
        trips=[way(start, goal, 0.3 + 0.4 * share) for start, goal, share in trips],
    )


def _nearest(state: GameState, starts: list[str]) -> list[str]:
    """Outward along the known roads, and then the other known places, the newest first."""
    rows = state.places.rows[::-1]
    shown = dict.fromkeys(row["id"] for row in rows if not (row["hidden"] or row.get("within")))
    found = list(dict.fromkeys(starts))
    for id in found:
        if len(found) < _MOST_PLACES:
            found += [
                to for to in KNOWN_ROADS.of(state).roads_from(id) if to in shown and to not in found
            ]
    return list(islice(dict.fromkeys(chain(found, shown)), max(_MOST_PLACES, len(starts))))
