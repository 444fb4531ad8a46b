"""The campaign as a story: its lines, the players' wishes, and the page to open an evening on."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from gm_console.rules.core.command import Command
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.notebook.story import WISHES, AddStory, Wish
from gm_console.ui.context import Context
from gm_console.ui.entries import Entries
from gm_console.ui.forms.audience import GM
from gm_console.ui.forms.cells import Cell, item
from gm_console.ui.forms.fields import align
from gm_console.ui.forms.layout import SPACE, Row, prose, title
from gm_console.ui.forms.page import Page
from gm_console.ui.forms.part import Part
from gm_console.ui.forms.text_cells import TextCell
from gm_console.ui.keymap import Action
from gm_console.ui.pages.core.command import SharedPage
from gm_console.ui.pages.core.sent import SentCommandPage
from gm_console.ui.pages.story.tonight import TonightPage
from gm_console.ui.requests import AskApp, OpenForm, OpenPage, Presets


class _StoryPage(SharedPage):
    def __init__(self, context: Context, command: type[Command], presets: Presets) -> None:
        """It may be given the `action` of an earlier episode, and the `gist` of that."""
        super().__init__(context, command, presets)
        self._action, self._gist = presets.get("action"), presets.get("gist", "")
        self.subject += str(self._action or "")

    def rows(self) -> Iterator[Row]:
        yield from super().rows()
        yield from [prose(self._gist, "dim")] if self._gist else []

    def commands(self) -> Sequence[Command]:
        return [self.fields().build(action=self._action)]


class WishEntries(Entries):
    texts: dict[str, str] = Field(default_factory=dict)


class _WishesPage(Page[WishEntries]):
    model = WishEntries

    def __init__(self, context: Context, command: type[Command], presets: Presets) -> None:
        super().__init__(context)
        if not self.state.party:
            raise Refusal("no_party")
        self.cursor = presets.get("who")

    def rows(self) -> Iterator[Row]:
        wishes = WISHES.of(self.state)
        yield from (title(self.t("ui.tonight.ask_wishes")), SPACE)
        cells: list[Cell] = [
            TextCell(hero.id, hero.name, item(self.entries.texts, hero.id, wishes.get(hero.id, "")))
            for hero in self.state.party
        ]
        for cell in align(cells, self.width):
            cell.width = self.width
            yield [cell]
        yield prose(self.t(f"forms.audience.{GM}"), "warn")

    def commands(self) -> Sequence[Command]:
        wishes, typed = WISHES.of(self.state), self.entries.texts
        return [
            Wish(who=hero.id, text=typed[hero.id].strip() or None)
            for hero in self.state.party
            if hero.id in typed and typed[hero.id].strip() != wishes.get(hero.id, "")
        ]

    def commit_label(self) -> str:
        return self.t("forms.save")


class _SentStoryPage(SentCommandPage):
    def commands(self) -> Sequence[Command]:
        return [each.with_(by=self._key[0]) for each in super().commands()]


PART = Part(
    for_sent={AddStory.verb: _SentStoryPage},
    actions=(
        Action("story", ("quotation_mark", "apostrophe"), OpenForm(AddStory, returns=True)),
        Action("tonight", ("exclamation_mark",), OpenPage(TonightPage)),
        Action("chronicle", (), AskApp("chronicle")),
    ),
    forms={AddStory: _StoryPage, Wish: _WishesPage},
)
