"""A random table, and the dice that it is read by."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple, Self

from pydantic import Field

from gm_console.rules.core.content import PackEntry, in_language
from gm_console.rules.core.dice import Cup, Dice
from gm_console.rules.core.formula import Formula
from gm_console.rules.core.names import fold, names_like
from gm_console.rules.core.refusal import Refusal

TABLE_LINK = re.compile(r"\[\[([^\[\]]+)\]\]")
_ONE_DIE = re.compile(r"1?[dкд] ?([0-9]{1,6})", re.IGNORECASE)
_TENS_AND_UNITS = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
ZERO_FOR_HIGHEST = (10, 100, 1000)


class RowDice(NamedTuple):
    notation: str
    results: Sequence[int]
    """All that they can show, from the lowest."""

    @classmethod
    def parse(cls, text: str) -> Self:
        """One die may have any number of sides, since a table may have that many rows."""
        if (one := _ONE_DIE.fullmatch(text.strip())) and int(one[1]) not in (0, 66):
            return cls(f"d{int(one[1])}", range(1, int(one[1]) + 1))
        formula = Formula.parse(text)
        if str(formula) == "d66":
            return cls("d66", _TENS_AND_UNITS)
        terms = formula.terms
        if not terms or any(each.times != 1 or each.thrown_as != each.dice for each in terms):
            raise Refusal("bad_dice", value=text)
        least = sum(abs(each.keep) or each.dice.number for each in terms) + formula.bonus
        return cls(str(formula), range(least, formula.most + 1))

    @property
    def zero_stands_for(self) -> int | None:
        """The `00` of a d100, and the `0` of a d10."""
        return next((sides for sides in ZERO_FOR_HIGHEST if self.notation == f"d{sides}"), None)

    def roll(self, cup: Cup) -> int:
        if self.notation != "d66" and _ONE_DIE.fullmatch(self.notation):
            return cup.roll("table", Dice(1, len(self.results)))[0]
        return Formula.parse(self.notation).roll(cup, "table")[1]


class TableRow(NamedTuple):
    low: int
    high: int
    text: str | dict[str, str]

    def said(self, language: str) -> str:
        return self.text if isinstance(self.text, str) else in_language(self.text, language)

    @property
    def span(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"

    @property
    def links(self) -> list[str]:
        texts = [self.text] if isinstance(self.text, str) else self.text.values()
        return [name for text in texts if "[[" in text for name in TABLE_LINK.findall(text)]


class Table(PackEntry):
    file: str = ""
    """The only table of a file also answers to the file's name."""
    anchors: list[str] = Field(default_factory=list)
    """The links that lead to it in its own file, such as `Wood#^beasts`."""
    dice: str = ""
    """Empty for a plain list."""
    rows: list[TableRow] = Field(min_length=1)
    """From the lowest, with no hole and no overlap."""

    @property
    def names(self) -> list[str]:
        return list(filter(None, [*self.name.values(), self.file]))

    @cached_property
    def thrown_with(self) -> RowDice:
        if self.dice:
            return RowDice.parse(self.dice)
        return RowDice(f"d{len(self.rows)}", range(1, len(self.rows) + 1))

    @cached_property
    def linking_rows(self) -> list[TableRow]:
        return [row for row in self.rows if row.links]

    def as_printed(self, result: int) -> int:
        """A d100's highest face is 100 in a table of 01–00, and 0 in one of 00–99."""
        dice = self.thrown_with
        if (top := dice.zero_stands_for) and result in (0, top):
            return top if self.rows[0].low else 0
        if result not in dice.results:
            ends = {"low": self.rows[0].low, "high": self.rows[-1].high, "dice": dice.notation}
            raise Refusal("not_on_the_dice", field="roll", value=result, name=self.name, **ends)
        return result

    def row_for(self, result: int) -> TableRow:
        return self.rows[bisect_right(self.rows, result, key=lambda row: row.low) - 1]


class TableIndex:
    """By name. An earlier table takes the place of a later namesake under all that one's names."""

    def __init__(self, tables: Iterable[Table]) -> None:
        self.listed: list[Table] = []
        self._by_name: dict[str, Table] = {}
        self._by_anchor: dict[str, Table] = {}
        for table in tables:
            for anchor in table.anchors:
                self._by_anchor.setdefault(fold(anchor), table)
                if "#^" in anchor:  # The file may have been renamed.
                    self._by_anchor.setdefault(fold(anchor[anchor.index("#^") :]), table)
            names = list(map(fold, table.name.values()))
            holder = next((self._by_name[name] for name in names if name in self._by_name), table)
            self.listed += [table] if holder is table else []
            for name in map(fold, table.names):
                self._by_name.setdefault(name, holder)

    def named(self, name: str) -> Table | None:
        return self._by_name.get(fold(name))

    def linked(self, link: str) -> Table | None:
        """As Obsidian writes links too: `File#Heading`, `File#^id` and `Name|as shown`."""
        target, _, column = link.partition("|")
        path, _, heading = re.sub(r"#?\^", "#^", target).partition("#")
        file = path.rpartition("/")[2].removesuffix(".md")
        anchors = map(fold, (f"{file}#{heading}|{column}", f"{file}#{heading}", f"#{heading}"))
        found = next(filter(None, map(self._by_anchor.get, anchors)), None)
        return found or self.named(heading) or self.named(file) or self.named(link)

    def meant(self, typed: str) -> Table:
        like = map(self._by_name.__getitem__, names_like(self._by_name, typed))
        found = list({id(table): table for table in like}.values())
        if len(found) == 1:
            return found[0]
        code, names = "unclear_name" if found else "unknown_thing", found or self.listed
        candidates = [table.name for table in names]
        raise Refusal(code, field="table", what="table", name=typed, candidates=candidates)
