"""Finding a place or a month by what was typed for it."""

from itertools import islice

from gm_console.language.likeness import best_matches, declined_as
from gm_console.rules.core.command import Slot
from gm_console.rules.core.fields import Words
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.road.calendar import MONTH_DAYS
from gm_console.rules.road.places import PLACES
from gm_console.text.catalogue import LANGUAGES, entries

_MOST_CANDIDATES = 40


def is_place(slot: Slot) -> bool:
    return isinstance(slot.kind, Words) and slot.kind.source == "places"


def places_beginning(state: GameState, typed: str) -> list[str]:
    return [each.name for each in islice(PLACES.of(state).beginning(typed), _MOST_CANDIDATES)]


def place_meant(state: GameState, typed: str, field: str) -> str:
    """The name of the known place that the text means, or else the text, as a new name."""
    if PLACES.of(state).named(typed):
        return typed
    # `Ford 1` does not begin `Ford 12`.
    found = [] if typed[-1:].isdigit() else places_beginning(state, typed)
    found = found or best_matches(typed, _names(state))[:_MOST_CANDIDATES]
    if found[1:]:
        raise Refusal("unclear_place", field=field, name=typed, candidates=found)
    return found[0] if found else typed


def whole_place_meant(state: GameState, typed: str) -> str:
    """Only a whole name will do, but it may be declined."""
    found = [] if PLACES.of(state).named(typed) else declined_as(typed, list(_names(state)))
    return found[0] if len(found) == 1 else typed


def _names(state: GameState) -> dict[str, str]:
    return {row["name"]: row["name"] for row in PLACES.of(state).rows}


def month_meant(typed: str) -> str:
    """Its number, if the text is its name in either language or the start of just one."""
    names = {
        str(month): [
            fold(form)
            for language in LANGUAGES
            for form in entries(language, "terms")[f"month.{month}"].split("|")
        ]
        for month in range(1, len(MONTH_DAYS) + 1)
    }
    found = [n for n, forms in names.items() if any(f.startswith(fold(typed)) for f in forms)]
    return found[0] if len(found) == 1 else typed
