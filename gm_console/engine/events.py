"""What the campaign reports of itself rather than of the game."""

from gm_console.rules.core.event import Event, Remark, SavedEvent, Someone


class Undone(Remark, kind="undo", tone="cool"):
    number: int | None


class Redone(Undone, kind="redo", tone="cool"):
    pass


class Amended(Event, kind="amend", tone="cool"):
    number: int


class TakenBack(Event, kind="take_back", tone="cool"):
    number: int
    told: list[SavedEvent]
    """How that action began in the log."""


class Restored(Event, kind="restore", tone="cool"):
    name: str
    session: int
    number: int


class Leapt(Event, kind="leapt", tone="warn"):
    pass


class CheckpointSaved(Remark, kind="checkpoint", tone="cool"):
    name: str


class NoCheckpoint(Event, kind="no_checkpoint", tone="warn"):
    pass


class Gap(Event, kind="gap", tone="bad"):
    file: str


class TargetGone(Remark, kind="target_gone", tone="warn"):
    """Of a move that was sent from a phone."""

    who: Someone
    dice: int | None
    damage: int | None
