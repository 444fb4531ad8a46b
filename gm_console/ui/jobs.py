"""Work that is usually instant but may be long."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from gm_console.rules.core.refusal import Refusal
from gm_console.storage.progress import Progress

T = TypeVar("T")


@dataclass(frozen=True)
class Job(Generic[T]):
    title: str
    work: Callable[[Progress], T]
    """Until it returns it changes nothing, so it may be stopped and begun again."""
    done: Callable[[T], object]
    refused: Callable[[Refusal], object]

    def run(self, progress: Progress) -> None:
        try:
            result = self.work(progress)
        except Refusal as refusal:
            self.refused(refusal)
        else:
            self.done(result)


RunJob = Callable[[Job[Any]], None]
