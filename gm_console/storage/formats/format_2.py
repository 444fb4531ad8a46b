"""Format 2: one journey and one camp at most, and no calendar or places."""

from typing import Any

from gm_console.rules.core.facet import Data

_NOW_LISTS = {"journey": "journeys", "camp": "camps"}
_ADDED_SINCE = [
    *("calendar", "places", "roads", "whereabouts", "missed", "resting"),
    *("cards", "owed", "known", "last_met"),
    *("goal", "last_camp", "planned", "rested_until"),
    *("dawn", "place_added", "still_camped", "cure_ahead"),
    *("bestiary", "spotlight", "spotlit"),
]


def lift(snapshot: Data, records: dict[int, Data]) -> tuple[Data, dict[int, Data]]:
    state = {
        _NOW_LISTS.get(name, name): _listed(data) if name in _NOW_LISTS else data
        for name, data in snapshot["state"].items()
    }
    return snapshot | {"state": state}, {id: _record(record) for id, record in records.items()}


def _record(record: Data) -> Data:
    steps = [_step(step) if isinstance(step, dict) else step for step in record.get("steps", [])]
    return record | {"steps": steps, "changes": list(map(_change, record.get("changes", [])))}


def _step(step: Data) -> Data:
    touched = step.get("touched")
    return step | {
        "changes": list(map(_change, step["changes"])),
        "touched": touched and [_NOW_LISTS.get(name, name) for name in touched],
        "unaware_of": [*step.get("unaware_of", []), *_ADDED_SINCE],
    }


def _change(change: list[Any]) -> list[Any]:
    path, position, old, new = change
    if not path or path[0] not in _NOW_LISTS:
        return change
    if path[1:]:
        return [[_NOW_LISTS[path[0]], 0, *path[1:]], position, old, new]
    return [[_NOW_LISTS[path[0]]], 0, _listed(old), _listed(new)]


def _listed(value: Data | None) -> list[Data]:
    return [] if value is None else [value]
