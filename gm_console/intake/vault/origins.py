"""Which card a file was read into before. A file is known by its path, and not by its name."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from gm_console.intake.vault.note_file import NoteFile
from gm_console.rules.core.cards import CARDS, Card
from gm_console.rules.core.names import fold, printable
from gm_console.rules.core.state import GameState


class Origin(NamedTuple):
    card: str
    follows: str
    """The card's file whose text this one replaces. Empty if that is not sure."""


class _Read(NamedTuple):
    """A file, as a card remembers it or as it is now."""

    file: str
    imprints: frozenset[str]
    card: str = ""

    @property
    def has_folder_only(self) -> bool:
        """Format 3 kept only `folder/name`, folded."""
        return not self.file.lower().endswith((".md", ".markdown", ".txt"))

    @property
    def tail(self) -> tuple[str, str]:
        path = PurePosixPath(fold(self.file))
        return path.parent.name, path.name if self.has_folder_only else path.stem


class Origins:
    def __init__(self, state: GameState, saves: Path) -> None:
        self._saves = saves.resolve()
        cards = list(CARDS.of(state))
        # The file that a card was read from last comes first.
        self._known = [
            _Read(each.file, frozenset(each.seen), each.id) for each in cards if each.file
        ]
        self._known += [
            _Read(file, frozenset(seen), each.id)
            for each in cards
            for file, seen in each.other_files.items()
        ]

    def file_of(self, path: Path) -> str:
        """From the saves folder, so that it holds on each machine of a synced drive."""
        try:
            return printable(Path(os.path.relpath(path.resolve(), self._saves)).as_posix())
        except ValueError:  # It is on another drive.
            return printable(path.resolve().as_posix())

    def has_its_file(self, card: Card) -> bool:
        return any(map(self._exists, card.files))

    def _exists(self, file: str) -> bool:
        return os.path.isfile(self._saves / file)  # noqa: PTH113 (it never raises)

    def find(self, notes: dict[Path, NoteFile]) -> dict[Path, Origin]:
        """By the same path; or else the same content; or else the place of a file that is gone."""
        now = {
            path: _Read(self.file_of(path), frozenset(note.filed.imprints))
            for path, note in notes.items()
        }
        by_file = {each.file: each for each in reversed(self._known)}
        found = {
            path: Origin(by_file[each.file].card, each.file)
            for path, each in now.items()
            if each.file in by_file
        }
        tails = Counter(each.tail for each in (*now.values(), *self._known))

        def pair(likeness: Callable[[_Read], Hashable], same_content: bool) -> None:
            taken = {origin.card for origin in found.values()}
            waiting: dict[Hashable, list[_Read]] = defaultdict(list)
            for each in reversed(self._known):
                if each.card not in taken and (same_content or not self._exists(each.file)):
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
