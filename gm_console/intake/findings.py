"""What an import has found, for the GM to look over before any of it is taken."""

from typing import Any, NamedTuple

from gm_console.rules.core.event import Remark


class FoundThing(NamedTuple):
    key: str
    """Its choice is given back under this."""
    name: str
    kind: str
    is_ticked: bool
    folder: str = ""
    entry: Any = None
    """The table or the foe, if it is a single one."""
    is_known: bool = False
    """Whether its file says that players know of it."""


class ImportFound(Remark, kind="import_found"):
    count: int
    command: Any
    things: Any
    remarks: Any
