"""The language, the theme and where the GM left off. They hold no play, so nothing refuses."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Literal

from gm_console.storage.atomic import write_atomically

Preference = Literal["language", "theme", "campaign", "lesson"]


class Preferences:
    def __init__(self, path: Path) -> None:
        self._path = path

    def get(self, key: Preference) -> str:
        return str(self._read().get(key, ""))

    def set(self, key: Preference, value: str) -> None:
        if (values := self._read()).get(key) != value:
            with suppress(OSError):
                self._path.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(self._path, json.dumps(values | {key: value}).encode())

    def _read(self) -> dict[str, object]:
        try:
            return dict(json.loads(self._path.read_bytes()))
        except (OSError, ValueError, TypeError):
            return {}
