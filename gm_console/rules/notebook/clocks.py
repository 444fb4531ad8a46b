"""Progress clocks."""

from typing import Annotated, ClassVar, Self

from pydantic import NonNegativeInt, PositiveInt

from gm_console.rules.core import limits
from gm_console.rules.core.base import Model
from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event
from gm_console.rules.core.facet import Facet
from gm_console.rules.core.fields import Name, Number, Signed, Switch, Words
from gm_console.rules.core.names import find, fold, named
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.turn import Turn

ClockName = Annotated[str, Words(is_name=True, source="clocks")]


class Clock(Model):
    name: str
    size: PositiveInt
    filled: NonNegativeInt = 0
    secret: bool = False


CLOCKS = Facet[list[Clock]]("clocks", list[Clock], [])


class ClockEvent(Event):
    name: str
    size: int
    filled: int
    secret: bool

    @classmethod
    def of(cls, clock: Clock) -> Self:
        return cls(name=clock.name, size=clock.size, filled=clock.filled, secret=clock.secret)

    @property
    def about(self) -> list[str]:
        return [f"clock {fold(self.name)}"]


_FACE = "name size filled secret"


class ClockAdded(ClockEvent, kind="clock_added", section="open", public=_FACE):
    pass


class ClockTicked(ClockEvent, kind="clock", section="open", public=_FACE):
    pass


class ClockFull(ClockEvent, kind="clock_full", tone="bad", section="open", public=_FACE):
    pass


class ClockRevealed(ClockEvent, kind="clock_revealed", section="open", public=_FACE):
    pass


class ClockDropped(ClockEvent, kind="clock_dropped"):
    @property
    def ends(self) -> list[str]:
        return self.about


class AddClock(Command):
    verb = "clock add"
    positional = ("name",)
    is_play = False

    name: Name
    size: Annotated[int, Number(1, limits.CLOCK)] = 6
    secret: Switch = False

    def apply(self, turn: Turn) -> None:
        if taken := named(CLOCKS.of(turn.state), self.name):
            raise Refusal("name_taken", field="name", name=taken.name)
        CLOCKS.of(turn.state).append(clock := Clock(**self.model_dump()))
        turn.say(ClockAdded.of(clock))


class ClockCommand(Command):
    positional: ClassVar[tuple[str, ...]] = ("name",)
    is_play = False

    name: ClockName

    def clock(self, turn: Turn) -> Clock:
        return find(CLOCKS.of(turn.state), self.name, "clock")


class Tick(ClockCommand):
    verb = "tick"
    positional = ("name", "change")

    change: Signed = 1

    def apply(self, turn: Turn) -> None:
        clock = self.clock(turn)
        clock.filled = max(0, min(clock.size, clock.filled + self.change))
        turn.say((ClockFull if clock.filled == clock.size else ClockTicked).of(clock))


class RevealClock(ClockCommand):
    verb = "clock reveal"

    def apply(self, turn: Turn) -> None:
        clock = self.clock(turn)
        clock.secret = False
        turn.say(ClockRevealed.of(clock))


class DropClock(ClockCommand):
    verb = "clock drop"

    def apply(self, turn: Turn) -> None:
        CLOCKS.of(turn.state).remove(clock := self.clock(turn))
        turn.say(ClockDropped.of(clock))
