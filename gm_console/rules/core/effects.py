"""Changes to a sheet that several commands make. Each reports itself."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from gm_console.rules.core.base import Load, Stat, Status, Weight
from gm_console.rules.core.characters import (
    Carrier,
    Fighter,
    Foe,
    Hero,
    Hurt,
    Item,
    Member,
    Npc,
)
from gm_console.rules.core.cover import end_covers, who_takes_the_blow
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.meeting import come_out
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.sightings import note_status
from gm_console.rules.core.state import GameState, Traveller
from gm_console.rules.core.turn import Turn


class Harmed(Event, kind="harmed", public="who before after"):
    who: Someone
    terms: list[int]
    armor: int
    pierce: bool
    taken: int
    before: int
    after: int


class Dying(Event, kind="dying", tone="bad", section="story", public="who"):
    who: Someone


class Died(Event, kind="died", tone="bad", section="story", public="who"):
    who: Someone


class Felled(Event, kind="felled", tone="good", public="who"):
    who: Someone
    secret: bool = False
    """Whether it happened out of the players' sight."""


class Scarred(Event, kind="scarred", tone="bad", section="story", public="who stat note value"):
    who: Someone
    stat: Stat
    note: str
    value: int


class Cured(Event, kind="cured"):
    who: Someone
    stat: str
    note: str
    value: int


class FateChanged(Event, kind="fate"):
    who: Someone
    before: int
    after: int


class FateCapped(FateChanged, kind="fate_capped"):
    pass


class XpChanged(Event, kind="xp", public="who before after"):
    who: Someone
    before: int
    after: int


class SuppliesChanged(Event, kind="supplies"):
    who: Someone
    before: int
    after: int


class SilverChanged(Event, kind="silver", public="who before after"):
    who: Someone
    before: int
    after: int


class SuppliesShort(Event, kind="supplies_short", tone="warn"):
    who: Someone
    short: int


class LoadChanged(Event, kind="load_changed", tone="warn"):
    who: Someone
    load: Load
    weight: Weight


class LoadEffect(LoadChanged, kind="load_effect"):
    pass


class FormOverdue(Event, kind="form_overdue", tone="warn"):
    who: Someone


class BonusGiven(Event, kind="bonus"):
    who: Someone
    source: str
    value: int
    note: str


class NotWielded(Event, kind="not_wielded", tone="cool"):
    who: Someone
    item: str


class WatchPenaltyLapsed(Event, kind="watch_lapsed"):
    party: Sequence[Someone]


class InterferenceLapsed(WatchPenaltyLapsed, kind="interference_lapsed"):
    pass


class ArmorChanged(Event, kind="armor_changed", tone="warn"):
    who: Someone
    item: str
    before: int
    after: int


class RationDrawn(Event, kind="ration_drawn", tone="warn"):
    who: Someone
    day: int


class WagesOwed(Event, kind="wages_owed", tone="warn"):
    who: Someone
    silver: int


def harm(turn: Turn, who: Fighter, terms: list[int], pierce: bool = False) -> None:
    """One blow, whose damage is the sum of `terms`."""
    come_out(turn, who)
    who = who_takes_the_blow(turn, who)
    armor = 0 if pierce else who.protection
    taken = max(0, sum(terms) - armor)
    before = who.body.hp
    who.body.hp = max(0, before - taken)
    turn.say(
        Harmed(
            who=who,
            terms=terms,
            armor=armor,
            pierce=pierce,
            taken=taken,
            before=before,
            after=who.body.hp,
        )
    )
    follow_hp(turn, who)
    disturb_camp(turn, who)
    if taken:
        spoil_past_rest(who)


def spoil_past_rest(who: Fighter) -> None:
    """Days that passed before a wound cannot heal it."""
    if isinstance(who, Hero):
        who.days_waited = min(0, who.days_waited)


def disturb_camp(turn: Turn, who: Fighter) -> None:
    """A blow to a foe is taken to land in camp unless some of the party are elsewhere."""
    for camp in turn.state.camps:
        present = turn.state.party if isinstance(who, Foe) else [turn.state.leader(who.id)]
        camp.disturbed |= all(one.id in camp.party for one in present)


def follow_hp(turn: Turn, who: Fighter) -> None:
    """Bring the status into line with the HP."""
    if isinstance(who, Foe) and who.is_out:
        if not who.hp:
            die(turn, who)
    elif who.body.hp:
        set_status(turn, who, "alive")
    elif who.status == "alive" and isinstance(who, Hero):
        who.status = "dying"
        turn.say(Dying(who=who))
    elif who.status == "alive":
        die(turn, who)


def set_status(turn: Turn, who: Fighter | Npc, status: Status) -> bool:
    """Returns whether players saw it."""
    if who.status == status:
        return True
    before: Status = "dead" if who.status == "dead" else "alive"
    turn.state.edit(who, status=status)
    return isinstance(who, Hero) or note_status(turn.state, who.id, before, status)


def die(turn: Turn, who: Fighter) -> None:
    who.body.hp = 0
    is_seen = set_status(turn, who, "dead")
    turn.state.choices = [choice for choice in turn.state.choices if choice.hero != who.id]
    turn.say(Died(who=who) if isinstance(who, Member) else Felled(who=who, secret=not is_seen))


def stand_up(turn: Turn, who: Fighter) -> bool:
    """Returns whether players saw it."""
    if who.status == "alive":
        raise Refusal("still_standing", who=who.name)
    who.body.hp = max(1, who.body.hp)
    return set_status(turn, who, "alive")


def heal(who: Fighter, amount: int) -> tuple[int, int]:
    """Returns the HP before and after, for the caller's event."""
    before = who.body.hp
    who.body.hp = min(who.body.max_hp, before + amount)
    return before, who.body.hp


def scar(turn: Turn, hero: Hero, stat: Stat, note: str = "") -> None:
    setattr(hero, stat, hero.written(stat) - 1)
    hero.scars.append(Hurt(stat=stat, note=note))
    turn.say(Scarred(who=hero, stat=stat, note=note, value=hero.stats[stat]))


def cure(turn: Turn, hero: Hero, stat: str) -> None:
    injury = next((injury for injury in hero.injuries if injury.stat == stat), None)
    if injury is None:
        raise Refusal("no_injury", who=hero.name, stat=stat)
    hero.injuries.remove(injury)
    if not hero.injuries:  # Recover has nothing left to ask.
        choices = turn.state.choices
        turn.state.choices = [c for c in choices if (c.hero, c.verb) != (hero.id, "recover")]
    turn.say(Cured(who=hero, stat=stat, note=injury.note, value=hero.stats[injury.stat]))


def change_fate(turn: Turn, hero: Hero, change: int) -> None:
    if hero.fate is None:
        raise Refusal("fateless", who=hero.name)
    if hero.fate + change < 0:
        raise Refusal("no_fate", who=hero.name, has=hero.fate)
    before = hero.fate
    hero.fate += change
    if hero.max_fate is not None and hero.fate > hero.max_fate:
        hero.fate = hero.max_fate
        turn.say(FateCapped(who=hero, before=before, after=hero.fate))
    else:
        turn.say(FateChanged(who=hero, before=before, after=hero.fate))


def change_xp(turn: Turn, hero: Hero, change: int) -> None:
    if hero.xp + change < 0:
        raise Refusal("no_xp", who=hero.name, has=hero.xp, needs=-change)
    hero.xp += change
    turn.say(XpChanged(who=hero, before=hero.xp - change, after=hero.xp))


def change_supplies(turn: Turn, who: Carrier, change: int) -> None:
    before = who.supplies
    with weighing(turn, who):
        who.supplies = max(0, before + change)
        turn.say(SuppliesChanged(who=who, before=before, after=who.supplies))
    if before + change < 0:
        turn.say(SuppliesShort(who=who, short=-(before + change)))


def take_supplies(who: Carrier, count: int) -> None:
    if who.supplies < count:
        raise Refusal("no_supplies", who=who.name, has=who.supplies, needs=count)
    who.supplies -= count


def spare_ration(state: GameState, hero: Hero) -> Traveller | None:
    """The hero's place in a journey, if a ration paid for today or later is still uneaten."""
    journey = state.journey_of(hero.id)
    if not (journey and (traveller := journey.traveller(hero.id))):
        return None
    return traveller if traveller.paid > max(traveller.eaten, journey.day - 1) else None


def draw_on_rations(turn: Turn, hero: Hero) -> bool:
    """With an empty bag, the last day's ration serves as a supply. Returns whether it did."""
    if hero.supplies or not (traveller := spare_ration(turn.state, hero)):
        return False
    turn.say(RationDrawn(who=hero, day=traveller.paid))
    traveller.use_last_ration()
    return True


def take_silver(who: Carrier, silver: int) -> None:
    if who.silver < silver:
        raise Refusal("no_silver", who=who.name, has=who.silver, needs=silver)
    who.silver -= silver


def stow(who: Carrier, item: Item) -> None:
    """Add an item, stacking it on its like."""
    variable = {"count", "wielded"}
    for held in who.items:
        if held.model_dump(exclude=variable) == item.model_dump(exclude=variable):
            held.count += item.count
            return
    who.items.append(item)


def gain_item(turn: Turn, who: Carrier, item: Item, report: Event) -> None:
    armor = _worn(who)
    stow(who, item)
    turn.say(report)
    if _worn(who) != armor:
        turn.say(ArmorChanged(who=who, item=item.name, before=armor, after=_worn(who)))
    in_hand = any(held.wielded and held.name == item.name for held in who.items)
    if (item.bonus > 0 or item.pierce) and not in_hand and isinstance(who, Hero):
        turn.say(NotWielded(who=who, item=item.name))


def _worn(who: Carrier) -> int:
    return who.gear_armor if isinstance(who, Hero) else getattr(who, "protection", 0)


def part_with(who: Carrier, item: Item, count: int = 1) -> Item:
    if item.count < count:
        raise Refusal("too_few_items", who=who.name, item=item.name, has=item.count)
    if item.count == count:
        who.items.remove(item)
    else:
        item.count -= count
    return item.model_copy(update={"count": count, "wielded": False})


def reach_bag(who: Carrier) -> None:
    if isinstance(who, Hero) and who.form:
        raise Refusal("bag_out_of_reach", who=who.name)


@contextmanager
def weighing(turn: Turn, *carriers: Carrier) -> Iterator[None]:
    """Report any carrier whom the change inside moves to another load band."""
    before = [who.load_band for who in carriers]
    yield
    for who, band in zip(carriers, before, strict=True):
        if who.load_band != band:
            turn.say(LoadChanged(who=who, load=who.load_band, weight=who.weight))


def wear_off(turn: Turn, days: int) -> None:
    """What the passing of days does to the heroes and their allies."""
    heroes = turn.state.heroes
    shake_off_watch(turn, heroes)
    end_interference(turn)
    end_covers(turn)
    for hero in heroes:
        if hero.form and hero.active:
            hero.form.pass_days(days)
    tell_overdue_forms(turn, turn.state.party)
    for ally in (ally for ally in turn.state.allies if ally.status == "alive"):
        was_overdue = ally.is_long_unpaid
        ally.owed += ally.wage * days
        if ally.is_long_unpaid and not was_overdue:
            turn.say(WagesOwed(who=ally, silver=ally.owed))


def tell_overdue_forms(turn: Turn, heroes: list[Hero]) -> None:
    for hero in heroes:
        if hero.form and hero.form.overdue:
            turn.say(FormOverdue(who=hero))


def was_woken_late(hero: Hero) -> bool:
    return any(bonus.cause == "watch" for bonus in hero.forward)


def shake_off_watch(turn: Turn, heroes: list[Hero]) -> None:
    _lapse(turn, heroes, "watch", WatchPenaltyLapsed)


def end_interference(turn: Turn) -> None:
    _lapse(turn, turn.state.heroes, "interfere", InterferenceLapsed)


def _lapse(turn: Turn, heroes: list[Hero], cause: str, told: type[WatchPenaltyLapsed]) -> None:
    if relieved := [hero for hero in heroes if any(b.cause == cause for b in hero.forward)]:
        for hero in relieved:
            hero.forward = [bonus for bonus in hero.forward if bonus.cause != cause]
        turn.say(told(party=relieved))


def change_silver(turn: Turn, who: Carrier, change: int) -> None:
    take_silver(who, -change)
    turn.say(SilverChanged(who=who, before=who.silver - change, after=who.silver))
