"""What a hero's player can answer just now. A suggestion is stale once this has moved on."""

from dataclasses import dataclass
from itertools import islice

from gm_console.engine.knowledge import Knowledge
from gm_console.engine.public_text import public_text
from gm_console.rules.answers import Pick, move_behind, useful_options
from gm_console.rules.core.characters import Character, Hero, Npc
from gm_console.rules.core.house import HOUSE
from gm_console.rules.core.spotlight import latest_move
from gm_console.rules.core.state import Choice, GameState
from gm_console.rules.core.time import CALENDAR
from gm_console.rules.people.bonds import is_unwritten
from gm_console.rules.road.groups import tonight_at

_MOST_NEARBY = 30
_BASIC = ("defy", "fight", "recall", "parley", "assess", "aid", "interfere", "trade")
Asks = dict[str, dict[str, str]]
"""By hero, what the GM's open form asks of them: under `form` its id, and any way to roll it."""


@dataclass(frozen=True)
class SeenChoice:
    action: int
    verb: str
    options: list[str]
    picks: int
    repeats: bool
    title: str
    figures: dict[str, str]
    """The player's own dice that an answer may need, by field."""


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
    hero: str
    session: int | None
    """The game session whose closing questions are open to them."""
    turn: str | None
    """Changes with each move that they make. `None` if they can make none."""
    choices: list[SeenChoice]
    targets: list[SeenTarget]
    questions: list[SeenQuestion]
    fallen: list[SeenTarget]
    """Those who would be targets, but are known to be dead."""
    moments: dict[str, str]
    """By each thing that they can send, a word that changes once its moment has passed."""


def standing_of(state: GameState, hero: Hero) -> Standing:
    known = Knowledge(state)
    turn = f"{state.session}.{latest_move(state, hero)}.{hero.status}" if hero.active else None
    around: dict[bool, list[SeenTarget]] = {True: [], False: []}
    for one in _around(known, hero):
        around[known.status_of(one) == "dead"].append(SeenTarget(one.id, one.name, one.role))
    return Standing(
        hero=hero.id,
        session=state.session if hero.active and not state.between_sessions else None,
        turn=turn,
        choices=[_choice(state, hero, c) for c in state.choices if c.hero == hero.id and c.picks],
        targets=around[False],
        questions=[
            SeenQuestion(each.key, public_text(each.text), each.shared)
            for each in HOUSE.of(state).questions
        ],
        fallen=around[True],
        moments=_moments(state, hero, turn) if turn else {},
    )


def _choice(state: GameState, hero: Hero, choice: Choice) -> SeenChoice:
    options = useful_options(choice, hero)
    figures = {
        name: dice
        for name, dice in move_behind(choice).figures(state, options, None).items()
        if name in Pick.players_fields and name not in choice.command
    }
    return SeenChoice(
        choice.action, choice.verb, options, choice.picks, choice.repeats, choice.title, figures
    )


def _around(known: Knowledge, hero: Hero) -> list[Character]:
    """Foes in sight, the party, and the known NPCs who were last met here or have a bond."""
    state = known.state
    place = tonight_at(state, hero)
    nearby = islice(known.last_met_at(place.id), _MOST_NEARBY) if place else ()
    bonded = (known.as_known(state.anyone(bond.other)) for bond in hero.bonds if bond.value)
    found: list[Character] = [
        *(foe for foe in state.foes if not foe.lurking and foe.status != "fled"),
        *(each for each in state.heroes if each.present and each is not hero),
        *(ally for ally in state.allies if state.hero(ally.keeper).present),
        *state.stashes_with(state.party),
    ]
    ids = {each.id for each in found}
    npcs = {each.id: each for each in (*bonded, *nearby) if isinstance(each, Npc)}
    return found + [npc for id, npc in npcs.items() if not npc.hidden and id not in ids]


def _moments(state: GameState, hero: Hero, turn: str) -> dict[str, str]:
    """In the order in which a phone lists them."""
    is_due = {
        "breath": hero.status == "dying",
        "humanity": hero.form is not None,
        **dict.fromkeys((*_BASIC, "use"), True),
        "order": bool(state.allies_with([hero.id])),
        "test": any(b.value and not isinstance(state.find(b.other), Hero) for b in hero.bonds),
        "journey": not state.journey_of(hero.id),
        "watch": True,
    }
    moments = {verb: turn for verb, due in is_due.items() if due}
    moments |= dict.fromkeys(("revert",) if hero.form else ("bag", "give"), str(state.session))
    moments |= {"forge": str(state.session), "story": "any", "wish": "any"}
    if state.settings.can_level(hero):
        moments["levelup"] = str(hero.level)
    for other in state.party:
        if other is not hero and is_unwritten(hero, other):
            moments[f"bond {other.id}"] = "unwritten"
    if hero.is_only_a_name:
        moments["hero"] = "blank"
    if hero.status == "alive":
        camp = state.camp_of(hero.id)
        night = f"{CALENDAR.of(state).day}"
        moments |= {"camp": f"{night}.{camp.disturbed}"} if camp else {"armor": night}
    if (roll := state.last_roll) and roll.hero == hero.id and roll.dice is not None:
        moments |= {"fate": str(roll.action)} if roll.total_with_fate is not None else {}
        is_pulled = any(part.source == "pull" for part in roll.parts)
        moments |= {} if is_pulled or roll.verb == "breath" else {"pull": str(roll.action)}
    return moments
