"""The cells of a form. Each is made anew for every frame, bound to a value of the form's model."""

from collections.abc import Callable, Hashable
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from typing import Any, NamedTuple

from rich.cells import cell_len

from gm_console.ui.drawing.offers import Offer
from gm_console.ui.drawing.spans import Line, Span, fit, fit_line, width_of, wrap
from gm_console.ui.keyboard import Key
from gm_console.ui.requests import Click, Reply, Request

CURSOR = "accent reverse bold"
CellKey = Hashable


class Bound(NamedTuple):
    value: Any = None
    set: Callable[[Any], object] = lambda value: None
    default: Any = None


def attribute(model: object, name: str, default: Any = None) -> Bound:
    value = getattr(model, name)
    return Bound(default if value is None else value, partial(setattr, model, name), default)


def item(entered: dict[Any, Any], key: Hashable, default: Any = None) -> Bound:
    return Bound(entered.get(key, default), partial(entered.__setitem__, key), default)


@dataclass
class Cell:
    key: CellKey
    label: str = ""
    bound: Bound = field(default_factory=Bound)
    _: KW_ONLY
    width: int = 0
    """Of the whole cell; 0 is as wide as it needs."""
    label_width: int = 0
    hint: str = ""
    search: str = ""
    """The letters typed into it so far, where letters choose from a list."""

    chip_gap = 2
    turns_on_space = False

    @property
    def value(self) -> Any:
        return self.bound.value

    def set(self, value: Any) -> None:
        self.bound.set(value)

    def lines(self, focused: bool, room: int) -> list[Line]:
        return [self.spans(focused, room)]

    def spans(self, focused: bool, room: int) -> Line:
        label = self.label_span(focused)
        taken = cell_len(label.text)
        width = min(room, self.width or taken + self.natural_width()) - taken
        return [label, *self.control(focused, max(4, width))]

    def label_span(self, focused: bool) -> Span:
        text = fit(self.label, self.label_width or cell_len(self.label)) + " " if self.label else ""
        return Span(text, "accent" if focused else "dim")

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
    offer: Offer | None = None

    def lines(self, focused: bool, room: int) -> list[Line]:
        return wrap(self.line, room, 2)


@dataclass
class Toggle(Cell):
    turns_on_space = True

    def spans(self, focused: bool, room: int) -> Line:
        box = Span("[✓]" if self.value else "[ ]", "good bold" if self.value else "dim")
        line = [box._replace(tone=CURSOR) if focused else box]
        if self.label:
            tone = "" if self.value else "dim"
            line.append(Span(f" {self.label}", "accent" if focused else tone))
        return [*line, Span(" " * (min(room, self.width) - width_of(line)))]

    def press(self, key: Key) -> bool:
        if key.name == "space":
            self.click()
        return key.name == "space"

    def click(self) -> None:
        self.set(not self.value)


@dataclass
class Button(Cell):
    """Enter or a click presses it, and the menu lists it."""

    action: Click = field(default=lambda: None, kw_only=True)
    number: int = field(default=0, kw_only=True)
    """Its digit in the menu, if that must not change. The page then shows it too."""
    is_commit: bool = field(default=False, kw_only=True)
    """Whether it does what the page's own preview shows."""
    key_shown: str = field(default="", kw_only=True)

    def spans(self, focused: bool, room: int) -> Line:
        return self._drawn(f" {self.label} ", CURSOR if focused else "field", room)

    def _drawn(self, text: str, tone: str, room: int) -> Line:
        key = Span(
            f" {self.key_shown}" if self.key_shown else "",
            tone if tone == CURSOR else "field accent bold",
        )
        return [
            key,
            Span(fit(text, min(room - cell_len(key.text), self.width or cell_len(text))), tone),
        ]

    def click(self) -> Request | None:
        return self.action()


@dataclass
class Tickable(Button):
    """One of several answers. Its digit or Space ticks it, and Enter commits the page."""

    is_ticked: bool = field(default=False, kw_only=True)
    digit: str = field(default="", kw_only=True)
    turns_on_space = True

    def spans(self, focused: bool, room: int) -> Line:
        mark, tone = ("✓", "field good bold") if self.is_ticked else ("·", "field")
        return self._drawn(f" {mark} {self.label} ", CURSOR if focused else tone, room)

    def press(self, key: Key) -> Reply:
        if key.name == "space":
            self.action()  # Space is in every sentence, so it never commits.
        return key.name == "space"


@dataclass
class ListedLine(Button):
    """A whole line that the cursor can rest on. Its label is what Enter does."""

    line: Line = field(default_factory=list, kw_only=True)

    def spans(self, focused: bool, room: int) -> Line:
        line = fit_line(self.line, min(room, self.width or room))
        return [span._replace(tone=f"{span.tone} field bold") for span in line] if focused else line


@dataclass
class Link(Button):
    def spans(self, focused: bool, room: int) -> Line:
        text = fit(self.label, min(room, cell_len(self.label)))
        return [Span(text, CURSOR if focused else "cool underline")]
