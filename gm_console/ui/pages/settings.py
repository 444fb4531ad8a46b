"""The house rules, the language and the theme."""

from collections.abc import Iterator, Sequence

from gm_console.rules.core.command import Command
from gm_console.rules.house_rules import SETTINGS, Rule
from gm_console.ui.forms.cells import Cell
from gm_console.ui.forms.fields import align
from gm_console.ui.forms.layout import SPACE, Row, prose
from gm_console.ui.forms.list_cell import ListCell, ListItem
from gm_console.ui.forms.page import Page
from gm_console.ui.forms.text_cells import NumberCell
from gm_console.ui.keyboard import Key


class SettingsPage(Page):
    def rows(self) -> Iterator[Row]:
        t = self.t
        yield prose(t("ui.settings.title"), "accent bold")
        yield SPACE
        cells = [self.add(self._cell(name, values)) for name, values in SETTINGS.items()]
        align(cells, self.width)
        yield from ([cell] for cell in cells)
        yield SPACE
        yield [
            self.button(id, t(f"ui.action.{id}"), self.context.request(id))
            for id in ("language", "theme")
        ]

    def _cell(self, name: str, values: tuple[str, ...]) -> Cell:
        t, now = self.t, self._now(name)
        label, hint = _capitalised(t(f"terms.option.{name}")), t(f"ui.settings.{name}")
        if not values:
            return NumberCell(name, label, default=now, hint=hint, signs="")
        choices = [ListItem(value, t(f"terms.option.{value}")) for value in values]
        return ListCell(name, label, default=now, hint=hint, choices=choices)

    def _now(self, name: str) -> str:
        return str(getattr(self.state.settings, name))

    def _start_number(self, key: Key) -> bool:
        """No dice are typed here, and a stray digit must not become a house rule."""
        return False

    def commands(self) -> Sequence[Command]:
        entered = {name: self.value(name) or self._now(name) for name in SETTINGS}
        return [
            Rule(setting=n, value=value) for n, value in entered.items() if value != self._now(n)
        ]

    def commit_label(self) -> str:
        return self.t("forms.save")


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
