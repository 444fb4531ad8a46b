"""What players last saw of each NPC, which may no longer be true."""

from functools import partial
from typing import Any

from gm_console.rules.core.base import Keyed, Status
from gm_console.rules.core.characters import Character, Foe, Npc
from gm_console.rules.core.facet import SharedFacet
from gm_console.rules.core.register import Keyring
from gm_console.rules.core.state import GameState
from gm_console.rules.core.time import CALENDAR
from gm_console.rules.core.whereabouts import WHEREABOUTS


class Sighting(Keyed):
    """Its id is the NPC's."""

    at: str | None = None
    """Where the party last met them."""
    day: int | None = None
    """The day of that meeting, until the GM moves them."""
    believed: Status | None = None
    """What players take their status to be, if it has changed out of their sight."""


SIGHTINGS: SharedFacet[Keyring[Sighting]] = SharedFacet(
    "sightings", list[Sighting], partial(Keyring[Sighting], Sighting), without=Keyring.without
)


def sighting_of(state: GameState, id: str) -> Sighting:
    return SIGHTINGS.of(state).get(id) or Sighting(id=id)


def _amend(state: GameState, id: str, **fields: Any) -> None:
    before = sighting_of(state, id)
    if (after := before.model_copy(update=fields)) != before:
        SIGHTINGS.set(state, SIGHTINGS.of(state).with_(after))


def note_meeting(state: GameState, id: str, place: str | None) -> None:
    _amend(state, id, at=place, day=CALENDAR.of(state).day, believed=None)


def send_to(state: GameState, who: Character, place: str | None) -> None:
    """Players are not told."""
    state.edit(who, at=place)
    if sighting_of(state, who.id).at != place:
        _amend(state, who.id, day=None)


def is_in_sight(state: GameState, id: str) -> bool:
    """Whether players would see what befalls someone just now."""
    who = state.find(id)
    if isinstance(who, Foe):
        return not who.lurking
    if not isinstance(who, Npc):
        return True
    if who.hidden:
        return False
    last = sighting_of(state, id)
    heroes_at = {WHEREABOUTS.of(state).get(hero.id) for hero in state.party}
    is_still_met = last.day == CALENDAR.of(state).day and last.at in heroes_at
    return is_still_met or (who.at or last.at) in heroes_at - {None}


def note_status(state: GameState, id: str, before: Status, after: Status) -> bool:
    """Call it for any death or return to life. Returns whether players saw it."""
    if is_seen := is_in_sight(state, id):
        _amend(state, id, believed=None)
    else:
        keep_belief(state, id, before, after)
    return is_seen


def keep_belief(state: GameState, id: str, before: Status, after: Status) -> None:
    """For a change of status that players did not see."""
    believed = sighting_of(state, id).believed or before
    _amend(state, id, believed=None if believed == after else believed)
