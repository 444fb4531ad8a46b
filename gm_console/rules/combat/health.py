"""Damage, healing, injuries, scars and the GM's word on life and death."""

from typing import Annotated, Self

from gm_console.rules.combat.defeat import still_fighting
from gm_console.rules.core import effects
from gm_console.rules.core.base import MAX_INJURIES, Stat
from gm_console.rules.core.characters import Hurt, Npc
from gm_console.rules.core.command import Command, Library
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.fields import (
    EVERYONE,
    FIGHTERS,
    Amount,
    FighterIds,
    HeroIds,
    Party,
    Phrase,
    Role,
    StatName,
    Switch,
    Who,
)
from gm_console.rules.core.meeting import come_out
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.core.turn import Turn, not_dead, on_their_feet
from gm_console.rules.road.groups import everyone, spelt_out


class Healed(Event, kind="healed"):
    who: Someone
    amount: int
    before: int
    after: int


class Revived(Event, kind="revived", section="story", public="who"):
    who: Someone
    secret: bool = False


class Raised(Revived, kind="raised", section="story", public="who"):
    """Of one who has no HP."""


class Injured(Event, kind="injured", section="story", public="who stat note value"):
    who: Someone
    stat: Stat
    note: str
    value: int


class HpChange(Command):
    positional = ("who", "amount")

    who: Annotated[
        list[str], Who(FIGHTERS, many=True, later=("npc",), rule_reads_all=True), Role.BODY
    ]
    amount: Annotated[str, Amount()]
    party: Annotated[Party, Role.GROUP] = None
    """Which group `all` means."""

    def pinned(self, state: GameState, library: Library) -> Self:
        if EVERYONE in self.who:
            return self.with_(who=spelt_out(self.who, everyone(state, self.party)), party=None)
        if self.party:
            raise Refusal("party_needs_all", field="party")
        return self

    def roll_amount(self, turn: Turn) -> int:
        """One roll serves for everyone named."""
        return turn.told_amount("amount", self.amount)


class Hit(HpChange):
    verb = "hit"

    pierce: Switch = False
    by: Annotated[str | None, Who(("foe",))] = None
    """A foe who strikes is seen."""

    def apply(self, turn: Turn) -> None:
        targets = [turn.fighter(id) for id in self.who]
        for who in targets:
            not_dead(who)
        if self.by:
            come_out(turn, still_fighting(turn.state.anyone(self.by)))
        amount = self.roll_amount(turn)
        for who in targets:
            effects.harm(turn, who, [amount], self.pierce)


class Heal(HpChange):
    verb = "heal"

    def apply(self, turn: Turn) -> None:
        targets = [turn.fighter(id) for id in self.who]
        for who in targets:
            on_their_feet(who)
        amount = self.roll_amount(turn)
        for who in targets:
            before, after = effects.heal(who, amount)
            turn.say(Healed(who=who, amount=amount, before=before, after=after))


class Kill(Command):
    verb = "kill"
    positional = ("who",)

    who: FighterIds

    def apply(self, turn: Turn) -> None:
        for who in map(turn.state.anyone, self.who):
            not_dead(who)
            if isinstance(who, Npc) and who.hp is None:
                is_seen = effects.set_status(turn, who, "dead")
                turn.say(effects.Felled(who=who, secret=not is_seen))
            else:
                effects.die(turn, turn.fighter(who.id))


class Revive(Kill):
    verb = "revive"

    def apply(self, turn: Turn) -> None:
        for who in map(turn.state.anyone, self.who):
            if not (isinstance(who, Npc) and who.hp is None):
                is_seen = effects.stand_up(turn, turn.fighter(who.id))
                turn.say(Revived(who=who, secret=not is_seen))
            elif who.status == "alive":
                raise Refusal("still_standing", who=who.name)
            else:
                is_seen = effects.set_status(turn, who, "alive")
                turn.say(Raised(who=who, secret=not is_seen))


class Injure(Command):
    verb = "injure"
    positional = ("who", "stat", "note")

    who: HeroIds
    stat: StatName
    note: Phrase = ""

    def apply(self, turn: Turn) -> None:
        for hero in turn.heroes(self.who):
            if hero.injured(self.stat) >= MAX_INJURIES:
                raise Refusal("too_many_injuries", who=hero.name, stat=self.stat)
            hero.injuries.append(Hurt(stat=self.stat, note=self.note))
            effects.spoil_past_rest(hero)
            value = hero.stats[self.stat]
            turn.say(Injured(who=hero, stat=self.stat, note=self.note, value=value))


class Scar(Injure):
    verb = "scar"

    def apply(self, turn: Turn) -> None:
        for hero in turn.heroes(self.who):
            effects.scar(turn, hero, self.stat, self.note)


class Cure(Command):
    verb = "cure"
    positional = ("who", "stat")

    who: HeroIds
    stat: StatName

    def apply(self, turn: Turn) -> None:
        for hero in turn.heroes(self.who):
            effects.cure(turn, hero, self.stat)
