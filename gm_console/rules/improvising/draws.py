"""`draw` and `npc new`."""

from typing import Annotated, Self

from pydantic import Field

from gm_console.rules.core import limits
from gm_console.rules.core.base import Model
from gm_console.rules.core.cards import add_passage
from gm_console.rules.core.command import Command, Library, Slot
from gm_console.rules.core.content import in_language
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.facet import Facet
from gm_console.rules.core.fields import (
    CommunityId,
    Hiddenness,
    MaybePlace,
    Number,
    Role,
    Switch,
    Words,
)
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.core.tables import Table
from gm_console.rules.core.turn import Turn
from gm_console.rules.improvising.drawing import DEALT, Dealing, Drawing, note_dealt
from gm_console.rules.people.cast import AddNpc
from gm_console.rules.road.places import is_place_name

NAMES, MANNERS, WANTS = "Names", "Manners", "Wants"
"""The starter tables that a person is made from."""
FINDS = "Finds"
_TRIES = 100


class DrawResult(Model):
    table: str
    roll: int
    text: str
    written: str = ""
    """The same before its dice were rolled, if it has any."""


LAST_DRAW = Facet[DrawResult | None]("last_draw", DrawResult | None, None)


class Drawn(Event, kind="drawn", tone="cool"):
    table: str
    roll: int
    text: str
    written: str = ""


class DrawCutShort(Event, kind="draw_cut_short", tone="warn"):
    depth: int
    draws: int


class NpcInvented(Event, kind="npc_invented", tone="cool"):
    who: Someone
    manner: str
    want: str


class FromTables(Command):
    is_play = False

    dealings: list[Dealing] = Field(default_factory=list)

    def note_dealings(self, state: GameState) -> None:
        for dealing in self.dealings:
            note_dealt(DEALT.of(state), dealing)


class Draw(FromTables):
    verb = "draw"
    positional = ("table", "roll")

    table: Annotated[str, Words(is_name=True, source="tables", runs_on=True)]
    roll: Annotated[int | None, Number(-limits.NUMBER)] = None
    result: DrawResult | None = None
    is_cut_short: bool = False

    @classmethod
    def amounts(cls) -> list[Slot]:
        """The table is not kept, so another roll on it could not be read."""
        return []

    def drawn(self, turn: Turn, library: Library) -> Self:
        packs = library()
        table, drawing = packs.by_name.meant(self.table), Drawing(turn, packs)
        roll, text, written = drawing.result(table, self.roll)
        name, written = in_language(table.name, packs.language), "" if written == text else written
        result = DrawResult(table=name, roll=roll, text=text, written=written)
        found = {"dealings": drawing.dealings, "is_cut_short": drawing.is_cut_short}
        return self.with_(**found | {"result": result})

    def apply(self, turn: Turn) -> None:
        assert self.result
        self.note_dealings(turn.state)
        LAST_DRAW.set(turn.state, self.result)
        turn.say(Drawn(**self.result.model_dump()))
        if self.is_cut_short:
            turn.say(DrawCutShort(depth=limits.TABLE_DEPTH, draws=limits.DRAWS_AT_ONCE))


class NewNpc(FromTables):
    """The manner is the line under their name, and the want is their card's secret."""

    verb = "npc new"

    at: Annotated[MaybePlace, Role.AT] = None
    community: CommunityId = None
    hidden: Hiddenness = None
    met: Annotated[Switch, Role.MET] = False
    name: str = ""
    manner: str = ""
    want: str = ""

    def drawn(self, turn: Turn, library: Library) -> Self:
        packs = library()
        tables, drawing = packs.by_name, Drawing(turn, packs)
        found: dict[str, object] = {
            "name": self.name or _unused_name(turn.state, drawing, tables.meant(NAMES)),
            "manner": self.manner or drawing.result(tables.meant(MANNERS))[1],
            "want": drawing.result(tables.meant(WANTS))[1],
        }
        return self.with_(**found | {"dealings": drawing.dealings})

    def starts_play(self) -> bool:
        return self.met

    def long_texts(self) -> list[str]:
        return [self.want]

    def apply(self, turn: Turn) -> None:
        self.note_dealings(turn.state)
        AddNpc(
            name=self.name, note=self.manner, **self.given("at", "community", "hidden", "met")
        ).apply(turn)
        npc = turn.state.npcs.named(self.name)
        assert npc
        add_passage(turn, npc, "secret", self.want)
        turn.say(NpcInvented(who=npc, manner=self.manner, want=self.want))


def _unused_name(state: GameState, drawing: Drawing, names: Table) -> str:
    """If it can be had, one whose first word is enough to tell it from all others."""
    taken = {one.name.split()[0] for one in state.fighters}
    for tries in range(2 * _TRIES):
        dealt, name = len(drawing.dealings), drawing.result(names)[1]
        if is_place_name(name) and not (state.named(name) or state.card_named(name)):
            first = name.split()[0]
            if tries >= _TRIES or not (first in taken or next(state.npcs.beginning(first), None)):
                return name
        del drawing.dealings[dealt:]
    raise Refusal("names_used_up", name=names.name)
