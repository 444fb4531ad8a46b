"""Taking back or amending never changes what happened because a rule has changed since."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gm_console.engine import replay
from gm_console.engine.commands import Undo
from gm_console.rules.core import effects
from gm_console.rules.core.refusal import Refusal
from gm_console.storage.shelf import Shelf
from tests.playing import PARTY, Table


@pytest.fixture
def rested(table, monkeypatch):
    """Actions 4 to 9 are played, and then a yes in camp comes to heal less."""
    table.do("hit 1 27; note Rain; silver 2 +5; camp; break; hit 1 3")
    heal = effects.heal
    monkeypatch.setattr(effects, "heal", lambda who, amount: heal(who, amount * 5 // 7))
    return table


@pytest.mark.parametrize("taken_back", [5, 6], ids=["of another facet", "of the same one"])
def test_a_step_that_the_change_does_not_reach_keeps_its_result(rested, taken_back):
    rested.do(f"undo {taken_back}")
    assert rested["Dobrynya.hp"] == 23


def test_one_that_it_reaches_is_refused_and_named(rested):
    assert "Action 8 (The camp ends" in rested.refused("undo 4", "rules_changed")


def test_a_changed_default_is_a_changed_rule(table, monkeypatch):
    table.do("silver 1 +1; hero add Foma; hit foma 3")
    monkeypatch.setattr("gm_console.rules.heroes.sheet.DEFAULT_HP", 12)
    table.do("undo 4")
    assert table.values(["Foma.hp", "Dobrynya.silver"]) == {"Foma.hp": 17, "Dobrynya.silver": 30}


def test_a_roll_is_not_amended_under_other_rules(table, monkeypatch):
    table.do("defy 1 daring 4 fate")
    monkeypatch.setattr("gm_console.rules.core.modifier.FATE_MODIFIER", 2)
    table.refused("amend +0", "rules_changed")


def test_a_command_whose_field_was_renamed_is_named_too(table):
    table.do("hit 2 5; hit 2 1")
    path = table.folder / "journal-000001.json"
    document = json.loads(path.read_bytes())
    command = document["journal"]["5"]["steps"][0]["commands"][0]
    command["damage"] = command.pop("amount")
    path.write_text(json.dumps(document))
    table.reopen()
    assert "Action 5" in table.refused("undo 4", "rules_changed")


def test_taking_back_a_note_plays_no_fight_again_and_copies_none(table, monkeypatch):
    table.do("note Rain;" + "hit 2 1; heal 2 1;" * 30)
    monkeypatch.setattr(replay, "play", None)
    size = (path := table.folder / "journal-000001.json").stat().st_size
    table.do("undo 4")
    assert path.stat().st_size < size * 1.1


def test_a_job_that_is_stopped_changes_nothing(table):
    table.do("hit 2 5;" + "silver 1 +1;" * 20)
    view, shares = table.view, []

    def stop_late(done):
        shares.append(done)
        if done > 0.9:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        table.campaign.do(Undo(number=4), progress=stop_late)
    table.reopen()
    assert (table.view, shares) == (view, sorted(shares))


LINES = st.sampled_from(
    [
        *("hit 1 5", "hit 2 3", "heal 1 4", "silver 1 +2", "armor 1 off", "armor 1 on"),
        *("note Rain", "tick flood", "rule miss_xp on", "recall 2 3", "forward 2 +2", "end foe"),
        *("injure 2 mind", "set elder note=Old", "forge 1 elder", "supplies 2 +1", "camp", "break"),
    ]
)


@settings(max_examples=40)
@given(st.lists(LINES, min_size=2, max_size=10), st.data())
def test_taking_back_gives_what_never_doing_would(tmp_path_factory, lines, data):
    tables = [Table(Shelf(tmp_path_factory.mktemp("saves"))) for _ in range(2)]
    for table in tables:
        table.do(f"{PARTY}; clock add Flood; npc add Elder")
    done = []
    for line in lines:
        with suppress(Refusal):
            tables[0].do(line)
            done.append(line)
    if not done:
        return
    at = data.draw(st.integers(0, len(done) - 1))
    try:
        tables[1].do(";".join([*done[:at], "clock add Placeholder; undo", *done[at + 1 :]]))
    except Refusal:
        tables[0].refused(f"undo {6 + at}", "later_action_depends")
    else:
        tables[0].do(f"undo {6 + at}")
        assert tables[0].view == tables[1].view
