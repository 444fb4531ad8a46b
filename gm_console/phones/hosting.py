"""The dashboard's side of the phones.

The server is a process of its own, which reads the save as any reader does. So nothing that befalls
it, a stalled phone or a fault, can hold up a key or reach the campaign. They talk in lines of JSON.
"""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from pydantic import TypeAdapter

from gm_console.engine.campaign import Campaign
from gm_console.engine.events import TargetGone
from gm_console.engine.standing import Asks, standing_of
from gm_console.phones.addresses import Address
from gm_console.phones.links import Links
from gm_console.phones.proposals import (
    PROPOSALS,
    Proposal,
    SentMove,
    Staleness,
)
from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event
from gm_console.rules.core.refusal import Refusal
from gm_console.storage.atomic import write_atomically


class Phones:
    def __init__(
        self,
        campaign: Campaign,
        language: str,
        on_main_thread: Callable[[Callable[[], None]], object],
        on_sent: Callable[[list[tuple[str, Proposal | None]]], object],
    ) -> None:
        """`on_sent` hears each hero's new suggestions, and `None` when their link is replaced."""
        self._on_sent = on_sent
        self._campaign, self._language, self._on_main_thread = campaign, language, on_main_thread
        saved = campaign.shelf.get(campaign.name)
        self.links, self._mark = Links(saved.folder), saved.phones_mark
        self.address: Address | None = None
        """Once it is listening."""
        self.problem: Refusal | None = None
        self.connected: dict[str, int] = {}
        """How many pages are open, by seat."""
        self.waiting: dict[tuple[str, str], Proposal] = {}
        """By hero and slot, the oldest first."""
        self._offered: list[tuple[str, Proposal]] = []
        """What waited when the server last spoke. It lags a moment behind the GM."""
        self._closed: list[str] = []
        """The ids among those that the GM has since taken or declined."""
        self._asks: Asks = {}
        self.were_shown = False
        """Whether the GM has had the codes on the screen."""
        self._server: subprocess.Popen[str] | None = None
        self.host: str | None = None
        self.port: int | None = None
        self._keeps_port = self._is_resumed = False

    def resume(self) -> None:
        """Only at the address that they had, so never unasked on a strange network."""
        try:
            host, port = TypeAdapter(tuple[str, int]).validate_json(self._mark.read_bytes())
        except (OSError, ValueError):
            self.problem = Refusal("server_stopped")
            return
        self.start(host, port)
        self._is_resumed = self.were_shown = True

    def turn_off(self) -> None:
        self.stop()
        with suppress(OSError):
            self._mark.unlink()

    def start(self, host: str | None, port: int | None, keep_port: bool = False) -> None:
        self.stop()
        self.host, self.port, self._keeps_port = host, port, keep_port
        self._is_resumed = False
        where = [str(self._campaign.shelf.folder), self._campaign.name, self._language]
        path = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH", "")]
        try:
            self._server = server = subprocess.Popen(
                [sys.executable, "-P", "-m", "gm_console.phones", json.dumps([*where, host, port])],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                text=True,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, path))},
            )
        except OSError:
            self.problem = Refusal("server_stopped")
            return
        threading.Thread(target=self._listen, args=[server], daemon=True).start()

    def stop(self) -> None:
        server, self._server = self._server, None
        self.address, self.problem, self.connected = None, None, {}
        if server:
            server.kill()
            server.wait()
            assert server.stdin
            with suppress(OSError):
                server.stdin.close()

    def replace_link(self, seat: str) -> None:
        """What came through the old one goes with it."""
        self.links.replace(seat)
        self._offered = [each for each in self._offered if each[0] != seat]
        self._sort_out()
        self._on_sent([(seat, None)])

    def _listen(self, server: "subprocess.Popen[str]") -> None:
        assert server.stdout
        with suppress(RuntimeError), server.stdout:  # The dashboard may be closing.
            for line in server.stdout:
                self._on_main_thread(partial(self._take, server, line))
            self._on_main_thread(partial(self._take, server, '{"ended": true}'))

    def _take(self, server: "subprocess.Popen[str]", line: str) -> None:
        if server is not self._server:
            return
        with suppress(ValueError, TypeError, Refusal):
            match json.loads(line):
                case {"listening": [str(host), int(port)]}:
                    self.address = Address(host, port)
                    with suppress(OSError):
                        write_atomically(self._mark, json.dumps([self.host or host, port]).encode())
                    if self._keeps_port:
                        self.links.keep_port(port)
                case {"refused": "bad_host"} if self._is_resumed:
                    self.problem = Refusal("address_gone", host=self.host)
                    self.host = None
                case {"refused": str(code), "details": dict(details)}:
                    self.problem = Refusal(code, **details)
                case {"connected": dict(connected)}:
                    self.connected = connected
                case {"waiting": list(letters)}:
                    self._hear([(hero, PROPOSALS.validate_python(sent)) for hero, sent in letters])
                case {"ended": True}:
                    problem = self.problem or Refusal("server_stopped")
                    self.stop()
                    self.problem = problem

    def _hear(self, offered: list[tuple[str, Proposal]]) -> None:
        fresh = [each for each in offered if each not in self._offered]
        self._offered = offered
        self._closed = [sent.id for _, sent in offered if sent.id in self._closed]
        self._sort_out()
        self._tell()
        self._on_sent([(hero, sent) for hero, sent in fresh if sent in self.waiting.values()])

    def _sort_out(self) -> dict[tuple[str, str], Staleness]:
        """Returns why each of the others no longer waits."""
        state, heroes = self._campaign.state, {hero for hero, _ in self._offered}
        standings = {
            hero.id: standing_of(state, hero) for hero in state.heroes if hero.id in heroes
        }
        open_ = {
            (hero, sent.slot): sent
            for hero, sent in self._offered
            if hero in standings and sent.id not in self._closed
        }
        reasons = {key: sent.staleness(standings[key[0]]) for key, sent in open_.items()}
        self.waiting = {key: sent for key, sent in open_.items() if not reasons[key]}
        return reasons

    def answered_by(self, commands: Sequence[Command]) -> list[str]:
        """The ids of the suggestions whose questions these would settle."""
        state = self._campaign.state
        return [
            sent.id
            for (hero, _), sent in self.waiting.items()
            if any(sent.is_answered_by(command, state, hero) for command in commands)
        ]

    def settle(self, taken: str) -> list[Event]:
        """After an action. Returns word of moves that lost only their target: their dice stand."""
        before = self.waiting
        self._closed += [taken] if taken else []
        reasons, state = self._sort_out(), self._campaign.state
        return [
            TargetGone(who=state.hero(id), dice=sent.dice, damage=int(sent.filled.get("damage", 0)))
            for (id, slot), sent in before.items()
            if isinstance(sent, SentMove) and reasons.get((id, slot), "").startswith("target")
            if sent.turn == standing_of(state, state.hero(id)).turn
        ]

    def decline(self, id: str) -> None:
        self._closed.append(id)
        self._sort_out()
        self._tell()

    def ask(self, asks: Asks) -> None:
        if asks != self._asks:
            self._asks = asks
            self._tell()

    def _tell(self) -> None:
        """All of it each time, so that a server which has just started misses nothing."""
        if self._server and self._server.stdin:
            with suppress(OSError):
                message = {"closed": self._closed, "asks": self._asks}
                print(json.dumps(message), file=self._server.stdin, flush=True)
