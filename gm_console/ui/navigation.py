"""Which page a verb opens, and which page follows an action."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from gm_console.rules.core.rolling import RollCommand
from gm_console.rules.core.state import Choice, GameState
from gm_console.rules.core.turn import Event
from gm_console.rules.registry import COMMANDS
from gm_console.ui import pages
from gm_console.ui.forms.page import Page

if TYPE_CHECKING:
    from gm_console.ui.controller import Controller

TABS: dict[str, Callable[[], type[Page]]] = {
    "moves": lambda: pages.home.HomePage,
    "travel": lambda: pages.travel.TravelPage,
    "camp": lambda: pages.camp.CampPage,
    "feast": lambda: pages.feast.FeastPage,
    "end": lambda: pages.end.EndPage,
    "sheet": lambda: pages.sheet.SheetPage,
    "bonds": lambda: pages.bonds.BondsPage,
}
PROCEDURES = ("camp", "journey", "feast", "end", "watch")
_TAB_OF_VERB = {
    "journey": "travel",
    "spirit": "travel",
    "camp": "camp",
    "break": "camp",
    "feast": "feast",
    "end": "end",
}
_TAB_AFTER = {
    "camped": "camp",
    "camp_broken": "moves",
    "set_out": "travel",
    "day": "travel",
    "arrived": "moves",
    "feast": "feast",
    "session_ended": "end",
}


def page_for(controller: "Controller", verb: str, **presets: Any) -> Page:
    """Raises a `Refusal` if the form has nothing to work on."""
    if tab := _TAB_OF_VERB.get(verb):
        page = controller.tab_page(tab)
        if verb == "spirit":
            page.memory.values["journey.spirit"] = True
        return page
    match verb:
        case "watch":
            return pages.watch.WatchPage(controller)
        case "set":
            return pages.edit.EditPage(controller, **presets)
        case "rule":
            return pages.settings.SettingsPage(controller)
        case "amend":
            return pages.amend.AmendPage(controller, **presets)
    if issubclass(COMMANDS.get(verb, object), RollCommand):
        return pages.move.MovePage(controller, verb, **presets)
    return pages.command.CommandPage(controller, verb, **presets)


def page_for_choice(controller: "Controller", choice: Choice) -> Page:
    feast = controller.state.feast
    if feast and feast.action == choice.action:
        return controller.tab_page("feast")
    return pages.choice.ChoicePage(controller, choice)


def tab_after(state: GameState, events: list[Event]) -> str | None:
    """The tab that shows what these events were about, if there is one."""
    for event in events:
        if event.kind == "rolled" and event.data["move"] == "watch":
            return "camp"
        if tab := _TAB_AFTER.get(event.kind):
            return tab
    return "moves" if any(event.kind in ("rolled", "too_heavy") for event in events) else None


def question_after(controller: "Controller", events: list[Event]) -> Page | None:
    """A page for what an action has left to be rolled or picked."""
    state = controller.state
    for event in events:
        if event.kind == "dying":
            return pages.move.MovePage(controller, "breath", who=event.about[0])
    if any(event.kind == "survived" or event.kind == "died" for event in events):
        dying = next((hero for hero in state.heroes if hero.status == "dying"), None)
        if dying and not any(event.kind == "choice_waits" for event in events):
            return pages.move.MovePage(controller, "breath", who=dying.id)
    for event in events:
        if event.kind == "choice_waits" and (choice := state.newest_choice(event.about[0])):
            return page_for_choice(controller, choice)
    return None
