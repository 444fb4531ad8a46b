"""The forms that reword one of the game's moves, and a table's own option."""

from collections.abc import Iterator, Sequence
from typing import Any

from gm_console.language.spellings import spellings
from gm_console.language.usage import command_title
from gm_console.rules.core.base import TIERS
from gm_console.rules.core.command import Command
from gm_console.rules.core.house import HOUSE
from gm_console.rules.core.rolling import RollCommand
from gm_console.rules.house.moves import DropOption, ResetMove, SetMove, move_of, takes_stat
from gm_console.rules.moves import MOVES
from gm_console.text.house import questions_of
from gm_console.ui.context import Context
from gm_console.ui.forms.cells import Bound, Button, CellKey
from gm_console.ui.forms.fields import Fields, align
from gm_console.ui.forms.layout import SPACE, Prose, Row, label, prose, title
from gm_console.ui.forms.list_cell import ListCell, ListItem
from gm_console.ui.forms.page import Page
from gm_console.ui.pages.core.command import CommandEntries, ProseEntries, SharedPage
from gm_console.ui.requests import Do, Presets


class RewordingPage(Page[CommandEntries]):
    """Its subject is the move. It opens with the words that are in force."""

    model = ProseEntries

    def __init__(self, context: Context, command: type[Command], presets: Presets) -> None:
        super().__init__(context)
        self._is_given = "move" in presets
        self._move: str = presets.get("move", MOVES[0].id)
        self._turn_to(self._move)

    def _turn_to(self, move: str) -> None:
        self._move, self.subject = move, f"{SetMove.verb} {move}"

    def _in_force(self) -> dict[str, Any]:
        t, move = self.t, move_of(self._move)
        now: dict[str, Any] = {"name": t(f"moves.{move.id}.name")}
        if takes_stat(move):
            now["stat"] = HOUSE.of(self.state).stat_of(move.id) or move.stat
        now["text"] = t(f"moves.{move.id}.rule")
        if move.commands and issubclass(move.commands[0], RollCommand):
            now |= {tier: t.get(f"moves.{move.id}.{tier}") or "" for tier in TIERS}
        questions = questions_of(t, move.id) if move.id != "end" else []
        return now | ({"questions": "; ".join(questions)} if questions else {})

    def _fields(self) -> Fields:
        now = self._in_force()
        return Fields(self.context, SetMove, self.entries.fields, now, now)

    def rows(self) -> Iterator[Row]:
        t = self.t
        choices = [
            ListItem(each.id, t(f"moves.{each.id}.name"), spellings(each.id, "verbs"))
            for each in MOVES
        ]
        bound = Bound(self._move, self._turn_to)
        move = ListCell("move", t("forms.label.move"), bound, choices=choices)
        yield from (title(self.commit_label()), SPACE)
        yield align([move, *self._fields().cells()], self.width)
        yield [label(t("forms.audience.players"), "dim")]
        if self._move in HOUSE.of(self.state).moves:
            reset = Do([ResetMove(move=self._move)], by="form")
            yield [Button("reset", command_title(t, ResetMove.verb), action=reset, number=1)]

    def first_cell(self) -> CellKey:
        return "name" if self._is_given else "move"

    def footnotes(self) -> Iterator[Prose]:
        yield prose(self.t("ui.house.blank_is_usual"), "dim")

    def commands(self) -> Sequence[Command]:
        """Only what was changed, so that the rest still follows the language of the screen."""
        now = self._in_force()
        changes = {n: value for n, value in self._fields().values().items() if value != now[n]}
        return [SetMove(move=self._move, **changes)] if changes else []

    def commit_label(self) -> str:
        return command_title(self.t, SetMove.verb)


class OptionPage(SharedPage):
    """Opened on an option that is there, it puts the new words in its place."""

    def commands(self) -> Sequence[Command]:
        old = [DropOption(**self.presets)] if "text" in self.presets else []
        return [*old, *super().commands()]

    def first_cell(self) -> CellKey:
        return "text" if "text" in self.presets else "move"
