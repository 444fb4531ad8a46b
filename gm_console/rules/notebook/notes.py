"""The GM's notes."""

from gm_console.rules.core.command import Command
from gm_console.rules.core.fields import Phrase, Switch
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import Note
from gm_console.rules.core.turn import Turn

NOTES_AT_HAND = 20
"""Older notes stay in the history; the state keeps few so that it does not grow with the years."""


class AddNote(Command):
    verb = "note"
    positional = ("text",)
    is_play = False

    text: Phrase
    secret: Switch = False

    def apply(self, turn: Turn) -> None:
        if not self.text.strip():
            raise Refusal("missing", field="text")
        notes = [*turn.state.notes, Note(text=self.text, secret=self.secret)]
        turn.state.notes = notes[-NOTES_AT_HAND:]
        turn.say("note", text=self.text, secret=self.secret)
