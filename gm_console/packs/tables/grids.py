"""A table in cells: a spreadsheet's, or one between Markdown's bars."""

import csv
import io
import re
from itertools import islice, zip_longest

from gm_console.packs.tables.building import WrittenRow, WrittenTable, numbered, tidy
from gm_console.packs.tables.spans import read_span
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal

DICE_NAMED = re.compile(
    r"(?<![^\W_])[0-9]*[dкд] ?(?:[0-9]+|%)(?: ?\+ ?(?:[0-9]*[dкд])?[0-9]+)*(?![^\W_])",
    re.IGNORECASE,
)
_DELIMITERS = ";\t,"
_SAMPLE_ROWS = 200

GridRow = tuple[int, list[str]]


def dice_in(text: str) -> str:
    return found[0] if (found := DICE_NAMED.search(text)) else ""


def from_csv(text: str, file: str, stem: str) -> WrittenTable:
    csv.field_size_limit(max(len(text), csv.field_size_limit()))

    def numbered_rows(delimiter: str) -> int:
        sample = islice(csv.reader(io.StringIO(text), delimiter=delimiter), _SAMPLE_ROWS)
        filled = (list(filter(None, map(tidy, cells))) for cells in sample)
        return sum(
            bool(cells[1:] and (read_span(cells[0]) or read_span(cells[-1]))) for cells in filled
        )

    delimiter = max(_DELIMITERS, key=numbered_rows)
    reader, rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True), []
    for cells in reader:
        line = reader.line_num - sum(cell.count("\n") for cell in cells)
        if any(cells := list(map(tidy, cells))) and not cells[0].startswith("sep="):
            rows.append((line, cells))
    if not rows:
        raise Refusal("no_tables", file=file)
    # Cells past the first row's are text that was typed with the separator in it.
    table = from_grid(rows, None, f"{delimiter} " if delimiter != "\t" else " ")
    if (
        table.rows[1:]
        and table.rows[0].span is None
        and fold(str(table.rows[0].text)) == fold(stem)
    ):
        del table.rows[0]
    return table


def from_grid(rows: list[GridRow], header: GridRow | None, glue: str = " | ") -> WrittenTable:
    """Without a header given, it is the last row above the numbers."""
    margin = min(next(at for at, cell in enumerate(cells) if cell) for _, cells in rows)
    if header is None:
        header, rows = _header_apart(rows, margin)
    heads = header[1] if header else []
    dice = next(filter(None, map(dice_in, heads)), "")
    # A long table may stand in several pairs of columns, each under its own dice.
    starts = [at for at, head in enumerate(heads) if dice and dice_in(head) == dice] or [margin]
    starts = [at for at in starts if 2 * sum(_is_numbered(c, at) for _, c in rows) >= len(rows) > 0]

    def text_of(cells: list[str], columns: list[int]) -> str:
        own = [cells[at] for at in columns if at < len(heads) and cells[at]]
        extra = [cells[at] for at in columns if at >= len(heads) and cells[at]]
        return glue.join(filter(None, [" · ".join(own), *extra]))

    table = WrittenTable({}, dice)
    if not starts:
        table.rows = numbered([WrittenRow(n, None, text_of(c, [*range(len(c))])) for n, c in rows])
        return table
    for start, end in zip_longest(starts, starts[1:]):
        for line, cells in (row for row in rows if row[1] != heads):
            columns = range(len(cells))[start if starts[1:] else 0 : end]
            span, text = (
                "".join(cells[start : start + 1]),
                text_of(cells, [a for a in columns if a != start]),
            )
            table.rows += [WrittenRow(line, span, text)] if span or text else []
    # A remark under the table is no row of it.
    while table.rows and not read_span(table.rows[-1].span or "") and not table.rows[-1].text:
        table.rows.pop()
    return table


def _is_numbered(cells: list[str], column: int) -> bool:
    return len(cells) > 1 and bool(read_span("".join(cells[column : column + 1])))


def _header_apart(rows: list[GridRow], margin: int) -> tuple[GridRow | None, list[GridRow]]:
    for at, (_, cells) in enumerate(rows[:_SAMPLE_ROWS]):
        if _is_numbered(cells, margin):
            above = [row for row in rows[:at] if any(map(dice_in, row[1]))] or rows[:at]
            return (above[-1] if above else None), rows[at:]
        if any(DICE_NAMED.fullmatch(cell) for cell in cells) and not any(map(read_span, cells)):
            return rows[at], rows[at + 1 :]
    return None, rows
