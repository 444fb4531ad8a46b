"""Format 3: what the GM made or wrote was public unless marked, and ids went by their order."""

from gm_console.rules.core.facet import Data

_ADDED_SINCE = [
    *("identities", "sightings", "covers"),
    *("days_waited", "other_files", "place_id"),
    *("armor_changed", "covered"),
]
_WERE_PUBLIC = ("note", "write", "clock add", "settle")
_REGISTERS = (["npcs"], ["places"], ["pages"])


def lift(snapshot: Data, records: dict[int, Data]) -> tuple[Data, dict[int, Data]]:
    return snapshot, {id: _record(record) for id, record in records.items()}


def _record(record: Data) -> Data:
    steps = [_step(step) if isinstance(step, dict) else step for step in record.get("steps", [])]
    return record | {"steps": steps}


def _step(step: Data) -> Data:
    made = (row for path, _, _, rows in step["changes"] if path in _REGISTERS for row in rows)
    makes_known = any(not row.get("hidden") for row in made)
    return step | {
        "commands": [_command(command) for command in step["commands"]],
        "events": [_event(event, makes_known) for event in step["events"]],
        "unaware_of": [*step.get("unaware_of", []), *_ADDED_SINCE],
        "makes_known": makes_known,
    }


def _command(command: Data) -> Data:
    return {"secret": False} | command if command.get("verb") in _WERE_PUBLIC else command


def _event(event: Data, makes_known: bool) -> Data:
    """An NPC who was added between sessions was called secret, though players saw them."""
    is_of_known_npc = makes_known and event.get("kind") == "npc_added"
    return event | {"secret": False} if is_of_known_npc else event
