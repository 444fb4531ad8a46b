"""The picker, the history, the reference, the recap and the players' screen."""

import pytest

from gm_console.text.catalogue import Wording
from gm_console.ui.app import ConsoleApp
from gm_console.ui.screens.history import BATCH
from scripts.terminal import PROGRAM, Terminal
from tests.ui.driving import running


def names(campaigns):
    return [saved.name for saved in campaigns]


@pytest.mark.parametrize(("language", "hero"), [("en", "Ratibor"), ("ru", "Ратибор")])
async def test_the_first_screen_offers_the_demo(shelf, language, hero):
    async with running(ConsoleApp(shelf, Wording(language))) as gm:
        await gm.press("↓↓⏎")
        assert hero in gm.text
        assert gm.app.dashboard.dispatcher.campaign.state.journeys[0].day == 2


async def test_the_picker_renames_deletes_brings_back_exports_and_imports(table, shelf, tmp_path):
    table.close()
    async with running(ConsoleApp(shelf, Wording("en"))) as gm:
        await gm.press(" 4Saga⏎ 5")
        assert (names(shelf.campaigns()), names(shelf.deleted())) == ([], ["Saga"])
        await gm.press(f"⏎ 3{tmp_path}/s.json⏎ 2{tmp_path}/s.json⏎")
        assert "That name is taken" in gm.text
        await gm.press("Copy⏎⏎")
        assert sorted(names(shelf.campaigns())) == ["Copy", "Saga"]
        assert "Dobrynya" in gm.text


async def test_switching_campaigns_frees_the_first(table, dashboard):
    async with dashboard() as gm:
        await gm.press("/campaigns⏎ 1Other⏎Ann⏎")
        assert "Ann joins" in gm.text
        table.reopen()
        assert "Ann" not in table["heroes"]


def test_the_last_campaign_reopens_by_itself(table, shelf):
    table.close()
    with Terminal([*PROGRAM, "play", "test"]) as terminal:
        terminal.wait_for("Dobrynya")
        terminal.send("q\r")
        terminal.wait_until(lambda: terminal.process.poll() == 0)
    shelf.create("newer")
    with Terminal(PROGRAM) as terminal:
        terminal.wait_for("Dobrynya")
        assert terminal.text.startswith(" test · game 1")


async def test_the_history_takes_back_one_action_or_says_why_not(table, dashboard):
    table.do("hit 2 5; silver 3 +6; feast 3:10")
    async with dashboard() as gm:
        await gm.press("j")
        await gm.press("↓↓u")
        assert "action 6" in gm.text
        await gm.press("↓u")
        assert (table["Lada.hp"], "Action 4 is taken back" in gm.words_in("desk")) == (11, True)
        await gm.press("⏎")
        assert table["Lada.hp"] == 16
        assert "✗ Lada takes 5" in gm.text


async def test_the_history_is_laid_out_anew_in_a_narrower_window(table, dashboard):
    table.do("hit 2 5")
    async with dashboard(size=(120, 36)) as gm:
        await gm.press("j")
        await gm.pilot.resize_terminal(80, 24)
        await gm.press("↓")
        assert any("Lada takes 5" in line and "game 1" in line for line in gm.text.splitlines())


async def test_the_history_loads_as_it_scrolls_and_searches_it_all(table, dashboard):
    table.do("note A needle; hit 2 1; end;" + "silver 1 +1;" * 250)
    async with dashboard() as gm:
        await gm.press("j")
        history = gm.app.screen
        assert len(history.entries) == BATCH
        await gm.press("↓" * (BATCH - 1))
        assert len(history.entries) == 2 * BATCH
        await gm.press("/NEEDLE")
        assert [entry.number for entry in history.entries] == [4]
        await gm.press("⌫" * 6)
        for chosen, option, numbers in (
            ("Every game", "game 1 ", [6, 5, 4, 3, 2, 1]),
            ("Every hero", "Lada", [6, 5, 2]),
            ("Every kind", "Harm and", [5]),
        ):
            await gm.click(chosen)
            await gm.click(f"(?<=│){option}")
            assert [entry.number for entry in history.entries] == numbers


async def test_the_reference_is_searched_in_either_language_and_marks_rulings(dashboard):
    async with dashboard() as gm:
        await gm.press("kноша")
        assert "Heavy Load" in gm.text
        assert "Our ruling" in gm.text
        assert "Parley" not in gm.text


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
def test_the_players_screen_follows_the_game_and_keeps_the_secrets(table, size):
    table.do("foe add Ogre hp=777 armor=55; clock add Flood public; clock add Treason")
    table.do("note Whisper secret; forward 1 +1 Poisoned")
    with Terminal([*PROGRAM, "table", "test"], size) as terminal:
        terminal.wait_for("Flood")
        table.do("journey 2 days=3 to=Ladoga 2; fight 1 ogre 5 damage=88 counter=9")
        before = {path: path.stat().st_mtime_ns for path in table.shelf.folder.rglob("*")}
        terminal.wait_for("21/28")
        terminal.wait_for("WEAK")
        assert "Ladoga, day 1 of 3" in terminal.text
        for secret in ("Treason", "Whisper", "Poisoned", "777", "744", "55", "88"):
            assert secret not in terminal.text
    assert {path: path.stat().st_mtime_ns for path in table.shelf.folder.rglob("*")} == before
