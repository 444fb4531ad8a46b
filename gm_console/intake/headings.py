"""Which field of a hero's sheet a heading stands for."""

import re
from typing import NamedTuple

from gm_console.language.spellings import spellings
from gm_console.rules.core.names import fold
from gm_console.rules.heroes.sheet import AddHero

CURRENT_HP, MAX_HP = "current_hp", "max_hp"


class Meaning(NamedTuple):
    field: str
    is_sure: bool
    """False for a guess from looser words. A guess that does not work out is left out."""


def meaning_of(heading: str) -> Meaning | None:
    """`hp` is HP with no word of whether they are the current or the greatest."""
    exact = re.sub(r"[ \-]+", "_", fold(heading).strip(".:*"))
    sure = _field(exact, "words") or _field(exact, "columns")
    words = re.findall(r"[^\W_]+", fold(heading))
    is_max, is_current = (
        any(word in spellings(key, "headings") for word in words) for key in ("max", "current")
    )
    noise = {word for key in ("max", "current", "noise") for word in spellings(key, "headings")}
    core = "_".join(word for word in words if word not in noise)
    field = sure or _field(core, "words") or _field(core, "columns") or _field(core, "headings")
    if field == "hp" and is_max != is_current:
        field = MAX_HP if is_max else CURRENT_HP
    elif field and is_max and not sure:
        field = "max_fate" if field == "fate" else "load" if field == "load" else None
    elif field == "load" and is_current:  # What is carried now is not the limit.
        field = None
    return Meaning(field, bool(sure)) if field else None


def is_heading(cell: str, kind: str) -> bool:
    return fold(cell).strip(".:") in spellings(kind, "headings")


def _field(typed: str, table: str) -> str | None:
    return next(
        (slot.name for slot in AddHero.slots().values() if typed in spellings(slot.word, table)),
        None,
    )
