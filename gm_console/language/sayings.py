"""The ways of saying a verb: its own spellings, looser sayings, and the names of the moves."""

from functools import cache
from typing import NamedTuple

from gm_console.engine.commands import Amend
from gm_console.language.spellings import spellings
from gm_console.language.vocabulary import VERBS, verbs_by_spelling
from gm_console.rules.core.names import fold
from gm_console.rules.moves import MOVES
from gm_console.text.catalogue import LANGUAGES, entries

_LONGEST_SAYING = 5


class Saying(NamedTuple):
    verb: str
    length: int
    """How many words it took."""
    implied: list[str]


@cache
def _sayings() -> dict[str, tuple[str, list[str]]]:
    found: dict[str, tuple[str, list[str]]] = {}
    for verb in VERBS:
        found |= dict.fromkeys(spellings(verb, "sayings"), (verb, []))
    for move in MOVES:
        # A move with no command of its own is a word of the latest roll.
        verb = move.commands[0].verb if move.commands else Amend.verb
        names = [fold(entries(language, "moves")[f"{move.id}.name"]) for language in LANGUAGES]
        found |= dict.fromkeys(names, (verb, [] if verb == move.id else [move.id]))
    return found | {each: (command.verb, []) for each, command in verbs_by_spelling().items()}


def saying_of(words: list[str]) -> Saying | None:
    """The longest that the words begin with."""
    folded = [fold(word).replace("’", "'") for word in words[:_LONGEST_SAYING]]
    for length in range(len(folded), 0, -1):
        if meaning := _sayings().get(" ".join(folded[:length])):
            return Saying(meaning[0], length, meaning[1])
    return None
