"""Recover."""

from typing import Annotated

from gm_console.rules.core import effects, limits
from gm_console.rules.core.base import STATS
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.choosing import ChoiceWaits, Chooser
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.fields import Days, HeroIds, Option, Role, Switch
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import Choice, GameState
from gm_console.rules.core.time import CALENDAR
from gm_console.rules.core.turn import Turn
from gm_console.rules.road.almanac import Timed
from gm_console.rules.road.days import pass_days
from gm_console.rules.road.groups import members

DAYS_PER_CURE = 3


class Recovered(Event, kind="recovered"):
    who: Someone
    days: int
    before: int
    after: int


class CureAhead(Event, kind="cure_ahead", tone="cool"):
    who: Someone
    days: int


def days_to_cure(state: GameState, hero: Hero) -> int:
    """Of rest without a healer, if the hero's stay goes on or begins today."""
    goes_on = hero.rested_until == CALENDAR.of(state).day
    return DAYS_PER_CURE - hero.days_rested if goes_on else DAYS_PER_CURE


def rests_owed(state: GameState) -> list["Recover"]:
    """For the hurt who stayed behind, once no more days of a journey are to come."""
    if any(members(state, journey) for journey in state.journeys):
        return []
    by_days: dict[int, list[str]] = {}
    for hero in state.party:
        is_hurt = hero.body.hp < hero.body.max_hp or hero.injuries
        if is_hurt and hero.days_waited > 0 and hero.status == "alive":
            by_days.setdefault(min(hero.days_waited, limits.DAYS), []).append(hero.id)
    return [Recover(who=ids, days=days, waited=True) for days, ids in by_days.items()]


class Recover(Chooser, Timed):
    verb = "recover"
    positional = ("who",)
    options = STATS
    ends_rest = False

    who: HeroIds
    days: Annotated[Days, Role.DAYS]
    healer: Switch = False
    more: Switch = False
    waited: Switch = False
    """Whether these are days that have passed already, while others travelled."""
    cure: Annotated[list[str] | None, Option(STATS, many=True)] = None

    def apply(self, turn: Turn) -> None:
        named = self.cure or []
        resting = [turn.actor(id) for id in self.who]
        for hero in resting:
            self._check_can_rest(turn.state, hero)
            earlier = hero.days_rested if self.more else 0
            cures, hero.days_rested = (
                (self.days, earlier) if self.healer else divmod(earlier + self.days, DAYS_PER_CURE)
            )
            if len(named) > cures:
                raise Refusal("too_many_cures", days=earlier + self.days, cures=cures)
            is_left_injured = len(hero.injuries) > cures
            before, after = effects.heal(hero, hero.body.max_hp)
            turn.say(Recovered(who=hero, days=self.days, before=before, after=after))
            # A day's rest also mends the body that waits under an animal form.
            hero.hp = hero.max_hp
            if hero.form:
                hero.form.entry_hp = hero.form.hp
            for stat in named:
                effects.cure(turn, hero, stat)
            self._cure_the_rest(turn, hero, cures - len(named))
            if is_left_injured and not self.healer:
                turn.say(CureAhead(who=hero, days=DAYS_PER_CURE - hero.days_rested))
        for ally in turn.state.allies_with(self.who):
            if ally.hp < ally.max_hp:
                before, after = effects.heal(ally, ally.max_hp)
                turn.say(Recovered(who=ally, days=self.days, before=before, after=after))
        self._pass_the_days(turn, resting)

    def _check_can_rest(self, state: GameState, hero: Hero) -> None:
        if state.journey_of(hero.id):
            raise Refusal("no_rest_on_the_road", field="who", who=hero.name)
        if self.waited and self.days > hero.days_waited:
            days = max(0, hero.days_waited)
            raise Refusal("waited_less", field="days", who=hero.name, days=days)

    def _pass_the_days(self, turn: Turn, resting: list[Hero]) -> None:
        """Rests side by side are on the same days. During a journey, its days are the calendar."""
        state = turn.state
        if self.waited or any(members(state, journey) for journey in state.journeys):
            for hero in resting:
                hero.days_waited -= self.days
        else:
            passed = max(state.resting.values(), default=0)
            state.resting |= {
                hero.id: state.resting.get(hero.id, 0) + self.days for hero in resting
            }
            if days := max(state.resting.values()) - passed:
                pass_days(turn, self, days)
        for hero in resting:
            hero.rested_until = CALENDAR.of(state).day

    def _cure_the_rest(self, turn: Turn, hero: Hero, cures: int) -> None:
        stats = [injury.stat for injury in hero.injuries]
        if 0 < cures < len(stats) and len(set(stats)) > 1:
            # Forget the weather's dice, or a replay would find the choice changed.
            self.offer(turn, hero, cures, repeats=True).thrown = {}
            turn.say(ChoiceWaits(who=hero))
            return
        for stat in stats[:cures]:
            effects.cure(turn, hero, stat)

    def useless_options(self, hero: Hero) -> set[str]:
        return {stat for stat in STATS if not hero.injured(stat)}

    def settle(self, turn: Turn, hero: Hero, choice: Choice, picks: list[str]) -> None:
        for stat in picks:
            effects.cure(turn, hero, stat)
