"""Dice notation: `2d6+1`, `d8+d4`, `b[2d8]`, `4d6kh3`, `2d6x10`, `d%`, `d66`, or a plain number."""

import re
from typing import NamedTuple

from gm_console.rules.core import limits
from gm_console.rules.core.dice import Cup, Dice, Unrolled
from gm_console.rules.core.refusal import Refusal

_SAME = str.maketrans(
    {"−": "-", "–": "-", " ": None, "к": "d", "д": "d", "л": "b", "×": "x", "*": "x"}
)
_TERM = re.compile(
    r"""(?P<sign>[-+]?) (?:
        (?: (?P<pick>[bw])\[ )? (?P<number>[0-9]*) d (?P<sides>[0-9]+|%)
        (?(pick) (?P<inner>[-+][0-9]+)? \] | (?: k(?P<end>[hl]) (?P<keep>[0-9]*) )? )
        (?: x(?P<times>[0-9]+) )?
      | (?P<flat>[0-9]+) )""",
    re.VERBOSE,
)
_TENS_AND_UNITS = 66
_MOST_TERMS = 10


class Term(NamedTuple):
    dice: Dice
    times: int = 1
    """Negative for dice that are taken away."""
    keep: int = 0
    """How many of the highest count or, if negative, of the lowest. With 0, all."""

    def __str__(self) -> str:
        number, sides = self.dice
        text = f"{number if number > 1 else ''}d{sides}"
        if abs(self.keep) == 1:
            text = f"{'b' if self.keep > 0 else 'w'}[{text}]"
        elif self.keep:
            text += f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}"
        if abs(self.times) > 1:
            text += f"x{abs(self.times)}"
        return ("-" if self.times < 0 else "+") + text

    @property
    def thrown_as(self) -> Dice:
        is_pair = self.dice.sides == _TENS_AND_UNITS
        return Dice(2 * self.dice.number, 6) if is_pair else self.dice

    def results(self, faces: list[int]) -> list[int]:
        if self.dice.sides != _TENS_AND_UNITS:
            return faces
        return [10 * tens + units for tens, units in zip(faces[::2], faces[1::2], strict=True)]

    def total(self, results: list[int]) -> int:
        return self.times * sum(sorted(results, reverse=self.keep > 0)[: abs(self.keep) or None])


class Formula(NamedTuple):
    terms: tuple[Term, ...]
    bonus: int = 0

    @classmethod
    def parse(cls, text: str) -> "Formula":
        # The Russian «х» is "worst" before a bracket, and otherwise "times".
        plain = text.lower().replace("х[", "w[").replace("х", "x").translate(_SAME)
        terms: list[Term] = []
        bonus = at = 0
        while at < len(plain) or not at:
            found = _TERM.match(plain, at) if len(text) <= limits.LINE else None
            if not found or bool(found["sign"]) != bool(at) or len(terms) == _MOST_TERMS:
                raise Refusal("bad_dice", value=text)
            sign, at = -1 if found["sign"] == "-" else 1, found.end()
            bonus += sign * int(found["flat"] or found["inner"] or 0) * int(found["times"] or 1)
            terms += [] if found["flat"] else [_term(found, sign, text)]
        # `5+3` is as likely a slip as a sum.
        if terms[0].times < 0 if terms else not plain.isdigit():
            raise Refusal("bad_dice", value=text)
        if sum(term.dice.number for term in terms) > limits.DICE:
            raise Refusal("dice_limit", dice=limits.DICE, sides=limits.SIDES)
        if (
            max(abs(bonus), sum(abs(t.times) * t.dice.number * t.dice.sides for t in terms))
            > limits.NUMBER
        ):
            raise Refusal("number_limit", limit=limits.NUMBER)
        return cls(tuple(terms), bonus)

    def __str__(self) -> str:
        bonus = f"{self.bonus:+}" if self.bonus or not self.terms else ""
        return ("".join(map(str, self.terms)) + bonus).removeprefix("+")

    @property
    def most(self) -> int:
        highest = (
            t.total([t.dice.sides if t.times > 0 else 1] * t.dice.number) for t in self.terms
        )
        return sum(highest) + self.bonus

    def would_roll(self, cup: Cup, purpose: str) -> bool:
        return any(cup.would_roll(key, term.thrown_as) for key, term in self._keyed(purpose))

    def roll(self, cup: Cup, purpose: str) -> tuple[list[int], int]:
        """What each die showed, and the total."""
        try:
            rolled = [(t, t.results(cup.roll(key, t.thrown_as))) for key, t in self._keyed(purpose)]
        except Unrolled:
            raise Unrolled(purpose, str(self)) from None
        total = sum(term.total(results) for term, results in rolled) + self.bonus
        return [result for _, results in rolled for result in results], total

    def _keyed(self, purpose: str) -> list[tuple[str, Term]]:
        return [(f"{purpose}{place or ''}", term) for place, term in enumerate(self.terms)]


def _term(found: re.Match[str], sign: int, text: str) -> Term:
    number = int(found["number"] or 1)
    sides = 100 if found["sides"] == "%" else int(found["sides"])
    keep = int(found["keep"] or 1) if found["pick"] or found["end"] else 0
    times = int(found["times"] or 1)
    if sides > limits.SIDES:
        raise Refusal("dice_limit", dice=limits.DICE, sides=limits.SIDES)
    if not (number and sides and times) or keep > number or (found["end"] and not keep):
        raise Refusal("bad_dice", value=text)
    is_lowest = found["pick"] == "w" or found["end"] == "l"
    return Term(Dice(number, sides), sign * times, -keep if is_lowest else keep)
