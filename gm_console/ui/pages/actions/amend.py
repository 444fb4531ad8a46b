"""Second thoughts: Fate or a pull on the latest roll, a late Aid, and correcting any action."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from gm_console.engine.commands import Amend
from gm_console.engine.rewriting import correctable
from gm_console.language.vocabulary import VERBS
from gm_console.rules.actions.playbook import UseMove
from gm_console.rules.answers import FIGURES, Pick
from gm_console.rules.combat.fight import AllyStruck
from gm_console.rules.core.command import Command
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.roll_events import Rolled
from gm_console.rules.core.rolling import AID_OPTIONS, RollCommand
from gm_console.ui.context import Context
from gm_console.ui.drawing.preview import told
from gm_console.ui.drawing.spans import Span
from gm_console.ui.entries import Entries
from gm_console.ui.forms.cells import Bound, Cell, Toggle, attribute, item
from gm_console.ui.forms.fields import FieldEntries, Fields, align
from gm_console.ui.forms.layout import SPACE, Prose, Row, title
from gm_console.ui.forms.list_cell import ListCell, ListItem
from gm_console.ui.forms.page import AnyPage, Page
from gm_console.ui.forms.part import HOME
from gm_console.ui.forms.people import seat_choices
from gm_console.ui.forms.roll_block import RollEntries, bonus_cell, dice_cell, dice_words
from gm_console.ui.pages.core.confirm import ConfirmPage
from gm_console.ui.requests import Presets


class AmendEntries(Entries):
    roll: RollEntries = Field(default_factory=RollEntries)
    fields: FieldEntries = Field(default_factory=dict)


def afterthought(word: str, context: Context) -> AnyPage:
    """For a roll word such as `fate`. The better result may call for dice that are yet to fall."""
    number = context.step(None).number
    if not (command := context.fresh_roll()):
        raise Refusal("too_late_to_amend", number=number)
    if getattr(command, word):
        raise Refusal("already_amended", field=word)
    page = ConfirmPage(context, context.t(f"ui.action.{word}"), Amend(words={word: True}))
    unrolled = getattr(page.outcome(), "unrolled", None)
    if unrolled and context.state.settings.ask_dice == "on":
        form = AmendPage(context, Amend, {word: True})
        form.cursor = unrolled.purpose
        return form
    return page


class _PastActionPage(Page[AmendEntries]):
    model, tab = AmendEntries, HOME

    def __init__(self, context: Context, number: int | None) -> None:
        super().__init__(context)
        self._step = context.step(number)
        self._command, self.subject = (
            correctable(self._step)[1],
            f"{type(self).__name__} {self._step.number}",
        )

    @property
    def _is_roll(self) -> bool:
        """An ally's Fight is none."""
        is_blow = any(isinstance(event, AllyStruck) for event in self._step.reported)
        return isinstance(self._command, RollCommand) and not is_blow

    def _figures(self) -> Fields:
        """Of a roll, only the numbers that are not dice or bonuses."""
        is_roll = isinstance(self._command, RollCommand)
        names = [s.name for s in self._command.amounts() if not is_roll or s.name in FIGURES]
        entry = self._command.entry if isinstance(self._command, UseMove) else None
        names += ["amount"] if entry and any(each.has_dice for each in entry.every_effect) else []
        if isinstance(self._command, Pick) and self._command.choices:
            move = VERBS[self.context.step(self._command.choices[0][0]).verb]
            names = [name for name in names if name in move.slots()]
        names = ["damage"] if is_roll and not self._is_roll else names
        return Fields(self.context, type(self._command), self.entries.fields, names)

    def _rows(self, heading: str, before: list[Cell], after: list[Cell]) -> Iterator[Row]:
        figures = self._figures()
        given = self._command.given(*figures.names) | getattr(self._command, "diced", {})
        now = {name: value for name, value in given.items() if not isinstance(value, dict)}
        yield title(heading)
        yield Prose(
            [Span(f"{self._step.number} ", "dim"), *told(self.t, self._step.reported[:3])], 2
        )
        yield SPACE
        yield align([*before, *figures.cells(now), *after], self.width)

    def commit_label(self) -> str:
        return self.t("forms.apply")

    def is_stale(self) -> bool:
        return self.context.step(self._step.number).commands != self._step.commands


class AmendPage(_PastActionPage):
    def __init__(self, context: Context, command: type[Command], presets: Presets) -> None:
        super().__init__(context, presets.get("action"))
        self._presets = presets

    def _flags(self) -> dict[str, Bound]:
        if not self._is_roll:
            return {}
        flags = {
            flag: self._presets.get(flag, getattr(self._command, flag)) for flag in ("fate", "pull")
        }
        return {flag: item(self.entries.roll.flags, flag, was) for flag, was in flags.items()}

    def rows(self) -> Iterator[Row]:
        t, roll, dice = self.t, self.entries.roll, []
        if self._is_roll:
            cell = dice_cell(self.context, attribute(roll, "dice"))
            rolled = (event for event in self._step.reported if isinstance(event, Rolled))
            cell.placeholder, cell.hint = next((str(each.dice) for each in rolled), ""), ""
            dice = [cell, bonus_cell(t, roll)]
        flags = [
            Toggle(flag, t(f"forms.roll.{flag}"), bound) for flag, bound in self._flags().items()
        ]
        yield from self._rows(t("forms.title.amend"), [*dice], [*flags])

    def commands(self) -> Sequence[Command]:
        roll = self.entries.roll
        words = self._figures().values() | dice_words(self.state, roll.dice, roll.bonus)
        for flag, bound in self._flags().items():
            if bound.value != getattr(self._command, flag):
                words[flag] = bound.value
        return [Amend(action=self._step.number, words=words)] if words else []


class LateAidPage(_PastActionPage):
    def __init__(self, context: Context) -> None:
        super().__init__(context, None)
        if not context.state.party[1:]:
            raise Refusal("no_party")

    def _cells(self) -> list[Cell]:
        t, entered, roll = self.t, self.entries.fields, self.state.last_roll
        others = (hero for hero in self.state.party if not roll or hero.id != roll.hero)
        picks = [ListItem(each, t(f"ui.roll.aid_{each}")) for each in AID_OPTIONS]
        return [
            ListCell(
                "aid",
                t("forms.label.aid"),
                item(entered, "aid"),
                choices=seat_choices(self.state, others),
            ),
            dice_cell(self.context, attribute(self.entries.roll, "dice"), "aid_dice"),
            ListCell(
                "aid_pick", t("forms.label.aid_pick"), item(entered, "aid_pick"), choices=picks
            ),
        ]

    def rows(self) -> Iterator[Row]:
        yield from self._rows(self.t("ui.action.late_aid"), self._cells(), [])

    def commands(self) -> Sequence[Command]:
        helper, dice, pick = (cell.value for cell in self._cells())
        aid = {
            "aid": helper,
            "aid_pick": pick,
            "aid_dice": dice_words(self.state, dice).get("dice"),
        }
        return [Amend(words=self._figures().values() | aid)]
