"""What may be found wrong with a save when it is opened."""

from gm_console.rules.core.event import Event


class Notice(Event):
    file: str


class LostOneAction(Notice, kind="lost_one_action", tone="bad"):
    kept: int


class LostActions(LostOneAction, kind="lost_actions", tone="bad"):
    pass


class DamagedFileKept(Notice, kind="damaged_file_kept", tone="bad"):
    pass


class FilesMissing(Notice, kind="files_missing", tone="bad"):
    first: int | str
    last: int | str


class BulkRebuilt(Notice, kind="bulk_rebuilt", tone="warn"):
    pass


class OtherHistoryFound(Notice, kind="other_history", tone="warn"):
    count: int
    """How many of its actions this campaign lacks."""
    path: str


class CheckpointAhead(Event, kind="checkpoint_ahead", tone="bad"):
    name: str
    number: int
    reached: int
