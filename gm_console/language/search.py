"""Finding cards, notes and past actions by any words of them, in any case or declension."""

import re
import time
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from gm_console.engine.campaign import Campaign
from gm_console.engine.chronicle import notes_in
from gm_console.engine.links import Binder, subjects, unlinked
from gm_console.language.likeness import lenient
from gm_console.language.russian import stems
from gm_console.rules.combat.scenes import SCENES
from gm_console.rules.core.cards import CARDS, card_of, parts_of
from gm_console.rules.core.characters import Fighter
from gm_console.rules.core.subjects import Subject
from gm_console.rules.files.prepared import PREPARED
from gm_console.rules.notebook.notes import notes_at_hand
from gm_console.rules.road.groups import groups, tonight_at
from gm_console.text.catalogue import Wording
from gm_console.text.scenes import troops_text
from gm_console.text.sentences import line

_LINE_BEFORE = 24
"""How much of a long line is kept before the match."""


class Finding(NamedTuple):
    kind: Literal["name", "card", "note", "scene", "action"]
    key: str
    """The card's id, the note's text, the scene's name or the action's number."""
    title: str
    line: str = ""
    role: str = ""
    is_here: bool = False
    is_secret: bool = False


class Query:
    def __init__(self, typed: str) -> None:
        self.text = lenient(typed)
        self._words = [(word, stems(word)) for word in self.text.split()]
        roots = (_shared_start(word, own) for word, own in self._words)
        self.root = max(roots, key=len, default="")
        """All that fits holds it. Among thousands, that is far quicker to look for."""
        self._patterns = [
            re.compile("|".join([re.escape(word), *(rf"\b{re.escape(s)}\w{{0,3}}\b" for s in own)]))
            for word, own in self._words
        ]

    def fits(self, folded: str) -> bool:
        """Whether all the words are there. The plain look comes first, being far quicker."""
        for (word, own), pattern in zip(self._words, self._patterns, strict=True):
            if word not in folded and not (
                any(s in folded for s in own) and pattern.search(folded)
            ):
                return False
        return True

    def line_in(self, text: str) -> str:
        """The line with the most of the words, from shortly before the first of them."""
        best: list[int] = []
        shown = ""
        for words in map(str.split, unlinked(text).replace("**", "").splitlines()):
            folded = lenient(" ".join(words))
            starts = [found.start() for each in self._patterns if (found := each.search(folded))]
            if len(starts) > len(best):
                best, shown = starts, " ".join(words)
        cut = shown.rfind(" ", 0, max(0, min(best, default=0) - _LINE_BEFORE)) + 1
        return f"…{shown[cut:]}" if cut else shown


def _shared_start(word: str, others: Collection[str]) -> str:
    while not all(other.startswith(word) for other in others):
        word = word[:-1]
    return word


class _Indexed(NamedTuple):
    subject: Subject
    name: str
    """Folded, as are its other and earlier names."""
    aliases: str
    is_here: bool


class Search:
    """For one state. Names are found at once, and texts and actions as far as `read` has got."""

    def __init__(self, campaign: Campaign, t: Wording) -> None:
        self._campaign, self._t, self._state = campaign, t, campaign.state
        self._binder = Binder(campaign.state, campaign.texts)
        self._texts: list[tuple[_Indexed, str]] = []
        self._actions: list[tuple[int, str, str]] = []
        self._notes = notes_at_hand(self._state)
        self._titles = {row["ref"]: row["name"] for row in PREPARED.of(self._state).rows}
        self._reading = self._read()
        self.is_whole = False

    @cached_property
    def _cards(self) -> list[_Indexed]:
        state = self._state
        here = {group.place.id for group in groups(state) if group.place}
        here |= {place.id for hero in state.party if (place := tonight_at(state, hero))}
        here |= {npc.id for id in here for npc in parts_of(state, state.subject(id))}
        aliases = {
            row["id"]: " ".join([*row["aliases"], *(name for name, _ in row["former"])])
            for row in CARDS.of(state).rows
        }
        cards = (
            _Indexed(
                each, lenient(each.name), lenient(aliases.get(each.id, "")), _is_here(each, here)
            )
            for each in subjects(state)
        )
        return sorted(cards, key=lambda each: (not each.is_here, each.name))

    def _read(self) -> Iterator[None]:
        for each in self._cards:
            self._texts.append(
                (each, f"{each.name} {lenient(' '.join(self._parts(each.subject)))}")
            )
            yield
        chronicle = self._campaign.chronicle
        while (deeds := chronicle.read(0.005))[len(self._actions) :] or not chronicle.is_whole:
            for deed in deeds[len(self._actions) :]:
                told = line(self._t, deed.events)
                self._actions.append((deed.number, told, lenient(told)))
                yield
        self._notes = list(notes_in(self._state, deeds))

    @property
    def has_texts(self) -> bool:
        return len(self._texts) == len(self._cards)

    def _parts(self, subject: Subject) -> tuple[str, str, str]:
        card = card_of(self._state, subject)
        notes = (getattr(part, "note", "") for part in parts_of(self._state, subject))
        return self._binder.text(card.public), "\n".join(notes), self._binder.text(card.secret)

    def read(self, seconds: float | None = None) -> None:
        deadline = None if seconds is None else time.monotonic() + seconds
        for _ in self._reading:
            if deadline and time.monotonic() > deadline:
                return
        self.is_whole = True

    def names(self, query: Query) -> Iterator[Finding]:
        """Those whose name begins so, then those with a word that does, then the rest."""
        root = query.root
        near = (each for each in self._cards if root in each.name or root in each.aliases)
        found = [each for each in near if query.fits(f"{each.name} {each.aliases}")]
        found.sort(
            key=lambda each: (
                each.name != query.text,
                f" {query.text}" not in f" {each.name} {each.aliases}",
                not each.is_here,
                not each.name.startswith(query.text),
            )
        )
        for each in found:
            yield self._finding("name", each, getattr(each.subject, "note", ""))

    def cards(self, query: Query) -> Iterator[Finding]:
        for each, text in self._texts:
            if (
                query.root in text
                and query.fits(text)
                and not query.fits(f"{each.name} {each.aliases}")
            ):
                public, note, secret = self._parts(each.subject)
                shown = query.line_in("\n".join([public, note, secret]))
                is_secret = bool(secret) and shown != query.line_in("\n".join([public, note]))
                yield self._finding("card", each, shown)._replace(is_secret=is_secret)

    def _finding(self, kind: Literal["name", "card"], each: _Indexed, line: str) -> Finding:
        subject = each.subject
        return Finding(kind, subject.id, subject.name, line, subject.role, each.is_here)

    def notes(self, query: Query) -> Iterator[Finding]:
        for note in self._notes:
            if query.fits(lenient(f"{self._titles.get(note.text, '')} {note.text}")):
                yield Finding(
                    "note",
                    note.text,
                    "",
                    query.line_in(note.text) or note.text,
                    is_secret=note.secret,
                )

    def scenes(self, query: Query) -> Iterator[Finding]:
        for scene in SCENES.of(self._state):
            text = "\n".join([scene.text, scene.secrets, troops_text(self._t, scene)])
            if query.fits(lenient(f"{scene.name} {text}")):
                yield Finding("scene", scene.name, scene.name, query.line_in(text))

    def actions(self, query: Query) -> Iterator[Finding]:
        for number, told, folded in self._actions:
            if query.root in folded and query.fits(folded):
                yield Finding("action", str(number), str(number), query.line_in(told))


def _is_here(subject: Subject, here: set[str]) -> bool:
    links = (subject.id, getattr(subject, "at", None) or getattr(subject, "community", None))
    return isinstance(subject, Fighter) or not here.isdisjoint(links)
