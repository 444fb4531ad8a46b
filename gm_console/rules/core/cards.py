"""What is written about anyone or anything. The text itself is kept apart, by its key."""

import hashlib
from functools import partial
from typing import Literal, NamedTuple, Self

from pydantic import Field

from gm_console.rules.core import limits
from gm_console.rules.core.base import Keyed
from gm_console.rules.core.characters import Foe
from gm_console.rules.core.facet import Facet, SharedFacet
from gm_console.rules.core.identities import key_of
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.register import Keyring
from gm_console.rules.core.state import GameState
from gm_console.rules.core.subjects import Hideable, Subject
from gm_console.rules.core.turn import Turn

CardPart = Literal["public", "secret"]


class Passage(NamedTuple):
    key: str
    size: int
    action: int
    """When it was written, which tells whom a link meant if a name has changed hands since."""

    @classmethod
    def of(cls, text: str, action: int = 0) -> Self:
        return cls(hashlib.sha256(text.encode()).hexdigest()[:16], len(text), action)


class Card(Keyed):
    """Its id is its subject's."""

    public: list[Passage] = Field(default_factory=list)
    secret: list[Passage] = Field(default_factory=list)
    aliases: list[str] = Field(default_factory=list)
    former: list[tuple[str, int]] = Field(default_factory=list)
    """Earlier names, each with the action that ended it."""
    file: str = ""
    """The GM's own file that it was last read from, by its path from the saves folder."""
    home: str = ""
    """The same file, by its path from the top of the folder that was read."""
    seen: list[str] = Field(default_factory=list)
    """An `imprint` of each text and property that the file then had."""
    other_files: dict[str, list[str]] = Field(default_factory=dict)
    """The same for any other file that it was read from."""

    @property
    def files(self) -> dict[str, list[str]]:
        return self.other_files | ({self.file: self.seen} if self.file else {})

    @property
    def size(self) -> int:
        return sum(passage.size for passage in (*self.public, *self.secret))


CARDS: SharedFacet[Keyring[Card]] = SharedFacet("cards", list[Card], partial(Keyring[Card], Card))
FILE_KINDS = Facet[dict[str, str]]("file_kinds", dict[str, str], {}, bulky=True)
"""What the GM has said that a file is. One that was unticked, or removed in play, has no kind."""


def imprint(*what: object) -> str:
    """Enough to tell later whether a file still says the same."""
    return Passage.of(repr(what)).key[:8]


def parts_of(state: GameState, subject: Subject) -> list[Subject]:
    """Those who share its card: a place and then the community of that name, or only itself."""
    if subject.role not in ("place", "community"):
        return [subject]
    place, folk = state.places.named(subject.name), state.npcs.named(subject.name)
    return [each for each in (place, folk) if each and each.role in ("place", "community")] or [
        subject
    ]


def card_of(state: GameState, subject: Subject) -> Card:
    parts = parts_of(state, subject)
    cards = [card for part in parts if (card := CARDS.of(state).get(part.id))]
    if len(cards) < 2:
        return cards[0] if cards else Card(id=parts[0].id)
    lists = ("public", "secret", "aliases", "former")
    return cards[0].model_copy(
        update={n: getattr(cards[0], n) + getattr(cards[1], n) for n in lists}
    )


def check_size(name: str, size: int) -> None:
    if size > limits.CARD:
        raise Refusal("card_limit", name=name, limit=limits.CARD)


def keep_card(state: GameState, subject: Subject, card: Card) -> None:
    check_size(subject.name, card.size)
    cards = CARDS.of(state)
    for part in parts_of(state, subject):
        cards = cards if part.id == card.id else cards.without(part.id)
    CARDS.set(state, cards.with_(card))


def add_passage(turn: Turn, subject: Subject, part: CardPart, text: str) -> None:
    card = card_of(turn.state, subject)
    passages = [*getattr(card, part), Passage.of(text, turn.number)]
    keep_card(turn.state, subject, card.model_copy(update={part: passages}))


def drop_card(state: GameState, subject: Subject) -> None:
    """Before its subject is removed. A card that is shared stays with the other."""
    others = [part for part in parts_of(state, subject) if part.id != subject.id]
    if others and CARDS.of(state).get(subject.id):
        keep_card(state, subject, card_of(state, subject).model_copy(update={"id": others[0].id}))
    elif not others and (files := card_of(state, subject).files):
        FILE_KINDS.of(state).update(dict.fromkeys(files, ""))
    CARDS.set(state, CARDS.of(state).without(subject.id))


def is_hidden(state: GameState, subject: Subject) -> bool:
    return all(getattr(part, "hidden", False) for part in parts_of(state, subject))


def set_hidden(state: GameState, subject: Subject, hidden: bool) -> None:
    for part in parts_of(state, subject):
        if isinstance(part, Foe):
            state.edit(part, hidden=hidden, lurking=hidden)
        elif isinstance(part, Hideable) and part.hidden != hidden:
            state.edit(part, hidden=hidden)


def card_taken_up(state: GameState, name: str, role: str) -> Hideable | None:
    """The card that someone or somewhere new would come into."""
    twin = {"place": state.npcs.named(name), "community": state.places.named(name)}.get(role)
    return twin if twin and twin.role != "npc" else state.pages.named(name)


def starts_hidden(turn: Turn, name: str, role: str, asked: bool | None = None) -> bool:
    """Unless the GM says otherwise, only what takes up a card that players know is known."""
    if asked is not None:
        return asked
    card = card_taken_up(turn.state, name, role)
    return card.hidden if card else not turn.makes_known


def id_for_new(turn: Turn, role: str, name: str) -> str:
    """A page of that name was about this very person or place, and becomes their card."""
    if (page := turn.identities.find(key_of(role, name), turn.state.pages, name)) is None:
        return turn.new_id(role, name)
    turn.state.pages = turn.state.pages.without(page.id)
    return page.id
