"""Adding heroes and editing their sheets."""

from typing import Annotated, Any, Literal, Self, cast

from pydantic import Field, NonNegativeInt

from gm_console.rules.core import effects, limits
from gm_console.rules.core.base import STATS
from gm_console.rules.core.cards import id_for_new, set_hidden
from gm_console.rules.core.characters import (
    Ally,
    Body,
    Character,
    Counter,
    Fighter,
    Foe,
    Hero,
    Item,
    Npc,
    Stash,
)
from gm_console.rules.core.command import Command, Library
from gm_console.rules.core.content import Archetype, HeroPast, entry_named, in_language, keep
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.fields import (
    NAMED,
    CommunityId,
    Flag,
    HeroIds,
    Hiddenness,
    KeeperId,
    MaybeCount,
    MaybeDice,
    MaybeNames,
    MaybePhrase,
    MaybePositive,
    Name,
    Number,
    Option,
    Role,
    Who,
    Words,
    is_change,
)
from gm_console.rules.core.formula import Formula
from gm_console.rules.core.meeting import come_out
from gm_console.rules.core.names import named
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.sightings import send_to
from gm_console.rules.core.state import GameState
from gm_console.rules.core.turn import Turn, not_dead
from gm_console.rules.core.whereabouts import place_of
from gm_console.rules.notebook.naming import rename
from gm_console.rules.people.allies import become_hero, hand_over
from gm_console.rules.people.bonds import WriteBond
from gm_console.rules.people.cast import AddCommunity, AddNpc
from gm_console.rules.road.groups import common_place
from gm_console.rules.road.parting import rejoin
from gm_console.rules.road.places import put, reach_place

DEFAULT_HP = 20
STARTING_STAT = 2
HIGHEST_STAT = 3

NewStat = Annotated[int | None, Number(-HIGHEST_STAT, HIGHEST_STAT)]
AnyStat = Annotated[int | None, Number(-limits.NUMBER)]
CountOrNone = Annotated[int | Literal["none"] | None, Number(words=("none",))]
NewCount = Annotated[int | str | None, Number(relative=True)]
NewPositive = Annotated[int | str | None, Number(1, relative=True)]
NewCountOrNone = Annotated[int | str | None, Number(words=("none",), relative=True)]
_POOLS = {
    "fate": effects.change_fate,
    "xp": effects.change_xp,
    "supplies": effects.change_supplies,
    "silver": effects.change_silver,
}


class HeroAdded(Event, kind="hero_added", section="gains", public="who"):
    who: Someone
    archetype: str
    hp: int


class Outfitted(Event, kind="outfitted"):
    who: Someone
    items: list[str]


class UnusualStats(Event, kind="unusual_stats", tone="warn"):
    who: Someone


class FieldSet(Event, kind="set"):
    who: Someone
    field: str
    value: bool | int | str | list[str] | None


class WentAway(Event, kind="away"):
    who: Someone


class CameBack(Event, kind="back"):
    who: Someone


class SheetFields(Command):
    """What `hero add` and `set` share. A field that is left out is `None`."""

    is_play = False

    def figures(self) -> dict[str, Any]:
        values = self.given(*(name for name in self.slots() if name not in self.positional))
        for name in ("fate", "max_fate", "max_bonds"):
            if values.get(name) == "none":
                values[name] = None
        if "damage" in values:
            values["damage"] = str(Formula.parse(values["damage"]))
        return values

    def _cap_fate(self, hero: Hero) -> None:
        if hero.fate is None or hero.max_fate is None or hero.fate <= hero.max_fate:
            return
        if isinstance(self.figures().get("fate"), int):
            raise Refusal("above_maximum", field="fate", value=hero.fate, limit=hero.max_fate)
        hero.fate = hero.max_fate


class AddHero(SheetFields):
    verb = "hero add"
    positional = ("name",)

    name: Name
    archetype: Annotated[str | None, Words(source="archetypes")] = None
    hp: Annotated[MaybePositive, Role.HP] = None
    daring: NewStat = None
    instinct: NewStat = None
    mind: NewStat = None
    heart: NewStat = None
    fate: CountOrNone = None
    armor: MaybeCount = None
    damage: MaybeDice = None
    load: MaybeCount = None
    supplies: Annotated[MaybeCount, Role.SUPPLIES] = None
    silver: Annotated[MaybeCount, Role.SILVER] = None
    drive: MaybePhrase = None
    level: MaybePositive = None
    xp: MaybeCount = None
    max_fate: CountOrNone = None
    max_bonds: CountOrNone = None
    moves: MaybeNames = None
    entry: Archetype | None = None
    current_hp: NonNegativeInt | None = None
    """For a hero who is brought in with wounds."""
    kit: list[Item] = Field(default_factory=list)
    past: HeroPast | None = None
    fills: str | None = None
    """These three come from session zero. It `fills` in a hero who is only a name so far."""

    def pinned(self, state: GameState, library: Library) -> Self:
        entry = entry_named(library().archetypes, self.archetype) if self.archetype else None
        return self.with_(entry=entry)

    def apply(self, turn: Turn) -> None:
        values = {"hp": DEFAULT_HP, **self._from_archetype(), **self.figures()}
        hero = self._filled(turn, self.fills, values) if self.fills else self._made(turn, values)
        turn.say(HeroAdded(who=hero, archetype=hero.archetype, hp=hero.hp))
        if self.current_hp is not None and self.current_hp != hero.hp:
            if self.current_hp > hero.hp:
                raise Refusal(
                    "above_maximum", field="current_hp", value=self.current_hp, limit=hero.hp
                )
            hero.hp = self.current_hp
            turn.say(FieldSet(who=hero, field="hp", value=hero.hp))
            effects.follow_hp(turn, hero)
        if hero.level == 1 and any(abs(hero.written(stat)) > STARTING_STAT for stat in STATS):
            turn.say(UnusualStats(who=hero))
        if self.entry:
            keep(turn.state.content.archetypes, self.entry)
        if self.kit:
            _outfit(turn, hero, self.kit)
        if self.past:
            _give_past(turn, hero, self.past)

    def _made(self, turn: Turn, values: dict[str, Any]) -> Hero:
        if len(turn.state.heroes) >= limits.HEROES:
            raise Refusal("hero_limit", limit=limits.HEROES)
        ally = named(turn.state.allies, self.name)
        values = {"armor": ally.armor, "damage": ally.damage} | values if ally else values
        hero = Hero(
            id=ally.id if ally else id_for_new(turn, "hero", self.name),
            name=ally.name if ally else turn.claim_name(self.name),
            max_hp=values["hp"],
            **values,
        )
        self._cap_fate(hero)
        if ally:
            become_hero(turn, ally, hero)
        else:
            put(turn.state, [hero.id], common_place(turn.state))
        turn.state.heroes.append(hero)
        return hero

    def _filled(self, turn: Turn, id: str, values: dict[str, Any]) -> Hero:
        """What they have come by meanwhile, wounds too, stays theirs."""
        hero = turn.state.hero(id)
        if self.name != hero.name:
            rename(turn, hero, self.name)
        wounds = hero.max_hp - hero.hp
        values |= {
            pool: values.get(pool, 0) + getattr(hero, pool) for pool in ("supplies", "silver")
        }
        values |= {"max_hp": values["hp"], "hp": max(1, values["hp"] - wounds)}
        return turn.state.edit(hero, **values)

    def _from_archetype(self) -> dict[str, Any]:
        if not (entry := self.entry):
            return {}
        language = entry.language_for(self.archetype or "")
        return {
            "hp": entry.hp,
            "damage": entry.damage,
            "load": entry.load,
            "max_bonds": entry.bond_points,
            "moves": [in_language(move.name, language) for move in entry.moves if move.starting],
            "counters": [
                Counter(name=in_language(one.name, language), value=one.start, max=one.max)
                for one in entry.counters
            ],
        }


def _outfit(turn: Turn, hero: Hero, kit: list[Item]) -> None:
    """The first weapon that counts for something is in hand."""
    weapon = next((item for item in kit if item.bonus or item.pierce), None)
    with effects.weighing(turn, hero):
        for item in kit:
            effects.stow(hero, item.model_copy(update={"wielded": item is weapon}))
        turn.say(Outfitted(who=hero, items=[item.name for item in kit]))


def _give_past(turn: Turn, hero: Hero, past: HeroPast) -> None:
    """Two heroes may have the same person behind them."""
    name, phrase = in_language(past.bond, ""), in_language(past.text, "")
    if not turn.state.named(name):
        (AddCommunity if past.community else AddNpc)(name=name, hidden=False).apply(turn)
    other = cast(Character, turn.state.named(name))
    bond = WriteBond(who=hero.id, other=other.id, points=past.points, past=True)
    bond.with_(relationship=phrase).apply(turn)


class Set(SheetFields):
    verb = "set"
    positional = ("who",)

    who: Annotated[list[str], Who(NAMED, many=True)]
    archetype: Annotated[str | None, Words(source="archetypes")] = None
    hp: Annotated[NewCount, Role.HP] = None
    daring: AnyStat = None
    instinct: AnyStat = None
    mind: AnyStat = None
    heart: AnyStat = None
    fate: NewCountOrNone = None
    armor: NewCount = None
    damage: MaybeDice = None
    load: NewCount = None
    supplies: Annotated[NewCount, Role.SUPPLIES] = None
    silver: Annotated[NewCount, Role.SILVER] = None
    drive: MaybePhrase = None
    level: NewPositive = None
    xp: NewCount = None
    max_fate: NewCountOrNone = None
    max_bonds: NewCountOrNone = None
    moves: MaybeNames = None
    max_hp: NewPositive = None
    pierce: Annotated[str | None, Option(("on", "off"))] = None
    community: CommunityId = None
    keeper: Annotated[KeeperId, Role.KEEPER] = None
    wage: NewCount = None
    owed: NewCount = None
    forages: Annotated[bool | None, Flag()] = None
    note: MaybePhrase = None
    wants: MaybePhrase = None
    at: Annotated[str | None, Words(source="places"), Role.AT] = None
    hidden: Hiddenness = None

    def apply(self, turn: Turn) -> None:
        if not (values := self.figures()):
            raise Refusal("nothing_to_set")
        numbers = [name for name in values if isinstance(self.slots()[name].spec, Number)]
        changes = [name for name in numbers if is_change(values[name])]
        for id in self.who:
            self._make_room_for_hp(turn.state, turn.state.anyone(id))
            # Maximums come first, so that a change to a pool stops at the new one.
            for name in sorted(values, key=lambda name: name in changes and "max_" not in name):
                who = turn.state.anyone(id)
                if not can_set(who, name):
                    raise Refusal("no_such_field", field=name, who=who.name)
                if isinstance(who, Npc) and who.hp is not None and name in Body.model_fields:
                    who = turn.fighter(id)
                (self._change if name in changes else self._set)(turn, who, name, values[name])
            who = turn.borrowed.get(id) or turn.state.anyone(id)
            if not isinstance(who, Fighter):
                continue
            if who.body.hp > who.body.max_hp and self.hp is not None:
                raise Refusal("above_maximum", field="hp", value=self.hp, limit=who.body.max_hp)
            who.body.hp = min(who.body.hp, who.body.max_hp)
            effects.follow_hp(turn, who)
            if isinstance(who, Hero):
                self._cap_fate(who)

    def _make_room_for_hp(self, state: GameState, who: Character) -> None:
        """An NPC has no maximum to keep to: the first HP given, or any greater, becomes it."""
        given = [each for each in (self.max_hp, self.hp) if isinstance(each, int)]
        if not (isinstance(who, Npc) and who.role == "npc" and given):
            return
        most = max(1, *given, who.max_hp or 0)
        first_hp = most if who.status == "alive" else 0
        state.edit(who, hp=first_hp if who.hp is None else who.hp, max_hp=most)

    def _change(self, turn: Turn, who: Character, name: str, change: Any) -> None:
        if name in _POOLS and isinstance(who, Hero):
            _POOLS[name](turn, who, int(change))
            return
        if (before := getattr(holder(who, name), name)) is None:
            raise Refusal("nothing_to_change", who=who.name, field=name)
        value = before + int(change)
        if name == "hp" and isinstance(who, Fighter):
            value = max(0, min(who.body.max_hp, value))
        self.slots()[name].spec.check(name, value)
        self._set(turn, who, name, value)

    @staticmethod
    def _set(turn: Turn, who: Character, name: str, value: Any) -> None:
        shown = value
        if name == "keeper" and isinstance(who, Stash):  # With none, it stays where it is.
            if value:
                not_dead(turn.state.hero(value))
            put(turn.state, [who.id], None if value else place_of(turn.state, who))
        if isinstance(who, Ally) and name in ("keeper", "forages"):
            if name == "keeper" and not value:
                raise Refusal("ally_needs_hero", field="keeper", who=who.name)
            hand_over(turn, who, **{"keeper": who.keeper, "forages": who.forages, name: value})
        if name == "moves" and not isinstance(who, Hero):
            value = "; ".join(value)
        if name in ("community", "keeper"):
            shown, value = (turn.state.anyone(value).name, value) if value else (None, None)
        elif name == "pierce":
            value = value == "on"
        elif name == "at" and value:
            Words(is_name=True).check(name, value)
            value = reach_place(turn, value).id
        if name == "note" and isinstance(who, Foe):
            who.known = True
        if name == "hidden":
            if not value:
                come_out(turn, who)
            set_hidden(turn.state, who, value)
        elif name == "at":
            send_to(turn.state, who, value or None)
        elif isinstance(who, Npc):
            turn.state.edit(who, **{name: value})
        else:
            setattr(holder(who, name), name, value)
        turn.say(FieldSet(who=who, field=name, value=shown))


def can_set(who: Character, field: str) -> bool:
    return field in (
        ("note", "wants", "hidden") if who.role == "community" else type(who).model_fields
    )


def holder(who: Character, field: str) -> Character | Body:
    """Where a field is in force: an animal form has its own HP, armour and damage."""
    return who.body if isinstance(who, Hero) and field in Body.model_fields else who


class Away(Command):
    verb = "away"
    positional = ("who",)
    is_play = False

    who: HeroIds

    def apply(self, turn: Turn) -> None:
        for hero in turn.heroes(self.who):
            hero.present = False
            turn.say(WentAway(who=hero))


class Back(Away):
    verb = "back"

    who: Annotated[list[str], Who(many=True, all_means_absent=True)]

    def apply(self, turn: Turn) -> None:
        for hero in turn.heroes(self.who):
            turn.say(CameBack(who=hero))
            if not hero.present:
                rejoin(turn, hero)
            hero.present = True
