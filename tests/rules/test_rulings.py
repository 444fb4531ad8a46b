"""Where the published rules are silent. The party is that of `tests/playing.py`."""

from tests.playing import check_refusal, examples, refusals

ROAD = "journey 1 days=4 2"
APART = "at 1,2 Mill; at 3 Ford"
COVER = "aid 1 2 11 pick=cover"
WAITED = "hit 2 9; injure 2 mind; journey 1 days=3 party=1 2; arrive"
FAIR = "date 2 June; remind 12 June Fair"


@examples(
    (
        "a cover takes one blow, on its own armour",
        f"{COVER}; hit 2 5; hit 2 5",
        {"Dobrynya.hp": 25, "Lada.hp": 11},
    ),
    (
        "a cover is not passed on",
        f"{COVER}; aid 3 1 11 pick=cover; hit 2 5",
        {"Dobrynya.hp": 25, "Ёж.hp": 21},
    ),
    ("a cover lapses with the foes", f"{COVER}; foe clear; hit 2 5", {"Lada.hp": 11}),
    ("a cover lapses with the day", f"{COVER}; day; hit 2 5", {"Lada.hp": 11}),
    ("the dying cover nobody", f"{COVER}; hit 1 99; hit 2 5", {"Lada.hp": 11}),
    (
        "an NPC may be covered",
        "npc add Boy hp=4; aid 1 boy 11 pick=cover; hit boy 5",
        {"npcs.Boy.hp": 4, "Dobrynya.hp": 25},
    ),
    (
        "a late helper may take the blow",
        "fight 2 8 damage=1 counter=5; amend aid=1 aid_dice=10 aid_pick=cover",
        {"last_roll.total": 8, "Lada.hp": 16, "Dobrynya.hp": 25},
    ),
    (
        "an interference lapses with the day",
        "forward 2 +1; interfere 1 2 daring 9; night",
        {"Lada.forward": 1},
    ),
    ("and with the session", "interfere 1 2 daring 9; end", {"Lada.forward": 0}),
    (
        "the absent get their bonds back",
        "bond 1 2 2; aid 1 2 2 pull; away 1; end",
        {"Dobrynya.bonds.Lada": 2, "Dobrynya.fate": 1},
    ),
    (
        "an empty bag draws on the last ration",
        f"{ROAD}; bag 1 Torch; fight 1 ranged 6; stop",
        {"Dobrynya.supplies": 1},
    ),
    (
        "a stash gets back only what is left of its rations",
        "supplies 1 -4; stash add Horse with=1 supplies=3;"
        "journey 1 days=3 party=1 2; bag 1 Torch; stop",
        {"stashes.Horse.supplies": 1, "Dobrynya.supplies": 0},
    ),
    (
        "paying for the road may lift an overload",
        f"supplies 1 +18; {ROAD}",
        {"Dobrynya.load": "heavy"},
    ),
    (
        "an animal has its own moves",
        "learn 3 Howl; shift 3 Cat hp=4 moves=Howl; use 3 howl 9",
        {"last_roll.total": 10},
    ),
    (
        "all leaves out a sleeper in armour",
        "hit all 12 pierce; camp armored=1,3; break sleep=all,3 rest=none meal=none",
        {"Dobrynya.hp": 16, "Lada.hp": 11, "Ёж.hp": 16},
    ),
    (
        "all is one group",
        f"{APART}; hit all 3 pierce party=2",
        {"Dobrynya.hp": 25, "Lada.hp": 13, "Ёж.hp": 21},
    ),
    ("each may still be named", f"{APART}; hit 1,2,3 3 pierce", {"Dobrynya.hp": 25, "Ёж.hp": 18}),
    (
        "a group's feast",
        f"{APART}; feast all:5 party=1",
        {"Dobrynya.silver": 25, "Lada.waiting": ["feast"], "Ёж.silver": 4, "Ёж.waiting": []},
    ),
    (
        "days of waiting are not passed twice",
        f"{WAITED}; recover 2 days=3 waited",
        {"Lada.hp": 16, "Lada.injuries.mind": 0, "calendar.day": 4},
    ),
    ("a reminder keeps its date", f"{FAIR}; date 1 May; day 42", {"calendar.due": ["Fair"]}),
    ("it is due if that is now today", f"{FAIR}; date 12 June", {"calendar.due": ["Fair"]}),
    (
        "one in days keeps its days",
        "date 2 June; remind 3 Ferry; date 1 May; day 3",
        {"calendar.due": ["Ferry"]},
    ),
    (
        "one that repeats keeps its rhythm",
        "remind 3 Market every=3; day 10; day 2",
        {"calendar.due": ["Market"]},
    ),
    (
        "and may be ended",
        "remind 1 Market every=1; day; remind drop mar; remind drop mar; day",
        {"calendar.due": []},
    ),
    (
        "the view lists every journey and camp",
        "journey 1 days=2 party=1 2; journey 2 days=3 party=2,3 2; camp party=2,3",
        {
            "journeys": [
                {"to": "", "spirit": False, "day": 1, "days": 2, "party": ["Dobrynya"]},
                {"to": "", "spirit": False, "day": 1, "days": 3, "party": ["Lada", "Ёж"]},
            ],
            "camps": [{"at": "", "dangerous": False, "party": ["Lada", "Ёж"], "watchers": []}],
        },
    ),
)
def test_example(table, script, expected):
    table.do(script)
    assert table.values(expected) == expected


@refusals(
    (ROAD, "recover 1 days=3", "no_rest_on_the_road"),
    (WAITED, "recover 2 days=4 waited", "waited_less"),
    (f"{WAITED}; hit 2 1", "recover 2 days=1 waited", "waited_less"),
    (
        "journey 1 days=3 party=1 2; recover 2 days=3; arrive",
        "recover 2 days=2 waited",
        "waited_less",
    ),
    ("supplies 1 +22", ROAD, "too_laden_to_travel"),
    ("journey 2 days=2 party=2 2; supplies 1 +22", "follow 1", "too_laden_to_travel"),
    ("journey 3 days=1 party=3 2; bag 3 Torch", "bag 3 Rope", "no_supplies"),
    ("journey 3 days=1 party=3 2; camp; break", "fight 3 ranged 8", "no_ammunition"),
    (
        "hero add Gleb archetype=Warrior; shift 4 Cat hp=4",
        "use 4 «war cry» 10",
        "move_lost_in_form",
    ),
    (
        "hero add Gleb archetype=Warrior; shift 4 Cat hp=4",
        "roll 4 «Боевой клич»",
        "move_lost_in_form",
    ),
    (APART, "hit all 3", "party_is_apart"),
    (APART, "лечить всех 3", "party_is_apart"),
    ("journey 1 days=2 party=1 2", "feast all:4", "party_is_apart"),
    ("", "hit 1 3 party=2", "party_needs_all"),
    ("", "defy 1 mind aid=2 pick=cover", "pick_is_helpers"),
    ("", "defy 1 mind pick=safe", "nothing_to_pick"),
    ("", "fight 1 pick=faster", "bad_option"),
    ("", "fight 1 aid_pick=cover", "missing"),
    ("", "npc add Spy met hidden", "met_and_hidden"),
)
def test_refusal(table, script, typed, code):
    check_refusal(table, script, typed, code)


def test_the_log_says_what_would_otherwise_go_unnoticed(table):
    assert "Dobrynya: armour 2 → 4, with Mail" in table.do("item add 1 Mail armor=2")
    assert "pick does not fit" in table.do("fight 1 6 pick=safe")
    assert "day 4 of the journey will be hungry" in table.do(f"{ROAD}; bag 1 Torch")
    assert "cannot move" in table.do("supplies 1 +30; day")
