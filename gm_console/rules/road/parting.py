"""Stopping short, dropping out of a journey, and catching up with one."""

from collections.abc import Sequence
from typing import Annotated

from gm_console.rules.core.characters import Hero
from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.fields import HeroIds, MaybePlace, Party, Role
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState, Journey, Traveller
from gm_console.rules.core.turn import Turn
from gm_console.rules.core.whereabouts import outward, place_of
from gm_console.rules.road.groups import common_place, journey_meant, last_passed
from gm_console.rules.road.journey import check_can_march
from gm_console.rules.road.places import (
    MISSED,
    PutAt,
    come_to,
    learn_of_place,
    learn_road,
    put,
)
from gm_console.rules.road.rations import catch_up, eaters, refund, take_off_road


class Stopped(Event, kind="stopped", section="story", public="party at days"):
    party: Sequence[Someone]
    at: Someone | None
    days: int


class DroppedOut(Stopped, kind="dropped_out", section="story", public="party at days"):
    pass


class Followed(Event, kind="followed", section="story", public="party"):
    party: Sequence[Someone]
    to: str


class Stop(Command):
    verb = "stop"

    at: Annotated[MaybePlace, Role.AT] = None
    party: Annotated[Party, Role.GROUP] = None

    def apply(self, turn: Turn) -> None:
        journey = journey_meant(turn, self.party)
        _halt(turn, journey, journey.party, self.at)


class Leave(Command):
    """The rest go on, with the roll that was made."""

    verb = "leave"
    positional = ("who",)

    who: HeroIds
    at: Annotated[MaybePlace, Role.AT] = None

    def apply(self, turn: Turn) -> None:
        journey = journey_meant(turn, self.who[:1])
        for hero in turn.heroes(self.who):
            if hero.id not in journey.party:
                raise Refusal("not_in_party", who=hero.name)
        _halt(turn, journey, self.who, self.at)


class Follow(Command):
    verb = "follow"
    positional = ("who",)

    who: HeroIds
    party: Annotated[Party, Role.GROUP] = None

    def apply(self, turn: Turn) -> None:
        state = turn.state
        journey = journey_meant(turn, self.party)
        late = turn.party(self.who)
        if late == state.party:
            late = [hero for hero in late if not state.journey_of(hero.id)] or late
        for hero in late:
            if state.journey_of(hero.id):
                raise Refusal("already_travelling", who=hero.name)
            _take_along(state, journey, hero, paid=journey.day)
        turn.say(Followed(party=late, to=journey.to))
        catch_up(turn, journey, eaters(state, late))
        check_can_march(late)


def rejoin(turn: Turn, hero: Hero) -> None:
    """A hero who was left behind only because their player was away is with the others again."""
    state = turn.state
    guide = MISSED.of(state).pop(hero.id, None)
    if state.journey_of(hero.id):
        return
    if not guide:
        put(state, [hero.id], place_of(state, hero) or common_place(state))
        return
    if journey := state.journey_of(guide):
        _take_along(state, journey, hero, paid=journey.day - 1)
        turn.say(Followed(party=[hero], to=journey.to))
        return
    put(state, [hero.id], place := place_of(state, state.hero(guide)))
    if place:
        turn.say(PutAt(party=[hero], place=place))


def _take_along(state: GameState, journey: Journey, hero: Hero, paid: int) -> None:
    """The days behind count as paid and eaten, so that none of them is refunded."""
    journey.travellers.append(Traveller(hero=hero.id, paid=paid, eaten=journey.day - 1))
    put(state, [hero.id], None)


def _halt(turn: Turn, journey: Journey, ids: list[str], at: str | None) -> None:
    state = turn.state
    place = learn_of_place(turn, at) if at else None
    party, told = turn.heroes(ids), Stopped if set(ids) == set(journey.party) else DroppedOut
    turn.say(told(party=party, at=place, days=journey.day))
    journey.guide = "" if any(hero.name == journey.guide for hero in party) else journey.guide
    refund(turn, [each for each in journey.travellers if each.hero in ids], journey.day)
    take_off_road(turn, [ally for ally in state.allies if ally.keeper in ids])
    put(state, ids, None)
    journey.travellers = [each for each in journey.travellers if each.hero not in ids]
    if not journey.travellers:
        state.journeys.remove(journey)
    if place:
        come_to(turn, ids, place)
    behind, since = last_passed(journey)
    on_the_way = {journey.origin, *(each.place for each in journey.waypoints)}
    if (
        place
        and outward(state, place)[-1].id not in on_the_way
        and (start := state.places.get(behind))
    ):
        lost = max(0, journey.days - journey.planned)
        learn_road(turn, start, place, max(1, journey.day - since - lost), journey.spirit)
