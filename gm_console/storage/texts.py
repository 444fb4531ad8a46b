"""The cards' texts. They are read only when a card is, and written before the action is."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from gm_console.rules.core.cards import CARDS, Passage
from gm_console.storage.atomic import refusing
from gm_console.storage.database import encode
from gm_console.storage.save_file import SaveFile
from gm_console.storage.sealed import LayerMissing, SealedFiles

TEXTS_FOLDER = "texts"
_BUNDLE_CHARACTERS = 250_000


_KEY = re.compile(rb'"([0-9a-f]{16})"')


def text_keys(file: SaveFile) -> set[str]:
    """Of every text that the file's actions put on a card or took off one."""
    steps = (step for record in file.records.values() for step in record.get("steps", ()))
    changes = (change for step in steps if isinstance(step, dict) for change in step["changes"])
    of_cards = [change for change in changes if change[0][:1] == [CARDS.name]]
    return {key.decode() for key in _KEY.findall(encode(of_cards))}


class TextStore(SealedFiles):
    """A file holds the texts of one action, or as many of them as make a fair bundle."""

    def __init__(self, campaign_folder: Path) -> None:
        super().__init__(campaign_folder, TEXTS_FOLDER)
        self._texts: dict[str, str] = {}
        self._read: set[str] = set()
        self._unread: list[str] = []

    def put(self, texts: Iterable[str]) -> None:
        fresh = {Passage.of(text).key: text for text in texts}
        bundles: list[dict[str, str]] = []
        size = _BUNDLE_CHARACTERS
        for key in (key for key in fresh if key not in self._texts):
            if size >= _BUNDLE_CHARACTERS:
                bundles.append({})
                size = 0
            bundles[-1][key], size = fresh[key], size + len(fresh[key])
        with refusing("cannot_save", self._folder):
            for bundle in bundles:
                self._read.add(self.write(bundle))
                self._texts |= bundle

    def get(self, key: str) -> str | None:
        """`None` if its file is damaged or, in a synced folder, has not come yet."""
        if key not in self._texts:
            self._unread = [name for name in self.names() if name not in self._read]
        while key not in self._texts and self._unread:
            with suppress(LayerMissing):
                bundle = self.stored(name := self._unread.pop())
                self._texts |= {key: text for key, text in bundle.items() if isinstance(text, str)}
                self._read.add(name)
        return self._texts.get(key)

    def has_all(self, keys: Iterable[str]) -> bool:
        return all(self.get(key) is not None for key in keys)

    def load_all(self) -> None:
        """So that a text which is here already is not written again."""
        self.get("")
