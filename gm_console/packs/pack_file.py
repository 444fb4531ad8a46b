"""Reading a TOML pack, with each fault named as its author would look for it."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from gm_console.packs.tables.toml import TomlPack
from gm_console.rules.core import limits
from gm_console.rules.core.base import TIERS
from gm_console.rules.core.content import Content, CustomMove, PackEntry, entry_named
from gm_console.rules.core.names import fold
from gm_console.rules.core.pack import OCCASIONS, GmMove, Pack
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.moves import MOVES

_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_LONG_KEY = re.compile(rf"(?:^|[\[{{,])(?:{_KEY_PART}\.){{{limits.KEY_PARTS}}}", re.MULTILINE)

_MOST_FAULTS = 100
_FAULT_OF_FIELD = {
    "damage": "dice",
    "stat": "stat",
    "weight": "weight",
    "number": "month",
    "does": "does",
    "options": "options",
    "picks": "picks",
    "points": "points",
    **{f"does_{tier}": "effect" for tier in TIERS},
}
_FAULTS = {
    "missing": "missing",
    "extra_forbidden": "unknown",
    "int_type": "number",
    "greater_than_equal": "range",
    "less_than_equal": "range",
    "bool_type": "switch",
    "list_type": "list",
    "model_type": "list",
    "literal_error": "language",
}


def parse_pack(text: str, file: str, counters: Sequence[PackEntry] = ()) -> Pack:
    """Its moves may name its own counters, and these."""
    import tomllib

    # The parser's time and memory grow as the square of a key's parts.
    if long_key := _LONG_KEY.search(text):
        line = text.count("\n", 0, long_key.end()) + 1
        raise Refusal("pack_key_limit", file=file, line=line, limit=limits.KEY_PARTS)
    try:
        data = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        told = re.search(r"line (\d+)", str(error))
        line = int(told[1]) if told else text.rstrip().count("\n") + 1
        shown = text.split("\n")[line - 1].strip()[:60]
        raise Refusal("pack_syntax", file=file, line=line, text=shown) from None
    faults = list(_twins(data, file))
    try:
        content = TomlPack.model_validate(data)
    except ValidationError as error:
        # A row that fits none of its shapes is one fault, not one a shape.
        found = (_fault(data, each, file) for each in error.errors())
        faults = [*{repr(each.details): each for each in found}.values(), *faults]
    else:
        faults += _unknown_occasions(content.gm_moves, file)
        faults += _unknown_counters(data, content, file, counters)
    if faults[1:]:
        raise Refusal("pack_faults", file=file, count=len(faults), faults=faults[:_MOST_FAULTS])
    if faults:
        raise faults[0]
    if not any(entries for _, entries in content):
        raise Refusal("pack_empty", file=file)
    sections: dict[str, Any] = {"tables": [table.built(file) for table in content.tables]}
    return Pack.model_construct(None, **dict(content) | sections)


def _unknown_occasions(moves: list[GmMove], file: str) -> Iterator[Refusal]:
    known = {*OCCASIONS, "roll", *(move.id for move in MOVES)}
    for place, move in enumerate(moves, 1):
        for word in (word for word in move.after if word not in known):
            details = {"entry": f"gm_moves {place}", "fault": "after", "value": word}
            yield Refusal("pack_field", file=file, name="after", **details)


def _unknown_counters(
    data: Any, content: Content, file: str, others: Sequence[PackEntry]
) -> Iterator[Refusal]:
    known = [*others, *(counter for kind in content.archetypes for counter in kind.counters)]
    moves: dict[tuple[int | str, ...], CustomMove] = {
        ("archetypes", at, "moves", place): move
        for at, kind in enumerate(content.archetypes)
        for place, move in enumerate(kind.moves)
    }
    moves |= {("moves", place): move for place, move in enumerate(content.moves)}
    for where, move in moves.items():
        for field, name in move.counters_named():
            if not (entry_named(known, name) or fold(name) in map(fold, move.spends.values())):
                entry, fault = _locate(data, (*where, field))[0], _FAULT_OF_FIELD[field]
                details = {"entry": entry, "fault": fault, "value": f'"{name}"'}
                yield Refusal("pack_field", file=file, name=field, **details)


def _fault(data: Any, fault: ErrorDetails, file: str) -> Refusal:
    entry, field = _locate(data, fault["loc"])
    if fault["loc"][:1] == ("tables",) and fault["loc"][2:3] == ("rows",) and fault["loc"][3:]:
        return Refusal("pack_field", file=file, entry=entry, name="rows", fault="row", value="")
    kind = _FAULTS.get(fault["type"], "text")
    kind = kind if kind == "unknown" else _FAULT_OF_FIELD.get(field, kind)
    kind = "stats" if field.startswith("stats") else kind
    kind = "season" if "not a season" in fault["msg"] else kind
    kind = "above_max" if "above its max" in fault["msg"] else kind
    value = fault["input"]
    shown = f'"{value[:60]}"' if isinstance(value, str) else str(value).lower()
    details = {"fault": kind, "value": "" if isinstance(value, dict | list) else shown}
    return Refusal("pack_field", file=file, entry=entry, name=field, **details)


def _names(entry: Any) -> list[str]:
    name = entry.get("name") if isinstance(entry, dict) else None
    return [
        each
        for each in (name.values() if isinstance(name, dict) else [name])
        if isinstance(each, str)
    ]


def _locate(data: Any, place: tuple[int | str, ...]) -> tuple[str, str]:
    """The entry and the field at fault, as the pack's author would look for them."""
    entries = []
    while len(place) >= 2 and isinstance(place[1], int):
        data = data[place[0]][place[1]]
        name = next(iter(_names(data)), None)
        entries.append(f"{place[0]} {place[1] + 1}" + (f" «{name}»" if name else ""))
        field, place = str(place[0]), place[2:]
    field = ".".join(str(key) for key in place if key != "[key]") or field
    return " / ".join(entries) or "—", field


def _twins(owner: dict[str, Any], file: str, within: str = "") -> Iterator[Refusal]:
    for section, entries in owner.items():
        seen: set[str] = set()
        for place, entry in enumerate(entries if isinstance(entries, list) else [], 1):
            where, names = f"{within}{section} {place}", set(map(fold, _names(entry)))
            if twins := names & seen:
                details = {"entry": where, "fault": "twin", "value": min(twins)}
                yield Refusal("pack_field", file=file, name="name", **details)
            seen |= names
            if isinstance(entry, dict) and not within:
                yield from _twins(entry, file, f"{where} / ")
