"""Starting a campaign with another's rules."""

from gm_console.rules.actions.playbook import PLAYBOOK, AddMove, as_fields
from gm_console.rules.core.command import Command
from gm_console.rules.core.house import HOUSE, own_text
from gm_console.rules.core.state import GameState, Settings
from gm_console.rules.house.moves import AddOption, SetMove
from gm_console.rules.house.questions import AddQuestion, DropQuestion
from gm_console.rules.house.settings import Rule


def rules_like(state: GameState) -> list[Command]:
    """The commands that give a new campaign the same settings, moves, questions and options."""
    house, usual = HOUSE.of(state), Settings()
    changed = ((name, value) for name, value in state.settings if value != getattr(usual, name))
    commands: list[Command] = [Rule(setting=name, value=str(value)) for name, value in changed]
    for id, own in house.moves.items():
        given = dict(own) | {"questions": "; ".join(own.questions)}
        commands.append(SetMove(move=id, **{name: each for name, each in given.items() if each}))
    commands += [AddMove(**as_fields(move, "en"), is_copied=True) for move in PLAYBOOK.of(state)]
    commands += [DropQuestion(name=key) for key in house.dropped]
    commands += [
        AddQuestion(name=own_text(each.key) or each.key, text=each.text, shared=each.shared)
        for each in house.written
    ]
    options = ((move, text) for move, texts in house.options.items() for text in texts)
    return commands + [AddOption(move=move, text=text) for move, text in options]
