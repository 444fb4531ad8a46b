"""A typed line as a command. There is one reading, whether the line is terse or as people speak."""

import re
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from gm_console.engine.campaign import Campaign
from gm_console.engine.commands import Amend
from gm_console.language.arguments import Arguments
from gm_console.language.choices import with_keywords
from gm_console.language.house import with_usual_name
from gm_console.language.labels import with_labels
from gm_console.language.layouts import TO_ENGLISH, TO_RUSSIAN
from gm_console.language.likeness import best_matches, declined_as
from gm_console.language.people import candidates
from gm_console.language.places import place_meant, whole_place_meant
from gm_console.language.russian import as_subject
from gm_console.language.sayings import saying_of
from gm_console.language.speech import is_amount, reworded
from gm_console.language.spellings import declined_keyword, keyword
from gm_console.language.times import with_plain_times
from gm_console.language.tokens import Token, tokenize
from gm_console.language.vocabulary import VERBS, verbs_by_spelling
from gm_console.rules.answers import Pick
from gm_console.rules.combat.health import Cure, Heal
from gm_console.rules.core.base import STATS
from gm_console.rules.core.command import Command
from gm_console.rules.core.fields import NPCS, Role, Shares
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState

_NAME_AND_SHARE = re.compile(r"(?<![^ ,])([^\W\d]+?)(?: по)? (?=\d)")


def parse(line: str, campaign: Campaign) -> Command:
    """A line whose verb is in the wrong keyboard layout may be so throughout, or only there."""
    refusals = []
    for text in _as_meant(line if _has_verb(line) else with_usual_name(campaign.state, line)):
        try:
            return _read(text, campaign)
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]


def verb_alone(line: str) -> type[Command] | None:
    """The command, if the line is only its verb or a way of saying that."""
    with suppress(Refusal):
        command, rest = split_verb(tokenize(_as_meant(line)[0]))
        return None if rest else command
    return None


def _as_meant(line: str) -> list[str]:
    if _has_verb(line):
        return [line]
    verb, space, rest = line.strip().partition(" ")
    lines = []
    if re.fullmatch('"[^"].*"', line.strip()):  # As `echo "…"` gives it on Windows.
        lines.append(line.strip()[1:-1])
    for layout in (TO_RUSSIAN, TO_ENGLISH):
        # A comma between digits is meant as one on either layout.
        parts = re.split(r"((?<=\d),(?=\d))", line)
        parts[::2] = [part.translate(layout) for part in parts[::2]]
        lines += ["".join(parts), verb.translate(layout) + space + rest]
    return [each for each in lines if _has_verb(each)] or [line]


def _has_verb(line: str) -> bool:
    return saying_of(line.split()) is not None


def split_verb(tokens: list[Token]) -> tuple[type[Command], list[Token]]:
    if saying := saying_of([token.text for token in tokens]):
        return VERBS[saying.verb], [*tokens[saying.length :], *map(Token.of, saying.implied)]
    verbs, typed = verbs_by_spelling(), fold(tokens[0].text) if tokens else ""
    close = [verb for verb in verbs if verb.startswith(f"{typed} ")]
    raise Refusal("unknown_verb", word=typed, close=close or get_close_matches(typed, verbs))


def _read(line: str, campaign: Campaign) -> Command:
    state, tokens = campaign.state, tokenize(line)
    if not (saying := saying_of(line.split())) and tokens and (who := state.named(tokens[0].text)):
        raise Refusal("verb_first", word=who.name)
    command, tokens = split_verb(tokens)
    words = "".join(line.split(None, saying.length)[saying.length :]) if saying else ""
    if command is Amend:
        return _amendment(tokens, campaign)
    if command is Pick:
        tokens = tokenize(with_keywords(words, state))
    if any(isinstance(command.slots()[name].spec, Shares) for name in command.positional):
        tokens = tokenize(_with_colons(words))
    if (
        command is Cure
        and not any(declined_keyword(each, STATS) for each in tokens)
        and tokens[1:]
        and is_amount(tokens[-1])
    ):
        command = Heal  # To cure a number is to heal.
    tokens, flags = with_plain_times(command.verb, tokens, state)
    return build(command, _values(Arguments(command, state), tokens, state) | flags)


def _with_colons(words: str) -> str:
    """`Ann 20` is `Ann:20`, outside quotes."""
    parts = re.split(r'("[^"]*"|«[^»]*»)', words)
    parts[::2] = [_NAME_AND_SHARE.sub(r"\1:", part) for part in parts[::2]]
    return "".join(parts)


def _values(arguments: Arguments, tokens: list[Token], state: GameState) -> dict[str, Any]:
    """With each place under its own name, and new gear in the nominative."""
    tokens = reworded(with_labels(tokens, arguments), arguments, state)
    arguments.take(tokens)
    values, slots = arguments.values, arguments.command.slots()
    is_declined = any(token.is_declined for token in tokens)
    has_days = any(slots[name].role is Role.DAYS for name in values)
    for slot, value in ((slots[name], value) for name, value in values.items() if value):
        if slot.role is Role.TO and has_days:  # Then the goal is new, unless it is named in full.
            values[slot.name] = whole_place_meant(state, value) if is_declined else value
        elif slot.is_place:
            values[slot.name] = place_meant(state, value, slot.word, is_declined)
        elif slot.role is Role.PERSON and not state.named(value):
            people = [each.name for each in candidates(state, NPCS, value[:2])]
            values[slot.name] = found[0] if len(found := declined_as(value, people)) == 1 else value
        elif slot.role is Role.GEAR and not any(t.quoted and t.text == value for t in tokens):
            # Only the feminine has an accusative of its own.
            is_accusative = value.partition(" ")[0].endswith(("у", "ю"))
            values[slot.name] = as_subject(value) if is_accusative else value
    return values


def _amendment(tokens: list[Token], campaign: Campaign) -> Amend:
    state = campaign.state
    own = Arguments(Amend, state)
    naming = [each for each in tokens if keyword(each.split("=", 1)[0], own.named)]
    own.take(naming)
    number = own.values.get("action")
    rest = [each for each in tokens if each not in naming and not _names_the_roll(each, state)]
    arguments = Arguments(type(campaign.correctable(number)), state, amending=True)
    if not (words := _values(arguments, rest, state)):
        raise Refusal("nothing_to_amend")
    return Amend(action=number, words=words)


def _names_the_roll(token: Token, state: GameState) -> bool:
    """`trust fate Vesna` says who rolled, which is known already."""
    if not ((roll := state.last_roll) and token.bare.replace(" ", "").isalpha()):
        return False
    is_roll_word = keyword(token, Arguments(VERBS[roll.verb], state, amending=True).words)
    names = {"hero": roll.name, "target": roll.target}
    return not is_roll_word and bool(best_matches(token.text, names))


def build(command: type[Command], values: dict[str, Any]) -> Command:
    for slot in command.slots().values():
        if slot.required and slot.name not in values:
            raise Refusal("missing", field=slot.word)
    return command(**values)
