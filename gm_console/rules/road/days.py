"""Days passing, and all that they move: journeys, weather, reminders, fronts and animal forms."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated

from gm_console.rules.core import effects
from gm_console.rules.core.effects import LoadEffect
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.fields import Days, Party, Role
from gm_console.rules.core.meeting import meet_those_at, reveal
from gm_console.rules.core.state import GameState, Journey
from gm_console.rules.core.subjects import Place
from gm_console.rules.core.time import CALENDAR, Date, Today
from gm_console.rules.core.turn import Turn
from gm_console.rules.core.whereabouts import outermost
from gm_console.rules.notebook.clocks import CLOCKS, move_fronts
from gm_console.rules.road.almanac import Timed, draw_weather
from gm_console.rules.road.groups import groups, journey_meant, members
from gm_console.rules.road.places import (
    come_to,
    is_place_name,
    learn_of_place,
    learn_road,
    show_road,
)
from gm_console.rules.road.rations import eaters
from gm_console.rules.road.reminders import bring_up_reminders
from gm_console.rules.road.roads import ROADS


class Dawn(Today, kind="dawn", tone="cool", public="day date"):
    days: int = 1
    """How many have passed."""


class DayPassed(Event, kind="day"):
    day: int
    days: int
    party: Sequence[Someone] = ()
    """Only when the party is split."""


class Hungry(Event, kind="hungry", tone="warn"):
    party: Sequence[Someone]


class Arrived(Event, kind="arrived", tone="good", section="story", public="to days party place"):
    to: str
    days: int
    place: Someone | None = None
    party: Sequence[Someone] = ()
    """Only when the party is split."""


class StillCamped(Event, kind="still_camped", tone="warn"):
    party: Sequence[Someone]


class Passed(Event, kind="passed", public="place party"):
    place: Someone
    party: Sequence[Someone]


def pass_days(turn: Turn, command: Timed, days: int) -> None:
    """They pass in stretches, so that each place and each step of a front has its own day."""
    state = turn.state
    command.keep_almanac(state)
    calendar = CALENDAR.of(state)
    calendar.due, calendar.turned_by = [], turn.number
    for bond in (bond for hero in state.heroes for bond in hero.bonds):
        bond.apart = 0
    reached = [
        day - journey.day + 1
        for journey in state.journeys
        for day in (journey.days, *(each.day for each in journey.waypoints))
    ]
    reached += [day for clock in CLOCKS.of(state) for day, _ in clock.ahead]
    ends = sorted({days, *(end for end in reached if 0 < end < days)})
    for stretch, (start, end) in enumerate(pairwise([0, *ends])):
        _turn_calendar(turn, end - start, stretch)
        move_fronts(turn, end - start)
        _count_waiting(state, end - start)
        for journey in list(state.journeys):
            _march(turn, journey, end - start)
    for group in groups(state):
        if group.place:
            meet_those_at(turn, group.heroes, group.place, offer=False)
    if camped := [hero for hero in state.party if state.camp_of(hero.id)]:
        turn.say(StillCamped(party=camped))
    effects.wear_off(turn, days)


def _count_waiting(state: GameState, days: int) -> None:
    """Those who stay behind may Recover for the days of the others' journey."""
    is_travelled = any(members(state, journey) for journey in state.journeys)
    for hero in state.heroes:
        waits = is_travelled and hero.active and not state.journey_of(hero.id)
        hero.days_waited = hero.days_waited + days if waits else 0


def _turn_calendar(turn: Turn, days: int, stretch: int) -> None:
    state, calendar = turn.state, CALENDAR.of(turn.state)
    yesterday, calendar.weather = calendar.weather, {}
    calendar.day += days
    if date := calendar.date:
        calendar.date = Date.of(date.day + days, date.month, state.content)
    turn.say(Dawn(day=calendar.day, date=calendar.date, days=days))
    if calendar.date and state.settings.weather == "on":
        draw_weather(turn, f"weather {stretch}", yesterday if days == 1 else {})
    bring_up_reminders(turn)


def _march(turn: Turn, journey: Journey, days: int) -> None:
    state, party = turn.state, members(turn.state, journey)
    named = party if party != state.party else []
    for hero in (hero for hero in party if hero.load_band == "overloaded"):
        turn.say(LoadEffect(who=hero, load="overloaded", weight=hero.weight))
    for waypoint in journey.waypoints if party else ():
        if 0 <= waypoint.day - journey.day < days and (passed := state.places.get(waypoint.place)):
            turn.say(Passed(place=passed, party=party))
            reveal(turn, passed)
    _show_legs_walked(state, journey, days)
    if days >= journey.days_left:
        place = learn_of_place(turn, journey.to) if is_place_name(journey.to) else None
        if party:
            turn.say(Arrived(to=journey.to, days=journey.days, party=named, place=place))
        _arrive(turn, journey, place)
        return
    journey.day += days
    if party:
        turn.say(DayPassed(day=journey.day, days=journey.days, party=named))
    unpaid = (
        who
        for who in eaters(state, party)
        if not (traveller := journey.traveller(who.id)) or traveller.paid < journey.day
    )
    if hungry := [who for who in unpaid if not (who.supplies or state.leader(who.id).supplies)]:
        turn.say(Hungry(party=hungry))


def _show_legs_walked(state: GameState, journey: Journey, days: int) -> None:
    stops = [(journey.origin, 0), *((each.place, each.day) for each in journey.waypoints)]
    stops.append((journey.goal, journey.days))
    for (first, _), (second, day) in pairwise(stops) if journey.is_known_way else ():
        start, end = (outermost(state, state.places.get(id)) for id in (first, second))
        if start and end and 0 <= day - journey.day < days:
            road = ROADS.of(state).between(start.id, end.id)
            field = "spirit" if road and journey.spirit and road.spirit else "days"
            if length := getattr(road, field, None):
                show_road(state, start, end, **{field: length})


def _arrive(turn: Turn, journey: Journey, place: Place | None) -> None:
    turn.state.journeys.remove(journey)
    if not place:
        return
    come_to(turn, journey.party, place)
    if not journey.is_known_way and (origin := turn.state.places.get(journey.origin)):
        learn_road(turn, origin, place, journey.planned, journey.spirit)


class NextDay(Timed):
    verb = "day"
    positional = ("days",)

    days: Days = 1

    def apply(self, turn: Turn) -> None:
        pass_days(turn, self, self.days)


class Arrive(Timed):
    verb = "arrive"

    party: Annotated[Party, Role.GROUP] = None

    def apply(self, turn: Turn) -> None:
        pass_days(turn, self, journey_meant(turn, self.party).days_left)
