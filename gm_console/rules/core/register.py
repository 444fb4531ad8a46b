"""NPCs or places. There may be thousands, so only those asked for become models."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, Generic, Self, TypeVar

from gm_console.rules.core.base import Listed
from gm_console.rules.core.facet import Data
from gm_console.rules.core.names import NameIndex

L = TypeVar("L", bound=Listed)


class Register(Generic[L]):
    """In the order of their making. It never changes: `with_` and `without` give another."""

    def __init__(self, model: type[L], rows: list[Data], names: NameIndex | None = None) -> None:
        self.model, self.rows = model, rows
        if names:
            self.names = names

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[L]:
        return map(self.model.model_validate, self.rows)

    def __getitem__(self, at: int) -> L:
        return self.model.model_validate(self.rows[at])

    @cached_property
    def names(self) -> NameIndex:
        return NameIndex.of((row["name"], row["id"]) for row in self.rows)

    @cached_property
    def _positions(self) -> dict[str | None, int]:
        return {row["id"]: at for at, row in enumerate(self.rows)}

    def get(self, id: str | None) -> L | None:
        return self[self._positions[id]] if id in self._positions else None

    def named(self, name: str) -> L | None:
        return self.get(self.names.whole(name))

    def beginning(self, text: str) -> Iterator[L]:
        """Those whose names begin so, by the alphabet."""
        return filter(None, map(self.get, self.names.beginning(text)))

    def where(self, field: str, value: Any) -> Iterator[L]:
        return (self.model.model_validate(row) for row in self.rows if row[field] == value)

    def with_(self, one: L) -> Self:
        """With a new one, or with an old one as it now is."""
        rest, at = self.without(one.id), self._positions.get(one.id, len(self))
        rows = [*rest.rows[:at], one.model_dump(mode="json"), *rest.rows[at:]]
        return type(self)(self.model, rows, rest.names.with_(one.name, one.id))

    def without(self, id: str) -> Self:
        if (one := self.get(id)) is None:
            return self
        at = self._positions[id]
        rows = self.rows[:at] + self.rows[at + 1 :]
        return type(self)(self.model, rows, self.names.without(one.name, id))
