"""A page of the desk. It says what to show and what Enter does, and only reads its model."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic, TypeVar, cast

from gm_console.engine.outcome import Outcome
from gm_console.engine.standing import Asks
from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.ui.context import Context
from gm_console.ui.drawing.preview import foretold
from gm_console.ui.drawing.spans import Line
from gm_console.ui.entries import Entries
from gm_console.ui.forms.cells import Cell, CellKey
from gm_console.ui.forms.layout import Prose, Row
from gm_console.ui.keyboard import Key
from gm_console.ui.requests import Do, Reply, Request

E = TypeVar("E", bound=Entries)


class Page(Generic[E]):
    """A page that has nothing to work on raises a `Refusal` when it is made."""

    model: type[E] = cast(Any, Entries)
    subject = ""
    """What its entries are about. Each subject has entries of its own."""
    keeps_entries = False
    """Whether they outlast the commit, so that undo brings the form back as it was."""
    tab: str | None = None
    """The tab under which it shows, if any."""
    is_tab = False
    """Whether it is that tab's own page, which stays on show without the keys."""
    takes_letters = True
    """If no cell does, letters go on opening other pages."""
    takes_the_screen = False
    """Whether the other panes give way to it. It then has `height` lines."""
    is_for_reading = False
    """Whether ↑ and ↓ scroll it."""
    shown_elsewhere: tuple[type[Event], ...] = ()
    """Events that the page's own rows show, so that its preview need not."""

    def __init__(self, context: Context) -> None:
        self.context, self.t = context, context.t
        self.cursor: CellKey = None
        self.width, self.height, self.roomy = 48, 18, True

    @property
    def state(self) -> GameState:
        return self.context.state

    @property
    def entries(self) -> E:
        return self.context.entries.of(self.model, self.subject)

    def rows(self) -> Iterable[Row]:
        raise NotImplementedError

    def commands(self) -> Sequence[Command]:
        """What Enter does. May raise a `Refusal`."""
        return []

    def commit(self) -> Request | None:
        commands = self.commands()
        return Do(commands, by="form", sent_as=self.entries.sent_as) if commands else None

    def commit_label(self) -> str:
        """Empty for a page with nothing to commit."""
        return ""

    def outcome(self) -> Outcome | Refusal | None:
        try:
            return self.context.dry_run(commands) if (commands := self.commands()) else None
        except Refusal as refusal:
            return refusal

    def preview(self, outcome: Outcome) -> Line:
        return foretold(self.t, outcome, self.shown_elsewhere)

    def footnotes(self) -> Iterable[Prose]:
        """Reminders to show under the preview, if there is room."""
        return []

    def key_hints(self, cell: Cell | None) -> list[Line]:
        """The page's own keys, for the footer."""
        return []

    def first_cell(self) -> CellKey:
        return None

    def press(self, key: Key, cell: Cell | None) -> Reply:
        """It hears a key before the cell does, and may move the cursor to another."""
        return False

    def next_page(self) -> "Page[Any] | None":
        """After a commit: where the next like action starts, if that is not the dashboard."""
        return None

    def is_stale(self) -> bool:
        """Whether what it was opened for is gone."""
        return False

    def asks(self) -> Asks:
        """By hero, the form that their phone brings up while this page has the keys."""
        return {}

    def suggestion(self) -> tuple[str, Any] | None:
        """A hero's id and what their player has sent, if this form is the one to take it."""
        return None

    def take(self, hero: str, sent: Any) -> None:
        """Fill in what is the player's. With `None`, take that out again."""


AnyPage = Page[Any]
