"""What the Travel tab shows both before a journey and during it."""

from collections.abc import Iterator, Sequence

from gm_console.rules.combat.scenes import scenes_at
from gm_console.rules.combat.staging import StartScene
from gm_console.rules.core.time import CALENDAR, Reminder
from gm_console.rules.notebook.clocks import CLOCKS
from gm_console.rules.road.almanac import SetDate, Weather
from gm_console.rules.road.groups import Group
from gm_console.rules.road.morning import Night
from gm_console.rules.road.parting import Follow
from gm_console.rules.road.places import At, place_names
from gm_console.text.party import reminder_text
from gm_console.ui.drawing.spans import Span
from gm_console.ui.forms.cells import Button, Cell
from gm_console.ui.forms.layout import Prose, Row
from gm_console.ui.forms.page import AnyPage
from gm_console.ui.requests import OpenForm, Request

_MOST_STEPS = 3
_DIGITS = {"night": 5, "at": 6, "follow": 7}


def ahead_rows(page: AnyPage, days: int, places: Sequence[str | None]) -> Iterator[Row]:
    """What will fall due before the journey is over, and what is prepared along it."""
    t, state, calendar = page.t, page.state, CALENDAR.of(page.state)
    coming = list(calendar.reminders)
    for clock in CLOCKS.of(state):
        due = [(day, filled) for day, filled in clock.ahead if day <= days]
        for day, filled in due if len(due) <= _MOST_STEPS else [due[0], due[-1]]:
            text = f"{clock.name} — {clock.step_at(filled) or f'{filled}/{clock.size}'}"
            coming.append(Reminder(day=calendar.day + day, text=text))
    for reminder in sorted(coming, key=lambda each: each.day):
        if reminder.day - calendar.day <= days:
            yield Prose([Span(reminder_text(t, calendar, reminder), "warn")], 2)
    for scene in scenes_at(state, places):
        text = t("ui.scene.ahead", place=place_names(state, [scene.at or ""]), name=scene.name)
        yield Prose([Span(text, "cool", OpenForm(StartScene, {"name": scene.name}))], 2)


def road_links(page: AnyPage, group: Group) -> list[Cell]:
    """The ways to the map, the calendar and the rest, for a GM who wants them."""
    t, state = page.t, page.state
    who = {"who": group.ids}
    links: dict[str, Request] = {
        "date": OpenForm(Weather if CALENDAR.of(state).date else SetDate, returns=True)
    }
    if not group.journey:
        links |= {"map": page.context.request("map")} if len(state.places) else {}
        links["night"] = OpenForm(Night, {"party": group.ids} if state.journeys else {})
        links["at"] = OpenForm(At, who, returns=True)
        links |= {"follow": OpenForm(Follow, who)} if state.journeys else {}
    return [
        Button(("link", name), t(f"ui.travel.link.{name}"), action=ask, number=_DIGITS.get(name, 0))
        for name, ask in links.items()
    ]
