"""Which page lies open beside the party, and whether it has the keys."""

from collections.abc import Iterator, Mapping

from gm_console.rules.core.refusal import Refusal
from gm_console.text.sentences import explain
from gm_console.ui.context import Context
from gm_console.ui.entries import Entries
from gm_console.ui.forms.boxes import CellBoxes
from gm_console.ui.forms.form import Form
from gm_console.ui.forms.layout import Layout, Row, prose
from gm_console.ui.forms.page import AnyPage, Page
from gm_console.ui.forms.part import HOME, MakeTab


class _Unavailable(Page[Entries]):
    """A tab that has nothing to work on."""

    is_tab, takes_letters = True, False

    def __init__(self, context: Context, tab: str, why: Refusal) -> None:
        super().__init__(context)
        self.tab, self._why, self._made_in = tab, why, context.state

    def rows(self) -> Iterator[Row]:
        yield prose(explain(self.t, self._why), "dim")

    def is_stale(self) -> bool:
        return self.state is not self._made_in


class Desk:
    def __init__(self, context: Context, tabs: Mapping[str, MakeTab], tab: str) -> None:
        self._context, self.tabs, self.tab = context, tabs, tab
        self.boxes = CellBoxes()
        self.width, self.height, self.roomy = 48, 18, True
        self.is_under_line = False
        """Whether the command line has the keys meanwhile."""
        self._beneath: list[tuple[Form, bool]] = []
        """The forms to go back to, and whether each had the keys."""
        self.open_tab(tab, has_keys=False)

    @property
    def page(self) -> AnyPage:
        return self.form.page

    @property
    def is_home(self) -> bool:
        return self.page.is_tab and self.tab == HOME

    @property
    def will_return(self) -> bool:
        return bool(self._beneath)

    def open_tab(self, name: str, has_keys: bool = True) -> None:
        try:
            page = self.tabs[name](self._context)
        except Refusal as refusal:
            page, has_keys = _Unavailable(self._context, name, refusal), False
        self.open(page, has_keys)

    def open(self, page: AnyPage, has_keys: bool = True, returns: bool = False) -> None:
        self._beneath = [*self._beneath, (self.form, self.has_keys)] if returns else []
        self.replace(page)
        self.has_keys: bool = has_keys and not self.is_home

    def replace(self, page: AnyPage) -> None:
        self.form: Form = Form(page, self.boxes)
        self.tab = page.tab if page.is_tab and page.tab else self.tab

    def leave(self) -> None:
        """What was entered stays in the store, for when the page is opened again."""
        if self._beneath:
            self.form, self.has_keys = self._beneath.pop()
            self.form.refusal = None  # Its cause may just have been mended.
            self.tab = self.page.tab if self.page.is_tab and self.page.tab else self.tab
        elif self.page.is_tab:
            self.has_keys = False
        else:
            self.open_tab(self.tab, has_keys=False)

    def build(self) -> Layout:
        """Bring the open page up to date. One whose subject is gone gives way."""
        while True:
            has_keys = self.has_keys and not self.is_under_line
            is_in_text = self.is_under_line or (has_keys and self.page.takes_letters)
            self._context.focus = "text" if is_in_text else "buttons" if has_keys else "dashboard"
            try:
                if not self.page.is_stale():
                    return self.form.build(self.width, self.height, self.roomy, has_keys)
            except Refusal as refusal:  # It names someone who has since been undone.
                if self.page.is_tab:
                    self.open(_Unavailable(self._context, self.tab, refusal), has_keys=False)
                    continue
            if self.page.is_tab:
                self.open_tab(self.tab, self.has_keys)
            else:
                self.leave()
            self.form.is_on_threshold = True
