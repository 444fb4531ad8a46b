"""A whole campaign as one JSON file. It is written a journal file at a time."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from gm_console.rules.core.facet import Data
from gm_console.rules.core.refusal import Refusal
from gm_console.storage.atomic import refusing, write_atomically
from gm_console.storage.bulk import Layers
from gm_console.storage.checkpoints import Checkpoints
from gm_console.storage.database import Damaged, encode
from gm_console.storage.journal import Journal
from gm_console.storage.lineage import HistoryMissing
from gm_console.storage.progress import Progress, unwatched
from gm_console.storage.records import FORMAT
from gm_console.storage.sealed import LayerMissing
from gm_console.storage.shelf import Saved
from gm_console.storage.texts import TextStore, text_keys

EXPORT_KIND = "gm-console campaign"
_OPENING = encode({"kind": EXPORT_KIND})[:-1]

Pieces = Iterator[tuple[str, Data]]


class Checksum:
    """Of the export as compact JSON, without its name and the sum itself."""

    def __init__(self, format: int) -> None:
        self._hash = hashlib.sha256(encode({"kind": EXPORT_KIND, "format": format})[:-1])

    def section(self, name: str, pieces: Pieces) -> Iterator[bytes]:
        """The section's JSON, which is counted as it is given out."""
        yield self._counted(b",%s:{" % encode(name))
        for place, (key, piece) in enumerate(pieces):
            yield self._counted(b"," * bool(place) + encode({key: piece})[1:-1])
        yield self._counted(b"}")

    def finish(self) -> str:
        self._counted(b"}")
        return self._hash.hexdigest()

    def _counted(self, text: bytes) -> bytes:
        self._hash.update(text)
        return text


def export_campaign(saved: Saved, target: Path, progress: Progress = unwatched) -> list[Refusal]:
    """Returns what could not be read and so was left out. With any, no file is replaced."""
    lineage, layers = Journal(saved.folder, writable=False).lineage, Layers(saved.folder)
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

    def texts() -> Pieces:
        for name in (store := TextStore(saved.folder)).names():
            try:
                yield name, store.stored(name)
            except LayerMissing as missing:
                left_out.append(Refusal("text_damaged", file=missing.file))
        if not left_out and not store.has_all(needed_texts):
            left_out.append(Refusal("texts_not_here"))

    def content() -> Iterator[bytes]:
        checksum = Checksum(FORMAT)
        yield encode({"kind": EXPORT_KIND, "format": FORMAT, "name": saved.name})[:-1]
        for section in (files, checkpoints, bulk, texts):
            yield from checksum.section(section.__name__, section())
        if left_out and target.exists() and target.stat().st_size:
            raise Refusal("backup_kept", path=str(target), cause=left_out[0])
        yield b',"sha256":%s}' % encode(checksum.finish())

    with refusing("cannot_write", target):
        if target.exists() and not _is_replaceable(target):
            raise Refusal("file_exists", path=str(target))
        write_atomically(target, content())
    return left_out


def _is_replaceable(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_OPENING)) in (_OPENING, b"")
