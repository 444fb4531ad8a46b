"""Which card each file is, and what in it the card already knows."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import chain, count
from pathlib import Path
from typing import Any

from gm_console.engine.links import Binder
from gm_console.intake.vault.ledger import hash_of, read_ledger
from gm_console.intake.vault.note_file import NoteFile
from gm_console.intake.vault.remarks import NamedApart
from gm_console.rules.core import limits
from gm_console.rules.core.cards import CARDS, Passage, card_of, imprint
from gm_console.rules.core.event import Event
from gm_console.rules.core.names import fold, printable
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.notebook.filing import ONE_PASSAGE, WHOLE_TEXT

_LONGEST_TAG = 20


def matched(notes: dict[Path, NoteFile], binder: Binder, remarks: list[Event]) -> list[NoteFile]:
    """A file keeps the card that it was read into, whatever that is called now.

    Of two other files that would be one card, the second is named after its folder too.
    """
    state, ledger_in = binder.state, cache(read_ledger)
    cards = {row["file"]: row["id"] for row in CARDS.of(state).rows if row["file"]}
    entries = {
        path: ledger_in(path.parent.parent).get(f"{path.parent.name}/{path.name}") for path in notes
    }
    taken: dict[str, list[NoteFile]] = {}
    for path in sorted(
        notes, key=lambda p: (_key(p) not in cards, bool(entries[p]), not notes[p].filed.kinds)
    ):
        note, entry, id = notes[path], entries[path], cards.get(_key(path))
        name = state.subject(id).name if id else _name_now(binder, note.filed.name)
        note = _updated(note, name=name, file=_key(path), old=entry.marks if entry else [])
        others = taken.setdefault(fold(name), [])
        if entry and any(not other.filed.old for other in others) and hash_of(path) == entry.hash:
            continue  # It is only a copy of a card whose own file is here too.
        if not _joined(note, others):
            note = _updated(note, name=next(_free_names(note, path.parent.name, taken)))
            remarks += [
                NamedApart(file=f"{path.parent.name}/{path.name}", name=note.filed.name)
            ] * (note.filed.name != name)
            taken.setdefault(fold(note.filed.name), []).append(note)
    return [_knowing(note, binder) for note in chain(*taken.values())]


def _key(path: Path) -> str:
    return fold(printable(f"{path.parent.name}/{path.stem}"))


def _updated(note: NoteFile, **fields: Any) -> NoteFile:
    return note._replace(filed=note.filed.model_copy(update=fields))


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
                others[at] = _updated(
                    first.with_texts(texts),
                    kinds=["place", "community"],
                    facts=second.filed.facts | first.filed.facts,
                    aliases=first.filed.aliases + second.filed.aliases,
                )
                return True
    return False


def _free_names(note: NoteFile, folder: str, taken: dict[str, list[NoteFile]]) -> Iterator[str]:
    """Only a person and a place may have the same."""
    stem, tags = note.filed.name, chain([printable(folder)[:_LONGEST_TAG]], map(str, count(2)))
    for name in chain([stem], (f"{stem[: limits.NAME - len(tag) - 3]} ({tag})" for tag in tags)):
        pairs = (
            sorted([note.filed.kinds, other.filed.kinds]) for other in taken.get(fold(name), [])
        )
        if all(pair in ([["npc"], ["place"]], [["hero"], ["place"]]) for pair in pairs):
            yield name


def _knowing(note: NoteFile, binder: Binder) -> NoteFile:
    """Text of the card's that the file holds word for word is not kept a second time."""
    state, name = binder.state, note.filed.name
    subject = (
        state.places.named(name) if "place" in note.filed.kinds else None
    ) or state.card_named(name)
    if not subject:
        return note
    card, old = card_of(state, subject), list(note.filed.old)
    for part, text in note.texts.items():
        passages = getattr(card, part)
        old += [imprint(WHOLE_TEXT, part, Passage.of(text).key)] * (binder.text(passages) == text)
        old += [
            imprint(ONE_PASSAGE, part, each.key)
            for each in passages
            if (own := binder.text([each])) and f"\n{own}\n" in f"\n{text}\n"
        ]
    return _updated(note, old=old)
