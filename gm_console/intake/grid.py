"""Finding the table in a spreadsheet's CSV: its separator, its headings, and which way it runs."""

import csv
import io
import re
from dataclasses import dataclass
from itertools import islice, zip_longest

from gm_console.intake.headings import is_heading, meaning_of
from gm_console.rules.core.refusal import Refusal

_DELIMITERS = ",;\t"
_ROWS_ABOVE_HEADER, _COLUMNS, _LINES_IN_HEADER = 50, 100, 20

SheetRow = tuple[int, list[str]]


@dataclass
class HeroTable:
    headings: list[str]
    heroes: list[SheetRow]
    """Each one's cells, with the number of their row or, if `across`, of their column."""
    rows: list[int] | None = None
    """If the heroes run across: the row of each heading."""


def find_table(text: str, file: str) -> HeroTable:
    """The headings are the row, or else the column, that names the most fields."""
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    lines = text.split("\n")
    down, across = (0, 0, ""), (0, 0, "", 0)
    for delimiter in _DELIMITERS:
        for at in range(min(len(lines), _ROWS_ABOVE_HEADER)):
            reader = csv.reader(
                (f"{line}\n" for line in lines[at : at + _LINES_IN_HEADER + _COLUMNS]),
                delimiter=delimiter,
                skipinitialspace=True,
            )
            first = [_tidy(cell) for cell in next(reader, [])[:_COLUMNS]]
            if (found := _named_fields(first)) > down[0]:
                down = found, at, delimiter
            if (side := _corner(first)) is not None:
                column = [_tidy(row[side]) for row in islice(reader, _COLUMNS) if row[side:]]
                if (found := _named_fields(["name", *column])) > across[0]:
                    across = found, at, delimiter, side
    if across[0] > max(1, down[0]):
        _, at, delimiter, side = across
        return _turned(_rows(lines, at, delimiter, file), side)
    if not down[0]:
        raise Refusal("no_header", file=file)
    (_, headings), *heroes = _rows(lines, down[1], down[2], file)
    if heroes and any(below := heroes[0][1]) and all(map(_is_qualifier, filter(None, below))):
        return HeroTable(_qualified(headings, below), heroes[1:])
    return HeroTable(_qualified(headings, []), heroes)


def _is_qualifier(cell: str) -> bool:
    return is_heading(cell, "max") or is_heading(cell, "current")


def _qualified(headings: list[str], below: list[str]) -> list[str]:
    """A bare `Max`, beside a heading or under it, is the maximum of that."""
    result, last = [], ""
    for heading, under in zip_longest(headings, below, fillvalue=""):
        if _is_qualifier(heading) or (under and not heading):
            heading = f"{last} {heading}"
        else:
            last = heading
        result.append(" ".join(f"{heading} {under}".split()))
    return result


def _named_fields(cells: list[str]) -> int:
    fields = {meaning.field for cell in cells if (meaning := meaning_of(cell))}
    return len(fields) if "name" in fields else 0


def _corner(cells: list[str]) -> int | None:
    """Where the headings would stand if this row held the heroes' names."""
    filled = [at for at, cell in enumerate(cells) if cell]
    if not filled:
        return None
    meaning = meaning_of(cells[filled[0]])
    if (meaning and meaning.field == "name") or is_heading(cells[filled[0]], "corner"):
        return filled[0] if filled[1:] else None
    return filled[0] - 1 if filled[0] and not meaning else None


def _turned(rows: list[SheetRow], side: int) -> HeroTable:
    rows = [(number, cells[side:]) for number, cells in rows if any(cells[side:])][:_COLUMNS]
    headings = [rows[0][1][0], *(cells[0] for _, cells in rows[1:])]
    width = min(_COLUMNS, max(len(cells) for _, cells in rows))
    heroes = [
        (side + at + 1, ["".join(cells[at : at + 1]) for _, cells in rows])
        for at in range(1, width)
    ]
    return HeroTable(headings, heroes, [number for number, _ in rows])


def _rows(lines: list[str], above: int, delimiter: str, file: str) -> list[SheetRow]:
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
    return rows


def _tidy(cell: str) -> str:
    return " ".join(re.sub("[\ufeff\u200b\x1a]", "", cell).split())
