"""A party from a spreadsheet's CSV."""

import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gm_console.language.spellings import spellings
from gm_console.language.tokens import Token
from gm_console.language.values import read
from gm_console.rules.core import limits
from gm_console.rules.core.command import Slot
from gm_console.rules.core.event import Event
from gm_console.rules.core.fields import Number, Words
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.heroes.sheet import AddHero
from gm_console.storage.user_files import read_text

_DELIMITERS = ",;\t"
_ROWS_ABOVE_HEADER, _COLUMNS = 50, 100
_WHOLE = re.compile(r"(.*\d)[.,]0{1,2}")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[ ,]\d{3})+")
_DASHES = ("-", "–", "—", "−")

SheetRow = tuple[int, list[str]]


class TotalsRow(Event, kind="totals_row", tone="warn"):
    row: int


class UnknownColumns(Event, kind="unknown_columns", tone="warn"):
    columns: list[str]


@dataclass
class PartyFile:
    file: str
    heroes: list[AddHero]
    rows: list[int]
    headings: dict[str, str]
    warnings: list[Event]

    def locate(self, refusal: Refusal) -> Refusal:
        """The refusal of one of the heroes, told by its row."""
        if (place := refusal.details.get("place")) is None:
            return refusal
        field = refusal.details.get("field", "name")
        value = getattr(self.heroes[place], field)
        return _bad_cell(self.file, self.rows[place], self.headings[field], value, refusal)


def read_party(path: Path) -> PartyFile:
    header, rows = _table(read_text(path), path.name)
    slots = [_slot_for(heading) for heading in header]
    headings: dict[str, str] = {}
    for slot, heading in zip(slots, header, strict=True):
        if slot and slot.name in headings:
            raise Refusal("column_twice", file=path.name, first=headings[slot.name], second=heading)
        headings |= {slot.name: heading} if slot else {}
    party = PartyFile(path.name, [], [], headings, [])
    names_at = header.index(headings["name"])
    unknown = {at: name for at, name in enumerate(header) if name and not slots[at]}
    for number, cells in rows:
        if not any(cells) or cells == header or cells[0].startswith("```"):
            continue
        if fold((cells[names_at:] or [""])[0]).strip(":") in spellings("totals", "columns"):
            party.warnings.append(TotalsRow(row=number))
            continue
        values: dict[str, Any] = {}
        for at, cell in enumerate(cells):
            if at >= len(header) and cell:
                raise Refusal("row_too_long", file=path.name, row=number, value=cell)
            if cell and (slot := slots[at]):
                try:
                    values[slot.name] = _value(slot, cell)
                except Refusal as cause:
                    raise _bad_cell(path.name, number, header[at], cell, cause) from None
            elif cell:
                unknown.setdefault(at, f"№{at + 1}")
        if "name" not in values:
            nameless = Refusal("missing", field="name")
            raise _bad_cell(path.name, number, headings["name"], "", nameless)
        if len(party.heroes) == limits.HEROES:
            raise Refusal("hero_limit", limit=limits.HEROES)
        party.heroes.append(AddHero.model_validate(values))
        party.rows.append(number)
    if not party.heroes:
        raise Refusal("no_heroes_in_file", file=path.name)
    if unknown:
        party.warnings.append(UnknownColumns(columns=list(unknown.values())))
    return party


def _table(text: str, file: str) -> tuple[list[str], list[SheetRow]]:
    """The header is the line that names the most fields, under the delimiter that shows it."""
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    lines = text.split("\n")
    best = (0, 0, "")
    for delimiter in _DELIMITERS:
        for at, line in enumerate(lines[:_ROWS_ABOVE_HEADER]):
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            fields = {slot.name for cell in cells[:_COLUMNS] if (slot := _slot_for(_tidy(cell)))}
            if "name" in fields and len(fields) > best[0]:
                best = len(fields), at, delimiter
    found, above, delimiter = best
    if not found:
        raise Refusal("no_header", file=file)
    rows: list[SheetRow] = []
    # A space after a closing quote is common in files typed by hand, and means nothing.
    body = re.sub(rf'" +(?={delimiter}|\n|$)', '"', "\n".join(lines[above:]))
    try:
        for cells in csv.reader(
            io.StringIO(body), delimiter=delimiter, skipinitialspace=True, strict=True
        ):
            rows.append((above + len(rows) + 1, [_tidy(cell) for cell in cells]))
    except csv.Error:
        raise Refusal("bad_csv", file=file, row=above + len(rows) + 1) from None
    return rows[0][1], rows[1:]


def _tidy(cell: str) -> str:
    return " ".join(re.sub("[\ufeff\u200b\x1a]", "", cell).split())


def _slot_for(heading: str) -> Slot | None:
    typed = re.sub(r"[ \-]+", "_", fold(heading).strip(".:*"))
    for slot in AddHero.slots().values():
        if typed in spellings(slot.word) or typed in spellings(slot.word, "columns"):
            return slot
    return None


def _value(slot: Slot, cell: str) -> Any:
    if cell in _DASHES and slot.name != "name":
        return "none" if getattr(slot.kind, "words", ()) else None
    if isinstance(slot.kind, Number):
        # A spreadsheet guards `+2` with an apostrophe, and may format 20 as `20,00`.
        cell = cell.removeprefix("'")
        cell = whole[1] if (whole := _WHOLE.fullmatch(cell)) else cell
        cell = re.sub("[ ,]", "", cell) if _THOUSANDS.fullmatch(cell) else cell
    if isinstance(slot.kind, Words) and slot.kind.many:
        cell = cell.replace(";", ",")
    return read(slot, Token.of(cell), GameState())


def _bad_cell(file: str, row: int, column: str, value: Any, cause: Refusal) -> Refusal:
    return Refusal(
        "bad_cell", file=file, row=row, column=column, value=str(value)[:80], cause=cause
    )
