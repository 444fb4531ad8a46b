"""From the Bag, Heavy Load and Trade."""

from typing import Annotated, Any, Self

from gm_console.rules.core import effects
from gm_console.rules.core.characters import Character, Hero, Item
from gm_console.rules.core.command import Command, Library
from gm_console.rules.core.content import Good, in_language, keep
from gm_console.rules.core.diced import Diced
from gm_console.rules.core.effects import LoadEffect
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.fields import (
    NPCS,
    AnyWeight,
    HeroId,
    MaybeCount,
    MaybeWeight,
    Name,
    Role,
    Several,
    Switch,
    Who,
    Words,
)
from gm_console.rules.core.meeting import address, meet
from gm_console.rules.core.names import find
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.rolling import RollCommand
from gm_console.rules.core.state import GameState, Roll
from gm_console.rules.core.turn import Turn, not_dead

SUPPLIES = "supplies"
Dealer = Annotated[str | None, Who(NPCS)]


def good_named(goods: list[Good], name: str) -> Good | None:
    """A pack may name supplies in Russian alone."""
    names = (SUPPLIES, "припасы") if name == SUPPLIES else (name,)
    return next((good for good in goods if any(map(good.language_of, names))), None)


class FoundInBag(Event, kind="from_the_bag"):
    who: Someone
    item: str
    supplies: int


class BoughtSupplies(Event, kind="bought_supplies", public="who count silver target"):
    who: Someone
    count: int
    silver: int
    left: int
    target: Someone | None = None


class Bought(BoughtSupplies, kind="bought", section="story", public="who item count silver target"):
    item: str


class SoldSupplies(Event, kind="sold_supplies", public="who count silver target"):
    who: Someone
    count: int
    silver: int
    left: int
    target: Someone | None = None


class Sold(SoldSupplies, kind="sold", section="story", public="who item count silver target"):
    item: str


class FromTheBag(Command):
    verb = "bag"
    positional = ("who", "name")
    players_fields = ("name",)

    who: HeroId
    name: Annotated[Name, Role.GEAR]
    weight: AnyWeight = 1

    def apply(self, turn: Turn) -> None:
        hero = turn.actor(self.who)
        effects.reach_bag(hero)
        with effects.weighing(turn, hero):
            if not effects.draw_on_rations(turn, hero):
                effects.take_supplies(hero, 1)
            effects.stow(hero, Item(name=self.name, weight=self.weight))
            turn.say(FoundInBag(who=hero, item=self.name, supplies=hero.supplies))


class HeavyLoad(Command):
    """For a feat of mobility with no roll. Rolled moves take the load into account themselves."""

    verb = "load"
    positional = ("who",)

    who: HeroId

    def apply(self, turn: Turn) -> None:
        hero = turn.actor(self.who)
        turn.say(LoadEffect(who=hero, load=hero.load_band, weight=hero.weight))


class Deal(Diced):
    """An ordinary purchase or sale. With `price` it is the GM's own; without, a pack's."""

    positional = ("who", "name")

    who: HeroId
    name: Annotated[str | None, Words(is_name=True, source="goods", keyword=SUPPLIES), Role.GEAR]
    price: MaybeCount = None
    count: Annotated[Several, Role.COUNT] = 1
    for_: MaybeCount = None
    entry: Good | None = None

    def pinned(self, state: GameState, library: Library) -> Self:
        if self.price is not None:
            return self
        entry = good_named(library().goods, self.listed_as(state) or SUPPLIES)
        return self.with_(entry=entry)

    def listed_as(self, state: GameState) -> str | None:
        return self.name

    def trader(self, turn: Turn) -> Hero:
        hero = turn.actor(self.who)
        effects.reach_bag(hero)
        if self.entry:
            keep(turn.state.content.goods, self.entry)
        return hero

    def dealer(self, turn: Turn, hero: Hero) -> Character | None:
        if not (id := getattr(self, "target", None)):
            return None
        not_dead(dealer := turn.state.anyone(id))
        meet(turn, [hero], dealer)
        address(turn.state, dealer)
        return dealer

    def silver(self, divisor: int, own_price: int | None = None) -> int:
        if self.for_ is not None:
            return self.for_
        price = self.entry.price if self.entry else self.price
        price = price if own_price is None else own_price
        if price is None:
            raise Refusal("not_in_packs", field="price", name=self.name or SUPPLIES)
        return price // divisor * self.count


class Buy(Deal):
    verb = "buy"

    weight: MaybeWeight = None
    target: Dealer = None

    def apply(self, turn: Turn) -> None:
        hero, silver = self.trader(turn), self.silver(divisor=1)
        effects.take_silver(hero, silver)
        deal: dict[str, Any] = {
            "who": hero,
            "count": self.count,
            "silver": silver,
            "left": hero.silver,
            "target": self.dealer(turn, hero),
        }
        with effects.weighing(turn, hero):
            if self.name is None:
                hero.supplies += self.count
                turn.say(BoughtSupplies(**deal))
            else:
                item = self._item(self.name)
                bought = Bought(**deal, item=item.name)
                effects.gain_item(turn, hero, item, bought)

    def _item(self, name: str) -> Item:
        tags = {}
        if self.entry:
            name = in_language(self.entry.name, self.entry.language_for(name))
            tags = self.entry.model_dump(exclude={"name", "price"})
        return Item(name=name, count=self.count, **tags | self.given("weight"))


class Sell(Deal):
    verb = "sell"

    name: Annotated[str | None, Words(is_name=True, source="items", keyword=SUPPLIES)]
    loot: Switch = False
    """Something picked up on the way and never written on the sheet."""
    target: Dealer = None

    def listed_as(self, state: GameState) -> str | None:
        return self.name if self.loot or not self.name else self._owned(state.hero(self.who)).name

    def _owned(self, hero: Hero) -> Item:
        try:
            return find(hero.items, self.name or "", "item")
        except Refusal as cause:
            raise Refusal("not_on_sheet", field="loot", cause=cause) from None

    def apply(self, turn: Turn) -> None:
        hero = self.trader(turn)
        is_on_sheet = self.name and not self.loot and self.price is None
        silver = self.silver(2, self._owned(hero).price if is_on_sheet else None)
        hero.silver += silver
        deal: dict[str, Any] = {
            "who": hero,
            "count": self.count,
            "silver": silver,
            "left": hero.silver,
            "target": self.dealer(turn, hero),
        }
        with effects.weighing(turn, hero):
            if self.name is None:
                effects.take_supplies(hero, self.count)
                turn.say(SoldSupplies(**deal))
            elif self.loot:
                turn.say(Sold(**deal, item=self.name))
            else:
                item = effects.part_with(hero, self._owned(hero), self.count)
                turn.say(Sold(**deal, item=item.name))


class Trade(RollCommand):
    verb = "trade"
    positional = ("who", "target")
    rolls = "heart"
    options = ("price", "attention")

    who: HeroId
    target: Annotated[str | None, Who(NPCS)] = None

    def resolve(self, turn: Turn, hero: Hero, roll: Roll) -> None:
        if roll.tier == "weak":
            self.offer_picks(turn, roll)
