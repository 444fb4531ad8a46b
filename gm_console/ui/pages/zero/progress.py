"""How far session zero has got, and what it has still to ask."""

from itertools import permutations
from typing import Literal

from pydantic import Field

from gm_console.rules.core.characters import Hero
from gm_console.rules.core.state import GameState
from gm_console.rules.core.time import CALENDAR
from gm_console.rules.core.whereabouts import place_of
from gm_console.rules.people.bonds import is_unwritten
from gm_console.ui.context import Context
from gm_console.ui.entries import Entries

Stage = Literal["heroes", "pairs", "summary"]


class ZeroEntries(Entries):
    saved_as = "session zero"

    stage: Stage | None = None
    """`None` while it is not under way."""
    first_seat: int = 0
    """Heroes before this one were in play already, and are asked only about the newcomers."""
    skipped: list[tuple[str, str]] = Field(default_factory=list)


def progress_of(context: Context) -> ZeroEntries:
    return context.entries.of(ZeroEntries, "")


def has_play_begun(state: GameState) -> bool:
    return state.session > 1 or state.last_roll is not None or CALENDAR.of(state).day > 1


def go_to(context: Context, stage: Stage) -> None:
    progress, state = progress_of(context), context.state
    if progress.stage is None and has_play_begun(state):
        progress.first_seat = len(state.heroes)
    progress.stage = stage


def newcomers(context: Context) -> list[Hero]:
    return [hero for hero in context.state.heroes[progress_of(context).first_seat :] if hero.active]


def unwritten_pairs(context: Context) -> list[tuple[Hero, Hero]]:
    """Each newcomer's, and then those of the others with a newcomer."""
    party, new = context.state.party, newcomers(context)
    pairs = permutations(sorted(party, key=lambda hero: hero not in new), 2)
    return [
        (hero, other)
        for hero, other in pairs
        if hero in new or other in new
        if is_unwritten(hero, other)
    ]


def pairs_to_ask(context: Context) -> list[tuple[Hero, Hero]]:
    skipped = progress_of(context).skipped
    return [(a, b) for a, b in unwritten_pairs(context) if (a.id, b.id) not in skipped]


def has_no_place(state: GameState) -> bool:
    return not (state.journeys or any(place_of(state, hero) for hero in state.party))
