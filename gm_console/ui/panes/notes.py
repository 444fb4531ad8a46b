"""Progress clocks, reminders, what the players are owed, and the latest notes."""

from collections.abc import Sequence

from gm_console.engine.links import unlinked
from gm_console.rules.core.time import CALENDAR
from gm_console.rules.notebook.clocks import CLOCKS, Tick
from gm_console.rules.notebook.notes import NOTES, Note, notes_at_hand
from gm_console.rules.notebook.owed import OWED
from gm_console.rules.road.reminders import DropReminder
from gm_console.text.catalogue import Wording
from gm_console.text.party import reminder_text
from gm_console.ui.context import Context, kept
from gm_console.ui.drawing.gauges import clock_face
from gm_console.ui.drawing.spans import Line, Span, clickable, cut_short, wrap
from gm_console.ui.panes.here import here_line
from gm_console.ui.panes.pane import Pane
from gm_console.ui.requests import OpenForm


def note_line(t: Wording, note: Note) -> Line:
    mark = Span("★ ", "accent") if note.pinned else Span("• ", "dim")
    secret = [Span(f"({t('ui.secret')}) ", "warn")] if note.secret else []
    return [mark, *secret, Span(unlinked(note.text), "dim strike" if note.retired else "")]


def debt_texts(context: Context) -> list[str]:
    state = context.state
    return [
        context.t("ui.owed.one", name=state.hero(d.hero).name, what=d.what) for d in OWED.of(state)
    ]


def _items(context: Context, room: int, debts: Sequence[str]) -> list[Line]:
    secret = Span(f" ({context.t('ui.secret')})", "warn")
    items = []
    for clock in CLOCKS.of(context.state):
        line = [
            *clock_face(clock, room),
            Span(f" {clock.name}"),
            *([secret] if clock.secret else []),
        ]
        days = clock.ahead[0][0] if clock.ahead else 0
        if (step := clock.step_at(clock.filled + 1)) or days:
            text = context.t("ui.front.next", step=step or f"{clock.filled + 1}", days=days)
            line.append(Span(f" {text}", "dim"))
        items.append(clickable(line, OpenForm(Tick, {"name": clock.name})))
    for reminder in (calendar := CALENDAR.of(context.state)).reminders:
        text = reminder_text(context.t, calendar, reminder)
        items.append([Span(text, "cool", OpenForm(DropReminder, {"text": reminder.text}))])
    if debts:
        text = context.t("ui.owed.line", debts="; ".join(debts))
        items.append([Span(text, "accent", context.request("note"))])
    for note in notes_at_hand(context.state):
        items.append(clickable(note_line(context.t, note), context.request("note")))
    return items


def note_lines(context: Context, width: int) -> list[Line]:
    here = wrap(line, width, 2) if (line := here_line(context)) else []
    return cut_short(here, 3, width) + _note_lines(context, width, tuple(debt_texts(context)))


@kept(CLOCKS, CALENDAR, NOTES)
def _note_lines(context: Context, width: int, debts: tuple[str, ...]) -> list[Line]:
    return [line for item in _items(context, width // 3, debts) for line in wrap(item, width, 2)]


def note_strip(context: Context) -> Line:
    """Clocks and notes run together, for a screen with no room for their pane."""
    items = _items(context, 8, debt_texts(context))[: len(CLOCKS.of(context.state)) + 1]
    return [span for item in items for span in (*item, Span("  "))]


class NotesPane(Pane):
    title_key = "ui.pane.notes"
    action = "note"

    def lines(self, width: int, height: int) -> list[Line]:
        return self.window(note_lines(self.context, width) or self.empty("notes", width), height)
