"""Whatever a player decides or rolls, they can send, and the GM only accepts."""

import pytest

from tests.phones.sending import (
    answer_to,
    choice_of,
    is_told,
    moment,
    page_of,
    suggest,
    suggest_move,
)
from tests.phones.serving import hosting, until, view_of

SET_UP = """
    npc add Elder met; bond lada elder 2; ally add Hound with=lada hp=6; xp lada +10
    foe add Wolf hp=30 damage=1; item add lada Rope count=3
"""


def with_ids(table, filled):
    people = ("target", "receiver", "other", "who")
    return {k: table.state.named(v).id if k in people else v for k, v in filled.items()}


@pytest.mark.parametrize(
    ("verb", "filled", "expected"),
    [
        ("test", {"target": "Elder", "dice": 7}, {"Lada.bonds.Elder": 1}),
        ("parley", {"target": "Elder", "dice": 7, "pull": True}, {"last_roll.total": 9}),
        ("order", {"target": "Hound", "dice": 9}, {"last_roll.move": "order"}),
        ("watch", {"who": "Lada", "dice": 8}, {"Dobrynya.forward": -1}),
        ("forge", {"target": "Elder"}, {"Lada.bonds.Elder": 3}),
        ("bag", {"name": "Chalk"}, {"Lada.supplies": 5}),
        ("give", {"receiver": "Ёж", "item": "Rope", "count": 2, "silver": 3}, {"Ёж.silver": 7}),
        ("levelup", {"stat": "heart"}, {"Lada.level": 2, "Lada.stats.heart": 2}),
        ("bond", {"other": "Ёж", "points": 2, "relationship": "Kin"}, {"Lada.bonds.Ёж": 2}),
    ],
)
async def test_it_takes_two_keys(table, verb, filled, expected):
    table.do(SET_UP)
    async with hosting(table) as gm:
        await suggest_move(gm, "Lada", verb, **with_ids(table, filled))
        await gm.press("y⏎")
        assert table.values(expected) == expected
        await is_told(gm, "Lada", ": accepted")
        assert not gm.phones.waiting


async def test_what_the_heros_own_sheet_forbids_is_refused_on_the_phone(table):
    async with hosting(table) as gm:
        gift = {"kind": "move", "verb": "give", "turn": "1", "receiver": table.state.heroes[0].id}
        assert (
            answer_to(gm, "Lada", **gift, silver=99)["message"] == "Lada has 9 silver and needs 99."
        )
        assert answer_to(gm, "Lada", **gift, item="Crown")["result"] == "unfit"
        assert answer_to(gm, "Lada", **gift, silver="-1")["result"] == "unfit"


@pytest.mark.parametrize(
    ("supplies", "melee"), [(7, [(True, False)]), (12, [(False, True)]), (30, [])]
)
async def test_a_laden_heros_shot_has_no_hindrance(table, supplies, melee):
    table.do(f"supplies lada +{supplies}")
    async with hosting(table) as gm:
        (fight,) = (m for m in view_of(gm.link("Lada"))["sheet"]["moves"] if m["verb"] == "fight")
        assert [(w["hindered"], w["is_too_heavy"]) for w in fight["ways"]] == [
            *melee,
            (False, False),
        ]
        await suggest_move(gm, "Lada", "fight", ranged=True, dice=8, damage=2)
        await gm.press("y⏎")
        assert (table.state.last_roll.total, table.state.last_roll.hindered) == (8, False)


async def test_the_guide_is_asked_and_not_told_the_goal(table):
    async with hosting(table) as gm:
        await gm.press("t3Xyzzy")
        await is_told(gm, "Lada", "The GM asks: Perilous Journey")
        assert "Xyzzy" not in page_of(gm, "Lada")
        assert "The GM asks" not in page_of(gm, "Dobrynya")
        await suggest_move(gm, "Lada", "journey", dice=3)
        await gm.press("⏎")
        assert (table["last_roll.total"], table["journey.days"]) == (5, 3)
        await is_told(gm, "Lada", "Journey: accepted")
        assert "The GM asks" not in page_of(gm, "Lada")


async def test_dice_for_the_spirit_paths_make_their_sender_the_guide(table):
    async with hosting(table) as gm:
        await suggest_move(gm, "Ёж", "journey", dice=3, spirit=True)
        await gm.press("y2⏎")
        assert (table["last_roll.hero"], table["journey.spirit"]) == ("Ёж", True)


async def test_a_camp_asks_about_armour_and_then_its_three_questions(table):
    table.do("hit dob 24; hit lada 15")
    async with hosting(table) as gm:
        await gm.press("c")
        await is_told(gm, "Dobrynya", "Do you keep your armour on")
        assert "The GM asks" not in page_of(gm, "Lada")
        turn = await moment(gm, "Dobrynya", "armor")
        await suggest(gm, "Dobrynya", kind="armor", turn=turn, armored="true")
        await gm.press("⏎")
        assert table["Dobrynya.armor"] == 2
        await is_told(gm, "Lada", "The GM asks: Camp")
        answers = {"rest": "true", "meal": "false", "sleep": "false"}
        await suggest(gm, "Lada", kind="camp", turn=await moment(gm, "Lada", "camp"), **answers)
        await gm.press("⏎⏎")
        assert (table["Lada.hp"], table["Lada.supplies"]) == (8, 6)
        await is_told(gm, "Lada", "Camp: accepted")


async def test_the_extra_d6_and_fate_after_the_roll(table):
    table.do("foe add Wolf hp=30 damage=1; fight lada wolf 8 damage=1")
    async with hosting(table) as gm:
        await suggest(gm, "Lada", kind="after", word="fate", turn=await moment(gm, "Lada", "fate"))
        await gm.press("y⏎")
        await is_told(gm, "Lada", "Fate: accepted Lada · Fight → Wolf · 8 + 3")
        choice = await choice_of(gm, "Lada")
        assert choice["figures"] == {"extra": "d6"}
        pick = {"kind": "pick", "action": choice["action"], "options": ["extra"]}
        assert answer_to(gm, "Lada", **pick, extra=9)["result"] == "unfit"
        await suggest(gm, "Lada", **pick, extra=5)
        await gm.press("⏎⏎")
        assert table["Wolf.hp"] == 24
        await is_told(gm, "Lada", "deals 1 + 5 damage")


async def test_a_player_makes_their_own_hero_and_writes_their_relationships(empty):
    empty.do("hero add P1; hero add Bob")
    bob = empty.state.heroes[1].id
    hero = {"kind": "hero", "turn": "blank", "archetype": "Warrior", "name": "Ann", "past": 0}
    hero |= {"daring": 0, "instinct": 2, "mind": 1, "heart": -1, "own_drive": "Home", "gear": 1}
    async with hosting(empty) as gm:
        await gm.press(":zero⏎")
        await is_told(gm, "P1", "The GM asks: Make your hero")
        assert "Share out exactly" in answer_to(gm, "P1", **hero | {"heart": 2})["message"]
        await suggest(gm, "P1", **hero)
        await gm.press("⎋y⏎")
        expected = {"Ann.archetype": "Warrior", "Ann.stats.instinct": 2, "Ann.drive": "Home"}
        assert empty.values(expected) == expected
        assert (list(empty["heroes"]), len(empty["Ann.moves"])) == (["Ann", "Bob"], 3)
        await gm.press(":zero⏎☰4")
        await is_told(gm, "Ann", "The GM asks: Relationship → Bob")
        await suggest_move(gm, "Ann", "bond", other=bob, points=3, relationship="My shield")
        await until(gm, lambda: "My shield" in gm.words_in("desk"))
        await gm.press("⏎")
        assert empty["Ann.bonds.Bob"] == 3


async def test_level_up_offers_no_move_that_only_the_gm_has_written(table):
    table.do("hero add Rat archetype=warrior xp=10; move add Xyzzy")
    async with hosting(table) as gm:
        assert ("Hold the Gate" in page_of(gm, "Rat"), "Xyzzy" in page_of(gm, "Rat")) == (
            True,
            False,
        )
        await suggest_move(gm, "Rat", "levelup", move="Hold the Gate")
        await gm.press("y⏎")
        await is_told(gm, "Rat", "learns Hold the Gate")
