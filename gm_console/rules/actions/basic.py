"""The basic moves, all but Fight."""

from typing import Annotated

from gm_console.rules.core.base import STATS
from gm_console.rules.core.characters import Bonus, Hero
from gm_console.rules.core.cover import cover
from gm_console.rules.core.effects import BonusGiven
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.fields import ANYONE, NPCS, AnyId, HeroId, Option, StatName, Switch, Who
from gm_console.rules.core.modifier import aid_parts
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.roll_events import Exposed
from gm_console.rules.core.rolling import AID_OPTIONS, RollCommand
from gm_console.rules.core.state import Choice, ModifierPart, Roll
from gm_console.rules.core.turn import Turn


class InsightGained(Event, kind="insight"):
    who: Someone


class QuestionsGained(Event, kind="questions"):
    count: int


class Thwarted(Event, kind="thwarted"):
    who: Someone


class Defy(RollCommand):
    verb = "defy"
    positional = ("who", "stat")
    rolled_by = "stat"

    who: HeroId
    stat: Annotated[str, Option((*STATS, "fate"))]

    def base(self, turn: Turn, hero: Hero) -> list[ModifierPart]:
        if self.stat != "fate":
            return super().base(turn, hero)
        if hero.fate is None:
            raise Refusal("fateless", who=hero.name)
        return [ModifierPart(source="stat", value=hero.fate, cause="fate")]


class Recall(RollCommand):
    verb = "recall"
    positional = ("who",)
    rolls = "mind"

    who: HeroId

    def resolve(self, turn: Turn, hero: Hero, roll: Roll) -> None:
        if roll.tier != "miss":
            hero.insights += 1
            turn.say(InsightGained(who=hero))


class Parley(RollCommand):
    verb = "parley"
    positional = ("who", "target")
    rolls = "heart"

    who: HeroId
    target: Annotated[str | None, Who(NPCS)] = None

    def check(self, turn: Turn) -> Hero:
        if isinstance(target := turn.state.find(self.target), Hero):
            raise Refusal("not_an_npc", who=target.name)
        return super().check(turn)


class Assess(RollCommand):
    verb = "assess"
    positional = ("who", "target")
    rolls = "instinct"

    who: HeroId
    target: Annotated[str | None, Who(ANYONE)] = None
    thorough: Switch = False

    def resolve(self, turn: Turn, hero: Hero, roll: Roll) -> None:
        roll.picks = {"strong": 3, "weak": 1, "miss": int(self.thorough)}[roll.tier]
        if roll.picks:
            turn.say(QuestionsGained(count=roll.picks))


class Aid(RollCommand):
    verb = "aid"
    positional = ("who", "target")
    rolled_by = "target"
    options = AID_OPTIONS

    who: HeroId
    target: AnyId

    def base(self, turn: Turn, hero: Hero) -> list[ModifierPart]:
        return aid_parts(turn.state, hero, turn.state.anyone(self.target))

    def resolve(self, turn: Turn, hero: Hero, roll: Roll) -> None:
        if roll.tier == "weak":
            turn.say(Exposed(who=hero))
        if roll.tier != "miss":
            self.offer_picks(turn, roll)

    def settle(self, turn: Turn, hero: Hero, choice: Choice, picks: list[str]) -> None:
        other = turn.state.find(self.target)
        if "boost" in picks and isinstance(other, Hero):
            other.forward.append(Bonus(value=1, cause=self.verb))
            turn.say(BonusGiven(who=other, source="forward", value=1, note=""))
            return
        super().settle(turn, hero, choice, picks)
        if "cover" in picks and other:
            cover(turn, hero, other)


class Interfere(RollCommand):
    verb = "interfere"
    positional = ("who", "target", "stat")
    rolled_by = "stat"

    who: HeroId
    target: AnyId
    stat: StatName

    def resolve(self, turn: Turn, hero: Hero, roll: Roll) -> None:
        if roll.tier == "miss":
            return
        other = turn.state.anyone(self.target)
        if isinstance(other, Hero):
            other.forward.append(Bonus(value=-2, cause=self.verb))
            turn.say(BonusGiven(who=other, source="forward", value=-2, note=""))
        else:
            turn.say(Thwarted(who=other))
        if roll.tier == "weak":
            turn.say(Exposed(who=hero))
