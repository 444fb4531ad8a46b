"""The menu: all that can be done here, each thing with its key, or with why it cannot be."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import cast

from textual import events
from textual.app import ComposeResult
from textual.geometry import Size
from textual.screen import ModalScreen

from gm_console.text.catalogue import Wording
from gm_console.ui.base_app import BaseApp
from gm_console.ui.drawing.canvas import Canvas
from gm_console.ui.drawing.frames import Frame
from gm_console.ui.drawing.offers import Offer, digit_of
from gm_console.ui.drawing.spans import Line, Span, clickable, fit_line, width_of, wrap
from gm_console.ui.forms.cells import CURSOR
from gm_console.ui.keyboard import Key
from gm_console.ui.keymap import MENU, OFFERS, Keymap
from gm_console.ui.requests import Click

_COLUMN = 19
_STEPS = {"left": -1, "right": 1, "shift+tab": -1, "tab": 1}


class Menu(ModalScreen[None]):
    """It lies along the bottom, so that the party stays in view."""

    DEFAULT_CSS = "Menu { background: transparent; } Menu > Canvas { dock: bottom; }"

    def __init__(
        self,
        t: Wording,
        keymap: Keymap,
        offers: list[Offer],
        actions: dict[str, Offer],
        perform: Callable[[Click], object],
    ) -> None:
        """`offers` go by their digits, and `actions` by their own keys."""
        super().__init__()
        self._t, self._keymap, self._perform, self._canvas = t, keymap, perform, Canvas()
        # Those that have no key come last, where they stand close.
        self._offers = offers
        self._actions = dict(sorted(actions.items(), key=lambda each: not keymap.keys_of(each[0])))
        self._items = [(digit_of(each.number) or "·", each) for each in offers]
        self._items += [(keymap.shown(t, id), each) for id, each in self._actions.items()]
        self._at: int | None = None
        """At first the cursor is nowhere, so that a space and Enter in passing do nothing."""
        self._rows: list[list[int]] = []

    def compose(self) -> ComposeResult:
        self._paint()
        yield self._canvas

    def on_resize(self) -> None:
        self._paint()

    def on_canvas_pressed(self, message: Canvas.Pressed) -> None:
        message.click()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self._close()

    def paste(self, text: str) -> bool:
        return True

    def press(self, key: Key) -> bool:
        action = self._keymap.action_for(key)
        digit = str(OFFERS.index(action.id) + 1) if action and action.id in OFFERS else key.char
        keys = [*(digit_of(each.number) for each in self._offers), *self._actions]
        wanted = digit if digit.isdecimal() else action and action.id
        if wanted in keys:
            self._choose(keys.index(str(wanted)))
        elif key.name == "enter" and self._at is not None:
            self._choose(self._at)
        elif key.name in (*_STEPS, "up", "down") and self._items:
            self._move(key.name)
        elif key.name in ("escape", "ctrl+c", "enter") or (action and action.id == MENU):
            self._close()
        return True

    def _move(self, key: str) -> None:
        if self._at is None:
            self._at = 0
        elif key in _STEPS:
            self._at = (self._at + _STEPS[key]) % len(self._items)
        else:
            y, row = next((y, row) for y, row in enumerate(self._rows) if self._at in row)
            target = self._rows[(y + (1 if key == "down" else -1)) % len(self._rows)]
            self._at = target[min(row.index(self._at), len(target) - 1)]
        self._paint()

    def _choose(self, at: int) -> None:
        if (offer := self._items[at][1]).why_not:
            self._at = at
            self._paint()
        else:
            self._close()
            self._perform(offer.click)

    def _close(self) -> None:
        if self.is_active:
            cast(BaseApp, self.app).fence.close()
            self.dismiss()

    def _paint(self) -> None:
        width = max(12, self.app.size.width - Frame.BOX.width)
        self._rows, lines = [], []
        keyless = len(self._items) - sum(not self._keymap.keys_of(id) for id in self._actions)
        for start, stop in pairwise((0, len(self._offers), keyless, len(self._items))):
            run = range(start, stop)
            widest = max((width_of(self._chip(at)) + 2 for at in run), default=1)
            # A page's own offers are few, and may say what they would do.
            is_long = not start and any(each.about for each in self._offers) and len(run) <= 6
            column = _COLUMN if start == len(self._offers) else widest
            columns = 1 if is_long else max(1, (width + 1) // column)
            for first in run[::columns]:
                self._rows.append(row := list(range(first, min(run.stop, first + columns))))
                chips = (self._chip(at, is_long) for at in row)
                fitted = (fit_line(chip, (width + 1) // columns - 1) for chip in chips)
                lines.append([span for chip in fitted for span in (*chip, Span(" "))][:-1])
        room = max(1, self.app.size.height - Frame.BOX.height - 2)
        top = max(0, next((y for y, row in enumerate(self._rows) if self._at in row), 0) - room + 1)
        lines = [*lines[top : top + room], *self._about_current(width)]
        framed = Frame.BOX.around(
            lines, Size(width, len(lines)), self._t("ui.action.menu"), self._t("ui.menu.how")
        )
        self._canvas.styles.height = len(framed)
        self._canvas.show(framed, width + Frame.BOX.width)

    def _chip(self, at: int, with_about: bool = False) -> Line:
        key, offer = self._items[at]
        is_word = key.startswith(":") and len(key) > 1  # It names itself.
        line = [Span(key, "accent bold"), Span("" if is_word else f" {offer.title}")]
        if offer.why_not:
            line = [Span(span.text, "dim strike") for span in line]
        if at == self._at:
            line = [Span(span.text, CURSOR) for span in line]
        if with_about and offer.about:
            line += [Span(" · ", "dim"), *(Span(span.text, "dim") for span in offer.about)]
        return clickable(line, partial(self._choose, at))

    def _about_current(self, width: int) -> list[Line]:
        if self._at is None:
            return []
        if (offer := self._items[self._at][1]).why_not:
            return wrap([Span(f"✗ {offer.why_not}", "warn")], width, 2)
        return [[Span("Enter ", "accent bold"), *(offer.about or [Span(offer.title)])]]
