"""Writing the notebook out. Only what was written here and has not been edited is replaced."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import get_args

from gm_console.engine.campaign import Campaign
from gm_console.engine.links import Binder, subjects
from gm_console.intake.vault.ledger import LedgerEntry, hash_of, read_ledger, write_ledger
from gm_console.intake.vault.note_file import note_text, read_note
from gm_console.intake.vault.remarks import FilesSpared, NotesWritten
from gm_console.rules.core.cards import CardPart, card_of, imprint
from gm_console.rules.core.characters import Foe
from gm_console.rules.core.event import Event
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.notebook.filing import ONE_PASSAGE
from gm_console.storage.atomic import refusing, write_atomically
from gm_console.storage.file_names import to_file_name
from gm_console.storage.progress import Progress, unwatched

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
    files: dict[str, tuple[bytes, list[str]]] = {}
    cards = [
        each
        for each in subjects(state)
        if not isinstance(each, Foe) or each.known or card_of(state, each).size
    ]
    for done, subject in enumerate(cards):
        progress(done / len(cards))
        if not binder.has_all(card := card_of(state, subject)):
            raise Refusal("text_missing", name=subject.name)
        text = note_text(binder, subject)
        marks = [
            imprint(ONE_PASSAGE, part, each.key)
            for part in get_args(CardPart)
            for each in getattr(card, part)
        ]
        with suppress(Refusal):  # A name from an early release may be one that is now refused.
            marks += read_note(subject.name, text).filed.imprints
        files[f"{_FOLDERS[subject.role]}/{to_file_name(subject.name)}.md"] = text.encode(), marks
    with refusing("cannot_write", folder):
        folder.mkdir(parents=True, exist_ok=True)
        spared = _replace(folder, files)
    written = NotesWritten(count=len(files) - len(spared), path=str(folder))
    return [written, *([FilesSpared(files=spared)] if spared else [])]


def _replace(folder: Path, files: dict[str, tuple[bytes, list[str]]]) -> list[str]:
    """Returns the files that were in the way. One whose card is gone or renamed is removed."""
    ledger, spared = read_ledger(folder), []
    for name in set(_FOLDERS.values()):
        for path in (folder / name).glob("*.md"):
            file = f"{name}/{path.name}"
            if file in ledger and file not in files and hash_of(path) == ledger[file].hash:
                path.unlink()
                del ledger[file]
    for file, (content, marks) in files.items():
        path, wanted = folder / file, hashlib.sha256(content).hexdigest()
        if (found := hash_of(path)) not in (
            None,
            wanted,
            ledger[file].hash if file in ledger else None,
        ):
            spared.append(file)
            continue
        if found != wanted:
            path.parent.mkdir(exist_ok=True)
            write_atomically(path, content)
        ledger[file] = LedgerEntry(hash=wanted, marks=sorted(set(marks)))
    write_ledger(folder, ledger)
    return spared
