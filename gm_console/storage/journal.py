"""A campaign's append-only journal. Opening it reads only the newest file, and its bulk."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from gm_console.rules.core.event import Event
from gm_console.rules.core.facet import Data
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.storage.atomic import refusing
from gm_console.storage.bulk import Layers, bulky
from gm_console.storage.database import Damaged, encode, fingerprint
from gm_console.storage.journal_files import copies, file_numbers, journal_path, previous_copy
from gm_console.storage.lineage import Lineage
from gm_console.storage.lock import CampaignLock
from gm_console.storage.notices import BulkRebuilt
from gm_console.storage.records import Position, Record, Snapshot, file_of, first_id
from gm_console.storage.recovery import (
    Newest,
    earlier_whole,
    find_newest,
    rebuilt,
    repair,
    whole_state,
)
from gm_console.storage.save_file import SaveFile
from gm_console.storage.sealed import LayerMissing

_STEPS_PER_FILE, _BYTES_PER_FILE = 200, 200_000
"""A new file follows a deep rewrite or a folder of notes, so that it is not written again."""


@dataclass(frozen=True)
class Moment:
    """Where a campaign stands."""

    state: GameState
    position: Position
    next_number: int


class _Glance(NamedTuple):
    """Enough to tell that a journal file has been replaced, or that another now follows it."""

    has_next: bool
    inode: int = 0
    size: int = 0
    changed_at: int = 0


class Journal:
    def __init__(self, folder: Path, writable: bool) -> None:
        self.folder, self._layers = folder, Layers(folder)
        self._lock = CampaignLock(folder) if writable else None
        # Read before locking: a save from a newer release is left without even a lock file.
        self.reload()
        if writable:
            # A folder that cannot be written still opens. Each action then tries again.
            with suppress(OSError):
                self._claim()

    @property
    def notices(self) -> list[Event]:
        return self._newest.notices

    @property
    def next_id(self) -> int:
        number, file = self._newest.number, self._newest.file
        steps = sum(len(record.get("steps", ())) for record in file.records.values())
        # A file of an older format is never written again, so it stays as its release left it.
        if file.snapshot.sealed or file.is_old or steps > _STEPS_PER_FILE or self._is_heavy():
            return first_id(number + 1)
        return first_id(number) + len(file.records)

    def _is_heavy(self) -> bool:
        """Whether the newest file's records alone are over the limit."""
        size, snapshot = self._seen.size, self._newest.file.stored_snapshot
        return size > _BYTES_PER_FILE and size - len(encode(snapshot)) > _BYTES_PER_FILE

    def reload(self) -> None:
        with refusing("cannot_read", self.folder):
            seen = self._look(max(file_numbers(self.folder), default=0))
            newest = find_newest(self.folder, self._layers)
            lineage = Lineage(self.folder, newest.number, newest.file)
        snapshot = newest.file.snapshot
        state, self._bulk = newest.state, snapshot.bulk
        if isinstance(state, LayerMissing):
            newest.notices.append(BulkRebuilt(file=state.file))
            try:
                state, self._bulk = rebuilt(snapshot, lineage, state), None
            except Refusal as refusal:
                refusal.details["earlier"] = earlier_whole(self.folder, newest.number, self._layers)
                raise
        self._seen, self._newest, self.lineage = seen, newest, lineage
        self.now = Moment(state, snapshot.position, snapshot.next_number)

    def changed_on_disk(self) -> bool:
        with refusing("cannot_read", self.folder):
            return self._look(self._newest.number) != self._seen

    def claim(self) -> None:
        """Be the campaign's one writer, with what is on disk in memory, or refuse."""
        with refusing("cannot_save", self.folder):
            self._claim()

    def append(self, record: Record, now: Moment) -> None:
        """Save a record under `next_id`. Memory changes only once it is on disk."""
        self.claim()
        id, old = self.next_id, self._newest
        stored = record.model_dump(mode="json", exclude_defaults=True)
        stored["stamp"] = stamp = fingerprint([old.file.snapshot.stamp, stored])
        records = old.file.records if file_of(id) == old.number else {}
        self._write(file_of(id), now, records | {id: stored}, id, stamp)

    def snapshot(self) -> Snapshot:
        """For a checkpoint. Its bulk is on disk, in today's format."""
        old, last = self._newest, self._newest.file.snapshot
        if old.file.is_old or self._bulk is None:
            number = old.number + old.file.is_old
            records = old.file.records if number == old.number else {}
            self._write(number, self.now, records, last.last, last.stamp)
        return self._newest.file.snapshot

    def state_of(self, snapshot: Snapshot) -> GameState:
        """Raises `Damaged`, or a `Refusal` if its bulk is beyond recovery."""
        state = whole_state(snapshot, self._layers)
        if not isinstance(state, LayerMissing):
            return state
        if not self.lineage.holds(snapshot.last, snapshot.stamp):
            raise Refusal("bulk_missing", file=state.file, earlier="")
        return rebuilt(snapshot, self.lineage, state)

    def close(self) -> None:
        if self._lock:
            self._lock.release()

    def _write(
        self, number: int, now: Moment, records: dict[int, Data], last: int, stamp: str
    ) -> None:
        old, path = self._newest, journal_path(self.folder, number)
        before, is_new = old.file.snapshot, number != old.number
        with refusing("cannot_save", self.folder):
            # The layer comes first, so that no record ever points to one that is not there.
            bulk = self._layers.after(self._bulk, self.now.state.data, now.state.data)
            snapshot = Snapshot(
                state=bulky(now.state.data, wanted=False),
                bulk=bulk,
                position=now.position,
                next_number=now.next_number,
                last=last,
                stamp=stamp,
                continues=before.continued(old.number) if is_new else before.continues,
                sealed=before.sealed and not is_new,
            )
            (file := SaveFile.of(snapshot, records)).write(path, keep_old_as=previous_copy(path))
        self._newest, self._bulk, self.now = Newest(number, file, now.state), bulk, now
        self.lineage.grow(number, file)
        with suppress(OSError):
            self._seen = self._look(number)
            if is_new and not old.file.is_old:
                previous_copy(journal_path(self.folder, old.number)).unlink()

    def _claim(self) -> None:
        if self._lock is None:
            raise Refusal("read_only")
        if not self._lock.held:
            self._lock.take()
            if self.changed_on_disk():
                self.reload()
            self._rescue_previous_copy()
        elif self.changed_on_disk() and file_numbers(self.folder):
            self._yield_to_disk()
        if self._newest.damaged:
            repair(self.folder, self._newest)
            self._seen = self._look(self._newest.number)

    def _yield_to_disk(self) -> None:
        """A sync tool, which heeds no lock, has replaced the file that this program wrote."""
        number, ours = self._newest.number, self._newest.file
        try:
            self.reload()
        finally:
            if ours.records and (self._newest.file is ours or self.lineage.lacks(ours)):
                self._keep_displaced(number, ours)
        if self._newest.file.snapshot.stamp != ours.snapshot.stamp:
            raise Refusal("changed_on_disk", number=self.now.next_number - 1)

    def _rescue_previous_copy(self) -> None:
        """After an old journal is copied back it holds later play, and a write would replace it."""
        number = self._newest.number
        with suppress(Damaged, FileNotFoundError):
            if self.lineage.lacks(
                file := SaveFile.read(path := previous_copy(journal_path(self.folder, number)))
            ):
                self._keep_displaced(number, file)
                path.unlink()

    def _keep_displaced(self, number: int, file: SaveFile) -> None:
        path = journal_path(self.folder, number)
        file.write(path.with_stem(f"{path.stem} (displaced {file.snapshot.stamp[:6]})"))
        self.lineage.copies = copies(self.folder)

    def _look(self, number: int) -> _Glance:
        has_next = journal_path(self.folder, number + 1).exists()
        try:
            status = journal_path(self.folder, number).stat()
        except FileNotFoundError:
            return _Glance(has_next)
        return _Glance(has_next, status.st_ino, status.st_size, status.st_mtime_ns)
