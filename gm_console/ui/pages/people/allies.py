"""Allies: taking one along, their blow, and what is suggested about them."""

from collections.abc import Iterator
from contextlib import suppress
from typing import cast

from gm_console.engine.outcome import Outcome
from gm_console.language.usage import command_title
from gm_console.rules.combat.fight import Fight
from gm_console.rules.combat.foes import Spare
from gm_console.rules.core.characters import Ally, Hero
from gm_console.rules.core.command import Command
from gm_console.rules.core.effects import Died
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.whereabouts import place_of
from gm_console.rules.heroes.sheet import AddHero, HeroAdded, Set
from gm_console.rules.people.allies import AddAlly, DropAlly
from gm_console.rules.people.ally_moves import Order, Pay
from gm_console.rules.people.presence import people_at_hand
from gm_console.rules.road.groups import within_reach
from gm_console.ui.context import Context
from gm_console.ui.drawing.offers import Offer, numbered
from gm_console.ui.drawing.spans import Span
from gm_console.ui.forms.cells import item
from gm_console.ui.forms.fields import Fields, align
from gm_console.ui.forms.layout import SPACE, Prose, Row, prose, title
from gm_console.ui.forms.part import HOME
from gm_console.ui.forms.text_cells import TextCell
from gm_console.ui.pages.core.command import CommandPage, SharedPage, form_fields
from gm_console.ui.pages.core.suggestions import offer_rows, suggest
from gm_console.ui.requests import Do, OpenForm, Presets

_MOST_OFFERED = 3


class AllyPage(SharedPage):
    def likely(self) -> Presets:
        return next(({"name": one.name} for one in people_at_hand(self.state)), {})

    def placeholders(self, fields: Fields) -> dict[str, object]:
        """What a blank cell will come to."""
        with suppress(Refusal):
            name, keeper = fields.value("name") or "\u2063?", fields.value("keeper") or ""
            trial = self.context.dry_run([AddAlly(name=name, keeper=keeper)])
            if isinstance(trial, Outcome):
                return dict(trial.state.allies[-1])
        return {}

    def fields(self) -> Fields:
        fields = super().fields()
        cast(TextCell, fields["name"]).selects_all = True
        usual = self.placeholders(fields).get("forages", False)
        fields["forages"].bound = item(self.entries.fields, "forages", usual)
        return fields


class AllyBlowPage(CommandPage):
    tab = HOME

    def needless(self) -> list[str]:
        return [name for name in form_fields(Fight) if name not in ("target", "damage")]

    def placeholders(self, fields: Fields) -> dict[str, object]:
        return {"damage": self.state.member(self.presets["who"]).damage}

    def rows(self) -> Iterator[Row]:
        ally, fields = self.state.anyone(self.presets["who"]), self.fields()
        yield from (title(self.t("ui.ally.strikes", name=ally.name)), SPACE)
        yield from (align(fields.cells(self.placeholders(fields)), self.width), SPACE)
        yield from offer_rows(
            self, numbered(about_ally(self.context, cast(Ally, ally))), brief=True
        )

    def footnotes(self) -> Iterator[Prose]:
        yield prose(self.t("ui.ally.blow_rule"), "dim")

    def commit_label(self) -> str:
        return self.t("ui.ally.strike")


def about_ally(context: Context, ally: Ally) -> Iterator[Offer]:
    forms: dict[type[Command], Presets] = {
        Order: {"who": ally.keeper, "target": ally.id},
        Pay: {"who": ally.id},
        DropAlly: {"who": ally.id},
    }
    for command, presets in forms.items():
        yield Offer(command_title(context.t, command.verb), OpenForm(command, presets))


def takings_along(context: Context) -> Iterator[Offer]:
    for one in people_at_hand(context.state)[:_MOST_OFFERED] if context.hero else ():
        yield Offer(context.t("ui.ally.take", name=one.name), OpenForm(AddAlly, {"name": one.name}))


def wages_due(context: Context) -> Iterator[Offer]:
    """Once they count against an order, or where there is something to spend them on."""
    t, state = context.t, context.state
    near = within_reach(state, [context.hero.id]) if state.allies and context.hero else []
    owed = [ally for ally in state.allies_with([hero.id for hero in near]) if ally.owed]
    due = [
        ally
        for ally in owed
        if ally.is_long_unpaid or getattr(place_of(state, ally), "settlement", False)
    ]
    if not due:
        return
    title, silver = t("ui.ally.pay", names=[a.name for a in due]), sum(a.owed for a in due)
    paying, richest = Pay(who=[a.id for a in due]), max(near, key=lambda hero: hero.silver)
    from_richest = Do([paying.with_(payer=richest.id)])
    about = t("ui.ally.owed", silver=silver)
    yield from (
        suggest(context, title, Do([paying]), about)
        or suggest(
            context, title, from_richest, t("ui.ally.paid_by", silver=silver, name=richest.name)
        )
        or [Offer(f"{title}…", OpenForm(Pay, {"who": due[0].id}), [Span(about)])]
    )


def after_a_death(context: Context) -> Iterator[Offer]:
    """For a few actions: sparing an ally, or playing on as one."""
    state = context.state
    lately = context.lately() if state.allies else []
    events = (event for action in lately for event in reversed(action))
    news = next((event for event in events if isinstance(event, Died | HeroAdded)), None)
    dead = state.find(news.who.id) if isinstance(news, Died) else None
    if isinstance(dead, Ally) and dead.status == "dead":
        yield Offer(context.t("ui.ally.spare", name=dead.name), Do([Spare(who=[dead.id])]))
    elif isinstance(dead, Hero) and dead.status == "dead":
        living = [ally for ally in state.allies if ally.status == "alive"]
        own = [ally for ally in living if ally.keeper == dead.id]
        yield from _settling(context, (own or living)[:2], own)


def orphans(context: Context) -> Iterator[Offer]:
    """The menu has a dead hero's allies until they are settled."""
    state = context.state
    left = [a for a in state.allies if a.hp and state.hero(a.keeper).status == "dead"]
    shown = [each.click for each in after_a_death(context)]
    return (each for each in _settling(context, left, left) if each.click not in shown)


def _settling(context: Context, heirs: list[Ally], left: list[Ally]) -> Iterator[Offer]:
    t = context.t
    for ally in heirs:
        yield Offer(t("ui.ally.succeed", name=ally.name), OpenForm(AddHero, {"name": ally.name}))
    if left and (hero := context.selection.latest_of(context.state.party)):
        title = t("ui.ally.go_with", names=[each.name for each in left], hero=hero.name)
        yield Offer(title, Do([Set(who=[each.id for each in left], keeper=hero.id)]))
