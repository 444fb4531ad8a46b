"""NPCs, places or cards. There may be thousands, so only those asked for become models."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, Generic, Self, TypeVar

from gm_console.rules.core.base import Keyed, Listed
from gm_console.rules.core.facet import Data
from gm_console.rules.core.names import NameIndex

K = TypeVar("K", bound=Keyed)
L = TypeVar("L", bound=Listed)


class Keyring(Generic[K]):
    """Rows by id, in the order of their making. It never changes: `with_` gives another."""

    def __init__(self, model: type[K], rows: list[Data]) -> None:
        self.model, self.rows = model, rows

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[K]:
        return map(self.model.model_validate, self.rows)

    def __getitem__(self, at: int) -> K:
        return self.model.model_validate(self.rows[at])

    @cached_property
    def _positions(self) -> dict[str | None, int]:
        return {row["id"]: at for at, row in enumerate(self.rows)}

    def get(self, id: str | None) -> K | None:
        return self[self._positions[id]] if id in self._positions else None

    def where(self, field: str, value: Any) -> Iterator[K]:
        return (self.model.model_validate(row) for row in self.rows if row.get(field) == value)

    def with_(self, one: K) -> Self:
        """With a new one, or with an old one as it now is."""
        return self.with_all([one])

    def with_all(self, several: Iterable[K]) -> Self:
        rows = list(self.rows)
        for id, row in {one.id: one.model_dump(mode="json") for one in several}.items():
            at = self._positions.get(id, len(rows))
            rows[at : at + 1] = [row]
        return type(self)(self.model, rows)

    def without(self, id: str) -> Self:
        if (at := self._positions.get(id)) is None:
            return self
        return type(self)(self.model, self.rows[:at] + self.rows[at + 1 :])


class Register(Keyring[L]):
    """Rows that are also found by name."""

    @cached_property
    def names(self) -> NameIndex:
        return NameIndex.of((row["name"], row["id"]) for row in self.rows)

    def named(self, name: str) -> L | None:
        return self.get(self.names.whole(name))

    def name_of(self, id: str) -> str | None:
        return self.rows[self._positions[id]]["name"] if id in self._positions else None

    def beginning(self, text: str) -> Iterator[L]:
        """Those whose names begin so, by the alphabet."""
        return filter(None, map(self.get, self.names.beginning(text)))

    def with_(self, one: L) -> Self:
        """The index of names is carried over rather than made again."""
        changed = super().with_(one)
        changed.names = self._names_without(one.id).with_(one.name, one.id)
        return changed

    def without(self, id: str) -> Self:
        changed = super().without(id)
        changed.names = self._names_without(id)
        return changed

    def _names_without(self, id: str) -> NameIndex:
        return self.names.without(old.name, id) if (old := self.get(id)) else self.names
