"""Answering a choice that waits: each option is one digit, its place in the rules."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from gm_console.rules.answers import Dismiss, Pick, move_behind, useful_options
from gm_console.rules.core.command import Command
from gm_console.rules.core.rolling import RollCommand
from gm_console.rules.core.state import Choice
from gm_console.rules.downtime.feast import HoldFeast
from gm_console.rules.road.journey import SetOut
from gm_console.text.sentences import move_name
from gm_console.ui.context import Context
from gm_console.ui.drawing.offers import MOST_NUMBERED, Offer, digit_of
from gm_console.ui.drawing.spans import Line, key_chip
from gm_console.ui.forms.cells import Button, Cell, CellKey, Tickable
from gm_console.ui.forms.fields import Fields
from gm_console.ui.forms.layout import SPACE, Row, prose
from gm_console.ui.forms.page import Page
from gm_console.ui.forms.part import HOME
from gm_console.ui.forms.text_cells import NumberCell
from gm_console.ui.keyboard import Key
from gm_console.ui.pages.core.answers import ChoiceAnswer, answer_to, subject_of
from gm_console.ui.pages.core.roll_card import afterthoughts, roll_rows
from gm_console.ui.requests import Do, OpenPage, OpenTab, Reply, Request, Tell


def choices_by_urgency(context: Context) -> list[Choice]:
    """What a player has sent, then the selected hero's, then the newest."""
    hero = context.hero.id if context.hero else None
    newest_first = context.state.choices[::-1]
    return sorted(
        newest_first, key=lambda c: (not answer_to(context, c).is_from_phone, c.hero != hero)
    )


def choices_waiting(context: Context) -> Iterator[Offer]:
    by_move: dict[tuple[str, str], list[Choice]] = {}
    for choice in choices_by_urgency(context):
        by_move.setdefault((choice.verb, choice.title), []).append(choice)
    for (verb, title), choices in by_move.items():
        marks = {c.hero: "»" if answer_to(context, c).is_from_phone else "" for c in choices[::-1]}
        names = [marks[hero.id] + hero.name for hero in context.state.heroes if hero.id in marks]
        text = context.t("ui.home.waiting", names=names, move=move_name(context.t, verb, title))
        own_page = OpenPage(partial(ChoicePage, choice=choices[0]))
        yield Offer(text, OpenTab("feast") if verb == HoldFeast.verb else own_page)


class ChoicePage(Page[ChoiceAnswer]):
    model, keeps_entries, takes_letters = ChoiceAnswer, True, False

    def __init__(self, context: Context, choice: Choice) -> None:
        super().__init__(context)
        self._choice, self._move, self.subject = choice, move_behind(choice), subject_of(choice)
        self._options = useful_options(choice, self.state.hero(choice.hero))
        self.tab = "travel" if isinstance(self._move, SetOut) else HOME

    @property
    def _picks(self) -> list[str]:
        """The result may have been amended since they were picked."""
        return [each for each in self.entries.picks if each in self._options][: self._choice.picks]

    @property
    def _twist(self) -> str | None:
        return self.entries.twist if self._choice.twist_owed else None

    @property
    def _is_twist_next(self) -> bool:
        return self._choice.twist_owed and len(self._picks) == self._choice.picks

    @property
    def _digits(self) -> dict[str, str]:
        numbered = enumerate(self._choice.options[:MOST_NUMBERED], 1)
        return {option: digit_of(number) for number, option in numbered}

    def _name_of(self, option: str, is_twist: bool) -> str:
        return self.t(f"moves.{self._choice.verb}.{'twist.' if is_twist else ''}{option}")

    def is_stale(self) -> bool:
        return self._choice not in self.state.choices

    def rows(self) -> Iterator[Row]:
        t, choice, roll = self.t, self._choice, self.state.last_roll
        hero = self.state.hero(choice.hero)
        roll = roll if roll and roll.action == choice.action else None
        if roll:
            yield from roll_rows(self, roll)
        else:
            yield prose(f"{hero.name} · {move_name(t, choice.verb, choice.title)}", "bold")
        if self.entries.is_from_phone:
            yield prose(t("ui.phones.filled", name=hero.name), "accent")
        if choice.picks:
            if self.roomy or choice.picks > 1 or not roll:
                yield from (SPACE, prose(t("ui.choice.picks", count=choice.picks), "dim"))
            yield from self._option_rows(is_twist=False)
        if choice.twist_owed:
            yield prose(t("ui.choice.twist"), "dim")
            yield from self._option_rows(is_twist=True)
        cells = self._figures().cells(self._usual_figures())
        if self._move.can_dismiss:
            dismissing = Do([Dismiss(**self._addressed())], by="form")
            cells.append(Button("dismiss", t("ui.choice.dismiss"), action=dismissing))
        yield from (SPACE, cells)
        yield from afterthoughts(self, roll) if roll else ()

    def _option_rows(self, is_twist: bool) -> Iterator[Row]:
        """The digits serve the picks until they are all made, and then the GM's reversal."""
        cells = list[Cell]()
        for option in self._options:
            times = int(option == self._twist) if is_twist else self._picks.count(option)
            text = self._name_of(option, is_twist)
            cells.append(
                Tickable(
                    (option, is_twist),
                    text + self.t.format_field(times, "times"),
                    action=partial(self._choose, option, is_twist),
                    digit=self._digits.get(option, "") if is_twist == self._is_twist_next else "",
                    is_ticked=times > 0,
                )
            )
        yield from ([cell] for cell in cells) if self.roomy else [cells]

    def _usual_figures(self) -> dict[str, str]:
        return self._move.figures(self.state, self._picks, self._twist)

    def _figures(self) -> Fields:
        names = list(self._usual_figures())
        given = {name: value for name, value in self._choice.command.items() if name in names}
        return Fields(self.context, Pick, self.entries.figures, names, given)

    def _is_answered(self) -> bool:
        return len(self._picks) == self._choice.picks and bool(
            self._twist or not self._choice.twist_owed
        )

    def _figure_owed(self) -> str | None:
        """What the table may yet want to say. The console finishes what it began to roll."""
        move, figures = self._move, self._figures()
        is_own_roll = isinstance(move, RollCommand) and move.given("dice", "total")
        asks = is_own_roll or self.state.settings.ask_dice != "off" or isinstance(move, SetOut)
        return next((name for name in figures.names if asks and not figures.value(name)), None)

    def _choose(self, option: str, is_twist: bool) -> Request | None:
        choice, picks = self._choice, self._picks
        if is_twist:
            self.entries.twist = option
        elif (
            option in picks
            and choice.picks > 1
            and (len(picks) == choice.picks or not choice.repeats)
        ):
            self.entries.pick([other for other in picks if other != option])
        else:
            self.entries.pick([*picks, option][-choice.picks :])
        if self._is_answered() and not self._figure_owed():
            return super().commit()
        self.cursor = self.first_cell() or self.cursor
        return None

    def first_cell(self) -> CellKey:
        return self._figure_owed() if self._is_answered() else None

    def _addressed(self) -> dict[str, Any]:
        return {"who": [self._choice.hero], "choices": [(self._choice.action, self._choice.hero)]}

    def commands(self) -> Sequence[Command]:
        if not self._picks and not self._twist:
            return []
        answer = {"options": self._picks or None, "twist": self._twist}
        return [self._figures().build(**self._addressed(), **answer)]

    def commit(self) -> Request | None:
        if self._picks or self._twist:
            return super().commit()
        if isinstance(self.cursor, tuple):
            return self._choose(*self.cursor)
        self.cursor = None
        return Tell(self.t("ui.choice.pick_first"))

    def press(self, key: Key, cell: Cell | None) -> Reply:
        is_in_figure = isinstance(cell, NumberCell)
        if key.name == "backspace" and not (cell and is_in_figure and cell.value):
            self.entries.pick([])
            self.entries.twist = self.cursor = None
            return True
        by_digit = {digit: option for option, digit in self._digits.items()}
        if not is_in_figure and by_digit.get(key.char) not in (None, *self._options):
            option = self._name_of(by_digit[key.char], self._is_twist_next)
            return Tell(self.t("ui.choice.not_on_offer", option=option))
        return False

    def key_hints(self, cell: Cell | None) -> list[Line]:
        return [key_chip("⌫", self.t("ui.choice.again"))] if self._picks or self._twist else []

    def commit_label(self) -> str:
        return self.t("forms.title.pick")
