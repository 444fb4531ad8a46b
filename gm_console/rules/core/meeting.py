"""Meeting someone or reaching somewhere: players learn of it, and a long absence is over."""

from collections.abc import Container, Iterator, Sequence

from gm_console.rules.core.cards import parts_of, set_hidden
from gm_console.rules.core.characters import Bond, Character, Foe, Hero, Npc
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.facet import Facet
from gm_console.rules.core.sightings import note_meeting
from gm_console.rules.core.state import GameState
from gm_console.rules.core.subjects import Hideable, Place, Subject
from gm_console.rules.core.time import CALENDAR
from gm_console.rules.core.turn import Turn
from gm_console.rules.core.whereabouts import WHEREABOUTS


class Revealed(Event, kind="revealed", tone="cool", public="who"):
    who: Someone


class Met(Event, kind="met", tone="cool", section="story", public="who"):
    who: Someone


class FoesAdded(Event, kind="foes_added", public="name foes"):
    name: str
    foes: Sequence[Someone]
    hp: int
    armor: int
    secret: bool = False


class LongApart(Event, kind="long_apart", tone="warn"):
    who: Someone
    target: Someone
    days: int


def reveal(turn: Turn, subject: Subject) -> None:
    """The party hears of someone or something. A foe who lurks comes into the open."""
    if isinstance(subject, Foe):
        come_out(turn, subject)
    elif isinstance(subject, Hideable) and subject.hidden:
        set_hidden(turn.state, subject, False)
        turn.say(Revealed(who=subject))


def come_out(turn: Turn, who: Character) -> None:
    if isinstance(who, Foe) and who.lurking:
        set_hidden(turn.state, who, False)
        turn.say(FoesAdded(name=who.name, foes=[who], hp=who.hp, armor=who.armor))
        meet(turn, turn.state.party, who)


def meet(turn: Turn, heroes: list[Hero], other: Character, offer: bool = True) -> None:
    if not isinstance(other, Npc | Foe):
        return
    reveal(turn, other)
    if isinstance(other, Npc) or other.known:
        note_meeting(turn.state, other.id, meeting_place(turn.state, heroes, other))
    _renew(turn, heroes, (other.id, other.community), offer)


ADDRESSED = Facet[list[str]](
    "addressed", list[str], [], without=lambda ids, id: [each for each in ids if each != id]
)
"""The foes at whom a move other than Fight has been aimed. They outlast the fight."""


def address(state: GameState, who: Character) -> None:
    if isinstance(who, Foe) and who.id not in ADDRESSED.of(state):
        ADDRESSED.of(state).append(who.id)


def meeting_place(state: GameState, heroes: list[Hero], other: Npc | Foe) -> str | None:
    """Where the heroes are. Of several places, the one at which the other is."""
    places = {WHEREABOUTS.of(state).get(hero.id) for hero in heroes}
    if len(places) == 1:
        return places.pop()
    return other.at if other.at in places else None


def meet_those_at(turn: Turn, heroes: list[Hero], place: Place, offer: bool = True) -> None:
    others = (turn.state.npcs.get(bond.other) for hero in heroes for bond in hero.bonds)
    here = [
        npc.id
        for npc in others
        if npc and npc.status == "alive" and not npc.hidden
        if npc.at == place.id or parts_of(turn.state, npc)[0].id == place.id
    ]
    _renew(turn, heroes, here, offer)


def _renew(turn: Turn, heroes: list[Hero], ids: Container[str | None], offer: bool) -> None:
    """A bond from the past is not tested by time."""
    state = turn.state
    for hero in heroes:
        for bond in (bond for bond in hero.bonds if bond.other in ids):
            today = CALENDAR.of(state).day
            days, bond.last_met = today - bond.last_met, today
            if offer and bond.value and not bond.past and days >= state.settings.long_absence:
                bond.apart = days
                turn.say(LongApart(who=hero, target=state.anyone(bond.other), days=days))


def reunions(state: GameState) -> Iterator[tuple[Hero, Bond]]:
    """The bonds that a long absence has left to be tested."""
    return (
        (hero, bond) for hero in state.party for bond in hero.bonds if bond.apart and bond.value
    )
