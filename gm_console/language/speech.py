"""Rewording what people say into fields, by the role that each field declares."""

import re
from dataclasses import replace
from functools import partial, reduce

from gm_console.language.arguments import Arguments
from gm_console.language.likeness import best_matches, is_plural_of
from gm_console.language.people import candidates, loosely
from gm_console.language.russian import closeness
from gm_console.language.spellings import is_said, keyword, spellings
from gm_console.language.tokens import Token, glued
from gm_console.language.values import INTEGER
from gm_console.language.word_order import Said, in_order
from gm_console.rules.core.command import Slot
from gm_console.rules.core.fields import NAMED, THINGS, Amount, Option, Role, Who, Words
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState

_LONGEST_NAME = 4
_ORDINALS = 10
"""In each language."""
_ENDS_IN_DICE = re.compile(r"(^|=)[0-9]*[dкд][0-9%]+[^=]*$", re.IGNORECASE)
_SIGNS = ("+", "-", "−")
_UNITS = (Role.DAYS, Role.SILVER, Role.SUPPLIES, Role.HP, Role.COUNT)
_PREPOSITIONS = (Role.KEEPER, Role.TO, Role.VIA, Role.FROM, Role.AT)

Reworded = tuple[int, list[Token]]
"""How many of the words go together, and what they come to."""


def reworded(tokens: list[Token], arguments: Arguments, state: GameState) -> list[Token]:
    """Up to a phrase, which is the user's own and is left as it is."""
    return _Sentence(tokens, arguments, state).reworded()


class _Sentence:
    def __init__(self, tokens: list[Token], arguments: Arguments, state: GameState) -> None:
        self._arguments, self._state, self._slots = arguments, state, arguments.unfilled
        self._takes_amount = any(isinstance(slot.spec, Amount) for slot in self._slots)
        self._rest = _with_sums(tokens, arguments)
        self._said: list[Said] = []

    @property
    def _due(self) -> Slot | None:
        """The positional field that the next word would fill."""
        filled = sum(not self._names_a_field(each.token) for each in self._said)
        return self._slots[filled] if self._slots[filled:] else None

    def _can_spare(self, taken: int, words: list[Token]) -> bool:
        """Whether enough words would be left for the fields that must be filled."""
        if any("=" in word.bare for word in words):
            return True
        tokens = [*(each.token for each in self._said), *words, *self._rest[taken:]]
        plain = sum("=" not in token.bare for token in tokens)
        return plain >= sum(slot.required for slot in self._slots)

    def _names_a_field(self, token: Token) -> bool:
        return "=" in token.bare or keyword(token, self._arguments.flags) is not None

    def reworded(self) -> list[Token]:
        said, preposition = self._said, None
        while self._rest and not ((due := self._due) and _is_phrase(due)):
            first = self._rest[0]
            taken, words = self._next()
            self._rest = self._rest[taken:]
            if not words:
                preposition = first
                continue
            if said and taken == 1 and not preposition and self._goes_on(first):
                said[-1] = said[-1]._replace(token=glued(said[-1].token, first, " "))
            elif said and preposition and self._is_listing(preposition):
                said[-1] = said[-1]._replace(token=glued(said[-1].token, words[0], ","))
            elif words == [first] and not due and (item := self._item_field(first)):
                said.append(Said(_named(item, first), preposition))
            else:
                said += [
                    Said(replace(word, is_declined=True) if preposition else word, preposition)
                    for word in words
                ]
            preposition = None
        return in_order(said, self._slots, self._state) + self._rest

    def _next(self) -> Reworded:
        first, second = self._rest[0], self._rest[1] if self._rest[1:] else Token.of("")
        is_seat = (
            first.bare.isdecimal()
            and not self._said
            and self._due
            and isinstance(self._due.spec, Who)
        )
        if first.quoted or (is_seat and not self._takes_amount):
            return 1, [first]
        ways = (
            self._several_words_of_a_name,
            self._some_of_the_foes,
            self._number_and_unit,
            self._field_and_value,
            self._preposition,
        )
        found = (way(first, second) for way in ways)
        return next((each for each in found if each and self._can_spare(*each)), (1, [first]))

    def _several_words_of_a_name(self, first: Token, second: Token) -> Reworded | None:
        """`old tom`, or `волку 2`."""
        due, state = self._due, self._state
        specs = [slot.spec for slot in self._slots if isinstance(slot.spec, Who)]
        if (
            not (specs and _is_word(first))
            or _is_filler(first)
            or (due and isinstance(due.spec, Words))
        ):
            return None
        takes_things = any("page" in spec.roles + spec.later for spec in specs)
        roles = (*NAMED, *THINGS) if takes_things else NAMED
        for length in range(min(_LONGEST_NAME, len(self._rest)), 1, -1):
            words, after = self._rest[:length], self._rest[length:]
            if any(word.quoted or not word.text.replace("-", "").isalnum() for word in words):
                continue
            name = reduce(partial(glued, glue=" "), words)
            if self._is_one_name(words, after) and (
                state.card_named(name.text) or not state.named(words[0].text)
            ):
                begun = candidates(state, roles, words[0].text)
                names = {each.id: each.name for each in begun}
                if best_matches(name.text, names) if begun else loosely(state, roles, name.text):
                    return length, [name]
        return None

    def _is_one_name(self, words: list[Token], after: list[Token]) -> bool:
        """A last number may be the dice, so it joins only a name that needs it."""
        state = self._state
        if not words[-1].text.isdecimal():
            return True
        if _is_plural(words[-2], state):
            return False
        if any(map(is_amount, after)) and not any(map(_is_phrase, self._slots)):
            return True
        stem = " ".join(word.text for word in words[:-1])
        meant = candidates(state, NAMED, stem) or loosely(state, NAMED, stem)
        return len(meant) > 1 and not state.named(stem)

    def _some_of_the_foes(self, first: Token, second: Token) -> Reworded | None:
        """`all wolves`, `the second wolf` or `3 wolves`."""
        state, due = self._state, self._due
        is_all = is_said(first, "all") or keyword(first, ["all"])
        if is_all and (is_said(second, "foes") or _is_plural(second, state)):
            return 2, [second]
        if state.foes and _is_word(second) and (number := _ordinal(first)):
            numbered = glued(second, Token.of(str(number)), " ")
            if loosely(state, ("foe",), numbered.text):
                return 2, [numbered]
        count = self._arguments.with_role(Role.COUNT)
        if count and due and due.role is Role.CREATURE and first.bare.isdecimal():
            is_name = _is_word(second) and not (
                _unit(second) or keyword(second, self._arguments.words)
            )
            return (2, [second, _named(count, first)]) if is_name else None
        return None

    def _number_and_unit(self, first: Token, second: Token) -> Reworded | None:
        """`3 days`. In `8 damage 5`, the word belongs to the number after it."""
        arguments, unit = self._arguments, _unit(second)
        if not (unit and INTEGER.fullmatch(first.bare)):
            return None
        has_own_number = any(each.bare[:1].isdecimal() for each in self._rest[2:3])
        if has_own_number and unit is not Role.DAYS and keyword(second, arguments.named):
            return None
        if slot := arguments.with_role(unit):
            return 2, [_named(slot, first)]
        if unit is Role.SUPPLIES and (count := arguments.with_role(Role.COUNT)):
            return 2, [Token.of(unit.value), _named(count, first)]
        due = self._due
        if (
            due
            and due.role is unit
            and getattr(due.spec, "signed", False)
            and first.bare.isdecimal()
        ):
            return 2, [glued(Token.of("+"), first)]
        return 2, [first]

    def _field_and_value(self, first: Token, second: Token) -> Reworded | None:
        """`price 5`, with no `=`."""
        arguments, due = self._arguments, self._due
        if due and due.required and isinstance(due.spec, Words):
            return None
        if (spirit := arguments.with_role(Role.SPIRIT)) and is_said(first, Role.SPIRIT.value):
            return 2 if is_said(second, "paths") else 1, [Token.of(spirit.word)]
        word = keyword(first, [each for each in arguments.named if each not in arguments.flags])
        if not (word and second.text):
            return None
        slot = arguments.named[word]
        is_number = second.bare[:1].isdecimal() and not isinstance(slot.spec, Who)
        return (2, [_named(slot, second)]) if is_number or slot.role is Role.PAYER else None

    def _preposition(self, first: Token, second: Token) -> Reworded | None:
        """It names the field that declares it, and is otherwise dropped."""
        is_number = second.bare[:1].isdecimal()
        if not second.text or self._names_a_field(second) or self._begins_a_name(first, second):
            return None
        if is_said(first, "up_to") and is_number and self._takes_amount:
            raise Refusal("amount_not_goal", word=first.text)
        for role in (role for role in _PREPOSITIONS if is_said(first, role.value)):
            if (slot := self._arguments.with_role(role)) and not (slot.is_place and is_number):
                return 2, [replace(_named(slot, second), is_declined=True)]
        due = self._due
        is_name = due and isinstance(due.spec, Words) and first.text[:1].isupper()
        return (1, []) if _is_filler(first) and not is_name else None

    def _begins_a_name(self, first: Token, second: Token) -> bool:
        """In `hit to 5` it is short for Tom. In `give Ann to Tom` there is no field for it."""
        due, state = self._due, self._state
        if not (due and isinstance(due.spec, Who) and _is_filler(first)):
            return False
        later = self._slots[self._slots.index(due) + 1 :]
        has_room = any(isinstance(slot.spec, Who | Words | Option) for slot in later)
        is_person = _is_word(second) and loosely(state, NAMED, second.text)
        return bool(candidates(state, due.spec.roles + due.spec.later, first.text)) and (
            has_room or not is_person
        )

    def _is_listing(self, preposition: Token) -> bool:
        """`Ann and Bob` is a list, but a road's two ends are not."""
        is_of_places = any(slot.is_place for slot in self._slots[:1])
        return is_said(preposition, "and") and not is_of_places and _is_word(self._said[-1].token)

    def _item_field(self, token: Token) -> Slot | None:
        is_free = _is_word(token) and not self._names_a_field(token)
        return self._arguments.with_role(Role.ITEM) if is_free else None

    def _goes_on(self, token: Token) -> bool:
        """`Ladoga` after `to Old`, `Tom` after `npc add Old`, or `rope` after `buy Ann long`."""
        last, arguments = self._said[-1].token, self._arguments
        is_plain = _is_word(token) and not (token.quoted or keyword(token, arguments.words))
        if not is_plain or "\0" in last.bare:  # What stood in quotes is whole.
            return False
        key, *value = last.split("=", 1)
        if value:
            slot = arguments.named.get(keyword(key, arguments.named) or "")
        else:
            slot = self._slots[-1] if len(self._said) == len(self._slots) else None
        if not (slot and isinstance(slot.spec, Words)) or self._due:
            return False
        if slot.is_place or slot.role is Role.NEW_PLACE:
            return not (_is_filler(token) or loosely(self._state, ("hero",), token.text))
        is_proper = len(self._said) == 1 and token.text[:1].isupper()
        is_gear = slot.role is Role.GEAR and not _is_filler(token)
        return slot.spec.is_name and _is_word(last) and (is_gear or is_proper)


def is_amount(token: Token) -> bool:
    starts_as_one = token.bare[:1] in "0123456789=" or bool(_ENDS_IN_DICE.search(token.bare))
    return "=" not in token.bare[1:] and starts_as_one


def _is_phrase(slot: Slot) -> bool:
    return isinstance(slot.spec, Words) and (slot.spec.runs_on or not slot.spec.is_name)


def _is_word(token: Token) -> bool:
    return token.text[:1].isalpha() and "=" not in token.bare


def _is_filler(token: Token) -> bool:
    return any(is_said(token, key) for key in ("preposition", "and", "via"))


def _is_plural(token: Token, state: GameState) -> bool:
    return _is_word(token) and any(is_plural_of(token.text, foe.name) for foe in state.foes)


def _unit(token: Token) -> Role | None:
    return next((unit for unit in _UNITS if is_said(token, unit.value)), None)


def _ordinal(token: Token) -> int | None:
    """2 for `second`, or for any form of `второй`."""
    typed, words = fold(token.text), enumerate(spellings("ordinals", "spoken"))
    return next((at % _ORDINALS + 1 for at, word in words if closeness(typed, word) == 2), None)


def _named(slot: Slot, value: Token) -> Token:
    return glued(Token.of(f"{spellings(slot.word)[0]}="), value)


def _with_sums(tokens: list[Token], arguments: Arguments) -> list[Token]:
    """`+ 1` is one word, and so is `2d6 + 1` where dice can stand. A phrase is left as it is."""
    specs = [slot.spec for slot in (*arguments.unfilled, *arguments.named.values())]
    takes_dice = any(isinstance(spec, Amount) or getattr(spec, "dice", False) for spec in specs)
    if any(
        _is_phrase(slot) and not getattr(slot.spec, "is_name", False) for slot in arguments.unfilled
    ):
        return list(tokens)
    result: list[Token] = []
    for token in tokens:
        last = result[-1].bare if result else ""
        is_after_dice = takes_dice and _ENDS_IN_DICE.search(last)
        is_open_sum = last in _SIGNS or (is_after_dice and last.endswith(_SIGNS))
        if (is_open_sum and is_amount(token)) or (is_after_dice and token.bare.startswith(_SIGNS)):
            result[-1] = glued(result[-1], token)
        else:
            result.append(token)
    return result
