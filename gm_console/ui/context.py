"""What pages, panes and side screens are given: the state, a dry run and the history, to read."""

from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from itertools import islice, tee
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar, cast

from gm_console.engine.campaign import Campaign
from gm_console.engine.chronicle import Deed
from gm_console.engine.digest import Digest, digest, events_of
from gm_console.engine.links import Binder
from gm_console.engine.outcome import Outcome
from gm_console.engine.timeline import HistoryItem
from gm_console.intake.dispatch import submit
from gm_console.language.completion import Completion, complete
from gm_console.language.suggestions import suggestions
from gm_console.rules.core.characters import Carrier, Fighter, Foe, Hero
from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event
from gm_console.rules.core.fields import Words
from gm_console.rules.core.pack import Packed
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.rolling import RollCommand
from gm_console.rules.core.state import GameState
from gm_console.storage.records import Step
from gm_console.text.catalogue import Wording
from gm_console.ui.drawing.spans import Line, key_chip
from gm_console.ui.keyboard import shown_key
from gm_console.ui.keys import ACTIONS
from gm_console.ui.requests import Click, Request
from gm_console.ui.selection import Selection

if TYPE_CHECKING:  # With the phones off, nothing of them is loaded.
    from gm_console.phones.hosting import Phones

P = ParamSpec("P")
T = TypeVar("T")
_LATELY = 6
_DIGEST_STEPS = 1000
"""Several evenings' worth. It keeps a game session that was never ended from slowing the desk."""


class Context:
    def __init__(self, campaign: Campaign, t: Wording) -> None:
        self._campaign, self.t = campaign, t
        self.note_language()
        self.name = campaign.name
        self.selection = Selection()
        self._binder: Binder | None = None
        self.phones: Phones | None = None
        self.refresh(campaign.notices)

    def refresh(self, notices: list[Event]) -> None:
        """After an action, or anything else that may have changed the save."""
        self.notices = notices
        self.pack_problems = self._campaign.packs.problems()
        self.note_drafts()
        self._digests: dict[int, Digest] = {}
        self._recent = self.history()
        self.remembered: dict[object, Any] = {}
        """What pages have worked out from the state as it now is."""

    def turn_phones_off(self) -> None:
        if self.phones:
            self.phones.stop()
        self.phones = None

    def sent(self, hero: str, slot: str) -> Any:
        """What a hero's player has suggested. The slot is `end`, `move` or `pick N`."""
        return self.phones.waiting.get((hero, slot)) if self.phones else None

    def sent_picks(self, hero: str, action: int) -> list[str]:
        """For the choice that this action left them. A suggestion never has none."""
        sent = self.sent(hero, f"pick {action}")
        return list(sent.options) if sent else []

    def note_language(self) -> None:
        self._campaign.language = self.t.language

    def note_drafts(self) -> None:
        self.drafts = self._campaign.drafts.all()

    def deeds(self, seconds: float) -> tuple[list[Deed], bool]:
        """The story as far back as can be read in that time, and whether that is all of it."""
        chronicle = self._campaign.chronicle
        return chronicle.read(seconds), chronicle.is_whole

    @property
    def state(self) -> GameState:
        return self._campaign.state

    @property
    def selected(self) -> Fighter | None:
        return self.selection.latest_of(self.state.fighters)

    @property
    def hero(self) -> Hero | None:
        """The hero selected last, even if a foe has been selected since."""
        return self.selection.latest_of(self.state.heroes)

    @property
    def foe(self) -> Foe | None:
        """One who lurks is meant only while selected, since a move would give them away."""
        living = [foe for foe in self.state.foes if foe.status == "alive"]
        return self.selection.latest_of([f for f in living if not f.lurking or f is self.selected])

    def dry_run(self, commands: Sequence[Command]) -> Outcome | Refusal:
        try:
            return submit(self._campaign, *commands, dry_run=True)
        except Refusal as refusal:
            return refusal

    @property
    def binder(self) -> Binder:
        if not self._binder or self._binder.state is not self.state:
            self._binder = Binder(self.state, self._campaign.texts)
        return self._binder

    def library(self) -> Packed:
        return self._campaign.library()

    def suggestions(self, kind: Words, hero: Carrier | None, typed: str = "") -> list[str]:
        return suggestions(self._campaign, self.t, kind, hero, typed)

    def completions(self, line: str) -> list[Completion]:
        return complete(line, self._campaign, self.t)

    def history(self) -> Iterator[HistoryItem]:
        return self._campaign.history()

    def recent(self) -> Iterator[HistoryItem]:
        """The same, for reading only its first few, which are kept until the next action."""
        self._recent, own = tee(self._recent)
        return own

    def lately(self) -> list[list[Event]]:
        """The events of the last few actions that stand, the newest first."""
        return [item.events for item in islice(self.recent(), _LATELY) if not item.undone] or [[]]

    def latest_roll(self, fresh: bool = False) -> RollCommand:
        command = self._campaign.correctable(None)
        if fresh and not self._campaign.is_roll_fresh():
            raise Refusal("too_late_to_amend", number=self._campaign.step(None).number)
        return cast(RollCommand, command)

    def latest_steps(self, session: int, most: int) -> list[Step]:
        return [step for step in self._campaign.session_steps(session, most) if step]

    def digest(self, session: int) -> Digest:
        if session not in self._digests:
            steps = self._campaign.session_steps(session, _DIGEST_STEPS)
            self._digests[session] = digest(events_of(steps), self.state)
        return self._digests[session]

    def request(self, action: str) -> Request:
        """What one of the dashboard's actions asks for."""
        return ACTIONS[action].request

    def chip(self, action: str, label: str, click: Click | None = None) -> Line:
        """An action's key, whichever that is, with a label."""
        return key_chip(
            shown_key(self.t, ACTIONS[action].key), label, click or self.request(action)
        )


def kept(draw: Callable[Concatenate[Context, P], T]) -> Callable[Concatenate[Context, P], T]:
    """Work it out once for a state, a language and a selection."""

    @wraps(draw)
    def recall(context: Context, /, *args: P.args, **named: P.kwargs) -> T:
        key = (draw, context.t.language, context.selection.ids, args, *named.items())
        if key not in context.remembered:
            context.remembered[key] = draw(context, *args, **named)
        return cast(T, context.remembered[key])

    return recall
