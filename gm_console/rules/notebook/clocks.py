"""Progress clocks."""

from typing import Annotated, ClassVar

from gm_console.rules.core import limits
from gm_console.rules.core.command import Command
from gm_console.rules.core.fields import Name, Number, Signed, Switch, Words
from gm_console.rules.core.names import find, named
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import Clock
from gm_console.rules.core.turn import Turn

ClockName = Annotated[str, Words(is_name=True, source="clocks")]


class AddClock(Command):
    verb = "clock add"
    positional = ("name",)
    is_play = False

    name: Name
    size: Annotated[int, Number(1, limits.CLOCK)] = 6
    secret: Switch = False

    def apply(self, turn: Turn) -> None:
        if taken := named(turn.state.clocks, self.name):
            raise Refusal("name_taken", field="name", name=taken.name)
        turn.state.clocks.append(clock := Clock(**self.model_dump()))
        turn.say("clock_added", **clock.model_dump())


class ClockCommand(Command):
    positional: ClassVar[tuple[str, ...]] = ("name",)
    is_play = False

    name: ClockName

    def clock(self, turn: Turn) -> Clock:
        return find(turn.state.clocks, self.name, "clock")


class Tick(ClockCommand):
    verb = "tick"
    positional = ("name", "change")

    change: Signed = 1

    def apply(self, turn: Turn) -> None:
        clock = self.clock(turn)
        clock.filled = max(0, min(clock.size, clock.filled + self.change))
        turn.say("clock_full" if clock.filled == clock.size else "clock", **clock.model_dump())


class RevealClock(ClockCommand):
    verb = "clock reveal"

    def apply(self, turn: Turn) -> None:
        clock = self.clock(turn)
        clock.secret = False
        turn.say("clock_revealed", **clock.model_dump())


class DropClock(ClockCommand):
    verb = "clock drop"

    def apply(self, turn: Turn) -> None:
        turn.state.clocks.remove(clock := self.clock(turn))
        turn.say("clock_dropped", **clock.model_dump())
