"""The tables that are installed for all campaigns, as they travel with one campaign's export."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from gm_console.rules.core.facet import Data
from gm_console.rules.core.pack import Pack
from gm_console.rules.core.tables import TableIndex
from gm_console.storage.atomic import refusing
from gm_console.storage.database import fingerprint
from gm_console.storage.file_names import PACKS_FOLDER
from gm_console.storage.sealed import LayerMissing, SealedFiles

TABLES_FOLDER = "tables"


def table_files(packs_folder: Path) -> list[Path]:
    """The latest to be installed comes first."""
    paths = sorted(packs_folder.glob(f"{TABLES_FOLDER}/[!.]*.json"))
    return sorted(paths, key=lambda path: -path.stat().st_mtime_ns if path.exists() else 0)


class BroughtTables(SealedFiles):
    """An import leaves them in the campaign's folder, where they change no other campaign."""

    def __init__(self, campaign_folder: Path) -> None:
        super().__init__(campaign_folder, TABLES_FOLDER)

    @cached_property
    def packs(self) -> dict[str, Pack]:
        found = {}
        for name in self.names():
            with suppress(LayerMissing, ValueError):
                found[name] = Pack.model_validate(self.stored(name))
        return found

    def change(self, changed: Callable[[Pack], Pack]) -> None:
        with refusing("cannot_save", self._folder):
            for name, pack in self.packs.items():
                if self.write(_data(changed(pack))) != name:
                    (self._folder / f"{name}.json").unlink()
        del self.packs

    def outgoing(self) -> Iterator[tuple[str, Data]]:
        """These and the installed ones as one file, if there are any."""
        packs = []
        for path in table_files(self._folder.parents[1] / PACKS_FOLDER):
            with suppress(OSError, ValueError):  # The console has said so when it was needed.
                packs.append(Pack.model_validate_json(path.read_bytes()))
        packs += self.packs.values()
        tables = TableIndex(table for pack in packs for table in pack.tables).listed
        foes = {str(foe.name): foe for pack in reversed(packs) for foe in pack.foes}
        if data := _data(Pack(tables=tables, foes=list(foes.values()))):
            yield fingerprint(data), data


def _data(pack: Pack) -> Data:
    return pack.model_dump(mode="json", exclude_defaults=True)
