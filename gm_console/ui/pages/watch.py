"""Setting the watch: who keeps it and in what order, and the first watcher's roll."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from gm_console.rules.core.command import Command
from gm_console.rules.road.camp import Watch, campers, open_camp
from gm_console.text.catalogue import signed
from gm_console.ui.context import Context
from gm_console.ui.forms.cells import Cell
from gm_console.ui.forms.layout import SPACE, Prose, Row, prose
from gm_console.ui.forms.page import Page
from gm_console.ui.forms.roll_block import RollBlock


class WatchPage(Page):
    tab = "camp"

    def __init__(self, context: Context) -> None:
        """Raises a `Refusal` if there is no camp."""
        super().__init__(context)
        camp, hero = open_camp(self.state), context.hero
        awake = [camper.id for camper in campers(self.state) if camper.status == "alive"]
        # Watchers already set keep their order, but whoever is selected takes the next turn.
        first = [hero.id] if hero and hero.id in awake else awake[:1]
        later = camp.watchers if set(first) <= set(camp.watchers) else []
        self._order = list(dict.fromkeys([*first, *(id for id in later if id in awake)]))
        self._block = RollBlock(self, self._watch)

    def rows(self) -> Iterator[Row]:
        t = self.t
        yield prose(t("ui.watch.order"), "accent bold")
        cells: list[Cell] = []
        for hero in campers(self.state):
            turn = f"{self._order.index(hero.id) + 1}. " if hero.id in self._order else ""
            text = f"{turn}{hero.name} {signed(hero.stats['instinct'])}"
            toggle = partial(self._toggle, hero.id)
            cells.append(
                self.button(hero.id, text, toggle, ticked=bool(turn), hint=t("ui.watch.hint"))
            )
        yield cells
        yield SPACE
        yield self._block.dice_cells()
        yield from self._block.rows()

    def _toggle(self, id: str) -> None:
        others = [other for other in self._order if other != id]
        self._order = others if id in self._order else [*others, id]

    def _watch(self, **words: Any) -> Command:
        return Watch(who=self._order, **words)

    def footnotes(self) -> Iterator[Prose]:
        yield prose(self.t("moves.watch.rule"), "dim")

    def first_cell(self) -> str | None:
        return "dice"

    def commands(self) -> Sequence[Command]:
        return [self._block.command()]

    def commit_label(self) -> str:
        return self.t("forms.roll.commit")
