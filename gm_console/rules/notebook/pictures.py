"""A card's picture, and the card that is on display to the players."""

from typing import Annotated

from gm_console.rules.core.cards import parts_of
from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.facet import Facet, without_key
from gm_console.rules.core.fields import ANYONE, THINGS, CardId, Who, Words
from gm_console.rules.core.meeting import reveal
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.core.subjects import Subject
from gm_console.rules.core.turn import Turn

PICTURES = Facet[dict[str, str]]("pictures", dict[str, str], {}, bulky=True, without=without_key)
"""By subject, the name under which the picture is stored."""
DISPLAY = Facet[str | None](
    "display", str | None, None, without=lambda shown, id: None if shown == id else shown
)


class PictureSet(Event, kind="picture_set"):
    who: Someone


class PictureDropped(PictureSet, kind="picture_dropped"):
    pass


class Displayed(Event, kind="displayed", tone="cool"):
    who: Someone


class DisplayEnded(Event, kind="display_ended"):
    pass


def picture_of(state: GameState, subject: Subject) -> str | None:
    pictures = PICTURES.of(state)
    return next((pictures[p.id] for p in parts_of(state, subject) if p.id in pictures), None)


def on_display(state: GameState) -> Subject | None:
    """Hiding a card takes it down."""
    id = DISPLAY.of(state)
    subject = state.subject(id) if id and state.has(id) else None
    return None if getattr(subject, "hidden", False) else subject


class SetPicture(Command):
    verb = "picture"
    positional = ("who", "file")
    is_play = False

    who: CardId
    file: Annotated[str | None, Words(source="files", keyword="none")]
    stored_as: str = ""

    def apply(self, turn: Turn) -> None:
        subject, pictures = turn.state.subject(self.who), PICTURES.of(turn.state)
        if not (self.file or picture_of(turn.state, subject)):
            raise Refusal("no_picture", name=subject.name)
        for part in parts_of(turn.state, subject):
            pictures.pop(part.id, None)
        if self.file:
            pictures[subject.id] = self.stored_as
        turn.say((PictureSet if self.file else PictureDropped)(who=subject))


class Display(Command):
    verb = "display"
    positional = ("who",)
    is_play = False

    who: Annotated[str | None, Who((*ANYONE, *THINGS), may_be_empty=True)]

    def apply(self, turn: Turn) -> None:
        if self.who:
            reveal(turn, subject := turn.state.subject(self.who))
            turn.say(Displayed(who=subject))
        elif on_display(turn.state):
            turn.say(DisplayEnded())
        else:
            raise Refusal("nothing_on_display")
        DISPLAY.set(turn.state, self.who or None)
