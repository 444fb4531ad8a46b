"""Turning the phones on and off, and bringing what they send to the dashboard."""

import asyncio
from collections.abc import Callable
from contextvars import copy_context
from typing import NamedTuple

from gm_console.ui.shell.dashboard import Dashboard


class PhoneSettings(NamedTuple):
    from_the_start: bool = False
    host: str | None = None
    port: int | None = None


def turn_phones_on(dashboard: Dashboard, settings: PhoneSettings, resume: bool = False) -> None:
    from gm_console.phones.hosting import Phones

    dispatcher, context = dashboard.dispatcher, dashboard.dispatcher.context
    loop, variables = asyncio.get_running_loop(), copy_context()  # Textual finds its app in them.

    def hear(take_in: Callable[[], None]) -> None:
        """Only the picture changes: no page opens, and no key goes anywhere new."""
        take_in()
        if dashboard.is_running and dashboard.is_active:
            dashboard.paint()

    def post(take_in: Callable[[], None]) -> None:
        loop.call_soon_threadsafe(hear, take_in, context=variables)

    if not context.phones:
        context.phones = Phones(dispatcher.campaign, context.t.language, post, dispatcher.hear)
        if resume:
            context.phones.resume()
        else:
            context.phones.start(settings.host, settings.port)
