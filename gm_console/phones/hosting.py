"""The dashboard's side of the phones.

The server is a process of its own, which reads the save as any reader does. So nothing that befalls
it, a stalled phone or a fault, can hold up a key or reach the campaign. They talk in lines of JSON.
"""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from gm_console.engine.campaign import Campaign
from gm_console.engine.events import TargetGone
from gm_console.engine.sheets import standing_of
from gm_console.phones.addresses import Address
from gm_console.phones.links import Links
from gm_console.phones.proposals import (
    PROPOSALS,
    Proposal,
    SentAnswers,
    SentMove,
    SentPicks,
    Verdict,
    slot_of,
)
from gm_console.rules.actions.playbook import MoveUsed
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.choosing import Picked
from gm_console.rules.core.event import Event
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.roll_events import Rolled, TooHeavy
from gm_console.rules.downtime.session import SessionEnded


class Phones:
    def __init__(
        self,
        campaign: Campaign,
        language: str,
        on_main_thread: Callable[[Callable[[], None]], object],
        on_sent: Callable[[str, Proposal | None], object],
    ) -> None:
        """`on_sent` hears each hero's suggestions, and `None` when their link is replaced."""
        self._on_sent = on_sent
        self._campaign, self._language, self._on_main_thread = campaign, language, on_main_thread
        self.links = Links(campaign.shelf.get(campaign.name).folder)
        self.address: Address | None = None
        """Once it is listening."""
        self.problem: Refusal | None = None
        self.connected: dict[str, int] = {}
        """How many pages are open, by seat."""
        self.waiting: dict[tuple[str, str], Proposal] = {}
        """By hero and slot, the oldest first."""
        self.were_shown = False
        """Whether the GM has had the codes on the screen."""
        self._server: subprocess.Popen[str] | None = None
        self.host: str | None = None
        self.port: int | None = None
        self._keeps_port = False

    def start(self, host: str | None, port: int | None, keep_port: bool = False) -> None:
        self.stop()
        self.host, self.port, self._keeps_port = host, port, keep_port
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
        for hero, slot in [key for key in self.waiting if key[0] == seat]:
            self.dismiss(hero, slot, "dropped")
        self._on_sent(seat, None)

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
                    if self._keeps_port:
                        self.links.keep_port(port)
                case {"refused": str(code), "details": dict(details)}:
                    self.problem = Refusal(code, **details)
                case {"connected": dict(connected)}:
                    self.connected = connected
                case {"hero": str(hero), "proposal": sent}:
                    proposal = PROPOSALS.validate_python(sent)
                    self.waiting.pop(key := (hero, slot_of(proposal)), None)
                    self.waiting[key] = proposal
                    self.settle([])
                    if key in self.waiting:
                        self._on_sent(hero, proposal)
                case {"ended": True}:
                    problem = self.problem or Refusal("server_stopped")
                    self.stop()
                    self.problem = problem

    def settle(self, events: list[Event]) -> list[Event]:
        """After an action: what it has answered was taken, and what it has outdated is dropped.

        Returns word of the moves that have lost only their target, since their dice still stand.
        """
        state = self._campaign.state
        missed: list[Event] = []
        for (id, slot), proposal in list(self.waiting.items()):
            hero = state.find(id)
            if not (isinstance(hero, Hero) and proposal.is_current(standing_of(state, hero))):
                is_taken = any(_answers(event, id, proposal) for event in events)
                self.dismiss(id, slot, "taken" if is_taken else "dropped")
                if (
                    isinstance(hero, Hero)
                    and isinstance(proposal, SentMove)
                    and proposal.turn == standing_of(state, hero).turn
                ):
                    missed.append(TargetGone(who=hero, dice=proposal.dice, damage=proposal.damage))
        return missed

    def dismiss(self, hero: str, slot: str, verdict: Verdict = "declined") -> None:
        proposal = self.waiting.pop((hero, slot), None)
        if proposal and self._server and self._server.stdin:
            with suppress(OSError):
                message = {"hero": hero, "id": proposal.id, "verdict": verdict}
                print(json.dumps(message), file=self._server.stdin, flush=True)


def _answers(event: Event, hero: str, proposal: Proposal) -> bool:
    match event, proposal:
        case SessionEnded(), SentAnswers():
            return True
        case Picked(who=who, picks=picks), SentPicks(options=options):
            return who.id == hero and sorted(p.partition(".")[2] for p in picks) == sorted(options)
        case (
            (
                Rolled(who=who, title=title)
                | TooHeavy(who=who, title=title)
                | MoveUsed(who=who, title=title)
            ),
            SentMove(verb=verb, name=name, dice=dice),
        ):
            is_same = fold(title) == fold(name) if name else getattr(event, "move", "") == verb
            return who.id == hero and is_same and dice in (None, getattr(event, "dice", dice))
    return False
