"""What NPCs and communities are to each other. Only the GM knows it."""

from collections.abc import Collection

from gm_console.rules.core.base import Model
from gm_console.rules.core.characters import Character
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.facet import Facet
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.core.turn import Turn


class Tie(Model):
    ends: tuple[str, str]
    phrase: str


TIES = Facet[list[Tie]](
    "ties",
    list[Tie],
    [],
    bulky=True,
    without=lambda ties, id: [tie for tie in ties if id not in tie.ends],
)


class Tied(Event, kind="tied"):
    who: Someone
    target: Someone
    note: str


def tie(turn: Turn, who: Character, other: Character, phrase: str) -> None:
    """It replaces what the one was to the other. An empty phrase only takes that away."""
    if who.id == other.id:
        raise Refusal("same_character", field="other", who=who.name)
    ends, phrase = (who.id, other.id), phrase.strip()
    others = [each for each in TIES.of(turn.state) if each.ends != ends]
    TIES.set(turn.state, [*others, Tie(ends=ends, phrase=phrase)] if phrase else others)
    turn.say(Tied(who=who, target=other, note=phrase))


def ties_of(state: GameState, ids: Collection[str]) -> list[tuple[str, str, str]]:
    """The two names and the phrase of each."""
    own = (each for each in TIES.of(state) if any(id in ids for id in each.ends))
    return [(state.anyone(t.ends[0]).name, state.anyone(t.ends[1]).name, t.phrase) for t in own]
