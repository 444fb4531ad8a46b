"""Checkpoints: full snapshots, each in a file of its own."""

from dataclasses import dataclass
from pathlib import Path

from gm_console.rules.core.names import named
from gm_console.rules.core.refusal import Refusal
from gm_console.storage.atomic import refusing, sync_folder
from gm_console.storage.file_names import from_file_name, to_file_name
from gm_console.storage.records import Snapshot
from gm_console.storage.save_file import Damaged, SaveFile


@dataclass
class Checkpoint:
    name: str
    path: Path

    def load(self) -> Snapshot:
        try:
            with refusing("cannot_read", self.path):
                return Snapshot.model_validate(SaveFile.read(self.path).snapshot)
        except (Damaged, ValueError):
            raise Refusal("checkpoint_damaged", name=self.name) from None


class Checkpoints:
    def __init__(self, campaign_folder: Path) -> None:
        self._folder = campaign_folder / "checkpoints"

    def all(self) -> list[Checkpoint]:
        """Newest first."""
        with refusing("cannot_read", self._folder):
            paths = sorted(self._folder.glob("*.json"), key=lambda path: -path.stat().st_mtime_ns)
        return [Checkpoint(from_file_name(path.stem), path) for path in paths]

    def get(self, name: str) -> Checkpoint:
        if found := named(known := self.all(), name):
            return found
        candidates = [checkpoint.name for checkpoint in known]
        raise Refusal("unknown_thing", what="checkpoint", name=name, candidates=candidates)

    def save(self, name: str, snapshot: Snapshot) -> None:
        with refusing("cannot_save", self._folder):
            self._folder.mkdir(exist_ok=True)
            sync_folder(self._folder.parent)
            page = SaveFile(snapshot.model_dump(mode="json"), {})
            page.write(self._folder / f"{to_file_name(name)}.json")
