"""A whole campaign as one JSON file. It is written a journal file at a time."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

import ijson

from gm_console.rules.core.facet import Data
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.notebook.pictures import PICTURES
from gm_console.storage.atomic import refusing, write_atomically
from gm_console.storage.brought_tables import BroughtTables
from gm_console.storage.bulk import Layers
from gm_console.storage.checkpoints import Checkpoints
from gm_console.storage.database import Damaged, encode
from gm_console.storage.journal import Journal
from gm_console.storage.lineage import HistoryMissing, Lineage
from gm_console.storage.pictures import PictureStore
from gm_console.storage.progress import Progress, unwatched
from gm_console.storage.records import FORMAT
from gm_console.storage.sealed import LayerMissing, SealedFiles
from gm_console.storage.shelf import Saved
from gm_console.storage.texts import TextStore, text_keys

EXPORT_KIND = "gm-console campaign"
_OPENING = encode({"kind": EXPORT_KIND})[:-1]
_OF_A_SNAPSHOT = re.compile(r"files\.\d+\.snapshot\.(last|stamp)")

Pieces = Iterator[tuple[str, Data]]


class Checksum:
    """Of the export as compact JSON, without its name and the sum itself."""

    def __init__(self, format: int) -> None:
        self._hash = hashlib.sha256(encode({"kind": EXPORT_KIND, "format": format})[:-1])

    def section(self, name: str, pieces: Pieces) -> Iterator[bytes]:
        """The section's JSON, which is counted as it is given out."""
        yield self._counted(b",%s:{" % encode(name))
        for place, (key, piece) in enumerate(pieces):
            yield self._counted((b"," if place else b"") + encode({key: piece})[1:-1])
        yield self._counted(b"}")

    def finish(self) -> str:
        self._counted(b"}")
        return self._hash.hexdigest()

    def _counted(self, text: bytes) -> bytes:
        self._hash.update(text)
        return text


def export_campaign(saved: Saved, target: Path, progress: Progress = unwatched) -> list[Refusal]:
    """Returns what could not be read and so was left out. With any, no file is replaced."""
    journal, layers = Journal(saved.folder, writable=False), Layers(saved.folder)
    lineage = journal.lineage
    left_out: list[Refusal] = []
    needed_texts: set[str] = set()

    def files() -> Pieces:
        for number in range(1, lineage.number + 1):
            progress(number / lineage.number / 2)
            try:
                (file := lineage.file(number)).check(number)  # What goes out must come back in.
                needed_texts.update(text_keys(file))
                yield (
                    str(number),
                    {"snapshot": file.stored_snapshot, "journal": file.stored_records},
                )
            except (Damaged, HistoryMissing) as fault:
                left_out.append(fault if isinstance(fault, Refusal) else HistoryMissing(number))

    def checkpoints() -> Pieces:
        known = Checkpoints(saved.folder).all()
        for place, checkpoint in enumerate(reversed(known)):
            progress((1 + place / len(known)) / 2)
            try:
                yield checkpoint.name, checkpoint.read().stored_snapshot
            except Refusal as refusal:
                left_out.append(refusal)

    def bulk() -> Pieces:
        for name in layers.names():
            with suppress(LayerMissing):  # The history stands in for it.
                yield name, layers.stored(name)

    def whole(store: SealedFiles) -> Pieces:
        for name in store.names():
            try:
                yield name, store.stored(name)
            except LayerMissing as missing:
                left_out.append(Refusal("text_damaged", file=missing.file))

    def pictures() -> Pieces:
        yield from whole(store := PictureStore(saved.folder))
        if not left_out and set(PICTURES.of(journal.now.state).values()) - set(store.names()):
            left_out.append(Refusal("texts_not_here"))

    def texts() -> Pieces:
        yield from whole(store := TextStore(saved.folder))
        if not left_out and not store.has_all(needed_texts):
            left_out.append(Refusal("texts_not_here"))

    def tables() -> Pieces:
        return BroughtTables(saved.folder).outgoing()

    def content() -> Iterator[bytes]:
        checksum = Checksum(FORMAT)
        yield encode({"kind": EXPORT_KIND, "format": FORMAT, "name": saved.name})[:-1]
        for section in (files, checkpoints, bulk, texts, pictures, tables):
            yield from checksum.section(section.__name__, section())
        if left_out and target.exists() and target.stat().st_size:
            raise Refusal("backup_kept", path=str(target), cause=left_out[0])
        yield b',"sha256":%s}' % encode(checksum.finish())

    with refusing("cannot_write", target):
        if target.exists() and not (target.is_file() and target.stat().st_size == 0):
            _check_replaceable(target, saved.name, lineage)
        write_atomically(target, content())
    return left_out


def _check_replaceable(path: Path, name: str, lineage: Lineage) -> None:
    """Only an export may be replaced, and only if this campaign has all of its history."""
    if not path.is_file():
        raise Refusal("file_exists", path=str(path))
    with path.open("rb") as file:
        if file.read(len(_OPENING)) != _OPENING:
            raise Refusal("file_exists", path=str(path))
        file.seek(0)
        found = _name_and_latest_record(file)
    last, stamp = found.get("last"), found.get("stamp", "")
    # The first save format had no stamps, so only the name tells its campaigns apart.
    is_ours = last and lineage.holds(last, stamp) and (stamp or found.get("name") == name)
    if last != 0 and not is_ours:
        raise Refusal("backup_differs", path=str(path))


def _name_and_latest_record(export: BinaryIO) -> dict[str, Any]:
    """Empty if the export is damaged."""
    found: dict[str, Any] = {}
    try:
        for prefix, _, value in ijson.parse(export):
            if prefix == "name" or _OF_A_SNAPSHOT.fullmatch(prefix):
                found[prefix.rpartition(".")[2]] = value
    except ijson.JSONError:
        return {}
    return found
