"""The cell that says who will see what a form makes. One key shares it, from any other cell."""

from dataclasses import dataclass
from typing import Any

from gm_console.ui.context import Context
from gm_console.ui.drawing.spans import Line, Span, key_chip, width_of
from gm_console.ui.forms.cells import CURSOR, Bound
from gm_console.ui.forms.list_cell import ListCell, ListItem
from gm_console.ui.keyboard import Key
from gm_console.ui.keymap import SHARE

GM, PLAYERS, MET, HEARD = "gm", "players", "met", "heard"


@dataclass(kw_only=True)
class AudienceCell(ListCell):
    key_shown: str

    def spans(self, focused: bool, room: int) -> Line:
        tone = CURSOR if focused else "warn bold" if self.value == GM else "good bold"
        line = [*key_chip(self.key_shown, ""), Span(self.current.label, tone)]
        return [*line, Span(" " * (min(room, self.width) - width_of(line)))]

    def press(self, key: Key) -> bool:
        """No letter chooses here, so that a word which runs over cannot share a secret."""
        if key.name in ("left", "right", "space"):
            self.step(-1 if key.name == "left" else 1)
        return key.name in ("left", "right", "space")

    def click(self) -> None:
        self.step(1)

    def words(self, field: str) -> dict[str, Any]:
        """The choice as a command's fields. `field` is `hidden` or `secret`."""
        return {"met": True} if self.value == MET else {field: self.value == GM}


def audience_cell(context: Context, key: str, bound: Bound, can_meet: bool) -> AudienceCell:
    values = [GM, MET, HEARD] if can_meet else [GM, PLAYERS]
    choices = [ListItem(each, context.t(f"forms.audience.{each}")) for each in values]
    return AudienceCell(key, "", bound, choices=choices, key_shown=context.key_of(SHARE))
