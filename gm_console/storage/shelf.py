"""The saves folder: which campaigns there are, and making, renaming and deleting them."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from gm_console.rules.core import limits
from gm_console.rules.core.fields import Words
from gm_console.rules.core.names import named
from gm_console.rules.core.refusal import Refusal
from gm_console.storage.atomic import patiently, refusing, sync_folder
from gm_console.storage.file_names import PACKS_FOLDER, from_file_name, to_file_name
from gm_console.storage.journal_files import file_numbers, journal_path
from gm_console.storage.lock import CampaignLock
from gm_console.storage.outputs import Outputs
from gm_console.storage.preferences import Preferences
from gm_console.storage.records import Snapshot
from gm_console.storage.save_file import SaveFile
from gm_console.storage.user_files import user_path


@dataclass
class Saved:
    """A campaign is named by its folder, so a rename is one atomic step."""

    name: str
    folder: Path
    changed: float

    @property
    def phones_mark(self) -> Path:
        """A file that is there while the campaign's phones are on."""
        return self.folder / "phones.on"


def default_location() -> Path:
    if chosen := os.environ.get("GM_CONSOLE_SAVES"):
        return Path(chosen)
    checkout = Path(__file__).resolve().parents[2]
    if (checkout / "pyproject.toml").is_file() and (checkout / "saves").is_dir():
        return checkout / "saves"
    from platformdirs import user_data_path

    return user_data_path("gm-console", appauthor=False)


class Shelf:
    def __init__(self, folder: str | Path | None = None) -> None:
        self.folder = user_path(folder or default_location()).absolute()
        self.packs_folder = self.folder / PACKS_FOLDER
        self.preferences = Preferences(self.folder / ".preferences")
        self.outputs = Outputs(self.folder / ".written")
        self._trash = self.folder / ".trash"

    def campaigns(self) -> list[Saved]:
        """Last played first."""
        with refusing("cannot_read", self.folder):
            return _campaigns_in(self.folder.glob("[!.]*"))

    def deleted(self) -> list[Saved]:
        """Last deleted first."""
        with refusing("cannot_read", self._trash):
            found = _campaigns_in(self._trash.glob("*/*"))
        return sorted(found, key=lambda saved: saved.folder.parent.name, reverse=True)

    def get(self, name: str) -> Saved:
        if found := named(known := self.campaigns(), name):
            return found
        candidates = [saved.name for saved in known]
        raise Refusal("unknown_thing", what="campaign", name=name, candidates=candidates)

    def create(self, name: str) -> Saved:
        with self.incoming(name) as folder:
            SaveFile.of(Snapshot.empty()).write(journal_path(folder, 1))
        return self.get(name)

    def spare_name(self, name: str) -> str:
        """`Saga (2)`, or the next that is free."""
        known = self.campaigns()
        names = (f"{name[: limits.NAME - 6]} ({n})" for n in count(2))
        return next(each for each in names if not named(known, each))

    @contextmanager
    def incoming(self, name: str) -> Iterator[Path]:
        """A folder to fill, which becomes the campaign only if all goes well."""
        target = self._free_folder(name)
        draft = self.folder / f".incoming-{os.getpid()}-{time.time_ns()}"
        try:
            with refusing("cannot_save", self.folder):
                draft.mkdir(parents=True)
                yield draft
                self._free_folder(name)
                patiently(lambda: draft.rename(target))
            sync_folder(self.folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)

    def rename(self, saved: Saved, name: str) -> None:
        self._move(saved, self._free_folder(name, saved))

    def delete(self, saved: Saved) -> None:
        self._move(saved, self._trash / str(time.time_ns()) / saved.folder.name)

    def bring_back(self, saved: Saved, name: str) -> None:
        self._move(saved, self._free_folder(name))
        with suppress(OSError):
            saved.folder.parent.rmdir()

    def save_recap(self, campaign: str, file_name: str, text: str, has_secrets: bool) -> Path:
        path = self.get(campaign).folder / "recaps" / file_name
        return self.outputs.write_beside(path, text, has_secrets)

    def _move(self, saved: Saved, target: Path) -> None:
        lock = CampaignLock(saved.folder)
        with refusing("cannot_save", self.folder):
            # Not held through the move, because Windows cannot move a folder with an open file.
            lock.take()
            lock.release()
            target.parent.mkdir(parents=True, exist_ok=True)
            patiently(lambda: saved.folder.rename(target))
        sync_folder(self.folder)

    def _free_folder(self, name: str, owner: Saved | None = None) -> Path:
        Words(is_name=True).check("name", name)
        holder = named(self.campaigns(), name)
        if holder and not (owner and holder.folder == owner.folder):
            raise Refusal("campaign_exists", field="name", name=holder.name)
        return self.folder / to_file_name(name.strip())


def _campaigns_in(folders: Iterator[Path]) -> list[Saved]:
    found = []
    for folder in folders:
        with suppress(OSError):
            if file_numbers(folder):
                found.append(Saved(from_file_name(folder.name), folder, folder.stat().st_mtime))
    return sorted(found, key=lambda saved: -saved.changed)
