"""The part of a form that every roll shares: the dice, the modifier's parts and the odds."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from gm_console.engine.outcome import Outcome
from gm_console.language.arguments import Arguments
from gm_console.language.tokens import tokenize
from gm_console.language.values import integer
from gm_console.rules.core.command import Command
from gm_console.rules.core.modifier import Plan
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.rolling import RollCommand
from gm_console.text.catalogue import signed
from gm_console.text.sentences import part_name
from gm_console.ui.drawing.preview import odds_line
from gm_console.ui.drawing.spans import Span, fit
from gm_console.ui.forms.cells import Cell, Toggle
from gm_console.ui.forms.layout import Prose, Row
from gm_console.ui.forms.page import Page
from gm_console.ui.forms.text_cells import NumberCell

_FLAGS = ("fate", "pull", "informed")


def dice_cell(page: Page, key: str = "dice", default: str = "") -> NumberCell:
    t, rolls = page.t, page.state.settings.ask_dice == "off"
    cell = NumberCell(
        key,
        t(f"forms.label.{key}"),
        default=default,
        placeholder=t("forms.roll.auto") if rolls else "",
        hint=t("forms.roll.hint" if rolls else "forms.roll.hint_table"),
        signs="+-=, ",
        is_dice=True,
        keypad=[str(total) for total in range(2, 13)],
    )
    return page.add(cell)


def dice_words(page: Page, key: str = "dice") -> dict[str, Any]:
    """`8`, `3,5`, `3 5`, `=9` or `8+1`, read as they would be if typed."""
    text = re.sub(r"(?<=\d) +(?=\d)", ",", page.value(key, ""))
    arguments = Arguments(RollCommand, page.state)
    arguments.take(tokenize(re.sub(r"(?<=\d)(?=[-+])", " ", text).rstrip(",")))
    return arguments.values


class RollBlock:
    def __init__(
        self, page: Page, command: Callable[..., Command], first: Sequence[Command] = ()
    ) -> None:
        """`command` builds the move from the rest of the form and the roll words given to it.

        `first` is what the same step does before it.
        """
        self._page, self._command, self._first = page, command, first

    def dice_cells(self, takes_bonus: bool = True) -> list[Cell]:
        page = self._page
        cells: list[Cell] = [dice_cell(page)]
        if takes_bonus:
            cells.append(page.add(NumberCell("bonus", page.t("forms.label.bonus"))))
        return cells

    def command(self) -> Command:
        words = self._words()
        dice = dice_words(self._page)
        return self._command(**words | dice | {"bonus": words["bonus"] + dice.get("bonus", 0)})

    def rows(self) -> Iterator[Row]:
        page = self._page
        try:
            command = self._command(**self._words())
        except Refusal:
            return
        assert isinstance(command, RollCommand)
        # Without the dice the dry run stops just when the modifier is known.
        result = page.dry_run([*self._first, command.with_(**dict.fromkeys(_FLAGS, False))])
        plan = result.plan if isinstance(result, Outcome) else None
        yield [*(self._part_cells(plan) if plan else []), *self._load_cell(command)]
        if plan and isinstance(result := page.dry_run([*self._first, command]), Outcome):
            yield from self._odds(result.plan or plan)

    def _words(self) -> dict[str, Any]:
        page, entered = self._page, self._page.memory.values
        bonus = page.value("bonus", "")
        words: dict[str, Any] = {"bonus": integer("bonus", bonus) if bonus.strip("+-") else 0}
        words |= {flag: True for flag in _FLAGS if page.value(flag)}
        words |= {"moving": entered["moving"]} if "moving" in entered else {}
        off = [key[5:] for key, on in entered.items() if key.startswith("part.") and not on]
        return words | ({"without": off} if off else {})

    def _part_cells(self, plan: Plan) -> list[Cell]:
        page, t = self._page, self._page.t
        cells = [
            Toggle(
                f"part.{part.key or part.source}",
                f"{signed(part.value)} {part_name(t, part)}",
                default=True,
            )
            for part in (*plan.base, *plan.situational)
            if part.source not in ("situation", "load")
        ]
        offered = zip(
            _FLAGS, (plan.can_trust_fate, plan.can_pull, plan.can_use_recall), strict=True
        )
        cells += [Toggle(flag, t(f"forms.roll.{flag}")) for flag, can in offered if can]
        return [page.add(cell) for cell in cells]

    def _load_cell(self, command: RollCommand) -> list[Cell]:
        """Shown only when the load could matter."""
        page = self._page
        who = getattr(command, command.positional[0])
        load = page.state.hero(who if isinstance(who, str) else who[0]).load_band
        if load == "light" or not command.takes_bonuses:
            return []
        effect = page.state.settings.hindrance if load == "medium" else load
        label = page.t("forms.roll.moving", effect=effect)
        return [page.add(Toggle("moving", label, default=command.needs_mobility()))]

    def _odds(self, plan: Plan) -> Iterator[Row]:
        t = self._page.t
        for fate in (False, True) if plan.can_trust_fate else (False,):
            name = fit(t("forms.roll.with_fate" if fate else "forms.roll.odds"), 9)
            tone = "accent" if fate == bool(self._page.value("fate")) else "dim"
            yield Prose([Span(name, tone), *odds_line(t, plan.modifier(fate), plan.disadvantage)])
