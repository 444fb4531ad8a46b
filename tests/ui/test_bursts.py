"""Input as it really comes: in bursts, pasted, and ahead of the screen."""

import time

import pytest
from textual import events

from gm_console.engine import rewriting
from gm_console.text.catalogue import Wording
from gm_console.ui import jobs
from gm_console.ui.app import ConsoleApp
from scripts.terminal import PROGRAM, Terminal, keystrokes
from tests.ui.driving import running


@pytest.mark.parametrize(
    ("keys", "text"),
    [("ab←X", "aXb"), ("abc←←⌫Z→Y", "ZbYc"), ("одиндва←←← ", "один два")],
)
@pytest.mark.parametrize("opening", ["/", "k", "j/"])
async def test_a_burst_into_a_side_screen_keeps_its_order(dashboard, opening, keys, text):
    async with dashboard() as gm:
        await gm.press(opening + keys)
        assert gm.app.focused.value == text


async def test_a_burst_goes_on_across_screens(table, dashboard):
    async with dashboard() as gm:
        await gm.press("/lada⏎d3⏎?⎋kfight⎋j⎋/heal⏎1⏎" * 3)
        assert table["Lada.hp"] == 10


@pytest.mark.parametrize("opening", ["g", "/settings⏎", ":settings⏎"])
async def test_enter_on_a_form_that_was_never_drawn(table, dashboard, opening):
    async with dashboard() as gm:
        await gm.press(f"{opening}→⏎")
        assert table["settings.miss_xp"] == "on"


@pytest.mark.parametrize("gap", [0, 0.015])
def test_a_click_on_a_row_that_has_just_gone(table, gap):
    table.close()
    with Terminal([*PROGRAM, "play", "test"]) as terminal:
        terminal.wait_for("16/16")
        for _ in range(4):
            terminal.send("/")
            terminal.wait_for("Find anything")
            for keys in ("zzz", "\x1b[<0;40;12M\x1b[<0;40;12m", "\r"):
                terminal.send(keys)
                time.sleep(gap)
            terminal.wait_for("Nothing matches")
            terminal.send("\x03")
            terminal.wait_until(lambda: "Find anything" not in terminal.text)
        terminal.send(keystrokes("2d5⏎"))
        terminal.wait_for("11/16")


@pytest.mark.parametrize(
    ("before", "pasted", "expected"),
    [
        ("", "hit lada 5\n", {"Lada.hp": 11}),
        ("+", "Old\x1b Tom\r\n", {"Old Tom.hp": 20}),
        ("2d", "1d1+2", {"Lada.hp": 13}),
        ("2/", "undo", {"heroes.Lada.hp": 16, "Dobrynya.hp": 28}),
    ],
)
async def test_pasted_text_is_text_and_waits_for_enter(table, dashboard, before, pasted, expected):
    async with dashboard() as gm:
        view = table.view
        await gm.press(before)
        gm.app.post_message(events.Paste(pasted))
        await gm.settle()
        assert table.view == view
        await gm.press("⏎")
        assert table.values(expected) == expected


@pytest.fixture
def slowly(monkeypatch):
    """Every job counts as long, and a take-back lasts until it is let go."""
    held = [True]
    follow = rewriting._rewind

    def rewind(journal, number, progress):
        while held:
            progress(0.4)
            time.sleep(0.01)
        return follow(journal, number, progress)

    monkeypatch.setattr(jobs, "_INSTANT_SECONDS", -1)
    monkeypatch.setattr(rewriting, "_rewind", rewind)
    return held


async def until(gm, text):
    for _ in range(500):
        if text in gm.text:
            return
        await gm.pilot.pause(0.01)
    raise AssertionError(gm.text)


@pytest.mark.parametrize("keys", ["j↓" + "↓" * 60 + "u⏎", ":undo 4⏎"], ids=["history", "typed"])
@pytest.mark.parametrize("leave", [True, False])
async def test_long_work_shows_its_progress_and_can_be_left(
    table, dashboard, slowly, monkeypatch, keys, leave
):
    monkeypatch.setattr("gm_console.engine.campaign.PREVIEW_DEPTH", -1)
    table.do("hit 2 5;" + "silver 1 +1;" * 60)
    async with dashboard() as gm:
        await gm.press(keys[:-1])
        gm.send(keys[-1])
        await until(gm, "40%")
        gm.send("⎋" if leave else "u2d5⏎")
        if not leave:
            await gm.pilot.pause(0.2)
            slowly.clear()
        await gm.settle()
        assert ("Stopped. Nothing was changed" if leave else "Action 4 is taken back") in gm.text
        assert (table["Lada.hp"], table["Dobrynya.silver"]) == (11 if leave else 16, 90)


async def test_so_do_an_export_and_an_import(table, shelf, slowly, tmp_path):
    table.close()
    async with running(ConsoleApp(shelf, Wording("en"))) as gm:
        await gm.press(f" 3{tmp_path}/s.json⏎")
        await until(gm, "Exported")
        await gm.press(f" 4Old⏎ 2{tmp_path}/s.json⏎")
        await until(gm, "Imported the campaign “test”")
