"""Who is selected. It is remembered by id, so it outlasts any change of the state."""

from collections.abc import Sequence
from itertools import chain
from typing import TypeVar

from gm_console.rules.core.characters import Fighter, Foe
from gm_console.rules.core.state import GameState

F = TypeVar("F", bound=Fighter)
_REMEMBERED = 20


class Selection:
    def __init__(self) -> None:
        self.ids: tuple[str, ...] = ()
        self.is_fresh = False
        """Whether it was made since the last action."""

    def choose(self, id: str) -> None:
        self.ids = (*(other for other in self.ids[-_REMEMBERED:] if other != id), id)
        self.is_fresh = True

    def move_past(self, fallen: list[str], state: GameState) -> None:
        """The next blow after a foe's fall is for another foe, if any stands, and never a hero."""
        if not self.ids or self.ids[-1] not in fallen:
            return
        is_foe = isinstance(state.find(self.ids[-1]), Foe)
        pool: Sequence[Fighter] = state.foes if is_foe else state.heroes
        in_sight = (one for one in pool if not getattr(one, "lurking", False))
        if standing := next((one for one in in_sight if one.status == "alive"), None):
            self.choose(standing.id)

    def latest_of(self, pool: Sequence[F]) -> F | None:
        latest = (one for id in reversed(self.ids) for one in pool if one.id == id)
        living = (one for one in pool if one.status != "dead")
        return next(chain(latest, living, pool), None)
