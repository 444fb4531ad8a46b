"""What waits for an answer, and what the passing of time has brought up."""

from collections.abc import Iterator

from gm_console.rules.core.time import CALENDAR
from gm_console.rules.notebook.clocks import CLOCKS, ClockTicked
from gm_console.rules.road.reminders import DropReminder
from gm_console.text.sentences import sentence
from gm_console.ui.drawing.spans import Span, key_chip, wrap
from gm_console.ui.forms.layout import Prose, Ready, Row
from gm_console.ui.forms.page import AnyPage
from gm_console.ui.requests import OpenForm


def due_rows(page: AnyPage) -> Iterator[Row]:
    """One key opens the most urgent. The others are in the menu."""
    t, state, context = page.t, page.state, page.context
    for at, offer in enumerate(context.features.waiting(context)):
        line = key_chip("·" if at else context.key_of("waiting"), offer.title, offer.click)
        yield Ready(wrap(line, page.width, 2), offer if at else None)
    for text in CALENDAR.of(state).due:
        settle = OpenForm(DropReminder, {"text": text})
        yield Prose([Span(t("events.reminder_due", text=text), "warn bold", settle)], 2)
    for clock in CLOCKS.of(state):
        if clock.moved_by and clock.moved_by == CALENDAR.of(state).turned_by:
            yield Prose([Span(sentence(t, ClockTicked.of(clock)), "warn bold")], 2)
