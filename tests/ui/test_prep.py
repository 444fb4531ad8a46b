"""Help on a miss, scenes, fronts, tables and playbook moves, by keys."""

import pytest

from gm_console.rules.notebook.notes import notes_at_hand
from gm_console.ui.requests import Do
from tests.ui.driving import LARGE, SMALL

DEN = 'scene add Den "It is [dark]" secrets=Hush at=Cave silver=6; foe add Imp hp=5 scene=den'
FLOOD = "clock add Flood steps=Ford every=2"


def suggested(gm):
    offers = gm.app.dashboard.dispatcher.desk.form.offers()
    return [each.click.commands[0].verb for each in offers if isinstance(each.click, Do)]


@pytest.mark.parametrize(
    ("script", "verbs"),
    [
        ("defy 2 mind 3", ["injure", "supplies", "draw"]),
        ("defy 2 mind 8", []),
        ("defy 2 mind 3; amend fate +2", []),
        ("defy 2 mind 3; note Later", []),
        ("supplies 2 -6; defy 2 fate 3", ["draw"]),
        (f"{FLOOD}; parley 2 2,1", ["tick", "silver", "draw"]),
        (
            f"{DEN}; at all Cave; foe add wolf; fight 1 wolf 2",
            ["foe move", "foe move", "hit", "scene start"],
        ),
        ("hero add Foma; hit 4 99; breath 4 2", []),
    ],
)
async def test_a_miss_suggests_what_fits(table, dashboard, script, verbs):
    table.do(script)
    async with dashboard() as gm:
        assert suggested(gm) == verbs
        assert ("not the game's" in gm.text) == bool(verbs)


@pytest.mark.parametrize("size", [LARGE, SMALL])
@pytest.mark.parametrize(
    ("keys", "table_name"),
    [
        (":journey 2 days=3 5 pick=quiet twist=place⏎", "On the road"),
        ("w2⏎", "On the road"),
        (":feast 1:10⏎:pick all info⏎", "Feast troubles"),
    ],
)
async def test_a_twist_a_failed_watch_and_a_feast_do_too(table, dashboard, size, keys, table_name):
    async with dashboard(size=size) as gm:
        await gm.press(keys)
        assert f"from “{table_name}”" in gm.words_in("desk")
        await gm.press("☰1")
        assert table["last_draw.text"][:20] in gm.words_in("desk")


async def test_a_suggestion_is_a_digit_of_the_menu_or_an_f_key(table, dashboard):
    table.do("foe add Imp hp=5 damage=4; defy 2 mind 2")
    async with dashboard() as gm:
        assert "␣1 The foe strikes · Imp → Lada, 4" in gm.words_in("desk")
        await gm.press("☰1")
        assert table["Lada.hp"] == 12
        await gm.press("u⏎⑨")
        assert (table["Lada.hp"], table["Lada.items"]) == (16, [])
        assert table["last_draw.table"] == "Complications"


async def test_a_pack_replaces_the_gm_moves(table, dashboard, tmp_path):
    (file := tmp_path / "a.toml").write_text('[[gm_moves]]\nname="Soak"\ndoes="mark"\nmark="wet"')
    table.do(f'pack "{file}"; defy 2 mind 2')
    async with dashboard() as gm:
        assert suggested(gm) == ["mark"]
        assert "from your pack" in gm.text
        await gm.press("☰1")
        assert "wet" in gm.words_in("party")


@pytest.mark.parametrize("size", [LARGE, SMALL])
async def test_a_scene_from_its_place_to_its_loot(table, dashboard, size):
    table.do(f"{DEN}; {FLOOD}; at all Inn; road Inn Cave days=2")
    async with dashboard(size=size) as gm:
        await gm.press("tCave")
        assert "In 2 days: Flood — Ford Prepared at Cave: Den" in gm.words_in("desk")
        await gm.press("11⏎1:arrive⏎☰1")
        assert "It is [dark] ┃ Secrets: Hush" in gm.words_in("desk")
        await gm.press(":hit imp 5⏎:heal 1 1⏎☰1")
        assert table["Lada.silver"] == 11
        await gm.press("⑥⑧")
        assert (table["Lada.silver"], table["foes"]) == (11, {})


@pytest.mark.parametrize("keys", ["o☰9", "o☰2p⏎"])
async def test_any_scene_starts_in_five_keys(table, dashboard, keys):
    table.do(f"{DEN}; scene add «The pit»; foe add wolf scene=pit")
    async with dashboard() as gm:
        await gm.press(keys)
        assert list(table["foes"]) == ["Wolf"]


async def test_a_scene_is_prepared_by_keys_and_its_foe_shows_its_ways(table, dashboard):
    async with dashboard() as gm:
        await gm.press("o☰2☰1Trap⇥Hush⏎☰2Mavka⇥⇥11⇥⇥⇥⇥⇥Sings⏎☰3 now⏎⏎")
        assert table["foes"] == {}
        await gm.press("⏎:mark mavka wet⏎↑")
        assert "Mavka: wet · Sings" in gm.words_in("desk")
        assert "Scene: Trap │ Hush now" in gm.words_in("desk")


async def test_a_front_shows_its_next_step_and_ticks_in_five_keys(table, dashboard):
    table.do(f"clock add Thaw; {FLOOD}")
    async with dashboard() as gm:
        assert "Flood (secret) → Ford (2 d)" in gm.words_in("notes")
        await gm.press("n☰2f⏎")
        assert table["clocks.Flood.step"] == "Ford"


async def test_a_result_becomes_something_with_one_key(table, dashboard):
    async with dashboard() as gm:
        await gm.press("2*rum1⏎☰1roads2⏎☰3finds6⏎☰4finds4⏎☰4names⏎☰2☰5")
        assert notes_at_hand(table.state)[0].secret
        assert table["places.The Idle Mill.hidden"]
        assert [(item["name"], item["price"]) for item in table["Lada.items"]] == [
            ("An amber comb", 14)
        ]
        assert table["Dobrynya.silver"] > 30
        assert table["Dobrynya.supplies"] > 4
        assert next(iter(table["npcs"])) == table["last_draw.text"]
        assert len(table["npcs"]) == 2


async def test_names_follow_the_language(table, dashboard):
    async with dashboard() as gm:
        await gm.press(":language⏎*☰5")
        assert not next(iter(table["npcs"])).isascii()


async def test_a_playbook_move_is_written_shown_and_paid_for(table, dashboard):
    table.do("counter 2 Songs +2; xp 1 +10")
    async with dashboard() as gm:
        await gm.press("2:move add⏎Lull⇥Sing low⇥h⇥So⇥They sleep⏎")
        await gm.press("⎋v")
        assert "Lull (Heart, Songs −1) Sing low 10+ They sleep" in gm.words_in("desk")
        await gm.press("⎋mlu9⏎")
        assert table["Lada.counters.Songs"] == 1
        assert "They sleep" in gm.words_in("desk")
        await gm.press(":levelup⏎")
        assert "Sing low" in gm.words_in("desk")
        await gm.press("⎋klull")
        assert "Sing low" in gm.text


async def test_the_spotlight_is_marked_and_shared_out(table, dashboard):
    table.do("recall 1 8; recall 1 8; recall 3 8; recall 1 8")
    async with dashboard(size=SMALL) as gm:
        assert "Lada◦" in gm.text
        assert gm.text.count("◦") == 1
        await gm.press("e")
        assert "Dobrynya 3 (75%), Lada 0 (0%), Ёж 1 (25%)" in gm.words_in("desk")


async def test_neither_a_complication_nor_a_scenes_loot_is_lost_to_the_next_key(table, dashboard):
    table.do(f"{DEN}; scene start den; kill imp")
    async with dashboard() as gm:
        await gm.press("☰3☰1")
        assert (table["Lada.silver"], table["foes"]) == (11, {})
        await gm.press(":defy 2 mind 2⏎☰3☰4")
        assert table["last_draw.table"] == "Complications"
        assert not any(hero["items"] for hero in table["heroes"].values())


async def test_a_miss_in_a_fight_does_not_crowd_the_travel_tab(table, dashboard):
    table.do("journey 2 days=4 8 pick=quiet; defy 2 mind 2")
    async with dashboard() as gm:
        assert suggested(gm)
        await gm.press("t")
        assert not suggested(gm)


async def test_a_scenes_loot_is_for_those_who_are_there(table, dashboard):
    table.do(f"{DEN}; at 1,2 Mill; at 3 Cave; scene start den; kill imp")
    async with dashboard() as gm:
        assert "→ Ёж" in gm.words_in("desk")
        await gm.press("☰1")
        assert (table["Ёж.silver"], table["Lada.silver"]) == (10, 9)


async def test_a_feasts_contacts_keep_their_key_and_leave_its_trouble_on_offer(table, dashboard):
    table.do("feast 1:10; pick all contact")
    async with dashboard() as gm:
        await gm.press("f☰4☰4")
        assert (len(table["npcs"]), suggested(gm)[0]) == (2, "draw")


async def test_a_sentence_made_a_person_gets_a_name(table, dashboard):
    async with dashboard() as gm:
        await gm.press("*rum1⏎☰2")
        (name,) = table["npcs"]
        assert name not in table["last_draw.text"]


async def test_trouble_is_still_offered_after_the_other_guests_have_picked(table, dashboard):
    table.do("feast 1:10; pick 1 info; pick 2,3 safe")
    async with dashboard() as gm:
        assert "draw" in suggested(gm)
