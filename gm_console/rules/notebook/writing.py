"""Writing on cards, adding pages, and what players know of."""

from typing import Annotated, Self

from pydantic import Field

from gm_console.rules.core import limits
from gm_console.rules.core.cards import (
    CardPart,
    Passage,
    add_passage,
    card_of,
    keep_card,
    set_hidden,
)
from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.fields import THINGS, CardId, Name, Phrase, Switch, Who
from gm_console.rules.core.meeting import Revealed
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.subjects import NotePage
from gm_console.rules.core.turn import Turn

HideableIds = Annotated[list[str], Who(("npc", "community", *THINGS), many=True)]


class PageAdded(Event, kind="page_added"):
    who: Someone
    hidden: bool


class Written(Event, kind="written"):
    who: Someone
    secret: bool
    start: str


class CardEdited(Event, kind="card_edited"):
    who: Someone


class Hidden(Event, kind="hidden"):
    who: Someone


class AddPage(Command):
    verb = "page add"
    positional = ("name",)
    is_play = False

    name: Name
    hidden: Switch = False

    def apply(self, turn: Turn) -> None:
        if taken := turn.state.card_named(self.name):
            raise Refusal("name_taken", field="name", name=taken.name)
        page = NotePage(id=turn.new_id(), name=self.name.strip(), hidden=self.hidden)
        turn.state.pages = turn.state.pages.with_(page)
        turn.say(PageAdded(who=page, hidden=self.hidden))


class Write(Command):
    verb = "write"
    positional = ("who", "text")
    is_play = False

    who: CardId
    text: Phrase
    secret: Switch = False

    def long_texts(self) -> list[str]:
        return [self.text]

    def apply(self, turn: Turn) -> None:
        if not self.text.strip():
            raise Refusal("missing", field="text")
        subject = turn.state.subject(self.who)
        add_passage(turn, subject, "secret" if self.secret else "public", self.text)
        start = self.text[: limits.NAME] + "…" * (len(self.text) > limits.NAME)
        turn.say(Written(who=subject, secret=self.secret, start=start))


class EditCard(Command):
    """What the editor saves. Typed, it is only the way to open that."""

    verb = "card"
    positional = ("who",)
    is_play = False

    who: CardId
    parts: dict[CardPart, Passage] = Field(default_factory=dict)
    texts: list[str] = Field(default_factory=list, exclude=True)

    @classmethod
    def of(cls, who: str, texts: dict[CardPart, str]) -> Self:
        parts = {part: Passage.of(text) for part, text in texts.items()}
        return cls(who=who, parts=parts, texts=list(filter(None, texts.values())))

    def long_texts(self) -> list[str]:
        return self.texts

    def apply(self, turn: Turn) -> None:
        if not self.parts:
            raise Refusal("card_needs_screen")
        subject = turn.state.subject(self.who)
        parts = {
            str(part): [passage._replace(action=turn.number)] if passage.size else []
            for part, passage in self.parts.items()
        }
        keep_card(turn.state, subject, card_of(turn.state, subject).model_copy(update=parts))
        turn.say(CardEdited(who=subject))


class Hide(Command):
    verb = "hide"
    positional = ("who",)
    is_play = False

    who: HideableIds

    def apply(self, turn: Turn) -> None:
        for subject in map(turn.state.subject, self.who):
            set_hidden(turn.state, subject, True)
            turn.say(Hidden(who=subject))


class Reveal(Hide):
    verb = "reveal"

    def apply(self, turn: Turn) -> None:
        for subject in map(turn.state.subject, self.who):
            set_hidden(turn.state, subject, False)
            turn.say(Revealed(who=subject))
