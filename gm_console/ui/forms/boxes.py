"""Textual's own text fields, for the command line and for whichever cell has the cursor.

The dashboard hands them each key itself. Through Textual's queues, a quick typist's next keys
could land in a field that Enter has already left.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from rich.cells import cell_len
from textual.actions import SkipAction, parse
from textual.binding import Binding
from textual.geometry import Size
from textual.widgets import Input, TextArea
from textual.widgets.input import Selection as LineSelection
from textual.widgets.text_area import Selection as ProseSelection

from gm_console.rules.core import limits
from gm_console.ui.keyboard import Key

_NOT_EDITING = (
    "enter",
    "tab",
    "escape",
    "ctrl+c",
    "ctrl+z",
    "ctrl+y",
    "pageup",
    "pagedown",
    "f6",
    "f7",
)
_WORD_KEYS = {"alt+left": "ctrl+left", "alt+right": "ctrl+right", "alt+backspace": "ctrl+w"}
_WORD_KEYS |= {"alt+b": "ctrl+left", "alt+f": "ctrl+right"}
"""As macOS sends them."""


def _edit(box: Input | TextArea, bindings: Iterable[Any], key: Key) -> bool:
    """Do what the widget's own bindings say of a key."""
    name = _WORD_KEYS.get(key.name, key.name)
    found = [each for each in Binding.make_bindings(bindings) if each.key == name]
    if not found or name in _NOT_EDITING:
        return False
    _, action, arguments = parse(found[0].action)
    with suppress(SkipAction):
        getattr(box, f"action_{action}")(*arguments)
    return True


class LineBox(Input, can_focus=False):
    def __init__(self) -> None:
        super().__init__(compact=True)
        self.cursor_blink = False

    def validate_virtual_size(self, size: Size) -> Size:
        """Room for any line. A size that followed the text would lay the screen out at each key."""
        return Size(2 * limits.LINE, 1)

    @property
    def text(self) -> str:
        return self.value

    def load(self, text: str, selected_from: int | None = None) -> None:
        self.value = text
        start = len(text) if selected_from is None else selected_from
        self.selection = LineSelection(start, len(text))
        self.on_resize()

    def type_in(self, text: str) -> None:
        # One character over the limit is kept, so that the line is refused and not cut silently.
        room = limits.LINE + 1 - len(self.value) + len(self.selected_text)
        self.replace(text[: max(0, room)], *sorted(self.selection))

    def press(self, key: Key) -> bool:
        if key.char:
            self.type_in(key.char)
        return bool(key.char) or _edit(self, Input.BINDINGS, key)

    def on_resize(self) -> None:
        """Show the end of the text, and as much before it as fits."""
        self.scroll_x = max(0, cell_len(self.value) + 1 - (self.size.width or limits.LINE))


class ProseBox(TextArea, can_focus=False):
    """It wraps, but holds one paragraph: Enter commits the form."""

    def __init__(self) -> None:
        super().__init__(compact=True, highlight_cursor_line=False)
        self.cursor_blink = False

    def load(self, text: str, selected_from: int | None = None) -> None:
        self.load_text(text)
        start = len(text) if selected_from is None else selected_from
        self.selection = ProseSelection((0, start), self.document.end)

    @property
    def cursor_at_end(self) -> bool:
        return self.cursor_at_end_of_text

    def type_in(self, text: str) -> None:
        room = limits.LINE + 1 - len(self.text) + len(self.selected_text)
        self.replace(text[: max(0, room)], *self.selection, maintain_selection_offset=False)

    def press(self, key: Key) -> bool:
        if key.char:
            self.type_in(key.char)
            return True
        at_edge = {
            "up": self.navigator.is_first_wrapped_line,
            "down": self.navigator.is_last_wrapped_line,
        }
        if key.name in at_edge and at_edge[key.name](self.cursor_location):
            return False
        return _edit(self, TextArea.BINDINGS, key)


Box = LineBox | ProseBox


def place_real_cursor(box: Box) -> None:
    """The terminal's own, by which input methods and screen readers go."""
    box.app.cursor_position = box.cursor_screen_offset


class CellBoxes:
    """One box of each sort serves every form, since only one cell is edited at a time."""

    def __init__(self) -> None:
        self.line, self.prose = LineBox(), ProseBox()
        self.in_use: Box | None = None
        self.text_at_first = ""
        self.is_typed_in = False
        """Since the cursor came to the cell."""
        self._cell: object = None
        self._value = ""

    def lend(self, cell: object, value: str, is_prose: bool, selects_all: bool) -> Box:
        """The box is loaded anew only for another cell, or a value that it did not give."""
        box = self.prose if is_prose else self.line
        if (cell, box) != (self._cell, self.in_use):
            self.text_at_first, self.is_typed_in = value, False
        if (cell, box, value) != (self._cell, self.in_use, self._value):
            box.load(value, 0 if selects_all and not self.is_typed_in else None)
        self._cell, self.in_use, self._value = cell, box, value
        return box

    def note_typed(self, value: str) -> None:
        self._value, self.is_typed_in = value, True

    def take_back(self) -> None:
        self.in_use, self.is_typed_in = None, False
