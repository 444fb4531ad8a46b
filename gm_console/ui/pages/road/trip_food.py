"""Whether the food will last, one way and there and back, and the keys that mend that."""

from collections.abc import Iterator

from gm_console.engine.outcome import Outcome
from gm_console.rules.core import limits
from gm_console.rules.core.characters import Carrier, Hero, Member, Stash
from gm_console.rules.core.command import Command
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.road.provisions import AddStash, Provision, Share, Shopping, shopping
from gm_console.rules.road.rations import eaters
from gm_console.text.catalogue import Wording
from gm_console.ui.drawing.gauges import LOAD_SIGNS, LOAD_TONES
from gm_console.ui.drawing.spans import Span, fit
from gm_console.ui.forms.cells import Button, Cell, Toggle
from gm_console.ui.forms.layout import Row, label
from gm_console.ui.forms.page import AnyPage
from gm_console.ui.forms.roster import Roster
from gm_console.ui.requests import Do, OpenForm, Request

_SHARING, _BUYING = 1, (2, 3)
"""Their digits in the menu."""


def food_rows(page: AnyPage, going: dict[str, Toggle], days: int) -> Iterator[Row]:
    t, state = page.t, page.state
    heroes = [state.hero(id) for id in going]
    party = [hero for hero in heroes if going[hero.id].value]
    stashes = state.stashes_with(party)
    # Those of another group have no row of their own until they are ticked.
    listed = [
        hero
        for hero in heroes
        if days and party and (hero in party or going[hero.id].bound.default)
    ]
    others = [going[hero.id] for hero in heroes if hero not in listed]
    for hero in (hero for hero in heroes if hero not in listed):
        going[hero.id].label = t("ui.travel.carries", name=hero.name, supplies=hero.supplies)
    if not listed:
        texts = (t("ui.travel.carries", name=each.name, supplies=each.supplies) for each in stashes)
        yield [*others, *(label(text, "cool") for text in texts)]
        return
    plans = {trip: shopping(state, party, trip) for trip in (days, min(limits.DAYS, 2 * days))}
    carriers: list[Carrier] = []
    for hero in listed:
        carriers += [hero, *(state.allies_with([hero.id]) if hero in party else ())]
    carriers += stashes
    fed = eaters(state, party)
    figures = {who.id: _figures(t, who, fed, plans) for who in carriers}
    headings = ["", t("ui.travel.has")]
    for key in ("one_way", "and_back")[: len(plans)]:
        headings += [t(f"ui.travel.{key}"), t("ui.travel.load")]
    for spans in figures.values():
        for at, span in enumerate(spans, 1):
            headings[at] = headings[at].ljust(len(span.text))
    roster = Roster(carriers, headings, page.width)
    yield roster.header()
    for who in carriers:
        columns = zip(figures[who.id], roster.widths[1:], strict=False)
        labels = (label(fit(span.text, width), span.tone) for span, width in columns)
        yield roster.row(who, [going.get(who.id) or label(" " * roster.widths[0]), *labels])
    yield list(_remedies(page, party, plans))
    yield [*others]


def _figures(
    t: Wording, who: Carrier, party: list[Member], plans: dict[int, Shopping]
) -> list[Span]:
    """For each trip, the first day without a ration, and the load once enough is bought."""
    spans = [Span(str(who.supplies))]
    for days, plan in plans.items() if who in party or not isinstance(who, Hero) else ():
        tone = "warn" if days == min(plans) else "dim"  # Not every trip has a way back.
        if isinstance(who, Stash) or who not in party:
            spans.append(Span(""))
        elif short := plan.short[party.index(who)]:
            spans.append(Span(t("ui.travel.short", day=days - short + 1), tone))
        else:
            spans.append(Span("✓", "good"))
        stocked = who.model_copy(update={"supplies": who.supplies + plan.stowed.get(who.id, 0)})
        limit = "" if who.load is None else f"/{who.load}"
        load = f"{int(stocked.weight)}{limit}{LOAD_SIGNS[stocked.load_band]}"
        spans.append(Span(load.rstrip(), LOAD_TONES[stocked.load_band]))
    return spans


def _remedies(page: AnyPage, party: list[Hero], plans: dict[int, Shopping]) -> Iterator[Cell]:
    t, state, ids = page.t, page.state, [hero.id for hero in party]
    if not any(any(plan.short) for plan in plans.values()):
        return
    if max(hero.supplies for hero in party) - min(hero.supplies for hero in party) > 1:
        share = _aside(page, Share(party=ids))
        yield Button("share", t("ui.travel.share"), action=share, number=_SHARING)
    purses = [stash.id for stash in state.stashes_with(party) if stash.silver]
    for (days, plan), number in zip(plans.items(), _BUYING, strict=False):
        order = Provision(days=days, party=ids).pinned(state, page.context.library)
        if not any(plan.short) or order.price is None:
            continue
        # From a common purse if it is enough, else each their own, else all that there is.
        orders = [order.with_(payer=each) for each in (purses, None, purses + ids) if each != []]
        paid = (each for each in orders if isinstance(page.context.dry_run([each]), Outcome))
        order = next(paid, orders[-1])
        text = t(
            "ui.travel.buy",
            days=days,
            silver=sum(plan.short) * (order.price or 0),
            pooled=order.payer == purses + ids,
        )
        yield Button(("buy", number), text, action=_aside(page, order), number=number)
    stowed = plans[max(plans)].stowed
    if not state.stashes and any(stowed[h.id] and h.weight + stowed[h.id] > h.load for h in party):
        yield Button("stash", t("ui.travel.horse"), action=OpenForm(AddStash, returns=True))


def _aside(page: AnyPage, command: Command) -> Request:
    """The dice come next, and must not be taken for more digits of the days."""

    def go_to_dice(refusal: Refusal | None) -> None:
        page.cursor = page.cursor if refusal else "dice"

    return Do([command], by="aside", then=go_to_dice)
