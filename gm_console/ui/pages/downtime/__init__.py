"""Feasts, rest and the End of Session."""

from collections.abc import Iterator

from gm_console.rules.core.event import Event
from gm_console.rules.downtime.feast import FeastHeld, HoldFeast, is_feast_pick
from gm_console.rules.downtime.recover import Recover, rests_owed
from gm_console.rules.downtime.session import EndSession, SessionEnded
from gm_console.ui.context import Context
from gm_console.ui.drawing.offers import Offer
from gm_console.ui.forms.page import AnyPage
from gm_console.ui.forms.part import Part
from gm_console.ui.keymap import Action
from gm_console.ui.pages.core.command import CommandPage
from gm_console.ui.pages.core.suggestions import suggest
from gm_console.ui.pages.downtime.end import EndPage
from gm_console.ui.pages.downtime.end_answers import EndAnswers, answers_waiting, hear_answers
from gm_console.ui.pages.downtime.end_summary import EndSummaryPage
from gm_console.ui.pages.downtime.feast import feast_tab
from gm_console.ui.requests import Do, OpenTab


def _tab_after(events: list[Event]) -> str | None:
    if any(isinstance(event, FeastHeld) or is_feast_pick(event) for event in events):
        return "feast"
    return "end" if any(isinstance(event, SessionEnded) for event in events) else None


def _end_tab(context: Context) -> AnyPage:
    return (EndSummaryPage if context.state.between_sessions else EndPage)(context)


def _rests(context: Context) -> Iterator[Offer]:
    for rest in rests_owed(context.state):
        yield from suggest(context, context.t("ui.offers.rest", days=rest.days), Do([rest]))


class _RecoverPage(CommandPage):
    def needless(self) -> list[str]:
        return [] if any(hero.days_waited > 0 for hero in self.state.party) else ["waited"]


PART = Part(
    actions=(Action("feast", ("f",), OpenTab("feast")), Action("end", ("e",), OpenTab("end"))),
    tabs={"feast": feast_tab, "end": _end_tab},
    forms={
        HoldFeast: lambda context, *_: feast_tab(context),
        EndSession: lambda context, *_: _end_tab(context),
        Recover: _RecoverPage,
    },
    procedures=(EndSession,),
    saved_models=(EndAnswers,),
    tab_after=_tab_after,
    waiting=(answers_waiting,),
    suggested=(_rests,),
    hear=hear_answers,
)
