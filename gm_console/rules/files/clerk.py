"""The people, places and pages that files describe."""

from typing import Any, Literal

from pydantic import Field

from gm_console.rules.core.base import Model
from gm_console.rules.core.cards import (
    Card,
    CardPart,
    Passage,
    card_of,
    imprint,
)
from gm_console.rules.core.characters import Npc, Stash
from gm_console.rules.core.facet import FACETS
from gm_console.rules.core.fields import THINGS
from gm_console.rules.core.identities import key_of
from gm_console.rules.core.names import fold
from gm_console.rules.core.register import Register
from gm_console.rules.core.sightings import keep_belief
from gm_console.rules.core.state import REGISTER_OF
from gm_console.rules.core.subjects import Hideable, NotePage, Place, Subject
from gm_console.rules.core.turn import Turn
from gm_console.rules.files.mapping import ROAD_TO, FiledRoad, lengths_fact, put_on_map, road_of
from gm_console.rules.notebook.pictures import PICTURES
from gm_console.rules.road.roads import ROADS

CardKind = Literal["npc", "community", "place", "page", "hero"]
WHOLE_TEXT, ONE_PASSAGE = _TEXT_MARKS = ("whole", "passage")


class Filed(Model):
    """One file, with keys in place of its texts."""

    name: str
    file: str = ""
    home: str = ""
    card: str | None = None
    """The id of the card that it is known to belong to."""
    follows: str | None = None
    """Which of that card's files it is a later version of: none if empty, the last if not given."""
    kinds: list[CardKind] = Field(default_factory=list)
    """Empty if the file does not say."""
    texts: dict[CardPart, Passage]
    facts: dict[str, bool | int | str] = Field(default_factory=dict)
    """Fields of its subject, such as `hp`. A `place` or a `community` is given by its name."""
    refers: dict[str, str] = Field(default_factory=dict)
    """The card's name, where a fact gives it another way. It is empty for a person."""
    picture: str = ""
    """As it is stored, if the fact of that name is news."""
    aliases: list[str] = Field(default_factory=list)
    old: list[str] = Field(default_factory=list)
    """Imprints of what the file only repeats from the card, which is therefore no news."""

    def imprints_before(self, card: Card) -> list[str]:
        return card.seen if self.follows is None else card.files.get(self.follows, [])

    @property
    def imprints(self) -> list[str]:
        texts = ((how, part, each.key) for part, each in self.texts.items() for how in _TEXT_MARKS)
        return [imprint(*each) for each in (*self.facts.items(), *texts)]


def _in_keeping(npc: Npc, said: dict[str, Any]) -> dict[str, Any]:
    """HP, its maximum and the status, made to agree with whichever of them the file gave."""
    if npc.hp is None and npc.max_hp is None:
        return {}
    hp = (npc.max_hp or 1) if npc.hp is None else npc.hp
    hp = min(hp, said["max_hp"]) if "max_hp" in said and "hp" not in said else hp
    if "status" in said:
        hp = max(1, hp) if npc.status == "alive" else 0
    return {"hp": hp, "max_hp": max(1, hp, npc.max_hp or 0), "status": "alive" if hp else "dead"}


def _keeping_wounds(npc: Npc, filed: Filed, said: dict[str, Any]) -> dict[str, Any]:
    """A file that shows no wounds gives only a maximum, so it heals and raises nobody."""
    most = filed.facts.get("max_hp", filed.facts.get("hp"))
    if npc.hp is None or not npc.max_hp or not isinstance(most, int) or not most:
        return said
    is_told_to_heal = "max_hp" in filed.facts and "max_hp" not in said
    if is_told_to_heal or filed.facts.get("hp", most) != most or not said.keys() & {"hp", "max_hp"}:
        return said
    return said | {"max_hp": most, "hp": npc.hp and max(1, npc.hp + most - npc.max_hp)}


class Clerk:
    """Gathers the people, places and pages that are made or changed, to put them in at once."""

    def __init__(self, turn: Turn) -> None:
        self._turn, self._state = turn, turn.state
        self._pending: dict[tuple[str, str], Hideable] = {}
        self._retyped: set[str] = set()
        self.made: set[str] = set()
        self._changed: set[str] = set()
        self._rooms: dict[str, str] = {}
        self._roads: list[FiledRoad] = []
        self._closed: list[tuple[str, str]] = []
        self._listed: set[frozenset[str]] = set()

    def _known(self, shelf: str, name: str) -> Subject | None:
        state = self._state
        if pending := self._pending.get((shelf, fold(name))):
            return pending
        found: Subject | None
        found = self._turn.identities.find(key_of(shelf, name), FACETS[shelf].of(state), name)
        if not found:
            return state.named(name) if shelf == "npcs" else None
        if shelf == "pages" and found.id in self._retyped:
            return None
        return self._pending.get((shelf, fold(found.name)), found)

    def subjects_for(self, filed: Filed) -> list[Subject]:
        state = self._state
        own = state.subject(filed.card) if filed.card and state.has(filed.card) else None
        name = own.name if own else filed.name
        kinds = [kind for kind in filed.kinds if kind in ("npc", "community", "place")]
        if subjects := [each for kind in kinds if (each := self._reach(kind, name))]:
            return subjects
        if own and own.id not in self._retyped:
            return [self._pending.get((REGISTER_OF.get(own.role, ""), fold(name)), own)]
        shelves = (
            ("pages", "npcs", "places") if "page" in filed.kinds else ("npcs", "places", "pages")
        )
        known = (self._known(shelf, name) for shelf in shelves)
        subject = next((each for each in known if each and not isinstance(each, Stash)), None)
        return [subject or self._make("page", name)]

    def _reach(self, kind: str, name: str) -> Subject | None:
        known = self._known(REGISTER_OF[kind], name)
        return None if isinstance(known, Stash) else known or self._make(kind, name)

    def _make(self, kind: str, name: str) -> Hideable:
        """It is hidden, unless it takes up a card that players know of."""
        page = self._known("pages", name)
        twin = self._known("npcs" if kind == "place" else "places", name)
        is_shared = twin and {kind, twin.role} == {"place", "community"}
        hidden = getattr(twin if is_shared else page, "hidden", True)
        key = key_of(REGISTER_OF[kind], name)
        id = page.id if page else self._turn.identities.new(key, self._state.has)
        self._turn.identities.kept[key] = id
        if page:
            self._retyped.add(id)
            self._pending.pop(("pages", fold(page.name)), None)
        else:
            self.made.add(id)
        values: dict[str, Any] = {"id": id, "name": name, "hidden": hidden}
        made: Hideable
        if kind in THINGS:
            made = Place(**values) if kind == "place" else NotePage(**values)
        else:
            made = Npc.model_validate(values | {"role": kind})
        self._pending[REGISTER_OF[kind], fold(name)] = made
        return made

    def known_imprints(self, filed: Filed, subject: Subject) -> set[str]:
        """What the file said before, which must not undo what has been played since."""
        if subject.id in self.made:
            return set()
        return {*filed.old, *filed.imprints_before(card_of(self._state, subject))}

    def describe(self, filed: Filed, subjects: list[Subject]) -> None:
        for subject in (each for each in subjects if isinstance(each, Hideable)):
            known = self.known_imprints(filed, subject)
            said = {
                key: value for key, value in filed.facts.items() if imprint(key, value) not in known
            }
            names = {key: str(said.pop(key, "")) for key in ("place", "community")}
            links = {key: filed.refers.get(name, name) for key, name in names.items()}
            facts: dict[str, Any] = {
                k: v for k, v in said.items() if k in type(subject).model_fields
            }
            if isinstance(subject, Npc) and subject.role == "npc":
                place, folk = (self._reach(*link) if link[1] else None for link in links.items())
                facts |= {"at": place.id} if place else {}
                facts |= {"community": folk.id} if folk and folk.role == "community" else {}
                facts = _keeping_wounds(subject, filed, facts)
                facts |= _in_keeping(subject.model_copy(update=facts), facts)
            if isinstance(subject, Npc) and facts.get("status", subject.status) != subject.status:
                # What a file says has not been played, so players believe what they did.
                keep_belief(self._state, subject.id, subject.status, facts["status"])
            if (changed := subject.model_copy(update=facts)) != subject:
                self._pending[REGISTER_OF[subject.role], fold(subject.name)] = changed
            if isinstance(subject, Place):
                self._note_ways(filed, subject, known)
        if filed.picture:
            PICTURES.of(self._state)[subjects[0].id] = filed.picture
            self._changed.add(subjects[0].id)

    def _note_ways(self, filed: Filed, place: Place, known: set[str]) -> None:
        for key, value in filed.facts.items():
            written = str(value) if key == "in" else key.removeprefix(ROAD_TO)
            name, is_news = filed.refers.get(written, written), imprint(key, value) not in known
            if not (name and (key == "in" or key.startswith(ROAD_TO))):
                continue
            other = self._reach("place", name) if is_news else self._known("places", name)
            if other and key != "in":
                self._listed.add(frozenset((place.id, other.id)))
            if other and is_news:
                self._changed.add(place.id)
                if key == "in":
                    self._rooms[place.id] = other.id
                else:
                    self._roads.append(road_of(place.id, other.id, str(value)))
        for to, road in ROADS.of(self._state).roads_from(place.id).items() if known else ():
            key = ROAD_TO + self._state.subject(to).name
            if (
                key not in filed.facts
                and imprint(key, lengths_fact(road.days, road.spirit)) in known
            ):
                self._closed.append((place.id, to))
                self._changed.add(place.id)

    def finish(self) -> set[str]:
        """Returns the ids of all that were made or changed."""
        state = self._state
        state.pages = Register(
            NotePage, [row for row in state.pages.rows if row["id"] not in self._retyped]
        )
        for shelf in set(REGISTER_OF.values()):
            own = (each for (name, _), each in self._pending.items() if name == shelf)
            FACETS[shelf].set(state, FACETS[shelf].of(state).with_all(own))
        if self._rooms or self._roads or self._closed:
            closed = [ends for ends in self._closed if frozenset(ends) not in self._listed]
            put_on_map(self._turn, self._rooms, self._roads, closed)
        return {each.id for each in self._pending.values()} | self._changed
