"""Supplies, silver, weight against the load bands, and how long the party can eat."""

from rich.cells import cell_len

from gm_console.rules.core.characters import Ally, Carrier, Hero, Stash
from gm_console.rules.gear.belongings import Supplies
from gm_console.text.party import food_outlook
from gm_console.ui.context import Context, kept
from gm_console.ui.drawing.gauges import LOAD_SIGNS, LOAD_TONES
from gm_console.ui.drawing.spans import Line, Span, clickable, fit, wrap
from gm_console.ui.panes.pane import Pane
from gm_console.ui.requests import OpenForm


@kept()
def supply_lines(context: Context, width: int) -> list[Line]:
    t, state = context.t, context.state
    heroes = [hero for hero in state.heroes if hero.status != "dead"]
    if not heroes:
        return []
    table = [[t(f"ui.party.{column}") for column in ("supplies", "silver", "weight", "band")]]
    for hero in heroes:
        band = t(f"terms.load.{hero.load_band}")
        table.append(
            [str(hero.supplies), str(hero.silver), f"{t.number(hero.weight)}/{hero.load}", band]
        )
    bearers: list[Ally | Stash] = [*state.allies, *state.stashes]
    for stash in bearers:
        weight = t.number(stash.weight) + ("" if stash.load is None else f"/{stash.load}")
        band = "" if stash.load_band == "light" else t(f"terms.load.{stash.load_band}")
        table.append([str(stash.supplies), str(stash.silver), weight, band])
    carriers: list[Carrier] = [*heroes, *bearers]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    longest = max(cell_len(who.name) for who in carriers)
    if longest + sum(widths) + len(widths) > width:  # The signs say the same in less room.
        for row, who in zip(table[1:], carriers, strict=True):
            row[-1] = LOAD_SIGNS[who.load_band].strip()
        widths[-1] = max(len(row[-1]) for row in table)
    name_width = max(3, min(longest, width - sum(widths) - len(widths)))
    rows = [[f" {fit(*cell)}" for cell in zip(row, widths, ">>><", strict=True)] for row in table]
    lines = [[Span(" " * name_width + "".join(rows[0]), "dim")]]
    for who, (supplies, silver, weight, band) in zip(carriers, rows[1:], strict=True):
        line = [
            Span(
                fit(who.name, name_width),
                ("" if who.present else "dim") if isinstance(who, Hero) else "cool",
            ),
            Span(supplies, "" if who.supplies or isinstance(who, Ally) else "warn"),
            Span(silver),
            Span(weight + band, LOAD_TONES[who.load_band]),
        ]
        lines.append(clickable(line, OpenForm(Supplies, {"who": who.id})))
    outlook = food_outlook(t, state)
    return lines + (wrap([Span(*outlook)], width) if outlook else [])


class SuppliesPane(Pane):
    title_key = "ui.pane.supplies"
    action = "supplies"

    def lines(self, width: int, height: int) -> list[Line]:
        return self.window(
            supply_lines(self.context, width) or self.empty("supplies", width), height
        )
