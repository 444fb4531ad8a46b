"""A form for any command, under the row of those that are related to it."""

import json
from collections.abc import Iterator, Sequence

from pydantic import Field

from gm_console.language.usage import command_title
from gm_console.rules.core.characters import Fighter
from gm_console.rules.core.command import Command
from gm_console.rules.core.fields import Option, Role, Words
from gm_console.rules.road.groups import groups
from gm_console.ui.context import Context
from gm_console.ui.drawing.offers import Offer
from gm_console.ui.drawing.spans import Span, clickable
from gm_console.ui.entries import Entries
from gm_console.ui.forms.audience import GM, PLAYERS
from gm_console.ui.forms.cells import Cell, CellKey
from gm_console.ui.forms.fields import FieldEntries, Fields, align
from gm_console.ui.forms.layout import SPACE, Prose, Row, inset, label, prose, title
from gm_console.ui.forms.page import AnyPage, Page
from gm_console.ui.requests import OpenForm, Presets


class CommandEntries(Entries):
    fields: FieldEntries = Field(default_factory=dict)


class ProseEntries(CommandEntries):
    saved_as = "prose"

    @property
    def is_blank(self) -> bool:
        return not any(self.fields.values())


def form_fields(command: type[Command]) -> list[str]:
    """All but lists of options, which are asked for afterwards if there is a choice."""
    slots = [
        slot
        for slot in command.slots().values()
        if not (isinstance(slot.spec, Option) and slot.spec.many) and slot.role is not Role.MET
    ]
    # With a name from a pack, how many is all that is left to say.
    counts_first = any(isinstance(command.slots()[n].spec, Words) for n in command.positional)
    slots.sort(
        key=lambda s: (
            s.name not in command.positional,
            not (counts_first and s.role is Role.COUNT),
        )
    )
    return [slot.name for slot in slots]


class CommandPage(Page[CommandEntries]):
    seen_by = ""
    """Who sees what it makes, if the GM cannot choose."""
    stays_open = False
    """Whether several are usually entered in a row."""

    def __init__(self, context: Context, command: type[Command], presets: Presets) -> None:
        super().__init__(context)
        slots = command.slots()
        self.command, self.presets = command, {k: v for k, v in presets.items() if k in slots}
        has_prose = any(slot.role is Role.PROSE for slot in slots.values())
        self.model = ProseEntries if has_prose else CommandEntries
        # What was typed for one hero must not wait in another's form.
        selected = context.selected if "who" in slots and not has_prose else None
        about = ({"who": selected.id} if selected else {}) | self.likely() | self.presets
        self.subject = json.dumps([command.verb, about], sort_keys=True)

    def likely(self) -> Presets:
        """Defaults that depend on the moment."""
        return {}

    def needless(self) -> list[str]:
        """Fields that get no cell just now. Only a party that is apart is asked for its group."""
        is_split = groups(self.state)[1:] or self.state.camps[1:]
        slots = self.command.slots().values()
        return [slot.name for slot in slots if slot.role is Role.GROUP and not is_split]

    def placeholders(self, fields: Fields) -> dict[str, object]:
        return {}

    def fields(self) -> Fields:
        needless = self.needless()
        names = [name for name in form_fields(self.command) if name not in needless]
        presets = self.likely() | self.presets
        return Fields(self.context, self.command, self.entries.fields, names, presets)

    def rows(self) -> Iterator[Row]:
        t, fields = self.t, self.fields()
        yield self.related_row() or title(self.commit_label())
        yield SPACE
        cells = align(fields.cells(self.placeholders(fields)), self.width)
        if self.seen_by:
            cells.append(
                label(t(f"forms.audience.{self.seen_by}"), "warn" if self.seen_by == GM else "dim")
            )
        yield cells

    def related_row(self) -> list[Cell]:
        context, cells = self.context, list[Cell]()
        for number, command in enumerate(context.features.related(self.command), 1):
            name = command_title(self.t, command.verb)
            offer = Offer(name, OpenForm(command, self.presets_for(command)), number=number)
            line = [Span(context.key_for(number), "accent"), Span(f"\xa0{name}", "dim")]
            is_open = command is self.command
            cells.append(
                label(f"[{name}]", "accent bold")
                if is_open
                else inset(clickable(line, offer.click), offer)
            )
        return cells

    def presets_for(self, other: type[Command]) -> Presets:
        """A related form is about the same character."""
        return {name: value for name, value in self.presets.items() if name == "who"}

    def footnotes(self) -> Iterator[Prose]:
        if rule := self.t.get(f"moves.{self.command.verb}.rule"):
            yield prose(rule, "dim")

    def first_cell(self) -> CellKey:
        names = self.fields().names
        return next((name for name in names if name not in (*self.presets, "who")), None)

    def commands(self) -> Sequence[Command]:
        return [self.fields().build()]

    def commit_label(self) -> str:
        return command_title(self.t, self.command.verb)

    def next_page(self) -> AnyPage | None:
        if not self.stays_open:
            return None
        who = {"who": self.fields().value("who")} if "who" in self.command.slots() else {}
        return self.again(who)

    def again(self, presets: Presets) -> AnyPage:
        """The selection follows, so that after Esc the same key finds what was typed here."""
        if isinstance(self.state.find(presets.get("who")), Fighter):
            self.context.selection.choose(presets["who"])
        return type(self)(self.context, self.command, presets)


class SharedPage(CommandPage):
    seen_by = PLAYERS


class SecretPage(CommandPage):
    seen_by = GM
