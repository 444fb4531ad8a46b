"""The names of a campaign's journal files, and of the copies that sync tools leave beside them."""

import os
import re
from itertools import count
from pathlib import Path

_NAME = re.compile(r"journal-([0-9]{6})\.json(\.previous)?")
_COPY = re.compile(r"(?!\.).*?journal-([0-9]{6}).*\.json(\.previous)?")


def journal_path(folder: Path, number: int) -> Path:
    return folder / f"journal-{number:06}.json"


def previous_copy(path: Path) -> Path:
    return path.with_name(f"{path.name}.previous")


def file_numbers(folder: Path) -> list[int]:
    """Including a file of which only the previous copy is left."""
    matches = map(_NAME.fullmatch, os.listdir(folder))  # noqa: PTH208 (five times as fast)
    return sorted({int(match[1]) for match in matches if match} - {0})


def number_in(name: str) -> int:
    """Which journal file this is, or is a copy of. 0 for any other name."""
    return int(match[1]) if (match := _COPY.fullmatch(name)) else 0


def copies(folder: Path) -> dict[int, list[Path]]:
    """Files such as `journal-000001 (conflicted copy).json`, by the number in their names."""
    found: dict[int, list[Path]] = {}
    for name in sorted(name for name in os.listdir(folder) if not _NAME.fullmatch(name)):  # noqa: PTH208
        if number := number_in(name):
            found.setdefault(number, []).append(folder / name)
    return found


def unused(pattern: Path) -> Path:
    """The first name that is free when a count stands for the first `#` in it."""
    names = (pattern.with_name(pattern.name.replace("#", str(n), 1)) for n in count(1))
    return next(name for name in names if not name.exists())
