"""What a roll reports."""

from typing import Self

from gm_console.rules.core.base import Tier
from gm_console.rules.core.event import Event, Someone, Tone
from gm_console.rules.core.state import ModifierPart, Roll


class Rolled(Event, kind="rolled", public="who target move title dice tier"):
    who: Someone
    target: Someone | None
    move: str
    title: str
    faces: list[int]
    dice: int
    parts: list[ModifierPart]
    total: int
    tier: Tier
    hindered: bool = False
    favoured: bool = False

    @classmethod
    def of(cls, roll: Roll, who: Someone, target: Someone | None) -> Self:
        return cls(
            who=who,
            target=target,
            move=roll.move,
            title=roll.title,
            faces=roll.faces,
            dice=roll.dice or 0,
            parts=roll.parts,
            total=roll.total or 0,
            tier=roll.tier,
            hindered=roll.hindered,
            favoured=roll.favoured,
        )

    @property
    def tone(self) -> Tone:
        return self.tier


class TooHeavy(Event, kind="too_heavy", tone="bad"):
    who: Someone
    move: str
    title: str


class LateAid(Event, kind="late_aid"):
    who: Someone
    target: Someone
    dice: int
    modifier: int
    total: int
    tier: Tier

    @property
    def tone(self) -> Tone:
        return self.tier


class PickMisfit(Event, kind="pick_misfit", tone="warn"):
    who: Someone


class FateInVain(Event, kind="fate_in_vain", tone="warn"):
    pass


class Pulled(Event, kind="pulled"):
    who: Someone
    target: Someone
    before: int
    after: int


class Exposed(Event, kind="exposed", tone="warn"):
    who: Someone
