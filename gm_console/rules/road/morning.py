"""Breaking camp with its three questions, and a quiet night as one step."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from gm_console.rules.core import effects
from gm_console.rules.core.characters import Ally, Carrier, Hero, Member
from gm_console.rules.core.event import Event, Someone
from gm_console.rules.core.fields import EVERYONE, MEMBERS, Party, Role, SomeHeroes, Switch, Who
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.state import Camp, GameState
from gm_console.rules.core.turn import Turn
from gm_console.rules.road.almanac import Timed
from gm_console.rules.road.camp import pitch
from gm_console.rules.road.days import pass_days
from gm_console.rules.road.groups import camp_meant, groups, members, spelt_out
from gm_console.rules.road.rations import road_ration
from gm_console.rules.road.watch import shifts

QUESTIONS = ("rest", "meal", "sleep")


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
    """After a meal from the hero's own, or from the `stash`."""
    stash: Someone | None = None


class SleepCounted(Event, kind="sleep_counted", tone="warn"):
    party: Sequence[Someone]


class Unrested(Event, kind="unrested"):
    who: Someone


class QuietNight(Event, kind="quiet_night"):
    party: Sequence[Someone]
    """Only when it is not for all."""


def _sleeps_in_armor(camp: Camp, hero: Hero) -> bool:
    return hero.id in camp.armored and not hero.form and hero.protection > 0


def campers(state: GameState, camp: Camp) -> list[Member]:
    """The heroes, who eat first, and then their allies."""
    return [*members(state, camp), *state.allies_with(camp.party)]


def likely_answers(state: GameState, camp: Camp, hero: Hero) -> dict[str, bool]:
    """With which a form starts. A blow in the camp has woken everyone."""
    usual = usual_answers(state, camp, hero)
    return usual | {"sleep": usual["sleep"] and not camp.disturbed}


def usual_answers(state: GameState, camp: Camp, who: Member) -> dict[str, bool]:
    fed = bool(_forages(who) or road_ration(state, who) or _larder(state, camp, who))
    rested = all(shift.lets_sleep for shift in shifts(state, camp) if shift.watcher is who)
    is_at_ease = isinstance(who, Ally) or not _sleeps_in_armor(camp, who)
    return {"rest": True, "meal": fed, "sleep": rested and is_at_ease}


def _forages(who: Member) -> bool:
    return isinstance(who, Ally) and who.forages


def _larder(state: GameState, camp: Camp, who: Member) -> Carrier | None:
    """Whose supplies a meal comes from."""
    stashes = state.stashes_with(members(state, camp))
    larders: list[Carrier] = [who, *stashes]
    if isinstance(who, Ally):
        larders = [*stashes, who, state.leader(who.id)]
    return next((each for each in larders if each.supplies), None)


SomeCampers = Annotated[list[str] | None, Who(MEMBERS, many=True, may_be_empty=True)]
Answers = dict[str, dict[str, bool]]
"""By camper and question. What is left out is as usual."""


class BreakCamp(Timed):
    verb = "break"

    rest: SomeCampers = None
    meal: SomeCampers = None
    sleep: Annotated[
        list[str] | None, Who(MEMBERS, many=True, may_be_empty=True, rule_reads_all=True)
    ] = None
    party: Annotated[Party, Role.GROUP] = None
    morning: Switch = False
    allies: Answers = Field(default_factory=dict)
    """From the form, where each ally has answers of their own."""

    def needs_almanac(self, state: GameState) -> bool:
        return self.morning and super().needs_almanac(state)

    def apply(self, turn: Turn) -> None:
        camp = camp_meant(turn, self.party)
        party, told = members(turn.state, camp), self.given(*QUESTIONS)
        if self.sleep:  # Sleep in armour counts only for one who is named.
            at_ease = [hero.id for hero in party if not _sleeps_in_armor(camp, hero)]
            told["sleep"] = spelt_out(self.sleep, at_ease)
        for ids in told.values():
            turn.among(list(dict.fromkeys(turn.state.leader(id).id for id in ids)), party)
        answers = {hero.id: {q: hero.id in ids for q, ids in told.items()} for hero in party}
        answers |= {ally.id: self._answers_of(ally) for ally in turn.state.allies_with(camp.party)}
        turn.say(CampBroken())
        turn.say_who_is_left_out(party)
        sleepers = _strike(turn, camp, answers, tell_all=True)
        if sleepers and self.sleep is None and camp.disturbed:
            turn.say(SleepCounted(party=sleepers))
        if self.morning:
            pass_days(turn, self, 1)
        else:
            effects.tell_overdue_forms(turn, sleepers)

    def _answers_of(self, ally: Ally) -> dict[str, bool]:
        """They go without what their hero goes without, unless they are named or the form asked."""
        told = self.given(*QUESTIONS).items()
        noes = {q: False for q, ids in told if ally.keeper not in ids and EVERYONE not in ids}
        return self.allies.get(ally.id, noes | {q: True for q, ids in told if ally.id in ids})


class Night(Timed):
    verb = "night"

    armored: SomeHeroes = None
    party: Annotated[Party, Role.GROUP] = None

    def apply(self, turn: Turn) -> None:
        state, sleepers = turn.state, turn.party(self.party)
        if self.party is None:
            sleepers = [hero for hero in sleepers if state.journey_of(hero.id)] or sleepers
        armored = turn.among(self.armored or [], sleepers)
        turn.say(QuietNight(party=sleepers if len(sleepers) < len(state.party) else []))
        for group in groups(state):
            if party := [hero for hero in group.heroes if hero in sleepers]:
                camp = pitch(turn, party, [hero for hero in party if hero in armored])
                _strike(turn, camp, {}, tell_all=False)
        pass_days(turn, self, 1)


def _strike(turn: Turn, camp: Camp, told: Answers, tell_all: bool) -> list[Hero]:
    """Returns who slept. Unless `tell_all`, those for whom nothing changed go unmentioned."""
    state, sleepers = turn.state, []
    for who in campers(state, camp):
        if who.status == "dying":
            turn.say(NoRestForDying(who=who))
            continue
        answers = usual_answers(state, camp, who) | told.get(who.id, {})
        with effects.weighing(turn, who):
            rested = _rest(state, camp, who, [each for each in QUESTIONS if answers[each]])
            is_plain = rested.after == rested.before and (rested.road_ration or _forages(who))
            if tell_all or not is_plain:
                turn.say(rested if rested.yeses else Unrested(who=who))
        if answers["sleep"] and isinstance(who, Hero):
            sleepers.append(who)
            if who.form:
                who.form.pass_night()
    for journey in state.journeys:
        if any(hero.id in journey.party for hero in sleepers):
            journey.last_camp = journey.day
    for hero in turn.heroes(camp.undressed):
        hero.armor_off = False
    state.camps.remove(camp)
    return sleepers


def _rest(state: GameState, camp: Camp, who: Member, yeses: list[str]) -> Rested:
    traveller = larder = None
    if "meal" in yeses and not _forages(who):
        if traveller := road_ration(state, who):
            traveller.eaten += 1
        elif larder := _larder(state, camp, who):
            larder.supplies -= 1
        else:
            raise Refusal("no_ration", who=who.name)
    gain = state.settings.camp_heal * len(yeses)
    before, after = effects.heal(who, gain)
    return Rested(
        who=who,
        yeses=yeses,
        amount=gain,
        before=before,
        after=after,
        road_ration=traveller is not None,
        supplies_left=larder.supplies if larder else None,
        stash=None if larder is who else larder,
    )


def yet_to_camp(state: GameState) -> list[Hero]:
    """The travellers who are not in camp and have not slept in one today."""
    marching = [journey for journey in state.journeys if journey.last_camp != journey.day]
    heroes = (hero for journey in marching for hero in members(state, journey))
    return [hero for hero in heroes if not state.camp_of(hero.id)]
