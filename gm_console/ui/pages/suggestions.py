"""Things that the GM might do now, each on one key with its preview. Ignoring them costs none."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from gm_console.rules.core.command import Command
from gm_console.rules.core.refusal import Refusal
from gm_console.ui.drawing.preview import foretold
from gm_console.ui.drawing.spans import (
    Line,
    Span,
    clickable,
    cut_short,
    fit_line,
    key_chip,
    width_of,
    wrap,
)
from gm_console.ui.forms.cells import Cell, Label
from gm_console.ui.forms.layout import Ready, Row
from gm_console.ui.forms.page import Page
from gm_console.ui.keyboard import SUGGESTING
from gm_console.ui.requests import Do, Request


class Suggestion(NamedTuple):
    title: str
    request: Request
    preview: Line


def suggest(
    page: Page,
    title: str,
    commands: Sequence[Command],
    about: str = "",
    by: Literal["key", "aside"] = "key",
) -> list[Suggestion]:
    """Nothing, if it would be refused. `about` replaces a dry run that would say too little."""
    known, key = page.context.remembered, repr(commands)
    if key not in known:
        known[key] = page.context.dry_run(commands)
    if isinstance(outcome := known[key], Refusal):
        return []
    preview = [Span(about)] if about else foretold(page.t, outcome)[1:]
    return [Suggestion(title, Do(commands, by=by, leaves_tab=page.is_left_by_suggestions), preview)]


def suggestion_rows(
    page: Page, suggestions: Sequence[Suggestion | None], brief: bool = False
) -> Iterator[Row]:
    """A `None` keeps its key unused, so that the others stay where fingers know them."""
    chips: list[Cell] = []
    for key, each in zip(SUGGESTING, suggestions, strict=False):
        if not each:
            continue
        page.suggested[key] = each.request
        chip = key_chip(key.upper(), each.title, each.request)
        preview = [Span(" · ", "dim"), *(span._replace(tone="dim") for span in each.preview)]
        line = [*chip, *clickable(preview, each.request)] if each.preview else chip
        if brief:
            room = page.width // 2 - 1
            chips.append(
                Label(
                    "",
                    line=fit_line(
                        line if room > width_of(chip) + 8 else chip, max(room, width_of(chip))
                    ),
                )
            )
        else:
            shown = cut_short(wrap(line, page.width, 3), 1 + page.roomy, page.width)
            yield from map(Ready, shown)
    if brief and chips:
        yield chips
