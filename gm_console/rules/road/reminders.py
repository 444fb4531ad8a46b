"""What the GM wants to be told when some days have passed."""

from typing import Annotated

from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event, Mention
from gm_console.rules.core.fields import Days, MaybeTrip, Phrase, Switch, Words
from gm_console.rules.core.names import find
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.time import CALENDAR, MONTH_DAYS, Date, Reminder
from gm_console.rules.core.turn import Turn


class ReminderSet(Event, kind="reminder_set"):
    days: int
    day: int
    text: str
    every: int | None = None


class ReminderMoved(Event, kind="reminder_moved", tone="cool"):
    days: int
    text: str


class ReminderDue(Event, kind="reminder_due", tone="warn"):
    text: str


class ReminderStays(ReminderMoved, kind="reminder_stays"):
    pass


class ReminderDropped(Event, kind="reminder_dropped"):
    text: str


def _in_order(reminders: list[Reminder]) -> list[Reminder]:
    return sorted(reminders, key=lambda each: each.day)


def bring_up_reminders(turn: Turn) -> None:
    """One that repeats comes up once, however many of its days have passed."""
    calendar = CALENDAR.of(turn.state)
    while calendar.reminders and calendar.reminders[0].day <= calendar.day:
        reminder = calendar.reminders.pop(0)
        if not (reminder.every and reminder.text in calendar.due):
            calendar.due.append(reminder.text)
            turn.say(ReminderDue(text=reminder.text))
        if every := reminder.every:
            reminder.day += every * ((calendar.day - reminder.day) // every + 1)
            calendar.reminders = _in_order([*calendar.reminders, reminder])


def keep_reminders_on_their_dates(turn: Turn, before: Date, after: Date) -> None:
    """When today's date is changed. A date that is now behind is next year's."""
    calendar, year = CALENDAR.of(turn.state), sum(MONTH_DAYS)
    shift = before.days_until(after.day, after.month) % year
    for reminder in (each for each in calendar.reminders if each.dated and shift):
        days = (reminder.day - calendar.day - shift) % year
        reminder.day = calendar.day + days
        if days:
            turn.say(ReminderMoved(days=days, text=reminder.text))
    calendar.reminders = _in_order(calendar.reminders)
    bring_up_reminders(turn)


class Remind(Command):
    verb = "remind"
    positional = ("days", "text")
    is_play = False

    days: Days
    text: Phrase
    every: MaybeTrip = None
    dated: Switch = False
    """Typing a date in the place of the days sets this."""

    def apply(self, turn: Turn) -> None:
        if not self.text.strip():
            raise Refusal("missing", field="text")
        calendar = CALENDAR.of(turn.state)
        if self.dated and not calendar.date:
            raise Refusal("no_date")
        reminder = Reminder(day=calendar.day + self.days, **self.given("text", "every", "dated"))
        calendar.reminders = _in_order([*calendar.reminders, reminder])
        turn.say(ReminderSet(days=self.days, day=reminder.day, text=self.text, every=self.every))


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
            if again := [each for each in calendar.reminders if each.every and each.text == text]:
                turn.say(ReminderStays(days=again[0].day - calendar.day, text=text))
                return
        else:
            calendar.reminders.remove(next(r for r in calendar.reminders if r.text == text))
        turn.say(ReminderDropped(text=text))
