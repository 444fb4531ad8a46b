"""What the players' screen shows. It is made from the players' view alone."""

from rich.cells import cell_len

from gm_console.engine.players import PlayersView, SeenHero, SeenRoll
from gm_console.text.catalogue import Wording
from gm_console.text.party import whereabouts
from gm_console.text.players import injured_stats
from gm_console.text.sentences import outcome_text
from gm_console.ui.drawing import large_text
from gm_console.ui.drawing.gauges import clock_face, hp_bar, hp_text, hp_tone, road
from gm_console.ui.drawing.rolls import heading, sum_line
from gm_console.ui.drawing.spans import Line, Span, fit, fit_line, flow, joined, wrap

_LEAST_BAR = 22
"""What must be left between a large name and the large HP."""


def roll_lines(t: Wording, roll: SeenRoll | None) -> list[Line]:
    if roll is None:
        return [[Span(t("ui.table.no_roll"), "dim")]]
    outcome = Span(outcome_text(t, roll, roll.outcome), roll.tier)
    return [heading(t, roll.hero, roll), sum_line(t, roll), [outcome]]


def scene_lines(
    t: Wording, name: str, view: PlayersView, width: int, height: int, lost: bool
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
    track = [*road(view.journey, width // 3), Span("  ")] if view.journey else []
    top += wrap([*track, *joined(Span(each, "bold") for each in whereabouts(t, view))], width)
    clocks = flow(
        ([*clock_face(c, 12), Span(f" {c.name}", "bold")] for c in view.clocks), width, gap=4
    )
    heroes = [hero for hero in view.heroes if hero.active]
    spare = height - len(top) - len(clocks)
    each = max(1, min(large_text.HEIGHT + 2, spare // max(1, len(heroes))))
    rows = _party_lines(t, heroes, width, each) if heroes else []
    left_over = max(0, spare - len(rows))
    return [*top, *[[]] * -(-left_over // 2), *rows, *[[]] * (left_over // 2), *clocks]


def _party_lines(t: Wording, heroes: list[SeenHero], width: int, each: int) -> list[Line]:
    """`each` is how many lines a hero gets."""
    if each < large_text.HEIGHT or width < 2 * _LEAST_BAR:
        return _small_lines(t, heroes, width, each)
    figures = [large_text.large(str(hero.hp)) or [] for hero in heroes]
    figures_width = 2 + max(len(rows[0]) for rows in figures)
    names = [_large_name(hero.name, width - figures_width - _LEAST_BAR - 2) for hero in heroes]
    name_width = 2 + max(cell_len(rows[0]) for _, rows in names)
    middle = width - name_width - figures_width
    lines: list[Line] = []
    for hero, (shown, name), figure in zip(heroes, names, figures, strict=True):
        hp = Span(f" {hp_text(hero)}", f"{hp_tone(hero)} bold")
        facts = _facts(t, hero)
        if shown != _name(hero):
            facts.insert(0, Span(_name(hero), "bold"))
        beside = [
            [*hp_bar(hero, middle - len(hp.text), "█"), hp],
            *flow(([f] for f in facts), middle),
            [],
            [],
        ]
        gap: list[Line] = [[]] if each > large_text.HEIGHT else []
        lines += gap
        for y in range(each - len(gap)):
            is_large = y < large_text.HEIGHT
            lines.append(
                [
                    Span(fit(name[y] if is_large else "", name_width), "bold"),
                    *fit_line(beside[y] if beside[y:] else [], middle),
                    Span(fit(figure[y] if is_large else "", figures_width, ">"), hp.tone),
                ]
            )
    return lines


def _large_name(name: str, room: int) -> tuple[str, list[str]]:
    """As much of it as fits: the whole, its first word, or the start of that."""
    word = name.split()[0] if name.split() else name
    for text in (name, *(word[:length] for length in range(len(word), 0, -1))):
        if (rows := large_text.large(text)) and len(rows[0]) <= room:
            return text, rows
    return name, [fit(name, min(room, cell_len(name))), "", ""]


def _small_lines(t: Wording, heroes: list[SeenHero], width: int, each: int) -> list[Line]:
    hp_width = 2 + max(len(hp_text(hero)) for hero in heroes)
    name_width = min(width // 3, max(cell_len(_name(hero)) for hero in heroes)) + 2
    lines: list[Line] = []
    for hero in heroes:
        name = Span(fit(_name(hero), name_width - 2) + "  ", "bold")
        bar = hp_bar(hero, max(4, width - name_width - hp_width), "█")
        hp = Span(fit(hp_text(hero), hp_width, ">"), f"{hp_tone(hero)} bold")
        lines += [[name, *bar, hp], [Span(" " * name_width), *joined(_facts(t, hero))], []][:each]
    return lines


def _facts(t: Wording, hero: SeenHero) -> list[Span]:
    facts = [] if hero.status == "alive" else [Span(t(f"ui.flag.{hero.status}"), "bad bold")]
    facts += [] if hero.fate is None else [Span(t("ui.table.fate", fate=hero.fate), "cool")]
    facts += [Span(t("ui.table.kit", armor=hero.armor, supplies=hero.supplies), "dim")]
    return facts + [
        Span(t("ui.mark.injury", stat=stat, note=""), "bad") for stat in injured_stats(hero)
    ]


def _name(hero: SeenHero) -> str:
    return f"{hero.name}·{hero.form}" if hero.form else hero.name
