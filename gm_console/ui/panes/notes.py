"""Progress clocks, reminders and the latest notes."""

from gm_console.rules.notebook.clocks import CLOCKS
from gm_console.rules.notebook.notes import NOTES
from gm_console.rules.road.calendar import CALENDAR
from gm_console.text.party import reminder_text
from gm_console.ui.context import Context
from gm_console.ui.drawing.gauges import clock_face
from gm_console.ui.drawing.spans import Line, Span, clickable, wrap
from gm_console.ui.panes.pane import Pane
from gm_console.ui.requests import OpenForm


def _items(context: Context, room: int) -> list[Line]:
    secret = Span(f" ({context.t('ui.secret')})", "warn")
    items = []
    for clock in CLOCKS.of(context.state):
        line = [*clock_face(clock, room), Span(f" {clock.name}"), *([secret] * clock.secret)]
        items.append(clickable(line, OpenForm("tick", {"name": clock.name})))
    for reminder in (calendar := CALENDAR.of(context.state)).reminders:
        text = reminder_text(context.t, calendar, reminder)
        items.append([Span(text, "cool", OpenForm("remind drop", {"text": reminder.text}))])
    for note in reversed(NOTES.of(context.state)):
        items.append([Span("• ", "dim"), Span(note.text), *([secret] * note.secret)])
    return items


def note_lines(context: Context, width: int) -> list[Line]:
    return [line for item in _items(context, width // 3) for line in wrap(item, width, 2)]


def note_strip(context: Context) -> Line:
    """Clocks and notes run together, for a screen with no room for their pane."""
    items = _items(context, 8)[: len(CLOCKS.of(context.state)) + 1]
    return [span for item in items for span in (*item, Span("  "))]


class NotesPane(Pane):
    title_key = "ui.pane.notes"
    action = "note"

    def lines(self, width: int, height: int) -> list[Line]:
        empty = [Span(self.context.t("ui.empty.notes"), "dim")]
        return self.window(note_lines(self.context, width) or wrap(empty, width), height)
