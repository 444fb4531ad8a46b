"""What pages, panes and side screens are given: the state, a dry run and the history, to read."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial, wraps
from itertools import islice, tee
from typing import TYPE_CHECKING, Any, Concatenate, Literal, ParamSpec, Protocol, TypeVar, cast

from gm_console.engine.campaign import Campaign
from gm_console.engine.chronicle import Deed
from gm_console.engine.digest import Digest, digest, events_of
from gm_console.engine.links import Binder
from gm_console.engine.outcome import Outcome
from gm_console.engine.rewriting import correctable
from gm_console.engine.timeline import HistoryItem
from gm_console.intake.dispatch import submit
from gm_console.language.completion import Completion, complete
from gm_console.language.parser import parse
from gm_console.language.suggestions import suggestions
from gm_console.rules.core.characters import Ally, Carrier, Fighter, Foe, Hero
from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event
from gm_console.rules.core.facet import Data, Facet
from gm_console.rules.core.fields import Words
from gm_console.rules.core.pack import Packed
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.rolling import RollCommand
from gm_console.rules.core.state import GameState
from gm_console.rules.core.tables import Table
from gm_console.rules.notebook.story import AddStory
from gm_console.storage.drafts import Draft
from gm_console.storage.records import Step
from gm_console.text.catalogue import Wording
from gm_console.text.house import speak_for
from gm_console.ui.drawing.offers import Offer, digit_of
from gm_console.ui.drawing.spans import Line, key_chip
from gm_console.ui.entries import Entries, EntryStore
from gm_console.ui.keymap import MENU, Keymap
from gm_console.ui.requests import Presets, Request
from gm_console.ui.selection import Selection

if TYPE_CHECKING:  # With the phones off, nothing of them is loaded.
    from gm_console.phones.hosting import Phones

P = ParamSpec("P")
T = TypeVar("T")
_LATELY = 6
_READING_SECONDS = 0.03
_MOST_KEPT = 512
_DIGEST_STEPS = 1000
"""Several evenings' worth. It keeps a game session that was never ended from slowing the desk."""


class Features(Protocol):
    """What the parts of the game have registered, for a page that shows them all."""

    saved_models: Sequence[type[Entries]]
    procedures: Sequence[type[Command]]
    tabs: dict[str, Callable[["Context"], Any]]

    def form(self, context: "Context", command: type[Command], presets: Presets) -> object: ...

    def related(self, command: type[Command]) -> Sequence[type[Command]]: ...

    def waiting(self, context: "Context") -> list[Offer]: ...

    def suggested(self, context: "Context") -> list[Offer | None]: ...


def kept(
    *facets: Facet[Any],
) -> Callable[[Callable[Concatenate["Context", P], T]], Callable[Concatenate["Context", P], T]]:
    """Work it out once for each state and selection.

    If it names the only facets that it reads, it lasts until one of those or the language changes.
    """

    def keeping(work: Callable[Concatenate["Context", P], T]) -> Any:
        @wraps(work)
        def recall(context: "Context", /, *args: P.args, **named: P.kwargs) -> T:
            key = (work, () if facets else context.selection.ids, args, *named.items())
            return context.remembered(key, lambda: work(context, *args, **named), facets)

        return recall

    return keeping


class Context:
    def __init__(self, campaign: Campaign, t: Wording, keymap: Keymap, features: Features) -> None:
        self._campaign, self.name = campaign, campaign.name
        self.t, self.keymap, self.features = t, keymap, features
        speak_for(t, lambda: campaign.state)
        self.selection = Selection()
        self.entries = EntryStore(campaign.drafts, features.saved_models)
        self.phones: Phones | None = None
        self.focus: Literal["dashboard", "buttons", "text"] = "dashboard"
        """What has the keys. Among buttons a letter is still a key, but Space is not."""
        self.wants_more_history = False
        """Whether the last frame showed only as much of the history as was read in time."""
        self._kept: dict[Hashable, tuple[Any, Data]] = {}
        self.forget()
        self.refresh(campaign.notices)

    def refresh(self, notices: list[Event]) -> None:
        """After an action, or anything else that may have changed the save."""
        self.notices = notices
        self.problems = [*filter(None, [self.keymap.problem]), *self._campaign.packs.problems()]
        self._recent, data = self.history(), self.state.data
        self._kept = {
            key: (value, read)
            for key, (value, read) in self._kept.items()
            if read and all(data[name] is was for name, was in read.items())
        }

    def forget(self) -> None:
        """Drop all that was worked out."""
        self._campaign.language = self.t.language
        self._kept.clear()

    def remembered(
        self, key: Hashable, work: Callable[[], T], facets: Sequence[Facet[Any]] = ()
    ) -> T:
        if key not in self._kept:
            if len(self._kept) > _MOST_KEPT:
                self._kept.clear()
            self._kept[key] = work(), {each.name: self.state.data[each.name] for each in facets}
        return cast(T, self._kept[key][0])

    @property
    def state(self) -> GameState:
        return self._campaign.state

    @property
    def selected(self) -> Fighter | None:
        return self.selection.latest_of(self.state.fighters)

    @property
    def hero(self) -> Hero | None:
        """The hero selected last, even if a foe has been selected since; or a selected ally's."""
        if isinstance(selected := self.selected, Ally):
            return self.state.hero(selected.keeper)
        return self.selection.latest_of(self.state.heroes)

    @property
    def foe(self) -> Foe | None:
        """One who lurks or has given up is meant only while selected."""
        if isinstance(selected := self.selected, Foe) and selected.status not in ("dead", "fled"):
            return selected
        fighting = [foe for foe in self.state.foes if foe.status == "alive" and not foe.lurking]
        return self.selection.latest_of(fighting)

    @property
    def drafts(self) -> list[Draft]:
        return self.remembered("drafts", self._campaign.drafts.all)

    @property
    def binder(self) -> Binder:
        return self.remembered("binder", lambda: Binder(self.state, self._campaign.texts))

    def dry_run(self, commands: Sequence[Command]) -> Outcome | Refusal:
        def run() -> Outcome | Refusal:
            try:
                return submit(self._campaign, *commands, dry_run=True)
            except Refusal as refusal:
                return refusal

        return self.remembered(repr(commands), run)

    def parse(self, line: str) -> Command:
        return self.remembered((parse, line), partial(parse, line, self._campaign))

    def library(self) -> Packed:
        return self._campaign.library()

    def installed_tables(self) -> Iterator[tuple[Table, str]]:
        return self._campaign.packs.installed_tables()

    def suggestions(self, spec: Words, hero: Carrier | None, typed: str = "") -> list[str]:
        work = partial(suggestions, self._campaign, self.t, spec, hero, typed)
        return self.remembered((spec, hero and hero.id, typed), work)

    def completions(self, line: str) -> list[Completion]:
        return self.remembered((complete, line), partial(complete, line, self._campaign, self.t))

    def history(self) -> Iterator[HistoryItem]:
        return self._campaign.history()

    def recent(self) -> Iterator[HistoryItem]:
        """The same, for reading only its first few, which are kept until the next action."""
        self._recent, own = tee(self._recent)
        return own

    def lately(self) -> list[list[Event]]:
        """The events of the last few actions that stand, the newest first.

        A line of story is left out, so that the desk is as it was after one.
        """
        items = (item for item in self.recent() if item.verb != AddStory.verb)
        return [item.events for item in islice(items, _LATELY) if not item.undone] or [[]]

    def deeds(self, reads_on: bool = True) -> tuple[list[Deed], bool]:
        """The story as far back as can be read for one frame, and whether that is all of it."""
        chronicle = self._campaign.chronicle
        deeds = chronicle.read(_READING_SECONDS if reads_on else 0)
        self.wants_more_history |= reads_on and not chronicle.is_whole
        return deeds, chronicle.is_whole

    def step(self, number: int | None) -> Step:
        """An action that is in force. With no number, it is the latest roll."""
        return self.remembered(("step", number), partial(self._campaign.step, number))

    def fresh_roll(self) -> RollCommand | None:
        """The latest roll, if nothing but its own picks has followed it."""
        if not self.remembered("is fresh", self._campaign.is_roll_fresh):
            return None
        command = correctable(self.step(None))[1]
        return command if isinstance(command, RollCommand) else None

    def latest_steps(self, session: int, most: int) -> list[Step]:
        return [step for step in self._campaign.session_steps(session, most) if step]

    def digest(self, session: int) -> Digest:
        def read() -> Digest:
            steps = self._campaign.session_steps(session, _DIGEST_STEPS)
            return digest(events_of(steps), self.state)

        return self.remembered((digest, session), read)

    def sent(self) -> dict[tuple[str, str], Any]:
        """What players have suggested, by hero and slot, the oldest first."""
        return self.phones.waiting if self.phones else {}

    def request(self, action: str) -> Request:
        request = self.keymap.actions[action].request
        assert request
        return request

    def key_of(self, action: str) -> str:
        """What to press for an action, where the keys now are."""
        is_typed_here = self.focus == "text" or (action == MENU and self.focus == "buttons")
        return self.keymap.shown(self.t, action, amid_text=is_typed_here)

    def key_for(self, number: int) -> str:
        """The way to one of the menu's digits."""
        return self.key_of(MENU) + digit_of(number)

    def chip(self, action: str, label: str) -> Line:
        return key_chip(self.key_of(action), label, self.request(action))
