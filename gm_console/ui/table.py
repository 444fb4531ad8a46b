"""The players' screen. It follows the save, never writes, and shows nothing that is the GM's."""

from typing import ClassVar

from rich.cells import cell_len
from rich.console import Console
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.renderables.digits import Digits as Figures
from textual.widgets import Digits

from gm_console.engine.campaign import Campaign
from gm_console.rules.core.characters import Body, Hero
from gm_console.rules.core.refusal import Refusal
from gm_console.text.catalogue import Texts
from gm_console.text.party import whereabouts
from gm_console.ui.base_app import BaseApp
from gm_console.ui.gauges import clock_face, hp_bar, hp_text, hp_tone, road
from gm_console.ui.pages.roll_card import heading, outcome_text, sum_line
from gm_console.ui.panes.pane import Canvas
from gm_console.ui.panes.party_table import display_name
from gm_console.ui.spans import Line, Span, fit, flow, joined, wrap

_POLL_SECONDS = 0.2
_ROLL_HEIGHT = 5
_TOTAL_WIDTH = 12
_LARGE_HEIGHT, _LARGE_WIDTH = 5, 60
"""From this many lines a hero and this width, HP are drawn three lines high."""


class TableApp(BaseApp):
    CSS = f"""
    Screen {{ padding: 0 2; overflow: hidden hidden; }}
    #scene {{ height: 1fr; }}
    #roll {{ height: {_ROLL_HEIGHT}; border-top: solid $border-blurred; }}
    #roll Canvas {{ width: 1fr; height: 100%; }}
    Digits {{ width: {_TOTAL_WIDTH}; text-style: bold; }}
    .strong {{ color: $success; }}
    .weak {{ color: $warning; }}
    .miss {{ color: $error; }}
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,escape,ctrl+c", "quit")]

    def __init__(self, campaign: Campaign, t: Texts) -> None:
        super().__init__(campaign.shelf.preferences.get("theme"))
        self._campaign, self._t = campaign, t
        self._scene, self._words, self._total = Canvas(), Canvas(), Digits()
        self._lost = False
        self._scene.id = "scene"

    def compose(self) -> ComposeResult:
        yield self._scene
        yield Horizontal(self._total, self._words, id="roll")

    def on_mount(self) -> None:
        self.set_interval(_POLL_SECONDS, self._follow)
        self._paint()

    def on_resize(self) -> None:
        self.call_after_refresh(self._paint)

    def _follow(self) -> None:
        # If the save cannot be read, the last picture stays up, with a word that it is stale.
        was_lost = self._lost
        try:
            changed, self._lost = self._campaign.follow(), False
        except Refusal:
            changed, self._lost = False, True
        if changed or self._lost != was_lost:
            self._paint()

    def _paint(self) -> None:
        t, state = self._t, self._campaign.state
        width, height = max(20, self.size.width - 4), self.size.height - _ROLL_HEIGHT
        self._scene.show(self._scene_lines(width, height), width)
        roll, width = state.last_roll, max(8, width - _TOTAL_WIDTH)
        self._total.update(str(roll.total) if roll and roll.total is not None else "")
        self._total.set_classes(roll.tier if roll else "")
        lines = [[Span(t("ui.table.no_roll"), "dim")]]
        if roll:
            # The reason for a bonus is the GM's own note.
            parts = [part.model_copy(update={"note": ""}) for part in roll.parts]
            outcome = [Span(outcome_text(t, state, roll), roll.tier)]
            lines = [
                heading(t, roll),
                sum_line(t, roll.model_copy(update={"parts": parts})),
                outcome,
            ]
        self._words.show([each for line in lines for each in wrap(line, width)], width)

    def _scene_lines(self, width: int, height: int) -> list[Line]:
        t, state = self._t, self._campaign.state
        top = [
            joined(
                [
                    Span(self._campaign.name, "accent bold"),
                    Span(t("ui.where.game", n=state.session), "dim"),
                ]
            )
        ]
        top += wrap([Span(t("ui.table.lost"), "bad")], width) if self._lost else []
        if places := whereabouts(t, state):
            track = [*road(state.journey, width // 3), Span("  ")] if state.journey else []
            top += wrap([*track, *joined(Span(place, "bold") for place in places)], width)
        public = [clock for clock in state.clocks if not clock.secret]
        clocks = flow(
            ([*clock_face(c, 12), Span(f" {c.name}", "bold")] for c in public), width, gap=4
        )
        heroes = [hero for hero in state.heroes if hero.present]
        spare = height - len(top) - len(clocks) - 2
        most = _LARGE_HEIGHT - (width < _LARGE_WIDTH)
        each = max(1, min(most, spare // max(1, len(heroes))))
        rows = self._party_lines(heroes, width, each) if heroes else []
        margin: list[Line] = [[]] * max(int(spare > len(heroes) - 2), (spare - len(rows)) // 2 + 1)
        return [*top, *margin, *rows, *margin[: each == 1], *clocks]

    def _party_lines(self, heroes: list[Hero], width: int, each: int) -> list[Line]:
        """`each` is how many lines a hero gets."""
        figures = [_hp_figures(hero.body, each) for hero in heroes]
        figures_width = 2 + max(len(rows[0]) for rows in figures)
        name_width = min(width // 3, max(cell_len(display_name(hero)) for hero in heroes)) + 2
        indent = Span(" " * name_width)
        lines: list[Line] = []
        for hero, rows in zip(heroes, figures, strict=True):
            name_tone = "bold" if hero.active else "dim strike"
            name = Span(fit(display_name(hero), name_width - 2) + "  ", name_tone)
            bar = hp_bar(hero.body, max(4, width - name_width - figures_width), "█")
            tone = f"{hp_tone(hero.body)} bold"
            block = [
                [indent if y else name, *bar, Span(fit(row, figures_width, ">"), tone)]
                for y, row in enumerate(rows)
            ]
            lines += [*block, [indent, *joined(self._facts(hero))], []][:each]
        return lines

    def _facts(self, hero: Hero) -> list[Span]:
        t = self._t
        facts = [] if hero.status == "alive" else [Span(t(f"ui.flag.{hero.status}"), "bad bold")]
        facts += [] if hero.fate is None else [Span(t("ui.table.fate", fate=hero.fate), "cool")]
        facts += [Span(t("ui.table.kit", armor=hero.protection, supplies=hero.supplies), "dim")]
        return facts + [
            Span(t("ui.mark.injury", stat=mark.stat, note=""), "bad") for mark in hero.injuries
        ]


def _hp_figures(body: Body, height: int) -> list[str]:
    """What stands beside each line of the bar."""
    text = hp_text(body)
    if height < _LARGE_HEIGHT:
        return [text, *[""] * (height > 3)]
    rows = Console().render_lines(Figures(str(body.hp), "bold"), pad=False)
    return [f"{row[0].text} {text if row is rows[1] else '':>{max(5, len(text))}}" for row in rows]
