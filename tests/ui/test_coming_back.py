"""What was typed is there after Esc, and a key that went nowhere stops the next Enter."""

import pytest


@pytest.mark.parametrize(
    ("first", "again", "text"),
    [
        ("2s☰2Cup⏎Rope", "s☰2", "Rope"),
        ("b⏎⇥1⏎2⇥old debt⎋", "b⏎", "old debt"),
        ("/mill", "/", "mill"),
        ("jwolf", "j", "wolf"),
    ],
)
async def test_what_was_typed_is_there_again(dashboard, first, again, text):
    async with dashboard() as gm:
        await gm.press(first)
        await gm.press("⎋")
        assert text not in gm.text
        await gm.press(again)
        assert text in gm.text


async def test_a_form_is_clean_after_its_commit(table, dashboard):
    async with dashboard() as gm:
        await gm.press("2s☰2Cup⏎Rope⎋")
        await gm.press("s☰2⏎Pot⏎")
    assert [item["name"] for item in table["Lada.items"]] == ["Cup", "Rope", "Pot"]


async def test_the_first_arrow_in_the_history_is_on_the_newest_match(table, dashboard):
    table.do("hit 2 3; hit 2 4")
    async with dashboard() as gm:
        await gm.press("jtakes")
        await gm.press("↓u")
        await gm.press("⏎")
    assert table["Lada.hp"] == 13


@pytest.mark.parametrize(
    ("script", "keys"),
    [("hit 1 1", "что⏎"), ("hit 1 1", "эт о⏎"), ("journey 1 days=3 8 pick=quiet", "y1⏎")],
)
async def test_enter_waits_after_a_key_that_went_nowhere(table, dashboard, script, keys):
    table.do(script)
    before = table.view
    async with dashboard() as gm:
        await gm.press(keys)
        assert "went nowhere" in gm.text
    assert table.view == before


async def test_undo_acts_over_a_window(table, dashboard):
    table.do("hit 2 3")
    async with dashboard() as gm:
        await gm.press(":recap⏎")
        await gm.press("↶")
        assert "16/16" in gm.text


async def test_a_picks_correction_has_only_its_own_moves_figures(table, dashboard):
    table.do("foe add Ogre hp=30; fight 1 ogre 11; pick push damage=4 counter=1")
    async with dashboard() as gm:
        await gm.press("j↓z")
        await gm.press("6⏎")
    assert table["Ogre.hp"] == 24
