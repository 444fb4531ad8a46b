"""Sheets to print: a page a hero, and one page of the moves."""

from pathlib import Path

from gm_console.engine.campaign import Campaign
from gm_console.phones.showing import Showing
from gm_console.phones.web.html import render
from gm_console.text.catalogue import Wording


def sheets_html(campaign: Campaign, t: Wording) -> str:
    showing = Showing(campaign)
    sheets = [each for each in map(showing.sheet, showing.seats) if each.hero.status != "dead"]
    return render("paper", t=showing.wording(t.language), campaign=showing.name, sheets=sheets)


def save_sheets(campaign: Campaign, t: Wording) -> Path:
    """Into the campaign's own folder."""
    path = campaign.shelf.get(campaign.name).folder / "sheets.html"
    return campaign.shelf.outputs.write_beside(path, sheets_html(campaign, t))
