"""A game session's recap, to read, copy or save as Markdown."""

from collections.abc import Iterable
from functools import partial

from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from gm_console.engine.campaign import Campaign
from gm_console.engine.digest import Digest, recap_of
from gm_console.rules.core.refusal import Refusal
from gm_console.text.catalogue import Wording
from gm_console.text.recap import chapters, markdown, plain_text, secret_chapters, title
from gm_console.text.sentences import explain
from gm_console.ui.drawing.offers import Offer
from gm_console.ui.drawing.spans import Span
from gm_console.ui.jobs import Job, RunJob
from gm_console.ui.keyboard import Key
from gm_console.ui.requests import Click
from gm_console.ui.screens.window import Window, WindowKey


class Recap(Window):
    def __init__(self, campaign: Campaign, t: Wording, run_job: RunJob) -> None:
        super().__init__(t, t("ui.action.recap"))
        self._campaign, self._run_job = campaign, run_job
        self._session, self._secrets = campaign.state.latest_played, False
        self._digest = Digest()
        self._text = Static()

    def body(self) -> Iterable[Widget]:
        yield VerticalScroll(self._text)

    def keys(self) -> list[WindowKey]:
        steps = {"←": ("earlier", -1), "→": ("later", 1)}
        return [
            WindowKey(key, self.t(f"ui.recap.{name}"), partial(self._read, by))
            for key, (name, by) in steps.items()
        ]

    def offers(self) -> list[Offer]:
        actions: dict[str, Click] = {"save": self._save, "copy": self._copy}
        actions["hide" if self._secrets else "show"] = partial(self._read, 0, True)
        return [Offer(self.t(f"ui.recap.{name}"), click) for name, click in actions.items()]

    def press(self, key: Key) -> bool:
        if is_turning := key.name in ("left", "right"):
            self._read(-1 if key.name == "left" else 1)
        return is_turning or super().press(key)

    def on_mount(self) -> None:
        self._read(0)

    def _read(self, step: int, toggle_secrets: bool = False) -> None:
        session = max(1, min(self._campaign.state.session, self._session + step))
        secrets = self._secrets != toggle_secrets
        self._run_job(
            Job(
                self.t("ui.action.recap"),
                partial(recap_of, self._campaign, session, secrets),
                partial(self._show, session, secrets),
                lambda refusal: self.say(explain(self.t, refusal), "bad"),
            )
        )

    def _show(self, session: int, secrets: bool, found: Digest) -> None:
        t, campaign = self.t, self._campaign
        self._session, self._secrets, self._digest = session, secrets, found
        line = [Span(title(t, campaign.name, session, found), "accent bold")]
        for tone, parts in (("cool", chapters(t, found)), ("warn", secret_chapters(t, found))):
            for heading, told in parts:
                line += [Span(f"\n\n{heading}", f"{tone} bold")]
                line += [Span(f"\n• {each}") for each in told]
        self._text.update(
            self.rich(line if line[1:] else [*line, Span(f"\n\n{t('recap.nothing')}")])
        )
        self.say(t("recap.gaps") if self._digest.has_gaps else "", "warn")

    def _markdown(self) -> str:
        return markdown(self.t, self._campaign.name, self._session, self._digest)

    def _copy(self) -> None:
        self.copy_out(plain_text(self.t, self._campaign.name, self._session, self._digest))

    def _save(self) -> None:
        name = f"game-{self._session}{'-gm' if self._secrets else ''}.md"
        try:
            path = self._campaign.shelf.save_recap(
                self._campaign.name, name, self._markdown(), self._secrets
            )
        except Refusal as refusal:
            self.say(explain(self.t, refusal), "bad")
        else:
            self.say(self.t("ui.recap.saved", path=str(path)))
