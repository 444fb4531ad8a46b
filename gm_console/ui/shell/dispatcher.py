"""Carrying out requests. This is the one place where the dashboard changes the campaign."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, cast

from gm_console.engine.campaign import Campaign
from gm_console.engine.commands import Redo, SaveCheckpoint, Undo
from gm_console.intake.dispatch import submit
from gm_console.language.usage import command_title
from gm_console.rules.combat.defeat import Beaten
from gm_console.rules.core.effects import Died, Felled
from gm_console.rules.core.event import Event, Remark
from gm_console.rules.core.refusal import Refusal
from gm_console.storage.progress import Progress
from gm_console.text.catalogue import Wording
from gm_console.text.sentences import explain
from gm_console.ui.command_line import CommandLine
from gm_console.ui.context import Context
from gm_console.ui.desk import Desk
from gm_console.ui.drawing.offers import Offer
from gm_console.ui.drawing.preview import told
from gm_console.ui.drawing.spans import Span
from gm_console.ui.forms.page import AnyPage
from gm_console.ui.forms.part import HOME
from gm_console.ui.jobs import Job, RunJob
from gm_console.ui.keymap import MENU, Keymap
from gm_console.ui.pages.registry import REGISTRY, opening_tab, opens_on_tonight
from gm_console.ui.pages.story.tonight import TonightPage
from gm_console.ui.requests import (
    AskApp,
    Choose,
    Do,
    InPage,
    OpenForm,
    OpenLine,
    OpenPage,
    OpenTab,
    OpenWaiting,
    Perform,
    Press,
    Refuse,
    Request,
    Tell,
    TypeIn,
)
from gm_console.ui.shell.routing import Router


class Dispatcher:
    def __init__(
        self, campaign: Campaign, t: Wording, keymap: Keymap, ask_app: Perform, run_job: RunJob
    ) -> None:
        self.campaign, self._ask_app, self._run_job = campaign, ask_app, run_job
        self.context = Context(campaign, t, keymap, REGISTRY)
        self.desk = Desk(self.context, REGISTRY.tabs, opening_tab(self.context))
        if self.desk.is_home and opens_on_tonight(self.context):
            self.desk.open(TonightPage(self.context), has_keys=False)
        self.line = CommandLine(self.context)
        self.on_done: Callable[[list[Event]], object] = lambda events: None
        self._router = Router(self.context, self.desk, self.line)

    def perform(self, request: Request | None, by_enter: bool = False) -> None:
        """A page that Enter opens does not take the next Enter for a commit."""
        form, letter = self.desk.form, ""
        if isinstance(request, Press) and not self.desk.has_keys and request.key.char.isalpha():
            letter = request.key.char
        try:
            self._perform(request)
            self._follow_phones()
            self.context.entries.save(self.context.state)
        except Refusal as refusal:
            self._router.strays += letter
            self._refuse(refusal)
        if self.desk.form is not form:
            # A letter that went nowhere may have begun the word whose next letter opened this.
            self._router.strays = self._router.strays if letter else ""
            self.desk.form.is_on_threshold |= by_enter
        self.desk.is_under_line = self.line.is_open

    def hear(self, news: Iterable[tuple[str, object]]) -> None:
        for hero, sent in news:
            REGISTRY.hear(self.context, hero, sent)
        self.perform(None)

    def _follow_phones(self) -> None:
        """The open form holds the player's latest word, and asks the phones that it concerns."""
        if not (phones := self.context.phones):
            return
        with suppress(Refusal):  # What it is about may just have been undone.
            if self.desk.page.is_stale():
                self.desk.build()
        desk, page, asks = self.desk, self.desk.page, {}
        with suppress(Refusal):
            hero, sent = page.suggestion() or ("", None)
            if (was := page.entries.sent_as) != (id := sent.id if sent else ""):
                page.take(hero, sent)
                page.entries.sent_as = id
                # An Enter that was meant for the old one must not commit the new.
                desk.form.is_on_threshold |= bool(was)
            asks = page.asks() if desk.has_keys else {}
        phones.ask(asks)

    def menu(self) -> tuple[list[Offer], dict[str, Offer]]:
        """What the open page offers, and every action by its id."""
        context, actions = self.context, {}
        for id, action in context.keymap.actions.items():
            if action.request and not action.acts_at_once and id != MENU:
                name = context.t.get(f"ui.hint.{id}") or context.t(f"ui.action.{id}")
                about = [Span(context.t(f"ui.action.{id}"))]
                actions[id] = Offer(
                    name, action.request, about, why_not=self._why_not(action.request)
                )
        return self.desk.form.offers(
            REGISTRY.in_menu(context) if self.desk.is_home else []
        ), actions

    def _why_not(self, request: Request) -> str:
        try:
            self._page_for(request)
        except Refusal as refusal:
            return explain(self.context.t, refusal)
        return ""

    def _page_for(self, request: Request) -> AnyPage | None:
        match request:
            case OpenForm():
                return REGISTRY.form(self.context, request.command, request.presets)
            case OpenPage():
                return cast(AnyPage, request.make(self.context))
            case OpenTab():
                return self.desk.tabs[request.name](self.context)
            case OpenWaiting() if not REGISTRY.waiting(self.context):
                raise Refusal("no_choice")
        return None

    def _perform(self, request: Request | None) -> None:
        desk, context = self.desk, self.context
        if selecting := getattr(request, "selecting", None):
            context.selection.choose(selecting)
        match request:
            case Do():
                self._do(request)
            case OpenTab():
                desk.open_tab(request.name, request.has_keys)
                self.line.close()
            case OpenForm(returns=returns) | OpenPage(returns=returns):
                context.forget()  # A file that a form names may have changed.
                desk.open(cast(AnyPage, self._page_for(request)), returns=returns)
                self.line.close()
            case OpenWaiting():
                self._page_for(request)
                self._perform(REGISTRY.waiting(context)[0].click())
            case Choose():
                context.selection.choose(request.id)
                if (desk.page.is_tab and not desk.page.takes_letters) or not desk.has_keys:
                    desk.open_tab(desk.tab, has_keys=False)
            case InPage():
                desk.has_keys, self._router.strays = not desk.is_home, ""
                self.line.close()
                self._perform(request.click())
            case Press():
                self._perform(self._router.route(request.key))
            case TypeIn() if desk.has_keys and not self.line.is_open:
                desk.form.type_in(request.text)
            case TypeIn():
                self.line.open()
                self.line.box.type_in(request.text)
            case OpenLine():
                context.forget()
                self.line.open()
            case Tell():
                self.line.answer = [Span(request.text, "warn")]
            case Refuse():
                self._refuse(request.refusal)
            case AskApp():
                self._ask_app(request)

    def _refuse(self, refusal: Refusal) -> None:
        self.line.answer = [Span(f"✗ {explain(self.context.t, refusal)}", "bad")]

    def _do(self, request: Do) -> None:
        answers = [request.sent_as] if request.sent_as else []
        answers += self.context.phones.answered_by(request.commands) if self.context.phones else []

        def work(progress: Progress) -> list[Event]:
            options: dict[str, Any] = {"progress": progress, "answers": answers, "asks_first": True}
            return submit(self.campaign, *request.commands, **options).events

        title = command_title(self.context.t, request.commands[-1].verb)
        self._run_job(
            Job(title, work, partial(self._done, request), partial(self._refused, request))
        )

    def _refused(self, request: Do, refusal: Refusal) -> None:
        if refusal.code == "changed_on_disk":  # The form may be about what is no longer there.
            self.context.refresh(self.campaign.notices)
            self.desk.open_tab(HOME)
            self._refuse(refusal)
        elif request.by in ("form", "aside") and self.desk.has_keys:
            self.desk.form.refuse(refusal)
        else:
            self._refuse(refusal)
        if request.then:
            request.then(refusal)

    def _done(self, request: Do, events: list[Event]) -> None:
        context, desk = self.context, self.desk
        context.refresh([])
        self.on_done(events)
        fallen = [event.who.id for event in events if isinstance(event, Died | Felled | Beaten)]
        context.selection.move_past(fallen, context.state)
        context.selection.is_fresh = False
        missed = context.phones.settle(request.sent_as) if context.phones else []
        is_unlogged = events and isinstance(events[0], Remark)
        said = events if is_unlogged else [each for each in events if isinstance(each, Remark)]
        self.line.answer = told(context.t, [*said, *missed])
        if request.by == "line":
            self.line.accept()
        form = desk.form
        is_about_history = isinstance(request.commands[0], Undo | Redo | SaveCheckpoint)
        if is_about_history and request.by == "form":
            desk.leave()
        elif is_about_history and request.by == "line":
            desk.open_tab(desk.tab, has_keys=False)
        elif not is_about_history and request.by != "aside":
            self._move_on(request, events)
        if request.by == "form" and not form.page.keeps_entries:
            form.clear()
        desk.form.is_on_threshold = True
        desk.is_under_line = self.line.is_open
        if request.then:
            request.then(None)

    def _move_on(self, request: Do, events: list[Event]) -> None:
        """To what the action asks next, or else to where the next like action starts."""
        desk, is_from_form = self.desk, request.by == "form"
        tab = REGISTRY.tab_after(events) or (HOME if request.leaves_tab else desk.tab)
        if question := REGISTRY.question_after(self.context, events):
            desk.open_tab(tab, has_keys=False)
            desk.open(question)
        elif is_from_form and (page := desk.page.next_page()):
            desk.replace(page)
        elif is_from_form and tab == desk.tab and desk.will_return:
            desk.leave()
        else:
            desk.open_tab(tab, has_keys=is_from_form and tab == desk.tab and desk.page.is_tab)
