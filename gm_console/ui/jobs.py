"""Work that is usually instant but may be long."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from gm_console.rules.core.refusal import Refusal
from gm_console.storage.progress import Progress

T = TypeVar("T")
_INSTANT_SECONDS = 0.25


class _NotInstant(Exception):
    pass


@dataclass(frozen=True)
class Job(Generic[T]):
    title: str
    work: Callable[[Progress], T]
    """Until it returns it changes nothing, so it may be stopped and begun again."""
    done: Callable[[T], object]
    refused: Callable[[Refusal], object]

    def run_if_instant(self) -> bool:
        """If it is not, it has changed nothing, and is to be begun again behind a progress bar."""
        deadline = time.monotonic() + _INSTANT_SECONDS

        def watch_the_clock(done: float) -> None:
            if time.monotonic() > deadline:
                raise _NotInstant

        try:
            result = self.work(watch_the_clock)
        except _NotInstant:
            return False
        except Refusal as refusal:
            self.refused(refusal)
        else:
            self.done(result)
        return True


RunJob = Callable[[Job[Any]], None]
