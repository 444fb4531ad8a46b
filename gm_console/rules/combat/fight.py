"""Fight: both blows, ammunition and the strong result's pick."""

from typing import Annotated

from gm_console.rules.core import effects
from gm_console.rules.core.characters import Ally, Fighter, Foe, Hero, Npc
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.fields import MEMBERS, MaybeCount, Switch, Who
from gm_console.rules.core.meeting import meet
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.rolling import RollCommand
from gm_console.rules.core.state import Choice, GameState, Roll
from gm_console.rules.core.turn import Turn, not_dead

EXTRA_DAMAGE = "d6"


class Dealt(Event, kind="dealt"):
    who: Someone
    terms: list[int]
    total: int


class AllyStruck(Event, kind="ally_struck", public="who target"):
    who: Someone
    target: Someone


class CounterUnknown(Event, kind="counter_unknown", tone="warn"):
    who: Someone


class Fight(RollCommand):
    verb = "fight"
    positional = ("who", "target")
    players_fields = ("damage",)
    rolled_by = "ranged"
    rolls = "daring"
    options = ("safe", "ammo", "push", "extra")
    is_blow = True

    who: Annotated[str, Who(MEMBERS)]
    target: Annotated[str | None, Who(("foe", "hero", "npc", "ally"))] = None
    ranged: Switch = False
    nodamage: Switch = False
    damage: MaybeCount = None
    extra: MaybeCount = None
    counter: MaybeCount = None

    def needs_mobility(self) -> bool:
        return not self.ranged

    def apply(self, turn: Turn) -> None:
        if isinstance(ally := turn.state.member(self.who), Ally):
            self._strike_as_ally(turn, ally)
        else:
            super().apply(turn)

    def _strike_as_ally(self, turn: Turn, ally: Ally) -> None:
        """No roll, and no counterblow."""
        not_dead(ally)
        if self.roll_words() or self.given("pick", "extra", "counter") or self.nodamage:
            raise Refusal("ally_does_not_roll", who=ally.name)
        if not self.target:
            raise Refusal("missing", field="target")
        if (target := turn.fighter(self.target)) is ally:
            raise Refusal("same_character", field="target", who=ally.name)
        not_dead(target)
        meet(turn, [turn.state.leader(ally.id)], turn.state.anyone(target.id))
        turn.say(AllyStruck(who=ally, target=target))
        effects.harm(turn, target, *_blow(turn, ally, "damage", self.damage))

    def check(self, turn: Turn) -> Hero:
        hero = super().check(turn)
        if self.ranged:
            effects.reach_bag(hero)
            if not (hero.supplies or effects.spare_ration(turn.state, hero)):
                raise Refusal("no_ammunition", who=hero.name)
        return hero

    def resolve(self, turn: Turn, hero: Hero, roll: Roll) -> None:
        if roll.tier == "strong":
            self.offer_picks(turn, roll)
        elif roll.tier == "weak":
            self._trade_blows(turn, hero, [], roll.action)

    def useless_options(self, hero: Hero) -> set[str]:
        return {"safe" if self.ranged else "ammo"}

    def settle(self, turn: Turn, hero: Hero, choice: Choice, picks: list[str]) -> None:
        super().settle(turn, hero, choice, picks)
        self._trade_blows(turn, hero, picks, choice.action)

    def figures(self, state: GameState, picks: list[str], twist: str | None) -> dict[str, str]:
        needed = {}
        if not self.nodamage:
            needed["damage"] = state.member(self.who).body.damage
        if not self.nodamage and "extra" in picks:
            needed["extra"] = EXTRA_DAMAGE
        target = state.find(self.target)
        if not (self.ranged or "safe" in picks or (isinstance(target, Foe) and target.is_out)):
            body = getattr(target, "body", None)
            needed["counter"] = body.damage if body else ""
        return needed

    def _trade_blows(self, turn: Turn, hero: Hero, picks: list[str], action: int) -> None:
        found, needed = turn.state.find(self.target), self.figures(turn.state, picks, None)
        has_hp = isinstance(found, Fighter) or (isinstance(found, Npc) and found.hp is not None)
        striker = turn.fighter(found.id) if found and has_hp else None
        # The target may have fallen to someone else while the pick waited.
        target = striker if striker and striker.status != "dead" else None
        effects.disturb_camp(turn, hero)
        if "damage" in needed:
            terms, pierce = _blow(turn, hero, "damage", self.damage)
            if "extra" in needed:
                terms.append(turn.amount("extra", needed["extra"], self.extra))
            if (roll := turn.state.last_roll) and roll.action == action:
                roll.damage_dealt = max(0, sum(terms))
            if target:
                effects.harm(turn, target, terms, pierce)
            else:
                turn.say(Dealt(who=hero, terms=terms, total=max(0, sum(terms))))
        if self.ranged and "ammo" not in picks and not effects.draw_on_rations(turn, hero):
            effects.change_supplies(turn, hero, -1)
        if "counter" in needed:
            self._take_counterblow(turn, hero, striker)

    def _take_counterblow(self, turn: Turn, hero: Hero, striker: Fighter | None) -> None:
        if striker:
            effects.harm(turn, hero, *_blow(turn, striker, "counter", self.counter))
        elif self.counter is not None:
            effects.harm(turn, hero, [self.counter])
        else:
            turn.say(CounterUnknown(who=hero))


def _blow(turn: Turn, striker: Fighter, purpose: str, given: int | None) -> tuple[list[int], bool]:
    """The terms of a blow's damage, and whether it pierces."""
    terms = [turn.amount(purpose, striker.body.damage, given)]
    weapon = striker.weapon if isinstance(striker, Hero) else None
    if weapon and weapon.bonus:
        terms.append(weapon.bonus)
    return terms, striker.body.pierce or bool(weapon and weapon.pierce)
