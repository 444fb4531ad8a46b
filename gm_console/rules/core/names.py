"""Comparing names the way people type them."""

import unicodedata
from collections.abc import Iterable
from typing import Protocol, TypeVar

from gm_console.rules.core.refusal import Refusal


class Named(Protocol):
    name: str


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
