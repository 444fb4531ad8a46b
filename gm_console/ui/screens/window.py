"""The frame that every side screen shares: a title, a body, a message and a row of keys."""

from collections.abc import Iterable
from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, OptionList

from gm_console.text.catalogue import Texts
from gm_console.ui.panes.pane import Canvas
from gm_console.ui.spans import Click, Line, Span, flow, key_chip, wrap
from gm_console.ui.theme import style


class Window(ModalScreen[None]):
    DEFAULT_CSS = """
    Window { align: center middle; background: $background 70%; }
    Window #frame {
        width: 100%; max-width: 116; height: 100%; padding: 0 1;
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
        frame.border_title = Content(self._title)
        self.show_keys()
        yield frame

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
        return min(116, self.app.size.width)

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

    def on_key(self, event: events.Key) -> None:
        typing = isinstance(self.focused, Input)
        lists = self.query(OptionList).exclude("SelectOverlay")
        moves = {
            "up": "cursor_up",
            "down": "cursor_down",
            "pageup": "page_up",
            "pagedown": "page_down",
        }
        if typing and event.key in moves and lists:
            getattr(lists.first(), f"action_{moves[event.key]}")()
            event.stop()
        name = "/" if event.key in ("slash", "full_stop") else event.key
        for key, _, action in [] if typing else self.keys():
            if key == name:
                event.stop()
                action()
