"""The forms of a player's phone. Their fields are the commands' own, and their odds a dry run's."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from gm_console.engine.knowledge import Knowledge
from gm_console.engine.public_text import public_text, public_texts
from gm_console.engine.standing import Standing
from gm_console.rules.actions.playbook import UseMove, counter_for, price_of
from gm_console.rules.core import limits
from gm_console.rules.core.base import STATS, TIERS
from gm_console.rules.core.characters import Hero, Npc
from gm_console.rules.core.command import Command, apply
from gm_console.rules.core.content import CustomMove, entry_named, in_language
from gm_console.rules.core.dice import Cup, Unrolled
from gm_console.rules.core.fields import Flag, Number, Option, Who, Words
from gm_console.rules.core.formula import Formula
from gm_console.rules.core.identities import Identities
from gm_console.rules.core.pack import Packed
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.roll_events import TooHeavy
from gm_console.rules.core.rolling import RollCommand
from gm_console.rules.core.state import GameState
from gm_console.rules.core.turn import Turn
from gm_console.rules.downtime.session import can_raise, learnable
from gm_console.rules.heroes.animal import Revert
from gm_console.rules.people.bond_moves import StrainBond
from gm_console.rules.people.bonds import WriteBond, prompt_about
from gm_console.rules.registry import COMMANDS
from gm_console.rules.road.camp import MakeCamp
from gm_console.rules.road.journey import SetOut
from gm_console.rules.road.watch import Watch, able_to_watch

Filled = Mapping[str, str]
"""A form's values as a phone sends them. What is blank or unticked is left out."""
TICKED = "true"


@dataclass(frozen=True)
class SeenWay:
    """One way to roll a move: with a stat, for someone, or from afar."""

    stat: str
    target: str
    modifier: int
    hindered: bool
    value: str = ""
    """Of the field that the move is `rolled_by`."""
    is_too_heavy: bool = False


@dataclass(frozen=True)
class SeenField:
    name: str
    kind: Literal["who", "stat", "item", "move", "number", "text", "flag"]
    required: bool = False
    options: dict[str, str] = field(default_factory=dict)
    """Names by value."""
    low: int = 0
    high: int = 0
    moves: list["SeenMove"] = field(default_factory=list)
    """What its options are, if they are moves."""


@dataclass(frozen=True)
class SeenMove:
    verb: str
    name: str
    """Of a playbook's or an animal's move, or of the companion whom a bond is with."""
    ways: list[SeenWay] = field(default_factory=list)
    aims_at: list[str] = field(default_factory=list)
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
    names: dict[str, str] | None = None
    """A playbook move's, by language."""
    moment: str = ""
    fixed: dict[str, str] = field(default_factory=dict)
    """What tells it from the other forms of its verb."""
    rolled_by: str = ""
    fields: list[SeenField] = field(default_factory=list)

    @property
    def id(self) -> str:
        return move_id(self.verb, self.fixed)


def move_id(verb: str, filled: Filled) -> str:
    return "spirit" if filled.get("spirit") else verb


def highest(dice: str) -> int:
    return Formula.parse(dice).most


def values_of(verb: str, filled: Filled) -> dict[str, Any]:
    """As the command takes them."""
    values: dict[str, Any] = {}
    for name, text in filled.items():
        match COMMANDS[verb].slots()[name].spec:
            case Flag():
                values[name] = bool(text)
            case Number() if text:
                values[name] = int(text)
            case Who(many=True) if text:
                values[name] = [text]
            case _ if text:
                values[name] = text
    return values


class PlayerForms:
    def __init__(self, state: GameState, hero: Hero, library: Packed, standing: Standing) -> None:
        self._state, self._hero, self._library, self._standing = state, hero, library, standing
        self._bonded = {bond.other for bond in hero.bonds if bond.value}

    def all(self) -> Iterator[SeenMove]:
        hero, state = self._hero, self._state
        for key, moment in self._standing.moments.items():
            verb, _, other = key.partition(" ")
            if verb == UseMove.verb:
                yield from (self._own_move(name, moment) for name in (hero.form or hero).moves)
            elif verb == SetOut.verb:
                yield from (self._form(verb, moment, {"spirit": each}) for each in ("", TICKED))
            elif verb == WriteBond.verb:
                yield self._bond(state.hero(other), moment)
            elif verb in COMMANDS and is_sendable(COMMANDS[verb]):
                yield self._form(verb, moment, {})

    def tried(self, verb: str, filled: Filled) -> Turn | Refusal:
        """As far as the dice. What is the GM's to fill in is made up."""
        hero, turn = self._hero.id, Turn(self._state.working_copy(), Cup(None), Identities(0))
        values: dict[str, Any] = {COMMANDS[verb].positional[0]: hero}
        values |= {"days": 1, "party": [hero]} if verb == SetOut.verb else {}
        target = turn.state.find(filled.get("target"))
        if isinstance(target, Npc):  # A refusal must not tell of a death that they have not seen.
            turn.state.edit(target, status=Knowledge(self._state).status_of(target))
        try:
            if verb == Watch.verb and not turn.state.camp_of(hero):
                apply(turn, MakeCamp(party=[hero]))
            command = COMMANDS[verb](**values | values_of(verb, filled))
            with suppress(Unrolled):
                apply(turn, command.pinned(turn.state, lambda: self._library))
        except Refusal as refusal:
            return refusal
        return turn

    def _own_move(self, name: str, moment: str) -> SeenMove:
        entry = entry_named(self._library.every_move, name)
        form = self._form(UseMove.verb, moment, {"name": name}, entry)
        return (
            self._described(replace(form, name=name), entry) if entry else replace(form, name=name)
        )

    def _described(self, move: SeenMove, entry: CustomMove) -> SeenMove:
        counter = counter_for(self._hero, price := price_of(self._library, entry))
        return replace(
            move,
            names=public_texts(entry.name),
            texts={part: public_texts(getattr(entry, part)) for part in ("text", *TIERS)},
            stat=entry.stat or "",
            price=counter.name if counter else "".join(price[:1]),
            does={tier: getattr(entry, f"does_{tier}") for tier in TIERS},
            options=[public_texts(each) for each in entry.options],
            picks=(entry.picks_on("strong"), entry.picks_on("weak")),
        )

    def _bond(self, other: Hero, moment: str) -> SeenMove:
        form = replace(self._form(WriteBond.verb, moment, {"other": other.id}), name=other.name)
        own = entry_named(self._library.archetypes, self._hero.archetype)
        if not (own and own.prompts):
            return form
        prompt = prompt_about(self._state, self._hero, other, own.prompts)
        return replace(form, texts={"text": public_texts(prompt)})

    def _form(
        self, verb: str, moment: str, fixed: dict[str, str], entry: CustomMove | None = None
    ) -> SeenMove:
        command = COMMANDS[verb]
        has_dice = entry and any(each.has_dice for each in entry.every_effect)
        names = command.players_fields if command is not UseMove or has_dice else ()
        fields = [self._field(command, name) for name in names]
        form = SeenMove(verb, "", moment=moment, fixed=fixed)
        if issubclass(command, RollCommand):
            return self._rolled(form, command, fields, bool(entry and entry.needs_target))
        has_people = all(each.options for each in fields if each.kind == "who")
        fields = [each for each in fields if each.options or each.kind not in ("item", "stat")]
        return replace(form, fields=fields, is_possible=has_people)

    def _rolled(
        self, form: SeenMove, command: type[RollCommand], fields: list[SeenField], is_aimed: bool
    ) -> SeenMove:
        hero, target = self._hero, self._field(command, "target")
        if is_aimed:  # What a playbook's move gives its target, the hero may take too.
            target = replace(target, required=True, options=target.options | {hero.id: hero.name})
        anyone = {"target": next(iter(target.options), "")} if target.required else {}
        ways, is_possible = [], False
        has_no_target = target.required and not target.options
        for value, whom in () if has_no_target else self._ways_of(command).items():
            filled = form.fixed | anyone | ({command.rolled_by: value} if value else {})
            if isinstance(turn := self.tried(form.verb, filled), Refusal):
                continue
            is_possible, stat = True, value if command.rolled_by == "stat" else ""
            if plan := turn.plan:
                ways.append(SeenWay(stat, whom, plan.modifier(False), plan.disadvantage, value))
            elif any(isinstance(event, TooHeavy) for event in turn.events):
                ways.append(SeenWay(stat, whom, 0, False, value, is_too_heavy=True))
        takes_bonuses = bool(ways) and command.takes_bonuses
        can_pull = takes_bonuses and not self._bonded.isdisjoint(target.options)
        is_aimed |= command is UseMove or "target" in command.positional
        has_list = (is_aimed or can_pull) and target.options and command.rolled_by != "target"
        flags = {
            "fate": ways and hero.fate,
            "pull": can_pull,
            "informed": takes_bonuses and hero.insights,
        }
        spec = command.slots()["target"].spec
        return replace(
            form,
            ways=ways,
            aims_at=list(spec.roles) if is_aimed and isinstance(spec, Who) else [],
            needs_target=target.required,
            is_possible=is_possible,
            rolled_by=command.rolled_by,
            fields=[
                *([target] if has_list else []),
                *fields,
                *(SeenField(name, "flag") for name, can in flags.items() if can),
            ],
        )

    def _ways_of(self, command: type[RollCommand]) -> dict[str, str]:
        """The values of the field that it is rolled by, each with the name of whom it means."""
        hero = self._hero
        if not command.rolled_by:
            return {"": ""}
        if command is Watch:
            return {each.id: each.name for each in able_to_watch(self._state, [hero])}
        by = self._field(command, command.rolled_by)
        return {"": "", TICKED: ""} if by.kind == "flag" else by.options

    def _field(self, command: type[Command], name: str) -> SeenField:
        hero, slot = self._hero, command.slots()[name]
        match slot.spec:
            case Flag():
                return SeenField(name, "flag")
            case Who(roles=roles):
                people = {one.id: one.name for one in self._standing.targets if one.role in roles}
                if command is StrainBond:  # Who belongs to a bonded community is the GM's to know.
                    people = {id: each for id, each in people.items() if id in self._bonded}
                return SeenField(name, "who", slot.required, people)
            case Option():
                able = (s for s in STATS if issubclass(command, RollCommand) or can_raise(hero, s))
                return SeenField(name, "stat", slot.required, dict.fromkeys(able, ""))
            case Number(low=low, high=high):
                high = highest(hero.body.damage) if name == "damage" else high
                return SeenField(name, "number", slot.required, low=low, high=high)
            case Words(source="items"):
                items = (public_text(item.name) for item in hero.items)
                return SeenField(name, "item", options={each: each for each in items if each})
            case Words(source="learnable") if moves := self._learnable():
                return SeenField(name, "move", options={m.name: m.name for m in moves}, moves=moves)
        is_name = isinstance(slot.spec, Words) and slot.spec.is_name
        return SeenField(
            name, "text", slot.required, high=limits.NAME if is_name else limits.SENT_PHRASE
        )

    def _learnable(self) -> list[SeenMove]:
        """Not the GM's own moves, of which the players have yet to be told."""
        kinds, hero = self._library.archetypes, self._hero
        own = entry_named(kinds, hero.archetype)
        language = own.language_for(hero.archetype) if own else ""
        return [
            self._described(SeenMove(UseMove.verb, in_language(move.name, language)), move)
            for move in learnable(hero, kinds)
        ]


def is_sendable(command: type[Command]) -> bool:
    return issubclass(command, RollCommand | Revert) or bool(command.players_fields)
