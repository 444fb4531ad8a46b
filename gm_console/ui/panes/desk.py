"""The desk beside the party: its tabs, the open page, and the page's preview."""

from gm_console.rules.road.groups import manned_camps
from gm_console.ui.context import Context
from gm_console.ui.desk import Desk
from gm_console.ui.drawing.spans import (
    Line,
    Span,
    current_line,
    cut_short,
    fit_line,
    flow,
    width_of,
    wrap,
    wrap_clauses,
)
from gm_console.ui.forms.cells import Cell
from gm_console.ui.forms.form import Form
from gm_console.ui.forms.page import AnyPage
from gm_console.ui.keymap import MENU
from gm_console.ui.panes.notes import note_strip
from gm_console.ui.panes.pane import Pane
from gm_console.ui.requests import InPage, OpenTab

_UNDER_A_FORM = 2
"""Lines for the help and the preview. A roomy desk has one more, for the button."""


class DeskPane(Pane):
    ALLOW_SELECT = True

    def __init__(self, context: Context, desk: Desk) -> None:
        super().__init__(context)
        self._desk = desk
        self._form: Form | None = None
        self._had_keys = False
        self._help: list[Line] = []
        self._preview: list[Line] = []

    @property
    def roomy(self) -> bool:
        """Whether it stands beside the party, with height to spare."""
        return self._desk.roomy

    @property
    def _has_cursor(self) -> bool:
        return self._desk.has_keys and not self._desk.is_under_line

    def prepare(self, width: int, room: int = 0) -> int:
        """Build the page, and return the height that it needs. Long texts fill up to `room`."""
        is_form = self._desk.has_keys or self._desk.page.takes_the_screen
        under = _UNDER_A_FORM + self.roomy if is_form else 0
        self._desk.width, self._desk.height = width, room - 1 - len(self._gap) - under
        body, form = self._desk.build().lines, self._desk.form
        if form is not self._form:
            self._form, self.top, self._followed = form, 0, None
        self._help = self._cell_help(form.cell, width) if self._has_cursor else []
        preview = form.preview() if self._desk.has_keys else []
        self._preview = wrap_clauses(preview, width, 2, 2 if self.roomy else 0) if preview else []
        return 1 + len(body) + min(1, len(self._help)) + min(2, len(self._preview))

    def lines(self, width: int, height: int) -> list[Line]:
        form, page, button = self._desk.form, self._desk.page, self._commit_button()
        body, gap = form.layout.lines, self._gap
        foot = [button] if self.roomy and button else []
        room = height - 1 - len(foot) - len(gap)
        # The fields come first, but the preview and the help always keep a line or two.
        preview = cut_short(self._preview, max(min(2, room // 3), room - len(body) - 2), width)
        help = self._help[: max(int(room > 4), room - len(body) - len(preview) - 2 * len(gap))]
        placed = form.layout.find(page.cursor) if self._desk.has_keys else None
        left = max(1, room - len(preview) - len(help))
        if not page.is_for_reading:
            body = _closed_up(body, left)
        if placed and not self._had_keys and placed.y >= self.top + left:
            self.top = placed.y - 1  # What is to be filled in lies below its first cell.
        self._had_keys = self._desk.has_keys
        shown = self.window(body, left, placed.y if placed else None)
        for part, later in ((help, len(preview)), (preview, 0)):
            if part:
                shown += [*gap, *part] if room - len(shown) - len(part) > later else part
        shown += self._footnotes(page, width, room - len(shown))
        shown += [[]] * (room - len(shown))
        return [self._tabs(width, [] if self.roomy else button), *gap, *shown, *foot]

    @property
    def _gap(self) -> list[Line]:
        return [[]] if self.roomy else []

    def _footnotes(self, page: AnyPage, width: int, room: int) -> list[Line]:
        if not self.roomy and self._desk.is_home:
            strip = wrap(note_strip(self.context), width)
            return cut_short(strip, room, width)
        lines: list[Line] = []
        for row in page.footnotes():
            note = [*self._gap, *wrap(row.line, width, row.indent)]
            if len(lines) + len(note) + len(self._gap) > room:
                break
            lines += note
        return lines

    def caption(self, more: str = "") -> None:
        self.subtitle = more

    def _cell_help(self, cell: Cell | None, width: int) -> list[Line]:
        if not cell:
            return []
        lines = flow(cell.chips(), width, cell.chip_gap)
        # Where only a line or two fit, they should be those around the current choice.
        current = current_line(lines) or 0
        lines = lines[current:] + lines[:current] if not self.roomy or current > 3 else lines
        return lines + (wrap([Span(cell.hint, "dim")], width) if cell.hint else [])

    def _commit_button(self) -> Line:
        desk, form = self._desk, self._desk.form
        if not (label := desk.page.commit_label()):
            return []
        label, commit = form.button.label if form.button else label, InPage(form.commit)
        if self._has_cursor and not form.is_on_threshold:
            return [Span(f" Enter · {label} ", "accent reverse bold", commit)]
        # The first Enter only brings the focus here.
        keys = "" if desk.is_under_line else " Enter ×2"
        return [Span(keys, "field accent bold", commit), Span(f" {label} ", "field", commit)]

    def _tabs(self, width: int, button: Line) -> Line:
        context = self.context
        t, state = context.t, context.state
        busy = {"travel": state.journeys, "camp": manned_camps(state)}
        line: Line = []
        for name in self._desk.tabs:
            text = t(f"ui.tab.{name}")
            click = OpenTab(name)
            if name == self._desk.page.tab:
                line += [Span(f"[{text}]", "accent bold", click), Span(" ")]
            else:
                line += [Span(text, "cool" if busy.get(name) else "dim", click), Span(" ")]
        line.append(Span(t("ui.tab.more"), "dim", context.request(MENU)))
        more = [Span(f" {self.subtitle} ", "cool")] if self.subtitle else []
        if self.roomy:
            return line
        ending = more + (button if width_of(line + more + button) < width else [])
        if width_of(line + ending) + 2 > width:
            return fit_line(line, width)
        ending = [Span(" "), *ending] if ending else []
        return [*line, Span(" " + "─" * (width - width_of(line + ending) - 1), "line"), *ending]


def _closed_up(lines: list[Line], height: int) -> list[Line]:
    """Without its last few blank lines, if that saves it from scrolling."""
    if (over := len(lines) - height) <= 0:
        return lines
    blanks = [at for at, line in enumerate(lines) if not width_of(line)]
    dropped = blanks[-over:] if over <= len(blanks) else []
    return [line for at, line in enumerate(lines) if at not in dropped]
