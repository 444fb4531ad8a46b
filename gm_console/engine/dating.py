"""The day of each step, found by following the calendar back from today.

No step holds its own, so the later ones are dated rightly when a day is taken back.
"""

from gm_console.rules.core.facet import Data
from gm_console.rules.core.state import GameState
from gm_console.rules.road.calendar import CALENDAR, Today
from gm_console.storage.changes import Misfit, patched
from gm_console.storage.records import Step


class Dater:
    def __init__(self, state: GameState) -> None:
        self._data: Data | None = {CALENDAR.name: state.data[CALENDAR.name]}
        self.began = self.ended = self._today()
        """Of the step passed last. It is `None` where that is unknown, or from before calendars."""

    def pass_back(self, step: Step | None) -> None:
        """`None` is a gap in the story."""
        self.ended = self.began
        if step is None or CALENDAR.name in step.unaware_of:
            self._data = self.began = self.ended = None
        elif self._data and (own := [c for c in step.changes if c[0][:1] == [CALENDAR.name]]):
            try:
                self._data = patched(self._data, own, backwards=True)
            except Misfit:
                self._data = None
            self.began = self._today()

    def _today(self) -> Today | None:
        try:
            calendar = CALENDAR.load(self._data[CALENDAR.name]) if self._data else None
        except ValueError:
            return None
        return Today(day=calendar.day, date=calendar.date) if calendar else None
