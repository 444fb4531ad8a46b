"""Forms say who will see what they make, and one page shows all that players know."""

import pytest

from gm_console.rules.core.cards import card_of
from gm_console.storage.drafts import Draft
from tests.content.test_vaults import texts
from tests.playing import all_that_players_get
from tests.ui.driving import LARGE, SMALL


@pytest.mark.parametrize("size", [LARGE, SMALL])
@pytest.mark.parametrize(
    ("verb", "keys"),
    [
        ("note", "Xyzzy"),
        ("clock add", "Xyzzy"),
        ("write", "Xyzzy"),
        ("npc add", "Xyzzy"),
        ("community add", "Xyzzy"),
        ("place add", "Xyzzy"),
        ("page add", "Xyzzy"),
        ("road", "Xyzzy⇥Ford⇥2"),
    ],
)
async def test_a_form_says_who_sees_it_and_one_key_shares_it(table, dashboard, size, verb, keys):
    async with dashboard(size=size) as gm:
        await gm.press(f":{verb}⏎{keys}")
        assert "^t Only you see this" in gm.text
        await gm.press("⏎")
        assert ("Xyzzy" in gm.text, "Xyzzy" in all_that_players_get(table)) == (True, False)
        await gm.press(f"⎋⎋:undo⏎:{verb}⏎{keys}⌃")
        assert "Only you see this" not in gm.text
        await gm.press("⏎")
        assert "Xyzzy" in all_that_players_get(table)


async def test_a_word_that_runs_over_into_that_cell_shares_nothing(table, dashboard):
    async with dashboard() as gm:
        await gm.press("nXyzzy⇥players⏎⏎")
        assert "(secret) Xyzzy" in gm.words_in("notes")


async def test_an_npc_made_on_the_spot_is_met_in_the_same_step(table, dashboard):
    async with dashboard() as gm:
        await gm.press("*⌃☰5☰5")
        assert [npc["hidden"] for npc in table["npcs"].values()] == [False, True]
        assert f"Met: {next(iter(table['npcs']))}." in all_that_players_get(table)


@pytest.mark.parametrize(("size", "language"), [(LARGE, "en"), (SMALL, "ru")])
async def test_one_page_hides_all_that_players_know(table, dashboard, size, language):
    table.do("""
        note «Xyzzy old» public; at all Xyzzyford; npc add Xyzzyman met; page add Xyzzypage known
        write 1 «Xyzzy text» public; clock add Xyzzyclock public; foe add Xyzzyfoe hp=3
        npc add Plugh; note Plugh; write 1 Plugh
    """)
    table.do(";".join(f"note Filler {n}" for n in range(20)))
    async with dashboard(size=size, language=language) as gm:
        await gm.press(":known⏎")
        assert ("Xyzzyfoe" in gm.words_in("desk"), "Plugh" in gm.words_in("desk")) == (True, False)
        await gm.press("↓" + "⏎⏎" * 7)
        assert "Xyzzy" not in all_that_players_get(table)


async def test_that_page_is_searched_by_typing(table, dashboard):
    table.do("npc add Elder known; npc add Hag known")
    async with dashboard() as gm:
        await gm.press(":known⏎↓hag↓⏎")
        assert [npc["hidden"] for npc in table["npcs"].values()] == [False, True]


@pytest.mark.parametrize("is_from_before", [False, True])
async def test_a_kept_draft_and_later_text_both_stay(table, dashboard, is_from_before):
    table.do("write 1 Before")
    hero = table.state.heroes[0]
    keys = [each.key for each in card_of(table.state, hero).secret]
    replaces = {} if is_from_before else {"secret": keys}
    draft = Draft(id=hero.id, name="", texts={"secret": "Before, and more"}, replaces=replaces)
    table.campaign.drafts.keep(draft)
    table.do("write 1 Meanwhile")
    async with dashboard() as gm:
        await gm.press("y⇩")
        assert texts(table, "Dobrynya")[1] == "Before, and more\n\nMeanwhile"


async def test_a_lurking_foes_blow_on_a_miss_reveals_them(table, dashboard):
    table.do("foe add Creeper hp=9 hidden; defy 1 mind 2")
    async with dashboard() as gm:
        assert "(hidden)" in gm.words_in("foes")
        await gm.press("☰1")
        assert table["Creeper.hidden"] is False


@pytest.mark.parametrize("size", [LARGE, SMALL])
async def test_armour_goes_back_on_in_one_key_after_a_strong_watch(table, dashboard, size):
    async with dashboard(size=size) as gm:
        await gm.press("w12⏎")
        assert table["Dobrynya.armor"] == 0
        await gm.press("☰1")
        assert (table["Dobrynya.armor"], table["Ёж.armor"]) == (2, 1)


async def test_one_who_stayed_is_offered_the_days_that_passed(table, dashboard):
    table.do("at all Mill; hit 2 9; journey 1 days=3 party=1 to=Mill 2; arrive")
    async with dashboard() as gm:
        assert "Recover for 3 days of waiting" in gm.words_in("desk")
        await gm.press("☰1")
        assert (table["Lada.hp"], table["calendar.day"]) == (16, 4)


async def test_a_fight_is_not_aimed_at_a_lurking_foe_unasked(table, dashboard):
    table.do("foe add Xyzzy hp=9 hidden; foe add Rat hp=9")
    async with dashboard() as gm:
        await gm.press("1mf2⏎")
    assert table["last_roll.move"] == "fight"
    assert "Xyzzy" not in all_that_players_get(table)
