"""Filing the GM's own notes as cards: many at once, and none twice."""

from typing import Annotated, Any

from pydantic import Field

from gm_console.rules.core.cards import (
    CARDS,
    FILE_KINDS,
    Card,
    card_of,
    check_size,
    imprint,
    parts_of,
)
from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event
from gm_console.rules.core.fields import Switch, Words
from gm_console.rules.core.turn import Turn
from gm_console.rules.files.clerk import ONE_PASSAGE, WHOLE_TEXT, Clerk, Filed
from gm_console.rules.files.prepared import FiledThing, Preparer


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
    players: Switch = False
    """Whether to write only what players know."""
    filed: list[Filed] = Field(default_factory=list)
    things: list[FiledThing] = Field(default_factory=list)
    kinds: dict[str, str] = Field(default_factory=dict)
    """What the GM has said that files are, to be remembered."""
    texts: list[str] = Field(default_factory=list, exclude=True)
    choices: dict[str, str] | None = Field(default=None, exclude=True)
    """The same by their paths in the folder, once the GM has seen what was found."""

    def long_texts(self) -> list[str]:
        return self.texts

    def apply(self, turn: Turn) -> None:
        if self.kinds:
            FILE_KINDS.of(turn.state).update(self.kinds)
        if self.filed or not self.things:
            self._file_cards(turn)
        if self.things:
            Preparer(turn).file_all(self.things)

    def _file_cards(self, turn: Turn) -> None:
        clerk = Clerk(turn)
        # Those that say what they are come first, since the others may turn out to be them.
        filed = sorted(self.filed, key=lambda each: not each.kinds)
        found = [clerk.subjects_for(each) for each in filed if each.kinds]
        for each, subjects in zip(filed, found, strict=False):
            clerk.describe(each, subjects)
        for each in filed[len(found) :]:
            found.append(clerk.subjects_for(each))
            clerk.describe(each, found[-1])
        self._write(turn, dict(zip((each[0].id for each in found), filed, strict=True)), clerk)

    def _write(self, turn: Turn, filed: dict[str, Filed], clerk: Clerk) -> None:
        state, changed = turn.state, clerk.finish()
        cards, both = [], []
        for id, each in filed.items():
            subject = state.subject(id)
            old = card_of(state, subject)
            card = _with_texts(old, each, clerk.known_imprints(each, subject), turn.number)
            check_size(subject.name, card.size)
            if (card.public, card.secret, card.aliases) != (old.public, old.secret, old.aliases):
                changed.add(id)
                if _keeps_both(old, card):
                    both.append(subject.name)
            # A card that two share is kept under one of them.
            twins = (part.id for part in parts_of(state, subject) if part.id != card.id)
            cards += [card, *(Card(id=twin) for twin in twins if CARDS.of(state).get(twin))]
        CARDS.set(state, CARDS.of(state).with_all(cards))
        new, updated = len(clerk.made & filed.keys()), len((changed - clerk.made) & filed.keys())
        turn.say(NotesFiled(new=new, updated=updated, same=len(filed) - new - updated))
        if both:
            turn.say(EditsKept(names=both))


def _with_texts(card: Card, filed: Filed, known: set[str], action: int) -> Card:
    """A text that the file has changed replaces its earlier self. What play has added stays."""
    aliases = list(dict.fromkeys([*card.aliases, *filed.aliases]))
    changes: dict[str, Any] = {"aliases": aliases, "file": filed.file, "seen": filed.imprints}
    changes["home"] = filed.home
    if filed.follows is not None:
        others = card.files.items()
        changes["other_files"] = {
            f: seen for f, seen in others if f not in (filed.file, filed.follows)
        }
    for part, text in filed.texts.items():
        if imprint(WHOLE_TEXT, part, text.key) not in known:
            added = [
                each
                for each in getattr(card, part)
                if imprint(ONE_PASSAGE, part, each.key) not in known
            ]
            changes[part] = [text._replace(action=action), *added] if text.size else added
    return card.model_copy(update=changes)


def _keeps_both(old: Card, new: Card) -> bool:
    """Whether a text has come in beside another, and has replaced nothing."""
    parts = ((old.public, new.public), (old.secret, new.secret))
    return any(before and after[1:] == before for before, after in parts)
