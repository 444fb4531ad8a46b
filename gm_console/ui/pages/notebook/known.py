"""All that players know, a line each. Enter hides the line under the cursor."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from gm_console.engine.chronicle import notes_in
from gm_console.engine.knowledge import Knowledge
from gm_console.engine.public_text import public_text
from gm_console.rules.core import limits
from gm_console.rules.core.cards import card_of
from gm_console.rules.core.characters import Member
from gm_console.rules.core.command import Command
from gm_console.rules.core.names import fold
from gm_console.rules.core.subjects import Subject
from gm_console.rules.notebook.clocks import CLOCKS, HideClock
from gm_console.rules.notebook.notes import Note, Reword
from gm_console.rules.notebook.writing import Hide, HideText
from gm_console.ui.context import Context, kept
from gm_console.ui.drawing.spans import Line, Span, joined, key_chip, width_of
from gm_console.ui.entries import Sought
from gm_console.ui.forms.cells import Button, Cell, ListedLine, attribute
from gm_console.ui.forms.layout import SPACE, Prose, Row, label, prose
from gm_console.ui.forms.page import Page
from gm_console.ui.forms.text_cells import TextCell
from gm_console.ui.keyboard import Key
from gm_console.ui.requests import Do, Reply

_AT_ONCE = 40
_SECTION_OF = {"npc": "people", "community": "people", "place": "places", "page": "pages"}
_CARD_SECTIONS = ("people", "places", "pages", "heroes")


class _Fact(NamedTuple):
    section: str
    line: Line
    hiding: Command

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.line)


@kept()
def _cards(context: Context) -> list[Subject]:
    def order(subject: Subject) -> tuple[int, str]:
        return _CARD_SECTIONS.index(_SECTION_OF.get(subject.role, "heroes")), fold(subject.name)

    return sorted(Knowledge(context.state).cards(), key=order)


def _facts(context: Context) -> Iterator[_Fact]:
    state = context.state
    for foe in (foe for foe in state.foes if not (foe.lurking or foe.known)):
        yield _Fact("foes", [Span(foe.name)], Hide(who=[foe.id]))
    for clock in (clock for clock in CLOCKS.of(state) if not clock.secret):
        line = [Span(clock.name), Span(f" {clock.filled}/{clock.size}", "dim")]
        yield _Fact("clocks", line, HideClock(name=clock.name))
    known = Knowledge(state)
    for subject in _cards(context):
        yield from _of_card(context, known, subject)
    deeds, _ = context.deeds()  # Only a list that gets this far needs the history.
    for note in (note for note in notes_in(state, deeds) if not (note.secret or note.retired)):
        if text := public_text(note.text):
            hiding = Reword(note=note.text, secret=True, older=Note(text=note.text))
            yield _Fact("notes", [Span(text)], hiding)


def _of_card(context: Context, known: Knowledge, subject: Subject) -> Iterator[_Fact]:
    t, section = context.t, _SECTION_OF.get(subject.role, "heroes")
    if not isinstance(context.state.find(subject.id), Member):
        place = known.place_of(subject)
        facts = [t("ui.known.last_met", place=place.name)] if place else []
        facts += [t("ui.known.dead")] if known.status_of(subject) == "dead" else []
        line = joined([Span(subject.name, "cool"), *(Span(fact, "dim") for fact in facts)])
        yield _Fact(section, line, Hide(who=[subject.id]))
    for number, passage in enumerate(card_of(context.state, subject).public, 1):
        if text := " ".join(public_text(context.binder.text([passage], known.hidden)).split()):
            line = [Span(f"│ {subject.name}: ", "dim"), Span(text)]
            yield _Fact(section, line, HideText(who=subject.id, number=number))


class KnownPage(Page[Sought]):
    model, subject = Sought, "known"
    _most = _AT_ONCE

    def rows(self) -> Iterator[Row]:
        t = self.t
        wanted = TextCell(
            "find", t("ui.known.find"), attribute(self.entries, "text"), width=min(self.width, 30)
        )
        yield [label(t("ui.action.known"), "accent bold"), wanted]
        most, typed = self._most, fold(wanted.value)
        fitting = (each for each in _facts(self.context) if typed in fold(each.text))
        facts = list(islice(fitting, most + 1))
        section = ""
        for at, fact in enumerate(facts[:most]):
            if fact.section != section:
                section = fact.section
                yield from (SPACE, prose(t(f"ui.known.{section}"), "bold"))
            # Keyed by its place, so that once it is hidden the cursor is on the next.
            hiding = Do([fact.hiding], by="aside")
            hint = fact.text[: limits.LINE] if width_of(fact.line) > self.width else ""
            hide = t("forms.title.hide")
            yield [ListedLine(at, hide, action=hiding, line=fact.line, hint=hint)]
        if len(facts) > most:
            yield [Button(most, t("ui.known.more"), action=self._show_more)]
        if not facts and self.context.deeds(reads_on=False)[1]:
            yield from (SPACE, prose(t("ui.nothing_found" if typed else "ui.known.nothing"), "dim"))

    def _show_more(self) -> None:
        self._most += _AT_ONCE

    def press(self, key: Key, cell: Cell | None) -> Reply:
        self.cursor = "find" if key.char.isalnum() else self.cursor
        return False

    def commit_label(self) -> str:
        return "" if self.cursor in (None, "find") else self.t("forms.title.hide")

    def key_hints(self, cell: Cell | None) -> list[Line]:
        return [key_chip("↑↓", self.t("ui.known.choose"))]

    def footnotes(self) -> Iterator[Prose]:
        yield prose(self.t("ui.known.besides"), "dim")
