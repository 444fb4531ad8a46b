"""Content packs: the starter pack, and the GM's own in the saves folder."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gm_console.rules.core.content import Content, entry_named, in_language
from gm_console.rules.core.event import Event, Remark
from gm_console.rules.core.fields import Words
from gm_console.rules.core.pack import Pack, Packed
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.tables import Table, TableIndex
from gm_console.rules.improvising.drawing import endless_rows
from gm_console.storage.atomic import refusing, write_atomically
from gm_console.storage.brought_tables import TABLES_FOLDER, BroughtTables, table_files
from gm_console.storage.user_files import check_not_garbled, read_text

if TYPE_CHECKING:
    from gm_console.packs.tables.files import TableFile

STARTER = Path(__file__).parents[1] / "data"
_TABLE_FILES = (".md", ".markdown", ".txt", ".csv", ".tsv", ".json")
_LOOKS_LIKE_TOML = re.compile(r"^[ \t]*\[\[\w+\]\]\s+\w[\w.]* *=", re.MULTILINE)
_MOST_TOLD, _MOST_FAULTS = 12, 100


class PackRead(Remark, kind="pack"):
    file: str
    replaces: bool
    archetypes: int
    foes: int
    animals: int
    goods: int
    moves: int
    seasons: int = 0
    months: int = 0
    tables: int = 0
    gm_moves: int = 0
    allies: int = 0


class TableRead(Remark, kind="table_read"):
    name: dict[str, str]
    dice: str
    rows: int


class TablesRead(Remark, kind="tables_read"):
    file: str
    replaces: bool
    count: int
    foes: int


class PartLeftOut(Remark, kind="part_left_out", tone="warn"):
    cause: Any


class StarterReplaced(Remark, kind="starter_replaced", tone="warn"):
    names: list[dict[str, str]]


class TableRemoved(Remark, kind="table_removed"):
    name: dict[str, str]


class EndlessTable(Remark, kind="endless_table", tone="warn"):
    name: dict[str, str]
    row: str


class LinksAstray(Remark, kind="links_astray", tone="warn"):
    names: list[str]


def _of_toml(text: str, file: str = "") -> Pack:
    """With no file, it is the starter pack."""
    from gm_console.packs.pack_file import parse_pack  # The first frame seldom needs a pack.

    kinds = starter().archetypes if file else []
    return parse_pack(text, file or "starter", [c for kind in kinds for c in kind.counters])


@cache
def starter() -> Pack:
    text = "\n".join(path.read_text("utf-8") for path in sorted(STARTER.glob("starter*.toml")))
    return _of_toml(text)


def starter_table(name: str) -> Table | None:
    return _starter_tables().named(name)


@cache
def _starter_tables() -> TableIndex:
    return TableIndex(starter().tables)


@lru_cache(maxsize=1)
def _parsed(text: str, file: str) -> "Pack | TableFile":
    """Notepad saves a pack as `pack.toml.txt`, and that is a pack still."""
    if file.lower().endswith(".toml") or _LOOKS_LIKE_TOML.search(text):
        return _of_toml(text, file)
    if not file.lower().endswith(_TABLE_FILES):
        raise Refusal("unknown_format", file=file)
    from gm_console.packs.tables.files import read_tables

    return read_tables(text, file, starter_table)


def tables_in(path: Path) -> "TableFile | None":
    """`None` for a TOML pack."""
    found = _parsed(read_text(path), path.name)
    return None if isinstance(found, Pack) else found


def table_remarks(tables: list[Table], others: list[Table]) -> Iterator[Event]:
    """What the GM should know of these tables, beside those that are there already."""
    replaced = (starter_table(name) for table in tables for name in table.names)
    if names := {id(table): dict(table.name.items()) for table in replaced if table}:
        yield StarterReplaced(names=list(names.values()))
    known = TableIndex([*tables, *others])
    for table, row in endless_rows(known, tables)[:_MOST_TOLD]:
        yield EndlessTable(name=dict(table.name.items()), row=row.span)
    links = (link for table in tables for row in table.linking_rows for link in row.links)
    if astray := [link for link in dict.fromkeys(links) if not known.linked(link)]:
        yield LinksAstray(names=astray[:_MOST_TOLD])


def _installed(path: Path) -> Pack:
    if path.suffix == ".toml":
        return _of_toml(read_text(path), path.name)
    with refusing("cannot_read", path):
        stored = path.read_bytes()
    try:
        return Pack.model_validate_json(stored)
    except ValueError:
        raise Refusal("tables_damaged", path=str(path)) from None


class OddPrice(Remark, kind="odd_price", tone="warn"):
    move: str
    name: str


class Packs:
    """A TOML pack is kept as it is. A file of tables is kept as JSON, which loads at once."""

    def __init__(self, folder: Path, brought: BroughtTables | None = None) -> None:
        self.folder, self._brought = folder, brought
        self._read: dict[Path, tuple[int, Pack | Refusal]] = {}

    def library(self, own: Content, kept: Content, language: str) -> Packed:
        """In order: the campaign's own, the GM's packs, what was kept, and the starter pack."""
        brought = self._brought.packs.values() if self._brought else ()
        packs = (*self._tables().values(), *self._toml(), *brought)
        return Packed.of(
            [own, *(p for p in packs if isinstance(p, Pack)), kept], starter(), language
        )

    def problems(self) -> list[Refusal]:
        """Files of tables are not read just for this, so that they cost a start nothing."""
        tables = [
            pack
            for path, (_, pack) in self._read.items()
            if path.suffix == ".json" and path.exists()
        ]
        return [pack for pack in [*self._toml(), *tables] if isinstance(pack, Refusal)]

    def installing(
        self, path: Path, choices: Mapping[str, str] | None = None
    ) -> tuple[list[Event], Callable[[], None]]:
        """What a pack brings, and how to put it in over an earlier one with the same file name."""
        found = _parsed(text := read_text(path), path.name)
        if isinstance(found, Pack):
            pack, target, left_out = found, self.folder / f"{path.stem}.toml", []
            counts = {section: len(entries) for section, entries in pack}
            counts["moves"] = len(list(pack.every_move))
            head: Event = PackRead(file=path.name, replaces=target.exists(), **counts)
        else:
            pack, left_out = found.chosen(path.name, choices or {}), found.left_out
            target = self.folder / TABLES_FOLDER / f"{path.name.lstrip('.')}.json"
            text = pack.model_dump_json(exclude_defaults=True)
            counts = {"count": len(pack.tables), "foes": len(pack.foes)}
            head = TablesRead(file=path.name, replaces=target.exists(), **counts)
        for entry in (entry for _, entries in pack for entry in entries):
            for name in entry.name.values():
                check_not_garbled(name.replace("?", ""))
                Words(is_name=True).check("name", name)
        told = [head, *self._odd_prices(pack)]
        told += [
            TableRead(
                name=dict(each.name.items()), dice=each.thrown_with.notation, rows=len(each.rows)
            )
            for each in pack.tables[:_MOST_TOLD]
        ]
        told += (
            [PartLeftOut(cause=each) for each in left_out[:_MOST_FAULTS]] if choices is None else []
        )
        told += table_remarks(pack.tables, self._all().tables) if pack.tables else ()
        return told, partial(self._write, target, text)

    def _write(self, target: Path, text: str) -> None:
        with refusing("cannot_save", self.folder):
            target.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(target, text.encode(), target.with_suffix(".previous"))

    def _all(self) -> Packed:
        return self.library(Content(), Content(), "en")

    def installed_tables(self) -> Iterator[tuple[Table, str]]:
        """Each with the name of its file, which is empty if it came with the campaign's export."""
        for path, pack in self._tables().items():
            yield from ((each, path.stem) for each in getattr(pack, "tables", ()))
        for pack in self._brought.packs.values() if self._brought else ():
            yield from ((each, "") for each in pack.tables)

    def removing(self, name: str) -> tuple[list[Event], Callable[[], None]]:
        """A table goes from every file that has its name, so that no older one comes back."""
        found = [table for table, _ in self.installed_tables() if table.language_of(name)]
        if not found:
            raise Refusal("table_not_removable", name=name)

        def without(pack: Pack) -> Pack:
            others = [each for each in pack.tables if not each.language_of(name)]
            return pack.model_copy(update={"tables": others})

        def remove() -> None:
            for path, pack in self._tables().items():
                if isinstance(pack, Pack) and (rest := without(pack)) != pack:
                    installed = path.stat().st_mtime_ns
                    self._write(path, rest.model_dump_json(exclude_defaults=True))
                    os.utime(path, ns=(installed, installed))  # It keeps its place in the order.
                    del self._read[path]
            if self._brought:
                self._brought.change(without)

        return [TableRemoved(name=dict(found[0].name.items()))], remove

    def _odd_prices(self, pack: Content) -> Iterator[Event]:
        """Not refused, since a counter can also be given to a hero by hand."""
        kinds = [*pack.archetypes, *self._all().archetypes]
        counters = [counter for kind in kinds for counter in kind.counters]
        for move in (move for kind in pack.archetypes for move in kind.moves if move.spends):
            if not any(entry_named(counters, name) for name in move.spends.values()):
                yield OddPrice(move=in_language(move.name, ""), name=in_language(move.spends, ""))

    def _toml(self) -> list[Pack | Refusal]:
        return [self._fresh(path)[1] for path in sorted(self.folder.glob("[!.]*.toml"))]

    def _tables(self) -> dict[Path, Pack | Refusal]:
        return {path: self._fresh(path)[1] for path in table_files(self.folder)}

    def _fresh(self, path: Path) -> tuple[int, Pack | Refusal]:
        """Read again whenever the file has changed, so a pack can be edited during play."""
        changed = path.stat().st_mtime_ns if path.exists() else 0
        if path not in self._read or self._read[path][0] != changed:
            try:
                self._read[path] = changed, _installed(path)
            except Refusal as refusal:
                self._read[path] = changed, refusal
        return self._read[path]
