"""What mattered in a game session, for the recap, "last time" and the closing questions."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from gm_console.engine.campaign import Campaign
from gm_console.engine.dating import Here, StepBegins
from gm_console.engine.knowledge import Knowledge, met_in, under_names_of_today
from gm_console.engine.links import Binder
from gm_console.engine.players import SeenJourney, players_view, public_events
from gm_console.engine.public_text import public_text
from gm_console.rules.actions.playbook import MoveUsed
from gm_console.rules.combat.defeat import Beaten
from gm_console.rules.combat.fight import AllyStruck
from gm_console.rules.combat.foes import Spared
from gm_console.rules.combat.health import Revived
from gm_console.rules.combat.loot import Looted
from gm_console.rules.core.cards import card_of
from gm_console.rules.core.characters import Hero, Npc
from gm_console.rules.core.choosing import Picked
from gm_console.rules.core.effects import Felled, Harmed
from gm_console.rules.core.event import Event, Unreadable
from gm_console.rules.core.meeting import FoesAdded, Met, Revealed
from gm_console.rules.core.roll_events import LateAid, Pulled, Rolled
from gm_console.rules.core.state import GameState
from gm_console.rules.core.time import Today
from gm_console.rules.gear.belongings import ItemAdded
from gm_console.rules.heroes.sheet import HeroAdded
from gm_console.rules.notebook.clocks import ClockEvent
from gm_console.rules.notebook.naming import Removed
from gm_console.rules.notebook.notes import NOTES, NoteAdded, NoteReworded
from gm_console.rules.notebook.owed import OWED
from gm_console.rules.notebook.story import StoryTold, retelling
from gm_console.rules.people.allies import AllyJoined
from gm_console.rules.people.bond_moves import BondTested
from gm_console.rules.people.cast import NpcAdded
from gm_console.rules.road.camp import Camped
from gm_console.rules.road.days import Arrived, Passed
from gm_console.rules.road.journey import Departed
from gm_console.rules.road.parting import Followed, Stopped
from gm_console.storage.progress import Progress, unwatched
from gm_console.storage.records import Step

_TIES = ("aid", "interfere")


class Dated(NamedTuple):
    event: Event
    today: Today | None
    where: Here | None
    action: int = 0


@dataclass
class Digest:
    first_day: Today | None = None
    last_day: Today | None = None
    where: Here | None = None
    moments: list[Dated] = field(default_factory=list)
    secrets: list[Event] = field(default_factory=list)
    """What was prepared or written for the GM alone."""
    foes_beaten: dict[str, Beaten | Felled] = field(default_factory=dict)
    """How each ended, by id, so that a foe who falls twice counts once."""
    might: dict[str, int] = field(default_factory=dict)
    """The most HP that each foe was seen to have."""
    victors: dict[str, list[str]] = field(default_factory=dict)
    """Who made a move on each, and did not miss."""
    ties: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    """Who aided, hindered or pulled on whom: the doer's id, the deed and the other's name."""
    heroes: int = 0
    """How many the party has at most, to tell all of it from a part."""
    own_words: str = ""
    """The GM's recap of all up to the action `retold_at`."""
    retold_at: int = 0
    threads: "Threads | None" = None
    has_gaps: bool = False


@dataclass
class Threads:
    """What is still open, for the latest game session."""

    journeys: list[SeenJourney]
    owed: list[tuple[str, str]]
    pinned: list[str]


def events_of(steps: Iterable[Step | None]) -> list[Event]:
    """An unreadable event stands for each gap."""
    return [event for step in steps for event in (step.reported if step else [Unreadable()])]


def digest(events: list[Event], state: GameState, known: Knowledge | None = None) -> Digest:
    reader = _Reader(known or Knowledge(state))
    for event in events:
        reader.take(under_names_of_today(event, state))
    return reader.found


class _Reader:
    def __init__(self, known: Knowledge) -> None:
        self.found, self._state, self._hidden = Digest(), known.state, known.hidden
        self._met: set[str] = set()
        self.found.heroes = len(known.state.party)
        self._action = 0
        self._being_made: set[str] = set()
        """Heroes who have only just been added, whose gear is no loot."""

    def take(self, event: Event) -> None:
        self._follow(event)
        if isinstance(event, StepBegins | Today | Here):
            return
        self._count(event)
        self._forget(event)
        is_of_hidden = not (self._hidden.isdisjoint(event.about) or isinstance(event, StoryTold))
        if vars(event).get("secret") or (event.section and is_of_hidden):
            if event.section or isinstance(event, NpcAdded | Felled | Beaten):
                self.found.secrets.append(event)
            return
        if isinstance(event, ClockEvent) and event.section and event.step:
            self.found.secrets.append(event)
        self._note_meetings(event)
        if self._is_told(event):
            self._tell(event)
        if isinstance(event, Departed):  # No later step says where it is while the party is apart.
            self.found.where = Here(place=event.goal, on_road=True)

    def _tell(self, event: Event) -> None:
        self.found.moments.append(Dated(event, self.found.last_day, self.found.where, self._action))

    def _follow(self, event: Event) -> None:
        found = self.found
        match event:
            case Today():
                is_first = not found.first_day or found.first_day.day == event.day
                found.first_day, found.last_day = event if is_first else found.first_day, event
            case StepBegins():
                self._action = event.number
            case Here():
                found.where = event
            case Arrived(place=place) | Stopped(at=place):
                found.where = Here(place=place, on_road=False)
            case HeroAdded():
                self._being_made.add(event.who.id)
            case Rolled() | FoesAdded() | Camped() | Looted():
                self._being_made.clear()

    def _count(self, event: Event) -> None:
        found = self.found
        is_aimed = isinstance(event, Rolled | MoveUsed | AllyStruck) and event.tone != "miss"
        if is_aimed and (aim := event.values())["target"]:
            found.victors.setdefault(aim["target"].id, []).append(aim["who"].name)
        match event:
            case Unreadable():
                found.has_gaps = True
            case Felled(who=foe, secret=False) | Beaten(who=foe, secret=False):
                found.foes_beaten[foe.id] = event
                self._note_might(foe.id, getattr(self._state.find(foe.id), "max_hp", None) or 0)
            case FoesAdded():
                for foe in event.foes:
                    self._note_might(foe.id, getattr(event, "hp", 0))  # Players are not told it.
            case Harmed():
                self._note_might(event.who.id, event.before)
            case Rolled(move=move, target=target) if target and move in _TIES:
                found.ties[event.who.id, move, target.name] += 1
            case LateAid():
                found.ties[event.who.id, "aid", event.target.name] += 1
            case Pulled():
                found.ties[event.who.id, "pull", event.target.name] += 1

    def _note_might(self, id: str, hp: int) -> None:
        self.found.might[id] = max(hp, self.found.might.get(id, 0))

    def _forget(self, event: Event) -> None:
        """Take out what this event replaces, or shows to have been a slip of the hand."""
        kinds: tuple[type[Event], ...] = ()
        about = event.ends
        match event:
            case ClockEvent():  # Only where each clock ended up.
                kinds, about = (ClockEvent,), event.about
            case NoteReworded():
                kinds = (NoteAdded,)
            case Revealed():
                kinds, about = (NpcAdded, Revealed), event.about
            case Removed():
                kinds = (HeroAdded, Met, NpcAdded, Revealed)
            case Felled(secret=False) | Revived(secret=False) | Beaten(secret=False):
                kinds, about = (Felled, Spared, Beaten), event.about
        if kinds:
            found = self.found

            def stays(old: Event) -> bool:
                return not (isinstance(old, kinds) and old.about == about)

            found.moments = [each for each in found.moments if stays(each.event)]
            found.secrets = list(filter(stays, found.secrets))
        if isinstance(event, Removed) and event.who.id not in self.found.foes_beaten:
            self.found.moments = [_without_foe(each, event.who.id) for each in self.found.moments]

    def _note_meetings(self, event: Event) -> None:
        for who in met_in(event):
            other = self._state.find(who.id)
            if who.id in self._met or who.id in self._hidden or isinstance(other, Hero):
                continue
            self._met.add(who.id)
            heard, moments = Revealed(who=who), self.found.moments
            self.found.moments = [each for each in moments if each.event != heard]
            is_person = isinstance(other, Npc) and other.role == "npc"
            if isinstance(event, Met) or (
                is_person and not isinstance(event, FoesAdded | AllyJoined)
            ):
                self._tell(Met(who=who))

    def _is_told(self, event: Event) -> bool:
        match event:
            case FoesAdded() | Felled() | Spared() | Beaten() | Picked():
                return True
            case Met():  # `_note_meetings` tells the evening's first, and no later one.
                return False
            case Revealed(who=who):
                is_news = who.id not in self._met and who.id not in self._hidden
                return is_news and isinstance(self._state.find(who.id), Npc)
            case Revived(who=who):
                return self.found.foes_beaten.pop(who.id, None) is None
            case Rolled():
                return not event.target or event.target.id not in self._hidden
            case AllyStruck() | MoveUsed() | Passed():
                return self._hidden.isdisjoint(event.about)
            case Harmed():
                return isinstance(self._state.find(event.who.id), Hero)
            case ItemAdded():
                return event.who.id not in self._being_made
            case Followed():  # A new hero is told of as such.
                return not self._being_made.issuperset(each.id for each in event.party)
            case BondTested():
                return event.before != event.after
        return event.section is not None


def _without_foe(moment: Dated, id: str) -> Dated:
    if not isinstance(event := moment.event, FoesAdded):
        return moment
    foes = [foe for foe in event.foes if foe.id != id]
    return moment._replace(event=event.with_(foes=foes))


def recap_of(
    campaign: Campaign, session: int, secrets: bool, progress: Progress = unwatched
) -> Digest:
    state = campaign.state
    if secrets:
        events = events_of(campaign.session_steps(session, progress=progress))
    else:
        events = public_events(campaign.back_through(session, progress), session, state)
    return finished(digest(events, state), Binder(state, campaign.texts), session, secrets)


def finished(
    found: Digest,
    binder: Binder,
    session: int,
    secrets: bool = False,
    known: Knowledge | None = None,
) -> Digest:
    """With the GM's own words for it and, if it is the latest, what is still open."""
    state = binder.state
    found.threads = open_threads(state) if session >= state.latest_played else None
    if (own := retelling(state, session)) and not own[0].hidden:
        found.own_words = (known or Knowledge(state)).card_text(binder, own[0])
        found.retold_at = own[1] if found.own_words else 0
    if own and secrets and (hidden := binder.text(card_of(state, own[0]).secret)):
        found.secrets.append(NoteAdded(text=" ".join(hidden.split()), secret=True))
    return found


def open_threads(state: GameState) -> Threads:
    """Players know all of these."""
    journeys = (hero.journey for hero in players_view(state).heroes if hero.journey)
    pinned = (note.text for note in NOTES.of(state) if note.pinned and not note.secret)
    return Threads(
        journeys=list(dict.fromkeys(journeys)),
        owed=[(state.hero(debt.hero).name, debt.what) for debt in OWED.of(state)],
        pinned=list(filter(None, map(public_text, pinned))),
    )
