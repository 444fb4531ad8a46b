"""Telling how far a long job has got. Whoever listens may stop the job by raising."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Takes the share that is done, from 0 to 1. It is called only while stopping is harmless."""


def unwatched(done: float) -> None:
    pass
