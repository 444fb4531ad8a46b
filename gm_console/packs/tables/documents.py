"""The tables and lists of a Markdown or plain text file, each under its title."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median
from typing import Literal

from gm_console.packs.markdown import SourceLine, plain, source_lines, with_wiki_links
from gm_console.packs.tables.building import WrittenRow, WrittenTable, numbered, tidy
from gm_console.packs.tables.grids import DICE_NAMED, GridRow, add_or_continue, dice_in, from_grid
from gm_console.packs.tables.spans import LEADING, read_span
from gm_console.rules.core import limits

_BOLD = re.compile(r"(\*\*|__)[^*_]+\1:?")
_OTHER_BULLET = re.compile(r"[•–—·◦] ?(?=\D)|[•–—·◦] ")
_RULE = re.compile(r"[-=_*|:+ ]{3,}")
_BAR = re.compile(r"(?<!\\)\|(?![^\[\]|]*\]\])")
_DICE_ROLLER = re.compile(r"\bdice(?:-mod|[-+])?: ?(?:(\[\[[^\[\]|]+)\]\]\|(\w[\w ]*))?")
_ASKS_TO_ROLL = re.compile(r"(?i)^(?:(?:roll|брось(?:те)?)\b.*|бросок$|(?:table|таблица): *)")
_LONGEST_TITLE, _FULL_LINE = 40, 55
_DICE_SIZES = (4, 6, 8, 10, 12, 20, 30, 36, 50, 66, 100)


@dataclass
class _Passage:
    """A run of lines of one kind."""

    kind: Literal["grid", "items", "prose"]
    lines: list[SourceLine]
    anchor: str = ""

    @property
    def is_numbered(self) -> bool:
        return 2 * sum(_is_numbered(_words(line.text)) for line in self.lines) >= len(self.lines)


@dataclass
class _Section:
    title: str = ""
    outer: str = ""
    """The heading that it is under, if its own title is only a line in bold or with a colon."""
    passages: list[_Passage] = field(default_factory=list)

    @property
    def last(self) -> _Passage:
        return self.passages[-1] if self.passages else _Passage("prose", [])

    def add(self, kind: Literal["grid", "items", "prose"], line: SourceLine) -> None:
        if not self.passages or self.last.kind != kind or self.last.anchor:
            self.passages.append(_Passage(kind, []))
        self.last.lines.append(line)

    def name_last(self, anchor: str) -> None:
        """Of several tables in a row, only the last."""
        lines = self.last.lines
        if start := max((at for at, line in enumerate(lines) if line.kind == "head"), default=0):
            self.passages.append(_Passage("grid", lines[start:]))
            del lines[start:]
        self.last.anchor = anchor


def from_document(text: str, stem: str, is_markdown: bool) -> list[WrittenTable]:
    """A table that has no title of its own is left without a name."""
    sections = _sections(source_lines(text))
    kinds = [passage.kind for section in sections for passage in section.passages]
    reads_prose = not is_markdown or set(kinds) == {"prose"}
    found: list[tuple[WrittenTable, _Passage]] = []
    for section in sections:
        own = list(_tables_in(section, reads_prose, is_markdown))
        untitled = [table for table, _ in own if not (table.name or table.doubt)]
        for table, passage in own:
            _name(table, section, is_alone=not untitled[1:])
            marks = [f"^{passage.anchor}"] if passage.anchor else []
            marks += [section.title] if section.title else []
            columns = ["", *(f"|{head}" for head in table.heads[:1])]
            table.anchors = [f"{stem}#{mark}{column}" for mark in marks for column in columns]
            table.rows = [
                row._replace(text=str(row.text).replace("[[#", f"[[{stem}#")) for row in table.rows
            ]
            table.is_plain = _is_rolled(table, passage) or passage.kind == "grid" or not kinds[1:]
            found.append((table, passage))
    has_dice = any(t.dice or (t.is_numbered and p.kind == "grid") for t, p in found)
    for table, passage in found:
        if has_dice and not (_is_rolled(table, passage) or table.doubt):
            table.doubt = "not_a_table_list"
    return [table for table, _ in found]


def _is_rolled(table: WrittenTable, passage: _Passage) -> bool:
    """Steps are numbered too, but seldom up to a number that a die has."""
    if table.dice or passage.anchor:
        return True
    is_counted = [row.span for row in table.rows] == [str(n + 1) for n in range(len(table.rows))]
    if passage.kind == "grid" or not is_counted:
        return table.is_numbered
    return len(table.rows) in _DICE_SIZES


def _name(table: WrittenTable, section: _Section, is_alone: bool) -> None:
    own = table.name.get("en", "")
    table.dice = table.dice or dice_in(own) or dice_in(section.title)
    titles = [own, *([section.title, section.outer] if is_alone else [])]
    name = next(filter(None, map(without_dice, titles)), "")
    table.name = {"en": name} if name else {}
    table.under = without_dice(section.title) or without_dice(section.outer)


def without_dice(title: str) -> str:
    bare = re.sub(r"\(\s*\)|\[\s*\]", "", DICE_NAMED.sub("", title))
    return _ASKS_TO_ROLL.sub("", tidy(bare).strip(" :-–—,.#"))


def _words(text: str) -> str:
    def linked(found: re.Match[str]) -> str:
        return f"{found[1]}|{found[2]}]]" if found[1] else ""

    return tidy(_DICE_ROLLER.sub(linked, plain(with_wiki_links(text, only="^")))).replace(
        "|]]", "]]"
    )


def _sections(lines: Iterable[SourceLine]) -> list[_Section]:
    sections, heading = [_Section()], ""
    for line, following in pairwise([*lines, SourceLine(0, "prose")]):
        section, text = sections[-1], tidy(line.text)
        before = section.last.lines[-1] if section.last.lines else None
        if line.kind == "anchor":
            section.name_last(text)
        elif line.kind == "heading":
            sections.append(_Section(heading := _words(text)))
        elif cells := _cells(line, is_in_grid=section.last.kind == "grid"):
            section.add("grid", line._replace(cells=cells))
        elif _RULE.fullmatch(text):
            continue
        elif line.kind == "nested" and before and section.last.kind == "items":
            section.last.lines[-1] = _extended(before, "; ", text)
        elif line.kind == "item" or _is_numbered(text) or _OTHER_BULLET.match(text):
            bullet = re.match(r"\[[ x]\] ", text) or _OTHER_BULLET.match(text)
            section.add("items", line._replace(text=text[bullet.end() :] if bullet else text))
        elif before and _is_wrapped(before, line, following):
            section.last.lines[-1] = _extended(before, " ", text)
        elif _is_a_title(line, following):
            sections.append(_Section(_words(text), heading))
        elif line.kind == "more" and before and section.last.kind == "items":
            if LEADING.fullmatch(text) and _is_numbered(before.text):
                section.add("items", line)
            else:
                section.last.lines[-1] = _extended(before, " ", text)
        else:
            section.add("prose", line._replace(text=text))
    return sections


def _extended(item: SourceLine, glue: str, text: str) -> SourceLine:
    """Past the limit it is refused anyway."""
    is_full = len(item.text) > 2 * limits.LINE
    return item if is_full else item._replace(text=f"{item.text}{glue}{text}")


def _is_wrapped(row: SourceLine, line: SourceLine, following: SourceLine) -> bool:
    """The rest of a numbered row, set in under it."""
    is_under = line.indent > row.indent and bool(LEADING.fullmatch(row.text))
    is_lazy = row.text.startswith("1. ") and following.text.startswith("1. ")
    return (is_under or (is_lazy and line.kind == "more")) and not LEADING.fullmatch(line.text)


def _is_a_title(line: SourceLine, following: SourceLine) -> bool:
    if line.kind == "more":  # The parser takes a title straight under a list for part of an item.
        return following.kind == "item" and following.text.startswith("1. ")
    is_short = len(line.text) <= limits.NAME and not (line.text[:1].islower() and ". " in line.text)
    return is_short and (line.text.endswith(":") or bool(_BOLD.fullmatch(line.text)))


def _is_numbered(line: str) -> bool:
    found = LEADING.fullmatch(line)
    return bool(found and (found["mark"] or not found["span"].lstrip("-−").isdecimal()))


def _cells(line: SourceLine, is_in_grid: bool) -> tuple[str, ...]:
    """People leave out the rule under the headings, and leave empty lines between rows."""
    cells = line.cells
    if line.kind == "prose" and "|" in line.text:
        parts = _BAR.split(line.text.removeprefix("|").removesuffix("|"))
        first = parts[0].strip()
        is_row = parts[1:] and (is_in_grid or read_span(first) or dice_in(first))
        cells = tuple(parts) if line.text.startswith("|") or is_row else ()
    return tuple(_words(cell.strip()) for cell in cells)


def _tables_in(
    section: _Section, reads_prose: bool, is_markdown: bool
) -> Iterator[tuple[WrittenTable, _Passage]]:
    passages = _with_bare_numbers(section.passages)
    has_grid = any(passage.kind == "grid" for passage in passages)
    has_marks = any(passage.kind != "prose" for passage in passages)
    for before, passage in pairwise([_Passage("items", []), *passages]):
        if passage.kind == "grid":
            tables = _of_grid(passage.lines)
        elif passage.kind == "items":
            tables = [WrittenTable({}, rows=numbered(_rows(passage.lines), passage.is_numbered))]
            tables[0].doubt = "not_a_table_list" if has_grid and not passage.is_numbered else ""
        else:
            is_read = reads_prose and not has_marks
            tables = list(_bare_lists(passage.lines, section.title, is_markdown)) if is_read else []
        caption = _words(before.lines[-1].text) if before.kind == "prose" else ""
        for table in tables[:1] if len(caption) <= _LONGEST_TITLE else ():
            table.dice = table.dice or dice_in(caption)
            if not is_markdown and without_dice(caption) and not table.name:
                table.name = {"en": caption}
        yield from ((table, passage) for table in tables)


def _with_bare_numbers(passages: list[_Passage]) -> list[_Passage]:
    """`3 A bear` beside `1-2 A pedlar` and `4-6 A ferry` is one of them."""
    if not any(each.kind == "items" and each.is_numbered for each in passages):
        return passages
    joined = _Section()
    for passage in passages:
        for line in passage.lines:
            is_item = passage.kind == "prose" and LEADING.fullmatch(line.text)
            joined.add("items" if is_item else passage.kind, line)
        joined.last.anchor = passage.anchor
    return joined.passages


def _rows(lines: list[SourceLine]) -> list[WrittenRow]:
    return [WrittenRow(line.number, None, _words(line.text)) for line in lines]


def _of_grid(lines: list[SourceLine]) -> list[WrittenTable]:
    grids: list[tuple[GridRow | None, list[GridRow]]] = [(None, [])]
    for line, following in pairwise([*lines, SourceLine(0, "row")]):
        row = line.number, list(line.cells)
        if line.kind == "head" or _is_a_rule(following.cells):
            is_head = any(line.cells) and not read_span(line.cells[0])
            grids.append((row, []) if is_head else (None, [row] if any(line.cells) else []))
        elif any(line.cells) and not _is_a_rule(line.cells):
            grids[-1][1].append(row)
    tables: list[WrittenTable] = []
    for head, rows in (grid for grid in grids if grid[1]):
        for table in from_grid(rows, head):
            add_or_continue(tables, table)
    return tables


def _is_a_rule(cells: tuple[str, ...]) -> bool:
    return bool(cells) and all(re.fullmatch(":?-+:?", cell) for cell in cells)


def _bare_lists(lines: list[SourceLine], title: str, is_markdown: bool) -> Iterator[WrittenTable]:
    """A line is a row, and empty lines part lists that each have a title."""
    if _is_running_text(lines, is_markdown):
        yield WrittenTable({}, rows=_rows(lines), doubt="not_a_table_prose")
        return
    starts = [at for at, line in enumerate(lines) if line.is_after_gap or not at]
    groups = [_rows(lines[start:end]) for start, end in pairwise([*starts, len(lines)])]
    over, under = groups[::2], groups[1::2]
    if len(over) == len(under) and all(
        not first[1:] and _may_head(first[0]) and second[1:]
        for first, second in zip(over, under, strict=True)
    ):
        groups = [first + second for first, second in zip(over, under, strict=True)]
    elif not (groups[1:] and all(group[2:] and _may_head(group[0]) for group in groups)):
        first, *rest = rows = _rows(lines)
        names_dice = (
            _may_head(first)
            and DICE_NAMED.match(str(first.text))
            and not any(DICE_NAMED.search(str(row.text)) for row in rest)
        )
        is_over_numbers = rest and not LEADING.fullmatch(str(first.text)) and numbered(rest)[0].span
        if title or not (is_over_numbers or (names_dice and rest)):
            yield WrittenTable({}, rows=numbered(rows))
            return
        groups = [rows]
    for first, *rest in groups:
        yield WrittenTable({"en": str(first.text)}, rows=numbered(rest))


def _may_head(row: WrittenRow) -> bool:
    text = str(row.text)
    return len(text) <= _LONGEST_TITLE and text[-1:] not in ".!?,;" and not LEADING.fullmatch(text)


def _is_running_text(lines: list[SourceLine], is_markdown: bool) -> bool:
    """Its sentences run on from line to line or, in Markdown, it has paragraphs."""
    joints = [pair for pair in pairwise(lines) if pair[1].number == pair[0].number + 1]
    run_on = sum(
        len(line.text) > _FULL_LINE and line.text[-1] not in ".!?" and following.text[:1].islower()
        for line, following in joints
    )
    if 3 * run_on > len(lines) and any(line.text.endswith(".") for line in lines):
        return True
    is_long = median(len(line.text) for line in lines) > _FULL_LINE
    is_numbered = bool(LEADING.fullmatch(lines[-1].text) and lines[1:])
    return is_markdown and not joints and not is_numbered and (is_long or not lines[2:])
