"""The Sheet tab: all that is written down about whoever is selected."""

from collections.abc import Iterable, Iterator

from gm_console.language.usage import command_title
from gm_console.rules.actions.playbook import UseMove
from gm_console.rules.combat.defeat import Capture, Flee, Yield
from gm_console.rules.combat.foes import Spare
from gm_console.rules.combat.health import Hit
from gm_console.rules.combat.marks import Mark
from gm_console.rules.core.base import STATS
from gm_console.rules.core.characters import Ally, Fighter, Foe, Hero, Item
from gm_console.rules.core.command import Command
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.downtime.session import LevelUp
from gm_console.rules.gear.belongings import AddItem, Give, Wield
from gm_console.rules.heroes.animal import Revert, Shift
from gm_console.rules.heroes.pools import Forward, Learn
from gm_console.rules.heroes.sheet import Away, Back, Set
from gm_console.rules.notebook.writing import EditCard
from gm_console.rules.people.allies import DropAlly
from gm_console.rules.people.ally_moves import Pay
from gm_console.rules.people.cast import Remove
from gm_console.text.catalogue import signed
from gm_console.text.party import conditions, counters
from gm_console.ui.context import Context
from gm_console.ui.drawing.gauges import LOAD_TONES
from gm_console.ui.drawing.playbook import move_line
from gm_console.ui.drawing.spans import Line, Span, clickable, joined
from gm_console.ui.entries import Entries
from gm_console.ui.forms.cells import Button, Cell
from gm_console.ui.forms.layout import SPACE, Prose, Row, prose
from gm_console.ui.forms.page import Page
from gm_console.ui.pages.combat.stage_rows import foe_line
from gm_console.ui.pages.people.bonds import bond_line
from gm_console.ui.panes.injuries import marks
from gm_console.ui.requests import OpenForm


class SheetPage(Page[Entries]):
    tab, is_tab, takes_letters = "sheet", True, False

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        if not context.selected:
            raise Refusal("no_party")

    def is_stale(self) -> bool:
        return not self.context.selected

    def rows(self) -> Iterator[Row]:
        who = self.context.selected
        if isinstance(who, Hero):
            yield self._buttons(who, self._commands_for(who))
            yield from self._hero(who)
        elif isinstance(who, Ally):
            yield self._buttons(who, [Set, EditCard, AddItem, Give, Mark, Pay, Spare, DropAlly])
            yield from self._ally(who)
        elif isinstance(who, Foe):
            yield self._buttons(
                who, [Set, EditCard, Hit, Mark, Spare, Remove, Flee, Yield, Capture]
            )
            yield prose(self.t("cli.foe", **who.model_dump()), "bold")
            yield prose(self.t("forms.label.pierce") if who.pierce else "", "warn")
            yield Prose(foe_line(self.t, self.state, who)[1:])

    def _commands_for(self, hero: Hero) -> Iterator[type[Command]]:
        yield from (Set, EditCard, AddItem, Forward, Mark, Learn)
        yield Revert if hero.form else Shift
        yield Away if hero.present else Back
        if any(item.bonus or item.pierce for item in hero.items):
            yield Wield
        if self.state.settings.can_level(hero):
            yield LevelUp

    def _buttons(self, who: Fighter, commands: Iterable[type[Command]]) -> list[Cell]:
        t = self.t
        return [
            Button(
                command.verb,
                t.get(f"ui.sheet.button.{command.verb}") or command_title(t, command.verb),
                action=OpenForm(command, {"who": who.id}, returns=True),
            )
            for command in commands
        ]

    def _fact(self, name: str, line: Line) -> Iterator[Row]:
        if any(span.text for span in line):
            yield Prose([Span(f"{self.t(f'ui.sheet.{name}')}: ", "dim"), *line], 2)

    def _ally(self, ally: Ally) -> Iterator[Row]:
        t, hero = self.t, self.state.hero(ally.keeper)
        yield SPACE
        yield prose(t("cli.ally", **ally.model_dump(), hero=hero.name), "bold")
        yield Prose(foe_line(t, self.state, ally)[1:])
        yield from self._fact("gear", joined((Span(self._item(item)) for item in ally.items), "; "))
        yield from self._fact("load", [Span(f"{t.number(ally.weight)}/{ally.load}")])
        bond = hero.bond_with(ally.id)
        yield prose(t("ui.ally.loyalty", name=hero.name, value=bond.value if bond else 0))
        yield prose(t("moves.ally add.rule"), "dim")

    def _hero(self, hero: Hero) -> Iterator[Row]:
        t, state = self.t, self.state
        about = t(
            "ui.sheet.about",
            archetype=t.term(hero.archetype),
            level=hero.level,
            xp=hero.xp,
            cost=self.state.settings.level_cost(hero),
        )
        yield SPACE
        yield Prose([Span(hero.name, "accent bold"), Span(f" · {about}")], 2)
        yield from self._fact("damage", [Span(t.dice(hero.body.damage))])
        yield from self._fact("drive", [Span(hero.drive)])
        written = (
            Span(f"{t(f'terms.stat.{stat}')} {signed(hero.written(stat))}") for stat in STATS
        )
        yield Prose(joined(written), 2)
        yield from self._fact("now", joined(Span(*flag) for flag in conditions(t, state, hero)))
        yield from self._fact("counters", joined(map(Span, counters(t, hero))))
        if form := hero.form:
            facts = [
                form.name,
                form.size,
                form.traits,
                t("ui.sheet.under", hp=hero.hp, max_hp=hero.max_hp),
            ]
            facts += [t("ui.sheet.strain", value=-form.strain)] if form.strain else []
            yield from self._fact("form", joined(Span(fact, "cool") for fact in facts if fact))
            yield from self._fact("form_moves", [Span(", ".join(map(t.term, form.moves)), "cool")])
        yield from self._fact("marks", joined(marks(t, hero), "; "))
        yield from self._fact("gear", joined((Span(self._item(item)) for item in hero.items), "; "))
        load = t("ui.sheet.weight", weight=hero.weight, band=hero.load_band, **hero.load_limits)
        tone = LOAD_TONES[hero.load_band].replace("dim", "")
        yield from self._fact("load", [Span(load, tone)])
        yield from self._fact(
            "purse", [Span(t("ui.sheet.holds", supplies=hero.supplies, silver=hero.silver))]
        )
        for stash in state.stashes_with([hero]):
            holds = t("ui.sheet.holds", supplies=stash.supplies, silver=stash.silver)
            text = "; ".join([holds, *map(self._item, stash.items)])
            edit = OpenForm(Set, {"who": stash.id}, returns=True)
            yield Prose([Span(f"{stash.name}: ", "cool", edit), Span(text)], 2)
        for bond in hero.bonds:
            yield from [Prose(line, 4)] if (line := bond_line(t, state, bond)) else []
        if form:
            yield from self._fact("moves", [Span(", ".join(map(t.term, hero.moves)), "dim strike")])
            return
        for name in hero.moves:
            use = OpenForm(UseMove, {"name": name}, selecting=hero.id)
            yield Prose(clickable(move_line(t, self.context.library(), name, results=True), use), 2)

    def _item(self, item: Item) -> str:
        count = item.count if item.count > 1 else 0
        bonus = item.bonus and signed(item.bonus)
        return self.t("ui.sheet.item", **item.model_dump() | {"count": count, "bonus": bonus})
