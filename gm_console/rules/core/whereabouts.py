"""Which place each hero is at."""

from gm_console.rules.core.characters import Carrier, Stash
from gm_console.rules.core.facet import Facet, without_key
from gm_console.rules.core.state import GameState
from gm_console.rules.core.subjects import Place

WHEREABOUTS = Facet[dict[str, str]]("whereabouts", dict[str, str], {}, without=without_key)
"""The place of each hero who is at one, and of each stash that has no keeper."""


def place_of(state: GameState, who: Carrier) -> Place | None:
    id = who.keeper or who.id if isinstance(who, Stash) else who.id
    at = WHEREABOUTS.of(state).get(id)
    return state.places.get(at) if at else None
