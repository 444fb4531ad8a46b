"""Editing text, selecting and scrolling it, and what is kept when a page is left."""

import pytest
from textual import events

from tests.content.test_vaults import texts
from tests.ui.driving import SMALL


async def named(gm, *names):
    for name in names:
        gm.app.post_message(events.Key(name, None))
    await gm.settle()


async def mouse(gm, event, text, plus=0):
    y, line = next((y, line) for y, line in reversed(list(enumerate(gm.lines))) if text in line)
    gm.app.post_message(event(None, line.index(text) + plus, y, 0, 0, 1, False, False, False))
    await gm.settle()


@pytest.mark.parametrize("opening", [":note ", "n", ":clock add⏎"], ids=["line", "prose", "name"])
async def test_words_are_moved_over_selected_and_clicked(table, dashboard, opening):
    async with dashboard() as gm:
        await gm.press(f"{opening}one two three")
        await named(gm, "ctrl+left", "left", "ctrl+shift+left")
        await gm.press("2")
        await gm.click("three", "footer" if opening == ":note " else "desk")
        await gm.press("and ⏎")
        assert "one 2 and three" in gm.words_in("notes")


async def test_undo_in_a_field_is_for_its_text(table, dashboard):
    table.do("hit 2 5")
    async with dashboard() as gm:
        await gm.press("nOops↶↶Kept⏎")
        assert (gm.words_in("notes"), table["Lada.hp"]) == ("• (secret) Kept", 11)


@pytest.mark.parametrize(("opening", "pane"), [("", "log"), ("/miller⏎", "desk")])
async def test_the_log_and_a_card_are_selected_and_copied(
    table, dashboard, monkeypatch, opening, pane
):
    monkeypatch.setattr("pyperclip.copy", (copied := []).append)
    table.do('npc add Miller; write miller "Owes the river a life"')
    async with dashboard() as gm:
        await gm.press(opening)
        text = "┃ Owes the river" if pane == "desk" else ": Owes the river"
        await mouse(gm, events.MouseDown, text, 7)
        await mouse(gm, events.MouseMove, text, 15)
        await mouse(gm, events.MouseUp, text, 15)
        await named(gm, "ctrl+c")
        assert (gm.app.screen, copied[0].strip()[:8]) == (gm.app.dashboard, "the rive")


async def test_the_log_scrolls_back_by_its_bar_and_an_action_brings_it_down(table, dashboard):
    table.do(";".join(f"silver 1 +{n}" for n in range(1, 9)))
    async with dashboard() as gm:
        log = gm.app.dashboard.panes.log.region
        assert gm.lines[log.bottom - 2].endswith("┃")
        for _ in range(2):
            await gm.click("│$", "log")
        assert gm.words_in("log").startswith("1 Dobrynya joins")
        assert gm.lines[log.y + 1].endswith("┃")
        await gm.press("2d5⏎")
        assert "Lada takes 5" in gm.words_in("log")


@pytest.mark.parametrize("opening", ["n", ":scene add⏎Den⇥", ":write⏎"])
async def test_a_paragraph_outlasts_esc_other_actions_and_the_program(table, dashboard, opening):
    async with dashboard(size=SMALL) as gm:
        await gm.press(f"{opening}Half a thought⎋2d5⏎")
    table.reopen()
    async with dashboard(size=SMALL) as gm:
        await gm.press(opening.replace("Den", ""))
        assert "Half a thought" in gm.words_in("desk")
        await gm.press("⏎⏎")
    assert table.campaign.drafts.forms() == []


async def test_esc_in_the_card_editor_keeps_the_text_and_saves_nothing(table, dashboard):
    async with dashboard() as gm:
        await gm.press("v→⏎⏎Half⎋")
        assert texts(table, "Dobrynya") == ("", "")
        await gm.press("⏎ and whole⇩")
        assert texts(table, "Dobrynya") == ("", "Half and whole")


async def test_what_was_ticked_for_one_hero_is_not_spent_for_another(table, dashboard):
    async with dashboard() as gm:
        await gm.press("1mr⇥⇥⇥⇥ ⎋2mr5⏎")
    assert (table["last_roll.hero"], table["Lada.fate"]) == ("Lada", 2)
