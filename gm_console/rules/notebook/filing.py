"""Filing the GM's own notes as cards: many at once, and none twice."""

from typing import Annotated, Any, Literal

from pydantic import Field

from gm_console.rules.core import limits
from gm_console.rules.core.base import Model
from gm_console.rules.core.cards import CARDS, Card, Passage, card_of, parts_of
from gm_console.rules.core.characters import Npc, Stash
from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event
from gm_console.rules.core.facet import FACETS
from gm_console.rules.core.fields import THINGS, Switch, Words
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.register import Register
from gm_console.rules.core.state import REGISTER_OF
from gm_console.rules.core.subjects import Hideable, NotePage, Place, Subject
from gm_console.rules.core.turn import Turn

CardKind = Literal["npc", "community", "place", "page", "hero"]


class Filed(Model):
    """One file, with keys in place of its texts."""

    name: str
    kinds: list[CardKind] = Field(default_factory=list)
    """None if the file does not say."""
    secret: Passage
    public: Passage | None = None
    """Only a file that marks its parts has this, and it then replaces the card's whole text."""
    aliases: list[str] = Field(default_factory=list)
    place: str = ""
    community: str = ""
    facts: dict[str, bool | int | str] = Field(default_factory=dict)
    """Fields of its subject, such as `hidden` or `hp`."""


class NotesFiled(Event, kind="notes_filed", tone="cool"):
    new: int
    updated: int
    same: int


class EditsKept(Event, kind="edits_kept", tone="warn"):
    names: list[str]


class FileNotes(Command):
    """Typed with a path. The files are read before it is applied."""

    verb = "notes"
    positional = ("file",)
    is_play = False

    file: Annotated[str, Words(source="files")]
    out: Switch = False
    """Whether to write the cards to that folder instead."""
    filed: list[Filed] = Field(default_factory=list, repr=False)
    texts: list[str] = Field(default_factory=list, exclude=True, repr=False)

    def long_texts(self) -> list[str]:
        return self.texts

    def apply(self, turn: Turn) -> None:
        clerk = _Clerk(turn)
        # Those that say what they are come first, since the others may turn out to be them.
        filed = sorted(self.filed, key=lambda each: not each.kinds)
        found = [clerk.subjects_for(each) for each in filed if each.kinds]
        for each, subjects in zip(filed, found, strict=False):
            clerk.describe(each, subjects)
        for each in filed[len(found) :]:
            found.append(clerk.subjects_for(each))
            clerk.describe(each, found[-1])
        changed = clerk.finish()
        self._write(
            turn, dict(zip((each[0].id for each in found), filed, strict=True)), clerk.made, changed
        )

    def _write(
        self, turn: Turn, filed: dict[str, Filed], made: set[str], changed: set[str]
    ) -> None:
        state, cards, edited = turn.state, [], []
        for id, each in filed.items():
            subject = state.subject(id)
            old = card_of(state, subject)
            card = _with_text(old, each, turn.number)
            if card.size > limits.CARD:
                raise Refusal("card_limit", name=subject.name, limit=limits.CARD)
            if card != old:
                changed.add(id)
                cards.append(card)
                # A card that two share is kept under one of them.
                cards += [
                    Card(id=p.id)
                    for p in parts_of(state, subject)
                    if p.id != card.id and CARDS.of(state).get(p.id)
                ]
            if (
                old.source
                and each.public is None
                and card.source != old.source
                and old.source not in {p.key for p in old.secret}
            ):
                edited.append(subject.name)
        CARDS.set(state, CARDS.of(state).with_all(cards))
        new, updated = len(made & filed.keys()), len((changed - made) & filed.keys())
        turn.say(NotesFiled(new=new, updated=updated, same=len(filed) - new - updated))
        if edited:
            turn.say(EditsKept(names=edited))


def _with_text(card: Card, filed: Filed, action: int) -> Card:
    """A plain file takes the place of its earlier self, and leaves what was written in play."""

    def fresh(passage: Passage, old: list[Passage]) -> list[Passage]:
        if [each.key for each in old] == [passage.key]:
            return old
        return [passage._replace(action=action)] if passage.size else []

    aliases = list(dict.fromkeys([*card.aliases, *filed.aliases]))
    changes: dict[str, Any] = {"aliases": aliases}
    if filed.public is not None:
        changes |= {
            "public": fresh(filed.public, card.public),
            "secret": fresh(filed.secret, card.secret),
        }
    elif filed.secret.key != card.source:
        others = [each for each in card.secret if each.key not in (card.source, filed.secret.key)]
        changes |= {
            "secret": fresh(filed.secret, []) + others,
            "source": filed.secret.key * bool(filed.secret.size),
        }
    return card.model_copy(update=changes)


class _Clerk:
    """Gathers the people, places and pages that are made or changed, to put them in at once."""

    def __init__(self, turn: Turn) -> None:
        self._turn, self._state = turn, turn.state
        self._pending: dict[tuple[str, str], Hideable] = {}
        self._retyped: set[str] = set()
        self.made: set[str] = set()

    def _known(self, shelf: str, name: str) -> Subject | None:
        state = self._state
        if pending := self._pending.get((shelf, fold(name))):
            return pending
        if shelf == "npcs":
            return state.named(name)
        found = state.places.named(name) if shelf == "places" else state.pages.named(name)
        return None if found and found.id in self._retyped and shelf == "pages" else found

    def subjects_for(self, filed: Filed) -> list[Subject]:
        kinds = [kind for kind in filed.kinds if kind in ("npc", "community", "place")]
        subjects = [each for kind in kinds if (each := self._reach(kind, filed.name))]
        shelves = (
            ("pages", "npcs", "places") if "page" in filed.kinds else ("npcs", "places", "pages")
        )
        known = (self._known(shelf, filed.name) for shelf in shelves)
        subject = next((each for each in known if each and not isinstance(each, Stash)), None)
        return subjects or [subject or self._make("page", filed.name)]

    def _reach(self, kind: str, name: str) -> Subject | None:
        known = self._known(REGISTER_OF[kind], name)
        return None if isinstance(known, Stash) else known or self._make(kind, name)

    def _make(self, kind: str, name: str) -> Hideable:
        """It is hidden, unless it takes up a card that players know of."""
        page = self._known("pages", name)
        twin = self._known("npcs" if kind == "place" else "places", name)
        is_shared = twin and {kind, twin.role} == {"place", "community"}
        hidden = getattr(twin if is_shared else page, "hidden", True)
        id = page.id if page else self._turn.new_id()
        if page:
            self._retyped.add(id)
            self._pending.pop(("pages", fold(name)), None)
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

    def describe(self, filed: Filed, subjects: list[Subject]) -> None:
        for subject in subjects:
            if not isinstance(subject, Hideable):
                continue
            facts: dict[str, Any] = {
                k: v for k, v in filed.facts.items() if k in type(subject).model_fields
            }
            if subject.role == "npc":
                place = self._reach("place", filed.place) if filed.place else None
                folk = self._reach("community", filed.community) if filed.community else None
                facts |= {"at": place.id} if place else {}
                facts |= {"community": folk.id} if folk and folk.role == "community" else {}
            if (changed := subject.model_copy(update=facts)) != subject:
                self._pending[REGISTER_OF[subject.role], fold(subject.name)] = changed

    def finish(self) -> set[str]:
        """Returns the ids of all that were made or changed."""
        state = self._state
        state.pages = Register(
            NotePage, [row for row in state.pages.rows if row["id"] not in self._retyped]
        )
        for shelf in set(REGISTER_OF.values()):
            own = (each for (name, _), each in self._pending.items() if name == shelf)
            FACETS[shelf].set(state, FACETS[shelf].of(state).with_all(own))
        return {each.id for each in self._pending.values()}
