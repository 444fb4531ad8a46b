"""A page as it lies open: its cursor, the keys that move it, and Enter."""

import re
from collections.abc import Iterable
from functools import partial
from typing import Any, cast

from gm_console.language.labels import field_label
from gm_console.rules.core.refusal import Refusal
from gm_console.text.sentences import explain
from gm_console.ui.drawing.offers import Offer, with_free_digits
from gm_console.ui.drawing.preview import foretold
from gm_console.ui.drawing.spans import Line, Span
from gm_console.ui.forms.audience import AudienceCell
from gm_console.ui.forms.boxes import CellBoxes
from gm_console.ui.forms.cells import Button, Cell, CellKey, Link, ListedLine, Tickable
from gm_console.ui.forms.layout import SPACE, Layout, cells_in, lay_out
from gm_console.ui.forms.page import AnyPage
from gm_console.ui.forms.text_cells import NumberCell, TextCell
from gm_console.ui.keyboard import Key
from gm_console.ui.keymap import SHARE
from gm_console.ui.requests import Click, Do, InPage, Reply, Request

_HOW_TO_TYPE = re.compile(r" \([^()]*\w=[^()]*\)")
"""An aside such as `(days=N)`, which a form has no need of."""


class Form:
    def __init__(self, page: AnyPage, boxes: CellBoxes) -> None:
        self.page, self._boxes = page, boxes
        self.layout = Layout()
        self.refusal: Refusal | None = None
        self.is_on_threshold = False
        """Whether what commits is yet to get the focus, which the next Enter gives it."""
        self._search: tuple[CellKey, str] = None, ""

    @property
    def cell(self) -> Cell | None:
        placed = self.layout.find(self.page.cursor)
        return placed.cell if placed else None

    @property
    def button(self) -> Button | None:
        """The one under the cursor, if Enter presses it and does not commit the page."""
        cell = self.cell
        is_pressed = isinstance(cell, Button) and not (isinstance(cell, Tickable) or cell.is_commit)
        return cast(Button, cell) if is_pressed else None

    def build(self, width: int, height: int, roomy: bool, has_keys: bool) -> Layout:
        page = self.page
        page.width, page.height, page.roomy = width, height, roomy
        rows = [row for row in page.rows() if roomy or row is not SPACE]
        cells = {cell.key: cell for cell in cells_in(rows)}
        if page.cursor not in cells:
            first = page.first_cell()
            page.cursor = first if first in cells else next(iter(cells), None)
        cell = cells.get(page.cursor)
        self._show_keys(cells.values(), takes_digits=has_keys and not isinstance(cell, TextCell))
        self.is_on_threshold = self.is_on_threshold and self._would_commit(cell)
        shows_cursor = has_keys and not (self.is_on_threshold and isinstance(cell, Button))
        self._prepare(cell if shows_cursor else None)
        cursor = page.cursor if shows_cursor else None
        self.layout = lay_out(rows, width, height, cursor, self._click)
        self.layout.offers[:0] = [
            Offer(each.label, InPage(partial(self._trying, each.action)), number=each.number)
            for each in cells.values()
            if type(each) is Button
        ]
        return self.layout

    def _show_keys(self, cells: Iterable[Cell], takes_digits: bool) -> None:
        """A key is shown only while it would work."""
        for cell in cells:
            if isinstance(cell, Tickable):
                cell.key_shown = cell.digit if takes_digits else ""
            elif isinstance(cell, Button) and cell.number:
                cell.key_shown = self.page.context.key_for(cell.number)

    def _would_commit(self, cell: Cell | None) -> bool:
        if type(cell) in (Button, ListedLine, Link) and not cast(Button, cell).is_commit:
            return isinstance(cast(Button, cell).action, Do)
        outcome = self.page.outcome()
        is_unfilled = isinstance(outcome, Refusal) and outcome.code == "missing"
        return bool(self.page.commit_label()) and not is_unfilled

    def _prepare(self, cell: Cell | None) -> Cell | None:
        """Give the cell under the cursor what has been typed there."""
        if cell:
            cell.search = self._search[1] if self._search[0] == cell.key else ""
        self._search = (cell.key, cell.search) if cell else (None, "")
        if isinstance(cell, TextCell):
            cell.boxes = self._boxes
            self._boxes.lend((self, cell.key), cell.text, cell.is_prose, cell.selects_all)
            cast(Any, self._boxes.in_use).placeholder = cell.placeholder
        else:
            self._boxes.take_back()
        return cell

    def offers(self, more: Iterable[Offer] = ()) -> list[Offer]:
        """For the menu."""
        page, offers = self.page, [*self.layout.offers, *more]
        if not page.entries.is_blank:
            offers.append(Offer(page.t("forms.clear"), self.clear))
        return with_free_digits(offers)

    def clear(self) -> None:
        self.page.context.entries.clear(self.page.model, self.page.subject)
        self.page.cursor = self.refusal = None

    def preview(self) -> Line:
        page, t = self.page, self.page.t
        if (button := self.button) and not self.refusal:
            action = button.action
            return (
                foretold(t, page.context.dry_run(action.commands)) if isinstance(action, Do) else []
            )
        result = self.refusal or page.outcome()
        if not isinstance(result, Refusal):
            return page.preview(result) if result else []
        if result.code == "missing":
            cell = self._cell_at_fault(result)
            name = cell.label if cell else field_label(t, "", result.details["field"])
            return [Span(t("ui.fill_in", name=name), "bad" if self.refusal else "dim")]
        text = _HOW_TO_TYPE.sub("", explain(t, result))
        return [Span(f"✗ {text}", "bad") if self.refusal else Span(text, "warn")]

    def _cell_at_fault(self, refusal: Refusal) -> Cell | None:
        word = refusal.details.get("field")
        placed = word and (self.layout.find(word) or self.layout.find(f"{word}_"))
        return placed.cell if placed else None

    def commit(self) -> Request | None:
        """What Enter does where the cursor is."""
        self.is_on_threshold = False
        return self._trying(self.button.action if self.button else self.page.commit)

    def _trying(self, action: Click) -> Request | None:
        try:
            return action()
        except Refusal as refusal:
            self.refuse(refusal)
            return None

    def refuse(self, refusal: Refusal) -> None:
        self.refusal = refusal
        if cell := self._cell_at_fault(refusal):
            self.page.cursor = cell.key

    def press(self, key: Key) -> Reply:
        was_outside, self.is_on_threshold, self.refusal = self.is_on_threshold, False, None
        if was_outside and key.name == "enter":
            return True
        if self.page.context.keymap.means(key, SHARE):
            return self._share()
        if reply := self.page.press(key, self._prepare(self.cell)):
            return reply
        if key.name == "enter":
            return self.commit() or True
        self.page.cursor = self._cell_meant(key) or self.page.cursor
        return (
            self._give(key) or self._move_cursor(key) or self._tick(key) or self._start_number(key)
        )

    def type_in(self, text: str) -> None:
        self.is_on_threshold = False
        if isinstance(cell := self._prepare(self.cell), TextCell):
            cell.type_in(text)

    def take_typing_back(self) -> bool:
        """In a field that has been typed in, undo is for the text and never for the game."""
        if is_typed_in := isinstance(cell := self.cell, TextCell) and cell.is_typed_in:
            cell.set(self._boxes.text_at_first)
        return is_typed_in

    def _give(self, key: Key) -> Reply:
        if not (cell := self._prepare(self.cell)):
            return False
        reply = cell.press(key)
        self._search = cell.key, cell.search
        return reply

    def _share(self) -> bool:
        audiences = [
            each.cell for each in self.layout.placed if isinstance(each.cell, AudienceCell)
        ]
        for audience in audiences:
            audience.step(1)
        return bool(audiences)

    def _cell_meant(self, key: Key) -> CellKey:
        """Another cell that the key is plainly for, so that no Tab is needed."""
        placed = self.layout.find(self.page.cursor)
        if not (placed and isinstance(cell := placed.cell, TextCell) and key.char):
            return None
        if isinstance(cell, NumberCell):
            following = self.layout.after(placed, 1).cell
            takes_letters = isinstance(following, TextCell) and following.follows_number
            return following.key if takes_letters and cell.value and key.char.isalpha() else None
        numbers = (each.cell for each in self.layout.placed if isinstance(each.cell, NumberCell))
        return next((each.key for each in numbers), None) if cell.ends_before(key.char) else None

    def _move_cursor(self, key: Key) -> bool:
        placed = self.layout.find(self.page.cursor)
        step = -1 if key.name in ("shift+tab", "left", "up") else 1
        if placed and key.name in ("tab", "shift+tab", "left", "right"):
            self.page.cursor = self.layout.after(placed, step).cell.key
        elif placed and key.name in ("up", "down"):
            self.page.cursor = (self.layout.below(placed, step) or placed).cell.key
        else:
            return False
        return True

    def _tick(self, key: Key) -> Reply:
        for placed in self.layout.placed:
            if isinstance(cell := placed.cell, Tickable) and key.char and cell.digit == key.char:
                return self._trying(cell.action) or True
        return False

    def _start_number(self, key: Key) -> Reply:
        """A digit finds a number cell from wherever the cursor is, so typed dice are never lost."""
        placed = self.layout.find(self.page.cursor)
        if not placed or not key.char or isinstance(placed.cell, TextCell):
            return False
        at = self.layout.placed.index(placed)
        before, after = (
            [
                each.cell
                for each in part
                if isinstance(each.cell, NumberCell) and each.cell.draws_digits
            ]
            for part in (self.layout.placed[:at], self.layout.placed[at + 1 :])
        )
        dice = [cell for cell in before if cell.is_dice and not (cell.value and after)]
        cell = next(iter([*dice, *after, *before]), None)
        if cell and (key.char.isdecimal() or key.char in set(cell.signs) & set("+-=")):
            self.page.cursor = cell.key
            return self._give(key)
        return False

    def _click(self, cell: Cell, inner: Click | None) -> Request | None:
        self.page.cursor, self.refusal, self.is_on_threshold = cell.key, None, False
        return self._trying(inner or cell.click)
