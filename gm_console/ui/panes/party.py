"""The party: a row for each hero, with as many columns as fit."""

from dataclasses import dataclass
from functools import partial

from rich.cells import cell_len

from gm_console.rules.base import STATS
from gm_console.rules.characters import Hero
from gm_console.text.catalogue import Texts, signed
from gm_console.text.party import conditions
from gm_console.ui.gauges import LOAD_TONES, hp_bar, hp_text, hp_tone
from gm_console.ui.panes.pane import Pane
from gm_console.ui.spans import Line, Span, clickable, fit, joined, width_of, wrap

_SEAT_WIDTH = 3
_LEAST_NAME = 10
_LEAST_BAR, _GOOD_BAR, _LONGEST_BAR = 5, 8, 24
_MARKED = (*STATS, "xp", "supplies")
"""Columns whose cells end in a sign or a space."""
_DROPPED_FIRST = (("silver",), ("damage",), ("xp",), STATS, ("armor",), ("fate",))


@dataclass
class _Column:
    heading: str
    cells: list[Span]

    @property
    def width(self) -> int:
        return max(cell_len(text) for text in (self.heading, *(cell.text for cell in self.cells)))


def _cells(t: Texts, hero: Hero) -> dict[str, Span]:
    is_off = hero.armor_off and hero.gear_armor and not hero.form
    weapon_bonus = signed(hero.weapon.bonus) if hero.weapon and hero.weapon.bonus else ""
    cells = {
        "hp": Span(hp_text(hero.body), f"{hp_tone(hero.body)} bold"),
        "armor": Span(t("ui.party.off"), "warn") if is_off else _faint_zero(hero.protection),
        "damage": Span(t.dice(hero.body.damage) + weapon_bonus),
    }
    for stat, value in hero.stats.items():
        hurt = hero.injured(stat)
        tone = "bad" if hurt else "" if value else "dim"
        cells[stat] = Span(signed(value) + ("↓" * hurt or " "), tone)
    heavy = {"light": " ", "medium": "▲", "heavy": "▲▲", "overloaded": "▲▲▲"}[hero.load_band]
    supplies_tone = LOAD_TONES[hero.load_band].replace("dim", "" if hero.supplies else "warn")
    return cells | {
        "fate": Span("—", "dim") if hero.fate is None else _faint_zero(hero.fate, "cool"),
        "xp": Span(f"{hero.xp}↑", "accent bold") if hero.can_level else Span(f"{hero.xp} "),
        "injuries": _faint_zero(len(hero.injuries), "bad"),
        "supplies": Span(f"{hero.supplies}{heavy}", supplies_tone),
        "silver": _faint_zero(hero.silver),
    }


def _faint_zero(number: int, tone: str = "") -> Span:
    return Span(str(number), tone if number else "dim")


def display_name(hero: Hero) -> str:
    return f"{hero.name}·{hero.form.name}" if hero.form else hero.name


class Party(Pane):
    title_key = "ui.pane.party"

    alone = False
    """Whether the screen is too small for the Injuries and Supplies panes beside it."""

    def lines(self, width: int, height: int) -> list[Line]:
        controller = self.controller
        if not controller.state.heroes:
            self.caption()
            return wrap(
                [Span(controller.t("ui.empty.party"), "dim", partial(controller.act, "add_hero"))],
                width,
            )
        header, rows = self._table(width)
        body: list[Line] = []
        follow = None
        spare = height - 1 - len(rows)
        for hero, row in zip(controller.state.heroes, rows, strict=True):
            flags = joined(Span(*flag) for flag in conditions(controller.t, controller.state, hero))
            lines = self._with_flags(row, flags, width, spare)
            spare -= len(lines) - 1
            follow = len(body) if hero is controller.selected else follow
            body += [clickable(line, partial(controller.select, hero.id)) for line in lines]
        return [header, *self.window(body, height - 1, follow)]

    def wanted_height(self, width: int) -> int:
        controller = self.controller
        heroes, rows = (
            controller.state.heroes,
            self._table(width)[1] if controller.state.heroes else [],
        )
        flags = (
            joined(Span(*flag) for flag in conditions(controller.t, controller.state, hero))
            for hero in heroes
        )
        return 1 + sum(
            len(self._with_flags(row, each, width, 9))
            for row, each in zip(rows, flags, strict=True)
        )

    @staticmethod
    def _with_flags(row: Line, flags: Line, width: int, spare: int) -> list[Line]:
        """Conditions stand at the end of the row if they fit there, and otherwise below it."""
        if not flags or width_of(row + flags) + 2 <= width:
            return [[*row, Span("  "), *flags] if flags else row]
        below = wrap([Span(" " * (_SEAT_WIDTH + 1)), *flags], width, _SEAT_WIDTH + 1)
        if spare > 0 or flags[0].tone == "dim":
            return [row, *below[: max(0, spare)]]
        # With no line to spare, a mark says that the sheet has more to tell.
        return [
            [row[0]._replace(text=f"{row[0].text[:-1]}!", tone=flags[0].tone + " bold"), *row[1:]]
        ]

    def _table(self, width: int) -> tuple[Line, list[Line]]:
        controller = self.controller
        t, heroes = controller.t, controller.state.heroes
        cells = [_cells(t, hero) for hero in heroes]
        columns = {
            name: _Column(
                t(f"ui.party.{name}") + " " * (name in _MARKED), [row[name] for row in cells]
            )
            for name in cells[0]
            if self.alone or name not in ("injuries", "supplies", "silver")
        }
        longest = max(cell_len(display_name(hero)) for hero in heroes)
        fixed = _SEAT_WIDTH + (len(heroes) > 9) + 1

        def room() -> int:
            return width - fixed - sum(column.width + 1 for column in columns.values())

        hurt = columns.pop("injuries", None)
        for names in _DROPPED_FIRST:
            if room() < min(longest, _LEAST_NAME) + _LEAST_BAR:
                columns = {name: column for name, column in columns.items() if name not in names}
                columns |= {"injuries": hurt} if hurt and names is STATS else {}
        name_width = max(4, min(longest, max(_LEAST_NAME, room() - 8), room()))
        spare = room() - name_width
        # Wider gaps are worth more than a bar that is longer than it need be.
        gap = " " * max(1, min(3, 1 + (spare - _GOOD_BAR) // len(columns)))
        bar_width = max(0, min(_LONGEST_BAR, spare - (len(gap) - 1) * len(columns)))
        header = [Span(" " * (fixed + name_width + bar_width))]
        header += [
            Span(gap + fit(column.heading, column.width, ">"), "dim") for column in columns.values()
        ]
        rows = []
        for at, hero in enumerate(heroes):
            chosen = hero is controller.selected
            seat = f"{'▸' if chosen else ' '}{at + 1:>{fixed - 3}} "
            tone = "accent bold" if chosen else "bold"
            tone += {"alive": "", "dying": " bad", "dead": " strike"}[hero.status]
            row = [
                Span(seat, "accent" if chosen else "dim"),
                Span(fit(display_name(hero), name_width), tone),
                Span(" "),
            ]
            row += hp_bar(hero.body, bar_width) if bar_width else []
            for column in columns.values():
                cell = column.cells[at]
                row.append(cell._replace(text=gap + fit(cell.text, column.width, ">")))
            rows.append(
                row if hero.active else [span._replace(tone=f"{span.tone} dim") for span in row]
            )
        return header, rows
