"""All that this campaign has changed in the game, and the language and the theme."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from gm_console.language.usage import command_title
from gm_console.rules.actions.playbook import AddMove
from gm_console.rules.core.command import Command
from gm_console.rules.house.moves import AddOption, SetMove
from gm_console.rules.house.questions import AddQuestion, DropQuestion
from gm_console.rules.house.settings import SETTINGS, Rule
from gm_console.ui.context import Context
from gm_console.ui.entries import Entries
from gm_console.ui.forms.cells import Button, Cell, CellKey, item
from gm_console.ui.forms.fields import align
from gm_console.ui.forms.layout import SPACE, Row, title
from gm_console.ui.forms.list_cell import ListCell, ListItem
from gm_console.ui.forms.page import Page
from gm_console.ui.forms.text_cells import NumberCell
from gm_console.ui.pages.house.changes import change_rows, first_change
from gm_console.ui.requests import OpenForm, Presets


class SettingsEntries(Entries):
    rules: dict[str, str] = Field(default_factory=dict)


class SettingsPage(Page[SettingsEntries]):
    model = SettingsEntries

    def __init__(self, context: Context, command: type[Command], presets: Presets) -> None:
        super().__init__(context)

    def rows(self) -> Iterator[Row]:
        t, context = self.t, self.context
        yield from (title(t("ui.settings.title")), SPACE, *change_rows(context, self.width))
        yield [
            Button(each, command_title(t, each.verb), action=OpenForm(each, returns=True))
            for each in (SetMove, AddMove, AddQuestion, AddOption, DropQuestion)
        ]
        cells = [self._cell(name, values) for name, values in SETTINGS.items()]
        yield from ([cell] for cell in align(cells, self.width))
        yield SPACE
        yield [
            Button(id, t(f"ui.action.{id}"), action=context.request(id))
            for id in ("language", "theme")
        ]

    def first_cell(self) -> CellKey:
        return first_change(self.context) or next(iter(SETTINGS))

    def _cell(self, name: str, values: tuple[str, ...]) -> Cell:
        t, bound = self.t, item(self.entries.rules, name, self._now(name))
        label, hint = _capitalised(t(f"terms.option.{name}")), t(f"ui.settings.{name}")
        if not values:  # A stray digit must not become a house rule.
            return NumberCell(name, label, bound, hint=hint, signs="", draws_digits=False)
        choices = [ListItem(value, t(f"terms.option.{value}")) for value in values]
        return ListCell(name, label, bound, hint=hint, choices=choices)

    def _now(self, name: str) -> str:
        return str(getattr(self.state.settings, name))

    def commands(self) -> Sequence[Command]:
        entered = self.entries.rules.items()
        return [
            Rule(setting=n, value=value) for n, value in entered if value not in ("", self._now(n))
        ]

    def commit_label(self) -> str:
        return self.t("forms.save")


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
