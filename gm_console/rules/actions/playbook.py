"""Playbook moves: entering one, and using one at its price."""

import re
from collections.abc import Iterable
from typing import Annotated, Any, Self

from pydantic import Field

from gm_console.rules.actions.applying import apply_effects, check_cost
from gm_console.rules.actions.free import FreeRoll
from gm_console.rules.core.base import TIERS
from gm_console.rules.core.characters import Character, Counter, Hero
from gm_console.rules.core.choosing import checked_options
from gm_console.rules.core.command import Command, Library
from gm_console.rules.core.content import Content, CustomMove, entry_named, in_language, keep
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.facet import Facet
from gm_console.rules.core.fields import (
    MaybeCount,
    MaybePhrase,
    Role,
    SomeHeroes,
    Words,
)
from gm_console.rules.core.house import own_key, own_text
from gm_console.rules.core.meeting import address, meet
from gm_console.rules.core.move_effects import effects_in
from gm_console.rules.core.names import clauses_of, fold, name_meant, named
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.spotlight import note_move
from gm_console.rules.core.state import GameState, Roll
from gm_console.rules.core.turn import Turn
from gm_console.rules.heroes.pools import CounterChanged, Learned

PLAYBOOK = Facet[list[CustomMove]]("playbook", list[CustomMove], [], bulky=True)
"""The moves entered in this campaign. They come before any pack's of the same name."""


DOES = tuple(f"does_{tier}" for tier in TIERS)
MaybeEffects = Annotated[str | None, Words(source="effects")]


class MoveAdded(Event, kind="move_added"):
    name: str
    replaces: bool


class CounterUnheardOf(Event, kind="counter_unheard_of", tone="warn"):
    name: str


class MoveDropped(Event, kind="move_dropped"):
    name: str


class MoveUsed(Event, kind="move_used", public="who title target"):
    who: Someone
    title: str
    text: str
    target: Someone | None = None


class MoveNotKnown(Event, kind="move_not_known", tone="warn"):
    who: Someone
    title: str


def price_of(library: Content, move: CustomMove) -> list[str]:
    """The names, in every language, of the counter that a move spends."""
    # A campaign may have kept its copy of a move from before packs gave prices.
    copies = (
        each for each in library.every_move if (each.name, each.text) == (move.name, move.text)
    )
    spends = move.spends or next((each.spends for each in copies if move.text and each.spends), {})
    counters = [each for kind in library.archetypes for each in kind.counters]
    same = (each for each in counters if any(map(each.language_of, spends.values())))
    return list(
        dict.fromkeys([*spends.values(), *(n for each in same for n in each.name.values())])
    )


def is_known_move(state: GameState, name: str) -> bool:
    """To this campaign, without a look at the packs."""
    on_sheets = (move for hero in state.heroes for move in (hero.form or hero).moves)
    written = [*PLAYBOOK.of(state), *state.content.every_move]
    return fold(name) in map(fold, on_sheets) or entry_named(written, name) is not None


def _moves_of_both_forms(hero: Hero) -> list[str]:
    return [*hero.moves, *(hero.form.moves if hero.form else ())]


def counter_for(hero: Hero, price: list[str]) -> Counter | None:
    return next(filter(None, (named(hero.counters, name) for name in price)), None)


def as_fields(move: CustomMove, language: str) -> dict[str, Any]:
    """What `move add` must be given to write this move."""
    texts = {n: in_language(getattr(move, n), language) for n in ("name", "text", "spends", *TIERS)}
    texts |= {name: getattr(move, name) for name in ("stat", *DOES)}
    texts["options"] = "; ".join(in_language(each, language) for each in move.options)
    texts["picks"] = ",".join(map(str, move.picks))
    return {name: text for name, text in texts.items() if text}


class AddMove(Command):
    """Under a name that is entered already, it takes that move's place."""

    verb = "move add"
    positional = ("name", "text")
    is_play = False

    name: Annotated[str, Words(is_name=True, source="new move", runs_on=True)]
    text: Annotated[str | None, Words(runs_on=True), Role.PROSE] = None
    stat: Annotated[str | None, Words(is_name=True, source="stats")] = None
    spends: Annotated[str | None, Words(is_name=True, source="any counters")] = None
    strong: MaybePhrase = None
    weak: MaybePhrase = None
    miss: MaybePhrase = None
    does_strong: MaybeEffects = None
    does_weak: MaybeEffects = None
    does_miss: MaybeEffects = None
    options: MaybePhrase = None
    picks: MaybePhrase = None
    who: SomeHeroes = None
    """Who learn it."""
    is_copied: bool = False
    """From another campaign, where its counters were known."""

    def pinned(self, state: GameState, library: Library) -> Self:
        """A word that is no stat or effect must be a known counter, or it is a slip."""
        known = [counter.name for hero in state.heroes for counter in hero.counters]
        for field, name in () if self.is_copied else self._move().counters_named():
            counters = (each for kind in library().archetypes for each in kind.counters)
            is_known = fold(name) in map(fold, [*known, self.spends or ""])
            if not (is_known or entry_named(counters, name)):
                code = "unknown_stat" if field == "stat" else "unknown_effect"
                raise Refusal(code, field=field, value=name)
        return self

    def _move(self) -> CustomMove:
        given = self.given("name", "text", "stat", "spends", *TIERS, *DOES)
        for field in (field for field in DOES if field in given):
            try:
                effects_in(given[field])
            except Refusal as refusal:
                raise Refusal(refusal.code, field=field, **refusal.details) from None
        given["options"] = options = checked_options("options", clauses_of(self.options or ""))
        if self.picks and not re.fullmatch(r"[0-9]{1,2}( ?[,/ ] ?[0-9]{1,2})?", self.picks):
            raise Refusal("bad_picks", field="picks", value=self.picks)
        given["picks"] = picks = list(map(int, re.findall("[0-9]+", self.picks or "")))
        if max(picks, default=0) > len(options):
            raise Refusal("picks_over_options", field="picks", count=len(options))
        return CustomMove.model_validate({name: value for name, value in given.items() if value})

    def apply(self, turn: Turn) -> None:
        move = self._move()
        name, playbook = move.name["en"], PLAYBOOK.of(turn.state)
        turn.say(MoveAdded(name=name, replaces=entry_named(playbook, name) is not None))
        keep(playbook, move)
        counters = [counter for hero in turn.state.heroes for counter in hero.counters]
        if self.spends and not self.is_copied and not named(counters, self.spends):
            turn.say(CounterUnheardOf(name=self.spends))
        for hero in turn.heroes(self.who or []):
            if not hero.knows(name):
                hero.moves.append(name)
                turn.say(Learned(who=hero, move=name))


class DropMove(Command):
    verb = "move drop"
    positional = ("name",)
    is_play = False

    name: Annotated[str, Words(is_name=True, source="playbook", runs_on=True)]

    def apply(self, turn: Turn) -> None:
        playbook, content = PLAYBOOK.of(turn.state), turn.state.content
        name = name_meant([each.name["en"] for each in playbook], self.name)
        if not (move := entry_named(playbook, name or "")):
            known = [each.name for each in playbook]
            raise Refusal("unknown_thing", what="move", name=self.name, candidates=known)
        playbook.remove(move)
        content.moves = [each for each in content.moves if each.name != move.name]
        turn.say(MoveDropped(name=move.name["en"]))


class UseMove(FreeRoll):
    verb = "use"
    positional = ("who", "name")
    players_fields = ("amount",)

    name: Annotated[str, Words(is_name=True, source="moves", runs_on=True)]
    amount: MaybeCount = None
    price: list[str] = Field(default_factory=list)

    @property
    def move(self) -> str:
        return FreeRoll.verb

    def pinned(self, state: GameState, library: Library) -> Self:
        hero, packs = state.hero(self.who), library()
        own = _moves_of_both_forms(hero)
        entries = filter(None, (entry_named(packs.every_move, name) for name in own))
        translated = [name for entry in entries for name in entry.name.values()]
        anyones = [name for entry in packs.every_move for name in entry.name.values()]
        whole = self.name if entry_named(packs.every_move, self.name) else None
        name = whole or name_meant(own, self.name) or name_meant(translated, self.name)
        if not (name := name or name_meant(anyones, self.name)):
            raise Refusal(
                "unknown_thing", field="name", what="move", name=self.name, candidates=own
            )
        command = FreeRoll.pinned(self.with_(name=name), state, library)
        price = price_of(packs, command.entry) if command.entry else []
        return command.with_(price=price)

    def check(self, turn: Turn) -> Hero:
        hero = super().check(turn)
        counter = counter_for(hero, self.price)
        if self.price and not counter:
            raise Refusal("no_such_counter", who=hero.name, move=self.title(), name=self.price[0])
        if counter and not counter.value:
            raise Refusal("counter_empty", who=hero.name, name=counter.name, has=0)
        if entry := self.entry:
            if entry.needs_target and not self.target:
                raise Refusal("move_needs_target", field="target", move=self.title())
            aimed_at = turn.state.find(self.target)
            heals = any(e.what == "heal" and e.is_on_target for e in entry.every_effect)
            if heals and isinstance(aimed_at, Hero) and aimed_at.status == "dying":
                raise Refusal("dying", who=aimed_at.name)
            tiers = TIERS if self.base(turn, hero) else TIERS[:1]
            check_cost(turn.state, hero, [entry.effects(tier) for tier in tiers])
        return hero

    def _target(self, turn: Turn, hero: Hero) -> Character | None:
        """What a move gives its target, a hero may take for themselves."""
        is_own = self.target == hero.id and self.entry and self.entry.needs_target
        return None if is_own else super()._target(turn, hero)

    def options_in(self, state: GameState) -> list[str]:
        if not (entry := self.entry):
            return []
        return [own_key(in_language(each, entry.language_for(self.name))) for each in entry.options]

    def wordings_of(self, option: str) -> Iterable[str]:
        written = (each.values() for each in (self.entry.options if self.entry else ()))
        return next((texts for texts in written if own_text(option) in texts), ())

    def resolve(self, turn: Turn, hero: Hero, roll: Roll) -> None:
        super().resolve(turn, hero, roll)
        self._take_effect(turn, hero, roll)

    def _take_effect(self, turn: Turn, hero: Hero, roll: Roll) -> None:
        if not (entry := self.entry):
            return
        target, result = turn.state.find(self.target), entry.effects(roll.tier)
        apply_effects(turn, hero, target, result, self.title(), self.amount)
        if picks := entry.picks_on(roll.tier):
            self.offer_picks(turn, roll, picks, title=self.title())

    def prepare(self, turn: Turn, hero: Hero) -> None:
        if not self._is_among(_moves_of_both_forms(hero)):
            turn.say(MoveNotKnown(who=hero, title=self.title()))
        if counter := counter_for(hero, self.price):
            counter.value -= 1
            before, after = counter.value + 1, counter.value
            turn.say(CounterChanged(who=hero, name=counter.name, before=before, after=after))

    def apply(self, turn: Turn) -> None:
        hero = self.check(turn)
        if self.base(turn, hero) or not self.entry:  # Of one that is not written, nothing is known.
            super().apply(turn)
            return
        if self.roll_words():
            raise Refusal("move_has_no_stat", field="stat", move=self.title())
        text = in_language(self.entry.text, self.entry.language_for(self.name))
        target = self._target(turn, hero)
        self._check_picks_are_its_own(turn.state)
        turn.say(MoveUsed(who=hero, title=self.title(), text=text, target=target))
        self.prepare(turn, hero)
        note_move(turn.state, hero, turn.number)
        if target:
            meet(turn, [hero], target)
            address(turn.state, target)
        unrolled = Roll(action=turn.number, hero=hero.id, name="", verb="", move="", tier="strong")
        self._take_effect(turn, hero, unrolled)
