"""The notebook as files: which each note is, and what is in it."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain, count
from typing import Any, NamedTuple, get_args
from urllib.parse import unquote

from gm_console.engine.campaign import Campaign
from gm_console.engine.chronicle import notes_in
from gm_console.engine.knowledge import Knowledge
from gm_console.engine.links import Binder, bare_target, path_of, subjects
from gm_console.intake.vault.kinds import kinds_of
from gm_console.intake.vault.ledger import LedgerEntry
from gm_console.intake.vault.note_file import as_card
from gm_console.intake.vault.note_text import Outline, card_outline, thing_outlines
from gm_console.intake.vault.properties import parse_note
from gm_console.intake.vault.things import as_things
from gm_console.packs.markdown import LINK
from gm_console.rules.core import limits
from gm_console.rules.core.cards import CardPart, card_of, imprint, parts_of
from gm_console.rules.core.characters import Foe
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.subjects import Subject
from gm_console.rules.files.clerk import ONE_PASSAGE
from gm_console.rules.files.prepared import ADVENTURES, PREPARED, THING_KINDS
from gm_console.rules.notebook.pictures import picture_of
from gm_console.storage.file_names import to_file_name
from gm_console.storage.outputs import hash_for
from gm_console.storage.progress import Progress

_FOLDERS = {
    "hero": "Heroes",
    "npc": "People",
    "foe": "People",
    "ally": "People",
    "community": "Communities",
    "place": "Places",
    "page": "Pages",
}
_THING_FOLDERS = {
    "foe": "Foes",
    "scene": "Scenes",
    "front": "Fronts",
    "table": "Tables",
    "secret": "Secrets",
}


class Outgoing(NamedTuple):
    content: bytes
    entry: LedgerEntry


def _file_name(name: str) -> str:
    """One that any system takes, and that a link can hold."""
    return re.sub(r"[#^\[\]]", lambda found: f"%{ord(found[0]):02X}", to_file_name(name))


class Bookbinder:
    """Gives each note its file, and makes the links between them find those files."""

    def __init__(self, campaign: Campaign, progress: Progress) -> None:
        self._campaign, self._state, self._progress = campaign, campaign.state, progress
        self._binder = Binder(campaign.state, campaign.texts)
        self._taken: set[str] = set()
        self._stems: Counter[str] = Counter()
        self._of_card: dict[str, str] = {}

    def _cards(self, found: Iterable[Subject]) -> list[Subject]:
        state = self._state
        cards = [e for e in found if not isinstance(e, Foe) or e.known or card_of(state, e).size]
        for subject in cards:
            if not self._binder.has_all(card_of(state, subject)):
                raise Refusal("text_missing", name=subject.name)
        return cards

    def for_players(self) -> dict[str, Outgoing]:
        """Not in the GM's own folders, whose names may tell too much."""
        known, files = Knowledge(self._state), {}
        for done, subject in enumerate(cards := self._cards(known.cards())):
            self._progress(done / len(cards))
            text = _public_note(known, self._binder, subject)
            file = f"{_FOLDERS[subject.role]}/{to_file_name(subject.name)}.md"
            files[file] = self._outgoing(
                text.encode(), _marks(subject.name, text), subject.id, is_for_players=True
            )
        return files

    def _outgoing(
        self, content: bytes, marks: list[str], card: str | None = None, **more: Any
    ) -> Outgoing:
        record, marks = self._campaign.latest_record, sorted(set(marks))
        return Outgoing(
            content,
            LedgerEntry(hash=hash_for(content), marks=marks, card=card, record=record, **more),
        )

    def whole(self, title: str) -> dict[str, Outgoing]:
        state = self._state
        kept = notes_in(state, self._campaign.chronicle.read())
        things = list(thing_outlines(state, self._campaign.library(), kept))
        if title and not ADVENTURES.of(state):
            things.append(Outline(title[: limits.NAME], {"type": "adventure"}, {"secret": ""}))
        with_page = {fold(t.name): t for t in things if t.matter["type"] in ("front", "adventure")}
        notes: dict[str, tuple[Outline, Subject | None]] = {}
        for subject in self._cards(s for s in subjects(state) if not (title and s.role == "hero")):
            outline, card = card_outline(self._binder, subject), card_of(state, subject)
            folder = _FOLDERS[subject.role]
            if subject.role == "page" and (thing := with_page.get(fold(subject.name))):
                things.remove(thing)
                outline = outline._replace(matter=outline.matter | thing.matter, ref=thing.ref)
                folder = _THING_FOLDERS.get(thing.matter["type"], "")
            if title:
                del outline.matter["hidden"]
            file = self._claim(subject.name, folder, card.home, keeps_stem=not card.former)
            notes[file], self._of_card[subject.id] = (outline, subject), file
        homes = {(each.kind, each.ref): each.home for each in PREPARED.of(state)}
        for thing in things:
            kind = thing.matter["type"]
            home = homes.get((kind, thing.ref), "")
            notes[self._claim(thing.name, _THING_FOLDERS.get(kind, ""), home, False)] = thing, None
        files: dict[str, Outgoing] = {}
        for done, (file, (outline, owner)) in enumerate(notes.items()):
            self._progress(done / len(notes))
            files |= self._written(file, outline, owner)
        return files

    def _claim(self, name: str, folder: str, home: str, keeps_stem: bool) -> str:
        """The file that it came from, if that is free. It is without its suffix."""
        *folders, stem = [_file_name(unquote(part)) for part in home.split("/") if part] or [""]
        folders = folders if home else [folder]
        stems = [stem.rpartition(".")[0]] if home and keeps_stem else []
        stems += [_file_name(name)]
        numbered = (f"{_file_name(name)} {number}" for number in count(2))
        files = ("/".join(filter(None, [*folders, each])) for each in chain(stems, numbered))
        file = next(each for each in files if fold(each) not in self._taken)
        self._taken.add(fold(file))
        self._stems[fold(bare_target(file))] += 1
        return file

    def _written(self, file: str, outline: Outline, subject: Subject | None) -> dict[str, Outgoing]:
        files, marks, stem = {}, [], file.rpartition("/")[2]
        if subject:
            card = card_of(self._state, subject)
            marks = [
                imprint(ONE_PASSAGE, p, e.key) for p in get_args(CardPart) for e in getattr(card, p)
            ]
            stored = picture_of(self._state, subject)
            if stored and (content := self._campaign.pictures.get(stored)):
                files[picture := f"Pictures/{stored}.webp"] = self._outgoing(content, [])
                outline.matter["picture"] = f"[[{picture}]]"
                marks.append(imprint("picture", hash_for(content)))
        text = outline.text(stem, self._relinked if outline.matter["type"] != "table" else str)
        marks += _marks(stem, text)
        return files | {
            f"{file}.md": self._outgoing(
                text.encode(), marks, subject.id if subject else None, ref=outline.ref
            )
        }

    def _relinked(self, text: str) -> str:
        def finding_its_file(link: re.Match[str]) -> str:
            subject = self._binder.resolve(link[1])
            file = subject and self._of_card.get(parts_of(self._state, subject)[0].id)
            is_clear = "/" in link[1] or self._stems[fold(bare_target(link[1]))] == 1
            if not file or (is_clear and path_of(file).endswith(path_of(link[1]))):
                return link[0]
            is_in_table = text[text.rfind("\n", 0, link.start()) + 1] == "|"
            words = bare_target(link[1]) if link[3] is None else link[3]
            opening, bar = link[0].partition("[[")[0], "\\|" if is_in_table else "|"
            return f"{opening}[[{file}{link[2]}{bar}{words}]]"

        return LINK.sub(finding_its_file, text)


def _marks(stem: str, text: str) -> list[str]:
    """Of all that reading the file would find in it."""
    note = parse_note(stem, text)
    kinds = kinds_of(note, [])
    with suppress(Refusal):  # A name from an early release may be one that is now refused.
        if kind := next((each for each in THING_KINDS if each in kinds), None):
            things, page, _, _ = as_things(note, kind, text)
            return [m for each in (*things, *([page.filed] if page else ())) for m in each.imprints]
        return as_card(note, kinds).filed.imprints
    return []


def _public_note(known: Knowledge, binder: Binder, subject: Subject) -> str:
    matter = f"---\ntype: {subject.role}\n---\n"
    return "\n".join([matter, known.card_text(binder, subject), ""])
