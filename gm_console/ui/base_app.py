"""What the dashboard and the players' screen share: themes, the keyboard, and failing well."""

import asyncio
import gc
import os
import signal
import threading
from contextlib import suppress

from textual import events
from textual.app import App

from gm_console.ui.drawing.theme import THEMES, theme_for
from gm_console.ui.fence import Fence
from gm_console.ui.keyboard import DOUBLED_SECONDS, Key, plain_key

_LEAVING_SECONDS = 2


class BaseApp(App[None]):
    ENABLE_COMMAND_PALETTE = False
    TITLE = "gm-console"

    def __init__(self, theme: str) -> None:
        super().__init__()
        self.crash: Exception | None = None
        self.fence = Fence(self)
        self.key_pressed, self._pressed_at = Key(""), 0.0
        self.wear(theme if theme in THEMES else THEMES[0])

    def wear(self, name: str) -> None:
        """Use a theme, in as many colours as the terminal has."""
        self.theme_name = name
        self.register_theme(fitted := theme_for(name, self.console.color_system))
        self.theme = fitted.name

    async def on_event(self, event: events.Event) -> None:
        if not Fence.concerns(event):
            await super().on_event(event)
        elif not self.fence.holds(event) and self._is_meant(event) and not self.takes(event):
            self.fence.close()
            await super().on_event(event)

    def _is_meant(self, event: events.Event) -> bool:
        """Give a key its plain name, and let through all but modifiers and a doubled Enter."""
        key = Key("")
        if isinstance(event, events.Key):
            found = plain_key(event.key, event.character or "" if event.is_printable else "")
            if not found:
                return False
            key = found
            event.key, event.character = key.name, key.char or event.character
        after = self.key_pressed.name if event.time - self._pressed_at < DOUBLED_SECONDS else ""
        self.key_pressed, self._pressed_at = key._replace(after=after), event.time
        if key.name == after == "enter" and not self.takes_doubled_enter():
            self.enter_doubled()
            return False
        return True

    def takes_doubled_enter(self) -> bool:
        """In long text it is a new paragraph."""
        return False

    def enter_doubled(self) -> None:
        """For telling the user that it was passed over."""

    def takes(self, event: events.Event) -> bool:
        """Handle a key or a paste to the end, ahead of Textual, or say that it was not."""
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
