"""Moves: making one, picking its result, and second thoughts about it."""

from collections.abc import Iterator
from functools import partial

from gm_console.engine.commands import Amend
from gm_console.rules.actions.playbook import AddMove, DropMove, MoveUsed
from gm_console.rules.answers import Answer, Pick
from gm_console.rules.combat.death import DeathsBreath, Survived
from gm_console.rules.combat.fight import Fight
from gm_console.rules.core.characters import Ally
from gm_console.rules.core.choosing import ChoiceWaits
from gm_console.rules.core.command import Command
from gm_console.rules.core.effects import Died, Dying
from gm_console.rules.core.event import Event
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.roll_events import Rolled, TooHeavy
from gm_console.rules.core.rolling import RollCommand
from gm_console.rules.downtime.feast import HoldFeast
from gm_console.rules.downtime.session import LevelUp
from gm_console.rules.heroes.pools import Forget, Learn
from gm_console.text.sentences import move_name
from gm_console.ui.context import Context
from gm_console.ui.drawing.offers import Offer
from gm_console.ui.forms.page import AnyPage
from gm_console.ui.forms.part import HOME, Part, tab_after
from gm_console.ui.keymap import Action
from gm_console.ui.pages.actions.amend import AmendPage, LateAidPage, afterthought
from gm_console.ui.pages.actions.choice import ChoicePage, choices_by_urgency, choices_waiting
from gm_console.ui.pages.actions.home import HomePage
from gm_console.ui.pages.actions.move import MovePage, page_for_sent
from gm_console.ui.pages.actions.playbook import LearningPage, LevelUpPage, MoveWritingPage
from gm_console.ui.pages.core.answers import ChoiceAnswer, hear_picks
from gm_console.ui.pages.core.command import ProseEntries
from gm_console.ui.pages.core.sent import SentAfterthoughtPage
from gm_console.ui.pages.people.allies import AllyBlowPage
from gm_console.ui.requests import OpenForm, OpenPage, OpenWaiting, Presets


def _question_after(context: Context, events: list[Event]) -> AnyPage | None:
    state = context.state
    waiting = [event.who.id for event in events if isinstance(event, ChoiceWaits)]
    dying = [event.who.id for event in events if isinstance(event, Dying)]
    if not waiting and any(isinstance(event, Survived | Died) for event in events):
        dying += [hero.id for hero in state.heroes if hero.status == "dying"]
    if dying:
        return MovePage(context, DeathsBreath, {"who": dying[0]})
    choice = next(filter(None, map(state.newest_choice, waiting)), None)
    return ChoicePage(context, choice) if choice and choice.verb != HoldFeast.verb else None


def _dying(context: Context) -> Iterator[Offer]:
    dying = [hero for hero in context.state.heroes if hero.status == "dying"]
    if hero := context.selection.latest_of(dying):
        move = move_name(context.t, DeathsBreath.verb)
        text = context.t("ui.home.waiting", names=[each.name for each in dying], move=move)
        yield Offer(text, OpenForm(DeathsBreath, {"who": hero.id}))


def _newest_choice(context: Context, command: type[Command], presets: Presets) -> AnyPage:
    if not (choices := choices_by_urgency(context)):
        raise Refusal("no_choice")
    return ChoicePage(context, choices[0])


def _move_of_selected(context: Context) -> AnyPage:
    if isinstance(ally := context.selected, Ally):
        return AllyBlowPage(context, Fight, {"who": ally.id})
    return MovePage(context)


PART = Part(
    actions=(
        Action("move", ("m",), OpenPage(_move_of_selected)),
        Action("waiting", ("y",), OpenWaiting()),
        Action("fate", ("x",), OpenPage(partial(afterthought, "fate"), returns=True)),
        Action("pull", ("p",), OpenPage(partial(afterthought, "pull"), returns=True)),
        Action("late_aid", ("a",), OpenPage(LateAidPage)),
        Action("correct", ("z",), OpenForm(Amend)),
    ),
    tabs={HOME: HomePage},
    forms={
        RollCommand: MovePage,
        Amend: AmendPage,
        Answer: _newest_choice,
        Learn: LearningPage,
        LevelUp: LevelUpPage,
        AddMove: MoveWritingPage,
    },
    related=((Learn, Forget, AddMove, DropMove),),
    procedures=(Amend, Pick),
    saved_models=(ChoiceAnswer, ProseEntries),
    tab_after=tab_after(HOME, Rolled, TooHeavy, MoveUsed),
    question_after=_question_after,
    waiting=(_dying, choices_waiting),
    hear=hear_picks,
    for_sent={"move": page_for_sent, "after": SentAfterthoughtPage},
)
