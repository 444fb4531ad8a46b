"""Names as people say them, for when neither a whole name nor the start of one has been typed."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from gm_console.language.russian import closeness, is_plural
from gm_console.rules.core.names import fold

_ALIKE = str.maketrans("’‘ʼ`´łøđı", "'''''lodi")
_ACCENTS = re.compile("(?<!и)\u0306|[\u0300-\u0305\u0307-\u036f]")
_UNUSUAL = re.compile("[^ -_a-~а-я«»–—“”…·]")
_WORDS = re.compile(r"[0-9]+|[^\W\d]+(?:'[^\W\d]+)*")

NameWords = tuple[str, ...]


def lenient(text: str) -> str:
    """Folded, with no accents and with one kind of apostrophe."""
    if not _UNUSUAL.search(text := fold(text)):
        return text
    plain = _ACCENTS.sub("", unicodedata.normalize("NFD", text.translate(_ALIKE)))
    return unicodedata.normalize("NFC", plain)


@lru_cache(maxsize=1 << 14)
def _words(name: str) -> NameWords:
    return tuple(_WORDS.findall(lenient(name)))


def _begins(typed: str, word: str) -> bool:
    return word == typed if typed.isdecimal() else word.startswith(typed)


def _stands_in(
    typed: NameWords, name: NameWords, fits: Callable[[str, str], bool], starts: range
) -> bool:
    return any(len(name) - at >= len(typed) and all(map(fits, typed, name[at:])) for at in starts)


def best_matches(typed: str, names: dict[str, str]) -> list[str]:
    """The ids of the names that fit by the first of the readings that fits any."""
    if not (asked := _words(typed)):
        return []

    def declined(least: int) -> Callable[[str, str], bool]:
        return lambda first, second: closeness(first, second) >= least

    readings: list[Callable[[NameWords], bool]] = [
        lambda name: name == asked,
        lambda name: _stands_in(asked, name, _begins, range(1)),
        lambda name: _stands_in(asked, name, _begins, range(1, len(name))),
        lambda name: len(name) == len(asked) and _stands_in(asked, name, declined(2), range(1)),
        lambda name: _stands_in(asked, name, declined(2), range(len(name))),
        lambda name: len(name) == len(asked) and _stands_in(asked, name, declined(1), range(1)),
        lambda name: _stands_in(asked, name, declined(1), range(len(name))),
    ]
    for fits in readings:
        if found := [id for id, name in names.items() if fits(_words(name))]:
            return found
    return []


def declined_as(typed: str, names: list[str]) -> list[str]:
    """The names of which the text is a form, word for word."""
    asked = _words(typed)
    alike = (name for name in dict.fromkeys(names) if len(_words(name)) == len(asked))
    return [
        name
        for name in alike
        if all(map(closeness, asked, _words(name))) or is_plural_of(typed, name)
    ]


def is_plural_of(typed: str, name: str) -> bool:
    """`wolves` of `Wolf 2`, or `волкам` of `Волк 2`. The start of a name is not its plural."""
    asked, words = _words(typed), [word for word in _words(name) if not word.isdecimal()]
    if not asked or len(asked) > len(words) or (word := words[-1]).startswith(last := asked[-1]):
        return False
    if not all(map(closeness, asked[-2::-1], words[-2::-1])):
        return False
    english = (f"{word}s", f"{word}es", f"{word[:-1]}ves", f"{word[:-1]}ies", f"{word[:-2]}en")
    return last in english or bool(closeness(last, word) and is_plural(last))
