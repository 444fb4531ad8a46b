"""Content packs: the starter pack, and the GM's own in the saves folder."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from gm_console.rules.core.content import Content, CustomMove, entry_named, in_language
from gm_console.rules.core.event import Event, Remark
from gm_console.rules.core.fields import Words
from gm_console.rules.core.pack import Pack, Packed
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.tables import Table, TableIndex
from gm_console.rules.improvising.drawing import endless_rows
from gm_console.storage.atomic import refusing, write_atomically
from gm_console.storage.user_files import check_not_garbled, read_text

STARTER = Path(__file__).parents[1] / "data"
_TABLE_FILES = (".md", ".markdown", ".txt", ".csv", ".tsv")
_LOOKS_LIKE_TOML = re.compile(r"^[ \t]*\[\[\w+\]\]\s+\w[\w.]* *=", re.MULTILINE)
_MOST_TOLD = 12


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


class TableRead(Event, kind="table_read"):
    name: dict[str, str]
    dice: str
    rows: int


class TablesRead(Remark, kind="tables_read"):
    file: str
    replaces: bool
    count: int


class EndlessTable(Event, kind="endless_table", tone="warn"):
    name: dict[str, str]
    row: str


class LinksAstray(Event, kind="links_astray", tone="warn"):
    names: list[str]


def _of_toml(text: str, file: str = "") -> Pack:
    """With no file, it is the starter pack."""
    from gm_console.packs.pack_file import parse_pack  # The first frame seldom needs a pack.

    kinds = _starter().archetypes if file else []
    return parse_pack(text, file or "starter", [c for kind in kinds for c in kind.counters])


@cache
def _starter() -> Pack:
    text = "\n".join(path.read_text("utf-8") for path in sorted(STARTER.glob("starter*.toml")))
    return _of_toml(text)


def _is_of_tables(file: str, text: str) -> bool:
    """Notepad saves a pack as `pack.toml.txt`, and that is a pack still."""
    return file.lower().endswith(_TABLE_FILES) and not _LOOKS_LIKE_TOML.search(text)


@lru_cache(maxsize=1)
def _parsed(text: str, file: str) -> Pack:
    if not _is_of_tables(file, text):
        return _of_toml(text, file)
    from gm_console.packs.tables.files import parse_tables

    return Pack(tables=parse_tables(text, file))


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

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._read: dict[Path, tuple[int, Pack | Refusal]] = {}

    def library(self, playbook: list[CustomMove], kept: Content, language: str) -> Packed:
        """In order: moves entered here, the GM's packs, what was kept, and the starter pack."""
        own = [pack for pack in [*self._tables(), *self._toml()] if isinstance(pack, Pack)]
        entered = Content(moves=playbook)
        return Packed.of([entered, *own, kept], _starter(), language)

    def problems(self) -> list[Refusal]:
        """Files of tables are not read just for this, so that they cost a start nothing."""
        tables = [
            pack
            for path, (_, pack) in self._read.items()
            if path.suffix == ".json" and path.exists()
        ]
        return [pack for pack in [*self._toml(), *tables] if isinstance(pack, Refusal)]

    def summary(self, path: Path) -> list[Event]:
        """Check a pack, and say what installing it brings."""
        pack = _parsed(text := read_text(path), path.name)
        for entry in (entry for _, entries in pack for entry in entries):
            for name in entry.name.values():
                check_not_garbled(name.replace("?", ""))
                Words(is_name=True).check("name", name)
        replaces = self._target(path, text).exists()
        if _is_of_tables(path.name, text):
            head: Event = TablesRead(file=path.name, replaces=replaces, count=len(pack.tables))
        else:
            counts = {section: len(entries) for section, entries in pack}
            counts["moves"] = len(list(pack.every_move))
            head = PackRead(file=path.name, replaces=replaces, **counts)
        return [head, *self._odd_prices(pack), *(self._remarks(pack.tables) if pack.tables else ())]

    def _odd_prices(self, pack: Content) -> Iterator[Event]:
        """Not refused, since a counter can also be given to a hero by hand."""
        kinds = [*pack.archetypes, *self.library([], Content(), "en").archetypes]
        counters = [counter for kind in kinds for counter in kind.counters]
        for move in (move for kind in pack.archetypes for move in kind.moves if move.spends):
            if not any(entry_named(counters, name) for name in move.spends.values()):
                yield OddPrice(move=in_language(move.name, ""), name=in_language(move.spends, ""))

    def _remarks(self, tables: list[Table]) -> Iterator[Event]:
        for table in tables[:_MOST_TOLD]:
            yield TableRead(
                name=dict(table.name.items()), dice=table.thrown_with.notation, rows=len(table.rows)
            )
        known = TableIndex([*tables, *self.library([], Content(), "en").tables])
        for table, row in endless_rows(known, tables)[:_MOST_TOLD]:
            yield EndlessTable(name=dict(table.name.items()), row=row.span)
        links = (link for table in tables for row in table.linking_rows for link in row.links)
        if astray := [link for link in dict.fromkeys(links) if not known.linked(link)]:
            yield LinksAstray(names=astray[:_MOST_TOLD])

    def install(self, path: Path) -> None:
        """Check a pack and put it in, over an earlier version with the same file name."""
        pack = _parsed(text := read_text(path), path.name)
        target = self._target(path, text)
        stored = text if target.suffix == ".toml" else pack.model_dump_json(exclude_defaults=True)
        with refusing("cannot_save", self.folder):
            target.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(target, stored.encode(), target.with_suffix(".previous"))

    def _target(self, path: Path, text: str) -> Path:
        if _is_of_tables(path.name, text):
            return self.folder / "tables" / f"{path.name.lstrip('.')}.json"
        return self.folder / f"{path.stem}.toml"

    def _toml(self) -> list[Pack | Refusal]:
        return [self._fresh(path)[1] for path in sorted(self.folder.glob("[!.]*.toml"))]

    def _tables(self) -> list[Pack | Refusal]:
        """The latest to be installed comes first."""
        found = map(self._fresh, sorted(self.folder.glob("tables/[!.]*.json")))
        return [pack for _, pack in sorted(found, key=lambda each: -each[0])]

    def _fresh(self, path: Path) -> tuple[int, Pack | Refusal]:
        """Read again whenever the file has changed, so a pack can be edited during play."""
        changed = path.stat().st_mtime_ns if path.exists() else 0
        if path not in self._read or self._read[path][0] != changed:
            try:
                self._read[path] = changed, _installed(path)
            except Refusal as refusal:
                self._read[path] = changed, refusal
        return self._read[path]
