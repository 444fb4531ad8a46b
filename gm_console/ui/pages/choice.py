"""Answering a choice that waits: each option is one key."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from gm_console.rules.answers import Dismiss, Pick, move_behind, useful_options
from gm_console.rules.combat.fight import EXTRA_DAMAGE
from gm_console.rules.core.command import Command
from gm_console.rules.core.state import Choice
from gm_console.text.sentences import move_name
from gm_console.ui.context import Context
from gm_console.ui.forms.cells import Button, Cell
from gm_console.ui.forms.fields import Fields
from gm_console.ui.forms.layout import SPACE, Row, prose
from gm_console.ui.forms.page import Page
from gm_console.ui.forms.text_cells import NumberCell
from gm_console.ui.keyboard import Key
from gm_console.ui.pages.roll_card import afterthoughts, roll_rows
from gm_console.ui.requests import Do, Reply, Request, Tell


class ChoicePage(Page):
    watches_its_subject = True

    def __init__(self, context: Context, choice: Choice) -> None:
        super().__init__(context)
        self.tab = "travel" if choice.verb == "journey" else "moves"
        self._choice = choice
        self._chosen: list[str] | None = None
        """The GM's own picks, which come before any that the player has sent."""
        self._twist: str | None = None

    @property
    def _picked(self) -> list[str]:
        if self._chosen is not None:
            return self._chosen
        return self.context.sent_picks(self._choice.hero, self._choice.action)

    def is_stale(self) -> bool:
        return self._choice not in self.state.choices

    def rows(self) -> Iterator[Row]:
        t, choice, roll = self.t, self._choice, self.state.last_roll
        hero, move = self.state.hero(choice.hero), move_behind(choice)
        is_of_last_roll = roll is not None and roll.action == choice.action
        if roll and is_of_last_roll:
            yield from roll_rows(self, roll)
        else:
            yield prose(f"{hero.name} · {move_name(t, choice.verb)}", "bold")
        if self._picked and self._chosen is None:
            yield prose(t("ui.phones.filled", name=hero.name), "accent")
        options = useful_options(choice, hero)
        if choice.picks:
            if self.roomy or choice.picks > 1 or not is_of_last_roll:
                yield SPACE
                yield prose(t("ui.choice.picks", count=choice.picks), "dim")
            yield from self._options(options, twist=False)
        if choice.twist_owed:
            yield prose(t("ui.choice.twist"), "dim")
            yield from self._options(options, twist=True)
        cells = self._figures()
        if move.can_dismiss:
            cells.append(
                self.button(
                    "dismiss",
                    t("ui.choice.dismiss"),
                    Do([Dismiss(**self._addressed())], by="button"),
                )
            )
        yield SPACE
        yield cells
        if roll and is_of_last_roll:
            yield from afterthoughts(self, roll)

    def _options(self, options: list[str], twist: bool) -> Iterator[Row]:
        """The digits serve the picks until they are all made, and then the GM's reversal."""
        has_keys = twist == (self._choice.twist_owed and len(self._picked) == self._choice.picks)
        has_keys = has_keys and not (self.cursor or "").startswith(f"{Pick.verb}.")
        cells: list[Cell] = []
        for number, option in enumerate(options, 1):
            times = int(option == self._twist) if twist else self._picked.count(option)
            text = self.t(f"moves.{self._choice.verb}.{'twist.' if twist else ''}{option}")
            button = self.button(
                f"{'twist' if twist else 'option'}-{option}",
                text + (f" ×{times}" if times > 1 else ""),
                partial(self._choose, option, twist),
                hotkey=str(number) if has_keys else "",
                ticked=times > 0,
            )
            cells.append(button)
        yield from ([cell] for cell in cells) if self.roomy else [cells]

    def _figures(self) -> list[Cell]:
        """Cells for the numbers that the move still needs."""
        command, state = self._choice.command, self.state
        blanks: dict[str, str] = {}
        if self._choice.verb == "fight":
            target = getattr(state.find(command.get("target")), "body", None)
            is_open = not self._picked
            blanks = {"damage": state.hero(self._choice.hero).body.damage}
            blanks |= {"extra": EXTRA_DAMAGE} if is_open or "extra" in self._picked else {}
            if not command.get("ranged") and "safe" not in self._picked:
                blanks |= {"counter": target.damage if target else ""}
        blanks |= {"saved": "1"} if "faster" in self._picked else {}
        blanks |= {"lost": "1"} if self._twist == "faster" else {}
        self._fields = Fields(self, Pick, {n: command[n] for n in blanks if n in command})
        cells = self._fields.cells(blanks, aligned=False)
        for cell, blank in zip(cells, blanks.values(), strict=True):
            assert isinstance(cell, NumberCell)
            cell.placeholder = self.t.dice(blank)
        return cells

    def _choose(self, option: str, twist: bool) -> Request | None:
        choice = self._choice
        is_full = len(self._picked) == choice.picks
        if twist:
            self._twist = option
        elif option in self._picked and choice.picks > 1 and (is_full or not choice.repeats):
            self._chosen = [other for other in self._picked if other != option]
        else:
            self._chosen = [*self._picked, option][-choice.picks :]
        if len(self._picked) < choice.picks or (choice.twist_owed and not self._twist):
            return None
        if owed := self._figures_owed():
            self.move_to(self._fields.key(owed[0]))
            return None
        return self.commit()

    def _figures_owed(self) -> list[str]:
        """What the table may yet want to say, now that the picks are known."""
        command, picked = self._choice.command, self._picked
        is_own_roll = command.get("dice") is not None or command.get("total") is not None
        # If the console rolled the move, it rolls the blows too.
        asks = is_own_roll or self.state.settings.ask_dice != "off"
        is_fight, deals = self._choice.verb == "fight" and asks, not command.get("nodamage")
        wanted = {
            "lost": self._twist == "faster",
            "saved": "faster" in picked,
            "damage": is_fight and deals,
            "extra": is_fight and deals and "extra" in picked,
            "counter": is_fight and not command.get("ranged") and "safe" not in picked,
        }
        return [
            name
            for name, is_wanted in wanted.items()
            if is_wanted and not self.value(self._fields.key(name))
        ]

    def _addressed(self) -> dict[str, Any]:
        return {"who": [self._choice.hero], "choices": [(self._choice.action, self._choice.hero)]}

    def commands(self) -> Sequence[Command]:
        if not self._picked and not self._twist:
            return []
        answer = {"options": self._picked or None, "twist": self._twist}
        return [self._fields.build(**self._addressed(), **answer)]

    def commit(self) -> Request | None:
        if self._picked or self._twist:
            return super().commit()
        if isinstance(cell := self.focused, Button):
            return cell.click()
        self.move_to(None)
        return Tell(self.t("ui.choice.pick_first"))

    def press(self, key: Key) -> Reply:
        """Backspace with no figure left to rub out takes the pick back."""
        cell = self.focused
        if key.name == "backspace" and not (isinstance(cell, NumberCell) and cell.value):
            self._chosen, self._twist = [], None
            self.move_to(None)
            return True
        return super().press(key)

    def key_hints(self) -> list[tuple[str, str]]:
        return [("⌫", self.t("ui.choice.again"))] if self._picked or self._twist else []

    def commit_label(self) -> str:
        return self.t("forms.title.pick")
