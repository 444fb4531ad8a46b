"""Rows as they were written, checked and made into a table. A fault is named by its row."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gm_console.packs.tables.spans import LEADING, RowSpan, read_span
from gm_console.rules.core import limits
from gm_console.rules.core.content import in_language
from gm_console.rules.core.fields import Words
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.tables import ZERO_FOR_HIGHEST, RowDice, Table, TableRow
from gm_console.storage.user_files import check_not_garbled

OTHER_READING = "other_reading"
"""The doubt about a table whose rows have all been read another way."""
_USUAL_SUMS = ("2d6", "3d6", "4d6", "2d4", "2d8", "2d10", "2d12", "2d20", "d66")


class WrittenRow(NamedTuple):
    line: int
    """In its file or, in a TOML pack, in its table."""
    span: str | None
    text: str | dict[str, str]


@dataclass
class WrittenTable:
    name: dict[Any, str]
    dice: str = ""
    rows: list[WrittenRow] = field(default_factory=list)
    heads: list[str] = field(default_factory=list)
    """The headings of its columns of results."""
    under: str = ""
    """The heading that it shares with other tables."""
    anchors: list[str] = field(default_factory=list)
    doubt: str = ""
    """Why it may be no table, as a refusal's code. It is then taken only if the GM ticks it."""
    is_plain: bool = True
    """False for a list that stands among other things, which replaces no starter table."""

    @property
    def is_numbered(self) -> bool:
        return any(row.span is not None for row in self.rows)


def numbered(rows: list[WrittenRow], surely: bool = False) -> list[WrittenRow]:
    """A list's rows with their numbers taken off, if it is numbered. `3 wolves` is no number."""
    found = [LEADING.fullmatch(row.text) if isinstance(row.text, str) else None for row in rows]
    leads = [each for each in found if each]
    is_marked = 2 * sum(bool(each["mark"]) or not each["span"].isdecimal() for each in leads) > len(
        rows
    )
    numbers = [int(re.findall("[0-9]+", each["span"])[0]) for each in leads]
    is_whole = len({each["span"] for each in leads}) == len(rows) > 1
    is_broken_run = (
        found[:1] == leads[:1] and numbers[2:] and numbers == [*range(1, len(leads) + 1)]
    )
    if not (surely or is_marked or is_broken_run or (is_whole and _is_a_count(numbers))):
        return rows
    is_lazy = all(each["span"] == "1" for each in leads)  # Markdown counts such a list itself.
    return [
        WrittenRow(row.line, None if is_lazy else each["span"], each["text"]) if each else row
        for row, each in zip(rows, found, strict=True)
    ]


def _is_a_count(numbers: list[int]) -> bool:
    """From one, or through most of what some usual dice can show."""
    shown = (RowDice.parse(dice).results for dice in _USUAL_SUMS)
    return numbers[0] <= 1 or any(
        (numbers[0], numbers[-1]) == (results[0], results[-1]) and 2 * len(numbers) > len(results)
        for results in shown
    )


class TableBuilder:
    def __init__(self, written: WrittenTable, file: str) -> None:
        self._written, self._file = written, file

    def build(self) -> Table:
        written = self._written
        if not written.rows:
            raise Refusal("table_empty", file=self._file, name=written.name)
        if len(written.rows) > limits.TABLE_ROWS:
            raise Refusal(
                "table_limit", file=self._file, name=written.name, limit=limits.TABLE_ROWS
            )
        for row in written.rows:
            self._check_text(row)
        try:
            dice = RowDice.parse(written.dice) if written.dice else None
        except Refusal:
            raise Refusal(
                "table_dice", file=self._file, name=written.name, value=written.dice
            ) from None
        if written.is_numbered:
            dice, rows = self._by_numbers(dice)
        else:
            dice = dice if dice and len(dice.results) == len(written.rows) else None
            results = dice.results if dice else range(1, len(written.rows) + 1)
            rows = [TableRow(n, n, row.text) for n, row in zip(results, written.rows, strict=True)]
        # Rows that are all as likely are a plain list, whatever die is named.
        is_even = all(row.low == row.high == at for at, row in enumerate(rows, 1))
        is_list = not dice or (is_even and dice.notation == f"d{len(rows)}")
        notation = dice.notation if dice and not is_list else ""
        return Table(name=written.name, dice=notation, rows=rows, anchors=written.anchors)

    def _check_text(self, row: WrittenRow) -> None:
        for text in [row.text] if isinstance(row.text, str) else row.text.values() or [""]:
            if not text.strip("? "):
                raise self._fault(row, "row_garbled" if "??" in text else "row_blank")
            try:
                Words().check("text", text)
                if not text.isascii():
                    check_not_garbled(text.replace("?", ""))
            except Refusal as refusal:
                fault = "row_garbled" if refusal.code == "name_garbled" else "row_text"
                raise self._fault(row, fault, limit=limits.LINE) from None

    def _by_numbers(self, dice: RowDice | None) -> tuple[RowDice, list[TableRow]]:
        spans = []
        for row in self._written.rows:
            if not (span := read_span(row.span or "")):
                raise self._fault(row, "row_unnumbered")
            spans.append(span)
        if not dice and (below := [at for at, span in enumerate(spans) if (span.low or 0) < 0]):
            raise self._fault(self._written.rows[below[0]], "row_negative")
        dice = dice or _likely_dice(spans)
        results, top = dice.results, dice.zero_stands_for
        if top and (spans[0].low == 0 or any(low == 0 and high for low, high in spans)):
            results = range(top)
        elif top:
            spans = [RowSpan(*(top if end == 0 else end for end in span)) for span in spans]
        found = []
        for row, (low, high) in zip(self._written.rows, spans, strict=True):
            first = bisect_left(results, results[0] if low is None else low)
            after = bisect_right(results, results[-1] if high is None else high)
            if first >= after:
                raise self._fault(row, "row_off_the_dice", dice=dice.notation)
            found.append((first, after, row))
        found.sort(key=lambda each: each[:2])
        covered = 0
        for first, after, row in [*found, (len(results), 0, found[-1][2])]:
            if first < covered:
                raise self._fault(row, "row_overlaps", value=results[first])
            if first > covered:
                hole = TableRow(results[covered], results[first - 1], "").span
                raise self._fault(row, "row_after_hole", value=hole, dice=dice.notation)
            covered = after
        return dice, [TableRow(results[a], results[b - 1], row.text) for a, b, row in found]

    def _fault(self, row: WrittenRow, fault: str, **details: object) -> Refusal:
        text = row.text if isinstance(row.text, str) else in_language(row.text, "en")
        shown = " ".join(filter(None, [row.span, text]))[: limits.NAME]
        where = {"file": self._file, "name": self._written.name, "line": row.line, "text": shown}
        return Refusal("table_row", **where, cause=Refusal(fault, **details))


def _likely_dice(spans: list[RowSpan]) -> RowDice:
    """For a table that does not name them."""
    ends = [end for span in spans for end in span if end is not None]
    least, most = min(ends), max(ends)
    if least == 0:
        return RowDice.parse(f"d{next((top for top in ZERO_FOR_HIGHEST if most <= top), most)}")
    is_open_below, is_open_above = (any(span[side] is None for span in spans) for side in (0, 1))
    for dice in map(RowDice.parse, _USUAL_SUMS):
        low, high = dice.results[0], dice.results[-1]
        if (low == least or (is_open_below and low < least)) and (
            high == most or (is_open_above and high > most)
        ):
            return dice
    # A list may be 66 rows long. Any other table that ends there is read as tens and units.
    return RowDice("d66", range(1, 67)) if most == len(spans) == 66 else RowDice.parse(f"d{most}")


def tidy(cell: str) -> str:
    return " ".join(re.sub("[\ufeff\u200b\x1a]", "", cell).split())
