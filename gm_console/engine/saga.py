"""The whole campaign, read once for its chronicle."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from gm_console.engine.campaign import Campaign
from gm_console.engine.digest import Digest, digest, finished
from gm_console.engine.knowledge import Knowledge
from gm_console.engine.known_map import KnownMap, drawn_map
from gm_console.engine.links import Binder
from gm_console.engine.players import PlayersView, events_by_session, players_view
from gm_console.rules.combat.death import Survived
from gm_console.rules.combat.health import Revived
from gm_console.rules.core.base import Tier
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.effects import Died, Scarred
from gm_console.rules.core.event import Event
from gm_console.rules.core.facet import Data
from gm_console.rules.core.roll_events import Rolled
from gm_console.rules.core.state import GameState
from gm_console.rules.core.whereabouts import outermost
from gm_console.rules.downtime.session import MoveGained, StatRaised
from gm_console.rules.heroes.sheet import HeroAdded
from gm_console.rules.people.allies import AllyJoined, AllyLeft
from gm_console.rules.people.bond_moves import BondTested, Forged
from gm_console.rules.people.bonds import Related
from gm_console.rules.road.days import Arrived, Passed
from gm_console.rules.road.parting import Stopped
from gm_console.rules.road.places import PutAt
from gm_console.storage.changes import Misfit, patched
from gm_console.storage.progress import Progress, unwatched
from gm_console.storage.records import Step

_MOST_PLACES = 25
_READING = 0.75
"""The part of the work that reading the history is."""
_OF_A_LIFE = (
    HeroAdded,
    StatRaised,
    MoveGained,
    Scarred,
    Forged,
    BondTested,
    Related,
    Survived,
    Died,
    Revived,
    AllyLeft,
)


@dataclass
class Life:
    events: list[tuple[int, Event]] = field(default_factory=list)
    """With the game session of each."""
    health: list[tuple[int, float]] = field(default_factory=list)
    """After how many actions it changed, and to what share of the maximum."""
    results: Counter[Tier] = field(default_factory=Counter)
    dice: Counter[int] = field(default_factory=Counter)


@dataclass
class Saga:
    view: PlayersView
    games: dict[int, Digest]
    lives: dict[str, Life]
    """By name."""
    starts: dict[int, int]
    """After how many actions each game session began."""
    actions: int
    way: list[str]
    map: KnownMap | None


def read_saga(campaign: Campaign, secrets: bool, progress: Progress = unwatched) -> Saga:
    """Only the games' digests can hold a secret."""
    state, lives = campaign.state, {hero.id: Life() for hero in campaign.state.heroes}
    known, binder, sessions = Knowledge(state), Binder(state, campaign.texts), list[int]()
    steps = campaign.back_through(1, lambda done: progress(done * _READING))
    steps = _noting_health(steps, state, lives, sessions)
    by_session = sorted(
        events_by_session(steps, state, secrets, state.session), key=lambda each: each[0]
    )
    games, way = {}, list[str]()
    for session, events in by_session:
        progress(_READING + (1 - _READING) * session / (state.session + 1))
        games[session] = found = finished(
            digest(events, state, known), binder, session, secrets, known
        )
        way += _places_reached(known, events)
        for event in (moment.event for moment in found.moments):
            _add_to_life(lives, session, event)
    for life in lives.values():
        life.health = [(len(sessions) - back, share) for back, share in reversed(life.health)]
    way = [id for id, _ in groupby(way)]
    return Saga(
        view=players_view(state),
        games=games,
        lives={hero.name: lives[hero.id] for hero in state.heroes},
        starts={session: len(sessions) - back - 1 for back, session in enumerate(sessions)},
        actions=len(sessions),
        way=[state.subject(id).name for id in way],
        map=_map_of(state, way),
    )


def _noting_health(
    backwards: Iterable[Step | None], state: GameState, lives: dict[str, Life], sessions: list[int]
) -> Iterator[Step | None]:
    """It follows the heroes' data back, as far as the history has no gap."""
    name = GameState.heroes.name
    data: Data | None = {name: state.data[name]}
    for step in backwards:
        changes = [change for change in step.changes if change[0][:1] == [name]] if step else []
        for hero in data[name] if data and (changes or not sessions) else ():
            if life := lives.get(hero["id"]):
                share = hero["hp"] / hero["max_hp"]
                if life.health and life.health[-1][1] == share:
                    life.health.pop()  # It had been so since this earlier step.
                life.health.append((len(sessions), share))
        try:
            data = patched(data, changes, backwards=True) if step and data else None
        except Misfit:
            data = None
        sessions += [step.session] if step else []
        yield step


def _places_reached(known: Knowledge, events: list[Event]) -> Iterator[str]:
    state = known.state
    for event in events:
        is_partys = isinstance(event, PutAt) and any(
            isinstance(state.find(each.id), Hero) for each in event.party
        )
        if (is_partys or isinstance(event, Arrived | Passed | Stopped)) and (
            place := vars(event).get("place") or vars(event).get("at")
        ):
            town = outermost(state, state.places.get(place.id))
            yield from [town.id] if town and not town.hidden else []


def _add_to_life(lives: dict[str, Life], session: int, event: Event) -> None:
    who = event.hero if isinstance(event, AllyJoined) else vars(event).get("who")
    if not (who and (life := lives.get(who.id))):
        return
    if isinstance(event, Rolled):
        life.results[event.tier] += 1
        life.dice[event.dice] += 1
    elif isinstance(event, (AllyJoined, *_OF_A_LIFE)):
        life.events.append((session, event))


def _map_of(state: GameState, way: list[str]) -> KnownMap | None:
    """Of a long way, the places that it came to most often."""
    shown = {id for id, _ in Counter(reversed(way)).most_common(_MOST_PLACES)}
    ids = [id for id in dict.fromkeys(way) if id in shown]
    legs = dict.fromkeys(
        (min(leg), max(leg), 0.0) for leg in pairwise(way) if shown.issuperset(leg)
    )
    return drawn_map(state, ids, way[-1:], list(legs)) if ids else None
