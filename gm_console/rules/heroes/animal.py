"""Animal Form and Keep Humanity."""

from typing import Annotated, Any, Self

from gm_console.rules.combat.creatures import CreatureFields
from gm_console.rules.core.characters import AnimalForm, Hero
from gm_console.rules.core.command import Command, Library
from gm_console.rules.core.content import Animal, entry_named, in_language, keep
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.fields import HeroId, MaybeNames, MaybePhrase, Words
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.rolling import RollCommand
from gm_console.rules.core.state import GameState, ModifierPart, Roll
from gm_console.rules.core.turn import Turn


class Shifted(Event, kind="shifted", section="story", public="who animal"):
    who: Someone
    animal: str
    hp: int
    max_hp: int


class Reverted(Event, kind="reverted"):
    who: Someone
    hp: int
    max_hp: int


class HumanityStrained(Event, kind="humanity_strained"):
    who: Someone
    value: int


class HumanityLost(Event, kind="humanity_lost", tone="bad", section="story", public="who"):
    who: Someone


def _form(hero: Hero) -> AnimalForm:
    if hero.form is None:
        raise Refusal("not_shifted", who=hero.name)
    return hero.form


def _turn_back(turn: Turn, hero: Hero) -> None:
    form = _form(hero)
    hero.hp = max(1, min(hero.max_hp, hero.hp + form.hp - form.entry_hp))
    hero.form = None
    turn.say(Reverted(who=hero, hp=hero.hp, max_hp=hero.max_hp))


class Shift(CreatureFields):
    verb = "shift"
    positional = ("who", "animal")

    who: HeroId
    animal: Annotated[str, Words(is_name=True, source="animals")]
    size: MaybePhrase = None
    traits: MaybePhrase = None
    moves: MaybeNames = None
    entry: Animal | None = None

    def pinned(self, state: GameState, library: Library) -> Self:
        entry = entry_named(library().animals, self.animal) if self.hp is None else None
        return self.with_(entry=entry)

    def apply(self, turn: Turn) -> None:
        hero = turn.actor(self.who)
        values = self.numbers(self.animal, self.entry) | self._nature()
        if hero.form:
            _turn_back(turn, hero)
        values["hp"] = max(1, values["max_hp"] - (hero.max_hp - hero.hp))
        hero.form = form = AnimalForm(entry_hp=values["hp"], **values)
        turn.say(Shifted(who=hero, animal=form.name, hp=form.hp, max_hp=form.max_hp))
        if self.entry:
            keep(turn.state.content.animals, self.entry)

    def _nature(self) -> dict[str, Any]:
        nature: dict[str, Any] = {"name": self.animal}
        if entry := self.entry:
            language = entry.language_for(self.animal)
            for name in ("name", "size", "traits"):
                nature[name] = in_language(getattr(entry, name), language)
            nature["moves"] = [in_language(move, language) for move in entry.moves]
        return nature | self.given("size", "traits", "moves")


class Revert(Command):
    verb = "revert"
    positional = ("who",)

    who: HeroId

    def apply(self, turn: Turn) -> None:
        _turn_back(turn, turn.actor(self.who))


class KeepHumanity(RollCommand):
    verb = "humanity"
    positional = ("who",)
    rolls = "mind"

    who: HeroId

    def check(self, turn: Turn) -> Hero:
        hero = super().check(turn)
        _form(hero)
        return hero

    def penalties(self, state: GameState, hero: Hero) -> list[ModifierPart]:
        strain = _form(hero).strain
        return [ModifierPart(source="humanity", value=-strain)] if strain else []

    def resolve(self, turn: Turn, hero: Hero, roll: Roll) -> None:
        form = _form(hero)
        form.hours = 0
        if roll.tier == "weak":
            form.strain += 1
            turn.say(HumanityStrained(who=hero, value=-form.strain))
        elif roll.tier == "miss":
            turn.say(HumanityLost(who=hero))
