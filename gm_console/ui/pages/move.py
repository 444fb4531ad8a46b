"""Making a move: the hero, the move and its target, then the modifier, the odds and the dice."""

from collections.abc import Iterator, Sequence
from typing import Any

from gm_console.engine.commands import Amend
from gm_console.language.spellings import spellings
from gm_console.language.usage import command_title, is_roll_word
from gm_console.language.vocabulary import VERBS
from gm_console.rules.core.characters import Foe, Hero
from gm_console.rules.core.command import Command
from gm_console.rules.core.content import entry_named
from gm_console.rules.core.fields import Who, Words
from gm_console.rules.core.rolling import RollCommand
from gm_console.rules.moves import MOVES
from gm_console.ui.context import Context
from gm_console.ui.drawing.editor import Editor
from gm_console.ui.drawing.playbook import move_line
from gm_console.ui.forms.cells import Cell
from gm_console.ui.forms.fields import Fields, align, seat_choices
from gm_console.ui.forms.layout import SPACE, Prose, Row, prose
from gm_console.ui.forms.list_cell import ListCell, ListItem
from gm_console.ui.forms.page import Page
from gm_console.ui.forms.roll_block import RollBlock
from gm_console.ui.forms.text_cells import NumberCell
from gm_console.ui.keyboard import Key
from gm_console.ui.pages.command import form_fields
from gm_console.ui.pages.playbook import editing
from gm_console.ui.pages.stage_rows import foe_line
from gm_console.ui.requests import Decline, OpenForm, Reply, Request

_OWN_PAGES = ("camp", "watch", "journey", "spirit", "feast", "end")
_ROLL_WORDS = ("pull", "fate")
_EXTRA_VERBS = ("roll", "use", "dice", "buy", "sell", "revert")
_THROWN_WITH_THE_DICE = ("damage", "counter")
_NAMED = "use:"
"""The start of the value of a playbook's, an animal's or a pack's move."""


def move_sent(sent: Any) -> str:
    """A player's suggestion as a value of the list of moves."""
    return str(_NAMED + sent.name if sent.name else sent.verb)


class MovePage(Page):
    tab = "moves"

    def __init__(
        self, context: Context, move: str | None = None, who: str | None = None, **given: Any
    ) -> None:
        super().__init__(context)
        self._move, self._who = move or MOVES[0].id, who
        self._chosen, self.watches_its_subject = move is not None, move == "breath"
        self._given = given
        self._sent: Any = None
        """What the player sent that filled the form in. What they send later does not change it."""
        self._fields: Fields | None = None
        self._block: RollBlock | None = None

    @property
    def move(self) -> str:
        return str(self.value("move", self._move))

    def is_stale(self) -> bool:
        if self._sent and not self.context.sent(self.value("hero"), "move"):
            return True
        return self.move == "breath" and all(hero.status != "dying" for hero in self.state.heroes)

    def rows(self) -> Iterator[Row]:
        t, state, selected = self.t, self.state, self.context.hero
        self._fields = self._block = None
        if not selected:
            yield prose(t("ui.empty.party"), "dim")
            return
        heroes = seat_choices(state, state.heroes)
        default = self._who or selected.id
        who = self.add(ListCell("hero", t("forms.label.who"), default=default, choices=heroes))
        hero = state.hero(who.value)
        moves = self._moves(hero)
        move = self.add(ListCell("move", t("forms.label.move"), default=self._move, choices=moves))
        cells: list[Cell] = [who, move]
        yield from self._from_the_phone(hero)
        if self.move in (*_OWN_PAGES, *_ROLL_WORDS):
            yield self._arranged(cells)
            return
        command = VERBS[self.move.partition(":")[0]]
        fields = self._fields = Fields(self, command, self._presets(command, hero))
        names = [
            name
            for name in form_fields(command)
            if name not in ("who", "extra", "waited")
            and not is_roll_word(command, command.slots()[name])
            if not (name == "name" and self.move.startswith(_NAMED))
        ]
        # Any move may be aimed at someone, but that matters only to a hero with a bond to pull.
        may_pull = issubclass(command, RollCommand) and command.takes_bonuses
        if may_pull and "target" not in names and any(bond.value for bond in hero.bonds):
            names.append("target")
        if not issubclass(command, RollCommand) and not len(state.npcs):
            names = [name for name in names if name != "target" or name in command.positional]
        leading = [name for name in names if name in command.positional]
        cells += fields.cells(leading, aligned=False)
        if issubclass(command, RollCommand) and self._is_rolled(hero):
            self._block = RollBlock(self, fields.build)
            dice, *bonus = self._block.dice_cells(command.takes_bonuses)
            thrown = [name for name in names if name in _THROWN_WITH_THE_DICE]
            cells += [dice, *fields.cells(thrown, aligned=False), *bonus]
            leading += thrown
        cells += fields.cells([name for name in names if name not in leading], aligned=False)
        self._show_damage_dice(cells, hero)
        yield self._arranged(cells)
        if self._block:
            yield SPACE
            yield from self._block.rows()

    def _from_the_phone(self, hero: Hero) -> Iterator[Row]:
        """Only a form for that very move, in which the GM has entered nothing, is filled in."""
        sent, entered = self.context.sent(hero.id, "move"), self.memory.values
        is_blank = not (self._sent or entered)
        if sent and is_blank and self.move == move_sent(sent):
            self._sent, self.watches_its_subject, self.cursor = sent, True, "dice"
            chosen = {"stat", "target", "damage", "ranged"}
            self._given = sent.model_dump(include=chosen, exclude_defaults=True)
            dice = str(sent.dice or "")
            entered |= {"dice": Editor(dice, len(dice)), "fate": sent.fate}
            # With no target sent, the selected foe must not stand in for one.
            entered[f"{sent.verb}.target"] = sent.target or None
        if self._sent:
            said = "filled" if sent is self._sent else "resent"
            yield prose(self.t(f"ui.phones.{said}", name=hero.name), "accent")

    def _is_rolled(self, hero: Hero) -> bool:
        """A written move with no stat is not, unless it is given one here."""
        if not self.move.startswith(_NAMED) or self.memory.values.get("use.stat"):
            return True
        name = self.move.removeprefix(_NAMED)
        entry = entry_named(self.context.library().every_move, name)
        return not entry or entry.stat is not None or bool(hero.form and name in hero.form.moves)

    def _arranged(self, cells: list[Cell]) -> list[Cell]:
        if self.roomy:
            align(cells, self.width)
        return cells

    def _moves(self, hero: Hero) -> list[ListItem]:
        t = self.t
        own = self.context.suggestions(Words(source="moves"), hero)
        return [
            *(ListItem(m.id, t(f"moves.{m.id}.name"), spellings(m.id, "verbs")) for m in MOVES),
            *(ListItem(v, command_title(t, v), spellings(v, "verbs")) for v in _EXTRA_VERBS),
            *(ListItem(_NAMED + name, name) for name in own),
        ]

    def _presets(self, command: type[Command], hero: Hero) -> dict[str, Any]:
        presets = dict(self._given) if self.move == self._move else {}
        if slot := command.slots().get("who"):
            presets["who"] = [hero.id] if isinstance(slot.spec, Who) and slot.spec.many else hero.id
        if self.move.startswith(_NAMED):
            presets["name"] = self.move.removeprefix(_NAMED)
        return presets

    def _show_damage_dice(self, cells: list[Cell], hero: Hero) -> None:
        """Say in the empty cells which dice to roll at the table."""
        target = self.state.find(self.value("fight.target"))
        strikers = {"fight.damage": hero, "fight.counter": target}
        for cell in cells:
            if isinstance(cell, NumberCell) and (
                body := getattr(strikers.get(cell.key), "body", None)
            ):
                cell.placeholder = self.t.dice(body.damage)

    def first_cell(self) -> str | None:
        if not self._chosen or not self._fields:
            return "move"
        later = [name for name in self._fields.command.positional[1:] if name not in self._given]
        later = [] if self.move.startswith(_NAMED) else later
        return self._fields.key(later[0]) if later else "dice"

    def footnotes(self) -> Iterator[Prose]:
        text = self.t.get(f"moves.{self.move}.rule")
        if self.move.startswith(_NAMED):
            name = self.move.removeprefix(_NAMED)
            yield Prose(move_line(self.t, self.context.library(), name, results=True), 2)
        if isinstance(foe := self.state.find(self.value("fight.target")), Foe):
            yield from [Prose(line, 2)] if (line := foe_line(self.state, foe)) else []
        if text:
            yield prose(text, "dim")

    def key_hints(self) -> list[tuple[str, str]]:
        edit = [("F2", self.t("ui.playbook.edit"))] * self.move.startswith(_NAMED)
        return [("F3", self.t("ui.phones.decline"))] * bool(self._sent) + edit

    def press(self, key: Key) -> Reply:
        if key.name == "f2" and self.move.startswith(_NAMED):
            return editing(self.context, self.move.removeprefix(_NAMED))
        if key.name == "f3" and self._sent:
            return Decline(self.value("hero"), "move")
        return super().press(key)

    def commands(self) -> Sequence[Command]:
        if self.move in _ROLL_WORDS:
            return [Amend(words={self.move: True})]
        if self._block:
            return [self._block.command()]
        return [self._fields.build()] if self._fields else []

    def commit(self) -> Request | None:
        if self.move in _OWN_PAGES:
            return OpenForm(self.move, selecting=self.value("hero"))
        return super().commit()

    def commit_label(self) -> str:
        if self.move in _OWN_PAGES:
            return self.t("forms.open")
        return self.t("forms.roll.commit" if self._block else "forms.apply")
