"""Writing the notebook out. Only what was written here and has not been edited is replaced."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path

from gm_console.engine.campaign import Campaign
from gm_console.engine.links import Binder, subjects
from gm_console.intake.vault.note_file import note_text
from gm_console.intake.vault.remarks import FilesSpared, NotesWritten
from gm_console.rules.core.cards import card_of
from gm_console.rules.core.characters import Foe
from gm_console.rules.core.event import Event
from gm_console.rules.core.refusal import Refusal
from gm_console.storage.atomic import refusing, write_atomically
from gm_console.storage.file_names import to_file_name
from gm_console.storage.progress import Progress, unwatched

_LEDGER = ".gm-console.json"
"""The hash of each file as it was written."""
_FOLDERS = {
    "hero": "Heroes",
    "npc": "People",
    "foe": "People",
    "community": "Communities",
    "place": "Places",
    "page": "Pages",
}


def write_notes(campaign: Campaign, folder: Path, progress: Progress = unwatched) -> list[Event]:
    state, binder = campaign.state, Binder(campaign.state, campaign.texts)
    files: dict[str, bytes] = {}
    cards = [
        each
        for each in subjects(state)
        if not isinstance(each, Foe) or each.known or card_of(state, each).size
    ]
    for done, subject in enumerate(cards):
        progress(done / len(cards))
        if not binder.has_all(card_of(state, subject)):
            raise Refusal("text_missing", name=subject.name)
        files[f"{_FOLDERS[subject.role]}/{to_file_name(subject.name)}.md"] = note_text(
            binder, subject
        ).encode()
    with refusing("cannot_write", folder):
        folder.mkdir(parents=True, exist_ok=True)
        spared = _replace(folder, files)
    written = NotesWritten(count=len(files) - len(spared), path=str(folder))
    return [written, *([FilesSpared(files=spared)] if spared else [])]


def _replace(folder: Path, files: dict[str, bytes]) -> list[str]:
    """Returns the files that were in the way. One whose card is gone or renamed is removed."""
    ledger = _read_ledger(folder)
    for name in set(_FOLDERS.values()):
        for path in (folder / name).glob("*.md"):
            file = f"{name}/{path.name}"
            if file in ledger and file not in files and _hash_of(path) == ledger[file]:
                path.unlink()
    spared, kept = [], {}
    for file, content in files.items():
        path, wanted = folder / file, hashlib.sha256(content).hexdigest()
        found = _hash_of(path)
        if found not in (None, wanted, ledger.get(file)):
            spared.append(file)
            continue
        if found != wanted:
            path.parent.mkdir(exist_ok=True)
            write_atomically(path, content)
        kept[file] = wanted
    write_atomically(folder / _LEDGER, json.dumps(kept).encode())
    return spared


def _hash_of(path: Path) -> str | None:
    """Empty for what is there but is no plain file."""
    if path.is_symlink() or not path.is_file():
        return "" if os.path.lexists(path) else None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _read_ledger(folder: Path) -> dict[str, str]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((folder / _LEDGER).read_bytes()))
    return {}
