"""Any action's dice or amount can be corrected, and what followed it stands."""

import pytest

from tests.playing import PARTY, Table, check_refusal, refusals

LATER = "silver 3 +1; recall 2 7; hit 3 2"


@pytest.mark.parametrize(
    ("wrong", "words", "right"),
    [
        ("hit 2 5", "7", "hit 2 7"),
        ("hit 2 d6", "amount=4", "hit 2 4"),
        ("supplies 1 +2", "+3", "supplies 1 +3"),
        ("fight 1 lada 2 damage=2 counter=3", "6", "fight 1 lada 6 damage=2 counter=3"),
        ("defy 1 mind 4", "+1 fate", "defy 1 mind 4 +1 fate"),
        ("fight 1 lada 6 damage=2 counter=3", "damage=5", "fight 1 lada 6 damage=5 counter=3"),
        ("foe add Rat hp=d8", "hp=9", "foe add Rat hp=9"),
        ("give 1 2 silver=5", "silver=8", "give 1 2 silver=8"),
        ("feast 1:10", "1:20", "feast 1:20"),
    ],
)
def test_it_is_as_if_it_had_been_right_at_first(table, shelf, wrong, words, right):
    table.do(f"{wrong}; {LATER}")
    before = table.view
    assert "Action 4 is corrected" in table.do(f"исправить действие=4 {words}")
    fresh = Table(shelf, "fresh")
    fresh.do(f"{PARTY}; {right}; {LATER}")
    fresh.close()
    assert table.view == fresh.view != before
    table.do("undo")
    assert table.view == before


@refusals(
    ("kill 2", "amend action=4 5", "nothing_to_correct"),
    ("draw rumours 2", "amend action=4 3", "nothing_to_correct"),
    ("hit 2 5; undo", "amend action=4 3", "not_in_force"),
    ("hit 2 5", "amend action=9 3", "no_such_action"),
    ("hit 2 5", "amend action=4", "nothing_to_amend"),
    ("hit 2 5", "amend action=4 who=1", "unknown_field"),
    ("silver 3 +6; feast 3:10", "amend action=4 +1", "later_action_forbids"),
)
def test_refusals(table, script, typed, code):
    check_refusal(table, script, typed, code)
