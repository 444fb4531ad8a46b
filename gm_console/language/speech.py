"""Rewording a line as people say it into the words that the parser takes."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, reduce

from gm_console.language.arguments import Arguments
from gm_console.language.likeness import is_plural_of
from gm_console.language.people import loosely
from gm_console.language.russian import closeness
from gm_console.language.spellings import is_said, keyword, spellings
from gm_console.language.tokens import Token, glued
from gm_console.language.values import INTEGER
from gm_console.language.vocabulary import VERBS, verbs_by_spelling
from gm_console.language.word_order import Said, in_order
from gm_console.rules.core.command import Command
from gm_console.rules.core.fields import NAMED, THINGS, Amount, Who, Words
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.moves import MOVES
from gm_console.text.catalogue import LANGUAGES, entries

_LONGEST_SAYING, _LONGEST_NAME = 5, 4
_ORDINALS = 10
"""In each language."""
_ENDS_IN_DICE = re.compile(r"[dкд][0-9%]+[^=]*$", re.IGNORECASE)
_SIGNS = ("+", "-", "−")
_LEADS_TO_PLACE = {"to": "to", "via": "via", "out_of": "from", "at": "at"}
"""The field for what follows each kind of preposition."""
_UNITS = ("days", "silver", "supplies", "hp", "count")


@cache
def _sayings() -> dict[str, tuple[str, list[str]]]:
    """A verb, and any words that the saying implies, by each way of saying it."""
    found: dict[str, tuple[str, list[str]]] = {}
    for verb in VERBS:
        found |= dict.fromkeys(spellings(verb, "sayings"), (verb, []))
    for move in MOVES:
        # A move with no command of its own is a word of the latest roll.
        verb = move.commands[0].verb if move.commands else "amend"
        names = [fold(entries(language, "moves")[f"{move.id}.name"]) for language in LANGUAGES]
        found |= dict.fromkeys(names, (verb, [move.id] * (verb != move.id)))
    return found | {each: (command.verb, []) for each, command in verbs_by_spelling().items()}


def begins_a_command(word: str, whole: bool) -> bool:
    """Whether the word is a verb or, unless it must be `whole`, the first word of one."""
    return fold(word) in (each if whole else each.partition(" ")[0] for each in _sayings())


def spoken_verb(tokens: list[Token]) -> tuple[type[Command], list[Token]] | None:
    """By the longest saying that the line begins with."""
    words = [fold(token.text).replace("’", "'") for token in tokens[:_LONGEST_SAYING]]
    for length in range(len(words), 0, -1):
        if meaning := _sayings().get(" ".join(words[:length])):
            return VERBS[meaning[0]], [*tokens[length:], *map(Token.of, meaning[1])]
    return None


def reworded(tokens: list[Token], arguments: Arguments, state: GameState) -> list[Token]:
    """Up to a phrase, which is the user's own and is left as it is."""
    rest = _with_sums([replace(token, spoken=True) for token in tokens])
    slots, skipped = arguments.unfilled, None
    said: list[Said] = []
    while rest:
        due = slots[len(said)].spec if slots[len(said) :] else None
        if isinstance(due, Words) and not due.is_name:
            break
        if (
            not said
            and isinstance(due, Who)
            and rest[0].bare.isdecimal()
            and not _takes_amount(arguments)
        ):
            taken, words = 1, rest[:1]  # A seat, and no count of what follows.
        else:
            taken, words = _next_word(rest, arguments, state)
        if due is None and "item" in arguments.named and words == rest[:1] and _is_word(rest[0]):
            words = [_named("item", rest[0])]
        if (
            said
            and taken == 1
            and not skipped
            and "\0" not in said[-1].token.bare  # What stood in quotes is whole.
            and (
                _goes_on_a_place(said, rest[0], arguments, state)
                or _goes_on_a_name(said, rest[0], arguments)
            )
        ):
            said[-1] = said[-1]._replace(token=glued(said[-1].token, words.pop(0), " "))
        is_listing = skipped and is_said(skipped, "and") and not (slots and slots[0].is_place)
        if said and words and is_listing and _is_word(said[-1].token):
            said[-1] = said[-1]._replace(token=glued(said[-1].token, words.pop(0), ","))
        said += [Said(word, skipped) for word in words]
        skipped = rest[0] if taken == 1 and _is_filler(rest[0]) else None
        rest = rest[taken:]
    return in_order(said, slots, state) + rest


def _goes_on_a_place(
    said: list[Said], token: Token, arguments: Arguments, state: GameState
) -> bool:
    """`Ladoga` after `to Old`, so that a place needs no quotes."""
    key, *value = said[-1].token.split("=", 1)
    if value:
        slot = arguments.named.get(keyword(key, arguments.named) or "")
    else:
        slot = arguments.unfilled[-1] if len(said) == len(arguments.unfilled) else None
    is_new_place = slot and slot.name == "name" and "settlement" in arguments.named
    if not (slot and (slot.is_place or is_new_place) and _is_word(token)):
        return False
    is_taken = _is_filler(token) or keyword(token, arguments.words) or token.quoted
    return not is_taken and not loosely(state, ("hero",), token.text)


def _goes_on_a_name(said: list[Said], token: Token, arguments: Arguments) -> bool:
    """`Tom` after `npc add Old`, or `rope` after `buy Ann long`."""
    kinds = [slot.spec for slot in arguments.unfilled]
    is_naming = len(kinds) == len(said) and isinstance(kinds[-1], Words) and kinds[-1].is_name
    is_plain = _is_word(token) and not (token.quoted or keyword(token, arguments.words))
    is_gear = "weight" in arguments.named and not _is_filler(token)
    is_proper = len(said) == 1 and token.text[:1].isupper()
    return is_naming and is_plain and (is_gear or is_proper) and _is_word(said[-1].token)


def _takes_amount(arguments: Arguments) -> bool:
    return any(isinstance(slot.spec, Amount) for slot in arguments.unfilled)


def _is_word(token: Token) -> bool:
    return token.text[:1].isalpha() and "=" not in token.bare


def _is_filler(token: Token) -> bool:
    return any(is_said(token, key) for key in ("preposition", "and", "via"))


def _place_field(preposition: Token, arguments: Arguments) -> str | None:
    for key, word in _LEADS_TO_PLACE.items():
        slot = arguments.named.get(word)
        if slot and slot.is_place and is_said(preposition, key):
            return word
    return None


def _next_word(
    rest: list[Token], arguments: Arguments, state: GameState
) -> tuple[int, list[Token]]:
    """How many of the tokens go together, and what they come to."""
    first, second = rest[0], rest[1] if rest[1:] else Token.of("")
    kinds = [slot.spec for slot in arguments.unfilled if isinstance(slot.spec, Who)]
    roles = NAMED + THINGS * any("page" in kind.roles + kind.later for kind in kinds)
    for length in range(min(_LONGEST_NAME, len(rest)), 1, -1):
        if name := _as_name(rest, length, roles, state):
            return length, [name]
    is_all = is_said(first, "all") or keyword(first, ["all"])
    if is_all and (is_said(second, "foes") or _is_plural(second, state)):
        return 2, [second]
    if (number := _ordinal(first)) and second.text:
        numbered = glued(second, Token.of(str(number)), " ")
        if loosely(state, ("foe",), numbered.text):
            return 2, [numbered]
    is_naming = len(arguments.unfilled) == 1 and isinstance(arguments.unfilled[0].spec, Words)
    if (
        is_naming
        and "hp" in arguments.named
        and "count" in arguments.named
        and first.bare.isdecimal()
    ):
        is_unit = any(is_said(second, unit) for unit in _UNITS) or keyword(second, arguments.named)
        if _is_word(second) and not is_unit:
            return 2, [second, _named("count", first)]
    unit = next((unit for unit in _UNITS if is_said(second, unit)), None)
    is_field = (
        bool(rest[2:])
        and keyword(second, arguments.named)
        and rest[2].bare[:1].isdecimal()
        and unit != "days"
    )
    if INTEGER.fullmatch(first.bare) and unit and not is_field:
        if unit == "supplies" and unit not in arguments.named and "count" in arguments.named:
            return 2, [Token.of(unit), _named("count", first)]
        if (
            unit == "days"
            and "change" in (slot.name for slot in arguments.unfilled)
            and first.bare.isdecimal()
        ):
            return 2, [glued(Token.of("+"), first)]
        return 2, [_named(unit, first) if unit in arguments.named else first]
    field = keyword(first, [word for word in arguments.named if word not in arguments.flags])
    if field and second.bare[:1].isdecimal() and not isinstance(arguments.named[field].spec, Who):
        return 2, [_named(field, second)]
    if field == "payer" and second.text:
        return 2, [_named(field, second)]
    if is_said(first, "up_to") and second.bare[:1].isdecimal() and _takes_amount(arguments):
        raise Refusal("amount_not_goal", word=first.text)
    if is_said(first, "spirit") and "spirit" in arguments.flags:
        return 1 + is_said(second, "paths"), [Token.of("spirit")]
    if "keeper" in arguments.named and is_said(first, "kept_by") and second.text:
        return 2, [_named("keeper", second)]
    if _is_filler(first) and second.text and "=" not in second.bare:
        field = None if second.bare[:1].isdecimal() else _place_field(first, arguments)
        return (2, [_named(field, second)]) if field else (1, [])
    return 1, [first]


def _is_plural(token: Token, state: GameState) -> bool:
    return any(is_plural_of(token.text, foe.name) for foe in state.foes)


def _ordinal(token: Token) -> int | None:
    """2 for `second`, or for any form of `второй`."""
    typed = "" if token.quoted else fold(token.text)
    words = enumerate(spellings("ordinals", "spoken"))
    return next((at % _ORDINALS + 1 for at, word in words if closeness(typed, word) == 2), None)


def _as_name(
    rest: list[Token], length: int, roles: Sequence[str], state: GameState
) -> Token | None:
    """`old tom`, or `волку 2`. A number may be the dice, so it joins only a name that needs it."""
    words, after = rest[:length], rest[length:]
    if any(word.quoted or not word.text.replace("-", "").isalnum() for word in words):
        return None
    if words[0].text.isdecimal() or _is_filler(words[0]):
        return None
    if words[-1].text.isdecimal() and _is_plural(words[-2], state):
        return None
    if words[-1].text.isdecimal() and not any(_is_amount(word) for word in after):
        stem = " ".join(word.text for word in words[:-1])
        if len(loosely(state, NAMED, stem)) < 2:
            return None
    name = reduce(lambda first, second: glued(first, second, " "), words)
    return name if loosely(state, roles, name.text) else None


def _is_amount(token: Token) -> bool:
    return "=" not in token.bare[1:] and (
        token.bare[:1] in "0123456789=" or bool(_ENDS_IN_DICE.search(token.bare))
    )


def _named(field: str, value: Token) -> Token:
    return glued(replace(Token.of(f"{field}="), spoken=True), value)


def _with_sums(tokens: list[Token]) -> list[Token]:
    """`2d6 + 1` is one word, and so is `+ 1`."""
    result: list[Token] = []
    for token in tokens:
        last = result[-1].bare if result else ""
        is_open_sum = last in _SIGNS or (last.endswith(_SIGNS) and _ENDS_IN_DICE.search(last))
        if (is_open_sum and _is_amount(token)) or (
            token.bare.startswith(_SIGNS) and _ENDS_IN_DICE.search(last)
        ):
            result[-1] = glued(result[-1], token)
        else:
            result.append(token)
    return result
