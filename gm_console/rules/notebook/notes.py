"""The GM's notes."""

from gm_console.rules.core.base import Model
from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event
from gm_console.rules.core.facet import Facet
from gm_console.rules.core.fields import Phrase, Switch
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.turn import Turn

NOTES_AT_HAND = 20
"""Older notes stay in the history; the state keeps few so that it does not grow with the years."""


class Note(Model):
    text: str
    secret: bool = False


NOTES = Facet[list[Note]]("notes", list[Note], [])


class NoteAdded(Event, kind="note", section="notes", public="text secret"):
    text: str
    secret: bool


class AddNote(Command):
    verb = "note"
    positional = ("text",)
    is_play = False

    text: Phrase
    secret: Switch = False

    def apply(self, turn: Turn) -> None:
        if not self.text.strip():
            raise Refusal("missing", field="text")
        notes = NOTES.of(turn.state)
        notes.append(Note(text=self.text, secret=self.secret))
        del notes[:-NOTES_AT_HAND]
        turn.say(NoteAdded(text=self.text, secret=self.secret))
