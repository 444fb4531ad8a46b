"""The cell that says who will see what a form makes. One key shares it, from any other cell."""

from dataclasses import dataclass
from typing import Any

from gm_console.text.catalogue import Wording
from gm_console.ui.drawing.spans import Line, Span, key_chip, width_of
from gm_console.ui.forms.cells import CURSOR
from gm_console.ui.forms.list_cell import ListCell, ListItem
from gm_console.ui.keyboard import Key

SHARE_KEY, _SHOWN_AS = "ctrl+t", "^t"
GM, PLAYERS, MET, HEARD = "gm", "players", "met", "heard"


@dataclass
class AudienceCell(ListCell):
    def spans(self, focused: bool, room: int) -> Line:
        tone = CURSOR if focused else "warn bold" if self.value == GM else "good bold"
        line = [*key_chip(_SHOWN_AS, ""), Span(self.current.label, tone)]
        return [*line, Span(" " * (min(room, self.width) - width_of(line)))]

    def press(self, key: Key) -> bool:
        """No letter chooses here, so that a word which runs over cannot share a secret."""
        return key.name in ("left", "right", "space") and super().press(key)

    def click(self) -> None:
        self.step(1)

    def words(self, field: str) -> dict[str, Any]:
        """The choice as a command's fields. `field` is `hidden` or `secret`."""
        return {"met": True} if self.value == MET else {field: self.value == GM}


def audience_cell(t: Wording, key: str, is_secret: bool, can_meet: bool = False) -> AudienceCell:
    values = [GM, MET, HEARD] if can_meet else [GM, PLAYERS]
    choices = [ListItem(each, t(f"forms.audience.{each}")) for each in values]
    return AudienceCell(key, default=GM if is_secret else values[-1], choices=choices)
