"""Which page a verb opens, and which page follows an action."""

from collections.abc import Callable
from typing import Any

from gm_console.rules.actions.playbook import MoveUsed
from gm_console.rules.combat.death import Survived
from gm_console.rules.combat.staging import SceneStarted
from gm_console.rules.core.choosing import ChoiceWaits
from gm_console.rules.core.effects import Died, Dying
from gm_console.rules.core.event import Event
from gm_console.rules.core.meeting import reunions
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.roll_events import Rolled, TooHeavy
from gm_console.rules.core.rolling import RollCommand
from gm_console.rules.core.state import Choice, GameState
from gm_console.rules.downtime.feast import FeastHeld, is_feast_pick
from gm_console.rules.downtime.session import SessionEnded
from gm_console.rules.improvising.draws import Drawn
from gm_console.rules.registry import COMMANDS
from gm_console.rules.road.camp import Camped
from gm_console.rules.road.days import Arrived, DayPassed
from gm_console.rules.road.journey import Departed
from gm_console.rules.road.morning import CampBroken
from gm_console.rules.road.parting import Followed, Stopped
from gm_console.ui.context import Context
from gm_console.ui.desk import HOME, Desk
from gm_console.ui.forms.page import Page
from gm_console.ui.shell import lazy_pages as pages

TABS: dict[str, Callable[[Context], Page]] = {
    "moves": lambda context: pages.home.HomePage(context),
    "travel": lambda context: pages.travel.TravelPage(context),
    "camp": lambda context: pages.camp.CampPage(context),
    "feast": lambda context: pages.feast.FeastPage(context),
    "end": lambda context: pages.end.EndPage(context),
    "sheet": lambda context: pages.sheet.SheetPage(context),
    "bonds": lambda context: pages.bonds.BondsPage(context),
}
_TAB_OF_VERB = {
    "journey": "travel",
    "spirit": "travel",
    "camp": "camp",
    "break": "camp",
    "feast": "feast",
    "end": "end",
}
_TAB_AFTER: dict[type[Event], str] = {
    Camped: "camp",
    CampBroken: HOME,
    Departed: "travel",
    Stopped: "travel",
    Followed: "travel",
    Arrived: HOME,
    SceneStarted: HOME,
    Drawn: HOME,
    MoveUsed: HOME,
    FeastHeld: "feast",
    SessionEnded: "end",
}


def page_for(context: Context, desk: Desk, verb: str, presets: dict[str, Any]) -> Page:
    """Raises a `Refusal` if the form has nothing to work on."""
    if tab := _TAB_OF_VERB.get(verb):
        page = desk.tab_page(tab)
        if tab == "travel":
            assert isinstance(page, pages.travel.TravelPage)
            page.start(**presets, spirit=verb == "spirit")
        return page
    match verb:
        case "move":
            return pages.move.MovePage(context)
        case "sent move":
            return _page_for_sent_move(context, **presets)
        case "watch":
            return pages.watch.WatchPage(context, **presets)
        case "note":
            return pages.notes.NotesPage(context, verb, **presets)
        case "foe add":
            return pages.scenes.FoesPage(context, verb, **presets)
        case "scene start":
            return pages.scenes.ScenesPage(context, **presets)
        case "draw":
            return pages.tables.TablesPage(context, **presets)
        case "learn" | "forget" | "move add" | "move drop":
            return pages.playbook.PlaybookPage(context, verb, **presets)
        case "known":
            return pages.known.KnownPage(context)
        case "leave":
            return pages.leave.LeavePage(context, **presets)
        case "watches":
            return pages.watch.WatchesPage(context)
        case "set":
            return pages.edit.EditPage(context, **presets)
        case "rule":
            return pages.settings.SettingsPage(context)
        case "levelup":
            state = context.state
            ready = [hero for hero in state.party if state.settings.can_level(hero)]
            if likely := context.selection.latest_of(ready):
                presets = {"who": likely.id} | presets
            return pages.playbook.PlaybookPage(context, verb, **presets)
        case "amend":
            return pages.amend.AmendPage(context, **presets)
    if issubclass(COMMANDS.get(verb.partition(":")[0], object), RollCommand):
        return pages.move.MovePage(context, verb, **presets)
    return pages.command.CommandPage(context, verb, **presets)


def page_for_card(context: Context, id: str) -> Page:
    return pages.card.CardPage(context, id)


def page_for_sent(context: Context, desk: Desk) -> Page | None:
    """For the oldest move or pick that a player has sent."""
    for hero, slot in context.phones.waiting if context.phones else ():
        if slot == "move":
            return _page_for_sent_move(context, hero)
        for choice in context.state.choices:
            if (hero, slot) == (choice.hero, f"pick {choice.action}"):
                return _page_for_choice(context, desk, choice)
    return None


def _page_for_sent_move(context: Context, hero: str) -> Page:
    if not (sent := context.sent(hero, "move")):
        raise Refusal("no_choice")
    return pages.move.MovePage(context, pages.move.move_sent(sent), hero)


def page_for_waiting(context: Context, desk: Desk, verb: str | None) -> Page:
    state, hero = context.state, context.hero
    dying = [one for one in state.heroes if one.status == "dying"]
    if dying and verb in (None, "breath"):
        return _page_for_breath(context, desk, (hero if hero in dying else dying[0]).id)
    choices = [choice for choice in state.choices if verb in (None, choice.verb)]
    overdue = [one for one in state.party if one.form and one.form.overdue]
    if not choices and verb is None and (beast := context.selection.latest_of(overdue)):
        return pages.move.MovePage(context, "humanity", who=beast.id)
    if not choices and verb is None and (reunion := next(reunions(state), None)):
        return pages.move.MovePage(
            context, "test", who=reunion[0].id, target=reunion[1].other, time=True
        )
    if not choices:
        raise Refusal("no_choice")
    own = [choice for choice in choices if hero and choice.hero == hero.id]
    return _page_for_choice(context, desk, (own or choices)[-1])


def _page_for_choice(context: Context, desk: Desk, choice: Choice) -> Page:
    feast = context.state.feast
    if feast and feast.action == choice.action:
        return desk.tab_page("feast")
    return desk.question(repr(choice), lambda: pages.choice.ChoicePage(context, choice))


def _page_for_breath(context: Context, desk: Desk, hero: str) -> Page:
    return desk.question(hero, lambda: pages.move.MovePage(context, "breath", who=hero))


def tab_after(events: list[Event]) -> str | None:
    """The tab that shows what these events were about, if there is one."""
    if any(isinstance(event, DayPassed) for event in events):
        return HOME if any(isinstance(event, Arrived) for event in events) else "travel"
    for event in events:
        if isinstance(event, Rolled) and event.move == "watch":
            return "camp"
        if is_feast_pick(event):
            return "feast"
        if tab := _TAB_AFTER.get(type(event)):
            return tab
    return HOME if any(isinstance(event, Rolled | TooHeavy) for event in events) else None


def is_over(state: GameState, events: list[Event]) -> bool:
    """Whether these events end a feast. Its page then gives up the keys, lest it start another."""
    is_waiting = any(choice.verb == "feast" for choice in state.choices)
    return any(map(is_feast_pick, events)) and not is_waiting


def question_after(context: Context, desk: Desk, events: list[Event]) -> Page | None:
    """A page for what an action has left to be rolled or picked."""
    state = context.state
    waiting = [event.who.id for event in events if isinstance(event, ChoiceWaits)]
    dying = [event.who.id for event in events if isinstance(event, Dying)]
    if not waiting and any(isinstance(event, Survived | Died) for event in events):
        dying += [hero.id for hero in state.heroes if hero.status == "dying"]
    if dying:
        return _page_for_breath(context, desk, dying[0])
    choice = next(filter(None, map(state.newest_choice, waiting)), None)
    return _page_for_choice(context, desk, choice) if choice else None
