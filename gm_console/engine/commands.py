"""Commands about the campaign and its history rather than about the game."""

from typing import Annotated, Any

from pydantic import Field

from gm_console.rules.core.command import Command
from gm_console.rules.core.fields import MaybePositive, Name, Words

FilePath = Annotated[str, Words(source="files")]


class Undo(Command):
    verb = "undo"
    positional = ("number",)

    number: MaybePositive = None


class Redo(Command):
    verb = "redo"


class Amend(Command):
    """Its words are fields of the action's own command. With no action, that is the latest roll."""

    verb = "amend"

    action: MaybePositive = None
    words: dict[str, Any] = Field(default_factory=dict)


class SaveCheckpoint(Command):
    verb = "checkpoint"
    positional = ("name",)

    name: Name


class Restore(Command):
    verb = "restore"
    positional = ("name",)

    name: Annotated[str, Words(is_name=True, source="checkpoints")]


class InstallPack(Command):
    verb = "pack"
    positional = ("file",)

    file: FilePath
    choices: dict[str, str] | None = None
    """What the GM has ticked and unticked, once they have seen what a file of tables holds."""
    is_for_all: bool = True
    """If not, its tables and foes become the campaign's own, as one step of undo."""


class StartAdventure(Command):
    """Reads the starter adventure, and puts a party that is nowhere yet where it begins."""

    verb = "adventure"


class ImportParty(Command):
    verb = "party"
    positional = ("file",)

    file: FilePath
