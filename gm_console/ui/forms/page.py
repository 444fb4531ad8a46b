"""A page of the desk: rows of cells, a cursor, a live preview, and Enter to commit."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from gm_console.engine.outcome import Outcome
from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.text.catalogue import Wording
from gm_console.text.sentences import explain
from gm_console.ui.context import Context
from gm_console.ui.drawing.preview import foretold
from gm_console.ui.drawing.spans import Line, Span
from gm_console.ui.forms.audience import SHARE_KEY, AudienceCell
from gm_console.ui.forms.cells import Button, Cell, Memory
from gm_console.ui.forms.layout import SPACE, Layout, Prose, Row, lay_out
from gm_console.ui.forms.text_cells import NumberCell, TextCell
from gm_console.ui.keyboard import Key
from gm_console.ui.requests import Click, Do, Reply, Request

C = TypeVar("C", bound=Cell)
_HOW_TO_TYPE = re.compile(r" \([^()]*\w=[^()]*\)")
"""An aside such as `(days=N)`, which a form has no need of."""


class Page:
    """Subclasses give `rows` and `commands`. Both are asked afresh for every frame."""

    tab: str | None = None
    """The tab under which a passing page shows, if any."""
    watches_its_subject = False
    """Whether `is_stale` tells when a passing page's subject is gone. If not, undo closes it."""
    is_for_reading = False
    """Whether ↑ and ↓ scroll it."""
    is_left_by_suggestions = False
    """Whether taking one of its suggestions leads back to the Moves tab."""
    asks_on_return = False
    """Whether an Enter right after one of its side forms is more likely a slip."""
    is_loading = False
    """Whether the next frame will have more to show, and so should be drawn unasked."""
    shown_elsewhere: tuple[type[Event], ...] = ()
    """Kinds of event that the page's own rows show, so that its preview need not."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.memory = Memory()
        self.cursor: str | None = None
        self.refusal: Refusal | None = None
        self.layout = Layout()
        self.offers: set[str] = set()
        self.suggested: dict[str, Request] = {}
        """By key: what the page suggests just now. These work whether or not it has the keys."""
        self.width, self.roomy = 48, True
        self._cells: dict[str, Cell] = {}
        self._dry_runs: dict[str, Outcome | Refusal] = {}

    def rows(self) -> Iterable[Row]:
        raise NotImplementedError

    def commands(self) -> Sequence[Command]:
        """What Enter does. May raise a `Refusal`."""
        return []

    def commit_label(self) -> str:
        """Empty for a page with nothing to commit."""
        return ""

    def footnotes(self) -> Iterable[Prose]:
        """Reminders to show under the preview, if there is room."""
        return []

    def key_hints(self) -> list[tuple[str, str]]:
        """The page's own keys and what they do, for the footer."""
        return []

    def first_cell(self) -> str | None:
        return None

    def keeps_keys_live(self) -> bool:
        """Whether keys that the page has no use for may open other pages.

        Not if it has anything to fill in: a word typed there is no run of orders.
        """
        return all(
            isinstance(cell, Button) and cell.ticked is None for cell in self._cells.values()
        )

    def offer(self, action: str, label: str, click: Click | None = None) -> Line:
        """Show the key of one of the dashboard's actions, and so let it work on this page."""
        self.offers.add(action)
        return self.context.chip(action, label, click)

    def draft_is_for(self) -> object:
        """What a tab's entries are about. They outlast other actions only while that lasts."""
        return None

    def is_stale(self) -> bool:
        """Whether what a passing page was opened for is gone."""
        return False

    @property
    def holds_answers(self) -> bool:
        """Whether players were asked for what it holds, which must then outlast the program."""
        return False

    @property
    def t(self) -> Wording:
        return self.context.t

    @property
    def state(self) -> GameState:
        return self.context.state

    @property
    def focused(self) -> Cell | None:
        placed = self.layout.find(self.cursor)
        return placed.cell if placed else None

    @property
    def audience(self) -> AudienceCell | None:
        return next((c for c in self._cells.values() if isinstance(c, AudienceCell)), None)

    @property
    def is_typing(self) -> bool:
        return isinstance(self.focused, TextCell) and self.memory.typing_in == self.cursor

    def add(self, cell: C) -> C:
        cell.memory = self.memory
        self._cells[cell.key] = cell
        return cell

    def button(self, key: str, label: str, action: Click, **more: Any) -> Button:
        return self.add(Button(key, label, action=action, **more))

    def value(self, key: str, fallback: Any = None) -> Any:
        """A cell's value. `fallback` serves for one that is not in the form, or not yet."""
        return self._cells[key].value if key in self._cells else fallback

    def dry_run(self, commands: Sequence[Command] | None = None) -> Outcome | Refusal | None:
        try:
            commands = self.commands() if commands is None else commands
        except Refusal as refusal:
            return refusal
        if commands and (key := repr(commands)) not in self._dry_runs:
            self._dry_runs[key] = self.context.dry_run(commands)
        return self._dry_runs[key] if commands else None

    def build(self, width: int, roomy: bool, active: bool) -> Layout:
        self.width, self.roomy = width, roomy
        self._cells, self._dry_runs, self.offers, self.suggested = {}, {}, set(), {}
        rows = [row for row in self.rows() if roomy or row is not SPACE]
        if self.cursor not in self._cells:
            first = self.first_cell()
            self.cursor = first if first in self._cells else next(iter(self._cells), None)
        self.layout = lay_out(rows, width, self.cursor if active else None, self._click)
        return self.layout

    @property
    def button_for_enter(self) -> Button | None:
        """The one under the cursor, if Enter presses it and does not commit the page."""
        cell = self.focused
        if isinstance(cell, Button) and cell.ticked is None and cell.action != self.commit:
            return cell
        return None

    def preview(self) -> Line:
        if (button := self.button_for_enter) and not self.refusal:
            action = button.action
            found = self.dry_run(action.commands) if isinstance(action, Do) else None
            return foretold(self.t, found) if found else []
        result = self.refusal or self.dry_run()
        if isinstance(result, Refusal) and result.code == "missing":
            cell = self._cell_at_fault(result)
            name = cell.label if cell else self.t(f"forms.label.{result.details['field']}")
            return [Span(self.t("ui.fill_in", name=name), "bad" if self.refusal else "dim")]
        if isinstance(result, Refusal):
            text = _HOW_TO_TYPE.sub("", explain(self.t, result))
            return [Span(f"✗ {text}", "bad") if self.refusal else Span(text, "warn")]
        return foretold(self.t, result, self.shown_elsewhere) if result else []

    def _cell_at_fault(self, refusal: Refusal) -> Cell | None:
        field = refusal.details.get("field")
        cells = self._cells.values()
        return next((c for c in cells if c.key.rpartition(".")[2].rstrip("_") == field), None)

    def commit(self) -> Request | None:
        try:
            return Do(commands, by="form") if (commands := self.commands()) else None
        except Refusal as refusal:
            self.refuse(refusal)
            return None

    def refuse(self, refusal: Refusal) -> None:
        self.refusal = refusal
        if cell := self._cell_at_fault(refusal):
            self.move_to(cell.key)

    def reset(self) -> None:
        self.memory, self.cursor, self.refusal = Memory(), None, None

    def move_to(self, key: str | None) -> None:
        if isinstance(cell := self.focused, TextCell) and (completion := cell.completion()):
            cell.set(completion)
        self.cursor, self.memory.typed, self.memory.typing_in = key, "", None

    def press(self, key: Key) -> Reply:
        self.refusal = None
        if key.name == SHARE_KEY and (audience := self.audience):
            audience.step(1)
            return True
        if onward := self.cell_for(key):
            self.move_to(onward)
        cell = self.focused
        if cell and (reply := cell.press(key)):
            return reply
        if key.name == "enter":
            return self.commit() or True
        return self._move_cursor(key) or self._press_hotkey(key) or self._start_number(key)

    def cell_for(self, key: Key) -> str | None:
        """Another cell that the key is plainly meant for, so that no Tab is needed."""
        placed = self.layout.find(self.cursor)
        if not (placed and isinstance(cell := placed.cell, TextCell) and key.char):
            return None
        following = self.layout.after(placed, 1).cell
        if isinstance(cell, NumberCell):
            takes_letters = getattr(following, "follows_number", False) and cell.value
            return following.key if takes_letters and key.char.isalpha() else None
        numbers = (each.cell for each in self.layout.placed if isinstance(each.cell, NumberCell))
        return next((each.key for each in numbers), None) if cell.ends_before(key.char) else None

    def paste(self, text: str) -> None:
        if isinstance(cell := self.focused, TextCell):
            for char in text:
                cell.press(Key("", char))

    def _move_cursor(self, key: Key) -> bool:
        placed = self.layout.find(self.cursor)
        step = -1 if key.name in ("shift+tab", "left", "up") else 1
        if placed and key.name in ("tab", "shift+tab", "left", "right"):
            self.move_to(self.layout.after(placed, step).cell.key)
        elif placed and key.name in ("up", "down"):
            self.move_to((self.layout.below(placed, step) or placed).cell.key)
        else:
            return False
        return True

    def _press_hotkey(self, key: Key) -> Reply:
        for cell in self._cells.values():
            if isinstance(cell, Button) and cell.hotkey == key.name:
                return cell.action() or True
        return False

    def _start_number(self, key: Key) -> bool:
        """A digit finds a number cell from wherever the cursor is, so typed dice are never lost."""
        placed = self.layout.find(self.cursor)
        if not placed or not key.char or isinstance(placed.cell, TextCell):
            return False
        at = self.layout.placed.index(placed)
        before, after = (
            [each.cell for each in part if isinstance(each.cell, NumberCell)]
            for part in (self.layout.placed[:at], self.layout.placed[at + 1 :])
        )
        dice = [cell for cell in before if cell.is_dice and not (cell.value and after)]
        for cell in [*dice, *after, *before][:1]:
            if key.char.isdecimal() or key.char in set(cell.signs) & set("+-="):
                self.move_to(cell.key)
                return cell.press(key)
        return False

    def _click(self, cell: Cell, inner: Click | None) -> Request | None:
        self.refusal = None
        self.move_to(cell.key)
        return (inner or cell.click)()
