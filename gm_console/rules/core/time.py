"""The one calendar: the day, the date, the weather and what is due."""

from typing import Any, Self

from pydantic import Field, NonNegativeInt, PositiveInt, model_validator

from gm_console.rules.core.base import SEASONS, Model, Season
from gm_console.rules.core.content import Content
from gm_console.rules.core.event import Event
from gm_console.rules.core.facet import Facet
from gm_console.rules.core.refusal import Refusal

MONTH_DAYS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


def check_day(day: int, month: int) -> None:
    if not 1 <= day <= MONTH_DAYS[month - 1]:
        raise Refusal("short_month", field="day", days=MONTH_DAYS[month - 1])


class Date(Model):
    day: PositiveInt
    month: int = Field(ge=1, le=len(MONTH_DAYS))
    month_name: dict[str, str] = Field(default_factory=dict)
    """By language, if a pack has renamed it."""

    @model_validator(mode="after")
    def _is_in_its_month(self) -> Self:
        if self.day > MONTH_DAYS[self.month - 1]:
            raise ValueError("the month is not so long")
        return self

    @classmethod
    def of(cls, day: int, month: int, content: Content) -> Self:
        """The day may run over into the months that follow."""
        while day > MONTH_DAYS[month - 1]:
            day, month = day - MONTH_DAYS[month - 1], month % len(MONTH_DAYS) + 1
        own = next((each for each in content.months if each.number == month), None)
        names: dict[Any, str] = own.name | own.in_dates if own else {}
        return cls(day=day, month=month, month_name=names)

    def days_until(self, day: int, month: int) -> int:
        """Today's own date is a year away."""
        check_day(day, month)
        ahead = sum(MONTH_DAYS[: month - 1]) + day - sum(MONTH_DAYS[: self.month - 1]) - self.day
        return (ahead - 1) % sum(MONTH_DAYS) + 1

    @property
    def season(self) -> Season:
        return SEASONS[self.month % 12 // 3]


class Reminder(Model):
    day: PositiveInt
    text: str
    dated: bool = False
    """Whether it was set for a date, and so moves when today's date is changed."""
    every: PositiveInt | None = None


class Calendar(Model):
    day: PositiveInt = 1
    date: Date | None = None
    weather: dict[str, str] = Field(default_factory=dict)
    """Today's, by language."""
    reminders: list[Reminder] = Field(default_factory=list)
    """Soonest first."""
    due: list[str] = Field(default_factory=list)
    """Those that the latest passing of days brought up."""
    turned_by: NonNegativeInt = 0
    """The number of that action."""


CALENDAR = Facet[Calendar]("calendar", Calendar, dict(Calendar.model_construct()))


class Today(Event, kind="today", public="day date"):
    """Dates the events that follow it."""

    day: int
    date: Date | None
