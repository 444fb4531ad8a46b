"""The GM's notes. A note is named by the start of its text."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, ClassVar, Self

from gm_console.rules.core.base import Model
from gm_console.rules.core.command import Command, Library
from gm_console.rules.core.event import Event
from gm_console.rules.core.facet import Facet
from gm_console.rules.core.fields import PUBLIC, MaybePhrase, Phrase, Role, Secrecy, Words
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.core.turn import Turn

NOTES_AT_HAND = 20
"""Besides the pinned. The rest are in the history, so the state does not grow with the years."""

NoteText = Annotated[str, Words(source="notes")]


class Note(Model):
    text: str
    secret: bool = False
    pinned: bool = False
    retired: bool = False
    """Only of one that is read from the history."""


NOTES = Facet[list[Note]]("notes", list[Note], [])


class NoteAdded(Event, kind="note", section="story", public="text secret"):
    text: str
    secret: bool

    @property
    def about(self) -> list[str]:
        return [_key(self.text, self.secret)]


class NoteReworded(
    NoteAdded, kind="note_reworded", section="story", public="text secret was_secret"
):
    before: str = ""
    was_secret: bool = False

    @property
    def is_told(self) -> bool:
        return self.was_secret and not self.secret

    @property
    def ends(self) -> list[str]:
        return [_key(self.before, self.was_secret)] if self.before else []


class SecretsFiled(Event, kind="secrets_filed", tone="cool"):
    """Secret notes from files, which are too many to tell one by one."""

    texts: list[str]
    new: int
    updated: int


class NotePinned(Event, kind="note_pinned"):
    text: str


class NoteUnpinned(NotePinned, kind="note_unpinned"):
    pass


class NoteRetired(Event, kind="note_retired"):
    text: str
    secret: bool

    @property
    def ends(self) -> list[str]:
        return [_key(self.text, self.secret)]


def _key(text: str, secret: bool) -> str:
    return f"note {secret} {text}"


def notes_at_hand(state: GameState) -> list[Note]:
    """The pinned, and then the rest from the newest back."""
    oldest_first = sorted(NOTES.of(state), key=lambda note: note.pinned)
    return oldest_first[::-1]


def all_notes(state: GameState, backwards: Iterable[Event]) -> Iterator[Note]:
    """Those at hand, and then the older and the retired, as the events last left them."""
    yield from (at_hand := notes_at_hand(state))
    done, taken_up = {note.text for note in at_hand}, set()
    for event in backwards:
        if isinstance(event, NotePinned):
            taken_up.add(event.text)
        elif isinstance(event, SecretsFiled):
            yield from (Note(text=t, secret=True) for t in reversed(event.texts) if t not in done)
            done.update(event.texts)
        elif isinstance(event, NoteAdded | NoteRetired):
            if event.text not in done:
                retired = isinstance(event, NoteRetired) and event.text not in taken_up
                yield Note(text=event.text, secret=event.secret, retired=retired)
            done |= {event.text, getattr(event, "before", "")}


def _keep_at_hand(state: GameState, note: Note) -> None:
    notes = NOTES.of(state)
    notes.append(note)
    for oldest in [each for each in notes if not each.pinned][:-NOTES_AT_HAND]:
        notes.remove(oldest)


class AddNote(Command):
    verb = "note"
    positional = ("text",)
    is_play = False

    text: Annotated[Phrase, Role.PROSE]
    secret: Secrecy = True

    def apply(self, turn: Turn) -> None:
        if not self.text.strip():
            raise Refusal("missing", field="text")
        _keep_at_hand(turn.state, Note(text=self.text, secret=self.secret))
        turn.say(NoteAdded(text=self.text, secret=self.secret))


class NoteCommand(Command):
    positional: ClassVar[tuple[str, ...]] = ("note",)
    is_play = False

    note: NoteText
    older: Note | None = None
    """The note, if it is no longer at hand. It then comes back."""

    def pinned(self, state: GameState, library: Library) -> Self:
        return self if self.older else self.with_(note=self._among(notes_at_hand(state)).text)

    def recalled(self, notes: Iterable[Note]) -> Self:
        found = self._among(notes)
        return self.with_(note=found.text, older=Note(text=found.text, secret=found.secret))

    def _among(self, notes: Iterable[Note]) -> Note:
        known = {note.text: note for note in notes}
        found = [self.note] if self.note in known else []
        found = found or [text for text in known if fold(text).startswith(fold(self.note))]
        found = found or [text for text in known if fold(self.note) in fold(text)]
        if len(found) != 1:
            code = "unclear_note" if found else "unknown_note"
            raise Refusal(code, field="note", name=self.note, count=len(found))
        return known[found[0]]

    def at_hand(self, state: GameState) -> Note:
        for note in reversed(NOTES.of(state)):
            if note.text == self.note:
                return note
        if not self.older:
            raise Refusal("unknown_note", name=self.note)
        _keep_at_hand(state, note := self.older.model_copy())
        return note


class Reword(NoteCommand):
    verb = "reword"
    positional = ("note", "text")

    text: Annotated[MaybePhrase, Role.PROSE] = None
    secret: Annotated[bool | None, PUBLIC] = None

    def apply(self, turn: Turn) -> None:
        if self.text is not None and not self.text.strip():
            raise Refusal("missing", field="text")
        _change(turn, self.at_hand(turn.state), **self.given("text", "secret"))


class TellNote(NoteCommand):
    verb = "tell"

    def apply(self, turn: Turn) -> None:
        _change(turn, self.at_hand(turn.state), secret=False)


def _change(turn: Turn, note: Note, **fields: Any) -> None:
    before = note.model_copy()
    for twin in [each for each in NOTES.of(turn.state) if each == before]:
        for name, value in fields.items():
            setattr(twin, name, value)
    if note == before:
        raise Refusal("note_unchanged")
    turn.say(
        NoteReworded(
            text=note.text, secret=note.secret, before=before.text, was_secret=before.secret
        )
    )


class Pin(NoteCommand):
    verb = "pin"

    def apply(self, turn: Turn) -> None:
        self.at_hand(turn.state).pinned = True
        turn.say(NotePinned(text=self.note))


class Unpin(NoteCommand):
    verb = "unpin"

    def apply(self, turn: Turn) -> None:
        self.at_hand(turn.state).pinned = False
        turn.say(NoteUnpinned(text=self.note))


class Retire(NoteCommand):
    """It leaves the dashboard and the players' sight, and can still be found."""

    verb = "retire"

    def apply(self, turn: Turn) -> None:
        NOTES.of(turn.state).remove(note := self.at_hand(turn.state))
        turn.say(NoteRetired(text=note.text, secret=note.secret))
