"""What a foe and an animal form have in common."""

from typing import Annotated, Any

from gm_console.rules.core.command import Command
from gm_console.rules.core.content import Creature
from gm_console.rules.core.fields import (
    MaybeCount,
    MaybeDice,
    MaybePositive,
    Role,
    Switch,
)
from gm_console.rules.core.refusal import Refusal


class CreatureFields(Command):
    """A creature's numbers. With `hp` it is the GM's own; without, it comes from a pack."""

    hp: Annotated[MaybePositive, Role.HP] = None
    armor: MaybeCount = None
    damage: MaybeDice = None
    pierce: Switch = False

    def numbers(self, name: str, entry: Creature | None) -> dict[str, Any]:
        values = entry.model_dump(include={"hp", "armor", "damage", "pierce"}) if entry else {}
        values |= self.given("hp", "armor", "damage")
        if "hp" not in values:
            raise Refusal("not_in_packs", field="hp", name=name)
        return values | {
            "max_hp": values["hp"],
            "pierce": self.pierce or values.get("pierce", False),
        }
