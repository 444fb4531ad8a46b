"""Tables in cells: a spreadsheet's, or those between Markdown's bars."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from gm_console.packs.tables.building import OTHER_READING, WrittenRow, WrittenTable, numbered
from gm_console.packs.tables.spans import RowSpan, read_span
from gm_console.rules.core.names import fold

DICE_NAMED = re.compile(
    r"(?<![^\W_])[0-9]*[dкд] ?(?:[0-9]+|%)(?: ?\+ ?(?:[0-9]*[dкд])?[0-9]+|[-−][0-9]+)*(?![^\W_])",
    re.IGNORECASE,
)
ANY_RESULT = ("result", "results", "outcome", "entry", "text", "value", "результат", "итог")
"""Headings that say nothing of what is under them."""
_ROLL = ("roll", "die", "dice", "range", "бросок", "кость", "кости", "кубик")
_LOWEST, _HIGHEST = ("min", "from", "low", "от", "мин"), ("max", "to", "high", "до", "макс")
_WEIGHT = ("weight", "вес")
_DESCRIPTION = ("description", "effect", "notes", "details", "описание", "эффект", "заметки")
_AMOUNT = re.compile(r"[-+$]?[0-9][0-9.,/dк+ -]*(?:[^\W\d]{1,4}\.?|%)?")
_SAMPLE_ROWS = 200

GridRow = tuple[int, list[str]]


def dice_in(text: str) -> str:
    """The last that it names, as in `On a d6 of 6, roll d8`."""
    return str(found[-1]) if (found := DICE_NAMED.findall(text)) else ""


def _heads_dice(head: str) -> bool:
    """`Roll (d6)` does, and `HP (d8)` does not."""
    words = re.findall(r"[^\W\d_]+", fold(DICE_NAMED.sub("", head)))
    return set(words) <= {*_ROLL, *ANY_RESULT} and bool(dice_in(head) or set(words) & set(_ROLL))


def is_blank(cell: str) -> bool:
    return not cell.strip("-–—− ")


def from_grid(rows: list[GridRow], head: GridRow | None, glue: str = " | ") -> list[WrittenTable]:
    """`glue` joins cells that have no heading: they are text with the separator in it."""
    margin = min(next(at for at, cell in enumerate(cells) if cell) for _, cells in rows)
    above, rows = ([head], rows) if head else _head_apart(rows, margin)
    heads = above[-1][1] if above else []
    rows = _with_spans(heads, rows, margin)
    if not (starts := _number_columns(heads, rows, margin)):
        return _unnumbered([*above, *rows], bool(above), glue)
    tables: list[WrittenTable] = []
    for over, body in _stacked(above, rows, starts[0]):
        heads = over[-1][1] if over else []
        titles = [filled[0] for _, cells in over if len(filled := [*filter(None, cells)]) == 1]
        starts = _number_columns(heads, body, starts[0]) or starts
        for start, end in zip_longest(starts, starts[1:]):
            table = _by_numbers(heads, body, start, slice(start if starts[1:] else 0, end), glue)
            table.name = {"en": titles[-1]} if titles and not starts[1:] else {}
            add_or_continue(tables, table)
    return tables


def _with_spans(heads: list[str], rows: list[GridRow], at: int) -> list[GridRow]:
    """Numbers that are given as a lowest and a highest, or as weights, as ordinary ranges."""
    first, second = (fold("".join(heads[column : column + 1])) for column in (at, at + 1))
    if first in _LOWEST and second in _HIGHEST:
        return [
            (line, [*c[:at], "-".join(filter(None, c[at : at + 2])), "", *c[at + 2 :]])
            for line, c in rows
        ]
    if first not in _WEIGHT:
        return rows
    spanned, reached = [], 0
    for line, cells in rows:
        weight, span = "".join(cells[at : at + 1]).rstrip("% "), "?"
        if re.fullmatch("[1-9][0-9]{0,3}", weight):
            span = f"{reached + 1}-{(reached := reached + int(weight))}"
        spanned.append((line, [*cells[:at], span, *cells[at + 1 :]]))
    return spanned if reached else rows


def add_or_continue(tables: list[WrittenTable], table: WrittenTable) -> None:
    """A long table may go on beside itself or further down, under the same headings."""
    last = tables[-1] if tables and tables[-1].rows and table.rows else None
    is_alike = last and (last.heads, last.dice, last.name) == (table.heads, table.dice, table.name)
    if last and is_alike and last.rows[0].span != table.rows[0].span:
        last.rows += table.rows
    elif table.rows:
        tables.append(table)


def _span(cells: list[str], column: int) -> RowSpan | None:
    return read_span(cells[column]) if len(cells) > max(1, column) else None


def _head_apart(rows: list[GridRow], margin: int) -> tuple[list[GridRow], list[GridRow]]:
    """The headings are the row that names dice, or else the last above the numbers."""
    for at, (_, cells) in enumerate(rows[:_SAMPLE_ROWS]):
        if _span(cells, margin):
            return rows[:at], rows[at:]
        names_dice = any(map(_heads_dice, cells))
        if names_dice and not any(map(read_span, cells)):
            return rows[: at + 1], rows[at + 1 :]
        if at and any(map(read_span, cells)):
            break
    return [], rows


def _number_columns(heads: list[str], rows: list[GridRow], margin: int) -> list[int]:
    def are_numbers(column: int) -> bool:
        filled = [cells for _, cells in rows if any(cells[column : column + 1])]
        return 2 * sum(bool(_span(cells, column)) for cells in filled) >= len(filled) > 0

    named = [at for at, head in enumerate(heads) if _heads_dice(head)]
    twins = [at for at, head in enumerate(heads) if head and [head] == heads[margin : margin + 1]]
    return [*filter(are_numbers, named)] or [*filter(are_numbers, twins or [margin])]


def _stacked(
    above: list[GridRow], rows: list[GridRow], column: int
) -> Iterator[tuple[list[GridRow], list[GridRow]]]:
    """Another table begins where, after a row with no number, the numbers begin again."""
    body: list[GridRow] = []
    between: list[GridRow] = []
    reached = None
    for row in rows:
        if not (span := _span(row[1], column)):
            between.append(row)
            continue
        if between and reached is not None and (span.low is None or span.low <= reached):
            yield above, body
            above, body, between = between, [], []
        body += [*between, row]
        between, reached = [], span.low or 0
    yield above, body + between


def _by_numbers(
    heads: list[str], rows: list[GridRow], start: int, columns: slice, glue: str
) -> WrittenTable:
    def results(cells: list[str]) -> list[str]:
        return ["" if at == start else cell for at, cell in enumerate(cells)][columns]

    used = {at for _, cells in rows for at, cell in enumerate(cells) if cell and cells != heads}
    own = results([head if at in used else "" for at, head in enumerate(heads)])
    dice = dice_in("".join(heads[start : start + 1])) or dice_in(" ".join(heads[columns]))
    table = WrittenTable({}, dice, heads=[*filter(None, own)])
    for line, cells in (row for row in rows if row[1] != heads):
        span, text = (
            "".join(cells[start : start + 1]),
            _joined(own, results(cells), glue),
        )
        if span or text:
            table.rows.append(WrittenRow(line, span, text))
    # A remark under the table is no row of it.
    while table.rows and not read_span(table.rows[-1].span or "") and not table.rows[-1].text:
        table.rows.pop()
    return table


def _joined(heads: list[str], cells: list[str], glue: str) -> str:
    """Of several columns, each result keeps its heading, and one that is only a dash is dropped."""
    own = [(head, cell) for head, cell in zip(heads, cells, strict=False) if cell]
    if sum(map(bool, heads)) > 1 and not all(is_blank(cell) for _, cell in own):
        told = [
            f"{head}: {cell}" if head and fold(head) not in ANY_RESULT else cell
            for head, cell in own
            if not is_blank(cell)
        ]
    else:
        told = [cell for _, cell in own]
    return glue.join(filter(None, [" · ".join(told), *cells[len(heads) :]]))


def _unnumbered(rows: list[GridRow], has_head: bool, glue: str) -> list[WrittenTable]:
    """A list in each column, unless each row is about one thing."""
    wide = next((at for at, (_, cells) in enumerate(rows) if sum(map(bool, cells)) > 1), None)
    if wide is None or not rows[wide + 1 :]:
        lines = [WrittenRow(line, None, _joined([], cells, glue)) for line, cells in rows]
        heads = [str(lines.pop(0).text)] if has_head else []
        return [WrittenTable({}, dice_in("".join(heads)), numbered(lines), heads)]
    heads, body = rows[wide][1], [row for row in rows[wide + 1 :] if row[1] != rows[wide][1]]
    lists = [
        WrittenTable({}, dice_in(head), column, [head])
        for at, head in enumerate(heads)
        if (
            column := [
                WrittenRow(n, None, c[at]) for n, c in body if not is_blank("".join(c[at : at + 1]))
            ]
        )
    ]
    whole = WrittenTable({}, rows=[WrittenRow(n, None, _joined(heads, c, glue)) for n, c in body])
    if any(map(_holds_amounts, lists)) or not all(each.heads[0] for each in lists):
        whole.doubt = "not_a_table_records"
    elif not any(fold(head) in _DESCRIPTION for head in heads):
        whole.doubt = OTHER_READING
        return [*(WrittenTable({}, t.dice, numbered(t.rows), t.heads) for t in lists), whole]
    return [whole]


def _holds_amounts(column: WrittenTable) -> bool:
    return 2 * sum(bool(_AMOUNT.fullmatch(str(row.text))) for row in column.rows) > len(column.rows)
