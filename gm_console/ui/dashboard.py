"""The dashboard screen: it takes keys and clicks, and repaints after each."""

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from gm_console.ui.arrangement import Panes
from gm_console.ui.controller import Controller
from gm_console.ui.keyboard import Key
from gm_console.ui.panes.pane import Canvas


class Dashboard(Screen[None]):
    DEFAULT_CSS = """
    Dashboard { overflow: hidden hidden; }
    Dashboard > Pane {
        position: absolute;
        padding: 0 1;
        border-title-color: $primary;
        border-title-style: bold;
        border-subtitle-color: $secondary;
    }
    Dashboard > .framed { border: round $border-blurred; }
    Dashboard > .ruled { border-top: solid $border-blurred; }
    """

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self._frame_owed = False
        self.panes = Panes(controller)

    def compose(self) -> ComposeResult:
        self.paint()
        yield from self.panes.all

    def press(self, key: Key) -> bool:
        if key.name in ("pageup", "pagedown"):
            self.panes.desk.scroll_by(-5 if key.name == "pageup" else 5)
        else:
            self.controller.press(key)
        if not self.app.message_queue_size:
            self.paint()
            return True
        # More keys are waiting. They need the form's cells, but nobody would see this frame.
        self.controller.leave_stale_page()
        if not self.controller.command_line.is_open:
            self.panes.desk.rebuild()
        if not self._frame_owed:
            self._frame_owed = True
            self.call_later(self._paint_if_owed)
        return True

    def _paint_if_owed(self) -> None:
        if self._frame_owed:
            self.paint()

    def paste(self, text: str) -> None:
        controller = self.controller
        text = "".join(char for char in " ".join(text.split()) if char.isprintable())
        if controller.editing and not controller.command_line.is_open:
            controller.page.paste(text)
        else:
            controller.command_line.open()
            controller.command_line.editor.insert(text)
        self.paint()

    def on_canvas_pressed(self, message: Canvas.Pressed) -> None:
        self.controller.status = []
        message.action()
        self.paint()

    def on_resize(self, event: events.Resize) -> None:
        self.paint()

    def on_screen_resume(self) -> None:
        self.paint()

    def paint(self) -> None:
        self._frame_owed = False
        self.controller.leave_stale_page()
        self.panes.paint(max(20, self.app.size.width), max(8, self.app.size.height))
