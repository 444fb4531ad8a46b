"""What the dashboard is doing: who is selected, which page is open, and what was last said."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from gm_console.engine.campaign import Campaign, Outcome
from gm_console.engine.commands import Redo, SaveCheckpoint, Undo
from gm_console.engine.digest import Digest, digest
from gm_console.intake.dispatch import submit
from gm_console.rules.core.characters import Fighter, Foe, Hero
from gm_console.rules.core.command import Command
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.text.catalogue import Texts
from gm_console.text.sentences import explain
from gm_console.ui import navigation
from gm_console.ui.command_line import CommandLine
from gm_console.ui.forms.page import Page
from gm_console.ui.gauges import told
from gm_console.ui.keyboard import Key
from gm_console.ui.keys import ACTIONS, action_for
from gm_console.ui.spans import Line, Span

F = TypeVar("F", bound=Fighter)

_DIGEST_STEPS = 1000
"""Several evenings' worth. It keeps a game session that was never ended from slowing the desk."""
_UNLOGGED = ("undo", "redo", "checkpoint", "pack", "unknown_columns", "totals_row")


class Controller:
    def __init__(self, campaign: Campaign, t: Texts, ask_app: Callable[[str], object]) -> None:
        """`ask_app` runs the actions that are the whole app's, such as opening another screen."""
        self.campaign, self.t, self.ask_app = campaign, t, ask_app
        self._tabs: dict[str, Page] = {}
        self.tab = self._opening_tab()
        self.page = self.tab_page(self.tab)
        self.editing = False
        """Whether keys go to the page first."""
        self.command_line: CommandLine = CommandLine(self)
        self.status: Line = []
        self.notices = list(campaign.notices)
        self.pack_problems = campaign.shelf.packs.problems()
        self._selections: list[str] = []
        self._opened_from: Page | None = None
        self._digests: dict[int, Digest] = {}

    @property
    def state(self) -> GameState:
        return self.campaign.state

    def _opening_tab(self) -> str:
        state = self.state
        if self.campaign.notices or state.between_sessions:
            return "moves"
        if state.feast and any(choice.action == state.feast.action for choice in state.choices):
            return "feast"
        return "camp" if state.camp else "moves"

    @property
    def selected(self) -> Fighter | None:
        return self._latest_of(self.state.fighters)

    @property
    def hero(self) -> Hero | None:
        """The hero selected last, even if a foe has been selected since."""
        return self._latest_of(self.state.heroes)

    @property
    def foe(self) -> Foe | None:
        return self._latest_of([foe for foe in self.state.foes if foe.status == "alive"])

    def _latest_of(self, pool: Sequence[F]) -> F | None:
        latest = (one for id in reversed(self._selections) for one in pool if one.id == id)
        return next(latest, pool[0] if pool else None)

    def select(self, id: str) -> None:
        self._selections = [*(other for other in self._selections[-20:] if other != id), id]

    def select_next(self, step: int) -> None:
        ids = [one.id for one in self.state.fighters]
        if selected := self.selected:
            self.select(ids[(ids.index(selected.id) + step) % len(ids)])

    def press(self, key: Key) -> None:
        self.status = []
        if self.command_line.is_open and key.name not in ("ctrl+p", "ctrl+q"):
            self.command_line.press(key)
        elif key.name == "ctrl+c" and not self.editing:
            self.act("quit")
        elif key.name in ("escape", "ctrl+c"):
            self.close_page()
        elif self.editing and self.page.press(key):
            return
        elif self.editing and not self.page.keeps_keys_live():
            if key.name in ("colon", "question_mark", "f1", "ctrl+p", "ctrl+q"):
                self._press_hotkey(key)
        else:
            self._press_hotkey(key)

    def _press_hotkey(self, key: Key) -> None:
        if key.name in set("1234567890"):
            seat = (int(key.name) - 1) % 10
            if seat < len(self.state.heroes):
                self.select(self.state.heroes[seat].id)
        elif key.name in ("up", "down"):
            self.select_next(-1 if key.name == "up" else 1)
        elif key.name in ("left", "right"):
            names = list(navigation.TABS)
            step = -1 if key.name == "left" else 1
            self.open_tab(names[(names.index(self.tab) + step) % len(names)], editing=False)
        elif key.name in ("enter", "tab") and self.page is self.tab_page("moves"):
            self.act("move" if self.state.heroes else "add_hero")
        elif key.name in ("enter", "tab"):
            self.editing = True
        elif action := action_for(key.name):
            self.act(action.id)

    def act(self, id: str) -> None:
        try:
            ACTIONS[id].run(self)
        except Refusal as refusal:
            self.refuse(refusal)

    def refuse(self, refusal: Refusal) -> None:
        self.status = [Span(f"✗ {explain(self.t, refusal)}", "bad")]

    def tab_page(self, name: str) -> Page:
        """A tab keeps its page, so that what was entered there outlasts an interruption."""
        if name not in self._tabs:
            self._tabs[name] = navigation.TABS[name]()(self)
        return self._tabs[name]

    def open_tab(self, name: str, editing: bool = True) -> None:
        self.open(self.tab_page(name), editing)

    def open(self, page: Page, editing: bool = True, opened_from: Page | None = None) -> None:
        self.tab = next((name for name, tab in self._tabs.items() if tab is page), self.tab)
        self.page, self._opened_from = page, opened_from
        page.move_to(page.cursor if page.memory.values or page.refusal else None)
        self.editing = editing and page is not self.tab_page("moves")
        self.command_line.close()

    def open_form(self, verb: str, opened_from: Page | None = None, **presets: Any) -> None:
        """Open the form of any verb. With `opened_from`, that page takes the keys back after it."""
        try:
            if verb in ("pick", "dismiss"):
                self.open_waiting()
            else:
                self.open(navigation.page_for(self, verb, **presets), opened_from=opened_from)
        except Refusal as refusal:
            self.refuse(refusal)

    def open_waiting(self, verb: str | None = None) -> None:
        """Open what is owed: Death's Breath, else the selected hero's choice, else the newest."""
        state, hero = self.state, self.hero
        dying = [one for one in state.heroes if one.status == "dying"]
        choices = [choice for choice in state.choices if verb in (None, choice.verb)]
        if dying and verb in (None, "breath"):
            self.open_form("breath", who=(hero if hero in dying else dying[0]).id)
        elif choices:
            own = [choice for choice in choices if hero and choice.hero == hero.id]
            self.open(navigation.page_for_choice(self, (own or choices)[-1]))
        else:
            self.refuse(Refusal("no_choice"))

    def close_page(self) -> None:
        self.open_tab(self.tab, editing=self._opened_from is self.tab_page(self.tab))

    def leave_stale_page(self) -> None:
        if self.page.is_stale():
            self.close_page()

    def dry_run(self, commands: Sequence[Command]) -> Outcome | Refusal:
        try:
            return submit(self.campaign, *commands, dry_run=True)
        except Refusal as refusal:
            return refusal

    def attempt(self, commands: Sequence[Command], page: Page | None = None) -> None:
        try:
            self.do(commands, page)
        except Refusal as refusal:
            self.refuse(refusal)

    def do(
        self, commands: Sequence[Command], page: Page | None = None, typed: bool = False
    ) -> None:
        """Apply commands and move on to what follows them, or raise a `Refusal`."""
        drafts = {tab: tab.draft_is_for() for tab in self._tabs.values()}
        events = submit(self.campaign, *commands).events
        for each, subject in drafts.items():
            if subject is None or subject != each.draft_is_for():
                each.reset()
        self._digests, self.notices = {}, []
        self.pack_problems = self.campaign.shelf.packs.problems()
        self.status = told(self.t, events) if events and events[0].kind in _UNLOGGED else []
        stays = page is self.tab_page(self.tab) or self._opened_from is self.tab_page(self.tab)
        if page:
            page.reset()
        if isinstance(commands[0], Undo | Redo | SaveCheckpoint) and not page:
            if not self.page.keeps_keys_live():  # What the form was for may have been undone.
                self.close_page()
            return
        tab = navigation.tab_after(self.state, events) or self.tab
        self.open_tab(tab, editing=stays and tab == self.tab and not typed)
        if question := navigation.question_after(self, events):
            # After a typed line the digits must still select heroes, so the page only shows.
            self.open(question, editing=not typed)

    def digest(self, session: int) -> Digest:
        if session not in self._digests:
            self._digests[session] = digest(self.campaign.session_steps(session, _DIGEST_STEPS))
        return self._digests[session]
