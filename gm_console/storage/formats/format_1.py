"""Format 1: events were loose dictionaries, and nothing said which history a file continued."""

from contextlib import suppress
from typing import Any

from gm_console.rules.core import limits
from gm_console.rules.core.facet import Data
from gm_console.storage.changes import Misfit, patched
from gm_console.storage.database import fingerprint

_ADDED_SINCE = ["days_rested", "disturbed", "fallen", "hindered", "rebonded"]
_PEOPLE = ("who", "target", "weaker", "stronger", "party")


def lift(snapshot: Data, records: dict[int, Data]) -> tuple[Data, dict[int, Data]]:
    stamp = "" if records else fingerprint(snapshot)
    lifted = {}
    for id, record in records.items():
        stamp = fingerprint([stamp, record])
        lifted[id] = record | {
            "stamp": stamp,
            "events": [_event(event, 0) for event in record.get("events", [])],
            "steps": [_step(step) for step in record.get("steps", [])],
        }
    snapshot = snapshot | {"last": max(records, default=0), "stamp": stamp}
    _mend_links(snapshot, lifted)
    return snapshot, lifted


def _step(step: Data) -> Data:
    events = [_event(event, step["number"]) for event in step["events"]]
    return step | {"events": events, "unaware_of": _ADDED_SINCE}


def _event(event: Data, action: int) -> Data:
    """Names stood among the values, and their ids in a list beside them."""
    kind, data, ids = event["kind"], dict(event.get("data", {})), iter(event.get("about", []))
    with suppress(LookupError, TypeError, StopIteration):  # It then reads as a damaged event.
        for field, names in data.items():
            if field in _PEOPLE and isinstance(names, list):
                data[field] = [[next(ids), name] for name in names]
            elif field in _PEOPLE and names is not None:
                data[field] = [next(ids), names]
        if kind == "foes_added":
            places = range(1, min(data.pop("count"), limits.FOES_AT_ONCE) + 1)
            data["foes"] = [[f"{action}.{place}", data["name"]] for place in places]
        elif kind == "rested" and not data["yeses"]:
            kind, data = "unrested", {"who": data["who"]}
        elif kind == "take_back":
            data["told"] = [_event(each, data["number"]) for each in data.get("told", [])]
    return {**data, "kind": kind}


def _mend_links(snapshot: Data, records: dict[int, Data]) -> None:
    """A checkpoint from a later history could be restored, and the links then led nowhere.

    Such a restore becomes a leap, and each later record is linked to where the story then stood.
    """
    head: Any = None
    broken = False
    for id, record in records.items():
        before = record["before"]
        head = head if broken else _earlier(before.get("head"), id)
        record["before"] = before | {"head": head}
        parent = _earlier(record.get("parent"), id)
        if record["kind"] == "restore" and record.get("parent") != parent:
            broken, parent = True, head
            leap = {"commands": [], "events": [], "changes": record.get("changes", [])}
            record["steps"] = [{"number": record["number"], "session": record["session"], **leap}]
            restored = record["events"][0]["number"]
            snapshot["next_number"] = max(snapshot["next_number"], restored + 1)
        record["parent"] = head if broken and record["kind"] == "action" else parent
        head = _head_after(id, records)
    if records:
        given = _earlier(snapshot["position"]["head"], max(records) + 1)
        snapshot["position"] = snapshot["position"] | {"head": head if broken else given}


def _earlier(ref: Any, id: int) -> Any:
    return ref if ref and ref[0] < id else None


def _head_after(id: int, records: dict[int, Data]) -> Any:
    record = records[id]
    if record["kind"] not in ("undo", "redo"):
        return [id, len(record["steps"]) - 1] if record["steps"] else record["parent"]
    reversed_id = record["target"] if record["kind"] == "undo" else record["before"].get("redo")
    if reversed_id in records:
        return records[reversed_id]["before"].get("head")
    return _earlier(records.get(id + 1, {}).get("before", {}).get("head"), id)


def leads_to(older: tuple[Data, dict[int, Data]], newer: tuple[Data, dict[int, Data]]) -> bool:
    """Whether one file's records, played on the state of the file before, give its own state."""
    data, known = older[0]["state"], older[1] | newer[1]
    try:
        for record in newer[1].values():
            done = known.get(record["target"]) if record["kind"] in ("undo", "redo") else record
            if done is None:  # The undone action is in an earlier file, so this cannot be checked.
                return True
            changes = (done["steps"][0] if done["kind"] == "action" else done).get("changes", [])
            data = patched(data, changes, backwards=record["kind"] == "undo")
    except Misfit:
        return False
    except (LookupError, TypeError, ValueError):  # Damage is found where a record is read.
        return True
    return bool(data == newer[0]["state"])
