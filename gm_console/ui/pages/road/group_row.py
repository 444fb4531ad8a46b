"""Which part of a split party a page is about."""

from collections.abc import Callable, Iterator
from functools import partial

from gm_console.rules.core.characters import Hero
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.road.groups import Group, groups, groups_with, manned_camps, members
from gm_console.ui.context import Context
from gm_console.ui.forms.cells import Button, Cell
from gm_console.ui.forms.layout import Row, label
from gm_console.ui.forms.page import AnyPage
from gm_console.ui.forms.people import names_of
from gm_console.ui.requests import OpenPage

_NEXT_GROUP = 8


def likely_hero(context: Context, options: list[list[Hero]], is_likely: list[bool]) -> str:
    """The first of a group: of the likely ones, that of the selected hero."""
    if not options:
        raise Refusal("no_party")
    ranked = zip(options, is_likely, strict=True)
    return max(ranked, key=lambda each: (each[1], context.hero in each[0]))[0][0].id


def group_rows(
    options: list[list[Hero]], hero: str, page_for: Callable[..., AnyPage]
) -> Iterator[Row]:
    cells: list[Cell] = []
    own = next((at for at, heroes in enumerate(options) if any(h.id == hero for h in heroes)), -1)
    for at, heroes in enumerate(options if options[1:] else ()):
        if at == own:
            cells.append(label(f"[{names_of(heroes)}]", "accent bold"))
        else:
            digit = _NEXT_GROUP if at == (own + 1) % len(options) else 0
            going = OpenPage(partial(page_for, hero=heroes[0].id), selecting=heroes[0].id)
            cells.append(
                Button(("group", heroes[0].id), names_of(heroes), action=going, number=digit)
            )
    yield cells


def travellers_rows(state: GameState, hero: str) -> Iterator[Row]:
    """The Travel tab follows whoever has just been selected."""
    options = [each.heroes for each in groups(state)]
    return group_rows(options, hero, lambda context, hero: context.features.tabs["travel"](context))


def group_of(state: GameState, hero: str) -> Group:
    if not (found := groups_with(state, {hero})):
        raise Refusal("no_party")
    return found[0]


def camp_options(state: GameState) -> list[list[Hero]]:
    """Those in each camp, and then each group that has none."""
    camped = [members(state, camp) for camp in manned_camps(state)]
    return camped + [each.heroes for each in groups(state) if not any(map(state.camp_of, each.ids))]


def campmates(state: GameState, hero: str) -> list[Hero]:
    return next((heroes for heroes in camp_options(state) if any(h.id == hero for h in heroes)), [])


def likely_camper(context: Context, camps_first: bool) -> str:
    """An open camp comes before the travellers, and they before those who stayed."""
    state, options = context.state, camp_options(context.state)
    camped = [state.camp_of(heroes[0].id) is not None for heroes in options]
    travelling = [state.journey_of(heroes[0].id) is not None for heroes in options]
    likely = camped if camps_first and any(camped) else list(map(max, camped, travelling))
    return likely_hero(context, options, likely)
