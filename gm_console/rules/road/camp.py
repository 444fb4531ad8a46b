"""Making camp."""

from collections.abc import Sequence
from typing import Annotated

from gm_console.rules.core import effects
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.fields import Flag, HeroIds, Party, Phrase, Role, SomeHeroes
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import Camp, GameState
from gm_console.rules.core.turn import Turn
from gm_console.rules.road.groups import camp_meant, groups_with, tonight_at, usual_party
from gm_console.rules.road.parting import Follow
from gm_console.rules.road.places import PutAt, put


class Camped(Event, kind="camped", section="story", public="at place_id"):
    party: Sequence[Someone]
    at: str
    dangerous: bool
    place_id: str | None = None


class Undressed(Event, kind="undressed"):
    party: Sequence[Someone]


class JoinedCamp(Event, kind="joined_camp"):
    who: Someone


class MakeCamp(Command):
    verb = "camp"

    party: Annotated[Party, Role.GROUP] = None
    armored: SomeHeroes = None
    at: Phrase = ""
    dangerous: Annotated[bool | None, Flag()] = None
    """Unless told, as the place is."""

    def apply(self, turn: Turn) -> None:
        state, party = turn.state, usual_party(turn, self.party)
        if self.party is None:
            party = [hero for hero in party if not state.camp_of(hero.id)] or party
        camp = pitch(turn, party, turn.among(self.armored or [], party))
        place = state.places.named(self.at) if self.at else None
        camp.at, camp.place_id = self.at, place.id if place else None
        camp.dangerous = camp.dangerous if self.dangerous is None else self.dangerous
        turn.say(Camped(party=party, at=self.at, dangerous=camp.dangerous, place_id=camp.place_id))
        turn.say_who_is_left_out(party)
        effects.shake_off_watch(turn, party)
        undressed = turn.heroes(camp.undressed)
        if unarmored := [hero for hero in undressed if hero.gear_armor and not hero.form]:
            turn.say(Undressed(party=unarmored))


class JoinCamp(Command):
    """For a late player, or a part of the party that catches up."""

    verb = "join"
    positional = ("who",)

    who: HeroIds
    party: Annotated[Party, Role.GROUP] = None

    def apply(self, turn: Turn) -> None:
        camp = camp_meant(turn, self.party)
        for hero in turn.party(self.who):
            if hero.id not in camp.party:
                _check_free(turn.state, hero)
                _catch_up(turn, camp, hero)
                camp.party.append(hero.id)
                _undress(camp, hero)
                effects.shake_off_watch(turn, [hero])
            turn.say(JoinedCamp(who=hero))


def pitch(turn: Turn, party: list[Hero], armored: list[Hero]) -> Camp:
    place = tonight_at(turn.state, party[0])
    camp = Camp(
        party=[hero.id for hero in party],
        armored=[hero.id for hero in armored],
        undressed=[],
        dangerous=bool(place and place.dangerous),
    )
    for hero in party:
        _check_free(turn.state, hero)
        if hero not in armored:
            _undress(camp, hero)
    turn.state.camps.append(camp)
    return camp


def _catch_up(turn: Turn, camp: Camp, hero: Hero) -> None:
    """Whoever joins the camp of one group is with that group in the morning."""
    state = turn.state
    hosts = groups_with(state, camp.party)
    if len(hosts) != 1 or state.journey_of(hero.id) or hero in hosts[0].heroes:
        return
    if hosts[0].journey:
        Follow(who=[hero.id], party=hosts[0].ids).apply(turn)
    elif place := hosts[0].place:
        put(state, [hero.id], place)
        turn.say(PutAt(party=[hero], place=place))


def _check_free(state: GameState, hero: Hero) -> None:
    if state.camp_of(hero.id):
        raise Refusal("already_camped", who=hero.name)


def _undress(camp: Camp, hero: Hero) -> None:
    if not hero.armor_off:
        hero.armor_off = True
        camp.undressed.append(hero.id)
