"""The players' view in words."""

from gm_console.engine.players import PlayersView, SeenHero
from gm_console.rules.core.base import Stat
from gm_console.rules.core.names import printable
from gm_console.text.catalogue import Wording
from gm_console.text.party import stats_line, whereabouts
from gm_console.text.sentences import SEPARATOR, arithmetic, outcome_text, roll_heading


def players_report(t: Wording, name: str, view: PlayersView) -> str:
    lines = [SEPARATOR.join([name, t("ui.where.game", n=view.session), *whereabouts(t, view)])]
    for seat, hero in enumerate(view.heroes, 1):
        values = vars(hero) | {"fate": "—" if hero.fate is None else hero.fate}
        flags = [] if hero.status == "alive" else [t(f"ui.flag.{hero.status}")]
        flags += [] if hero.present else [t("ui.flag.away")]
        flags += [t("cli.injury", stat=stat, note="") for stat in injured_stats(hero)]
        lines.append(t("cli.hero", seat=seat, **values))
        details = (stats_line(t, hero.stats), t("cli.gear", **values), SEPARATOR.join(flags))
        lines += [f"   {part}" for part in details if part]
    lines += [] if view.heroes else [t("cli.no_heroes")]
    lines += [t("events.clock", **vars(clock), secret=False, step=None) for clock in view.clocks]
    lines += [t("events.note", text=note, secret=False) for note in view.notes]
    if roll := view.last_roll:
        sum_ = [] if roll.dice is None else [arithmetic(t, roll)]
        told = [roll.hero, roll_heading(t, roll), *sum_, outcome_text(t, roll, roll.outcome)]
        lines.append(SEPARATOR.join(told))
    return "\n".join(map(printable, lines))


def injured_stats(hero: SeenHero) -> list[Stat]:
    return [stat for stat, count in hero.injuries.items() for _ in range(count)]
