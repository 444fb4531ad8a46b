"""A game session's recap, to read, copy or save as Markdown."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import cast

from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from gm_console.engine.campaign import Campaign
from gm_console.engine.digest import Digest, recap_of
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.notebook.story import retelling
from gm_console.rules.people.cast import Remove
from gm_console.text.catalogue import Wording
from gm_console.text.recap import chapters, markdown, plain_text, secret_chapters, title, to_reword
from gm_console.text.sentences import explain
from gm_console.ui.base_app import BaseApp
from gm_console.ui.context import Context
from gm_console.ui.drawing.offers import Offer
from gm_console.ui.drawing.spans import Span
from gm_console.ui.jobs import Job, RunJob
from gm_console.ui.keyboard import Key
from gm_console.ui.requests import Click, Do, Perform
from gm_console.ui.screens.card_editor import RecapEditor
from gm_console.ui.screens.window import Window, WindowKey


class Recap(Window):
    def __init__(
        self, context: Context, campaign: Campaign, perform: Perform, run_job: RunJob
    ) -> None:
        super().__init__(context.t, context.t("ui.action.recap"))
        self._game, self._perform = context, perform
        self._campaign, self._run_job = campaign, run_job
        self._session, self._secrets = campaign.state.latest_played, False
        self._digest, self._is_outdated = Digest(), False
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
        actions |= {"reword": self._reword, "chronicle": self._save_chronicle}
        if own := retelling(self._campaign.state, self._session):
            removing = Do([Remove(who=[own[0].id])], by="aside", then=lambda _: self._read(0))
            actions["restore"] = partial(self._perform, removing)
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
                self._refuse,
            )
        )

    def _show(self, session: int, secrets: bool, found: Digest) -> None:
        t, campaign = self.t, self._campaign
        self._session, self._secrets, self._digest = session, secrets, found
        line = [Span(title(t, campaign.name, session, found), "accent bold")]
        for tone, parts in (("cool", chapters(t, found)), ("warn", secret_chapters(t, found))):
            for heading, told in parts:
                line += [Span(f"\n\n{heading}", f"{tone} bold")]
                line += [Span("\n" + "\n\n".join(told))]
        self._text.update(
            self.rich(line if line[1:] else [*line, Span(f"\n\n{t('recap.nothing')}")])
        )
        self.say(t("recap.gaps") if self._digest.has_gaps else "", "warn")

    def _reword(self) -> None:
        """From the players' recap, since they will read it."""

        def edit(found: Digest) -> None:
            drafts, text = self._campaign.drafts, to_reword(self.t, found)
            try:
                editor = RecapEditor(self._game, drafts, self._perform, self._session, text)
            except Refusal as refusal:
                self._refuse(refusal)
            else:
                self._is_outdated = True
                cast(BaseApp, self.app).show(editor)

        work = partial(recap_of, self._campaign, self._session, False)
        self._run_job(Job(self.t("ui.action.recap"), work, edit, self._refuse))

    def on_screen_resume(self) -> None:
        if self._is_outdated and self.is_active:
            self._is_outdated = False
            self._read(0)

    def _save_chronicle(self) -> None:
        self._run_job(chronicle_job(self._campaign, self.t, self._secrets, self.say, self._refuse))

    def _refuse(self, refusal: Refusal) -> None:
        self.say(explain(self.t, refusal), "bad")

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
            self._refuse(refusal)
        else:
            self.say(self.t("ui.recap.saved", path=str(path)))


def chronicle_job(
    campaign: Campaign,
    t: Wording,
    secrets: bool,
    say: Callable[[str], object],
    refused: Callable[[Refusal], object],
) -> Job[str]:
    """It is saved in the campaign's own folder."""
    from gm_console.phones.paper import chronicle_html

    def save(html: str) -> None:
        path = (
            campaign.shelf.get(campaign.name).folder / f"chronicle{'-gm' if secrets else ''}.html"
        )
        try:
            say(
                t(
                    "ui.recap.saved",
                    path=str(campaign.shelf.outputs.write_beside(path, html, secrets)),
                )
            )
        except Refusal as refusal:
            refused(refusal)

    return Job(
        t("ui.action.chronicle"),
        partial(chronicle_html, campaign, t.language, secrets),
        save,
        refused,
    )
