"""The two bottom lines: the command line, and the keys or completions on offer."""

from functools import partial

from gm_console.ui.forms.list_cell import ListCell
from gm_console.ui.forms.text_cells import TextCell
from gm_console.ui.keyboard import Key
from gm_console.ui.keys import ACTIONS
from gm_console.ui.panes.pane import Pane
from gm_console.ui.spans import Line, Span, flow, key_chip, width_of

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
    "history",
)
_ALWAYS = ("help",)


class Footer(Pane):
    def lines(self, width: int, height: int) -> list[Line]:
        controller = self.controller
        command_line = controller.command_line
        if command_line.is_open:
            typed = [
                Span(" : ", "field accent bold"),
                *command_line.editor.spans(width - 3, "field"),
            ]
            return [typed, self._completions(width)]
        invitation = f"{controller.t('ui.command_hint'):<{width - 3}}"[: width - 3]
        prompt = [Span(" : ", "field accent"), Span(invitation, "field dim")]
        hints = self._form_keys() if controller.editing else self._actions(_HINTS)
        always = flow(self._actions(_ALWAYS), width)[0]
        shown = flow(hints, width - width_of(always) - 2)[0]
        gap = Span(" " * max(2, width - width_of(shown + always)))
        return [[span._replace(click=command_line.open) for span in prompt], [*shown, gap, *always]]

    def _actions(self, ids: tuple[str, ...]) -> list[Line]:
        controller = self.controller
        return [
            key_chip(ACTIONS[id].key, controller.t(f"ui.hint.{id}"), partial(controller.act, id))
            for id in ids
        ]

    def _form_keys(self) -> list[Line]:
        controller = self.controller
        t, cell = controller.t, controller.page.focused
        keys = {"Esc": "escape", "Tab": "tab"}
        if isinstance(cell, ListCell):
            keys["←→"] = "right"
        elif cell and not isinstance(cell, TextCell):
            keys[t("ui.key.space_name")] = "space"
        chips = [
            key_chip(shown, t(f"ui.key.{name}"), partial(controller.press, Key(name)))
            for shown, name in keys.items()
        ]
        if extra := controller.page.key_hints():
            return chips[:1] + [key_chip(*hint) for hint in extra] + chips[1:]
        live = controller.page.keeps_keys_live() and not (cell and cell.takes_letters)
        return chips + (self._actions(_HINTS[:4]) if live else [])

    def _completions(self, width: int) -> Line:
        command_line = self.controller.command_line
        options = command_line.completions()
        chips = [
            [
                Span(
                    option.label,
                    "accent bold" if option.line == command_line.editor.text else "cool",
                    partial(command_line.editor.set, option.accepted),
                )
            ]
            for option in options
        ]
        if not chips:
            return key_chip("Enter", self.controller.t("ui.key.enter"), command_line.enter)
        lines = flow(chips, width - 4)
        current = next((line for line in lines if any("bold" in s.tone for s in line)), lines[0])
        return [Span("Tab ", "accent bold"), *current]
