"""What the GM wants to be told when some days have passed."""

from typing import Annotated

from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event, Mention
from gm_console.rules.core.fields import Days, Phrase, Words
from gm_console.rules.core.names import find
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.time import CALENDAR, Reminder
from gm_console.rules.core.turn import Turn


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
