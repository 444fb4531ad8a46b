"""Dice notation, and the cup that rolls dice and remembers them."""

import re
from dataclasses import dataclass
from random import Random

from gm_console.rules.core import limits
from gm_console.rules.core.refusal import Refusal

_NOTATION = re.compile(r"(?:([0-9]*)[dкд]([0-9]+)([+-][0-9]+)?|([0-9]+))")

Thrown = dict[str, list[int]]
"""Faces by what they were rolled for, such as `damage/d8`."""


@dataclass(frozen=True)
class Dice:
    """`2d6+1`, or a plain number, which is no dice and a bonus."""

    count: int
    sides: int
    bonus: int = 0

    @classmethod
    def parse(cls, text: str) -> "Dice":
        match = _NOTATION.fullmatch(text.lower().replace("−", "-").replace(" ", ""))
        if not match or len(text) > limits.LINE:
            raise Refusal("bad_dice", value=text)
        count, sides, bonus, flat = match.groups()
        dice = cls(0, 1, int(flat)) if flat else cls(int(count or 1), int(sides), int(bonus or 0))
        if dice.count > limits.DICE or dice.sides > limits.SIDES:
            raise Refusal("dice_limit", dice=limits.DICE, sides=limits.SIDES)
        if abs(dice.bonus) > limits.NUMBER:
            raise Refusal("number_limit", limit=limits.NUMBER)
        if not flat and not (dice.count and dice.sides):
            raise Refusal("bad_dice", value=text)
        return dice

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        count = self.count if self.count > 1 else ""
        return f"{count}d{self.sides}{f'{self.bonus:+}' if self.bonus else ''}"


class Unrolled(Exception):
    """A dry run has reached dice that nobody has rolled yet."""

    def __init__(self, purpose: str, dice: Dice) -> None:
        super().__init__(purpose, dice)
        self.purpose = purpose
        self.dice = dice


class Cup:
    """Rolls for one action. Faces are kept by purpose, so resolving it again rolls nothing twice.

    A cup with no source of chance is for dry runs: it stops rather than show what would fall.
    """

    def __init__(self, chance: Random | None, thrown: Thrown | None = None) -> None:
        self._chance = chance
        self.thrown: Thrown = {}
        self.remember(thrown or {})

    def remember(self, thrown: Thrown) -> None:
        for key, faces in thrown.items():
            self.thrown.setdefault(key, list(faces))

    def would_roll(self, purpose: str, dice: Dice) -> bool:
        known = len(self.thrown.get(f"{purpose}/d{dice.sides}", ()))
        return self._chance is not None and known < dice.count

    def roll(self, purpose: str, dice: Dice) -> list[int]:
        if not dice.count:
            return []
        faces = self.thrown.setdefault(f"{purpose}/d{dice.sides}", [])
        while len(faces) < dice.count:
            if self._chance is None:
                raise Unrolled(purpose, dice)
            faces.append(self._chance.randint(1, dice.sides))
        return faces[: dice.count]
