"""A move as a player sent it: the usual form, filled in. What is sent later does not change it."""

from collections.abc import Iterator

from gm_console.rules.core.refusal import Refusal
from gm_console.ui.context import Context
from gm_console.ui.drawing.editor import Editor
from gm_console.ui.forms.layout import Row, prose
from gm_console.ui.keyboard import Key
from gm_console.ui.pages.move import MovePage
from gm_console.ui.requests import Decline, Reply


class SentMovePage(MovePage):
    def __init__(self, context: Context, hero: str) -> None:
        self._hero, self._sent = hero, context.sent(hero, "move")
        if not (sent := self._sent):
            raise Refusal("no_choice")
        given = sent.model_dump(
            include={"stat", "target", "damage", "ranged"}, exclude_defaults=True
        )
        super().__init__(context, f"use:{sent.name}" if sent.name else sent.verb, hero, **given)
        self.watches_its_subject = True
        dice = str(sent.dice or "")
        self.memory.values |= {"dice": Editor(dice, len(dice)), "fate": sent.fate}
        # With no target sent, the selected foe must not stand in for one.
        self.memory.values[f"{sent.verb}.target"] = sent.target or None

    def is_stale(self) -> bool:
        return not self.context.sent(self._hero, "move")

    def rows(self) -> Iterator[Row]:
        is_replaced = self.context.sent(self._hero, "move") is not self._sent
        name = self.state.hero(self._hero).name
        yield prose(
            self.t("ui.phones.resent" if is_replaced else "ui.phones.filled", name=name), "accent"
        )
        yield from super().rows()

    def first_cell(self) -> str | None:
        return "dice"

    def key_hints(self) -> list[tuple[str, str]]:
        return [("F3", self.t("ui.phones.decline")), *super().key_hints()]

    def press(self, key: Key) -> Reply:
        return Decline(self._hero, "move") if key.name == "f3" else super().press(key)
