"""Comparing names the way people type them."""

import re
import unicodedata
from bisect import bisect_left, insort
from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar

from gm_console.rules.core.refusal import Refusal

CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
OVERRIDE = re.compile("[\u202a-\u202e\u2066-\u2069]")
"""These turn the text that follows around, and with it the rest of a line."""
_FILLERS = "\u115f\u1160\u2800\u3164\uffa0"


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


def fold(text: str) -> str:
    """Drop the differences that do not matter: case, ё and runs of spaces."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().replace("ё", "е").split())


def named(things: Iterable[N], name: str) -> N | None:
    wanted = fold(name)
    return next((thing for thing in things if fold(thing.name) == wanted), None)


def find(things: list[N], name: str, what: str) -> N:
    """The thing with this whole name, or else the only one whose name begins so."""
    if whole := named(things, name):
        return whole
    found = [thing for thing in things if fold(thing.name).startswith(fold(name))]
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal("unclear_name", name=name, candidates=[thing.name for thing in found])
    raise Refusal("unknown_thing", what=what, name=name, candidates=[t.name for t in things])


def names_like(names: Iterable[str], typed: str) -> list[str]:
    """Those that are the text, or else begin with it, or else have a later word that does."""
    start, folded = fold(typed), [(fold(name), name) for name in names]
    found = [name for plain, name in folded if plain == start]
    found = found or [name for plain, name in folded if plain.startswith(start)]
    return found or [name for plain, name in folded if f" {start}" in plain]


def name_meant(names: Iterable[str], typed: str) -> str | None:
    found = list({fold(name): name for name in names_like(names, typed)}.values())
    if found[1:]:
        raise Refusal("unclear_name", name=typed, candidates=found)
    return next(iter(found), None)


class NameIndex:
    """Ids by name, or by the start of one, without a look at every name."""

    def __init__(self, entries: list[tuple[str, str]]) -> None:
        self._entries = entries

    @classmethod
    def of(cls, names_and_ids: Iterable[tuple[str, str]]) -> "NameIndex":
        return cls(sorted((fold(name), id) for name, id in names_and_ids))

    def whole(self, name: str) -> str | None:
        at = bisect_left(self._entries, (wanted := fold(name),))
        return next((id for found, id in self._entries[at : at + 1] if found == wanted), None)

    def beginning(self, text: str) -> Iterator[str]:
        start = fold(text)
        for at in range(bisect_left(self._entries, (start,)), len(self._entries)):
            name, id = self._entries[at]
            if not name.startswith(start):
                return
            yield id

    def with_(self, name: str, id: str) -> "NameIndex":
        insort(entries := list(self._entries), (fold(name), id))
        return NameIndex(entries)

    def without(self, name: str, id: str) -> "NameIndex":
        at = bisect_left(self._entries, (fold(name), id))
        return NameIndex(self._entries[:at] + self._entries[at + 1 :])


def printable(text: str) -> str:
    """The text with nothing in it that a terminal would take for an order."""
    return text if text.isprintable() else OVERRIDE.sub("�", CONTROL.sub("�", text))


def kind_of(name: str) -> str:
    """`Bandit` of `Bandit 2`."""
    return re.sub(r" \d+$", "", name)


def clauses_of(text: str) -> list[str]:
    """Of a list whose items may hold commas, and so are parted by semicolons."""
    return [each.strip() for each in text.split(";") if each.strip()]


def is_visible(name: str) -> bool:
    return any(unicodedata.category(c)[0] in "LNPS" and c not in _FILLERS for c in name)
