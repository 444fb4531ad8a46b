"""The frame that every side screen shares: a title, a body, a message and a row of keys."""

from collections.abc import Iterable
from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, OptionList, Select

from gm_console.text.catalogue import Texts
from gm_console.ui.keyboard import Key
from gm_console.ui.panes.pane import Canvas
from gm_console.ui.spans import Click, Line, Span, flow, key_chip, wrap
from gm_console.ui.theme import style

_PAGING = {"pageup": "page_up", "pagedown": "page_down"}
_STEPPING = {"up": "cursor_up", "down": "cursor_down"}


class Window(ModalScreen[None]):
    DEFAULT_CSS = """
    Window { align: center middle; background: $background 70%; }
    Window #frame {
        width: 100%; height: 100%; padding: 0 1;
        background: $background; border: round $primary; border-title-style: bold;
    }
    Window OptionList, Window OptionList:focus {
        height: 1fr; max-height: 100%; padding: 0; border: none; background: $background;
        background-tint: transparent;
        & > .option-list--option-highlighted {
            background: $panel; color: $foreground; text-style: bold;
        }
    }
    Window Input, Window Input:focus { background: $panel; background-tint: transparent; }
    Window Input > .input--placeholder { color: $text-muted; }
    Window * {
        scrollbar-size-vertical: 1; scrollbar-color: $border-blurred;
        scrollbar-background: $background;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close")]
    widest: ClassVar[int] = 128

    def __init__(self, t: Texts, title: str) -> None:
        super().__init__()
        self.t, self._title = t, title
        self._foot = Canvas()
        self._message: Line = []

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def keys(self) -> list[tuple[str, str, Click]]:
        """Keys that work unless text is being typed, with their names and what they do."""
        return []

    def compose(self) -> ComposeResult:
        frame = Vertical(*self.body(), self._foot, id="frame")
        frame.border_title, frame.styles.max_width = Content(self._title), self.widest
        self.show_keys()
        yield frame

    def on_mount(self) -> None:
        for field in self.query(Input):
            field.cursor_blink = False
        # Ahead of Textual's own choice, so that the very next key has somewhere to go.
        self.set_focus(self.query(self.AUTO_FOCUS or "Input, VerticalScroll").first())

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()

    def can_close(self) -> bool:
        return True

    def say(self, text: str, tone: str = "good") -> None:
        self._message = [Span(text, tone)] if text else []
        self.show_keys()

    def show_keys(self) -> None:
        width = max(10, self.frame_width() - 4)
        keys = self.keys()
        keys += [("Esc", self.t("ui.key.escape"), self.action_close)] if self.can_close() else []
        lines = wrap(self._message, width) if self._message else []
        lines += flow((key_chip(*key) for key in keys), width)
        self._foot.styles.height = len(lines)
        self._foot.show(lines, width)

    def frame_width(self) -> int:
        return min(self.widest, self.app.size.width)

    def rich(self, line: Line) -> Text:
        """Spans for Textual's own widgets, which keep their backgrounds."""
        text = Text()
        for span in line:
            toned = style(self.app.theme, span.tone)
            text.append(span.text, toned.without_color + Style(color=toned.color))
        return text

    def on_resize(self) -> None:
        self.show_keys()

    def on_canvas_pressed(self, message: Canvas.Pressed) -> None:
        message.action()

    def submit(self) -> None:
        """What Enter does in the text field or the list."""

    def press(self, key: Key) -> bool:
        """Handle a key at once. Left to the widgets, a quick run of keys can get out of order."""
        focused = self.focused
        lists = [each for each in self.query(OptionList) if not _in_select(each)]
        if focused and _in_select(focused):
            return False
        if key.name in ("escape", "ctrl+c"):
            self.action_close()
        elif key.name == "enter":
            self.submit()
        elif key.name in _PAGING and (texts := self.query(VerticalScroll)):
            getattr(texts.first(), f"scroll_{_PAGING[key.name]}")(animate=False)
        elif lists and (move := (_PAGING | _STEPPING).get(key.name)):
            getattr(lists[0], f"action_{move}")()
        elif isinstance(focused, Input):
            if key.name == "backspace":
                focused.action_delete_left()
            elif key.char:
                focused.replace(key.char, *focused.selection)
            return key.name == "backspace" or bool(key.char)
        else:
            name = "/" if key.name in ("slash", "full_stop") else key.name
            action = next((action for shown, _, action in self.keys() if shown == name), None)
            if action is None:
                return False
            action()
        return True


def _in_select(widget: Widget) -> bool:
    """A drop-down list has keys of its own."""
    return any(isinstance(each, Select) for each in widget.ancestors_with_self)
