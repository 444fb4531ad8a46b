"""TinyDB files that are read whole and replaced whole."""

import hashlib
import json
from pathlib import Path
from typing import Any

from pydantic_core import to_json
from tinydb import TinyDB
from tinydb.middlewares import CachingMiddleware
from tinydb.storages import Storage
from tinydb.table import Document

from gm_console.rules.core.facet import Data
from gm_console.storage.atomic import patiently, write_atomically

Tables = dict[str, dict[int, Data]]


class Damaged(Exception):
    """A file that is there but is not a save."""


class _AtomicJson(Storage):
    """Reads a file, or starts blank and replaces the file whole."""

    def __init__(self, path: Path, blank: bool = False, keep_old_as: Path | None = None) -> None:
        self._path, self._blank, self._keep_old_as = path, blank, keep_old_as

    def read(self) -> dict[str, Data] | None:
        # Stock TinyDB takes an empty file for an empty database. Here it fails to parse.
        return None if self._blank else dict(json.loads(patiently(self._path.read_bytes)))

    def write(self, data: dict[str, Data]) -> None:
        write_atomically(self._path, to_json(data), self._keep_old_as)


def encode(data: Any) -> bytes:
    """Saved fingerprints are of exactly these bytes."""
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()


def _open(path: Path, **options: Any) -> TinyDB:
    return TinyDB(path, storage=CachingMiddleware(_AtomicJson), **options)  # type: ignore[no-untyped-call]


def fingerprint(data: Any) -> str:
    return hashlib.sha256(encode(data)).hexdigest()[:16]


def read_database(path: Path) -> Tables:
    try:
        database = _open(path)
        return {
            name: {document.doc_id: dict(document) for document in database.table(name)}
            for name in database.tables()
        }
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise Damaged from error


def write_database(path: Path, tables: Tables, keep_old_as: Path | None = None) -> None:
    # A fresh handle each time: a reused cache would write a failed action later.
    database = _open(path, blank=True, keep_old_as=keep_old_as)
    for name, documents in tables.items():
        database.table(name).insert_multiple(Document(each, id) for id, each in documents.items())
    database.close()
