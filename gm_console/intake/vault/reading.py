"""Reading a folder of notes. A file that cannot be read is named, and costs nothing else."""

import os
from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path

from gm_console.intake.vault.note_file import NoteFile, read_note
from gm_console.intake.vault.remarks import FileLeftOut, FilesSkipped, FrontMatterKept, NamedApart
from gm_console.rules.core import limits
from gm_console.rules.core.event import Event
from gm_console.rules.core.names import fold, printable
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.notebook.filing import Filed, FileNotes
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


def read_notes(command: FileNotes, progress: Progress) -> tuple[FileNotes, list[Event]]:
    """The command with the files in it, and what there is to say of those that are not."""
    source = user_path(command.file)
    with refusing("cannot_read", source):
        source.stat()
    remarks: list[Event] = []
    if not source.is_dir():
        if source.suffix.lower() not in (*SUFFIXES, ".txt"):
            raise Refusal("not_markdown", path=str(source))
        notes = {source.name: read_note(source.stem, read_text(source))}
    else:
        notes, remarks = _read_folder(source, progress)
    if bad := [file for file, note in notes.items() if note.has_bad_front_matter]:
        remarks.append(FrontMatterKept(files=bad))
    filed = list(_named_apart(notes, remarks))
    texts = [text for note in notes.values() for text in note.texts]
    return command.model_copy(update={"filed": filed, "texts": texts}), remarks


def _read_folder(folder: Path, progress: Progress) -> tuple[dict[str, NoteFile], list[Event]]:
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
            notes[file] = read_note(path.stem, read_text(path))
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


def _named_apart(notes: dict[str, NoteFile], remarks: list[Event]) -> Iterator[Filed]:
    """Of two files that would be one card, the second is named after its folder too."""
    taken: dict[str, list[Filed]] = {}
    for file, (filed, *_) in sorted(notes.items(), key=lambda each: not each[1].filed.kinds):
        stem, within = filed.name, Path(file).parent.name
        for tag in chain([within] if within else [], map(str, count(2))):
            if all(_can_share_a_name(filed, other) for other in taken.get(fold(filed.name), [])):
                break
            tag = printable(tag)[: limits.NAME // 3]
            filed = filed.model_copy(
                update={"name": f"{stem[: limits.NAME - len(tag) - 3]} ({tag})"}
            )
        if filed.name != stem:
            remarks.append(NamedApart(file=file, name=filed.name))
        taken.setdefault(fold(filed.name), []).append(filed)
        yield filed


def _can_share_a_name(first: Filed, second: Filed) -> bool:
    """Only a person and a place have names of their own."""
    return sorted([first.kinds, second.kinds]) in ([["npc"], ["place"]], [["hero"], ["place"]])
