"""Progress clocks and the latest notes."""

from functools import partial
from typing import TYPE_CHECKING

from gm_console.ui.gauges import clock_face
from gm_console.ui.panes.pane import Pane
from gm_console.ui.spans import Line, Span, clickable, wrap

if TYPE_CHECKING:
    from gm_console.ui.controller import Controller


def _items(controller: "Controller", room: int) -> list[Line]:
    secret = Span(f" ({controller.t('ui.secret')})", "warn")
    items = []
    for clock in controller.state.clocks:
        line = [*clock_face(clock, room), Span(f" {clock.name}"), *([secret] * clock.secret)]
        items.append(clickable(line, partial(controller.open_form, "tick", name=clock.name)))
    for note in reversed(controller.state.notes):
        items.append([Span("• ", "dim"), Span(note.text), *([secret] * note.secret)])
    return items


def note_lines(controller: "Controller", width: int) -> list[Line]:
    return [line for item in _items(controller, width // 3) for line in wrap(item, width, 2)]


def note_strip(controller: "Controller") -> Line:
    """Clocks and notes run together, for a screen with no room for their pane."""
    items = _items(controller, 8)[: len(controller.state.clocks) + 1]
    return [span for item in items for span in (*item, Span("  "))]


class NotesPane(Pane):
    title_key = "ui.pane.notes"
    action = "note"

    def lines(self, width: int, height: int) -> list[Line]:
        empty = [Span(self.controller.t("ui.empty.notes"), "dim")]
        return self.window(note_lines(self.controller, width) or wrap(empty, width), height)
