"""The GM's app: opening campaigns, and the screens that open over the dashboard."""

from collections.abc import Awaitable
from typing import Protocol, runtime_checkable

from textual import events
from textual.screen import Screen

from gm_console.engine.campaign import Campaign
from gm_console.storage.shelf import Shelf
from gm_console.text.catalogue import LANGUAGES, Texts
from gm_console.ui.base_app import BaseApp
from gm_console.ui.controller import Controller
from gm_console.ui.dashboard import Dashboard
from gm_console.ui.keyboard import Key
from gm_console.ui.theme import THEMES


@runtime_checkable
class TakesKeys(Protocol):
    def press(self, key: Key) -> bool: ...


class ConsoleApp(BaseApp):
    def __init__(
        self,
        shelf: Shelf,
        t: Texts,
        campaign: Campaign | None = None,
        message: str = "",
        seed: int | None = None,
    ) -> None:
        """Without a campaign it starts at the picker, which shows `message`."""
        super().__init__(shelf.preferences.get("theme"))
        self.shelf, self.t, self.seed = shelf, t, seed
        self.dashboard: Dashboard | None = None
        self._first, self._message = campaign, message
        self._opening: Awaitable[object] | None = None

    def on_mount(self) -> None:
        if self._first:
            self.play(self._first)
        else:
            self._run("campaigns")

    def on_unmount(self) -> None:
        if self.dashboard:
            self.dashboard.controller.campaign.close()

    def play(self, campaign: Campaign, first_form: str | None = None) -> None:
        self.shelf.preferences.set("campaign", campaign.name)
        controller = Controller(campaign, self.t, self._run)
        if first_form:
            controller.open_form(first_form)
        self.dashboard = Dashboard(controller)
        self._replace_screens(self.dashboard)

    def _replace_screens(self, screen: Screen[None]) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self._opening = self.push_screen(screen)

    async def takes(self, event: events.Event) -> bool:
        """Keys are handled here and now, so that quick typing cannot overtake them."""
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            return False
        if opening := self._opening:
            self._opening = None
            await opening
        screen = self.screen
        if isinstance(event, events.Key):
            key = Key(event.key, event.character or "" if event.is_printable else "")
            return isinstance(screen, TakesKeys) and screen.is_mounted and screen.press(key)
        if isinstance(screen, Dashboard):
            screen.paste(event.text)
        return isinstance(screen, Dashboard)

    def switch_language(self) -> None:
        language = LANGUAGES[LANGUAGES.index(self.t.language) - 1]
        self.t.language = language
        self.shelf.preferences.set("language", language)

    def _run(self, action: str) -> None:
        match action:
            case "quit":
                self.exit()
            case "language":
                self.switch_language()
            case "theme":
                self.theme = next(name for name in THEMES if name != self.theme)
                self.shelf.preferences.set("theme", self.theme)
            case "campaigns":
                self._open_picker()
            case _:
                # Imported when first asked for: Textual's widgets are slow to load.
                from gm_console.ui.screens.overlays import SCREENS

                assert self.dashboard
                self._opening = self.push_screen(SCREENS[action](self.dashboard.controller))

    def _open_picker(self) -> None:
        from gm_console.ui.screens.picker import Picker

        picker, self._message = Picker(self, self._message), ""
        if self.dashboard:
            self.dashboard.controller.campaign.close()
            self.dashboard = None
        self._replace_screens(picker)
