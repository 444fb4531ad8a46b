"""Changing the past: rewind to before a step, then play the story forward with the same dice."""

from dataclasses import dataclass, field
from random import Random
from typing import Any

from gm_console.engine.steps import play
from gm_console.engine.timeline import linked_steps, moved, story, undo_stack
from gm_console.rules.answers import FIGURES, Answer
from gm_console.rules.core.command import Command
from gm_console.rules.core.dice import Cup, Thrown
from gm_console.rules.core.modifier import Plan
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.rolling import RollCommand
from gm_console.rules.core.state import GameState
from gm_console.rules.registry import load_command
from gm_console.storage.journal import Journal
from gm_console.storage.records import Step, StepRef


@dataclass
class Rewrite:
    """A new ending for the story."""

    state: GameState
    parent: StepRef | None
    steps: list[Step] = field(default_factory=list)
    plan: Plan | None = None
    dropped: Step | None = None
    """The action that it leaves out."""

    def replay(self, step: Step, commands: list[Command], cup: Cup) -> None:
        played = play(self.state, commands, cup, step.number)
        played.step.amended_by = step.amended_by
        self.state, self.plan = played.state, self.plan or played.plan
        self.steps.append(played.step)


def _rewind(journal: Journal, number: int) -> tuple[Rewrite, list[Step]]:
    """The story as it was before an action, and the steps since then in order."""
    later, parent = [], journal.snapshot.position.head
    for (id, place), step in linked_steps(journal, parent):
        if step.number < number:
            break
        later.append(step)
        parent = (id, place - 1) if place else journal.record(id).parent
        if step.number == number:
            break
    state = moved(journal.snapshot.state, (step.changes for step in later), backwards=True)
    return Rewrite(state, parent), later[::-1]


def amendable(journal: Journal) -> RollCommand:
    """The latest roll, if nothing but its own picks has followed it."""
    roll = journal.snapshot.state.last_roll
    if roll is None:
        raise Refusal("no_roll")
    for step in story(journal):
        commands = [load_command(saved) for saved in step.commands]
        if step.number == roll.action and isinstance(commands[0], RollCommand):
            return commands[0]
        own = [(roll.action, roll.hero)]
        if not all(isinstance(each, Answer) and each.choices == own for each in commands):
            break
    raise Refusal("too_late_to_amend", number=roll.action)


def amend(journal: Journal, words: dict[str, Any], chance: Random | None) -> Rewrite:
    command, roll = amendable(journal), journal.snapshot.state.last_roll
    assert roll
    if strangers := [word for word in words if word not in command.slots()]:
        raise Refusal("unknown_field", name=strangers[0], options=list(command.slots()))
    rewrite, (rolled, *picks) = _rewind(journal, roll.action)
    # What the picks brought, the dice and the table's figures, holds for the new result too.
    thrown: Thrown = {}
    figures: dict[str, int] = {}
    for step in (rolled, *picks):
        thrown |= step.thrown
        figures |= {name: value for name, value in step.commands[0].items() if name in FIGURES}
    command = command.model_copy(update=figures).amended(words, roll.dice)
    rewrite.replay(rolled, [command], Cup(chance, thrown))
    rewrite.steps[0].amended_by = journal.snapshot.next_number
    for step in picks:
        saved = [{k: v for k, v in each.items() if k not in FIGURES} for each in step.commands]
        try:
            rewrite.replay(step, [load_command(each) for each in saved], Cup(chance, thrown))
        except Refusal:
            continue  # A pick that no longer fits is dropped, and any choice waits again.
    return rewrite


def take_back(journal: Journal, number: int, chance: Random | None) -> Rewrite:
    if number >= journal.snapshot.next_number:
        raise Refusal("no_such_action", number=number)
    before, after = _effect_of(journal, number)
    rewrite, later = _rewind(journal, min(before.keys() | after.keys()))
    steps = {step.number: step for step in later}
    rewrite.dropped = after.get(number)
    for each in sorted(before.keys() | after.keys()):
        current, left = steps.pop(each, None), after.get(each)
        if current and current.amended_by and current.amended_by > number:
            raise Refusal("amended_since", number=number, later=current.amended_by)
        if (current is None) != (left is None):
            raise Refusal("not_in_force", number=number)
        if each in before:
            steps[each] = before[each]
    for _, step in sorted(steps.items()):
        commands = [load_command(saved) for saved in step.commands]
        try:
            rewrite.replay(step, commands, Cup(chance, step.thrown))
        except Refusal as cause:
            details = {"later": step.number, "events": step.events, "cause": cause}
            raise Refusal("later_action_depends", number=number, **details) from None
    return rewrite


def _effect_of(journal: Journal, number: int) -> tuple[dict[int, Step], dict[int, Step]]:
    """The steps that an action took out of the story and those that it put in, by number."""
    for step in story(journal):
        if step.number == number:
            return {}, {number: step}
        if step.number < number:
            break
    for id, record in undo_stack(journal):
        if record.number == number and record.kind != "action":
            before, after = _since_fork(journal, record.before.head, record.head(id))
            for each in before.keys() & after.keys():
                old, new = before[each], after[each]
                if (old.commands, old.amended_by) == (new.commands, new.amended_by):
                    del before[each], after[each]
            if before or after:
                return before, after
        if (record.number or 0) <= number:
            break
    raise Refusal("not_in_force", number=number)


def _since_fork(
    journal: Journal, first: StepRef | None, second: StepRef | None
) -> tuple[dict[int, Step], dict[int, Step]]:
    """The steps of two tellings of the story, back to where they are one."""
    chains = [linked_steps(journal, first), linked_steps(journal, second)]
    tips = [next(chain, None) for chain in chains]
    own: tuple[dict[int, Step], dict[int, Step]] = ({}, {})
    while (refs := [tip[0] if tip else (0, 0) for tip in tips])[0] != refs[1]:
        side = int(refs[1] > refs[0])
        if tip := tips[side]:
            own[side][tip[1].number] = tip[1]
        tips[side] = next(chains[side], None)
    return own
