"""One journal file or checkpoint: a snapshot and up to a hundred records."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from gm_console.rules.core.facet import Data
from gm_console.storage.database import Damaged, encode, read_database, write_database
from gm_console.storage.formats import format_1
from gm_console.storage.formats.lifting import Documents, lifted
from gm_console.storage.records import (
    FORMAT,
    RECORDS_PER_FILE,
    Position,
    Record,
    Snapshot,
    Step,
    StepRef,
    check_format,
    first_id,
)


@dataclass(frozen=True)
class SaveFile:
    """Its documents as they are stored. They are lifted, and become models, only when asked for."""

    stored_snapshot: Data
    stored_records: dict[int, Data]

    @classmethod
    def of(cls, snapshot: Snapshot, records: dict[int, Data] | None = None) -> "SaveFile":
        file = cls(snapshot.model_dump(mode="json"), records or {})
        vars(file)["snapshot"] = snapshot
        return file

    @classmethod
    def read(cls, path: Path) -> "SaveFile":
        tables = read_database(path)
        snapshots = list(tables.get("snapshot", {}).values())
        for snapshot in snapshots:
            check_format(snapshot.get("format"))
        if len(snapshots) != 1 or "journal" not in tables:
            raise Damaged
        return cls(snapshots[0], tables["journal"])

    def write(self, path: Path, keep_old_as: Path | None = None) -> None:
        tables = {"snapshot": {1: self.stored_snapshot}, "journal": self.stored_records}
        write_database(path, tables, keep_old_as)

    @property
    def is_old(self) -> bool:
        return self.stored_snapshot.get("format") != FORMAT

    @cached_property
    def _lifted(self) -> Documents:
        return lifted(self.stored_snapshot, self.stored_records)

    @cached_property
    def snapshot(self) -> Snapshot:
        try:
            return Snapshot.model_validate(self._lifted[0])
        except ValueError as error:
            raise Damaged from error

    @property
    def records(self) -> dict[int, Data]:
        """In today's format."""
        return self._lifted[1]

    def record(self, id: int) -> Record:
        try:
            return Record.model_validate(self.records[id])
        except (KeyError, ValueError) as error:
            raise Damaged from error

    def leads_to(self, newer: "SaveFile") -> bool:
        """For files that carry no stamps. Those that do are told apart by them."""
        pair = [(file.stored_snapshot, file.stored_records) for file in (self, newer)]
        is_unstamped = all(snapshot.get("format") == 1 for snapshot, _ in pair)
        return not is_unstamped or format_1.leads_to(*pair)

    def check(self, number: int) -> None:
        """Raise `Damaged` unless these can be the records of journal file `number`."""
        first, snapshot = first_id(number), self.snapshot
        if list(self.records) != list(range(first, first + len(self.records))):
            raise Damaged
        if len(self.records) > RECORDS_PER_FILE or any(n >= number for n in snapshot.continues):
            raise Damaged
        try:
            encode([self.stored_snapshot, self.stored_records])
        except ValueError as error:
            raise Damaged from error
        for id in self.records:
            record = self.record(id)
            kept = [step for step in record.steps if not isinstance(step, Step)]
            _check_links(id, record.before, record.parent, *kept)
        _check_links(first + len(self.records), snapshot.position)


def _check_links(id: int, position: Position, *steps: StepRef | None) -> None:
    """Links lead backwards only, so following them always ends."""
    ids = [position.undo, position.redo, *(ref[0] for ref in (position.head, *steps) if ref)]
    if any(earlier and earlier >= id for earlier in ids):
        raise Damaged
