"""A widget that shows lines of spans, and repaints only where they have changed."""

from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.color import BLACK
from textual.filter import LineFilter, Monochrome, NoColor
from textual.geometry import Offset, Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from gm_console.rules.core.names import printable
from gm_console.ui.drawing.spans import Line, fit_line, width_of
from gm_console.ui.drawing.theme import style
from gm_console.ui.requests import Click

_Painted = tuple[tuple[str, str], ...]
_NO_COLOUR = (Monochrome, NoColor)


@lru_cache(maxsize=256)
def _strip(
    line: _Painted, left: int, right: int, theme: str, filters: tuple[LineFilter, ...]
) -> Strip:
    strip = Strip([Segment(printable(text), style(theme, tone)) for text, tone in line if text])
    if (left, right) != (0, strip.cell_length):
        strip = strip.crop_extend(left, right, style(theme, ""))
    for each in filters:
        strip = strip.apply_filter(each, BLACK)
    return strip


class Canvas(Widget):
    ALLOW_SELECT = False

    class Pressed(Message):
        """Something was clicked or scrolled. The screen runs `click`, then repaints."""

        def __init__(self, click: Click) -> None:
            super().__init__()
            self.click = click

    def __init__(self) -> None:
        super().__init__()
        self._lines: list[Line] = []
        self._painted: list[_Painted] = []

    def show(self, lines: list[Line], width: int) -> None:
        self._show_fitted([fit_line(line, width) for line in lines], width)

    def _show_fitted(self, lines: list[Line], width: int) -> None:
        self._lines, before = lines, self._painted
        self._painted = [tuple([span[:2] for span in line]) for line in lines]
        rows = range(max(len(before), len(lines)))
        changed = [y for y in rows if before[y : y + 1] != self._painted[y : y + 1]]
        if changed:
            self.refresh(Region(0, changed[0], width, changed[-1] + 1 - changed[0]))

    def caret(self) -> Offset | None:
        """Where in the lines text is being typed."""
        for y, line in enumerate(self._lines):
            for at, span in enumerate(line):
                if span.caret:
                    return Offset(width_of(line[:at]), y)
        return None

    def render_lines(self, crop: Region) -> list[Strip]:
        """Past Textual's styling of each line, which was a quarter of the time to show a hit."""
        app, left, right = self.app, crop.x, crop.right
        filters = tuple(each for each in app.get_line_filters() if isinstance(each, _NO_COLOUR))
        rows = [self._painted[y] if y < len(self._painted) else () for y in crop.line_range]
        theme = app.theme
        return [_strip(row, left, right, theme, filters) for row in rows]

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
