"""What the Travel tab shows both before a journey and during it."""

from collections.abc import Iterator

from gm_console.rules.core.time import CALENDAR
from gm_console.rules.road.groups import Group
from gm_console.text.party import reminder_text
from gm_console.ui.drawing.spans import Span
from gm_console.ui.forms.cells import Cell
from gm_console.ui.forms.layout import Prose, Row
from gm_console.ui.forms.page import Page
from gm_console.ui.requests import OpenForm, Request


def ahead_rows(page: Page, days: int) -> Iterator[Row]:
    """What will fall due before the journey is over."""
    calendar = CALENDAR.of(page.state)
    for reminder in calendar.reminders:
        if reminder.day - calendar.day <= days:
            yield Prose([Span(reminder_text(page.t, calendar, reminder), "warn")], 2)


def road_links(page: Page, group: Group) -> list[Cell]:
    """The ways to the map, the calendar and the rest, for a GM who wants them."""
    t, state = page.t, page.state
    who = {"who": group.ids}
    links: dict[str, Request] = {
        "date": OpenForm("weather" if CALENDAR.of(state).date else "date", returns=True),
        "watches": OpenForm("watches", returns=True),
    }
    if not group.journey:
        links = {"map": page.context.request("map")} | links
        links["at"] = OpenForm("at", who, returns=True)
        links["night"] = OpenForm("night", {"party": group.ids} if state.journeys else {})
        links |= {"follow": OpenForm("follow", who)} if state.journeys else {}
    return [page.button(name, t(f"ui.travel.link.{name}"), ask) for name, ask in links.items()]
