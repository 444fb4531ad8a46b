"""The party as a table, with as many columns as fit."""

from collections.abc import Container
from dataclasses import dataclass

from rich.cells import cell_len

from gm_console.rules.core.base import STATS
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.state import Settings
from gm_console.text.catalogue import Wording, signed
from gm_console.ui.drawing.gauges import LOAD_SIGNS, LOAD_TONES, hp_bar, hp_text, hp_tone
from gm_console.ui.drawing.spans import Line, Span, fit

_IDLE = "◦"
"""After the name of whoever has gone longest without a move."""
_LEAST_NAME, _GOOD_NAME = 10, 18
_LEAST_BAR, _GOOD_BAR, _LONGEST_BAR = 5, 7, 24
_DROPPED_FIRST = (("silver",), ("damage",), ("xp",), STATS, ("armor",), ("fate",))
_STARTS_A_GROUP = ("armor", "damage", "daring", "fate")
_MARKED = ("xp", "supplies")
"""Columns whose cells end in a sign or a space."""


@dataclass
class _Column:
    cells: list[Span]
    """The heading, then one for each hero."""

    def __post_init__(self) -> None:
        self.width = max(cell_len(cell.text) for cell in self.cells)

    def cell(self, row: int, gap: int) -> Span:
        span = self.cells[row]
        return Span(fit(span.text, self.width + gap, ">"), span.tone)


def display_name(hero: Hero) -> str:
    return f"{hero.name}·{hero.form.name}" if hero.form else hero.name


def party_grid(
    t: Wording,
    settings: Settings,
    seated: dict[int, Hero],
    selected: str | None,
    width: int,
    with_gear: bool,
    idle: Container[Hero] = (),
) -> tuple[list[Line], list[list[Span]]]:
    """The header and a row for each hero; and for each, what has found no room in the row."""
    heroes = list(seated.values())
    cells = [_cells(t, hero, settings.can_level(hero)) for hero in heroes]
    columns = {
        name: _Column(
            [
                Span(_heading(t, name), "dim"),
                *(row[name] for row in cells),
            ]
        )
        for name in cells[0]
        if with_gear or name not in ("supplies", "silver")
    }
    longest = max(cell_len(display_name(hero)) for hero in heroes)
    seat_width = len(str(max(seated))) + 2

    def room() -> int:
        return width - seat_width - 1 - sum(column.width + 1 for column in columns.values())

    injuries = columns.pop("injuries")
    for names in _DROPPED_FIRST:
        if room() < min(longest, _LEAST_NAME) + _LEAST_BAR:
            columns = {name: column for name, column in columns.items() if name not in names}
            # The stats show the injuries. Without them, a count must.
            columns |= {"injuries": injuries} if names is STATS else {}
    for_name = max(_LEAST_NAME, min(_GOOD_NAME, room() - _LEAST_BAR), room() - _GOOD_BAR)
    name_width = max(4, min(longest, for_name, room()))
    spare = room() - name_width
    # Wider gaps are worth more than a bar that is longer than it need be.
    gaps = dict.fromkeys(columns, 1)
    between_groups = [name for name in columns if name in _STARTS_A_GROUP]
    for widened in (between_groups, list(columns), list(columns)):
        if spare - len(widened) >= _GOOD_BAR:
            spare -= len(widened)
            gaps |= {name: gaps[name] + 1 for name in widened}
    bar_width = max(0, min(_LONGEST_BAR, spare))
    title = t("ui.pane.party") if with_gear else ""
    rows = [[Span(fit(title, seat_width + name_width + 1 + bar_width), "accent bold")]]
    for seat, hero in seated.items():
        chosen = hero.id == selected
        tone = "accent bold" if chosen else "bold"
        tone += {"alive": "", "dying": " bad", "dead": " strike"}[hero.status]
        number = f"{'▸' if chosen else ' '}{seat:>{seat_width - 2}} "
        shown = fit(display_name(hero), name_width).rstrip()
        named = [
            Span(shown, tone),
            Span(fit(_IDLE if hero in idle else "", name_width + 1 - cell_len(shown)), "dim"),
        ]
        bar = hp_bar(hero.body, bar_width) if bar_width else []
        rows.append([Span(number, "accent" if chosen else "dim"), *named, *bar])
    for at, row in enumerate(rows):
        row += [column.cell(at, gaps[name]) for name, column in columns.items()]
        if at and not heroes[at - 1].active:
            row[1:] = [s if s.tone == "line" else Span(s.text, f"{s.tone} dim") for s in row[1:]]
    left_out = [name for name in ("damage", "xp") if name not in columns]
    return rows, [
        [
            Span(
                f"{t(f'ui.party.{name}').lower()} {own[name].text.strip()}", own[name].tone or "dim"
            )
            for name in left_out
        ]
        for own in cells
    ]


def _heading(t: Wording, name: str) -> str:
    """A short one stands over the figures, clear of their sign. A long one needs all its room."""
    heading = t(f"ui.party.{name}")
    return f"{heading} " if name in _MARKED and len(heading) <= 3 else heading


def _cells(t: Wording, hero: Hero, can_level: bool) -> dict[str, Span]:
    is_off = hero.armor_off and hero.gear_armor and not hero.form
    weapon_bonus = signed(hero.weapon.bonus) if hero.weapon and hero.weapon.bonus else ""
    cells = {
        "hp": Span(hp_text(hero.body), f"{hp_tone(hero.body)} bold"),
        "armor": Span(t("ui.party.off"), "warn") if is_off else _faint_zero(hero.protection),
        "damage": Span(t.dice(hero.body.damage) + weapon_bonus),
    }
    for stat, value in hero.stats.items():
        hurt = hero.injured(stat)
        cells[stat] = Span(
            signed(value) + ("↓" * hurt or " "), "bad" if hurt else "" if value else "dim"
        )
    load = hero.load_band
    supplies_tone = LOAD_TONES[load] if load != "light" else "" if hero.supplies else "warn"
    return cells | {
        "fate": Span("—", "dim") if hero.fate is None else _faint_zero(hero.fate, "cool"),
        "xp": Span(f"{hero.xp}↑", "accent bold") if can_level else Span(f"{hero.xp} "),
        "injuries": _faint_zero(len(hero.injuries), "bad"),
        "supplies": Span(f"{hero.supplies}{LOAD_SIGNS[load]}", supplies_tone),
        "silver": _faint_zero(hero.silver),
    }


def _faint_zero(number: int, tone: str = "") -> Span:
    return Span(str(number), tone if number else "dim")
