"""Reading the journal as a story: the steps in force, and the history with what was undone."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from gm_console.engine.dating import Dater, StepBegins
from gm_console.engine.events import Gap
from gm_console.rules.core.event import Event, load_event
from gm_console.rules.core.facet import Data
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.core.time import Today
from gm_console.storage.changes import Change, Misfit, patched
from gm_console.storage.journal import Journal
from gm_console.storage.lineage import HistoryMissing, Lineage
from gm_console.storage.progress import Progress, unwatched
from gm_console.storage.records import Record, Step, StepRef, file_of


@dataclass(frozen=True)
class HistoryItem:
    """One line of the history. One with no number stands for a part that cannot be read."""

    number: int | None
    session: int | None
    verb: str
    events: list[Event]
    undone: bool = False
    at: str = ""
    today: Today | None = None
    answers: Sequence[str] = ()
    step: Step | None = None


def story(journal: Journal) -> Iterator[Step]:
    return (step for *_, step in journal.lineage.story(journal.now.position.head))


def undo_stack(journal: Journal) -> Iterator[tuple[int, Record]]:
    id = journal.now.position.undo
    while id:
        record = journal.lineage.record(id)
        if (record.before.undo or 0) >= id:
            raise HistoryMissing(file_of(id))
        yield id, record
        id = record.before.undo


def moved(data: Data, changes: Sequence[Change], backwards: bool = False) -> Data:
    try:
        return patched(data, changes, backwards)
    except Misfit:
        raise Refusal("history_damaged") from None


def state_from(data: Data, trusted: GameState) -> GameState:
    """A state that the history has led to."""
    try:
        return GameState.read(data, trusted)
    except ValueError:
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
    dater = Dater(journal.now.state)

    def dated_story() -> Iterator[Step]:
        for step in story(journal):
            dater.pass_back(step)
            yield step

    steps = _Cursor(dated_story())
    stack = _Cursor(record for _, record in undo_stack(journal))
    taken_back = set()
    for record in _records(journal.lineage):
        if isinstance(record, HistoryMissing):
            yield HistoryItem(None, None, "", [Gap(file=record.file)])
        elif record.number and record.kind == "action" and (first := record.own_step):
            step = steps.at(record.number)
            # Past a missing file it is unknown what was undone, so nothing is struck through.
            undone = step is None and not steps.broken
            shown = step if isinstance(step, Step) else first
            today = None if steps.broken else dater.began if step else dater.ended
            yield HistoryItem(
                record.number,
                shown.session,
                first.verb,
                shown.reported,
                undone,
                record.at,
                today,
                record.answers,
                shown,
            )
        elif record.number:
            undone = stack.at(record.number) is None and not stack.broken
            undone = undone or record.number in taken_back
            if record.kind == "take_back" and not undone:
                taken_back.add(record.target)
            yield HistoryItem(
                record.number,
                record.session,
                record.kind,
                list(map(load_event, record.events)),
                undone,
                record.at,
                answers=record.answers,
            )


def _records(lineage: Lineage) -> Iterator[Record | HistoryMissing]:
    for _, file in lineage.files():
        if isinstance(file, HistoryMissing):
            yield file
            continue
        for id in reversed(file.stored_records):
            try:
                yield lineage.record(id)
            except HistoryMissing as missing:
                yield missing


def back_through(
    journal: Journal, session: int, progress: Progress = unwatched
) -> Iterator[Step | None]:
    """The story from its end back to the start of a game session. `None` marks a gap in it.

    Each step's events begin with its number, and its date and its place if those are known.
    """
    latest, dater = journal.now.state.session, Dater(journal.now.state)
    for _, step in readable_story(journal):
        if step and step.verb == "end" and step.session < session:
            return
        if step:
            progress((latest - step.session) / (latest - session + 1))
        dater.pass_back(step)
        if step:
            where = dater.where(id for each in step.reported for id in each.about)
            marks = StepBegins(number=step.number), dater.began, where
            events = [*(mark.dump() for mark in marks if mark), *step.events]
            step = step.model_copy(update={"events": events})
        yield step


def session_steps(
    backwards: Iterable[Step | None], session: int, most: int | None = None
) -> list[Step | None]:
    """A game session's steps in order, or the latest `most`."""
    steps: list[Step | None] = []
    for step in backwards:
        if len(steps) == most:
            break
        if step and step.session > session:
            steps = [each for each in steps if each]
        elif step is None or step.session == session:
            steps.append(step)
    return steps[::-1]


def readable_story(journal: Journal) -> Iterator[tuple[StepRef | None, Step | None]]:
    """Past a gap, the story goes on from where it stood when the file before the gap ended."""
    head = journal.now.position.head
    while head:
        try:
            yield from ((ref, step) for ref, _, step in journal.lineage.story(head))
            return
        except HistoryMissing as missing:
            yield None, None
            head = journal.lineage.head_before(missing.number)
