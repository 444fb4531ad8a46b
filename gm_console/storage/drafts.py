"""What is entered but not yet committed. It is on disk after every change, to outlast a kill."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import Field, ValidationError

from gm_console.rules.core.base import Model
from gm_console.rules.core.cards import CardPart
from gm_console.storage.atomic import refusing
from gm_console.storage.database import Damaged, read_database, write_database
from gm_console.storage.file_names import to_file_name
from gm_console.storage.formats.format_3 import lift_answers

_FILE_OF_FORMS, _FORMS = "answers", "forms"


class Draft(Model):
    id: str
    name: str
    texts: dict[CardPart, str]
    """Only the parts that have been changed."""
    replaces: dict[CardPart, list[str]] = Field(default_factory=dict)
    """The keys of the passages that each of them began from."""
    part: CardPart = "public"
    cursor: tuple[int, int] = (0, 0)


class KeptForm(Model):
    form: str
    subject: str
    entries: dict[str, Any]


class Drafts:
    def __init__(self, campaign_folder: Path) -> None:
        self._folder = campaign_folder / "drafts"

    def all(self) -> list[Draft]:
        found = []
        for path in sorted(self._folder.glob("*.json")):
            with suppress(Damaged, OSError, LookupError, ValidationError):
                found.append(Draft.model_validate(read_database(path)["draft"][1]))
        return found

    def keep(self, draft: Draft) -> None:
        self._write(draft.id, "draft", [draft])

    def forms(self) -> list[KeptForm]:
        with suppress(Damaged, OSError, LookupError, TypeError, ValueError):
            tables = read_database(self._path(_FILE_OF_FORMS))
            rows = tables[_FORMS].values() if _FORMS in tables else lift_answers(tables)
            return [KeptForm.model_validate(row) for row in rows]
        return []

    def keep_forms(self, forms: list[KeptForm]) -> None:
        if forms:
            self._write(_FILE_OF_FORMS, _FORMS, forms)
        else:
            self.drop(_FILE_OF_FORMS)

    def drop(self, id: str) -> None:
        with suppress(OSError):
            self._path(id).unlink()

    def _write(self, id: str, table: str, rows: Sequence[Model]) -> None:
        numbered = {at: row.model_dump(mode="json") for at, row in enumerate(rows, 1)}
        with refusing("cannot_save", self._folder):
            self._folder.mkdir(exist_ok=True)
            write_database(self._path(id), {table: numbered})

    def _path(self, id: str) -> Path:
        return self._folder / f"{to_file_name(id)}.json"
