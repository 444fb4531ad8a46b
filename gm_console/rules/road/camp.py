"""Camp and Watch."""

from collections.abc import Sequence

from gm_console.rules.core import effects
from gm_console.rules.core.characters import DAY_HOURS, Bonus, Hero
from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.fields import HeroIds, Party, Phrase, SomeHeroes, Switch
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.rolling import RollCommand
from gm_console.rules.core.state import Camp, GameState, Roll, Traveller
from gm_console.rules.core.turn import Turn

QUESTIONS = ("rest", "meal", "sleep")


class Camped(Event, kind="camped", section="road", public="at"):
    party: Sequence[Someone]
    at: str
    dangerous: bool


class Undressed(Event, kind="undressed"):
    party: Sequence[Someone]


class JoinedCamp(Event, kind="joined_camp"):
    who: Someone


class WokenLate(Event, kind="woken_late", tone="warn"):
    party: Sequence[Someone]


class CampBroken(Event, kind="camp_broken"):
    pass


class NoRestForDying(Event, kind="no_rest_for_dying", tone="warn"):
    who: Someone


class Rested(Event, kind="rested"):
    who: Someone
    yeses: list[str]
    amount: int
    before: int
    after: int
    road_ration: bool = False
    supplies_left: int | None = None
    """After a meal from the hero's own."""


class SleepCounted(Event, kind="sleep_counted", tone="warn"):
    party: Sequence[Someone]


class Unrested(Event, kind="unrested"):
    who: Someone


def open_camp(state: GameState) -> Camp:
    if state.camp is None:
        raise Refusal("no_camp")
    return state.camp


def campers(state: GameState) -> list[Hero]:
    return [hero for hero in state.party if hero.id in open_camp(state).party]


def road_ration(state: GameState, hero: Hero) -> Traveller | None:
    """The hero's place in the journey, if a ration paid for it can still be a camp meal."""
    if state.journey is None or state.settings.journey_feeds_camp == "off":
        return None
    traveller = state.journey.traveller(hero.id)
    return traveller if traveller and traveller.eaten < traveller.paid else None


def usual_answers(state: GameState, hero: Hero) -> dict[str, bool]:
    in_armor = hero.id in open_camp(state).armored and not hero.form and hero.protection > 0
    fed = hero.supplies > 0 or road_ration(state, hero) is not None
    return {"rest": True, "meal": fed, "sleep": not in_armor}


class MakeCamp(Command):
    verb = "camp"

    party: Party = None
    armored: SomeHeroes = None
    at: Phrase = ""
    dangerous: Switch = False

    def apply(self, turn: Turn) -> None:
        if turn.state.camp:
            raise Refusal("already_camped")
        party = turn.party(self.party)
        armored = turn.among(self.armored or [], party)
        turn.state.camp = camp = Camp(
            party=[hero.id for hero in party],
            armored=[hero.id for hero in armored],
            undressed=[],
            at=self.at,
            dangerous=self.dangerous,
        )
        for hero in party:
            if hero not in armored:
                _undress(camp, hero)
        undressed = turn.heroes(camp.undressed)
        turn.say(Camped(party=party, at=self.at, dangerous=self.dangerous))
        turn.say_who_is_left_out(party)
        effects.shake_off_watch(turn, party)
        if unarmored := [hero for hero in undressed if hero.gear_armor and not hero.form]:
            turn.say(Undressed(party=unarmored))


class JoinCamp(Command):
    """For a late player, or a part of the party that catches up."""

    verb = "join"
    positional = ("who",)

    who: HeroIds

    def apply(self, turn: Turn) -> None:
        camp = open_camp(turn.state)
        for hero in turn.party(self.who):
            if hero.id not in camp.party:
                camp.party.append(hero.id)
                _undress(camp, hero)
                effects.shake_off_watch(turn, [hero])
            turn.say(JoinedCamp(who=hero))


def _undress(camp: Camp, hero: Hero) -> None:
    if not hero.armor_off:
        hero.armor_off = True
        camp.undressed.append(hero.id)


class Watch(RollCommand):
    verb = "watch"
    positional = ("who",)
    rolls = "instinct"

    who: HeroIds

    def check(self, turn: Turn) -> Hero:
        watchers = turn.among(self.who, campers(turn.state))
        if not watchers:
            raise Refusal("no_party")
        return turn.actor(watchers[0].id)

    def resolve(self, turn: Turn, hero: Hero, roll: Roll) -> None:
        camp = open_camp(turn.state)
        camp.dangerous = True
        camp.watchers = [id for id in self.who if id in camp.party]
        sleepers = [camper for camper in campers(turn.state) if camper.id not in self.who]
        if roll.tier == "weak" and sleepers:
            for sleeper in sleepers:
                if not effects.was_woken_late(sleeper):
                    sleeper.forward.append(Bonus(value=-1, cause=self.verb))
            turn.say(WokenLate(party=sleepers))


class BreakCamp(Command):
    verb = "break"

    rest: SomeHeroes = None
    meal: SomeHeroes = None
    sleep: SomeHeroes = None

    def apply(self, turn: Turn) -> None:
        state = turn.state
        party = campers(state)
        told = self.given(*QUESTIONS)
        for ids in told.values():
            turn.among(ids, party)
        turn.say(CampBroken())
        turn.say_who_is_left_out(party)
        sleepers = []
        for hero in party:
            if hero.status == "dying":
                turn.say(NoRestForDying(who=hero))
                continue
            answers = usual_answers(state, hero) | {q: hero.id in ids for q, ids in told.items()}
            yeses = [question for question in QUESTIONS if answers[question]]
            with effects.weighing(turn, hero):
                on_road = answers["meal"] and road_ration(state, hero) is not None
                if answers["meal"]:
                    _eat(state, hero)
                gain = state.settings.camp_heal * len(yeses)
                before, after = effects.heal(hero, gain)
                rested = Rested(
                    who=hero,
                    yeses=yeses,
                    amount=gain,
                    before=before,
                    after=after,
                    road_ration=on_road,
                    supplies_left=hero.supplies if answers["meal"] and not on_road else None,
                )
                turn.say(rested if yeses else Unrested(who=hero))
            sleepers += [hero] if answers["sleep"] else []
        if sleepers and self.sleep is None and open_camp(state).disturbed:
            turn.say(SleepCounted(party=sleepers))
        # One night in a form is not yet a day; the second is.
        effects.pass_time(turn, sleepers, DAY_HOURS // 2)
        for hero in turn.heroes(open_camp(state).undressed):
            hero.armor_off = False
        state.camp = None


def _eat(state: GameState, hero: Hero) -> None:
    if traveller := road_ration(state, hero):
        traveller.eaten += 1
    elif hero.supplies:
        hero.supplies -= 1
    else:
        raise Refusal("no_ration", who=hero.name)
