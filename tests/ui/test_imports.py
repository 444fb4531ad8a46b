"""Files brought in on the dashboard. All of them are invented."""

import pytest

from gm_console.ui.pages.zero.progress import ZeroEntries
from tests.content.test_vaults import vault
from tests.playing import Table
from tests.ui.driving import LARGE, SMALL

TABLES = "# Roofs d2\n- Thatch\n- Shingle\n# Wells d1\n- Dry\n# Advice\n- Be brief"


@pytest.mark.parametrize("size", [LARGE, SMALL])
async def test_notes_are_shown_before_they_are_taken_and_choices_are_kept(
    table, dashboard, tmp_path, size
):
    read = vault(tmp_path / "v", {"Cast/Anna.md": "", "Cast/Bell.md": "", "Junk.md": ""})
    async with dashboard(size=size) as gm:
        await gm.press(f":{read}⏎")
        assert "Pages 3" in gm.text
        assert table["pages"] == {}
        await gm.press("↓ ↓⇥n↓↓p⏎")
        for _ in range(2):
            assert (list(table["npcs"]), list(table["places"]), table["pages"]) == (
                ["Anna"],
                ["Bell"],
                {},
            )
            table.do(read)
    table.do("undo; undo; undo")
    assert table["npcs"] == table["places"] == {}


async def test_tables_are_ticked_taken_as_one_step_listed_and_removed(table, dashboard, tmp_path):
    (file := tmp_path / "kit.md").write_text(TABLES, "utf-8")

    def own():
        return [
            each.name["en"] for each in table.campaign.library().tables if "ru" not in each.name
        ]

    async with dashboard() as gm:
        await gm.press(f':pack "{file}"')
        await gm.press("⏎")
        assert "taken for advice" in gm.words_in("desk")
        await gm.press("↓↓ ↓ ⏎")
        assert own() == ["Roofs", "Advice"]
        await gm.press("*☰7↓⏎⏎⏎")
        assert own() == ["Roofs"]
    table.do("undo; undo")
    assert own() == []


async def test_tables_may_be_installed_for_every_campaign(table, dashboard, tmp_path):
    (file := tmp_path / "kit.md").write_text(TABLES, "utf-8")
    async with dashboard() as gm:
        await gm.press(f':pack "{file}"')
        await gm.press("⏎⇥ ⏎")
    assert Table(table.shelf, "Other").do("draw wells") == "Wells (1): Dry"


async def test_session_zero_offers_the_adventure_and_opens_its_title_page(table, dashboard):
    async with dashboard() as gm:
        await gm.press(":zero⏎")
        gm.app.dashboard.dispatcher.context.entries.of(ZeroEntries, "").stage = "summary"
        await gm.press("⎋:zero⏎☰1⏎")
        assert "about three evenings" in gm.text
    assert table["Lada.place"] == "Old Ladoga"


async def test_a_room_shows_its_words_and_offers_its_scene_even_between_games(table, dashboard):
    table.do("adventure; at all «Stone Door»; end")
    async with dashboard() as gm:
        await gm.press("⎋:at all Kennel⏎")
        assert "A low vault with a stone trough" in gm.words_in("desk")
        await gm.press(" 1⏎")
    assert len(table.state.foes) == 3


async def test_a_scene_and_a_secret_are_found_by_name_and_a_card_lists_them(table, dashboard):
    table.do("adventure")
    async with dashboard() as gm:
        await gm.press("/unasked guest")
        assert "cursed the wedding" in gm.text
        await gm.press("⎋/crier⏎")
        assert "A carter stands" in gm.words_in("desk")
        await gm.press("⎋/old ladoga⏎")
        assert "Prepared: The crier" in gm.words_in("desk")
