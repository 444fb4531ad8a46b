"""The table's own rules."""

from gm_console.rules.house.moves import AddOption, DropOption, SetMove
from gm_console.rules.house.questions import AddQuestion, DropQuestion
from gm_console.rules.house.settings import Rule
from gm_console.ui.forms.part import Part
from gm_console.ui.pages.core.command import CommandPage, SharedPage
from gm_console.ui.pages.house.rewording import OptionPage, RewordingPage
from gm_console.ui.pages.house.settings import SettingsPage

PART = Part(
    forms={
        Rule: SettingsPage,
        SetMove: RewordingPage,
        AddQuestion: SharedPage,
        AddOption: OptionPage,
        DropOption: CommandPage,
    },
    related=((AddQuestion, DropQuestion), (AddOption, DropOption)),
)
