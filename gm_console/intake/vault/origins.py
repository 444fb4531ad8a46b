"""Which card a file was read into before. A file is known by its path, and not by its name."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from pathlib import Path, PurePosixPath
from typing import NamedTuple, TypeVar

from gm_console.rules.core.cards import CARDS
from gm_console.rules.core.names import fold, printable
from gm_console.rules.core.state import GameState

ADVENTURES_ROOT = ".adventures"
"""An adventure with a title is known by that, wherever its edition lies."""

K = TypeVar("K", bound=Hashable)


class Origin(NamedTuple):
    card: str
    follows: str
    """The card's file whose text this one replaces. Empty if that is not sure."""


class FileRead(NamedTuple):
    """A file, as the campaign remembers it or as it is now."""

    file: str
    imprints: frozenset[str]
    card: str = ""
    """Or whatever else it was read into."""

    @property
    def has_folder_only(self) -> bool:
        """Format 3 kept only `folder/name`, folded."""
        return not self.file.lower().endswith((".md", ".markdown", ".txt"))

    @property
    def tail(self) -> tuple[str, str]:
        path = PurePosixPath(fold(self.file))
        return path.parent.name, path.name if self.has_folder_only else path.stem


def files_of_cards(state: GameState) -> list[FileRead]:
    """The file that a card was read from last comes first."""
    cards = list(CARDS.of(state))
    last = [FileRead(each.file, frozenset(each.seen), each.id) for each in cards if each.file]
    return last + [
        FileRead(file, frozenset(seen), each.id)
        for each in cards
        for file, seen in each.other_files.items()
    ]


def file_of(path: Path, saves: Path) -> str:
    """From the saves folder, so that it holds on each machine of a synced drive."""
    try:
        return printable(Path(os.path.relpath(path.resolve(), saves.resolve())).as_posix())
    except ValueError:  # It is on another drive.
        return printable(path.resolve().as_posix())


class Origins:
    def __init__(self, known: list[FileRead], saves: Path) -> None:
        self._known, self._saves = known, saves.resolve()

    def exists(self, file: str) -> bool:
        """What was read from within a zip or a note is there as long as that is."""
        outer = re.match(r"(?i).*?\.(?:zip|md|markdown)(?=/)", file)
        paths = (self._saves / each for each in (file, *([outer[0]] if outer else [])))
        # Unlike `Path.is_file`, this never raises.
        return file.startswith(f"{ADVENTURES_ROOT}/") or any(map(os.path.isfile, paths))

    def find(self, now: dict[K, FileRead]) -> dict[K, Origin]:
        """By the same path; or else the same content; or else the place of a file that is gone."""
        by_file = {each.file: each for each in reversed(self._known)}
        found = {
            path: Origin(by_file[each.file].card, each.file)
            for path, each in now.items()
            if each.file in by_file
        }
        tails = Counter(each.tail for each in (*now.values(), *self._known))

        def pair(likeness: Callable[[FileRead], Hashable], same_content: bool) -> None:
            taken = {origin.card for origin in found.values()}
            waiting: dict[Hashable, list[FileRead]] = defaultdict(list)
            for each in reversed(self._known):
                if each.card not in taken and (same_content or not self.exists(each.file)):
                    waiting[likeness(each)].append(each)
            for path, each in now.items():
                if path not in found and (alike := waiting.get(likeness(each))):
                    old = alike.pop()
                    is_sure = same_content or (old.has_folder_only and tails[old.tail] == 2)
                    found[path] = Origin(old.card, old.file if is_sure else "")

        pair(lambda each: (each.tail, each.imprints), same_content=True)
        pair(lambda each: (each.tail[1], each.imprints), same_content=True)
        pair(lambda each: each.tail, same_content=False)
        return found
