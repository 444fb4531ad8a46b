"""Every command of the rules, by verb and by topic."""

from typing import Any

from gm_console.rules import answers
from gm_console.rules.command import Command
from gm_console.rules.move_table import MOVES
from gm_console.rules.moves import free
from gm_console.rules.sheet import bonds, cast, gear, health, heroes, house_rules, notes, pools

_BESIDE_THE_MOVES: dict[str, tuple[type[Command], ...]] = {
    "moves": (free.FreeRoll, free.RollDice, answers.Pick, answers.Dismiss),
    "health": (
        health.Hit,
        health.Heal,
        health.Injure,
        health.Cure,
        health.Scar,
        health.Kill,
        health.Revive,
    ),
    "gear": (
        gear.Supplies,
        gear.Silver,
        gear.Give,
        gear.AddItem,
        gear.DropItem,
        gear.Wield,
        gear.Armor,
    ),
    "road": (),
    "downtime": (),
    "bonds": (bonds.WriteBond, bonds.Relate, bonds.Rebond, cast.AddNpc, cast.AddCommunity),
    "foes": (cast.AddFoe, cast.Spare, cast.ClearFoes),
    "sheet": (
        heroes.AddHero,
        heroes.Set,
        heroes.Away,
        heroes.Back,
        cast.Rename,
        cast.Remove,
        pools.Xp,
        pools.Fate,
        pools.Forward,
        pools.Ongoing,
        pools.ChangeCounter,
        pools.Learn,
        pools.Forget,
        house_rules.Rule,
    ),
    "notes": (notes.AddNote, notes.AddClock, notes.Tick, notes.RevealClock, notes.DropClock),
}

TOPICS: dict[str, dict[str, type[Command]]] = {
    topic: {
        command.verb: command
        for command in (*(c for move in MOVES if move.topic == topic for c in move.commands), *rest)
    }
    for topic, rest in _BESIDE_THE_MOVES.items()
}
COMMANDS = {verb: command for commands in TOPICS.values() for verb, command in commands.items()}


def load_command(saved: dict[str, Any]) -> Command:
    """The reverse of `Command.dump`."""
    values = dict(saved)
    return COMMANDS[values.pop("verb")].model_validate(values)
