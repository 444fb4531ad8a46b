"""Reading the journal as a story: the steps in force, and the history with what was undone."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.core.turn import Event
from gm_console.storage.changes import Change, patched
from gm_console.storage.journal import HistoryMissing, Journal
from gm_console.storage.records import Record, Step, StepRef


@dataclass(frozen=True)
class HistoryItem:
    """One line of the history. One with no number stands for a part that cannot be read."""

    number: int | None
    session: int | None
    verb: str
    events: list[Event]
    undone: bool = False
    at: str = ""


def linked_steps(journal: Journal, ref: StepRef | None) -> Iterator[tuple[StepRef, Step]]:
    """The story backwards from a step. Numbers fall all the way."""
    while ref:
        id, last = ref
        record = journal.record(id)
        if last >= len(record.steps) or (record.parent and record.parent[0] >= id):
            raise journal.missing(id)
        for place in range(last, -1, -1):
            yield (id, place), record.steps[place]
        ref = record.parent


def story(journal: Journal) -> Iterator[Step]:
    return (step for _, step in linked_steps(journal, journal.snapshot.position.head))


def undo_stack(journal: Journal) -> Iterator[tuple[int, Record]]:
    id = journal.snapshot.position.undo
    while id:
        record = journal.record(id)
        if (record.before.undo or 0) >= id:
            raise journal.missing(id)
        yield id, record
        id = record.before.undo


def moved(state: GameState, changes: Iterable[list[Change]], backwards: bool) -> GameState:
    data = state.model_dump(mode="json")
    try:
        for each in changes:
            data = patched(data, each, backwards)
        return GameState.model_validate(data)
    except (LookupError, TypeError, ValueError):
        raise Refusal("history_damaged") from None


class _Cursor:
    """Follows a chain of falling numbers in step with the history, and no further."""

    def __init__(self, chain: Iterator[Step | Record]) -> None:
        self._chain = chain
        self._current: Step | Record | None = None
        self.broken = False

    def at(self, number: int) -> Step | Record | None:
        try:
            while self._current is None or (self._current.number or 0) > number:
                self._current = next(self._chain)
        except StopIteration:
            return None
        except HistoryMissing:
            self.broken = True
            return None
        return self._current if self._current.number == number else None


def history(journal: Journal) -> Iterator[HistoryItem]:
    """Every numbered action, newest first. One still in force reads as it now stands."""
    steps = _Cursor(story(journal))
    stack = _Cursor(record for _, record in undo_stack(journal))
    taken_back = set()
    for record in _records(journal):
        if isinstance(record, HistoryMissing):
            yield HistoryItem(None, None, "", [Event(kind="gap", data=record.details)])
        elif record.number and record.kind == "action" and record.steps:
            step = steps.at(record.number)
            # Beyond a gap it cannot be told what was undone, so nothing is struck through.
            undone = step is None and not steps.broken
            shown = step or record.steps[0]
            verb = record.steps[0].verb
            yield HistoryItem(record.number, shown.session, verb, shown.events, undone, record.at)
        elif record.number:
            undone = stack.at(record.number) is None and not stack.broken
            undone = undone or record.number in taken_back
            if record.kind == "take_back" and not undone:
                taken_back.add(record.target)
            yield HistoryItem(
                record.number, record.session, record.kind, record.events, undone, record.at
            )


def _records(journal: Journal) -> Iterator[Record | HistoryMissing]:
    for _, page in journal.pages():
        if isinstance(page, HistoryMissing):
            yield page
            continue
        for id in reversed(page.records):
            try:
                yield journal.record(id)
            except HistoryMissing as missing:
                yield missing


def session_steps(journal: Journal, session: int, most: int | None = None) -> list[Step | None]:
    """A game session's steps in order, or the latest `most`. `None` marks a gap in the history."""
    steps: list[Step | None] = []
    for step in _readable_story(journal):
        if len(steps) == most or (step and step.verb == "end" and step.session < session):
            break
        if step and step.session > session:
            steps = [each for each in steps if each]
        elif step is None or step.session == session:
            steps.append(step)
    return steps[::-1]


def _readable_story(journal: Journal) -> Iterator[Step | None]:
    """Past a gap, the story goes on from where it stood when the file before the gap ended."""
    head = journal.snapshot.position.head
    while head:
        try:
            yield from (step for _, step in linked_steps(journal, head))
            return
        except HistoryMissing as missing:
            yield None
            head = journal.head_before(missing.number)
