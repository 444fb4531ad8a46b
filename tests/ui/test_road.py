"""The road by keys, and the map."""

import random
import re
from itertools import combinations

import pytest

from gm_console.rules.road.places import AddRoad
from gm_console.ui.drawing.map.picture import MapPicture
from tests.ui.driving import LARGE, SMALL

MAP = "road Mill Ford days=1; road Ford Town days=2 spirit=1; at all mill"
ON_THE_WAY = f"{MAP}; set all hp=1; journey 2 to=town 2"
SPLIT = "set all hp=1; journey 2 days=4 party=1,2 2"

PLAYS = {
    "a name and the dice": (
        MAP,
        "tto2⏎",
        {"journey.to": "Town", "journey.days": 3, "last_roll.dice": 2},
    ),
    "a new name and its days": (MAP, "tCairn4⇥⇥2⏎", {"journey.to": "Cairn", "journey.days": 4}),
    "another goal, on coming back": (MAP, "tfo⎋tto2⏎", {"journey.to": "Town", "journey.days": 3}),
    "from the map": (MAP, "lto⏎2⏎", {"journey.to": "Town", "journey.days": 3}),
    "a letter and a number": ("road A1 B2 days=4; at all A1", "tb2⇥⇥⇥2⏎", {"journey.to": "B2"}),
    "a road by its names and days": (MAP, "l 1Cairn4⏎", {"places.Cairn.roads.Mill.days": 4}),
    "a date with no Tab": ("", ":date⏎28nov⏎", {"calendar.date": {"day": 28, "month": 11}}),
    "two split off": (
        ON_THE_WAY,
        "t 713⏎",
        {"Dobrynya.place": "Ford", "Ёж.place": "Ford", "Lada.place": None},
    ),
    "one key shares": ("", "t3☰1", {"Ёж.supplies": 3, "journey": None}),
    "one buys for the way": (
        "",
        "t5☰2☰2",
        {"Ёж.supplies": 5, "Ёж.silver": 0, "Dobrynya.silver": 29},
    ),
    "one for the way back too, pooled, and the form goes on": (
        "",
        "t4☰32⏎",
        {"Ёж.supplies": 4, "journey.days": 4},
    ),
    "a quiet day and night in two": (
        ON_THE_WAY,
        "t⏎",
        {"journey.day": 2, "Lada.hp": 16, "camp": None},
    ),
    "and again": (ON_THE_WAY, "t⏎t⏎t⏎", {"Lada.place": "Town", "calendar.day": 4}),
    "a dangerous night in five": (
        f"{ON_THE_WAY}; watches 3",
        "tw10⏎",
        {"last_roll.hero": "Ёж", "last_roll.dice": 10, "camp.dangerous": True},
    ),
    "whose roll takes Fate": (
        f"{ON_THE_WAY}; watches 2",
        "w5⏎x⏎",
        {"last_roll.total": 8, "camp.watchers": ["Lada"]},
    ),
    "and is one undo": (f"{ON_THE_WAY}; watches 2", "w5⏎u⏎", {"camp": None}),
    "on to morning": (
        f"{ON_THE_WAY}; watches 1,2,3",
        "w11⏎c⏎",
        {"journey.day": 2, "Dobrynya.hp": 22, "Lada.hp": 15},
    ),
    "a night is not slept twice": (
        f"{ON_THE_WAY}; camp; break; hit 2 9",
        "t⏎",
        {"journey.day": 2, "Lada.hp": 7},
    ),
    "standing watches by seat": ("", "/watches⏎31⏎", {"watches": ["Ёж", "Dobrynya"]}),
    "those at home pay for no camp": (
        SPLIT,
        "3c⏎⏎⏎",
        {"Ёж.supplies": 1, "Ёж.hp": 1, "journey.day": 2},
    ),
    "they set out too": (SPLIT, "t☰82⇥⇥2⏎", {"Ёж.journey.days": 2, "journey.days": 4}),
    "one group's morning is the other's": (
        f"{SPLIT}; journey 3 days=3 2; camp party=1,2",
        "c⏎",
        {"Ёж.hp": 21, "calendar.day": 2},
    ),
    "a beast's day is up": ("shift 3 wolf; day 2", "y9⏎", {"last_roll.move": "humanity"}),
}


@pytest.mark.parametrize("play", PLAYS)
async def test_play(table, dashboard, play):
    size, language = ((SMALL, "ru"), (LARGE, "en"))[list(PLAYS).index(play) % 2]
    setup, keys, expected = PLAYS[play]
    if setup:
        table.do(setup)
    async with dashboard(size=size, language=language) as gm:
        await gm.press(keys)
        assert table.values(expected) == expected, gm.text


async def test_the_form_shows_the_way_the_food_and_what_falls_due(table, dashboard):
    table.do(f"{MAP}; remind 2 Ferry")
    async with dashboard() as gm:
        await gm.press("tto")
        desk = gm.words_in("desk")
    assert "→ Ford → Town: 3 days Spirit Paths: 2 days" in desk
    assert "Dobrynya [✓] 4 ✓ 4/9 ✗ day 5 6/9" in desk
    assert "Ёж [✓] 1 ✗ day 2 3/10 ✗ day 2 6/10" in desk
    assert "^o2 Buy for 3 d: 2 s ^o3 Buy for 6 d: 7 s, pooled In 2 days: Ferry" in desk


async def test_a_word_after_the_days_leaves_the_goal_alone(dashboard):
    async with dashboard() as gm:
        await gm.press("tCairn4 days")
        assert "To Cairn" in gm.words_in("desk")
        assert "Days 4" in gm.words_in("desk")


async def test_the_screen_says_when_and_where(table, dashboard):
    table.do(
        f"{MAP}; date 1 may; weather Sleet; journey 2 to=town party=1,2 2;"
        "watches all; camp dangerous"
    )
    async with dashboard(size=SMALL) as gm:
        assert "day 1, 1 May, sleet · 2 groups" in gm.lines[0]
        party = gm.words_in("party")
        assert (
            party.index("day 1 of 3 · in camp")
            < party.index("Lada")
            < party.index("Mill")
            < party.index("Ёж")
        )
        assert "│Dobrynya ✓ │Lada ✓ │" in gm.words_in("desk")


async def test_goods_are_listed_with_their_prices(dashboard):
    async with dashboard() as gm:
        await gm.press(":buy⏎")
        assert "Sword 30 s" in gm.words_in("desk")


def lay_roads(table, count, more):
    """Places strewn over a plain, each joined to an earlier one nearby, and `more` short roads."""
    chance = random.Random(count)
    spots = [complex(chance.random(), chance.random()) for _ in range(count)]
    pairs = sorted(combinations(range(count), 2), key=lambda p: abs(spots[p[0]] - spots[p[1]]))
    roads = {next(pair for pair in pairs if pair[1] == place) for place in range(1, count)}
    roads |= set([pair for pair in pairs if pair not in roads][:more])
    names = [f"Селище {number}" for number in range(count)]
    table.campaign.do(
        *(AddRoad(first=names[a], second=names[b], days=1 + b % 12) for a, b in sorted(roads))
    )
    table.do("at all «Селище 0»")
    return names, roads


async def test_fifteen_places_and_all_their_roads_fit_a_small_screen(table, dashboard):
    names, roads = lay_roads(table, 15, more=6)
    async with dashboard(size=SMALL) as gm:
        await gm.press("l")
        drawn = "\n".join(gm.lines[:19])
    assert [name for name in names if not re.search(rf"[•◉]{name}\b", drawn)] == []
    picture = MapPicture(table.state, table.state.places[0].id, [], (76, 18))
    assert sum(bool(path) for _, path in picture._paths.values()) == len(roads)


async def test_three_hundred_are_found_by_name_and_by_arrows(table, dashboard):
    lay_roads(table, 300, more=150)
    async with dashboard(size=SMALL) as gm:
        await gm.press("l")
        first = set(re.findall(r"Селище \d+", gm.text))
        await gm.press("→→→→→→↓↓↓↓↓↓")
        assert set(re.findall(r"Селище \d+", gm.text)) - first
        await gm.press("селище 299")
        assert re.search(r"Селище 299 · from Селище 0: \d+ days", gm.text)


@pytest.mark.parametrize("size", [(40, 12), (20, 8), (200, 60)])
async def test_the_map_stands_any_size_and_any_name(table, dashboard, size):
    async with dashboard(size=size) as gm:
        await gm.press("l⇥↑x⏎⎋")
        table.do('journey 2 days=12 from="[/] 漢字漢字漢字漢字漢字漢字漢字" to=[b] party=2 2')
        await gm.press("l⇥→↓⇥")
        assert gm.app.crash is None
        assert "[b]" in gm.text or "[/]" in gm.text


async def test_enter_says_what_the_button_under_the_cursor_does(table, dashboard):
    table.do(ON_THE_WAY)
    async with dashboard() as gm:
        await gm.press("t→→")
        desk = gm.words_in("desk")
    assert ("Enter · +1 day" in desk, "takes 4 days (was 3)" in desk, "dawns" in desk) == (
        True,
        True,
        False,
    )


@pytest.mark.parametrize("size", [LARGE, SMALL])
async def test_the_dead_hand_on_their_goods_and_a_new_hero_joins_on_the_road(
    table, dashboard, size
):
    table.do("journey 2 days=4 10 pick=quiet; item add 3 Bow; kill 3")
    async with dashboard(size=size) as gm:
        await gm.press("☰12⏎")
        assert (table["Ёж.items"], table["Lada.items"][0]["name"]) == ([], "Bow"), gm.text
        await gm.press("⎋+Foma⏎☰1")
        assert table["Foma.journey"] == table["Lada.journey"] is not None


async def test_a_new_hero_may_join_either_half_of_the_party(table, dashboard):
    table.do("at all Ford; journey 2 days=4 party=1,2 10 pick=quiet; hero add Foma; hero add Gleb")
    table.do("at foma,gleb Ford; at 3 Mill; hero add Ilya")
    async with dashboard() as gm:
        await gm.press("☰2")
        assert table["Ilya.place"] == "Mill"


async def test_one_digit_splits_the_party_and_joins_it_again(table, dashboard):
    table.do("journey 2 days=4 10 pick=quiet")
    async with dashboard() as gm:
        await gm.press("t 73⏎")
        assert table["Ёж.journey"] is None
        await gm.press("⎋3t☰7⏎")
        assert table["Ёж.journey"] == table["Lada.journey"] is not None


async def test_letters_on_the_split_form_name_the_place(table, dashboard):
    table.do("journey 2 days=4 10 pick=quiet")
    async with dashboard() as gm:
        await gm.press("t 73Old hut⏎")
        assert [hero["place"] for hero in table["heroes"].values()] == [None, None, "Old hut"]
        await gm.press("⎋1t⏎3t")
        assert gm.app.dashboard.dispatcher.desk.page.entries.is_blank


async def test_the_way_back_counts_what_is_yet_to_be_eaten_from_the_bag(table, dashboard):
    table.do("at all Ford; supplies all +9; journey 2 days=4 to=Mill 10 pick=quiet; hero add Foma")
    table.do("follow foma; set all supplies=0; supplies foma +3")
    async with dashboard() as gm:
        for _ in range(3):
            await gm.press("⎋t")
            assert "needs 16 more rations" in gm.words_in("desk")
            await gm.press("⏎")


async def test_arriving_gives_the_keys_back(table, dashboard):
    table.do("journey 2 days=4 10 pick=quiet")
    async with dashboard() as gm:
        await gm.press("t⇥⇥⇥⇥⏎e")
        assert (table["journey"], gm.app.dashboard.dispatcher.desk.tab) == (None, "end")


async def test_a_new_hero_joins_the_camp_with_the_journey(table, dashboard):
    table.do("journey 2 days=4 10 pick=quiet; camp; hero add Foma")
    async with dashboard() as gm:
        await gm.press("☰1")
        assert "Foma" in table["camp.party"]
        assert table["Foma.journey"]


@pytest.mark.parametrize(("camp", "tab"), [("", ""), ("; camp", "c")])
async def test_a_hero_who_is_new_to_a_split_party_is_offered_the_other_group(
    table, dashboard, camp, tab
):
    table.do(f"journey 2 days=4 10 pick=quiet; leave 3 at=Ford{camp}; hero add Foma")
    async with dashboard() as gm:
        await gm.press(f"{tab}☰1")
        assert table["Foma.journey"] == table["Lada.journey"] is not None
        assert "␣1" not in gm.words_in("desk")


async def test_a_feast_starts_with_the_selected_heros_group(table, dashboard):
    table.do("at 1,2 Town; at 3 Ford")
    async with dashboard() as gm:
        await gm.press("2f⏎")
    assert [bool(hero["waiting"]) for hero in table["heroes"].values()] == [True, True, False]


async def test_a_hidden_goal_is_marked_and_a_nights_healing_is_told_in_brief(table, dashboard):
    table.do("place add Lair hidden; hit 1,2 9")
    async with dashboard() as gm:
        await gm.press("tL")
        assert "[Lair] hidden" in gm.words_in("desk")
        await gm.press("⎋:journey 2 days=3 10 pick=quiet⏎t")
        assert "→ Dobrynya 21→28, Lada 7→16 · Day 2 dawns" in gm.words_in("desk")


@pytest.mark.parametrize("size", [LARGE, SMALL])
async def test_the_camps_grid_is_in_view_after_a_missed_watch(table, dashboard, size):
    table.do("hero add Foma; foe add Wolf hp=7; watches 1,2,3,4; camp dangerous; watch 3 2")
    async with dashboard(size=size) as gm:
        await gm.press("c")
        assert "Morning comes" in gm.words_in("desk")


async def test_setting_out_clears_a_fight_that_is_over_but_not_a_captive(table, dashboard):
    table.do("foe add Wolf hp=1; foe add Thief hp=4; hit wolf 5; capture thief")
    async with dashboard() as gm:
        await gm.press("t2⇥4⏎")
        assert len(table.state.journeys) == 1
        assert [foe.name for foe in table.state.foes] == ["Wolf", "Thief"]
        await gm.press("⎋:undo⏎:flee thief⏎t2⇥4⏎")
        assert (len(table.state.journeys), table.state.foes) == (1, [])
        assert next(table.campaign.history()).verb == "journey"
        await gm.press("↶")
        assert (len(table.state.journeys), len(table.state.foes)) == (0, 2)


async def test_the_guide_is_the_wisest_of_those_who_go(table, dashboard):
    async with dashboard() as gm:
        await gm.press("t2")
        assert "Guide ‹ Lada ›" in gm.words_in("desk")
        await gm.click("✓", "desk", row="Lada ")
        assert "Guide ‹ Ёж ›" in gm.words_in("desk")


async def test_an_arrival_shows_the_place_of_those_who_arrived(table, dashboard):
    table.do("at 1 Ford; place add Mill; write mill «Flour everywhere»")
    table.do("scene add Reeds at=Ford; scene add Wheel at=Mill")
    async with dashboard() as gm:
        await gm.press("1:at 2 Mill⏎")
        desk = gm.words_in("desk")
    assert ("Flour everywhere" in desk, "Wheel" in desk, "Reeds" in desk) == (True, True, False)


async def test_a_scenes_secret_fills_the_spare_rows_and_stays_behind_at_its_place(table, dashboard):
    secret = " ".join(f"word{n}" for n in range(40))
    table.do(f'at all Ford; scene add Reeds at=Ford secrets="{secret}"; scene start reeds')
    table.do("assess 1 8")
    async with dashboard(size=(200, 50)) as gm:
        await gm.press("⎋")
        assert "word39" in gm.words_in("desk")
        await gm.press(":at all Mill⏎:heal 1 1⏎")
        assert "word0" not in gm.words_in("desk")


async def test_the_goods_of_the_dead_go_first_to_one_who_is_there(table, dashboard):
    table.do("at 1 Ford; at 2,3 Mill; item add 3 Bow; kill 3")
    async with dashboard() as gm:
        await gm.press("☰1⏎")
    assert table["Lada.items"][0]["name"] == "Bow"


async def test_when_both_halves_arrive_the_desk_stays_with_the_selected_hero(table, dashboard):
    table.do("place add Mill; write mill «Flour»; place add Ford; write ford «Reeds»")
    table.do("journey 1 to=Mill days=1 party=1,2 2; journey 3 to=Ford days=1 party=3 2")
    async with dashboard() as gm:
        await gm.press("3:day⏎⎋")
        desk = gm.words_in("desk")
    assert ("Reeds" in desk, "Flour" in desk) == (True, False)


async def test_another_groups_scene_names_its_place_and_waits_out_a_fight(table, dashboard):
    table.do("at 1,2 Ford; at 3 Mill; scene add Wheel at=Mill")
    async with dashboard() as gm:
        await gm.press("1")
        assert "Start “Wheel” · Mill" in gm.words_in("desk")
        await gm.press(":foe add Wolf hp=3⏎1")
        assert "Wheel" not in gm.words_in("desk")


async def test_a_second_escape_goes_back_to_the_moves(table, dashboard):
    async with dashboard() as gm:
        await gm.press("v⎋")
        assert "[Sheet]" in gm.text
        await gm.press("⎋")
        assert "[Moves]" in gm.text
