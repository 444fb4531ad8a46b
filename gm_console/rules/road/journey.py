"""Perilous Journey and Spirit Paths, and the days on the road."""

from collections.abc import Sequence
from typing import Annotated

from gm_console.rules.core import effects, limits
from gm_console.rules.core.characters import DAY_HOURS, Hero
from gm_console.rules.core.choosing import Twist
from gm_console.rules.core.command import Command
from gm_console.rules.core.effects import LoadEffect, SuppliesChanged
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.fields import Days, HeroId, Number, Party, Phrase, Switch
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.rolling import RollCommand
from gm_console.rules.core.state import Choice, GameState, Journey, Part, Roll, Traveller
from gm_console.rules.core.turn import Turn

SPIRIT_PENALTY = -2


class Departed(Event, kind="set_out", section="road", public="party to days spirit"):
    party: Sequence[Someone]
    to: str
    days: int
    spirit: bool


class Twisted(Event, kind="twisted"):
    twist: str


class DayPassed(Event, kind="day"):
    day: int
    days: int


class Hungry(Event, kind="hungry", tone="warn"):
    party: Sequence[Someone]


class Arrived(Event, kind="arrived", tone="good", section="road", public="to days"):
    to: str
    days: int


class RationsShort(Event, kind="rations_short", tone="warn"):
    who: Someone
    short: int


class JourneyResized(Event, kind="journey_resized"):
    before: int
    after: int


def under_way(state: GameState) -> Journey:
    if state.journey is None:
        raise Refusal("no_journey")
    return state.journey


def days_of_food(state: GameState, hero: Hero) -> int:
    """Rations in the bag, and those paid for the days of the road that are still ahead."""
    traveller = state.journey.traveller(hero.id) if state.journey else None
    if not state.journey or not traveller:
        return hero.supplies
    return hero.supplies + max(0, traveller.paid - max(traveller.eaten, state.journey.day - 1))


class SetOut(RollCommand):
    verb = "journey"
    positional = ("guide",)
    rolls = "mind"
    options = ("quiet", "place", "faster", "threat")

    guide: HeroId
    days: Days
    to: Phrase = ""
    party: Party = None
    spirit: Switch = False
    twist: Twist = None
    saved: Annotated[int, Number(0, limits.DAYS)] = 1
    lost: Annotated[int, Number(0, limits.DAYS)] = 1

    @property
    def move(self) -> str:
        return "spirit" if self.spirit else "journey"

    def check(self, turn: Turn) -> Hero:
        if turn.state.journey:
            raise Refusal("already_travelling")
        guide = super().check(turn)
        if guide not in turn.party(self.party):
            raise Refusal("not_in_party", who=guide.name)
        return guide

    def prepare(self, turn: Turn, hero: Hero) -> None:
        party = turn.party(self.party)
        turn.state.journey = journey = Journey(
            action=turn.number,
            guide=hero.name,
            to=self.to,
            spirit=self.spirit,
            days=self.days,
            travellers=[Traveller(hero=traveller.id) for traveller in party],
        )
        turn.say(Departed(party=party, to=self.to, days=self.days, spirit=self.spirit))
        turn.say_who_is_left_out(party)
        _charge(turn, journey, self.days)
        for traveller in party:
            if traveller.load_band == "overloaded":
                turn.say(LoadEffect(who=traveller, load="overloaded", weight=traveller.weight))

    def penalties(self, hero: Hero) -> list[Part]:
        return [Part(source="spirit", value=SPIRIT_PENALTY)] if self.spirit else []

    def resolve(self, turn: Turn, hero: Hero, roll: Roll) -> None:
        if picks := (roll.tier != "miss") + self.spirit:
            self.offer_picks(turn, roll, picks, twist_owed=roll.tier == "weak")

    def settle(self, turn: Turn, hero: Hero, choice: Choice, picks: list[str]) -> None:
        super().settle(turn, hero, choice, picks)
        if journey := _journey_of(turn.state, choice):
            journey.picked = picks
            if "faster" in picks:
                _resize(turn, journey, journey.days - self.saved)

    def turn_over(self, turn: Turn, choice: Choice, twist: str) -> None:
        turn.say(Twisted(twist=twist))
        if journey := _journey_of(turn.state, choice):
            journey.twist = twist
            if twist == "faster":
                # Not refused at the limit: that would be a free second roll.
                _resize(turn, journey, min(limits.DAYS, journey.days + self.lost))


class NextDay(Command):
    verb = "day"

    def apply(self, turn: Turn) -> None:
        journey = under_way(turn.state)
        if journey.day >= journey.days:
            _arrive(turn, journey)
            return
        journey.day += 1
        turn.say(DayPassed(day=journey.day, days=journey.days))
        unpaid = [
            traveller.hero for traveller in journey.travellers if traveller.paid < journey.day
        ]
        if hungry := [hero for hero in turn.heroes(unpaid) if hero.active]:
            turn.say(Hungry(party=hungry))
        effects.pass_time(turn, _travellers(turn, journey), DAY_HOURS)


class Delay(Command):
    verb = "delay"
    positional = ("change",)

    change: Annotated[int, Number(-limits.DAYS, limits.DAYS, signed=True)]

    def apply(self, turn: Turn) -> None:
        journey = under_way(turn.state)
        Number(-limits.DAYS, limits.DAYS).check("days", journey.days + self.change)
        _resize(turn, journey, journey.days + self.change)


class Arrive(Command):
    verb = "arrive"

    def apply(self, turn: Turn) -> None:
        _arrive(turn, under_way(turn.state))


def _journey_of(state: GameState, choice: Choice) -> Journey | None:
    """A choice may outlast its journey, and must not touch the next one."""
    return state.journey if state.journey and state.journey.action == choice.action else None


def _travellers(turn: Turn, journey: Journey) -> list[Hero]:
    return turn.heroes([traveller.hero for traveller in journey.travellers])


def _arrive(turn: Turn, journey: Journey) -> None:
    turn.state.journey = None
    turn.say(Arrived(to=journey.to, days=journey.days))
    days_left = journey.days - journey.day + 1
    effects.pass_time(turn, _travellers(turn, journey), DAY_HOURS * days_left)


def _charge(turn: Turn, journey: Journey, days: int, tell: bool = False) -> None:
    for traveller, hero in zip(journey.travellers, _travellers(turn, journey), strict=True):
        if not hero.active:
            continue
        paid = min(days, hero.supplies)
        traveller.paid += paid
        hero.supplies -= paid
        if tell and paid:
            turn.say(SuppliesChanged(who=hero, before=hero.supplies + paid, after=hero.supplies))
        if paid < days:
            turn.say(RationsShort(who=hero, short=days - paid))


def _resize(turn: Turn, journey: Journey, days: int) -> None:
    before, journey.days = journey.days, max(days, journey.day)
    turn.say(JourneyResized(before=before, after=journey.days))
    if journey.days > before:
        _charge(turn, journey, journey.days - before, tell=True)
        return
    for traveller, hero in zip(journey.travellers, _travellers(turn, journey), strict=True):
        if (refund := traveller.paid - max(journey.days, traveller.eaten)) > 0:
            traveller.paid -= refund
            effects.change_supplies(turn, hero, refund)
