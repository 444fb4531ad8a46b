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
        return 2 if typed == word else 0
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
    """`Старый дуб` for `Старого дуба`: known adjectives and a noun, with no nominative."""
    words = name.split(" ")
    readings = []
    for word in words:
        parses = _analyzer().parse(word) if _analyzer().word_is_known(word) else []
        if not parses or any(each.tag.case == "nomn" for each in parses):
            return name
        readings.append(parses)
        if parses[0].tag.POS == "NOUN":
            break
    else:
        return name
    if not (noun := readings[-1][0].inflect({"nomn"})):
        return name
    agreeing = {"nomn", noun.tag.number} | (
        {noun.tag.gender} if noun.tag.number == "sing" else set()
    )
    adjectives = (next((p for p in each if p.tag.POS == "ADJF"), None) for each in readings[:-1])
    plain: list[Any] = [*(each and each.inflect(agreeing - {None}) for each in adjectives), noun]
    if not all(plain):
        return name
    said = (
        p.word.capitalize() if w[0].isupper() else p.word
        for p, w in zip(plain, words, strict=False)
    )
    return " ".join([*said, *words[len(plain) :]])


def as_listed(name: str) -> str:
    """`Кострома` for `Кострому`. One word is touched only if the dictionary knows it as a place."""
    if " " in name and all(map(_WORD.fullmatch, fold(name).split())):
        return as_subject(name)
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
