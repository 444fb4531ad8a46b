"""Playing commands as one step of the story."""

from collections.abc import Sequence
from dataclasses import dataclass

from gm_console.rules.core.command import Command, Library, apply, begin
from gm_console.rules.core.dice import Cup, Unrolled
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
    state: GameState
    plan: Plan | None


def play(
    state: GameState,
    commands: Sequence[Command],
    cup: Cup,
    number: int,
    library: Library | None = None,
) -> Played:
    """Without a library the commands are taken as already pinned, as they are in a replay."""
    turn = begin(state, cup, number)
    played = []
    for place, command in enumerate(commands):
        try:
            played.append(command.pinned(turn.state, library) if library else command)
            apply(turn, played[-1])
        except Unrolled as unrolled:
            raise Paused(turn, unrolled) from None
        except Refusal as refusal:
            refusal.details.setdefault("place", place)
            raise
    step = Step(
        number=number,
        session=state.latest_played if all(c.wraps_up for c in played) else state.session,
        commands=[command.dump() for command in played],
        events=turn.events,
        changes=diff(state.model_dump(mode="json"), turn.state.model_dump(mode="json")),
        thrown=cup.thrown,
    )
    # Checking here means that no state is ever saved which could not be opened again.
    return Played(step, turn.state.checked_copy(), turn.plan)
