"""The Travel tab: for each group, either setting out or the road day by day."""

from collections.abc import Iterator, Sequence

from gm_console.engine.outcome import Outcome
from gm_console.language.places import places_beginning
from gm_console.rules.core.command import Command
from gm_console.rules.core.time import CALENDAR
from gm_console.rules.road.groups import groups
from gm_console.rules.road.morning import Rested
from gm_console.ui.drawing.editor import Editor
from gm_console.ui.drawing.spans import Line, Span, joined
from gm_console.ui.forms.layout import Prose, Row, prose
from gm_console.ui.forms.page import Page
from gm_console.ui.keyboard import Key
from gm_console.ui.pages.group_row import choose_group, chosen_group, group_rows
from gm_console.ui.pages.on_the_road import OnTheRoad
from gm_console.ui.pages.setting_out import SettingOut
from gm_console.ui.requests import Reply, Request, Tell


class TravelPage(Page):
    _part: SettingOut | OnTheRoad | None = None

    def start(self, to: str = "", spirit: bool = False) -> None:
        """Turn to setting out, if anyone is free to."""
        free = [hero for hero in self.state.party if not self.state.journey_of(hero.id)]
        if self.state.journeys and (hero := self.context.selection.latest_of(free)):
            choose_group(self, hero.id)
        if to:
            self.memory.values |= {"journey.to": Editor(to, len(to)), "journey.days": Editor()}
            self.move_to("dice")
        self.memory.values |= {"journey.spirit": True} if spirit else {}

    def rows(self) -> Iterator[Row]:
        self._part = None
        if not (party := groups(self.state)):
            yield prose(self.t("ui.empty.party"), "dim")
            return
        options = [group.heroes for group in party]
        hero = self.context.hero if self.context.selection.is_fresh else None
        likely = [hero in group.heroes if hero else group.journey is not None for group in party]
        at = chosen_group(self, options, likely)
        journey = party[at].journey
        self._part = OnTheRoad(self, party[at], journey) if journey else SettingOut(self, party[at])
        self.shown_elsewhere = self._part.shown_elsewhere
        yield from group_rows(self, options, at)
        yield from self._part.rows()

    def draft_is_for(self) -> object:
        """A trip that is being planned outlasts the shopping for it."""
        party = [(each.ids, each.place, bool(each.journey)) for each in groups(self.state)]
        return CALENDAR.of(self.state).day, party

    def footnotes(self) -> Iterator[Prose]:
        if isinstance(self._part, SettingOut):
            yield from self._part.footnotes()

    def preview(self) -> Line:
        """A night's healing is told in brief, so that the morning's news has room."""
        line = super().preview()
        if (
            self.refusal
            or self.button_for_enter
            or not isinstance(night := self.dry_run(), Outcome)
        ):
            return line
        healed = [
            each for each in night.events if isinstance(each, Rested) and each.after > each.before
        ]
        gains = ", ".join(f"{each.who.name} {each.before}→{each.after}" for each in healed)
        return [*line[:1], *joined([Span(gains, "good"), Span("")]), *line[1:]] if gains else line

    def first_cell(self) -> str | None:
        return "journey.days" if isinstance(self._part, SettingOut) else "onward"

    def cell_for(self, key: Key) -> str | None:
        onward = super().cell_for(key)
        return self._part.cell_for(key, onward) if isinstance(self._part, SettingOut) else onward

    def press(self, key: Key) -> Reply:
        letter = self._part.lone_letter if isinstance(self._part, SettingOut) else ""
        if letter and key.char.isdecimal() and not places_beginning(self.state, letter + key.char):
            # After a doubled `t` the digit is the days. After `d`, it was for the dashboard.
            is_doubled = letter in "tTеЕ"
            self.memory.values.pop("journey.to")
            self.move_to("journey.days")
            if not is_doubled:
                return False
        return super().press(key)

    def commands(self) -> Sequence[Command]:
        return self._part.commands() if self._part else []

    def commit(self) -> Request | None:
        if isinstance(self._part, OnTheRoad):
            return self._part.onward()
        if len(self.value("journey.to", "")) == 1 and self._part and self._part.lone_letter:
            return Tell(self.t("ui.slip.stray_goal", letter=self._part.lone_letter))
        return super().commit()

    def commit_label(self) -> str:
        return self._part.commit_label() if self._part else ""
