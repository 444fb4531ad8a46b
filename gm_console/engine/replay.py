"""Playing recorded steps again on a past that has changed, without changing them unasked.

The rules may not be the ones that a step was first played by. So a step that the change does not
reach keeps its recorded result. One that it reaches is played again only if today's rules, on the
old past, give what was recorded.
"""

from dataclasses import dataclass, field

from gm_console.engine.steps import Paused, Played, play
from gm_console.rules.core.command import Command
from gm_console.rules.core.dice import Chance, Cup
from gm_console.rules.core.event import Event
from gm_console.rules.core.facet import FACETS, Data
from gm_console.rules.core.modifier import Plan
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.registry import load_command
from gm_console.storage.changes import Change, Misfit, diff, patched
from gm_console.storage.records import Step, StepRef


@dataclass(frozen=True)
class Past:
    """A step, with the state as it was on either side of it."""

    stored: StepRef
    step: Step
    before: Data
    after: Data


@dataclass
class Rewrite:
    """A new ending for the story."""

    data: Data
    parent: StepRef | None
    steps: list[Step | StepRef] = field(default_factory=list)
    plan: Plan | None = None

    def play(self, step: Step, commands: list[Command], cup: Cup) -> Step:
        """Put other commands in a step's place."""
        return self._take(step, _played(self.data, step, commands, cup))

    def follow(self, past: Past, chance: Chance | None) -> None:
        """Go on with a step as it was. Raises a `Refusal` if it would not hold."""
        step = past.step
        differing = {
            name: data for name, data in self.data.items() if _differ(data, past.before[name])
        }
        if not differing or (
            step.touched is not None and differing.keys().isdisjoint(step.touched)
        ):
            self._keep(past, past.after | differing)
        elif not step.commands:  # A restored checkpoint gives the same state whatever came before.
            self.steps.append(step.model_copy(update={"changes": diff(self.data, past.after)}))
            self.data = past.after
        else:
            self._play_again(past, chance)

    def _play_again(self, past: Past, chance: Chance | None) -> None:
        step = with_identities(past)
        try:
            commands = commands_of(step)
            again = _played(self.data, step, commands, Cup(chance, step.thrown))
        except Refusal:
            check_rules(past)
            raise
        if (again.step.changes, again.step.events) == (step.changes, step.events):
            self._keep(past, again.state.data)
            return
        trial = _tried(past)
        if trial and _gives_recorded(trial, past):
            self._take(step, again)
        elif trial and _effect(self.data, again) == _effect(past.before, trial):
            # The rule has changed, but the new past makes no difference to this step.
            try:
                self._keep(past, patched(self.data, step.changes))
            except Misfit:
                raise _rules_changed(step) from None
        else:
            raise _rules_changed(step)

    def _keep(self, past: Past, data: Data) -> None:
        self.steps.append(past.stored)
        self.data = data

    def _take(self, step: Step, played: Played) -> Step:
        played.step.amended_by = step.amended_by
        self.data, self.plan = played.state.data, self.plan or played.plan
        self.steps.append(played.step)
        return played.step


def _played(data: Data, step: Step, commands: list[Command], cup: Cup) -> Played:
    return play(GameState(data), commands, cup, step.number, earlier=step)


def with_identities(past: Past) -> Step:
    """Steps of older formats have no identities. Playing one on its own past finds them."""
    step = past.step
    if step.identities or "identities" not in step.unaware_of or not (trial := _tried(past)):
        return step
    return step.model_copy(update={"identities": trial.step.identities})


def commands_of(step: Step) -> list[Command]:
    try:
        return [load_command(saved) for saved in step.commands]
    except (ValueError, Refusal):
        raise _rules_changed(step) from None


def check_rules(past: Past) -> None:
    """Refuse unless today's rules give the step's recorded result."""
    if not ((trial := _tried(past)) and _gives_recorded(trial, past)):
        raise _rules_changed(past.step)


def _rules_changed(step: Step) -> Refusal:
    return Refusal("rules_changed", later=step.number, events=step.reported)


def _tried(past: Past) -> Played | None:
    step = past.step
    try:
        return _played(past.before, step, commands_of(step), Cup(None, step.thrown))
    except (Refusal, Paused, ValueError):
        return None


def _gives_recorded(trial: Played, past: Past) -> bool:
    differences = _differences(trial.state.data, past.after)
    return all(path[-1] in past.step.unaware_of for path, *_ in differences)


def _effect(before: Data, played: Played) -> tuple[list[Change], list[Event]]:
    return _differences(before, played.state.data), played.events


def _differ(first: object, second: object) -> bool:
    return first is not second and first != second


def _differences(first: Data, second: Data) -> list[Change]:
    """Data from an older format may lack what is now written out as a default."""
    names = [name for name in first if _differ(first[name], second[name])]
    old, new = (
        {name: FACETS[name].checked(data[name]) for name in names} for data in (first, second)
    )
    return diff(old, new)
