"""What the players' screen shows. It is made from the players' view alone."""

from rich.cells import cell_len
from rich.console import Console
from textual.renderables.digits import Digits as Figures

from gm_console.engine.players import PlayersView, SeenHero, SeenRoll
from gm_console.text.catalogue import Texts
from gm_console.text.party import whereabouts
from gm_console.text.players import injured_stats
from gm_console.text.sentences import outcome_text
from gm_console.ui.drawing.gauges import clock_face, hp_bar, hp_text, hp_tone, road
from gm_console.ui.drawing.rolls import heading, sum_line
from gm_console.ui.drawing.spans import Line, Span, fit, flow, joined, wrap

_LARGE_HEIGHT, _LARGE_WIDTH = 5, 60
"""From this many lines a hero and this width, HP are drawn three lines high."""


def roll_lines(t: Texts, roll: SeenRoll | None) -> list[Line]:
    if roll is None:
        return [[Span(t("ui.table.no_roll"), "dim")]]
    outcome = Span(outcome_text(t, roll, roll.outcome), roll.tier)
    return [heading(t, roll.hero, roll), sum_line(t, roll), [outcome]]


def scene_lines(
    t: Texts, name: str, view: PlayersView, width: int, height: int, lost: bool
) -> list[Line]:
    top = [
        joined(
            [
                Span(name, "accent bold"),
                Span(t("ui.where.game", n=view.session), "dim"),
            ]
        )
    ]
    top += wrap([Span(t("ui.table.lost"), "bad")], width) if lost else []
    if places := whereabouts(t, view):
        track = [*road(view.journey, width // 3), Span("  ")] if view.journey else []
        top += wrap([*track, *joined(Span(place, "bold") for place in places)], width)
    clocks = flow(
        ([*clock_face(c, 12), Span(f" {c.name}", "bold")] for c in view.clocks), width, gap=4
    )
    heroes = [hero for hero in view.heroes if hero.present]
    spare = height - len(top) - len(clocks) - 2
    most = _LARGE_HEIGHT - (width < _LARGE_WIDTH)
    each = max(1, min(most, spare // max(1, len(heroes))))
    rows = _party_lines(t, heroes, width, each) if heroes else []
    margin: list[Line] = [[]] * max(int(spare > len(heroes) - 2), (spare - len(rows)) // 2 + 1)
    return [*top, *margin, *rows, *margin[: each == 1], *clocks]


def _party_lines(t: Texts, heroes: list[SeenHero], width: int, each: int) -> list[Line]:
    """`each` is how many lines a hero gets."""
    figures = [_hp_figures(hero, each) for hero in heroes]
    figures_width = 2 + max(len(rows[0]) for rows in figures)
    name_width = min(width // 3, max(cell_len(_name(hero)) for hero in heroes)) + 2
    indent = Span(" " * name_width)
    lines: list[Line] = []
    for hero, rows in zip(heroes, figures, strict=True):
        name_tone = "bold" if hero.status != "dead" else "dim strike"
        name = Span(fit(_name(hero), name_width - 2) + "  ", name_tone)
        bar = hp_bar(hero, max(4, width - name_width - figures_width), "█")
        tone = f"{hp_tone(hero)} bold"
        block = [
            [indent if y else name, *bar, Span(fit(row, figures_width, ">"), tone)]
            for y, row in enumerate(rows)
        ]
        lines += [*block, [indent, *joined(_facts(t, hero))], []][:each]
    return lines


def _facts(t: Texts, hero: SeenHero) -> list[Span]:
    facts = [] if hero.status == "alive" else [Span(t(f"ui.flag.{hero.status}"), "bad bold")]
    facts += [] if hero.fate is None else [Span(t("ui.table.fate", fate=hero.fate), "cool")]
    facts += [Span(t("ui.table.kit", armor=hero.armor, supplies=hero.supplies), "dim")]
    return facts + [
        Span(t("ui.mark.injury", stat=stat, note=""), "bad") for stat in injured_stats(hero)
    ]


def _hp_figures(body: SeenHero, height: int) -> list[str]:
    """What stands beside each line of the bar."""
    text = hp_text(body)
    if height < _LARGE_HEIGHT:
        return [text, *[""] * (height > 3)]
    rows = Console().render_lines(Figures(str(body.hp), "bold"), pad=False)
    return [f"{row[0].text} {text if row is rows[1] else '':>{max(5, len(text))}}" for row in rows]


def _name(hero: SeenHero) -> str:
    return f"{hero.name}·{hero.form}" if hero.form else hero.name
