"""Commands in which dice may stand for a number, such as `count=d4`."""

from typing import Any, Self

from pydantic import Field

from gm_console.rules.core.characters import Notation
from gm_console.rules.core.command import Command
from gm_console.rules.core.fields import Number
from gm_console.rules.core.formula import Formula
from gm_console.rules.core.turn import Turn


class Diced(Command):
    diced: dict[str, Notation] = Field(default_factory=dict)
    """The dice by field. Until they are rolled, the field holds its least value."""

    def __init__(self, /, **values: Any) -> None:
        for name, kind in self._kinds().items():
            if isinstance(dice := values.get(name), str):
                values |= {name: kind.low, "diced": values.get("diced", {}) | {name: dice}}
        Command.__init__(self, **values)

    @classmethod
    def _kinds(cls) -> dict[str, Number]:
        kinds = {name: slot.kind for name, slot in cls.slots().items()}
        return {
            name: kind for name, kind in kinds.items() if isinstance(kind, Number) and kind.dice
        }

    def rolled(self, turn: Turn) -> Self:
        if not self.diced:
            return self
        # What the highest roll could not pay for is refused now, or it would be a free second roll.
        most = {name: Formula.parse(dice).most for name, dice in self.diced.items()}
        for name, value in most.items():
            self._kinds()[name].check(name, value)
        self.with_(**most).apply(turn.trial())
        rolls = {name: turn.told_amount(name, dice) for name, dice in self.diced.items()}
        return self.with_(**{n: max(self._kinds()[n].low, roll) for n, roll in rolls.items()})
