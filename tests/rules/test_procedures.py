from hypothesis import given
from hypothesis import strategies as st

from gm_console.rules.core.sharing import even_split
from tests.playing import check_refusal, examples, refusals

HURT = "set all hp=1; "


@examples(
    (
        "three yeses",
        HURT + "camp; break",
        {"Dobrynya.hp": 22, "Dobrynya.supplies": 3, "Dobrynya.armor": 2},
    ),
    ("no sleep in armour", HURT + "camp armored=1,2; break", {"Dobrynya.hp": 15, "Lada.hp": 16}),
    ("no ration", HURT + "supplies 3 -1; camp; break", {"Ёж.hp": 15}),
    (
        "the answers are the players'",
        HURT + "camp; break rest=2 meal=none sleep=none",
        {"Lada.hp": 8, "Ёж.hp": 1},
    ),
    ("armour that was off stays off", "armor 1 off; camp; break", {"Dobrynya.armor": 0}),
    ("part of the party", HURT + "camp party=1,2; break rest=all", {"Ёж.hp": 1, "Ёж.supplies": 1}),
    (
        "a late hero joins",
        HURT + "away 1; camp; back 1; join 1; break",
        {"Dobrynya.hp": 22, "Dobrynya.armor": 2},
    ),
    ("shares by seat", "feast 15+5+0", {"Dobrynya.silver": 15, "Lada.silver": 4}),
    ("the dying do not rest", "camp; hit 2 16; break", {"Lada.hp": 0, "Lada.supplies": 6}),
    (
        "a weak watch",
        "camp party=1,3; watch 3 6",
        {"Dobrynya.forward": -1, "Lada.forward": 0, "Ёж.forward": 0},
    ),
    (
        "setting out",
        "journey 2 days=3 2",
        {"Dobrynya.supplies": 1, "Ёж.supplies": 0, "journey.day": 1},
    ),
    ("the last day", "journey 2 days=2 2; day; day", {"journey": None}),
    (
        "a refund",
        "journey 2 days=5 9 pick=faster saved=2",
        {"Dobrynya.supplies": 1, "Lada.supplies": 3, "Ёж.supplies": 0},
    ),
    (
        "not of what was eaten",
        "journey 2 days=3 2; camp; break; camp; break; delay -2",
        {"Lada.supplies": 4},
    ),
    ("a day at least", "journey 2 days=2 9 pick=faster saved=9", {"journey.days": 1}),
    (
        "never less than the days behind",
        "journey 2 days=4 2; day; day; delay -3",
        {"journey.days": 3},
    ),
    ("the twist waits", "journey 2 days=2 5 pick=quiet", {"Lada.waiting": ["journey"]}),
    (
        "and costs days",
        "journey 2 days=2 5 pick=quiet; pick twist=faster lost=2",
        {"Lada.supplies": 2, "Lada.waiting": []},
    ),
    (
        "an old choice leaves a new journey alone",
        "journey 2 days=1 9; day; journey 1 days=2 2; pick lada faster",
        {"journey.days": 2},
    ),
    (
        "a road ration is one meal",
        "journey 2 days=1 2; camp; break; camp; break",
        {"Lada.supplies": 4},
    ),
    (
        "unless the house says not",
        "rule journey_feeds_camp off; journey 2 days=1 2; camp; break",
        {"Lada.supplies": 4},
    ),
    (
        "weak spirit paths",
        "journey 2 days=1 spirit 8",
        {"last_roll.picks": 2, "last_roll.tier": "weak"},
    ),
    (
        "a feast",
        "feast 1:17,2:3; pick 2 fate,info",
        {"Lada.fate": 3, "Dobrynya.silver": 13, "Ёж.waiting": ["feast"]},
    ),
    ("with repeats", "rule feast_repeats on; feast 1:20; pick 2 fate,fate", {"Lada.fate": 4}),
    (
        "the end",
        "end foe drive=2,3 fate=2:1",
        {"Lada.fate": 4, "Lada.xp": 1, "Ёж.xp": 2, "Ёж.fate": None, "session": 2},
    ),
    (
        "only companions' bonds return",
        "npc add Elder; bond 2 1 1; bond 2 elder 2; aid 2 1 2 pull; parley 2 elder 2 pull; end",
        {"Lada.bonds": {"Dobrynya": 1, "Elder": 1}},
    ),
    ("moving a bond", "bond 1 2 1; rebond 1 2 3", {"Dobrynya.bonds": {"Ёж": 1}}),
    (
        "a level",
        "set 1 level=2 xp=15; levelup 1 mind",
        {"Dobrynya.xp": 3, "Dobrynya.stats.mind": 0},
    ),
    ("wins a scar back", "scar 1 daring; xp 1 +10; levelup 1 daring", {"Dobrynya.stats.daring": 2}),
    ("+3 at level 6", "set 1 level=5 xp=18; levelup 1 daring", {"Dobrynya.stats.daring": 3}),
    (
        "recovery",
        HURT + "injure 1 mind; injure 1 mind; recover 1 days=5",
        {"Dobrynya.hp": 28, "Dobrynya.injuries.mind": 1},
    ),
    (
        "asks when there is a choice",
        "injure 1 mind; injure 1 heart; recover 1 days=1 healer",
        {"Dobrynya.waiting": ["recover"]},
    ),
    (
        "until nothing is left",
        "injure 1 mind; injure 1 heart; recover 1 days=3; recover 1 days=9",
        {"Dobrynya.waiting": []},
    ),
    (
        "and takes the answer",
        "injure 1 mind; injure 1 heart; recover 1 days=3; pick heart",
        {"Dobrynya.injuries.heart": 0, "Dobrynya.injuries.mind": 1},
    ),
)
def test_example(table, script, expected):
    table.do(script)
    assert table.values(expected) == expected


@refusals(
    ("", "watch 1 8", "no_camp"),
    ("camp", "camp party=1", "already_camped"),
    ("camp party=1", "watch 2 8", "not_in_party"),
    ("supplies 3 -1; camp", "break meal=3", "no_ration"),
    ("", "arrive", "no_journey"),
    ("", "journey 2 days=1 party=1", "not_in_party"),
    ("journey 2 days=2 5 pick=quiet", "pick twist=quiet", "same_twist"),
    ("", "feast all:3", "feast_too_poor"),
    ("", "feast all:5", "no_silver"),
    ("feast 1:20", "pick 3 fate", "fateless"),
    ("feast 1:20", "pick 1 info,info", "same_pick"),
    ("", "end foe fate=1:2", "too_few_yeses"),
    ("away 1", "end drive=1", "absent"),
    ("set 1 level=4 xp=16", "levelup 1 daring", "stat_at_peak"),
    ("set 1 level=7 xp=30 mind=3", "levelup 1 daring", "stat_at_peak"),
    ("xp 1 +10", "levelup 1 move=Hex from=witch", "foreign_move"),
    ("injure 1 mind", "recover 1 days=2 cure=mind", "too_many_cures"),
)
def test_refusal(table, script, typed, code):
    check_refusal(table, script, typed, code)


def test_ending_twice_in_a_row_warns(table):
    assert "Nothing was played" in table.do("end; xp 1 +10; levelup 1 mind; end")
    assert "Nothing was played" not in table.do("hit 1 3; end")


def test_whoever_is_short_on_the_road_or_unsafe_at_a_feast_is_named(table):
    assert "Ёж is 2 rations short" in table.do("journey 2 days=3 2")
    assert "No ration was paid for this day: Ёж" in table.do("day")
    assert "Without: Dobrynya" in table.do("camp party=2,3")
    assert "Lada is open to trouble" in table.do("feast 1:10; pick 2 info")
    assert "Picks still unmade: Dobrynya, Ёж" in table.do("end")


@given(st.integers(0, 200), st.lists(st.integers(0, 60), min_size=1, max_size=6))
def test_an_even_split_pays_what_it_can_as_equally_as_it_can(total, purses):
    shares = even_split(total, purses)
    assert sum(shares) == min(total, sum(purses))
    assert all(
        share == purse or max(shares) - 1 <= share < purse
        for share, purse in zip(shares, purses, strict=True)
    )
