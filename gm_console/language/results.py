"""Reading a table's result as a note, a person, a place or loot."""

import re
from textwrap import shorten

from gm_console.engine.links import unlinked
from gm_console.language.spellings import spellings
from gm_console.rules.combat.loot import Loot
from gm_console.rules.core import limits
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.command import Command
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.gear.belongings import AddItem
from gm_console.rules.improvising.draws import NewNpc
from gm_console.rules.notebook.notes import AddNote
from gm_console.rules.people.cast import AddNpc
from gm_console.rules.road.groups import companions, tonight_at
from gm_console.rules.road.places import AddPlace

_END_OF_HEAD = re.compile(r"[:;(]|[,.!?](?: |$)| [-–—·] ")
_WORDS_IN_A_NAME = 4
_ARTICLES = ("a", "an", "the")


def _head(text: str) -> str:
    """What comes before any description, short enough for a name."""
    head = _END_OF_HEAD.split(unlinked(text), 1)[0].strip() or text
    return shorten(head, limits.NAME, placeholder="") or head[: limits.NAME]


def _is_a_name(head: str) -> bool:
    """`Zhdan the Red` is one, and `A pedlar` is not."""
    words = head.split()
    is_capitalised = words[0][:1].isupper() and words[-1][:1].isupper()
    return len(words) <= _WORDS_IN_A_NAME and is_capitalised and fold(words[0]) not in _ARTICLES


def _amount(text: str, unit: str) -> int:
    """Of `12 silver`, `серебро: 1 200` or `worth 12`. `2 silver spoons` holds no silver."""
    words = _any_of(*spellings(unit), *spellings(unit, "spoken"), *spellings(unit, "found"))
    number = r"(?<![0-9][,.])([0-9]{1,3}(?:[, ][0-9]{3})+|[0-9]{1,6})"
    no_thing = rf"(?! (?!{_any_of(*spellings('after', 'found'))}\b)[^\W\d])"
    for pattern in (
        rf"\b{words}: ?{number}\b",
        rf"\b{number} ?{words}\b{no_thing if unit == 'silver' else ''}",
        rf"\b{words} {number}\b",
    ):
        if found := re.search(pattern, fold(text)):
            return int(re.sub("[, ]", "", found[1]))
    return 0


def _any_of(*words: str) -> str:
    return f"(?:{'|'.join(map(re.escape, words))})"


def as_note(text: str) -> Command:
    return AddNote(text=text)


def as_npc(state: GameState, text: str, hero: Hero | None) -> Command:
    """One who is only named is given a manner and a want."""
    head, place = _head(text), tonight_at(state, hero) if hero else None
    at = place.name if place else None
    if head == text and _is_a_name(head):
        return NewNpc(name=head, at=at)
    if len(head.split()) > _WORDS_IN_A_NAME:  # A sentence is no name, so one is drawn.
        return NewNpc(manner=unlinked(text), at=at)
    return AddNpc(name=head, note=unlinked(text) if text != head else "", at=at)


def as_place(state: GameState, text: str) -> Command:
    head = _head(text)
    if state.places.named(head):
        raise Refusal("name_taken", field="name", name=head)
    return AddPlace(name=head, story=text if text != head else "")


def as_loot(state: GameState, text: str, hero: Hero) -> Command:
    """Silver and supplies go round. Anything else is an item for one hero."""
    worth = _amount(text, "worth")
    silver, supplies = 0 if worth else _amount(text, "silver"), _amount(text, "supplies")
    if silver or supplies:
        return Loot(silver=silver, supplies=supplies, party=companions(state, hero))
    name = _head(text) if worth or len(text) > limits.NAME else unlinked(text).rstrip(".")
    return AddItem(who=[hero.id], name=name, price=worth or None)
