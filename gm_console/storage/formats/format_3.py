"""Format 3: what the GM made or wrote was public unless marked, and ids went by their order."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from gm_console.rules.core.facet import Data

_ADDED_SINCE = [
    *("identities", "sightings", "covers", "addressed", "visited"),
    *("days_waited", "other_files", "place_id", "damage_dealt", "known_roads"),
    *("armor_changed", "covered", "home", "written", "file_kinds"),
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


def lift_answers(tables: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Answers that waited to be committed were kept by the keys of the form's cells."""
    for row in tables["answers"].values():
        number = re.findall("[0-9]+", row["subject"])[0]
        given = [
            (*key.partition(".")[::2], value)
            for key, value in (row["choices"] | row["texts"]).items()
        ]
        if row["tab"] == "end":
            heroes: dict[str, Any] = defaultdict(lambda: {"gains": {}, "phrases": {}})
            for question, hero, value in (each for each in given if each[1]):
                hero, _, other = hero.partition(">")
                heroes[hero]["phrases" if other else "gains"][other or question] = value
            shared = {key: yes for key, yes in row["choices"].items() if key == "foe"}
            entries = {"shared": shared, "heroes": heroes}
            yield {"form": "end", "subject": number, "entries": entries}
            continue
        for hero in {hero for _, hero, _ in given if hero}:
            own = {option: value for option, each, value in given if each == hero}
            counts = Counter(own.pop("sent", []))
            picks = list(Counter({**counts, **own}).elements())
            yield {"form": "choice", "subject": f"{number} {hero}", "entries": {"picks": picks}}
