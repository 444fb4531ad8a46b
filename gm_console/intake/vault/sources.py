"""The notes and pictures of a folder or a zip. Past a limit, none is read or unpacked."""

import os
import stat
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile, ZipInfo

from gm_console.intake.vault.kinds import kind_named
from gm_console.intake.vault.ledger import LEDGER_FILE
from gm_console.rules.core import limits
from gm_console.rules.core.refusal import Refusal
from gm_console.storage.atomic import reason_for, refusing

_NOTES = (".md", ".markdown")
_PICTURES = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".avif")
_MEGABYTE = 1024 * 1024
_MOST_ENTRIES = 40 * limits.NOTE_FILES
"""Pictures and the like count toward no limit, but a whole disk must not be walked."""


@dataclass
class Source:
    top: Path
    """The folder in which the files can be read."""
    lies_at: Path
    """The same, or the zip that it was unpacked from."""
    notes: list[Path] = field(default_factory=list)
    others: list[Path] = field(default_factory=list)
    left_out: dict[str, object] = field(default_factory=dict)
    """By path from the top, the cause."""
    is_one_note: bool = False

    def home(self, path: Path) -> str:
        return path.relative_to(self.top).as_posix()


@contextmanager
def opened_source(path: Path) -> Iterator[Source]:
    with refusing("cannot_read", path):
        mode = path.stat().st_mode
    if stat.S_ISDIR(mode):
        yield _listed(Source(path, path))
    elif path.suffix.lower() in (*_NOTES, ".txt"):
        yield Source(path.parent, path.parent, [path], is_one_note=True)
    elif path.suffix.lower() == ".zip" and stat.S_ISREG(mode):
        with TemporaryDirectory() as folder:
            yield _unpacked(path, Path(folder))
    else:
        raise Refusal("not_markdown", path=str(path))


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _check_size(path: Path, notes: int, others: int, size: int) -> None:
    megabytes = limits.NOTES_MEGABYTES
    if notes > limits.NOTE_FILES or others > _MOST_ENTRIES or size > megabytes * _MEGABYTE:
        raise Refusal("notes_limit", path=str(path), files=limits.NOTE_FILES, megabytes=megabytes)


def _listed(source: Source) -> Source:
    """In a fixed order. A link to a folder is not followed, since it may lead anywhere."""

    def failed(error: OSError) -> None:
        source.left_out[source.home(Path(error.filename))] = reason_for(error)

    size = 0
    for root, folders, files in os.walk(source.top, onerror=failed):
        folders[:] = sorted(name for name in folders if not _is_hidden(name))
        for link in (path for name in folders if (path := Path(root, name)).is_symlink()):
            source.left_out[source.home(link)] = Refusal("linked_folder")
        for path in (Path(root, name) for name in sorted(files) if not _is_hidden(name)):
            is_note = path.suffix.lower() in _NOTES
            (source.notes if is_note else source.others).append(path)
            size += path.stat().st_size if is_note and path.is_file() else 0
            _check_size(source.lies_at, len(source.notes), len(source.others), size)
    return source


def _unpacked(path: Path, folder: Path) -> Source:
    if path.stat().st_size > limits.ZIP_MEGABYTES * _MEGABYTE:
        raise Refusal("file_limit", path=str(path), limit=limits.ZIP_MEGABYTES)
    try:
        with refusing("cannot_read", path), _opened_zip(path) as archive:
            wanted, others = _checked(archive.infolist(), path)
            for entry in wanted:
                archive.extract(entry, folder)
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError):
        raise Refusal("bad_zip", path=str(path)) from None
    inside = list(folder.iterdir())
    is_wrapped = (
        len(inside) == 1 and inside[0].is_dir() and kind_named(inside[0].name) in ("", "adventure")
    )
    source = _listed(Source(inside[0] if is_wrapped else folder, path))
    source.others += [source.top / name for name in others]
    return source


def _opened_zip(path: Path) -> ZipFile:
    try:
        return ZipFile(path, metadata_encoding="utf-8")
    except UnicodeDecodeError:  # Russian Windows writes names in this, and does not say so.
        return ZipFile(path, metadata_encoding="cp866")


def _checked(entries: list[ZipInfo], path: Path) -> tuple[list[ZipInfo], list[str]]:
    """What is to be unpacked, and the names of the rest. No entry gives more than it declares."""
    notes, wanted, others = [], [], []
    for entry in entries:
        entry.filename = entry.filename.replace("\\", "/")
        name = PurePosixPath(entry.filename)
        if name.is_absolute() or ".." in name.parts or entry.filename[1:3] == ":/":
            raise Refusal("zip_path", path=str(path), file=entry.filename[: limits.NAME])
        if entry.is_dir() or (any(map(_is_hidden, name.parts)) and name.name != LEDGER_FILE):
            continue
        if name.suffix.lower() in _NOTES:
            notes.append(entry)
        elif name.suffix.lower() in _PICTURES or name.name == LEDGER_FILE:
            wanted.append(entry)
        else:
            others.append(name.name)
    _check_size(path, len(notes), len(others), sum(entry.file_size for entry in notes))
    size = sum(entry.file_size for entry in wanted)
    if size > limits.ZIP_MEGABYTES * _MEGABYTE or len(wanted) > limits.NOTE_FILES:
        raise Refusal(
            "zip_limit", path=str(path), files=limits.NOTE_FILES, megabytes=limits.ZIP_MEGABYTES
        )
    return [*notes, *wanted], others
