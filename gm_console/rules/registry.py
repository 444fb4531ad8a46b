"""Every command of the rules, by verb and by topic."""

from typing import Any

from gm_console.rules import answers
from gm_console.rules.actions import free, playbook
from gm_console.rules.combat import defeat, foes, health, loot, marks, staging
from gm_console.rules.core.command import Command
from gm_console.rules.files import filing
from gm_console.rules.gear import belongings
from gm_console.rules.heroes import pools, sheet
from gm_console.rules.house import moves as house_moves
from gm_console.rules.house import questions, settings
from gm_console.rules.improvising import draws, own_tables
from gm_console.rules.moves import MOVES
from gm_console.rules.notebook import clocks, notes, owed, pictures, story, writing
from gm_console.rules.people import allies, ally_moves, bonds, cast
from gm_console.rules.road import almanac, places, provisions, reminders

_BESIDE_THE_MOVES: dict[str, tuple[type[Command], ...]] = {
    "moves": (playbook.UseMove, free.FreeRoll, free.RollDice, answers.Pick, answers.Dismiss),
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
        belongings.Supplies,
        belongings.Silver,
        belongings.Give,
        belongings.AddItem,
        belongings.DropItem,
        belongings.Wield,
        belongings.Armor,
    ),
    "road": (provisions.Share, provisions.Provision, provisions.AddStash),
    "world": (
        almanac.SetDate,
        almanac.Weather,
        reminders.Remind,
        reminders.DropReminder,
        places.At,
        places.AddPlace,
        places.AddRoad,
        places.RenamePlace,
        places.DropPlace,
    ),
    "downtime": (),
    "bonds": (
        bonds.WriteBond,
        bonds.Relate,
        bonds.Rebond,
        cast.AddNpc,
        cast.AddCommunity,
        cast.Meet,
    ),
    "allies": (allies.AddAlly, ally_moves.Order, ally_moves.Pay, allies.DropAlly),
    "foes": (
        foes.AddFoe,
        defeat.MakeFoeMove,
        defeat.Flee,
        defeat.Yield,
        defeat.Capture,
        foes.Spare,
        foes.ClearFoes,
        marks.Mark,
        marks.Unmark,
        loot.Loot,
    ),
    "prep": (
        staging.AddScene,
        staging.ChangeScene,
        staging.StartScene,
        staging.DropScene,
        draws.Draw,
        draws.NewNpc,
        own_tables.DropTable,
        playbook.AddMove,
        playbook.DropMove,
    ),
    "sheet": (
        sheet.AddHero,
        sheet.Set,
        sheet.Away,
        sheet.Back,
        cast.Rename,
        cast.Remove,
        pools.Xp,
        pools.Fate,
        pools.Forward,
        pools.Ongoing,
        pools.ChangeCounter,
        pools.Learn,
        pools.Forget,
    ),
    "house": (
        settings.Rule,
        house_moves.SetMove,
        house_moves.ResetMove,
        questions.AddQuestion,
        questions.DropQuestion,
        house_moves.AddOption,
        house_moves.DropOption,
    ),
    "cards": (
        writing.EditCard,
        writing.Write,
        writing.AddPage,
        writing.Hide,
        writing.Reveal,
        writing.HideText,
        pictures.SetPicture,
        pictures.Display,
        filing.FileNotes,
    ),
    "notes": (
        story.AddStory,
        story.Wish,
        story.Retell,
        notes.AddNote,
        notes.Reword,
        notes.Pin,
        notes.Unpin,
        notes.TellNote,
        notes.Retire,
        owed.Settle,
        clocks.AddClock,
        clocks.Tick,
        clocks.RevealClock,
        clocks.HideClock,
        clocks.DropClock,
    ),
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
    return COMMANDS[values.pop("verb")](**values)
