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
    starts_hidden,
)
from gm_console.rules.core.characters import Foe
from gm_console.rules.core.command import Command, Library
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.fields import (
    THINGS,
    CardId,
    Hiddenness,
    MaybePositive,
    Name,
    Number,
    Phrase,
    Role,
    Secrecy,
    Who,
)
from gm_console.rules.core.meeting import Revealed, come_out
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.core.subjects import NotePage
from gm_console.rules.core.turn import Turn
from gm_console.rules.notebook.pictures import DISPLAY, on_display

HideableIds = Annotated[list[str], Who(("npc", "community", *THINGS, "foe"), many=True)]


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


class TextHidden(Hidden, kind="text_hidden"):
    pass


class LaterTextKept(Event, kind="later_text_kept", tone="warn"):
    pass


class AddPage(Command):
    verb = "page add"
    positional = ("name",)
    is_play = False

    name: Name
    hidden: Hiddenness = None

    def apply(self, turn: Turn) -> None:
        if taken := turn.state.card_named(self.name):
            raise Refusal("name_taken", field="name", name=taken.name)
        hidden = starts_hidden(turn, self.name, "page", self.hidden)
        page = NotePage(id=turn.new_id("page", self.name), name=self.name.strip(), hidden=hidden)
        turn.state.pages = turn.state.pages.with_(page)
        turn.say(PageAdded(who=page, hidden=hidden))


class Write(Command):
    verb = "write"
    positional = ("who", "text")
    is_play = False

    who: CardId
    text: Annotated[Phrase, Role.PROSE]
    secret: Secrecy = True

    def long_texts(self) -> list[str]:
        return [self.text]

    def apply(self, turn: Turn) -> None:
        if not self.text.strip():
            raise Refusal("missing", field="text")
        subject = turn.state.subject(self.who)
        add_passage(turn, subject, "secret" if self.secret else "public", self.text)
        start = f"{self.text[: limits.NAME]}…" if len(self.text) > limits.NAME else self.text
        turn.say(Written(who=subject, secret=self.secret, start=start))


class EditCard(Command):
    """What the editor saves. Typed, it is only the way to open that."""

    verb = "card"
    positional = ("who",)
    is_play = False

    who: CardId
    parts: dict[CardPart, Passage] = Field(default_factory=dict)
    replaces: dict[CardPart, list[str]] | None = None
    """The keys of the passages that the editor was given. Any written since are kept."""
    texts: list[str] = Field(default_factory=list, exclude=True)

    @classmethod
    def of(
        cls, who: str, texts: dict[CardPart, str], replaces: dict[CardPart, list[str]] | None = None
    ) -> Self:
        parts = {part: Passage.of(text) for part, text in texts.items()}
        return cls(
            who=who, parts=parts, replaces=replaces, texts=list(filter(None, texts.values()))
        )

    def long_texts(self) -> list[str]:
        return self.texts

    def apply(self, turn: Turn) -> None:
        if not self.parts:
            raise Refusal("card_needs_screen")
        subject = turn.state.subject(self.who)
        card, has_later = card_of(turn.state, subject), False
        for part, passage in self.parts.items():
            own = [passage._replace(action=turn.number)] if passage.size else []
            later = self._written_since(part, getattr(card, part))
            card, has_later = card.model_copy(update={part: own + later}), has_later or bool(later)
        keep_card(turn.state, subject, card)
        turn.say(CardEdited(who=subject))
        if has_later:
            turn.say(LaterTextKept())

    def _written_since(self, part: CardPart, passages: list[Passage]) -> list[Passage]:
        if self.replaces is None:
            return []
        known = {*self.replaces.get(part, ()), self.parts[part].key}
        return [each for each in passages if each.key not in known]


class Hide(Command):
    verb = "hide"
    positional = ("who",)
    is_play = False

    who: HideableIds

    def apply(self, turn: Turn) -> None:
        for subject in map(turn.state.subject, self.who):
            set_hidden(turn.state, subject, True)
            turn.say(Hidden(who=subject))
        if not on_display(turn.state):
            DISPLAY.set(turn.state, None)


class Reveal(Hide):
    verb = "reveal"

    def apply(self, turn: Turn) -> None:
        for subject in map(turn.state.subject, self.who):
            if isinstance(subject, Foe) and subject.lurking:
                come_out(turn, subject)
            else:
                set_hidden(turn.state, subject, False)
                turn.say(Revealed(who=subject))


class HideText(Command):
    """Moves a card's public text to its secret: all of it, or the Nth piece that was written."""

    verb = "text hide"
    positional = ("who", "number")
    is_play = False

    who: CardId
    number: MaybePositive = None
    keys: list[str] = Field(default_factory=list)

    def pinned(self, state: GameState, library: Library) -> Self:
        public = card_of(state, state.subject(self.who)).public
        if self.number and public:
            Number(1, len(public)).check("number", self.number)
            public = [public[self.number - 1]]
        return self.with_(keys=[passage.key for passage in public])

    def apply(self, turn: Turn) -> None:
        subject = turn.state.subject(self.who)
        card = card_of(turn.state, subject)
        if not (moved := [each for each in card.public if each.key in self.keys]):
            raise Refusal("no_public_text", name=subject.name)
        public = [each for each in card.public if each not in moved]
        texts = {"public": public, "secret": [*card.secret, *moved]}
        keep_card(turn.state, subject, card.model_copy(update=texts))
        turn.say(TextHidden(who=subject))
