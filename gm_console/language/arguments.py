"""Matching the words after a verb to a command's fields."""

import re
from typing import Any

from gm_console.language.choices import PICKS
from gm_console.language.spellings import keyword
from gm_console.language.tokens import Token, glued
from gm_console.language.values import INTEGER, integer, read
from gm_console.rules.actions.playbook import is_known_move
from gm_console.rules.core.command import Command, Slot
from gm_console.rules.core.fields import PUBLIC, Flag, Number, Option, Role, Who, Words
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.rolling import RollCommand
from gm_console.rules.core.state import GameState

_DICE = re.compile(r"[0-9]+(,[0-9]+)*")


class Arguments:
    def __init__(self, command: type[Command], state: GameState, amending: bool = False) -> None:
        self.command, self._state = command, state
        self._rolls = issubclass(command, RollCommand)
        slots = command.slots()
        self.unfilled = [] if amending else [slots[name] for name in command.positional]
        """The positional fields that are still to come."""
        self.named = {
            slot.word: slot
            for slot in slots.values()
            if slot.name not in command.positional
            or (not slot.required if amending else slot.name == "target")
        }
        if amending and not self._rolls:
            self.named = {slot.word: slot for slot in command.amounts()}
            self.unfilled = [slot._replace(required=False) for slot in command.amounts()[:1]]
        self.flags: dict[str, tuple[str, bool]] = {}
        """The field that each such word sets, and to what."""
        for word, slot in self.named.items():
            if isinstance(slot.spec, Flag):
                self.flags[word] = slot.name, True
                self.flags |= {slot.spec.opposite: (slot.name, False)} if slot.spec.opposite else {}
        self.values: dict[str, Any] = {}
        self._lists_names = len(self.unfilled) == 1 and (
            self.named.keys() <= {"party"} and getattr(self.unfilled[0].spec, "many", False)
        )

    @property
    def words(self) -> list[str]:
        """Of the named fields, with the flags' opposites."""
        return list(self.named | self.flags)

    def with_role(self, role: Role) -> Slot | None:
        """Of the named fields."""
        return next((slot for slot in self.named.values() if slot.role is role), None)

    def take(self, tokens: list[Token]) -> None:
        tokens = list(tokens)
        if any(
            keyword(token.split("=", 1)[0], ["target"]) for token in tokens if "=" in token.bare
        ):
            self.unfilled = [slot for slot in self.unfilled if slot.name != "target"]
        while tokens:
            token = tokens.pop(0)
            if self._starts_phrase(token, tokens):
                slot = self.unfilled.pop(0)
                runs_on = getattr(slot.spec, "runs_on", False)
                self._fill(slot, (self._run_on if runs_on else self._phrase)(token, tokens))
                continue
            while token.bare.endswith(",") and tokens:
                token = glued(token, tokens.pop(0))
            if "=" in token.bare:
                self._take_named(*token.split("=", 1))
            else:
                self._take_word(token, tokens)

    def _starts_phrase(self, token: Token, rest: list[Token]) -> bool:
        """A phrase that ends a command may go without quotes."""
        spec = self.unfilled[0].spec if self.unfilled else None
        if not isinstance(spec, Words) or spec.is_name or token.quoted:
            return False
        word = token if self.unfilled[0].required else token.split("=", 1)[0]
        if spec.runs_on and "=" in token.bare:
            return False
        if not (flag := keyword(word, self.flags)):
            return True
        # Among other unquoted words, `public` and `secret` are text like the rest.
        is_in_prose = not all(t.quoted or "=" in t.bare or keyword(t, self.flags) for t in rest)
        return is_in_prose and self.named[self.flags[flag][0]].spec == PUBLIC

    def _run_on(self, first: Token, rest: list[Token]) -> Token:
        takes_number = self._rolls or any(isinstance(slot.spec, Number) for slot in self.unfilled)
        while rest and not (rest[0].quoted or "=" in rest[0].bare or keyword(rest[0], self.flags)):
            if takes_number and not rest[0].text[:1].isalpha():
                break
            first = glued(first, rest.pop(0), " ")
        return first

    def _phrase(self, first: Token, rest: list[Token]) -> Token:
        """A first or last word such as `secret` is a flag as well as text. `public` never is."""
        fields = [word for word in self.named if word not in self.flags]
        while rest and "=" in rest[-1].bare and keyword(rest[-1].split("=", 1)[0], fields):
            self._take_named(*rest.pop().split("=", 1))
        for word in (first, *rest[-1:]):
            if (flag := keyword(word, self.flags)) and flag in self.named:
                self._set(*self.flags[flag])
        while rest:
            first = glued(first, rest.pop(0), " ")
        return first

    def _take_named(self, key: Token, value: Token) -> None:
        word = "total" if self._rolls and not key.text else keyword(key, self.words)
        if word is None:
            raise Refusal("unknown_field", name=key.text, options=self.words)
        is_opposite = word not in self.named
        slot = self.named[self.flags[word][0] if is_opposite else word]
        if not value.text and not isinstance(slot.spec, Words):
            raise Refusal("missing", field=slot.word)
        given = read(slot, value, self._state)
        self._set(slot.name, not given if is_opposite else given)

    def _take_word(self, token: Token, rest: list[Token]) -> None:
        due = self.unfilled[0] if self.unfilled and self.unfilled[0].required else None
        if due and getattr(due.spec, "runs_on", False) and not token.quoted:
            self._fill(self.unfilled.pop(0), self._run_on(token, rest))
        elif due and _must_be(due, token):
            self._fill(self.unfilled.pop(0), token)
        elif flag := keyword(token, self.flags):
            self._set(*self.flags[flag])
        elif due:
            self._fill(self.unfilled.pop(0), token)
        elif self._rolls and _DICE.fullmatch(token.bare):
            self._fill(self.named["dice"], token)
        elif self._rolls and INTEGER.fullmatch(token.bare):
            self.values["bonus"] = self.values.get("bonus", 0) + integer("bonus", token.text)
        elif "pierce" in self.named and keyword(token, ["pierce"]):
            self._fill(self.named["pierce"], Token.of("on"))
        else:
            self._take_optional(token, rest)

    def _take_optional(self, token: Token, rest: list[Token]) -> None:
        while len(self.unfilled) > 1 and self._is_skipped(token, rest):
            self.unfilled.pop(0)
        if not self.unfilled and self._lists_names:
            raise Refusal("needs_commas", word=token.text)
        if not self.unfilled:
            fields = [word for word, slot in self.named.items() if isinstance(slot.spec, Number)]
            if INTEGER.fullmatch(token.bare) and fields:
                raise Refusal("unnamed_number", value=token.text, options=fields)
            raise Refusal("unexpected_word", word=token.text, options=self.words)
        self._fill(self.unfilled.pop(0), token)

    def _is_skipped(self, token: Token, rest: list[Token]) -> bool:
        """Whether a word is meant not for the next optional field but for the one after it."""
        spec = self.unfilled[0].spec
        if isinstance(spec, Option):
            # A misspelt stat must not be taken for the name of a move that nobody has heard of.
            is_stat = keyword(token, spec.options) is not None
            is_for_move = getattr(self.unfilled[1].spec, "source", "") == "moves" and not is_stat
            return token.quoted or (is_for_move and is_known_move(self._state, token.text))
        if any("=" not in other.bare for other in rest):
            return False
        return not rest or keyword(token.split(",")[0], (*PICKS, "none")) is not None

    def _fill(self, slot: Slot, token: Token) -> None:
        self._set(slot.name, read(slot, token, self._state))

    def _set(self, name: str, value: Any) -> None:
        if self.values.setdefault(name, value) != value:
            raise Refusal("given_twice", field=name.rstrip("_"))


def _must_be(slot: Slot, token: Token) -> bool:
    """Whether the word fills a required field even though it could be a flag."""
    if isinstance(slot.spec, Option):
        return keyword(token, slot.spec.options) is not None
    return isinstance(slot.spec, Who) or (isinstance(slot.spec, Words) and slot.spec.is_name)
