"""The part of a form that every roll shares: the dice, the modifier's parts and the odds."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from gm_console.engine.outcome import Outcome
from gm_console.language.arguments import Arguments
from gm_console.language.tokens import tokenize
from gm_console.language.values import integer
from gm_console.rules.core.base import Model
from gm_console.rules.core.command import Command
from gm_console.rules.core.modifier import Plan
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.rolling import EDGES, RollCommand
from gm_console.rules.core.state import GameState
from gm_console.text.catalogue import Wording, signed
from gm_console.text.sentences import part_name
from gm_console.ui.context import Context
from gm_console.ui.drawing.offers import Offer
from gm_console.ui.drawing.preview import odds_line
from gm_console.ui.drawing.spans import Span
from gm_console.ui.forms.cells import Bound, Cell, Toggle, attribute, item
from gm_console.ui.forms.layout import Prose, Ready, Row
from gm_console.ui.forms.text_cells import NumberCell

FLAGS = ("fate", "pull", "informed")
_EDGE_DIGITS = {"advantage": 9, "disadvantage": 10}
"""The last two, which no form with a roll has another use for."""


class RollEntries(Model):
    dice: str = ""
    bonus: str = ""
    flags: dict[str, bool] = Field(default_factory=dict)
    """Fate, a pull and Recall."""
    counted: dict[str, bool] = Field(default_factory=dict)
    """By each part of the modifier."""
    moving: bool | None = None
    edges: dict[str, bool] = Field(default_factory=dict)
    """Advantage and disadvantage."""


def dice_cell(context: Context, bound: Bound, word: str = "dice") -> NumberCell:
    t, rolls = context.t, context.state.settings.ask_dice == "off"
    return NumberCell(
        word,
        t(f"forms.label.{word}"),
        bound,
        placeholder=t("forms.roll.auto") if rolls else "",
        hint=t("forms.roll.hint" if rolls else "forms.roll.hint_table"),
        signs="+-=, ",
        is_dice=True,
        keypad=[str(total) for total in range(2, 13)],
    )


def bonus_cell(t: Wording, entries: RollEntries) -> NumberCell:
    return NumberCell("bonus", t("forms.label.bonus"), attribute(entries, "bonus"))


def dice_words(state: GameState, dice: str, bonus: str = "") -> dict[str, Any]:
    """`8`, `3,5`, `3 5`, `=9` or `8+1`, read as they would be if typed."""
    text = re.sub(r"(?<=\d) +(?=\d)", ",", dice.strip())
    arguments = Arguments(RollCommand, state)
    arguments.take(tokenize(re.sub(r"(?<=\d)(?=[-+])", " ", text).rstrip(",")))
    if bonus.strip("+- "):
        return arguments.values | {
            "bonus": arguments.values.get("bonus", 0) + integer("bonus", bonus)
        }
    return arguments.values


@dataclass
class RollBlock:
    context: Context
    entries: RollEntries
    make: Callable[..., Command]
    """Builds the move from the rest of the form and the roll words given to it."""
    first: Sequence[Command] = ()
    """What the same step does before it."""

    def dice_cells(self, takes_bonus: bool = True) -> list[Cell]:
        dice = dice_cell(self.context, attribute(self.entries, "dice"))
        return [dice, bonus_cell(self.context.t, self.entries)] if takes_bonus else [dice]

    def command(self) -> Command:
        return self._made(self.entries.dice, self._flags())

    def rows(self) -> Iterator[Row]:
        try:
            bare, command = self._made("", {}), self._made("", self._flags())
        except Refusal:
            return
        assert isinstance(command, RollCommand)
        plan = self._plan(bare)
        edges = EDGES if command.takes_bonuses else ()
        yield [
            *(self._part_cells(plan) if plan else []),
            *self._load_cell(command),
            *(self._edge_cell(edge) for edge in edges if edge in self.entries.edges),
        ]
        for edge in edges:  # Until one is asked for, it is only in the menu.
            cell = self._edge_cell(edge)
            yield Ready([], Offer(cell.label, cell.click, number=_EDGE_DIGITS[edge]))
        if plan and (plan := self._plan(command)):
            yield from self._odds(plan, command.fate)

    def _made(self, dice: str, flags: dict[str, bool]) -> Command:
        entries = self.entries
        words = dice_words(self.context.state, dice, entries.bonus) | flags | entries.edges
        if entries.moving is not None:
            words["moving"] = entries.moving
        if off := [part for part, is_counted in entries.counted.items() if not is_counted]:
            words["without"] = off
        return self.make(**words)

    def _plan(self, command: Command) -> Plan | None:
        """Without the dice, the dry run stops just when the modifier is known."""
        result = self.context.dry_run([*self.first, command])
        return result.plan if isinstance(result, Outcome) else None

    @staticmethod
    def _on_offer(plan: Plan) -> list[str]:
        possible = (plan.can_trust_fate, plan.can_pull, plan.can_use_recall)
        return [flag for flag, can in zip(FLAGS, possible, strict=True) if can]

    def _flags(self) -> dict[str, bool]:
        """A tick counts only while its box is on show."""
        ticked = [flag for flag, is_ticked in self.entries.flags.items() if is_ticked]
        plan = self._plan(self._made("", {})) if ticked else None
        return {flag: True for flag in ticked if plan and flag in self._on_offer(plan)}

    def _part_cells(self, plan: Plan) -> Iterator[Cell]:
        t, entries = self.context.t, self.entries
        for part in (*plan.base, *plan.situational):
            if part.source not in ("situation", "load"):
                name, label = part.key or part.source, f"{signed(part.value)} {part_name(t, part)}"
                yield Toggle(("part", name), label, item(entries.counted, name, True))
        for flag in self._on_offer(plan):
            yield Toggle(flag, t(f"forms.roll.{flag}"), item(entries.flags, flag, False))

    def _edge_cell(self, edge: str) -> Toggle:
        label = self.context.t(f"forms.roll.with_{edge}")
        return Toggle(edge, label, item(self.entries.edges, edge, False))

    def _load_cell(self, command: RollCommand) -> list[Cell]:
        """Shown only when the load could matter."""
        state, who = self.context.state, getattr(command, command.positional[0])
        load = state.leader(who if isinstance(who, str) else who[0]).load_band
        if load == "light" or not command.takes_bonuses:
            return []
        effect = state.settings.hindrance if load == "medium" else load
        label = self.context.t("forms.roll.moving", effect=effect)
        return [
            Toggle("moving", label, attribute(self.entries, "moving", command.needs_mobility()))
        ]

    def _odds(self, plan: Plan, trusts_fate: bool) -> Iterator[Row]:
        modifier = plan.modifier(trusts_fate)
        odds = odds_line(modifier, plan.disadvantage, plan.advantage)
        yield Prose([Span(self.context.t("forms.roll.odds"), "dim"), *odds])
