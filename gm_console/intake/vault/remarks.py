"""What is said of reading and writing notes. None of it is saved."""

from typing import Any

from gm_console.rules.core.event import Remark


class FilesSkipped(Remark, kind="files_skipped"):
    count: int
    files: list[str]


class FileLeftOut(Remark, kind="file_left_out", tone="warn"):
    file: str
    cause: Any


class FrontMatterKept(Remark, kind="front_matter_kept", tone="warn"):
    files: list[str]


class NamedApart(Remark, kind="named_apart", tone="warn"):
    file: str
    name: str


class NotesWritten(Remark, kind="notes_written", tone="cool"):
    count: int
    path: str


class FilesSpared(Remark, kind="files_spared", tone="warn"):
    files: list[str]


class NotesAhead(Remark, kind="notes_ahead"):
    path: str
    out: bool
    reads: bool
