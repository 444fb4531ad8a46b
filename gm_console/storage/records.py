"""What a save holds. `docs/saves.md` describes the format."""

from typing import Any, Literal

from pydantic import Field, NonNegativeInt, PositiveInt, field_validator

from gm_console.rules.core.base import Model
from gm_console.rules.core.dice import Thrown
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.core.turn import Event
from gm_console.rules.registry import COMMANDS
from gm_console.storage.changes import Change

FORMAT = 1

StepRef = tuple[PositiveInt, NonNegativeInt]
"""A record's id, and a step's place in that record."""


def check_format(document: Any) -> None:
    """Refuse a newer save before anything can mistake it for a damaged one."""
    found = document.get("format") if isinstance(document, dict) else None
    if isinstance(found, int) and found > FORMAT:
        raise Refusal("newer_format", found=found, known=FORMAT)


class Step(Model):
    """One action as it now stands in the story, with all that is needed to play it again."""

    number: PositiveInt
    session: PositiveInt
    commands: list[dict[str, Any]] = Field(min_length=1)
    events: list[Event]
    changes: list[Change]
    thrown: Thrown = Field(default_factory=dict)
    amended_by: PositiveInt | None = None

    @field_validator("commands")
    @classmethod
    def _verbs_are_known(cls, commands: list[dict[str, Any]]) -> list[dict[str, Any]]:
        if any(str(command.get("verb")) not in COMMANDS for command in commands):
            raise ValueError("unknown verb")
        return commands

    @property
    def verb(self) -> str:
        return str(self.commands[0]["verb"])


class Position(Model):
    undo: PositiveInt | None = None
    """The record on top of the undo stack."""
    redo: PositiveInt | None = None
    """The undo record on top of the redo stack."""
    head: StepRef | None = None
    """The story's latest step."""


class Record(Model):
    """One entry of the journal. Records are appended and never changed."""

    kind: Literal["action", "amend", "take_back", "restore", "undo", "redo"]
    at: str
    session: PositiveInt
    before: Position
    number: PositiveInt | None = None
    parent: StepRef | None = None
    """The step that `steps` follow. An ordinary action follows the head; a rewrite goes back."""
    steps: list[Step] = Field(default_factory=list)
    events: list[Event] = Field(default_factory=list)
    changes: list[Change] = Field(default_factory=list)
    """Empty for an ordinary action, whose changes are those of its one step."""
    target: PositiveInt | None = None
    """The record undone or redone, or the number of the action taken back."""

    @property
    def all_changes(self) -> list[Change]:
        if self.kind == "action":
            return [change for step in self.steps for change in step.changes]
        return self.changes

    @property
    def all_events(self) -> list[Event]:
        """Its own events and, unless it only replays them, those of its steps."""
        steps = [] if self.kind == "take_back" else self.steps
        return [*self.events, *(event for step in steps for event in step.events)]

    def head(self, own_id: int) -> StepRef | None:
        return (own_id, len(self.steps) - 1) if self.steps else self.parent


class Snapshot(Model):
    format: Literal[1]
    state: GameState
    position: Position
    next_number: PositiveInt
    sealed: bool = False
    """No more records go into this file, so that the ids of lost ones are never used again."""

    @classmethod
    def empty(cls) -> "Snapshot":
        return cls(format=1, state=GameState(), position=Position(), next_number=1)
