"""Files to print: the sheets, with a page a hero and one of the moves, and the chronicle."""

import re
from pathlib import Path

from markupsafe import Markup

from gm_console.engine.campaign import Campaign
from gm_console.engine.saga import read_saga
from gm_console.phones.showing import Showing
from gm_console.phones.web.book import book_html
from gm_console.phones.web.html import render
from gm_console.storage.progress import Progress, unwatched
from gm_console.text.catalogue import Wording
from gm_console.text.house import speak_for

_LINE_CHARACTERS = 42


def _lines_in(html: str) -> int:
    """About how many a column takes in the largest type. A fuller sheet is set smaller."""
    blocks = re.split("</(?:li|p|h2|h3)>", html)
    return sum(1 + len(Markup(each).striptags()) // _LINE_CHARACTERS for each in blocks)


def sheets_html(campaign: Campaign, t: Wording) -> str:
    showing = Showing(campaign)
    sheets = [
        (showing.own_sheet(now.id), now)
        for now in map(showing.sheet, showing.seats)
        if now.hero.status != "dead"
    ]
    return render(
        "paper",
        t=showing.wording(t.language),
        campaign=showing.name,
        sheets=sheets,
        lines_in=_lines_in,
    )


def save_sheets(campaign: Campaign, t: Wording) -> Path:
    """Into the campaign's own folder."""
    path = campaign.shelf.get(campaign.name).folder / "sheets.html"
    return campaign.shelf.outputs.write_beside(path, sheets_html(campaign, t))


def chronicle_html(
    campaign: Campaign, language: str, secrets: bool, progress: Progress = unwatched
) -> str:
    t = speak_for(Wording(language), lambda: campaign.state, to_players=not secrets)
    return book_html(t, campaign.name, read_saga(campaign, secrets, progress), secrets)
