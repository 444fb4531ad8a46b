"""Applying a playbook move's effects. Once the dice have fallen, nothing here refuses."""

from collections import Counter as Tally
from collections.abc import Sequence
from typing import Any

from gm_console.rules.combat.health import Healed
from gm_console.rules.core import effects
from gm_console.rules.core.characters import Ally, Bonus, Character, Counter, Fighter, Hero, Npc
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.formula import Formula
from gm_console.rules.core.move_effects import Effect
from gm_console.rules.core.names import named
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import GameState
from gm_console.rules.core.turn import Turn
from gm_console.rules.heroes.pools import CounterChanged

_POOLS = ("supplies", "silver", "fate", "xp")


class EffectMisfit(Event, kind="effect_misfit", tone="warn"):
    who: Someone
    effect: str


def counter_of(state: GameState, hero: Hero, name: str) -> Counter | None:
    """Under its name in any language."""
    return named(hero.counters, state.content.spelt_as(name, (c.name for c in hero.counters)))


def _held(state: GameState, who: Character, effect: Effect) -> int | None:
    """What they have of what it changes. `None` if they have no such thing."""
    if effect.is_counter:
        counter = counter_of(state, who, effect.what) if isinstance(who, Hero) else None
        return counter.value if counter else None
    return getattr(who, effect.what, None) if isinstance(who, Hero | Ally) else None


def check_cost(state: GameState, hero: Hero, results: Sequence[Sequence[Effect]]) -> None:
    """What every result takes from the hero is the move's price, so they must have it."""
    costs = [Tally[str]() for _ in results]
    for cost, result in zip(costs, results, strict=True):
        for effect in result:
            if effect.sign < 0 and not (effect.is_on_target or effect.has_dice):
                cost[effect.what] += int(effect.amount)
    for effect in (each for each in results[0] if each.what != "forward"):
        needs, has = min(cost[effect.what] for cost in costs), _held(state, hero, effect) or 0
        if has < needs:
            price = str(effect._replace(amount=str(needs), sign=-1, is_on_target=False))
            raise Refusal("cannot_afford_move", who=hero.name, effect=price, has=has)


def apply_effects(
    turn: Turn,
    hero: Hero,
    target: Character | None,
    result: Sequence[Effect],
    title: str,
    thrown: int | None,
) -> None:
    """`thrown` is what the table's dice gave for the first effect that has dice."""
    with_dice = [at for at, effect in enumerate(result) if effect.has_dice]
    for at, effect in enumerate(result):
        who = target if effect.is_on_target and target else hero
        if isinstance(who, Npc) and who.hp is not None:
            who = turn.fighter(who.id)
        if not _fits(turn.state, who, effect):
            turn.say(EffectMisfit(who=who, effect=str(effect._replace(is_on_target=False))))
            continue
        if at in with_dice[1:]:
            amount = max(0, Formula.parse(effect.amount).roll(turn.cup, f"effect {at}")[1])
        elif effect.has_dice and thrown is not None:
            amount = thrown
        else:
            amount = turn.told_amount("amount", effect.amount)
        _apply(turn, who, effect, effect.sign * amount, title)


def _fits(state: GameState, who: Character, effect: Effect) -> bool:
    if effect.what in ("heal", "hit"):
        unable = ("dead", "dying") if effect.what == "heal" else ("dead",)
        return isinstance(who, Fighter) and who.status not in unable
    if effect.what == "forward":
        return isinstance(who, Hero)
    return _held(state, who, effect) is not None


def _apply(turn: Turn, who: Any, effect: Effect, change: int, title: str) -> None:
    """A loss stops at nothing left."""
    if effect.is_counter or effect.what in _POOLS:
        change = max(change, -(_held(turn.state, who, effect) or 0))
    match effect.what:
        case "heal":
            before, after = effects.heal(who, change)
            turn.say(Healed(who=who, amount=change, before=before, after=after))
        case "hit":
            effects.harm(turn, who, [change], effect.pierces)
        case "forward":
            who.forward.append(Bonus(value=change, note=title))
            turn.say(effects.BonusGiven(who=who, source="forward", value=change, note=title))
        case pool if pool in _POOLS:
            getattr(effects, f"change_{pool}")(turn, who, change)
        case name if counter := counter_of(turn.state, who, name):
            before, after = counter.value, counter.value + change
            counter.value = after if counter.max is None else min(after, counter.max)
            turn.say(CounterChanged(who=who, name=counter.name, before=before, after=counter.value))
