"""The screens that open over the dashboard, by the id of the action that opens each."""

from collections.abc import Callable

from gm_console.ui.controller import Controller
from gm_console.ui.screens.help import Help
from gm_console.ui.screens.history import History
from gm_console.ui.screens.palette import Palette
from gm_console.ui.screens.recap import Recap
from gm_console.ui.screens.reference import Reference
from gm_console.ui.screens.window import Window

SCREENS: dict[str, Callable[[Controller], Window]] = {
    "help": Help,
    "history": History,
    "palette": Palette,
    "recap": Recap,
    "reference": Reference,
}
