"""Who does what to whom. Russian tells it by cases and prepositions, and commands by order."""

import re
from typing import NamedTuple

from gm_console.language.people import candidates, loosely
from gm_console.language.spellings import is_said
from gm_console.language.tokens import Token
from gm_console.rules.core.command import Slot
from gm_console.rules.core.fields import FIGHTERS, NAMED, Amount, Who
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState


class Said(NamedTuple):
    token: Token
    preposition: Token | None = None


def in_order(said: list[Said], slots: list[Slot], state: GameState) -> list[Token]:
    """Raises a `Refusal` rather than take the one who is acted on for the one who acts."""
    tokens, specs = [each.token for each in said], [slot.spec for slot in slots]
    if not (said and specs[1:] and isinstance(specs[0], Who)):
        return tokens
    if isinstance(specs[1], Amount) and _is_amount_first(tokens, state):
        return [tokens[1], tokens[0], *tokens[2:]]
    if isinstance(specs[1], Who) and _is_object_first(said, slots, state):
        raise Refusal("actor_first", word=tokens[0].text)
    return tokens


def _is_amount_first(tokens: list[Token], state: GameState) -> bool:
    """`5 Павлу`."""
    first, second, *_ = (*tokens, Token.of(""))
    if not any(map(str.isdecimal, first.bare)) or re.fullmatch(r"(?i)[dкд][0-9%].*", second.text):
        return False
    is_group = is_said(second, "all") or is_said(second, "foes")
    name = second.split(",")[0].text
    is_named = is_group or (name[:1].isalpha() and bool(loosely(state, FIGHTERS, name)))
    return is_named and not _is_person(first, state)


def _is_object_first(said: list[Said], slots: list[Slot], state: GameState) -> bool:
    first, *others = said
    if first.preposition:
        return not is_said(first.preposition, "from")
    others = [each for each in others if _is_person(each.token, state)]
    # Whoever acts stands in the nominative, or else is the one whom a gift comes from.
    is_declined = _is_person(first.token, state) and not candidates(state, NAMED, first.token.text)
    if not others:
        is_seated = any(each.token.bare.isdecimal() for each in said[1:2])
        return is_declined and slots[1].required and not is_seated
    other = others[0]
    if other.preposition:
        is_gift = not any(isinstance(slot.spec, Who) for slot in slots[2:])
        return is_gift and is_said(other.preposition, "from")
    return is_declined and bool(candidates(state, ("hero",), other.token.text))


def _is_person(token: Token, state: GameState) -> bool:
    return token.text[:1].isalpha() and bool(loosely(state, NAMED, token.text))
