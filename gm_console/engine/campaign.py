"""An open campaign. Every action is on disk before anything else knows of it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from functools import cached_property, partial
from typing import Any

from gm_console.engine import rewriting, timeline
from gm_console.engine.chronicle import Chronicle
from gm_console.engine.commands import Amend, InstallPack, Redo, Restore, SaveCheckpoint, Undo
from gm_console.engine.events import (
    Amended,
    CheckpointSaved,
    Leapt,
    NoCheckpoint,
    Redone,
    Restored,
    TakenBack,
    Undone,
)
from gm_console.engine.outcome import Outcome
from gm_console.engine.replay import Rewrite
from gm_console.engine.steps import Paused, play
from gm_console.packs.installed import Packs
from gm_console.rules.actions.playbook import PLAYBOOK
from gm_console.rules.core.command import Command
from gm_console.rules.core.dice import Chance, Cup
from gm_console.rules.core.event import Event
from gm_console.rules.core.modifier import Plan
from gm_console.rules.core.names import named
from gm_console.rules.core.pack import Pack, Packed
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.downtime.session import EndSession
from gm_console.rules.improvising.own_tables import OWN_TABLES, DropTable
from gm_console.storage.brought_tables import BroughtTables
from gm_console.storage.changes import diff
from gm_console.storage.checkpoints import Checkpoint, Checkpoints, belongs, is_reserved
from gm_console.storage.conflicts import other_histories
from gm_console.storage.database import Damaged
from gm_console.storage.drafts import Drafts
from gm_console.storage.journal import Journal, Moment
from gm_console.storage.pictures import PictureStore
from gm_console.storage.progress import Progress, unwatched
from gm_console.storage.records import Position, Record, RecordKind, Step
from gm_console.storage.save_file import SaveFile
from gm_console.storage.shelf import Shelf
from gm_console.storage.texts import TextStore
from gm_console.storage.user_files import user_path

PREVIEW_DEPTH = 50
"""A preview does not replay further back than this, so typing stays quick."""


class Campaign:
    def __init__(
        self,
        shelf: Shelf,
        name: str,
        writable: bool = True,
        seed: int | None = None,
        language: str = "en",
    ) -> None:
        self.language = language
        """That of what is drawn from tables."""
        saved = shelf.get(name)
        self.shelf, self.name = shelf, saved.name
        self.packs = Packs(shelf.packs_folder, BroughtTables(saved.folder))
        self.checkpoints = Checkpoints(saved.folder)
        self.texts, self.drafts = TextStore(saved.folder), Drafts(saved.folder)
        self.pictures = PictureStore(saved.folder)
        self._journal = Journal(saved.folder, writable)
        self._chance = Chance(seed)

    @property
    def state(self) -> GameState:
        return self._journal.now.state

    @property
    def next_number(self) -> int:
        return self._journal.now.next_number

    @property
    def notices(self) -> list[Event]:
        """What is wrong with the save, or lies beside it unread."""
        journal = self._journal
        return [
            *journal.notices,
            *other_histories(journal.lineage),
            *self.checkpoints.ahead_of(journal),
        ]

    @property
    def latest_record(self) -> tuple[int, str]:
        """Its id and its stamp, which no other campaign's history holds."""
        snapshot = self._journal.lineage.newest.snapshot
        return snapshot.last, snapshot.stamp

    def has_record(self, record: tuple[int, str]) -> bool:
        return record == self.latest_record or self._journal.lineage.holds(*record)

    def library(self) -> Packed:
        state = self.state
        own = Pack.model_construct(moves=PLAYBOOK.of(state), tables=OWN_TABLES.of(state).tables)
        return self.packs.library(own, state.content, self.language)

    def do(
        self, *commands: Command, progress: Progress = unwatched, answers: Sequence[str] = ()
    ) -> Outcome:
        """Apply the commands as one step of undo, or raise a `Refusal` and change nothing."""
        self._journal.claim()
        outcome = self._resolve(commands, self._chance, progress, answers)
        if outcome.save:
            outcome.save()
        if any(isinstance(command, EndSession) for command in commands):
            try:
                self.checkpoints.end_session(self.state.session - 1, self._journal)
            except Refusal:
                outcome.events = [*outcome.events, NoCheckpoint()]
        return outcome

    def preview(self, *commands: Command) -> Outcome:
        """The same resolution as `do`, but it saves nothing and rolls nothing."""
        try:
            return self._resolve(commands, None, unwatched)
        except Paused as paused:
            turn = paused.turn
            return Outcome(turn.events, turn.state, turn.plan, paused.unrolled)

    def history(self) -> Iterator[timeline.HistoryItem]:
        return timeline.history(self._journal)

    def back_through(self, session: int, progress: Progress = unwatched) -> Iterator[Step | None]:
        return timeline.back_through(self._journal, session, progress)

    def session_steps(
        self, session: int, most: int | None = None, progress: Progress = unwatched
    ) -> list[Step | None]:
        return timeline.session_steps(self.back_through(session, progress), session, most)

    @cached_property
    def chronicle(self) -> Chronicle:
        return Chronicle(self._journal)

    def is_roll_fresh(self) -> bool:
        return rewriting.is_roll_fresh(self._journal)

    def step(self, number: int | None) -> Step:
        """An action that is in force. With no number, it is the latest roll."""
        if number is not None:
            return rewriting.step_in_force(self._journal, number)
        if roll := self.state.last_roll:
            with suppress(Refusal):
                if (step := self.step(roll.action)).commands:
                    return step
        raise Refusal("no_roll")

    def correctable(self, number: int | None) -> Command:
        return rewriting.correctable(self.step(number))[1]

    def follow(self) -> bool:
        """For a reader: catch up with the writer, and say whether there was anything new."""
        if changed := self._journal.changed_on_disk():
            self._journal.reload()
        return changed

    def close(self) -> None:
        self._journal.close()

    def _resolve(
        self,
        commands: tuple[Command, ...],
        chance: Chance | None,
        progress: Progress,
        answers: Sequence[str] = (),
    ) -> Outcome:
        now = self._journal.now
        match commands:
            case [Undo(number=int(number))]:
                return self._take_back(number, chance, progress)
            case [Undo()]:
                return self._undo()
            case [Redo()]:
                return self._redo()
            case [Amend() as amend]:
                return self._amend(amend, chance, progress, answers)
            case [Restore(name=name)]:
                return self._restore(self.checkpoints.get(name))
            case [SaveCheckpoint(name=name)]:
                return self._checkpoint(name.strip())
            case [InstallPack(file=file, choices=choices)]:
                events, install = self.packs.installing(user_path(file), choices)
                return Outcome(events, self.state, save=install)
            case [DropTable() as drop]:
                if not (drop := drop.pinned(self.state, self.library)).is_of_campaign(self.state):
                    events, remove = self.packs.removing(drop.table)
                    return Outcome(events, self.state, save=remove)
        played = play(self.state, commands, Cup(chance), now.next_number, self.library)
        record = self._record(
            "action",
            now.next_number,
            parent=now.position.head,
            steps=[played.step],
            answers=answers,
        )
        if chance:
            self.texts.put(text for command in played.commands for text in command.long_texts())
        return self._outcome(record, played.state, played.events, played.plan)

    def _undo(self) -> Outcome:
        if (id := self._journal.now.position.undo) is None:
            raise Refusal("nothing_to_undo")
        action = self._journal.lineage.record(id)
        position = action.before.model_copy(update={"redo": self._journal.next_id})
        return self._retraced("undo", id, position)

    def _redo(self) -> Outcome:
        if (id := self._journal.now.position.redo) is None:
            raise Refusal("nothing_to_redo")
        undoing = self._journal.lineage.record(id)
        return self._retraced("redo", undoing.target or id, undoing.before)

    def _retraced(self, kind: RecordKind, id: int, position: Position) -> Outcome:
        action = self._journal.lineage.record(id)
        data = timeline.moved(self.state.data, action.all_changes, backwards=kind == "undo")
        now = Moment(timeline.state_from(data, self.state), position, self._journal.now.next_number)
        events = [(Undone if kind == "undo" else Redone)(number=action.number), *action.reported]
        save = partial(self._journal.append, self._record(kind, None, target=id), now)
        return Outcome(events, now.state, save=save)

    def _take_back(self, number: int, chance: Chance | None, progress: Progress) -> Outcome:
        if self._is_too_deep_to_preview(number, chance):
            return Outcome([TakenBack(number=number, told=[])], self.state)
        rewrite, dropped = rewriting.take_back(self._journal, number, chance, progress)
        event = TakenBack(number=number, told=dropped.events[:2] if dropped else [])
        return self._rewritten("take_back", rewrite, [event], target=number)

    def _amend(
        self, amend: Amend, chance: Chance | None, progress: Progress, answers: Sequence[str]
    ) -> Outcome:
        number = amend.action or self.step(None).number
        events: list[Event] = [Amended(number=number)]
        if self._is_too_deep_to_preview(number, chance):
            return Outcome(events, self.state)
        rewrite = rewriting.amend(self._journal, number, amend.words, chance, progress)
        return self._rewritten("amend", rewrite, events, answers=answers)

    def _is_too_deep_to_preview(self, number: int, chance: Chance | None) -> bool:
        return chance is None and self._journal.now.next_number - number > PREVIEW_DEPTH

    def _restore(self, checkpoint: Checkpoint) -> Outcome:
        now, snapshot = self._journal.now, checkpoint.read().snapshot
        try:
            state = self._journal.state_of(snapshot)
        except Damaged:
            raise Refusal("checkpoint_damaged", name=checkpoint.name) from None
        number = snapshot.next_number - 1
        events: list[Event] = [
            Restored(name=checkpoint.name, session=state.latest_played, number=number)
        ]
        if belongs(snapshot, self._journal.lineage):
            return self._rewritten("restore", Rewrite(state.data, snapshot.position.head), events)
        # This journal lacks the checkpoint's history, so restore only its state. Numbering goes on
        # from the higher of the two, so that no id is given twice.
        leap = Step(
            number=max(now.next_number, snapshot.next_number),
            session=state.latest_played,
            commands=[],
            events=[],
            changes=diff(self.state.data, state.data),
        )
        rewrite = Rewrite(state.data, now.position.head, [leap])
        return self._rewritten("restore", rewrite, [*events, Leapt()], number=leap.number)

    def _rewritten(
        self, kind: RecordKind, rewrite: Rewrite, events: list[Event], number: int = 0, **more: Any
    ) -> Outcome:
        state = timeline.state_from(rewrite.data, self.state)
        record = self._record(
            kind,
            number or self._journal.now.next_number,
            parent=rewrite.parent,
            steps=rewrite.steps,
            events=[event.dump() for event in events],
            changes=diff(self.state.data, state.data),
            **more,
        )
        return self._outcome(record, state, record.reported, rewrite.plan)

    def _checkpoint(self, name: str) -> Outcome:
        if is_reserved(name):
            raise Refusal("name_reserved", field="name", name=name)
        if taken := named(self.checkpoints.all(), name):
            raise Refusal("name_taken", field="name", name=taken.name)

        def save() -> None:
            self.checkpoints.save(name, SaveFile.of(self._journal.snapshot()))

        return Outcome([CheckpointSaved(name=name)], self.state, save=save)

    def _record(self, kind: RecordKind, number: int | None, **fields: Any) -> Record:
        at = datetime.now().astimezone().isoformat(timespec="seconds")
        before, session = self._journal.now.position, self.state.session
        return Record(kind=kind, number=number, at=at, session=session, before=before, **fields)

    def _outcome(
        self, record: Record, state: GameState, events: list[Event], plan: Plan | None
    ) -> Outcome:
        """Of a numbered action, which goes on top of the undo stack."""
        id = self._journal.next_id
        now = Moment(state, Position(undo=id, head=record.head(id)), (record.number or 0) + 1)
        return Outcome(events, state, plan, save=partial(self._journal.append, record, now))
