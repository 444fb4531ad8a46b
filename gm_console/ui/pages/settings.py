"""The house rules, the language and the theme."""

from collections.abc import Iterator, Sequence

from gm_console.rules.core.command import Command
from gm_console.rules.house_rules import SETTINGS, Rule
from gm_console.ui.forms.cells import Cell
from gm_console.ui.forms.fields import align
from gm_console.ui.forms.layout import SPACE, Row, prose
from gm_console.ui.forms.list_cell import ListCell, ListItem
from gm_console.ui.forms.page import Page


class SettingsPage(Page):
    def rows(self) -> Iterator[Row]:
        t = self.t
        yield prose(t("ui.settings.title"), "accent bold")
        yield SPACE
        cells: list[Cell] = [
            self.add(
                ListCell(
                    name,
                    _capitalised(t(f"terms.option.{name}")),
                    default=getattr(self.state.settings, name),
                    choices=[ListItem(value, t(f"terms.option.{value}")) for value in values],
                    hint=t(f"ui.settings.{name}"),
                )
            )
            for name, values in SETTINGS.items()
        ]
        align(cells, self.width)
        yield from ([cell] for cell in cells)
        yield SPACE
        yield [
            self.button(id, t(f"ui.action.{id}"), self.context.request(id))
            for id in ("language", "theme")
        ]

    def keeps_keys_live(self) -> bool:
        return False

    def commands(self) -> Sequence[Command]:
        changed = (
            name for name in SETTINGS if self.value(name) != getattr(self.state.settings, name)
        )
        return [Rule(setting=name, value=self.value(name)) for name in changed]

    def commit_label(self) -> str:
        return self.t("forms.save")


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
