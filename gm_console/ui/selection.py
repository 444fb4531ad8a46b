"""Who is selected. It is remembered by id, so it outlasts any change of the state."""

from collections.abc import Sequence
from itertools import chain
from typing import TypeVar

from gm_console.rules.core.characters import Fighter

F = TypeVar("F", bound=Fighter)
_REMEMBERED = 20


class Selection:
    def __init__(self) -> None:
        self.ids: tuple[str, ...] = ()

    def choose(self, id: str) -> None:
        self.ids = (*(other for other in self.ids[-_REMEMBERED:] if other != id), id)

    def latest_of(self, pool: Sequence[F]) -> F | None:
        latest = (one for id in reversed(self.ids) for one in pool if one.id == id)
        living = (one for one in pool if one.status != "dead")
        return next(chain(latest, living, pool), None)
