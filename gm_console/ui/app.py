"""The GM's app: which campaign is open, and which screen is on top."""

from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

from textual.screen import Screen

from gm_console.engine.campaign import Campaign
from gm_console.storage.shelf import Shelf
from gm_console.text.catalogue import LANGUAGES, Wording
from gm_console.ui.base_app import BaseApp
from gm_console.ui.drawing.spans import Span
from gm_console.ui.drawing.theme import THEMES
from gm_console.ui.jobs import Job
from gm_console.ui.keyboard import Key
from gm_console.ui.keymap import QUIT_NOW, Keymap
from gm_console.ui.pages.registry import REGISTRY
from gm_console.ui.panes.tutor import TutorPane
from gm_console.ui.requests import AskApp, Click, OpenWaiting, Refuse, Request
from gm_console.ui.screens.menu import Menu
from gm_console.ui.shell.dashboard import Dashboard
from gm_console.ui.shell.dispatcher import Dispatcher
from gm_console.ui.shell.phones import PhoneSettings, turn_phones_on

if TYPE_CHECKING:
    from gm_console.intake.tutoring import Tutor


@runtime_checkable
class TakesKeys(Protocol):
    """A screen that hears a key before Textual's widgets do, and says whether it took it."""

    def press(self, key: Key) -> bool: ...

    def paste(self, text: str) -> bool: ...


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
        self.keymap = Keymap(REGISTRY.actions, shelf.folder / "keys.toml")
        self.dashboard: Dashboard | None = None
        self.phone_settings = PhoneSettings()
        self.starts_with_tutor = False
        self._tutor: Tutor | None = None
        self._first, self._message, self._last_key = campaign, message, Key("")

    def on_mount(self) -> None:
        if self._first:
            self.play(self._first)
        elif self.starts_with_tutor:
            self._teach()
        else:
            self._open_picker()

    def on_unmount(self) -> None:
        self._close_campaign()

    def _close_campaign(self) -> None:
        if self.dashboard:
            if phones := self.dashboard.dispatcher.context.phones:
                phones.stop()
            self.dashboard.dispatcher.campaign.close()
        if self._tutor:
            self._tutor.close()
        self.dashboard = self._tutor = None

    def _teach(self, lesson: int | None = None) -> None:
        from gm_console.intake.tutoring import Tutor

        tutor = Tutor(self.shelf.preferences, self.t, lesson)
        self._close_campaign()
        dispatcher = Dispatcher(tutor.campaign, self.t, self.keymap, self._answer, self.run_job)
        self._tutor, dispatcher.on_done = tutor, tutor.hear
        if tutor.campaign.state.choices:  # As it is after the lesson before.
            dispatcher.perform(OpenWaiting())
        self.dashboard = Dashboard(dispatcher, TutorPane(dispatcher.context, tutor))
        self._replace_screens(self.dashboard)

    def play(self, campaign: Campaign, first: Request | None = None) -> None:
        self.shelf.preferences.set("campaign", campaign.name)
        dispatcher = Dispatcher(campaign, self.t, self.keymap, self._answer, self.run_job)
        dispatcher.perform(first, by_enter=True)
        self.dashboard = Dashboard(dispatcher)
        self._replace_screens(self.dashboard)
        if self.phone_settings.from_the_start:
            dispatcher.perform(AskApp("phones on"))
        elif self.shelf.get(campaign.name).phones_mark.exists():
            has_flags = self.phone_settings != PhoneSettings()
            dispatcher.perform(AskApp("phones on", "" if has_flags else "as before"))

    def takes_key(self, key: Key) -> bool:
        self._last_key = key
        if self.keymap.means(key, QUIT_NOW):
            self.exit()
            return True
        return isinstance(self.screen, TakesKeys) and self.screen.press(key)

    def takes_key_below(self, key: Key) -> None:
        if self.dashboard:
            self.dashboard.press(key)

    def takes_paste(self, text: str) -> bool:
        return isinstance(self.screen, TakesKeys) and self.screen.paste(text)

    def run_job(self, job: Job[Any]) -> None:
        if not job.run_if_instant():
            from gm_console.ui.screens.working import Working

            self.show(Working(self.t, job))

    def _replace_screens(self, screen: Screen[None]) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.show(screen)

    def _perform(self, click: Click) -> None:
        """For a screen that lies over the dashboard."""
        assert self.dashboard
        self.dashboard.perform(click, by_enter=self._last_key.name == "enter")

    def _answer(self, request: Request) -> None:
        assert self.dashboard and isinstance(request, AskApp)
        dashboard, dispatcher = self.dashboard, self.dashboard.dispatcher
        if request.id in ("phones", "phones on"):
            turn_phones_on(dashboard, self.phone_settings, resume=bool(request.about))
        match request.id:
            case "quit":
                self.exit()
            case "language":
                self._switch_language()
            case "theme":
                self.wear(next(name for name in THEMES if name != self.theme_name))
                self.shelf.preferences.set("theme", self.theme_name)
            case "campaigns":
                self._open_picker()
            case "tutor":
                self._teach()
            case "skip_lesson" if self._tutor:
                self._teach(self._tutor.after_skipping(dispatcher.campaign.state))
            case "leave_lesson" if self._tutor:
                self._open_picker()
            case "sheets":
                from gm_console.phones.paper import save_sheets

                path = save_sheets(dispatcher.campaign, self.t)
                dispatcher.line.answer = [
                    Span(self.t("ui.phones.sheets_saved", path=str(path)), "good")
                ]
            case "chronicle":
                from gm_console.ui.screens.recap import chronicle_job

                def say(text: str) -> None:
                    dispatcher.line.answer = [Span(text, "good")]

                self.run_job(
                    chronicle_job(
                        dispatcher.campaign,
                        self.t,
                        False,
                        say,
                        lambda refusal: dispatcher.perform(Refuse(refusal)),
                    )
                )
            case "menu":
                self.show(Menu(self.t, self.keymap, *dispatcher.menu(), self._perform))
                if self._tutor:
                    self._tutor.hear_menu()
            case "phones on" | "skip_lesson" | "leave_lesson":
                pass
            case _:
                # Imported when first asked for: Textual's widgets are slow to load.
                from gm_console.ui.screens.overlays import overlay

                self.show(
                    overlay(
                        request,
                        dispatcher.context,
                        dispatcher.campaign,
                        self._perform,
                        self.run_job,
                    )
                )

    def _switch_language(self) -> None:
        self.t.language = LANGUAGES[LANGUAGES.index(self.t.language) - 1]
        self.shelf.preferences.set("language", self.t.language)
        if self.dashboard:
            self.dashboard.dispatcher.context.forget()

    def _open_picker(self) -> None:
        from gm_console.ui.screens.picker import Picker

        def play(name: str, first: Request | None) -> None:
            self.play(Campaign(self.shelf, name, seed=self.seed), first)

        picker = Picker(
            self.shelf,
            self.t,
            self._message,
            play,
            self._teach,
            self._switch_language,
            self.run_job,
        )
        self._close_campaign()
        self._message = ""
        self._replace_screens(picker)
