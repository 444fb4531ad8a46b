"""One TinyDB file: a snapshot and up to a hundred journal records."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tinydb import TinyDB
from tinydb.middlewares import CachingMiddleware
from tinydb.storages import Storage
from tinydb.table import Document

from gm_console.storage.atomic import write_atomically
from gm_console.storage.changes import Data
from gm_console.storage.records import Record, Snapshot, check_format

RECORDS_PER_FILE = 100


class Damaged(Exception):
    """A file that is there but is not a save."""


class _AtomicJson(Storage):
    """Reads a file, or starts blank and replaces the file whole."""

    def __init__(self, path: Path, blank: bool = False, keep_old_as: Path | None = None) -> None:
        self._path, self._blank, self._keep_old_as = path, blank, keep_old_as

    def read(self) -> dict[str, Data] | None:
        # Stock TinyDB takes an empty file for an empty database. Here it fails to parse.
        return None if self._blank else dict(json.loads(self._path.read_bytes()))

    def write(self, data: dict[str, Data]) -> None:
        write_atomically(self._path, encode(data), self._keep_old_as)


def encode(data: Any) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()


@dataclass(frozen=True)
class SaveFile:
    """A file's documents as they are stored. They become models only when asked for."""

    snapshot: Data
    records: dict[int, Data]

    @classmethod
    def read(cls, path: Path) -> "SaveFile":
        try:
            database = _open(path)
            (snapshot,) = database.table("snapshot").all()
            check_format(snapshot)
            if "journal" not in database.tables():
                raise Damaged
            records = {record.doc_id: dict(record) for record in database.table("journal")}
        except (ValueError, TypeError, AttributeError, RecursionError) as error:
            raise Damaged from error
        return cls(dict(snapshot), records)

    def write(self, path: Path, keep_old_as: Path | None = None) -> None:
        # A fresh handle each time: a reused cache would write a failed action later.
        database = _open(path, blank=True, keep_old_as=keep_old_as)
        database.table("snapshot").insert(Document(self.snapshot, doc_id=1))
        documents = (Document(record, doc_id=id) for id, record in self.records.items())
        database.table("journal").insert_multiple(documents)
        database.close()

    def checked(self, number: int) -> Snapshot:
        """Check every document of journal file `number`, and return its snapshot."""
        first = first_id(number)
        if list(self.records) != list(range(first, first + len(self.records))):
            raise Damaged
        try:
            snapshot = Snapshot.model_validate(self.snapshot)
            records = {id: Record.model_validate(data) for id, data in self.records.items()}
            encode(self.snapshot | {"records": self.records})
        except ValueError as error:
            raise Damaged from error
        # Links lead backwards only, so following them always ends.
        links = [(id, record.before, record.parent) for id, record in records.items()]
        links.append((first + len(records), snapshot.position, None))
        for id, position, parent in links:
            ids = [
                position.undo,
                position.redo,
                *(ref[0] for ref in (position.head, parent) if ref),
            ]
            if any(earlier and earlier >= id for earlier in ids):
                raise Damaged
        return snapshot


def _open(path: Path, **options: Any) -> TinyDB:
    return TinyDB(path, storage=CachingMiddleware(_AtomicJson), **options)  # type: ignore[no-untyped-call]


def first_id(number: int) -> int:
    return (number - 1) * RECORDS_PER_FILE + 1


def file_of(id: int) -> int:
    return (id - 1) // RECORDS_PER_FILE + 1
