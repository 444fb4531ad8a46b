"""What the passing of time has brought up."""

from collections.abc import Iterator

from gm_console.rules.core.meeting import reunions
from gm_console.rules.core.time import CALENDAR
from gm_console.rules.notebook.clocks import CLOCKS, ClockTicked
from gm_console.text.sentences import sentence
from gm_console.ui.drawing.spans import Span
from gm_console.ui.forms.layout import Prose, Row
from gm_console.ui.forms.page import Page
from gm_console.ui.requests import OpenForm


def due_rows(page: Page) -> Iterator[Row]:
    t, state = page.t, page.state
    for text in CALENDAR.of(state).due:
        settle = OpenForm("remind drop", {"text": text})
        yield Prose([Span(t("events.reminder_due", text=text), "warn bold", settle)], 2)
    for clock in CLOCKS.of(state):
        if clock.moved_by and clock.moved_by == CALENDAR.of(state).turned_by:
            yield Prose([Span(sentence(t, ClockTicked.of(clock)), "warn bold")], 2)
    for hero in state.party:
        if hero.form and hero.form.overdue:
            text = t("events.form_overdue", who=hero.name)
            yield Prose(page.offer("waiting", text, OpenForm("humanity", {"who": hero.id})), 2)

    for hero, bond in reunions(state):
        text = t(
            "events.long_apart",
            who=hero.name,
            target=state.anyone(bond.other).name,
            days=bond.apart,
        )
        test = OpenForm("test", {"who": hero.id, "target": bond.other, "time": True})
        yield Prose(page.offer("waiting", text, test), 2)
