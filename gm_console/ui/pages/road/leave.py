"""Some of the travellers drop out, and the rest go on."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from gm_console.rules.core.command import Command
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.road.parting import Leave
from gm_console.ui.context import Context
from gm_console.ui.entries import Entries
from gm_console.ui.forms.cells import Cell, attribute
from gm_console.ui.forms.fields import FieldEntries, Fields
from gm_console.ui.forms.layout import SPACE, Row, title
from gm_console.ui.forms.page import Page
from gm_console.ui.forms.roster import seat_ticks
from gm_console.ui.keyboard import Key
from gm_console.ui.requests import Presets, Reply


class LeaveEntries(Entries):
    leaving: list[str] = Field(default_factory=list)
    fields: FieldEntries = Field(default_factory=dict)


class LeavePage(Page[LeaveEntries]):
    model, tab = LeaveEntries, "travel"

    def __init__(self, context: Context, command: type[Command], presets: Presets) -> None:
        """A preset `who` is all those who might leave."""
        super().__init__(context)
        self._among = presets.get("who") or [
            id for each in self.state.journeys for id in each.party
        ]
        self._at, self.subject = presets.get("at", ""), ",".join(self._among)
        if not self._among:
            raise Refusal("no_journey")

    def _fields(self) -> Fields:
        return Fields(self.context, Leave, self.entries.fields, ["at"], {"at": self._at})

    def rows(self) -> Iterator[Row]:
        yield from (title(self.commit_label()), SPACE)
        heroes = [hero for hero in self.state.heroes if hero.id in self._among]
        yield seat_ticks(self.state, heroes, attribute(self.entries, "leaving"))
        yield self._fields().cells()

    def press(self, key: Key, cell: Cell | None) -> Reply:
        self.cursor = "at" if key.char.isalpha() else self.cursor
        return False

    def commands(self) -> Sequence[Command]:
        if not self.entries.leaving:
            raise Refusal("missing", field="who")
        return [self._fields().build(who=[id for id in self._among if id in self.entries.leaving])]

    def commit_label(self) -> str:
        return self.t("forms.title.leave")
