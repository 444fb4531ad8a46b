"""All that a card shows: its text, its links, and the history that has gathered on it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from gm_console.engine.chronicle import Deed, notes_in
from gm_console.engine.links import Binder
from gm_console.engine.players import hidden_ids, under_names_of_today
from gm_console.rules.combat.foes import FoesAdded, FoesKept
from gm_console.rules.core.cards import card_of, is_hidden, parts_of
from gm_console.rules.core.characters import Body, Fighter, Hero, Npc
from gm_console.rules.core.effects import Felled, Harmed
from gm_console.rules.core.event import Event
from gm_console.rules.core.meeting import LongApart, Revealed
from gm_console.rules.core.roll_events import Rolled
from gm_console.rules.core.state import GameState
from gm_console.rules.core.subjects import Place, Subject
from gm_console.rules.core.time import Today
from gm_console.rules.gear.goods import BoughtSupplies, SoldSupplies
from gm_console.rules.heroes.sheet import FieldSet
from gm_console.rules.notebook.notes import Note
from gm_console.rules.notebook.writing import CardEdited, Hidden, PageAdded, Written
from gm_console.rules.people.bond_moves import Forged
from gm_console.rules.people.cast import NpcAdded
from gm_console.rules.road.camp import Camped
from gm_console.rules.road.days import Arrived, Passed
from gm_console.rules.road.journey import Departed
from gm_console.rules.road.parting import Stopped
from gm_console.rules.road.places import PutAt, place_of

_MEETINGS = (
    Rolled,
    Forged,
    Harmed,
    Felled,
    FoesAdded,
    Revealed,
    NpcAdded,
    BoughtSupplies,
    SoldSupplies,
)
_MOST_NOTES = 20
_VISITS = (Arrived, Stopped, PutAt, Passed)
_CLERICAL = (
    Written,
    CardEdited,
    PageAdded,
    Hidden,
    FieldSet,
    FoesKept,
    LongApart,
    Departed,
    Camped,
)


@dataclass
class Dossier:
    name: str
    roles: list[str]
    public: str
    status: str = "alive"
    place: Subject | None = None
    community: Subject | None = None
    people: list[Subject] = field(default_factory=list)
    """Who is at this place or of this community."""
    bonds: list[tuple[str, int, str]] = field(default_factory=list)
    """Whose, how strong, and for the GM its phrase."""
    backlinks: list[Subject] = field(default_factory=list)
    history: list[Deed] = field(default_factory=list)
    """Newest first, with only the events that concern it."""
    meetings: list[Deed] = field(default_factory=list)
    """Or, of a place, visits."""
    # The rest is the GM's alone.
    secret: str = ""
    aliases: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    named_in: list[Note] = field(default_factory=list)
    hidden: bool = False
    body: Body | None = None
    has_all_texts: bool = True


def dossier(binder: Binder, subject: Subject, deeds: list[Deed]) -> Dossier:
    state, card = binder.state, card_of(binder.state, subject)
    parts = parts_of(state, subject)
    found = _in_outline(binder, subject, deeds, None)
    found.secret, found.aliases = binder.text(card.secret), card.aliases
    found.notes = [note for part in parts if (note := getattr(part, "note", ""))]
    found.named_in = binder.notes_naming(subject, notes_in(state, deeds))[:_MOST_NOTES]
    found.hidden, found.has_all_texts = is_hidden(state, subject), binder.has_all(card)
    if isinstance(subject, Npc) and subject.hp is not None:
        found.body = subject.as_foe()
    elif isinstance(subject, Fighter):
        found.body = subject.body
    return found


def players_dossier(binder: Binder, subject: Subject, deeds: list[Deed]) -> Dossier | None:
    """None for a card that they do not know of."""
    gone = hidden_ids(binder.state).union(*(event.ends for deed in deeds for event in deed.events))
    return None if subject.id in gone else _in_outline(binder, subject, deeds, gone)


def _in_outline(
    binder: Binder, subject: Subject, deeds: list[Deed], gone: set[str] | None
) -> Dossier:
    """What players may see. With `gone`, it is for them, and nothing of that is in it."""
    state, parts = binder.state, parts_of(binder.state, subject)
    ids = {part.id for part in parts}

    def known(subjects: Iterable[Subject | None]) -> list[Subject]:
        return [each for each in subjects if each and each.id not in (gone or ())]

    place = (
        place_of(state, subject)
        if isinstance(subject, Hero)
        else state.places.get(getattr(subject, "at", None))
    )
    people: list[Subject] = [
        hero for hero in state.party if getattr(place_of(state, hero), "id", "") in ids
    ]
    for part in parts:
        if link := {"place": "at", "community": "community"}.get(part.role):
            people += [each for each in state.npcs.where(link, part.id) if each not in people]
    history = [
        each
        for deed in deeds
        if ids & deed.about and (each := _concerning(state, deed, subject, gone))
    ]
    kinds = _VISITS if isinstance(parts[0], Place) else _MEETINGS
    heroes = {hero.id for hero in state.heroes}
    return Dossier(
        name=subject.name,
        roles=[part.role for part in parts],
        public=binder.text(card_of(state, subject).public, gone or ()),
        status=getattr(subject, "status", "alive"),
        place=next(iter(known([place])), None),
        community=next(iter(known([state.find(getattr(subject, "community", None))])), None),
        people=known(people),
        bonds=[
            (h.name, b.value, b.phrase * (gone is None))
            for h in state.heroes
            for b in h.bonds
            if b.other in ids and (b.value or b.phrase)
        ],
        backlinks=known(binder.backlinks(subject, secrets=gone is None)),
        history=history,
        meetings=[
            deed for deed in history if any(_is_meeting(e, kinds, heroes) for e in deed.events)
        ]
        * (subject.id not in heroes),
    )


def _is_meeting(event: Event, kinds: tuple[type[Event], ...], heroes: set[str]) -> bool:
    if isinstance(event, PutAt) and heroes.isdisjoint(event.about):
        return False
    return isinstance(event, kinds) and not getattr(event, "secret", False)


def _concerning(
    state: GameState, deed: Deed, subject: Subject, gone: set[str] | None
) -> Deed | None:
    """A hero is in nearly everything, and so their card keeps only what a recap would tell."""
    ids = {part.id for part in parts_of(state, subject)}
    events: list[Event] = []
    today, where = deed.today, deed.where
    for event in deed.events:
        if isinstance(event, Today) and not events:
            today = event
        if not ids.isdisjoint(event.about) and not isinstance(event, _CLERICAL):
            events += [event] if event.section or not isinstance(subject, Hero) else []
    if gone is not None:
        seen = filter(None, (event.for_players(gone) for event in events))
        events = [under_names_of_today(event, state) for event in seen]
        where = where and where.for_players(gone)
    return deed._replace(events=events, today=today, where=where) if events else None
