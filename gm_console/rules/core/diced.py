"""Commands in which dice may stand for a number, such as `count=d4`."""

from typing import Any, Self

from pydantic import Field, model_validator

from gm_console.rules.core.characters import Notation
from gm_console.rules.core.command import Command
from gm_console.rules.core.fields import Number
from gm_console.rules.core.formula import Formula
from gm_console.rules.core.turn import Turn


class Diced(Command):
    diced: dict[str, Notation] = Field(default_factory=dict)
    """The dice by field. Until they are rolled, the field holds its least value."""

    @model_validator(mode="before")
    @classmethod
    def _set_dice_aside(cls, values: dict[str, Any]) -> dict[str, Any]:
        for name, spec in cls._specs().items():
            if isinstance(dice := values.get(name), str):
                diced = values.get("diced", {}) | {name: dice}
                values = values | {name: spec.low, "diced": diced}
        return values

    @classmethod
    def _specs(cls) -> dict[str, Number]:
        specs = {name: slot.spec for name, slot in cls.slots().items()}
        return {
            name: spec for name, spec in specs.items() if isinstance(spec, Number) and spec.dice
        }

    def corrected(self, words: dict[str, Any]) -> Self:
        diced = {name: dice for name, dice in self.diced.items() if name not in words}
        return super().corrected(words | {"diced": diced})

    def rolled(self, turn: Turn) -> Self:
        if not self.diced:
            return self
        # What the highest roll could not pay for is refused now, or it would be a free second roll.
        most = {name: Formula.parse(dice).most for name, dice in self.diced.items()}
        for name, value in most.items():
            self._specs()[name].check(name, value)
        self.with_(**most).apply(turn.trial())
        rolls = {name: turn.told_amount(name, dice) for name, dice in self.diced.items()}
        return self.with_(**{n: max(self._specs()[n].low, roll) for n, roll in rolls.items()})
