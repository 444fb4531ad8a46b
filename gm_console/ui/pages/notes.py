"""The note form, with what is owed and every note under it."""

from collections.abc import Iterator
from itertools import islice

from gm_console.engine.chronicle import notes_in
from gm_console.language.usage import command_title
from gm_console.rules.core.command import Command
from gm_console.rules.notebook.clocks import CLOCKS
from gm_console.rules.notebook.notes import NOTES, Note, Pin, Retire, TellNote, Unpin
from gm_console.rules.notebook.owed import OWED
from gm_console.ui.drawing.spans import Span, width_of
from gm_console.ui.forms.cells import Cell, ListedLine
from gm_console.ui.forms.layout import SPACE, Prose, Row
from gm_console.ui.keyboard import Key
from gm_console.ui.pages.command import CommandPage
from gm_console.ui.pages.moment import debts
from gm_console.ui.pages.suggestions import suggestion_rows
from gm_console.ui.panes.notes import debt_texts, note_line
from gm_console.ui.requests import Do, OpenForm, Reply

_AT_ONCE = 40
_READING_SECONDS = 0.03


class NotesPage(CommandPage):
    def rows(self) -> Iterator[Row]:
        yield from super().rows()
        self._notes: dict[str | None, Note] = {}
        self.is_loading = False
        if self.verb != "note":
            return
        t, state, most = self.t, self.state, self.memory.values.get("older", 0)
        yield SPACE
        yield from suggestion_rows(self, list(debts(self)))
        for at, (debt, text) in enumerate(
            zip(OWED.of(state), debt_texts(self.context), strict=True)
        ):
            settle = OpenForm("settle", {"who": debt.hero, "what": debt.what}, returns=True)
            line = [Span(t("ui.owed.line", debts=text), "accent")]
            yield [
                self.add(
                    ListedLine(f"debt-{at}", t("forms.title.settle"), action=settle, line=line)
                )
            ]
        deeds, is_whole = self.context.deeds(_READING_SECONDS) if most else ([], False)
        most += len(NOTES.of(state))
        notes = list(islice(notes_in(state, deeds), most))
        self.is_loading = bool(deeds) and len(notes) < most and not is_whole
        for note in notes:
            if self._notes.setdefault(key := f"note {note.text}", note) is note:
                given = {"note": note.text, "text": note.text, "secret": note.secret}
                edit = OpenForm("reword", given, returns=True)
                line = note_line(t, note)
                hint = note.text if width_of(line) > self.width else ""
                cell = ListedLine(key, t("forms.title.reword"), action=edit, line=line, hint=hint)
                yield [self.add(cell)]
        cells: list[Cell] = [
            self.button("cards", t("ui.action.cards"), self.context.request("cards")),
            self.button("tables", t("ui.action.tables"), self.context.request("tables")),
            self.button("known", t("ui.action.known"), self.context.request("known")),
        ]
        if len(notes) == most:
            cells.insert(0, self.button("more", t("ui.bonds.earlier"), self._show_older))
        yield cells

    def _show_older(self) -> None:
        self.memory.values["older"] = self.memory.values.get("older", 0) + _AT_ONCE
        self.move_to(next(reversed(self._notes), None))

    def _keys(self) -> dict[str, Command]:
        if not (note := self._notes.get(self.cursor)):
            return {}
        keys: dict[str, Command] = {"f2": (Unpin if note.pinned else Pin)(note=note.text)}
        keys |= {"f3": TellNote(note=note.text)} if note.secret else {}
        return keys | {"f4": (Unpin if note.retired else Retire)(note=note.text)}

    def key_hints(self) -> list[tuple[str, str]]:
        titles = {
            key: command_title(self.t, each.verb).lower() for key, each in self._keys().items()
        }
        if (note := self._notes.get(self.cursor)) and note.retired:
            titles["f4"] = self.t("ui.bring_back")
        if CLOCKS.of(self.state) and self.verb == "note":
            titles["f5"] = command_title(self.t, "tick").lower()
        return [(key.upper(), title) for key, title in titles.items()]

    def press(self, key: Key) -> Reply:
        if key.name == "f5" and CLOCKS.of(self.state):
            return OpenForm("tick")
        if command := self._keys().get(key.name):
            return Do([command], by="aside")
        return super().press(key)

    def footnotes(self) -> Iterator[Prose]:
        return iter(()) if self.verb == "note" else super().footnotes()
