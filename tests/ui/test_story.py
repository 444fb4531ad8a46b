"""A line of story, Tonight and rewording a recap, by keys."""

import pytest

from tests.content.test_story import play_the_evening, recap
from tests.phones.sending import is_told, suggest_move
from tests.phones.serving import fetch, hosting, until
from tests.playing import program
from tests.ui.driving import SMALL, driving


@pytest.mark.parametrize(
    "script",
    [
        "defy 1 mind 2",
        "journey 2 days=1 to=Mill 2; arrive",
        "foe add Rat hp=1; fight 1 rat 7 counter=0",
    ],
)
@pytest.mark.parametrize("key", ["'", '"'])
async def test_a_line_costs_one_key_and_the_desk_is_as_it_was(table, dashboard, script, key):
    async with dashboard() as gm:
        await gm.press("".join(f":{typed}⏎" for typed in script.split("; ")))
        before = gm.words_in("desk")
        await gm.press(f"{key}It rained⏎")
        assert gm.words_in("desk") == before
    assert "It rained." in recap()


async def test_a_line_leaves_a_waiting_pick_open(table, dashboard):
    async with dashboard() as gm:
        await gm.press(":fight 1 12 damage=1⏎'A great blow⏎1")
    assert (table["Dobrynya.waiting"], "A great blow." in recap()) == ([], True)


async def test_the_end_offers_big_moments_and_wishes(table, dashboard):
    table.do("foe add Ogre hp=1; kill ogre; feast 1:10; story «Songs»; foe add Rat hp=1; kill rat")
    async with dashboard(size=SMALL) as gm:
        await gm.press("e☰1")
        assert "feast" not in gm.words_in("desk").partition("story yet")[2]
        await gm.click("The party faced Ogre")
        await gm.press("It wept⏎")
        await gm.click("Wishes for next time")
        await gm.press("Dragons⇥Quiet⏎")
    assert "faced Ogre. It wept. Ogre fell." in recap()
    assert "Dobrynya: Dragons\n  • Lada: Quiet" in program("tonight", "test").stdout


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_a_campaign_opens_on_tonight_and_it_is_whole_on_a_small_screen(empty, language):
    play_the_evening(empty, language)
    empty.do(
        "; ".join(
            f"note Hush{n}; scene add S{n}; clock add C{n}; wish {n % 4 + 1} W" for n in range(9)
        )
    )
    async with driving(empty, SMALL, language) as gm:
        for keys in ("", "⏎" + "↓" * 9):
            await gm.press(keys)
            names = (
                "party",
                "owed",
                "fronts",
                "scenes",
                "secrets",
                "drives",
                "wishes",
                "spotlight",
            )
            assert [n for n in names if gm.app.t(f"ui.tonight.section.{n}") not in gm.text] == []
        await gm.press("⎋1d3⏎")
    assert empty["heroes"].popitem()[1]["hp"] == 1
    assert empty.state.heroes[0].hp == 15


async def test_a_secret_is_told_or_dropped_with_one_key_and_a_gap_opens_its_form(table, dashboard):
    table.do("note Third; note Second; note First")
    async with dashboard(size=SMALL) as gm:
        await gm.press("!" + "↓" * 4)
        assert "tell it" in gm.text
        await gm.press("⏎-")
        assert ("First" in recap(), "Second" in gm.words_in("desk")) == (True, False)
        await gm.press("↑↑⏎Flood⏎")
        assert "Flood 0/6" in gm.words_in("desk")
        assert "Third" in gm.words_in("desk")


@pytest.mark.parametrize("roll", ["defy 1 mind 2", "assess 1 9"])
async def test_an_untold_secret_is_offered_on_a_miss_and_on_assess(table, dashboard, roll):
    table.do(f"at all Mill; note «The mill is cursed»; note «Elsewhere»; {roll}")
    async with dashboard() as gm:
        await gm.click("Tell a secret")
        assert "cursed" not in recap()
        await gm.press("⏎")
    assert "The mill is cursed." in recap()


async def test_a_recap_is_reworded_and_a_draft_of_it_outlasts_a_quit(table, dashboard):
    table.do("foe add Rat hp=1; kill rat")
    async with dashboard() as gm:
        await gm.press(":recap⏎ 4⎋")
        assert not len(table.state.pages)
        await gm.press(" 4 Then tea.")
    table.reopen()
    async with driving(table) as gm:
        await gm.press("y⇩:recap⏎")
        assert ("Then tea." in gm.text, "Rat fell." in gm.text) == (True, True)
        await gm.press(" 5")
        await until(gm, lambda: "Saved as" in gm.text)
        assert "Then tea." in (table.folder / "chronicle.html").read_text("utf-8")
        await gm.press(" 6")
        assert "Then tea." not in gm.text


async def test_a_player_sends_a_line_and_reads_the_chronicle(table):
    table.do("note Hush")
    async with hosting(table) as gm:
        await suggest_move(gm, "Lada", "story", text="I sang")
        assert "I sang" not in recap()
        await gm.press("y⏎")
        await is_told(gm, "Lada", "A line of story: accepted")
        book = fetch(f"{gm.link('Lada')}/chronicle").text
        assert ("Lada: “I sang”" in book, "Hush" in book) == (True, False)
