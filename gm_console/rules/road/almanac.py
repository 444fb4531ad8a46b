"""The date and the weather, which draw on a pack's months and seasons."""

from typing import Annotated, Any, Self

from gm_console.rules.core.base import SEASONS, Season
from gm_console.rules.core.command import Command, Library
from gm_console.rules.core.content import Content, entry_named
from gm_console.rules.core.dice import Unrolled
from gm_console.rules.core.event import Event
from gm_console.rules.core.fields import Number, Words
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.core.time import CALENDAR, MONTH_DAYS, Date, Today, check_day
from gm_console.rules.core.turn import Turn
from gm_console.rules.road.reminders import keep_reminders_on_their_dates

UNDATED_SEASON: Season = "summer"
_STEPS = (-2, -1, -1, 0, 0, 1, 1, 2, None, None, None)
"""How far along its table the weather moves overnight. `None` is a change to any at all."""


class DateSet(Today, kind="date_set", public="day date"):
    season: Season = UNDATED_SEASON


class WeatherTold(Event, kind="weather", tone="cool"):
    weather: dict[str, str]


class Timed(Command):
    """A command that needs the months and the weather tables, which the campaign then keeps."""

    almanac: Content | None = None
    """Only when the packs' differ from those kept."""

    def needs_almanac(self, state: GameState) -> bool:
        return CALENDAR.of(state).date is not None

    def pinned(self, state: GameState, library: Library) -> Self:
        if not self.needs_almanac(state):
            return self
        content = library()
        seasons = [table for each in SEASONS if (table := entry_named(content.seasons, each))]
        by_number = {month.number: month for month in reversed(content.months)}
        months = [by_number[number] for number in sorted(by_number)]
        if (seasons, months) == (state.content.seasons, state.content.months):
            return self
        return self.with_(almanac=Content(seasons=seasons, months=months))

    def keep_almanac(self, state: GameState) -> None:
        if self.almanac:
            state.content.seasons, state.content.months = self.almanac.seasons, self.almanac.months


class SetDate(Timed):
    verb = "date"
    positional = ("day", "month")
    is_play = False

    day: Annotated[int, Number(1, max(MONTH_DAYS))]
    month: Annotated[str, Words(is_name=True, source="months")]
    """Its number, or a pack's name for it."""

    def needs_almanac(self, state: GameState) -> bool:
        return True

    def apply(self, turn: Turn) -> None:
        self.keep_almanac(turn.state)
        month = self._number(turn.state.content)
        check_day(self.day, month)
        calendar = CALENDAR.of(turn.state)
        before, date = calendar.date, Date.of(self.day, month, turn.state.content)
        calendar.date = date
        turn.say(DateSet(day=calendar.day, date=date, season=date.season))
        if before:
            keep_reminders_on_their_dates(turn, before, date)

    def _number(self, content: Content) -> int:
        numbers = {f"{n:0{width}}": n for n in range(1, len(MONTH_DAYS) + 1) for width in (1, 2)}
        for month in content.months:
            names = (*month.name.values(), *month.in_dates.values())
            numbers |= dict.fromkeys(map(fold, names), month.number)
        if fold(self.month) not in numbers:
            raise Refusal("unknown_month", field="month", name=self.month)
        return numbers[fold(self.month)]


class Weather(Timed):
    verb = "weather"
    positional = ("text",)
    is_play = False

    text: Annotated[str, Words(source="weather")] = ""

    def needs_almanac(self, state: GameState) -> bool:
        return True

    def apply(self, turn: Turn) -> None:
        self.keep_almanac(turn.state)
        if not self.text:
            if not draw_weather(turn, "weather", {}):
                raise Unrolled("weather", "")
            return
        known = (each for table in turn.state.content.seasons for each in table.weather)
        same = (each for each in known if self.text in each.values())
        _tell(turn, next(same, {"en": self.text}))


def draw_weather(turn: Turn, purpose: str, yesterday: dict[Any, str]) -> bool:
    """Whether any was drawn, which in a dry run it is not."""
    date, seasons = CALENDAR.of(turn.state).date, turn.state.content.seasons
    if not (table := entry_named(seasons, date.season if date else UNDATED_SEASON)):
        return False
    last = len(table.weather) - 1
    at = turn.cup.draw(purpose, last + 1)
    lot = turn.cup.draw(f"{purpose} change", len(_STEPS))
    if at is None or lot is None:
        return False
    # When the season has turned, yesterday's weather is in the last one's table.
    for other in (table, *seasons):
        if yesterday in other.weather and (step := _STEPS[lot]) is not None:
            share = other.weather.index(yesterday) / max(1, len(other.weather) - 1)
            at = max(0, min(last, round(share * last) + step))
            break
    _tell(turn, table.weather[at])
    return True


def _tell(turn: Turn, weather: dict[Any, str]) -> None:
    CALENDAR.of(turn.state).weather = weather
    turn.say(WeatherTold(weather=weather))
