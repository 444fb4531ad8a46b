"""What the GM might do when the table looks at them. The game has no such list, so packs do."""

from typing import NamedTuple

from gm_console.rules.combat.defeat import MakeFoeMove
from gm_console.rules.combat.health import Hit, Injure
from gm_console.rules.combat.marks import MARKS, Mark
from gm_console.rules.combat.scenes import scenes_waiting
from gm_console.rules.combat.staging import StartScene
from gm_console.rules.core.base import MAX_INJURIES, STATS, Stat
from gm_console.rules.core.characters import Foe, Hero
from gm_console.rules.core.command import Command
from gm_console.rules.core.content import in_language
from gm_console.rules.core.names import clauses_of
from gm_console.rules.core.pack import GmMove, Packed
from gm_console.rules.core.state import GameState, Roll
from gm_console.rules.gear.belongings import Silver, Supplies
from gm_console.rules.improvising.draws import Draw
from gm_console.rules.notebook.clocks import CLOCKS, Tick

_FINAL = "breath"
"""A miss on this move leaves the GM nothing to add."""


class Occasion(NamedTuple):
    kinds: frozenset[str]
    """As a GM move's `after` names them."""
    hero: Hero
    stat: Stat | None = None
    foe: Foe | None = None


def occasion_of_roll(state: GameState, roll: Roll, selected: Foe | None) -> Occasion | None:
    hero = state.find(roll.hero)
    is_twisted = any(each.action == roll.action and each.twist for each in state.journeys)
    if not isinstance(hero, Hero) or roll.move == _FINAL or not (roll.tier == "miss" or is_twisted):
        return None
    rolled = [part.cause for part in roll.parts if part.source == "stat"]
    living = [foe for foe in state.foes if foe.status == "alive"]
    selected = selected if selected in living else next(iter(living), None)
    return Occasion(
        frozenset({"twist" if is_twisted else "miss", roll.move}),
        hero,
        next((stat for stat in STATS if stat in rolled), None),
        next((foe for foe in living if foe.name == roll.target), selected),
    )


def gm_options(
    state: GameState, occasion: Occasion, library: Packed, most: int
) -> list[tuple[GmMove, Command]]:
    """Of too many, the first ones and the last, which a pack keeps for what always fits."""
    found: list[tuple[GmMove, Command]] = []
    for move in library.gm_moves:
        if occasion.kinds.isdisjoint(move.after):
            continue
        command = _command(move, state, occasion, library)
        if command and all(command != other for _, other in found):
            found.append((move, command))
    return found[:most] if len(found) <= most or most < 3 else [*found[: most - 1], found[-1]]


def own_moves(occasion: Occasion) -> list[MakeFoeMove]:
    """Those of the foe at hand, which come before a pack's."""
    foe = occasion.foe if "miss" in occasion.kinds else None
    return [MakeFoeMove(who=foe.id, text=each) for each in clauses_of(foe.moves)] if foe else []


def _command(move: GmMove, state: GameState, occasion: Occasion, library: Packed) -> Command | None:
    """`None` if there is nothing for it to work on."""
    _, hero, stat, foe = occasion
    word = in_language(move.mark, library.language)
    match move.does:
        case "damage" if foe and hero.status == "alive":
            return Hit(
                who=[hero.id],
                amount=foe.damage,
                pierce=foe.pierce,
                by=foe.id if foe.lurking else None,
            )
        case "injure" if stat and hero.injured(stat) < MAX_INJURIES:
            return Injure(who=[hero.id], stat=stat)
        case "supplies" if hero.supplies:
            return Supplies(who=[hero.id], change=-min(move.amount, hero.supplies))
        case "silver" if hero.silver:
            return Silver(who=[hero.id], change=-min(move.amount, hero.silver))
        case "mark" if word not in MARKS.of(state).get(hero.id, ()):
            return Mark(who=[hero.id], text=word)
        case "front" if clocks := [each for each in CLOCKS.of(state) if each.filled < each.size]:
            nearest = min(clocks, key=lambda each: (not each.steps, each.size - each.filled))
            return Tick(name=nearest.name, change=move.amount)
        case "scene" if scenes := scenes_waiting(state, [hero]):
            return StartScene(name=scenes[0].name)
        case "draw" if table := library.by_name.named(move.table):
            return Draw(table=in_language(table.name, library.language))
    return None
