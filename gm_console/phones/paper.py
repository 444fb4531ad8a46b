"""Sheets to print: a page a hero, and one page of the moves."""

from pathlib import Path

from gm_console.engine.campaign import Campaign
from gm_console.phones.showing import Showing
from gm_console.phones.web.html import render
from gm_console.storage.atomic import refusing, write_atomically
from gm_console.text.catalogue import Texts


def write_sheets(campaign: Campaign, t: Texts, path: Path) -> None:
    showing = Showing(campaign)
    sheets = [each for each in map(showing.sheet, showing.seats) if each.hero.status != "dead"]
    html = render("paper", t=t, campaign=showing.name, sheets=sheets)
    with refusing("cannot_write", path):
        write_atomically(path, html.encode())
