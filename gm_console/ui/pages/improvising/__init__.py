"""Random tables, and people made from nothing."""

from gm_console.rules.improvising.draws import Draw, Drawn
from gm_console.rules.improvising.own_tables import DropTable
from gm_console.ui.forms.part import HOME, Part, tab_after
from gm_console.ui.keymap import Action
from gm_console.ui.pages.improvising.own_tables import OwnTablesPage
from gm_console.ui.pages.improvising.tables import TablesPage
from gm_console.ui.requests import OpenForm

PART = Part(
    actions=(Action("tables", ("asterisk",), OpenForm(Draw)),),
    forms={Draw: TablesPage, DropTable: OwnTablesPage},
    tab_after=tab_after(HOME, Drawn),
)
