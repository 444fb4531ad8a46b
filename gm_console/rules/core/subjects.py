"""Places and pages, which have cards as people do."""

from typing import ClassVar

from gm_console.rules.core.base import Listed
from gm_console.rules.core.characters import Character, Npc


class Place(Listed):
    role: ClassVar[str] = "place"

    settlement: bool = False
    dangerous: bool = False
    within: str | None = None
    """The place of which it is a room or a quarter."""
    hidden: bool = False


class NotePage(Listed):
    """A card for anything else."""

    role: ClassVar[str] = "page"

    hidden: bool = False


Subject = Character | Place | NotePage
Hideable = Npc | Place | NotePage
