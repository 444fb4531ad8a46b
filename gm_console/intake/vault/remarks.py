"""What is said of reading and writing notes. None of it is saved."""

from typing import Any

from gm_console.rules.core.event import Remark


class FilesSkipped(Remark, kind="files_skipped"):
    count: int
    files: list[str]


class FileLeftOut(Remark, kind="file_left_out", tone="warn"):
    file: str
    cause: Any


class NotesLeftOut(Remark, kind="notes_left_out"):
    why: str
    files: list[str]


class ReadAsPage(Remark, kind="read_as_page", tone="warn"):
    file: str
    what: str
    cause: Any


class NoPlaces(Remark, kind="no_places", tone="warn"):
    names: list[str]


class MoreOfTheSame(Remark, kind="more_of_the_same", tone="warn"):
    count: int


class FrontMatterKept(Remark, kind="front_matter_kept", tone="warn"):
    files: list[str]


class PropertiesUnread(Remark, kind="properties_unread", tone="warn"):
    file: str
    lines: list[str]


class LoneMarks(Remark, kind="lone_marks", tone="warn"):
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
