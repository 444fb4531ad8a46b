"""The cells that are typed into. The one with the cursor is covered by a real text field."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from rich.cells import cell_len

from gm_console.language.layouts import in_either_layout
from gm_console.rules.core.names import fold
from gm_console.ui.drawing.spans import Line, Span, clickable, cut_short, fit, fit_line, wrap
from gm_console.ui.forms.boxes import Box, CellBoxes, LineBox
from gm_console.ui.forms.cells import Cell
from gm_console.ui.keyboard import Key
from gm_console.ui.requests import Press, TypeIn

_PROSE_LINES = 3
_ON_RUSSIAN_KEYS = {"в": "d", "б": ",", "−": "-"}


@dataclass(kw_only=True)
class TextCell(Cell):
    placeholder: str = ""
    suggest: Callable[[str], list[str]] | None = None
    aside: Callable[[str], str] | None = None
    """What to show beside a suggestion, such as its price."""
    follows_number: bool = False
    """Whether a letter typed after the number before it begins this text."""
    is_place: bool = False
    is_name: bool = False
    """No name begins with a space, or with the key of search or of the command line."""
    is_prose: bool = False
    selects_all: bool = False
    """Whether the first key replaces what was there."""
    boxes: CellBoxes | None = None

    @property
    def text(self) -> str:
        return str(self.bound.value or "")

    @property
    def value(self) -> str:
        return self.text.strip()

    @property
    def is_typed_in(self) -> bool:
        return bool(self.boxes and self.boxes.is_typed_in)

    @property
    def _box(self) -> Box:
        assert self.boxes and self.boxes.in_use
        return self.boxes.in_use

    def ends_before(self, char: str) -> bool:
        """A digit straight after a place's name is the number that follows it."""
        if not (self.is_place and self.suggest and char.isdecimal() and self.text[-1:].isalpha()):
            return False
        return not self.suggest(self.text + char)

    def natural_width(self) -> int:
        return 20

    def lines(self, focused: bool, room: int) -> list[Line]:
        if not self.is_prose:
            return super().lines(focused, room)
        label = self.label_span(focused)
        margin, width = Span(" " * cell_len(label.text)), max(4, room - cell_len(label.text))
        body = cut_short(wrap([Span(self.text, "bold")], width), _PROSE_LINES, width)
        if focused:
            body = [self.control(True, width)] * _PROSE_LINES
        elif not self.text:
            body = [self.control(False, width)]
        return [[margin if at else label, *fit_line(line, width)] for at, line in enumerate(body)]

    def control(self, focused: bool, width: int) -> Line:
        if focused:
            return [Span(" " * width, "field", is_under_box=True)]
        shown = fit(self.text or self.placeholder, width).rstrip()
        rest = Span("_" * (width - cell_len(shown)), "line")
        return [Span(shown, "bold" if self.text else "dim"), rest]

    def press(self, key: Key) -> bool:
        box, offered = self._box, self.suggest("") if self.suggest and key.name == "right" else []
        if not self.text and (
            key.name == "space" or (self.is_name and key.char in ("/", ":", "+"))
        ):
            return False
        if key.name in ("tab", "right") and self.suggest and box.selected_text:
            box.load(self.text)  # The suggested ending is taken.
            return key.name == "right" or self.text.endswith(("/", "\\"))
        if offered and self.text in ("", *offered) and box.cursor_at_end:
            self.set(offered[(offered.index(self.text) + 1) % len(offered) if self.text else 0])
            return True
        before = box.text
        is_used = box.press(key)
        if key.char or box.text != before:
            self._take_typed(completes=bool(key.char))
        return is_used

    def type_in(self, text: str) -> None:
        self._box.type_in(text)
        self._take_typed(completes=False)

    def _take_typed(self, completes: bool) -> None:
        """A suggested ending is put in as selected text, so the next key replaces it."""
        box, text = self._box, self._box.text
        offered = self.suggest(text) if self.suggest and completes and box.cursor_at_end else []
        if offered and text.strip() and fold(text) not in map(fold, offered):
            box.load(text + offered[0][len(text) :], selected_from=len(text))
            text = offered[0]
        self.set(text)
        assert self.boxes
        self.boxes.note_typed(text)

    def chips(self) -> list[Line]:
        if not self.suggest:
            return []
        typed = self._box.text.removesuffix(self._box.selected_text).strip()
        everything = self.suggest("")
        return list(map(self._chip, everything if typed in everything else self.suggest(typed)))

    def _chip(self, name: str) -> Line:
        chosen = name == self.value
        line = [Span(f"[{name}]", "accent bold", current=True) if chosen else Span(name, "cool")]
        if aside := self.aside and self.aside(name):
            line.append(Span(f"\xa0{aside}", "dim"))
        return clickable(line, partial(self.set, name))


@dataclass(kw_only=True)
class NumberCell(TextCell):
    """A number or dice."""

    selects_all: bool = True
    signs: str = "+-"
    """What it takes besides digits."""
    keypad: Sequence[str] = ("−", "+", *"1234567890")
    words: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """What may stand in the number's place, with its spellings. Its first letter types it whole."""
    is_dice: bool = False
    draws_digits: bool = True
    """Whether a digit that is typed elsewhere in the form comes here."""

    chip_gap = 0

    def natural_width(self) -> int:
        return 7

    def control(self, focused: bool, width: int) -> Line:
        """A number is short, so the canvas draws it, which is quicker than showing a field."""
        if not (focused and isinstance(box := self._box, LineBox)):
            return super().control(False, width)
        text, (start, end), caret = box.text, sorted(box.selection), box.cursor_position
        shown = fit(text or self.placeholder, max(width, len(text) + 1))
        tones = ["field bold" if text else "field dim"] * len(shown)
        tones[start:end] = ["field bold underline"] * (end - start)
        tones[caret] = "field reverse"
        return list(map(Span, shown, tones))[max(0, caret + 1 - width) :][:width]

    def press(self, key: Key) -> bool:
        char = _ON_RUSSIAN_KEYS.get(key.char, key.char)
        if char and not (char.isdecimal() or char in self.signs):
            return self._spell(key.char)
        if char == " " and self._box.selected_text:
            return False
        if key.name in ("left", "right") and not self.text[1:]:
            return False
        if self.text in self.words:
            self._box.load(self.text, selected_from=0)
        self.search = ""
        return super().press(Key(key.name, char))

    def _spell(self, letter: str) -> bool:
        for typed in map(fold, in_either_layout(self.search + letter)):
            for word, spelt in self.words.items():
                if letter.isalpha() and any(each.startswith(typed) for each in spelt):
                    self.set(word)
                    self.search += letter
                    return True
        return False

    def chips(self) -> list[Line]:
        texts = {text: text.replace("−", "-") for text in self.keypad}
        keys = [
            [Span(f" {text} ", "field cool", TypeIn(typed))]
            for text, typed in texts.items()
            if typed.isdecimal() or typed in self.signs
        ]
        words = [[Span(word, "cool", partial(self.set, word))] for word in self.words]
        return [*keys, [Span(" ← ", "field cool", Press(Key("backspace")))], *words]
