"""What a playbook move does to the numbers: a closed list of effects, parted by semicolons."""

import re
from functools import lru_cache
from typing import NamedTuple

from gm_console.rules.core import limits
from gm_console.rules.core.formula import Formula
from gm_console.rules.core.names import clauses_of, fold
from gm_console.rules.core.refusal import Refusal

KINDS = {
    "heal": "лечить",
    "hit": "урон",
    "forward": "бонус",
    "supplies": "припасы",
    "silver": "серебро",
    "fate": "судьба",
    "xp": "опыт",
}
"""With the Russian word. Packs are read before any language is chosen, so both are here."""
_KIND_OF = {word: kind for kind, russian in KINDS.items() for word in (kind, russian)}
_TARGET = ("target", "цель", "цели")
_PIERCE = re.compile(" (?:pierce|проникающий)$", re.IGNORECASE)
_AMOUNT = re.compile(r" ?([-+−–]) ?(?=[0-9dкдbw])| (?=[0-9]|[dкд][0-9%]|[bw]\[)", re.IGNORECASE)


class Effect(NamedTuple):
    what: str
    """One of `KINDS`, or a counter's name."""
    is_on_target: bool
    sign: int
    amount: str
    """A number or dice."""
    pierces: bool = False

    @property
    def is_counter(self) -> bool:
        return self.what not in KINDS

    @property
    def has_dice(self) -> bool:
        return not self.amount.isdecimal()

    def __str__(self) -> str:
        sign = "" if self.what in ("heal", "hit") else "-" if self.sign < 0 else "+"
        aim, kind = " target" if self.is_on_target else "", " pierce" if self.pierces else ""
        return f"{self.what}{aim} {sign}{self.amount}{kind}"


@lru_cache(maxsize=256)
def effects_in(text: str) -> tuple[Effect, ...]:
    clauses = clauses_of(text)
    if len(clauses) > limits.EFFECTS:
        raise Refusal("effect_limit", limit=limits.EFFECTS)
    return tuple(map(_effect, clauses))


def written_out(text: str) -> str:
    """In the one spelling that is saved."""
    return "; ".join(map(str, effects_in(text)))


def _effect(clause: str) -> Effect:
    clause = " ".join(clause.split())
    if not (split := _AMOUNT.search(clause)) or not (words := clause[: split.start()].split()):
        raise Refusal("bad_effect", value=clause)
    is_on_target = len(words) > 1 and fold(words[-1]) in _TARGET
    name = " ".join(words[:-1] if is_on_target else words)
    what, sign = _KIND_OF.get(fold(name), name), 1 if split[1] in (None, "+") else -1
    amount, pierces = _PIERCE.subn("", clause[split.end() :])
    if (sign < 0 and what in ("heal", "hit")) or (pierces and what != "hit"):
        raise Refusal("bad_effect", value=clause)
    try:
        return Effect(what, is_on_target, sign, str(Formula.parse(amount)), bool(pierces))
    except Refusal as refusal:
        if refusal.code != "bad_dice":
            raise
        raise Refusal("bad_effect", value=clause) from None
