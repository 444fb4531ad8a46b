"""Which place each hero is at, which they have been to, and which lie within others."""

from gm_console.rules.core.characters import Carrier, Hero
from gm_console.rules.core.facet import Facet, without_key
from gm_console.rules.core.state import GameState
from gm_console.rules.core.subjects import Place

WHEREABOUTS = Facet[dict[str, str]]("whereabouts", dict[str, str], {}, without=without_key)
"""The place of each hero who is at one, and of each stash that has no keeper."""


VISITED = Facet[list[str]]("visited", list[str], [], bulky=True)


def visited(state: GameState) -> set[str]:
    """An older campaign has no list, but its heroes are somewhere."""
    now = (WHEREABOUTS.of(state).get(hero.id) for hero in state.heroes)
    return {*VISITED.of(state), *filter(None, now)}


def outward(state: GameState, place: Place) -> list[Place]:
    """A place, then the one that it lies in, and so on."""
    outer = state.places.get(place.within)
    return [place, *outward(state, outer)] if outer else [place]


def outermost(state: GameState, place: Place | None) -> Place | None:
    return outward(state, place)[-1] if place else None


def place_of(state: GameState, who: Carrier) -> Place | None:
    id = who.id if isinstance(who, Hero) else who.keeper or who.id
    at = WHEREABOUTS.of(state).get(id)
    return state.places.get(at) if at else None
