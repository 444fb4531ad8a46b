"""What players know. Their view, cards, recaps, phones and paper all ask this, and nothing else.

What the GM types is the GM's until it is told or played. The rules keep the marks and the
sightings, and this reads them.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, cast

from gm_console.engine.links import Binder, subjects
from gm_console.engine.public_text import public_text
from gm_console.rules.actions.playbook import MoveUsed
from gm_console.rules.core.base import Status
from gm_console.rules.core.cards import CARDS, card_of
from gm_console.rules.core.characters import Ally, Foe, Hero, Member, Npc
from gm_console.rules.core.effects import Harmed
from gm_console.rules.core.event import Event, Mention
from gm_console.rules.core.meeting import FoesAdded, Met
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.roll_events import Rolled
from gm_console.rules.core.sightings import SIGHTINGS, sighting_of
from gm_console.rules.core.state import GameState
from gm_console.rules.core.subjects import Place, Subject
from gm_console.rules.core.whereabouts import place_of
from gm_console.rules.gear.goods import BoughtSupplies, SoldSupplies
from gm_console.rules.notebook.notes import NoteAdded
from gm_console.rules.notebook.story import StoryTold
from gm_console.rules.people.allies import AllyJoined
from gm_console.rules.people.bond_moves import Forged
from gm_console.rules.road.camp import Camped
from gm_console.rules.road.places import PutAt


class Knowledge:
    """For one state."""

    def __init__(self, state: GameState) -> None:
        self.state = state

    @cached_property
    def hidden(self) -> frozenset[str]:
        """The ids of all that they have not heard of."""
        state = self.state
        registers = (state.npcs, state.places, state.pages)
        rows = (row for register in registers for row in register.rows)
        foes = (foe.id for foe in state.foes if foe.hidden)
        return frozenset({*(row["id"] for row in rows if row.get("hidden")), *foes})

    @staticmethod
    def name_of(subject: Subject | None) -> str | None:
        return subject.name if subject and not getattr(subject, "hidden", False) else None

    def cards(self) -> Iterator[Subject]:
        """An NPC has the same card in a fight as out of one. Other foes have none to show."""
        for each in subjects(self.state):
            if each.id not in self.hidden and (not isinstance(each, Foe) or each.known):
                yield self.as_known(each)

    @staticmethod
    def as_known(subject: Subject) -> Subject:
        is_npc = isinstance(subject, Ally) or (isinstance(subject, Foe) and subject.known)
        return cast(Ally | Foe, subject).as_npc() if is_npc else subject

    def place_of(self, subject: Subject) -> Place | None:
        """Where a hero or an ally is, or where the party last met anyone else."""
        state = self.state
        if isinstance(member := state.find(subject.id), Member):
            place = place_of(state, member)
        else:
            place = state.places.get(sighting_of(state, subject.id).at)
        return place if self.name_of(place) else None

    def status_of(self, subject: Subject) -> Status:
        actual: Status = getattr(subject, "status", "alive")
        return sighting_of(self.state, subject.id).believed or actual

    def last_met_at(self, place: str) -> Iterator[Npc]:
        for sighting in SIGHTINGS.of(self.state).where("at", place):
            npc = self.as_known(who := self.state.subject(sighting.id))
            if (
                not isinstance(who, Ally)
                and isinstance(npc, Npc)
                and npc.role == "npc"
                and not npc.hidden
            ):
                yield npc

    def card_text(self, binder: Binder, subject: Subject) -> str:
        """Each passage is read alone, so that a comment left open in one ends with it."""
        passages = card_of(self.state, subject).public
        texts = (public_text(binder.text([each], self.hidden)) for each in passages)
        return "\n\n".join(filter(None, texts))

    def place_text(self, text: str, id: str | None = None) -> str:
        """Words that may be a place's name, old or new, as players may read them today."""
        state = self.state
        if not (id or text):
            return ""
        place = state.places.get(id) if id else state.places.named(text) or self._once_named(text)
        return (self.name_of(place) or "") if place or id else public_text(text)

    def _once_named(self, name: str) -> Place | None:
        cards = CARDS.of(self.state).rows
        ids = (row["id"] for row in cards for old, _ in row["former"] if fold(old) == fold(name))
        return next(filter(None, map(self.state.places.get, ids)), None)

    def told(self, event: Event, gone: set[str]) -> Event | None:
        """The event as they may hear of it, if at all. `gone` is what is hidden or was removed."""
        if isinstance(event, PutAt):  # Where the GM moves an NPC is the GM's to know.
            heroes = {hero.id for hero in self.state.heroes}
            event = event.with_(party=[each for each in event.party if each.id in heroes])
            if not event.party:
                return None
        if isinstance(event, Harmed) and not isinstance(self.state.find(event.who.id), Hero):
            return None
        if not (seen := event.for_players(gone)):
            return None
        if isinstance(seen, Camped):
            return seen.with_(at=self.place_text(seen.at, seen.place_id), place_id=None)
        texts = {name: each for name, each in seen.values().items() if isinstance(each, str)}
        if texts:
            seen = seen.with_(**{name: public_text(text) for name, text in texts.items()})
        if isinstance(seen, NoteAdded | StoryTold) and not seen.text:
            return None
        return under_names_of_today(seen, self.state)


def met_in(event: Event) -> list[Mention]:
    """Whom the party met. To be added, revealed or moved is no meeting."""
    met: list[Any] = []
    match event:
        case Met() | AllyJoined():
            met = [event.who]
        case FoesAdded(secret=False):
            met = list(event.foes)
        case Rolled() | MoveUsed() | Forged() | BoughtSupplies() | SoldSupplies():
            met = [event.target] if event.target else []
    return met


def under_names_of_today(event: Event, state: GameState) -> Event:
    """An earlier name may be one that players were never told."""

    def now(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(now, value))
        if isinstance(value, Mention):
            with suppress(Refusal):
                return Mention(value.id, state.subject(value.id).name)
        return value

    values = {name: now(value) for name, value in vars(event).items()}
    if "to" in values and (goal := values.get("goal") or values.get("place")):
        values["to"] = goal.name
    return event if values == vars(event) else event.with_(**values)
