"""The pages of the desk beside the party: its tabs and its forms, one file each.

`pages.camp` loads that module when it is first asked for. Only one page shows at the start, and
the party should not wait for the rest.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gm_console.ui.pages import (  # noqa: F401
        amend,
        bonds,
        camp,
        choice,
        command,
        edit,
        end,
        feast,
        home,
        move,
        settings,
        sheet,
        travel,
        watch,
    )


def __getattr__(name: str) -> ModuleType:
    if name.startswith("_"):
        raise AttributeError(name)
    return import_module(f"{__name__}.{name}")
