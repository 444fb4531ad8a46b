"""The lists from which a form chooses someone."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from gm_console.language.people import foes_meant
from gm_console.rules.core.characters import Hero, Npc
from gm_console.rules.core.command import Slot
from gm_console.rules.core.fields import Role, Who
from gm_console.rules.core.register import Register
from gm_console.rules.core.state import GameState
from gm_console.rules.road.groups import groups, is_apart
from gm_console.ui.context import Context, kept
from gm_console.ui.forms.list_cell import ListItem

_ABLE = "npc with HP"


def seat_choices(state: GameState, heroes: Iterable[Hero]) -> list[ListItem]:
    seats = {hero.id: str(seat) for seat, hero in enumerate(state.heroes, 1)}
    return [ListItem(hero.id, hero.name, (seats[hero.id],)) for hero in heroes]


def names_of(heroes: Iterable[Hero]) -> str:
    return ", ".join(hero.name for hero in heroes)


def npc_choices(state: GameState, roles: Sequence[str]) -> list[ListItem]:
    return [item for role in roles for item in _npcs_by_role(state.npcs).get(role, [])]


@lru_cache(maxsize=1)
def _npcs_by_role(cast: Register[Npc]) -> dict[str, list[ListItem]]:
    found: dict[str, list[ListItem]] = {}
    for npc in cast.rows:
        found.setdefault(npc["role"], []).append(ListItem(npc["id"], npc["name"]))
        if npc["hp"] is not None:
            found.setdefault(_ABLE, []).append(ListItem(npc["id"], npc["name"]))
    return found


@lru_cache(maxsize=2)
def _listed(register: Register[Any]) -> list[ListItem]:
    return [ListItem(row["id"], row["name"]) for row in register.rows]


@kept()
def people_for(context: Context, slot: Slot, actor: str | None) -> list[ListItem]:
    """Everyone who fits a field, and then the groups that do."""
    state, spec = context.state, slot.spec
    assert isinstance(spec, Who)
    people = [one for role in spec.roles for one in state.fighters if one.role == role]
    if slot.name != "who":
        people = [one for one in people if one.status != "dead" and one.id != actor]
    # Where foes come first, a digit means a foe's number and not a seat.
    seats = seat_choices(state, state.heroes) if spec.roles[0] == "hero" else []
    by_id = {choice.value: choice for choice in seats}
    choices = [by_id.get(one.id) or ListItem(one.id, one.name) for one in people]
    if "stash" in spec.roles:
        choices += [ListItem(stash.id, stash.name) for stash in state.stashes]
    choices += npc_choices(state, spec.roles)
    if "community" in spec.later:
        choices += npc_choices(state, ("community",))
    if "npc" in spec.later:
        choices += npc_choices(state, (_ABLE if slot.role is Role.BODY else "npc",))
    if "page" in spec.roles + spec.later:
        choices += [*_listed(state.places), *_listed(state.pages)]
    return choices + _groups(context, spec) if spec.many else choices


def _groups(context: Context, spec: Who) -> list[ListItem]:
    state, choices = context.state, []
    if spec.roles[0] == "hero" and (party := groups(state))[1:]:
        several = (group for group in party if group.heroes[1:])
        choices += [ListItem(",".join(each.ids), names_of(each.heroes)) for each in several]
    everyone = {"foe": [foe.id for foe in foes_meant(state, spec)]}
    if not (spec.all_means_absent or (spec.rule_reads_all and is_apart(state))):
        everyone = {"hero": [hero.id for hero in state.party]} | everyone
    return choices + [
        ListItem(",".join(ids), context.t(f"forms.all.{role}"))
        for role, ids in everyone.items()
        if role in spec.roles and ids[1:]
    ]
