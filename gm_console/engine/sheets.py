"""What a player may see of their own hero, beyond the players' view. It too is copied by name."""

from dataclasses import dataclass

from gm_console.engine.player_forms import PlayerForms, SeenMove
from gm_console.engine.players import SeenHero, SeenItem, seen_hero, seen_items
from gm_console.engine.public_text import public_text
from gm_console.engine.standing import Standing, standing_of
from gm_console.rules.core.base import Load
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.pack import Packed
from gm_console.rules.core.state import GameState
from gm_console.rules.people.bonds import points_left
from gm_console.rules.road.morning import likely_answers


@dataclass(frozen=True)
class SeenForm:
    """What the hero's figures do not already say of an animal form."""

    size: str
    traits: str
    pierce: bool
    strain: int
    overdue: bool
    own_hp: int
    own_max_hp: int


@dataclass(frozen=True)
class SeenHurt:
    stat: str
    note: str
    is_scar: bool


@dataclass(frozen=True)
class SeenSheet:
    id: str
    hero: SeenHero
    level_cost: int
    weapon_bonus: int
    weight: float
    load_limits: dict[Load, int]
    forward: int
    ongoing: int
    rations_paid: int
    """For how many days of the journey under way."""
    items: list[SeenItem]
    hurts: list[SeenHurt]
    counters: dict[str, tuple[int, int | None]]
    relationships: dict[str, str]
    """With companions, by name. What the GM wrote of a bond with an NPC is not here."""
    moves: list[SeenMove]
    standing: Standing
    form: SeenForm | None
    armor_off: int
    """How much armour they have taken off."""
    points_left: int | None
    camp_answers: dict[str, bool]
    """Those that are likely, while they are in a camp."""
    afterthoughts: dict[str, dict[str, str]]
    """Fate or a pull, if the latest roll can take it, with the names of whom it may be for."""


def seen_sheet(
    state: GameState, hero: Hero, library: Packed, is_roll_fresh: bool = False
) -> SeenSheet:
    companions = {other.id: other.name for other in state.heroes}
    standing, journey = standing_of(state, hero), state.journey_of(hero.id)
    traveller = journey.traveller(hero.id) if journey and hero.active else None
    return SeenSheet(
        id=hero.id,
        hero=seen_hero(state, hero),
        weapon_bonus=hero.weapon.bonus if hero.weapon else 0,
        level_cost=state.settings.level_cost(hero),
        weight=hero.weight,
        load_limits=hero.load_limits,
        forward=sum(bonus.value for bonus in hero.forward),
        ongoing=sum(bonus.value for bonus in hero.ongoing),
        rations_paid=traveller.paid if traveller else 0,
        items=seen_items(hero.items),
        hurts=[
            *(SeenHurt(each.stat, public_text(each.note), False) for each in hero.injuries),
            *(SeenHurt(each.stat, public_text(each.note), True) for each in hero.scars),
        ],
        counters={each.name: (each.value, each.max) for each in hero.counters},
        relationships={
            companions[bond.other]: public_text(bond.phrase)
            for bond in hero.bonds
            if bond.other in companions and bond.phrase
        },
        moves=list(PlayerForms(state, hero, library, standing).all()),
        standing=standing,
        form=_form(hero),
        armor_off=hero.gear_armor if hero.armor_off else 0,
        points_left=points_left(state, hero),
        camp_answers=likely_answers(state, camp, hero) if (camp := state.camp_of(hero.id)) else {},
        afterthoughts=_afterthoughts(state, hero, standing) if is_roll_fresh else {},
    )


def own_sheet(state: GameState, hero: Hero, library: Packed) -> SeenSheet:
    """In the hero's own shape and at the table, with their armour on."""
    state = state.working_copy()
    own = state.edit(state.hero(hero.id), form=None, armor_off=False, present=True)
    return seen_sheet(state, own, library)


def _afterthoughts(state: GameState, hero: Hero, standing: Standing) -> dict[str, dict[str, str]]:
    found = {"fate": {"": ""}} if "fate" in standing.moments else {}
    if "pull" in standing.moments and (roll := state.last_roll):
        bonded = {bond.other for bond in hero.bonds if bond.value}
        # A Fight that had no target must not be given one to strike.
        is_open = not roll.target and roll.verb != "fight"
        others = (each for each in standing.targets if is_open or each.name == roll.target)
        if names := {each.id: each.name for each in others if each.id in bonded}:
            found["pull"] = names
    return found


def _form(hero: Hero) -> SeenForm | None:
    if not (form := hero.form):
        return None
    size, traits = public_text(form.size), public_text(form.traits)
    return SeenForm(size, traits, form.pierce, form.strain, form.overdue, hero.hp, hero.max_hp)
