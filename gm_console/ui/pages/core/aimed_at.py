"""What the GM wrote of the one whom a move is aimed at, for beside its result."""

from collections.abc import Iterator

from gm_console.engine.links import unlinked
from gm_console.packs.markdown import readable
from gm_console.rules.core import limits
from gm_console.rules.core.cards import CARDS, card_of
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.state import GameState, Roll
from gm_console.rules.people.ties import TIES, ties_of
from gm_console.text.cards import ties_text
from gm_console.ui.context import Context, kept
from gm_console.ui.drawing.spans import Line, Span, clickable, cut_short, wrap
from gm_console.ui.forms.layout import Ready, Row
from gm_console.ui.forms.page import AnyPage
from gm_console.ui.requests import open_card


def secret_rows(page: AnyPage, paragraphs: list[Line], height: int) -> Ready:
    """Marked as a card's secret is. A long paragraph leaves a line for each that follows."""
    width = page.width - 2
    if len(paragraphs) > height:
        parted = [[Span(" · ", "dim"), *line] if at else line for at, line in enumerate(paragraphs)]
        paragraphs = [[span for line in parted for span in line]]
    lines: list[Line] = []
    for at, line in enumerate(paragraphs, 1):
        lines += cut_short(wrap(line, width), height - len(lines) - len(paragraphs) + at, width)
    return Ready([[Span("┃ ", "warn"), *line] for line in lines])


def aimed_at_rows(page: AnyPage, roll: Roll) -> Iterator[Row]:
    who = page.state.named(roll.target) if roll.target else None
    if who and not isinstance(who, Hero) and (facts := _facts(page.context, who.id)):
        yield secret_rows(page, facts, 7 if page.roomy else 2)


@kept(GameState.heroes, GameState.foes, GameState.allies, GameState.npcs, CARDS, TIES)
def _facts(context: Context, id: str) -> list[Line]:
    t, state = context.t, context.state
    who = state.anyone(id)
    secret = unlinked(readable(context.binder.text(card_of(state, who).secret))[: limits.LINE])
    bonds = (
        t("ui.card.bond", name=hero.name, value=bond.value, phrase=bond.phrase)
        for hero in state.heroes
        if (bond := hero.bond_with(id)) and (bond.value or bond.phrase)
    )
    facts = {
        "wants": getattr(who, "wants", ""),
        "secret": " ".join(secret.split()),
        "ties": ties_text(t, ties_of(state, [id])),
        "bonds": "; ".join(bonds),
    }
    lines = ([Span(f"{t(f'ui.card.{key}')}: ", "dim"), Span(text)] for key, text in facts.items())
    return [clickable(line, open_card(id)) for line in lines if line[1].text]
