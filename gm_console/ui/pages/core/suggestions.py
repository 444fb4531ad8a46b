"""Things that the GM might do now, each with its digit and its preview. Ignoring them is free."""

from collections.abc import Iterable, Iterator

from gm_console.rules.core.refusal import Refusal
from gm_console.ui.context import Context
from gm_console.ui.drawing.offers import Offer
from gm_console.ui.drawing.preview import foretold
from gm_console.ui.drawing.spans import (
    Span,
    clickable,
    cut_short,
    fit_line,
    key_chip,
    width_of,
    wrap,
)
from gm_console.ui.forms.cells import Cell
from gm_console.ui.forms.layout import Ready, Row, inset
from gm_console.ui.forms.page import AnyPage
from gm_console.ui.requests import Do


def suggest(context: Context, title: str, action: Do, about: str = "") -> list[Offer]:
    """Nothing, if it would be refused. `about` replaces a dry run that would say too little."""
    if isinstance(outcome := context.dry_run(action.commands), Refusal):
        return []
    return [Offer(title, action, [Span(about)] if about else foretold(context.t, outcome)[1:])]


def offer_rows(page: AnyPage, offers: Iterable[Offer], brief: bool = False) -> Iterator[Row]:
    """In brief they stand two to a line."""
    chips: list[Cell] = []
    for offer in offers:
        chip = key_chip(page.context.key_for(offer.number), offer.title)
        about = [Span(" · ", "dim"), *(span._replace(tone="dim") for span in offer.about)]
        line = clickable([*chip, *about] if offer.about else chip, offer.click)
        if brief:
            room = page.width // 2 - 1
            line = line if room > width_of(chip) + 8 else line[: len(chip)]
            chips.append(inset(fit_line(line, max(room, width_of(chip))), offer))
        else:
            lines = wrap(line, page.width, width_of(chip[:1]) + 1)
            yield Ready(cut_short(lines, 2 if page.roomy else 1, page.width), offer)
    yield chips
