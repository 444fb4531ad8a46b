"""Running the server, and keeping its connections within their limits."""

import asyncio
from collections.abc import Callable
from typing import Any

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from gm_console.engine.campaign import Campaign
from gm_console.engine.standing import Asks
from gm_console.phones.addresses import USUAL_PORT, listen
from gm_console.phones.links import TABLE, Links
from gm_console.phones.mailbox import Mailbox
from gm_console.phones.showing import Showing
from gm_console.phones.web import limits
from gm_console.phones.web.hub import Hub
from gm_console.phones.web.routes import application

_POLL_SECONDS = 0.2
_BUSY = b"HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\ncontent-length: 0\r\n\r\n"


class _Connection(H11Protocol):
    """Uvicorn would keep one for ever that sends nothing, or that reads nothing."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._timers = [
            self.loop.call_later(limits.REQUEST_SECONDS, self._drop_if_silent),
            self.loop.call_later(limits.STREAM_SECONDS + limits.REQUEST_SECONDS, transport.abort),
        ]
        if len(self.connections) > limits.CONNECTIONS:
            transport.write(_BUSY)
            transport.close()

    def _drop_if_silent(self) -> None:
        if self.cycle is None or self.cycle.response_complete:
            self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        for timer in self._timers:
            timer.cancel()
        super().connection_lost(exc)


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[Any] | None = None) -> None:
        """A stream never ends by itself, and nothing here needs finishing."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        for task in self.server_state.tasks:
            task.cancel()
        await super().shutdown(sockets)


class Serving:
    def __init__(
        self,
        campaign: Campaign,
        language: str,
        host: str | None,
        port: int | None,
        tell: Callable[[object], None] | None = None,
    ) -> None:
        """Listens at once, or raises a `Refusal`. With no dashboard to `tell`, it is read-only."""
        self._showing = Showing(campaign)
        self._links = Links(campaign.shelf.get(campaign.name).folder)
        self._listener, self.address = listen(
            host, self._links.port or USUAL_PORT if port is None else port, self._links.host
        )
        post = (Mailbox(campaign, self._links), tell) if tell else (None, None)
        self._hub = Hub(self._showing, self._links, language, *post)
        self._loop: asyncio.AbstractEventLoop | None = None

    def links(self) -> dict[str, Any]:
        def link(seat: str) -> str:
            return self.address.link(self._links.token(seat))

        heroes = {name: link(id) for id, name in self._showing.seats.items()}
        return {"table": link(TABLE), "heroes": heroes}

    def hear(self, closed: list[str], asks: Asks) -> None:
        """From any thread. The dashboard says it again once the server has spoken."""
        if self._loop:
            self._loop.call_soon_threadsafe(self._hub.hear, closed, asks)

    def run(self) -> None:
        # Windows' own loop stops accepting for good after one accept that fails.
        with self._listener, asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        self._loop = asyncio.get_running_loop()
        config = uvicorn.Config(
            application(self._hub),
            http=_Connection,
            ws="none",
            lifespan="off",
            # An address holds a token, so nothing is logged.
            log_config=None,
            log_level="critical",
            access_log=False,
            server_header=False,
            proxy_headers=False,
            h11_max_incomplete_event_size=limits.HEADER_BYTES,
        )
        async with asyncio.TaskGroup() as tasks:
            watching = tasks.create_task(self._watch())
            await _Server(config).serve([self._listener])
            watching.cancel()

    async def _watch(self) -> None:
        while True:
            self._hub.look_around()
            await asyncio.sleep(_POLL_SECONDS)
