"""Reading an export, a piece at a time, into a new campaign."""

import re
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

import ijson

from gm_console.rules.core import limits
from gm_console.rules.core.facet import FACETS, Data
from gm_console.rules.core.names import printable
from gm_console.rules.core.refusal import Refusal
from gm_console.storage.atomic import refusing
from gm_console.storage.brought_tables import TABLES_FOLDER
from gm_console.storage.bulk import BULK_FOLDER, Layers
from gm_console.storage.checkpoints import Checkpoints
from gm_console.storage.conflicts import open_as_campaign
from gm_console.storage.database import Damaged
from gm_console.storage.exporting import EXPORT_KIND, Checksum, Pieces
from gm_console.storage.journal import Journal
from gm_console.storage.journal_files import file_numbers, journal_path, number_in
from gm_console.storage.pictures import PICTURES_FOLDER
from gm_console.storage.progress import Progress, unwatched
from gm_console.storage.records import FORMAT, check_format
from gm_console.storage.recovery import read_newest
from gm_console.storage.save_file import SaveFile
from gm_console.storage.sealed import SealedFiles
from gm_console.storage.shelf import Saved, Shelf
from gm_console.storage.texts import TEXTS_FOLDER

_MEGABYTE = 1024 * 1024
_HEAD_BYTES = 64 * 1024
_LAST_FILE = 999_999
_CHECKSUM = re.compile(rb'"sha256"\s*:\s*"([0-9a-f]{64})"\s*}\s*$')


def import_campaign(
    shelf: Shelf,
    source: Path,
    name: str | None = None,
    progress: Progress = unwatched,
    anyway: bool = False,
) -> Saved:
    """Takes an export, or a journal file that a sync tool has left in a campaign's folder."""
    with refusing("cannot_read", source):
        if not stat.S_ISREG((status := source.stat()).st_mode):
            raise Refusal("not_a_file", path=str(source))
        if status.st_size > limits.IMPORT_MEGABYTES * _MEGABYTE:
            raise Refusal("file_limit", path=str(source), limit=limits.IMPORT_MEGABYTES)
        file = source.open("rb")
    try:
        with file:
            export = _Export(file, status.st_size, progress)
            head = export.head()
            if head.get("kind") != EXPORT_KIND and number_in(source.name):
                file.close()  # Windows cannot set an open file aside.
                return open_as_campaign(shelf, source, name, progress, anyway)
            check_format(head.get("format"))
            if head["kind"] != EXPORT_KIND or head["format"] not in range(1, FORMAT + 1):
                raise Damaged
            name = printable(head["name"]) if name is None else name
            with shelf.incoming(name) as folder:
                _unpack(export, head["format"], folder)
    except (
        Damaged,
        ijson.JSONError,
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        RecursionError,
        MemoryError,
    ):
        raise Refusal("bad_export", path=str(source)) from None
    return shelf.get(name)


class _Export:
    def __init__(self, file: BinaryIO, size: int, progress: Progress) -> None:
        self._file, self._size, self._progress = file, size, progress
        self._sections_read = 0

    def head(self) -> Data:
        """The plain values that the file begins with. Anything but an export is known by them."""
        head: Data = {}
        with suppress(ijson.JSONError):
            for key, event, value in ijson.parse(self._file.read(_HEAD_BYTES)):
                if key in ("kind", "format", "name") and event in ("string", "number"):
                    head[key] = value
        return head

    def checksum(self) -> str | None:
        self._file.seek(max(0, self._size - _HEAD_BYTES))
        return found[1].decode() if (found := _CHECKSUM.search(self._file.read())) else None

    def pieces(self, section: str) -> Iterator[tuple[str, Any]]:
        self._file.seek(0)
        yield from ijson.kvitems(self, section, use_float=True)
        self._sections_read += 1

    def read(self, size: int) -> bytes:
        """For the parser."""
        self._progress((self._sections_read + self._file.tell() / self._size) / 6)
        return self._file.read(size)


def _unpack(export: _Export, format: int, folder: Path) -> None:
    def files() -> Pieces:
        for key, piece in export.pieces("files"):
            file = SaveFile(piece["snapshot"], {int(id): r for id, r in piece["journal"].items()})
            if not 1 <= int(key) <= _LAST_FILE:
                raise Damaged
            file.check(int(key))
            file.write(journal_path(folder, int(key)))
            yield key, piece

    def checkpoints() -> Pieces:
        for name, piece in export.pieces("checkpoints"):
            file = SaveFile(piece, {})
            for facet, data in file.snapshot.state.items():
                FACETS[facet].checked(data)
            Checkpoints(folder).save(printable(name)[: limits.NAME], file)
            yield name, piece

    def sealed(section: str) -> Pieces:
        for name, piece in export.pieces(section):
            if SealedFiles(folder, section).write(piece) != name:
                raise Damaged
            yield name, piece

    if (expected := export.checksum()) is None:
        raise Damaged
    checksum = Checksum(format)
    sections = {"files": files(), "checkpoints": checkpoints()}
    added_by = {BULK_FOLDER: 2, TEXTS_FOLDER: 3, PICTURES_FOLDER: 4, TABLES_FOLDER: 4}
    sections |= {name: sealed(name) for name, since in added_by.items() if format >= since}
    for name, pieces in sections.items():
        for _ in checksum.section(name, pieces):
            pass
    if checksum.finish() != expected or not (numbers := file_numbers(folder)):
        raise Damaged
    read_newest(journal_path(folder, numbers[-1]), numbers[-1], Layers(folder))
    Journal(folder, writable=False)  # A campaign that would not open is not made.
