"""A widget that shows lines of spans, and repaints only where they have changed."""

from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.color import BLACK
from textual.filter import LineFilter, Monochrome, NoColor
from textual.geometry import Region, Spacing
from textual.message import Message
from textual.selection import Selection as TextSelection
from textual.strip import Strip
from textual.widget import Widget

from gm_console.rules.core.names import printable
from gm_console.ui.drawing.spans import Line, fit_line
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
    margin_of_text = Spacing()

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

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual's own styling of each line is skipped, since it is slow and adds nothing here."""
        app, left, right = self.app, crop.x, crop.right
        filters = tuple(each for each in app.get_line_filters() if isinstance(each, _NO_COLOUR))
        theme, chosen = app.theme, self.text_selection
        return [_strip(self._row(y, chosen), left, right, theme, filters) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        """Textual asks for this to find the character under the mouse."""
        return _strip(self._row(y, None), 0, self.size.width, self.app.theme, ()).apply_offsets(
            0, y
        )

    def _row(self, y: int, selection: TextSelection | None) -> _Painted:
        row = self._painted[y] if y < len(self._painted) else ()
        if not (selection and (chosen := self._selected_in(selection, y))):
            return row
        chars = [(char, tone) for text, tone in row for char in text]
        return tuple(
            (c, f"{tone} reverse" if x in chosen else tone) for x, (c, tone) in enumerate(chars)
        )

    def _selected_in(self, selection: TextSelection, y: int) -> range:
        """The characters of one row, without the frame."""
        span, margin = selection.get_span(y), self.margin_of_text
        if span is None or not margin.top <= y < len(self._painted) - margin.bottom:
            return range(0)
        last = sum(len(text) for text, _ in self._painted[y]) - margin.right
        return range(max(margin.left, span[0]), last if span[1] < 0 else min(last, span[1]))

    def get_selection(self, selection: TextSelection) -> tuple[str, str]:
        rows = [
            ("".join(text for text, _ in row), self._selected_in(selection, y))
            for y, row in enumerate(self._painted)
        ]
        return "\n".join(text[at.start : at.stop].rstrip() for text, at in rows if at), "\n"

    def on_click(self, event: events.Click) -> None:
        if self.text_selection:  # The mouse was dragged.
            return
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
