"""The list that a folder of written notes keeps, of what each file was as it was written."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter

from gm_console.rules.core.base import Model
from gm_console.storage.atomic import write_atomically

_FILE = ".gm-console.json"


class LedgerEntry(Model):
    hash: str
    marks: list[str]
    """Of its texts and properties, and of each passage that went into them."""


_ENTRIES = TypeAdapter(dict[str, LedgerEntry])


def read_ledger(folder: Path) -> dict[str, LedgerEntry]:
    with suppress(OSError, ValueError):
        if (folder / _FILE).is_file():
            return _ENTRIES.validate_json((folder / _FILE).read_bytes())
    return {}


def write_ledger(folder: Path, entries: dict[str, LedgerEntry]) -> None:
    write_atomically(folder / _FILE, _ENTRIES.dump_json(dict(sorted(entries.items()))))


def hash_of(path: Path) -> str | None:
    """Empty for what is there but is no plain file."""
    if path.is_symlink() or not path.is_file():
        return "" if os.path.lexists(path) else None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
