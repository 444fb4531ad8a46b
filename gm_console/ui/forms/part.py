"""What one part of the game brings to the dashboard. Its folder under `pages/` declares it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event
from gm_console.ui.context import Context
from gm_console.ui.drawing.offers import Offer
from gm_console.ui.entries import Entries
from gm_console.ui.forms.page import AnyPage
from gm_console.ui.keymap import Action
from gm_console.ui.requests import Presets

MakeTab = Callable[[Context], AnyPage]
MakeForm = Callable[[Context, type[Command], Presets], AnyPage]
MakeForSent = Callable[[Context, str, Any], AnyPage]


@dataclass(frozen=True)
class Part:
    actions: Sequence[Action] = ()
    tabs: Mapping[str, MakeTab] = field(default_factory=dict)
    forms: Mapping[type[Command], MakeForm] = field(default_factory=dict)
    """A command that has none here, and none for its base class, gets a plain form."""
    related: Sequence[Sequence[type[Command]]] = ()
    """Rows of at most ten forms that lead to one another."""
    procedures: Sequence[type[Command]] = ()
    """Commands whose verb, typed alone, opens the form although it could be done at once."""
    saved_models: Sequence[type[Entries]] = ()
    tab_after: Callable[[list[Event]], str | None] | None = None
    """The tab that shows what an action's events were about."""
    question_after: Callable[[Context, list[Event]], AnyPage | None] | None = None
    """A page for what an action has left to be rolled or picked."""
    waiting: Sequence[Callable[[Context], Iterable[Offer]]] = ()
    """What is owed, the most urgent first."""
    suggested: Sequence[Callable[[Context], Iterable[Offer | None]]] = ()
    in_menu: Sequence[Callable[[Context], Iterable[Offer]]] = ()
    """What the Moves tab has in its menu alone, so that it costs no room until it is wanted."""
    hear: Callable[[Context, str, Any], None] | None = None
    """Takes a hero's id and what their phone has sent, or `None` once its link is replaced."""
    for_sent: Mapping[str, MakeForSent] = field(default_factory=dict)
    """By a suggestion's verb or kind, the form that takes it, if that is not the usual one."""


def tab_after(tab: str, *kinds: type[Event]) -> Callable[[list[Event]], str | None]:
    return lambda events: tab if any(isinstance(each, kinds) for each in events) else None


HOME = "moves"
