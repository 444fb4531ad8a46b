"""Content packs: the starter pack, and the GM's own in the saves folder."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from gm_console.rules.core import limits
from gm_console.rules.core.content import Content
from gm_console.rules.core.event import Event
from gm_console.rules.core.fields import Words
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.storage.atomic import refusing, write_atomically
from gm_console.storage.user_files import check_not_garbled, read_text

STARTER = Path(__file__).parents[1] / "data" / "starter.toml"

_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_LONG_KEY = re.compile(rf"(?:^|[\[{{,])(?:{_KEY_PART}\.){{{limits.KEY_PARTS}}}", re.MULTILINE)

_MOST_FAULTS = 100
_FAULT_OF_FIELD = {"damage": "dice", "stat": "stat", "weight": "weight", "number": "month"}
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


class PackRead(Event, kind="pack"):
    file: str
    replaces: bool
    archetypes: int
    foes: int
    animals: int
    goods: int
    moves: int
    seasons: int = 0
    months: int = 0


def parse_pack(text: str, file: str) -> Content:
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
        found = text.split("\n")[line - 1].strip()[:60]
        raise Refusal("pack_syntax", file=file, line=line, text=found) from None
    faults = list(_twins(data, file))
    try:
        content = Content.model_validate(data)
    except ValidationError as error:
        faults = [*(_fault(data, each, file) for each in error.errors()), *faults]
    if faults[1:]:
        raise Refusal("pack_faults", file=file, count=len(faults), faults=faults[:_MOST_FAULTS])
    if faults:
        raise faults[0]
    if not any(entries for _, entries in content):
        raise Refusal("pack_empty", file=file)
    return content


def _fault(data: Any, fault: ErrorDetails, file: str) -> Refusal:
    entry, field = _locate(data, fault["loc"])
    kind = _FAULTS.get(fault["type"], "text")
    kind = kind if kind == "unknown" else _FAULT_OF_FIELD.get(field, kind)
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


@cache
def _starter() -> Content:
    return parse_pack(STARTER.read_text("utf-8"), STARTER.name)


class Packs:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._read: dict[Path, tuple[int, Content | Refusal]] = {}

    def library(self, kept: Content) -> Content:
        """The GM's packs come first, then what the campaign has kept, then the starter pack."""
        own = [pack for pack in self._own() if isinstance(pack, Content)]
        return Content.merged([*own, kept, _starter()])

    def problems(self) -> list[Refusal]:
        return [pack for pack in self._own() if isinstance(pack, Refusal)]

    def summary(self, path: Path) -> Event:
        """Check a pack, and say what installing it brings."""
        content = parse_pack(read_text(path), path.name)
        for entry in (entry for _, entries in content for entry in entries):
            for name in entry.name.values():
                check_not_garbled(name.replace("?", ""))
                Words(is_name=True).check("name", name)
        counts = {section: len(getattr(content, section)) for section in Content.model_fields}
        replaces = (self.folder / f"{path.stem}.toml").exists()
        return PackRead(file=path.name, replaces=replaces, **counts)

    def install(self, path: Path) -> None:
        """Check a pack and copy it in, over an earlier version with the same file name."""
        parse_pack(text := read_text(path), path.name)
        with refusing("cannot_save", self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
            target = self.folder / f"{path.stem}.toml"
            write_atomically(target, text.encode(), target.with_suffix(".previous"))

    def _own(self) -> list[Content | Refusal]:
        """Read again whenever a file has changed, so a pack can be edited during play."""
        packs = []
        for path in sorted(self.folder.glob("[!.]*.toml")):
            changed = path.stat().st_mtime_ns if path.exists() else 0
            if path not in self._read or self._read[path][0] != changed:
                try:
                    self._read[path] = changed, parse_pack(read_text(path), path.name)
                except Refusal as refusal:
                    self._read[path] = changed, refusal
            packs.append(self._read[path][1])
        return packs
