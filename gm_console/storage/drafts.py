"""What is entered but not yet committed. It is on disk after every change, to outlast a kill."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pydantic import Field, ValidationError

from gm_console.rules.core.base import Model
from gm_console.rules.core.cards import CardPart
from gm_console.storage.atomic import refusing
from gm_console.storage.database import Damaged, read_database, write_database
from gm_console.storage.file_names import to_file_name

_ANSWERS = "answers"


class Draft(Model):
    id: str
    name: str
    texts: dict[CardPart, str]
    """Only the parts that have been changed."""
    replaces: dict[CardPart, list[str]] = Field(default_factory=dict)
    """The keys of the passages that each of them began from."""
    part: CardPart = "public"
    cursor: tuple[int, int] = (0, 0)


class Answers(Model):
    """The entries of a tab, by the keys of its cells."""

    tab: str
    subject: str
    """What they were asked about."""
    choices: dict[str, bool | int | str | list[str] | None]
    texts: dict[str, str]
    cursor: str | None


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

    def answers(self) -> list[Answers]:
        with suppress(Damaged, OSError, LookupError, ValidationError):
            rows = read_database(self._path(_ANSWERS))[_ANSWERS]
            return [Answers.model_validate(row) for row in rows.values()]
        return []

    def keep_answers(self, answers: list[Answers]) -> None:
        if answers:
            self._write(_ANSWERS, _ANSWERS, answers)
        else:
            self.drop(_ANSWERS)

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
