"""The day and the place of each step, found by following the state back from today.

No step holds its own, so the later ones are dated rightly when a day is taken back.
"""

from collections.abc import Iterable
from typing import Self

from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.facet import Data
from gm_console.rules.core.state import GameState
from gm_console.rules.core.time import CALENDAR, Today
from gm_console.rules.core.whereabouts import WHEREABOUTS
from gm_console.storage.changes import Misfit, patched
from gm_console.storage.records import Step

_FOLLOWED = (CALENDAR.name, WHEREABOUTS.name, GameState.journeys.name)


class Here(Event, kind="here", public="place on_road"):
    """Says where the events that follow it happen. On the road, the place is the goal."""

    place: Someone | None
    on_road: bool

    def for_players(self, gone: set[str]) -> Self:
        is_known = self.place and self.place.id not in gone
        return type(self)(place=self.place if is_known else None, on_road=self.on_road)


class StepBegins(Event, kind="step_begins", public="number"):
    """Says which action the events that follow it belong to."""

    number: int


class Dater:
    def __init__(self, state: GameState) -> None:
        self._places = state.places
        self._data: Data | None = {name: state.data[name] for name in _FOLLOWED}
        self.began = self.ended = self._today()
        """Of the step passed last. It is `None` where that is unknown, or from before calendars."""

    def pass_back(self, step: Step | None) -> None:
        """`None` is a gap in the story."""
        self.ended = self.began
        own = [c for c in step.changes if c[0] and c[0][0] in _FOLLOWED] if step else []
        try:
            self._data = patched(self._data, own, backwards=True) if step and self._data else None
        except Misfit:
            self._data = None
        if step is None or CALENDAR.name in step.unaware_of:
            self.began = self.ended = None
        elif any(path[0] == CALENDAR.name for path, *_ in own):
            self.began = self._today()

    def _today(self) -> Today | None:
        try:
            calendar = CALENDAR.load(self._data[CALENDAR.name]) if self._data else None
        except ValueError:
            return None
        return Today(day=calendar.day, date=calendar.date) if calendar else None

    def where(self, about: Iterable[str]) -> Here | None:
        """As the step passed last began: where the first hero whom it names was, or else all."""
        if self._data is None:
            return None
        at: dict[str, tuple[str, bool]] = {
            id: (place, False) for id, place in self._data[WHEREABOUTS.name].items()
        }
        for journey in self._data[GameState.journeys.name]:
            at |= {
                each["hero"]: (journey.get("goal") or "", True) for each in journey["travellers"]
            }
        spots = [at[id] for id in about if id in at][:1] or set(at.values())
        if len(spots) > 1:
            return None
        key, on_road = next(iter(spots), ("", False))
        return Here(place=self._places.get(key), on_road=on_road)
