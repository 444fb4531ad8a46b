"""Checkpoints: snapshots, each in a file of its own, that say which record they follow."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path

from gm_console.rules.core.event import Event
from gm_console.rules.core.names import named
from gm_console.rules.core.refusal import Refusal
from gm_console.storage.atomic import refusing, sync_folder
from gm_console.storage.changes import Misfit, patched
from gm_console.storage.database import Damaged
from gm_console.storage.file_names import from_file_name, to_file_name
from gm_console.storage.journal import Journal
from gm_console.storage.lineage import HistoryMissing, Lineage
from gm_console.storage.notices import CheckpointAhead
from gm_console.storage.records import Snapshot
from gm_console.storage.save_file import SaveFile

_STEPS_TRIED = 200


@dataclass
class Checkpoint:
    name: str
    path: Path

    def read(self) -> SaveFile:
        try:
            with refusing("cannot_read", self.path):
                file = SaveFile.read(self.path)
            if file.snapshot and not file.records:
                return file
        except Damaged:
            pass
        raise Refusal("checkpoint_damaged", name=self.name)

    @property
    def session(self) -> int:
        """The game session that it ends, or 0 for one that the GM named."""
        return int(self.name[1:]) if is_reserved(self.name) else 0


def is_reserved(name: str) -> bool:
    return name[:1] == "#" and name[1:].isdecimal()


def belongs(snapshot: Snapshot, lineage: Lineage) -> bool:
    """Whether a checkpoint was taken in this history, so that its story can be gone on with."""
    if snapshot.last:
        return lineage.holds(snapshot.last, snapshot.stamp)
    # A format 1 checkpoint has no stamp. It belongs if the history can be undone from it.
    data, tried = snapshot.state, 0
    try:
        for *_, step in islice(lineage.story(snapshot.position.head), _STEPS_TRIED):
            own = [change for change in step.changes if change[0] and change[0][0] in data]
            data, tried = patched(data, own, backwards=True), tried + 1
    except Misfit:
        return False
    except HistoryMissing:
        return tried > 0
    return tried == _STEPS_TRIED or not data.get("heroes")


class Checkpoints:
    def __init__(self, campaign_folder: Path) -> None:
        self._folder = campaign_folder / "checkpoints"

    def all(self) -> list[Checkpoint]:
        """Newest first."""
        with refusing("cannot_read", self._folder):
            paths = sorted(
                self._folder.glob("[!.]*.json"), key=lambda path: -path.stat().st_mtime_ns
            )
        return [Checkpoint(from_file_name(path.stem), path) for path in paths]

    def get(self, name: str) -> Checkpoint:
        if found := named(known := self.all(), name):
            return found
        candidates = [checkpoint.name for checkpoint in known]
        raise Refusal("unknown_thing", what="checkpoint", name=name, candidates=candidates)

    def save(self, name: str, file: SaveFile) -> None:
        with refusing("cannot_save", self._folder):
            self._folder.mkdir(exist_ok=True)
            sync_folder(self._folder.parent)
            file.write(self._path(name))

    def end_session(self, session: int, journal: Journal) -> None:
        """An earlier checkpoint of that name is kept if it may be all that is left of its game."""
        name = f"#{session}"
        if (taken := Checkpoint(name, self._path(name))).path.exists():
            try:
                is_ours = belongs(taken.read().snapshot, journal.lineage)
            except Refusal:
                is_ours = False
            if not is_ours:
                paths = (self._path(f"{name} ({n})") for n in count(2))
                with refusing("cannot_save", self._folder):
                    taken.path.rename(next(path for path in paths if not path.exists()))
        self.save(name, SaveFile.of(journal.snapshot()))

    def ahead_of(self, journal: Journal) -> list[Event]:
        """A notice if a checkpoint knows of later play than the journal does."""
        with suppress(Refusal):
            known, reached = self.all(), journal.now.next_number - 1
            # Only the likeliest are read. Copying a folder may lose the files' dates.
            for each in known[:1] + sorted(known, key=lambda each: each.session)[-1:]:
                if (number := each.read().snapshot.next_number - 1) > reached:
                    return [CheckpointAhead(name=each.name, number=number, reached=reached)]
        return []

    def _path(self, name: str) -> Path:
        return self._folder / f"{to_file_name(name)}.json"
