"""Notes, clocks and cards, and what players know of them."""

from collections.abc import Iterator, Sequence

from gm_console.rules.core.command import Command
from gm_console.rules.core.names import clauses_of
from gm_console.rules.files.filing import FileNotes
from gm_console.rules.notebook.clocks import (
    CLOCKS,
    AddClock,
    DropClock,
    HideClock,
    RevealClock,
    Tick,
)
from gm_console.rules.notebook.notes import AddNote, Pin, Retire, Reword, TellNote, Unpin
from gm_console.rules.notebook.pictures import Display, on_display
from gm_console.rules.notebook.writing import (
    AddPage,
    EditCard,
    Hide,
    HideText,
    PageAdded,
    Reveal,
    Write,
)
from gm_console.rules.people.cast import Meet
from gm_console.ui.context import Context
from gm_console.ui.drawing.offers import Offer
from gm_console.ui.forms.cells import CellKey
from gm_console.ui.forms.fields import Fields
from gm_console.ui.forms.page import AnyPage
from gm_console.ui.forms.part import Part
from gm_console.ui.keymap import Action
from gm_console.ui.pages.core.command import CommandPage
from gm_console.ui.pages.notebook.card import CardPage
from gm_console.ui.pages.notebook.found import after_import
from gm_console.ui.pages.notebook.known import KnownPage
from gm_console.ui.pages.notebook.notes import NotesPage
from gm_console.ui.requests import AskApp, Do, OpenForm, OpenPage, Presets, Request, open_card


class _CardChoicePage(CommandPage):
    def commands(self) -> Sequence[Command]:
        return []

    def commit(self) -> Request | None:
        return open_card(who) if (who := self.fields().value("who")) else None


def _card(context: Context, command: type[Command], presets: Presets) -> AnyPage:
    return (
        CardPage(context, presets["who"]) if presets else _CardChoicePage(context, command, presets)
    )


class _NewPagePage(CommandPage):
    def next_page(self) -> AnyPage | None:
        added = (event for event in self.context.lately()[0] if isinstance(event, PageAdded))
        return next((CardPage(self.context, event.who.id) for event in added), None)


class _ClockPage(CommandPage):
    def placeholders(self, fields: Fields) -> dict[str, object]:
        return {"size": len(clauses_of(fields.value("steps"))) or None}


class _TickPage(CommandPage):
    def likely(self) -> Presets:
        running = (clock for clock in CLOCKS.of(self.state) if clock.filled < clock.size)
        return next(({"name": clock.name} for clock in running), {})


class _RewordPage(CommandPage):
    def needless(self) -> list[str]:
        return ["note"] if "note" in self.presets else []

    def first_cell(self) -> CellKey:
        return "text" if "note" in self.presets else None

    def presets_for(self, other: type[Command]) -> Presets:
        return {name: value for name, value in self.presets.items() if name == "note"}


def _drafts(context: Context) -> Iterator[Offer]:
    for draft in context.drafts:
        yield Offer(context.t("ui.card.draft_waits", name=draft.name), AskApp("edit", draft.id))


def _taking_down(context: Context) -> Iterator[Offer]:
    if shown := on_display(context.state):
        yield Offer(context.t("ui.card.on_display", name=shown.name), Do([Display(who=None)]))


PART = Part(
    actions=(
        Action("note", ("n",), OpenForm(AddNote)),
        Action("cards", (), AskApp("cards")),
        Action("known", (), OpenPage(KnownPage)),
    ),
    forms={
        AddNote: NotesPage,
        Reword: _RewordPage,
        AddClock: _ClockPage,
        Tick: _TickPage,
        AddPage: _NewPagePage,
        EditCard: _card,
    },
    related=(
        (AddClock, Tick, RevealClock, HideClock, DropClock, AddNote),
        (AddNote, Tick, AddClock, AddPage, Write, FileNotes),
        (Reword, Pin, Unpin, TellNote, Retire),
        (Reveal, Hide, Meet, HideText),
    ),
    question_after=after_import,
    waiting=(_drafts,),
    suggested=(_taking_down,),
)
