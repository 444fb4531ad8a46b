"""Making a move: the hero, the move and its target, then the modifier, the odds and the dice."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, cast

from pydantic import Field

from gm_console.engine.commands import Amend
from gm_console.language.spellings import spellings
from gm_console.language.usage import command_title, is_roll_word
from gm_console.language.vocabulary import VERBS
from gm_console.rules.actions.free import FreeRoll, RollDice
from gm_console.rules.actions.playbook import UseMove
from gm_console.rules.combat.death import DeathsBreath
from gm_console.rules.combat.fight import Fight
from gm_console.rules.core.characters import Foe, Hero
from gm_console.rules.core.choosing import Chooser
from gm_console.rules.core.command import Command
from gm_console.rules.core.content import CustomMove, entry_named
from gm_console.rules.core.fields import Words
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.rolling import RollCommand
from gm_console.rules.downtime.feast import HoldFeast
from gm_console.rules.downtime.session import EndSession
from gm_console.rules.gear.goods import Buy, Sell
from gm_console.rules.heroes.animal import Revert
from gm_console.rules.moves import MOVES
from gm_console.rules.people.ally_moves import Order
from gm_console.rules.road.camp import MakeCamp
from gm_console.rules.road.journey import SetOut
from gm_console.rules.road.watch import Watch
from gm_console.ui.context import Context
from gm_console.ui.drawing.offers import Offer
from gm_console.ui.drawing.playbook import move_line
from gm_console.ui.entries import Entries
from gm_console.ui.forms.cells import Cell, CellKey, attribute
from gm_console.ui.forms.fields import FieldEntries, Fields, align
from gm_console.ui.forms.layout import SPACE, Prose, Row, prose
from gm_console.ui.forms.list_cell import ListCell, ListItem
from gm_console.ui.forms.page import AnyPage, Page
from gm_console.ui.forms.part import HOME
from gm_console.ui.forms.people import seat_choices
from gm_console.ui.forms.roll_block import RollBlock, RollEntries
from gm_console.ui.pages.actions.playbook import editing
from gm_console.ui.pages.combat.stage_rows import foe_line
from gm_console.ui.pages.core.command import form_fields
from gm_console.ui.pages.core.sent import sent_by, sent_rows, take_fields, take_roll
from gm_console.ui.pages.core.suggestions import offer_rows
from gm_console.ui.requests import Do, OpenForm, Presets, Request

_OWN_PAGES = (MakeCamp, Watch, SetOut, HoldFeast, EndSession)
_OTHER_COMMANDS = (FreeRoll, UseMove, RollDice, Buy, Sell, Revert)
_THROWN_WITH_THE_DICE = ("damage", "counter", "amount")
_ASKED_LATER = ("who", "extra", "waited")


class MoveChosen(NamedTuple):
    id: str
    """A move's id, or a verb."""
    name: str = ""
    """Of a playbook's, an animal's or a pack's move."""


class MoveEntries(Entries):
    hero: str | None = None
    move: MoveChosen | None = None
    fields: FieldEntries = Field(default_factory=dict)
    roll: RollEntries = Field(default_factory=RollEntries)


def page_for_sent(context: Context, hero: str, sent: Any) -> AnyPage:
    name = {"name": sent.filled["name"]} if "name" in sent.filled else {}
    page = MovePage(context, sent.command, {"who": hero} | name)
    page.cursor = "dice"
    if sent.command is not DeathsBreath:  # That form comes up by itself, and there is only one.
        page.subject, page.is_for_sent = f"{page.subject} sent", True
    return page


class MovePage(Page[MoveEntries]):
    model, tab = MoveEntries, HOME
    is_for_sent = False

    def __init__(
        self, context: Context, command: type[Command] | None = None, presets: Presets | None = None
    ) -> None:
        super().__init__(context)
        if not context.hero:
            raise Refusal("no_party")
        self._given = dict(presets or {})
        self._who: str = self._given.pop("who", context.hero.id)
        self._asked = MoveChosen(command.verb, self._given.pop("name", "")) if command else None
        self.subject = json.dumps([self._who, self._asked, self._given])

    @property
    def _hero(self) -> Hero:
        return self.state.hero(self.entries.hero or self._who)

    def _move_cell(self) -> ListCell:
        t, own = self.t, self.context.suggestions(Words(source="moves"), self._hero)
        titles = {move.id: t(f"moves.{move.id}.name") for move in MOVES}
        has_allies = self.state.allies or self._asked == MoveChosen(Order.verb)
        others = (*_OTHER_COMMANDS, Order) if has_allies else _OTHER_COMMANDS
        titles |= {each.verb: command_title(t, each.verb) for each in others}
        choices = [
            ListItem(MoveChosen(id), name, spellings(id, "verbs")) for id, name in titles.items()
        ]
        asked = self._asked and self._asked._replace(name=t.term(self._asked.name))
        names = dict.fromkeys([*own, *([asked.name] if asked and asked.name else [])])
        basic = sum(move.family == "basic" for move in MOVES)
        choices[basic:basic] = [ListItem(MoveChosen(UseMove.verb, name), name) for name in names]
        return ListCell(
            "move", t("forms.label.move"), attribute(self.entries, "move", asked), choices=choices
        )

    @property
    def _move(self) -> MoveChosen:
        return cast(MoveChosen, self._move_cell().value)

    @property
    def _command(self) -> type[Command]:
        """A move with no command of its own is a word of the latest roll."""
        id = self._move.id
        move = next((move for move in MOVES if move.id == id), None)
        return next(iter(move.commands), Amend) if move else VERBS[id]

    @property
    def _entry(self) -> CustomMove | None:
        name = self._move.name
        return entry_named(self.context.library().every_move, name) if name else None

    @property
    def _is_aimed(self) -> bool:
        return bool(self._entry and self._entry.needs_target)

    def suggestion(self) -> tuple[str, Any] | None:
        asked, entries = self._asked, self.entries
        is_open_to_it = self.is_for_sent or (
            asked == MoveChosen(DeathsBreath.verb) and (entries.sent_as or entries.is_blank)
        )
        found = asked and is_open_to_it and sent_by(self.context, self._who, "move", asked.id)
        return found if asked and found and found[1].filled.get("name", "") == asked.name else None

    def take(self, hero: str, sent: Any) -> None:
        self.entries.hero = self.entries.move = None
        command = cast(type[RollCommand], self._command)
        names = ["target", *command.players_fields, *filter(None, [command.rolled_by])]
        take_fields(self.entries.fields, command, names, sent)
        take_roll(self.entries.roll, sent)

    def is_stale(self) -> bool:
        if self.is_for_sent and not self.suggestion():
            return True
        is_for_breath = self._asked == MoveChosen(DeathsBreath.verb)
        return is_for_breath and all(hero.status != "dying" for hero in self.state.heroes)

    def _fields(self) -> Fields:
        command, hero, move = self._command, self._hero, self._move
        slots, is_roll = command.slots(), issubclass(command, RollCommand)
        names = [
            n
            for n in form_fields(command)
            if n not in _ASKED_LATER and not is_roll_word(command, slots[n])
        ]
        presets = dict(self._given) if move == self._asked else {}
        if who := slots.get("who"):
            presets["who"] = [hero.id] if getattr(who.spec, "many", False) else hero.id
        if move.name:
            presets["name"] = move.name
            names.remove("name")
        entry = self._entry
        if command is UseMove and not (entry and any(e.has_dice for e in entry.every_effect)):
            names.remove("amount")
        if entry and self._is_aimed:
            names.insert(0, "target")
            is_blow = any(e.is_on_target and e.what == "hit" for e in entry.every_effect)
            presets |= {"target": foe.id} if is_blow and (foe := self.context.foe) else {}
        # Any move may be aimed at someone, but that matters only to a hero with a bond to pull.
        may_pull = (
            is_roll
            and getattr(command, "takes_bonuses", False)
            and any(b.value for b in hero.bonds)
        )
        if "target" not in names and (may_pull or (is_roll and self.entries.fields.get("target"))):
            names.append("target")
        if not is_roll and not len(self.state.npcs):
            names = [name for name in names if name != "target" or name in command.positional]
        return Fields(self.context, command, self.entries.fields, names, presets)

    def _block(self, fields: Fields) -> RollBlock | None:
        """A written move with no stat is not rolled, unless it is given one here."""
        hero, name = self._hero, self._move.name
        entry = self._entry
        is_animals = hero.form and name in map(self.t.term, hero.form.moves)
        is_unrolled = entry and not (entry.stat or is_animals or fields.value("stat"))
        if is_unrolled or not issubclass(fields.command, RollCommand):
            return None
        return RollBlock(self.context, self.entries.roll, fields.build)

    def rows(self) -> Iterator[Row]:
        t, state, command = self.t, self.state, self._command
        who = attribute(self.entries, "hero", self._who)
        cells: list[Cell] = [
            ListCell("who", t("forms.label.who"), who, choices=seat_choices(state, state.heroes))
        ]
        cells.append(self._move_cell())
        block = None
        yield from sent_rows(self)
        if command not in (*_OWN_PAGES, Amend):
            fields = self._fields()
            own = fields.cells(self._usual_figures(fields))
            first = (*command.positional, *(["target"] if self._is_aimed else []))
            cells += [cell for cell in own if cell.key in first]
            if block := self._block(fields):
                dice, *bonus = block.dice_cells(getattr(command, "takes_bonuses", False))
                cells += [
                    dice,
                    *(cell for cell in own if cell.key in _THROWN_WITH_THE_DICE),
                    *bonus,
                ]
            cells += [cell for cell in own if not any(cell is each for each in cells)]
        yield align(cells, self.width) if self.roomy else cells
        yield from (SPACE, *block.rows()) if block else ()
        if name := self._move.name:
            edit = Offer(t("ui.playbook.edit"), editing(self.context, name), number=2)
            yield from offer_rows(self, [edit])

    def _usual_figures(self, fields: Fields) -> dict[str, str]:
        """Which dice to roll at the table."""
        with suppress(Refusal):
            if isinstance(command := fields.build(), Chooser):
                return command.figures(self.state, [], None)
        return {}

    def first_cell(self) -> CellKey:
        if not self._asked:
            return "move"
        if self._is_aimed:
            return "target"
        later = [name for name in self._command.positional[1:] if name not in self._given]
        return later[0] if later and not self._move.name else "dice"

    def footnotes(self) -> Iterator[Prose]:
        t, move = self.t, self._move
        if move.name:
            yield Prose(move_line(t, self.context.library(), move.name, results=True), 2)
        foe = self.state.find(self._fields().value("target")) if self._command is Fight else None
        if isinstance(foe, Foe):  # Their wants and moves can wait for the result.
            bare = foe.model_copy(update={"wants": "", "moves": ""})
            yield from [Prose(line, 2)] if (line := foe_line(t, self.state, bare)) else []
        if not move.name and (rule := t.get(f"moves.{move.id}.rule")):
            yield prose(rule, "dim")

    def commands(self) -> Sequence[Command]:
        if self._command is Amend:
            return [Amend(words={self._move.id: True})]
        if self._command in _OWN_PAGES:
            return []
        block = self._block(fields := self._fields())
        return [block.command() if block else fields.build()]

    def commit(self) -> Request | None:
        if (command := self._command) not in _OWN_PAGES:
            doing = super().commit()
            is_anothers = isinstance(doing, Do) and self._hero.id != self._who
            return replace(cast(Do, doing), sent_as="") if is_anothers else doing
        presets = {self._move.id: True} if self._move.id != command.verb else {}
        request = OpenForm(command, presets, selecting=self._hero.id)
        self.entries.hero = self.entries.move = None
        return request

    def commit_label(self) -> str:
        if self._command in _OWN_PAGES:
            return self.t("forms.open")
        is_rolled = self._command is not Amend and self._block(self._fields())
        return self.t("forms.roll.commit" if is_rolled else "forms.apply")
