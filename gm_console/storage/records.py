"""What a save holds. `docs/save-format.md` describes the format."""

from itertools import takewhile
from typing import Any, Literal

from pydantic import Field, NonNegativeInt, PositiveInt, field_validator

from gm_console.rules.core.base import Model
from gm_console.rules.core.dice import Thrown
from gm_console.rules.core.event import Event, SavedEvent, load_event
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.registry import COMMANDS
from gm_console.storage.changes import Change

FORMAT = 4
RECORDS_PER_FILE = 100

StepRef = tuple[PositiveInt, NonNegativeInt]
"""A record's id, and a step's place in that record."""


def check_format(found: Any) -> None:
    """Refuse a newer save before anything can mistake it for a damaged one."""
    if isinstance(found, int) and found > FORMAT:
        raise Refusal("newer_format", found=found, known=FORMAT)


def first_id(file_number: int) -> int:
    return (file_number - 1) * RECORDS_PER_FILE + 1


def file_of(id: int) -> int:
    return (id - 1) // RECORDS_PER_FILE + 1


class Step(Model):
    """One action as it now stands in the story, with all that is needed to play it again."""

    number: PositiveInt
    session: PositiveInt
    commands: list[dict[str, Any]]
    """Empty if the step restores a checkpoint whose history this journal lacks."""
    events: list[SavedEvent]
    changes: list[Change]
    thrown: Thrown = Field(default_factory=dict)
    identities: dict[str, str] = Field(default_factory=dict)
    """The ids of what it made or was given by name."""
    touched: list[str] | None = None
    """The facets of the state that it read or changed, if that is known."""
    amended_by: PositiveInt | None = None
    unaware_of: list[str] = Field(default_factory=list)
    """Set by a lift: the fields, facets and events that did not exist when it was played."""
    makes_known: bool = False
    """Set by a lift: what it made was known to players from the start."""

    @field_validator("commands")
    @classmethod
    def _verbs_are_known(cls, commands: list[dict[str, Any]]) -> list[dict[str, Any]]:
        if any(str(command.get("verb")) not in COMMANDS for command in commands):
            raise ValueError("unknown verb")
        return commands

    @property
    def verb(self) -> str:
        """Clearing a finished fight may only make way for what the step is about."""
        verbs = [str(command["verb"]) for command in self.commands] or ["restore"]
        return next((verb for verb in verbs if verb != "foe clear"), verbs[0])

    @property
    def reported(self) -> list[Event]:
        return list(map(load_event, self.events))


class Position(Model):
    undo: PositiveInt | None = None
    """The record on top of the undo stack."""
    redo: PositiveInt | None = None
    """The undo record on top of the redo stack."""
    head: StepRef | None = None
    """The story's latest step."""


RecordKind = Literal["action", "amend", "take_back", "restore", "undo", "redo"]


class Record(Model):
    """One entry of the journal. Records are appended and never changed."""

    kind: RecordKind
    at: str
    session: PositiveInt
    before: Position
    stamp: str = ""
    """A hash of this record and the one before, and so of the whole history up to it."""
    number: PositiveInt | None = None
    parent: StepRef | None = None
    """The step that `steps` follow. An ordinary action follows the head; a rewrite goes back."""
    steps: list[Step | StepRef] = Field(default_factory=list)
    """A rewrite only points to the steps that it left as they were."""
    events: list[SavedEvent] = Field(default_factory=list)
    changes: list[Change] = Field(default_factory=list)
    """Empty for an ordinary action, whose changes are those of its one step."""
    target: PositiveInt | None = None
    """The record undone or redone, or the number of the action taken back."""
    answers: list[str] = Field(default_factory=list)
    """The ids of the players' suggestions that it was committed in answer to."""

    @property
    def own_step(self) -> Step | None:
        """The action itself, or the roll as it was amended."""
        first = self.steps[0] if self.steps and self.kind in ("action", "amend") else None
        return first if isinstance(first, Step) else None

    @property
    def all_changes(self) -> list[Change]:
        return self.own_step.changes if self.own_step and self.kind == "action" else self.changes

    @property
    def reported(self) -> list[Event]:
        """Its own events, then those of its action and of the picks that went with that."""
        own = self.own_step
        rest = self.steps[1:] if own else []
        picks = takewhile(lambda s: isinstance(s, Step) and s.verb in ("pick", "dismiss"), rest)
        told = [e for step in (own, *picks) if isinstance(step, Step) for e in step.reported]
        return [*map(load_event, self.events), *told]

    def head(self, own_id: int) -> StepRef | None:
        return (own_id, len(self.steps) - 1) if self.steps else self.parent


class Bulk(Model):
    """The bulky facets: a chain of layer files, and the changes since its last."""

    layer: str | None = Field(None, pattern="^[0-9a-f]{16}$")
    changes: list[Change] = Field(default_factory=list)
    slack: int = 0
    """How many more bytes of changes may be layered before all is written whole again."""


class Snapshot(Model):
    """The campaign after some record."""

    format: int = FORMAT
    state: dict[str, Any]
    bulk: Bulk | None = None
    """Without it, `state` holds the bulky facets too."""
    position: Position
    next_number: PositiveInt
    last: NonNegativeInt = 0
    """The id of that record."""
    stamp: str = ""
    """Its stamp."""
    continues: dict[PositiveInt, str] = Field(default_factory=dict)
    """The last stamps of some earlier files, by number."""
    sealed: bool = False
    """No more records go into this file, so that the ids of lost ones are never used again."""

    @classmethod
    def empty(cls) -> "Snapshot":
        return cls(state=GameState().data, position=Position(), next_number=1)

    def continued(self, own_number: int) -> dict[int, str]:
        """`continues` for the file after this one.

        Kept are the files whose numbers are this one's with its lower bits cleared. They are few,
        and yet any file is reached from the newest in a few hops.
        """
        known = self.continues | {own_number: self.stamp}
        return {n: stamp for n, stamp in known.items() if own_number - n < (n & -n)}
