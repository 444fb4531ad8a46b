"""A part of the dashboard, with its title and its scrolling."""

from functools import partial
from typing import ClassVar

from rich.cells import cell_len
from textual import events
from textual.geometry import Offset, Region, Size

from gm_console.ui.context import Context
from gm_console.ui.drawing.canvas import Canvas
from gm_console.ui.drawing.frames import Frame
from gm_console.ui.drawing.spans import Line, Span, width_of, wrap


class Pane(Canvas):
    """A part of the dashboard. Subclasses give its `lines`; it scrolls when they do not fit."""

    title_key: ClassVar[str] = ""
    action: ClassVar[str] = ""
    """What a click on the pane's frame or empty space does."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.top, self.page_height = 0, 1
        self.is_marked = False
        """Whether the tutor points at it."""
        self._followed: object = None
        self.shown_part: tuple[float, float] | None = None
        """Where the lines in sight begin and end, as shares of them all. `None` if all fit."""
        self._content: object = None
        self._title = self.subtitle = ""
        self.inside = Region()
        """Where its lines are on the screen."""

    def lines(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def paint(self, region: Region, frame: Frame) -> None:
        size = Size(region.width - frame.width, region.height - frame.height)
        self.inside = Region(region.x + frame.width // 2, region.y + min(1, frame.height), *size)
        self.margin_of_text = region.get_spacing_between(self.inside)
        self.shown_part = None
        content = (self.lines(*size), size, self._title, self.subtitle)
        if (frame, content, self.shown_part, self.is_marked) != self._content:
            self._content = frame, content, self.shown_part, self.is_marked
            framed = frame.around(*content, self._scrollbar(size.height), self.is_marked)
            self._show_fitted(framed, region.width)

    def _scrollbar(self, height: int) -> list[Span]:
        """A click beside the thumb turns a page."""
        if not self.shown_part:
            return []
        start, end = self.shown_part
        size = max(1, round((end - start) * height))
        first = round(start / (1 - end + start) * (height - size))
        up, down = (Span("│", "line", partial(self.scroll_by, by * height)) for by in (-1, 1))
        return [
            *[up] * first,
            *[Span("┃", "cool", lambda: None)] * size,
            *[down] * (height - first - size),
        ]

    def region_under_box(self) -> Region | None:
        """Where on the screen a text field belongs."""
        x, y = self.inside.offset - Offset(self.margin_of_text.left, self.margin_of_text.top)
        rows = [
            Region(x + width_of(line[:at]), y + row, cell_len(span.text), 1)
            for row, line in enumerate(self._lines)
            for at, span in enumerate(line)
            if span.is_under_box
        ]
        return Region.from_union(rows) if rows else None

    def empty(self, key: str, width: int) -> list[Line]:
        """What the pane says when it has nothing to show, with the key that would fill it."""
        context = self.context
        chip = context.chip(self.action, context.t(f"ui.empty.{key}_key"))
        lines = wrap([Span(context.t(f"ui.empty.{key}"), "dim")], width)
        return lines + wrap([chip[0], chip[1]._replace(tone="dim")], width)

    def window(self, lines: list[Line], height: int, follow: int | None = None) -> list[Line]:
        """The lines that fit. It scrolls to line `follow` whenever that changes."""
        if follow is not None and (follow, height) != self._followed:
            self.top = max(follow - height + 1, min(self.top, follow))
        self._followed, self.page_height = (follow, height), max(1, height - 1)
        self.top = max(0, min(self.top, len(lines) - height))
        below = max(0, len(lines) - height - self.top)
        self.caption(" ".join(f"{sign}{n}" for sign, n in (("↑", self.top), ("↓", below)) if n))
        if len(lines) > height > 0:
            self.shown_part = self.top / len(lines), (self.top + height) / len(lines)
        return lines[self.top : self.top + height]

    def caption(self, more: str = "") -> None:
        """Set the title, and beside it how many lines are out of sight."""
        title = self.context.t(self.title_key) if self.title_key else ""
        self._title = f"{title}  {more}".strip()

    def clicked_elsewhere(self) -> None:
        if self.action:
            self.post_message(self.Pressed(self.context.request(self.action)))

    def scroll_by(self, lines: int) -> None:
        self.top += lines

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.post_message(self.Pressed(lambda: self.scroll_by(1)))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.post_message(self.Pressed(lambda: self.scroll_by(-1)))
