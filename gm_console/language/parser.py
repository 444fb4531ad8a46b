"""A typed line as a command."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from gm_console.engine.commands import Amend
from gm_console.language.arguments import Arguments
from gm_console.language.choices import with_keywords
from gm_console.language.layouts import TO_ENGLISH, TO_RUSSIAN
from gm_console.language.likeness import best_matches
from gm_console.language.places import place_meant, whole_place_meant
from gm_console.language.russian import as_subject
from gm_console.language.speech import reworded, spoken_verb
from gm_console.language.spellings import keyword
from gm_console.language.times import with_plain_times
from gm_console.language.tokens import Token, tokenize
from gm_console.language.vocabulary import VERBS, verbs_by_spelling
from gm_console.rules.answers import Pick
from gm_console.rules.combat.health import Cure, Heal
from gm_console.rules.core.command import Command
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.rolling import RollCommand
from gm_console.rules.core.state import GameState
from gm_console.rules.downtime.feast import HoldFeast
from gm_console.rules.gear.belongings import AddItem
from gm_console.rules.gear.goods import Buy, FromTheBag

_GAINING = (Buy, AddItem, FromTheBag)
_RESAID: dict[type[Command], Callable[[str], str]] = {
    Pick: with_keywords,
    # `Ann 20` is `Ann:20`.
    HoldFeast: lambda line: re.sub(r"( [^\W\d]+?)(?: по)? (?=\d)", r"\1:", line),
}


def parse(line: str, state: GameState) -> Command:
    """The plain reading, or else the first looser one that holds."""
    try:
        return _command(*split_verb(tokenize(line)), state)
    except Refusal as plain:
        refusals = []
        for command, tokens in _looser_readings(line):
            try:
                return _command(
                    command, reworded(tokens, arguments_for(command, state), state), state
                )
            except Refusal as refusal:
                refusals.append(refusal)
        if (
            not refusals
            and plain.code == "unknown_verb"
            and (who := state.named(plain.details["word"]))
        ):
            raise Refusal("verb_first", word=who.name) from None
        # A looser reading has taken more of the line, so its refusal is nearer to the fault.
        raise (refusals[0] if refusals and plain.code != "line_limit" else plain) from None


def _looser_readings(line: str) -> Iterator[tuple[type[Command], list[Token]]]:
    verb, space, rest = line.strip().partition(" ")
    lines = [line]
    if re.fullmatch('"[^"].*"', line.strip()):  # As `echo "…"` gives it on Windows.
        lines.append(line.strip()[1:-1])
    for layout in (TO_RUSSIAN, TO_ENGLISH):
        if verb.translate(layout) == verb:
            continue
        # A comma between digits is meant as one on either layout.
        whole = "".join(
            part.translate(layout) if place % 2 == 0 else part
            for place, part in enumerate(re.split(r"((?<=\d),(?=\d))", line))
        )
        lines += [whole, verb.translate(layout) + space + rest]
    for place, text in enumerate(dict.fromkeys(lines)):
        with suppress(Refusal):
            if reading := spoken_verb(tokenize(text)):
                yield reading
                if reading[0] is Cure:  # To cure a number is to heal.
                    yield Heal, reading[1]
                elif reading[0] in _RESAID and (
                    other := spoken_verb(tokenize(_RESAID[reading[0]](text)))
                ):
                    yield other
                if not place:
                    return


def _command(command: type[Command], tokens: list[Token], state: GameState) -> Command:
    arguments = arguments_for(command, state)
    if command is Amend:
        tokens = [token for token in tokens if not _names_the_roll(token, state)]
    plain, flags = with_plain_times(command.verb, tokens, state)
    arguments.take(plain)
    arguments.values |= flags
    if command in _GAINING and (name := arguments.values.get("name")):
        is_quoted = any(token.quoted and token.text == name for token in tokens)
        # Only the feminine has an accusative of its own.
        if name.partition(" ")[0].endswith(("у", "ю")) and not is_quoted:
            arguments.values["name"] = as_subject(name)
    if command is not Amend:
        return build(command, _with_places(command, arguments.values, state, tokens))
    if not arguments.values:
        raise Refusal("nothing_to_amend")
    return Amend(words=arguments.values)


def _with_places(
    command: type[Command], values: dict[str, Any], state: GameState, tokens: list[Token]
) -> dict[str, Any]:
    """With each place under its own name. With `days`, a journey's goal is named in full."""
    found, spoken = dict(values), any(token.spoken for token in tokens)
    for name, slot in command.slots().items():
        if not (values.get(name) and slot.is_place):
            continue
        if name != "to" or "days" not in values:
            found[name] = place_meant(state, values[name], slot.word, spoken)
        elif spoken:
            found[name] = whole_place_meant(state, values[name])
    return found


def _names_the_roll(token: Token, state: GameState) -> bool:
    """`trust fate Vesna` says who rolled, which is known already."""
    roll = state.last_roll
    if not (roll and token.spoken and token.bare.replace(" ", "").isalpha()) or keyword(
        token, RollCommand.slots()
    ):
        return False
    return bool(best_matches(token.text, {"hero": roll.name, "target": roll.target}))


def verb_alone(line: str) -> type[Command] | None:
    """The command, if the line is only its verb or a way of saying that."""
    return next((command for command, rest in _looser_readings(line) if not rest), None)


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
    return command(**values)
