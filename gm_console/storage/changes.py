"""Field-level differences between two dumped states. Each can be applied in either direction."""

from collections.abc import Iterable
from typing import Any

Data = dict[str, Any]
Change = tuple[list[str | int], int | None, Any, Any]
"""A path, a list position, the old value and the new.

With a position, the values are slices of the list at the path; without, they are the whole field.
"""


def diff(old: Any, new: Any, path: tuple[str | int, ...] = ()) -> list[Change]:
    if old == new:
        return []
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        return [change for key in old for change in diff(old[key], new[key], (*path, key))]
    if not isinstance(old, list) or not isinstance(new, list):
        return [(list(path), None, old, new)]
    if len(old) == len(new):
        return [change for at in range(len(old)) for change in diff(old[at], new[at], (*path, at))]
    start = _shared(old, new)
    end = _shared(old[start:][::-1], new[start:][::-1])
    return [(list(path), start, old[start : len(old) - end], new[start : len(new) - end])]


def _shared(first: list[Any], second: list[Any]) -> int:
    differing = (at for at, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differing, min(len(first), len(second)))


def patched(data: Data, changes: Iterable[Change], backwards: bool = False) -> Data:
    """A copy with the changes applied. Raises `LookupError` or `TypeError` if they do not fit."""
    for path, start, old, new in changes:
        data = _with(data, path, start, *((new, old) if backwards else (old, new)))
    return data


def _with(node: Any, path: list[str | int], start: int | None, old: Any, new: Any) -> Any:
    if not path:
        return new if start is None else [*node[:start], *new, *node[start + len(old) :]]
    child = _with(node[path[0]], path[1:], start, old, new)
    copy: Any = dict(node) if isinstance(node, dict) else list(node)
    copy[path[0]] = child
    return copy
