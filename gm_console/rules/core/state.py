"""Everything that a campaign is at one moment. It holds no log, so it stays small."""

from collections.abc import Collection, Iterable
from functools import partial
from typing import Any, Literal, TypeVar, cast

from pydantic import Field, NonNegativeInt, PositiveInt

from gm_console.rules.core.base import Model, Tier
from gm_console.rules.core.characters import (
    DAY_HOURS,
    Ally,
    Bond,
    Carrier,
    Character,
    Fighter,
    Foe,
    Hero,
    Member,
    Npc,
    Stash,
)
from gm_console.rules.core.content import Content
from gm_console.rules.core.dice import Thrown
from gm_console.rules.core.facet import FACETS, Facet, Faceted, SharedFacet, without_key
from gm_console.rules.core.names import named
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.register import Register
from gm_console.rules.core.subjects import NotePage, Place, Subject

S = TypeVar("S", bound=Subject)
REGISTER_OF = {"npc": "npcs", "community": "npcs", "place": "places", "page": "pages"}
"""The facet that lists those of each role."""


class Settings(Model):
    miss_xp: Literal["off", "on"] = "off"
    hindrance: Literal["disadvantage", "-1", "-2"] = "disadvantage"
    journey_feeds_camp: Literal["on", "off"] = "on"
    feast_repeats: Literal["off", "on"] = "off"
    fate_replaces: Literal["stat", "all"] = "stat"
    ask_dice: Literal["off", "on"] = "off"
    level_base: NonNegativeInt = 8
    camp_heal: NonNegativeInt = 7
    night_hours: int = Field(12, ge=1, le=DAY_HOURS)
    weather: Literal["on", "off"] = "on"
    long_absence: PositiveInt = 30

    def level_cost(self, hero: Hero) -> int:
        return 2 * hero.level + self.level_base

    def can_level(self, hero: Hero) -> bool:
        return hero.xp >= self.level_cost(hero) and hero.status != "dead"


class ModifierPart(Model):
    """One term of a roll's modifier."""

    source: str
    value: int
    note: str = ""
    cause: str = ""
    key: str = ""
    """Tells apart several parts from one source."""


class Roll(Model):
    action: int
    hero: str
    name: str
    verb: str
    move: str
    title: str = ""
    target: str = ""
    faces: list[int] = Field(default_factory=list)
    dice: int | None = None
    hindered: bool = False
    """Whether the dice were the lower two of three."""
    favoured: bool = False
    """Whether they were the higher two."""
    parts: list[ModifierPart] = Field(default_factory=list)
    tier: Tier = "miss"
    picks: NonNegativeInt = 0
    total_with_fate: int | None = None
    """What spending Fate now would make the total, if the hero can."""
    damage_dealt: int | None = None
    """A Fight's, before armour."""

    @property
    def modifier(self) -> int | None:
        return None if self.dice is None else sum(part.value for part in self.parts)

    @property
    def total(self) -> int | None:
        return None if self.dice is None else self.dice + (self.modifier or 0)


class Choice(Model):
    """Options that a hero has yet to pick from."""

    action: int
    hero: str
    command: dict[str, Any]
    """The move that offered it, which also settles it."""
    options: list[str]
    picks: NonNegativeInt
    repeats: bool = False
    twist_owed: bool = False
    used: list[str] = Field(default_factory=list)
    """Options already picked or turned over, when a choice is answered in two halves."""
    thrown: Thrown = Field(default_factory=dict)
    title: str = ""
    """The name of a playbook move."""

    @property
    def verb(self) -> str:
        return str(self.command["verb"])


class Camp(Model):
    party: list[str]
    armored: list[str]
    undressed: list[str]
    """Who took armour off for this camp, and so puts it back on."""
    watchers: list[str] = Field(default_factory=list)
    at: str = ""
    place_id: str | None = None
    """The place that `at` named, if any."""
    dangerous: bool = False
    disturbed: bool = False
    """Whether a blow has landed in it."""


class Traveller(Model):
    hero: str
    paid: NonNegativeInt = 0
    eaten: NonNegativeInt = 0
    from_stashes: list[tuple[str, NonNegativeInt]] = Field(default_factory=list)
    """Which stashes paid how many of those rations. For an ally, it lists every payer in turn."""

    def use_last_ration(self) -> None:
        """Their own go before those that a stash paid."""
        self.paid -= 1
        if self.paid < sum(count for _, count in self.from_stashes):
            stash, count = self.from_stashes.pop()
            self.from_stashes += [(stash, count - 1)] if count > 1 else []


class Waypoint(Model):
    place: str
    day: NonNegativeInt
    """The day of the journey at whose end it is reached."""


class Journey(Model):
    action: int
    guide: str
    to: str = ""
    spirit: bool = False
    day: PositiveInt = 1
    days: PositiveInt
    travellers: list[Traveller]
    allies: list[Traveller] = Field(default_factory=list)
    """Only for their rations. An ally is on whichever journey their hero is."""
    picked: list[str] = Field(default_factory=list)
    twist: str = ""
    origin: str | None = None
    goal: str | None = None
    """The id of the place that `to` names."""
    waypoints: list[Waypoint] = Field(default_factory=list)
    planned: NonNegativeInt = 0
    """Its days at setting out."""
    is_known_way: bool = False
    last_camp: NonNegativeInt = 0
    """The latest of its days on which the travellers slept in a camp."""

    @property
    def party(self) -> list[str]:
        return [one.hero for one in self.travellers]

    @property
    def days_left(self) -> int:
        """With today."""
        return self.days - self.day + 1

    def traveller(self, hero: str) -> Traveller | None:
        return next((one for one in (*self.travellers, *self.allies) if one.hero == hero), None)


class Guest(Model):
    hero: str
    picked: list[str] | None = None


class Feast(Model):
    action: int
    silver: NonNegativeInt
    occasion: str = ""
    guests: list[Guest]


def _stashes_without(stashes: list[Stash], id: str) -> list[Stash]:
    for stash in stashes:
        stash.keeper = None if stash.keeper == id else stash.keeper
    return [stash for stash in stashes if stash.id != id]


def _camps_without(camps: list[Camp], id: str) -> list[Camp]:
    for camp in camps:
        for ids in (camp.party, camp.armored, camp.undressed, camp.watchers):
            ids[:] = [other for other in ids if other != id]
    return [camp for camp in camps if camp.party]


def _journeys_without(journeys: list[Journey], id: str) -> list[Journey]:
    for journey in journeys:
        journey.travellers = [one for one in journey.travellers if one.hero != id]
        journey.allies = [one for one in journey.allies if one.hero != id]
        for one in (*journey.travellers, *journey.allies):
            one.from_stashes = [paid for paid in one.from_stashes if paid[0] != id]
    return [journey for journey in journeys if journey.travellers]


class GameState(Faceted):
    """The facets that many parts of the game use. Others are declared where they belong."""

    session = Facet[int]("session", PositiveInt, 1)
    between_sessions = Facet[bool]("between_sessions", bool, False)
    """True from the end of a game session until play goes on."""
    settings = Facet[Settings]("settings", Settings, dict(Settings.model_construct()))
    heroes = Facet[list[Hero]]("heroes", list[Hero], [])
    allies = Facet[list[Ally]](
        "allies", list[Ally], [], without=lambda allies, id: [a for a in allies if a.id != id]
    )
    foes = Facet[list[Foe]]("foes", list[Foe], [])
    npcs = SharedFacet("npcs", list[Npc], partial(Register[Npc], Npc))
    places = SharedFacet("places", list[Place], partial(Register[Place], Place))
    pages = SharedFacet("pages", list[NotePage], partial(Register[NotePage], NotePage))
    stashes = Facet[list[Stash]]("stashes", list[Stash], [], without=_stashes_without)
    choices = Facet[list[Choice]](
        "choices",
        list[Choice],
        [],
        without=lambda choices, id: [c for c in choices if c.hero != id],
    )
    camps = Facet[list[Camp]]("camps", list[Camp], [], without=_camps_without)
    journeys = Facet[list[Journey]]("journeys", list[Journey], [], without=_journeys_without)
    resting = Facet[dict[str, int]]("resting", dict[str, PositiveInt], {}, without=without_key)
    """Each hero's days of Recover, for as long as nothing else has been done since."""
    feast = Facet[Feast | None]("feast", Feast | None, None)
    last_roll = Facet[Roll | None]("last_roll", Roll | None, None)
    content = Facet[Content]("content", Content, dict(Content.model_construct()), bulky=True)

    def check(self, names: Iterable[str]) -> None:
        super().check(names)
        heroes = [choice.hero for choice in self.choices]
        heroes += [id for camp in self.camps for id in camp.party + camp.undressed]
        heroes += [id for journey in self.journeys for id in journey.party]
        heroes += [stash.keeper for stash in self.stashes if stash.keeper]
        heroes += [ally.keeper for ally in self.allies]
        heroes += [guest.hero for guest in self.feast.guests] if self.feast else []
        others = {bond.other for hero in self.heroes for bond in hero.bonds}
        others |= {id for camp in self.camps for id in camp.watchers}
        others |= {foe.community for foe in self.foes if foe.community}
        if set(heroes) - {hero.id for hero in self.heroes} or None in map(self.name_of, others):
            raise ValueError("refers to someone who is not in the campaign")
        if len({one.name for one in self.fighters}) < len(self.fighters):
            raise ValueError("two characters have one name")
        if any(journey.day > journey.days for journey in self.journeys):
            raise ValueError("a journey is past its last day")
        if not all("verb" in choice.command for choice in self.choices):
            raise ValueError("a choice has no move behind it")

    @property
    def latest_played(self) -> int:
        """The game session under way or, between two, the one that has ended."""
        return self.session - self.between_sessions

    @property
    def fighters(self) -> list[Fighter]:
        return [*self.heroes, *self.allies, *self.foes]

    @property
    def party(self) -> list[Hero]:
        return [hero for hero in self.heroes if hero.active]

    def find(self, id: str | None) -> Character | None:
        return self._at_table(id) or (self.npcs.get(id) if id else None)

    def name_of(self, id: str) -> str | None:
        """Quicker than `find`, since no NPC is made a model for it."""
        return found.name if (found := self._at_table(id)) else self.npcs.name_of(id)

    def _at_table(self, id: str | None) -> Character | None:
        # Each pool is opened only if the one before has failed.
        found: Character | None = next((hero for hero in self.heroes if hero.id == id), None)
        found = found or next((foe for foe in self.foes if foe.id == id), None)
        found = found or next((ally for ally in self.allies if ally.id == id), None)
        return found or next((stash for stash in self.stashes if stash.id == id), None)

    def named(self, name: str) -> Character | None:
        return named(self.fighters, name) or named(self.stashes, name) or self.npcs.named(name)

    def has(self, id: str) -> bool:
        return bool(self.find(id) or self.places.get(id) or self.pages.get(id))

    def subject(self, id: str) -> Subject:
        if found := self.find(id) or self.places.get(id) or self.pages.get(id):
            return found
        raise Refusal("gone")

    def card_named(self, name: str) -> Subject | None:
        """A person comes before a place of the same name, and a place before a page."""
        person = named(self.fighters, name) or self.npcs.named(name)
        return person or self.places.named(name) or self.pages.named(name)

    def edit(self, who: S, **fields: Any) -> S:
        """Change anyone's fields, and return them as they now are."""
        if register := REGISTER_OF.get(who.role):
            changed = cast(S, who.model_copy(update=fields))
            FACETS[register].set(self, FACETS[register].of(self).with_(changed))
            return changed
        for name, value in fields.items():
            setattr(who, name, value)
        return who

    def anyone(self, id: str) -> Character:
        if found := self.find(id):
            return found
        raise Refusal("gone")

    def hero(self, id: str) -> Hero:
        found = self.anyone(id)
        if not isinstance(found, Hero):
            raise Refusal("not_a_hero", who=found.name)
        return found

    def carrier(self, id: str) -> Carrier:
        found = self.anyone(id)
        return found if isinstance(found, Stash | Ally) else self.hero(id)

    def member(self, id: str) -> Member:
        found = self.anyone(id)
        return found if isinstance(found, Ally) else self.hero(id)

    def leader(self, id: str) -> Hero:
        """A hero, or the one whom an ally goes with."""
        found = self.member(id)
        return self.hero(found.keeper) if isinstance(found, Ally) else found

    def allies_with(self, heroes: Collection[str]) -> list[Ally]:
        """The living. Those of a player who is away are out of play too."""
        theirs = (ally for ally in self.allies if ally.keeper in heroes and ally.status == "alive")
        return [ally for ally in theirs if self.hero(ally.keeper).present]

    def journey_of(self, hero: str | None) -> Journey | None:
        return next((journey for journey in self.journeys if hero in journey.party), None)

    def camp_of(self, hero: str) -> Camp | None:
        return next((camp for camp in self.camps if hero in camp.party), None)

    def stashes_with(self, heroes: Iterable[Hero]) -> list[Stash]:
        keepers = {hero.id for hero in heroes}
        return [stash for stash in self.stashes if stash.keeper in keepers]

    def bond_serving(self, hero: Hero, other: Character) -> Bond | None:
        """The hero's own bond with someone or, failing that, with their community."""
        community = other.community if isinstance(other, Ally | Foe | Npc) else None
        bonds = (hero.bond_with(id) for id in (other.id, community) if id)
        return next((bond for bond in bonds if bond and bond.value), None)

    def newest_choice(self, hero: str | None = None) -> Choice | None:
        choices = [choice for choice in self.choices if hero in (None, choice.hero)]
        return max(choices, key=lambda choice: choice.action, default=None)

    def waiting(self, hero: Hero) -> list[str]:
        verbs = [choice.verb for choice in self.choices if choice.hero == hero.id]
        return [*verbs, "breath"] if hero.status == "dying" else verbs
