"""Who is in front of the party."""

from gm_console.rules.core.characters import Foe, Npc
from gm_console.rules.core.sightings import SIGHTINGS, is_in_sight
from gm_console.rules.core.state import GameState
from gm_console.rules.core.subjects import Place
from gm_console.rules.core.time import CALENDAR
from gm_console.rules.road.groups import groups


def people_at(state: GameState, place: Place) -> list[Npc]:
    """The living, whom players know first."""
    living = (npc for npc in state.npcs.where("at", place.id) if npc.status == "alive")
    return sorted(living, key=lambda npc: npc.hidden)


def people_at_hand(state: GameState) -> list[Npc | Foe]:
    """The last move's target, the foes who gave up, and those met where the heroes are."""
    roll = state.last_roll
    is_today = roll and roll.action > CALENDAR.of(state).turned_by
    found = [state.named(roll.target)] if roll and roll.target and is_today else []
    found += [foe for foe in state.foes if foe.status in ("yielded", "captured")]
    today = SIGHTINGS.of(state).where("day", CALENDAR.of(state).day)
    found += [state.npcs.get(each.id) for each in today if is_in_sight(state, each.id)][::-1]
    for place in filter(None, (group.place for group in groups(state))):
        found += people_at(state, place)
    people = {
        one.id: one
        for one in found
        if isinstance(one, Npc | Foe) and one.role != "community" and not one.hidden
        if one.status in (("alive",) if isinstance(one, Npc) else ("yielded", "captured"))
    }
    return list(people.values())
