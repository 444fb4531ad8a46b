"""The Sheet tab: all that is written down about whoever is selected."""

from collections.abc import Iterator

from gm_console.language.usage import command_title
from gm_console.rules.core.base import STATS
from gm_console.rules.core.characters import Foe, Hero, Item
from gm_console.text.catalogue import signed
from gm_console.text.party import conditions, counters
from gm_console.ui.drawing.gauges import LOAD_TONES
from gm_console.ui.drawing.playbook import move_line
from gm_console.ui.drawing.spans import Line, Span, clickable, joined
from gm_console.ui.forms.layout import SPACE, Prose, Row, prose
from gm_console.ui.forms.page import Page
from gm_console.ui.pages.bonds import bond_line
from gm_console.ui.pages.stage_rows import foe_line
from gm_console.ui.panes.injuries import marks
from gm_console.ui.requests import OpenCard, OpenForm, Request


class SheetPage(Page):
    def rows(self) -> Iterator[Row]:
        match who := self.context.selected:
            case Hero():
                verbs = ["set", "item add", "forward", "mark", "learn"]
                verbs += ["wield"] * any(item.bonus or item.pierce for item in who.items)
                verbs += ["revert" if who.form else "shift", "away" if who.present else "back"]
                yield self._buttons(
                    [*verbs, *(["levelup"] if self.state.settings.can_level(who) else [])], who.id
                )
                yield from self._hero(who)
            case Foe():
                yield self._buttons(["set", "hit", "mark", "spare", "remove"], who.id)
                yield prose(self.t("cli.foe", **who.model_dump()), "bold")
                yield prose(self.t("forms.label.pierce") if who.pierce else "", "warn")
                yield Prose(foe_line(self.state, who)[1:])
            case _:
                yield prose(self.t("ui.empty.party"), "dim")

    def _buttons(self, verbs: list[str], who: str) -> Row:
        t = self.t
        forms: dict[str, Request] = {v: OpenForm(v, {"who": who}, returns=True) for v in verbs}
        asks = {"set": forms["set"], "card": OpenCard(who)} | forms
        return [
            self.button(verb, t.get(f"ui.sheet.button.{verb}") or command_title(t, verb), ask)
            for verb, ask in asks.items()
        ]

    def _fact(self, name: str, line: Line) -> Iterator[Row]:
        if any(span.text for span in line):
            yield Prose([Span(f"{self.t(f'ui.sheet.{name}')}: ", "dim"), *line], 2)

    def _hero(self, hero: Hero) -> Iterator[Row]:
        t, state = self.t, self.state
        about = t(
            "ui.sheet.about",
            archetype=hero.archetype,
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
            yield from self._fact("form_moves", [Span(", ".join(form.moves), "cool")])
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
            edit = OpenForm("set", {"who": stash.id}, returns=True)
            yield Prose([Span(f"{stash.name}: ", "cool", edit), Span(text)], 2)
        for bond in hero.bonds:
            yield from [Prose(line, 4)] if (line := bond_line(t, state, bond)) else []
        if form:
            yield from self._fact("moves", [Span(", ".join(hero.moves), "dim strike")])
            return
        for name in hero.moves:
            use = OpenForm(f"use:{name}", selecting=hero.id)
            yield Prose(clickable(move_line(t, self.context.library(), name, results=True), use), 2)

    def _item(self, item: Item) -> str:
        count = item.count if item.count > 1 else 0
        bonus = item.bonus and signed(item.bonus)
        return self.t("ui.sheet.item", **item.model_dump() | {"count": count, "bonus": bonus})
