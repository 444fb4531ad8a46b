"""The map as players know it: the known places around the party, and the roads that they know."""

from dataclasses import dataclass
from itertools import chain, combinations, islice
from math import ceil, sqrt

from gm_console.engine.arranging import GridCell, arranged
from gm_console.rules.core.state import GameState
from gm_console.rules.core.whereabouts import outermost
from gm_console.rules.road.groups import groups, last_passed
from gm_console.rules.road.roads import KNOWN_ROADS, ROADS

_MOST_PLACES = 16
_SPARE_CELLS = 1.3
"""Without some, roads would have to run through other places."""

Spot = tuple[float, float]
"""In per cent of the map's width and height."""


@dataclass(frozen=True)
class MapPlace:
    name: str
    has_heroes: bool


@dataclass(frozen=True)
class MapRoad:
    start: Spot
    end: Spot
    days: int | None
    spirit: int | None


@dataclass(frozen=True)
class MapTrip:
    start: Spot
    end: Spot
    at: Spot


@dataclass(frozen=True)
class KnownMap:
    rows: list[list[MapPlace | None]]
    roads: list[MapRoad]
    trips: list[MapTrip]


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
    if not ids:
        return None
    roads = [
        road
        for ends in combinations(ids, 2)
        if (road := KNOWN_ROADS.of(state).between(*ends)) and ROADS.of(state).between(*ends)
    ]
    columns = ceil(sqrt(len(ids)))
    links = [*(road.ends for road in roads), *(trip[:2] for trip in trips)]
    cells = arranged(ids, links, columns, ceil(len(ids) * _SPARE_CELLS / columns))
    width, height = (max(each) + 1 for each in zip(*cells.values(), strict=True))

    def point(id: str) -> Spot:
        return 100 * (cells[id][0] + 0.5) / width, 100 * (cells[id][1] + 0.5) / height

    places: dict[GridCell, MapPlace] = {
        cell: MapPlace(state.subject(id).name, id in manned) for id, cell in cells.items()
    }
    return KnownMap(
        rows=[[places.get((x, y)) for x in range(width)] for y in range(height)],
        roads=[MapRoad(point(r.ends[0]), point(r.ends[1]), r.days, r.spirit) for r in roads],
        trips=[
            MapTrip(point(start), point(goal), _between(point(start), point(goal), share))
            for start, goal, share in trips
        ],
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


def _between(start: Spot, end: Spot, share: float) -> Spot:
    """Clear of the names at either end."""
    share = 0.3 + 0.4 * share
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
