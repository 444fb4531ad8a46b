"""The table of moves. The parser, the Moves tab, the palette and the reference all read it."""

from dataclasses import dataclass
from typing import Literal

from gm_console.rules.actions import basic
from gm_console.rules.combat import death, fight
from gm_console.rules.core.base import Stat
from gm_console.rules.core.command import Command
from gm_console.rules.downtime import feast, recover, session
from gm_console.rules.gear import goods
from gm_console.rules.heroes import animal
from gm_console.rules.people import bond_moves
from gm_console.rules.road import camp, days, journey, morning, parting, watch


@dataclass(frozen=True)
class Move:
    id: str
    """Also the move's table in the `moves` catalogue."""
    family: Literal["basic", "additional", "bond", "otherworldly"]
    topic: str
    """Where its commands stand in the help and in the history's filter."""
    commands: tuple[type[Command], ...] = ()
    """The first is the move itself. A move with none is a word of another move's roll."""

    @property
    def stat(self) -> Stat | None:
        """The one that the game has it roll, if that is always the same."""
        return getattr(self.commands[0], "rolls", None) if self.commands else None


MOVES = (
    Move("defy", "basic", "moves", (basic.Defy,)),
    Move("fight", "basic", "moves", (fight.Fight,)),
    Move("recall", "basic", "moves", (basic.Recall,)),
    Move("parley", "basic", "moves", (basic.Parley,)),
    Move("assess", "basic", "moves", (basic.Assess,)),
    Move("aid", "basic", "moves", (basic.Aid,)),
    Move("interfere", "basic", "moves", (basic.Interfere,)),
    Move("bag", "additional", "gear", (goods.FromTheBag,)),
    Move("load", "additional", "gear", (goods.HeavyLoad,)),
    Move(
        "camp",
        "additional",
        "road",
        (camp.MakeCamp, camp.JoinCamp, morning.BreakCamp, morning.Night),
    ),
    Move("watch", "additional", "road", (watch.Watch, watch.SetWatches)),
    Move(
        "journey",
        "additional",
        "road",
        (
            journey.SetOut,
            days.NextDay,
            journey.Delay,
            days.Arrive,
            parting.Stop,
            parting.Leave,
            parting.Follow,
        ),
    ),
    Move("end", "additional", "downtime", (session.EndSession,)),
    Move("levelup", "additional", "downtime", (session.LevelUp,)),
    Move("trade", "additional", "gear", (goods.Trade, goods.Buy, goods.Sell)),
    Move("recover", "additional", "downtime", (recover.Recover,)),
    Move("feast", "additional", "downtime", (feast.HoldFeast,)),
    Move("forge", "bond", "bonds", (bond_moves.Forge,)),
    Move("pull", "bond", "bonds"),
    Move("test", "bond", "bonds", (bond_moves.StrainBond,)),
    Move("fate", "otherworldly", "moves"),
    Move("breath", "otherworldly", "health", (death.DeathsBreath,)),
    Move("spirit", "otherworldly", "road", (journey.SetOut,)),
    Move("shift", "otherworldly", "moves", (animal.Shift, animal.Revert)),
    Move("humanity", "otherworldly", "moves", (animal.KeepHumanity,)),
)

MOVE_COMMANDS = {command.verb: command for move in MOVES for command in move.commands}
