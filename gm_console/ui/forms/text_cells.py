"""The cells that are typed into."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from rich.cells import cell_len

from gm_console.language.layouts import in_either_layout
from gm_console.rules.core.names import fold
from gm_console.ui.drawing.editor import Editor
from gm_console.ui.drawing.spans import Line, Span, clickable, fit
from gm_console.ui.forms.cells import Cell
from gm_console.ui.keyboard import Key


@dataclass
class TextCell(Cell):
    """A line of text. Its default shows until something is typed."""

    placeholder: str = ""
    suggest: Callable[[str], list[str]] | None = None
    aside: Callable[[str], str] | None = None
    """What to show beside a suggestion, such as its price."""
    follows_number: bool = False
    """Whether a letter typed after the number before it begins this text."""
    is_place: bool = False
    is_name: bool = False
    """No name begins with the key of search, of the command line or of a new hero."""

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

    def ends_before(self, char: str) -> bool:
        """A digit straight after a place's name is the number that follows it."""
        text = self.editor.text
        if not (self.is_place and self.suggest and char.isdecimal() and text[-1:].isalpha()):
            return False
        return not self.suggest(text + char)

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
        if self.is_name and not editor.text and key.char in ("/", ":", "+"):
            return False
        if key.name in ("tab", "right") and (completion := self.completion()):
            self.set(completion)
            return key.name == "right" or completion.endswith(("/", "\\"))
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
        return list(map(self._chip, everything if typed in everything else self.suggest(typed)))

    def _chip(self, name: str) -> Line:
        chosen = name == self.value
        line = [Span(f"[{name}]", "accent bold", current=True) if chosen else Span(name, "cool")]
        aside = self.aside(name) if self.aside else ""
        line += [Span(f"\xa0{aside}", "dim")] if aside else []
        return clickable(line, partial(self.set, name))

    def completion(self) -> str:
        text = self.editor.text
        if not (self.suggest and self.memory.completing and self.memory.typing_in == self.key):
            return ""
        offered = self.suggest(text) if text.strip() else []
        return "" if fold(text) in map(fold, offered) else next(iter(offered), "")


@dataclass
class NumberCell(TextCell):
    """A number or dice. The first digit typed replaces what was there."""

    signs: str = "+-"
    """What it takes besides digits."""
    keypad: Sequence[str] = ("−", "+", *"1234567890")
    words: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """What may stand in the number's place, with its spellings. Its first letter types it whole."""
    is_dice: bool = False

    chip_gap = 0

    def natural_width(self) -> int:
        return 7

    def press(self, key: Key) -> bool:
        # On the Russian layout the key of `d` types `в`, and that of the comma `б`.
        char = {"в": "d", "б": ",", "−": "-"}.get(key.char, key.char)
        is_fresh = self.memory.typing_in != self.key
        if char and not (char.isdecimal() or char in self.signs):
            return self._spell(key.char)
        if key.name in ("backspace", "delete") and self.value in self.words:
            self.set("")
            return True
        if char and (is_fresh or self.value in self.words):
            self.set("")
        self.memory.typed = ""
        if key.name in ("left", "right") and not self.editor.text[1:]:
            return False
        return super().press(Key(key.name, char))

    def _spell(self, letter: str) -> bool:
        so_far = self.memory.typed + letter
        for typed in map(fold, in_either_layout(so_far)):
            for word, spelt in self.words.items():
                if any(each.startswith(typed) for each in spelt):
                    self.set(word)
                    self.memory.typed = so_far
                    return True
        return False

    def chips(self) -> list[Line]:
        def typing(text: str) -> None:
            for char in text:
                self.press(Key("", char))

        keys = [
            [Span(f" {text} ", "field cool", partial(typing, text))]
            for text in self.keypad
            if text[0].isdecimal() or text.replace("−", "-") in self.signs
        ]
        words = [[Span(word, "cool", partial(self.set, word))] for word in self.words]
        return [*keys, [Span(" ← ", "field cool", partial(self.set, self.value[:-1]))], *words]
