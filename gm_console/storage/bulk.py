"""The bulky facets of the state, such as the cast, kept once for all snapshots and checkpoints.

Their changes gather in the snapshot, and then move to a layer file that is named by its content.
A layer never changes, so two machines cannot disagree about one.
"""

from pathlib import Path

from gm_console.rules.core.facet import FACETS, Data
from gm_console.rules.core.state import GameState
from gm_console.storage.changes import diff, patched
from gm_console.storage.database import encode
from gm_console.storage.records import Bulk
from gm_console.storage.sealed import LayerMissing, SealedFiles

BULK_FOLDER = "bulk"
_LAYER_BYTES = 8_000


def bulky(data: Data, wanted: bool = True) -> Data:
    return {name: value for name, value in data.items() if FACETS[name].bulky == wanted}


def blank_bulk() -> Data:
    return bulky(GameState().data)


class Layers(SealedFiles):
    def __init__(self, campaign_folder: Path) -> None:
        super().__init__(campaign_folder, BULK_FOLDER)
        self._latest: tuple[str | None, Data] = (None, blank_bulk())

    def load(self, bulk: Bulk) -> Data:
        """Raises `Misfit` if the snapshot's own changes are damaged."""
        chain, name = [], bulk.layer
        while name and name != self._latest[0]:
            chain.append(layer := self.read(name))
            name = layer.layer
        data = self._latest[1] if name else blank_bulk()
        for layer in reversed(chain):
            data = patched(data, layer.changes)
        self._latest = bulk.layer, data
        return patched(data, bulk.changes)

    def after(self, bulk: Bulk | None, old: Data, new: Data) -> Bulk:
        """What a snapshot of `new` says, if one of `old` said `bulk`. It may write a layer."""
        if bulk is None:
            bulk, old = Bulk(), blank_bulk()
        if not (changes := diff(bulky(old), bulky(new))):
            return bulk
        bulk = bulk.model_copy(update={"changes": [*bulk.changes, *changes]})
        if (size := len(encode(bulk.changes))) < _LAYER_BYTES:
            return bulk
        if size < bulk.slack:
            return Bulk(layer=self.write(bulk.model_dump(mode="json")), slack=bulk.slack - size)
        # Written whole only once the changes outweigh it, so the disk grows as the changes do.
        whole = Bulk(changes=diff(blank_bulk(), bulky(new))).model_dump(mode="json")
        return Bulk(layer=self.write(whole), slack=len(encode(whole)))

    def read(self, name: str) -> Bulk:
        try:
            return Bulk.model_validate(self.stored(name))
        except ValueError as error:
            raise LayerMissing(BULK_FOLDER, name) from error
