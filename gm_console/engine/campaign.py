"""An open campaign. Every action is on disk before anything else knows of it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from random import Random
from typing import Any

from gm_console.engine import rewriting, timeline
from gm_console.engine.commands import Amend, InstallPack, Redo, Restore, SaveCheckpoint, Undo
from gm_console.engine.steps import Paused, play
from gm_console.rules.core.command import Command
from gm_console.rules.core.content import Content
from gm_console.rules.core.dice import Cup, Unrolled
from gm_console.rules.core.modifier import Plan
from gm_console.rules.core.names import named
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.rolling import RollCommand
from gm_console.rules.core.state import GameState
from gm_console.rules.core.turn import Event
from gm_console.rules.downtime.session import EndSession
from gm_console.storage.changes import diff
from gm_console.storage.checkpoints import Checkpoints
from gm_console.storage.journal import Journal
from gm_console.storage.records import Position, Record, Snapshot, Step
from gm_console.storage.shelf import Shelf
from gm_console.storage.user_files import user_path

PREVIEW_DEPTH = 50
"""A preview of `undo N` does not replay further back than this, so typing stays quick."""


@dataclass
class Outcome:
    events: list[Event]
    state: GameState
    plan: Plan | None = None
    unrolled: Unrolled | None = None
    """In a preview, the dice at which it stopped."""
    save: Callable[[], object] | None = None


class Campaign:
    def __init__(
        self, shelf: Shelf, name: str, writable: bool = True, seed: int | None = None
    ) -> None:
        saved = shelf.get(name)
        self.shelf, self.name = shelf, saved.name
        self.checkpoints = Checkpoints(saved.folder)
        self._journal = Journal(saved.folder, writable)
        self._chance = Random(seed)

    @property
    def state(self) -> GameState:
        return self._journal.snapshot.state

    @property
    def notices(self) -> list[Event]:
        """What was found wrong with the save when it was opened."""
        return self._journal.notices

    def library(self) -> Content:
        return self.shelf.packs.library(self.state.content)

    def do(self, *commands: Command) -> Outcome:
        """Apply the commands as one step of undo, or raise a `Refusal` and change nothing."""
        self._journal.claim()
        outcome = self._resolve(commands, self._chance)
        if outcome.save:
            outcome.save()
        if any(isinstance(command, EndSession) for command in commands):
            try:
                self.checkpoints.save(f"#{self.state.session - 1}", self._journal.snapshot)
            except Refusal:
                outcome.events = [*outcome.events, Event(kind="no_checkpoint")]
        return outcome

    def preview(self, *commands: Command) -> Outcome:
        """The same resolution as `do`, but it saves nothing and rolls nothing."""
        try:
            return self._resolve(commands, None)
        except Paused as paused:
            turn = paused.turn
            return Outcome(turn.events, turn.state, turn.plan, paused.unrolled)

    def history(self) -> Iterator[timeline.HistoryItem]:
        return timeline.history(self._journal)

    def session_steps(self, session: int, most: int | None = None) -> list[Step | None]:
        return timeline.session_steps(self._journal, session, most)

    def amendable(self) -> RollCommand:
        return rewriting.amendable(self._journal)

    def follow(self) -> bool:
        """For a reader: catch up with the writer, and say whether there was anything new."""
        if changed := self._journal.changed_on_disk():
            self._journal.reload()
        return changed

    def close(self) -> None:
        self._journal.close()

    def _resolve(self, commands: tuple[Command, ...], chance: Random | None) -> Outcome:
        journal = self._journal
        match commands:
            case [Undo(number=int(number))]:
                return self._take_back(number, chance)
            case [Undo()]:
                return self._undo()
            case [Redo()]:
                return self._redo()
            case [Amend(words=words)]:
                rewrite = rewriting.amend(journal, words, chance)
                return self._rewritten("amend", rewrite, {"number": rewrite.steps[0].number})
            case [Restore(name=name)]:
                checkpoint = self.checkpoints.get(name)
                snapshot = checkpoint.load()
                rewrite = rewriting.Rewrite(snapshot.state, snapshot.position.head)
                session, number = snapshot.state.latest_played, snapshot.next_number - 1
                data = {"name": checkpoint.name, "session": session, "number": number}
                return self._rewritten("restore", rewrite, data)
            case [SaveCheckpoint(name=name)]:
                return self._checkpoint(name.strip())
            case [InstallPack(file=file)]:
                return self._install(file)
        played = play(self.state, commands, Cup(chance), journal.snapshot.next_number, self.library)
        head = journal.snapshot.position.head
        outcome = self._numbered(played.state, kind="action", parent=head, steps=[played.step])
        outcome.plan = played.plan
        return outcome

    def _undo(self) -> Outcome:
        if (id := self._journal.snapshot.position.undo) is None:
            raise Refusal("nothing_to_undo")
        action = self._journal.record(id)
        position = action.before.model_copy(update={"redo": self._journal.next_id})
        return self._retraced("undo", id, position)

    def _redo(self) -> Outcome:
        if (id := self._journal.snapshot.position.redo) is None:
            raise Refusal("nothing_to_redo")
        undoing = self._journal.record(id)
        return self._retraced("redo", undoing.target or id, undoing.before)

    def _retraced(self, kind: str, id: int, position: Position) -> Outcome:
        action = self._journal.record(id)
        state = timeline.moved(self.state, [action.all_changes], backwards=kind == "undo")
        events = [Event(kind=kind, data={"number": action.number}), *action.all_events]
        return self._outcome(self._record(kind=kind, target=id), state, position, events)

    def _take_back(self, number: int, chance: Random | None) -> Outcome:
        data: dict[str, Any] = {"number": number}
        if chance is None and self._journal.snapshot.next_number - number > PREVIEW_DEPTH:
            return Outcome([Event(kind="take_back", data=data)], self.state)
        rewrite = rewriting.take_back(self._journal, number, chance)
        if rewrite.dropped:
            data["told"] = [event.model_dump(mode="json") for event in rewrite.dropped.events[:2]]
        return self._rewritten("take_back", rewrite, data, target=number)

    def _rewritten(
        self, kind: str, rewrite: rewriting.Rewrite, data: dict[str, Any], **more: int
    ) -> Outcome:
        outcome = self._numbered(
            rewrite.state,
            kind=kind,
            parent=rewrite.parent,
            steps=rewrite.steps,
            events=[Event(kind=kind, data=data)],
            changes=diff(self.state.model_dump(mode="json"), rewrite.state.model_dump(mode="json")),
            **more,
        )
        outcome.plan = rewrite.plan
        return outcome

    def _checkpoint(self, name: str) -> Outcome:
        if name[:1] == "#" and name[1:].isdigit():
            raise Refusal("name_reserved", field="name", name=name)
        if taken := named(self.checkpoints.all(), name):
            raise Refusal("name_taken", field="name", name=taken.name)
        save = partial(self.checkpoints.save, name, self._journal.snapshot)
        return Outcome([Event(kind="checkpoint", data={"name": name})], self.state, save=save)

    def _install(self, file: str) -> Outcome:
        path = user_path(file)
        event = self.shelf.packs.summary(path)
        return Outcome([event], self.state, save=partial(self.shelf.packs.install, path))

    def _numbered(self, state: GameState, **fields: Any) -> Outcome:
        record = self._record(number=self._journal.snapshot.next_number, **fields)
        id = self._journal.next_id
        position = Position(undo=id, head=record.head(id))
        return self._outcome(record, state, position, record.all_events)

    def _record(self, **fields: Any) -> Record:
        at = datetime.now().astimezone().isoformat(timespec="seconds")
        before = self._journal.snapshot.position
        return Record(at=at, session=self.state.session, before=before, **fields)

    def _outcome(
        self, record: Record, state: GameState, position: Position, events: list[Event]
    ) -> Outcome:
        next_number = self._journal.snapshot.next_number + (record.number is not None)
        snapshot = Snapshot(format=1, state=state, position=position, next_number=next_number)
        return Outcome(events, state, save=partial(self._journal.append, record, snapshot))
