"""The JSON view. It is a public contract: keys may be added, but none may change or go."""

from typing import Any

from gm_console.engine.players import seen_calendar
from gm_console.rules.combat.marks import MARKS
from gm_console.rules.combat.scenes import SCENES
from gm_console.rules.core.base import STATS
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.state import Camp, GameState, Journey
from gm_console.rules.core.time import CALENDAR
from gm_console.rules.core.whereabouts import WHEREABOUTS, visited
from gm_console.rules.improvising.draws import LAST_DRAW
from gm_console.rules.notebook.clocks import CLOCKS
from gm_console.rules.notebook.owed import OWED
from gm_console.rules.road.places import place_name
from gm_console.rules.road.roads import ROADS
from gm_console.rules.road.watch import WATCHES

_OF_AN_ALLY = "status hp max_hp armor damage supplies silver load wage owed forages"


def view(state: GameState, language: str = "en") -> dict[str, Any]:
    """The language is that of drawn weather."""
    names = {one.id: one.name for one in state.fighters}
    names |= {npc["id"]: npc["name"] for npc in state.npcs.rows}
    camps = [_camp(camp, names) for camp in state.camps]
    roll, calendar = state.last_roll, CALENDAR.of(state)
    return {
        "session": state.session,
        "heroes": {hero.name: _hero(state, hero, names) for hero in state.heroes},
        "foes": {
            foe.name: foe.model_dump(
                include={"hp", "max_hp", "status", "armor", "damage", "pierce"}
            )
            | {"marks": list(MARKS.of(state).get(foe.id, ())), "hidden": foe.lurking}
            for foe in state.foes
        },
        "allies": {
            ally.name: ally.model_dump(include=set(_OF_AN_ALLY.split()))
            | {
                "with": names[ally.keeper],
                "place": place_name(state, ally),
                "items": [item.model_dump(exclude_none=True) for item in ally.items],
                "marks": list(MARKS.of(state).get(ally.id, ())),
            }
            for ally in state.allies
        },
        "npcs": _npcs(state, names),
        "pages": {row["name"]: {"hidden": row["hidden"]} for row in state.pages.rows},
        "owed": [{"hero": names[each.hero], "what": each.what} for each in OWED.of(state)],
        "journey": _journey(next(iter(state.journeys), None)),
        "journeys": [
            (_journey(each) or {}) | {"party": [names[id] for id in each.party]}
            for each in state.journeys
        ],
        "camp": next(iter(camps), None),
        "camps": camps,
        "calendar": seen_calendar(state).as_json(language) | {"due": list(calendar.due)},
        "places": _places(state),
        "stashes": {
            stash.name: stash.model_dump(include={"load", "supplies", "silver"})
            | {
                "items": [item.model_dump(exclude_none=True) for item in stash.items],
                "with": names.get(stash.keeper or ""),
                "weight": stash.weight,
                "place": place_name(state, stash),
            }
            for stash in state.stashes
        },
        "watches": [names[id] for id in WATCHES.of(state) if id in names],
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
        "clocks": {
            clock.name: clock.model_dump(include={"size", "filled", "secret", "every"})
            | {"step": clock.step_at(clock.filled), "next": clock.step_at(clock.filled + 1)}
            for clock in CLOCKS.of(state)
        },
        "scenes": {
            scene.name: {
                "place": place.name if (place := state.places.get(scene.at)) else None,
                "started": scene.started,
            }
            for scene in SCENES.of(state)
        },
        "last_draw": _last_draw(state),
        "settings": state.settings.model_dump(),
    }


def _last_draw(state: GameState) -> dict[str, Any] | None:
    drawn = LAST_DRAW.of(state)
    return drawn.model_dump() | {"written": drawn.written or drawn.text} if drawn else None


def _journey(journey: Journey | None) -> dict[str, Any] | None:
    return journey.model_dump(include={"day", "days", "to", "spirit"}) if journey else None


def _camp(camp: Camp, names: dict[str, str]) -> dict[str, Any]:
    return {
        "at": camp.at,
        "dangerous": camp.dangerous,
        "party": [names[id] for id in camp.party],
        "watchers": [names[id] for id in camp.watchers],
    }


def _npcs(state: GameState, names: dict[str, str]) -> dict[str, Any]:
    """One who has joined a fight or the party is among the foes or the allies too."""
    places = {row["id"]: row["name"] for row in state.places.rows}
    busy = [foe.as_npc() for foe in state.foes if foe.known]
    busy += [ally.as_npc(WHEREABOUTS.of(state).get(ally.keeper)) for ally in state.allies]
    return {
        npc["name"]: {key: npc[key] for key in ("role", "status", "hp", "max_hp", "hidden")}
        | {"community": names.get(npc["community"]), "place": places.get(npc["at"])}
        for npc in (*state.npcs.rows, *(each.model_dump() for each in busy))
    }


def _places(state: GameState) -> dict[str, Any]:
    names, been = {row["id"]: row["name"] for row in state.places.rows}, visited(state)
    places = {
        row["id"]: (
            row["name"],
            {
                "settlement": row["settlement"],
                "dangerous": row["dangerous"],
                "hidden": row["hidden"],
                "in": names.get(row["within"]),
                "visited": row["id"] in been,
                "roads": {},
            },
        )
        for row in state.places.rows
    }
    for road in ROADS.of(state).rows:
        if places.keys() >= set(road["ends"]):
            for here, there in (road["ends"], road["ends"][::-1]):
                lengths = {"days": road["days"], "spirit": road["spirit"] or road["days"]}
                places[here][1]["roads"][places[there][0]] = lengths
    return dict(places.values())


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
        "items": [item.model_dump(exclude_none=True) for item in hero.items],
        "counters": {counter.name: counter.value for counter in hero.counters},
        "moves": list(hero.moves),
        "marks": list(MARKS.of(state).get(hero.id, ())),
        "waiting": state.waiting(hero),
        "place": place_name(state, hero),
        "journey": _journey(state.journey_of(hero.id)),
    }
