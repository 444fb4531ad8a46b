"""What the dashboard and the players' screen share: themes, the keyboard, and failing well."""

import gc

from textual import events
from textual.app import App

from gm_console.ui.drawing.theme import THEMES
from gm_console.ui.fence import Fence
from gm_console.ui.keyboard import qwerty_name


class BaseApp(App[None]):
    ENABLE_COMMAND_PALETTE = False
    TITLE = "gm-console"

    def __init__(self, theme: str) -> None:
        super().__init__()
        self.crash: Exception | None = None
        self.fence = Fence(self)
        for each in THEMES.values():
            self.register_theme(each)
        self.theme = theme if theme in THEMES else next(iter(THEMES))

    async def on_event(self, event: events.Event) -> None:
        if not Fence.concerns(event):
            await super().on_event(event)
        elif not self.fence.holds(event):
            if isinstance(event, events.Key):
                event.key = qwerty_name(event.key)
            if not self.takes(event):
                self.fence.close()
                await super().on_event(event)

    def takes(self, event: events.Event) -> bool:
        """Handle a key or a paste to the end, ahead of Textual, or say that it was not."""
        return False

    def on_ready(self) -> None:
        # What exists now lives to the end. Left to the collector, it causes pauses of tens of ms.
        gc.freeze()
        gc.enable()

    def _handle_exception(self, error: Exception) -> None:
        """Textual restores the terminal. The caller reports the error, in place of a traceback."""
        self.crash = self.crash or error
        super()._handle_exception(error)
        self._exit_renderables.clear()
