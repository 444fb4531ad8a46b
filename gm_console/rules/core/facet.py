"""A state as saved data, each facet of which becomes models only when it is first asked for.

So an action copies and compares what it touched and no more, and it is known afterwards what that
was. The data itself is never changed, and successive states share all that is the same.
"""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from functools import cached_property
from typing import Any, Generic, Protocol, Self, TypeVar, overload

from pydantic import TypeAdapter

T = TypeVar("T")
Data = dict[str, Any]

FACETS: dict[str, "Facet[Any]"] = {}


class Facet(Generic[T]):
    """One part of the state. It serves as an attribute of the state's class, or on its own."""

    def __init__(
        self,
        name: str,
        type_: Any,
        blank: Any,
        bulky: bool = False,
        without: Callable[[T, str], T] | None = None,
        renamed: Callable[[T, str, str], None] | None = None,
    ) -> None:
        """`blank` is its data in a new campaign. A `bulky` one is kept out of each snapshot.

        One that holds characters' ids gives `without`: itself once such a character is removed.
        One that holds their names too gives `renamed`, which takes an id and its new name.
        """
        self.without, self.renamed = without, renamed
        self.name, self.type, self.blank, self.bulky = name, type_, blank, bulky
        FACETS[name] = self

    @cached_property
    def adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.type)

    def load(self, data: Any) -> T:
        value: T = copy(data) if self._is_empty(data) else self.adapter.validate_python(data)
        return value

    def dump(self, value: T) -> Any:
        return self.blank if self._is_empty(value) else self.adapter.dump_python(value, mode="json")

    def _is_empty(self, value: Any) -> bool:
        """An empty facet needs no adapter, and most are empty for a whole evening."""
        return type(value) is type(self.blank) and not value and not self.blank

    def checked(self, data: Any) -> Any:
        """The data with every default written out. Raises `ValueError` if it is not valid."""
        if data == self.blank:
            return self.blank
        return self.adapter.dump_python(self.adapter.validate_python(data), mode="json")

    def of(self, state: "Faceted") -> T:
        if self.name not in state.opened:
            state.opened[self.name] = self.load(state.data.get(self.name, self.blank))
        value: T = state.opened[self.name]
        return value

    def set(self, state: "Faceted", value: T) -> None:
        state.opened[self.name] = value

    @overload
    def __get__(self, state: None, owner: type) -> Self: ...
    @overload
    def __get__(self, state: "Faceted", owner: type) -> T: ...
    def __get__(self, state: "Faceted | None", owner: type) -> "Self | T":
        return self if state is None else self.of(state)

    def __set__(self, state: "Faceted", value: T) -> None:
        self.set(state, value)


def without_key(values: dict[str, T], id: str) -> dict[str, T]:
    return {key: value for key, value in values.items() if key != id}


class _OfRows(Protocol):
    rows: list[Data]


R = TypeVar("R", bound=_OfRows)


class SharedFacet(Facet[R]):
    """A long list. Successive states share one value, and so its indexes, until a row changes."""

    def __init__(
        self,
        name: str,
        type_: Any,
        of_rows: Callable[[list[Data]], R],
        without: Callable[[R, str], R] | None = None,
    ) -> None:
        super().__init__(name, type_, [], bulky=True, without=without)
        self._of_rows = of_rows
        self._latest: list[R] = []

    def load(self, data: list[Data]) -> R:
        known = next((value for value in self._latest if value.rows is data), None)
        return self._remembered(self._of_rows(data)) if known is None else known

    def dump(self, value: R) -> list[Data]:
        return (value if value in self._latest else self._remembered(value)).rows

    def _remembered(self, value: R) -> R:
        self._latest = [value, *self._latest[:3]]
        return value


class Faceted:
    def __init__(self, data: Mapping[str, Any] | None = None) -> None:
        self.data: Data = {name: facet.blank for name, facet in FACETS.items()} | dict(data or {})
        self.opened: dict[str, Any] = {}
        """The facets that have been read or set."""

    @classmethod
    def read(cls, data: Data, trusted: "Faceted | None" = None) -> Self:
        """A state from data that may be old or damaged. Raises `ValueError` if it is not valid.

        What it shares with a `trusted` state is not checked again.
        """
        if not FACETS.keys() >= data.keys():
            raise ValueError("unknown facet")
        known = trusted.data if trusted else {}
        fresh = {n: FACETS[n].checked(d) for n, d in data.items() if d is not known.get(n, ...)}
        return cls(data).settled(fresh)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Faceted) and other.data == self.data

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.data})"

    def working_copy(self) -> Self:
        """A copy to change. It costs nothing until a facet is read."""
        return type(self)(self.data)

    def changed(self) -> Data:
        """The data of the facets that now differ from what this working copy began with."""
        dumped = {name: FACETS[name].dump(value) for name, value in self.opened.items()}
        return {name: data for name, data in dumped.items() if data != self.data[name]}

    def settled(self, changed: Data) -> Self:
        """The next state. Raises `ValueError` for one that could not be opened again."""
        state = type(self)(self.data | changed)
        state.check(changed)
        return state

    def check(self, names: Iterable[str]) -> None:
        for name in names:
            FACETS[name].of(self)
