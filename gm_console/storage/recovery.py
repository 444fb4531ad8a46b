"""Finding the last good state among a campaign's journal files."""

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from gm_console.rules.core.event import Event
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.storage.atomic import write_atomically
from gm_console.storage.bulk import Layers, blank_bulk
from gm_console.storage.changes import Misfit, patched
from gm_console.storage.database import Damaged
from gm_console.storage.journal_files import (
    copies,
    file_numbers,
    journal_path,
    previous_copy,
    unused,
)
from gm_console.storage.lineage import HistoryMissing, Lineage
from gm_console.storage.notices import DamagedFileKept, FilesMissing, LostActions, LostOneAction
from gm_console.storage.records import RECORDS_PER_FILE, Snapshot
from gm_console.storage.save_file import SaveFile
from gm_console.storage.sealed import LayerMissing


@dataclass
class Newest:
    """The newest file, or what stands in for it."""

    number: int
    file: SaveFile
    state: GameState | LayerMissing
    damaged: bool = False
    notices: list[Event] = field(default_factory=list)


def whole_state(snapshot: Snapshot, layers: Layers) -> GameState | LayerMissing:
    """Raises `Damaged`. A missing layer is no fault of the snapshot's, and is returned."""
    try:
        return GameState.read(
            snapshot.state | (layers.load(snapshot.bulk) if snapshot.bulk else {})
        )
    except LayerMissing as missing:
        return missing
    except (Misfit, ValueError) as error:
        raise Damaged from error


def rebuilt(snapshot: Snapshot, lineage: Lineage, missing: LayerMissing) -> GameState:
    """The layers only sum up the story's changes, so the story can stand in for them."""
    data = blank_bulk()
    try:
        steps = lineage.story(snapshot.position.head)
        changes = [[c for c in step.changes if c[0] and c[0][0] in data] for *_, step in steps]
        for each in reversed(changes):
            data = patched(data, each)
        return GameState.read(snapshot.state | data)
    except (HistoryMissing, Misfit, ValueError):
        raise Refusal("bulk_missing", file=missing.file, earlier="") from None


def read_newest(path: Path, number: int, layers: Layers) -> Newest:
    """Raises `Damaged` for a file that is not whole, or not there."""
    try:
        (file := SaveFile.read(path)).check(number)
    except FileNotFoundError as error:
        raise Damaged from error
    return Newest(number, file, whole_state(file.snapshot, layers))


def find_newest(folder: Path, layers: Layers) -> Newest:
    """Read the last good state, and say what is wrong on the way. Nothing is written."""
    numbers = file_numbers(folder)
    if not numbers:
        raise Refusal("no_journal", path=str(folder))
    try:
        newest = read_newest(journal_path(folder, numbers[-1]), numbers[-1], layers)
    except Damaged:
        newest = _fall_back(folder, numbers, layers)
    newest.notices += _gaps(folder, {*numbers, *copies(folder)}, numbers[-1])
    return newest


def _fall_back(folder: Path, numbers: list[int], layers: Layers) -> Newest:
    number, path = numbers[-1], journal_path(folder, numbers[-1])
    older = [(each, journal_path(folder, each)) for each in reversed(numbers[:-1])]
    for source_number, source in [(number, previous_copy(path)), *older]:
        try:
            good = read_newest(source, source_number, layers)
        except Damaged:
            continue
        snapshot, is_own = good.file.snapshot, source_number == number
        # A file has no previous copy until its second record.
        only_one = is_own or (source_number == number - 1 and not previous_copy(path).exists())
        at_most_lost = 1 if only_one else RECORDS_PER_FILE * (number - source_number)
        mended = {
            "next_number": snapshot.next_number + at_most_lost,
            "sealed": True,
            "continues": snapshot.continues if is_own else snapshot.continued(source_number),
        }
        file = SaveFile.of(snapshot.model_copy(update=mended), good.file.records if is_own else {})
        lost = LostOneAction if only_one else LostActions
        notice = lost(file=path.name, kept=snapshot.next_number - 1)
        return Newest(number, file, good.state, damaged=True, notices=[notice])
    raise Refusal("beyond_repair", path=str(path))


def earlier_whole(folder: Path, number: int, layers: Layers) -> str:
    """The path of the latest file before the newest that has all its layers, if any has."""
    older = ((each, journal_path(folder, each)) for each in range(number - 1, 0, -1))
    for each, path in [(number, previous_copy(journal_path(folder, number))), *older]:
        with suppress(Damaged, OSError):
            if isinstance(read_newest(path, each, layers).state, GameState):
                return str(path)
    return ""


def repair(folder: Path, newest: Newest) -> None:
    """Put the last good state in the damaged file's place, keeping that file beside it."""
    path = journal_path(folder, newest.number)
    if path.exists():
        kept = unused(path.with_name(f"{path.name}.damaged-#"))
        write_atomically(kept, path.read_bytes())
        newest.notices.append(DamagedFileKept(file=str(kept)))
    newest.file.write(path)
    newest.damaged = False


def _gaps(folder: Path, present: set[int], newest: int) -> list[Event]:
    notices: list[Event] = []
    for is_present, run in groupby(range(1, newest), key=present.__contains__):
        if not is_present:
            missing = list(run)
            files = [journal_path(folder, number).name for number in {missing[0], missing[-1]}]
            first, last = _actions_between(folder, missing[0] - 1, missing[-1] + 1)
            notices.append(FilesMissing(file=" … ".join(sorted(files)), first=first, last=last))
    return notices


def _actions_between(folder: Path, before: int, after: int) -> tuple[int | str, int | str]:
    try:
        first = SaveFile.read(journal_path(folder, before)).snapshot.next_number if before else 1
        file = SaveFile.read(journal_path(folder, after))
        numbers = (number for id in file.records if (number := file.record(id).number))
        return first, next(numbers, file.snapshot.next_number) - 1
    except (Damaged, OSError):
        return "?", "?"
