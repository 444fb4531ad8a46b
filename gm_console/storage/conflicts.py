"""Journal files with play that their campaign lacks, and making a second campaign of one."""

import shutil
from contextlib import suppress
from pathlib import Path

from gm_console.rules.core.refusal import Refusal
from gm_console.storage.atomic import refusing
from gm_console.storage.bulk import BULK_FOLDER, Layers
from gm_console.storage.checkpoints import Checkpoints, belongs
from gm_console.storage.database import Damaged
from gm_console.storage.file_names import from_file_name
from gm_console.storage.journal import Journal
from gm_console.storage.journal_files import journal_path, number_in, unused
from gm_console.storage.lineage import Lineage
from gm_console.storage.notices import OtherHistoryFound
from gm_console.storage.progress import Progress, unwatched
from gm_console.storage.recovery import read_newest
from gm_console.storage.save_file import SaveFile
from gm_console.storage.shelf import Saved, Shelf

_SET_ASIDE = "set aside"


def other_histories(lineage: Lineage) -> list[OtherHistoryFound]:
    """Among the copies, the files that they are copies of, and the file before the newest."""
    found = []
    for number in sorted({*lineage.copies, lineage.number - 1} - {0}):
        own = [journal_path(lineage.folder, number)] if number < lineage.number else []
        for path in (*own, *lineage.copies.get(number, [])):
            with suppress(Damaged, OSError, Refusal):
                if count := _unknown_records(SaveFile.read(path), lineage):
                    found.append(OtherHistoryFound(file=path.name, count=count, path=str(path)))
    return found


def _unknown_records(file: SaveFile, lineage: Lineage) -> int:
    if lineage.holds(file.snapshot.last, file.snapshot.stamp):
        return 0
    return sum(not lineage.holds(id, file.record(id).stamp) for id in file.records)


def conflicts_of(saved: Saved) -> list[OtherHistoryFound]:
    try:
        return other_histories(Journal(saved.folder, writable=False).lineage)
    except Refusal:
        return []


def open_as_campaign(
    shelf: Shelf, path: Path, name: str | None = None, progress: Progress = unwatched
) -> Saved:
    """The file, with the history that it continues, becomes a campaign and is set aside."""
    source, number = path.parent, number_in(path.name)
    try:
        with refusing("cannot_read", path):
            lineage = Lineage(source, number, read_newest(path, number, Layers(source)).file)
    except Damaged:
        raise Refusal("bad_export", path=str(path)) from None
    name = shelf.spare_name(from_file_name(source.resolve().name)) if name is None else name
    with shelf.incoming(name) as folder:
        for each, file in lineage.files():
            progress(1 - each / number)
            if isinstance(file, SaveFile):
                file.write(journal_path(folder, each))
        if (source / BULK_FOLDER).is_dir():
            shutil.copytree(source / BULK_FOLDER, folder / BULK_FOLDER)
        for checkpoint in reversed(Checkpoints(source).all()):
            with suppress(Refusal):
                if belongs((file := checkpoint.read()).snapshot, lineage):
                    Checkpoints(folder).save(checkpoint.name, file)
        Journal(folder, writable=False)  # A campaign that would not open is not made.
    _set_aside(shelf, path)
    return shelf.get(name)


def _set_aside(shelf: Shelf, path: Path) -> None:
    """So that its campaign stops pointing to it. Left in place, it does no harm."""
    for saved in shelf.campaigns():
        if saved.folder.resolve() == path.parent.resolve() and any(
            each.file == path.name for each in conflicts_of(saved)
        ):
            with suppress(OSError):
                (saved.folder / _SET_ASIDE).mkdir(exist_ok=True)
                path.rename(unused(saved.folder / _SET_ASIDE / f"# {path.name}"))
