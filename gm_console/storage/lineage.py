"""The history that one journal file continues. No file of another is read as its own."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from gm_console.rules.core.refusal import Refusal
from gm_console.storage.atomic import reason_for
from gm_console.storage.database import Damaged
from gm_console.storage.journal_files import copies, journal_path
from gm_console.storage.records import RECORDS_PER_FILE, Record, Step, StepRef, file_of
from gm_console.storage.save_file import SaveFile


class HistoryMissing(Refusal):
    def __init__(self, number: int, foreign: bool = False, cause: Refusal | None = None) -> None:
        file = journal_path(Path(), number).name
        code = (
            "history_foreign" if foreign else "history_unreadable" if cause else "history_missing"
        )
        super().__init__(code, file=file, cause=cause)
        self.number, self.foreign, self.file = number, foreign, file


class Lineage:
    def __init__(self, folder: Path, number: int, newest: SaveFile) -> None:
        self.folder, self.number, self.newest = folder, number, newest
        self.copies = copies(folder)
        self._stamps = dict(newest.snapshot.continues)
        """The last stamp that each older file should have, as far as that has been learnt."""
        self._read = lru_cache(maxsize=8)(SaveFile.read)
        self._older = lru_cache(maxsize=8)(self._find)
        self.record = lru_cache(maxsize=2 * RECORDS_PER_FILE)(self._read_record)

    def grow(self, number: int, newest: SaveFile) -> None:
        self.number, self.newest = number, newest
        self._stamps |= newest.snapshot.continues

    def file(self, number: int) -> SaveFile:
        if number > self.number:
            raise HistoryMissing(number)
        return self.newest if number == self.number else self._older(number)

    def files(self) -> Iterator[tuple[int, SaveFile | HistoryMissing]]:
        """Newest first."""
        for number in range(self.number, 0, -1):
            try:
                yield number, self.file(number)
            except HistoryMissing as missing:
                yield number, missing

    def holds(self, id: int, stamp: str) -> bool:
        """Whether that very record, and so all before it, is part of this history."""
        try:
            return self.record(id).stamp == stamp
        except HistoryMissing:
            return False

    def lacks(self, file: SaveFile) -> set[int]:
        """The ids of those of a file's records that are not known to be part of this history."""
        if self.holds(file.snapshot.last, file.snapshot.stamp):
            return set()
        return {id for id in file.records if not self.holds(id, file.record(id).stamp)}

    def story(self, ref: StepRef | None) -> Iterator[tuple[StepRef, StepRef, Step]]:
        """The steps backwards from one, each with its place in the story and where it is stored."""
        while ref:
            id, last = ref
            record = self.record(id)
            if last >= len(record.steps) or (record.parent and record.parent[0] >= id):
                raise HistoryMissing(file_of(id))
            for place in range(last, -1, -1):
                step = record.steps[place]
                if isinstance(step, Step):
                    yield (id, place), (id, place), step
                else:
                    yield (id, place), step, self._stored_step(step)
            ref = record.parent

    def head_before(self, number: int) -> StepRef | None:
        """The story's latest step when the last readable file before this one ended."""
        for earlier in range(min(number - 1, self.number), 0, -1):
            with suppress(HistoryMissing):
                head = self.file(earlier).snapshot.position.head
                return head if head and file_of(head[0]) <= earlier else None
        return None

    def _stored_step(self, ref: StepRef) -> Step:
        for step in self.record(ref[0]).steps[ref[1] : ref[1] + 1]:
            if isinstance(step, Step):
                return step
        raise HistoryMissing(file_of(ref[0]))

    def _read_record(self, id: int) -> Record:
        try:
            return self.file(file_of(id)).record(id)
        except Damaged as error:
            raise HistoryMissing(file_of(id)) from error

    def _find(self, number: int) -> SaveFile:
        """After a sync conflict, it may be the copy that belongs here and not the file."""
        self._learn_stamp(number)
        foreign, cause = False, None
        for path in (journal_path(self.folder, number), *self.copies.get(number, [])):
            try:
                if self._belongs(number, file := self._read(path)):
                    self._stamps = file.snapshot.continues | self._stamps
                    return file
                foreign = True
            except (Damaged, FileNotFoundError):
                continue
            except OSError as error:
                cause = reason_for(error)
        raise HistoryMissing(number, foreign, cause)

    def _learn_stamp(self, number: int) -> None:
        consulted = None
        while number not in self._stamps:
            nearest = min((later for later in self._stamps if later > number), default=None)
            if nearest is None or nearest == consulted:
                return
            consulted = nearest
            try:
                self._older(nearest)
            except HistoryMissing as missing:
                if missing.foreign:
                    raise HistoryMissing(number, foreign=True) from None

    def _belongs(self, number: int, file: SaveFile) -> bool:
        if number in self._stamps:
            return file.snapshot.stamp == self._stamps[number]
        if number + 1 == self.number:
            return file.leads_to(self.newest)
        try:
            return file.leads_to(self._read(journal_path(self.folder, number + 1)))
        except (Damaged, OSError):
            return True
