"""A party from a spreadsheet's CSV."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from operator import itemgetter
from pathlib import Path
from typing import Any

from gm_console.engine.party_remarks import (
    ColumnsRead,
    OnlyNames,
    SheetEnds,
    TotalsRow,
    UnknownColumns,
)
from gm_console.intake.grid import HeroTable, SheetRow, find_table
from gm_console.intake.headings import CURRENT_HP, MAX_HP, is_heading, meaning_of
from gm_console.language.spellings import spellings
from gm_console.language.tokens import Token
from gm_console.language.values import read
from gm_console.rules.core import limits
from gm_console.rules.core.command import Slot
from gm_console.rules.core.event import Event
from gm_console.rules.core.fields import Number, Words
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.heroes.sheet import AddHero
from gm_console.storage.user_files import check_not_garbled, read_text

_WHOLE = re.compile(r"(.*\d)[.,]0{1,2}")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[ ,]\d{3})+")
_DASHES = ("-", "–", "—", "−")
_OUT_OF = re.compile(r"(\d+) ?(?:/|из|of) ?(\d+)")


@dataclass
class PartyFile:
    file: str
    table: HeroTable
    columns: dict[str, int] = field(default_factory=dict)
    """Which column each field's heading stands in."""
    heroes: list[AddHero] = field(default_factory=list)
    row_numbers: list[int] = field(default_factory=list)
    warnings: list[Event] = field(default_factory=list)

    def locate(self, refusal: Refusal) -> Refusal:
        """The refusal of one of the heroes, told by its cell."""
        if (at := refusal.details.get("command_at")) is None:
            return refusal
        name = refusal.details.get("field", "name")
        return self.bad_cell(self.row_numbers[at], name, getattr(self.heroes[at], name), refusal)

    def bad_cell(self, number: int, name: str, value: Any, cause: Refusal) -> Refusal:
        at, rows = self.columns.get(name, self.columns.get(MAX_HP, 0)), self.table.rows
        row, column = (rows[at], str(number)) if rows else (number, self.table.headings[at])
        return Refusal(
            "bad_cell", file=self.file, row=row, column=column, value=str(value)[:80], cause=cause
        )


def read_party(path: Path) -> PartyFile:
    party = PartyFile(path.name, find_table(read_text(path), path.name))
    headings = party.table.headings
    party.columns = _columns(party)
    unknown = {
        at: name for at, name in enumerate(headings) if name and at not in party.columns.values()
    }
    for number, cells in _hero_rows(party):
        for at in (
            at for at, cell in enumerate(cells) if cell and at not in party.columns.values()
        ):
            if at >= len(headings):
                raise Refusal("row_too_long", file=path.name, row=number, value=cells[at])
            unknown.setdefault(at, f"№{at + 1}")
        if len(party.heroes) == limits.HEROES:
            raise Refusal("hero_limit", limit=limits.HEROES)
        party.heroes.append(_hero(party, number, cells))
        party.row_numbers.append(number)
    if not party.heroes:
        raise Refusal("no_heroes_in_file", file=path.name)
    bare = [hero.name for hero in party.heroes if hero == AddHero(name=hero.name)]
    if 0 < len(bare) < len(party.heroes):
        party.warnings.append(OnlyNames(names=bare))
    read = {name: headings[at] for name, at in sorted(party.columns.items(), key=itemgetter(1))}
    read = {name: heading for name, heading in read.items() if heading}
    party.warnings.insert(0, ColumnsRead(headings=list(read.values()), fields=list(read)))
    if unknown:
        party.warnings.append(UnknownColumns(columns=list(unknown.values())))
    return party


def _hero_rows(party: PartyFile) -> Iterator[SheetRow]:
    """Up to a remark or the title of another table."""
    has_values, gaps, is_after_gap = False, 0, False
    for number, cells in party.table.heroes:
        if not any(cells) or cells == party.table.headings or cells[0].startswith("```"):
            is_after_gap = True
            continue
        gaps += is_after_gap and has_values
        name, is_bare = _cell(cells, party.columns["name"]), sum(map(bool, cells)) == 1
        stands_apart = (is_after_gap and gaps == 1) or not name[:1].isalnum()
        if has_values and name and (is_heading(name, "not_heroes") or (is_bare and stands_apart)):
            party.warnings.append(SheetEnds(text=name[:80]))
            return
        if _is_totals(name):
            party.warnings.append(TotalsRow(row=number))
        else:
            yield number, cells
        has_values, is_after_gap = has_values or not is_bare, False


def _columns(party: PartyFile) -> dict[str, int]:
    headings = party.table.headings
    meanings = [(at, meaning) for at, name in enumerate(headings) if (meaning := meaning_of(name))]
    guessed = {at for at, meaning in meanings if not meaning.is_sure}
    columns = {"name": 0} if party.table.rows and not meaning_of(headings[0]) else {}
    for at, (name, is_sure) in sorted(meanings, key=lambda pair: not pair[1].is_sure):
        if name in columns and (is_sure or columns[name] in guessed):
            raise Refusal(
                "column_twice", file=party.file, first=headings[columns[name]], second=headings[at]
            )
        if name not in columns and (is_sure or name == "name" or _works_out(party, name, at)):
            columns[name] = at
    # Plain HP are the greatest, unless another column says those.
    if "hp" in columns:
        name = CURRENT_HP if MAX_HP in columns else MAX_HP
        if name in columns:
            raise Refusal(
                "column_twice",
                file=party.file,
                first=headings[columns["hp"]],
                second=headings[columns[name]],
            )
        columns[name] = columns.pop("hp")
    if CURRENT_HP in columns and MAX_HP not in columns:
        columns[MAX_HP] = columns.pop(CURRENT_HP)
    return columns


def _works_out(party: PartyFile, name: str, at: int) -> bool:
    """`Armour` may hold a number or the name of a mail shirt, and only the first is ours."""
    cells = [cell for _, row in party.table.heroes[: 2 * limits.HEROES] if (cell := _cell(row, at))]
    for cell in cells:
        with suppress(Refusal):
            _values(name, cell)
            return True
    return not cells


def _hero(party: PartyFile, number: int, cells: list[str]) -> AddHero:
    values: dict[str, Any] = {}
    for name, at in party.columns.items():
        try:
            if cell := _cell(cells, at):
                values |= _values(name, cell)
            elif name == "name":
                raise Refusal("missing", field="name")
        except Refusal as cause:
            raise party.bad_cell(number, name, cell, cause) from None
    return AddHero(**values)


def _values(name: str, cell: str) -> dict[str, Any]:
    """What a cell says, by the fields of `hero add`."""
    slots = AddHero.slots()
    if (pair := _OUT_OF.fullmatch(cell)) and name in ("hp", MAX_HP, CURRENT_HP, "fate"):
        now, most = ("fate", "max_fate") if name == "fate" else (CURRENT_HP, MAX_HP)
        return _values(now, pair[1]) | _values(most, pair[2])
    if pair and name == "load":  # What is carried is counted from the gear.
        return _values(name, pair[2])
    if name == CURRENT_HP:
        return {name: _value(Slot("hp", Number(), required=False, default=None), cell)}
    name = "hp" if name == MAX_HP else name
    if name == "name":
        check_not_garbled(cell)
    return {name: _value(slots[name], cell)}


def _cell(cells: list[str], at: int) -> str:
    return cells[at] if at < len(cells) else ""


def _is_totals(name: str) -> bool:
    return fold(name).strip(":") in spellings("totals", "columns")


def _value(slot: Slot, cell: str) -> Any:
    if cell in _DASHES and slot.name != "name":
        return "none" if getattr(slot.spec, "words", ()) else None
    if isinstance(slot.spec, Number):
        # A spreadsheet guards `+2` with an apostrophe, and may format 20 as `20,00`.
        cell = cell.removeprefix("'")
        cell = whole[1] if (whole := _WHOLE.fullmatch(cell)) else cell
        cell = re.sub("[ ,]", "", cell) if _THOUSANDS.fullmatch(cell) else cell
    if isinstance(slot.spec, Words) and slot.spec.many:
        cell = cell.replace(";", ",")
    return read(slot, Token.of(cell), GameState())
