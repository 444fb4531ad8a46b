"""Allies, ways out of a fight, ties and rooms. Everyone here is invented."""

import random
from contextlib import suppress

import pytest

from gm_console.rules.core.refusal import Refusal
from gm_console.rules.people.allies import FORMER
from tests.playing import all_that_players_get, check_refusal, examples, program, refusals

BOY = "ally add Boy with=1"
HIRED = f"{BOY} wage=2"
TRIP = "journey 2 days=3 to=Ford 8 pick=quiet"
IMPS = "foe add Imp hp=5 damage=3 count=2"
BARROW = "at all Barrow; place add Hall in=Barrow; place add Crypt in=Barrow; road Hall Crypt"


@examples(
    (
        "usual numbers",
        BOY,
        {"allies.Boy.hp": 6, "allies.Boy.damage": "d4", "npcs.Boy.hidden": False},
    ),
    (
        "from a pack",
        "ally add пёс with=2",
        {"allies.Пёс.hp": 8, "allies.Пёс.forages": True, "allies.Пёс.with": "Lada"},
    ),
    ("an NPC keeps their wounds", f"npc add Boy hp=9; hit boy 2; {BOY}", {"allies.Boy.hp": 7}),
    ("a foe who yielded", f"foe add Boy hp=9; yield boy; {BOY}", {"foes": {}, "allies.Boy.hp": 9}),
    ("all is the heroes", f"{BOY}; hit all 3", {"allies.Boy.hp": 6, "Lada.hp": 13}),
    ("armour and healing", f"{BOY} armor=1; hit boy 5; heal boy 1", {"allies.Boy.hp": 3}),
    ("dead, and listed", f"{BOY}; hit boy 9", {"allies.Boy.status": "dead"}),
    ("spared", f"{BOY}; hit boy 9; spare boy", {"allies.Boy.hp": 1}),
    (
        "a blow has no counterblow",
        f"{BOY}; {IMPS}; fight boy i1 damage=4",
        {"Imp 1.hp": 1, "allies.Boy.hp": 6, "last_roll": None},
    ),
    ("an order rolls the bond", f"{BOY}; bond 1 boy 2; order 1 boy 6", {"last_roll.total": 8}),
    ("six days unpaid", f"{HIRED}; day 6; order 1 boy 7", {"last_roll.total": 7}),
    ("seven days unpaid", f"{HIRED}; day 7; order 1 boy 7", {"last_roll.total": 6}),
    (
        "wages",
        f"{HIRED}; day 4; pay boy",
        {"Dobrynya.silver": 22, "allies.Boy.silver": 8, "allies.Boy.owed": 0},
    ),
    ("another pays", f"{HIRED}; day; pay boy payer=2", {"Lada.silver": 7, "Dobrynya.silver": 30}),
    ("the dead earn nothing", f"{HIRED}; kill boy; day 3", {"allies.Boy.owed": 0}),
    (
        "a stash feeds them first",
        f"{BOY} supplies=5; stash add Cart with=1 load=40 supplies=20; {TRIP}",
        {"stashes.Cart.supplies": 8, "allies.Boy.supplies": 5},
    ),
    (
        "then their bag, then their hero",
        f"{BOY} supplies=2; {TRIP}",
        {"allies.Boy.supplies": 0, "Dobrynya.supplies": 0},
    ),
    ("a forager eats nothing", f"{BOY} forages; {TRIP}", {"Dobrynya.supplies": 1}),
    ("camp heals", f"{BOY} hp=20 supplies=1; hit boy 19; night", {"allies.Boy.hp": 20}),
    (
        "a shift is rolled by their hero, with no stat",
        "ally add Boy with=3; watches boy; camp dangerous; watch boy 7",
        {"last_roll.hero": "Ёж", "last_roll.total": 7, "watches": ["Boy"]},
    ),
    (
        "a split",
        f"at all Mill; {BOY}; ally add Cat with=2; {TRIP} party=2; arrive",
        {"allies.Boy.place": "Mill", "allies.Cat.place": "Ford"},
    ),
    (
        "left where they stand",
        f"at all Mill; {BOY}; ally drop boy; at all Ford",
        {"allies": {}, "npcs.Boy.place": "Mill"},
    ),
    ("their hero is removed", f"at all Mill; {BOY}; remove 1", {"npcs.Boy.place": "Mill"}),
    (
        "taken back with their bag and terms",
        f"{HIRED} supplies=3; day; ally drop boy; day 5; {BOY}",
        {"allies.Boy.supplies": 3, "allies.Boy.owed": 2},
    ),
    (
        "made a hero",
        f"{BOY} supplies=2; bond 2 boy 3; hero add Boy",
        {"allies": {}, "Boy.supplies": 2, "Lada.bonds": {"Boy": 3}},
    ),
    (
        "ways out",
        f"{IMPS}; foe add Rat hp=2; flee i1; yield i2; capture rat",
        {"Imp 1.status": "fled", "Imp 2.status": "yielded", "Rat.status": "captured"},
    ),
    ("not among the foes", f"{IMPS}; yield i1; hit foes 2", {"Imp 1.hp": 5, "Imp 2.hp": 3}),
    ("no counterblow", f"{IMPS}; yield i1; fight 2 i1 8 damage=1", {"Lada.hp": 16}),
    (
        "rooms are explored",
        f"{BARROW}; at all Hall",
        {"places.Hall.in": "Barrow", "places.Hall.visited": True, "places.Crypt.visited": False},
    ),
    (
        "a journey starts from the outer place",
        f"{BARROW}; road Barrow Mill days=2; at all Crypt; journey 2 to=Mill 8 pick=quiet",
        {"journey.days": 2},
    ),
)
def test_example(table, script, expected):
    table.do(script)
    assert table.values(expected) == expected


@refusals(
    (BOY, BOY, "is_an_ally"),
    ("", "ally add Lada with=1", "wrong_role"),
    (BOY, "recall boy 7", "wrong_role"),
    ("npc add Elder", "order 1 elder", "wrong_role"),
    ("", "flee Lada", "wrong_role"),
    (f"{BOY}; {IMPS}", "fight boy i1 8", "ally_does_not_roll"),
    (HIRED, "pay boy", "no_wages_owed"),
    (f"{IMPS}; flee i1", "foe move i1 Bites", "out_of_the_fight"),
    (BARROW, "road Hall Crypt days=2", "rooms_take_no_days"),
    (BARROW, "place add Barrow in=Hall", "room_in_itself"),
    (BARROW, "place drop Barrow", "place_has_rooms"),
)
def test_refusal(table, script, typed, code):
    check_refusal(table, script, typed, code)


@pytest.mark.parametrize(
    ("script", "kept"),
    [
        ("flee i1; kill i2", []),
        ("yield i1; capture i2", ["Imp 1", "Imp 2"]),
        ("parley 1 i2 8; fight 1 i1 8", ["Imp 2"]),
        ("foe add Ogre hp=9; flee foes", ["Ogre"]),
    ],
)
def test_who_stays_on_when_the_foes_are_cleared(table, script, kept):
    table.do(f"{IMPS}; {script}; foe clear")
    assert list(table["npcs"]) == kept


def test_a_tie_is_on_both_cards_and_reaches_no_player(table):
    table.do("npc add Elder known; community add Cult known; relate elder cult «Leads it»")
    assert all("Leads it" in program("card", "test", name).stdout for name in ("Elder", "Cult"))
    assert "Leads it" not in all_that_players_get(table)


MOVED_ABOUT = """ally add Boy with={hero} wage=1|ally add Cat with={hero} forages|ally drop {ally}
pay {ally}|set {ally} with={hero}|give {hero} {ally} supplies=2 silver=1|set boy owed=3|share
give {ally} {hero} everything|hero add Cat|set boy forages|set boy forages=off|leave {hero}|stop
follow {hero}|journey {hero} days=3 8 pick=quiet|journey {hero} days=2 party={hero} 8 pick=quiet"""


def all_that_is_held(state):
    """Silver and supplies, with the rations that are paid for the days after the first."""
    holders = [*state.heroes, *state.allies, *state.stashes, *FORMER.of(state).values()]
    walking = [one for each in state.journeys for one in (*each.travellers, *each.allies)]
    ahead = sum(max(0, one.paid - 1) for one in walking)
    return sum(one.silver for one in holders), sum(one.supplies for one in holders) + ahead


@pytest.mark.parametrize("seed", range(6))
def test_nothing_is_made_or_lost_as_people_come_and_go(table, seed):
    chance, played = random.Random(seed), 0
    table.do("set all supplies=9 load=40; stash add Cart with=2 load=9 supplies=3")
    for _ in range(100):
        line = chance.choice(MOVED_ABOUT.replace("\n", "|").split("|"))
        line = line.format(hero=chance.randint(1, 3), ally=chance.choice(["boy", "cat"]))
        silver, supplies = all_that_is_held(table.state)
        with suppress(Refusal):
            table.do(line)
            played += 1
            if line.startswith("journey"):  # Its first day is begun, and that ration is spent.
                new = table.state.journeys[-1]
                supplies -= sum(one.paid > 0 for one in (*new.travellers, *new.allies))
        assert all_that_is_held(table.state) == (silver, supplies), line
    assert played > 30
