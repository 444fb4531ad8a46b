"""Playing commands as one step of the story."""

from collections.abc import Sequence
from dataclasses import dataclass

from gm_console.rules.core.command import Command, Library, apply
from gm_console.rules.core.dice import Cup, Unrolled
from gm_console.rules.core.event import Event
from gm_console.rules.core.identities import Identities
from gm_console.rules.core.modifier import Plan
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.core.turn import Turn
from gm_console.storage.changes import diff
from gm_console.storage.records import Step


class Paused(Exception):
    """A dry run got as far as it can without dice."""

    def __init__(self, turn: Turn, unrolled: Unrolled) -> None:
        super().__init__()
        self.turn, self.unrolled = turn, unrolled


@dataclass
class Played:
    step: Step
    events: list[Event]
    state: GameState
    plan: Plan | None
    commands: list[Command]


def play(
    state: GameState,
    commands: Sequence[Command],
    cup: Cup,
    number: int,
    library: Library | None = None,
    earlier: Step | None = None,
) -> Played:
    """Without a library the commands are taken as already pinned, as they are in a replay.

    `earlier` is the step that this one replaces. One of an older format leaves alone the facets,
    and makes none of the events, that it is `unaware_of`.
    """
    unaware_of = earlier.unaware_of if earlier else []
    identities = Identities(number, earlier.identities if earlier else None)
    turn = Turn(
        state.working_copy(), cup, identities, makes_known=bool(earlier and earlier.makes_known)
    )
    played = []
    for at, command in enumerate(commands):
        try:
            if library:
                command = command.pinned(turn.state, library).drawn(turn, library)
            played.append(command)
            apply(turn, command)
        except Unrolled as unrolled:
            raise Paused(turn, unrolled) from None
        except Refusal as refusal:
            refusal.details.setdefault("command_at", at)
            raise
    changed = {name: data for name, data in turn.state.changed().items() if name not in unaware_of}
    events, before = (
        [each for each in turn.events if each.kind not in unaware_of],
        state.working_copy(),
    )
    session = before.latest_played if all(c.wraps_up for c in played) else before.session
    step = Step(
        number=number,
        session=session,
        commands=[command.dump() for command in played],
        events=[event.dump() for event in events],
        changes=diff(state.data, state.data | changed),
        thrown=cup.thrown,
        touched=sorted({*turn.state.opened, *before.opened}),
        identities=identities.kept,
        unaware_of=unaware_of,
        makes_known=turn.makes_known,
    )
    return Played(step, events, state.settled(changed), turn.plan, played)
