"""What a form calls a field. That label, typed, is a name of the field too."""

import re
from functools import cache

from gm_console.language.arguments import Arguments
from gm_console.language.spellings import keyword, spellings
from gm_console.language.tokens import Token, glued
from gm_console.rules.core.fields import Words
from gm_console.rules.core.names import fold
from gm_console.text.catalogue import LANGUAGES, Wording

_LONGEST_LABEL = 6


def field_label(t: Wording, verb: str, word: str) -> str:
    """With none in the catalogue, it is the typed word."""
    own = t.get(f"forms.{verb.replace(' ', '_')}.{word}") or t.get(f"forms.label.{word}")
    return own or t.word(word).replace("_", " ").capitalize()


def with_labels(tokens: list[Token], arguments: Arguments) -> list[Token]:
    """With `Market price=5` as `price=5`. The words that must come first are left alone."""
    done = sum(slot.required for slot in arguments.unfilled)
    result, rest = tokens[:done], tokens[done:]
    # In an unquoted phrase, a flag's label is text like the rest.
    has_phrase = any(isinstance(s.spec, Words) and not s.spec.is_name for s in arguments.unfilled)
    while rest:
        takes_flags = not has_phrase or any(each.quoted for each in result)
        taken, token = _next_label(rest, arguments, takes_flags)
        result.append(token)
        rest = rest[taken:]
    return result


def _next_label(rest: list[Token], arguments: Arguments, takes_flags: bool) -> tuple[int, Token]:
    labels = _words_by_label(arguments.command.verb, tuple(arguments.named))
    for length in range(min(_LONGEST_LABEL, len(rest)), 0, -1):
        last, *value = rest[length - 1].split("=", 1)
        words = [*rest[: length - 1], last]
        if any(each.quoted for each in words) or (length == 1 and keyword(last, arguments.words)):
            continue
        word = labels.get(_plain(" ".join(each.text for each in words)))
        if word and value:
            return length, glued(Token.of(f"{spellings(word)[0]}="), value[0])
        if word and takes_flags and word in arguments.flags:
            return length, Token.of(spellings(word)[0])
    return 1, rest[0]


@cache
def _words_by_label(verb: str, words: tuple[str, ...]) -> dict[str, str]:
    return {
        _plain(field_label(t, verb, word)): word for t in map(Wording, LANGUAGES) for word in words
    }


def _plain(label: str) -> str:
    return re.sub(r"[\s_.,:]+", " ", fold(label).replace("−", "-").replace("–", "-")).strip()
