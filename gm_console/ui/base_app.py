"""What the dashboard and the players' screen share: themes, the keyboard, and failing well."""

import asyncio
import gc
import os
import signal
import threading
from contextlib import suppress

from textual import events
from textual.app import App
from textual.screen import Screen

from gm_console.ui.drawing.theme import THEMES, theme_for
from gm_console.ui.fence import Fence
from gm_console.ui.keyboard import Key, plain_key

_LEAVING_SECONDS = 2


class BaseApp(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    TITLE = "gm-console"

    def __init__(self, theme: str) -> None:
        super().__init__()
        self.crash: Exception | None = None
        self.fence = Fence(self)
        self.wear(theme if theme in THEMES else THEMES[0])

    def wear(self, name: str) -> None:
        """Use a theme, in as many colours as the terminal has."""
        self.theme_name = name
        self.register_theme(fitted := theme_for(name, self.console.color_system))
        self.theme = fitted.name

    def show(self, screen: Screen[None]) -> None:
        self.fence.close()
        self.push_screen(screen)

    async def on_event(self, event: events.Event) -> None:
        if not Fence.concerns(event):
            await super().on_event(event)
        elif not self.fence.holds(event) and not self._is_taken(event):
            self.fence.close()
            await super().on_event(event)

    def _is_taken(self, event: events.Event) -> bool:
        """A key that goes on to Textual's widgets goes under its plain name."""
        if isinstance(event, events.Paste):
            return self.takes_paste(event.text)
        if not isinstance(event, events.Key):
            return False
        if not (key := plain_key(event.key, event.character or "" if event.is_printable else "")):
            return True
        event.key, event.character = key.name, key.char or event.character
        return self.takes_key(key)

    def takes_key(self, key: Key) -> bool:
        """Handle it to the end, ahead of Textual, or say that it was not."""
        return False

    def takes_key_below(self, key: Key) -> None:
        """For a key that a window leaves to the screen under it."""

    def takes_paste(self, text: str) -> bool:
        return False

    def on_load(self) -> None:
        with suppress(NotImplementedError, AttributeError, ValueError, RuntimeError):  # Windows.
            for number in (signal.SIGTERM, signal.SIGHUP):
                asyncio.get_running_loop().add_signal_handler(number, self._leave, number)

    def _leave(self, signal_number: int) -> None:
        """Restore the terminal. If that is gone and the restoring hangs, end all the same."""
        last_resort = threading.Timer(_LEAVING_SECONDS, os._exit, [128 + signal_number])
        last_resort.daemon = True
        last_resort.start()
        self.exit(return_code=128 + signal_number)

    def on_ready(self) -> None:
        # What exists now lives to the end. Left to the collector, it causes pauses of tens of ms.
        gc.freeze()
        gc.enable()

    def _handle_exception(self, error: Exception) -> None:
        """Textual restores the terminal. The caller reports the error, in place of a traceback."""
        self.crash = self.crash or error
        super()._handle_exception(error)
        self._exit_renderables.clear()
