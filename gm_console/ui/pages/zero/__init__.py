"""Session zero: the heroes, what they are to each other, and where it all begins."""

from collections.abc import Iterator

from gm_console.engine.commands import StartAdventure
from gm_console.rules.core.effects import Died
from gm_console.rules.core.time import CALENDAR
from gm_console.rules.files.prepared import ADVENTURES
from gm_console.rules.heroes.sheet import HeroAdded
from gm_console.ui.context import Context
from gm_console.ui.drawing.offers import Offer
from gm_console.ui.forms.page import AnyPage
from gm_console.ui.forms.part import Part
from gm_console.ui.keymap import Action
from gm_console.ui.pages.core.command import CommandPage
from gm_console.ui.pages.notebook.card import CardPage
from gm_console.ui.pages.zero.ending import (
    BeginningEntries,
    BeginningPage,
    UnfinishedPage,
    has_nothing_to_play,
)
from gm_console.ui.pages.zero.hero import HeroStepPage, MakingEntries, SentHeroPage
from gm_console.ui.pages.zero.pairs import PairEntries, PairsPage
from gm_console.ui.pages.zero.progress import (
    ZeroEntries,
    go_to,
    has_no_place,
    has_play_begun,
    pairs_to_ask,
    progress_of,
)
from gm_console.ui.requests import OpenForm, OpenPage


def _page_reached(context: Context) -> AnyPage:
    """A stage that has nothing to ask is passed over."""
    stage, state = progress_of(context).stage, context.state
    if stage in (None, "heroes") or not state.party:
        return HeroStepPage(context, _page_reached)
    if stage == "pairs" and pairs_to_ask(context):
        return PairsPage(context, _page_reached)
    is_unplaced = has_no_place(state) and not (CALENDAR.of(state).date or has_play_begun(state))
    page = BeginningPage if stage == "pairs" and is_unplaced else UnfinishedPage
    return page(context, _page_reached)


def _under_way(context: Context) -> Iterator[Offer]:
    """Once play has overtaken it, it waits in the menu alone."""
    if progress_of(context).stage and (not has_play_begun(context.state) or _has_newcomer(context)):
        yield Offer(context.t("ui.zero.go_on"), OpenPage(_page_reached))


def _has_newcomer(context: Context) -> bool:
    lately = (event for action in context.lately() for event in action)
    return bool(progress_of(context).first_seat) and any(isinstance(e, HeroAdded) for e in lately)


def _adventure(context: Context) -> Iterator[Offer]:
    if has_nothing_to_play(context.state):
        yield Offer(context.t("ui.zero.adventure"), OpenForm(StartAdventure))


class _AdventurePage(CommandPage):
    def next_page(self) -> AnyPage | None:
        """Its title page says how to run it."""
        self.context.entries.clear(ZeroEntries, "")
        titles = (self.state.pages.named(name) for name in reversed(ADVENTURES.of(self.state)))
        return next((CardPage(self.context, page.id) for page in titles if page), None)


def _after_a_death(context: Context) -> Iterator[Offer]:
    dead = [hero.id for hero in context.state.heroes if hero.status == "dead"]
    events = (event for action in context.lately() for event in reversed(action)) if dead else ()
    news = next((event for event in events if isinstance(event, Died | HeroAdded)), None)
    if isinstance(news, Died) and news.who.id in dead:
        yield Offer(context.t("ui.zero.anew"), OpenPage(_new_hero))


def _new_hero(context: Context) -> AnyPage:
    """A session zero that was left open before play began is over by now."""
    if not progress_of(context).first_seat:
        context.entries.clear(ZeroEntries, "")
    go_to(context, "heroes")
    return _page_reached(context)


PART = Part(
    actions=(Action("zero", (), OpenPage(_page_reached)),),
    forms={StartAdventure: _AdventurePage},
    procedures=(StartAdventure,),
    in_menu=(_adventure,),
    saved_models=(ZeroEntries, MakingEntries, PairEntries, BeginningEntries),
    waiting=(_under_way,),
    for_sent={"hero": SentHeroPage},
    suggested=(_after_a_death,),
)
