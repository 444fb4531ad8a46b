"""A choice typed in the words that the screen shows it in."""

import re
from functools import cache

from gm_console.rules.core.names import fold
from gm_console.rules.core.state import GameState
from gm_console.rules.moves import MOVE_COMMANDS
from gm_console.text.catalogue import LANGUAGES, entries

PICKS = tuple(
    dict.fromkeys(pick for move in MOVE_COMMANDS.values() for pick in getattr(move, "options", ()))
)
_SHORTEST_WORD = 5


def with_keywords(words: str, state: GameState) -> str:
    """`pick a shorter trip` and `pick shorter` are `pick faster`."""
    known = _keywords()
    phrases = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))

    def keyword_for(found: re.Match[str]) -> str:
        return found[0] if state.named(found[0]) else known[found[0]]

    return re.sub(rf"(?<!\w)(?:{phrases})(?![\w=])", keyword_for, fold(words))


@cache
def _keywords() -> dict[str, str]:
    """By each option's whole text, and by each long word that is in one option's alone."""
    whole = {
        fold(text): option
        for language in LANGUAGES
        for file, within in (("moves", ""), ("ui", "feast."))
        for key, text in entries(language, file).items()
        if key.startswith(within) and (option := key.rpartition(".")[2]) in PICKS
    }
    owners: dict[str, set[str]] = {}
    for text, option in whole.items():
        for word in re.findall(rf"\w{{{_SHORTEST_WORD},}}", text):
            owners.setdefault(word, set()).add(option)
    return {word: min(own) for word, own in owners.items() if len(own) == 1} | whole


def option_meant(word: str) -> str | None:
    return _keywords().get(fold(word))
