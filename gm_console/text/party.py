"""The party in words: shared by `show`, the dashboard and the players' screen."""

from gm_console.engine.players import PlayersView
from gm_console.rules.core.base import Stat
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.modifier import bonus_parts
from gm_console.rules.core.names import printable
from gm_console.rules.core.state import GameState
from gm_console.rules.road.journey import days_of_food
from gm_console.text.catalogue import Texts, signed
from gm_console.text.sentences import SEPARATOR, part_name


def whereabouts(t: Texts, state: GameState | PlayersView) -> list[str]:
    places = []
    if journey := state.journey:
        places.append(t("ui.where.road", to=journey.to, day=journey.day, days=journey.days))
    if state.camp:
        places.append(t("ui.where.camp", at=state.camp.at))
    return places


def conditions(t: Texts, state: GameState, hero: Hero) -> list[tuple[str, str]]:
    """What the GM must not forget about a hero, most urgent first, each with its tone."""
    if hero.status == "dead":
        return [(t("ui.flag.dead"), "dim")]
    flags = [(t("ui.flag.dying"), "bad")] if hero.status == "dying" else []
    flags += [] if hero.present else [(t("ui.flag.away"), "dim")]
    if form := hero.form:
        flags += [(t("ui.flag.overdue"), "warn")] if form.overdue else []
    flags += [(t("ui.flag.waiting"), "accent")] if state.newest_choice(hero.id) else []
    for part in bonus_parts("forward", hero.forward) + bonus_parts("ongoing", hero.ongoing):
        tone = "good" if part.value > 0 else "warn"
        flags.append((f"{signed(part.value)} {part_name(t, part)}", tone))
    flags += [(t("ui.flag.insight", count=hero.insights), "good")] if hero.insights else []
    return flags


def counters(hero: Hero) -> list[str]:
    limits = ("" if counter.max is None else f"/{counter.max}" for counter in hero.counters)
    return [f"{c.name} {c.value}{limit}" for c, limit in zip(hero.counters, limits, strict=True)]


def food_outlook(t: Texts, state: GameState) -> tuple[str, str] | None:
    """Who runs out first, with its tone. Each hero eats from their own bag."""
    food = {hero.name: days_of_food(state, hero) for hero in state.party}
    if not food:
        return None
    least = min(food.values())
    first = [name for name, days in food.items() if days == least]
    key = "days" if len(first) == len(food) else "first" if least else "none"
    return t(f"ui.food.{key}", names=first, days=least), "cool" if least else "warn"


def stats_line(t: Texts, stats: dict[Stat, int]) -> str:
    return ", ".join(f"{t(f'terms.stat.{stat}')} {signed(value)}" for stat, value in stats.items())


def report(t: Texts, name: str, state: GameState) -> str:
    lines = [SEPARATOR.join([name, t("ui.where.game", n=state.session), *whereabouts(t, state)])]
    for seat, hero in enumerate(state.heroes, 1):
        stats = stats_line(t, hero.stats)
        lines.append(
            t(
                "cli.hero",
                seat=seat,
                name=hero.name,
                form=hero.form and hero.form.name,
                hp=hero.body.hp,
                max_hp=hero.body.max_hp,
                armor=hero.protection,
                damage=hero.body.damage,
                fate="—" if hero.fate is None else hero.fate,
                xp=hero.xp,
            )
        )
        gear = t("cli.gear", supplies=hero.supplies, silver=hero.silver, load=hero.load_band)
        notes = [text for text, _ in conditions(t, state, hero)] + counters(hero)
        notes += [t("cli.injury", **injury.model_dump()) for injury in hero.injuries]
        lines += [f"   {part}" for part in (stats, gear, SEPARATOR.join(notes)) if part]
    lines += [t("cli.foe", **foe.model_dump()) for foe in state.foes]
    return "\n".join(map(printable, lines if state.heroes else [*lines, t("cli.no_heroes")]))
