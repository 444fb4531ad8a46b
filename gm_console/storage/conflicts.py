"""Journal files with play that their campaign lacks, and making a second campaign of one."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from gm_console.rules.core.refusal import Refusal
from gm_console.storage.atomic import refusing
from gm_console.storage.bulk import BULK_FOLDER, Layers
from gm_console.storage.checkpoints import Checkpoints, belongs
from gm_console.storage.database import Damaged
from gm_console.storage.file_names import from_file_name
from gm_console.storage.journal import Journal
from gm_console.storage.journal_files import journal_path, number_in, previous_copy
from gm_console.storage.lineage import Lineage
from gm_console.storage.notices import OtherHistoryFound
from gm_console.storage.pictures import PICTURES_FOLDER
from gm_console.storage.progress import Progress, unwatched
from gm_console.storage.recovery import read_newest
from gm_console.storage.save_file import SaveFile
from gm_console.storage.shelf import Saved, Shelf
from gm_console.storage.texts import TEXTS_FOLDER, TextStore, text_keys

_SET_ASIDE = "set aside"


def other_histories(lineage: Lineage) -> list[OtherHistoryFound]:
    """One for each line of play, named by its newest file."""
    return [
        OtherHistoryFound(file=paths[0].name, count=count, path=str(paths[0]))
        for paths, count in _forks(lineage)
    ]


def _forks(lineage: Lineage) -> list[tuple[list[Path], int]]:
    """The files of each, newest first, and how many of their records may not be this history's."""
    forks: list[tuple[Lineage, list[Path], set[int]]] = []
    for number, path in _suspects(lineage):
        with suppress(Damaged, OSError, Refusal):
            file = SaveFile.read(path)
            if not (ids := lineage.lacks(file)) or _aside(path, file).exists():
                continue
            fork = next((fork for fork in forks if not fork[0].lacks(file)), None)
            if fork is None:
                forks.append(fork := (Lineage(lineage.folder, number, file), [], set()))
            fork[1].append(path)
            fork[2].update(ids)
    return [(paths, len(ids)) for _, paths, ids in forks]


def _suspects(lineage: Lineage) -> Iterator[tuple[int, Path]]:
    """The copies, the files that they are copies of, and those next to the newest."""
    for number in sorted({*lineage.copies, lineage.number, lineage.number - 1} - {0}, reverse=True):
        path = journal_path(lineage.folder, number)
        yield from ((number, copy) for copy in lineage.copies.get(number, []))
        yield number, previous_copy(path) if number == lineage.number else path


def _aside(path: Path, file: SaveFile) -> Path:
    """Where a file goes once it has become a campaign, so that it is offered no more."""
    return path.parent / _SET_ASIDE / f"{file.snapshot.stamp}.json"


def conflicts_of(saved: Saved) -> list[OtherHistoryFound]:
    try:
        return other_histories(Journal(saved.folder, writable=False).lineage)
    except Refusal:
        return []


def open_as_campaign(
    shelf: Shelf,
    path: Path,
    name: str | None = None,
    progress: Progress = unwatched,
    anyway: bool = False,
) -> Saved:
    """The file, with the history that it continues, becomes a campaign and is set aside.

    Text that is synced later would never reach it, so it waits for that unless told `anyway`.
    """
    source, number = path.parent, number_in(path.name)
    try:
        with refusing("cannot_read", path):
            lineage = Lineage(source, number, read_newest(path, number, Layers(source)).file)
    except Damaged:
        raise Refusal("bad_export", path=str(path)) from None
    name = shelf.spare_name(from_file_name(source.resolve().name)) if name is None else name
    needed_texts: set[str] = set()
    with shelf.incoming(name) as folder:
        for each, file in lineage.files():
            progress(1 - each / number)
            if isinstance(file, SaveFile):
                file.write(journal_path(folder, each))
                needed_texts |= text_keys(file)
        for sealed in (BULK_FOLDER, TEXTS_FOLDER, PICTURES_FOLDER):
            if (source / sealed).is_dir():
                shutil.copytree(source / sealed, folder / sealed)
        if not (anyway or TextStore(folder).has_all(needed_texts)):
            raise Refusal("copy_lacks_texts", path=str(path))
        for checkpoint in reversed(Checkpoints(source).all()):
            with suppress(Refusal):
                if belongs((file := checkpoint.read()).snapshot, lineage):
                    Checkpoints(folder).save(checkpoint.name, file)
        Journal(folder, writable=False)  # A campaign that would not open is not made.
    _set_aside(shelf, path)
    return shelf.get(name)


def _set_aside(shelf: Shelf, path: Path) -> None:
    """If this fails, the file is only offered again."""
    if path.resolve().parents[1] != shelf.folder.resolve():
        return
    with suppress(OSError, Damaged, Refusal):
        forks = _forks(Journal(path.parent, writable=False).lineage)
        for each in next((paths for paths, _ in forks if path in paths), []):
            (aside := _aside(each, SaveFile.read(each))).parent.mkdir(exist_ok=True)
            # A file with a journal's own name stays, so that the campaign has no hole in its place.
            is_own = each == journal_path(path.parent, number_in(each.name))
            (shutil.copyfile if is_own else shutil.move)(each, aside)
