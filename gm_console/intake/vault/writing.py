"""Writing the notebook out. It replaces only what this campaign wrote and nobody edited."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, get_args

from gm_console.engine.campaign import Campaign
from gm_console.engine.knowledge import Knowledge
from gm_console.engine.links import Binder, subjects
from gm_console.intake.vault.ledger import LedgerEntry, read_ledger, write_ledger
from gm_console.intake.vault.note_file import note_text, read_note
from gm_console.intake.vault.remarks import FilesSpared, NotesWritten
from gm_console.rules.core.cards import CardPart, card_of, imprint
from gm_console.rules.core.characters import Foe
from gm_console.rules.core.event import Event
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.subjects import Subject
from gm_console.rules.notebook.filing import ONE_PASSAGE
from gm_console.storage.atomic import refusing, write_atomically
from gm_console.storage.file_names import to_file_name
from gm_console.storage.outputs import hash_for, hash_of
from gm_console.storage.progress import Progress, unwatched
from gm_console.storage.user_files import read_text

_FOLDERS = {
    "hero": "Heroes",
    "npc": "People",
    "foe": "People",
    "ally": "People",
    "community": "Communities",
    "place": "Places",
    "page": "Pages",
}


class _Outgoing(NamedTuple):
    text: str
    entry: LedgerEntry


def write_notes(
    campaign: Campaign, folder: Path, progress: Progress = unwatched, for_players: bool = False
) -> list[Event]:
    state, binder = campaign.state, Binder(campaign.state, campaign.texts)
    if any(entry.is_for_players != for_players for entry in read_ledger(folder).values()):
        raise Refusal("folder_is_gms" if for_players else "folder_is_players", path=str(folder))
    files: dict[str, _Outgoing] = {}
    known = Knowledge(state)
    cards = [
        each
        for each in (known.cards() if for_players else subjects(state))
        if not isinstance(each, Foe) or each.known or card_of(state, each).size
    ]
    for done, subject in enumerate(cards):
        progress(done / len(cards))
        if not binder.has_all(card := card_of(state, subject)):
            raise Refusal("text_missing", name=subject.name)
        text = _public_note(known, binder, subject) if for_players else note_text(binder, subject)
        marks = [
            imprint(ONE_PASSAGE, part, each.key)
            for part in get_args(CardPart)
            for each in getattr(card, part)
            if not for_players
        ]
        with suppress(Refusal):  # A name from an early release may be one that is now refused.
            marks += read_note(subject.name, text).filed.imprints
        entry = LedgerEntry(
            hash=hash_for(text.encode()),
            marks=sorted(set(marks)),
            card=subject.id,
            record=campaign.latest_record,
            is_for_players=for_players,
        )
        files[f"{_FOLDERS[subject.role]}/{to_file_name(subject.name)}.md"] = _Outgoing(text, entry)
    with refusing("cannot_write", folder):
        folder.mkdir(parents=True, exist_ok=True)
        spared = _replace(folder, files, campaign)
    written = NotesWritten(count=len(files) - len(spared), path=str(folder))
    return [written, *([FilesSpared(files=spared)] if spared else [])]


def _public_note(known: Knowledge, binder: Binder, subject: Subject) -> str:
    matter = f"---\ntype: {subject.role}\n---\n"
    return "\n".join([matter, known.card_text(binder, subject), ""])


def _replace(folder: Path, files: dict[str, _Outgoing], campaign: Campaign) -> list[str]:
    """Returns the files that were in the way. One whose card is gone or renamed is removed."""
    ledger, spared = read_ledger(folder), []
    ours = {file: entry for file, entry in ledger.items() if not entry.is_anothers(campaign)}
    for name in set(_FOLDERS.values()):
        for path in (folder / name).glob("*.md"):
            entry = ours.get(file := f"{name}/{path.name}")
            if entry and entry.record and file not in files and hash_of(path) == entry.hash:
                path.unlink()
                del ledger[file]
    for file, (text, entry) in files.items():
        found = hash_of(path := folder / file)
        if found == entry.hash:
            if file in ours or file not in ledger:
                ledger[file] = entry
        elif found is None or (file in ours and _is_as_written(path, ours[file], text)):
            path.parent.mkdir(exist_ok=True)
            write_atomically(path, text.encode())
            ledger[file] = entry
        else:
            spared.append(file)
    write_ledger(folder, ledger)
    return spared


def _is_as_written(path: Path, entry: LedgerEntry, new_text: str) -> bool:
    """Where the list does not say who wrote a file, none of its text may be lost."""
    if hash_of(path) != entry.hash:
        return False
    texts = [] if entry.record else read_note("card", read_text(path)).texts.values()
    return all(text in new_text for text in texts)
