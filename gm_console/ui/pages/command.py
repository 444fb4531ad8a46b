"""A form for any command, beside the others of its kind."""

from collections.abc import Iterator, Sequence
from typing import Any

from gm_console.engine.outcome import Outcome
from gm_console.language.spellings import spellings
from gm_console.language.usage import command_title
from gm_console.language.vocabulary import VERBS
from gm_console.rules.combat.scenes import SCENES
from gm_console.rules.core.command import Command
from gm_console.rules.core.fields import Option
from gm_console.rules.core.time import CALENDAR
from gm_console.rules.heroes.sheet import AddHero
from gm_console.rules.moves import MOVE_COMMANDS
from gm_console.rules.notebook.clocks import steps_in
from gm_console.rules.notebook.writing import EditCard
from gm_console.rules.road.groups import groups
from gm_console.ui.context import Context
from gm_console.ui.forms.audience import GM, PLAYERS
from gm_console.ui.forms.cells import Cell
from gm_console.ui.forms.fields import Fields
from gm_console.ui.forms.layout import SPACE, Prose, Row, label, prose
from gm_console.ui.forms.list_cell import ListCell, ListItem
from gm_console.ui.forms.page import Page
from gm_console.ui.forms.text_cells import NumberCell
from gm_console.ui.panes.injuries import injury_lines
from gm_console.ui.panes.notes import note_lines
from gm_console.ui.panes.supplies import supply_lines
from gm_console.ui.requests import OpenCard, Request

_OF_A_JOURNEY = ("stop", "follow", "delay", "arrive")
GROUPS = (
    ("hit", "heal", "kill", "revive"),
    ("injure", "cure", "scar", "recover"),
    (
        "supplies",
        "silver",
        "give",
        "bag",
        "buy",
        "sell",
        "item add",
        "item drop",
        "wield",
        "armor",
        "provision",
        "share",
        "stash add",
    ),
    ("date", "weather", "remind", "remind drop", "day", "night"),
    ("at", "road", "place add", "place rename", "place drop"),
    _OF_A_JOURNEY,
    ("foe add", "spare", "remove", "foe clear", "mark", "unmark", "loot"),
    (
        "note",
        "clock add",
        "tick",
        "clock reveal",
        "clock hide",
        "clock drop",
        "page add",
        "write",
        "notes",
    ),
    ("reword", "pin", "unpin", "tell", "retire"),
    ("reveal", "hide", "meet", "text hide"),
    ("hero add", "party", "pack"),
    ("forward", "ongoing", "counter", "xp", "fate"),
    ("forge", "npc add", "npc new", "community add"),
    ("learn", "forget", "move add", "move drop"),
    ("away", "back"),
    ("shift", "revert"),
    ("checkpoint", "restore"),
)
_ALWAYS_SEEN_BY = {
    **dict.fromkeys(("scene add", "scene set", "remind", "mark", "stash add"), GM),
    **dict.fromkeys(("hero add", "item add", "bag", "injure", "scar"), PLAYERS),
    "move add": "learners",
}
"""Who sees what these make. The other forms that make something let the GM choose."""
# A small screen has no room for these panes, so their forms show what the panes would.
_STAND_INS = {"injure": injury_lines, "supplies": supply_lines, "note": note_lines}


def form_fields(command: type[Command]) -> list[str]:
    """All but lists of options, which are asked for afterwards if there is a choice."""
    slots = command.slots().values()
    names = [slot.name for slot in slots if not (isinstance(slot.spec, Option) and slot.spec.many)]
    # With a name from a pack, how many is all that is left to say.
    return sorted(
        names,
        key=lambda name: (name not in command.positional, name != "count" or "name" not in names),
    )


class CommandPage(Page):
    def __init__(self, context: Context, verb: str, **presets: Any) -> None:
        super().__init__(context)
        self._verb, self._presets = verb, presets
        self._group = next((group for group in GROUPS if verb in group), (verb,))

    @property
    def verb(self) -> str:
        return str(self.value("verb", self._verb))

    def rows(self) -> Iterator[Row]:
        t = self.t
        if len(self._group) > 1:
            choices = [ListItem(v, command_title(t, v), spellings(v, "verbs")) for v in self._group]
            yield [self.add(ListCell("verb", default=self._verb, choices=choices, inline=True))]
        else:
            yield prose(command_title(t, self.verb), "accent bold")
        yield SPACE
        command = VERBS[self.verb]
        presets = {name: value for name, value in self._presets.items() if name in command.slots()}
        self._fields = Fields(self, command, self._likely_one() | presets)
        cells = self._fields.cells(self._names())
        if self.verb == "hero add":
            self._show_starting_values(cells)
        if self.verb == "clock add" and (steps := steps_in(self.value(self._fields.key("steps")))):
            size = next(cell for cell in cells if isinstance(cell, NumberCell))
            size.placeholder = str(len(steps))
        if seen_by := _ALWAYS_SEEN_BY.get(self.verb):
            cells.append(label(t(f"forms.audience.{seen_by}"), "warn" if seen_by == GM else "dim"))
        yield cells

    def _likely_one(self) -> dict[str, Any]:
        """For a command that fits only some: the selected one of those, or else the last."""
        state, fitting = self.state, []
        if self.verb == "spare":
            fitting = [foe.id for foe in state.foes if foe.status == "dead"]
        if self.verb == "follow":
            fitting = [hero.id for hero in state.party if not state.journey_of(hero.id)]
        selected = getattr(self.context.selected, "id", "")
        return {"who": selected if selected in fitting else fitting[-1]} if fitting else {}

    def _names(self) -> list[str]:
        """Which group is meant is asked only of a party that has several."""
        is_split = bool(groups(self.state)[1:] or self.state.camps[1:])
        is_split = bool(self.state.journeys[1:]) if self.verb in _OF_A_JOURNEY else is_split
        settled = [] if is_split and self.verb not in ("hit", "heal") else ["party"]
        settled += ["met"]  # It is one of the audience's choices.
        settled += [] if any(foe.lurking for foe in self.state.foes) else ["by"]
        settled += [] if any(hero.days_waited > 0 for hero in self.state.party) else ["waited"]
        settled += [] if self.verb != "remind" or CALENDAR.of(self.state).date else ["dated"]
        settled += ["note"] if self.verb == "reword" and "note" in self._presets else []
        settled += ["name"] if self.verb == "scene set" and "name" in self._presets else []
        settled += [] if SCENES.of(self.state) else ["scene"]
        return [name for name in form_fields(VERBS[self.verb]) if name not in settled]

    def footnotes(self) -> Iterator[Prose]:
        if self.verb in MOVE_COMMANDS and (rule := self.t.get(f"moves.{self.verb}.rule")):
            yield prose(rule, "dim")
        if not self.roomy and (lines := _STAND_INS.get(self._group[0])):
            yield from map(Prose, lines(self.context, self.width))

    def _show_starting_values(self, cells: list[Cell]) -> None:
        """Faintly fill in what a blank cell will come to, the archetype's numbers included."""
        # The trial hero has a name that nobody can have taken.
        name, archetype = "\u2063", self.value(self._fields.key("archetype")) or None
        trial = self.dry_run([AddHero(name="?").with_(name=name, archetype=archetype)])
        hero = trial.state.heroes[-1] if isinstance(trial, Outcome) else None
        for cell in cells:
            value = getattr(hero, cell.key.rpartition(".")[2], None)
            if isinstance(cell, NumberCell) and value is not None:
                cell.placeholder = self.t.dice(str(value))

    def keeps_keys_live(self) -> bool:
        return False

    def first_cell(self) -> str | None:
        names = self._names()
        open_names = [name for name in names if name not in self._presets and name != "who"]
        if self.verb in ("scene set", "move add"):  # These open filled in, to be changed.
            open_names = ["text"] if "name" in self._presets else ["name"]
        return next(map(self._fields.key, open_names or names), None)

    def commands(self) -> Sequence[Command]:
        return [] if self.verb == EditCard.verb else [self._fields.build()]

    def commit(self) -> Request | None:
        if self.verb == EditCard.verb and (who := self.value(self._fields.key("who"))):
            return OpenCard(who)
        return super().commit()

    def commit_label(self) -> str:
        return command_title(self.t, self.verb)
