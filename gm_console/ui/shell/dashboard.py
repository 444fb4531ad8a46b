"""The dashboard screen: it takes keys and clicks, and repaints after each."""

from textual import events
from textual.app import ComposeResult
from textual.geometry import Size
from textual.screen import Screen

from gm_console.ui.clipboard import copy_out
from gm_console.ui.drawing.canvas import Canvas
from gm_console.ui.keyboard import Key
from gm_console.ui.panes.tutor import TutorPane
from gm_console.ui.requests import Click, OpenLine, Press, Tell, TypeIn
from gm_console.ui.shell.arrangement import Panes
from gm_console.ui.shell.dispatcher import Dispatcher

_PAGING, _READING = {"pageup": -1, "pagedown": 1}, {"up": -1, "down": 1}


class Dashboard(Screen[None]):
    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    Dashboard { overflow: hidden hidden; layers: panes boxes; }
    Dashboard > Pane { position: absolute; }
    Dashboard > LineBox, Dashboard > ProseBox {
        position: absolute; layer: boxes; padding: 0; scrollbar-size: 0 0;
        background: $panel; background-tint: transparent !important;
        & > .input--placeholder, & > .text-area--placeholder { color: $text-muted; }
    }
    """

    def __init__(self, dispatcher: Dispatcher, tutor: TutorPane | None = None) -> None:
        super().__init__()
        self.dispatcher = dispatcher
        self.panes = Panes(dispatcher.context, dispatcher.desk, dispatcher.line, tutor)
        self._frame_owed, self._painted_at = False, Size()

    def compose(self) -> ComposeResult:
        self.paint()
        yield from self.panes.all

    def on_mount(self) -> None:
        """The party is drawn first, since Textual's text fields are slow to style."""
        self.call_after_refresh(self.mount_all, self.panes.boxes)

    def press(self, key: Key) -> bool:
        desk, line = self.dispatcher.desk, self.dispatcher.line
        is_reading = desk.has_keys and desk.page.is_for_reading and not line.is_open
        box = line.box if line.is_open else desk.boxes.in_use
        selected = key.name == "ctrl+c" and (
            self.get_selected_text() or (box and box.selected_text)
        )
        if selected:
            self.clear_selection()
            self.perform(Tell(copy_out(self.app, self.dispatcher.context.t, selected)))
        elif lines := _PAGING.get(key.name, 0) * self.panes.desk.page_height or (
            is_reading and _READING.get(key.name)
        ):
            self.panes.desk.scroll_by(lines)
            self.paint()
        else:
            self.perform(Press(key), by_enter=key.name == "enter")
        return True

    def paste(self, text: str) -> bool:
        self.perform(TypeIn("".join(char for char in " ".join(text.split()) if char.isprintable())))
        return True

    def perform(self, click: Click, by_enter: bool = False) -> None:
        """Whatever comes next finds the open page built, even if no frame is drawn between."""
        dispatcher = self.dispatcher
        dispatcher.line.answer = []
        dispatcher.perform(click(), by_enter)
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

    def on_click(self, event: events.Click) -> None:
        if event.widget is self.dispatcher.line.box:
            self.perform(OpenLine())

    def on_resize(self) -> None:
        if self.app.size != self._painted_at:
            self.paint()

    def on_screen_resume(self) -> None:
        if self.dispatcher.line.box.is_mounted:  # Otherwise it has only just been painted.
            self.paint()

    def paint(self) -> None:
        context = self.dispatcher.context
        self._frame_owed, self._painted_at, context.wants_more_history = False, self.app.size, False
        self.panes.paint(max(20, self.app.size.width), max(8, self.app.size.height))
        if context.wants_more_history:
            self._frame_owed = True
            self.set_timer(0.01, self._paint_if_owed)
