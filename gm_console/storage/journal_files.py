"""The names of a campaign's journal files, and finding the last good state among them."""

import os
import re
from dataclasses import dataclass, field
from itertools import count, groupby
from pathlib import Path

from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.turn import Event
from gm_console.storage.atomic import write_atomically
from gm_console.storage.records import Snapshot
from gm_console.storage.save_file import RECORDS_PER_FILE, Damaged, SaveFile

_NAME = re.compile(r"journal-([0-9]{6})\.json(\.previous)?")


def journal_path(folder: Path, number: int) -> Path:
    return folder / f"journal-{number:06}.json"


def previous_copy(path: Path) -> Path:
    return path.with_name(f"{path.name}.previous")


def file_numbers(folder: Path) -> list[int]:
    """Including a file of which only the previous copy is left."""
    matches = map(_NAME.fullmatch, os.listdir(folder))  # noqa: PTH208 (five times as fast)
    return sorted({int(match[1]) for match in matches if match} - {0})


@dataclass
class Newest:
    """The newest file, or what stands in for it."""

    number: int
    page: SaveFile
    snapshot: Snapshot
    damaged: bool = False
    notices: list[Event] = field(default_factory=list)


def find_newest(folder: Path) -> Newest:
    """Read the last good state, and say what is wrong on the way. Nothing is written."""
    numbers = file_numbers(folder)
    if not numbers:
        raise Refusal("no_journal", path=str(folder))
    path = journal_path(folder, numbers[-1])
    try:
        page = SaveFile.read(path)
        newest = Newest(numbers[-1], page, page.checked(numbers[-1]))
    except (Damaged, FileNotFoundError):
        newest = _fall_back(folder, numbers)
    newest.notices += _gaps(folder, numbers)
    return newest


def _fall_back(folder: Path, numbers: list[int]) -> Newest:
    number, path = numbers[-1], journal_path(folder, numbers[-1])
    older = [(each, journal_path(folder, each)) for each in reversed(numbers[:-1])]
    for source_number, source in [(number, previous_copy(path)), *older]:
        try:
            page = SaveFile.read(source)
            snapshot = page.checked(source_number)
        except (Damaged, FileNotFoundError):
            continue
        kept = snapshot.next_number - 1
        # A file has no previous copy until its second record.
        only_one = source_number == number or (
            source_number == number - 1 and not previous_copy(path).exists()
        )
        at_most_lost = 1 if only_one else RECORDS_PER_FILE * (number - source_number)
        snapshot.next_number += at_most_lost
        snapshot.sealed = True
        page = SaveFile(
            snapshot.model_dump(mode="json"), page.records if source_number == number else {}
        )
        kind = "lost_one_action" if only_one else "lost_actions"
        notice = Event(kind=kind, data={"file": path.name, "kept": kept})
        return Newest(number, page, snapshot, damaged=True, notices=[notice])
    raise Refusal("beyond_repair", path=str(path))


def repair(folder: Path, newest: Newest) -> Event | None:
    """Put the last good state in the damaged file's place, keeping that file beside it."""
    path = journal_path(folder, newest.number)
    notice = None
    if path.exists():
        names = (path.with_name(f"{path.name}.damaged-{attempt}") for attempt in count(1))
        kept = next(name for name in names if not name.exists())
        write_atomically(kept, path.read_bytes())
        notice = Event(kind="damaged_file_kept", data={"path": str(kept)})
    newest.page.write(path)
    newest.damaged = False
    return notice


def _gaps(folder: Path, numbers: list[int]) -> list[Event]:
    present = set(numbers)
    notices = []
    for is_present, run in groupby(range(1, numbers[-1]), key=present.__contains__):
        if not is_present:
            missing = list(run)
            files = [journal_path(folder, number).name for number in {missing[0], missing[-1]}]
            first, last = _actions_between(folder, missing[0] - 1, missing[-1] + 1)
            data = {"files": " … ".join(sorted(files)), "first": first, "last": last}
            notices.append(Event(kind="files_missing", data=data))
    return notices


def _actions_between(folder: Path, before: int, after: int) -> tuple[int | str, int | str]:
    try:
        first = SaveFile.read(journal_path(folder, before)).snapshot["next_number"] if before else 1
        page = SaveFile.read(journal_path(folder, after))
        numbers = (record["number"] for record in page.records.values() if "number" in record)
        return first, next(numbers, page.snapshot["next_number"]) - 1
    except (Damaged, OSError, KeyError, TypeError):
        return "?", "?"
