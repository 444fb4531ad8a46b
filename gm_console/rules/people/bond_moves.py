"""Forge a Bond and Test a Bond. Pulling on one is a roll word."""

from gm_console.rules.core.base import MAX_BOND
from gm_console.rules.core.characters import Bond, Character, Hero
from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.fields import HeroId, NpcId, Switch
from gm_console.rules.core.meeting import meet
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.rolling import RollCommand
from gm_console.rules.core.state import Roll
from gm_console.rules.core.turn import Turn
from gm_console.rules.people.bonds import bond_to_write


class Forged(Event, kind="forged", section="story", public="who target before after"):
    who: Someone
    target: Someone
    before: int
    after: int


class BondTested(Event, kind="tested", section="story", public="who target before after"):
    who: Someone
    target: Someone
    before: int
    after: int


def _npc(turn: Turn, id: str) -> Character:
    other = turn.state.anyone(id)
    if isinstance(other, Hero):
        raise Refusal("not_an_npc", who=other.name)
    return other


class Forge(Command):
    verb = "forge"
    positional = ("who", "target")
    players_fields = ("target",)

    who: HeroId
    target: NpcId

    def apply(self, turn: Turn) -> None:
        hero, other = turn.actor(self.who), _npc(turn, self.target)
        meet(turn, [hero], other, offer=False)
        bond = bond_to_write(turn.state, hero, other)
        before = bond.value
        bond.past = bond.past and before > 0
        bond.written = min(MAX_BOND, before + 1)
        turn.say(Forged(who=hero, target=other, before=before, after=bond.value))


class StrainBond(RollCommand):
    verb = "test"
    positional = ("who", "target")
    rolled_by = "target"
    rolls = "heart"

    who: HeroId
    target: NpcId
    time: Switch = False

    def check(self, turn: Turn) -> Hero:
        hero = super().check(turn)
        bond = self._bond(turn, hero)
        if self.pull and bond.value == 1:
            raise Refusal("nothing_left_to_test")
        if self.time and bond.past:
            raise Refusal("past_bond")
        return hero

    def resolve(self, turn: Turn, hero: Hero, roll: Roll) -> None:
        bond = self._bond(turn, hero)
        before, bond.apart = bond.value, 0
        bond.weaken({"strong": 0, "weak": 1, "miss": before}[roll.tier])
        other = turn.state.anyone(bond.other)
        turn.say(BondTested(who=hero, target=other, before=before, after=bond.value))

    def _bond(self, turn: Turn, hero: Hero) -> Bond:
        other = _npc(turn, self.target)
        own = hero.bond_with(other.id)
        # A bond of 0 that only holds a relationship never was one, and the community's serves.
        is_spent = own and not own.value and (own.fallen or not own.phrase)
        if not is_spent and (bond := turn.state.bond_serving(hero, other)):
            return bond
        raise Refusal("no_bond", who=hero.name, other=other.name)
