"""All that players may see. Whatever is shown to them is made from this and nothing else.

Each field is copied in by name, so one that is added to the state stays the GM's until it is
listed here. As JSON, this is a public contract like the GM's view.
"""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import Any

from gm_console.engine.knowledge import Knowledge
from gm_console.engine.public_text import public_text, public_texts
from gm_console.rules.core.base import STATS, Load, Stat, Status, Tier
from gm_console.rules.core.characters import Ally, Foe, Hero, Item, Stash
from gm_console.rules.core.content import in_language
from gm_console.rules.core.event import Event, Unreadable
from gm_console.rules.core.state import GameState, Journey
from gm_console.rules.core.time import CALENDAR, Date
from gm_console.rules.core.whereabouts import place_of
from gm_console.rules.notebook.clocks import CLOCKS
from gm_console.rules.notebook.notes import NOTES
from gm_console.rules.notebook.pictures import on_display
from gm_console.rules.road.groups import groups
from gm_console.rules.road.rations import days_of_food, days_to_feed, eaters
from gm_console.rules.road.watch import WATCHES, night_in_shifts
from gm_console.storage.records import Step


@dataclass(frozen=True)
class SeenJourney:
    day: int
    days: int
    to: str
    spirit: bool


@dataclass(frozen=True)
class SeenHero:
    name: str
    status: Status
    present: bool
    archetype: str
    drive: str
    level: int
    xp: int
    hp: int
    max_hp: int
    armor: int
    damage: str
    fate: int | None
    stats: dict[Stat, int]
    injuries: dict[Stat, int]
    supplies: int
    silver: int
    load: Load
    form: str | None
    bonds: dict[str, int]
    place: str | None
    journey: SeenJourney | None

    @property
    def active(self) -> bool:
        return self.present and self.status != "dead"


@dataclass(frozen=True)
class SeenCamp:
    at: str


@dataclass(frozen=True)
class SeenCalendar:
    day: int
    date: Date | None
    weather: dict[str, str]

    def as_json(self, language: str) -> dict[str, Any]:
        date = self.date
        return {
            "day": self.day,
            "date": date and {"day": date.day, "month": date.month},
            "season": date and date.season,
            "weather": in_language(self.weather, language) or None,
        }


@dataclass(frozen=True)
class SeenClock:
    name: str
    size: int
    filled: int


@dataclass(frozen=True)
class SeenPart:
    """Without its note: the reason for a bonus is the GM's own."""

    source: str
    value: int
    cause: str


@dataclass(frozen=True)
class SeenRoll:
    hero: str
    move: str
    title: str
    target: str
    faces: list[int]
    dice: int | None
    hindered: bool
    favoured: bool
    parts: list[SeenPart]
    total: int | None
    tier: Tier
    outcome: dict[str, str]
    """What a pack's move says of this result, by language."""
    damage: int | None = None


@dataclass(frozen=True)
class SeenItem:
    name: str
    count: int
    weight: float
    armor: int
    bonus: int
    pierce: bool
    wielded: bool


@dataclass(frozen=True)
class SeenStash:
    name: str
    keeper: str
    load: int | None
    weight: float
    supplies: int
    silver: int
    items: list[SeenItem]


@dataclass(frozen=True)
class SeenAlly(SeenStash):
    status: Status
    hp: int
    max_hp: int
    armor: int
    damage: str
    wage: int
    owed: int


@dataclass(frozen=True)
class SeenFoe:
    name: str
    state: str
    """`unhurt`, `hurt`, `reeling` from half of their HP down, or how they were beaten."""

    @property
    def is_fighting(self) -> bool:
        return self.state in ("unhurt", "hurt", "reeling")


@dataclass(frozen=True)
class SeenGroup:
    heroes: list[str]
    place: str | None
    journey: SeenJourney | None
    food: dict[str, int]
    """For how many days each of them and their allies can eat."""
    short: dict[str, int]
    """Those whose food ends before their journey does, and by how many days."""
    shifts: list[tuple[str, float, float]]
    """Who watches, from which hour of the night to which."""


@dataclass(frozen=True)
class PlayersView:
    session: int
    heroes: list[SeenHero]
    calendar: SeenCalendar
    journey: SeenJourney | None
    camp: SeenCamp | None
    clocks: list[SeenClock]
    notes: list[str]
    last_roll: SeenRoll | None
    watches: list[str]
    stashes: list[SeenStash]
    """Those that a hero keeps. One that lies somewhere may be the GM's to find."""
    allies: list[SeenAlly]
    foes: list[SeenFoe]
    groups: list[SeenGroup]
    display: str | None

    def as_json(self, language: str = "en") -> dict[str, Any]:
        """Heroes and the like go by name, as they do in the GM's view."""
        data = asdict(self)
        data["calendar"] = self.calendar.as_json(language)
        for bearer in (*data["stashes"], *data["allies"]):
            bearer["with"] = bearer.pop("keeper")
        by_name = ("heroes", "clocks", "stashes", "allies")
        return data | {key: {one.pop("name"): one for one in data[key]} for key in by_name}


def players_view(state: GameState) -> PlayersView:
    known = Knowledge(state)
    notes = (public_text(note.text) for note in NOTES.of(state) if not note.secret)
    clocks = (clock for clock in CLOCKS.of(state) if not clock.secret)
    camp = next(iter(state.camps), None)
    return PlayersView(
        session=state.session,
        heroes=[seen_hero(state, hero) for hero in state.heroes],
        calendar=seen_calendar(state),
        journey=_journey(state, next(iter(state.journeys), None)),
        camp=SeenCamp(known.place_text(camp.at, camp.place_id)) if camp else None,
        clocks=[SeenClock(public_text(c.name), c.size, c.filled) for c in clocks],
        notes=list(filter(None, notes)),
        last_roll=_roll(state),
        watches=[who.name for id in WATCHES.of(state) if (who := state.find(id))],
        stashes=[SeenStash(**_borne(state, each)) for each in state.stashes if each.keeper],
        allies=[_ally(state, each) for each in state.allies],
        foes=[_foe(each) for each in state.foes if not (each.lurking or each.hidden)],
        groups=_groups(state),
        display=known.name_of(on_display(state)),
    )


def events_by_session(
    backwards: Iterable[Step | None], state: GameState, secrets: bool, latest: int
) -> Iterator[tuple[int, list[Event]]]:
    """Each game session up to `latest`. Without `secrets`, as players may hear of it."""
    known = Knowledge(state)
    gone = set(known.hidden)
    found: dict[int, list[Event]] = {}
    gaps: list[Event] = []
    for step in backwards:
        if step is None:
            gaps = [Unreadable()]
            continue
        if gaps and found:  # It may have taken from the game on either side.
            found[min(found)] += gaps
        events = found.setdefault(step.session, []) if step.session <= latest else []
        events += gaps
        gaps = []
        for event in reversed(step.reported):
            gone.update(event.ends)
            if step.session <= latest and (seen := event if secrets else known.told(event, gone)):
                events.append(seen)
    found.setdefault(min(found, default=latest), []).extend(gaps)
    return ((session, events[::-1]) for session, events in found.items())


def public_events(backwards: Iterable[Step | None], session: int, state: GameState) -> list[Event]:
    """A game session as players may hear of it, given the story from its end back to there."""
    return dict(events_by_session(backwards, state, False, session)).get(session, [])


def seen_calendar(state: GameState) -> SeenCalendar:
    calendar = CALENDAR.of(state)
    return SeenCalendar(calendar.day, calendar.date, public_texts(calendar.weather))


def _journey(state: GameState, journey: Journey | None) -> SeenJourney | None:
    if not journey:
        return None
    to = Knowledge(state).place_text(journey.to, journey.goal)
    return SeenJourney(journey.day, journey.days, to, journey.spirit)


def seen_hero(state: GameState, hero: Hero) -> SeenHero:
    return SeenHero(
        name=hero.name,
        status=hero.status,
        present=hero.present,
        archetype=hero.archetype,
        drive=public_text(hero.drive),
        level=hero.level,
        xp=hero.xp,
        hp=hero.body.hp,
        max_hp=hero.body.max_hp,
        armor=hero.protection,
        damage=hero.body.damage,
        fate=hero.fate,
        stats=hero.stats,
        injuries={stat: hero.injured(stat) for stat in STATS},
        supplies=hero.supplies,
        silver=hero.silver,
        load=hero.load_band,
        form=hero.form.name if hero.form else None,
        bonds={
            name: bond.value
            for bond in hero.bonds
            if bond.value and (name := Knowledge.name_of(state.anyone(bond.other)))
        },
        place=Knowledge.name_of(place_of(state, hero)),
        journey=_journey(state, state.journey_of(hero.id)),
    )


def seen_items(items: list[Item]) -> list[SeenItem]:
    return [
        SeenItem(public_text(i.name), i.count, i.weight, i.armor, i.bonus, i.pierce, i.wielded)
        for i in items
    ]


def _borne(state: GameState, bearer: Stash | Ally) -> dict[str, Any]:
    return bearer.model_dump(include={"name", "load", "supplies", "silver"}) | {
        "keeper": state.hero(bearer.keeper or "").name,
        "weight": bearer.weight,
        "items": seen_items(bearer.items),
    }


def _ally(state: GameState, ally: Ally) -> SeenAlly:
    own = ally.model_dump(include={"status", "hp", "max_hp", "damage", "wage", "owed"})
    return SeenAlly(**_borne(state, ally), **own, armor=ally.protection)


def _foe(foe: Foe) -> SeenFoe:
    hurt = "unhurt" if foe.hp == foe.max_hp else "hurt" if 2 * foe.hp > foe.max_hp else "reeling"
    return SeenFoe(foe.name, hurt if foe.status == "alive" else foe.status)


def _groups(state: GameState) -> list[SeenGroup]:
    food = days_of_food(state)
    return [
        SeenGroup(
            heroes=[hero.name for hero in heroes],
            place=Knowledge.name_of(place),
            journey=_journey(state, journey),
            food={who.name: food[who.id] for who in eaters(state, heroes)},
            short={
                who.name: lack
                for who in eaters(state, heroes)
                if journey and (lack := days_to_feed(journey, who) - food[who.id]) > 0
            },
            shifts=[
                (shift.watcher.name, float(shift.start), float(shift.end))
                for shift in night_in_shifts(state, WATCHES.of(state), heroes)
            ],
        )
        for heroes, journey, place in groups(state)
    ]


def _roll(state: GameState) -> SeenRoll | None:
    if not (roll := state.last_roll) or not (hero := state.find(roll.hero)):
        return None
    return SeenRoll(
        hero=hero.name,
        move=roll.move,
        title=public_text(roll.title),
        target=roll.target if roll.target and Knowledge.name_of(state.named(roll.target)) else "",
        faces=roll.faces,
        dice=roll.dice,
        hindered=roll.hindered,
        favoured=roll.favoured,
        parts=[SeenPart(part.source, part.value, part.cause) for part in roll.parts],
        total=roll.total,
        tier=roll.tier,
        outcome=public_texts(state.content.outcome(roll.title, roll.tier)),
        damage=roll.damage_dealt,
    )
