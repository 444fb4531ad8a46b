"""Places, who is at which, and the roads that the GM enters or a journey teaches."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from gm_console.rules.core.base import Listed
from gm_console.rules.core.characters import Carrier, Stash
from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.facet import Facet, SharedFacet, without_key
from gm_console.rules.core.fields import CarrierIds, Flag, MaybeTrip, Name, PlaceName, Switch, Words
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.register import Register
from gm_console.rules.core.state import GameState
from gm_console.rules.core.turn import Turn
from gm_console.rules.road.roads import ROADS, Road

_MOST_OFFERED = 8


class Place(Listed):
    settlement: bool = False
    dangerous: bool = False


PLACES = SharedFacet("places", list[Place], partial(Register[Place], Place))
WHEREABOUTS = Facet[dict[str, str]]("whereabouts", dict[str, str], {}, without=without_key)
"""The place of each hero who is at one, and of each stash that has no keeper."""
MISSED = Facet[dict[str, str]](
    "missed",
    dict[str, str],
    {},
    without=lambda guides, id: {k: guide for k, guide in guides.items() if id not in (k, guide)},
)
"""For each hero whose group set out while their player was away, the guide that it followed."""


class PlaceAdded(Event, kind="place_added"):
    place: str
    settlement: bool
    dangerous: bool


class PlaceMarked(PlaceAdded, kind="place_marked"):
    pass


class PlaceRenamed(Event, kind="place_renamed"):
    place: str
    before: str


class PlaceDropped(Event, kind="place_dropped"):
    place: str


class PutAt(Event, kind="placed"):
    party: Sequence[Someone]
    place: str


class RoadKnown(Event, kind="road_known", tone="cool"):
    first: str
    second: str
    days: int | None
    spirit: int | None


class RoadDropped(Event, kind="road_dropped"):
    first: str
    second: str


def place_of(state: GameState, who: Carrier) -> Place | None:
    id = who.keeper or who.id if isinstance(who, Stash) else who.id
    at = WHEREABOUTS.of(state).get(id)
    return PLACES.of(state).get(at) if at else None


def place_name(state: GameState, who: Carrier) -> str | None:
    return place.name if (place := place_of(state, who)) else None


def put(state: GameState, ids: list[str], place: Place | None) -> None:
    for id in ids:
        MISSED.of(state).pop(id, None)
    others = {id: at for id, at in WHEREABOUTS.of(state).items() if id not in ids}
    WHEREABOUTS.set(state, others | (dict.fromkeys(ids, place.id) if place else {}))


def known_place(state: GameState, name: str, field: str, code: str = "unknown_place") -> Place:
    places = PLACES.of(state)
    if place := places.named(name):
        return place
    latest = [row["name"] for row in places.rows[-_MOST_OFFERED:]]
    raise Refusal(code, field=field, name=name, candidates=latest)


def place_names(state: GameState, ids: list[str]) -> list[str]:
    return [place.name for place in map(PLACES.of(state).get, ids) if place]


def is_place_name(text: str) -> bool:
    """A journey's goal may be any phrase, and only one that is fit for a name makes a place."""
    try:
        Words(is_name=True).check("to", text)
    except Refusal:
        return False
    return True


def reach_place(turn: Turn, name: str) -> Place:
    """The place of this name, which is made if there is none."""
    if place := PLACES.of(turn.state).named(name):
        return place
    turn.say(PlaceAdded(place=name.strip(), settlement=False, dangerous=False))
    return _keep(turn.state, Place(id=turn.new_id(), name=name.strip()))


def _keep(state: GameState, place: Place) -> Place:
    PLACES.set(state, PLACES.of(state).with_(place))
    return place


def learn_road(turn: Turn, start: Place, end: Place, days: int, spirit: bool) -> None:
    """What is known of a road already stands."""
    known = ROADS.of(turn.state).between(start.id, end.id) or Road(ends=(start.id, end.id))
    field = "spirit" if spirit else "days"
    if start.id != end.id and getattr(known, field) is None:
        _keep_road(turn, start, end, known.model_copy(update={field: days}))


def _keep_road(turn: Turn, start: Place, end: Place, road: Road) -> None:
    ROADS.set(turn.state, ROADS.of(turn.state).with_(road))
    turn.say(RoadKnown(first=start.name, second=end.name, days=road.days, spirit=road.spirit))


class AddPlace(Command):
    """For a place that is known already, it changes the marks."""

    verb = "place add"
    positional = ("name",)
    is_play = False

    name: Name
    settlement: Annotated[bool | None, Flag()] = None
    dangerous: Annotated[bool | None, Flag()] = None

    def apply(self, turn: Turn) -> None:
        known = PLACES.of(turn.state).named(self.name)
        marks = self.given("settlement", "dangerous")
        place = (known or Place(id=turn.new_id(), name=self.name.strip())).model_copy(update=marks)
        if place == known:
            raise Refusal("name_taken", field="name", name=place.name)
        _keep(turn.state, place)
        told = PlaceMarked if known else PlaceAdded
        turn.say(told(place=place.name, settlement=place.settlement, dangerous=place.dangerous))


class RenamePlace(Command):
    verb = "place rename"
    positional = ("place", "name")
    is_play = False

    place: PlaceName
    name: Name

    def apply(self, turn: Turn) -> None:
        state = turn.state
        place = known_place(state, self.place, "place")
        if (holder := PLACES.of(state).named(self.name)) and holder != place:
            raise Refusal("name_taken", field="name", name=holder.name)
        _keep(state, place.model_copy(update={"name": self.name}))
        for journey in state.journeys:
            journey.to = self.name if fold(journey.to) == fold(place.name) else journey.to
        turn.say(PlaceRenamed(place=self.name, before=place.name))


class DropPlace(Command):
    verb = "place drop"
    positional = ("place",)
    is_play = False

    place: PlaceName

    def apply(self, turn: Turn) -> None:
        state = turn.state
        place = known_place(state, self.place, "place")
        for journey in state.journeys:
            if fold(journey.to) == fold(place.name):
                raise Refusal("place_is_goal", field="place", name=place.name)
            journey.origin = None if journey.origin == place.id else journey.origin
            journey.waypoints = [each for each in journey.waypoints if each.place != place.id]
        put(state, [id for id, at in WHEREABOUTS.of(state).items() if at == place.id], None)
        PLACES.set(state, PLACES.of(state).without(place.id))
        ROADS.set(state, ROADS.of(state).without(place.id))
        turn.say(PlaceDropped(place=place.name))


class At(Command):
    verb = "at"
    positional = ("who", "place")
    is_play = False

    who: CarrierIds
    place: PlaceName

    def apply(self, turn: Turn) -> None:
        state, movers = turn.state, turn.carriers(self.who)
        if movers == state.party:  # `all` passes over those on the road, unless all are.
            movers = [hero for hero in movers if not state.journey_of(hero.id)] or movers
        for who in movers:
            if state.journey_of(who.id):
                raise Refusal("on_the_road", field="who", who=who.name)
            if isinstance(who, Stash):
                who.keeper = None
        place = reach_place(turn, self.place)
        put(state, [who.id for who in movers], place)
        turn.say(PutAt(party=movers, place=place.name))


class AddRoad(Command):
    verb = "road"
    positional = ("first", "second")
    is_play = False

    first: PlaceName
    second: PlaceName
    days: MaybeTrip = None
    spirit: MaybeTrip = None
    none: Switch = False

    def apply(self, turn: Turn) -> None:
        lengths = self.given("days", "spirit")
        if self.none == bool(lengths):
            raise Refusal("days_or_none" if self.none else "missing", field="days")
        if fold(self.first) == fold(self.second):
            raise Refusal("same_place", field="second", name=self.first)
        if self.none:
            self._drop(turn)
            return
        start, end = reach_place(turn, self.first), reach_place(turn, self.second)
        known = ROADS.of(turn.state).between(start.id, end.id) or Road(ends=(start.id, end.id))
        _keep_road(turn, start, end, known.model_copy(update=lengths))

    def _drop(self, turn: Turn) -> None:
        state, roads = turn.state, ROADS.of(turn.state)
        start = known_place(state, self.first, "first")
        end = known_place(state, self.second, "second")
        if not roads.between(start.id, end.id):
            raise Refusal("no_road", first=start.name, second=end.name)
        ROADS.set(state, roads.without(start.id, end.id))
        turn.say(RoadDropped(first=start.name, second=end.name))
