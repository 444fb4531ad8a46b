"""A party that has split: who is with whom, and which group a command means."""

from collections.abc import Collection
from typing import NamedTuple, TypeVar

from gm_console.rules.core.characters import Hero
from gm_console.rules.core.fields import EVERYONE
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import Camp, GameState, Journey
from gm_console.rules.core.subjects import Place
from gm_console.rules.core.turn import Turn
from gm_console.rules.core.whereabouts import place_of

G = TypeVar("G", Journey, Camp)


class Group(NamedTuple):
    heroes: list[Hero]
    journey: Journey | None
    place: Place | None

    @property
    def ids(self) -> list[str]:
        return [hero.id for hero in self.heroes]


def groups(state: GameState) -> list[Group]:
    """Those who take part in play, in the order of the groups' first seats."""
    found: list[Group] = []
    for hero in state.party:
        where = state.journey_of(hero.id), place_of(state, hero)
        if not (group := next((each for each in found if each[1:] == where), None)):
            found.append(group := Group([], *where))
        group.heroes.append(hero)
    return found


def by_group(state: GameState) -> list[Hero]:
    """Every hero, by seat. If the party is split, its groups come first, one after another."""
    party = groups(state)
    first = [hero for group in party for hero in group.heroes] if party[1:] else []
    return first + [hero for hero in state.heroes if hero not in first]


def companions(state: GameState, hero: Hero) -> list[str] | None:
    """The ids of the hero's group, as a command's `party` takes them."""
    return next((group.ids for group in groups(state) if hero in group.heroes), None)


def groups_with(state: GameState, ids: Collection[str]) -> list[Group]:
    return [group for group in groups(state) if any(id in ids for id in group.ids)]


def within_reach(state: GameState, ids: list[str]) -> list[Hero]:
    """The party, but for those who are known to be away from all of these heroes."""
    party = groups(state)
    own = groups_with(state, ids) or party
    near = {
        id
        for group in party
        for other in own
        if group.journey == other.journey
        and (group.place == other.place or not (group.place and other.place))
        for id in group.ids
    }
    return [hero for hero in state.party if hero.id in near]


def is_apart(state: GameState) -> bool:
    """Whether some heroes are known to be away from others."""
    return any(within_reach(state, group.ids) != state.party for group in groups(state))


def everyone(state: GameState, party: list[str] | None) -> list[str]:
    """Whom `all` covers. Heroes who are apart must be told which group."""
    if not state.party:
        raise Refusal("no_party")
    if party is None and is_apart(state):
        leaders = [group.heroes[0].name for group in groups(state)]
        raise Refusal("party_is_apart", field="party", names=leaders, name=leaders[0])
    if party and not groups_with(state, party):
        raise Refusal("not_in_party", field="party", who=state.hero(party[0]).name)
    return [hero.id for hero in within_reach(state, party or [])]


def spelt_out(ids: list[str], all_ids: list[str]) -> list[str]:
    """The list with these in the place of `EVERYONE`."""
    each = (one for id in ids for one in (all_ids if id == EVERYONE else [id]))
    return list(dict.fromkeys(each))


def common_place(state: GameState) -> Place | None:
    """Where all are who are not on the road, if that is one place."""
    places = [group.place for group in groups(state) if not group.journey]
    return places[0] if len(places) == 1 else None


def journey_meant(turn: Turn, named: list[str] | None) -> Journey:
    return _meant(turn, turn.state.journeys, named, "no_journey", "not_in_journey", "which_journey")


def camp_meant(turn: Turn, named: list[str] | None) -> Camp:
    return _meant(turn, turn.state.camps, named, "no_camp", "not_in_camp", "which_camp")


def _meant(turn: Turn, open_: list[G], named: list[str] | None, *refusals: str) -> G:
    """The journey or the camp of these heroes, who need naming only if several are open."""
    none_is_open, not_theirs, several = refusals
    if not open_:
        raise Refusal(none_is_open)
    if named is None:
        found = [each for each in open_ if members(turn.state, each)] or open_[:1]
    elif not (found := [each for each in open_ if set(named) & set(each.party)]):
        raise Refusal(not_theirs, field="party", who=turn.state.hero(named[0]).name)
    if found[1:]:
        leaders = [turn.state.hero(each.party[0]).name for each in found]
        raise Refusal(several, field="party", names=leaders)
    return found[0]


def members(state: GameState, of: Journey | Camp) -> list[Hero]:
    return [hero for hero in state.party if hero.id in of.party]


def manned_camps(state: GameState) -> list[Camp]:
    """Not one whose heroes have all died, left the table or been removed."""
    return [camp for camp in state.camps if members(state, camp)]


def usual_party(turn: Turn, ids: list[str] | None) -> list[Hero]:
    """Those named, or else the travellers, or with no journey everyone."""
    under_way = [each for each in turn.state.journeys if members(turn.state, each)]
    if ids is not None or not under_way:
        return turn.party(ids)
    if under_way[1:]:
        parties = [",".join(hero.name for hero in members(turn.state, each)) for each in under_way]
        raise Refusal("which_party", field="party", names=parties[0])
    return members(turn.state, under_way[0])


def tonight_at(state: GameState, hero: Hero) -> Place | None:
    """Where the hero is or, on the road, the place that today's march ends at."""
    if not (journey := state.journey_of(hero.id)):
        return place_of(state, hero)
    reached = [each.place for each in journey.waypoints if each.day == journey.day]
    return state.places.get(reached[-1]) if reached else None


def last_passed(journey: Journey) -> tuple[str | None, int]:
    """The latest place behind the travellers this morning, and the day that they reached it."""
    passed = [(each.place, each.day) for each in journey.waypoints if each.day < journey.day]
    return passed[-1] if passed else (journey.origin, 0)
