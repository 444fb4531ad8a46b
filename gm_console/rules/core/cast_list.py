"""The campaign's NPCs. There may be thousands, so only those asked for become models."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from gm_console.rules.core.characters import Npc
from gm_console.rules.core.facet import Data, Facet
from gm_console.rules.core.names import NameIndex


class Cast:
    """In the order of their making. It never changes: `with_` and `without` give another."""

    def __init__(self, rows: list[Data], names: NameIndex | None = None) -> None:
        self.rows = rows
        if names:
            self.names = names

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Npc]:
        return map(Npc.model_validate, self.rows)

    def __getitem__(self, at: int) -> Npc:
        return Npc.model_validate(self.rows[at])

    @cached_property
    def names(self) -> NameIndex:
        return NameIndex.of((row["name"], row["id"]) for row in self.rows)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {row["id"]: at for at, row in enumerate(self.rows)}

    def get(self, id: str) -> Npc | None:
        return self[self._places[id]] if id in self._places else None

    def named(self, name: str) -> Npc | None:
        found = self.names.whole(name)
        return self.get(found) if found else None

    def beginning(self, text: str) -> Iterator[Npc]:
        """Those whose names begin so, by the alphabet."""
        return filter(None, map(self.get, self.names.beginning(text)))

    def where(self, field: str, value: Any) -> Iterator[Npc]:
        return (Npc.model_validate(row) for row in self.rows if row[field] == value)

    def with_(self, npc: Npc) -> "Cast":
        """With a newcomer, or with someone as they now are."""
        rest, at = self.without(npc.id), self._places.get(npc.id, len(self))
        rows = [*rest.rows[:at], npc.model_dump(mode="json"), *rest.rows[at:]]
        return Cast(rows, rest.names.with_(npc.name, npc.id))

    def without(self, id: str) -> "Cast":
        if (npc := self.get(id)) is None:
            return self
        at = self._places[id]
        return Cast(self.rows[:at] + self.rows[at + 1 :], self.names.without(npc.name, id))


class CastFacet(Facet[Cast]):
    """Successive states share one `Cast`, and so its index, until someone in it changes."""

    def __init__(self, name: str) -> None:
        super().__init__(name, list[Npc], [], bulky=True)
        self._latest: list[Cast] = []

    def load(self, data: list[Data]) -> Cast:
        known = next((cast for cast in self._latest if cast.rows is data), None)
        return self._remembered(Cast(data)) if known is None else known

    def dump(self, value: Cast) -> list[Data]:
        return (value if value in self._latest else self._remembered(value)).rows

    def _remembered(self, cast: Cast) -> Cast:
        self._latest = [cast, *self._latest[:3]]
        return cast
