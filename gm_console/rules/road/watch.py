"""Watch, and the standing order of shifts."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Annotated, NamedTuple, Self

from gm_console.rules.core import effects
from gm_console.rules.core.characters import Ally, Bonus, Hero, Member
from gm_console.rules.core.command import Command
from gm_console.rules.core.dice import Unrolled
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.facet import Facet
from gm_console.rules.core.fields import MEMBERS, Party, Role, Who
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.rolling import RollCommand
from gm_console.rules.core.state import Camp, GameState, ModifierPart, Roll
from gm_console.rules.core.turn import Turn, not_dead
from gm_console.rules.road.groups import camp_meant, members

ANYONE_ON_WATCH = "any"
SLEEP_HOURS = 6

WATCHES = Facet[list[str]](
    "watches", list[str], [], without=lambda order, id: [each for each in order if each != id]
)


class WokenLate(Event, kind="woken_late", tone="warn"):
    party: Sequence[Someone]


class WatchesSet(Event, kind="watches_set"):
    party: Sequence[Someone]


class WatchesEnded(Event, kind="watches_ended"):
    pass


class WatcherDrawn(Event, kind="watcher_drawn"):
    who: Someone


class AllyOnWatch(Event, kind="ally_on_watch"):
    who: Someone
    hero: Someone


class WatchShift(NamedTuple):
    watcher: Member
    start: Fraction
    end: Fraction
    lets_sleep: bool


def able_to_watch(state: GameState, party: list[Hero]) -> list[Member]:
    """An ally needs their hero on their feet, to roll for them."""
    heroes = [hero for hero in party if hero.status == "alive"]
    return [*heroes, *state.allies_with([hero.id for hero in heroes])]


def night_in_shifts(state: GameState, order: list[str], party: list[Hero]) -> list[WatchShift]:
    """The night split evenly among those of the order who are here and on their feet."""
    able = {who.id: who for who in able_to_watch(state, party)}
    watchers, night = [able[id] for id in order if id in able], state.settings.night_hours
    found = []
    for turn, who in enumerate(watchers):
        start, end = (Fraction(night * each, len(watchers)) for each in (turn, turn + 1))
        found.append(WatchShift(who, start, end, max(start, night - end) >= SLEEP_HOURS))
    return found


def shifts(state: GameState, camp: Camp) -> list[WatchShift]:
    return night_in_shifts(state, WATCHES.of(state), members(state, camp)) if camp.dangerous else []


def has_watched(state: GameState, camp: Camp, hero: str) -> bool:
    """Themselves, or for an ally."""
    return any(state.leader(id).id == hero for id in camp.watchers)


def possible_watchers(state: GameState, party: list[Hero]) -> list[Member]:
    standing = [shift.watcher for shift in night_in_shifts(state, WATCHES.of(state), party)]
    return standing or [hero for hero in party if hero.status == "alive"]


class SetWatches(Command):
    verb = "watches"
    positional = ("who",)
    is_play = False

    who: Annotated[list[str], Who(MEMBERS, many=True, may_be_empty=True)]

    def apply(self, turn: Turn) -> None:
        for who in (order := [turn.state.member(id) for id in self.who]):
            not_dead(who)
        WATCHES.set(turn.state, list(self.who))
        turn.say(WatchesSet(party=order) if order else WatchesEnded())


class Watch(RollCommand):
    verb = "watch"
    positional = ("who",)
    rolled_by = "who"
    rolls = "instinct"

    who: Annotated[list[str], Who(MEMBERS, many=True, keyword=ANYONE_ON_WATCH)]
    party: Annotated[Party, Role.GROUP] = None

    def rolled(self, turn: Turn) -> Self:
        if self.who != [ANYONE_ON_WATCH]:
            return self
        watchers = possible_watchers(turn.state, members(turn.state, self._camp(turn)))
        if not watchers:
            raise Refusal("no_party")
        each = [self.with_(who=[hero.id]) for hero in watchers]
        # What would be refused for any of them is refused now, or it would be a free second draw.
        for command in each:
            with suppress(Unrolled):
                command.apply(turn.trial())
        if (drawn := turn.cup.draw("shift", len(each))) is None:
            raise Unrolled("shift", "")
        turn.say(WatcherDrawn(who=watchers[drawn]))
        return each[drawn]

    def _camp(self, turn: Turn) -> Camp:
        camps = turn.state.camps
        is_told_by_watchers = camps[1:] and self.who != [ANYONE_ON_WATCH]
        return camp_meant(turn, self.party or (self._heroes(turn) if is_told_by_watchers else None))

    def _heroes(self, turn: Turn) -> list[str]:
        """For an ally's shift, their hero rolls."""
        return list(dict.fromkeys(turn.state.leader(id).id for id in self.who))

    def base(self, turn: Turn, hero: Hero) -> list[ModifierPart]:
        return [] if isinstance(turn.state.member(self.who[0]), Ally) else super().base(turn, hero)

    def check(self, turn: Turn) -> Hero:
        for ally in (each for each in turn.state.allies if each.id in self.who):
            not_dead(ally)
        watchers = turn.among(self._heroes(turn), members(turn.state, self._camp(turn)))
        if not watchers:
            raise Refusal("no_party")
        return turn.actor(watchers[0].id)

    def resolve(self, turn: Turn, hero: Hero, roll: Roll) -> None:
        camp = self._camp(turn)
        camp.dangerous = True
        if isinstance(ally := turn.state.member(self.who[0]), Ally):
            turn.say(AllyOnWatch(who=ally, hero=hero))
        camp.watchers = [id for id in self.who if turn.state.leader(id).id in camp.party]
        sleepers = [camper for camper in members(turn.state, camp) if camper.id not in self.who]
        if roll.tier == "weak" and sleepers:
            for sleeper in sleepers:
                if not effects.was_woken_late(sleeper):
                    sleeper.forward.append(Bonus(value=-1, cause=self.verb))
            turn.say(WokenLate(party=sleepers))
