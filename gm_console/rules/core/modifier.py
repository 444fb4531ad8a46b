"""A roll's modifier, part by part, before any dice fall."""

from dataclasses import dataclass, field

from gm_console.rules.core.base import Stat
from gm_console.rules.core.characters import Bonus, Character, Hero
from gm_console.rules.core.house import HOUSE
from gm_console.rules.core.state import GameState, ModifierPart

FATE_MODIFIER = 3
SWITCHABLE = (
    "stat",
    "injury",
    "bond",
    "npc",
    "load",
    "forward",
    "ongoing",
    "spirit",
    "humanity",
    "wages",
)


@dataclass
class Plan:
    base: list[ModifierPart]
    """The stat or bond: what Fate replaces."""
    situational: list[ModifierPart] = field(default_factory=list)
    switched_off: list[str] = field(default_factory=list)
    disadvantage: bool = False
    advantage: bool = False
    """They cancel, so at most one of the two is true."""
    fate_replaces_all: bool = False
    can_trust_fate: bool = False
    can_pull: bool = False
    can_use_recall: bool = False

    def counts(self, part: ModifierPart) -> bool:
        return part.source not in self.switched_off and part.key not in self.switched_off

    def parts(self, fate: bool) -> list[ModifierPart]:
        trusted = [ModifierPart(source="fate", value=FATE_MODIFIER)]
        if fate and self.fate_replaces_all:
            return trusted
        parts = [*(trusted if fate else self.base), *self.situational]
        return [part for part in parts if self.counts(part)]

    def modifier(self, fate: bool) -> int:
        return sum(part.value for part in self.parts(fate))


def stat_parts(hero: Hero, stat: Stat) -> list[ModifierPart]:
    parts = [ModifierPart(source="stat", value=hero.written(stat), cause=stat)]
    if injuries := hero.injured(stat):
        parts.append(ModifierPart(source="injury", value=-injuries))
    return parts


def aid_parts(state: GameState, helper: Hero, other: Character) -> list[ModifierPart]:
    if stat := HOUSE.of(state).stat_of("aid"):
        return stat_parts(helper, stat)
    if not isinstance(other, Hero):
        return [ModifierPart(source="npc", value=1)]
    bond = helper.bond_with(other.id)
    return [ModifierPart(source="bond", value=bond.value if bond else 0)]


def bonus_parts(source: str, bonuses: list[Bonus]) -> list[ModifierPart]:
    return [
        ModifierPart(source=source, key=f"{source}{place}", **bonus.model_dump())
        for place, bonus in enumerate(bonuses, 1)
    ]
