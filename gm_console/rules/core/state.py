"""Everything that a campaign is at one moment. It holds no log, so it stays small."""

from typing import Any, Literal, Self

from pydantic import Field, NonNegativeInt, PositiveInt, model_validator

from gm_console.rules.core.base import Model, Tier
from gm_console.rules.core.characters import Bond, Character, Fighter, Foe, Hero, Npc
from gm_console.rules.core.content import Content
from gm_console.rules.core.dice import Thrown
from gm_console.rules.core.refusal import Refusal


class Settings(Model):
    miss_xp: Literal["off", "on"] = "off"
    hindrance: Literal["disadvantage", "-1", "-2"] = "disadvantage"
    journey_feeds_camp: Literal["on", "off"] = "on"
    feast_repeats: Literal["off", "on"] = "off"
    fate_replaces: Literal["stat", "all"] = "stat"
    ask_dice: Literal["off", "on"] = "off"


class Part(Model):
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
    parts: list[Part] = Field(default_factory=list)
    tier: Tier = "miss"
    picks: NonNegativeInt = 0
    total_with_fate: int | None = None
    """What spending Fate now would make the total, if the hero can."""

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
    dangerous: bool = False


class Traveller(Model):
    hero: str
    paid: NonNegativeInt = 0
    eaten: NonNegativeInt = 0


class Journey(Model):
    action: int
    guide: str
    to: str = ""
    spirit: bool = False
    day: PositiveInt = 1
    days: PositiveInt
    travellers: list[Traveller]
    picked: list[str] = Field(default_factory=list)
    twist: str = ""

    def traveller(self, hero: str) -> Traveller | None:
        return next((one for one in self.travellers if one.hero == hero), None)


class Guest(Model):
    hero: str
    picked: list[str] | None = None


class Feast(Model):
    action: int
    silver: NonNegativeInt
    occasion: str = ""
    guests: list[Guest]


class Note(Model):
    text: str
    secret: bool = False


class Clock(Model):
    name: str
    size: PositiveInt
    filled: NonNegativeInt = 0
    secret: bool = False


class GameState(Model):
    session: PositiveInt = 1
    between_sessions: bool = False
    """True from the end of a game session until play goes on."""
    settings: Settings = Field(default_factory=Settings)
    heroes: list[Hero] = Field(default_factory=list)
    foes: list[Foe] = Field(default_factory=list)
    npcs: list[Npc] = Field(default_factory=list)
    choices: list[Choice] = Field(default_factory=list)
    camp: Camp | None = None
    journey: Journey | None = None
    feast: Feast | None = None
    last_roll: Roll | None = None
    notes: list[Note] = Field(default_factory=list)
    clocks: list[Clock] = Field(default_factory=list)
    content: Content = Field(default_factory=Content)

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        heroes = [choice.hero for choice in self.choices]
        if self.camp:
            heroes += self.camp.party + self.camp.undressed + self.camp.watchers
        heroes += [one.hero for one in self.journey.travellers] if self.journey else []
        heroes += [guest.hero for guest in self.feast.guests] if self.feast else []
        others = {bond.other for hero in self.heroes for bond in hero.bonds}
        others |= {one.community for one in self.npcs if one.community}
        others |= {one.community for one in self.foes if one.community}
        if set(heroes) - {h.id for h in self.heroes} or others - {c.id for c in self.everyone}:
            raise ValueError("refers to someone who is not in the campaign")
        if len({one.name for one in self.everyone}) < len(self.everyone):
            raise ValueError("two characters have one name")
        if self.journey and self.journey.day > self.journey.days:
            raise ValueError("the journey is past its last day")
        if not all("verb" in choice.command for choice in self.choices):
            raise ValueError("a choice has no move behind it")
        return self

    def checked_copy(self) -> "GameState":
        """A copy that shares nothing that changes. Pack entries never do, and are slow to check."""
        content = Content.merged([self.content])
        return GameState.model_validate(self.model_dump(exclude={"content"}) | {"content": content})

    @property
    def latest_played(self) -> int:
        """The game session under way or, between two, the one that has ended."""
        return self.session - self.between_sessions

    @property
    def everyone(self) -> list[Character]:
        return [*self.heroes, *self.foes, *self.npcs]

    @property
    def fighters(self) -> list[Fighter]:
        return [*self.heroes, *self.foes]

    @property
    def party(self) -> list[Hero]:
        return [hero for hero in self.heroes if hero.active]

    def find(self, id: str | None) -> Character | None:
        return next((one for one in self.everyone if one.id == id), None)

    def anyone(self, id: str) -> Character:
        if found := self.find(id):
            return found
        raise Refusal("gone")

    def hero(self, id: str) -> Hero:
        found = self.anyone(id)
        if not isinstance(found, Hero):
            raise Refusal("not_a_hero", who=found.name)
        return found

    def bond_serving(self, hero: Hero, other: Character) -> Bond | None:
        """The hero's own bond with someone or, failing that, with their community."""
        community = None if isinstance(other, Hero) else other.community
        bonds = (hero.bond_with(id) for id in (other.id, community) if id)
        return next((bond for bond in bonds if bond and bond.value), None)

    def newest_choice(self, hero: str | None = None) -> Choice | None:
        choices = [choice for choice in self.choices if hero in (None, choice.hero)]
        return max(choices, key=lambda choice: choice.action, default=None)

    def waiting(self, hero: Hero) -> list[str]:
        verbs = [choice.verb for choice in self.choices if choice.hero == hero.id]
        return [*verbs, "breath"] if hero.status == "dying" else verbs
