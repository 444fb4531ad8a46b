"""The rooms and roads that notes of places give, put on the map all at once."""

from typing import NamedTuple

from gm_console.rules.core import limits
from gm_console.rules.core.event import Event
from gm_console.rules.core.subjects import Place
from gm_console.rules.core.turn import Turn
from gm_console.rules.core.whereabouts import outward
from gm_console.rules.road.places import move_roads_out
from gm_console.rules.road.roads import ROADS, Road, Roads

ROAD_TO = "road "
"""A note's fact under this and a place's name is the days and the days by the Spirit Paths."""


class FiledRoad(NamedTuple):
    ends: tuple[str, str]
    days: int | None
    spirit: int | None


class WaysLeftOut(Event, kind="ways_left_out", tone="warn"):
    ways: list[str]


def lengths_fact(days: int | None, spirit: int | None) -> str:
    return f"{days or ''},{spirit or ''}"


def road_of(start: str, end: str, fact: str) -> FiledRoad:
    days, spirit = (int(each) if each else None for each in fact.split(","))
    return FiledRoad((start, end), days, spirit)


def put_on_map(
    turn: Turn, rooms: dict[str, str], roads: list[FiledRoad], closed: list[tuple[str, str]]
) -> None:
    """All by ids. `rooms` gives each its outer place, and `closed` roads are no longer listed."""
    state = turn.state
    astray = _nest(turn, rooms) if rooms else []
    rows = {frozenset(row["ends"]): row for row in ROADS.of(state).rows}
    for ends in closed:
        rows.pop(frozenset(ends), None)
    for road in roads:
        first, second = (outward(state, _place(turn, id))[-1].id for id in road.ends)
        if first == second and road.ends[0] != road.ends[1]:
            made = Road(ends=road.ends, days=0)
        elif first != second and (road.days or road.spirit):
            made = Road(ends=(first, second), days=road.days, spirit=road.spirit)
        else:
            astray.append(road.ends)
            continue
        rows[frozenset(made.ends)] = made.model_dump(mode="json")
    ROADS.set(state, Roads(list(rows.values())))
    if astray:
        ways = (" – ".join(_place(turn, id).name for id in ends) for ends in astray)
        turn.say(WaysLeftOut(ways=list(ways)))


def _place(turn: Turn, id: str) -> Place:
    place = turn.state.places.get(id)
    assert place
    return place


def _nest(turn: Turn, rooms: dict[str, str]) -> list[tuple[str, str]]:
    """Returns those that would lie within themselves, or too deep."""
    state, refused = turn.state, []
    within = {row["id"]: row.get("within") for row in state.places.rows}
    for room, outer in rooms.items():
        way = [outer]
        while (further := within[way[-1]]) and len(way) <= limits.ROOM_DEPTH:
            way.append(further)
        if room in way or len(way) > limits.ROOM_DEPTH:
            refused.append((room, outer))
        else:
            within[room] = outer
    moved = [_place(turn, room).with_(within=within[room]) for room in rooms if within[room]]
    state.places = state.places.with_all(moved)
    for place in (each for each in moved if ROADS.of(state).roads_from(each.id)):
        move_roads_out(state, place)
    return refused
