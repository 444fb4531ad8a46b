"""What every rolled move shares: the roll words, the modifier, the dice and what a roll uses up."""

from typing import Annotated, Any, ClassVar, Self

from gm_console.rules.core import effects, limits
from gm_console.rules.core.base import Stat
from gm_console.rules.core.characters import Bond, Character, Hero
from gm_console.rules.core.choosing import ChoiceWaits, Chooser, Picks
from gm_console.rules.core.cover import cover
from gm_console.rules.core.fields import ANYONE, Flag, Number, Option, Signed, Switch, Throw, Who
from gm_console.rules.core.house import HOUSE
from gm_console.rules.core.meeting import address, meet
from gm_console.rules.core.modifier import SWITCHABLE, Plan, aid_parts, bonus_parts, stat_parts
from gm_console.rules.core.odds import counted, tier_of
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.roll_events import (
    Exposed,
    FateInVain,
    LateAid,
    PickMisfit,
    Pulled,
    Rolled,
    TooHeavy,
)
from gm_console.rules.core.spotlight import note_move
from gm_console.rules.core.state import GameState, ModifierPart, Roll
from gm_console.rules.core.turn import Turn, not_dead

AID_OPTIONS = ("boost", "cover")
EDGES = ("advantage", "disadvantage")
_FOR_A_ROLL = ("dice", "total", "bonus", "fate", "pull", "informed", "aid", *EDGES)
TableDice = Annotated[list[int] | None, Throw()]


class RollCommand(Chooser):
    """A move that rolls. Subclasses name the stat and say what each result does."""

    rolls: ClassVar[Stat | None] = None
    takes_bonuses: ClassVar[bool] = True
    is_blow: ClassVar[bool] = False
    rolled_by: ClassVar[str] = ""
    """The player's field on which the modifier depends."""

    dice: TableDice = None
    total: Annotated[int | None, Number(-limits.NUMBER)] = None
    bonus: Signed = 0
    fate: Switch = False
    pull: Switch = False
    target: Annotated[str | None, Who(ANYONE)] = None
    informed: Switch = False
    keep: Switch = False
    advantage: Switch = False
    disadvantage: Switch = False
    moving: Annotated[bool | None, Flag(opposite="still")] = None
    without: Annotated[list[str] | None, Option(SWITCHABLE, many=True, open=True)] = None
    aid: Annotated[str | None, Who()] = None
    aid_dice: TableDice = None
    aid_pick: Annotated[str | None, Option(AID_OPTIONS)] = None
    pick: Picks = None
    implied_dice: int | None = None
    """The dice behind a player's own total, once that roll is amended."""
    pick_is_stale: bool = False
    """The pick was made for an earlier result, so a misfit is no reason to refuse."""

    @property
    def move(self) -> str:
        """The move's id in the move table."""
        return self.verb

    def title(self) -> str:
        """The name of a move that is not one of the game's own."""
        return ""

    def needs_mobility(self) -> bool:
        return False

    def check(self, turn: Turn) -> Hero:
        """Refuse what cannot be tried, and return the hero who rolls."""
        return turn.actor(getattr(self, self.positional[0]))

    def prepare(self, turn: Turn, hero: Hero) -> None:
        """What happens before the dice."""

    def base(self, turn: Turn, hero: Hero) -> list[ModifierPart]:
        stat = getattr(self, "stat", None) or HOUSE.of(turn.state).stat_of(self.move) or self.rolls
        return stat_parts(hero, stat) if stat else []

    def penalties(self, state: GameState, hero: Hero) -> list[ModifierPart]:
        return []

    def resolve(self, turn: Turn, hero: Hero, roll: Roll) -> None:
        """What the result does."""

    def apply(self, turn: Turn) -> None:
        hero = self.check(turn)
        target = self._target(turn, hero)
        self._check_picks_are_its_own(turn.state)
        roll = Roll(
            action=turn.number,
            hero=hero.id,
            name=hero.name,
            verb=self.verb,
            move=self.move,
            title=self.title() or HOUSE.of(turn.state).name_of(self.move),
            target=target.name if target else "",
        )
        note_move(turn.state, hero, turn.number)
        load = hero.load_band if self._on_the_move() else "light"
        if load == "overloaded":
            raise Refusal("overloaded", who=hero.name, weight=hero.weight)
        if load == "heavy":
            turn.state.last_roll = roll
            turn.say(TooHeavy(who=hero, move=roll.move, title=roll.title))
            return
        self.prepare(turn, hero)
        bond = turn.state.bond_serving(hero, target) if target else None
        plan = turn.plan = self._plan(turn, hero, bond, hindered=load == "medium")
        self._check_payable(hero, target, plan)
        self._take_late_aid(turn, hero, plan)
        self._throw(turn, plan, roll)
        turn.state.last_roll = roll
        turn.say(Rolled.of(roll, hero, target))
        if target:
            meet(turn, [hero], target, offer=self.verb != "test")
            if not self.is_blow:
                address(turn.state, target)
        self._pay(turn, hero, bond, plan, roll)
        self.resolve(turn, hero, roll)
        is_twist_unasked = getattr(self, "twist", None) and roll.tier != "weak"
        if (self.pick and not roll.picks) or is_twist_unasked:
            turn.say(PickMisfit(who=hero))

    def roll_words(self) -> list[str]:
        """Those that it was given, which only a roll has a use for."""
        return [word for word in _FOR_A_ROLL if getattr(self, word)]

    def _check_picks_are_its_own(self, state: GameState) -> None:
        """No result could make these fit, so they are refused before any dice fall."""
        if self.aid_pick and not self.aid:
            raise Refusal("missing", field="aid")
        options = self.options_in(state)
        for pick in (each for each in self.pick or [] if self.meant(options, each) not in options):
            if self.aid and pick in AID_OPTIONS:
                raise Refusal("pick_is_helpers", field="pick", value=pick)
            if not options:
                raise Refusal("nothing_to_pick", field="pick", value=pick)
            raise Refusal("bad_option", field="pick", value=pick, options=options)

    def offer_picks(self, turn: Turn, roll: Roll, picks: int = 1, **terms: Any) -> None:
        """Offer the result's choice, and take the answer if it came with the move."""
        hero = turn.state.hero(roll.hero)
        roll.picks = picks
        choice = self.offer(turn, hero, picks, **terms)
        twist = getattr(self, "twist", None) if choice.twist_owed else None
        try:
            self.check_answer(hero, choice, self.pick, twist)
        except Refusal:
            # Refusing after the console has rolled would be a free second roll.
            if not self._console_rolls and not self.pick_is_stale:
                raise
            turn.say(PickMisfit(who=hero))
        else:
            self.answer(turn, choice, self.pick, twist)
        if choice.picks or choice.twist_owed:
            turn.say(ChoiceWaits(who=hero))

    def amended(self, words: dict[str, Any], dice: int | None) -> Self:
        """This roll with more words. `dice` is what its dice added up to."""
        values = self.values()
        if "dice" in words or "total" in words:
            values.update(dice=None, total=None, implied_dice=None)
        elif self.total is not None and dice is not None:
            values.update(total=None, implied_dice=dice)
        values.update(words, bonus=self.bonus + words.get("bonus", 0))
        values["pick_is_stale"] = "pick" not in words and "twist" not in words
        return type(self)(**values)

    @property
    def _console_rolls(self) -> bool:
        return self.dice is None and self.total is None and self.implied_dice is None

    def _on_the_move(self) -> bool:
        if not self.takes_bonuses or "load" in (self.without or []):
            return False
        return self.needs_mobility() if self.moving is None else self.moving

    def _target(self, turn: Turn, hero: Hero) -> Character | None:
        if self.target is None:
            return None
        target = turn.state.anyone(self.target)
        if target is hero:
            raise Refusal("same_character", field="target", who=hero.name)
        not_dead(target)
        return turn.participant(target.id) if isinstance(target, Hero) else target

    def _plan(self, turn: Turn, hero: Hero, bond: Bond | None, hindered: bool) -> Plan:
        settings = turn.state.settings
        for word in self.without or []:
            if word.rstrip("0123456789") not in SWITCHABLE:
                raise Refusal("bad_option", field="without", value=word, options=SWITCHABLE)
        is_worse = self.disadvantage or (hindered and settings.hindrance == "disadvantage")
        plan = Plan(
            base=self.base(turn, hero),
            switched_off=[*(self.without or []), *(["forward"] if self.keep else [])],
            disadvantage=is_worse and not self.advantage,
            advantage=self.advantage and not is_worse,
            fate_replaces_all=settings.fate_replaces == "all",
            can_trust_fate=bool(hero.fate),
        )
        if not self.takes_bonuses:
            return plan
        plan.can_pull = bond is not None
        plan.can_use_recall = hero.insights > 0
        plan.situational += self.penalties(turn.state, hero)
        if hindered and settings.hindrance != "disadvantage":
            plan.situational.append(ModifierPart(source="load", value=int(settings.hindrance)))
        plan.situational += bonus_parts("forward", hero.forward)
        plan.situational += bonus_parts("ongoing", hero.ongoing)
        asked = {"recall": int(self.informed), "pull": int(self.pull), "situation": self.bonus}
        plan.situational += [ModifierPart(source=name, value=n) for name, n in asked.items() if n]
        return plan

    def _check_payable(self, hero: Hero, target: Character | None, plan: Plan) -> None:
        if not self.takes_bonuses and set(self.roll_words()) - {"dice", "total", "fate"}:
            raise Refusal("no_modifier")
        if self.dice is not None and self.total is not None:
            raise Refusal("dice_and_total")
        if self.fate and hero.fate is None:
            raise Refusal("fateless", who=hero.name)
        if self.fate and not plan.can_trust_fate:
            raise Refusal("no_fate", who=hero.name, has=0)
        if self.informed and not plan.can_use_recall:
            raise Refusal("no_insight", who=hero.name)
        if self.pull and target is None:
            raise Refusal("pull_needs_target")
        if self.pull and target and not plan.can_pull:
            raise Refusal("no_bond", who=hero.name, other=target.name)

    def _take_late_aid(self, turn: Turn, hero: Hero, plan: Plan) -> None:
        """A companion's Aid that is rolled for this very roll. Unless told, it picks the +1."""
        if self.aid is None:
            return
        helper = turn.actor(self.aid)
        if helper is hero:
            raise Refusal("same_character", field="aid", who=hero.name)
        bonuses = bonus_parts("forward", helper.forward) + bonus_parts("ongoing", helper.ongoing)
        modifier = Plan(aid_parts(turn.state, helper, hero), bonuses).modifier(fate=False)
        dice = _read_dice(turn, "aid_dice", self.aid_dice, Plan([]))[1]
        tier = tier_of(dice + modifier)
        helper.forward = []
        note_move(turn.state, helper, turn.number)
        turn.say(
            LateAid(
                who=helper,
                target=hero,
                dice=dice,
                modifier=modifier,
                total=dice + modifier,
                tier=tier,
            )
        )
        if tier == "weak":
            turn.say(Exposed(who=helper))
        if tier == "miss":
            _learn_from_miss(turn, helper)
        elif self.aid_pick == "cover":
            cover(turn, helper, hero)
        else:
            plan.situational.append(ModifierPart(source="aid", value=1, note=helper.name))

    def _throw(self, turn: Turn, plan: Plan, roll: Roll) -> None:
        modifier = plan.modifier(self.fate)
        if self.total is not None:
            dice = self.total - modifier
        elif self.implied_dice is not None:
            dice = self.implied_dice
        else:
            roll.faces, dice = _read_dice(turn, "dice", self.dice, plan)
        roll.dice, roll.hindered, roll.favoured = dice, plan.disadvantage, plan.advantage
        roll.parts = plan.parts(self.fate)
        roll.tier = tier_of(dice + modifier)
        if plan.can_trust_fate and not self.fate:
            roll.total_with_fate = dice + plan.modifier(fate=True)

    def _pay(self, turn: Turn, hero: Hero, bond: Bond | None, plan: Plan, roll: Roll) -> None:
        if self.fate:
            effects.change_fate(turn, hero, -1)
            if tier_of((roll.dice or 0) + plan.modifier(fate=False)) == roll.tier:
                turn.say(FateInVain())
        if self.pull and bond:
            _pull(turn, hero, bond)
        if self.takes_bonuses:
            hero.insights -= self.informed
            waiting = zip(hero.forward, bonus_parts("forward", hero.forward), strict=True)
            hero.forward = [bonus for bonus, part in waiting if not plan.counts(part)]
        if roll.tier == "miss":
            _learn_from_miss(turn, hero)


def _read_dice(
    turn: Turn, purpose: str, given: list[int] | None, plan: Plan
) -> tuple[list[int], int]:
    """The faces, if they are known, and the sum that counts."""
    count = 3 if plan.disadvantage or plan.advantage else 2
    faces = given or turn.throw(purpose, f"{count}d6")[0]
    if len(faces) == 1:
        return [], faces[0]
    if len(faces) != count:
        raise Refusal("three_faces" if count == 3 else "two_faces", field=purpose)
    return faces, counted(faces, plan.advantage)


def _pull(turn: Turn, hero: Hero, bond: Bond) -> None:
    other = turn.state.anyone(bond.other)
    # Only a companion's bond comes back, so only there is "spent" apart from "written".
    if isinstance(other, Hero):
        bond.spent += 1
    else:
        bond.weaken(1)
    turn.say(Pulled(who=hero, target=other, before=bond.value + 1, after=bond.value))


def _learn_from_miss(turn: Turn, hero: Hero) -> None:
    if turn.state.settings.miss_xp == "on":
        effects.change_xp(turn, hero, 1)
