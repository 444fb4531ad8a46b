"""The tables and lists of a Markdown or plain text file, each under its heading.

It goes line by line, because a Markdown parser ends a table at an empty line, splits `[[a|b]]`
between two cells, and takes `1-2. A pedlar` for no list at all.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from gm_console.packs.tables.building import WrittenRow, WrittenTable, numbered, tidy
from gm_console.packs.tables.grids import DICE_NAMED, GridRow, dice_in, from_grid
from gm_console.packs.tables.spans import LEADING, read_span
from gm_console.rules.core import limits

_UNREAD = re.compile(
    r"\A\s*---[ \t]*\n.*?\n---[ \t]*$|^```.*?(?:^```|\Z)|<!--.*?(?:-->|\Z)|%%.*?(?:%%|\Z)|^\^\S+$",
    re.DOTALL | re.MULTILINE,
)
"""Front matter, code, comments, and Obsidian's names for blocks."""
_HEADING = re.compile(r"#{1,6} (.+)|\*\*([^*]+)\*\*:?")
_BULLET = re.compile(r"[-*+•–—] (?:\[[ x]\] )?(.*)")
_RULE = re.compile(r"[-=_*|:+ ]{3,}")
_BAR = re.compile(r"(?<!\\)\|(?![^\[\]|]*\]\])")
_MARKUP = re.compile(r"[*_`<&\\]|\]\(|~~")


@dataclass
class _Section:
    title: str = ""
    grids: list[list[GridRow]] = field(default_factory=list)
    heads: set[int] = field(default_factory=set)
    """The lines of the rows that have a rule under them."""
    items: list[WrittenRow] = field(default_factory=list)
    prose: list[WrittenRow] = field(default_factory=list)


def from_document(text: str, is_markdown: bool) -> Iterator[WrittenTable]:
    """A table's name is its heading, or else its column's, or else empty."""
    sections = _sections(_UNREAD.sub(lambda found: "\n" * found[0].count("\n"), text))
    has_marks = any(section.grids or section.items for section in sections)
    for section in sections:
        found = [_of_grid(grid, section.heads) for grid in section.grids]
        tables = [each for each in found if each.rows]
        if section.items and not tables:
            rows = numbered(section.items)
            if rows[0].span is not None:
                rows = _with_bare_numbers(section)
            tables = [WrittenTable({}, rows=rows)]
        elif not tables and section.prose and not (has_marks and is_markdown):
            tables = [WrittenTable({}, rows=numbered(_without_title(section)))]
        above = [row for row in section.prose if tables and row.line < tables[0].rows[0].line]
        if above and not (section.title or is_markdown):
            section.title = str(above[0].text)
        title = DICE_NAMED.sub("", section.title).replace("()", "").strip(" :-–—,")
        for table in tables:
            hints = [section.title, *(str(row.text) for row in above if len(row.text) < 30)]
            table.dice = table.dice or next(filter(None, map(dice_in, hints)), "")
            column = table.name.get("en", "") if tables[1:] or section.title else ""
            table.name = {"en": tidy(column if column and (tables[1:] or not title) else title)}
            yield table


def _sections(text: str) -> list[_Section]:
    sections, last, indent = [_Section()], "", 0
    for number, raw in enumerate(text.split("\n"), 1):
        section, line = sections[-1], tidy(raw).lstrip("> ")
        if not line:
            continue
        cells = _cells(line) if line.startswith("|") or last == "grid" or _is_barred(line) else []
        if _RULE.fullmatch(line):
            if last == "grid" and "-" in line:
                _mark_head(section)
            elif last == "prose" and section.prose[-1].line == number - 1:
                sections.append(_Section(str(section.prose.pop().text)))
                last = ""
            continue
        if heading := _HEADING.fullmatch(line):
            sections.append(_Section(plain((heading[1] or heading[2]).rstrip("# "))))
            last = ""
        elif cells[1:] or line.startswith("|"):
            section.grids += [] if last == "grid" else [[]]
            section.grids[-1] += [(number, cells)] if any(cells) else []
            last = "grid"
        elif last == "item" and _indent(raw) > indent + 1 and not _is_numbered(line):
            before = section.items[-1]
            more = bullet[1] if (bullet := _BULLET.fullmatch(line)) else line
            glue = "; " if bullet else " "
            section.items[-1] = before._replace(text=f"{before.text}{glue}{plain(more)}")
        elif (bullet := _BULLET.fullmatch(line)) or _is_numbered(line):
            section.items.append(WrittenRow(number, None, plain(bullet[1] if bullet else line)))
            last, indent = "item", _indent(raw)
        elif line.endswith(":") and (not section.title or section.items or section.prose):
            sections.append(_Section(plain(line)))
            last = ""
        else:
            section.prose.append(WrittenRow(number, None, plain(line)))
            last = "prose"
    return sections


def _indent(raw: str) -> int:
    return len(raw.expandtabs(4)) - len(raw.expandtabs(4).lstrip())


def _is_numbered(line: str) -> bool:
    found = LEADING.fullmatch(line)
    return bool(found and (found["mark"] or not found["span"].isdecimal()))


def _is_barred(line: str) -> bool:
    """A row with no bar at either end."""
    first, *rest = _BAR.split(line, 1)
    return bool(rest and (read_span(first.strip()) or dice_in(first)))


def _cells(line: str) -> list[str]:
    return [plain(cell.strip()) for cell in _BAR.split(line.removeprefix("|").removesuffix("|"))]


def _mark_head(section: _Section) -> None:
    """A new heading begins a new table, unless it repeats the last one's and its rows go on."""
    if not (grid := section.grids[-1]):
        return
    section.heads.add(grid[-1][0])
    if grid[1:] and grid[-1][1] != grid[0][1]:
        section.grids.append([grid.pop()])


def _of_grid(grid: list[GridRow], heads: set[int]) -> WrittenTable:
    has_head = bool(grid) and grid[0][0] in heads and not read_span(grid[0][1][0])
    if not grid[has_head:]:
        return WrittenTable({})
    table = from_grid(grid[has_head:], grid[0] if has_head else None)
    names = [cell for cell in grid[0][1] if has_head and cell and not dice_in(cell)]
    table.name = {"en": names[-1] if names else ""}
    return table


def _with_bare_numbers(section: _Section) -> list[WrittenRow]:
    """`3 A bear` between `1-2 A pedlar` and `4-6 A ferry` is one of them."""
    bare = [row for row in section.prose if LEADING.fullmatch(str(row.text))]
    section.prose = [row for row in section.prose if not LEADING.fullmatch(str(row.text))]
    return numbered(sorted([*section.items, *bare], key=lambda row: row.line), surely=True)


def _without_title(section: _Section) -> list[WrittenRow]:
    """A bare list's first line is its title if it names dice, or stands apart from the rest."""
    first, *rest = rows = section.prose
    if section.title or not rest:
        return rows
    is_apart = rest[1:] and rest[0].line - first.line > 1 == rest[1].line - rest[0].line
    is_apart = is_apart and rest[-1].line - rest[0].line == len(rest) - 1
    is_over_numbers = not LEADING.fullmatch(str(first.text)) and numbered(rest)[0].span is not None
    return rest if is_apart or is_over_numbers else rows


def plain(text: str) -> str:
    """Without emphasis and the like."""
    if not _MARKUP.search(text) or len(text) > 2 * limits.LINE:
        return text
    tokens = _markdown().parseInline(text)[0].children or []
    return tidy(re.sub(r"\bdice: ?|<br ?/?>", " ", "".join(each.content for each in tokens)))


@cache
def _markdown() -> Any:
    from markdown_it import MarkdownIt

    return MarkdownIt().enable("strikethrough")
