"""Allies, the end of a fight, the GM's notes beside a roll, and rooms, on the screen."""

import pytest

from tests.ui.driving import LARGE, SMALL

MILLER = """npc add Miller at=Mill; community add Cult; set miller wants="his son back"
write miller "He sank the ferry"; relate miller cult "Leads it"; bond 2 miller 2 "Fed me once"
"""
BARROW = """at all Barrow; road Barrow Mill days=2; place add Hall in=Barrow
place add Crypt in=Barrow; road Barrow Hall; road Hall Crypt
scene add Wight at=Crypt; foe add Upyr scene=wight"""


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_six_heroes_with_six_allies_all_show_on_a_small_screen(table, dashboard, language):
    table.do("hero add Foma; hero add Olga; hero add Gleb")
    table.do("; ".join(f"ally add Dog{seat} with={seat}" for seat in range(1, 7)))
    async with dashboard(size=SMALL, language=language) as gm:
        assert [name for name in [*table["heroes"], *table["allies"]] if name not in gm.text] == []


async def test_a_move_aimed_at_someone_shows_what_the_gm_wrote_of_them(table, dashboard):
    table.do(f"{MILLER}; assess 2 miller 10")
    async with dashboard() as gm:
        written = ("his son back", "He sank the ferry", "Leads it", "Fed me once")
        assert [each for each in written if each not in gm.words_in("desk")] == []


@pytest.mark.parametrize("size", [LARGE, SMALL])
async def test_a_scene_keeps_its_secrets_in_reach_until_it_is_cleared(table, dashboard, size):
    table.do("scene add Den secrets=Trapdoor; foe add Imp hp=9 scene=den; scene start den")
    table.do("recall 1 8; fight 1 imp 8 damage=1")
    async with dashboard(size=size) as gm:
        assert "Trapdoor" in gm.text
        await gm.press(":foe clear⏎")
        assert "Trapdoor" not in gm.text


@pytest.mark.parametrize("size", [LARGE, SMALL])
async def test_arriving_shows_who_is_here(table, dashboard, size):
    table.do("npc add Miller at=Mill; journey 2 days=1 to=Mill 8 pick=quiet; arrive")
    async with dashboard(size=size) as gm:
        assert "Here: Miller (unmet)" in gm.text


async def test_the_last_foe_out_brings_the_loot(table, dashboard):
    table.do("scene add Den silver=9; foe add Imp hp=9 count=2 scene=den; scene start den; kill i1")
    async with dashboard() as gm:
        await gm.press(" 51 1")
        assert table["Ёж.silver"] == 7


async def test_end_of_session_names_the_beaten_with_the_mightiest_first(table, dashboard):
    table.do("foe add Imp hp=2; foe add Ogre hp=30; fight 1 imp 6 damage=5; parley 2 ogre 10")
    table.do("yield ogre; foe clear")
    async with dashboard() as gm:
        await gm.press("e")
        assert "Ogre yielded (Lada); Imp fell (Dobrynya)" in gm.words_in("desk")


async def test_an_ally_is_offered_as_a_dead_heros_successor(table, dashboard):
    table.do("ally add Boy with=2; kill 2")
    async with dashboard() as gm:
        assert "Play on as Boy" in gm.words_in("desk")
        await gm.click("Play on as Boy")
        await gm.press("⏎")
        assert ("Boy" in table["heroes"], table["allies"]) == (True, {})


async def test_the_world_has_no_rooms_and_a_step_into_one_offers_its_scene(table, dashboard):
    table.do(BARROW)
    async with dashboard() as gm:
        await gm.press("l")
        assert ("Mill" in gm.text, "Crypt" in gm.text) == (True, False)
        await gm.press("⏎")
        assert "?Crypt" in gm.text
        await gm.press("cry⏎")
        assert (table["Lada.place"], "Start “Wight”" in gm.text) == ("Crypt", True)


async def test_the_options_on_a_miss_are_in_sight_on_a_crowded_small_screen(table, dashboard):
    table.do("hero add Foma; hero add Olga; hero add Gleb; ally add Dog with=1")
    table.do("scene add Den secrets=Trapdoor; foe add bandit count=3 scene=den; scene start den")
    async with dashboard(size=SMALL) as gm:
        await gm.press("1mf2⏎")
        assert "The foe strikes" in gm.text


@pytest.mark.parametrize(
    ("script", "keys", "expected"),
    [
        ("ally add Boy with=1; hit boy 9", " 1", {"allies.Boy.status": "alive"}),
        ("ally add Boy with=3 wage=2; day 7", " 1", {"Dobrynya.silver": 16, "Ёж.silver": 4}),
        ("ally add Boy with=1", ":watches⏎42⏎", {"watches": ["Boy", "Lada"]}),
        ("", ":ally⏎hound⏎", {"allies.Hound.forages": True}),
    ],
    ids=["spared", "paid by whoever can", "a shift by number", "a pack's forager"],
)
async def test_by_keys(table, dashboard, script, keys, expected):
    table.do(f"note Start; {script}")
    async with dashboard() as gm:
        await gm.press(keys)
        assert table.values(expected) == expected, gm.text


async def test_the_foes_form_offers_the_ways_out_of_a_fight(table, dashboard):
    table.do("foe add Thief hp=4")
    async with dashboard() as gm:
        await gm.press("o☰9")
        assert "2 Thief" not in gm.words_in("desk")
        await gm.press("1")
    assert table.state.foes[0].status == "yielded"


def test_an_ally_who_becomes_a_hero_keeps_their_armour_and_damage(table):
    table.do("ally add Gleb with=1 armor=2 damage=d8; hero add Gleb")
    assert (table["Gleb.armor"], table["Gleb.damage"]) == (2, "d8")
