"""Editing one line of text, for the command line and the cells of forms.

Textual's `Input` gets keys through a queue, so after Enter a quick typist's next keys could still
land in it. The dashboard handles each key to the end before it looks at the next.
"""

from dataclasses import dataclass

from rich.cells import cell_len

from gm_console.rules.core import limits
from gm_console.ui.drawing.spans import Line, Span, fit
from gm_console.ui.keyboard import Key


@dataclass
class Editor:
    text: str = ""
    caret: int = 0

    def set(self, text: str) -> None:
        self.text, self.caret = text, len(text)

    def insert(self, text: str) -> None:
        # One character over the limit is kept, so that the line is refused and not cut silently.
        self._replace(self.caret, self.caret, text[: limits.LINE + 1 - len(self.text)])

    def press(self, key: Key) -> bool:
        match key.name:
            case "left" | "right":
                step = 1 if key.name == "right" else -1
                self.caret = max(0, min(len(self.text), self.caret + step))
            case "home" | "ctrl+a":
                self.caret = 0
            case "end" | "ctrl+e":
                self.caret = len(self.text)
            case "backspace":
                self._replace(max(0, self.caret - 1), self.caret)
            case "delete":
                self._replace(self.caret, self.caret + 1)
            case "ctrl+w":
                self._replace(self.text[: self.caret].rstrip().rfind(" ") + 1, self.caret)
            case "ctrl+u":
                self._replace(0, self.caret)
            case "ctrl+k":
                self._replace(self.caret, len(self.text))
            case _ if key.char:
                self.insert(key.char)
            case _:
                return False
        return True

    def spans(self, width: int, tone: str, ghost: str = "") -> Line:
        """The part around the caret. `ghost` is shown faintly after the text."""
        before = self.text[: self.caret][-width:]
        while before and cell_len(before) > width - 2:
            before = before[1:]
        after = self.text[self.caret :] or ghost or " "
        rest = fit(after[1:], width - cell_len(before + after[0]))
        faint = " dim" if self.caret == len(self.text) else ""
        return [
            Span(before, tone),
            Span(after[0], f"{tone} reverse", caret=True),
            Span(rest, tone + faint),
        ]

    def _replace(self, start: int, end: int, text: str = "") -> None:
        self.text = self.text[:start] + text + self.text[end:]
        self.caret = start + len(text)
