"""Ordering an ally, and paying one. These rules are ours, not the game's."""

from typing import Annotated

from gm_console.rules.core import effects
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.fields import AllyId, HeroId, Role, Who
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.rolling import RollCommand
from gm_console.rules.core.state import GameState, ModifierPart
from gm_console.rules.core.turn import Turn, not_dead


class WagesPaid(Event, kind="wages_paid"):
    who: Someone
    payer: Someone
    silver: int
    left: int


class Order(RollCommand):
    """An ally's loyalty is the hero's bond with them."""

    verb = "order"
    positional = ("who", "target")
    rolled_by = "target"

    who: HeroId
    target: AllyId

    def base(self, turn: Turn, hero: Hero) -> list[ModifierPart]:
        ally = turn.ally(self.target)
        bond = hero.bond_with(ally.id)
        return [ModifierPart(source="bond", value=bond.value if bond else 0)]

    def penalties(self, state: GameState, hero: Hero) -> list[ModifierPart]:
        is_sore = any(each.id == self.target and each.is_long_unpaid for each in state.allies)
        return [ModifierPart(source="wages", value=-1)] if is_sore else []


class Pay(Command):
    verb = "pay"
    positional = ("who",)
    is_play = False

    who: Annotated[list[str], Who(("ally",), many=True)]
    payer: Annotated[str | None, Who(("hero", "stash")), Role.PAYER] = None

    def apply(self, turn: Turn) -> None:
        allies = [turn.ally(id) for id in self.who]
        if not any(ally.owed for ally in allies):
            raise Refusal("no_wages_owed", who=allies[0].name)
        for ally in (ally for ally in allies if ally.owed):
            not_dead(ally)
            payer, silver = turn.state.carrier(self.payer or ally.keeper), ally.owed
            effects.take_silver(payer, silver)
            ally.silver, ally.owed = ally.silver + silver, 0
            turn.say(WagesPaid(who=ally, payer=payer, silver=silver, left=payer.silver))
