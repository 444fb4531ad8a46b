"""The cell that chooses one of a list."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from rich.cells import cell_len

from gm_console.language.layouts import in_either_layout
from gm_console.rules.core.names import fold
from gm_console.ui.drawing.spans import Line, Span, fit
from gm_console.ui.forms.cells import CURSOR, Cell
from gm_console.ui.keyboard import Key

_MOST_CHIPS = 40


class ListItem(NamedTuple):
    value: Any
    label: str
    aliases: tuple[str, ...] = ()
    """Other things that may be typed to choose it, such as a seat number."""


@dataclass(kw_only=True)
class ListCell(Cell):
    """One of a list, chosen with the arrows or by typing a few letters."""

    choices: Sequence[ListItem] = ()

    @property
    def current(self) -> ListItem:
        known = (self.bound.value, self.bound.default)
        found = (choice for value in known for choice in self.choices if choice.value == value)
        return next(found, self.choices[0] if self.choices else ListItem(None, "—"))

    @property
    def value(self) -> Any:
        return self.current.value

    def natural_width(self) -> int:
        return min(30, cell_len(self.current.label) + 4)

    def control(self, focused: bool, width: int) -> Line:
        tone, arrows = (CURSOR, CURSOR) if focused else ("bold", "dim")
        shown = fit(self.current.label, width - 4).rstrip()
        return [
            Span("‹ ", arrows, partial(self.step, -1)),
            Span(shown, tone),
            Span(" ›", arrows, partial(self.step, 1)),
            Span(" " * (width - 4 - cell_len(shown))),
        ]

    def step(self, by: int) -> None:
        self.search = ""
        if self.choices:
            at = self.choices.index(self.current)
            self.set(self.choices[(at + by) % len(self.choices)].value)

    def press(self, key: Key) -> bool:
        if key.name in ("left", "right"):
            self.step(-1 if key.name == "left" else 1)
            return True
        if key.name == "backspace":
            self.search = self.search[:-1]
            return True
        if not (self.search + key.char).strip() or not key.char:
            return False
        if found := self.matching(self.search + key.char):
            self.search += key.char
            self.set(found[0].value)
        return bool(found)

    def matching(self, typed: str) -> list[ListItem]:
        for text in map(fold, in_either_layout(typed)):
            ranked = [(rank, c) for c in self.choices if (rank := _rank(c, text)) is not None]
            if ranked:
                return [choice for _, choice in sorted(ranked, key=lambda pair: pair[0])]
        return []

    def chips(self) -> list[Line]:
        current = self.current
        shown = self.matching(self.search) if self.search else self.choices
        # Of a long list, only those around the current one.
        start = max(0, shown.index(current) - _MOST_CHIPS // 2) if current in shown else 0
        near = shown[start : start + _MOST_CHIPS]
        return [self._chip(choice, choice == current) for choice in near]

    def _chip(self, choice: ListItem, is_current: bool) -> Line:
        click = partial(self.set, choice.value)
        if is_current:
            return [Span(f"[{choice.label}]", "accent bold", click, current=True)]
        return [Span(choice.label, "cool", click)]


def _rank(choice: ListItem, typed: str) -> int | None:
    label = fold(choice.label)
    if typed in choice.aliases:
        return 0
    if typed[-1:].isdecimal():
        stem = typed.rstrip("0123456789")
        is_numbered = label.startswith(stem.strip()) and label.endswith(f" {typed[len(stem) :]}")
        return 1 if is_numbered or label == typed else None
    if label.startswith(typed):
        return 1
    if any(alias.startswith(typed) for alias in choice.aliases):
        return 2
    return 3 if f" {typed}" in label else None
