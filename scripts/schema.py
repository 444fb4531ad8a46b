"""The shape of all that a save may hold, as JSON."""

from typing import Any

from pydantic import TypeAdapter

import gm_console.api
import gm_console.engine.digest  # noqa: F401 (so that every event is declared)
from gm_console.rules.core.event import EVENTS
from gm_console.rules.core.facet import FACETS
from gm_console.rules.registry import COMMANDS
from gm_console.storage.records import FORMAT, Record, Snapshot

_NOT_SHAPE = ("title", "description", "$defs")


def _shape(type_: Any) -> Any:
    """Without the names of classes or their documentation, which no save holds."""
    whole = TypeAdapter(type_).json_schema()

    def plain(node: Any, is_fields: bool = False) -> Any:
        if isinstance(node, list):
            return [plain(each) for each in node]
        if not isinstance(node, dict):
            return node
        if is_fields:
            return {name: plain(each) for name, each in node.items()}
        if "$ref" in node:
            rest = {key: each for key, each in node.items() if key != "$ref"}
            return plain(whole["$defs"][node["$ref"].rpartition("/")[2]] | rest)
        kept = (key for key in node if key not in _NOT_SHAPE)
        return {key: plain(node[key], key == "properties") for key in kept}

    return plain(whole)


def schema() -> dict[str, Any]:
    return {
        "format": FORMAT,
        **{f"facet {f.name}": [_shape(f.type), f.blank, f.bulky] for f in FACETS.values()},
        **{f"command {verb}": _shape(command) for verb, command in COMMANDS.items()},
        **{f"event {kind}": _shape(event) for kind, event in EVENTS.items()},
        "record": _shape(Record),
        "snapshot": _shape(Snapshot),
    }
