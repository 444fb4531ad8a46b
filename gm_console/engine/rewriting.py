"""Changing the past: rewind to before a step, then play the story forward with the same dice."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from gm_console.engine.replay import Past, Rewrite, check_rules, commands_of, with_identities
from gm_console.engine.timeline import moved, story, undo_stack
from gm_console.rules.answers import FIGURES
from gm_console.rules.core.command import Command
from gm_console.rules.core.dice import Chance, Cup, Thrown
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.rolling import RollCommand
from gm_console.rules.core.state import GameState, Roll
from gm_console.rules.notebook.story import AddStory
from gm_console.rules.registry import load_command
from gm_console.storage.journal import Journal
from gm_console.storage.lineage import Lineage
from gm_console.storage.progress import Progress
from gm_console.storage.records import Step, StepRef

_REWINDING = 0.5
"""The share of the work that reading the history back is taken to be."""


def _backwards(journal: Journal) -> Iterator[tuple[StepRef, Past]]:
    data = journal.now.state.data
    for ref, stored, step in journal.lineage.story(journal.now.position.head):
        after, data = data, moved(data, step.changes, backwards=True)
        yield ref, Past(stored, step, data, after)


def _rewind(journal: Journal, number: int, progress: Progress) -> tuple[Rewrite, list[Past]]:
    """The story as it was before an action, and the steps since then in order."""
    now = journal.now
    rewrite, later = Rewrite(now.state.data, now.position.head), []
    for (id, place), past in _backwards(journal):
        if past.step.number < number:
            break
        progress(_REWINDING * (now.next_number - past.step.number) / (now.next_number - number))
        later.append(past)
        rewrite.data = past.before
        rewrite.parent = (id, place - 1) if place else journal.lineage.record(id).parent
        if past.step.number == number:
            break
    return rewrite, later[::-1]


def _follow(rewrite: Rewrite, past: Past, chance: Chance | None, code: str, number: int) -> None:
    try:
        rewrite.follow(past, chance)
    except Refusal as cause:
        if cause.code == "rules_changed":
            raise
        details = {"later": past.step.number, "events": past.step.reported, "cause": cause}
        raise Refusal(code, number=number, **details) from None


def _is_own_pick(step: Step, roll: Roll) -> bool:
    own = [[roll.action, roll.hero]]
    return bool(step.commands) and all(each.get("choices") == own for each in step.commands)


def is_roll_fresh(journal: Journal) -> bool:
    """Whether nothing but its own picks and lines of story has followed the latest roll."""
    if (roll := journal.now.state.last_roll) is None:
        return False
    other = next(
        (
            step
            for step in story(journal)
            if not _is_own_pick(step, roll) and step.verb != AddStory.verb
        ),
        None,
    )
    return other is not None and other.number == roll.action and bool(other.commands)


def step_in_force(journal: Journal, number: int) -> Step:
    if number >= journal.now.next_number:
        raise Refusal("no_such_action", number=number)
    step = next((step for step in story(journal) if step.number <= number), None)
    if step is None or step.number != number:
        raise Refusal("not_in_force", number=number)
    return step


def correctable(step: Step) -> tuple[int, Command]:
    """The command that a correction is for: the step's roll, or else its first with an amount."""
    commands = list(enumerate(commands_of(step)))
    rolls = [each for each in commands if isinstance(each[1], RollCommand)]
    if found := rolls or [each for each in commands if each[1].amounts()]:
        return found[0]
    raise Refusal("nothing_to_correct", number=step.number)


def amend(
    journal: Journal, number: int, words: dict[str, Any], chance: Chance | None, progress: Progress
) -> Rewrite:
    at, command = correctable(step_in_force(journal, number))
    is_roll = isinstance(command, RollCommand)
    allowed = list(command.slots()) if is_roll else [slot.name for slot in command.amounts()]
    if strangers := [word for word in words if word not in allowed]:
        raise Refusal("unknown_field", name=strangers[0], options=allowed)
    rewrite, (first, *later) = _rewind(journal, number, progress)
    roll = GameState(first.after).last_roll
    roll = roll if is_roll and roll and roll.action == number else None
    picks = [past for past in later if roll and _is_own_pick(past.step, roll)]
    # What the picks brought, the dice and the table's figures, holds for the new result too.
    thrown: Thrown = {}
    for past in (first, *picks):
        check_rules(past)
        thrown |= past.step.thrown
    if isinstance(command, RollCommand):
        given = (each for past in picks for each in past.step.commands[-1].items())
        figures = {name: value for name, value in given if name in FIGURES}
        command = command.with_(**figures).amended(words, roll.dice if roll else None)
    else:
        command = command.corrected(words)
    commands = commands_of(first.step)
    commands[at] = command
    amended = rewrite.play(with_identities(first), commands, Cup(chance, thrown))
    amended.amended_by = journal.now.next_number
    for done, past in enumerate(later):
        progress(_REWINDING + (1 - _REWINDING) * done / len(later))
        if roll and _is_own_pick(past.step, roll):
            _pick_again(rewrite, past.step, Cup(chance, thrown))
        else:
            _follow(rewrite, past, chance, "later_action_forbids", number)
    return rewrite


def _pick_again(rewrite: Rewrite, step: Step, cup: Cup) -> None:
    """A pick that no longer fits the result is dropped, and any choice waits again."""
    saved = [{k: v for k, v in each.items() if k not in FIGURES} for each in step.commands]
    with suppress(Refusal):
        rewrite.play(step, [load_command(each) for each in saved], cup)


def take_back(
    journal: Journal, number: int, chance: Chance | None, progress: Progress
) -> tuple[Rewrite, Step | None]:
    """The story without an action, and the step that it leaves out."""
    if number >= journal.now.next_number:
        raise Refusal("no_such_action", number=number)
    rewrite, later = _rewind(journal, number, progress)
    if later and later[0].step.number == number:
        taken_out: dict[int, Past] = {}
        put_in = {number: later[0].step}
    else:
        taken_out, put_in = _effect_of_rewrite(journal, number, progress)
        rewrite, later = _rewind(journal, min(taken_out.keys() | put_in.keys()), progress)
    steps = {past.step.number: past for past in later}
    for each in sorted(taken_out.keys() | put_in.keys()):
        current = steps.pop(each, None)
        if current and (amender := current.step.amended_by) and amender > number:
            raise Refusal("amended_since", number=number, later=amender)
        if (current is None) != (each not in put_in):
            raise Refusal("not_in_force", number=number)
    for done, (_, past) in enumerate(ahead := sorted((steps | taken_out).items())):
        progress(_REWINDING + (1 - _REWINDING) * done / len(ahead))
        _follow(rewrite, past, chance, "later_action_depends", number)
    return rewrite, put_in.get(number)


def _effect_of_rewrite(
    journal: Journal, number: int, progress: Progress
) -> tuple[dict[int, Past], dict[int, Step]]:
    """The steps that a rewrite took out of the story and those that it put in, by number."""
    for id, record in undo_stack(journal):
        progress(0)
        if record.number == number and record.kind != "action":
            old, new = _since_fork(journal.lineage, record.before.head, record.head(id), progress)
            before, after = ({step.number: step for _, step in own} for own in (old, new))
            for each in before.keys() & after.keys():
                first, second = before[each], after[each]
                if (first.commands, first.amended_by) == (second.commands, second.amended_by):
                    del before[each], after[each]
            if before or after:
                return _as_they_were(journal, record.before.head, old, set(before), progress), after
        if (record.number or 0) <= number:
            break
    raise Refusal("not_in_force", number=number)


StoredSteps = list[tuple[StepRef, Step]]


def _as_they_were(
    journal: Journal, head: StepRef | None, steps: StoredSteps, wanted: set[int], progress: Progress
) -> dict[int, Past]:
    """Some of the latest `steps` of another telling of the story, which ended at `head`."""
    ours, theirs = _since_fork(journal.lineage, journal.now.position.head, head, progress)
    data, found = journal.now.state.data, {}
    for _, step in ours:
        data = moved(data, step.changes, backwards=True)
    for _, step in reversed(theirs):
        data = moved(data, step.changes)
    for stored, step in steps:
        after, data = data, moved(data, step.changes, backwards=True)
        if step.number in wanted:
            found[step.number] = Past(stored, step, data, after)
    return found


def _since_fork(
    lineage: Lineage, first: StepRef | None, second: StepRef | None, progress: Progress
) -> tuple[StoredSteps, StoredSteps]:
    """The steps of two tellings of the story, newest first, back to where they are one."""
    chains = [lineage.story(first), lineage.story(second)]
    tips = [next(chain, None) for chain in chains]
    own: tuple[StoredSteps, StoredSteps] = ([], [])
    while (refs := [tip[0] if tip else (0, 0) for tip in tips])[0] != refs[1]:
        progress(0)
        side = int(refs[1] > refs[0])
        if tip := tips[side]:
            own[side].append(tip[1:])
        tips[side] = next(chains[side], None)
    return own
