"""Supplies, silver, items and armour."""

from functools import partial
from typing import Annotated

from gm_console.rules.core import effects, limits
from gm_console.rules.core.base import Weight
from gm_console.rules.core.characters import Carrier, Item
from gm_console.rules.core.command import Command
from gm_console.rules.core.diced import Diced
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.fields import (
    AnyWeight,
    CarrierId,
    CarrierIds,
    Count,
    HeroId,
    HeroIds,
    ItemName,
    MaybeCount,
    Name,
    Number,
    Option,
    Role,
    Several,
    Signed,
    Switch,
    Words,
)
from gm_console.rules.core.names import find
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.turn import Turn


class GaveSupplies(Event, kind="gave_supplies"):
    who: Someone
    target: Someone
    count: int


class GaveSilver(GaveSupplies, kind="gave_silver"):
    pass


class GaveItem(Event, kind="gave_item", section="story", public="who target item count"):
    who: Someone
    target: Someone
    item: str
    count: int = 1


class ItemAdded(Event, kind="item_added", section="story", public="who item count"):
    who: Someone
    item: str
    weight: Weight
    count: int = 1


class ItemDropped(Event, kind="item_dropped", section="story", public="who item count"):
    who: Someone
    item: str
    count: int = 1


class Wielded(Event, kind="wielded"):
    who: Someone
    item: str


class Unwielded(Event, kind="unwielded"):
    who: Someone


class ArmorOff(Event, kind="armor_off"):
    who: Someone
    armor: int


class ArmorOn(ArmorOff, kind="armor_on"):
    pass


class PoolChange(Command):
    positional = ("who", "change")

    who: HeroIds
    change: Signed


class Supplies(PoolChange):
    verb = "supplies"

    who: CarrierIds

    def apply(self, turn: Turn) -> None:
        for who in turn.carriers(self.who):
            effects.change_supplies(turn, who, self.change)


class Silver(PoolChange):
    verb = "silver"

    who: CarrierIds

    def apply(self, turn: Turn) -> None:
        for who in turn.carriers(self.who):
            effects.change_silver(turn, who, self.change)


class Give(Diced):
    verb = "give"
    positional = ("who", "receiver")
    players_fields = ("receiver", "item", "count", "supplies", "silver")

    who: CarrierId
    receiver: CarrierId
    supplies: Annotated[Count, Role.SUPPLIES] = 0
    silver: Annotated[Count, Role.SILVER] = 0
    item: Annotated[str | None, Words(is_name=True, source="items"), Role.ITEM] = None
    count: Annotated[Several, Role.COUNT] = 1

    def apply(self, turn: Turn) -> None:
        giver, receiver = turn.carriers([self.who, self.receiver])
        if giver is receiver:
            raise Refusal("same_character", field="receiver", who=giver.name)
        if not (self.supplies or self.silver or self.item):
            raise Refusal("nothing_to_give")
        if self.count > 1 and not self.item:
            raise Refusal("missing", field="item")
        effects.reach_bag(giver)
        with effects.weighing(turn, giver, receiver):
            if self.supplies:
                effects.take_supplies(giver, self.supplies)
                receiver.supplies += self.supplies
                turn.say(GaveSupplies(who=giver, target=receiver, count=self.supplies))
            if self.silver:
                effects.take_silver(giver, self.silver)
                receiver.silver += self.silver
                turn.say(GaveSilver(who=giver, target=receiver, count=self.silver))
            if self.item:
                item = effects.part_with(giver, find(giver.items, self.item, "item"), self.count)
                gave = GaveItem(who=giver, target=receiver, item=item.name, count=self.count)
                effects.gain_item(turn, receiver, item, gave)


def giving_everything(giver: Carrier, receiver: str) -> list[Give]:
    """Nothing, if the giver has nothing."""
    give = partial(Give, who=giver.id, receiver=receiver)
    loose = [give(supplies=giver.supplies, silver=giver.silver)]
    items = [give(item=item.name, count=item.count) for item in giver.items]
    return loose + items if giver.supplies or giver.silver else items


class AddItem(Diced):
    verb = "item add"
    positional = ("who", "name")

    who: CarrierIds
    name: Annotated[Name, Role.GEAR]
    count: Annotated[Several, Role.COUNT] = 1
    weight: AnyWeight = 1
    armor: Count = 0
    bonus: Annotated[int, Number(-limits.NUMBER)] = 0
    pierce: Switch = False
    price: MaybeCount = None

    def apply(self, turn: Turn) -> None:
        for who in turn.carriers(self.who):
            with effects.weighing(turn, who):
                added = ItemAdded(who=who, item=self.name, weight=self.weight, count=self.count)
                item = Item(**self.given(*self.slots().keys() - {"who"}))
                effects.gain_item(turn, who, item, added)


class DropItem(Diced):
    verb = "item drop"
    positional = ("who", "name")

    who: CarrierId
    name: ItemName
    count: Annotated[Several, Role.COUNT] = 1

    def apply(self, turn: Turn) -> None:
        who = turn.state.carrier(self.who)
        with effects.weighing(turn, who):
            item = effects.part_with(who, find(who.items, self.name, "item"), self.count)
            turn.say(ItemDropped(who=who, item=item.name, count=self.count))


class Wield(Command):
    verb = "wield"
    positional = ("who", "name")

    who: HeroId
    name: Annotated[str | None, Words(is_name=True, source="items", keyword="none")]

    def apply(self, turn: Turn) -> None:
        hero = turn.state.hero(self.who)
        weapon = find(hero.items, self.name, "item") if self.name else None
        for item in hero.items:
            item.wielded = item is weapon
        if weapon:
            turn.say(Wielded(who=hero, item=weapon.name))
        else:
            turn.say(Unwielded(who=hero))


class Armor(Command):
    verb = "armor"
    positional = ("who", "worn")

    who: HeroIds
    worn: Annotated[str, Option(("off", "on"))]

    def apply(self, turn: Turn) -> None:
        for hero in turn.heroes(self.who):
            hero.armor_off = self.worn == "off"
            turn.say((ArmorOff if hero.armor_off else ArmorOn)(who=hero, armor=hero.protection))
