"""The cells of a form. They are rebuilt for every frame; what was entered lives in `memory`."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from typing import Any, NamedTuple

from rich.cells import cell_len

from gm_console.rules.names import fold
from gm_console.ui.editor import Editor
from gm_console.ui.keyboard import Key, in_either_layout
from gm_console.ui.spans import Click, Line, Span, fit, width_of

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

    takes_letters = False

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

    def press(self, key: Key) -> bool:
        return False

    def click(self) -> None:
        """What a click does besides moving the cursor here."""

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
        key = f" {self.hotkey}" if self.hotkey else ""
        text = f" {mark}{self.label} "
        text = fit(text, min(room - len(key), self.width or cell_len(text)))
        tone = CURSOR if focused else "field good bold" if self.ticked else "field"
        return [Span(key, CURSOR if focused else "field accent bold"), Span(text, tone)]

    def press(self, key: Key) -> bool:
        pressed = key.name == "space" or (key.name == "enter" and self.ticked is None)
        if pressed:
            self.action()
        return pressed

    def click(self) -> None:
        self.action()


class Choice(NamedTuple):
    value: Any
    label: str
    aliases: tuple[str, ...] = ()
    """Other things that may be typed to choose it, such as a seat number."""


@dataclass
class Select(Cell):
    """One of a list, chosen with the arrows or by typing a few letters."""

    choices: Sequence[Choice] = ()
    inline: bool = False
    """Whether all the choices are always on show."""

    takes_letters = True

    @property
    def current(self) -> Choice:
        known = (self.memory.values.get(self.key, self.default), self.default)
        found = (choice for value in known for choice in self.choices if choice.value == value)
        return next(found, self.choices[0] if self.choices else Choice(None, "—"))

    @property
    def value(self) -> Any:
        return self.current.value

    def natural_width(self) -> int:
        return min(30, cell_len(self.current.label) + 4)

    def control(self, focused: bool, width: int) -> Line:
        tone, arrows = (CURSOR, CURSOR) if focused else ("bold", "dim")
        shown = fit(self.current.label, width - 4).rstrip()
        return [
            Span("‹ ", arrows, partial(self.step, -1)),
            Span(shown, tone),
            Span(" ›", arrows, partial(self.step, 1)),
            Span(" " * (width - 4 - cell_len(shown))),
        ]

    def step(self, by: int) -> None:
        self.memory.typed = ""
        if self.choices:
            at = self.choices.index(self.current)
            self.set(self.choices[(at + by) % len(self.choices)].value)

    def press(self, key: Key) -> bool:
        if key.name in ("left", "right") or (key.name == "space" and not self.memory.typed):
            self.step(-1 if key.name == "left" else 1)
            return True
        if key.name == "backspace":
            self.memory.typed = self.memory.typed[:-1]
            return True
        if not key.char:
            return False
        # A letter that leads nowhere starts a new search; a digit is left for a number cell.
        for typed in (self.memory.typed + key.char, *([key.char] if key.char.isalpha() else [])):
            if found := self.matching(typed):
                self.memory.typed = typed
                self.set(found[0].value)
                return True
        return key.char.isalpha()

    def matching(self, typed: str) -> list[Choice]:
        for text in map(fold, in_either_layout(typed)):
            ranked = [(rank, c) for c in self.choices if (rank := _rank(c, text)) is not None]
            if ranked:
                return [choice for _, choice in sorted(ranked, key=lambda pair: pair[0])]
        return []

    def chips(self) -> list[Line]:
        shown = self.matching(self.memory.typed) if self.memory.typed else self.choices
        return [] if self.inline else [self.chip(choice, False) for choice in shown]

    def chip(self, choice: Choice, focused: bool) -> Line:
        click = partial(self.set, choice.value)
        if choice != self.current:
            return [Span(choice.label, "dim" if self.inline else "cool", click)]
        return [Span(f"[{choice.label}]", CURSOR if focused else "accent bold", click)]


def _rank(choice: Choice, typed: str) -> int | None:
    label = fold(choice.label)
    if typed in choice.aliases:
        return 0
    if typed[-1:].isdigit():
        stem = typed.rstrip("0123456789")
        is_numbered = label.startswith(stem.strip()) and label.endswith(f" {typed[len(stem) :]}")
        return 1 if is_numbered or label == typed else None
    if label.startswith(typed):
        return 1
    if any(alias.startswith(typed) for alias in choice.aliases):
        return 2
    return 3 if f" {typed}" in label else None


@dataclass
class Entry(Cell):
    """A line of text. Its default shows until something is typed."""

    placeholder: str = ""
    suggest: Callable[[str], list[str]] | None = None

    takes_letters = True

    @property
    def editor(self) -> Editor:
        editor: Editor | None = self.memory.values.get(self.key)
        return editor or Editor(self.default or "", len(self.default or ""))

    @property
    def value(self) -> str:
        return self.completion() or self.editor.text.strip()

    def set(self, value: str) -> None:
        super().set(Editor(value, len(value)))
        self.memory.completing = False

    def natural_width(self) -> int:
        return 20

    def control(self, focused: bool, width: int) -> Line:
        text = self.editor.text
        if focused:
            ghost = self.completion()[len(text) :] if text else self.placeholder
            return self.editor.spans(width, "field bold", ghost)
        shown = fit(text or self.placeholder, width).rstrip()
        return [
            Span(shown, "bold" if text else "dim"),
            Span("_" * (width - cell_len(shown)), "line"),
        ]

    def press(self, key: Key) -> bool:
        editor = self.editor
        if key.name in ("tab", "right") and (completion := self.completion()):
            self.set(completion)
            return key.name == "right" or completion.endswith("/")
        offered = self.suggest("") if self.suggest and key.name == "right" else []
        if offered and editor.text in ("", *offered) and editor.caret == len(editor.text):
            after = offered.index(editor.text) + 1 if editor.text else 0
            self.set(offered[after % len(offered)])
            return True
        if key.name in ("backspace", "delete") and self.completion():
            self.memory.completing = False  # The suggested ending goes first.
            return True
        if not editor.press(key):
            return False
        self.memory.values[self.key], self.memory.typing_in = editor, self.key
        self.memory.completing = bool(key.char) and editor.caret == len(editor.text)
        return True

    def chips(self) -> list[Line]:
        if not self.suggest:
            return []
        everything, typed = self.suggest(""), self.editor.text.strip()
        return [
            [Span(f"[{name}]", "accent bold", partial(self.set, name))]
            if name == self.value
            else [Span(name, "cool", partial(self.set, name))]
            for name in (everything if typed in everything else self.suggest(typed))
        ]

    def completion(self) -> str:
        text = self.editor.text
        if not (self.suggest and self.memory.completing and self.memory.typing_in == self.key):
            return ""
        offered = self.suggest(text) if text.strip() else []
        return "" if fold(text) in map(fold, offered) else next(iter(offered), "")


@dataclass
class NumberEntry(Entry):
    """A number or dice. The first digit typed replaces what was there."""

    signs: str = "+-"
    """What it takes besides digits."""
    keypad: Sequence[str] = ("−", "+", *"1234567890")
    words: Sequence[str] = ()

    takes_letters = False

    def natural_width(self) -> int:
        return 7

    def press(self, key: Key) -> bool:
        # On the Russian layout the key of `d` types `в`, and that of the comma `б`.
        char = {"в": "d", "б": ",", "−": "-"}.get(key.char, key.char)
        is_fresh = self.memory.typing_in != self.key
        if char and not (char.isdigit() or char in self.signs):
            # In the middle of a number, a stray key is a slip and not a wish to leave the form.
            return not is_fresh
        if char and (is_fresh or self.value in self.words):
            self.set("")
        if key.name in ("left", "right") and not self.editor.text[1:]:
            return False
        return super().press(Key(key.name, char))

    def chips(self) -> list[Line]:
        def typing(text: str) -> None:
            for char in text:
                self.press(Key("", char))

        keys = [
            [Span(f" {text} ", "field cool", partial(typing, text))]
            for text in self.keypad
            if text[0].isdigit() or text.replace("−", "-") in self.signs
        ]
        words = [[Span(word, "cool", partial(self.set, word))] for word in self.words]
        return [*keys, [Span(" ← ", "field cool", partial(self.set, self.value[:-1]))], *words]
