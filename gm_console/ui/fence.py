"""Holding each key and click until the one before it has had all its effects.

Textual passes an event from queue to queue, so without this a quick typist's next key can overtake
it, or land where the focus was a moment ago.
"""

import asyncio
from collections import deque
from contextlib import suppress
from typing import Any

from textual import events
from textual.app import App
from textual.message_pump import MessagePump

_HELD = (events.Key, events.Paste, events.MouseDown, events.MouseUp)
_MOST_ROUNDS = 20
_PATIENCE_SECONDS = 1


class Fence:
    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._held: deque[events.Event] = deque()
        self._released: events.Event | None = None
        self._gate: asyncio.Task[None] | None = None

    @property
    def is_open(self) -> bool:
        return self._gate is None or self._gate.done()

    @staticmethod
    def concerns(event: events.Event) -> bool:
        return isinstance(event, _HELD) and not event.is_forwarded

    def holds(self, event: events.Event) -> bool:
        """Keep the event if an earlier one is still at work. It is posted again in its turn."""
        if self.is_open or event is self._released:
            return False
        self._held.append(event)
        return True

    def close(self) -> None:
        """Until all that is now under way has been handled."""
        if self.is_open:
            self._gate = asyncio.create_task(self._let_through())

    async def _let_through(self) -> None:
        await self._quiet()
        while self._held and self._app.post_message(self._held[0]):
            self._released = self._held.popleft()
            await self._quiet()

    async def _quiet(self) -> None:
        for _ in range(_MOST_ROUNDS):
            screens = self._app.screen_stack
            nodes = [self._app, *(screens[-1].walk_children(with_self=True) if screens else [])]
            await asyncio.gather(*map(_caught_up, nodes))
            is_same = screens == self._app.screen_stack and all(s.is_mounted for s in screens)
            if is_same and not any(node.message_queue_size for node in nodes[1:]):
                return


async def _caught_up(node: MessagePump) -> None:
    reached = asyncio.Event()
    if node.call_later(reached.set):
        with suppress(TimeoutError):  # A widget that is removed meanwhile never answers.
            await asyncio.wait_for(reached.wait(), _PATIENCE_SECONDS)
