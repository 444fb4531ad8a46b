from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from gm_console.language.parser import parse
from gm_console.rules.core.odds import odds
from gm_console.rules.moves import MOVES
from gm_console.text.catalogue import entries
from tests.playing import Table, check_refusal, examples, refusals

MOD, TOTAL, TIER, PICKS = (f"last_roll.{key}" for key in ("modifier", "total", "tier", "picks"))


@examples(
    ("6 misses", "defy dob daring 4", {TIER: "miss"}),
    ("7 is weak", "defy dob daring 1,4", {TIER: "weak"}),
    ("9 is weak", "defy dob daring 8 -1", {TIER: "weak"}),
    ("10 is strong", "defy dob daring 8", {TIER: "strong"}),
    (
        "a final total",
        "forward 1 +1; defy 1 daring =8",
        {"last_roll.dice": 5, "Dobrynya.forward": 0},
    ),
    ("ongoing stays", "ongoing 1 +1; defy 1 mind 7; defy 1 mind 7", {MOD: 0}),
    ("keep", "forward 1 +2; defy 1 mind 7 keep", {MOD: -1, "Dobrynya.forward": 2}),
    ("a part switched off", "injure 1 daring; defy 1 daring 7 without=injury", {MOD: 2}),
    (
        "one bonus of two",
        "forward 1 +1; forward 1 -2; defy 1 daring 7 without=forward2",
        {MOD: 3, "Dobrynya.forward": -2},
    ),
    (
        "Fate replaces the stat",
        "injure 1 mind; forward 1 -1; defy 1 mind 5 fate",
        {MOD: 2, "Dobrynya.fate": 0},
    ),
    ("or everything", "rule fate_replaces all; forward 1 -1; defy 1 mind 5 fate", {MOD: 3}),
    ("rolling on Fate", "defy lada fate 5", {TOTAL: 7, "Lada.fate": 2}),
    ("a miss may earn XP", "rule miss_xp on; recall 1 3", {"Dobrynya.xp": 1}),
    ("disadvantage", "supplies 1 +6; defy 1 daring moving 6,1,4", {"last_roll.dice": 5}),
    ("hindrance as -1", "rule hindrance -1; supplies 1 +6; defy 1 daring moving 6", {MOD: 1}),
    (
        "a heavy load spends nothing",
        "supplies 1 +11; forward 1 +1; fight 1 9 fate",
        {TOTAL: None, TIER: "miss", "Dobrynya.fate": 1, "Dobrynya.forward": 1},
    ),
    ("a shot needs no mobility", "supplies 1 +11; fight 1 ranged 6", {TOTAL: 8}),
    ("Recall waits to be used", "recall 2 6; parley 2 7; parley 2 7 informed", {MOD: 2}),
    ("Assess", "assess еж 9", {PICKS: 3, "Ёж.waiting": []}),
    ("a thorough miss", "assess еж 2 thorough", {PICKS: 1}),
    (
        "Aid before the pull",
        "bond 2 1 1; aid 2 1 6 pull pick=boost",
        {MOD: 2, "Dobrynya.forward": 1, "Lada.bonds": {}},
    ),
    ("Aid for an NPC", "npc add Elder; aid 2 elder 6", {MOD: 1, "Lada.waiting": ["aid"]}),
    ("Interfere", "interfere 1 2 daring 5", {"Lada.forward": -2}),
    (
        "a community's bond serves",
        "community add Town; npc add Elder community=town; forge 2 town; parley 2 elder 7 pull",
        {MOD: 2, "Lada.bonds": {}},
    ),
    (
        "forging stops at 3",
        "npc add Elder; bond 2 elder 3; forge 2 elder",
        {"Lada.bonds": {"Elder": 3}},
    ),
    ("a weak test", "npc add Elder; bond 2 elder 3; test 2 elder 6", {"Lada.bonds": {"Elder": 2}}),
    (
        "a pull, then the test",
        "npc add Elder; bond 2 elder 3; test 2 elder 5 pull",
        {"Lada.bonds": {"Elder": 1}},
    ),
    ("a free roll", 'roll 2 mind "Hex" 5', {TOTAL: 7, "last_roll.move": "roll"}),
    ("selling rounds down", "item add 2 Pelt; sell 2 pelt price=9", {"Lada.silver": 13}),
    (
        "the GM's figure",
        "sell 2 supplies price=9 count=2 for=3",
        {"Lada.silver": 12, "Lada.supplies": 4},
    ),
    ("loot that is on no sheet", "sell 2 Swords loot price=5 count=3", {"Lada.silver": 15}),
    (
        "buying",
        "buy 1 Torch price=3 count=2 weight=2",
        {"Dobrynya.silver": 24, "Dobrynya.weight": 8},
    ),
    ("weak Trade", "trade 2 6", {"Lada.waiting": ["trade"]}),
    (
        "a strong Breath",
        "hit 2 16; forward 2 +2; breath 2 10",
        {"Lada.hp": 1, "Lada.forward": 2, MOD: 0},
    ),
    ("a weak one costs Fate", "hit 2 16; breath 2 9", {"Lada.fate": 1, "Lada.waiting": []}),
    (
        "or a scar",
        "hit еж 30; breath еж 7 pick=heart",
        {"Ёж.stats.heart": -1, "Ёж.status": "alive"},
    ),
    ("a miss is death", "hit 2 16; breath 2 6", {"Lada.status": "dead"}),
    ("wounds cross over", "hit 1 6; shift 1 Lynx hp=10", {"Dobrynya.hp": 6, "Dobrynya.armor": 0}),
    ("and back", "hit 1 6; shift 1 Lynx hp=10; heal 1 2; revert 1", {"Dobrynya.hp": 26}),
    ("no free healing", "hit 1 22; shift 1 Mouse hp=2; revert 1", {"Dobrynya.hp": 8}),
    ("an animal's move", 'shift еж Lynx hp=9 moves=Pounce; roll еж "pounce" 7', {MOD: 1}),
    ("humanity stacks", "shift 2 Owl hp=3; humanity 2 5; humanity 2 7; humanity 2 9", {MOD: 0}),
)
def test_example(table, script, expected):
    table.do(script)
    assert table.values(expected) == expected


@examples(
    ("weak melee", "fight 1 ogre 5 damage=6 counter=5", {"Ogre.hp": 16, "Dobrynya.hp": 25}),
    ("weak shot", "fight 1 ogre 5 ranged damage=6", {"Dobrynya.supplies": 3, "Dobrynya.hp": 28}),
    ("a miss", "fight 1 ogre 2 damage=6 counter=5", {"Ogre.hp": 20, "Dobrynya.hp": 28}),
    ("damage waits for the pick", "fight 1 ogre 9 damage=6", {"Ogre.hp": 20}),
    (
        "armour counts once",
        "fight 1 ogre 9 damage=6 counter=0; pick extra extra=3",
        {"Ogre.hp": 13},
    ),
    ("safe", "fight 1 ogre 9 damage=6 counter=9 pick=safe", {"Dobrynya.hp": 28}),
    (
        "dismissed still pays",
        "fight 1 ogre 9 damage=6 counter=9; dismiss",
        {"Ogre.hp": 16, "Dobrynya.hp": 21},
    ),
    (
        "the felled strike back",
        "fight 1 ogre 5 damage=40 counter=5",
        {"Ogre.status": "dead", "Dobrynya.hp": 25},
    ),
    ("no damage", "fight 1 ogre 5 nodamage counter=5", {"Ogre.hp": 20, "Dobrynya.hp": 25}),
    (
        "the wielded item",
        "item add 1 Pick bonus=2 pierce; wield 1 pick; fight 1 ogre 5 damage=6 counter=0",
        {"Ogre.hp": 12},
    ),
    (
        "not in animal form",
        "item add 1 Pick bonus=2 pierce; wield 1 pick; shift 1 Lynx hp=9;"
        " fight 1 ogre 5 damage=6 counter=0",
        {"Ogre.hp": 16},
    ),
    ("on to Death's Breath", "fight 2 ogre 8 damage=1 counter=30", {"Lada.waiting": ["breath"]}),
    (
        "the target has gone",
        "fight 1 ogre 9 damage=6; foe clear; pick push",
        {"Dobrynya.waiting": []},
    ),
)
def test_fight(table, script, expected):
    table.do(f"foe add Ogre hp=20 armor=2 damage=d8; {script}")
    assert table.values(expected) == expected


@refusals(
    ("", "defy 1 mind 1", "bad_sum"),
    ("", "defy 1 mind 0,4", "bad_faces"),
    ("", "defy 1 mind 1,2,3", "two_faces"),
    ("supplies 1 +6", "defy 1 mind moving 1,2", "three_faces"),
    ("supplies 1 +30", "fight 1 8", "overloaded"),
    ("", "defy еж mind 7 fate", "fateless"),
    ("", "defy 1 mind 7 informed", "no_insight"),
    ("", "aid 1 2 7 pull", "no_bond"),
    ("", "parley 1 lada 7", "wrong_role"),
    ("supplies 1 -4", "fight 1 ranged 8", "no_ammunition"),
    ("", "fight 1 9 pick=safe,push", "too_many_picks"),
    ("", "sell 2 Swords price=5", "not_on_sheet"),
    ("away 1", "recall 1 8", "absent"),
    ("hit 2 16", "breath 2 6 +1", "no_modifier"),
    ("hit еж 30; breath еж 7", "dismiss", "scar_is_owed"),
    ("npc add Elder; bond 2 elder 2 past", "test 2 elder time 8", "past_bond"),
    ("shift 1 Lynx hp=9", "bag 1 Rope", "bag_out_of_reach"),
    ("rule ask_dice on", "recall 1", "need_dice"),
    ("rule ask_dice on", "hit 1 d6", "need_dice"),
    ("rule ask_dice on; foe add Ogre hp=9", "fight 1 ogre 6 damage=2", "need_dice"),
)
def test_refusal(table, script, typed, code):
    check_refusal(table, script, typed, code)


def test_a_pick_that_misfits_the_consoles_roll_is_no_second_roll(table):
    table.do("fight 1 +20 pick=safe,push")
    assert table["Dobrynya.waiting"] == ["fight"]


NIGHTS = ["day", "night", "camp; break", "camp; break morning", "camp; break; day"]


@pytest.mark.parametrize("second", NIGHTS)
@pytest.mark.parametrize("first", NIGHTS)
def test_keep_humanity_comes_up_on_the_second_night_however_they_are_entered(table, first, second):
    table.do("shift 1 Lynx hp=9")
    table.do(first)
    assert not table.state.heroes[0].form.overdue
    # A day straight after a night with no morning is that night's own dawn.
    is_same_night = (first, second) == ("camp; break", "day")
    table.do(second)
    assert table.state.heroes[0].form.overdue != is_same_night


def test_a_preview_neither_shows_nor_uses_the_dice(table, shelf):
    twin = Table(shelf, "twin")
    twin.do("hero add Dobrynya daring=2 mind=-1")
    preview = table.campaign.preview(parse("recall 1", table.campaign))
    assert preview.state.last_roll is None
    assert table.do("recall 1") == twin.do("recall 1")


def test_the_table_has_each_move_that_the_reference_describes_once():
    described = [
        key.removesuffix(".rule") for key in entries("en", "moves") if key.endswith(".rule")
    ]
    ours = ["order", "ally add"]
    assert sorted([*(move.id for move in MOVES), *ours]) == sorted(described)


@pytest.mark.parametrize("modifier", range(-8, 10))
def test_odds_match_the_known_counts_of_2d6_and_of_3d6_without_the_highest(modifier):
    ways = {
        False: [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1],
        True: [16, 27, 34, 36, 34, 27, 19, 12, 7, 3, 1],
    }
    for disadvantage, counts in ways.items():
        totals = list(enumerate(counts, 2 + modifier))
        strong = Fraction(sum(n for total, n in totals if total >= 10), sum(counts))
        miss = Fraction(sum(n for total, n in totals if total <= 6), sum(counts))
        assert odds(modifier, disadvantage) == {
            "strong": strong,
            "weak": 1 - strong - miss,
            "miss": miss,
        }


@pytest.mark.parametrize(("burden", "dice"), [("+0", 2), ("+6", 3)])
def test_the_odds_shown_match_playing_out_every_throw(table, burden, dice):
    table.do(f"supplies 1 {burden}; injure 1 daring")

    def preview(words):
        return table.campaign.preview(parse(f"defy 1 daring moving {words}", table.campaign))

    throws = [",".join(faces) for faces in product("123456", repeat=dice)]
    tiers = Counter(preview(throw).state.last_roll.tier for throw in throws)
    plan = preview("").plan
    shown = odds(plan.modifier(fate=False), plan.disadvantage)
    assert shown == {tier: Fraction(count, len(throws)) for tier, count in tiers.items()}


@pytest.mark.parametrize(("dice", "is_exposed"), [(6, False), (8, True), (10, False)])
def test_a_late_aid_exposes_the_helper_as_any_aid_does(table, dice, is_exposed):
    assert ("exposed" in table.do(f"recall 2 9 aid=1 aid_dice={dice}")) == is_exposed
