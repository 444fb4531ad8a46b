"""Ending a fight without a death: who flees, yields or is captured."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import cast

from gm_console.language.usage import command_title
from gm_console.rules.combat.defeat import Beat, Capture, Flee, Yield
from gm_console.rules.core.characters import Foe
from gm_console.rules.core.command import Command
from gm_console.rules.core.refusal import Refusal
from gm_console.ui.context import Context
from gm_console.ui.drawing.offers import Offer
from gm_console.ui.entries import Entries
from gm_console.ui.forms.cells import Cell, Tickable
from gm_console.ui.forms.layout import SPACE, Prose, Row, prose, title
from gm_console.ui.forms.page import Page
from gm_console.ui.forms.part import HOME
from gm_console.ui.requests import OpenForm, Presets, Request

_DIGITS: dict[type[Beat], int] = {Flee: 5, Yield: 6, Capture: 7}
"""After those of the console's suggestions."""
_KIND = 2


def ways_out(context: Context) -> list[Offer]:
    if not context.foe:
        return []
    return [
        Offer(command_title(context.t, command.verb), OpenForm(command), number=number)
        for command, number in _DIGITS.items()
    ]


class _Scope(Tickable):
    """The tick follows the cursor, so Space has nothing to change."""

    turns_on_space = False


class DefeatPage(Page[Entries]):
    """The selected foe, their kind or all: each is one digit."""

    tab, takes_letters = HOME, False

    def __init__(self, context: Context, command: type[Command], presets: Presets) -> None:
        super().__init__(context)
        foe = self.state.find(presets.get("who")) or context.foe
        if not (foe := foe or next((each for each in self.state.foes if each.is_out), None)):
            raise Refusal("no_foe_stands")
        self._command, self._foe = cast(type[Beat], command), foe.id

    def is_stale(self) -> bool:
        return not isinstance(self.state.find(self._foe), Foe)

    def _scopes(self) -> dict[int, tuple[str, list[str]]]:
        """By digit: what it is called, and whom it means."""
        t, foe = self.t, cast(Foe, self.state.find(self._foe))
        alike = [f for f in self.state.foes if (f.status, f.lurking) == (foe.status, foe.lurking)]
        kind = [each.id for each in alike if each.kind == foe.kind]
        return {
            1: (foe.name, [foe.id]),
            _KIND: (foe.kind + t.format_field(len(kind), "times"), kind),
            3: (t("forms.all.foe"), [each.id for each in alike]),
        }

    def rows(self) -> Iterator[Row]:
        yield from (title(self.commit_label()), SPACE)
        cells: list[Cell] = [
            _Scope(
                digit,
                name,
                action=partial(self._take, digit),
                digit=str(digit),
                is_ticked=digit == self._scope,
            )
            for digit, (name, who) in self._scopes().items()
            if digit != _KIND or who[1:]
        ]
        yield from ([cell] for cell in cells) if self.roomy else [cells]

    @property
    def _scope(self) -> int:
        return cast(int, self.cursor or 1)

    def _take(self, digit: int) -> Request | None:
        self.cursor = digit
        return self.commit()

    def commands(self) -> Sequence[Command]:
        return [self._command(who=self._scopes()[self._scope][1])]

    def commit_label(self) -> str:
        return command_title(self.t, self._command.verb)

    def footnotes(self) -> Iterator[Prose]:
        yield prose(self.t("ui.foe.beaten_rule"), "dim")
