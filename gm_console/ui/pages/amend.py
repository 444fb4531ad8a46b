"""Afterthoughts that need a word or two: new dice, other figures, or a late Aid."""

from collections.abc import Iterator, Sequence
from typing import Any

from gm_console.engine.commands import Amend
from gm_console.language.values import integer
from gm_console.rules.answers import FIGURES
from gm_console.rules.core.command import Command
from gm_console.rules.core.rolling import AID_OPTIONS
from gm_console.ui.context import Context
from gm_console.ui.drawing.rolls import heading, sum_line
from gm_console.ui.forms.cells import Cell, Toggle
from gm_console.ui.forms.fields import Fields, align, seat_choices
from gm_console.ui.forms.layout import SPACE, Prose, Row, prose
from gm_console.ui.forms.list_cell import ListCell, ListItem
from gm_console.ui.forms.page import Page
from gm_console.ui.forms.roll_block import dice_cell, dice_words
from gm_console.ui.forms.text_cells import NumberCell


class AmendPage(Page):
    tab = "moves"

    def __init__(self, context: Context, late_aid: bool = False, **flags: bool) -> None:
        """Raises a `Refusal` if there is no roll to amend."""
        super().__init__(context)
        self._rolled = context.latest_roll()
        self._late_aid, self._flags = late_aid, flags

    def rows(self) -> Iterator[Row]:
        t, roll, rolled = self.t, self.state.last_roll, self._rolled
        assert roll
        yield prose(
            t("ui.action.late_aid" if self._late_aid else "ui.action.correct"), "accent bold"
        )
        yield Prose(heading(t, roll.name, roll))
        yield Prose(sum_line(t, roll))
        cells: list[Cell]
        if self._late_aid:
            helpers = seat_choices(self.state, (h for h in self.state.party if h.id != roll.hero))
            helper = self.add(ListCell("aid", t("forms.label.aid"), choices=helpers))
            picks = [ListItem(each, t(f"ui.roll.aid_{each}")) for each in AID_OPTIONS]
            pick = ListCell("aid_pick", t("forms.label.aid_pick"), choices=picks)
            cells = [helper, dice_cell(self, "aid_dice"), self.add(pick)]
        else:
            cells = [
                dice := dice_cell(self),
                self.add(NumberCell("bonus", t("forms.label.bonus"))),
            ]
            dice.placeholder, dice.hint = str(roll.dice or ""), ""
        self._fields = Fields(self, type(rolled), {})
        figures = [name for name in FIGURES if name in rolled.slots()]
        for name, cell in zip(figures, self._fields.cells(figures, False), strict=True):
            if isinstance(cell, NumberCell) and (given := getattr(rolled, name)) is not None:
                cell.placeholder = t.dice(str(given))
            cells.append(cell)
        for flag in () if self._late_aid else ("fate", "pull"):
            was = self._flags.get(flag, getattr(rolled, flag))
            cells.append(self.add(Toggle(flag, t(f"forms.roll.{flag}"), default=was)))
        align(cells, self.width)
        yield SPACE
        yield cells

    def commands(self) -> Sequence[Command]:
        words: dict[str, Any] = self._fields.values()
        if self._late_aid:
            words |= {
                "aid": self.value("aid"),
                "aid_pick": self.value("aid_pick"),
                "aid_dice": dice_words(self, "aid_dice").get("dice"),
            }
            return [Amend(words=words)] if words["aid"] else []
        words |= dice_words(self)
        if (bonus := self.value("bonus")).strip("+-"):
            words["bonus"] = words.get("bonus", 0) + integer("bonus", bonus)
        for flag in ("fate", "pull"):
            if bool(self.value(flag)) != getattr(self._rolled, flag):
                words[flag] = self.value(flag)
        return [Amend(words=words)] if words else []

    def commit_label(self) -> str:
        return self.t("forms.apply")
