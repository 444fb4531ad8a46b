"""Colour, its absence, and whole screens against their snapshots.

After a change that is meant, `UPDATE_SNAPSHOTS=1 make test` writes the snapshots again.
"""

import os
from pathlib import Path

import pytest
from rich.color import ColorSystem

from gm_console.engine.campaign import Campaign
from gm_console.intake.demo import ensure_demo
from gm_console.text.catalogue import Wording
from gm_console.ui.app import ConsoleApp
from gm_console.ui.drawing.theme import THEMES, style, theme_for
from scripts.terminal import PROGRAM, Terminal
from tests.playing import PARTY, Table
from tests.ui.driving import LARGE, SMALL, running

SNAPSHOTS = Path(__file__).parent / "snapshots"

# Two states that differ in one thing, which colour tells. The text must tell it too.
PAIRS = {
    "who is selected": ("", "1", "", "2"),
    "dying or dead": ("hit 2 16", "", "kill 2", ""),
    "away": ("away 2", "", "", ""),
    "injured": ("injure 2 mind", "", "set 2 mind=1", ""),
    "the load": ("set 1 load=3", "", "set 1 load=4", ""),
    "armour off": ("armor 1 off", "", "set 1 armor=0", ""),
    "a secret clock": ("clock add A secret", "", "clock add A public", ""),
    "the tab": ("", "→→→→→→", "", "→→→→→"),
    "a ticked box": ("", "c", "", "c "),
}


async def looks(shelf, name, script, keys, size):
    table = Table(shelf, name)
    table.do(f"{PARTY};{script}")
    async with running(ConsoleApp(shelf, Wording("en"), table.campaign), size) as gm:
        await gm.press(keys)
        strips = gm.app.screen._compositor.render_strips()
        log = gm.app.dashboard.panes.log.region
        return [strip.text for y, strip in enumerate(strips) if y and not log.y <= y < log.bottom]


@pytest.mark.parametrize("size", [LARGE, SMALL])
@pytest.mark.parametrize("pair", PAIRS)
async def test_meaning_survives_no_color(shelf, pair, size):
    first, first_keys, second, second_keys = PAIRS[pair]
    assert await looks(shelf, "a", first, first_keys, size) != await looks(
        shelf, "b", second, second_keys, size
    )


def test_no_color_sends_the_terminal_none(table):
    table.do("hit 2 13; recall 1 2")
    table.close()
    hues = {}
    for setting in ({}, {"NO_COLOR": "1"}):
        with Terminal([*PROGRAM, "play", "test"], **setting) as terminal:
            terminal.wait_for("MISS")
            cells = (cell for row in terminal.screen.buffer.values() for cell in row.values())
            colours = {colour for cell in cells for colour in (cell.fg, cell.bg)} - {"default"}
        hues[bool(setting)] = [c for c in colours if len({c[:2], c[2:4], c[4:]}) > 1]
    assert len(hues[False]) > 4
    assert hues[True] == []


@pytest.mark.parametrize("theme", THEMES)
async def test_colour_follows_meaning(table, dashboard, theme):
    table.shelf.preferences.set("theme", theme)
    table.do("hit 2 13; hit 3 12; recall 1 2; recall 2 12; recall 3 7")
    async with dashboard() as gm:
        shown = {
            "good": ("28/28", "Lada · Recall"),
            "warn": ("10/21", "Ёж · Recall · 7"),
            "bad": ("3/16", "Dobrynya · Recall"),
        }
        colours = {
            tone: {gm.style_of(text).color for text in texts} for tone, texts in shown.items()
        }
    assert colours == {tone: {style(gm.app.theme, tone).color} for tone in shown}
    assert len(set.union(*colours.values())) == 3


SCREENS = {
    "fight": (LARGE, "en", "obandi⇥3⏎1mf7"),
    "camp": (SMALL, "en", "c⏎"),
    "end-ru": (LARGE, "ru", "удд"),
    "choice-ru": (SMALL, "ru", "1ьв9⏎"),
    "help": (SMALL, "en", "?"),
    "palette-ru": (SMALL, "ru", "/прив"),
}


@pytest.mark.parametrize("name", SCREENS)
async def test_snapshot(shelf, name):
    size, language, keys = SCREENS[name]
    campaign = Campaign(shelf, ensure_demo(shelf, t := Wording(language)), seed=1)
    async with running(ConsoleApp(shelf, t, campaign), size) as gm:
        await gm.press(keys)
        shown = "".join(f"{line.rstrip()}\n" for line in gm.lines)
    if os.environ.get("UPDATE_SNAPSHOTS"):
        (SNAPSHOTS / f"{name}.txt").write_text(shown, "utf-8")
    assert shown == (SNAPSHOTS / f"{name}.txt").read_text("utf-8")


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("system", [ColorSystem.EIGHT_BIT, ColorSystem.STANDARD])
def test_colours_stay_apart_on_a_terminal_with_few(theme, system):
    name = theme_for(theme, "256" if system == ColorSystem.EIGHT_BIT else "standard").name
    tones = ("", "dim", "line", "accent", "cool", "good", "warn", "bad")
    colours = [style(name, tone).color for tone in tones]
    colours += [style(name, tone).bgcolor for tone in ("", "field")]
    assert len({colour.downgrade(system).number for colour in colours}) == len(colours)
