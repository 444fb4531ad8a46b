"""Allies: taking one along, their blow, and what is suggested about them."""

from collections.abc import Iterator
from contextlib import suppress
from typing import cast

from gm_console.engine.outcome import Outcome
from gm_console.language.usage import command_title
from gm_console.rules.combat.fight import Fight
from gm_console.rules.core.characters import Ally
from gm_console.rules.core.command import Command
from gm_console.rules.core.effects import Died
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.whereabouts import place_of
from gm_console.rules.heroes.sheet import AddHero, HeroAdded, Set
from gm_console.rules.people.allies import AddAlly, DropAlly
from gm_console.rules.people.ally_moves import Order, Pay
from gm_console.rules.people.presence import people_at_hand
from gm_console.ui.context import Context
from gm_console.ui.drawing.offers import Offer, numbered
from gm_console.ui.drawing.spans import Span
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
            bare = AddAlly(
                name=fields.value("name") or "\u2063?", keeper=fields.value("keeper") or ""
            )
            if isinstance(trial := self.context.dry_run([bare]), Outcome):
                return dict(trial.state.allies[-1])
        return {}

    def fields(self) -> Fields:
        fields = super().fields()
        cast(TextCell, fields["name"]).selects_all = True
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
    state = context.state
    owed = [ally for ally in state.allies if ally.owed and ally.status == "alive"]
    due = [
        ally
        for ally in owed
        if ally.is_long_unpaid or getattr(place_of(state, ally), "settlement", False)
    ]
    if due:
        title = context.t("ui.ally.pay", names=[ally.name for ally in due])
        about = context.t("ui.ally.owed", silver=sum(ally.owed for ally in due))
        paying = suggest(context, title, Do([Pay(who=[ally.id for ally in due])]), about)
        yield from paying or [Offer(f"{title}…", OpenForm(Pay, {"who": due[0].id}), [Span(about)])]


def successors(context: Context) -> Iterator[Offer]:
    """After a hero's death: their allies until those are settled, or else any ally for a while."""
    state = context.state
    living = [ally for ally in state.allies if ally.status == "alive"]
    if not (
        dead := {hero.id for hero in state.heroes if hero.status == "dead"} if living else None
    ):
        return
    lately = (event for action in context.lately() for event in reversed(action))
    news = next((e for e in lately if isinstance(e, Died | HeroAdded)), None)
    is_fresh = isinstance(news, Died) and news.who.id in dead
    orphans = [ally for ally in living if ally.keeper in dead]
    for ally in (orphans or (living if is_fresh else []))[:2]:
        title = context.t("ui.ally.succeed", name=ally.name)
        yield Offer(title, OpenForm(AddHero, {"name": ally.name}))
    if orphans and (hero := context.selection.latest_of(state.party)):
        title = context.t("ui.ally.go_with", names=[each.name for each in orphans], hero=hero.name)
        yield Offer(title, Do([Set(who=[each.id for each in orphans], keeper=hero.id)]))
