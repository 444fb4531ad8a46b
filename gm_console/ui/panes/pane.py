"""A part of the dashboard, with its title and its scrolling."""

from typing import ClassVar

from textual import events
from textual.geometry import Region, Size

from gm_console.ui.context import Context
from gm_console.ui.drawing.canvas import Canvas
from gm_console.ui.drawing.frames import Frame
from gm_console.ui.drawing.spans import Line


class Pane(Canvas):
    """A part of the dashboard. Subclasses give its `lines`; it scrolls when they do not fit."""

    title_key: ClassVar[str] = ""
    action: ClassVar[str] = ""
    """What a click on the pane's frame or empty space does."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.display = False
        self.top = 0
        self._followed: object = None
        self._region: Region | None = None
        self._content: object = None
        self._title = self.subtitle = ""
        self.inside = Region()
        """Where its lines are on the screen."""

    def lines(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def place(self, region: Region | None) -> None:
        if region != self._region:
            self._region, self.display = region, region is not None
            if region:
                self.styles.offset = region.offset
                self.styles.width, self.styles.height = region.size

    def paint(self, region: Region, frame: Frame) -> None:
        size = Size(region.width - frame.width, region.height - frame.height)
        self.inside = Region(region.x + frame.width // 2, region.y + min(1, frame.height), *size)
        content = (self.lines(*size), size, self._title, self.subtitle)
        if (frame, content) != self._content:
            self._content = frame, content
            self._show_fitted(frame.around(*content), region.width)

    def window(self, lines: list[Line], height: int, follow: int | None = None) -> list[Line]:
        """The lines that fit. It scrolls to line `follow` whenever that changes."""
        if follow is not None and (follow, height) != self._followed:
            self.top = max(follow - height + 1, min(self.top, follow))
        self._followed = (follow, height)
        self.top = max(0, min(self.top, len(lines) - height))
        below = max(0, len(lines) - height - self.top)
        self.caption(" ".join(f"{sign}{n}" for sign, n in (("↑", self.top), ("↓", below)) if n))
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
