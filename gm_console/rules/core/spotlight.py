"""Who has had the table's attention in this game session."""

from gm_console.rules.core.characters import Hero
from gm_console.rules.core.facet import Facet, without_key
from gm_console.rules.core.state import GameState

SPOTLIGHT = Facet[dict[str, tuple[int, int]]](
    "spotlight", dict[str, tuple[int, int]], {}, without=without_key
)
"""For each hero: how many moves they have made, and the number of the latest's action."""


def note_move(state: GameState, hero: Hero, action: int) -> None:
    SPOTLIGHT.of(state)[hero.id] = moves_of(state, hero) + 1, action


def moves_of(state: GameState, hero: Hero) -> int:
    return SPOTLIGHT.of(state).get(hero.id, (0, 0))[0]


def latest_move(state: GameState, hero: Hero) -> int:
    return SPOTLIGHT.of(state).get(hero.id, (0, 0))[1]


def longest_idle(state: GameState) -> list[Hero]:
    """Nobody, until there have been enough moves for everyone to have made one."""
    party = [hero for hero in state.party if hero.status == "alive"]
    latest = [latest_move(state, hero) for hero in party]
    if sum(moves_of(state, hero) for hero in party) < len(party) or len(set(latest)) < 2:
        return []
    return [hero for hero, action in zip(party, latest, strict=True) if action == min(latest)]
