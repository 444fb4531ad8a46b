"""Servers on the loopback address, and a plain client for them."""

import http.client
import json
import subprocess
import time
from contextlib import asynccontextmanager, contextmanager
from urllib.parse import urlsplit

from gm_console.text.catalogue import Wording
from gm_console.ui.app import ConsoleApp, PhoneSettings
from scripts.terminal import PROGRAM
from tests.ui.driving import LARGE, running

HOST = "127.0.0.1"


def opened(url, body=None, **headers):
    parts = urlsplit(url)
    assert parts.hostname == HOST
    connection = http.client.HTTPConnection(HOST, parts.port, timeout=20)
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    if isinstance(body, dict):
        body, headers = json.dumps(body), {"content-type": "application/json"} | headers
    path = parts.path + (f"?{parts.query}" if parts.query else "")
    connection.request("GET" if body is None else "POST", path, body, headers)
    return connection.getresponse()


def fetch(url, body=None, **headers):
    with opened(url, body, **headers) as reply:
        reply.text = reply.read().decode()
        return reply


def view_of(link):
    return json.loads(fetch(f"{link}/view.json").text)


def next_event(stream):
    while not (line := stream.readline()).startswith(b"data:"):
        if not line:
            return None
    return json.loads(line[5:])


def eventually(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@contextmanager
def served(name="test"):
    """`gm-console serve`, as its process with the `links` that it printed."""
    command = [*PROGRAM, "serve", name, "--host", HOST, "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as server:
        try:
            server.links = json.loads(server.stdout.readline())
            yield server
        finally:
            server.kill()


async def until(gm, condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline, gm.text
        await gm.pilot.pause(0.05)


@asynccontextmanager
async def hosting(table, size=LARGE, port=0, language="en"):
    """The dashboard with its phones on. `gm.link(name)` is a hero's link."""
    app = ConsoleApp(table.shelf, Wording(language), table.campaign)
    app.phone_settings = PhoneSettings(True, HOST, port)
    async with running(app, size) as gm:
        gm.phones = phones = app.dashboard.dispatcher.context.phones
        await until(gm, lambda: phones.address or phones.problem)
        gm.link = lambda name: phones.address.link(
            phones.links.token(hero.id if (hero := table.state.named(name)) else name)
        )
        yield gm
