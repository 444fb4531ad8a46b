"""A pack as its TOML is written, with its tables yet to be checked."""

from typing import Any

from pydantic import Field

from gm_console.packs.tables.building import (
    TableBuilder,
    WrittenRow,
    WrittenTable,
    numbered,
    tidy,
)
from gm_console.rules.core.base import Model
from gm_console.rules.core.content import AllyKind, Content, PackEntry, Translated
from gm_console.rules.core.pack import GmMove
from gm_console.rules.core.tables import Table


class _NumberedRow(Model):
    roll: int | str
    text: Translated


class TomlTable(PackEntry):
    """As a pack writes one."""

    dice: str = ""
    rows: list[str | _NumberedRow | Translated]

    def built(self, file: str) -> Table:
        rows = [
            WrittenRow(line, str(row.roll), _tidied(row.text))
            if isinstance(row, _NumberedRow)
            else WrittenRow(line, None, _tidied(row))
            for line, row in enumerate(self.rows, 1)
        ]
        rows = rows if any(row.span for row in rows) else numbered(rows)
        return TableBuilder(WrittenTable(self.name, self.dice, rows), file).build()


def _tidied(text: str | dict[Any, str]) -> str | dict[str, str]:
    return (
        tidy(text) if isinstance(text, str) else {code: tidy(each) for code, each in text.items()}
    )


class TomlPack(Content):
    allies: list[AllyKind] = Field(default_factory=list)
    tables: list[TomlTable] = Field(default_factory=list)
    gm_moves: list[GmMove] = Field(default_factory=list)
