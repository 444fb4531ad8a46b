"""Days passing, and all that they move: journeys, the weather, reminders and animal forms."""

from collections.abc import Sequence
from itertools import pairwise

from gm_console.rules.core import effects
from gm_console.rules.core.characters import DAY_HOURS
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.fields import Days, Party
from gm_console.rules.core.state import Journey
from gm_console.rules.core.turn import Turn
from gm_console.rules.road.almanac import Timed, draw_weather
from gm_console.rules.road.calendar import CALENDAR, Date, Today
from gm_console.rules.road.groups import journey_meant, members
from gm_console.rules.road.places import PLACES, is_place_name, learn_road, put, reach_place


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


class Arrived(Event, kind="arrived", tone="good", section="road", public="to days party"):
    to: str
    days: int
    party: Sequence[Someone] = ()
    """Only when the party is split."""


class StillCamped(Event, kind="still_camped", tone="warn"):
    party: Sequence[Someone]


class ReminderDue(Event, kind="reminder_due", tone="warn"):
    text: str


def pass_days(turn: Turn, command: Timed, days: int) -> None:
    """They pass in stretches, so that each arrival falls on its own day."""
    state = turn.state
    command.keep_almanac(state)
    calendar = CALENDAR.of(state)
    calendar.due, calendar.turned_by = [], turn.number
    ends = sorted({days, *(each.days_left for each in state.journeys if each.days_left < days)})
    for stretch, (start, end) in enumerate(pairwise([0, *ends])):
        _turn_calendar(turn, end - start, stretch)
        for journey in list(state.journeys):
            _march(turn, journey, end - start)
    if camped := [hero for hero in state.party if state.camp_of(hero.id)]:
        turn.say(StillCamped(party=camped))
    effects.pass_time(turn, state.heroes, DAY_HOURS * days)


def _turn_calendar(turn: Turn, days: int, stretch: int) -> None:
    state, calendar = turn.state, CALENDAR.of(turn.state)
    yesterday, calendar.weather = calendar.weather, {}
    calendar.day += days
    if date := calendar.date:
        calendar.date = Date.of(date.day + days, date.month, state.content)
    turn.say(Dawn(day=calendar.day, date=calendar.date, days=days))
    if calendar.date and state.settings.weather == "on":
        draw_weather(turn, f"weather {stretch}", yesterday if days == 1 else {})
    while calendar.reminders and calendar.reminders[0].day <= calendar.day:
        calendar.due.append(calendar.reminders.pop(0).text)
        turn.say(ReminderDue(text=calendar.due[-1]))


def _march(turn: Turn, journey: Journey, days: int) -> None:
    state, party = turn.state, members(turn.state, journey)
    named = party if party != state.party else []
    if days >= journey.days_left:
        if party:
            turn.say(Arrived(to=journey.to, days=journey.days, party=named))
        _arrive(turn, journey)
        return
    journey.day += days
    if party:
        turn.say(DayPassed(day=journey.day, days=journey.days, party=named))
    unpaid = {each.hero for each in journey.travellers if each.paid < journey.day}
    if hungry := [hero for hero in party if hero.id in unpaid and not hero.supplies]:
        turn.say(Hungry(party=hungry))


def _arrive(turn: Turn, journey: Journey) -> None:
    turn.state.journeys.remove(journey)
    if not is_place_name(journey.to):
        return
    place = reach_place(turn, journey.to)
    put(turn.state, journey.party, place)
    if not journey.is_known_way and (origin := PLACES.of(turn.state).get(journey.origin)):
        learn_road(turn, origin, place, journey.planned, journey.spirit)


class NextDay(Timed):
    verb = "day"
    positional = ("days",)

    days: Days = 1

    def apply(self, turn: Turn) -> None:
        pass_days(turn, self, self.days)


class Arrive(Timed):
    verb = "arrive"

    party: Party = None

    def apply(self, turn: Turn) -> None:
        pass_days(turn, self, journey_meant(turn, self.party).days_left)
