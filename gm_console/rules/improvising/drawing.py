"""Drawing from a table, with the dice and the other tables that its result calls for."""

import re
from collections import defaultdict

from gm_console.rules.core import limits
from gm_console.rules.core.content import in_language
from gm_console.rules.core.dice import Dice, Unrolled
from gm_console.rules.core.facet import Facet
from gm_console.rules.core.formula import Formula
from gm_console.rules.core.names import fold
from gm_console.rules.core.pack import Packed
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.tables import TABLE_LINK, Table, TableIndex, TableRow
from gm_console.rules.core.turn import Turn

_DIE = r"[0-9]*[dкд](?:[0-9]+|%)(?:[x×х*][0-9]+)?"
_INSIDE = re.compile(
    rf"{TABLE_LINK.pattern}|(?<![\w.,/]){_DIE}(?: ?[-+−] ?{_DIE}|[-+−][0-9]+| [+−] [0-9]+)*(?!\w)",
    re.IGNORECASE,
)
_SHORTEST_DECK, _MOST_REMEMBERED = 10, 60

DEALT = Facet[dict[str, list[int]]]("dealt", dict[str, list[int]], {}, bulky=True)
"""The rows that each long list has given lately. It deals them like cards, so none comes twice."""

Dealing = tuple[str, int, int]
"""A list's name, the row that it gave, and how many rows it has."""


def note_dealt(dealt: dict[str, list[int]], dealing: Dealing) -> None:
    name, row, size = dealing
    rows = [*dealt.get(name, []), row][-_MOST_REMEMBERED:]
    dealt[name] = rows if len(rows) < size else [row]


def endless_rows(tables: TableIndex, starts: list[Table]) -> list[tuple[Table, TableRow]]:
    """The first row of each table, from these onward, that no draw could get out of."""
    reached = {id(table): table for table in starts}
    queue, ending = list(reached.values()), []
    waiting: dict[int, list[tuple[Table, set[int]]]] = defaultdict(list)
    for table in queue:
        ending += [table] if len(table.linking_rows) < len(table.rows) else []
        for row in table.linking_rows:
            needs = {id(each): each for each in filter(None, map(tables.linked, row.links))}
            queue += [each for key, each in needs.items() if key not in reached]
            reached |= needs
            ending += [] if needs else [table]
            unmet = set(needs)
            for key in needs:
                waiting[key].append((table, unmet))
    for table in ending:
        reached.pop(id(table), None)
        for other, unmet in waiting.pop(id(table), []):
            unmet.discard(id(table))
            ending += [] if unmet else [other]
    return [(table, table.rows[0]) for table in reached.values()]


class Drawing:
    """One command's draws."""

    def __init__(self, turn: Turn, library: Packed) -> None:
        self._cup, self._tables, self._language = turn.cup, library.by_name, library.language
        self._dealt = dict(DEALT.of(turn.state))
        self.dealings: list[Dealing] = []
        self.is_cut_short = False
        """Whether a limit left a link undrawn."""
        self._draws_left = 0

    def result(self, table: Table, given: int | None = None) -> tuple[int, str, str]:
        """What the dice showed, the text, and the same before its dice were rolled.

        Any refusal comes before the first die.
        """
        starts = [table]
        if given is not None:
            given = table.as_printed(given)
            starts = list(filter(None, map(self._tables.linked, table.row_for(given).links)))
        for endless, row in endless_rows(self._tables, starts)[:1]:
            text = row.said(self._language)[: limits.NAME]
            raise Refusal("endless_draw", name=endless.name, row=row.span, text=text)
        self._draws_left = limits.DRAWS_AT_ONCE
        try:
            roll = self._roll(table) if given is None else given
            text, written = self._texts(table, roll, 1)
            return roll, text[: limits.LINE], written[: limits.LINE]
        except Unrolled:
            raise Unrolled("table", "") from None

    def _roll(self, table: Table) -> int:
        size = len(table.rows)
        if table.dice or size < _SHORTEST_DECK:
            return table.as_printed(table.thrown_with.roll(self._cup.aside()))
        name = fold(in_language(table.name, "en"))
        gone = sorted({row for row in self._dealt.get(name, []) if row <= size})[: size - 1]
        row = self._cup.aside().roll("table", Dice(1, size - len(gone)))[0]
        for each in gone:
            row += each <= row
        self.dealings.append((name, row, size))
        note_dealt(self._dealt, self.dealings[-1])
        return row

    def _texts(self, table: Table, roll: int, depth: int) -> tuple[str, str]:
        row = table.row_for(roll).said(self._language)
        text, written, done = "", "", 0
        for found in _INSIDE.finditer(row):
            rolled, unrolled = self._filled(found, depth)
            between, done = row[done : found.start()], found.end()
            text, written = text + between + rolled, written + between + unrolled
        return text + row[done:], written + row[done:]

    def _filled(self, found: re.Match[str], depth: int) -> tuple[str, str]:
        if found[1] is None:
            return self._rolled(found[0]), found[0]
        if inner := self._tables.linked(found[1]):  # Otherwise it may be a link to a card.
            if depth < limits.TABLE_DEPTH and self._draws_left:
                self._draws_left -= 1
                return self._texts(inner, self._roll(inner), depth + 1)
            self.is_cut_short = True
        return found[0], found[0]

    def _rolled(self, dice: str) -> str:
        try:
            return str(max(0, Formula.parse(dice).roll(self._cup.aside(), "table")[1]))
        except Refusal:
            return dice
