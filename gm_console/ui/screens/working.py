"""A long job at work: how far it has got, and Esc to leave it."""

import asyncio
import threading
from collections.abc import Iterable
from typing import Any

from textual.widget import Widget
from textual.widgets import ProgressBar

from gm_console.rules.core.refusal import Refusal
from gm_console.text.catalogue import Wording
from gm_console.ui.jobs import Job
from gm_console.ui.keyboard import Key
from gm_console.ui.screens.window import Window

_REDRAW_SECONDS = 0.1


class _Stopped(Exception):
    """Not a `Refusal`, which a job might take for a fault in what it reads, and go on."""


class Working(Window):
    DEFAULT_CSS = """
    Working #frame { height: auto; }
    Working ProgressBar { margin: 1 0; }
    Working Bar { width: 1fr; }
    """
    widest = 60

    def __init__(self, t: Wording, job: Job[Any]) -> None:
        super().__init__(t, job.title)
        self._job, self._done = job, 0.0
        self._bar = ProgressBar(total=1, show_eta=False)
        self._stop = threading.Event()

    def body(self) -> Iterable[Widget]:
        yield self._bar

    def on_mount(self) -> None:
        self.set_interval(_REDRAW_SECONDS, lambda: self._bar.update(progress=self._done))
        self.run_worker(self._work())

    def on_unmount(self) -> None:
        self._stop.set()

    def press(self, key: Key) -> bool:
        """Other keys go nowhere: they were pressed without sight of the result."""
        if key.name in ("escape", "ctrl+c"):
            self.action_close()
        return True

    def action_close(self) -> None:
        """The job stops when it next reports. If it is past that, it finishes."""
        self._stop.set()

    async def _work(self) -> None:
        try:
            result = await asyncio.to_thread(self._job.work, self._report)
        except _Stopped:
            self.dismiss()
            self._job.refused(Refusal("stopped"))
        except Refusal as refusal:
            self.dismiss()
            self._job.refused(refusal)
        else:
            self.dismiss()
            self._job.done(result)

    def _report(self, done: float) -> None:
        if self._stop.is_set():
            raise _Stopped
        self._done = max(self._done, done)
