"""A typed line as a command."""

from difflib import get_close_matches
from typing import Any

from gm_console.engine.commands import Amend
from gm_console.language.arguments import Arguments
from gm_console.language.tokens import Token, tokenize
from gm_console.language.vocabulary import VERBS, verbs_by_spelling
from gm_console.rules.core.command import Command
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState


def parse(line: str, state: GameState) -> Command:
    command, tokens = split_verb(tokenize(line))
    arguments = arguments_for(command, state)
    arguments.take(tokens)
    if command is not Amend:
        return build(command, arguments.values)
    if not arguments.values:
        raise Refusal("nothing_to_amend")
    return Amend(words=arguments.values)


def split_verb(tokens: list[Token]) -> tuple[type[Command], list[Token]]:
    verbs = verbs_by_spelling()
    words = [fold(token.text) for token in tokens[:2]]
    for length in (2, 1):
        if command := verbs.get(" ".join(words[:length])):
            return command, tokens[length:]
    typed = words[0] if words else ""
    close = [verb for verb in verbs if verb.startswith(f"{typed} ")]
    raise Refusal("unknown_verb", word=typed, close=close or get_close_matches(typed, verbs))


def arguments_for(command: type[Command], state: GameState) -> Arguments:
    if command is not Amend:
        return Arguments(command, state)
    if state.last_roll is None:
        raise Refusal("no_roll")
    return Arguments(VERBS[state.last_roll.verb], state, amending=True)


def build(command: type[Command], values: dict[str, Any]) -> Command:
    for slot in command.slots().values():
        if slot.required and slot.name not in values:
            raise Refusal("missing", field=slot.word)
    return command.model_validate(values)
