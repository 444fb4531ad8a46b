"""The tutor in progress: which lesson is open, and what ends it."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from gm_console.engine.campaign import Campaign
from gm_console.intake.tutor import HEROES, LESSONS, Lesson, set_table
from gm_console.rules.core.event import Event
from gm_console.rules.core.state import GameState
from gm_console.storage.atomic import refusing
from gm_console.storage.preferences import Preferences
from gm_console.text.catalogue import Wording


class Tutor:
    """Only the lesson's number is kept. Its campaign lies outside the saves, and is thrown away."""

    total = len(LESSONS)

    def __init__(self, preferences: Preferences, t: Wording, at: int | None = None) -> None:
        """Without `at`, it goes on where it was left."""
        self._preferences, ids = preferences, [each.id for each in LESSONS]
        left_at = preferences.get("lesson")
        self.at = at if at is not None else ids.index(left_at) if left_at in ids else 0
        self.just_done: Lesson | None = None
        with refusing("cannot_save", Path()):
            self._folder = TemporaryDirectory(prefix="gm-console-", ignore_cleanup_errors=True)
        self.campaign = Campaign(*set_table(Path(self._folder.name), t, self.at))
        self._remember()

    @property
    def lesson(self) -> Lesson | None:
        """`None` after the last."""
        return LESSONS[self.at] if self.at < self.total else None

    def is_stuck(self, state: GameState) -> bool:
        """Whether play has gone where the open lesson cannot be done."""
        is_whole = sum(hero.status == "alive" for hero in state.heroes) >= HEROES
        return bool(self.lesson and not (is_whole and self.lesson.is_possible(state)))

    def after_skipping(self, state: GameState) -> int:
        """The next lesson; or this one again if it cannot be done; or the first after the end."""
        return self.at if self.is_stuck(state) else (self.at + 1) % (self.total + 1)

    def hear(self, events: Iterable[Event]) -> None:
        if self.lesson and any(map(self.lesson.is_done_by, events)):
            self._go_on()

    def hear_menu(self) -> None:
        if self.lesson and self.lesson.id == "menu":
            self._go_on()

    def close(self) -> None:
        self._folder.cleanup()

    def _go_on(self) -> None:
        self.just_done, self.at = self.lesson, self.at + 1
        self._remember()

    def _remember(self) -> None:
        self._preferences.set("lesson", self.lesson.id if self.lesson else "")
