"""Lines of toned, clickable text. Nothing here reads markup, so users' text stays text."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from rich.cells import cached_cell_len, cell_len, chop_cells, set_cell_size

from gm_console.ui.requests import Click

_STOPS = (*".,;:!?)»",)
_WORDS = re.compile(r"[^ ]+ *| +")
_BETWEEN_CLAUSES = " · "


class Span(NamedTuple):
    text: str
    tone: str = ""
    click: Click | None = None
    current: bool = False
    """Whether it is the one chosen among its like, and so should be kept in sight."""
    parts_clauses: bool = False
    is_under_box: bool = False
    """Whether a text field of Textual's lies over it."""


Line = list[Span]


def width_of(line: Line) -> int:
    return sum([cached_cell_len(span.text) for span in line])


def fit(text: str, width: int, align: str = "<") -> str:
    """Exactly `width` cells, with an ellipsis if something had to go."""
    spare = width - cell_len(text)
    if spare < 0:
        return set_cell_size(text, width - 1) + "…" if width > 0 else ""
    left = {"<": 0, "^": spare // 2, ">": spare}[align]
    return " " * left + text + " " * (spare - left)


def fit_name(name: str, width: int) -> str:
    """Like `fit`, but a number at the end survives: it is what tells bandits apart."""
    stem, _, number = name.rpartition(" ")
    if cell_len(name) > width > len(number) + 2 and number.isdecimal():
        return fit(stem, width - len(number)) + number
    return fit(name, width)


def fit_line(line: Line, width: int) -> Line:
    spare = width - width_of(line)
    if spare >= 0:
        return [*line, Span(" " * spare)]
    fitted: Line = []
    for span in line:
        room = width - width_of(fitted)
        if cell_len(span.text) >= room:
            return [*fitted, span._replace(text=fit(f"{span.text}  ", room))]
        fitted.append(span)
    return fitted


def cut_short(lines: list[Line], height: int, width: int) -> list[Line]:
    """With an ellipsis if some had to go."""
    shown = lines[: max(0, height)]
    if shown and shown != lines:
        shown[-1] = fit_line([*shown[-1], Span(" …", "dim")], width)
    return shown


def wrap(line: Line, width: int, indent: int = 0) -> list[Line]:
    """Break at spaces. Lines after the first are indented."""
    if width_of(line) <= width:
        return [line]
    indent = indent if width > 2 * indent else 0
    lines: list[Line] = [[]]
    used = 0
    for span, following in pairwise([*line, Span("")]):
        words = _WORDS.findall(span.text)
        for left, word in enumerate(words, 1 - len(words)):
            # A comma after a link stays with it.
            stop = int(not left and word[-1] != " " and following.text.startswith(_STOPS))
            too_long = cell_len(word.rstrip(" ")) > width - indent
            for piece in chop_cells(word, max(2, width - indent)) if too_long else [word]:
                if (
                    used + cell_len(piece.rstrip(" ")) + stop * (not too_long) > width
                    and piece.strip()
                ):
                    lines.append([Span(" " * indent)])
                    used = indent
                text = piece if used + cell_len(piece) <= width else piece.rstrip(" ")
                used += cell_len(piece)
                if (current := lines[-1]) and current[-1][1:] == span[1:]:
                    text = current.pop().text + text
                lines[-1].append(span._replace(text=text))
    return lines


def wrap_clauses(line: Line, width: int, indent: int = 0, spare: int = 0) -> list[Line]:
    """Break between `joined` clauses, so that a sum stays whole, if `spare` more lines allow it."""
    plain = wrap(line, width, indent)
    if not plain[1:] or width <= 2 * indent:
        return plain
    clauses: list[Line] = [[]]
    for span in line:
        if span.parts_clauses:
            clauses.append([])
        clauses[-1].append(span)
    lines = wrap(clauses[0], width, indent)
    for clause in clauses[1:]:
        if width_of(lines[-1] + clause) <= width:
            lines[-1] += clause
        else:
            lines += wrap([Span(" " * indent), *clause[1:]], width, indent)
    return lines if len(lines) <= len(plain) + spare else plain


def flow(chips: Iterable[Line], width: int, gap: int = 2) -> list[Line]:
    """As many whole chips to a line as fit."""
    lines: list[Line] = []
    used = width
    for chip in chips:
        size = width_of(chip)
        if used + gap + size > width:
            lines += wrap(list(chip), width)
            used = size
        else:
            lines[-1] += [Span(" " * gap), *chip]
            used += gap + size
    return lines


def joined(spans: Iterable[Span], separator: str = _BETWEEN_CLAUSES) -> Line:
    line: Line = []
    between = Span(separator, "dim", parts_clauses=separator == _BETWEEN_CLAUSES)
    for span in spans:
        line += [between, span] if line else [span]
    return line


def clickable(line: Line, click: Click) -> Line:
    return [span if span.click else Span(*span[:2], click, *span[3:]) for span in line]


def key_chip(key: str, label: str, click: Click | None = None) -> Line:
    return [Span(key, "accent bold", click), Span(f" {label}", "", click)]


def current_line(lines: list[Line]) -> int | None:
    return next((y for y, line in enumerate(lines) if any(span.current for span in line)), None)
