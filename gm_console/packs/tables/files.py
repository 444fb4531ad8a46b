"""The tables of a file of any kind, under names that differ."""

from collections import Counter
from pathlib import PurePath
from textwrap import shorten

from gm_console.packs.tables.building import (
    TableBuilder,
    tidy,
)
from gm_console.packs.tables.documents import from_document
from gm_console.packs.tables.grids import from_csv
from gm_console.rules.core import limits
from gm_console.rules.core.fields import Words
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.tables import Table


def parse_tables(text: str, file: str) -> list[Table]:
    path = PurePath(file)
    stem, kind = tidy(path.stem.replace("_", " ")), path.suffix.lower()
    lines = [line.strip() for line in text.split("\n", 50)[:50] if line.strip()]
    is_tabbed = kind == ".txt" and 2 * sum("\t" in line for line in lines) > len(lines)
    if kind in (".csv", ".tsv") or is_tabbed:
        found = [from_csv(text, file, stem)]
    else:
        found = list(from_document(text, is_markdown=kind != ".txt"))
    if not found:
        raise Refusal("no_tables", file=file)
    seen: Counter[str] = Counter()
    for written in found:
        name = written.name.get("en") or stem
        name = shorten(name, limits.NAME - 5, placeholder="") or name[: limits.NAME - 5]
        Words(is_name=True).check("name", name)
        seen[fold(name)] += 1
        written.name = {"en": f"{name} {seen[fold(name)]}" if seen[fold(name)] > 1 else name}
    tables = [TableBuilder(written, file).build() for written in found]
    tables[0].file = "" if tables[1:] else stem
    return tables
