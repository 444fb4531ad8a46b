"""Death's Breath."""

from gm_console.rules.core import effects
from gm_console.rules.core.base import STATS
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.fields import HeroId
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.rolling import RollCommand
from gm_console.rules.core.state import Choice, Roll
from gm_console.rules.core.turn import Turn


class Survived(Event, kind="survived", tone="good", section="story", public="who"):
    who: Someone


class DeathsBreath(RollCommand):
    verb = "breath"
    positional = ("who",)
    options = STATS
    takes_bonuses = False
    can_dismiss = False

    who: HeroId

    def check(self, turn: Turn) -> Hero:
        hero = turn.state.hero(self.who)
        if hero.status != "dying":
            raise Refusal("not_dying", who=hero.name)
        return hero

    def resolve(self, turn: Turn, hero: Hero, roll: Roll) -> None:
        if roll.tier == "miss":
            effects.die(turn, hero)
            return
        effects.stand_up(turn, hero)
        turn.say(Survived(who=hero))
        if roll.tier == "weak" and hero.fate:
            effects.change_fate(turn, hero, -1)
        elif roll.tier == "weak":
            self.offer_picks(turn, roll)

    def settle(self, turn: Turn, hero: Hero, choice: Choice, picks: list[str]) -> None:
        for stat in STATS:
            if stat in picks:
                effects.scar(turn, hero, stat)
