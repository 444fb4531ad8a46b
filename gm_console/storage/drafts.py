"""Text that is being written. It is on disk after every change, so a kill loses none of it."""

from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from gm_console.rules.core.base import Model
from gm_console.rules.core.cards import CardPart
from gm_console.storage.atomic import refusing
from gm_console.storage.database import Damaged, read_tables, write_tables
from gm_console.storage.file_names import to_file_name


class Draft(Model):
    id: str
    name: str
    texts: dict[CardPart, str]
    """Only the parts that have been changed."""
    part: CardPart = "public"
    cursor: tuple[int, int] = (0, 0)


class Drafts:
    def __init__(self, campaign_folder: Path) -> None:
        self._folder = campaign_folder / "drafts"

    def all(self) -> list[Draft]:
        found = []
        for path in sorted(self._folder.glob("*.json")):
            with suppress(Damaged, OSError, LookupError, ValidationError):
                found.append(Draft.model_validate(read_tables(path)["draft"][1]))
        return found

    def keep(self, draft: Draft) -> None:
        with refusing("cannot_save", self._folder):
            self._folder.mkdir(exist_ok=True)
            write_tables(self._path(draft.id), {"draft": {1: draft.model_dump(mode="json")}})

    def drop(self, id: str) -> None:
        with suppress(OSError):
            self._path(id).unlink()

    def _path(self, id: str) -> Path:
        return self._folder / f"{to_file_name(id)}.json"
