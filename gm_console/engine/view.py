"""The JSON view. It is a public contract: keys may be added, but none may change or go."""

from typing import Any

from gm_console.rules.core.base import STATS
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.state import GameState
from gm_console.rules.notebook.clocks import CLOCKS


def view(state: GameState) -> dict[str, Any]:
    names = {one.id: one.name for one in state.fighters}
    names |= {npc["id"]: npc["name"] for npc in state.npcs.rows}
    journey, camp, roll = state.journey, state.camp, state.last_roll
    return {
        "session": state.session,
        "heroes": {hero.name: _hero(state, hero, names) for hero in state.heroes},
        "foes": {
            foe.name: foe.model_dump(
                include={"hp", "max_hp", "status", "armor", "damage", "pierce"}
            )
            for foe in state.foes
        },
        "npcs": {
            npc["name"]: {"role": npc["role"], "community": names.get(npc["community"])}
            for npc in state.npcs.rows
        },
        "journey": journey and journey.model_dump(include={"day", "days", "to", "spirit"}),
        "camp": camp
        and {
            "at": camp.at,
            "dangerous": camp.dangerous,
            "party": [names[id] for id in camp.party],
            "watchers": [names[id] for id in camp.watchers],
        },
        "last_roll": roll
        and {
            "hero": roll.name,
            "move": roll.verb,
            "dice": roll.dice,
            "modifier": roll.modifier,
            "total": roll.total,
            "tier": roll.tier,
            "picks": roll.picks,
        },
        "clocks": {clock.name: clock.model_dump(exclude={"name"}) for clock in CLOCKS.of(state)},
        "settings": state.settings.model_dump(),
    }


def _hero(state: GameState, hero: Hero, names: dict[str, str]) -> dict[str, Any]:
    return {
        "status": hero.status,
        "present": hero.present,
        "archetype": hero.archetype,
        "drive": hero.drive,
        "level": hero.level,
        "xp": hero.xp,
        "can_level": state.settings.can_level(hero),
        "hp": hero.body.hp,
        "max_hp": hero.body.max_hp,
        "armor": hero.protection,
        "damage": hero.body.damage,
        "fate": hero.fate,
        "stats": hero.stats,
        "injuries": {stat: hero.injured(stat) for stat in STATS},
        "supplies": hero.supplies,
        "silver": hero.silver,
        "weight": hero.weight,
        "load": hero.load_band,
        "forward": sum(bonus.value for bonus in hero.forward),
        "ongoing": sum(bonus.value for bonus in hero.ongoing),
        "form": hero.form and hero.form.name,
        "bonds": {names[bond.other]: bond.value for bond in hero.bonds if bond.value},
        "items": [item.model_dump() for item in hero.items],
        "counters": {counter.name: counter.value for counter in hero.counters},
        "moves": list(hero.moves),
        "waiting": state.waiting(hero),
    }
