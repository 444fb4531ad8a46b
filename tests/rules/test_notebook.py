"""NPCs who can be hurt, what is hidden, long absences, notes, and what the players are owed."""

from gm_console.engine.chronicle import notes_in
from tests.playing import check_refusal, examples, refusals

ELDER = "npc add Elder hp=9 armor=1 damage=d4 at=Mill"
SPY = "npc add Spy at=Lair hidden"


@examples(
    (
        "a community is as hidden as its place",
        "place add Lair hidden; community add Lair",
        {"npcs.Lair.hidden": True},
    ),
    (
        "and is hidden with it",
        "community add Lair; place add Lair hidden",
        {"npcs.Lair.hidden": True, "places.Lair.hidden": True},
    ),
    (
        "where only NPCs go is hidden",
        f"{SPY}; {ELDER}; at spy Den; at spy,elder Hut; at elder,1 Inn",
        {"places.Den.hidden": True, "places.Hut.hidden": True, "places.Inn.hidden": False},
    ),
    (
        "new numbers leave the rest alone",
        f"{ELDER}; set elder pierce=on; community add Guild; foe add Elder hp=12 community=Guild",
        {"Elder.pierce": True, "Elder.hp": 12, "npcs.Elder.community": "Guild"},
    ),
    ("armour counts", f"{ELDER}; hit eld 4; heal eld 1", {"npcs.Elder.hp": 7}),
    ("at 0 they die", f"{ELDER}; hit eld 40", {"npcs.Elder.status": "dead"}),
    ("and can be spared", f"{ELDER}; hit eld 40; spare eld", {"npcs.Elder.hp": 1}),
    ("with no HP they die all the same", f"{SPY}; kill spy", {"npcs.Spy.status": "dead"}),
    (
        "the first HP is the maximum",
        f"{SPY}; set spy hp=5; set spy hp=-2",
        {"npcs.Spy.hp": 3, "npcs.Spy.max_hp": 5},
    ),
    (
        "a Fight deals both blows",
        f"{ELDER}; fight 2 elder 8 damage=3 counter=2",
        {"npcs.Elder.hp": 7, "Lada.hp": 14},
    ),
    ("a hero's name still comes first", "npc add Ladomir hp=5; hit lad 1", {"Lada.hp": 15}),
    (
        "as does a foe's later word",
        "npc add Tomas hp=5; foe add «Old Tom» hp=5; hit tom 1",
        {"Old Tom.hp": 4},
    ),
    (
        "into a fight and out",
        f"{ELDER}; foe add elder; hit eld 3; foe clear",
        {"npcs.Elder.hp": 7, "npcs.Elder.place": "Mill"},
    ),
    (
        "with numbers given there",
        f"{SPY}; foe add Spy hp=4",
        {"Spy.hp": 4, "npcs.Spy.hidden": False},
    ),
    (
        "a noted foe stays, where the party is",
        "at all Mill; foe add Rat hp=3; set rat note=Talks; foe clear",
        {"npcs.Rat.place": "Mill"},
    ),
    (
        "and keeps their number",
        "foe add Rat hp=3 count=2; forge 1 r1; foe clear; foe add Rat hp=5 count=2",
        {"Rat 2.hp": 5, "Rat 3.hp": 5, "npcs.Rat 1.hp": 3},
    ),
    (
        "the dead do not come back as foes",
        f"{ELDER}; kill eld; foe add Elder hp=2",
        {"Elder 2.hp": 2, "npcs.Elder.status": "dead"},
    ),
    ("a hidden NPC's new place is hidden", SPY, {"places.Lair.hidden": True}),
    (
        "until it is reached",
        f"{SPY}; journey 2 days=1 to=Lair 2; arrive",
        {"places.Lair.hidden": False, "npcs.Spy.hidden": True},
    ),
    ("any move reveals", f"{SPY}; defy 1 mind 3 target=spy", {"npcs.Spy.hidden": False}),
    (
        "a place and its folk are hidden as one",
        "community add Mill; place add Mill; hide mil",
        {"places.Mill.hidden": True, "npcs.Mill.hidden": True},
    ),
    (
        "and renamed as one",
        "community add Mill; at all Mill; rename mill Weir",
        {"Lada.place": "Weir", "npcs.Weir.role": "community"},
    ),
    (
        "a page is no bar to a foe",
        "page add Wolf known; foe add Wolf",
        {"Wolf.status": "alive", "pages.Wolf.hidden": False},
    ),
    ("a page becomes the person", "page add Spy; npc add Spy", {"pages": {}}),
    (
        "a page is renamed and removed",
        "page add Bell known; page add Rope; rename bel Gong; remove rope",
        {"pages": {"Gong": {"hidden": False}}},
    ),
    (
        "a feast's debts",
        "feast 1:20; pick 1 contact,safe; pick 2 info,contact; settle all contact",
        {"owed": [{"hero": "Lada", "what": "info"}]},
    ),
)
def test_example(table, script, expected):
    table.do(script)
    assert table.values(expected) == expected


@refusals(
    (SPY, "hit spy 1", "no_hp"),
    (SPY, "foe add Spy", "needs_hp"),
    (SPY, "revive spy", "still_standing"),
    (f"{SPY}; kill spy", "parley 1 spy 8", "dead"),
    ("", "hide lada", "wrong_role"),
    ("", "write nobody Text", "unknown_card"),
    ("place add Mill", "page add mill", "name_taken"),
    ("", "card lada", "card_needs_screen"),
    ("note Ferry out; note Ferry in", "pin ferry", "unclear_note"),
    ("", "pin ferry", "unknown_note"),
    ("note «Ferry» public", "tell ferry", "note_unchanged"),
    ("", "settle 1", "nothing_owed"),
)
def test_refusal(table, script, typed, code):
    check_refusal(table, script, typed, code)


def test_a_card_has_a_limit(table):
    table.do(f"write 1 {'x' * 1990};" * 50)
    assert "100000" in table.refused(f"write 1 {'x' * 501}", "card_limit")


def test_a_long_absence_offers_a_test_once(table):
    table.do(
        f"{ELDER}; npc add Nurse; bond 1 elder 2; bond 2 nurse 2 past; bond 3 nurse 1; at all Mill"
    )
    assert "Test a Bond" not in table.do(
        "day 90; parley 1 elder 8"
    )  # They have been here all along.
    assert "Ёж and Nurse meet after 90 days" in table.do("parley 3 nurse 8")
    assert "Test a Bond" not in table.do("parley 3 nurse 8") + table.do("parley 2 nurse 8")
    table.do("at all Town; day 28; journey 2 days=2 to=Mill 2")
    assert "Dobrynya and Elder meet after 30 days" in table.do("arrive")


def test_no_note_is_lost_and_any_can_be_changed(table):
    table.do(
        "note First; pin first; note «Second» secret;" + ";".join(f"note N{n}." for n in range(25))
    )
    notes = [note.text for note in notes_in(table.state, table.campaign.chronicle.read())]
    assert (len(notes), notes[:2], notes[-1]) == (27, ["First", "N24."], "Second")
    table.do('reword "second" "Second, mended"; tell second; retire n24')
    notes = list(notes_in(table.state, table.campaign.chronicle.read()))
    assert (notes[1].text, notes[1].secret) == ("Second, mended", False)
    assert [note.text for note in notes if note.retired] == ["N24."]


def test_a_note_may_begin_with_any_word(table):
    assert table.do("note pin the blame on Yar") == "Note (secret): pin the blame on Yar"


def test_a_note_is_made_secret_without_new_words(table):
    table.do("note «Ferry» public")
    assert table.do('reword "ferry" secret=on') == "The note now reads (secret): Ferry"


def test_a_scene_follows_its_person_through_a_rename(table):
    table.do(f"{ELDER}; scene add Feud; foe add Elder scene=feud; rename Elder Gostomysl")
    table.do("scene set feud without=Gostomysl; scene start feud")
    assert table["foes"] == {}
