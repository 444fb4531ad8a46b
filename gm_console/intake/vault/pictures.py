"""The picture that a note's `picture` property names, from among the files beside it."""

from pathlib import Path

from gm_console.engine.campaign import Campaign
from gm_console.engine.links import path_of
from gm_console.intake.vault.note_file import NoteFile
from gm_console.intake.vault.remarks import FileLeftOut
from gm_console.intake.vault.sources import Source
from gm_console.rules.core.cards import CARDS, imprint
from gm_console.rules.core.event import Event
from gm_console.rules.core.refusal import Refusal
from gm_console.storage.outputs import hash_of
from gm_console.storage.pictures import opened_picture


class CardPictures:
    """Only that property, since players see a card's picture and an embedded one may be secret."""

    def __init__(self, source: Source, campaign: Campaign, remarks: list[Event]) -> None:
        self._campaign, self._remarks = campaign, remarks
        self._by_name: dict[str, list[Path]] = {}
        for path in source.others:
            self._by_name.setdefault(path_of(path.name), []).append(path)
        self._by_content: dict[object, Path] = {}
        self.used: set[Path] = set()

    def noted(self, note: NoteFile) -> NoteFile:
        """Its fact is then the picture's content, so that a new one under the old name is news."""
        facts, targets = dict(note.filed.facts), dict(note.targets)
        if not (name := facts.pop("picture", None)):
            return note
        wanted = path_of(targets.pop(str(name)))
        alike = self._by_name.get(wanted[wanted.rfind("/") :], [])
        exact = [path for path in alike if path_of(path.as_posix()).endswith(wanted)]
        try:
            if not alike:
                raise Refusal("picture_not_here", file=note.filed.home)
            self.used.add(path := (exact or alike)[0])
            with opened_picture(path):
                facts["picture"] = hash_of(path) or ""
            self._by_content[facts["picture"]] = path
        except Refusal as refusal:
            self._remarks.append(FileLeftOut(file=str(name), cause=refusal))
        return note._replace(targets=targets).updated(facts=facts)

    def stored(self, note: NoteFile) -> NoteFile:
        filed = note.filed
        if not (path := self._by_content.get(filed.facts.get("picture"))):
            return note
        card = CARDS.of(self._campaign.state).get(filed.card)
        known = [*filed.old, *(filed.imprints_before(card) if card else ())]
        if imprint("picture", filed.facts["picture"]) in known:
            return note
        try:
            return note.updated(picture=self._campaign.pictures.put(path))
        except Refusal as refusal:
            self._remarks.append(FileLeftOut(file=path.name, cause=refusal))
            return note
