"""The one calendar: the day, the date, and reminders."""

from typing import Annotated, Any, Self

from pydantic import Field, NonNegativeInt, PositiveInt, model_validator

from gm_console.rules.core.base import SEASONS, Model, Season
from gm_console.rules.core.command import Command
from gm_console.rules.core.content import Content
from gm_console.rules.core.event import Event, Mention
from gm_console.rules.core.facet import Facet
from gm_console.rules.core.fields import Days, Phrase, Words
from gm_console.rules.core.names import find
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.turn import Turn

MONTH_DAYS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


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

    @property
    def season(self) -> Season:
        return SEASONS[self.month % 12 // 3]


class Reminder(Model):
    day: PositiveInt
    text: str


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


class ReminderSet(Event, kind="reminder_set"):
    days: int
    day: int
    text: str


class ReminderDropped(Event, kind="reminder_dropped"):
    text: str


class Remind(Command):
    verb = "remind"
    positional = ("days", "text")
    is_play = False

    days: Days
    text: Phrase

    def apply(self, turn: Turn) -> None:
        if not self.text.strip():
            raise Refusal("missing", field="text")
        calendar = CALENDAR.of(turn.state)
        reminder = Reminder(day=calendar.day + self.days, text=self.text)
        calendar.reminders = sorted([*calendar.reminders, reminder], key=lambda each: each.day)
        turn.say(ReminderSet(days=self.days, day=reminder.day, text=self.text))


class DropReminder(Command):
    verb = "remind drop"
    positional = ("text",)
    is_play = False

    text: Annotated[str, Words(source="reminders")]

    def apply(self, turn: Turn) -> None:
        calendar = CALENDAR.of(turn.state)
        texts = dict.fromkeys([*calendar.due, *(each.text for each in calendar.reminders)])
        text = find(list(map(Mention, texts, texts)), self.text, "reminder").name
        if text in calendar.due:
            calendar.due.remove(text)
        else:
            calendar.reminders.remove(next(r for r in calendar.reminders if r.text == text))
        turn.say(ReminderDropped(text=text))
