"""A game session's moments, gathered into the episodes that a recap tells a paragraph each."""

from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal, TypeVar

from gm_console.engine.dating import Here
from gm_console.engine.digest import Dated
from gm_console.rules.combat.defeat import Beaten
from gm_console.rules.combat.fight import AllyStruck
from gm_console.rules.core.effects import Died, Dying, Felled
from gm_console.rules.core.event import Event
from gm_console.rules.core.meeting import FoesAdded, Met
from gm_console.rules.core.roll_events import Rolled
from gm_console.rules.core.time import Today
from gm_console.rules.downtime.feast import FeastHeld
from gm_console.rules.notebook.story import StoryTold
from gm_console.rules.road.camp import Camped
from gm_console.rules.road.days import Arrived, Passed
from gm_console.rules.road.journey import Departed
from gm_console.rules.road.parting import Stopped

EpisodeKind = Literal["fight", "journey", "night", "talk", "feast", "other"]
E = TypeVar("E", bound=Event)


@dataclass
class Episode:
    kind: EpisodeKind
    today: Today | None
    where: Here | None
    events: list[Event] = field(default_factory=list)
    actions: list[int] = field(default_factory=list)
    """Of each event."""

    def all(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    def has(self, *kinds: type[Event]) -> bool:
        return any(isinstance(event, kinds) for event in self.events)

    def rolls(self, move: str) -> list[Rolled]:
        return [roll for roll in self.all(Rolled) if roll.move == move]

    @property
    def ends(self) -> list[Felled | Beaten]:
        return [event for event in self.events if isinstance(event, Felled | Beaten)]

    @property
    def foes(self) -> dict[str, str]:
        """Names by id, with those who came in an earlier episode and were fought in this."""
        struck = (each.target for each in self.rolls("fight") if each.target)
        added = (foe for each in self.all(FoesAdded) for foe in each.foes)
        return {one.id: one.name for one in (*added, *struck, *(end.who for end in self.ends))}

    @property
    def is_raging(self) -> bool:
        return self.kind == "fight" and bool(self.foes.keys() - {end.who.id for end in self.ends})

    @property
    def weight(self) -> int:
        """How much it calls for a line of story."""
        peril = 8 * len(self.all(Died)) + 4 * len(self.all(Dying))
        is_decided = self.ends or self.rolls("parley") or self.kind == "feast"
        return peril + (min(3, len(self.ends)) + 1 if is_decided else 0)


def episodes(moments: list[Dated]) -> list[Episode]:
    found: list[Episode] = []
    for moment in (each for each in moments if each.event.section in (None, "story")):
        kind, event = _kind_begun_by(moment.event), moment.event
        about = event.action if isinstance(event, StoryTold) else None
        own = next((each for each in found if about in each.actions), None) if about else None
        if kind == "journey":
            own = _road_of(event, found)
        elif not own and found and _goes_on(found[-1], moment, kind):
            own = found[-1]
        if not own:
            found.append(own := Episode(kind or "other", moment.today, moment.where))
        if own.kind == "other" or kind == "fight":
            own.kind = kind or own.kind
        if isinstance(event, Rolled) and kind == "fight":
            own.where = moment.where or own.where
        if isinstance(event, Arrived) and not own.has(Departed):
            own.today = moment.today
        own.events.append(event)
        own.actions.append(moment.action)
    return found


def _kind_begun_by(event: Event) -> EpisodeKind | None:
    match event:
        case FoesAdded() | Felled() | Beaten() | AllyStruck() | Rolled(move="fight"):
            return "fight"
        case Departed() | Arrived() | Stopped() | Passed():
            return "journey"
        case Camped() | Rolled(move="watch"):
            return "night"
        case Met() | Rolled(move="parley"):
            return "talk"
        case FeastHeld():
            return "feast"
    return None


def _road_of(event: Event, found: list[Episode]) -> Episode | None:
    """A road on which nothing else befell is one episode, however long, and each group's own."""
    if isinstance(event, Departed):
        return None
    party = _travellers([event])
    for road in takewhile(lambda each: each.kind == "journey", reversed(found)):
        theirs = _travellers(road.events)
        if not (party and theirs) or party & theirs:
            return None if road.has(Arrived, Stopped) else road
    return None


def _travellers(events: list[Event]) -> set[str]:
    """Empty if the events do not say, as when the whole party arrives."""
    goings = (each for each in events if isinstance(each, Departed | Passed | Arrived | Stopped))
    return {one.id for each in goings for one in each.party}


def _goes_on(last: Episode, moment: Dated, kind: EpisodeKind | None) -> bool:
    event = moment.event
    if isinstance(event, StoryTold) and event.is_afterword:
        return False
    if last.actions[-1] == moment.action:
        return True
    if (last.today and last.today.day) != (moment.today and moment.today.day):
        # An arrival belongs to a journey that began days ago, and so does what is said of it.
        return (
            isinstance(event, StoryTold) and last.has(Arrived, Stopped) and last.kind == "journey"
        )
    if kind == "fight":
        is_of_its_foes = not isinstance(event, FoesAdded) and not last.foes.keys().isdisjoint(
            event.about
        )
        is_aimless = isinstance(event, Rolled) and not event.target and last.kind == kind
        return last.is_raging or last.kind == "night" or is_of_its_foes or is_aimless
    if last.is_raging and kind == "talk":
        return not last.foes.keys().isdisjoint(event.about) or not event.about[1:]
    is_same_place = not (last.where and moment.where) or last.where == moment.where
    return (kind is None or kind == last.kind != "feast") and (
        is_same_place or last.kind == "journey"
    )
