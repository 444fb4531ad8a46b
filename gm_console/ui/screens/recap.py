"""A game session's recap, to read, copy or save as Markdown."""

from collections.abc import Iterable
from functools import partial

from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from gm_console.engine.digest import Digest, digest
from gm_console.rules.core.refusal import Refusal
from gm_console.text.recap import markdown, sections
from gm_console.text.sentences import explain
from gm_console.ui.controller import Controller
from gm_console.ui.screens.window import Window
from gm_console.ui.spans import Click, Span


class Recap(Window):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller.t, controller.t("ui.action.recap"))
        self._campaign = controller.campaign
        self._session = controller.state.latest_played
        self._secrets = False
        self._digest = Digest()
        self._text = Static()

    def body(self) -> Iterable[Widget]:
        yield VerticalScroll(self._text)

    def keys(self) -> list[tuple[str, str, Click]]:
        t = self.t
        return [
            ("s", t("ui.recap.save"), self._save),
            ("c", t("ui.recap.copy"), self._copy),
            ("h", t("ui.recap.hide" if self._secrets else "ui.recap.show"), self._toggle_secrets),
            ("p", t("ui.recap.earlier"), partial(self._show, -1)),
            ("n", t("ui.recap.later"), partial(self._show, 1)),
        ]

    def on_mount(self) -> None:
        self._show(0)

    def _toggle_secrets(self) -> None:
        self._secrets = not self._secrets
        self._show(0)

    def _show(self, step: int) -> None:
        t, campaign = self.t, self._campaign
        session = self._session = max(1, min(campaign.state.session, self._session + step))
        self._digest = digest(campaign.session_steps(session), self._secrets)
        line = [Span(t("recap.title", campaign=campaign.name, session=session), "accent bold")]
        for heading, told in sections(t, self._digest).items():
            line += [Span(f"\n\n{heading}", "cool bold"), *(Span(f"\n• {each}") for each in told)]
        self._text.update(
            self.rich(line if line[1:] else [*line, Span(f"\n\n{t('recap.nothing')}")])
        )
        self.say(t("recap.gaps") if self._digest.has_gaps else "", "warn")

    def _markdown(self) -> str:
        return markdown(self.t, self._campaign.name, self._session, self._digest)

    def _copy(self) -> None:
        self.app.copy_to_clipboard(self._markdown())
        self.say(self.t("ui.recap.copied"))

    def _save(self) -> None:
        name = f"game-{self._session}{'-gm' if self._secrets else ''}.md"
        try:
            path = self._campaign.shelf.save_recap(self._campaign.name, name, self._markdown())
        except Refusal as refusal:
            self.say(explain(self.t, refusal), "bad")
        else:
            self.say(self.t("ui.recap.saved", path=str(path)))
