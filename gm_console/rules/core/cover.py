"""Aid's "take the blow": the next damage to a companion lands on the helper."""

from gm_console.rules.core.characters import Character, Fighter, Hero
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.facet import Facet
from gm_console.rules.core.state import GameState
from gm_console.rules.core.turn import Turn

COVERS = Facet[list[tuple[str, str]]](
    "covers",
    list[tuple[str, str]],
    [],
    without=lambda covers, id: [pair for pair in covers if id not in pair],
)
"""Each helper with the one whom they cover, the earliest first."""


class Covered(Event, kind="covered", tone="cool"):
    who: Someone
    target: Someone


class BlowTaken(Covered, kind="blow_taken", tone="warn"):
    pass


class CoverLapsed(Covered, kind="cover_lapsed"):
    pass


def cover(turn: Turn, helper: Hero, other: Character) -> None:
    COVERS.of(turn.state).append((helper.id, other.id))
    turn.say(Covered(who=helper, target=other))


def helpers_covering(state: GameState, id: str) -> list[Hero]:
    """Only those who are there and on their feet."""
    helpers = (state.hero(helper) for helper, other in COVERS.of(state) if other == id)
    return [hero for hero in helpers if hero.present and hero.status == "alive"]


def who_takes_the_blow(turn: Turn, aimed_at: Fighter) -> Fighter:
    """It uses up a cover."""
    if not (helpers := helpers_covering(turn.state, aimed_at.id)):
        return aimed_at
    COVERS.of(turn.state).remove((helpers[0].id, aimed_at.id))
    turn.say(BlowTaken(who=helpers[0], target=aimed_at))
    return helpers[0]


def end_covers(turn: Turn) -> None:
    state = turn.state
    for helper, other in COVERS.of(state):
        turn.say(CoverLapsed(who=state.anyone(helper), target=state.anyone(other)))
    COVERS.set(state, [])
