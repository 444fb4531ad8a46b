"""`lazy_pages.camp` loads that page's module when it is first asked for.

Only one page shows at the start, and the party should not wait for the rest.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gm_console.ui.pages import (
        amend,
        bonds,
        camp,
        card,
        choice,
        command,
        edit,
        end,
        feast,
        home,
        known,
        leave,
        move,
        notes,
        playbook,
        scenes,
        settings,
        sheet,
        tables,
        travel,
        watch,
    )

__all__ = [
    "amend",
    "bonds",
    "camp",
    "card",
    "choice",
    "command",
    "edit",
    "end",
    "feast",
    "home",
    "known",
    "leave",
    "move",
    "notes",
    "playbook",
    "scenes",
    "settings",
    "sheet",
    "tables",
    "travel",
    "watch",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> ModuleType:
        if name not in __all__:
            raise AttributeError(name)
        return import_module(f"gm_console.ui.pages.{name}")
