"""Every part of the dashboard, put together."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event
from gm_console.rules.downtime.feast import HoldFeast
from gm_console.rules.road.groups import manned_camps
from gm_console.ui.context import Context
from gm_console.ui.drawing.offers import Offer
from gm_console.ui.entries import Entries
from gm_console.ui.forms.page import AnyPage
from gm_console.ui.forms.part import HOME, MakeForSent, Part
from gm_console.ui.pages import (
    actions,
    campaign,
    combat,
    downtime,
    gear,
    heroes,
    house,
    improvising,
    notebook,
    people,
    road,
    story,
    zero,
)
from gm_console.ui.pages.core.command import CommandPage
from gm_console.ui.pages.core.sent import SentCommandPage, sent_text
from gm_console.ui.requests import OpenPage, Presets


def _page_for_sent(make: MakeForSent, hero: str, sent: Any, context: Context) -> AnyPage:
    """Asked for like this, a suggestion replaces even dice that the GM had typed there."""
    page = make(context, hero, sent)
    if page.entries.sent_as != sent.id:
        page.take(hero, sent)
        page.entries.sent_as = sent.id
    return page


class Registry:
    """The parts' order is that of the tabs, of the menu, and of what waits."""

    def __init__(self, *parts: Part) -> None:
        self._parts = parts
        self.actions = [action for part in parts for action in part.actions]
        self.tabs = {name: make for part in parts for name, make in part.tabs.items()}
        self._forms = {command: make for part in parts for command, make in part.forms.items()}
        self._for_sent = {key: make for part in parts for key, make in part.for_sent.items()}
        self._rows = [row for part in parts for row in part.related]
        self.procedures: Sequence[type[Command]] = [c for part in parts for c in part.procedures]
        self.saved_models: Sequence[type[Entries]] = [m for p in parts for m in p.saved_models]

    def form(self, context: Context, command: type[Command], presets: Presets) -> AnyPage:
        make = next((self._forms[base] for base in command.__mro__ if base in self._forms), None)
        return (make or CommandPage)(context, command, presets)

    def related(self, command: type[Command]) -> Sequence[type[Command]]:
        """The row that it heads, or else the first that holds it."""
        rows = [row for row in self._rows if command in row]
        return min(rows, key=lambda row: row[0] is not command, default=())

    def waiting(self, context: Context) -> list[Offer]:
        owed = (each for part in self._parts for find in part.waiting for each in find(context))
        return [*self._sent(context), *owed]

    def _sent(self, context: Context) -> Iterator[Offer]:
        for (hero, slot), sent in context.sent().items():
            if not sent.comes_back:  # One that answers a question waits in that question's form.
                keys = (getattr(sent, "verb", sent.kind), slot)
                make = next(
                    (self._for_sent[k] for k in keys if k in self._for_sent), SentCommandPage
                )
                opening = OpenPage(partial(_page_for_sent, make, hero, sent))
                yield Offer(sent_text(context, hero, sent), opening)

    def suggested(self, context: Context) -> list[Offer | None]:
        return [each for part in self._parts for find in part.suggested for each in find(context)]

    def in_menu(self, context: Context) -> list[Offer]:
        return [each for part in self._parts for find in part.in_menu for each in find(context)]

    def tab_after(self, events: list[Event]) -> str | None:
        """A procedure's own tab comes before the Moves tab, which any roll would lead to."""
        tabs = [part.tab_after(events) for part in self._parts if part.tab_after]
        return min(filter(None, tabs), key=lambda tab: tab == HOME, default=None)

    def question_after(self, context: Context, events: list[Event]) -> AnyPage | None:
        pages = (
            part.question_after(context, events) for part in self._parts if part.question_after
        )
        return next(filter(None, pages), None)

    def hear(self, context: Context, hero: str, sent: object) -> None:
        for part in self._parts:
            if part.hear:
                part.hear(context, hero, sent)


REGISTRY = Registry(
    actions.PART,
    road.PART,
    combat.PART,
    downtime.PART,
    gear.PART,
    heroes.PART,
    people.PART,
    notebook.PART,
    story.PART,
    improvising.PART,
    zero.PART,
    house.PART,
    campaign.PART,
)


def opening_tab(context: Context) -> str:
    state = context.state
    if context.notices or context.problems or state.between_sessions:
        return HOME
    if any(choice.verb == HoldFeast.verb for choice in state.choices):
        return "feast"
    return "camp" if manned_camps(state) else HOME


def opens_on_tonight(context: Context) -> bool:
    """Between games, unless the Moves tab has something to say first."""
    is_calm = not (context.notices or context.problems or context.drafts)
    return context.state.between_sessions and is_calm
