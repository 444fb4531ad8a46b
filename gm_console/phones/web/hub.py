"""What all requests share: who is connected, what they have sent, and word of any change."""

import asyncio
import time
from collections import Counter, defaultdict, deque
from collections.abc import Callable
from contextlib import suppress
from typing import Literal, NamedTuple

from gm_console.phones.links import Links
from gm_console.phones.proposals import Proposal, Verdict, slot_of
from gm_console.phones.showing import Showing
from gm_console.rules.core.refusal import Refusal

_REMEMBERED_IDS = 200
_VERDICT_SECONDS = 15

Reception = Literal["sent", "stale", "repeated", "unfit"]


class Receipt(NamedTuple):
    proposal: Proposal
    verdict: Verdict
    at: float


class Hub:
    def __init__(
        self, showing: Showing, links: Links, language: str, tell: Callable[[object], None] | None
    ) -> None:
        self.showing, self._links, self.language, self._tell = showing, links, language, tell
        self.streams: Counter[str] = Counter()
        self.receipts: dict[str, dict[str, Receipt]] = defaultdict(dict)
        """By hero and slot."""
        self._ids: dict[str, deque[str]] = defaultdict(lambda: deque(maxlen=_REMEMBERED_IDS))
        self._told_connected: dict[str, int] = {}
        self.changed = asyncio.Event()
        """Set once, at the next change, and then replaced."""

    @property
    def takes_proposals(self) -> bool:
        return self._tell is not None

    def seat_of(self, token: str) -> str | None:
        return self._links.seat_of(token, self.showing.seats)

    def look_around(self) -> None:
        is_new = self.showing.catch_up()
        with suppress(Refusal):
            is_new |= self._links.refresh()
        for own in self.receipts.values():
            for slot, (_, verdict, at) in list(own.items()):
                if verdict != "sent" and time.monotonic() - at > _VERDICT_SECONDS:
                    is_new = bool(own.pop(slot))
        if is_new:
            self._announce()
        if self._tell and (connected := dict(+self.streams)) != self._told_connected:
            self._tell({"connected": connected})
            self._told_connected = connected

    def _announce(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()

    def receive(self, hero: str, proposal: Proposal) -> Reception:
        assert self._tell
        sheet, earlier = self.showing.sheet(hero), self.receipts[hero].get(slot_of(proposal))
        is_waiting = (
            earlier and earlier.verdict == "sent" and proposal.says_the_same(earlier.proposal)
        )
        if proposal.id in self._ids[hero] or is_waiting:
            return "repeated"
        if not proposal.is_current(sheet.standing):
            return "stale"
        if not proposal.fits(sheet):
            return "unfit"
        self._ids[hero].append(proposal.id)
        self.receipts[hero][slot_of(proposal)] = Receipt(proposal, "sent", time.monotonic())
        self._tell({"hero": hero, "proposal": proposal.model_dump()})
        self._announce()
        return "sent"

    def take_verdict(self, hero: str, id: str, verdict: Verdict) -> None:
        own = self.receipts[hero]
        for slot in [slot for slot, each in own.items() if each.proposal.id == id]:
            own[slot] = Receipt(own[slot].proposal, verdict, time.monotonic())
        self.showing.catch_up()
        self._announce()
