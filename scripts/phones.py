"""The real dashboard's phones, on the loopback address."""

import select
import socket
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import cycle, islice
from pathlib import Path

from gm_console.engine.campaign import Campaign
from gm_console.phones.addresses import LOOPBACK, Address
from gm_console.phones.links import TABLE, Links
from gm_console.storage.shelf import Shelf
from scripts.terminal import Terminal


class Hosted:
    def __init__(self, saves: Path | str, name: str) -> None:
        shelf = Shelf(saves)
        with socket.create_server((LOOPBACK, 0)) as probe:
            self.address = Address(*probe.getsockname())
        links, heroes = (
            Links(shelf.get(name).folder),
            Campaign(shelf, name, writable=False).state.heroes,
        )
        self.tokens = [links.token(hero.id) for hero in heroes]
        self.tv_token = links.token(TABLE)
        self.flags = ["--phones", "--host", LOOPBACK, "--port", str(self.address.port)]

    def link(self, seat: int) -> str:
        return f"http://{LOOPBACK}:{self.address.port}/{self.tokens[seat]}"

    def wait(self, terminal: Terminal) -> None:
        def listens() -> bool:
            with suppress(OSError), socket.create_connection(self.address):
                return True
            return False

        terminal.wait_until(listens)

    @contextmanager
    def watched(self, terminal: Terminal, phones: int) -> Iterator[None]:
        """The last of the phones has stalled, and reads nothing."""
        self.wait(terminal)
        with ExitStack() as stack:
            *live, stalled = sockets = [stack.enter_context(socket.socket()) for _ in range(phones)]
            stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
            for each, token in zip(sockets, islice(cycle(self.tokens), phones), strict=True):
                each.connect(self.address)
                each.sendall(f"GET /{token}/events HTTP/1.1\r\nhost: {LOOPBACK}\r\n\r\n".encode())
                assert each.recv(12).endswith(b"200")
            is_over = threading.Event()

            def read() -> None:
                while not is_over.is_set():
                    for each in select.select(live, [], [], 0.2)[0]:
                        each.recv(1 << 16)

            (reader := threading.Thread(target=read)).start()
            stack.callback(reader.join)
            stack.callback(is_over.set)
            yield
