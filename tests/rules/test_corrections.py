"""What a GM types to correct a sheet, the warnings, and what the log then says."""

import pytest

from tests.playing import check_refusal, examples, program, refusals

MAID = "community add Village; npc add Maid community=village; bond 1 village 2; "
BONUSES = "ongoing 1 +1 a song; ongoing 1 -2 a curse; ongoing 2 -1 a curse; "


@examples(
    (
        "a sign changes a pool",
        "set 1 silver=+5 hp=-4 supplies=−1 xp=+2 fate=+1",
        {
            "Dobrynya.silver": 35,
            "Dobrynya.hp": 24,
            "Dobrynya.supplies": 3,
            "Dobrynya.xp": 2,
            "Dobrynya.fate": 2,
        },
    ),
    (
        "and is a stat's value",
        "set 1 daring=+1 mind=-1",
        {"Dobrynya.stats.daring": 1, "Dobrynya.stats.mind": -1},
    ),
    (
        "each of several by their own",
        "set 1,2 silver=+1",
        {"Dobrynya.silver": 31, "Lada.silver": 10},
    ),
    ("HP stop at the new maximum", "set 2 hp=+9 max_hp=+2", {"Lada.hp": 18, "Lada.max_hp": 18}),
    ("and at 0", "set 2 hp=-99", {"Lada.status": "dying"}),
    ("a foe's too", "foe add Rat hp=9; set rat hp=-2 armor=+1", {"Rat.hp": 7, "Rat.armor": 1}),
    (
        "a new hero's sign is no change",
        "hero add Foma hp=+9 fate=+2",
        {"Foma.hp": 9, "Foma.fate": 2},
    ),
    ("text that looks like one is text", "set 1 drive=+5", {"Dobrynya.drive": "+5"}),
    ("one bonus is cleared", BONUSES + "ongoing 1 clear A SONG", {"Dobrynya.ongoing": -2}),
    (
        "from all who have it",
        BONUSES + "ongoing all clear a curse",
        {"Dobrynya.ongoing": 1, "Lada.ongoing": 0},
    ),
    (
        "a relationship alone leaves the community to be tested",
        MAID + "relate 1 maid Kind; test 1 maid 7",
        {"Dobrynya.bonds": {"Village": 1}},
    ),
    (
        "any move may pull",
        MAID + "camp; watch 1 5 pull target=maid",
        {"last_roll.total": 6, "Dobrynya.bonds": {"Village": 1}},
    ),
    ("also afterwards", MAID + "recall 1 7; amend target=maid pull", {"last_roll.total": 7}),
    (
        "a late watch does not stack",
        "camp; watch 2 7; watch 3 7",
        {"Dobrynya.forward": -1, "Lada.forward": -1},
    ),
    (
        "and lapses with the day",
        "journey 2 days=3 2; camp; watch 2 7; forward 1 +2; break; day",
        {"Dobrynya.forward": 2},
    ),
    (
        "or with a rest",
        "camp; watch 2 7; break; recover 1 days=1",
        {"Dobrynya.forward": 0, "Ёж.forward": 0},
    ),
    (
        "or the next camp",
        "camp; watch 2 7; break; camp party=2,3; join 1",
        {"Dobrynya.forward": 0, "Ёж.forward": 0},
    ),
    (
        "a stay in parts",
        "injure 1 mind; recover 1 days=2; recover 1 days=1 more",
        {"Dobrynya.injuries.mind": 0},
    ),
    (
        "but not two stays",
        "injure 1 mind; recover 1 days=2; recover 1 days=2",
        {"Dobrynya.injuries.mind": 1},
    ),
    (
        "days serve one cure",
        "injure 1 mind; injure 1 mind; recover 1 days=4; recover 1 days=1 more",
        {"Dobrynya.injuries.mind": 1},
    ),
    (
        "a level's price",
        "rule level_base 3; xp 1 +6; levelup 1 mind",
        {"Dobrynya.xp": 1, "settings.level_base": 3},
    ),
    ("a yes in camp", "rule camp_heal 2; hit 2 10; camp; break", {"Lada.hp": 12}),
    ("tenths add up exactly", "item add 1 Pin count=30 weight=0.1", {"Dobrynya.weight": 7}),
    (
        "the load is rounded down",
        "item add 1 Pot weight=5,9",
        {"Dobrynya.weight": 9.9, "Dobrynya.load": "light"},
    ),
    (
        "heaps are given and dropped",
        "item add 1 Pin count=9; give 1 2 item=pin count=5; item drop 2 pin count=2",
        {"Dobrynya.weight": 8, "Lada.weight": 9},
    ),
)
def test_correction(table, script, expected):
    table.do(script)
    assert table.values(expected) == expected


@refusals(
    ("", "set 2 silver=-10", "no_silver"),
    ("", "set 3 fate=+1", "fateless"),
    ("", "set 1 level=-1", "out_of_range"),
    ("", "set 1 max_fate=+1", "nothing_to_change"),
    (BONUSES, "ongoing 1 clear a dance", "unknown_thing"),
    (MAID + "bond 1 maid 1 Kind; parley 1 maid 7 pull", "test 1 maid 2", "no_bond"),
    (MAID + "bond 1 maid 2 Kind; test 1 maid 2", "test 1 maid 3", "no_bond"),
    ("set 1 archetype=warrior level=5 xp=18", "levelup 1 move=Mend from=smith", "foreign_starting"),
    ("", "rule camp_heal lots", "not_a_number"),
    ("", "rule level_base -1", "out_of_range"),
    ("", "item add 1 Dust weight=0.0001", "too_fine"),
    ("item add 1 Pin count=2", "item drop 1 pin count=3", "too_few_items"),
    ("", "give 1 2 supplies=1 count=3", "missing"),
)
def test_refusal(table, script, typed, code):
    check_refusal(table, script, typed, code)


@pytest.mark.parametrize(
    ("script", "told"),
    [
        ("note Olga keeps a secret", "Note (secret): Olga keeps a secret"),
        (
            "shift 2 Cat hp=4; hit 2 3; camp; break",
            "Lada: rest, meal (supplies 6 → 5), sleep +3, HP 1 → 4",
        ),
        ("camp; break", "Lada: rest, meal (supplies 6 → 5), sleep, HP 16 → 16"),
        ("journey 2 days=1 2; camp; break", "Lada: rest, meal (road ration), sleep"),
        ("hit 2 3; heal 2 9", "Lada heals 3, HP 13 → 16"),
        ("supplies 1 +6; fight 1 3", "3 (hindrance) + 2 Daring"),
        ("supplies 1 +6; fight 1 1,2,6", "3 (1, 2, 6; hindrance)"),
        ("journey 2 days=1 2; delay +2", "Lada: supplies 5 → 3"),
        ("item add 1 Pin count=20 weight=0.25", "Pin ×20, weight 0.25"),
        ("feast 1:30; pick 1 safe", "Dobrynya gives up 2 unused picks"),
        ("silver 1 +40; feast 1:60", "That buys 6 picks, but only 4 can be taken: 40 silver"),
        ("bond 1 2 2; end; rebond 1 2 3; rebond 1 2 3", "has moved one already"),
        ("camp; hit 2 1; break", "unbroken sleep was counted: Dobrynya, Lada, Ёж"),
        ("camp; foe add Rat hp=1; hit rat 1; break", "unbroken sleep was counted"),
        ("item add 1 Sword bonus=1", "Sword counts in a fight only once it is wielded"),
        ("item add 1 Awl pierce; give 1 2 item=awl", "only once it is wielded"),
    ],
)
def test_the_log_says(table, script, told):
    assert told in table.do(script)


@pytest.mark.parametrize(
    ("script", "untold"),
    [
        ("silver 1 +10; feast 1:40; pick 3 contact,info,safe", "gives up"),
        ("rule feast_repeats on; silver 1 +40; feast 1:60", "can be taken"),
        ("bond 1 2 2; rebond 1 2 3; end; rebond 1 2 3", "already"),
        ("camp; hit 2 1; break sleep=all", "was counted"),
        ("camp party=1,2; hit 3 1; break", "was counted"),
        ("item add 1 Rope", "wielded"),
    ],
)
def test_and_does_not_warn_in_vain(table, script, untold):
    assert untold not in table.do(script)


def test_a_whole_weight_is_an_integer_in_the_view(table):
    table.do("item add 1 Half count=2 weight=0.5; item add 1 Pot weight=2.0")
    shown = program("show", "test", "--json").stdout
    assert ('"weight": 7,' in shown, '"weight": 0.5,' in shown, ".0," in shown) == (
        True,
        True,
        False,
    )
