"""The table's own words: a line of what happened, a recap retold, and what a player wishes for."""

from collections.abc import Sequence
from itertools import chain, count
from typing import Annotated, Any, Self

from pydantic import Field

from gm_console.rules.core.cards import CardPart, Passage, card_of, keep_card
from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.facet import Facet, without_key
from gm_console.rules.core.fields import HeroId, Number, Phrase, Role, Words
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.core.subjects import NotePage
from gm_console.rules.core.turn import Turn

WISHES = Facet[dict[str, str]]("wishes", dict[str, str], {}, without=without_key)
RETOLD = Facet[dict[str, tuple[int, int]]](
    "retold", dict[str, tuple[int, int]], {}, bulky=True, without=without_key
)
"""By the page of a recap in the GM's words: its game session, and the action that made it."""


class StoryTold(
    Event, kind="story", tone="cool", section="story", public="text named action by is_afterword"
):
    text: str
    linked: Sequence[Someone] = ()
    named: Sequence[Someone] = ()
    """Those of the linked whom players can read of: not in an aside, or under other words."""
    action: int | None = None
    by: Someone | None = None
    """The hero whose player sent it."""
    is_afterword: bool = False
    """Whether it was added after End of Session, and to no episode in particular."""

    def for_players(self, gone: set[str]) -> Self:
        named = [each for each in self.named if each.id not in gone]
        return self.with_(linked=(), named=named)


class Wished(Event, kind="wished"):
    who: Someone
    text: str


class WishCleared(Event, kind="wish_cleared"):
    who: Someone


class Retold(Event, kind="retold"):
    session: int


class AddStory(Command):
    verb = "story"
    positional = ("text",)
    players_fields = ("text",)
    is_play = ends_rest = False
    wraps_up = True

    text: Annotated[Phrase, Role.PROSE]
    action: int | None = None
    """One of the episode that it is about, if that is not the latest."""
    by: str | None = None
    linked: list[str] = Field(default_factory=list)
    named: list[str] = Field(default_factory=list)

    def apply(self, turn: Turn) -> None:
        if not self.text.strip():
            raise Refusal("missing", field="text")
        linked, named = (
            [turn.state.subject(id) for id in ids if turn.state.has(id)]
            for ids in (self.linked, self.named)
        )
        told = StoryTold(
            text=self.text,
            linked=linked,
            named=named,
            action=self.action,
            by=turn.state.find(self.by),
            is_afterword=turn.state.between_sessions and self.action is None,
        )
        turn.say(told)


class Wish(Command):
    verb = "wish"
    positional = ("who", "text")
    players_fields = ("text",)
    is_play = ends_rest = False
    wraps_up = True

    who: HeroId
    text: Annotated[str | None, Words(keyword="none")]

    def apply(self, turn: Turn) -> None:
        hero, wishes = turn.state.hero(self.who), WISHES.of(turn.state)
        if text := (self.text or "").strip():
            wishes[hero.id] = text
            turn.say(Wished(who=hero, text=text))
        elif wishes.pop(hero.id, None):
            turn.say(WishCleared(who=hero))
        else:
            raise Refusal("no_wish", who=hero.name)


class Retell(Command):
    """The words become the public text of a page, and so are kept and edited like any other."""

    verb = "retell"
    positional = ("number", "text")
    is_play = ends_rest = False
    wraps_up = True

    number: Annotated[int, Number(1)]
    text: Annotated[Phrase, Role.PROSE]
    """The editor leaves it empty, and gives `parts` of any length."""
    name: str = ""
    parts: dict[CardPart, Passage] = Field(default_factory=dict)
    texts: list[str] = Field(default_factory=list, exclude=True)

    def long_texts(self) -> list[str]:
        return self.texts or [self.text]

    def apply(self, turn: Turn) -> None:
        state = turn.state
        Number(1, state.session).check("number", self.number)
        if not (self.parts or self.text.strip()):
            raise Refusal("missing", field="text")
        page = own[0] if (own := retelling(state, self.number)) else self._new_page(turn)
        parts = (self.parts or {"public": Passage.of(self.text)}).items()
        written: dict[str, Any] = {
            part: [text._replace(action=turn.number)] for part, text in parts if text.size
        }
        keep_card(state, page, card_of(state, page).model_copy(update=written))
        RETOLD.of(state)[page.id] = self.number, turn.number
        turn.say(Retold(session=self.number))

    def _new_page(self, turn: Turn) -> NotePage:
        names = chain([self.name], (f"{self.name} ({n})" for n in count(2)))
        name = next(name for name in names if not turn.state.card_named(name))
        page = NotePage(id=turn.new_id("page", name), name=name, hidden=False)
        turn.state.pages = turn.state.pages.with_(page)
        return page


def retelling(state: GameState, session: int) -> tuple[NotePage, int] | None:
    """The latest page that retells it, and the action that made that."""
    found = (
        (id, action) for id, (of, action) in reversed(RETOLD.of(state).items()) if of == session
    )
    return next(((page, action) for id, action in found if (page := state.pages.get(id))), None)
