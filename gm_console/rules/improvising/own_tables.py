"""The tables that are a campaign's own. They come before those that are installed for all."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Self

from gm_console.rules.core.command import Command, Library
from gm_console.rules.core.content import in_language
from gm_console.rules.core.event import Event
from gm_console.rules.core.facet import Data, SharedFacet
from gm_console.rules.core.fields import Words
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.core.tables import Table
from gm_console.rules.core.turn import Turn


class OwnTables:
    """It never changes: `with_all` and `without` give another."""

    def __init__(self, rows: list[Data]) -> None:
        self.rows = rows

    @cached_property
    def by_name(self) -> dict[str, Data]:
        return {_key(row): row for row in self.rows}

    @cached_property
    def tables(self) -> list[Table]:
        return [Table.model_validate(row) for row in self.rows]

    def with_all(self, rows: Iterable[Data]) -> Self:
        return type(self)([*(self.by_name | {_key(row): row for row in rows}).values()])

    def without(self, name: str) -> Self:
        return type(self)([row for row in self.rows if _key(row) != fold(name)])


def _key(row: Data) -> str:
    return fold(in_language(row["name"], "en"))


OWN_TABLES = SharedFacet("tables", list[Table], OwnTables)


class TableDropped(Event, kind="table_dropped"):
    name: str


class DropTable(Command):
    """One that is installed for all campaigns is removed by the engine, outside the history."""

    verb = "table drop"
    positional = ("table",)
    is_play = False

    table: Annotated[str, Words(is_name=True, source="tables", runs_on=True)]

    def pinned(self, state: GameState, library: Library) -> Self:
        return self.with_(table=in_language(library().by_name.meant(self.table).name, "en"))

    def is_of_campaign(self, state: GameState) -> bool:
        return fold(self.table) in OWN_TABLES.of(state).by_name

    def apply(self, turn: Turn) -> None:
        if not self.is_of_campaign(turn.state):
            raise Refusal("unknown_thing", what="table", name=self.table, candidates=[])
        OWN_TABLES.set(turn.state, OWN_TABLES.of(turn.state).without(self.table))
        turn.say(TableDropped(name=self.table))
