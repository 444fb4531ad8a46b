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
from gm_console.ui.forms.page import Page
from gm_console.ui.panes.notes import note_strip
from gm_console.ui.panes.pane import Pane
from gm_console.ui.requests import InPage, OpenTab


class DeskPane(Pane):
    def __init__(self, context: Context, desk: Desk) -> None:
        super().__init__(context)
        self._desk = desk
        self._page: Page | None = None
        self._had_keys = False
        self._help: list[Line] = []
        self._preview: list[Line] = []

    @property
    def roomy(self) -> bool:
        """Whether it stands beside the party, with height to spare."""
        return self._desk.roomy

    def prepare(self, width: int) -> int:
        """Build the page, and return the height that it needs."""
        self._desk.width = width
        body = self._desk.build().lines
        page, editing = self._desk.page, self._desk.editing
        if page is not self._page:
            self._page, self.top, self._followed = page, 0, None
        self._help = self._cell_help(page, width) if editing else []
        preview = page.preview() if editing else []
        self._preview = wrap_clauses(preview, width, 2, spare=2 * self.roomy) if preview else []
        return 1 + len(body) + min(1, len(self._help)) + min(2, len(self._preview))

    def lines(self, width: int, height: int) -> list[Line]:
        page, editing = self._desk.page, self._desk.editing
        body, button = page.layout.lines, self._commit_button()
        foot = [button] if self.roomy and button else []
        room = height - 1 - len(foot) - self.roomy
        # The fields come first, but the preview and the help always keep a line or two.
        preview = cut_short(self._preview, max(min(2, room // 3), room - len(body) - 2), width)
        help = self._help[: max(int(room > 4), room - len(body) - len(preview) - 2 * self.roomy)]
        placed = page.layout.find(page.cursor) if editing else None
        left = max(1, room - len(preview) - len(help))
        if not page.is_for_reading:
            body = _closed_up(body, left)
        if placed and not self._had_keys and placed.y >= self.top + left:
            self.top = placed.y - 1  # What is to be filled in lies below its first cell.
        self._had_keys = editing
        shown = self.window(body, left, placed.y if placed else None)
        for part, later in ((help, len(preview)), (preview, 0)):
            is_spaced = self.roomy and room - len(shown) - len(part) > later
            shown += [*[[]] * is_spaced, *part] if part else []
        shown += self._footnotes(page, width, room - len(shown))
        shown += [[]] * (room - len(shown))
        return [self._tabs(width, [] if self.roomy else button), *[[]] * self.roomy, *shown, *foot]

    def _footnotes(self, page: Page, width: int, room: int) -> list[Line]:
        if not self.roomy and self._desk.is_home:
            strip = wrap(note_strip(self.context), width)
            return cut_short(strip, room, width)
        lines: list[Line] = []
        for row in page.footnotes():
            note = [*[[]] * self.roomy, *wrap(row.line, width, row.indent)]
            if len(lines) + len(note) + self.roomy > room:
                break
            lines += note
        return lines

    def caption(self, more: str = "") -> None:
        self.subtitle = more

    def _cell_help(self, page: Page, width: int) -> list[Line]:
        if not (cell := page.focused):
            return []
        lines = flow(cell.chips(), width, cell.chip_gap)
        # Where only a line or two fit, they should be those around the current choice.
        current = current_line(lines) or 0
        lines = lines[current:] + lines[:current] if not self.roomy or current > 3 else lines
        return lines + (wrap([Span(cell.hint, "dim")], width) if cell.hint else [])

    def _commit_button(self) -> Line:
        if not (label := self._desk.page.commit_label()):
            return []
        commit = InPage(self._desk.page.commit)
        if self._desk.editing and (button := self._desk.page.button_for_enter):
            label, commit = button.label, InPage(button.action)
        if not self._desk.editing:
            return [Span(f" {label} ", "field", commit)]
        return [Span(f" Enter · {label} ", "accent reverse bold", commit)]

    def _tabs(self, width: int, button: Line) -> Line:
        context = self.context
        t, state = context.t, context.state
        busy = {"travel": state.journeys, "camp": manned_camps(state)}
        line: Line = []
        current = self._desk.tab if self._desk.is_on_tab else self._desk.page.tab
        for name in self._desk.tabs:
            text = t(f"ui.tab.{name}")
            click = OpenTab(name)
            if name == current:
                line += [Span(f"[{text}]", "accent bold", click), Span(" ")]
            else:
                line += [Span(text, "cool" if busy.get(name) else "dim", click), Span(" ")]
        line.append(Span(t("ui.tab.more"), "dim", context.request("palette")))
        more = [Span(f" {self.subtitle} ", "cool")] if self.subtitle else []
        if self.roomy:
            return line
        ending = more + (button if width_of(line + more + button) < width else [])
        rule = Span(
            " " + "─" * (width - width_of(line + ending) - 1 - bool(ending)) + " " * bool(ending),
            "line",
        )
        return (
            [*line, rule, *ending]
            if width_of(line + ending) + 2 <= width
            else fit_line(line, width)
        )


def _closed_up(lines: list[Line], height: int) -> list[Line]:
    """Without its last few blank lines, if that saves it from scrolling."""
    if (over := len(lines) - height) <= 0:
        return lines
    blanks = [at for at, line in enumerate(lines) if not width_of(line)]
    dropped = blanks[-over:] if over <= len(blanks) else []
    return [line for at, line in enumerate(lines) if at not in dropped]
