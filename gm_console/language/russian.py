"""Telling that a Russian word is a form of another. The dictionaries load on first use."""

import re
from functools import cache, lru_cache
from typing import Any

from gm_console.rules.core.names import fold

_WORD = re.compile("[а-яе-]+")
_ENDING = re.compile("(а|я|у|ю|е|ом|ем)$")
_SHORTEST_DECLINED = 3
_FLEETING = re.compile("[ое]([кцлнрст]ь?)$")


@cache
def _analyzer() -> Any:
    import pymorphy3

    return pymorphy3.MorphAnalyzer()


@cache
def _stemmer() -> Any:
    import snowballstemmer

    return snowballstemmer.stemmer("russian")


@lru_cache(maxsize=4096)
def _forms(word: str) -> frozenset[str]:
    """In the singular and the plural, by every reading that has the word as it stands in a list."""
    parses = _analyzer().parse(word)
    listed = [each for each in parses if each.tag.case == "nomn"]
    return frozenset(fold(form.word) for each in listed for form in each.lexeme)


def closeness(typed: str, word: str) -> int:
    """2 if the dictionary has `typed` as a form of `word`, 1 if only their stems agree, else 0.

    Both are folded. An invented name is in no dictionary, and is known by its stem.
    """
    if typed[:1] != word[:1] or not (_WORD.fullmatch(typed) and _WORD.fullmatch(word)):
        return 2 * (typed == word)
    if typed == word or typed in _forms(word):
        return 2
    bare = _ENDING.sub("", typed)
    if bare != typed and bare in (
        word,
        *(_FLEETING.sub(rf"{soft}\1", word).rstrip("ь") for soft in ("", "ь", "й")),
    ):
        return 1
    return int(_stemmer().stemWord(typed) == _stemmer().stemWord(word))


def is_plural(word: str) -> bool:
    """Whether it can be nothing else: `волкам`, but not `крысы`."""
    return bool(_WORD.fullmatch(word)) and all(
        each.tag.number == "plur" for each in _analyzer().parse(word)
    )


def as_subject(name: str) -> str:
    """`длинная верёвка` for `длинную верёвку`. No other case or gender needs it, or is touched."""
    words = name.split(" ")
    for at, word in enumerate(words):
        if not (word[-1:] in ("у", "ю") and _analyzer().word_is_known(word)):
            break
        parses = _analyzer().parse(word)
        found = next((each for each in parses if {"femn", "accs"} in each.tag), None)
        if not found or any(each.tag.case == "nomn" for each in parses):
            break
        plain = found.inflect({"nomn"}).word
        words[at] = plain.capitalize() if word[0].isupper() else plain
        if found.tag.POS == "NOUN":
            return " ".join(words)
    return name


def as_listed(name: str) -> str:
    """`Кострома` for `Кострому`. Only a place that the dictionary knows is touched."""
    if not _WORD.fullmatch(fold(name)) or not _analyzer().word_is_known(name):
        return name
    parses = _analyzer().parse(name)
    forms = {each.normal_form for each in parses if "Geox" in each.tag}
    is_declined = len(forms) == 1 and all(each.tag.case != "nomn" for each in parses)
    return forms.pop().title() if is_declined else name


@lru_cache(maxsize=256)
def stems(word: str) -> frozenset[str]:
    """What the forms of a folded word begin with. One that is not Russian has none."""
    if len(word) < _SHORTEST_DECLINED or not _WORD.fullmatch(word):
        return frozenset()
    nouns = [each for each in _analyzer().parse(word) if each.tag.POS == "NOUN"]
    forms = {word, *(fold(form.word) for each in nouns[:2] for form in each.lexeme)}
    found = {
        stem if len(stem := _stemmer().stemWord(form)) >= _SHORTEST_DECLINED else form
        for form in forms
    }
    return frozenset(
        each for each in found if not any(each.startswith(other) for other in found - {each})
    )
