"""The note form, with what is owed and every note under it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from gm_console.engine.chronicle import notes_in
from gm_console.language.usage import command_title
from gm_console.rules.notebook.notes import NOTES, Note, Pin, Retire, Reword, TellNote, Unpin
from gm_console.rules.notebook.owed import OWED, Settle
from gm_console.ui.drawing.offers import Offer
from gm_console.ui.drawing.spans import Span, key_chip, width_of
from gm_console.ui.forms.cells import Cell, Link, ListedLine
from gm_console.ui.forms.layout import SPACE, Row, inset, label
from gm_console.ui.pages.core.command import CommandPage
from gm_console.ui.pages.core.moment import contacts_owed
from gm_console.ui.pages.core.suggestions import offer_rows
from gm_console.ui.panes.notes import debt_texts, note_line
from gm_console.ui.requests import Do, OpenForm

_AT_ONCE = 40
_PINNING, _TELLING, _RETIRING, _CONTACT = 7, 8, 9, 10
"""Their digits in the menu, after those of the related forms."""


class NotesPage(CommandPage):
    _older = 0
    """How many more to show than the campaign keeps at hand."""

    def rows(self) -> Iterator[Row]:
        t, state, context = self.t, self.state, self.context
        yield from (*super().rows(), SPACE)
        yield from offer_rows(
            self, [replace(each, number=_CONTACT) for each in contacts_owed(context)]
        )
        for at, (debt, text) in enumerate(zip(OWED.of(state), debt_texts(context), strict=True)):
            settle = OpenForm(Settle, {"who": debt.hero, "what": debt.what}, returns=True)
            line = [Span(t("ui.owed.line", debts=text), "accent")]
            yield [ListedLine(("debt", at), t("forms.title.settle"), action=settle, line=line)]
        most = self._older + len(NOTES.of(state))
        notes = list(islice(notes_in(state, context.deeds()[0] if self._older else []), most))
        for text, note in _by_text(notes).items():
            edit = OpenForm(
                Reword, {"note": text, "text": text, "secret": note.secret}, returns=True
            )
            line, key = note_line(t, note), ("note", text)
            hint = text if width_of(line) > self.width else ""
            yield [ListedLine(key, t("forms.title.reword"), action=edit, line=line, hint=hint)]
            if key == self.cursor:
                yield self._actions(note)
        cells: list[Cell] = [
            Link(id, t(f"ui.action.{id}"), action=context.request(id))
            for id in ("cards", "tables", "known")
        ]
        more = Link("more", t("ui.bonds.earlier"), action=partial(self._show_older, notes))
        yield [more, *cells] if len(notes) == most else cells

    def _actions(self, note: Note) -> list[Cell]:
        commands = {
            _PINNING: Unpin if note.pinned else Pin,
            _RETIRING: Unpin if note.retired else Retire,
        }
        cells: list[Cell] = [label(" ")]
        for number, command in sorted(
            (commands | ({_TELLING: TellNote} if note.secret else {})).items()
        ):
            is_back = note.retired and number == _RETIRING
            name = (
                self.t("ui.bring_back") if is_back else command_title(self.t, command.verb).lower()
            )
            offer = Offer(name, Do([command(note=note.text)], by="aside"), number=number)
            chip = key_chip(self.context.key_for(number), name, offer.click)
            cells.append(inset(chip, offer))
        return cells

    def _show_older(self, shown: list[Note]) -> None:
        self.cursor = ("note", shown[-1].text) if shown else None
        self._older += _AT_ONCE


def _by_text(notes: list[Note]) -> dict[str, Note]:
    """Of several that read the same, the first."""
    found: dict[str, Note] = {}
    for note in notes:
        found.setdefault(note.text, note)
    return found
