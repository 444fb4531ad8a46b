"""What all requests share: who is connected, what they are asked, and word of any change."""

import asyncio
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from gm_console.engine.standing import Asks
from gm_console.phones.links import Links
from gm_console.phones.mailbox import Mailbox
from gm_console.phones.proposals import Proposal
from gm_console.phones.showing import Showing
from gm_console.rules.core.refusal import Refusal


class Hub:
    def __init__(
        self,
        showing: Showing,
        links: Links,
        language: str,
        mailbox: Mailbox | None,
        tell: Callable[[object], None] | None,
    ) -> None:
        self.showing, self._links, self.language = showing, links, language
        self.mailbox, self._tell = mailbox, tell
        self.streams: Counter[str] = Counter()
        self.asks: Asks = {}
        self._told: dict[str, object] = {"connected": {}}
        self.changed = asyncio.Event()
        """Set once, at the next change, and then replaced."""

    def seat_of(self, token: str) -> str | None:
        return self._links.seat_of(token, self.showing.seats)

    def look_around(self) -> None:
        is_new = self.showing.catch_up()
        with suppress(Refusal):
            is_new |= self._links.refresh()
        if is_new:
            if self.mailbox:
                self.mailbox.review()
            self.announce()
        self._tell_the_dashboard()

    def announce(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()
        self._tell_the_dashboard()

    def _tell_the_dashboard(self) -> None:
        if self._tell and self.mailbox:
            news = {"connected": dict(+self.streams), "waiting": self.mailbox.waiting()}
            for key, value in news.items():
                if value != self._told.get(key):
                    self._told[key] = value
                    self._tell({key: value})

    def receive(self, hero: str, proposal: Proposal, body: dict[str, Any]) -> str:
        """Returns how it was received, or raises a `Refusal` that the player may read."""
        assert self.mailbox
        sheet = self.showing.sheet(hero)
        if self.mailbox.has(hero, proposal):
            return "repeated"
        if staleness := proposal.staleness(sheet.standing):
            return "stale" if staleness == "dropped" else staleness
        if not proposal.fits(sheet):
            return "unfit"
        self.showing.check(hero, proposal)
        try:
            self.mailbox.post(sheet.standing, body)
        except Refusal:
            return "not_saved"
        self.announce()
        return "sent"

    def hear(self, closed: list[str], asks: Asks) -> None:
        """Of what the GM has closed, whatever the journal does not name was declined."""
        assert self.mailbox
        self.look_around()
        self.mailbox.decline(closed)
        self.asks = asks
        self.announce()
