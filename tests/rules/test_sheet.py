import pytest

from tests.playing import check_refusal, examples, refusals


@examples(
    ("armour comes off each blow", "hit dob 7; hit dob 2", {"Dobrynya.hp": 23}),
    ("piercing ignores it", "hit dob 7 pierce", {"Dobrynya.hp": 21}),
    ("gear adds armour", "item add dob Shield armor=1 weight=2; hit dob 7", {"Dobrynya.hp": 24}),
    ("armour off", "armor dob off; hit dob 7", {"Dobrynya.hp": 21, "Dobrynya.armor": 0}),
    ("healing stops at the maximum", "hit lada 3; heal lada 40", {"Lada.hp": 16}),
    ("one roll serves all", "hit all 3d1+1", {"Dobrynya.hp": 26, "Lada.hp": 12, "Ёж.hp": 18}),
    ("all leaves out the absent", "away lada; hit all 5", {"Lada.hp": 16, "Ёж.hp": 17}),
    ("but not for coming back", "away 1,2; back all", {"Lada.present": True}),
    ("0 HP", "hit lada 99", {"Lada.hp": 0, "Lada.status": "dying", "Lada.waiting": ["breath"]}),
    ("kill and revive", "kill lada; revive lada", {"Lada.hp": 1, "Lada.status": "alive"}),
    (
        "injury and scar",
        "injure lada mind; scar lada mind",
        {"Lada.stats.mind": 0, "Lada.injuries.mind": 1},
    ),
    ("a cure leaves the scar", "injure 2 mind; scar 2 mind; cure 2 mind", {"Lada.stats.mind": 1}),
    ("supplies stop at 0", "supplies еж -5", {"Ёж.supplies": 0}),
    (
        "give",
        "item add dob Pot weight=3; give dob lada item=pot silver=7",
        {"Lada.weight": 9, "Dobrynya.silver": 23},
    ),
    ("set hp to 0", "set lada hp=0", {"Lada.status": "dying"}),
    ("set brings back", "kill lada; set lada hp=4", {"Lada.status": "alive"}),
    ("a lower maximum", "set lada max_hp=10", {"Lada.hp": 10}),
    (
        "Fate has a cap only if written",
        "set lada max_fate=3; fate all +5",
        {"Lada.fate": 3, "Dobrynya.fate": 6, "Ёж.fate": None},
    ),
    (
        "forward sums and clears",
        "forward 1,2 +2; forward 1 -1; forward 2 clear",
        {"Dobrynya.forward": 1, "Lada.forward": 0},
    ),
    (
        "counters",
        "counter dob Valour +5 max=3; counter dob valour -1",
        {"Dobrynya.counters": {"Valour": 2}},
    ),
    ("learned moves", "learn 2 Hex; learn 2 Ward; forget 2 hex", {"Lada.moves": ["Ward"]}),
    (
        "foes go on counting",
        "foe add Rat hp=2 count=2; foe add rat hp=3",
        {"rat 3.hp": 3, "Rat 2.hp": 2},
    ),
    (
        "a spared foe",
        "foe add Rat hp=2; hit rat 9; spare rat",
        {"Rat.hp": 1, "Rat.status": "alive"},
    ),
    ("every living foe", "foe add Rat hp=5 count=2; kill r1; hit foes 2", {"Rat 2.hp": 3}),
    ("a bond follows a rename", "bond 1 2 2; rename lada Zlata", {"Dobrynya.bonds": {"Zlata": 2}}),
    (
        "removing drops what pointed there",
        "bond 1 2 2; camp; journey 1 days=2 2; feast 1:10; remove 2; break; day",
        {"Dobrynya.bonds": {}},
    ),
)
def test_example(table, script, expected):
    table.do(script)
    assert table.values(expected) == expected


@pytest.mark.parametrize(
    ("weight", "band"),
    [
        (9, "light"),
        (10, "medium"),
        (14, "medium"),
        (15, "heavy"),
        (21, "heavy"),
        (22, "overloaded"),
    ],
)
def test_load_bands(table, weight, band):
    table.do(f"set dob supplies={weight} silver=5000")
    assert table["Dobrynya.load"] == band


@refusals(
    ("hit lada 16", "heal lada 1", "dying"),
    ("kill lada", "heal lada 1", "dead"),
    ("injure 1 mind; injure 1 mind; injure 1 mind", "injure 1 mind", "too_many_injuries"),
    ("", "cure 1 mind", "no_injury"),
    ("", "silver all -5", "no_silver"),
    ("", "give еж lada supplies=2", "no_supplies"),
    ("", "give 1 1 silver=1", "same_character"),
    ("", "fate еж +1", "fateless"),
    ("", "xp 1 -1", "no_xp"),
    ("", "set lada hp=17", "above_maximum"),
    ("", "hero add ЕЖ", "name_taken"),
    ("", "npc add lada", "name_taken"),
    ("", "hero add Giant daring=9", "out_of_range"),
    ("", "bond 1 2 4", "out_of_range"),
    ("foe add Rat hp=2", "set rat silver=1", "no_such_field"),
    ("", "rule hindrance on", "bad_option"),
    ("", "wield 1 sword", "unknown_thing"),
)
def test_refusal(table, script, typed, code):
    check_refusal(table, script, typed, code)


def test_the_log_shows_the_arithmetic(table):
    assert table.do("hit dob 7") == "Dobrynya takes 7 − 2 armour = 5, HP 28 → 23"


def test_too_many_bond_points_only_warn(table):
    assert "allows 3" in table.do("set 1 max_bonds=3; bond 1 2 2; bond 1 3 2")
    assert table["Dobrynya.bonds"] == {"Lada": 2, "Ёж": 2}
