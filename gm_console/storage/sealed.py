"""Files that are named by their content, and so never change."""

from collections.abc import Iterator
from pathlib import Path

from gm_console.rules.core.facet import Data
from gm_console.storage.atomic import sync_folder
from gm_console.storage.database import Damaged, fingerprint, read_database, write_database


class LayerMissing(Exception):
    def __init__(self, folder: str, name: str) -> None:
        super().__init__(name)
        self.file = f"{folder}/{name}.json"


class SealedFiles:
    def __init__(self, campaign_folder: Path, name: str) -> None:
        self._folder = campaign_folder / name

    def names(self) -> Iterator[str]:
        return (path.stem for path in sorted(self._folder.glob(f"{'[0-9a-f]' * 16}.json")))

    def stored(self, name: str) -> Data:
        try:
            document = read_database(self._folder / f"{name}.json")["layer"][1]
            if fingerprint(document) == name:
                return document
        except (Damaged, OSError, LookupError, ValueError) as error:
            raise LayerMissing(self._folder.name, name) from error
        raise LayerMissing(self._folder.name, name)

    def write(self, document: Data) -> str:
        name = fingerprint(document)
        self._folder.mkdir(exist_ok=True)
        sync_folder(self._folder.parent)
        write_database(self._folder / f"{name}.json", {"layer": {1: document}})
        return name
