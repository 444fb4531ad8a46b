"""Drawing from a table, and making something of the result."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from gm_console.engine.commands import InstallPack
from gm_console.engine.links import unlinked
from gm_console.language.results import as_loot, as_note, as_npc, as_place
from gm_console.language.values import integer
from gm_console.rules.combat.loot import Loot
from gm_console.rules.core.command import Command
from gm_console.rules.core.content import in_language
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.gear.belongings import AddItem
from gm_console.rules.improvising.draws import LAST_DRAW, Draw, Drawn, NewNpc, NpcInvented
from gm_console.rules.improvising.own_tables import OWN_TABLES, DropTable
from gm_console.rules.notebook.notes import AddNote
from gm_console.rules.people.cast import AddNpc
from gm_console.rules.road.groups import tonight_at
from gm_console.rules.road.places import AddPlace
from gm_console.text.catalogue import Wording
from gm_console.text.scenes import loot_text
from gm_console.ui.context import Context
from gm_console.ui.drawing.preview import told
from gm_console.ui.drawing.spans import Span
from gm_console.ui.entries import Entries
from gm_console.ui.forms.audience import GM, AudienceCell, audience_cell
from gm_console.ui.forms.cells import Button, Cell, attribute
from gm_console.ui.forms.layout import SPACE, Prose, Row, prose
from gm_console.ui.forms.list_cell import ListCell, ListItem
from gm_console.ui.forms.page import AnyPage, Page
from gm_console.ui.forms.text_cells import NumberCell
from gm_console.ui.keyboard import Key
from gm_console.ui.pages.core.suggestions import offer_rows, suggest
from gm_console.ui.requests import Do, OpenForm, Presets, Reply, Request


def fresh_draw(context: Context) -> Drawn | None:
    if not LAST_DRAW.of(context.state):
        return None
    return next((event for event in context.lately()[0] if isinstance(event, Drawn)), None)


def draw_rows(
    page: AnyPage, drawn: Drawn, doing: Callable[[Command], Do] = lambda command: Do([command])
) -> Iterator[Row]:
    """What was drawn, and what can be made of it."""
    t, state, context, hero, text = page.t, page.state, page.context, page.context.hero, drawn.text
    yield Prose([Span(f"{drawn.table} ({drawn.roll}): ", "dim"), Span(unlinked(text), "bold")])
    if drawn.written:
        yield prose(t("ui.tables.written", text=unlinked(drawn.written)), "dim")
    library = context.library()
    troubles = (library.by_name.named(move.table) for move in library.gm_moves if move.table)
    is_trouble = any(each and drawn.table in each.names for each in troubles)
    makers: dict[str, Callable[[], Command | None]] = {
        "note": lambda: as_note(text),
        "npc": lambda: as_npc(state, text, hero),
        "place": lambda: as_place(state, text),
        "loot": lambda: as_loot(state, text, hero) if hero and not is_trouble else None,
    }
    offers = []
    for number, (name, make) in enumerate(makers.items(), 1):
        with suppress(Refusal):
            if command := make():
                action = doing(command)
                found = suggest(
                    context, t(f"ui.tables.{name}"), action, _about(t, action.commands[0])
                )
                offers += [replace(each, number=number) for each in found]
    yield from offer_rows(page, offers, brief=not page.roomy)


def _about(t: Wording, command: Command) -> str:
    match command:
        case AddNote():
            return t("ui.secret" if command.secret else "forms.audience.players")
        case NewNpc() | AddNpc() | AddPlace():
            is_secret = command.hidden is None and not getattr(command, "met", False)
            return ", ".join(filter(None, [command.name, t("ui.secret") if is_secret else ""]))
        case AddItem(name=name):
            return name
        case Loot():
            amounts = command.given("silver", "supplies")
            return loot_text(t, {name: str(n) for name, n in amounts.items() if n})
    return ""


class DrawEntries(Entries):
    table: str | None = None
    roll: str = ""
    audience: str = GM


class TablesPage(Page[DrawEntries]):
    model = DrawEntries

    def __init__(self, context: Context, command: type[Command], presets: Presets) -> None:
        super().__init__(context)
        last = LAST_DRAW.of(context.state)
        self.subject = presets.get("table", "")
        self._likely = self.subject or (last.table if last else "")

    def _table_cell(self) -> ListCell:
        choices = [
            ListItem(
                name := in_language(each.name, self.t.language), name, tuple(map(fold, each.names))
            )
            for each in self.context.library().by_name.listed
        ]
        bound, width = (
            attribute(self.entries, "table", self._likely),
            self.width - 16 if self.roomy else 44,
        )
        return ListCell("table", self.t("forms.label.table"), bound, choices=choices, width=width)

    def _audience(self) -> AudienceCell:
        return audience_cell(
            self.context, "audience", attribute(self.entries, "audience"), can_meet=True
        )

    def rows(self) -> Iterator[Row]:
        t, context, table = self.t, self.context, self._table_cell()
        thrown = context.library().by_name.meant(table.value).thrown_with
        dice, signs = t.dice(thrown.notation), "-" if thrown.results[0] < 0 else ""
        roll = attribute(self.entries, "roll")
        yield [
            table,
            NumberCell("roll", t("forms.label.roll"), roll, placeholder=dice, signs=signs),
        ]
        place = tonight_at(self.state, hero) if (hero := context.hero) else None
        person = self._doing(NewNpc(at=place.name if place else None))
        own = Button("own", t("ui.tables.own"), action=OpenForm(DropTable, returns=True), number=7)
        yield [
            Button("npc", t("forms.title.npc new"), action=person, number=5),
            Button(
                "file", t("ui.tables.file"), action=OpenForm(InstallPack, returns=True), number=6
            ),
            *([own] if OWN_TABLES.of(self.state).rows or any(context.installed_tables()) else []),
            self._audience(),
        ]
        yield SPACE
        if drawn := fresh_draw(context):
            yield from draw_rows(self, drawn, self._doing)
        elif any(isinstance(event, NpcInvented) for event in context.lately()[0]):
            yield Prose(told(t, context.lately()[0]))

    def _doing(self, command: Command) -> Do:
        """Shared, if the page has been told to share what is made."""
        audience = self._audience()
        if audience.value != GM and isinstance(command, NewNpc | AddNpc):
            command = command.with_(**audience.words("hidden"))
        elif audience.value != GM and isinstance(command, AddNote | AddPlace):
            command = command.with_(
                **{"secret" if isinstance(command, AddNote) else "hidden": False}
            )
        return Do([command], by="aside", then=self._ready_for_more)

    def _ready_for_more(self, refusal: Refusal | None) -> None:
        """Each thing is shared by a choice of its own."""
        if not refusal:
            self._likely, self.cursor = self._table_cell().value, "table"
            self.context.entries.clear(self.model, self.subject)

    def press(self, key: Key, cell: Cell | None) -> Reply:
        self.cursor = "table" if key.char.isalpha() else self.cursor
        return False

    def footnotes(self) -> Iterator[Prose]:
        yield prose(self.t("ui.tables.invented"), "dim")

    def commands(self) -> Sequence[Command]:
        roll = integer("roll", typed) if (typed := self.entries.roll) else None
        return [Draw(table=self._table_cell().value, roll=roll)]

    def commit(self) -> Request | None:
        return self._doing(self.commands()[0])

    def commit_label(self) -> str:
        return self.t("forms.title.draw")
