"""The calendar, places, food, watches and a split party."""

import random
from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gm_console.rules.core.sharing import spread
from gm_console.rules.road.roads import Road, Roads, days_of
from tests.playing import PARTY, Table, check_refusal, examples, program, refusals

MAP = (
    "road Mill Ford days=1; road Ford «Old Town» days=2; road Mill «Old Town» days=6 spirit=2;"
    "road Mill Cairn days=2; road Cairn «Old Town» days=2; place add Isle; at all mill"
)
TWO_ROADS = "journey 2 days=4 to=Town party=1,2 2; journey 3 days=1 to=Ford 2"
HORSE = "stash add Horse with=1 load=10"


@examples(
    ("days pass for nothing", "day; day 30", {"calendar.day": 32, "Lada.supplies": 6}),
    (
        "past a journey's end",
        "journey 2 days=2 to=Ford 2; day 5",
        {"calendar.day": 6, "Lada.place": "Ford"},
    ),
    (
        "a year with no leap day",
        "date 28 feb; day 365; day",
        {"calendar.date": {"day": 1, "month": 3}},
    ),
    (
        "a Russian month",
        "дата 31 декабря; день",
        {"calendar.date.month": 1, "calendar.season": "winter"},
    ),
    ("weather is for a day", "weather Fog; day", {"calendar.weather": None}),
    ("and can be turned off", "date 1 5; rule weather off; day", {"calendar.weather": None}),
    (
        "rests side by side",
        "recover 1 days=3; recover 2 days=5; recover 3 days=1",
        {"calendar.day": 6},
    ),
    ("one hero's rests add up", "recover 1 days=3; recover 1 days=2 more", {"calendar.day": 6}),
    (
        "neither a pick nor an undone action parts rests",
        "injure 1 mind; injure 1 heart; recover 1 days=3; pick mind;"
        "hit 1 1; undo; recover 2 days=3",
        {"calendar.day": 4},
    ),
    (
        "a rest beside a journey",
        "journey 2 days=4 party=2 2; recover 1 days=3",
        {"calendar.day": 1},
    ),
    (
        "reminders, soonest first",
        "remind 4 B; remind 2 A; remind 9 C; day 5",
        {"calendar.due": ["A", "B"]},
    ),
    ("are due once", "remind 1 A; day; day", {"calendar.due": []}),
    ("or never, if dropped", "remind 1 Ferry; remind drop fer; day", {"calendar.due": []}),
    (
        "a later word of a place",
        f"{MAP}; journey 2 to=town 2",
        {"journey.days": 3, "journey.to": "Old Town"},
    ),
    ("by way of", f"{MAP}; journey 2 to=old via=cairn 2", {"journey.days": 4}),
    ("by the Spirit Paths", f"{MAP}; journey 2 to=old spirit 2", {"journey.days": 2}),
    ("with days, only a whole name", f"{MAP}; journey 2 days=1 to=Old 2", {"journey.to": "Old"}),
    ("in speech", f"{MAP}; travel Lada to old town via cairn 2", {"journey.days": 4}),
    (
        "declined",
        "дорога Глушни «Старая Ладога» 2 дня; путешествие 2 из Глушней в Старую Ладогу",
        {"journey.to": "Старая Ладога", "journey.days": 2},
    ),
    (
        "a numbered place is new",
        "road P12 P13 days=1; road P1 P12 days=2",
        {"places.P1.roads.P12.days": 2},
    ),
    (
        "a road has the days first planned",
        "journey 2 days=3 from=Mill to=Town 11 pick=faster; delay +4; arrive",
        {"places.Town.roads": {"Mill": {"days": 3, "spirit": 3}}},
    ),
    (
        "a known road stands",
        f"{MAP}; journey 2 days=5 to=Ford 2; arrive",
        {"places.Mill.roads.Ford.days": 1},
    ),
    (
        "a way of legs is no road",
        f"{MAP}; at all ford; journey 2 to=cairn 2; arrive; journey 2 to=ford 2",
        {"journey.days": 3},
    ),
    (
        "the Spirit Paths teach no earthly road",
        f"{MAP}; at all ford; journey 2 days=1 to=Cairn spirit 2; arrive; journey 2 to=ford 2",
        {"journey.days": 3},
    ),
    (
        "a stop is on a road from the last place passed",
        f"{MAP}; journey 2 to=old 2; day; stop at=Hut",
        {"places.Hut.roads": {"Ford": {"days": 1, "spirit": 1}}, "Lada.supplies": 4},
    ),
    (
        "a long goal is no place",
        f"journey 2 days=1 to={'x' * 61} 2; arrive",
        {"places": {}, "Lada.place": None},
    ),
    (
        "a place is marked later",
        f"{MAP}; place add ford dangerous; journey 2 to=old 2; camp",
        {"camp.dangerous": True},
    ),
    (
        "renamed on the way",
        f"{MAP}; journey 2 to=old 2; place rename old Kiev; arrive",
        {"Lada.place": "Kiev"},
    ),
    ("dropped with its roads", f"{MAP}; place drop ford; journey 2 to=old 2", {"journey.days": 4}),
    ("a newcomer is with the party", "at all Mill; hero add Late", {"Late.place": "Mill"}),
    (
        "a known way is for those at its start",
        f"{MAP}; at 3 cairn; journey 2 to=ford 2",
        {"Ёж.journey": None},
    ),
    (
        "an odd supply goes to the first seats",
        "share",
        {"Dobrynya.supplies": 4, "Lada.supplies": 4, "Ёж.supplies": 3},
    ),
    (
        "each buys their own",
        "provision days=5",
        {"Dobrynya.silver": 29, "Lada.silver": 9, "Ёж.silver": 0},
    ),
    (
        "or all pool",
        "provision days=9 payer=all",
        {"Dobrynya.silver": 24, "Lada.silver": 3, "Ёж.silver": 0},
    ),
    (
        "a stash counts, and is filled to its load",
        f"{HORSE} supplies=2 silver=50; provision days=9 payer=horse",
        {"stashes.Horse.supplies": 10, "stashes.Horse.silver": 36, "Ёж.supplies": 5},
    ),
    (
        "a refund goes back where it came from",
        f"{HORSE} supplies=5; journey 2 days=3 2; stop",
        {"stashes.Horse.supplies": 3, "Dobrynya.supplies": 4, "Lada.supplies": 5, "Ёж.supplies": 1},
    ),
    (
        "or to the heroes, if it is gone",
        f"{HORSE} supplies=9; journey 2 days=3 2; remove horse; stop",
        {"Ёж.supplies": 3},
    ),
    (
        "a stash stays with its keeper",
        f"{HORSE} supplies=5; journey 2 days=3 party=2,3 2",
        {"stashes.Horse.supplies": 5},
    ),
    (
        "or where it is left",
        f"{HORSE}; at all Mill; set horse with=none; at all Ford",
        {"stashes.Horse.place": "Mill"},
    ),
    (
        "it feeds the hungry in camp",
        f"{HORSE} supplies=3; supplies 3 -1; night",
        {"stashes.Horse.supplies": 2},
    ),
    (
        "and carries gear",
        f"{HORSE}; item add horse Tent weight=4; item add 1 Axe;"
        "give 1 horse item=axe; item drop horse tent",
        {"stashes.Horse.weight": 1, "Dobrynya.items": []},
    ),
    (
        "armour costs a night's sleep",
        "set all hp=1; night armored=1",
        {"Dobrynya.hp": 15, "Dobrynya.armor": 2},
    ),
    (
        "two watchers both sleep",
        "set all hp=1; watches 1,3; camp dangerous; break",
        {"Dobrynya.hp": 22, "Ёж.hp": 21},
    ),
    ("a lone one does not", "set all hp=1; watches 1; camp dangerous; break", {"Dobrynya.hp": 15}),
    (
        "nor in a short night",
        "set all hp=1; rule night_hours 11; watches 1,3; camp dangerous; break",
        {"Dobrynya.hp": 15},
    ),
    (
        "the absent have no shift",
        "set all hp=1; watches 2,1,3; away 2; camp dangerous; break",
        {"Dobrynya.hp": 22},
    ),
    ("only a watcher is drawn", "watches 3; camp; watch any 9", {"last_roll.hero": "Ёж"}),
    (
        "a name that begins with any wins",
        "hero add Anya; watches 3; camp; watch any 9",
        {"last_roll.hero": "Anya"},
    ),
    (
        "a night is for the travellers",
        "journey 2 days=3 party=1,2 2; night",
        {"Ёж.supplies": 1, "calendar.day": 2},
    ),
    (
        "one group's arrival moves the other",
        f"{TWO_ROADS}; arrive party=3",
        {"Ёж.place": "Ford", "journey.day": 2},
    ),
    (
        "each has its delays",
        f"{TWO_ROADS}; delay +2 party=3",
        {"Ёж.journey.days": 3, "journey.days": 4},
    ),
    (
        "and its watch",
        f"{TWO_ROADS}; camp party=1,2; camp party=3; watch 1 8",
        {"Lada.forward": -1, "Ёж.forward": 0},
    ),
    (
        "some drop out",
        "journey 2 days=4 2; day; leave 2 at=Hut",
        {"Lada.supplies": 4, "Lada.place": "Hut", "journey.day": 2},
    ),
    ("and catch up", "journey 2 days=4 2; leave 2; follow 2", {"Lada.supplies": 2}),
    (
        "a lost day lengthens no road",
        "journey 2 days=5 from=Mill to=Town 2; delay +1; day 3; stop at=Hut",
        {"places.Hut.roads.Mill.days": 3},
    ),
    (
        "a camp of the dead is in nobody's way",
        "camp party=3; kill 3; camp; break",
        {"Lada.supplies": 5},
    ),
    (
        "the last traveller takes the journey and the camp along",
        "journey 3 days=2 party=3 2; camp party=3; remove 3",
        {"camp": None, "camps": [], "journey": None, "journeys": []},
    ),
    ("nor one who was never placed", "away 3; at all Mill; back 3", {"Ёж.place": "Mill"}),
    ("a date in figures", "date 14.10; remind 20.10 Fair; day 5; day", {"calendar.due": ["Fair"]}),
    ("weeks", "remind in 2 weeks Fair; day 13; day", {"calendar.due": ["Fair"]}),
    ("a date", "дата 30.12; напомнить 2 января Святки; день 2; день", {"calendar.due": ["Святки"]}),
    ("a delay in speech", "journey 2 days=2 2; задержка на 1 день", {"journey.days": 3}),
    (
        "joining the travellers' camp",
        "journey 2 days=3 party=1,2 to=Town 2; camp; join 3; break morning; day 9",
        {"Ёж.place": "Town"},
    ),
    (
        "joining a camp at a place",
        "at 1,2 Town; at 3 Ford; camp party=1,2; join 3",
        {"Ёж.place": "Town"},
    ),
    (
        "a feast without those on the road",
        "journey 2 days=3 party=2 2; feast 1:10",
        {"Lada.waiting": [], "Ёж.waiting": ["feast"]},
    ),
    (
        "a feast without those in another place",
        "at 1 Town; at 2 Ford; feast 1:10",
        {"Lada.waiting": [], "Ёж.waiting": ["feast"]},
    ),
    ("a place of two words", "путь 2 к Старому дубу на 3 дня", {"journey.to": "Старый дуб"}),
    ("a payer with no sign", "запастись на 2 дня платит Dobrynya", {"Ёж.supplies": 2}),
    ("a new place, declined", "путь 2 в Кострому на 3 дня", {"journey.to": "Кострома"}),
    (
        "a road between",
        "где все Ладога; дорога между Ладогой и Глушни 3 дня; путь 2 навьими тропами в Глушни",
        {"journey.days": 3, "journey.spirit": True},
    ),
    (
        "a player who was away is not left behind",
        "at all Mill; away 3; journey 2 days=1 to=Ford 2; arrive; back 3",
        {"Ёж.place": "Ford"},
    ),
    (
        "unless someone stayed with them",
        "at all Mill; away 3; journey 2 days=1 to=Ford party=2 2; arrive; back 3",
        {"Ёж.place": "Mill"},
    ),
)
def test_example(table, script, expected):
    table.do(script)
    assert table.values(expected) == expected


@refusals(
    ("", "day 0", "out_of_range"),
    ("", "date 31 april", "short_month"),
    ("", "date 1 ju", "unknown_month"),
    ("", "date 1 13", "unknown_month"),
    ("", "remind 2", "missing"),
    ("date 14.10", "remind 20 October", "missing"),
    ("date 14.10", "remind 31.11 Fair", "short_month"),
    ("stash add Horse; kill 3", "set horse with=3", "dead"),
    ("", "remind 20 October Fair", "no_date"),
    ("", "remind 2 months Fair", "days_not_months"),
    ("", "watches lada dob", "needs_commas"),
    ("kill 1", "stash add Horse with=1", "dead"),
    ("", "rule night_hours 0", "out_of_range"),
    ("", "journey 2 7", "missing"),
    (MAP, "journey 2 to=Nowhere", "unknown_goal"),
    (MAP, "journey 2 to=isle", "no_way"),
    (MAP, "journey 2 to=mill", "already_there"),
    (MAP, "journey 2 to=ford via=Nowhere", "unknown_place"),
    (f"{MAP}; place add Fort", "journey 2 to=for", "unclear_place"),
    ("road A B days=1", "journey 2 to=a", "whereabouts_unknown"),
    ("road A B days=300; road B C days=300; at all A", "journey 2 to=C", "out_of_range"),
    (MAP, "road mill mil days=1", "same_place"),
    (MAP, "road mill isle none", "no_road"),
    (MAP, "road mill Nowhere none", "unknown_place"),
    (MAP, "road mill isle", "missing"),
    (MAP, "place add isle", "name_taken"),
    (f"{MAP}; journey 2 to=ford 2", "place drop ford", "place_is_goal"),
    ("journey 2 days=2 2", "at 1 Mill", "on_the_road"),
    ("", "provision days=6", "cannot_provision"),
    ("", "provision days=99 payer=all", "cannot_provision"),
    ("", "stash add Lada", "name_taken"),
    (HORSE, "hit horse 1", "wrong_role"),
    ("camp", "night", "already_camped"),
    ("camp", "watch any fate", "fateless"),
    (TWO_ROADS, "camp", "which_party"),
    (TWO_ROADS, "arrive", "which_journey"),
    (TWO_ROADS, "stop", "which_journey"),
    (TWO_ROADS, "journey 1 days=1", "already_travelling"),
    (TWO_ROADS, "leave 1,3", "not_in_party"),
    ("journey 2 days=2 party=2 2", "delay +1 party=1", "not_in_journey"),
    ("camp party=1; camp party=2", "break", "which_camp"),
    ("camp party=1; camp party=2", "join 1 party=2", "already_camped"),
)
def test_refusal(table, script, typed, code):
    check_refusal(table, script, typed, code)


def test_time_brings_up_what_the_rules_tie_to_it(table):
    table.do("shift 3 wolf; day; injure 1 mind; remind 1 Ferry")
    told = table.do("recover 1 days=1")
    assert "Ёж has been an animal for over a day" in told
    assert "Dobrynya needs 2 more days of the same stay" in told
    assert "The day has come: Ferry" in told


def test_draws_leave_a_seeds_dice_alone(shelf):
    rolls = []
    for name, between in (
        ("plain", "day"),
        ("drawn", "date 1 1; day; weather; watches 1; camp; watch any 9; break"),
    ):
        table = Table(shelf, name, seed=3)
        table.do(PARTY)
        rolls.append([table.do(f"{between}; dice 9d20") for _ in range(3)])
    assert rolls[0] == rolls[1]


def test_weather_keeps_to_its_season_and_tends_to_last(table, tmp_path):
    kinds = [str(number) for number in range(30)]
    (pack := tmp_path / "own.toml").write_text(
        f'[[seasons]]\nname = "Winter"\nweather = {kinds}\n'
        '[[months]]\nnumber = 1\nname = "Frostmoon"\n'
    )
    table.do(f'pack "{pack}"')
    assert "5 Frostmoon" in table.do("date 5 frostmoon")
    drawn = [int(table.do("day") and table["calendar.weather"]) for _ in range(50)]
    assert len(set(drawn)) > 8
    assert sum(abs(today - before) <= 2 for before, today in pairwise(drawn)) > 30
    table.do("day 30")
    assert table["calendar.weather"] not in kinds


def test_a_past_that_is_replayed_keeps_its_weather_and_is_dated_anew(table):
    table.do("date 1 june; day 3; day; note Later")
    weather = table["calendar.weather"]
    table.do("undo 5")
    assert table.values(["calendar.day", "calendar.weather"]) == {
        "calendar.day": 2,
        "calendar.weather": weather,
    }
    days = {item.number: item.today and item.today.day for item in table.campaign.history()}
    assert (days[7], days[6], days[3]) == (2, 1, 1)


def test_a_recap_is_dated(table):
    table.do("date 30 june; journey 2 days=2 to=Ford 2; day; injure 1 mind; day 5; note Later")
    recap = program("recap", "test", "--players").stdout
    assert "game 1 · day 1, 30 June — day 7, 6 July" in recap
    assert "Day 2, 1 July\n\nDobrynya was injured" in recap
    assert "Day 3, 2 July\n\nAfter 2 days they reached Ford" in recap


@given(st.integers(0, 60), st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), max_size=6))
def test_a_stock_is_spread_as_if_piece_by_piece(stock, takers):
    shares = [0] * len(takers)
    for _ in range(stock):
        if able := [at for at, (_, cap) in enumerate(takers) if shares[at] < cap]:
            shares[min(able, key=lambda at: takers[at][0] + shares[at])] += 1
    assert spread(stock, [level for level, _ in takers], [cap for _, cap in takers]) == shares


@pytest.mark.parametrize("seed", range(20))
def test_every_way_is_the_shortest(seed):
    chance, places, roads = random.Random(seed), "abcdefghij", Roads([])
    for _ in range(14):
        roads = roads.with_(Road(ends=tuple(chance.sample(places, 2)), days=chance.randint(1, 6)))
    best = {
        (a, b): road.days if (road := roads.between(a, b)) else 999 * (a != b)
        for a, b in product(places, places)
    }
    for via, a, b in product(places, repeat=3):
        best[a, b] = min(best[a, b], best[a, via] + best[via, b])
    for a, b in chance.sample(sorted(best), len(best)):
        way = roads.way(a, b, spirit=False)
        assert (999 if way is None else days_of(way)) == best[a, b]
        stops = [a, *(leg.to for leg in way or [])]
        assert [roads.between(*pair).days for pair in pairwise(stops)] == [
            leg.days for leg in way or []
        ]
        assert way is None or stops[-1] == b


def test_those_who_wait_elsewhere_do_not_set_out(table):
    table.do("at all Mill; at 1 Wood; journey 1 days=3 to=Mill 2")
    assert (table["Lada.place"], table["Lada.supplies"]) == ("Mill", 6)


def test_a_guide_is_followed_through_a_rename(table):
    table.do("journey 2 days=3 2; rename Lada Zoya")
    assert table.state.journeys[0].guide == "Zoya"
    table.do("leave zoya")
    assert table.state.journeys[0].guide == ""
