"""Some of the travellers drop out, and the rest go on."""

from collections.abc import Iterator, Sequence
from functools import partial

from gm_console.rules.core.command import Command
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.road.parting import Leave
from gm_console.ui.context import Context
from gm_console.ui.forms.fields import Fields
from gm_console.ui.forms.layout import SPACE, Row, prose
from gm_console.ui.forms.page import Page
from gm_console.ui.keyboard import Key


class LeavePage(Page):
    tab = "travel"

    def __init__(self, context: Context, among: Sequence[str] = (), at: str = "") -> None:
        """Raises a `Refusal` if nobody is on the road."""
        super().__init__(context)
        self._among, self._at = (
            among or [id for each in self.state.journeys for id in each.party],
            at,
        )
        if not self._among:
            raise Refusal("no_journey")

    def rows(self) -> Iterator[Row]:
        yield prose(self.t("forms.title.leave"), "accent bold")
        yield SPACE
        yield [
            self.button(
                hero.id,
                hero.name,
                partial(self._toggle, hero.id),
                hotkey=str(seat),
                ticked=hero.id in self._leaving,
            )
            for seat, hero in enumerate(self.state.heroes, 1)
            if hero.id in self._among and hero.status != "dead"
        ]
        self._fields = Fields(self, Leave, {"at": self._at})
        yield self._fields.cells(["at"])

    def cell_for(self, key: Key) -> str | None:
        return self._fields.key("at") if key.char.isalpha() and not self.is_typing else None

    @property
    def _leaving(self) -> list[str]:
        return [id for id in self._among if self.memory.values.get(f"leaves.{id}")]

    def _toggle(self, id: str) -> None:
        self.memory.values[f"leaves.{id}"] = id not in self._leaving

    def commands(self) -> Sequence[Command]:
        if not self._leaving:
            raise Refusal("missing", field="who")
        return [self._fields.build(who=self._leaving)]

    def commit_label(self) -> str:
        return self.t("forms.title.leave")
