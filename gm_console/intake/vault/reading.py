"""Reading a folder of notes. A file that cannot be read is named, and costs nothing else."""

import os
from collections.abc import Iterator
from pathlib import Path

from gm_console.engine.campaign import Campaign
from gm_console.intake.vault.matching import matched
from gm_console.intake.vault.note_file import NoteFile, read_note
from gm_console.intake.vault.remarks import FileLeftOut, FilesSkipped, FrontMatterKept
from gm_console.rules.core import limits
from gm_console.rules.core.event import Event
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.notebook.filing import FileNotes
from gm_console.storage.atomic import reason_for, refusing
from gm_console.storage.progress import Progress
from gm_console.storage.user_files import read_text, user_path

SUFFIXES = (".md", ".markdown")
_MEGABYTE = 1024 * 1024
_MOST_ENTRIES = 40 * limits.NOTE_FILES
"""Pictures and the like count toward no limit, but a whole disk must not be walked."""


def files_under(folder: Path, faults: list[OSError]) -> Iterator[Path]:
    """In a fixed order, without what is hidden and without following links to folders."""
    for root, folders, files in os.walk(folder, onerror=faults.append):
        folders[:] = sorted(name for name in folders if not _is_hidden(name))
        yield from (Path(root, name) for name in sorted(files) if not _is_hidden(name))


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def read_notes(
    command: FileNotes, campaign: Campaign, progress: Progress
) -> tuple[FileNotes, list[Event]]:
    """The command with the files in it, and what there is to say of those that are not."""
    source = user_path(command.file).absolute()
    with refusing("cannot_read", source):
        source.stat()
    remarks: list[Event] = []
    if source.is_dir():
        notes, remarks = _read_folder(source, progress)
    elif source.suffix.lower() in (*SUFFIXES, ".txt"):
        notes = {source: read_note(source.stem, read_text(source))}
    else:
        raise Refusal("not_markdown", path=str(source))
    if bad := [path.name for path, note in notes.items() if note.has_bad_front_matter]:
        remarks.append(FrontMatterKept(files=bad))
    cards = matched(notes, campaign, remarks)
    texts = [text for note in cards for text in note.texts.values() if text]
    return command.with_(filed=[note.filed for note in cards], texts=texts), remarks


def _read_folder(folder: Path, progress: Progress) -> tuple[dict[Path, NoteFile], list[Event]]:
    faults: list[OSError] = []
    paths, skipped = _listed(folder, faults)
    remarks: list[Event] = [
        FileLeftOut(file=os.path.relpath(each.filename, folder), cause=reason_for(each))
        for each in faults
    ]
    notes = {}
    for done, path in enumerate(paths):
        progress(done / len(paths))
        file = path.relative_to(folder).as_posix()
        try:
            notes[path] = read_note(path.stem, read_text(path))
        except Refusal as refusal:
            remarks.append(FileLeftOut(file=file, cause=refusal.details.get("cause", refusal)))
    if not notes:
        causes = [Refusal("left_out", **each.values()) for each in remarks]
        raise Refusal("no_notes", path=str(folder), faults=causes[:10])
    return notes, [
        *([FilesSkipped(count=len(skipped), files=skipped[:5])] if skipped else []),
        *remarks,
    ]


def _listed(folder: Path, faults: list[OSError]) -> tuple[list[Path], list[str]]:
    """The notes, and the names of the other files. Past a limit it refuses before reading any."""
    paths, skipped, size = [], [], 0
    for path in files_under(folder, faults):
        if path.suffix.lower() not in SUFFIXES:
            skipped.append(path.name)
        else:
            paths.append(path)
            size += path.stat().st_size if path.is_file() else 0
        too_many = len(paths) > limits.NOTE_FILES or len(skipped) > _MOST_ENTRIES
        if too_many or size > limits.NOTES_MEGABYTES * _MEGABYTE:
            raise Refusal(
                "notes_limit",
                path=str(folder),
                files=limits.NOTE_FILES,
                megabytes=limits.NOTES_MEGABYTES,
            )
    return paths, skipped
