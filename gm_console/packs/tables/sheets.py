"""A spreadsheet: its cells, and the foes in it if it has a name and HP a row."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

from pydantic import ValidationError

from gm_console.packs.tables.building import WrittenTable, tidy
from gm_console.packs.tables.grids import (
    ANY_RESULT,
    DICE_NAMED,
    GridRow,
    dice_in,
    from_grid,
    is_blank,
)
from gm_console.packs.tables.spans import read_span
from gm_console.rules.core.content import FoeKind
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.storage.user_files import check_not_garbled

_DELIMITERS = ";\t,"
_SAMPLE_ROWS = 200
_WORDS_AFTER = re.compile(r"[ (][^\W\d]{3}")
_FOE_COLUMNS = {
    "name": "name|monster|monster name|creature|foe|enemy|имя|название|враг|монстр|существо",
    "hp": "hp|hit points|hitpoints|max hp|average hp|avg hp|health|оз|хп|хиты|здоровье",
    "armor": "armor|armour|броня",
    "damage": "damage|dmg|урон",
    "pierce": "pierce|piercing|проникающий",
    "note": "note|notes|tactics|description|заметка|тактика|описание",
    "wants": "wants|instinct|хочет",
    "moves": "moves|ходы",
}
_TOTALS = ("total", "totals", "sum", "average", "итого", "всего", "сумма", "среднее")
_FIELD_OF = {word: field for field, words in _FOE_COLUMNS.items() for word in words.split("|")}


class Spreadsheet:
    def __init__(self, text: str, file: str) -> None:
        csv.field_size_limit(max(len(text), csv.field_size_limit()))
        self._file, self._delimiter = file, max(_DELIMITERS, key=lambda each: _fit(text, each))
        self._rows: list[GridRow] = []
        reader = _reader(text, self._delimiter)
        for cells in reader:
            line = reader.line_num - sum(cell.count("\n") for cell in cells)
            if any(cells := list(map(tidy, cells))) and not cells[0].startswith(("sep=", "```")):
                self._rows.append((line, cells))
        self._is_one_list = not any(_fit(text, self._delimiter))
        self._head = next(
            (at for at, (_, cells) in enumerate(self._rows[:_SAMPLE_ROWS]) if _is_of_foes(cells)),
            None,
        )

    def tables(self, stem: str) -> list[WrittenTable]:
        if not self._rows or self._head is not None:
            return []
        glue = " " if self._delimiter == "\t" else f"{self._delimiter} "
        rows, head = self._rows, None
        if self._is_one_list:
            rows = [(line, [glue.join(filter(None, cells))]) for line, cells in rows]
        first = [cell for cell in rows[0][1] if cell]
        if rows[1:] and all(sum(map(bool, cells)) == 1 for _, cells in rows):
            is_heading = fold(first[0]) in (fold(stem), "name", "имя", *ANY_RESULT)
            head, rows = (rows[0], rows[1:]) if is_heading else (None, rows)
        return from_grid(rows, head, glue)

    def unread_columns(self) -> list[str]:
        heads = [] if self._head is None else self._rows[self._head][1]
        read = _columns(heads).values()
        return [head for at, head in enumerate(heads) if head and at not in read]

    def foes(self) -> Iterator[FoeKind | Refusal]:
        if self._head is None:
            return
        heads, names = self._rows[self._head][1], set[str]()
        for line, cells in (row for row in self._rows[self._head + 1 :] if row[1] != heads):
            said = {field: "".join(cells[at : at + 1]) for field, at in _columns(heads).items()}
            if fold(said["name"]).strip(":") in _TOTALS:
                continue
            where = {"file": self._file, "line": line, "name": said["name"]}
            try:
                check_not_garbled(said["name"].replace("?", ""))
                foe = FoeKind.model_validate(_foe_fields(said))
            except Refusal as refusal:
                yield refusal
            except ValidationError as error:
                field = str(error.errors()[0]["loc"][0])
                column = heads[_columns(heads)[field]]
                yield Refusal("foe_row", **where, column=column, value=said[field])
            else:
                yield Refusal("foe_twice", **where) if fold(said["name"]) in names else foe
                names.add(fold(said["name"]))


def _reader(text: str, delimiter: str) -> Any:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)


def _fit(text: str, delimiter: str) -> tuple[int, int]:
    """How many rows it parts from their numbers, and how many it cuts into as many cells."""
    sample = [cells for cells in islice(_reader(text, delimiter), _SAMPLE_ROWS) if any(cells)]
    filled = ([*filter(None, map(tidy, cells))] for cells in sample)
    numbered = sum(bool(c[1:] and (read_span(c[0]) or read_span(c[-1]))) for c in filled)
    widths = Counter(len(cells) for cells in sample if cells[1:])
    even = max(widths.values(), default=0)
    return numbered, even if 2 * even > len(sample) else 0


def _columns(heads: list[str]) -> dict[str, int]:
    words = (" ".join(re.findall(r"[^\W_]+", fold(head))) for head in heads)
    found = [(_FIELD_OF[word], at) for at, word in enumerate(words) if word in _FIELD_OF]
    return dict(reversed(found))


def _is_of_foes(heads: list[str]) -> bool:
    return {"name", "hp"} <= _columns(heads).keys() and not any(map(DICE_NAMED.fullmatch, heads))


def _foe_fields(said: dict[str, str]) -> dict[str, Any]:
    """HP may be written as `45 (6d10+12)`, and damage as `d8 slashing`, which the note keeps."""
    fields: dict[str, Any] = {field: cell for field, cell in said.items() if not is_blank(cell)}
    for field in {"hp", "armor"} & fields.keys():
        if number := re.fullmatch(r"\+?([0-9]{1,7})(?:[.,]0+)?(?: ?\(.*\))?", fields[field]):
            fields[field] = int(number[1])
    if _WORDS_AFTER.search(damage := fields.get("damage", "")) and dice_in(damage):
        # Whether `piercing` means through armour depends on the game that it was written for.
        fields["damage"] = dice_in(damage)
        fields["note"] = " · ".join(filter(None, [damage, fields.get("note")]))
    if "pierce" in fields:
        fields["pierce"] = fold(fields["pierce"]) not in ("no", "false", "0", "нет", "ложь")
    return fields
