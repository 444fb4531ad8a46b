"""Writing the notebook out. It replaces only what this campaign wrote and nobody edited."""

import io
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from gm_console.engine.campaign import Campaign
from gm_console.intake.vault.binding import Bookbinder, Outgoing
from gm_console.intake.vault.ledger import (
    LEDGER_FILE,
    LedgerEntry,
    ledger_content,
    read_ledger,
    write_ledger,
)
from gm_console.intake.vault.note_file import read_note
from gm_console.intake.vault.remarks import FilesSpared, NotesWritten
from gm_console.rules.core.event import Event
from gm_console.rules.core.refusal import Refusal
from gm_console.storage.atomic import refusing, write_atomically
from gm_console.storage.outputs import hash_of
from gm_console.storage.progress import Progress, unwatched
from gm_console.storage.user_files import read_text


def write_notes(
    campaign: Campaign, target: Path, progress: Progress = unwatched, for_players: bool = False
) -> list[Event]:
    """A zip is an adventure to hand on: it has no heroes, and nothing in it is known to players."""
    is_zip = target.suffix.lower() == ".zip" and not target.is_dir()
    if any(entry.is_for_players != for_players for entry in read_ledger(target).values()):
        raise Refusal("folder_is_gms" if for_players else "folder_is_players", path=str(target))
    binding = Bookbinder(campaign, progress)
    files = binding.for_players() if for_players else binding.whole(target.stem if is_zip else "")
    with refusing("cannot_write", target):
        if is_zip:
            _write_zip(target, files)
        else:
            target.mkdir(parents=True, exist_ok=True)
        spared = [] if is_zip else _replace(target, files, campaign)
    written = NotesWritten(count=len(files) - len(spared), path=str(target))
    return [written, *([FilesSpared(files=spared)] if spared else [])]


def _write_zip(target: Path, files: dict[str, Outgoing]) -> None:
    if target.exists():
        raise Refusal("file_exists", path=str(target))
    with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for file, outgoing in files.items():
            archive.writestr(file, outgoing.content)
        archive.writestr(LEDGER_FILE, ledger_content({f: each.entry for f, each in files.items()}))
    write_atomically(target, packed.getvalue())


def _replace(folder: Path, files: dict[str, Outgoing], campaign: Campaign) -> list[str]:
    """Returns the files that were in the way. One whose card is gone or renamed is removed."""
    ledger, spared = read_ledger(folder), []
    ours = {file: entry for file, entry in ledger.items() if not entry.is_anothers(campaign)}
    for file, entry in ours.items():
        is_inside = (path := folder / file).resolve().is_relative_to(folder.resolve())
        if is_inside and entry.record and file not in files and hash_of(path) == entry.hash:
            path.unlink()
            del ledger[file]
    for file, (content, entry) in files.items():
        found = hash_of(path := folder / file)
        if found == entry.hash:
            if file in ours or file not in ledger:
                ledger[file] = entry
        elif found is None or (file in ours and _is_as_written(path, ours[file], content)):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, content)
            ledger[file] = entry
        else:
            spared.append(file)
    write_ledger(folder, ledger)
    return spared


def _is_as_written(path: Path, entry: LedgerEntry, content: bytes) -> bool:
    """Where the list does not say who wrote a file, none of its text may be lost."""
    if hash_of(path) != entry.hash:
        return False
    texts = [] if entry.record else read_note("card", read_text(path)).texts.values()
    return all(text.encode() in content for text in texts)
