"""The chain of lifts. A file is lifted as it is read, and is never rewritten."""

from collections.abc import Callable

from gm_console.rules.core.facet import Data
from gm_console.storage.database import Damaged
from gm_console.storage.formats import format_1
from gm_console.storage.records import FORMAT

Documents = tuple[Data, dict[int, Data]]
"""A file's snapshot, and its records by id."""

LIFTS: dict[int, Callable[[Data, dict[int, Data]], Documents]] = {1: format_1.lift}
"""Each takes a file of that format to the next, and leaves its arguments as they were."""


def lifted(snapshot: Data, records: dict[int, Data]) -> Documents:
    try:
        while (found := snapshot["format"]) != FORMAT:
            snapshot, records = LIFTS[found](snapshot, records)
    except (LookupError, TypeError, ValueError, AttributeError, StopIteration) as error:
        raise Damaged from error
    return snapshot, records
