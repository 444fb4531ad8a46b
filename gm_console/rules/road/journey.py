"""Perilous Journey and Spirit Paths: setting out, and a trip that grows longer or shorter."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Annotated, Self

from gm_console.rules.core import limits
from gm_console.rules.core.characters import Ally, Hero, Stash
from gm_console.rules.core.choosing import Twist
from gm_console.rules.core.command import Command
from gm_console.rules.core.effects import LoadEffect
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.fields import (
    HeroId,
    MaybePlace,
    MaybeTrip,
    Number,
    Party,
    Role,
    Switch,
    Words,
)
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.rolling import RollCommand
from gm_console.rules.core.state import (
    Choice,
    GameState,
    Journey,
    ModifierPart,
    Roll,
    Traveller,
    Waypoint,
)
from gm_console.rules.core.subjects import Place
from gm_console.rules.core.turn import Turn
from gm_console.rules.core.whereabouts import outermost, outward, place_of
from gm_console.rules.notebook.owed import owe
from gm_console.rules.road.groups import journey_meant, members
from gm_console.rules.road.places import (
    MISSED,
    is_place_name,
    known_place,
    learn_of_place,
    place_names,
    put,
)
from gm_console.rules.road.provisions import StashStays
from gm_console.rules.road.rations import charge, eaters, refund
from gm_console.rules.road.roads import ROADS, Leg, days_of

SPIRIT_PENALTY = -2


class Departed(Event, kind="set_out", section="story", public="party to days spirit goal"):
    party: Sequence[Someone]
    to: str
    days: int
    spirit: bool
    via: Sequence[str] = ()
    goal: Someone | None = None

    def for_players(self, gone: set[str]) -> Self | None:
        """They know that they set out, if not yet where to."""
        is_unknown = self.goal and self.goal.id in gone
        told = self.with_(to="", goal=None) if is_unknown else self
        return Event.for_players(told, gone)


class WasElsewhere(Event, kind="was_elsewhere", tone="warn"):
    who: Someone
    place: str


class AllyStays(Event, kind="ally_stays", tone="warn"):
    who: Someone


class Twisted(Event, kind="twisted", section="story", public="twist"):
    twist: str


class JourneyResized(Event, kind="journey_resized", section="story", public="before after"):
    before: int
    after: int


class NoShorter(Event, kind="shortest", tone="warn"):
    pass


def check_can_march(party: list[Hero]) -> None:
    """Once the rations are paid, since that lightens the load."""
    for hero in party:
        if hero.load_band == "overloaded":
            most = hero.load_limits["heavy"]
            raise Refusal("too_laden_to_travel", who=hero.name, weight=hero.weight, limit=most)


class SetOut(RollCommand):
    verb = "journey"
    positional = ("guide",)
    rolls = "mind"
    options = ("quiet", "place", "faster", "threat")

    guide: HeroId
    days: Annotated[MaybeTrip, Role.DAYS] = None
    to: Annotated[str, Words(source="places"), Role.TO] = ""
    via: Annotated[MaybePlace, Role.VIA] = None
    from_: Annotated[MaybePlace, Role.FROM] = None
    party: Annotated[Party, Role.GROUP] = None
    spirit: Annotated[Switch, Role.SPIRIT] = False
    twist: Twist = None
    saved: Annotated[int, Number(0, limits.DAYS)] = 1
    lost: Annotated[int, Number(0, limits.DAYS)] = 1

    @property
    def move(self) -> str:
        return "spirit" if self.spirit else "journey"

    def check(self, turn: Turn) -> Hero:
        if self.days is None and not self.to:
            raise Refusal("missing", field="days")
        guide = super().check(turn)
        for hero in (guide, *(party := self._travellers(turn, guide))):
            if turn.state.journey_of(hero.id):
                raise Refusal("already_travelling", who=hero.name)
        if guide not in party:
            raise Refusal("not_in_party", who=guide.name)
        return guide

    def _travellers(self, turn: Turn, guide: Hero) -> list[Hero]:
        """Unless told, all who are free to go and are not known to be somewhere else."""
        state = turn.state
        if self.party is not None:
            return turn.party(self.party)
        free = [hero for hero in state.party if not state.journey_of(hero.id)]
        start = _town_of(state, guide)
        return [hero for hero in free if not start or _town_of(state, hero) in (None, start)]

    def legs(self, state: GameState) -> list[Leg]:
        """The known way, or none for a journey that has only its days."""
        if self.days and not self.via:
            return []
        if not self.to:
            raise Refusal("missing", field="to")
        guide = state.hero(self.guide)
        goals = [known_place(state, self.via, "via")] if self.via else []
        goals.append(known_place(state, self.to, "to", "unknown_goal"))
        start = known_place(state, self.from_, "from") if self.from_ else place_of(state, guide)
        if start is None:
            raise Refusal("whereabouts_unknown", who=guide.name)
        legs = []
        for first, second in pairwise(outward(state, each)[-1] for each in (start, *goals)):
            way = ROADS.of(state).way(first.id, second.id, self.spirit)
            if way is None:
                raise Refusal("no_way", field="days", first=first.name, second=second.name)
            legs += way
        if not legs:
            raise Refusal("already_there", field="to", who=guide.name, place=start.name)
        Number(1, limits.DAYS).check("days", self.days or days_of(legs))
        return legs

    def prepare(self, turn: Turn, hero: Hero) -> None:
        state, party, legs = turn.state, self._travellers(turn, hero), self.legs(turn.state)
        start = learn_of_place(turn, self.from_) if self.from_ else place_of(state, hero)
        origin = outermost(state, start)
        days = self.days or days_of(legs)
        goal = learn_of_place(turn, self.to) if is_place_name(self.to) else None
        journey = Journey(
            action=turn.number,
            guide=hero.name,
            to=goal.name if goal else self.to,
            goal=goal.id if goal else None,
            spirit=self.spirit,
            days=days,
            travellers=[Traveller(hero=traveller.id) for traveller in party],
            origin=origin.id if origin else None,
            waypoints=[
                Waypoint(place=leg.to, day=min(days, day))
                for leg, day in zip(legs[:-1], accumulate(leg.days for leg in legs), strict=False)
            ],
            planned=days,
            is_known_way=bool(legs),
        )
        state.journeys.append(journey)
        via = place_names(state, [each.place for each in journey.waypoints])
        turn.say(
            Departed(
                party=party,
                to=journey.to,
                days=days,
                spirit=self.spirit,
                via=via,
                goal=goal,
            )
        )
        turn.say_who_is_left_out(party)
        for traveller in party:
            if origin and (place := _town_of(state, traveller)) and place != origin:
                turn.say(WasElsewhere(who=traveller, place=place.name))
        bearers: list[Stash | Ally] = [*state.stashes, *(a for a in state.allies if a.hp)]
        for each in bearers:
            if each.keeper and not state.hero(each.keeper).active:
                turn.say((StashStays if isinstance(each, Stash) else AllyStays)(who=each))
        _note_the_absent(state, hero, party)
        put(state, journey.party, None)
        charge(turn, journey, eaters(state, party), days)
        check_can_march(party)
        for each in bearers:
            if each.keeper in journey.party and each.load_band == "overloaded":
                turn.say(LoadEffect(who=each, load="overloaded", weight=each.weight))

    def penalties(self, state: GameState, hero: Hero) -> list[ModifierPart]:
        return [ModifierPart(source="spirit", value=SPIRIT_PENALTY)] if self.spirit else []

    def resolve(self, turn: Turn, hero: Hero, roll: Roll) -> None:
        if picks := (roll.tier != "miss") + self.spirit:
            self.offer_picks(turn, roll, picks, twist_owed=roll.tier == "weak")

    def figures(self, state: GameState, picks: list[str], twist: str | None) -> dict[str, str]:
        needed = {"saved": "faster" in picks, "lost": twist == "faster"}
        return {name: "1" for name, is_needed in needed.items() if is_needed}

    def settle(self, turn: Turn, hero: Hero, choice: Choice, picks: list[str]) -> None:
        super().settle(turn, hero, choice, picks)
        owe(turn.state, hero, picks)
        if journey := _journey_of(turn.state, choice):
            journey.picked = picks
            if "faster" in picks:
                _resize(turn, journey, journey.days - self.saved)

    def turn_over(self, turn: Turn, choice: Choice, twist: str) -> None:
        turn.say(Twisted(twist=twist))
        if journey := _journey_of(turn.state, choice):
            journey.twist = twist
            if twist == "faster":
                # Not refused at the limit: that would be a free second roll.
                _resize(turn, journey, min(limits.DAYS, journey.days + self.lost))


class Delay(Command):
    verb = "delay"
    positional = ("change",)

    change: Annotated[int, Number(-limits.DAYS, limits.DAYS, signed=True), Role.DAYS]
    party: Annotated[Party, Role.GROUP] = None

    def apply(self, turn: Turn) -> None:
        journey = journey_meant(turn, self.party)
        Number(-limits.DAYS, limits.DAYS).check("days", journey.days + self.change)
        _resize(turn, journey, journey.days + self.change)


def _town_of(state: GameState, hero: Hero) -> Place | None:
    """A journey from a room starts from the outer place."""
    return outermost(state, place_of(state, hero))


def _note_the_absent(state: GameState, guide: Hero, party: list[Hero]) -> None:
    here = _town_of(state, guide)
    free = [h for h in state.heroes if _town_of(state, h) == here and not state.journey_of(h.id)]
    if all(hero in party for hero in free if hero.active):
        for hero in (hero for hero in free if not hero.present):
            MISSED.of(state).setdefault(hero.id, guide.id)


def _journey_of(state: GameState, choice: Choice) -> Journey | None:
    """A choice may outlast its journey, and must not touch the next one."""
    return next((each for each in state.journeys if each.action == choice.action), None)


def _resize(turn: Turn, journey: Journey, days: int) -> None:
    """A lost day delays every waypoint ahead. A saved day shortens only the last leg."""
    before, journey.days = journey.days, max(days, journey.day)
    is_stuck = days < before == journey.days
    turn.say(NoShorter() if is_stuck else JourneyResized(before=before, after=journey.days))
    lost = max(0, journey.days - before)
    for waypoint in journey.waypoints:
        if waypoint.day >= journey.day:
            waypoint.day = min(journey.days, waypoint.day + lost)
    if lost:
        charge(turn, journey, eaters(turn.state, members(turn.state, journey)), lost, tell=True)
    else:
        refund(turn, [*journey.travellers, *journey.allies], journey.days)
