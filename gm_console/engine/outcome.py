"""What an action has done, or in a preview would do."""

from collections.abc import Callable
from dataclasses import dataclass

from gm_console.rules.core.dice import Unrolled
from gm_console.rules.core.event import Event
from gm_console.rules.core.modifier import Plan
from gm_console.rules.core.state import GameState


@dataclass
class Outcome:
    events: list[Event]
    state: GameState
    plan: Plan | None = None
    unrolled: Unrolled | None = None
    """In a preview, the dice at which it stopped."""
    save: Callable[[], object] | None = None
