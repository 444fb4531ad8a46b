"""The story in force, read back a little at a time and then kept up with play."""

import time
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from gm_console.engine.dating import Dater, Here
from gm_console.engine.timeline import readable_story
from gm_console.rules.core.event import Event
from gm_console.rules.core.state import GameState
from gm_console.rules.core.time import Today
from gm_console.rules.notebook.notes import (
    Note,
    NoteAdded,
    NotePinned,
    NoteRetired,
    SecretsFiled,
    all_notes,
)
from gm_console.storage.journal import Journal
from gm_console.storage.records import StepRef

_MOST_CAUGHT_UP = 300
"""After more new steps than this, it is quicker to begin again."""
_OF_NOTES = (NoteAdded, NotePinned, NoteRetired, SecretsFiled)


class Deed(NamedTuple):
    ref: StepRef | None
    number: int
    session: int
    today: Today | None
    where: Here | None
    events: list[Event]
    about: frozenset[str]
    has_notes: bool = False


class Chronicle:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._begin()

    def _begin(self) -> None:
        self._lineage, self._head = self._journal.lineage, self._journal.now.position.head
        self._deeds: list[Deed] = []
        self._older = self._backwards()
        self.is_whole = False

    def _backwards(self) -> Iterator[Deed]:
        dater = Dater(self._journal.now.state)
        for ref, step in readable_story(self._journal):
            dater.pass_back(step)
            if step:
                events = step.reported
                about = [id for event in events for id in event.about]
                yield Deed(
                    ref,
                    step.number,
                    step.session,
                    dater.began,
                    dater.where(about),
                    events,
                    frozenset(about),
                    any(isinstance(event, _OF_NOTES) for event in events),
                )

    def read(self, seconds: float | None = None) -> list[Deed]:
        """Newest first, as far back as has been got in that time and before."""
        self._catch_up()
        deadline = None if seconds is None else time.monotonic() + seconds
        while not self.is_whole and (deadline is None or time.monotonic() < deadline):
            self._deeds += (more := list(islice(self._older, 20)))
            self.is_whole = not more
        return self._deeds

    def _catch_up(self) -> None:
        head = self._journal.now.position.head
        if self._lineage is self._journal.lineage and head != self._head:
            known = {deed.ref: at for at, deed in enumerate(self._deeds[:_MOST_CAUGHT_UP])}
            fresh: list[Deed] = []
            for deed in islice(self._backwards(), _MOST_CAUGHT_UP):
                if deed.ref in known:
                    self._deeds, self._head = fresh + self._deeds[known[deed.ref] :], head
                    return
                fresh.append(deed)
        if self._lineage is not self._journal.lineage or head != self._head:
            self._begin()


def notes_in(state: GameState, deeds: list[Deed]) -> Iterator[Note]:
    """Every note, as far back as the deeds go."""
    noted = (deed for deed in deeds if deed.has_notes)
    return all_notes(state, (event for deed in noted for event in reversed(deed.events)))
