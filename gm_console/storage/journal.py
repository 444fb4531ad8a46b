"""A campaign's append-only journal. Opening it reads only the newest file."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from gm_console.rules.core.refusal import Refusal
from gm_console.storage.atomic import refusing
from gm_console.storage.journal_files import (
    Newest,
    file_numbers,
    find_newest,
    journal_path,
    previous_copy,
    repair,
)
from gm_console.storage.lock import CampaignLock
from gm_console.storage.records import Record, Snapshot, StepRef
from gm_console.storage.save_file import RECORDS_PER_FILE, Damaged, SaveFile, file_of, first_id

_STEPS_PER_FILE = 200
"""A deep rewrite is one huge record. A new file follows it, so that it is not written again."""


class HistoryMissing(Refusal):
    def __init__(self, number: int) -> None:
        super().__init__("history_missing", file=journal_path(Path(), number).name)
        self.number = number


class Journal:
    def __init__(self, folder: Path, writable: bool) -> None:
        self.folder = folder
        self._lock = CampaignLock(folder) if writable else None
        self._older_page = lru_cache(maxsize=4)(self._read_page)
        self.record = lru_cache(maxsize=2 * RECORDS_PER_FILE)(self._read_record)
        # Read before locking: a save from a newer release is left without even a lock file.
        self.reload()
        if writable:
            # A folder that cannot be written still opens. Each action then tries again.
            with suppress(OSError):
                self._claim()

    @property
    def snapshot(self) -> Snapshot:
        return self._newest.snapshot

    @property
    def next_id(self) -> int:
        newest, records = self._newest, self._newest.page.records
        steps = sum(len(record.get("steps", ())) for record in records.values())
        if newest.snapshot.sealed or steps > _STEPS_PER_FILE:
            return first_id(newest.number + 1)
        return first_id(newest.number) + len(records)

    def reload(self) -> None:
        with refusing("cannot_read", self.folder):
            self._seen = self._stamp()
            self._newest = find_newest(self.folder)
        self.notices = self._newest.notices

    def changed_on_disk(self) -> bool:
        with refusing("cannot_read", self.folder):
            return self._stamp() != self._seen

    def claim(self) -> None:
        """Be the campaign's one writer, or refuse."""
        with refusing("cannot_save", self.folder):
            self._claim()

    def append(self, record: Record, snapshot: Snapshot) -> None:
        """Save a record under `next_id`. Memory changes only once it is on disk."""
        id = self.next_id
        number, old = file_of(id), self._newest
        records = old.page.records if number == old.number else {}
        dumped = record.model_dump(mode="json", exclude_defaults=True)
        page = SaveFile(snapshot.model_dump(mode="json"), records | {id: dumped})
        path = journal_path(self.folder, number)
        with refusing("cannot_save", self.folder):
            page.write(path, keep_old_as=previous_copy(path))
        self._newest = Newest(number, page, snapshot)
        if number != old.number:
            with suppress(OSError):
                previous_copy(journal_path(self.folder, old.number)).unlink()

    def pages(self) -> Iterator[tuple[int, SaveFile | HistoryMissing]]:
        """Every file, newest first."""
        for number in range(self._newest.number, 0, -1):
            try:
                yield number, self._page(number)
            except HistoryMissing as missing:
                yield number, missing

    def head_before(self, number: int) -> StepRef | None:
        """The story's latest step when the last readable file before this one ended."""
        for earlier in range(min(number - 1, self._newest.number), 0, -1):
            with suppress(HistoryMissing, Damaged):
                return self._page(earlier).checked(earlier).position.head
        return None

    def close(self) -> None:
        if self._lock:
            self._lock.release()

    def _claim(self) -> None:
        if self._lock is None:
            raise Refusal("read_only")
        if not self._lock.held:
            self._lock.take()
            if self.changed_on_disk():
                self.reload()
        if self._newest.damaged and (kept := repair(self.folder, self._newest)):
            self.notices.append(kept)

    def _stamp(self) -> tuple[int, ...]:
        number = max(file_numbers(self.folder), default=0)
        try:
            status = journal_path(self.folder, number).stat()
        except FileNotFoundError:
            return (number,)
        return number, status.st_ino, status.st_size, status.st_mtime_ns

    def _page(self, number: int) -> SaveFile:
        return self._newest.page if number == self._newest.number else self._older_page(number)

    def _read_page(self, number: int) -> SaveFile:
        try:
            return SaveFile.read(journal_path(self.folder, number))
        except (Damaged, OSError) as error:
            raise HistoryMissing(number) from error

    def _read_record(self, id: int) -> Record:
        try:
            return Record.model_validate(self._page(file_of(id)).records[id])
        except (KeyError, ValueError) as error:
            raise self.missing(id) from error

    def missing(self, id: int) -> HistoryMissing:
        return HistoryMissing(file_of(id))
