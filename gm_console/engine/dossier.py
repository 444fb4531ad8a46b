"""All that a card shows: its text, its links, and the history that has gathered on it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from gm_console.engine.chronicle import Deed, notes_in
from gm_console.engine.knowledge import Knowledge, met_in
from gm_console.engine.links import Binder, bare_target
from gm_console.engine.public_text import public_links
from gm_console.packs.markdown import readable
from gm_console.rules.combat.foes import FoesKept
from gm_console.rules.core.cards import card_of, is_hidden, parts_of
from gm_console.rules.core.characters import Body, Bond, Fighter, Hero, Member, Npc
from gm_console.rules.core.event import Event
from gm_console.rules.core.meeting import LongApart
from gm_console.rules.core.names import fold
from gm_console.rules.core.state import GameState
from gm_console.rules.core.subjects import Place, Subject
from gm_console.rules.core.time import Today
from gm_console.rules.core.whereabouts import place_of
from gm_console.rules.heroes.sheet import FieldSet
from gm_console.rules.notebook.notes import Note
from gm_console.rules.notebook.story import StoryTold
from gm_console.rules.notebook.writing import CardEdited, Hidden, PageAdded, Written
from gm_console.rules.people.ties import ties_of
from gm_console.rules.road.camp import Camped
from gm_console.rules.road.days import Arrived, Passed
from gm_console.rules.road.journey import Departed
from gm_console.rules.road.parting import Stopped
from gm_console.rules.road.places import PutAt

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
    wants: str = ""
    ties: list[tuple[str, str, str]] = field(default_factory=list)
    rooms: list[Subject] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    named_in: list[Note] = field(default_factory=list)
    hidden: bool = False
    body: Body | None = None
    has_all_texts: bool = True


def dossier(binder: Binder, subject: Subject, deeds: list[Deed]) -> Dossier:
    state, card = binder.state, card_of(binder.state, subject)
    parts = parts_of(state, subject)
    history = _history(parts, deeds)
    people = _heroes_at(state, parts)
    for part in parts:
        if link := {"place": "at", "community": "community"}.get(part.role):
            people += [each for each in state.npcs.where(link, part.id) if each not in people]
    found = Dossier(
        name=subject.name,
        roles=[part.role for part in parts],
        public=readable(binder.text(card.public)),
        status=getattr(subject, "status", "alive"),
        place=state.places.get(getattr(parts[0], "within", None) or getattr(subject, "at", None)),
        community=state.find(getattr(subject, "community", None)),
        people=people,
        bonds=[(hero.name, b.value, b.phrase) for hero, b in _bonds_with(state, parts)],
        backlinks=binder.backlinks(subject),
        history=history,
        meetings=_meetings(state, parts, history),
        secret=readable(binder.text(card.secret)),
        aliases=card.aliases,
        wants=next(filter(None, (getattr(part, "wants", "") for part in parts)), ""),
        ties=ties_of(state, [part.id for part in parts]),
        rooms=list(state.places.where("within", parts[0].id)),
        notes=[note for part in parts if (note := getattr(part, "note", ""))],
        named_in=binder.notes_naming(subject, notes_in(state, deeds))[:_MOST_NOTES],
        hidden=is_hidden(state, subject),
        has_all_texts=binder.has_all(card),
    )
    if isinstance(subject, Member):
        found.place = place_of(state, subject)
    if isinstance(subject, Npc) and subject.hp is not None:
        found.body = subject.as_foe()
    elif isinstance(subject, Fighter):
        found.body = subject.body
    return found


def players_dossier(binder: Binder, subject: Subject, deeds: list[Deed]) -> Dossier | None:
    """None for a card that they do not know of."""
    state, known = binder.state, Knowledge(binder.state)
    gone = set(known.hidden).union(*(event.ends for deed in deeds for event in deed.events))
    if subject.id in gone:
        return None
    parts = [known.as_known(part) for part in parts_of(state, subject) if part.id not in gone]
    history, ids = [], {part.id for part in parts}
    for deed in _history(parts, deeds):
        told = (seen for event in deed.events if (seen := known.told(event, gone)))
        # A line of story may link to the card under words that hide whom it means.
        if events := [e for e in told if not isinstance(e, StoryTold) or ids & set(e.about)]:
            where = deed.where and deed.where.for_players(gone)
            history.append(deed._replace(events=events, where=where))
    backlinks = (each for each in binder.backlinks(subject) if each.id not in gone)
    return Dossier(
        name=subject.name,
        roles=[part.role for part in parts],
        public=known.card_text(binder, subject),
        status=known.status_of(subject),
        place=known.place_of(subject),
        people=[*_heroes_at(state, parts), *known.last_met_at(parts[0].id)],
        bonds=[(hero.name, b.value, "") for hero, b in _bonds_with(state, parts) if b.value],
        backlinks=[each for each in backlinks if _links_openly(binder, each, parts)],
        history=history,
        meetings=_meetings(state, parts, history),
    )


def _links_openly(binder: Binder, source: Subject, parts: list[Subject]) -> bool:
    """By the very name that players know: an alias or other words would say who is meant."""
    text = binder.text(card_of(binder.state, source).public)
    return fold(parts[0].name) in (fold(bare_target(link)) for link in public_links(text))


def _heroes_at(state: GameState, parts: list[Subject]) -> list[Subject]:
    heroes = [hero for hero in state.party if place_of(state, hero) == parts[0]]
    return [*heroes, *state.allies_with([hero.id for hero in heroes])]


def _bonds_with(state: GameState, parts: list[Subject]) -> Iterator[tuple[Hero, Bond]]:
    ids = {part.id for part in parts}
    for hero in state.heroes:
        yield from ((hero, b) for b in hero.bonds if b.other in ids and (b.value or b.phrase))


def _meetings(state: GameState, parts: list[Subject], history: list[Deed]) -> list[Deed]:
    """Or, of a place, the heroes' visits."""
    ids, heroes = {part.id for part in parts}, {hero.id for hero in state.heroes}

    def is_meeting(event: Event) -> bool:
        if not isinstance(parts[0], Place):
            return any(one.id in ids - heroes for one in met_in(event))
        if isinstance(event, PutAt):
            return not heroes.isdisjoint(event.about)
        return isinstance(event, _VISITS)

    return [deed for deed in history if any(map(is_meeting, deed.events))]


def _history(parts: list[Subject], deeds: list[Deed]) -> list[Deed]:
    """A hero is in nearly everything, and so their card keeps only what a recap would tell."""
    ids, is_hero, history = {part.id for part in parts}, isinstance(parts[0], Hero), []
    for deed in (deed for deed in deeds if ids & deed.about):
        events: list[Event] = []
        today = deed.today
        for event in deed.events:
            if isinstance(event, Today) and not events:
                today = event
            is_its_own = not ids.isdisjoint(event.about) and not isinstance(event, _CLERICAL)
            if is_its_own and (event.section or not is_hero):
                events.append(event)
        if events:
            history.append(deed._replace(events=events, today=today))
    return history
