"""Reading a folder of notes. A file that cannot be read is named, and costs nothing else."""

import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from gm_console.engine.campaign import Campaign
from gm_console.engine.links import Binder
from gm_console.intake.findings import FoundThing
from gm_console.intake.vault.kinds import is_template, kinds_of
from gm_console.intake.vault.ledger import own_entries
from gm_console.intake.vault.matching import matched
from gm_console.intake.vault.matching_things import ThingMatcher
from gm_console.intake.vault.note_file import NoteFile, as_card
from gm_console.intake.vault.origins import ADVENTURES_ROOT, file_of, files_of_cards
from gm_console.intake.vault.pictures import CardPictures
from gm_console.intake.vault.properties import RawNote, parse_note
from gm_console.intake.vault.references import References
from gm_console.intake.vault.remarks import (
    FileLeftOut,
    FilesSkipped,
    FrontMatterKept,
    LoneMarks,
    MoreOfTheSame,
    NoPlaces,
    NotesLeftOut,
    PropertiesUnread,
    ReadAsPage,
)
from gm_console.intake.vault.sources import Source
from gm_console.intake.vault.things import as_things
from gm_console.packs.installed import LinksAstray, PartLeftOut, table_remarks
from gm_console.rules.core.cards import CARDS, FILE_KINDS
from gm_console.rules.core.event import Event
from gm_console.rules.core.names import printable
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.tables import Table
from gm_console.rules.files.filing import FileNotes
from gm_console.rules.files.prepared import PREPARED, THING_KINDS, FiledThing
from gm_console.storage.progress import Progress
from gm_console.storage.user_files import read_text

_MOST_TOLD = 12
_UNORDERED = 10**6


@dataclass
class _Note:
    path: Path
    home: str
    text: str
    written: RawNote
    own_kinds: list[str]
    """By its properties and its folder."""
    is_template: bool
    file: str = ""
    card: NoteFile | None = None
    things: list[FiledThing] = field(default_factory=list)
    targets: dict[str, str] = field(default_factory=dict)
    remarks: list[Event] = field(default_factory=list)
    left_out_as: str = ""
    """Why it is not taken: `template`, `removed` or `unticked`."""

    @property
    def kind(self) -> str:
        kinds = self.card.filed.kinds if self.card else []
        return self.things[0].kind if self.things else kinds[-1] if kinds else "page"

    @property
    def order(self) -> int:
        """The newest secret is offered first, so the first to be learnt is filed last."""
        order = int(self.written.fact("order") or _UNORDERED)
        return -order if self.kind == "secret" else order

    def read_as(self, kinds: list[str]) -> None:
        """One that cannot be the foe or the front that it was taken for is a page."""
        self.things, self.remarks = [], []
        if kind := next((each for each in THING_KINDS if each in kinds), None):
            try:
                self.things, self.card, self.targets, faults = as_things(
                    self.written, kind, self.text
                )
                self.remarks = [PartLeftOut(cause=fault) for fault in faults]
                return
            except Refusal as refusal:
                self.remarks, kinds = [ReadAsPage(file=self.home, what=kind, cause=refusal)], []
        self.card = as_card(self.written, kinds)
        if self.card.unread:
            self.remarks.append(PropertiesUnread(file=self.home, lines=[*self.card.unread]))


class NotesReading:
    def __init__(
        self, source: Source, campaign: Campaign, choices: dict[str, str], progress: Progress
    ) -> None:
        self._source, self._campaign, self._state = source, campaign, campaign.state
        self._choices, self._progress = choices, progress
        self._left_out = dict(source.left_out)
        self._notes = self._read_all()
        self._entries = own_entries(source.notes, campaign)
        root = self._root()
        for note in self._notes:
            self._settle(
                note, f"{root}/{note.home}" if root else file_of(note.path, campaign.shelf.folder)
            )
        things = [thing for note in self._notes for thing in note.things]
        self._matcher = ThingMatcher(campaign, things)
        for note in (note for note in self._notes if not self._is_asked_for(note)):
            if note.things and all(map(self._matcher.is_gone, note.things)) and not note.card:
                note.left_out_as = note.left_out_as or "removed"

    def _read_all(self) -> list[_Note]:
        source, notes = self._source, []
        for done, path in enumerate(source.notes):
            self._progress(done / len(source.notes))
            home = printable(unicodedata.normalize("NFC", source.home(path)))
            inner = PurePosixPath(home).parts[:-1]
            try:
                written = parse_note(path.stem, text := read_text(path))
                is_pattern = is_template(written, inner) and not source.is_one_note
                kinds = kinds_of(written, [source.lies_at.stem, *inner])
                note = _Note(path, home, text, written, kinds, is_pattern)
                note.read_as(kinds)
                notes.append(note)
            except Refusal as refusal:
                if source.is_one_note:
                    raise
                self._left_out[home] = refusal.details.get("cause", refusal)
        if not notes:
            causes = [Refusal("left_out", file=f, cause=c) for f, c in self._left_out.items()]
            raise Refusal("no_notes", path=str(source.lies_at), faults=causes[:10])
        return notes

    def _root(self) -> str:
        """What its files are known under, unless that is simply where they lie.

        An adventure is the same as one read before if it has its title, or the name of its folder,
        or more than half of its cards unchanged.
        """
        source, state = self._source, self._state
        own = file_of(source.lies_at, self._campaign.shelf.folder)
        usual = own if source.top != source.lies_at else ""
        read = [(row["file"], row.get("home"), row.get("seen")) for row in CARDS.of(state).rows]
        read += [
            (
                r["file"].removesuffix(f"/{r['name']}.md") if r["kind"] == "table" else r["file"],
                r["home"],
                None,
            )
            for r in PREPARED.of(state).rows
        ]
        roots = [(file.removesuffix(f"/{home}"), home, seen) for file, home, seen in read if home]
        if source.is_one_note or any(
            each.file.startswith(f"{own}/") for each in files_of_cards(state)
        ):
            return usual
        titles = [n for n in self._notes if n.kind == "adventure" and "/" not in n.home]
        if len(titles) == 1:
            return f"{ADVENTURES_ROOT}/{titles[0].things[0].name}"
        if self._entries or not any(note.kind in ("scene", "front") for note in self._notes):
            return usual
        cards = {note.home: note.card.filed.imprints for note in self._notes if note.card}
        same = Counter(root for root, home, seen in roots if seen and cards.get(home) == seen)
        alike = [root for root, _, _ in roots if root == own]
        alike += [root for root, count in same.most_common(1) if 2 * count > len(cards)]
        alike += [root for root, _, _ in roots if PurePosixPath(root).stem == source.lies_at.stem]
        return usual if not alike or alike[0] == own else alike[0]

    def _is_asked_for(self, note: _Note) -> bool:
        return self._source.is_one_note or bool(self._choices.get(note.home))

    def _settle(self, note: _Note, file: str) -> None:
        """What the GM says of a file, now or before, comes before what it says itself."""
        note.file, said = file, FILE_KINDS.of(self._state).get(file)
        kind = self._choices.get(note.home, said)
        if kind and kind != note.kind:
            note.read_as([kind])
        elif kind == "" and note.home in self._choices:
            note.left_out_as = "unticked"
        elif not kind and not self._is_asked_for(note):
            note.left_out_as = "template" if note.is_template else "removed" if said == "" else ""
        entry = self._entries.get(note.path)
        for thing in note.things:
            thing.file = f"{file}/{thing.name}.md" if thing.kind == "table" else file
            thing.home = note.home
            thing.ref, thing.old = (entry.ref, entry.marks) if entry else ("", [])
        note.card = note.card and note.card.updated(file=file, home=note.home)

    def found(self) -> list[FoundThing]:
        return [
            FoundThing(
                note.home,
                note.written.name,
                note.kind,
                not note.left_out_as,
                note.home.rpartition("/")[0],
                is_known=bool(note.card and note.card.filed.facts.get("hidden") is False),
            )
            for note in self._notes
        ]

    def finish(self, command: FileNotes, stores_pictures: bool) -> tuple[FileNotes, list[Event]]:
        """The command with the files in it, and what there is to say of those that are not."""
        campaign, remarks = self._campaign, list[Event]()
        notes = [note for note in self._notes if not note.left_out_as]
        pictures = CardPictures(self._source, campaign, remarks)
        cards = {note.path: pictures.noted(note.card) for note in notes if note.card}
        files = matched(cards, self._entries, campaign, remarks)
        files = [pictures.stored(each) for each in files] if stores_pictures else files
        references = References([each.filed for each in files], Binder(self._state, campaign.texts))
        people: list[str] = []

        def meant(targets: dict[str, str]) -> dict[str, str]:
            names = {name: references.name_for(name, target) for name, target in targets.items()}
            people.extend(name for name, card in names.items() if not card)
            return {name: card for name, card in names.items() if card != name}

        files = [each.updated(refers=meant(each.targets)) for each in files]
        things = []
        for note in sorted(notes, key=lambda each: each.order):
            refers = meant(note.targets)
            for thing in note.things:
                for key in thing.fields.keys() & {"place", "start"}:
                    thing.fields[key] = refers.get(thing.fields[key], thing.fields[key])
                for troop in thing.fields.get("foes", ()):
                    troop["name"] = references.person_meant(troop["name"])
                things += (
                    [thing] if self._is_asked_for(note) or not self._matcher.is_gone(thing) else []
                )
        things = self._matcher.matched(things, remarks)
        remarks += [NoPlaces(names=[*dict.fromkeys(people)])] if people else []
        remarks += self._table_remarks(things)
        filled = command.with_(
            filed=[each.filed for each in files],
            things=things,
            kinds=self._kinds_said(),
            texts=[text for each in files for text in each.texts.values() if text],
        )
        return filled, self._remarks(pictures.used, remarks)

    def _kinds_said(self) -> dict[str, str]:
        before = FILE_KINDS.of(self._state)
        return {
            note.file: self._choices.get(note.home, note.kind)
            for note in self._notes
            if note.home in self._choices
            or (self._source.is_one_note and before.get(note.file) == "")
        }

    def _table_remarks(self, things: list[FiledThing]) -> list[Event]:
        tables = [Table.model_validate(t.fields["entry"]) for t in things if t.kind == "table"]
        told = table_remarks(tables, self._campaign.library().tables) if tables else ()
        return [each for each in told if not isinstance(each, LinksAstray)]  # They lead to cards.

    def _remarks(self, used: set[Path], more: list[Event]) -> list[Event]:
        taken = [note for note in self._notes if not note.left_out_as]
        remarks: list[Event] = []
        if others := [path.name for path in self._source.others if path not in used]:
            remarks.append(FilesSkipped(count=len(others), files=others[:5]))
        for why in ("template", "removed"):
            if files := [note.home for note in self._notes if note.left_out_as == why]:
                remarks.append(NotesLeftOut(why=why, files=files))
        if bad := [f"{n.path.name}:{n.written.bad_line}" for n in taken if n.written.bad_line]:
            remarks.append(FrontMatterKept(files=bad))
        if lone := [note.path.name for note in taken if note.written.has_a_lone_mark]:
            remarks.append(LoneMarks(files=lone))
        remarks += [FileLeftOut(file=file, cause=cause) for file, cause in self._left_out.items()]
        told: Counter[str] = Counter()
        for each in (*(remark for note in taken for remark in note.remarks), *more):
            told[each.kind] += 1
            remarks += [each] if told[each.kind] <= _MOST_TOLD else []
        untold = sum(max(0, count - _MOST_TOLD) for count in told.values())
        return [*remarks, MoreOfTheSame(count=untold)] if untold else remarks
