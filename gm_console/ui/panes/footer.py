"""The two bottom lines: the command line, and the keys or completions on offer."""

from functools import partial

from gm_console.ui.command_line import CommandLine
from gm_console.ui.context import Context
from gm_console.ui.desk import Desk
from gm_console.ui.drawing.spans import Line, Span, current_line, fit, flow, key_chip, width_of
from gm_console.ui.forms.list_cell import ListCell
from gm_console.ui.keyboard import Key, shown_key
from gm_console.ui.keymap import MENU
from gm_console.ui.panes.pane import Pane
from gm_console.ui.requests import OpenLine, Press

_HINTS = ("damage", "heal", "move", "undo", "travel", "camp", "feast", "end", "foes", "injury")
_HINTS_WITH_ROOM = ("supplies", "note", "tables", "history")


class Footer(Pane):
    def __init__(self, context: Context, desk: Desk, line: CommandLine) -> None:
        super().__init__(context)
        self._desk, self._line = desk, line

    def lines(self, width: int, height: int) -> list[Line]:
        context = self.context
        is_live = self._line.is_open or context.focus != "text"
        sign = fit(context.keymap.shown(context.t, "command") if is_live else "", 3, "^")
        box = Span(" " * (width - 3), "field", is_under_box=True)
        prompt = [Span(sign, "field accent bold", OpenLine()), box]
        if self._line.is_open:
            return [prompt, self._completions(width)]
        if self._desk.has_keys:
            hints, last = self._form_keys(), self._action(MENU)
        else:
            menu = (
                context.t("ui.hint.space")
                if context.key_of(MENU) == "␣"
                else context.t("ui.hint.menu")
            )
            hints = [context.chip(MENU, menu), *map(self._action, _HINTS + _HINTS_WITH_ROOM)]
            last = self._action("help")
        shown = flow(hints, width - width_of(last) - 2)[0]
        return [prompt, [*shown, Span(" " * max(2, width - width_of(shown + last))), *last]]

    def _action(self, id: str) -> Line:
        return self.context.chip(id, self.context.t(f"ui.hint.{id}"))

    def _form_keys(self) -> list[Line]:
        t, form = self.context.t, self._desk.form
        names = ["tab"] if form.layout.placed[1:] else []
        if isinstance(form.cell, ListCell):
            names.append("right")
        elif form.cell and form.cell.turns_on_space:
            names.append("space")
        back, *rest = (
            key_chip(shown_key(t, name), t(f"ui.key.{name}"), Press(Key(name)))
            for name in ("escape", *names)
        )
        live = [] if form.page.takes_letters else map(self._action, _HINTS[:3])
        return [back, *form.page.key_hints(form.cell), *rest, *live]

    def _completions(self, width: int) -> Line:
        line, chips = self._line, []
        for option in line.completions():
            is_typed = option.line == line.box.text
            tone, click = (
                "accent bold" if is_typed else "cool",
                partial(line.box.load, option.accepted),
            )
            chips.append([Span(option.label, tone, click, current=is_typed)])
        if not chips:
            return key_chip("Enter", self.context.t("ui.key.enter"), Press(Key("enter")))
        lines = flow(chips, width - 4)
        return [Span("Tab ", "accent bold"), *lines[current_line(lines) or 0]]
