"""The party in words: shared by `show`, the dashboard and the players' screen."""

from gm_console.engine.players import PlayersView, SeenCalendar, SeenJourney, players_view
from gm_console.rules.combat.marks import MARKS
from gm_console.rules.core.base import Stat
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.content import in_language
from gm_console.rules.core.cover import helpers_covering
from gm_console.rules.core.modifier import bonus_parts
from gm_console.rules.core.names import printable
from gm_console.rules.core.state import GameState, Journey
from gm_console.rules.core.time import Calendar, Reminder
from gm_console.rules.road.groups import Group
from gm_console.rules.road.rations import days_of_food
from gm_console.text.catalogue import Wording, signed
from gm_console.text.sentences import SEPARATOR, part_name


def when_text(t: Wording, calendar: Calendar | SeenCalendar, short: bool = False) -> str:
    date = t.date(calendar.date, short) if calendar.date else ""
    weather = in_language(calendar.weather, t.language)
    return t(
        "ui.where.when", day=calendar.day, date=date, weather=weather[:1].lower() + weather[1:]
    )


def reminder_text(t: Wording, calendar: Calendar, reminder: Reminder) -> str:
    days = reminder.day - calendar.day
    text = t("ui.reminder" if days > 1 else "ui.tomorrow", days=days, text=reminder.text)
    return text + t("ui.repeats", days=reminder.every) if reminder.every else text


def where_text(t: Wording, journey: Journey | SeenJourney | None, place: str | None) -> str:
    if journey:
        return t("ui.where.road", to=journey.to, day=journey.day, days=journey.days)
    return place or ""


def group_text(t: Wording, group: Group) -> str:
    place = group.place.name if group.place else t("ui.where.elsewhere")
    return where_text(t, group.journey, place)


def whereabouts(t: Wording, view: PlayersView) -> list[str]:
    """The day, then where the party is or, with their names, where each group is."""
    names: dict[str, list[str]] = {}
    for hero in view.heroes:
        if hero.active:
            names.setdefault(where_text(t, hero.journey, hero.place), []).append(hero.name)
    places = [
        t("ui.where.group", names=each, where=where) if len(names) > 1 else where
        for where, each in names.items()
        if where
    ]
    camp = [t("ui.where.camp", at=view.camp.at)] if view.camp else []
    return [when_text(t, view.calendar), *places, *camp]


def conditions(t: Wording, state: GameState, hero: Hero) -> list[tuple[str, str]]:
    """What the GM must not forget about a hero, most urgent first, each with its tone."""
    if hero.status == "dead":
        return [(t("ui.flag.dead"), "dim")]
    flags = [(t("ui.flag.dying"), "bad")] if hero.status == "dying" else []
    flags += [] if hero.present else [(t("ui.flag.away"), "dim")]
    if form := hero.form:
        flags += [(t("ui.flag.overdue"), "warn")] if form.overdue else []
    flags += [(t("ui.flag.waiting"), "accent")] if state.newest_choice(hero.id) else []
    if helpers := helpers_covering(state, hero.id):
        flags.append((t("ui.flag.covered", name=helpers[0].name), "good"))
    flags += [(mark, "warn") for mark in MARKS.of(state).get(hero.id, ())]
    for part in bonus_parts("forward", hero.forward) + bonus_parts("ongoing", hero.ongoing):
        tone = "good" if part.value > 0 else "warn"
        flags.append((f"{signed(part.value)} {part_name(t, part)}", tone))
    flags += [(t("ui.flag.insight", count=hero.insights), "good")] if hero.insights else []
    return flags


def counters(t: Wording, hero: Hero) -> list[str]:
    limits = ("" if counter.max is None else f"/{counter.max}" for counter in hero.counters)
    return [
        f"{t.term(c.name)} {c.value}{limit}" for c, limit in zip(hero.counters, limits, strict=True)
    ]


def food_outlook(t: Wording, state: GameState) -> tuple[str, str] | None:
    """Who runs out first, with its tone."""
    food = {state.anyone(id).name: days for id, days in days_of_food(state).items()}
    if not food:
        return None
    least = min(food.values())
    first = [name for name, days in food.items() if days == least]
    key = "days" if len(first) == len(food) else "first" if least else "none"
    return t(f"ui.food.{key}", names=first, days=least), "cool" if least else "warn"


def stats_line(t: Wording, stats: dict[Stat, int]) -> str:
    return ", ".join(f"{t(f'terms.stat.{stat}')} {signed(value)}" for stat, value in stats.items())


def report(t: Wording, name: str, state: GameState) -> str:
    where = whereabouts(t, players_view(state))
    lines = [SEPARATOR.join([name, t("ui.where.game", n=state.session), *where])]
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
        notes = [text for text, _ in conditions(t, state, hero)] + counters(t, hero)
        notes += [t("cli.injury", **injury.model_dump()) for injury in hero.injuries]
        lines += [f"   {part}" for part in (stats, gear, SEPARATOR.join(notes)) if part]
    lines += [
        t("cli.ally", **ally.model_dump(), hero=state.hero(ally.keeper).name)
        for ally in state.allies
    ]
    lines += [
        t("cli.stash", name=each.name, supplies=each.supplies, silver=each.silver)
        for each in state.stashes
    ]
    lines += [t("cli.foe", **foe.model_dump()) for foe in state.foes]
    return "\n".join(map(printable, lines if state.heroes else [*lines, t("cli.no_heroes")]))
