"""Reading one field's value. Typed lines, forms and spreadsheet cells all come through here."""

import re
from typing import Any

from gm_console.language.choices import PICKS, option_meant
from gm_console.language.house import (
    check_not_a_game_move,
    game_move_meant,
    question_named,
    yeses_in,
)
from gm_console.language.people import candidates, find_all, group_meant
from gm_console.language.spellings import declined_keyword, keyword
from gm_console.language.times import month_meant
from gm_console.language.tokens import Token
from gm_console.rules.core import limits
from gm_console.rules.core.base import STATS, whole_if_it_can
from gm_console.rules.core.command import Slot
from gm_console.rules.core.fields import (
    EVERYONE,
    Amount,
    Flag,
    Number,
    Option,
    Shares,
    Throw,
    Who,
    Words,
    Yeses,
)
from gm_console.rules.core.formula import Formula
from gm_console.rules.core.house import own_text
from gm_console.rules.core.names import clauses_of, names_like
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState

INTEGER = re.compile(r"([-+−–—‐‑]?)([0-9]+)")
_FRACTION = re.compile(r"\+?([0-9]*)[.,]([0-9]+)")
_HAS_DICE = re.compile("[dкд][0-9%]", re.IGNORECASE)
_BY_SEAT = re.compile(r"[0-9]+(\+[0-9]+)+")


def integer(field: str, text: str) -> int:
    if not (match := INTEGER.fullmatch(text.strip())):
        raise Refusal("not_a_number", field=field, value=text)
    if len(match[2]) > limits.LINE or int(match[2]) > limits.NUMBER:
        raise Refusal("number_limit", field=field, limit=limits.NUMBER)
    return int(match[2]) * (1 if match[1] in ("", "+") else -1)


def _fraction(field: str, text: str) -> float:
    if not (match := _FRACTION.fullmatch(text.strip())):
        return integer(field, text)
    if len(decimals := match[2].rstrip("0")) > limits.DECIMALS:
        raise Refusal("too_fine", field=field, limit=limits.DECIMALS)
    return whole_if_it_can(float(f"{integer(field, match[1] or '0')}.{decimals}"))


def read(slot: Slot, token: Token, state: GameState) -> Any:
    value = _read(slot, token, state)
    is_dice = isinstance(slot.spec, Number) and slot.spec.dice and isinstance(value, str)
    if value is not None and not is_dice:
        slot.spec.check(slot.word, value)
    return value


def _read(slot: Slot, token: Token, state: GameState) -> Any:
    field = slot.word
    match slot.spec:
        case Who(many=True) as spec:
            if keyword(token, [spec.keyword] if spec.keyword else []) and not candidates(
                state, spec.roles, token.text
            ):
                return [spec.keyword]
            return _ids(token, spec, state)
        case Who() as spec:
            found = find_all(state, token, spec)
            if len(found) > 1:
                raise Refusal("only_one", field=field, candidates=[one.name for one in found])
            return found[0].id if found else ""
        case Number() as spec:
            if word := keyword(token, spec.words):
                return word
            if spec.dice and _HAS_DICE.search(token.text):
                return str(Formula.parse(token.text))
            if spec.fractional:
                return _fraction(field, token.text)
            number = integer(field, token.text)
            if spec.relative and not token.text.strip()[0].isdecimal():
                return f"{number:+}"
            if spec.signed and token.text[0].isdecimal():
                raise Refusal("needs_sign", field=field, value=number)
            return number
        case Shares() as spec:
            return _shares(field, token, spec, state)
        case Amount():
            return str(Formula.parse(token.text))
        case Throw():
            return [integer(field, face.text) for face in token.split(",")]
        case Option(many=True) as spec:
            none = keyword(token, ["none"])
            return [] if none else [_pick(spec, part, state) for part in token.split(",")]
        case Option() as spec:
            return _option(spec, token)
        case Words(many=True):
            # Quotes around the whole list only keep its spaces together.
            parts = (token if "," in token.bare else Token.of(token.text)).split(",")
            return [each for part in parts for each in clauses_of(part.text)]
        case Yeses():
            return yeses_in(token, state)
        case Words(source="game moves"):
            return game_move_meant(state, token.text.strip())
        case Words(source="new move"):
            return check_not_a_game_move(state, token.text.strip())
        case Words(source="questions"):
            return question_named(token.text.strip())
        case Words(source="stats"):
            return _option(Option(STATS), token).strip()
        case Words(source="months"):
            return month_meant(token.text.strip())
        case Words() as spec:
            words = [spec.keyword] if spec.keyword else []
            return (
                None
                if keyword(token, words) or declined_keyword(token, words)
                else token.text.strip()
            )
        case Flag():
            word = keyword(token, ("on", "off"))
            Option(("on", "off")).check(field, word or token.text)
            return word == "on"
    raise NotImplementedError(slot.spec)


def _ids(token: Token, spec: Who, state: GameState) -> list[str]:
    ids: list[str] = []
    for part in token.split(","):
        is_all = group_meant(state, part, spec) == "all"
        if is_all and spec.rule_reads_all:
            ids.append(EVERYONE)
        else:
            ids += [one.id for one in find_all(state, part, spec)]
    return list(dict.fromkeys(ids))


def _pick(spec: Option, token: Token, state: GameState) -> str:
    """The words of a playbook move's option are not to be taken for one of the game's."""
    waiting = (
        own_text(each) for choice in state.choices if choice.title for each in choice.options
    )
    return token.text if names_like(waiting, token.text) else _option(spec, token)


def _option(spec: Option, token: Token) -> str:
    options = spec.options or PICKS
    found = keyword(Token.of(token.text), options) or declined_keyword(token, options)
    shown = None if found or not set(options) <= set(PICKS) else option_meant(token.text)
    return found or (shown if shown and shown in options else token.text)


def _shares(field: str, token: Token, spec: Shares, state: GameState) -> dict[str, int]:
    if _BY_SEAT.fullmatch(token.bare) and len(terms := token.text.split("+")) <= len(state.party):
        return {
            hero.id: integer(field, term) for hero, term in zip(state.party, terms, strict=False)
        }
    shares: dict[str, int] = {}
    for part in [] if keyword(token, ["none"]) else token.split(","):
        who, *number = part.split(":", 1)
        if not number:
            raise Refusal("bad_share", field=field, value=part.text)
        Number().check(field, share := integer(field, number[0].text))
        for id in _ids(who, Who(rule_reads_all=spec.rule_reads_all), state):
            shares[id] = shares.get(id, 0) + share
    return shares
