"""Finding a place by what was typed for it."""

from itertools import islice

from gm_console.language.likeness import best_matches, declined_as
from gm_console.language.russian import as_listed
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState

_MOST_CANDIDATES = 40


def places_beginning(state: GameState, typed: str) -> list[str]:
    return [each.name for each in islice(state.places.beginning(typed), _MOST_CANDIDATES)]


def place_meant(state: GameState, typed: str, field: str, is_declined: bool) -> str:
    """The name of the known place that the text means, or else the text, as a new name."""
    if state.places.named(typed):
        return typed
    # `Ford 1` does not begin `Ford 12`.
    found = [] if typed[-1:].isdecimal() else places_beginning(state, typed)
    found = found or best_matches(typed, _names(state))[:_MOST_CANDIDATES]
    if found[1:]:
        raise Refusal("unclear_place", field=field, name=typed, candidates=found)
    return found[0] if found else as_listed(typed) if is_declined else typed


def whole_place_meant(state: GameState, typed: str) -> str:
    """Only a whole name will do, but it may be declined."""
    found = [] if state.places.named(typed) else declined_as(typed, list(_names(state)))
    return found[0] if len(found) == 1 else as_listed(typed)


def _names(state: GameState) -> dict[str, str]:
    return {row["name"]: row["name"] for row in state.places.rows}
