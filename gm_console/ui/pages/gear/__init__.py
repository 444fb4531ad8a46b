"""Supplies, silver and gear."""

from collections.abc import Iterator

from gm_console.rules.gear.belongings import AddItem, Armor, DropItem, Give, Silver, Supplies, Wield
from gm_console.rules.gear.goods import Buy, FromTheBag, Sell
from gm_console.rules.road.provisions import AddStash, Provision, Share
from gm_console.ui.forms.layout import Prose
from gm_console.ui.forms.part import Part
from gm_console.ui.keymap import Action
from gm_console.ui.pages.core.command import CommandPage, SharedPage
from gm_console.ui.panes.supplies import supply_lines
from gm_console.ui.requests import OpenForm


class _SuppliesPage(CommandPage):
    def footnotes(self) -> Iterator[Prose]:
        """A small screen has no room for their pane."""
        yield from () if self.roomy else map(Prose, supply_lines(self.context, self.width))


class _ItemPage(SharedPage):
    stays_open = True


PART = Part(
    actions=(Action("supplies", ("s",), OpenForm(Supplies)),),
    forms={
        Supplies: _SuppliesPage,
        Silver: _SuppliesPage,
        AddItem: _ItemPage,
        Buy: _ItemPage,
        FromTheBag: SharedPage,
    },
    related=(
        (Supplies, AddItem, Silver, Give, Buy, Sell, FromTheBag, Share, Provision, AddStash),
        (AddItem, DropItem, Wield, Armor, Buy, Sell, Give, Supplies),
    ),
)
