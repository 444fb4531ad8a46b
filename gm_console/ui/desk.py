"""Which page lies open beside the party, and whether it has the keys."""

from collections.abc import Callable, Mapping
from copy import deepcopy

from gm_console.rules.road.groups import manned_camps
from gm_console.ui.context import Context
from gm_console.ui.forms.layout import Layout
from gm_console.ui.forms.page import Page

HOME = "moves"


class Desk:
    def __init__(self, context: Context, tabs: Mapping[str, Callable[[Context], Page]]) -> None:
        self._context, self.tabs = context, tabs
        self._tab_pages: dict[str, Page] = {}
        self._questions: dict[object, Page] = {}
        self.tab = self._opening_tab()
        self.page = self.tab_page(self.tab)
        self.editing = False
        """Whether keys go to the page first."""
        self.opened_unasked = False
        """Whether the page came up by itself, and no key has been pressed in it yet."""
        self.width, self.roomy = 48, True
        self._beneath: list[tuple[Page, bool]] = []
        """The pages to go back to, and whether each had the keys."""

    def _opening_tab(self) -> str:
        state = self._context.state
        if self._context.notices or state.between_sessions:
            return HOME
        if state.feast and any(choice.action == state.feast.action for choice in state.choices):
            return "feast"
        return "camp" if manned_camps(state) else HOME

    @property
    def is_home(self) -> bool:
        return self.page is self.tab_page(HOME)

    @property
    def is_on_tab(self) -> bool:
        """Whether the open page is a tab's own, and not a passing form."""
        return self.page is self.tab_page(self.tab)

    @property
    def will_return(self) -> bool:
        """Whether the page before takes the keys back when this one is done."""
        return bool(self._beneath)

    def tab_page(self, name: str) -> Page:
        """A tab keeps its page, so that what was entered there outlasts an interruption."""
        if name not in self._tab_pages:
            self._tab_pages[name] = self.tabs[name](self._context)
        return self._tab_pages[name]

    def question(self, subject: object, make: Callable[[], Page]) -> Page:
        """A question keeps its page too, for as long as it waits."""
        if subject not in self._questions:
            self._questions[subject] = make()
        return self._questions[subject]

    def open_tab(self, name: str, editing: bool = True) -> None:
        self.open(self.tab_page(name), editing)

    def open(self, page: Page, editing: bool = True, returns: bool = False) -> None:
        self.tab = next((name for name, tab in self._tab_pages.items() if tab is page), self.tab)
        self._beneath = [*self._beneath, (self.page, self.editing)] if returns else []
        self.page = page
        page.move_to(page.cursor if page.memory.values or page.refusal else None)
        self.editing, self.opened_unasked = editing and not self.is_home, False

    def close_page(self) -> None:
        if self._beneath:
            self.page, self.editing = self._beneath.pop()
        else:
            self.open_tab(self.tab, editing=False)

    def build(self) -> Layout:
        """Bring the open page's cells up to date with the state and with what was entered."""
        while self.page.is_stale():
            self.close_page()
        return self.page.build(self.width, self.roomy, self.editing)

    def bookmark(self) -> Callable[[], None]:
        """A way back to the page that is open now, and to what each page holds."""
        where = self.tab, self.page, self.editing, list(self._beneath)
        pages = {self.page, *self._tab_pages.values(), *self._questions.values()}
        held = {page: (deepcopy(page.memory), page.cursor) for page in pages}

        def go_back() -> None:
            self.tab, self.page, self.editing, self._beneath = where
            for page in {*held, *self._tab_pages.values(), *self._questions.values()}:
                page.reset()
                page.memory, page.cursor = held.get(page, (page.memory, None))

        return go_back

    def tabs_with_answers(self) -> list[tuple[str, Page]]:
        return [(name, page) for name, page in self._tab_pages.items() if page.holds_answers]

    def drafts(self) -> dict[Page, object]:
        return {page: page.draft_is_for() for page in self._tab_pages.values()}

    def drop_outdated(self, drafts: dict[Page, object]) -> None:
        """Blank the tabs whose entries were about something that has since changed."""
        self._questions = {s: page for s, page in self._questions.items() if not page.is_stale()}
        for page, subject in drafts.items():
            if subject is None or subject != page.draft_is_for():
                page.reset()
