"""Recognising a keyword however it is spelt: in either language, in any case."""

from collections.abc import Iterable
from functools import cache

from gm_console.language.russian import closeness
from gm_console.language.tokens import Token
from gm_console.rules.core.names import fold
from gm_console.text.catalogue import LANGUAGES, entries


@cache
def spellings(word: str, table: str = "words") -> tuple[str, ...]:
    listed = (entries(language, "typing").get(f"{table}.{word}", word) for language in LANGUAGES)
    return tuple(dict.fromkeys(fold(each) for text in listed for each in text.split("|")))


def keyword(token: Token, words: Iterable[str]) -> str | None:
    """Which of the words the token is. A quoted token is never a keyword."""
    typed = None if token.quoted else fold(token.text).replace("−", "-")
    return next((word for word in words if typed in spellings(word)), None)


def declined_keyword(token: Token, words: Iterable[str]) -> str | None:
    """`удалью` for `удаль`."""
    typed = None if token.quoted else fold(token.text)
    return next(
        (w for w in words if typed and any(closeness(typed, s) == 2 for s in spellings(w))), None
    )


def is_said(token: Token, key: str) -> bool:
    """Whether the token is one of the words that people say for something."""
    return not token.quoted and fold(token.text) in spellings(key, "spoken")
