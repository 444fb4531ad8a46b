"""A link's page, its view, its stream of changes, and where its player's suggestions arrive."""

import asyncio
import json
import re
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

from pydantic import TypeAdapter
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Route, Router
from starlette.types import ASGIApp, Receive, Scope, Send

from gm_console.phones.links import TABLE
from gm_console.phones.proposals import PROPOSALS
from gm_console.phones.web import limits
from gm_console.phones.web.book import book_html
from gm_console.phones.web.guard import Guard, Rate
from gm_console.phones.web.hub import Hub
from gm_console.phones.web.pages import Pages
from gm_console.rules.core.refusal import Refusal
from gm_console.text.catalogue import LANGUAGES, Wording
from gm_console.text.sentences import explain

_PULSE_SECONDS = 5
"""A page that hears nothing for two of these knows that it is cut off."""
_OF_A_BOOK = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
_BODY = TypeAdapter(dict[str, Any])
_STATUS = {
    "sent": 202,
    "malformed": 400,
    "read_only": 403,
    "too_slow": 408,
    "stale": 409,
    "repeated": 409,
    "target_dead": 409,
    "target_gone": 409,
    "too_long": 413,
    "unfit": 422,
    "too_many": 429,
    "not_saved": 503,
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
        Route("/{token}/recap/{session:int}", site.recap),
        Route("/{token}/chronicle", site.chronicle),
        Route("/{token}/pictures/{id}", site.picture),
        Route("/{token}/seen", site.seen, methods=["POST"]),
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
        self._reading = asyncio.Lock()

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
        t, showing = self._wording(request), self._hub.showing
        session = request.path_params.get("session", showing.latest_played)
        if session == showing.latest_played:
            return HTMLResponse(self._pages.recap(t, session, showing.recap(t)))
        if 1 <= session < showing.latest_played:
            with suppress(Refusal):
                async with self._reading:
                    found = await asyncio.to_thread(showing.past_recap, t.language, session)
                return HTMLResponse(self._pages.recap(t, session, found))
        return HTMLResponse("", 404)

    async def chronicle(self, request: Request) -> Response:
        showing = self._hub.showing
        try:
            async with self._reading:
                saga = await asyncio.to_thread(showing.saga)
        except Refusal:
            return HTMLResponse("", 503)
        html = book_html(self._wording(request), showing.name, saga, secrets=False)
        return HTMLResponse(html, headers={"content-security-policy": _OF_A_BOOK})

    async def picture(self, request: Request) -> Response:
        self._hub.look_around()
        content = self._hub.showing.picture(request.path_params["id"])
        return Response(content, media_type="image/webp") if content else Response("", 404)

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
        t = self._wording(request)
        try:
            result = await self._reception(request)
        except _Unread as unread:
            result = unread.args[0]
        except Refusal as refusal:
            return JSONResponse(
                {"result": "unfit", "message": explain(t, refusal)}, _STATUS["unfit"]
            )
        told = t(f"ui.phone.reception.{result}")
        return JSONResponse({"result": result, "message": told}, _STATUS[result])

    async def _reception(self, request: Request) -> str:
        seat = request.scope["seat"]
        if seat == TABLE or not self._hub.mailbox:
            return "read_only"
        if not self._proposals.allows(seat):
            return "too_many"
        body = await _json_of(request)
        try:
            proposal = PROPOSALS.validate_python(body)
        except ValueError:
            return "malformed"
        self._hub.look_around()
        is_still_theirs = self._hub.seat_of(request.path_params["token"]) == seat
        return self._hub.receive(seat, proposal, body) if is_still_theirs else "stale"

    async def seen(self, request: Request) -> Response:
        try:
            verdicts = await _json_of(request)
        except _Unread as unread:
            return Response("", _STATUS[unread.args[0]])
        if self._hub.mailbox:
            self._hub.mailbox.mark_seen(request.scope["seat"], verdicts)
            self._hub.announce()
        return Response("", 204)


class _Unread(Exception):
    """Says why, as a key of `_STATUS`."""


async def _json_of(request: Request) -> dict[str, Any]:
    body = b""
    if int(request.headers.get("content-length", 0)) > limits.BODY_BYTES:
        raise _Unread("too_long")
    # A form on another site cannot send this type without asking first.
    if not request.headers.get("content-type", "").startswith("application/json"):
        raise _Unread("malformed")
    try:
        async with asyncio.timeout(limits.REQUEST_SECONDS):
            async for chunk in request.stream():
                if len(body := body + chunk) > limits.BODY_BYTES:
                    raise _Unread("too_long")
        return _BODY.validate_json(body)
    except TimeoutError:
        raise _Unread("too_slow") from None
    except (ValueError, ClientDisconnect):
        raise _Unread("malformed") from None
