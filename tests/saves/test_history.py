import pytest

from tests.playing import check_refusal, examples, refusals

OGRE = "foe add Ogre hp=30; "


@examples(
    ("new dice", "defy 1 daring 3; amend 9", {"last_roll.total": 11}),
    ("bonuses add up", "defy 1 daring 3 +1; amend +1", {"last_roll.total": 7}),
    ("a final total keeps its dice", "defy 1 mind =6; amend fate", {"last_roll.total": 10}),
    (
        "death is undone",
        "hit 2 16; breath 2 4; amend fate",
        {"Lada.status": "alive", "Lada.fate": 0},
    ),
    ("the watch's penalty goes", "camp; watch 2 7; amend fate", {"Dobrynya.forward": 0}),
    (
        "a forward bonus counts once",
        "forward 1 +1; recall 1 5; amend 6; amend 7",
        {"last_roll.total": 7},
    ),
    (
        "a pick that fits is kept",
        "journey 2 days=3 5; pick faster; amend 10",
        {"journey.days": 2, "Lada.waiting": []},
    ),
    (
        "one that does not is dropped",
        OGRE + "fight 1 ogre 9; pick safe damage=4; amend 5 counter=6",
        {"Ogre.hp": 26, "Dobrynya.hp": 24},
    ),
    (
        "a new figure beats the pick's",
        OGRE + "fight 1 ogre 9; pick safe damage=4; amend damage=7",
        {"Ogre.hp": 23},
    ),
    (
        "an earlier pick may misfit",
        "journey 2 days=1 spirit 10 pick=quiet,place; amend 2",
        {"Lada.waiting": ["journey"]},
    ),
    ("a late Aid", "bond 2 1 2; defy 1 daring 4; amend aid=2 aid_dice=5", {"last_roll.total": 7}),
    ("that misses", "defy 1 daring 4; amend aid=2 aid_dice=5", {"last_roll.total": 6}),
    (
        "later actions stand, on the new result",
        OGRE + "fight 1 ogre 2; hit 1 5; hit ogre 2; note Hm; amend 6 damage=4 counter=3",
        {"Ogre.hp": 24, "Dobrynya.hp": 24},
    ),
    (
        "so does another's pick, and a late one of its own",
        OGRE + "feast 1:10; fight 1 ogre 9; pick 2 fate; pick 1 safe damage=4; amend damage=7",
        {"Ogre.hp": 23, "Lada.fate": 3},
    ),
    (
        "and it can be taken back in turn",
        "recall 1 2; hit 2 1; amend 12; hit 2 2; undo 6",
        {"last_roll.total": 1, "Lada.hp": 13},
    ),
    (
        "undo reverses it",
        "defy 1 daring 4; amend fate; undo",
        {"Dobrynya.fate": 1, "last_roll.total": 6},
    ),
)
def test_amend(table, script, expected):
    table.do(script)
    assert table.values(expected) == expected


@examples(
    (
        "the wrong hero",
        "hit 2 5; silver 1 +1; hit 2 3; undo 4",
        {"Lada.hp": 13, "Dobrynya.silver": 31},
    ),
    ("is itself undone", "hit 2 5; hit 2 3; undo 4; undo", {"Lada.hp": 8}),
    ("or taken back", "hit 2 5; hit 2 3; undo 4; hit 2 1; undo 6", {"Lada.hp": 7}),
    ("two in turn", "hit 2 5; hit 2 3; hit 2 1; undo 5; undo 4", {"Lada.hp": 15}),
    ("later heroes keep their identity", "hero add A; hero add B; hit b 2; undo 4", {"B.hp": 18}),
    (
        "an amendment",
        "recall 2 3; amend fate; hit 2 1; undo 5",
        {"Lada.fate": 2, "Lada.hp": 15, "last_roll.total": 5},
    ),
    (
        "a later amendment stands",
        "hit 2 5; recall 2 3; amend fate; undo 4",
        {"Lada.fate": 1, "Lada.hp": 16},
    ),
    ("numbers are never reused", "hit 2 5; undo; hit 2 3; undo 5", {"Lada.hp": 16}),
    ("a restore", "checkpoint a; hit 2 5; restore a; hit 2 1; undo 5", {"Lada.hp": 10}),
    (
        "from before a checkpoint",
        "hit 2 5; checkpoint a; hit 2 2; restore a; undo 4",
        {"Lada.hp": 16},
    ),
    (
        "the end of a session is a checkpoint",
        "end; hit 2 5; end; restore #1",
        {"Lada.hp": 16, "session": 2},
    ),
    ("a checkpoint leaves redo alone", "hit 2 5; undo; checkpoint a; redo", {"Lada.hp": 11}),
)
def test_taking_back(table, script, expected):
    table.do(script)
    assert table.values(expected) == expected


@refusals(
    ("", "amend fate", "no_roll"),
    (OGRE + "fight 1 ogre 2; hit ogre 1", "amend 7 damage=30", "later_action_forbids"),
    ("hit 2 1; undo; hit 2 2", "redo", "nothing_to_redo"),
    ("hit 2 1; undo", "undo 4", "not_in_force"),
    ("hit 2 1; hit 2 1; undo 4", "undo 4", "not_in_force"),
    ("", "undo 4", "no_such_action"),
    ("recall 1 5; amend 6", "undo 4", "amended_since"),
    ("fight 1 9; fight 1 9; pick push", "undo 5", "later_action_depends"),
    ("", "checkpoint #4", "name_reserved"),
    ("checkpoint Ford", "checkpoint FORD", "name_taken"),
)
def test_refusal(table, script, typed, code):
    check_refusal(table, script, typed, code)


def test_taking_back_says_what_it_takes(table):
    table.do("hit 2 5; hit 1 3")
    assert "Action 4 is taken back (Lada takes 5, HP 16 → 11)" in table.do("undo 4")


def test_the_later_action_that_would_not_hold_is_named(table):
    table.do("silver 3 +6; hit 1 3; feast 3:10")
    assert "action 6 (A feast for 10 silver" in table.refused("undo 4", "later_action_depends")


@pytest.mark.parametrize("rewrite", ["undo; redo", "undo 5", "amend +0; amend 2; amend 6"])
def test_the_consoles_dice_are_never_rolled_again(table, rewrite):
    table.do("foe add Ogre hp=9000 damage=d20; silver 2 +1; set 1 damage=9d1000; fight 1 ogre 6")
    before = table.values(["Ogre.hp", "Dobrynya.hp"])
    table.reopen()
    table.do(rewrite)
    assert table.values(before) == before


def test_fate_that_turns_a_weak_blow_strong_keeps_the_damage_rolled(table):
    table.do("foe add Ogre hp=9000; set 1 damage=9d1000; fight 1 ogre 7")
    hp = table["Ogre.hp"]
    table.do("amend fate; pick safe")
    assert table.values(["Ogre.hp", "Dobrynya.hp"]) == {"Ogre.hp": hp, "Dobrynya.hp": 28}


def test_undo_and_redo_reach_any_depth_across_files_and_restarts(table):
    table.do("silver 1 +1;" * 230)
    table.reopen()
    table.do("undo;" * 233)
    assert table["heroes"] == {}
    table.refused("undo", "nothing_to_undo")
    table.reopen()
    table.do("redo;" * 233)
    assert table["Dobrynya.silver"] == 260


def test_an_action_is_taken_back_from_far_away(table):
    table.do("hit 2 5;" + "silver 1 +1;" * 260 + "undo 4; hit 2 1")
    table.reopen()
    assert table.values(["Lada.hp", "Dobrynya.silver"]) == {"Lada.hp": 15, "Dobrynya.silver": 290}
    table.do("undo; undo")
    assert table["Lada.hp"] == 11


def test_the_history_marks_what_was_undone_and_retells_what_was_replayed(table):
    table.do("hit 2 5; hit 2 3; hit 2 1; undo; undo 4")
    entries = {entry.number: entry for entry in table.campaign.history()}
    assert [number for number, entry in entries.items() if entry.undone] == [6, 4]
    assert entries[5].events[0].after == 13
