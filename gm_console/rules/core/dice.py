"""The cup that rolls dice and remembers them."""

from random import Random
from typing import NamedTuple

Thrown = dict[str, list[int]]
"""Faces by what they were rolled for, such as `damage/d8`."""


class Dice(NamedTuple):
    """So many dice of one kind."""

    number: int
    sides: int


class Chance(Random):
    """The dice. What else is drawn comes from `lots`, so a seed gives the same dice regardless."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(seed)
        self.lots = Random(None if seed is None else f"lots {seed}")


class Unrolled(Exception):
    """A dry run has reached dice that nobody has rolled yet or, with no notation, a draw."""

    def __init__(self, purpose: str, notation: str) -> None:
        super().__init__(purpose, notation)
        self.purpose, self.notation = purpose, notation


class Cup:
    """Rolls for one action. Faces are kept by purpose, so resolving it again rolls nothing twice.

    A cup with no source of chance is for dry runs: it stops rather than show what would fall.
    """

    def __init__(self, chance: Chance | None, thrown: Thrown | None = None) -> None:
        self._chance = chance
        self._dice: Random | None = chance
        self.thrown: Thrown = {}
        self.remember(thrown or {})

    def aside(self) -> "Cup":
        """For a table: an empty cup whose dice come from the lots."""
        cup = Cup(self._chance)
        cup._dice = self._chance.lots if self._chance else None
        return cup

    def remember(self, thrown: Thrown) -> None:
        for key, faces in thrown.items():
            self.thrown.setdefault(key, list(faces))

    def would_roll(self, purpose: str, dice: Dice) -> bool:
        known = len(self.thrown.get(f"{purpose}/d{dice.sides}", ()))
        return self._chance is not None and known < dice.number

    def roll(self, purpose: str, dice: Dice) -> list[int]:
        faces = self.thrown.setdefault(f"{purpose}/d{dice.sides}", [])
        while len(faces) < dice.number:
            if self._dice is None:
                raise Unrolled(purpose, f"{dice.number if dice.number > 1 else ''}d{dice.sides}")
            faces.append(self._dice.randint(1, dice.sides))
        return faces[: dice.number]

    def draw(self, purpose: str, lots: int) -> int | None:
        """One of so many, counted from 0. A dry run draws none."""
        drawn = self.thrown.get(key := f"{purpose}/of {lots}")
        if drawn is None and self._chance:
            drawn = self.thrown[key] = [self._chance.lots.randrange(lots)]
        return drawn[0] if drawn else None
