"""The road: journeys, camps and watches, places and the calendar."""

from collections.abc import Iterator
from typing import Any

from gm_console.engine.outcome import Outcome
from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.roll_events import Rolled
from gm_console.rules.core.time import CALENDAR
from gm_console.rules.road.almanac import SetDate, Weather
from gm_console.rules.road.camp import Camped, MakeCamp
from gm_console.rules.road.days import Arrive, Arrived, DayPassed, NextDay
from gm_console.rules.road.groups import groups
from gm_console.rules.road.journey import Delay, Departed, SetOut
from gm_console.rules.road.morning import BreakCamp, CampBroken, Night
from gm_console.rules.road.parting import Follow, Followed, Leave, Stop, Stopped
from gm_console.rules.road.places import AddPlace, AddRoad, At, DropPlace, RenamePlace
from gm_console.rules.road.provisions import AddStash
from gm_console.rules.road.reminders import DropReminder, Remind
from gm_console.rules.road.watch import SetWatches, Watch
from gm_console.ui.context import Context
from gm_console.ui.forms.audience import GM, PLAYERS
from gm_console.ui.forms.layout import Row
from gm_console.ui.forms.page import AnyPage
from gm_console.ui.forms.part import HOME, Part
from gm_console.ui.keymap import Action
from gm_console.ui.pages.core.command import CommandPage, SecretPage
from gm_console.ui.pages.road.camp import camp_answers_waiting, camp_tab
from gm_console.ui.pages.road.group_row import likely_hero
from gm_console.ui.pages.road.leave import LeavePage
from gm_console.ui.pages.road.on_the_road import OnTheRoadPage
from gm_console.ui.pages.road.setting_out import SettingOutPage
from gm_console.ui.pages.road.suggestions import arming, company
from gm_console.ui.pages.road.watch import WatchesPage, WatchPage
from gm_console.ui.requests import AskApp, OpenForm, OpenTab, Presets


def _travel(context: Context) -> AnyPage:
    """That of a hero who has just been selected, or else of those on the road."""
    party, is_fresh = groups(context.state), context.selection.is_fresh
    likely = [context.hero in each.heroes if is_fresh else bool(each.journey) for each in party]
    hero = likely_hero(context, [each.heroes for each in party], likely)
    return (OnTheRoadPage if context.state.journey_of(hero) else SettingOutPage)(context, hero)


def _journey_form(context: Context, command: type[Command], presets: Presets) -> AnyPage:
    """For setting out, if anyone is free to."""
    free = [hero for hero in context.state.party if not context.state.journey_of(hero.id)]
    if not (hero := context.selection.latest_of(free)):
        return _travel(context)
    page = SettingOutPage(context, hero.id)
    if presets:
        page.entries.fields |= presets | ({"days": ""} if "to" in presets else {})
        page.cursor = "dice" if "to" in presets else None
    return page


def _tab_after(events: list[Event]) -> str | None:
    if any(isinstance(event, Arrived) for event in events):
        return HOME
    if any(isinstance(event, DayPassed | Departed | Stopped | Followed) for event in events):
        return "travel"
    if any(isinstance(event, CampBroken) for event in events):
        return HOME
    has_watched = any(isinstance(event, Rolled) and event.move == Watch.verb for event in events)
    return "camp" if has_watched or any(isinstance(event, Camped) for event in events) else None


class _JourneyCommandPage(CommandPage):
    def needless(self) -> list[str]:
        return [] if self.state.journeys[1:] else ["party"]

    def likely(self) -> Presets:
        free = [hero for hero in self.state.party if not self.state.journey_of(hero.id)]
        return (
            {"who": hero.id}
            if self.command is Follow and (hero := self.context.selection.latest_of(free))
            else {}
        )


class _ReminderPage(SecretPage):
    def needless(self) -> list[str]:
        return [] if CALENDAR.of(self.state).date else ["dated"]


class _PlacePage(CommandPage):
    def needless(self) -> list[str]:
        return [] if len(self.state.places) else ["in_"]

    def next_page(self) -> AnyPage | None:
        """Rooms are entered one after another."""
        is_new_room = "name" not in self.presets and (outer := self.fields().value("in_"))
        return self.again({"in_": outer}) if is_new_room else None

    def outcome(self) -> Outcome | Refusal | None:
        """A known place that is opened for editing is no fault until it is saved unchanged."""
        return None if "name" in self.presets and self.entries.is_blank else super().outcome()


class _StashPage(CommandPage):
    def rows(self) -> Iterator[Row]:
        self.seen_by = PLAYERS if self.fields().value("keeper") else GM
        return super().rows()


def _journey_sent(context: Context, hero: str, sent: Any) -> AnyPage:
    return SettingOutPage(context, hero)


def _watch_sent(context: Context, hero: str, sent: Any) -> AnyPage:
    return WatchPage(context, Watch, {}, hero)


class _RoadPage(CommandPage):
    stays_open = True


PART = Part(
    actions=(
        Action("travel", ("t",), OpenTab("travel")),
        Action("camp", ("c",), OpenTab("camp")),
        Action("watch", ("w",), OpenForm(Watch)),
        Action("map", ("l",), AskApp("map")),
    ),
    tabs={"travel": _travel, "camp": camp_tab},
    forms={
        SetOut: _journey_form,
        **dict.fromkeys((MakeCamp, BreakCamp), lambda context, *_: camp_tab(context)),
        **dict.fromkeys((Stop, Follow, Delay, Arrive), _JourneyCommandPage),
        Watch: WatchPage,
        SetWatches: WatchesPage,
        Leave: LeavePage,
        Remind: _ReminderPage,
        AddPlace: _PlacePage,
        AddRoad: _RoadPage,
        AddStash: _StashPage,
    },
    related=(
        (SetDate, Weather, Remind, DropReminder, NextDay, Night),
        (At, AddRoad, AddPlace, RenamePlace, DropPlace),
        (Stop, Follow, Delay, Arrive),
    ),
    procedures=(MakeCamp,),
    tab_after=_tab_after,
    waiting=(camp_answers_waiting,),
    for_sent={SetOut.verb: _journey_sent, Watch.verb: _watch_sent},
    suggested=(arming, company),
)
