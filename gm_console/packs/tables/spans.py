"""A row's numbers, however they are written: `3`, `1-2`, `8+`, or a spreadsheet's `2-Jan`."""

import re
from typing import NamedTuple

_DASH = "[-–—−‐‑]"
_NUMBER = "[0-9]{1,6}"
_SIGNED = f"[-+]?{_NUMBER}"
_RANGE = rf"({_SIGNED}) ?(?:-|\.\.\.?|…|to|до) ?({_SIGNED})"
_OR_MORE = rf"({_SIGNED}) ?(?:\+|(?:or|and|и|или) (?:more|higher|up|above|выше|больше|более))"
_OR_LESS = rf"({_SIGNED}) ?(?:-|(?:or|and|и|или) (?:less|lower|below|ниже|меньше|менее))"
LEADING = re.compile(
    rf"(?P<span>[-−]?{_NUMBER}(?: ?{_DASH} ?[-−]?{_NUMBER}| to [-−]?{_NUMBER}|\+|{_DASH}(?=[ :]))?)"
    rf"(?:(?P<mark>[.):](?![0-9])| {_DASH}(?= )) ?| )(?P<text>.*)"
)
"""A line of a numbered list."""
_MONTHS = (
    "jan|янв",
    "feb|фев",
    "mar|мар",
    "apr|апр",
    "may|ма[йя]",
    "jun|июн",
    "jul|июл",
    "aug|авг",
    "sep|сен",
    "oct|окт",
    "nov|ноя",
    "dec|дек",
)
_FIRST_YEAR = 1932
"""A spreadsheet takes `1-40` for January 1940, since no month has a 40th day."""


class RowSpan(NamedTuple):
    """`None` is an open end."""

    low: int | None
    high: int | None


def read_span(cell: str) -> RowSpan | None:
    text = re.sub(_DASH, "-", cell.lower()).strip("'=\" ").rstrip(".):")
    if one := re.fullmatch(rf"({_SIGNED})(?:[.,]0+)?", text):
        return RowSpan(int(one[1]), int(one[1]))
    if not re.search("[0-9]", text[:12]):
        return None
    if both := re.fullmatch(_RANGE, text):
        first, last = int(both[1]), int(both[2])
        return RowSpan(first, abs(last) if first >= 0 else last)  # `1--2` has a long dash.
    if low := re.fullmatch(_OR_MORE, text) or re.fullmatch(rf"(?:≥|>=) ?({_NUMBER})", text):
        return RowSpan(int(low[1]), None)
    if high := re.fullmatch(_OR_LESS, text) or re.fullmatch(rf"(?:≤|<=) ?({_NUMBER})", text):
        return RowSpan(None, int(high[1]))
    if beyond := re.fullmatch(rf"([<>]) ?({_SIGNED})", text):
        edge = int(beyond[2])
        return RowSpan(edge + 1, None) if beyond[1] == ">" else RowSpan(None, edge - 1)
    if re.fullmatch(rf"{_NUMBER}(?:, ?{_NUMBER})+", text):
        numbers = list(map(int, text.split(",")))
        is_run = numbers == list(range(numbers[0], numbers[0] + len(numbers)))
        return RowSpan(numbers[0], numbers[-1]) if is_run else None
    return RowSpan(min(ends), max(ends)) if (ends := _behind_date(text)) else None


def _behind_date(text: str) -> list[int]:
    """The two numbers that a spreadsheet made a date of. The lower was the first."""
    parts = re.split("[-./ ]+", text.removesuffix(" 00:00:00"))
    if len(parts) > 3 or not all(re.fullmatch(r"[0-9]{1,4}|[^\W\d]+", part) for part in parts):
        return []
    numbers = [int(part) for part in parts if part.isdecimal()]
    months = [n for part in parts for n, name in enumerate(_MONTHS, 1) if re.match(name, part)]
    years = [number for number in numbers if number >= _FIRST_YEAR]
    ends = [number for number in numbers if number not in years] + months
    if len(ends) != 2 or len(ends + years) != len(parts) or not (months or years):
        return []
    return [max(ends), years[0] % 100] if years and years[0] < 2000 else ends
