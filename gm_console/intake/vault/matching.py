"""Which card each file is, and what in it the card already knows."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from gm_console.engine.campaign import Campaign
from gm_console.engine.links import Binder
from gm_console.intake.vault.ledger import LedgerEntry
from gm_console.intake.vault.note_file import NoteFile
from gm_console.intake.vault.origins import (
    ADVENTURES_ROOT,
    FileRead,
    Origin,
    Origins,
    files_of_cards,
)
from gm_console.intake.vault.remarks import NamedApart
from gm_console.packs.markdown import LINK
from gm_console.rules.core import limits
from gm_console.rules.core.cards import Passage, card_of, imprint
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.event import Event
from gm_console.rules.core.names import fold, printable
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.core.subjects import NotePage, Subject
from gm_console.rules.files.clerk import ONE_PASSAGE, WHOLE_TEXT, Filed
from gm_console.storage.outputs import hash_of

_LONGEST_TAG = 20
_MAY_SHARE_A_NAME = ([["npc"], ["place"]], [["hero"], ["place"]])


def matched(
    notes: dict[Path, NoteFile],
    entries: dict[Path, LedgerEntry],
    campaign: Campaign,
    remarks: list[Event],
) -> list[NoteFile]:
    """A file keeps the card that it was read into or written from, whatever that is called now.

    Any other goes by its name. If another file has that card, it is named after its folder too.
    """
    state, binder = campaign.state, Binder(campaign.state, campaign.texts)
    origins = Origins(files_of_cards(state), campaign.shelf.folder)
    found = origins.find(
        {path: FileRead(n.filed.file, frozenset(n.filed.imprints)) for path, n in notes.items()}
    )
    for path, written in entries.items():
        if path in notes and written.card and state.has(written.card):
            origin = found.get(path)
            is_same = origin and origin.card == written.card
            found[path] = origin if origin and is_same else Origin(written.card, "")
    naming, apart = _Naming(binder, origins), {}
    for path in sorted(
        notes, key=lambda p: (p in entries, p not in found, not notes[p].filed.kinds)
    ):
        note, entry, origin = notes[path], entries.get(path), found.get(path)
        note = note.updated(
            name=state.subject(origin.card).name if origin else _name_now(binder, note.filed.name),
            card=origin.card if origin else None,
            follows=origin.follows if origin else "",
            old=entry.marks if entry else [],
        )
        others = naming.taken[fold(note.filed.name)]
        if entry and any(not other.filed.old for other in others) and hash_of(path) == entry.hash:
            continue  # It is only a copy of a card whose own file is here too.
        if _joined(note, others):
            continue
        if (rival := naming.rival_of(note)) is not None:
            name = naming.name_apart(notes[path].filed.name, note.filed.file, rival)
            note = note.updated(name=name, card=None, follows="")
            remarks.append(NamedApart(file=note.filed.home, name=name))
        naming.taken[fold(note.filed.name)].append(note)
        if (own := fold(notes[path].filed.name)) != fold(note.filed.name):
            apart[own] = note.filed.name
    # A name that someone from elsewhere has would lead the folder's own links astray.
    apart = {own: name for own, name in apart.items() if not naming.taken[own] and state.named(own)}
    taken = chain(*naming.taken.values())
    return [_knowing(_relinked(note, apart) if apart else note, binder) for note in taken]


class _Naming:
    """Keeps two files from being one card."""

    def __init__(self, binder: Binder, origins: Origins) -> None:
        self._state, self._origins = binder.state, origins
        self.taken: dict[str, list[NoteFile]] = defaultdict(list)
        """The files of this reading, by their cards' folded names."""
        self._numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(2))

    def rival_of(self, note: NoteFile) -> str | None:
        """The other file that has the card which this one would go to."""
        filed = note.filed
        for other in (each.filed for each in self.taken[fold(filed.name)]):
            are_two = filed.card and other.card and filed.card != other.card
            if not are_two and sorted([filed.kinds, other.kinds]) not in _MAY_SHARE_A_NAME:
                return other.file
        if filed.card or filed.old or not (subject := _subject_for(self._state, filed)):
            return None
        card = card_of(self._state, subject)
        is_taken = any(map(self._origins.exists, card.files)) or _is_a_stranger(note, subject)
        return card.file if is_taken else None

    def name_apart(self, stem: str, file: str, rival: str) -> str:
        names = names_apart(stem, file, rival, self._numbers[fold(stem)])
        return next(n for n in names if not self.taken[fold(n)] and not self._state.card_named(n))


def _is_a_stranger(note: NoteFile, namesake: Subject) -> bool:
    """The GM's own note on Ann is about the Ann at the table. An adventure's Ann is another."""
    if note.filed.kinds != ["npc"] or isinstance(namesake, NotePage):
        return False
    has_own_face = isinstance(namesake, Hero) and bool(note.texts.get("public"))
    return has_own_face or note.filed.file.startswith(f"{ADVENTURES_ROOT}/")


def _relinked(note: NoteFile, names: dict[str, str]) -> NoteFile:
    def relinked(link: re.Match[str]) -> str:
        name = names.get(fold(link[1]))
        return f"[[{name}{link[2]}|{link[3] or link[1]}]]" if name else link[0]

    with suppress(Refusal):  # The longer links may not fit on the card.
        return note.with_texts({part: LINK.sub(relinked, t) for part, t in note.texts.items()})
    return note


def names_apart(stem: str, file: str, rival: str, numbers: Iterator[int]) -> Iterator[str]:
    """With the nearest folder that the other file is not in, and then with numbers."""
    folders, shared = file.split("/")[-2::-1], {*rival.split("/"), "..", ADVENTURES_ROOT}
    own = [name for name in folders if name not in shared] or folders
    for tag in chain(own[:1], map(str, numbers)):
        tag = re.sub(r"(?i)\.(?:zip|md)$", "", printable(tag))[:_LONGEST_TAG]
        yield f"{stem[: limits.NAME - len(tag) - 3]} ({tag})"


def _subject_for(state: GameState, filed: Filed) -> Subject | None:
    """The one whose card the file would be read into."""
    if filed.card:
        return state.subject(filed.card)
    if "place" in filed.kinds:
        return state.places.named(filed.name) or state.pages.named(filed.name)
    if {"npc", "community"} & set(filed.kinds):
        return state.named(filed.name) or state.pages.named(filed.name)
    page = state.pages.named(filed.name) if "page" in filed.kinds else None
    return page or state.card_named(filed.name)


def _name_now(binder: Binder, name: str) -> str:
    subject = None if binder.state.card_named(name) else binder.resolve(name)
    was_its_name = subject and any(
        fold(name) == fold(old) for old, _ in card_of(binder.state, subject).former
    )
    return subject.name if subject and was_its_name else name


def _joined(note: NoteFile, others: list[NoteFile]) -> bool:
    """A place and a community of one name share a card, and so their files become one."""
    for at, other in enumerate(others):
        if sorted([note.filed.kinds, other.filed.kinds]) == [["community"], ["place"]]:
            first, second = sorted((note, other), key=lambda each: each.filed.kinds, reverse=True)
            texts = {
                part: "\n\n".join(filter(None, (each.texts.get(part) for each in (first, second))))
                for part in first.texts | second.texts
            }
            with suppress(Refusal):
                others[at] = (
                    first._replace(targets=second.targets | first.targets)
                    .with_texts(texts)
                    .updated(
                        kinds=["place", "community"],
                        facts=second.filed.facts | first.filed.facts,
                        aliases=first.filed.aliases + second.filed.aliases,
                    )
                )
                return True
    return False


def _knowing(note: NoteFile, binder: Binder) -> NoteFile:
    """Text of the card's that the file holds word for word is not kept a second time."""
    state = binder.state
    if not (subject := _subject_for(state, note.filed)):
        return note
    card, old = card_of(state, subject), list(note.filed.old)
    for part, text in note.texts.items():
        passages = getattr(card, part)
        if binder.text(passages) == text:
            old.append(imprint(WHOLE_TEXT, part, Passage.of(text).key))
        old += [
            imprint(ONE_PASSAGE, part, each.key)
            for each in passages
            if (own := binder.text([each])) and f"\n{own}\n" in f"\n{text}\n"
        ]
    return note.updated(old=old)
