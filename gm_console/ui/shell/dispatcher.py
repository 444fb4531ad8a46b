"""Carrying out requests. This is the one place where the dashboard changes the campaign."""

from collections.abc import Callable
from functools import partial

from gm_console.engine.campaign import Campaign
from gm_console.engine.commands import Amend, Redo, SaveCheckpoint, Undo
from gm_console.intake.dispatch import submit
from gm_console.language.usage import command_title
from gm_console.rules.core.command import Command
from gm_console.rules.core.effects import Died, Felled
from gm_console.rules.core.event import Event, Remark
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.notebook.writing import PageAdded
from gm_console.text.catalogue import Wording
from gm_console.text.sentences import explain
from gm_console.ui.command_line import CommandLine
from gm_console.ui.context import Context
from gm_console.ui.desk import HOME, Desk
from gm_console.ui.drawing.preview import told
from gm_console.ui.drawing.spans import Span
from gm_console.ui.forms.page import Page
from gm_console.ui.jobs import Job, RunJob
from gm_console.ui.requests import (
    Afterthought,
    AskApp,
    Choose,
    Decline,
    Do,
    InPage,
    OpenCard,
    OpenForm,
    OpenLine,
    OpenTab,
    OpenWaiting,
    Press,
    Refuse,
    Request,
    Tell,
)
from gm_console.ui.shell import navigation
from gm_console.ui.shell.kept_answers import KeptAnswers
from gm_console.ui.shell.navigation import TABS
from gm_console.ui.shell.routing import Router


class Dispatcher:
    def __init__(
        self, campaign: Campaign, t: Wording, ask_app: Callable[[str, str], object], run_job: RunJob
    ) -> None:
        self.campaign, self._ask_app, self._run_job = campaign, ask_app, run_job
        self.context = Context(campaign, t)
        self.desk = Desk(self.context, TABS)
        self.line = CommandLine(self.context)
        self._router = Router(self.context, self.desk, self.line)
        self.done: list[Command] = []
        """The first command of each action, since whoever reads this last cleared it."""
        self._answers = KeptAnswers(self.desk, campaign.drafts)
        for tab in self._answers.restore():
            self._perform(Tell(t("ui.slip.answers_kept", tab=tab)))

    @property
    def is_in_stray_word(self) -> bool:
        return self._router.in_stray_word

    def perform(self, request: Request | None) -> None:
        try:
            self._perform(request)
            self._answers.keep()
        except Refusal as refusal:
            self._refuse(refusal)

    def _perform(self, request: Request | None) -> None:
        desk, context = self.desk, self.context
        match request:
            case Do():
                self._do(request)
            case OpenForm(verb="pick" | "dismiss"):
                self._perform(OpenWaiting())
            case OpenForm():
                if request.selecting:
                    context.selection.choose(request.selecting)
                page = navigation.page_for(context, desk, request.verb, request.presets)
                self._open(page, returns=request.returns)
            case OpenCard():
                self._open(navigation.page_for_card(context, request.id), returns=True)
            case OpenTab():
                self._open(desk.tab_page(request.name), request.editing)
            case OpenWaiting(verb=None) if sent := navigation.page_for_sent(context, desk):
                self._open(sent)
            case OpenWaiting(verb=None) if context.drafts and not any(
                map(context.state.waiting, context.state.heroes)
            ):
                self._ask_app("edit", context.drafts[0].id)
            case OpenWaiting():
                self._open(navigation.page_for_waiting(context, desk, request.verb))
            case Afterthought(word=word):
                if getattr(context.latest_roll(fresh=True), word):
                    raise Refusal("already_amended", field=word)
                self._do(Do([Amend(words={word: True})], then=partial(self._ask_for_dice, word)))
            case Decline() if context.phones:
                context.phones.dismiss(request.hero, request.slot)
                desk.close_page()
            case Choose():
                context.selection.choose(request.id)
                # The page may become that hero's form, which would take the next key as text.
                desk.editing &= desk.page.is_for_reading or not desk.page.keeps_keys_live()
            case InPage():
                desk.editing, desk.opened_unasked = True, False
                self.line.close()
                self._router.forget()
                self._perform(request.click())
            case Press():
                self._perform(self._router.route(request.key))
            case OpenLine():
                self.line.open(request.text)
            case Tell():
                self.line.answer = [Span(request.text, "warn")]
            case Refuse():
                self._refuse(request.refusal)
            case AskApp():
                self._ask_app(request.id, request.about)
            case None | Decline():
                pass
            case _:
                raise TypeError(request)

    def _open(self, page: Page, editing: bool = True, returns: bool = False) -> None:
        self.desk.open(page, editing, returns)
        self.line.close()
        self._router.forget()

    def _refuse(self, refusal: Refusal) -> None:
        self._router.note_refusal()
        self.line.answer = [Span(f"✗ {explain(self.context.t, refusal)}", "bad")]

    def _ask_for_dice(self, word: str, refusal: Refusal | None) -> None:
        """The better result may call for dice that nobody has rolled yet."""
        if refusal and refusal.code == "need_dice":
            self.line.answer = []
            self._open(page := navigation.page_for(self.context, self.desk, "amend", {word: True}))
            page.refusal, page.cursor = refusal, f"fight.{refusal.details['field']}"

    def _do(self, request: Do) -> None:
        self._run_job(
            Job(
                command_title(self.context.t, request.commands[0].verb),
                lambda progress: submit(self.campaign, *request.commands, progress=progress).events,
                partial(self._done, request, self.desk.drafts()),
                partial(self._refused, request),
            )
        )

    def _refused(self, request: Do, refusal: Refusal) -> None:
        if refusal.code == "changed_on_disk":  # The form may be about what is no longer there.
            self.context.refresh(self.campaign.notices)
            self.desk.open_tab(HOME)
            self._refuse(refusal)
        elif request.by in ("form", "aside"):
            self.desk.page.refuse(refusal)
        else:
            self._refuse(refusal)
        if request.then:
            request.then(refusal)

    def _done(self, request: Do, drafts: dict[Page, object], events: list[Event]) -> None:
        desk, from_page = self.desk, request.by in ("form", "button")
        self.context.refresh([])
        self.done.append(request.commands[0])
        fallen = [event.who.id for event in events if isinstance(event, Died | Felled)]
        self.context.selection.move_past(fallen, self.context.state)
        self.context.selection.is_fresh = False
        missed = self.context.phones.settle(events) if self.context.phones else []
        desk.drop_outdated({} if request.by == "aside" else drafts)
        is_unlogged = events and isinstance(events[0], Remark)
        said = events if is_unlogged else [each for each in events if isinstance(each, Remark)]
        self.line.answer = told(self.context.t, [*said, *missed])
        if request.by == "line":
            self.line.accept()
        if from_page:
            desk.page.reset()
        is_aside = request.by == "aside" or isinstance(
            request.commands[0], Undo | Redo | SaveCheckpoint
        )
        if from_page or not is_aside:
            tab = navigation.tab_after(events) or (HOME if request.leaves_tab else desk.tab)
            stays = tab == desk.tab and not navigation.is_over(self.context.state, events)
            if stays and desk.will_return and request.by != "line":
                desk.close_page()
                desk.opened_unasked = desk.page.asks_on_return
                self._router.forget()
            else:
                self._open(desk.tab_page(tab), editing=stays and from_page and desk.is_on_tab)
            if from_page and events and isinstance(added := events[0], PageAdded):
                self._perform(OpenCard(added.who.id))
            if question := navigation.question_after(self.context, desk, events):
                # After a typed line the digits must still select heroes, so the page only shows.
                self._open(question, editing=request.by != "line")
                desk.opened_unasked = desk.editing
        elif request.by != "aside" and not desk.is_on_tab and not desk.page.watches_its_subject:
            # What the form was for may have been undone.
            desk.close_page()
        if request.then:
            request.then(None)
