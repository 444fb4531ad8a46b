"""The dashboard screen: it takes keys and clicks, and repaints after each."""

from functools import partial

from textual.app import ComposeResult
from textual.geometry import Size
from textual.screen import Screen

from gm_console.ui.drawing.canvas import Canvas
from gm_console.ui.keyboard import Key
from gm_console.ui.requests import Click, InPage, OpenLine, Press
from gm_console.ui.shell.arrangement import Panes
from gm_console.ui.shell.dispatcher import Dispatcher

_PAGING, _READING = {"pageup": -5, "pagedown": 5}, {"up": -1, "down": 1}


class Dashboard(Screen[None]):
    DEFAULT_CSS = """
    Dashboard { overflow: hidden hidden; }
    Dashboard > Pane { position: absolute; }
    """

    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__()
        self.dispatcher = dispatcher
        self.panes = Panes(dispatcher.context, dispatcher.desk, dispatcher.line)
        self._frame_owed, self._painted_at = False, Size()

    def compose(self) -> ComposeResult:
        self.paint()
        yield from self.panes.all

    def press(self, key: Key) -> None:
        desk = self.dispatcher.desk
        is_reading = desk.editing and desk.page.is_for_reading and not self.dispatcher.line.is_open
        if lines := _PAGING.get(key.name) or (is_reading and _READING.get(key.name)):
            self.panes.desk.scroll_by(lines)
            self.paint()
        else:
            # A word typed by mistake must not wipe out what its first letters were told.
            self.perform(
                Press(key), keep_answer=key.is_in_word and not self.dispatcher.line.is_open
            )

    def paste(self, text: str) -> None:
        desk, line = self.dispatcher.desk, self.dispatcher.line
        text = "".join(char for char in " ".join(text.split()) if char.isprintable())
        is_for_page = desk.editing and not line.is_open
        self.perform(InPage(partial(desk.page.paste, text)) if is_for_page else OpenLine(text))

    def perform(self, click: Click, keep_answer: bool = False) -> None:
        """Whatever comes next finds the open page built, even if no frame is drawn between."""
        dispatcher = self.dispatcher
        if not keep_answer:
            dispatcher.line.answer = []
        dispatcher.perform(click())
        if not self.app.message_queue_size:
            self.paint()
            return
        if not dispatcher.line.is_open:
            dispatcher.desk.build()
        if not self._frame_owed:  # More keys are waiting, so nobody would see this frame.
            self._frame_owed = True
            self.call_later(self._paint_if_owed)

    def _paint_if_owed(self) -> None:
        if self._frame_owed:
            self.paint()

    def on_canvas_pressed(self, message: Canvas.Pressed) -> None:
        self.perform(message.click)

    def on_resize(self) -> None:
        if self.app.size != self._painted_at:
            self.paint()

    def on_screen_resume(self) -> None:
        self.paint()

    def paint(self) -> None:
        self._frame_owed, self._painted_at = False, self.app.size
        caret = self.panes.paint(max(20, self.app.size.width), max(8, self.app.size.height))
        if self.dispatcher.desk.page.is_loading:
            self._frame_owed = True
            self.set_timer(0.01, self._paint_if_owed)
        if caret is not None and self.is_active:  # An input method shows its candidates there.
            self.app.cursor_position = caret
