"""Places, who is at which, and the roads that the GM enters or a journey teaches."""

from collections.abc import Sequence
from typing import Annotated, Self

from gm_console.rules.core import limits
from gm_console.rules.core.cards import (
    add_passage,
    drop_card,
    id_for_new,
    parts_of,
    set_hidden,
    starts_hidden,
)
from gm_console.rules.core.characters import Ally, Carrier, Foe, Hero, Npc, Stash
from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.facet import Facet
from gm_console.rules.core.fields import (
    CARRIERS,
    Flag,
    Hiddenness,
    MaybePlace,
    MaybeTrip,
    Name,
    PlaceName,
    Role,
    Switch,
    Who,
    Words,
)
from gm_console.rules.core.identities import key_of
from gm_console.rules.core.meeting import meet_those_at, reveal
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.sightings import send_to
from gm_console.rules.core.state import GameState
from gm_console.rules.core.subjects import Place
from gm_console.rules.core.turn import Turn
from gm_console.rules.core.whereabouts import VISITED, WHEREABOUTS, outermost, outward, place_of
from gm_console.rules.notebook.naming import rename
from gm_console.rules.road.roads import KNOWN_ROADS, ROADS, Road

_MOST_OFFERED = 8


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
    hidden: bool = False
    within: str = ""

    @classmethod
    def of(cls, place: Place, outer: Place | None = None) -> Self:
        marks = place.model_dump(include={"settlement", "dangerous", "hidden"})
        return cls(place=place.name, within=outer.name if outer else "", **marks)


class PlaceMarked(PlaceAdded, kind="place_marked"):
    pass


class PlaceDropped(Event, kind="place_dropped"):
    place: Someone

    @property
    def ends(self) -> list[str]:
        return [self.place.id]


class PutAt(Event, kind="placed", public="party place"):
    party: Sequence[Someone]
    place: Someone


class RoadKnown(Event, kind="road_known", tone="cool"):
    first: str
    second: str
    days: int | None
    spirit: int | None


class RoadShown(Event, kind="road_shown", tone="cool"):
    pass


class RoadDropped(Event, kind="road_dropped"):
    first: str
    second: str


def place_name(state: GameState, who: Carrier) -> str | None:
    return place.name if (place := place_of(state, who)) else None


def put(state: GameState, ids: list[str], place: Place | None) -> None:
    for id in ids:
        MISSED.of(state).pop(id, None)
    been = [WHEREABOUTS.of(state).get(id) for id in ids if isinstance(state.find(id), Hero)]
    been += [each.id for each in outward(state, place)] if place and been else []
    VISITED.of(state).extend(dict.fromkeys(id for id in been if id and id not in VISITED.of(state)))
    others = {id: at for id, at in WHEREABOUTS.of(state).items() if id not in ids}
    WHEREABOUTS.set(state, others | (dict.fromkeys(ids, place.id) if place else {}))


def known_place(state: GameState, name: str, field: str, code: str = "unknown_place") -> Place:
    places = state.places
    if place := places.named(name):
        return place
    latest = [row["name"] for row in places.rows[-_MOST_OFFERED:]]
    raise Refusal(code, field=field, name=name, candidates=latest)


def place_names(state: GameState, ids: list[str]) -> list[str]:
    return [place.name for place in map(state.places.get, ids) if place]


def is_place_name(text: str) -> bool:
    """A journey's goal may be any phrase, and only one that is fit for a name makes a place."""
    try:
        Words(is_name=True).check("to", text)
    except Refusal:
        return False
    return True


def reach_place(turn: Turn, name: str, hidden: bool | None = None) -> Place:
    """The place of this name, which is made if there is none."""
    if place := turn.state.places.named(name):
        return place
    place = _keep(turn.state, _new_place(turn, name, hidden))
    turn.say(PlaceAdded.of(place))
    return place


def learn_of_place(turn: Turn, name: str) -> Place:
    """The same, for one that players come to know of."""
    place = reach_place(turn, name, hidden=False)
    for each in reversed(outward(turn.state, place)):
        for part in parts_of(turn.state, each):
            reveal(turn, turn.state.subject(part.id))
    return place.model_copy(update={"hidden": False})


def _new_place(turn: Turn, name: str, hidden: bool | None) -> Place:
    hidden = starts_hidden(turn, name, "place", hidden)
    return Place(id=id_for_new(turn, "place", name), name=name.strip(), hidden=hidden)


def _keep(state: GameState, place: Place) -> Place:
    state.places = state.places.with_(place)
    return place


def learn_road(turn: Turn, start: Place, end: Place, days: int, spirit: bool) -> None:
    """What is known of a road already stands."""
    start, end = (outward(turn.state, each)[-1] for each in (start, end))
    known = ROADS.of(turn.state).between(start.id, end.id) or Road(ends=(start.id, end.id))
    field = "spirit" if spirit else "days"
    show_road(turn.state, start, end, **{field: days})
    if start.id != end.id and getattr(known, field) is None:
        _keep_road(turn, start, end, known.model_copy(update={field: days}))


def show_road(state: GameState, start: Place, end: Place, **lengths: int) -> None:
    ends = outward(state, start)[-1].id, outward(state, end)[-1].id
    roads = KNOWN_ROADS.of(state)
    road = (was := roads.between(*ends)) or Road(ends=ends)
    if ends[0] != ends[1] and (road := road.model_copy(update=lengths)) != was:
        KNOWN_ROADS.set(state, roads.with_(road))


def _keep_road(turn: Turn, start: Place, end: Place, road: Road) -> None:
    ROADS.set(turn.state, ROADS.of(turn.state).with_(road))
    turn.say(RoadKnown(first=start.name, second=end.name, days=road.days, spirit=road.spirit))


def drop_place(turn: Turn, place: Place) -> None:
    state = turn.state
    if rooms := [room.name for room in state.places.where("within", place.id)]:
        raise Refusal("place_has_rooms", field="place", name=place.name, rooms=rooms)
    for journey in state.journeys:
        if fold(journey.to) == fold(place.name):
            raise Refusal("place_is_goal", field="place", name=place.name)
        journey.origin = None if journey.origin == place.id else journey.origin
        journey.waypoints = [each for each in journey.waypoints if each.place != place.id]
    put(state, [id for id, at in WHEREABOUTS.of(state).items() if at == place.id], None)
    dwellers: list[Npc | Foe] = [*state.npcs.where("at", place.id), *state.foes]
    for who in (who for who in dwellers if who.at == place.id):
        state.edit(who, at=None)
    drop_card(state, place)
    state.places = state.places.without(place.id)
    ROADS.set(state, ROADS.of(state).without(place.id))
    turn.say(PlaceDropped(place=place))


def come_to(turn: Turn, ids: list[str], place: Place) -> None:
    """Heroes reach a place, and those whom they know there."""
    put(turn.state, ids, place)
    if heroes := [hero for hero in turn.state.party if hero.id in ids]:
        meet_those_at(turn, heroes, place)


class AddPlace(Command):
    """For a place that is known already, it changes the marks."""

    verb = "place add"
    positional = ("name",)
    is_play = False

    name: Annotated[Name, Role.NEW_PLACE]
    settlement: Annotated[bool | None, Flag()] = None
    dangerous: Annotated[bool | None, Flag()] = None
    in_: Annotated[MaybePlace, Role.AT] = None
    hidden: Hiddenness = None
    story: str = ""
    """For its card's secret, when it comes of a table's result."""

    def long_texts(self) -> list[str]:
        return [self.story] if self.story else []

    def apply(self, turn: Turn) -> None:
        known = turn.identities.find(key_of("place", self.name), turn.state.places, self.name)
        marks = self.given("settlement", "dangerous", "hidden")
        if outer := self._outer(turn, known):
            marks = ({} if known else {"dangerous": outer.dangerous}) | marks | {"within": outer.id}
        place = (known or _new_place(turn, self.name, self.hidden)).model_copy(update=marks)
        if place == known:
            raise Refusal("name_taken", field="name", name=place.name)
        _keep(turn.state, place)
        if known and outer:
            move_roads_out(turn.state, place)
        if self.hidden is not None:
            set_hidden(turn.state, place, self.hidden)
        for text in self.long_texts():
            add_passage(turn, place, "secret", text)
        turn.say((PlaceMarked if known else PlaceAdded).of(place, outer))

    def _outer(self, turn: Turn, known: Place | None) -> Place | None:
        if not self.in_:
            return None
        state = turn.state
        if fold(self.in_) == fold(self.name):
            raise Refusal("room_in_itself", field="in", name=self.name)
        outer = reach_place(turn, self.in_)
        if known in outward(state, outer):
            raise Refusal("room_in_itself", field="in", name=self.name)
        if len(outward(state, outer)) > limits.ROOM_DEPTH:
            raise Refusal("room_depth", field="in", limit=limits.ROOM_DEPTH)
        if known and (other := state.places.get(known.within)) and other != outer:
            raise Refusal("room_elsewhere", field="name", name=known.name, place=other.name)
        return outer


def move_roads_out(state: GameState, room: Place) -> None:
    """Of a new room: its roads within take no days, and the others start from the outer place."""
    outer, roads = outward(state, room)[-1], ROADS.of(state)
    for to, road in roads.roads_from(room.id).items():
        far, roads = outermost(state, state.places.get(to)), roads.without(room.id, to)
        if far == outer:
            roads = roads.with_(Road(ends=road.ends, days=0))
        elif far and not roads.between(outer.id, far.id):
            roads = roads.with_(road.model_copy(update={"ends": (outer.id, far.id)}))
    ROADS.set(state, roads)


class RenamePlace(Command):
    verb = "place rename"
    positional = ("place", "name")
    is_play = False

    place: PlaceName
    name: Name

    def apply(self, turn: Turn) -> None:
        rename(turn, known_place(turn.state, self.place, "place"), self.name)


class DropPlace(Command):
    verb = "place drop"
    positional = ("place",)
    is_play = False

    place: PlaceName

    def apply(self, turn: Turn) -> None:
        drop_place(turn, known_place(turn.state, self.place, "place"))


class At(Command):
    verb = "at"
    positional = ("who", "place")
    is_play = False

    who: Annotated[list[str], Who(CARRIERS, many=True, later=("npc",))]
    place: PlaceName

    def apply(self, turn: Turn) -> None:
        state = turn.state
        movers = [state.anyone(id) for id in self.who]
        if movers == state.party:  # `all` passes over those on the road, unless all are.
            movers = [hero for hero in movers if not state.journey_of(hero.id)] or movers
        for who in movers:
            if state.journey_of(who.id):
                raise Refusal("on_the_road", field="who", who=who.name)
            if isinstance(who, Ally):
                raise Refusal("ally_needs_hero", field="who", who=who.name)
            if isinstance(who, Stash):
                who.keeper = None
        is_seen = any(isinstance(who, Hero) for who in movers)
        place = (learn_of_place if is_seen else reach_place)(turn, self.place)
        turn.say(PutAt(party=movers, place=place))
        for npc in (who for who in movers if isinstance(who, Npc)):
            send_to(state, npc, place.id)
        come_to(turn, [who.id for who in movers if isinstance(who, Carrier)], place)


class AddRoad(Command):
    verb = "road"
    positional = ("first", "second")
    is_play = False

    first: PlaceName
    second: PlaceName
    days: Annotated[MaybeTrip, Role.DAYS] = None
    spirit: MaybeTrip = None
    none: Switch = False
    hidden: Hiddenness = None
    """For the road and its ends. A place that players know already stays known."""

    def apply(self, turn: Turn) -> None:
        lengths = self.given("days", "spirit")
        ends = [
            outermost(turn.state, turn.state.places.named(n)) for n in (self.first, self.second)
        ]
        if (is_door := ends[0] and ends[0] == ends[1]) and not self.none:
            if lengths and fold(self.first) != fold(self.second):
                raise Refusal("rooms_take_no_days", field="days")
            lengths = {"days": 0}
        if not lengths and not self.none and self.hidden is not None and ends[0] and ends[1]:
            road = ROADS.of(turn.state).between(ends[0].id, ends[1].id)
            lengths = road.model_dump(include={"days", "spirit"}, exclude_none=True) if road else {}
        if self.none == bool(lengths):
            raise Refusal("days_or_none" if self.none else "missing", field="days")
        if fold(self.first) == fold(self.second):
            raise Refusal("same_place", field="second", name=self.first)
        if self.none:
            self._drop(turn)
            return
        reach = learn_of_place if self.hidden is False else reach_place
        start, end = reach(turn, self.first), reach(turn, self.second)
        if not is_door:
            start, end = (outward(turn.state, each)[-1] for each in (start, end))
        known = ROADS.of(turn.state).between(start.id, end.id) or Road(ends=(start.id, end.id))
        _keep_road(turn, start, end, known.model_copy(update=lengths))
        if self.hidden is False:
            show_road(turn.state, start, end, **lengths)
            turn.say(RoadShown())
        elif self.hidden:
            KNOWN_ROADS.set(turn.state, KNOWN_ROADS.of(turn.state).without(start.id, end.id))

    def _drop(self, turn: Turn) -> None:
        state, roads = turn.state, ROADS.of(turn.state)
        start = known_place(state, self.first, "first")
        end = known_place(state, self.second, "second")
        if not roads.between(start.id, end.id):
            raise Refusal("no_road", first=start.name, second=end.name)
        ROADS.set(state, roads.without(start.id, end.id))
        turn.say(RoadDropped(first=start.name, second=end.name))
