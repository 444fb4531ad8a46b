"""Recaps and sheets written for the GM. One replaces only an earlier one that nobody has edited."""

import errno
import hashlib
import json
import os
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import Any

from gm_console.rules.core.refusal import Refusal
from gm_console.storage.atomic import refusing, write_atomically


def hash_of(path: Path) -> str | None:
    """`None` for no file, and empty for what is there but is no plain file."""
    if path.is_symlink() or not path.is_file():
        return "" if os.path.lexists(path) else None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def hash_for(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class Outputs:
    def __init__(self, list_file: Path) -> None:
        """That file says what was last written to each path: its hash, and for whom it was."""
        self._list_file = list_file

    def write(self, path: Path, text: str, has_secrets: bool = False) -> Path:
        with refusing("cannot_write", path):
            if path.is_dir():
                raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
            if not self._may_write(path, text):
                raise Refusal("file_exists", path=str(path))
            if has_secrets and self._is_for_players(path):
                raise Refusal("file_is_for_players", path=str(path))
            write_atomically(path, text.encode())
        with suppress(OSError):  # Then it is only refused next time.
            entry = {"hash": hash_for(text.encode()), "has_secrets": has_secrets}
            written = self._written() | {str(path.resolve()): entry}
            write_atomically(self._list_file, json.dumps(written).encode())
        return path

    def write_beside(self, path: Path, text: str, has_secrets: bool = False) -> Path:
        """For a path that the GM did not choose. If it is taken, a number is added."""
        with refusing("cannot_write", path):
            path.parent.mkdir(exist_ok=True)
            paths = chain([path], (path.with_stem(f"{path.stem} ({n})") for n in count(2)))
            free = next(each for each in paths if self._may_write(each, text))
            return self.write(free, text, has_secrets)

    def _may_write(self, path: Path, text: str) -> bool:
        ours = self._entry(path).get("hash")
        return hash_of(path) in (None, ours, hash_for(b""), hash_for(text.encode()))

    def _is_for_players(self, path: Path) -> bool:
        return path.exists() and self._entry(path).get("has_secrets") is False

    def _entry(self, path: Path) -> dict[str, Any]:
        entry = self._written().get(str(path.resolve()))
        return entry if isinstance(entry, dict) else {}

    def _written(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self._list_file.read_bytes()))
        except (OSError, ValueError, TypeError):
            return {}
