"""The desk beside the party: its tabs, the open page, and the page's preview."""

from functools import partial

from gm_console.ui.controller import Controller
from gm_console.ui.forms.page import Page
from gm_console.ui.navigation import TABS
from gm_console.ui.panes.notes import note_strip
from gm_console.ui.panes.pane import Pane
from gm_console.ui.spans import Line, Span, clickable, fit_line, flow, width_of, wrap, wrap_clauses


class Desk(Pane):
    roomy = True
    """Whether it stands beside the party, with height to spare."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._page: Page | None = None
        self._width, self._more = 0, ""
        self._help: list[Line] = []
        self._preview: list[Line] = []

    def rebuild(self) -> None:
        """Bring the page's cells up to date, without drawing anything."""
        self.controller.page.build(self._width, self.roomy, self.controller.editing)

    def prepare(self, width: int) -> int:
        """Build the page, and return the height that it needs."""
        controller = self.controller
        page, editing = controller.page, controller.editing
        if page is not self._page:
            self._page, self.top, self._followed = page, 0, None
        self._width = width
        body = page.build(width, self.roomy, editing).lines
        self._help = self._cell_help(page, width) if editing else []
        preview = page.preview() if editing else []
        self._preview = wrap_clauses(preview, width, 2, spare=2 * self.roomy) if preview else []
        return 1 + len(body) + min(1, len(self._help)) + min(2, len(self._preview))

    def lines(self, width: int, height: int) -> list[Line]:
        page, editing = self.controller.page, self.controller.editing
        body, button = page.layout.lines, self._commit_button()
        foot = [button] if self.roomy and button else []
        room = height - 1 - len(foot) - self.roomy
        # The fields come first, but the preview and the help always keep a line or two.
        preview = self._preview[: max(min(2, room // 3), room - len(body) - 2)]
        if preview and preview != self._preview:
            preview[-1] = fit_line([*preview[-1], Span(" " * width)], width)
        help = self._help[: max(int(room > 4), room - len(body) - len(preview) - 2 * self.roomy)]
        placed = page.layout.find(page.cursor) if editing else None
        shown = self.window(
            body, max(1, room - len(preview) - len(help)), placed.y if placed else None
        )
        for part, later in ((help, len(preview)), (preview, 0)):
            is_spaced = self.roomy and room - len(shown) - len(part) > later
            shown += [*[[]] * is_spaced, *part] if part else []
        shown += self._footnotes(page, width, room - len(shown))
        shown += [[]] * (room - len(shown))
        return [self._tabs(width, [] if self.roomy else button), *[[]] * self.roomy, *shown, *foot]

    def _footnotes(self, page: Page, width: int, room: int) -> list[Line]:
        if not self.roomy and page is self.controller.tab_page("moves"):
            return wrap(note_strip(self.controller), width)[: max(0, room)]
        lines: list[Line] = []
        for row in page.footnotes():
            note = [*[[]] * self.roomy, *wrap(row.line, width, row.indent)]
            if len(lines) + len(note) + self.roomy > room:
                break
            lines += note
        return lines

    def caption(self, more: str = "") -> None:
        self._more = more

    def _cell_help(self, page: Page, width: int) -> list[Line]:
        if not (cell := page.focused):
            return []
        chips = cell.chips()
        gap = 0 if any("field" in span.tone for chip in chips[:1] for span in chip) else 2
        lines = flow(chips, width, gap)
        # Where only a line or two fit, they should be those around the current choice.
        current = next(
            (y for y, line in enumerate(lines) if any("bold" in s.tone for s in line)), 0
        )
        lines = lines[current:] + lines[:current] if not self.roomy or current > 3 else lines
        return lines + (wrap([Span(cell.hint, "dim")], width) if cell.hint else [])

    def _commit_button(self) -> Line:
        controller, page = self.controller, self.controller.page
        if not (label := page.commit_label()):
            return []

        def commit() -> None:
            controller.editing = True
            page.commit()

        if not controller.editing:
            return clickable([Span(f" {label} ", "field")], commit)
        return clickable([Span(f" Enter · {label} ", "accent reverse bold")], commit)

    def _tabs(self, width: int, button: Line) -> Line:
        controller = self.controller
        t, state = controller.t, controller.state
        busy = {"travel": state.journey, "camp": state.camp}
        line: Line = []
        current = controller.page.tab or (
            controller.page is controller.tab_page(controller.tab) and controller.tab
        )
        for name in TABS:
            text = t(f"ui.tab.{name}")
            click = partial(controller.open_tab, name)
            if name == current:
                line += [Span(f"[{text}]", "accent bold", click), Span(" ")]
            else:
                line += [Span(text, "cool" if busy.get(name) else "dim", click), Span(" ")]
        line.append(Span(t("ui.tab.more"), "dim", partial(controller.act, "palette")))
        more = [Span(f" {self._more} ", "cool")] if self._more else []
        if self.roomy:
            self.border_subtitle = self._more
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
