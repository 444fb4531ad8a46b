"""The cells of a form. They are rebuilt for every frame; what was entered lives in `memory`."""

from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from rich.cells import cell_len

from gm_console.ui.drawing.spans import Line, Span, fit, fit_line, width_of
from gm_console.ui.keyboard import Key
from gm_console.ui.requests import Click, Reply, Request

CURSOR = "accent reverse bold"


@dataclass
class Memory:
    """What the GM has entered. A cell with nothing here shows its default."""

    values: dict[str, Any] = field(default_factory=dict)
    typed: str = ""
    """The letters typed so far into the list under the cursor."""
    typing_in: str | None = None
    """The text cell that has been typed into since the cursor came to it."""
    completing: bool = False
    """Whether that cell shows a suggested ending, which then counts as typed."""


@dataclass
class Cell:
    key: str
    label: str = ""
    _: KW_ONLY
    default: Any = None
    width: int = 0
    """Of the whole cell; 0 is as wide as it needs."""
    label_width: int = 0
    hint: str = ""
    memory: Memory = field(default_factory=Memory)

    chip_gap = 2

    @property
    def value(self) -> Any:
        return self.memory.values.get(self.key, self.default)

    def set(self, value: Any) -> None:
        self.memory.values[self.key] = value

    def spans(self, focused: bool, room: int) -> Line:
        label = (
            fit(self.label, self.label_width or cell_len(self.label)) + " " if self.label else ""
        )
        width = min(room, self.width or cell_len(label) + self.natural_width()) - cell_len(label)
        return [Span(label, "accent" if focused else "dim"), *self.control(focused, max(4, width))]

    def natural_width(self) -> int:
        return 7

    def control(self, focused: bool, width: int) -> Line:
        raise NotImplementedError

    def press(self, key: Key) -> Reply:
        return False

    def click(self) -> Request | None:
        """What a click does besides moving the cursor here."""
        return None

    def chips(self) -> list[Line]:
        """Clickable values to show while the cursor is here."""
        return []


@dataclass
class Label(Cell):
    """Text among the cells. The cursor never rests on it."""

    line: Line = field(default_factory=list)

    def spans(self, focused: bool, room: int) -> Line:
        return self.line


@dataclass
class Toggle(Cell):
    def spans(self, focused: bool, room: int) -> Line:
        box = Span("[✓]" if self.value else "[ ]", "good bold" if self.value else "dim")
        line = [box._replace(tone=CURSOR) if focused else box]
        if self.label:
            line.append(
                Span(f" {self.label}", "accent" if focused else "" if self.value else "dim")
            )
        return [*line, Span(" " * (min(room, self.width) - width_of(line)))]

    def press(self, key: Key) -> bool:
        if key.name == "space":
            self.click()
        return key.name == "space"

    def click(self) -> None:
        self.set(not self.value)


@dataclass
class Button(Cell):
    action: Click = lambda: None
    hotkey: str = ""
    ticked: bool | None = None
    """For a button that is one of several answers. Enter then commits instead of pressing it."""

    def spans(self, focused: bool, room: int) -> Line:
        mark = {None: "", True: "✓ ", False: "· "}[self.ticked]
        key = f" {self.hotkey.upper()}" if self.hotkey else ""
        text = f" {mark}{self.label} "
        text = fit(text, min(room - len(key), self.width or cell_len(text)))
        tone = CURSOR if focused else "field good bold" if self.ticked else "field"
        return [Span(key, CURSOR if focused else "field accent bold"), Span(text, tone)]

    def press(self, key: Key) -> Reply:
        pressed = key.name == "space" or (key.name == "enter" and self.ticked is None)
        return pressed and (self.action() or True)

    def click(self) -> Request | None:
        return self.action()


@dataclass
class ListedLine(Button):
    """A whole line that the cursor can rest on. Its label is what Enter does."""

    line: Line = field(default_factory=list)

    def spans(self, focused: bool, room: int) -> Line:
        line = fit_line(self.line, room)
        return [span._replace(tone=f"{span.tone} field bold") for span in line] if focused else line
