"""The chain of lifts. A file is lifted as it is read, and is never rewritten."""

from collections.abc import Callable

from gm_console.rules.core.facet import Data
from gm_console.storage.database import Damaged
from gm_console.storage.formats import format_1, format_2, format_3
from gm_console.storage.records import FORMAT

Documents = tuple[Data, dict[int, Data]]
"""A file's snapshot, and its records by id."""

LIFTS: dict[int, Callable[[Data, dict[int, Data]], Documents]] = {
    1: format_1.lift,
    2: format_2.lift,
    3: format_3.lift,
}
"""Each takes a file of that format to the next, and leaves its arguments as they were.

A format that the next only added to needs none.
"""


def lifted(snapshot: Data, records: dict[int, Data]) -> Documents:
    try:
        if snapshot["format"] not in range(1, FORMAT + 1):
            raise Damaged
        for format in range(snapshot["format"], FORMAT):
            if lift := LIFTS.get(format):
                snapshot, records = lift(snapshot, records)
    except (LookupError, TypeError, ValueError, AttributeError, StopIteration) as error:
        raise Damaged from error
    return snapshot | {"format": FORMAT}, records
