"""The GM's app: opening campaigns, and the screens that open over the dashboard."""

import asyncio
import time
from collections.abc import Callable
from contextvars import copy_context
from typing import Any, NamedTuple, Protocol, runtime_checkable

from textual import events
from textual.screen import Screen
from textual.timer import Timer

from gm_console.engine.campaign import Campaign
from gm_console.rules.core.refusal import Refusal
from gm_console.storage.shelf import Shelf
from gm_console.text.catalogue import LANGUAGES, Wording
from gm_console.ui.base_app import BaseApp
from gm_console.ui.drawing.spans import Span
from gm_console.ui.drawing.theme import THEMES
from gm_console.ui.jobs import Job
from gm_console.ui.keyboard import Key
from gm_console.ui.requests import OpenForm, Refuse, Tell
from gm_console.ui.shell.colonless import Colonless
from gm_console.ui.shell.dashboard import Dashboard
from gm_console.ui.shell.dispatcher import Dispatcher

_QUITTING_SECONDS = 0.5
_INSTANT_SECONDS = 0.25
"""A job that takes longer is begun again behind a bar of progress."""


@runtime_checkable
class TakesKeys(Protocol):
    def press(self, key: Key) -> None: ...

    def paste(self, text: str) -> None: ...


class PhoneSettings(NamedTuple):
    from_the_start: bool = False
    host: str | None = None
    port: int | None = None


class _NotInstant(Exception):
    pass


class ConsoleApp(BaseApp):
    def __init__(
        self,
        shelf: Shelf,
        t: Wording,
        campaign: Campaign | None = None,
        message: str = "",
        seed: int | None = None,
    ) -> None:
        """Without a campaign it starts at the picker, which shows `message`."""
        super().__init__(shelf.preferences.get("theme"))
        self.shelf, self.t, self.seed = shelf, t, seed
        self.dashboard: Dashboard | None = None
        self.phone_settings = PhoneSettings()
        self._first, self._message = campaign, message
        self._quitting: Timer | None = None

    def on_mount(self) -> None:
        if self._first:
            self.play(self._first)
        else:
            self._run("campaigns")

    def on_unmount(self) -> None:
        self._close_campaign()

    def _close_campaign(self) -> None:
        if self.dashboard:
            self.dashboard.dispatcher.context.turn_phones_off()
            self.dashboard.dispatcher.campaign.close()

    def _turn_phones_on(self) -> bool:
        from gm_console.phones.hosting import Phones

        assert self.dashboard
        dispatcher, loop = self.dashboard.dispatcher, asyncio.get_running_loop()
        if not dispatcher.context.phones:
            variables = copy_context()  # Textual finds the active app through them.

            def post(take_in: Callable[[], None]) -> None:
                loop.call_soon_threadsafe(self._hear_phones, take_in, context=variables)

            try:
                dispatcher.context.phones = Phones(dispatcher.campaign, self.t.language, post)
            except Refusal as refusal:
                dispatcher.perform(Refuse(refusal))
                return False
            dispatcher.context.phones.start(self.phone_settings.host, self.phone_settings.port)
        return True

    def _hear_phones(self, take_in: Callable[[], None]) -> None:
        """Only the picture changes: no page opens, and no key goes anywhere new."""
        take_in()
        if self.dashboard and self.is_running and self.dashboard.is_active:
            self.dashboard.paint()

    def play(self, campaign: Campaign, first_form: str | None = None) -> None:
        self.shelf.preferences.set("campaign", campaign.name)
        dispatcher = Dispatcher(campaign, self.t, self._run, self.run_job)
        dispatcher.perform(OpenForm(first_form) if first_form else None)
        self.dashboard = Dashboard(dispatcher)
        self._colonless = Colonless(dispatcher, self._back_to_dashboard)
        self._replace_screens(self.dashboard)
        if self.phone_settings.from_the_start:
            self._turn_phones_on()

    def takes(self, event: events.Event) -> bool:
        """These screens have no widgets that take keys, so they need not wait behind the fence."""
        if self._is_colonless(event):
            return True
        if not isinstance(screen := self.screen, TakesKeys):
            return False
        if isinstance(event, events.Key):
            screen.press(self.key_pressed)
            if isinstance(screen, Dashboard) and self._colonless.catches():
                screen.paint()
        elif isinstance(event, events.Paste):
            screen.paste(event.text)
        return isinstance(event, events.Key | events.Paste)

    def _is_colonless(self, event: events.Event) -> bool:
        """It is heard here because a word's first letter may open another screen."""
        dashboard, key = self.dashboard, self.key_pressed
        if not (dashboard and self._colonless.takes(key, event.time, self.screen is dashboard)):
            return False
        dashboard.paint()
        return True

    def _back_to_dashboard(self) -> None:
        if self._quitting:
            self._quitting.stop()
            self._quitting = None
        self.fence.close()
        while self.screen is not self.dashboard:
            self.pop_screen()

    def takes_doubled_enter(self) -> bool:
        return getattr(self.screen, "takes_doubled_enter", False)

    def enter_doubled(self) -> None:
        if isinstance(self.screen, Dashboard):
            self.screen.perform(Tell(self.t("ui.slip.doubled")))

    def run_job(self, job: Job[Any]) -> None:
        deadline = time.monotonic() + _INSTANT_SECONDS

        def watch_the_clock(done: float) -> None:
            if time.monotonic() > deadline:
                raise _NotInstant

        try:
            job.run(watch_the_clock)
        except _NotInstant:
            from gm_console.ui.screens.working import Working

            self._show(Working(self.t, job))

    def _show(self, screen: Screen[None]) -> None:
        self.fence.close()
        self.push_screen(screen)

    def _replace_screens(self, screen: Screen[None]) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self._show(screen)

    def _run(self, action: str, about: str = "") -> None:
        match action:
            case "quit" if self.key_pressed.char.isalpha():  # It may yet begin a word.
                self._quitting = self._quitting or self.set_timer(_QUITTING_SECONDS, self.exit)
            case "quit":
                self.exit()
            case "language":
                self._switch_language()
            case "theme":
                self.wear(next(name for name in THEMES if name != self.theme_name))
                self.shelf.preferences.set("theme", self.theme_name)
            case "campaigns":
                self._open_picker()
            case "sheets":
                self._write_sheets()
            case "phones" if not self._turn_phones_on():
                pass
            case _:
                # Imported when first asked for: Textual's widgets are slow to load.
                from gm_console.ui.screens.overlays import overlay

                assert self.dashboard
                dispatcher = self.dashboard.dispatcher
                self._show(
                    overlay(
                        action,
                        about,
                        dispatcher.context,
                        dispatcher.campaign,
                        self.dashboard.perform,
                        self.run_job,
                    )
                )

    def _switch_language(self) -> None:
        language = LANGUAGES[LANGUAGES.index(self.t.language) - 1]
        self.t.language = language
        if self.dashboard:
            self.dashboard.dispatcher.context.note_language()
        self.shelf.preferences.set("language", language)

    def _write_sheets(self) -> None:
        from gm_console.phones.paper import sheets_html

        assert self.dashboard
        dispatcher = self.dashboard.dispatcher
        path = self.shelf.get(dispatcher.campaign.name).folder / "sheets.html"
        path = self.shelf.outputs.write_beside(path, sheets_html(dispatcher.campaign, self.t))
        dispatcher.line.answer = [Span(self.t("ui.phones.sheets_saved", path=str(path)), "good")]

    def _open_picker(self) -> None:
        from gm_console.ui.screens.picker import Picker

        def play(name: str, first_form: str | None) -> None:
            self.play(Campaign(self.shelf, name, seed=self.seed), first_form)

        picker = Picker(
            self.shelf, self.t, self._message, play, self._switch_language, self.run_job
        )
        self._message = ""
        if self.dashboard:
            self._close_campaign()
            self.dashboard = None
        self._replace_screens(picker)
