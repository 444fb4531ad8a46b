"""The two bottom lines: the command line, and the keys or completions on offer."""

from functools import partial

from gm_console.ui.command_line import CommandLine
from gm_console.ui.context import Context
from gm_console.ui.desk import Desk
from gm_console.ui.drawing.spans import Line, Span, current_line, flow, key_chip, width_of
from gm_console.ui.forms.cells import Button, Toggle
from gm_console.ui.forms.list_cell import ListCell
from gm_console.ui.keyboard import Key
from gm_console.ui.panes.pane import Pane
from gm_console.ui.requests import OpenLine, Press

_HINTS = (
    "damage",
    "heal",
    "move",
    "undo",
    "travel",
    "camp",
    "feast",
    "end",
    "foes",
    "injury",
    "supplies",
    "note",
    "tables",
    "history",
)
_ALWAYS = ("help",)


class Footer(Pane):
    def __init__(self, context: Context, desk: Desk, line: CommandLine) -> None:
        super().__init__(context)
        self._desk, self._line = desk, line

    def lines(self, width: int, height: int) -> list[Line]:
        context = self.context
        command_line = self._line
        if command_line.is_open:
            typed = [
                Span(" : ", "field accent bold"),
                *command_line.editor.spans(width - 3, "field"),
            ]
            return [typed, self._completions(width)]
        invitation = f"{context.t('ui.command_hint'):<{width - 3}}"[: width - 3]
        prompt = [Span(" : ", "field accent"), Span(invitation, "field dim")]
        hints = self._form_keys() if self._desk.editing else self._actions(_HINTS)
        always = flow(self._actions(_ALWAYS), width)[0]
        shown = flow(hints, width - width_of(always) - 2)[0]
        gap = Span(" " * max(2, width - width_of(shown + always)))
        return [[span._replace(click=OpenLine()) for span in prompt], [*shown, gap, *always]]

    def _actions(self, ids: tuple[str, ...]) -> list[Line]:
        return [self.context.chip(id, self.context.t(f"ui.hint.{id}")) for id in ids]

    def _form_keys(self) -> list[Line]:
        context = self.context
        t, cell = context.t, self._desk.page.focused
        keys = {"Esc": "escape", "Tab": "tab"}
        if isinstance(cell, ListCell):
            keys["←→"] = "right"
        elif isinstance(cell, Toggle) or (isinstance(cell, Button) and cell.ticked is not None):
            keys[t("ui.key.space_name")] = "space"
        chips = [
            key_chip(shown, t(f"ui.key.{name}"), Press(Key(name))) for shown, name in keys.items()
        ]
        if extra := self._desk.page.key_hints():
            return (
                chips[:1]
                + [
                    key_chip(key, label, Press(Key(key.lower())) if key[:1] == "F" else None)
                    for key, label in extra
                ]
                + chips[1:]
            )
        return chips + (self._actions(_HINTS[:3]) if self._desk.page.keeps_keys_live() else [])

    def _completions(self, width: int) -> Line:
        command_line = self._line
        options = command_line.completions()
        chips = [
            [
                Span(
                    option.label,
                    "accent bold" if option.line == command_line.editor.text else "cool",
                    partial(command_line.editor.set, option.accepted),
                    current=option.line == command_line.editor.text,
                )
            ]
            for option in options
        ]
        if not chips:
            return key_chip("Enter", self.context.t("ui.key.enter"), command_line.enter)
        lines = flow(chips, width - 4)
        return [Span("Tab ", "accent bold"), *lines[current_line(lines) or 0]]
