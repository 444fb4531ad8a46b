"""What the GM wrote of the one whom a move is aimed at, for beside its result."""

from collections.abc import Iterator

from gm_console.engine.links import unlinked
from gm_console.packs.markdown import one_line
from gm_console.rules.core.cards import CARDS, Passage, card_of
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.state import GameState, Roll
from gm_console.rules.people.ties import TIES, ties_of
from gm_console.text.cards import ties_text
from gm_console.ui.context import Context, kept
from gm_console.ui.drawing.offers import Offer
from gm_console.ui.drawing.spans import Line, Span, clickable, wrap
from gm_console.ui.forms.layout import Excerpt, Row
from gm_console.ui.forms.page import AnyPage
from gm_console.ui.requests import open_card

PUBLIC_BAR, SECRET_BAR = Span("│ ", "good"), Span("┃ ", "warn")
_MOST_READ = 2000
CARD_DIGIT, SCENE_DIGIT = 9, 10
"""In the menu, for reading on."""


def in_brief(context: Context, text: list[Passage]) -> str:
    """A card's text as one paragraph, with no markup."""
    return unlinked(one_line(context.binder.text(text)[:_MOST_READ]))


def excerpt(page: AnyPage, bar: Span, text: Line, least: int, reading: Offer) -> Excerpt:
    """Marked as a card's texts are. If it is cut short, it ends in the key for `reading` on."""
    lines = [[bar, *line] for line in wrap(clickable(text, reading.click), page.width - 2)]
    key = [Span(page.context.key_for(reading.number), "accent bold")]
    return Excerpt(lines, reading, least=least, more=clickable(key, reading.click))


def card_offer(context: Context, id: str, name: str) -> Offer:
    return Offer(context.t("ui.here.card", name=name), open_card(id), number=CARD_DIGIT)


def aimed_at_rows(page: AnyPage, roll: Roll) -> Iterator[Row]:
    who = page.state.named(roll.target) if roll.target else None
    if who and not isinstance(who, Hero) and (facts := _facts(page.context, who.id)):
        if not page.roomy:
            facts = [[span for line in facts for span in (Span(" · ", "dim"), *line)][1:]]
        reading = card_offer(page.context, who.id, who.name)
        yield from (excerpt(page, SECRET_BAR, fact, 2, reading) for fact in facts)


@kept(GameState.heroes, GameState.foes, GameState.allies, GameState.npcs, CARDS, TIES)
def _facts(context: Context, id: str) -> list[Line]:
    t, state = context.t, context.state
    who = state.anyone(id)
    bonds = (
        t("ui.card.bond", name=hero.name, value=bond.value, phrase=bond.phrase)
        for hero in state.heroes
        if (bond := hero.bond_with(id)) and (bond.value or bond.phrase)
    )
    is_dead = getattr(who, "status", "") == "dead"
    facts = {
        "wants": "" if is_dead else getattr(who, "wants", ""),
        "secret": in_brief(context, card_of(state, who).secret),
        "ties": ties_text(t, ties_of(state, [id])),
        "bonds": "; ".join(bonds),
    }
    lines = ([Span(f"{t(f'ui.card.{key}')}: ", "dim"), Span(text)] for key, text in facts.items())
    return [line for line in lines if line[1].text]
