"""A widget that shows lines of spans, and repaints only the lines that changed."""

from typing import TYPE_CHECKING, ClassVar

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.content import Content
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from gm_console.ui.spans import Click, Line, fit_line
from gm_console.ui.theme import style

if TYPE_CHECKING:
    from gm_console.ui.controller import Controller


class Canvas(Widget):
    ALLOW_SELECT = False

    class Pressed(Message):
        """Something was clicked or scrolled. The screen runs `action`, then repaints."""

        def __init__(self, action: Click) -> None:
            super().__init__()
            self.action = action

    def __init__(self) -> None:
        super().__init__()
        self._lines: list[Line] = []
        self._painted: list[list[tuple[str, str]]] = []

    def show(self, lines: list[Line], width: int) -> None:
        self._lines = [fit_line(line, width) for line in lines]
        before, self._painted = self._painted, [[span[:2] for span in line] for line in self._lines]
        rows = range(max(len(before), len(lines)))
        changed = [y for y in rows if before[y : y + 1] != self._painted[y : y + 1]]
        if changed:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        theme = self.app.theme
        if y >= len(self._painted):
            return Strip.blank(self.size.width, style(theme, ""))
        return Strip([Segment(text, style(theme, tone)) for text, tone in self._painted[y] if text])

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        x = offset.x if offset else 0
        for span in self._lines[offset.y] if offset and offset.y < len(self._lines) else []:
            if (x := x - cell_len(span.text)) < 0:
                if span.click:
                    self.post_message(self.Pressed(span.click))
                    return
                break
        self.clicked_elsewhere()

    def clicked_elsewhere(self) -> None:
        """A click on nothing in particular."""


class Pane(Canvas):
    """A part of the dashboard. Subclasses give its `lines`; it scrolls when they do not fit."""

    title_key: ClassVar[str] = ""
    action: ClassVar[str] = ""
    """What a click on the pane's frame or empty space does."""

    def __init__(self, controller: "Controller") -> None:
        super().__init__()
        self.controller = controller
        self.display = False
        self.top = 0
        self._followed: object = None
        self._region: Region | None = None
        self._captions = ("", "")

    def lines(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def place(self, region: Region | None) -> None:
        if region != self._region:
            self._region, self.display = region, region is not None
            if region:
                self.styles.offset = region.offset
                self.styles.width, self.styles.height = region.size

    def paint(self, width: int, height: int) -> None:
        self.show(self.lines(width, height), width)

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
        title = self.controller.t(self.title_key) if self.title_key else ""
        if (title, more) != self._captions:
            self._captions = title, more
            self.border_title = Content(f"{title}  {more}".strip())

    def clicked_elsewhere(self) -> None:
        if self.action:
            self.post_message(self.Pressed(lambda: self.controller.act(self.action)))

    def scroll_by(self, lines: int) -> None:
        self.top += lines

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.post_message(self.Pressed(lambda: self.scroll_by(1)))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.post_message(self.Pressed(lambda: self.scroll_by(-1)))
