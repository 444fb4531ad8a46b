"""Field-level differences between two states' data. Each can be applied in either direction."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Any

from gm_console.rules.core.facet import Data

DataPath = tuple[str | int, ...]
Change = tuple[list[str | int], int | None, Any, Any]
"""A path, a list position, the old value and the new.

With a position, the values are slices of the list at the path; without, they are the whole field.
"""


class Misfit(Exception):
    """A change was recorded for some other state than the one that it is applied to."""


def diff(old: Any, new: Any, path: DataPath = ()) -> list[Change]:
    if old is new or old == new:
        return []
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        return [change for key in old for change in diff(old[key], new[key], (*path, key))]
    if isinstance(old, list) and isinstance(new, list):
        return _list_diff(old, new, path)
    return [(list(path), None, old, new)]


def _list_diff(old: list[Any], new: list[Any], path: DataPath) -> list[Change]:
    start = _shared(old, new)
    end = _shared(old[start:][::-1], new[start:][::-1])
    old, new = old[start : len(old) - end], new[start : len(new) - end]
    matcher = SequenceMatcher(None, list(map(_key, old)), list(map(_key, new)), autojunk=False)
    changes: list[Change] = []
    for _, old_from, old_to, new_from, new_to in matcher.get_opcodes():
        gone, come, at = old[old_from:old_to], new[new_from:new_to], start + new_from
        if len(gone) != len(come):
            changes.append((list(path), at, gone, come))
            continue
        for place, (before, after) in enumerate(zip(gone, come, strict=True), at):
            changes += diff(before, after, (*path, place))
    return changes


def _shared(first: list[Any], second: list[Any]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((at for at, (a, b) in pairs if a is not b and a != b), min(len(first), len(second)))


def _key(item: Any) -> str:
    return repr(item.get("id", item) if isinstance(item, dict) else item)


def patched(data: Data, changes: Sequence[Change], backwards: bool = False) -> Data:
    """A copy with the changes applied. Raises `Misfit` unless each finds the value it expects."""
    try:
        for path, start, old, new in reversed(changes) if backwards else changes:
            data = _with(data, path, start, *((new, old) if backwards else (old, new)))
    except (LookupError, TypeError) as error:
        raise Misfit from error
    return data


def _with(node: Any, path: list[str | int], start: int | None, old: Any, new: Any) -> Any:
    if path:
        copy: Any = dict(node) if isinstance(node, dict) else list(node)
        is_newer_field = isinstance(node, dict) and path[0] not in node and len(path) == 1
        found = ([] if start is not None else old) if is_newer_field else node[path[0]]
        copy[path[0]] = _with(found, path[1:], start, old, new)
        return copy
    if start is None and _agrees(node, old):
        return new
    if start is not None and start <= len(node) and _agrees(node[start : start + len(old)], old):
        return [*node[:start], *new, *node[start + len(old) :]]
    raise Misfit


def _agrees(found: Any, recorded: Any) -> bool:
    """Equal, but for fields that a later format has added."""
    if found == recorded:
        return True
    if isinstance(found, dict) and isinstance(recorded, dict):
        return all(_agrees(found[key], recorded[key]) for key in found.keys() & recorded.keys())
    if isinstance(found, list) and isinstance(recorded, list) and len(found) == len(recorded):
        return all(map(_agrees, found, recorded))
    return False
