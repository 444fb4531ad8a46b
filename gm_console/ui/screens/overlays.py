"""The screens that open over the dashboard, by the id of the action that opens each."""

from collections.abc import Callable

from gm_console.engine.campaign import Campaign
from gm_console.language.search import Search
from gm_console.ui.context import Context
from gm_console.ui.jobs import RunJob
from gm_console.ui.requests import AskApp, Perform
from gm_console.ui.screens.card_editor import RECAP_DRAFT, CardEditor, RecapEditor
from gm_console.ui.screens.help import Help
from gm_console.ui.screens.history import History
from gm_console.ui.screens.map import MapWindow
from gm_console.ui.screens.palette import Palette
from gm_console.ui.screens.recap import Recap
from gm_console.ui.screens.reference import Reference
from gm_console.ui.screens.window import Window


def _phones(context: Context, perform: Perform) -> Window:
    from gm_console.ui.screens.phones import PhonesWindow

    return PhonesWindow(context, perform)


def _editor(context: Context, campaign: Campaign, perform: Perform, id: str) -> Window:
    if id.startswith(RECAP_DRAFT):  # Its draft has the whole text.
        return RecapEditor(context, campaign.drafts, perform, int(id.removeprefix(RECAP_DRAFT)), "")
    return CardEditor(context, campaign.drafts, perform, id)


def overlay(
    request: AskApp, context: Context, campaign: Campaign, perform: Perform, run_job: RunJob
) -> Window:
    about = request.about
    screens: dict[str, Callable[[], Window]] = {
        "help": lambda: Help(context.t),
        "history": lambda: History(context, perform, about),
        "map": lambda: MapWindow(context, perform),
        "palette": lambda: Palette(context, perform, Search(campaign, context.t)),
        "cards": lambda: Palette(context, perform, Search(campaign, context.t), cards_only=True),
        "edit": lambda: _editor(context, campaign, perform, about),
        "phones": lambda: _phones(context, perform),
        "recap": lambda: Recap(context, campaign, perform, run_job),
        "reference": lambda: Reference(context, perform, about),
    }
    return screens[request.id]()
