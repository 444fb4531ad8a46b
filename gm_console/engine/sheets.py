"""What a player may see of their own hero, beyond the players' view. It too is copied by name."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from gm_console.engine.knowledge import Knowledge
from gm_console.engine.players import SeenHero, seen_hero
from gm_console.engine.public_text import public_text, public_texts
from gm_console.rules.actions.playbook import counter_for, price_of
from gm_console.rules.answers import useful_options
from gm_console.rules.core.base import TIERS, Load
from gm_console.rules.core.characters import Foe, Hero, Npc
from gm_console.rules.core.command import Command, apply
from gm_console.rules.core.content import entry_named
from gm_console.rules.core.dice import Cup, Unrolled
from gm_console.rules.core.fields import Option, Who
from gm_console.rules.core.house import HOUSE
from gm_console.rules.core.identities import Identities
from gm_console.rules.core.pack import Packed
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.spotlight import latest_move
from gm_console.rules.core.state import GameState
from gm_console.rules.core.turn import Turn
from gm_console.rules.registry import COMMANDS
from gm_console.rules.road.groups import tonight_at

_MOST_NEARBY = 30
_ALWAYS = ("defy", "fight", "recall", "parley", "assess", "aid", "interfere", "trade")


@dataclass(frozen=True)
class SeenChoice:
    action: int
    verb: str
    options: list[str]
    picks: int
    repeats: bool
    title: str = ""


@dataclass(frozen=True)
class SeenTarget:
    id: str
    name: str
    role: str


@dataclass(frozen=True)
class SeenQuestion:
    key: str
    text: str
    shared: bool


@dataclass(frozen=True)
class Standing:
    """What a hero's player can answer just now. A suggestion is stale once this has moved on."""

    session: int | None
    """The game session whose closing questions are open to them."""
    turn: str | None
    """Changes with each move that they make. `None` if they can make none."""
    choices: list[SeenChoice]
    targets: list[SeenTarget]
    questions: list[SeenQuestion]


@dataclass(frozen=True)
class SeenWay:
    """One way to roll a move: with a stat, or for a companion."""

    stat: str
    target: str
    modifier: int
    hindered: bool


@dataclass(frozen=True)
class SeenMove:
    verb: str
    name: str
    """Of a playbook's or an animal's move."""
    ways: list[SeenWay]
    aims_at: list[str]
    """The roles of those whom it may be aimed at."""
    needs_target: bool = False
    is_possible: bool = True
    stat: str = ""
    price: str = ""
    texts: dict[str, dict[str, str]] | None = None
    """A playbook move's text and results, each by language."""
    does: dict[str, str] | None = None
    """Its effects, by result."""
    options: list[dict[str, str]] | None = None
    picks: tuple[int, int] = 0, 0


@dataclass(frozen=True)
class SeenItem:
    name: str
    count: int
    weight: float
    armor: int
    bonus: int
    pierce: bool
    wielded: bool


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


def standing_of(state: GameState, hero: Hero) -> Standing:
    return Standing(
        session=state.session if hero.active and not state.between_sessions else None,
        turn=f"{state.session}.{latest_move(state, hero)}.{hero.status}" if hero.active else None,
        choices=[
            SeenChoice(
                each.action,
                each.verb,
                useful_options(each, hero),
                each.picks,
                each.repeats,
                each.title,
            )
            for each in state.choices
            if each.hero == hero.id and each.picks
        ],
        targets=_targets(state, hero),
        questions=[
            SeenQuestion(each.key, public_text(each.text), each.shared)
            for each in HOUSE.of(state).questions
        ],
    )


def _targets(state: GameState, hero: Hero) -> list[SeenTarget]:
    """Foes in sight, companions, and the known NPCs who were last met here or have a bond."""
    known, place = Knowledge(state), tonight_at(state, hero)
    nearby = islice(known.last_met_at(place.id), _MOST_NEARBY) if place else ()
    bonded = (known.as_known(state.anyone(bond.other)) for bond in hero.bonds if bond.value)
    npcs = (each for each in (*bonded, *nearby) if isinstance(each, Npc) and not each.hidden)
    others: dict[str, Hero | Foe | Npc] = {
        foe.id: foe for foe in state.foes if not foe.lurking and foe.status != "fled"
    }
    others |= {companion.id: companion for companion in state.party}
    others |= {ally.id: ally.as_npc() for ally in state.allies_with([hero.id])}
    others |= {npc.id: npc for npc in npcs if npc.id not in others}
    return [
        SeenTarget(one.id, one.name, one.role)
        for one in others.values()
        if one is not hero and known.status_of(one) != "dead"
    ]


def seen_sheet(state: GameState, hero: Hero, library: Packed) -> SeenSheet:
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
        items=[
            SeenItem(public_text(i.name), i.count, i.weight, i.armor, i.bonus, i.pierce, i.wielded)
            for i in hero.items
        ],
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
        moves=_moves(state, hero, library, standing.targets),
        standing=standing,
    )


def _moves(state: GameState, hero: Hero, library: Packed, near: list[SeenTarget]) -> list[SeenMove]:
    is_due = {"breath": hero.status == "dying", "humanity": hero.form is not None}
    verbs = [*(verb for verb in is_due if is_due[verb]), *_ALWAYS]
    wanted = [(verb, "") for verb in verbs] + [("use", name) for name in (hero.form or hero).moves]
    return [_move(state, hero, library, near, verb, name) for verb, name in wanted]


def _move(
    state: GameState, hero: Hero, library: Packed, near: list[SeenTarget], verb: str, name: str
) -> SeenMove:
    """Its odds are those of a dry run, and so are the rules' own."""
    slots = COMMANDS[verb].slots()
    stat, target = slots.get("stat"), slots["target"]
    is_aimed = verb == "use" or "target" in COMMANDS[verb].positional
    roles = list(target.spec.roles) if isinstance(target.spec, Who) and is_aimed else []
    stats = stat.spec.options if stat and stat.required and isinstance(stat.spec, Option) else [""]
    friends = [each.id for each in near if each.role == "hero"]
    # Not one who has died unseen: that the move had become impossible would tell of it.
    living = [each.id for each in near if getattr(state.find(each.id), "status", "") != "dead"]
    entry = entry_named(library.every_move, name) if name else None
    needs_target = target.required or bool(entry and entry.needs_target)
    anyone = living[:1] if needs_target else [""]
    ways, is_possible = [], False
    for by, at in ((by, at) for by in stats for at in (verb == "aid" and friends) or anyone):
        given: dict[str, Any] = {"who": hero.id, "name": name, "stat": by, "target": at}
        command = COMMANDS[verb](**{k: value for k, value in given.items() if value})
        if turn := _tried(state, command, library):
            is_possible = True
            if plan := turn.plan:
                whom = state.anyone(at).name if verb == "aid" else ""
                ways.append(SeenWay(by, whom, plan.modifier(fate=False), plan.disadvantage))
    move = SeenMove(verb, name, ways, roles, needs_target, is_possible)
    if not entry:
        return move
    counter = counter_for(hero, price := price_of(library, entry))
    texts = {part: public_texts(getattr(entry, part)) for part in ("text", *TIERS)}
    spent = counter.name if counter else "".join(price[:1])
    return replace(
        move,
        texts=texts,
        stat=entry.stat or "",
        price=spent,
        does={tier: getattr(entry, f"does_{tier}") for tier in TIERS},
        options=[public_texts(each) for each in entry.options],
        picks=(entry.picks_on("strong"), entry.picks_on("weak")),
    )


def _tried(state: GameState, command: Command, library: Packed) -> Turn | None:
    turn = Turn(state.working_copy(), Cup(None), Identities(0))
    try:
        with suppress(Unrolled):
            apply(turn, command.pinned(turn.state, lambda: library))
    except Refusal:
        return None
    return turn
