"""The roll just made: its sum, its outcome in words, and the afterthoughts that it allows."""

from collections.abc import Iterator
from itertools import islice
from typing import cast

from gm_console.engine.commands import Amend
from gm_console.engine.outcome import Outcome
from gm_console.engine.timeline import HistoryItem
from gm_console.rules.actions.basic import Assess, QuestionsGained
from gm_console.rules.actions.playbook import UseMove
from gm_console.rules.answers import Dismiss, Pick
from gm_console.rules.core.choosing import ChoiceWaits
from gm_console.rules.core.event import Event
from gm_console.rules.core.house import HOUSE
from gm_console.rules.core.odds import tier_of
from gm_console.rules.core.roll_events import Rolled, TooHeavy
from gm_console.rules.core.state import GameState, Roll
from gm_console.rules.notebook.story import AddStory
from gm_console.rules.road.camp import Camped
from gm_console.rules.road.journey import Departed
from gm_console.rules.road.watch import WokenLate
from gm_console.text.house import questions_of
from gm_console.text.sentences import outcome_text
from gm_console.ui.context import Context, kept
from gm_console.ui.drawing.preview import told
from gm_console.ui.drawing.rolls import heading, sum_line
from gm_console.ui.drawing.spans import Span, wrap
from gm_console.ui.forms.layout import SPACE, Prose, Ready, Row, inset, label
from gm_console.ui.forms.page import AnyPage
from gm_console.ui.pages.core.aimed_at import aimed_at_rows

_RECENT = 4
_SAID_ALREADY = (Rolled, TooHeavy, ChoiceWaits, QuestionsGained, Departed, Camped, WokenLate)


@kept(GameState.last_roll, GameState.content, HOUSE)
def _result(context: Context, is_roomy: bool, width: int) -> Ready:
    t, state = context.t, context.state
    roll = cast(Roll, state.last_roll)
    first, second = heading(t, roll.name, roll), sum_line(t, roll)
    lines = [first, second] if is_roomy else [[*first, Span(" · ", "dim"), *second]]
    if outcome := outcome_text(t, roll, state.content.outcome(roll.title, roll.tier)):
        lines.append([Span(outcome, roll.tier)])
    return Ready([row for line in lines for row in wrap(line, width)])


def roll_rows(page: AnyPage, roll: Roll) -> Iterator[Row]:
    """`roll` is the latest."""
    t = page.t
    yield _result(page.context, page.roomy, page.width)
    if (page.roomy or roll.verb == UseMove.verb) and (consequences := _consequences(page, roll)):
        yield Prose(told(t, consequences))
    yield from aimed_at_rows(page, roll)
    if roll.picks if roll.verb == Assess.verb else roll.tier != "miss":
        yield [label(f"• {question}", "cool") for question in questions_of(t, roll.move)]


def _consequences(page: AnyPage, roll: Roll) -> list[Event]:
    """What the roll and its pick did, if that was only just now."""
    own: list[HistoryItem] = []
    recent = islice(page.context.recent(), _RECENT)
    for entry in (each for each in recent if not each.undone and each.verb != AddStory.verb):
        if entry.number == roll.action or entry.verb in (Pick.verb, Dismiss.verb):
            own.insert(0, entry)
        elif entry.verb != Amend.verb:
            return []
        if entry.number == roll.action:
            break
    else:
        return []
    return [
        event for entry in own for event in entry.events if not isinstance(event, _SAID_ALREADY)
    ]


def afterthoughts(page: AnyPage, roll: Roll) -> Iterator[Row]:
    t, context, labels = page.t, page.context, {}
    if command := context.fresh_roll():
        if (total := roll.total_with_fate) is not None and roll.tier != "strong":
            key = "ui.roll.fate_same" if tier_of(total) == roll.tier else "ui.roll.fate_changes"
            labels["fate"] = t(key, total=total, tier=tier_of(total))
        pull = [Amend(words={"pull": True})]
        if command.target and not command.pull and isinstance(context.dry_run(pull), Outcome):
            labels["pull"] = t("ui.action.pull")
        if command.takes_bonuses and page.state.party[1:] and not command.aid:
            labels["late_aid"] = t("ui.action.late_aid")
        yield SPACE
    labels["correct"] = t("ui.action.correct")
    yield [inset(context.chip(id, text)) for id, text in labels.items()]
