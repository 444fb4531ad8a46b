"""A link's page, its view, its stream of changes, and where its player's suggestions arrive."""

import asyncio
import json
import re
import time
from collections.abc import AsyncIterator
from contextlib import suppress

from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Route, Router
from starlette.types import ASGIApp, Receive, Scope, Send

from gm_console.phones.links import TABLE
from gm_console.phones.proposals import PROPOSALS
from gm_console.phones.web import limits
from gm_console.phones.web.guard import Guard, Rate
from gm_console.phones.web.hub import Hub
from gm_console.phones.web.pages import Pages
from gm_console.text.catalogue import LANGUAGES, Wording

_PULSE_SECONDS = 5
"""A page that hears nothing for two of these knows that it is cut off."""
_STATUS = {
    "sent": 202,
    "malformed": 400,
    "read_only": 403,
    "too_slow": 408,
    "stale": 409,
    "repeated": 409,
    "too_long": 413,
    "unfit": 422,
    "too_many": 429,
}


def application(hub: Hub) -> ASGIApp:
    site = _Site(hub)
    routes = [
        Route("/{token}", site.page),
        Route("/{token}/view.json", site.view),
        Route("/{token}/events", site.events),
        Route("/{token}/cards", site.cards),
        Route("/{token}/cards/{id}", site.card),
        Route("/{token}/recap", site.recap),
        Route("/{token}/suggest", site.suggest, methods=["POST"]),
    ]
    return Guard(Router(routes), hub)


class _Stream(StreamingResponse):
    def __init__(self, hub: Hub, seat: str, events: AsyncIterator[str]) -> None:
        super().__init__(events, media_type="text/event-stream")
        self._hub, self._seat = hub, seat

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._hub.streams[self._seat] += 1
        try:
            with suppress(ClientDisconnect):
                await super().__call__(scope, receive, send)
        finally:
            self._hub.streams[self._seat] -= 1


class _Site:
    def __init__(self, hub: Hub) -> None:
        self._hub, self._pages = hub, Pages(hub)
        self._proposals = Rate(limits.PROPOSALS_A_MINUTE)

    def _wording(self, request: Request) -> Wording:
        """The language that the player chose, or else the phone's, or else the GM's."""
        accepted = re.findall(r"\b[a-z]{2}\b", request.headers.get("accept-language", ""))
        wanted = (request.query_params.get("lang"), *accepted)
        language = next((each for each in wanted if each in LANGUAGES), self._hub.language)
        return self._hub.showing.wording(language)

    async def page(self, request: Request) -> Response:
        return HTMLResponse(self._pages.whole(self._wording(request), request.scope["seat"]))

    async def view(self, request: Request) -> Response:
        return JSONResponse(self._pages.view(self._wording(request), request.scope["seat"]))

    async def cards(self, request: Request) -> Response:
        return HTMLResponse(self._pages.cards(self._wording(request)))

    async def card(self, request: Request) -> Response:
        html = self._pages.card(self._wording(request), request.path_params["id"])
        return HTMLResponse(html, 200 if html else 404)

    async def recap(self, request: Request) -> Response:
        return HTMLResponse(self._pages.recap(self._wording(request)))

    async def events(self, request: Request) -> Response:
        seat = request.scope["seat"]
        if self._hub.streams[seat] >= limits.STREAMS_A_LINK:
            return Response("Too many pages are open", 429)
        changes = self._changes(self._wording(request), request.path_params["token"], seat)
        return _Stream(self._hub, seat, changes)

    async def _changes(self, t: Wording, token: str, seat: str) -> AsyncIterator[str]:
        """The parts that differ from those last sent. Nothing queues for a slow phone."""
        hub, end = self._hub, time.monotonic() + limits.STREAM_SECONDS
        sent: dict[str, str] = {}
        while hub.seat_of(token) == seat and time.monotonic() < end:
            changed, parts = hub.changed, self._pages.parts(t, seat)
            fresh = {name: html for name, html in parts.items() if sent.get(name) != html}
            sent = parts
            message = {"version": hub.showing.version, "parts": fresh}
            yield f"retry: 500\ndata: {json.dumps(message, ensure_ascii=False)}\n\n"
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), _PULSE_SECONDS)

    async def suggest(self, request: Request) -> Response:
        result = await self._reception(request)
        told = self._wording(request)(f"ui.phone.reception.{result}")
        return JSONResponse({"result": result, "message": told}, _STATUS[result])

    async def _reception(self, request: Request) -> str:
        seat, body = request.scope["seat"], b""
        if seat == TABLE or not self._hub.takes_proposals:
            return "read_only"
        if not self._proposals.allows(seat):
            return "too_many"
        if int(request.headers.get("content-length", 0)) > limits.BODY_BYTES:
            return "too_long"
        # A form on another site cannot send this type without asking first.
        if not request.headers.get("content-type", "").startswith("application/json"):
            return "malformed"
        try:
            async with asyncio.timeout(limits.REQUEST_SECONDS):
                async for chunk in request.stream():
                    if len(body := body + chunk) > limits.BODY_BYTES:
                        return "too_long"
            proposal = PROPOSALS.validate_json(body)
        except TimeoutError:
            return "too_slow"
        except (ValueError, ClientDisconnect):
            return "malformed"
        self._hub.look_around()
        is_still_theirs = self._hub.seat_of(request.path_params["token"]) == seat
        return self._hub.receive(seat, proposal) if is_still_theirs else "stale"
