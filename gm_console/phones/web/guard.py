"""What stands before every route: the token, other sites, rates, and the headers of a reply."""

import ipaddress
import time
from collections import defaultdict, deque

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gm_console.phones.web import limits
from gm_console.phones.web.hub import Hub
from gm_console.phones.web.pages import content_policy, no_such_link

_MINUTE = 60


class Rate:
    def __init__(self, most: int) -> None:
        self._times: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=most))

    def allows(self, who: str) -> bool:
        times, now = self._times[who], time.monotonic()
        if len(times) == times.maxlen and now - times[0] < _MINUTE:
            return False
        times.append(now)
        return True


def _is_by_address(host: str) -> bool:
    """A site that points its own name at this machine would count as the same origin."""
    name = host.rpartition(":")[0] if host[-1:].isdecimal() and ":" in host else host
    try:
        return name == "localhost" or ipaddress.ip_address(name.strip("[]")) is not None
    except ValueError:
        return False


def _is_from_elsewhere(headers: Headers) -> bool:
    """A page that only embeds one of ours names no origin. The reply's headers stop that."""
    host = headers.get("host", "")
    return not _is_by_address(host) or headers.get("origin", f"http://{host}") != f"http://{host}"


def _size_of_head(scope: Scope) -> int:
    """The parser limits only a head that arrives in several pieces."""
    lines = sum(len(name) + len(value) + len(": \r\n") for name, value in scope["headers"])
    return lines + len(scope["raw_path"]) + len(scope["query_string"])


class Guard:
    def __init__(self, app: ASGIApp, hub: Hub) -> None:
        self._app, self._hub = app, hub
        self._requests, self._misses = Rate(limits.REQUESTS_A_MINUTE), Rate(limits.MISSES_A_MINUTE)
        self._headers = {
            "content-security-policy": content_policy(),
            "referrer-policy": "no-referrer",
            "cache-control": "no-store",
            "x-content-type-options": "nosniff",
            "x-frame-options": "DENY",
            "cross-origin-resource-policy": "same-origin",
            "connection": "close",
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in self._headers.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        await self._answering(scope)(scope, receive, send_guarded)

    def _answering(self, scope: Scope) -> ASGIApp:
        """Until the token has been found right, the reply says nothing of the campaign."""
        if _size_of_head(scope) > limits.HEADER_BYTES:
            return PlainTextResponse("The headers are too long", 400)
        if _is_from_elsewhere(Headers(scope=scope)):
            return PlainTextResponse("Forbidden", 403)
        token = scope["path"].removeprefix("/").partition("/")[0]
        scope["seat"] = seat = self._hub.seat_of(token)
        if not (self._requests.allows(seat) if seat else self._misses.allows("")):
            return PlainTextResponse("Too many requests", 429, {"retry-after": str(_MINUTE)})
        return self._app if seat else PlainTextResponse(no_such_link(), 404)
