"""Session zero, and the page of a table's own rules."""

import pytest

from tests.ui.driving import LARGE, SMALL, driving

HEROES = [f"{kind}⏎{n}{n}{n}⏎{n}⏎" for kind, n in ((1, 1), (3, 2), (5, 3), (6, 1))]
PHRASE = "Owes me"


@pytest.mark.parametrize(("size", "language"), [(LARGE, "en"), (SMALL, "ru")])
async def test_four_heroes_and_twelve_relationships_take_at_most_ninety_keys(empty, size, language):
    keys = " 2" + "".join(HEROES) + "☰4" + f"{PHRASE}⏎" * 12 + "Glushni12oct⏎"
    async with driving(empty, size, language) as gm:
        await gm.press(keys)
        assert gm.app.t("ui.zero.all_done") in gm.text
        await gm.press("⏎⏎")
        assert gm.app.t("ui.zero.go_on") not in gm.text
    assert len(keys.replace(PHRASE, "").replace("Glushni", "")) + 2 <= 90
    heroes = list(empty["heroes"].values())
    assert [sorted(hero["stats"].values()) for hero in heroes] == [[-1, 0, 1, 2]] * 4
    assert all(hero["drive"] and hero["items"] and hero["load"] == "light" for hero in heroes)
    assert [sum(hero["bonds"].values()) for hero in heroes] == [4 + 2, 3 + 2, 3 + 2, 6 + 2]
    assert [bond.phrase for h in empty.state.heroes for bond in h.bonds].count(PHRASE) == 12
    assert (heroes[0]["place"], empty["calendar.date"]) == ("Glushni", {"day": 12, "month": 10})


async def test_every_step_can_be_typed_over(empty):
    async with driving(empty) as gm:
        await gm.press(
            ":zero⏎Bard⏎+1 -1 0 2⏎Sing at 3 feasts⏎Old Tom: taught me⏎shield, Pipe⏎Ditty⏎Sadko⏎"
        )
    expected = {
        "Sadko.archetype": "Bard",
        "Sadko.stats": {"daring": 1, "instinct": -1, "mind": 0, "heart": 2},
        "Sadko.drive": "Sing at 3 feasts",
        "Sadko.bonds": {"Old Tom": 2},
        "Sadko.armor": 1,
        "Sadko.moves": ["Ditty"],
    }
    assert empty.values(expected) == expected


async def test_stats_may_begin_with_a_digit_and_gear_is_counted(empty):
    async with driving(empty) as gm:
        await gm.press(":zero⏎Bard⏎2 1 0 -1⏎⏎⏎2 torches, 10 silver, rope x3⏎⏎Sadko⏎")
    assert empty["Sadko.stats"] == {"daring": 2, "instinct": 1, "mind": 0, "heart": -1}
    items = [(item.name.lower(), item.count) for item in empty.state.heroes[0].items]
    assert (items, empty["Sadko.silver"]) == ([("torches", 2), ("rope", 3)], 10)


async def test_a_space_in_a_text_cell_opens_no_menu(empty):
    async with driving(empty) as gm:
        await gm.press(":zero⏎☰3Ann⏎☰4Glushni⇥31 feb⏎")
        assert "That month has only 28" in gm.words_in("desk")


async def test_stats_are_shared_out_best_first_and_a_move_can_be_left(empty):
    async with driving(empty) as gm:
        await gm.press(" 21342☰1☰1☰11⏎Ann⏎")
    assert empty["Ann.stats"] == {"mind": 2, "heart": 1, "instinct": 0, "daring": -1}
    assert (empty["Ann.moves"], empty["Ann.drive"]) == (["Blood on the Shield", "Back to Back"], "")


async def test_it_survives_a_quit_and_ends_with_what_is_unfinished(empty):
    async with driving(empty) as gm:
        await gm.press(" 2☰3Ann⏎3⏎Find my")
    empty.reopen()
    async with driving(empty) as gm:
        await gm.press("y")
        assert "Find my" in gm.words_in("desk")
        await gm.press(" cat⏎☰3Bob⏎☰4☰4☰1")
        assert (
            "Ann: archetype stats drive past gear moves → Bob Bob: past gear → Ann"
            in gm.words_in("desk")
        )
    assert (empty["Ann.hp"], empty["Bob.drive"]) == (20, "Find my cat")


async def test_undo_brings_a_hero_back_to_their_last_step(empty):
    async with driving(empty) as gm:
        await gm.press(" 2" + HEROES[0] + "↶")
        assert (empty["heroes"], "step 7 of 7 · Warrior" in gm.text) == ({}, True)


async def test_a_dead_heros_player_goes_through_it_alone(table, dashboard):
    table.do("recall 1 7; kill 3")
    async with dashboard() as gm:
        await gm.click("A new hero, step by step")
        await gm.press(HEROES[1] + "a⏎b⏎c⏎d⏎")
        assert "Nothing is unfinished" in gm.text
    phrases = [[bond.phrase for bond in hero.bonds if not bond.past] for hero in table.state.heroes]
    assert phrases == [["c"], ["d"], [], ["a", "b"]]


async def test_the_reference_edits_the_move_on_show_and_settings_resets_it(table, dashboard):
    async with dashboard() as gm:
        await gm.press("krecall☰1")
        await gm.press("⌫" * 6 + "Brood⇥h⏎")
        assert "Brood Heart 0" in gm.words_in("desk")
        await gm.press("g")
        assert "Recall: Brood, Heart" in gm.words_in("desk")
        await gm.click("reset")
        await gm.press("⎋")
        assert "Recall Mind −1" in gm.words_in("desk")


@pytest.mark.parametrize("size", [LARGE, SMALL])
async def test_end_of_session_asks_the_tables_own_questions(table, dashboard, size):
    table.do("question drop foe; question drop changed; question add Lore «Any news?» shared")
    table.do("question add Oath «Did I keep one?»")
    async with dashboard(size=size) as gm:
        await gm.press("e")
        assert "Any news?" in gm.text
        await gm.press("ynf")
        assert "Dobrynya: Did I keep one?" in gm.text
        await gm.press("y☰1")
    assert table.values(["Dobrynya.xp", "Dobrynya.fate", "Lada.xp"]) == {
        "Dobrynya.xp": 1,
        "Dobrynya.fate": 3,
        "Lada.xp": 1,
    }


async def test_a_playbook_move_previews_its_effects_and_its_picks_are_digits(table, dashboard):
    table.do("hero add Mila archetype=bereginya; hero add Vesna archetype=witch; hit 2 9")
    async with dashboard() as gm:
        await gm.press("4mliving⇥l⇥12")
        assert "HP 7 → 14" in gm.words_in("desk")
        await gm.press("⏎5mturn12⏎13")
    assert (table["Lada.hp"], table["Vesna.waiting"], table["Vesna.counters.Charms"]) == (14, [], 1)


async def test_advantage_is_in_a_rolls_menu(table, dashboard):
    async with dashboard() as gm:
        await gm.press("2mr")
        assert "Advantage" not in gm.text
        await gm.press("☰91,4,6⏎")
    assert table["last_roll.dice"] == 10


async def test_level_up_offers_the_moves_with_their_text(table, dashboard):
    table.do("hero add Rat archetype=warrior xp=10")
    async with dashboard() as gm:
        await gm.press(":levelup⏎")
        assert "Hold the Gate (Daring) Bar a narrow way" in gm.words_in("desk")
