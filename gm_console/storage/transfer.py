"""A whole campaign as one JSON file."""

import hashlib
import json
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from gm_console.rules.core.base import Model
from gm_console.rules.core.fields import Words
from gm_console.rules.core.refusal import Refusal
from gm_console.storage.atomic import refusing, write_atomically
from gm_console.storage.changes import Data
from gm_console.storage.checkpoints import Checkpoints
from gm_console.storage.journal import HistoryMissing, Journal
from gm_console.storage.journal_files import journal_path
from gm_console.storage.records import FORMAT, Snapshot, check_format
from gm_console.storage.save_file import Damaged, SaveFile, encode
from gm_console.storage.shelf import Saved, Shelf

_OPENING = b'{"kind":"gm-console campaign"'


class _File(Model):
    snapshot: Data
    journal: dict[int, Data]


class _Bundle(Model):
    kind: Literal["gm-console campaign"]
    format: Literal[1]
    name: str
    sha256: str
    files: dict[Annotated[int, Field(ge=1, le=999_999)], _File] = Field(min_length=1)
    checkpoints: dict[str, Snapshot]


def export_campaign(saved: Saved, target: Path) -> list[Refusal]:
    """Returns what could not be read and so was left out."""
    journal = Journal(saved.folder, writable=False)
    left_out: list[Refusal] = []
    files, checkpoints = {}, {}
    for number, page in reversed(list(journal.pages())):
        try:
            if not isinstance(page, SaveFile):
                raise Damaged
            page.checked(number)  # Whatever goes out must be able to come back in.
            files[number] = {"snapshot": page.snapshot, "journal": page.records}
        except Damaged:
            left_out.append(HistoryMissing(number))
    for checkpoint in reversed(Checkpoints(saved.folder).all()):
        try:
            checkpoints[checkpoint.name] = checkpoint.load().model_dump(mode="json")
        except Refusal as refusal:
            left_out.append(refusal)
    bundle = {"kind": "gm-console campaign", "format": FORMAT, "name": saved.name}
    bundle |= {"files": files, "checkpoints": checkpoints}
    with refusing("cannot_write", target):
        if target.exists() and not _is_replaceable(target):
            raise Refusal("file_exists", path=str(target))
        write_atomically(target, encode(bundle | {"sha256": _checksum(bundle)}))
    return left_out


def _is_replaceable(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_OPENING)) in (_OPENING, b"")


def import_campaign(shelf: Shelf, source: Path, name: str | None = None) -> Saved:
    with refusing("cannot_read", source):
        content = source.read_bytes()
    try:
        document: Any = json.loads(content)
        check_format(document)
        bundle = _Bundle.model_validate(document)
        pages = {
            n: SaveFile(file.snapshot, file.journal) for n, file in sorted(bundle.files.items())
        }
        if bundle.sha256 != _checksum(document):
            raise Damaged
        for number, page in pages.items():
            page.checked(number)
        for checkpoint in bundle.checkpoints:
            Words(is_name=True).check("name", checkpoint)
    except (Damaged, ValueError, LookupError, TypeError, RecursionError):
        raise Refusal("bad_export", path=str(source)) from None
    name = bundle.name if name is None else name
    with shelf.incoming(name) as folder:
        for number, page in pages.items():
            page.write(journal_path(folder, number))
        for checkpoint, snapshot in bundle.checkpoints.items():
            Checkpoints(folder).save(checkpoint, snapshot)
    return shelf.get(name)


def _checksum(bundle: Data) -> str:
    content = {key: value for key, value in bundle.items() if key not in ("name", "sha256")}
    return hashlib.sha256(encode(content)).hexdigest()
