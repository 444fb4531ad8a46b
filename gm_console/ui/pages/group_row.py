"""Choosing which part of a split party a page is about."""

from collections.abc import Iterator
from functools import partial

from gm_console.rules.core.characters import Hero
from gm_console.rules.core.state import GameState
from gm_console.rules.road.groups import groups, manned_camps, members
from gm_console.ui.forms.cells import Cell
from gm_console.ui.forms.fields import names_of
from gm_console.ui.forms.layout import Row, label
from gm_console.ui.forms.page import Page

_KEY = "group"


def chosen_group(page: Page, options: list[list[Hero]], likely: list[bool]) -> int:
    """The one that the GM has chosen, or else of the `likely` ones the selected hero's."""
    selected = page.context.hero
    return max(
        range(len(options)),
        key=lambda at: (
            any(hero.id == page.memory.values.get(_KEY) for hero in options[at]),
            likely[at],
            selected in options[at],
            -at,
        ),
    )


def choose_group(page: Page, hero: str) -> None:
    page.reset()
    page.memory.values[_KEY] = hero


def group_rows(page: Page, options: list[list[Hero]], chosen: int) -> Iterator[Row]:
    """F5 goes round them, wherever the cursor is."""
    if not options[1:]:
        return
    cells: list[Cell] = []
    for at, heroes in enumerate(options):
        if at == chosen:
            cells.append(label(f"[{names_of(heroes)}]", "accent bold"))
            continue
        hotkey = "f5" if at == (chosen + 1) % len(options) else ""
        choose = partial(choose_group, page, heroes[0].id)
        cells.append(page.button(f"{_KEY}-{at}", names_of(heroes), choose, hotkey=hotkey))
    yield cells


def camp_options(state: GameState) -> list[list[Hero]]:
    """Those in each camp, and then each group that has none."""
    camped = [members(state, camp) for camp in manned_camps(state)]
    return camped + [each.heroes for each in groups(state) if not any(map(state.camp_of, each.ids))]


def camp_chosen(page: Page, camps_first: bool = True) -> tuple[list[list[Hero]], int]:
    """An open camp comes before the travellers, and they before those who stayed."""
    state, options = page.state, camp_options(page.state)
    camped = [state.camp_of(heroes[0].id) is not None for heroes in options]
    travelling = [state.journey_of(heroes[0].id) is not None for heroes in options]
    either = list(map(max, camped, travelling))
    return options, chosen_group(page, options, camped if camps_first and any(camped) else either)
