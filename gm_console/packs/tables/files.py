"""What a file of tables holds, and what of it could not be read."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from pathlib import PurePath
from textwrap import shorten

from gm_console.packs.tables.building import OTHER_READING, TableBuilder, WrittenTable, tidy
from gm_console.packs.tables.documents import from_document, without_dice
from gm_console.packs.tables.foundry import from_foundry
from gm_console.packs.tables.grids import ANY_RESULT
from gm_console.packs.tables.sheets import Spreadsheet
from gm_console.rules.core import limits
from gm_console.rules.core.content import FoeKind, in_language
from gm_console.rules.core.fields import Words
from gm_console.rules.core.names import fold
from gm_console.rules.core.pack import Pack
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.tables import Table, TableIndex

_SAMPLE_LINES = 50


@dataclass
class TableFile:
    tables: list[Table] = field(default_factory=list)
    foes: list[FoeKind] = field(default_factory=list)
    doubtful: list[Table] = field(default_factory=list)
    """Left out, unless the GM says that they are tables."""
    left_out: list[Refusal] = field(default_factory=list)

    def chosen(self, file: str, choices: Mapping[str, str]) -> Pack:
        """By `entry_key`, an empty choice leaves a thing out and any other takes it."""
        tables = [each for each in self.tables if choices.get(entry_key(each), "table")]
        tables += [each for each in self.doubtful if choices.get(entry_key(each))]
        foes = [each for each in self.foes if choices.get(entry_key(each), "foe")]
        if tables or foes:
            return Pack(tables=tables, foes=foes)
        if choices and (self.tables or self.foes):
            raise Refusal("nothing_ticked")
        if self.left_out[1:]:
            raise Refusal("nothing_sound", file=file, faults=self.left_out[:10])
        raise self.left_out[0] if self.left_out else Refusal("no_tables", file=file)


def entry_key(entry: Table | FoeKind) -> str:
    return in_language(entry.name, "")


def read_tables(text: str, file: str, is_starters: Callable[[str], object]) -> TableFile:
    """A fault costs only the table or the foe that it is in."""
    if "\0" in text:
        raise Refusal("left_out", file=file, cause=Refusal("not_text"))
    path, found = PurePath(file), TableFile()
    stem, kind = tidy(path.stem.replace("_", " ")), path.suffix.lower()
    lines = [
        line.strip() for line in text.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES] if line.strip()
    ]
    is_tabbed = kind == ".txt" and 2 * sum("\t" in line for line in lines) > len(lines)
    if kind == ".json":
        written = from_foundry(text, file)
    elif kind in (".csv", ".tsv") or is_tabbed:
        written = (sheet := Spreadsheet(text, file)).tables(stem)
        for foe in sheet.foes():
            found.left_out += [foe] if isinstance(foe, Refusal) else []
            found.foes += [foe] if isinstance(foe, FoeKind) else []
        if found.foes and (columns := sheet.unread_columns()):
            found.left_out.append(Refusal("columns_unread", file=file, names=columns))
    else:
        written = from_document(text, path.stem, is_markdown=kind != ".txt")
    _name_all(written, stem, is_starters)
    _build_all(written, file, found)
    if len(found.tables) == 1 and (written[0].is_plain or not is_starters(stem)):
        found.tables[0].file = stem
    return found


def _name_all(tables: list[WrittenTable], stem: str, is_starters: Callable[[str], object]) -> None:
    """By its title, or else by its column if the file has other tables, or else by the file."""
    seen: Counter[str] = Counter()
    has_several = sum(table.doubt != OTHER_READING for table in tables) > 1
    for table in sorted(tables, key=lambda table: bool(table.doubt)):
        columns = [without_dice(head) for head in table.heads if fold(head) not in ANY_RESULT]
        column = next(filter(None, columns), "") if has_several else ""
        name = without_dice(table.name.get("en", "")) or column or table.under or stem
        name = f"{stem} {name}" if name.isdecimal() and name != stem else name
        name = f"{name} ({stem})" if is_starters(name) and not table.is_plain else name
        name = shorten(name, limits.NAME - 5, placeholder="") or name[: limits.NAME - 5]
        seen[fold(name)] += 1
        table.name = {"en": f"{name} {seen[fold(name)]}" if seen[fold(name)] > 1 else name}


def _build_all(written: list[WrittenTable], file: str, found: TableFile) -> None:
    built: list[tuple[Table, str]] = []
    doubts: dict[str, list[str]] = {}
    for each in written:
        try:
            Words(is_name=True).check("name", each.name["en"])
            built.append((TableBuilder(each, file).build(), each.doubt))
        except Refusal as refusal:
            if each.doubt:
                doubts.setdefault(each.doubt, []).append(each.name["en"])
            else:
                found.left_out.append(refusal)
    linked = _linked([table for table, _ in built])
    for table, doubt in built:
        if not doubt or (doubt == "not_a_table_list" and id(table) in linked):
            found.tables.append(table)
        else:
            found.doubtful.append(table)
            doubts.setdefault(doubt, []).append(in_language(table.name, ""))
    doubts.pop(OTHER_READING, None)
    found.left_out += [Refusal(code, file=file, names=names) for code, names in doubts.items()]


def _linked(tables: list[Table]) -> Collection[int]:
    """A list that draws on a table of its file, or is drawn on by one, is a table too."""
    index, found = TableIndex(tables), set[int]()
    for table in tables:
        for link in (link for row in table.linking_rows for link in row.links):
            if other := index.linked(link):
                found |= {id(other), id(table)} if table.rows[1:] else {id(other)}
    return found
