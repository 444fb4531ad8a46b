"""What players have sent, and what came of it. It is on disk before a phone is answered.

A suggestion was taken if a record of the journal names it. So a receipt is true however the
dashboard or the server was stopped, and it follows an undo or a correction.
"""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Any, Literal

from pydantic import Field

from gm_console.engine.campaign import Campaign
from gm_console.engine.knowledge import Knowledge
from gm_console.engine.own_events import own_events
from gm_console.engine.replay import commands_of
from gm_console.engine.standing import Standing, standing_of
from gm_console.engine.timeline import HistoryItem
from gm_console.phones.links import Links
from gm_console.phones.proposals import PROPOSALS, Proposal, SentAfterthought
from gm_console.rules.core.base import Model
from gm_console.rules.core.event import Event, Mention
from gm_console.rules.core.refusal import Refusal
from gm_console.storage.atomic import patiently, refusing, write_atomically
from gm_console.text.catalogue import Wording
from gm_console.text.sentences import line

FILE = "phones.sent"
_KEPT_A_HERO = 30
_FOLLOWED_ACTIONS = 50
"""For so many more actions, a receipt follows an undo or a correction of its own."""

Verdict = Literal[
    "sent",
    "replaced",
    "taken",
    "changed",
    "entered",
    "earlier",
    "taken_back",
    "declined",
    "dropped",
    "target_dead",
    "target_gone",
]
_APPLIED: dict[bool | None, Verdict] = {True: "taken", False: "changed", None: "entered"}


class Letter(Model):
    id: str
    """The server's own, which a record names. The phone's is in the body."""
    hero: str
    link: str
    body: dict[str, Any]
    names: dict[str, str]
    verdict: Verdict = "sent"
    is_latest: bool = True
    """In its slot."""
    is_seen: bool = False

    @cached_property
    def proposal(self) -> Proposal:
        return PROPOSALS.validate_python(self.body | {"id": self.id})


class _Letters(Model):
    letters: list[Letter] = Field(default_factory=list)
    read_to: int = 0
    """The number of the next action, when the journal was last looked at."""


@dataclass(frozen=True)
class Receipt:
    id: str
    verdict: Verdict
    text: str
    outcome: str
    body: dict[str, Any]


class Mailbox:
    def __init__(self, campaign: Campaign, links: Links) -> None:
        self._campaign, self._links = campaign, links
        self._path = campaign.shelf.get(campaign.name).folder / FILE
        self._kept, self._saved = _Letters(), ""
        self._answers: dict[str, HistoryItem] = {}
        self._events: dict[int | None, list[Event]] = {}
        with suppress(OSError, ValueError):
            kept = _Letters.model_validate_json(patiently(self._path.read_bytes))
            self._kept = kept if all(each.proposal for each in kept.letters) else self._kept
        self.review()

    def _of(self, hero: str) -> list[Letter]:
        return [each for each in self._kept.letters if each.hero == hero]

    def waiting(self) -> list[tuple[str, dict[str, Any]]]:
        """For the dashboard, the oldest first."""
        letters = (each for each in self._kept.letters if each.verdict == "sent")
        return [(each.hero, each.body | {"id": each.id}) for each in letters]

    def has(self, hero: str, proposal: Proposal) -> bool:
        return any(
            each.body["id"] == proposal.id
            or (each.verdict == "sent" and each.proposal.says_the_same(proposal))
            for each in self._of(hero)
        )

    def post(self, standing: Standing, body: dict[str, Any]) -> None:
        """Raises a `Refusal`, and keeps nothing, if it cannot be saved."""
        hero, given = standing.hero, list(body.values())
        new = Letter(
            id=secrets.token_hex(6),
            hero=hero,
            link=self._links.version(hero),
            body=body,
            names={each.id: each.name for each in standing.targets if each.id in given},
        )
        spent = [each for each in self._of(hero) if each.verdict != "sent"][:-_KEPT_A_HERO]
        letters = [each.model_copy() for each in self._kept.letters if each not in spent]
        for each in letters:
            if (each.hero, each.proposal.slot) == (hero, new.proposal.slot):
                each.is_latest = False
                each.verdict = "replaced" if each.verdict == "sent" else each.verdict
        self._keep(_Letters(letters=[*letters, new], read_to=self._campaign.next_number))

    def decline(self, ids: list[str]) -> None:
        for each in self._kept.letters:
            if each.id in ids and each.verdict == "sent":
                each.verdict = "declined"
                self._keep_if_possible()

    def mark_seen(self, hero: str, verdicts: dict[str, Any]) -> None:
        """`verdicts` is what the player read, by id. One that has changed since is still news."""
        for each in self._of(hero):
            each.is_seen |= verdicts.get(each.id) == each.verdict != "sent"
            self._keep_if_possible()

    def review(self) -> None:
        """After any change to the campaign. What came through a replaced link goes with it."""
        kept, state = self._kept, self._campaign.state
        kept.letters = [
            each for each in kept.letters if each.link == self._links.version(each.hero)
        ]
        if not kept.letters:
            return
        oldest = min(kept.read_to, self._campaign.next_number) - _FOLLOWED_ACTIONS
        items = takewhile(lambda item: (item.number or oldest) >= oldest, self._campaign.history())
        in_force_last = sorted(items, key=lambda item: (not item.undone, item.number or 0))
        self._answers = {id: item for item in in_force_last for id in item.answers}
        self._events = {item.number: item.events for item in in_force_last}
        standings = {hero.id: standing_of(state, hero) for hero in state.heroes}
        has_changed = False
        for each in kept.letters:
            if (verdict := self._verdict(each, standings.get(each.hero))) != each.verdict:
                # A later correction is no news: it is the last roll, which every page shows.
                each.is_seen &= {verdict, each.verdict} <= {*_APPLIED.values()}
                each.verdict, has_changed = verdict, True
        kept.read_to = self._campaign.next_number
        if has_changed:
            self._keep_if_possible()

    def _verdict(self, letter: Letter, standing: Standing | None) -> Verdict:
        sent, item, was = letter.proposal, self._answers.get(letter.id), letter.verdict
        if item and not item.undone:
            if was in ("replaced", "earlier"):
                return "earlier"
            with suppress(Refusal):
                return _APPLIED[
                    sent.is_as_sent(commands_of(item.step) if item.step else [], letter.hero)
                ]
            return "entered"
        staleness = sent.staleness(standing) if standing else "dropped"
        if sent.comes_back and letter.is_latest and not staleness and (item or was == "dropped"):
            return "sent"
        if item:
            return "taken_back"
        return staleness or was if was == "sent" else was

    def receipts(self, t: Wording, hero: str) -> Iterator[Receipt]:
        known = Knowledge(self._campaign.state)
        for each in self._of(hero):
            if each.is_seen or each.verdict == "replaced":
                continue
            sent, item, outcome = each.proposal, self._answers.get(each.id), ""
            if item and not item.undone:
                about = sent.amendment.action if isinstance(sent, SentAfterthought) else item.number
                who = Mention(hero, known.state.hero(hero).name)
                outcome = line(t, own_events(known, who, self._events.get(about, [])))
            text = t(
                f"ui.phone.verdict.{each.verdict}",
                what=sent.title(t),
                details=sent.details(t, each.names),
                names=list(each.names.values()),
            )
            yield Receipt(each.id, each.verdict, text, outcome, each.body)

    def _keep_if_possible(self) -> None:
        """Else it is worked out again from the journal."""
        with suppress(Refusal):
            self._keep(self._kept)

    def _keep(self, kept: _Letters) -> None:
        if (text := kept.model_dump_json()) != self._saved:
            with refusing("cannot_save", self._path):
                write_atomically(self._path, text.encode())
        self._kept, self._saved = kept, text
