"""`undo N` keeps every later action on the same characters, places and cards."""

import json
import random
import shutil
from contextlib import suppress

import pytest

from gm_console.engine.links import Binder, subjects
from gm_console.rules.core.cards import card_of
from gm_console.rules.core.refusal import Refusal
from tests.playing import Table, program
from tests.saves.test_released_formats import FIXTURES

LINES = """npc add {npc} at={place} hp=6|npc add {npc} hp=6|place add {place} known|reveal {npc}
road {place} {other} days=2|road {place} {other} days=1|write {place} «T{n}» public|write {npc} T{n}
at all {place}|at {npc} {place}|hit {npc} 1|meet {npc}|hit {foe} 1|hit {foe} 2|mark {foe} M{n}
foe add {foe} hp=30 scene=trap|foe add {foe} hp=40 scene=trap|scene start trap|page add {place}
notes "{notes}/One"|notes "{notes}/Two"|journey 2 days=1 to={place} 2|arrive|reveal {place}
scene add Den{n} at={place}|bond 1 {npc} 1|community add {place}"""
NOTES = {
    "One/Elder.md": "---\ntype: npc\nplace: Ford\nhp: 7\n---\nOld",
    "One/Lair.md": "---\ntype: place\n---\nBones",
    "Two/Hag.md": "---\ntype: npc\nplace: Isle\nhp: 8\n---\nSly",
    "Two/Smith.md": "---\ntype: npc\nplace: Lair\nhp: 9\n---\nLoud",
}
FIRST = "hero add Ann; hero add Bob; scene add Trap"


def whole(table):
    binder = Binder(table.state, table.campaign.texts)
    cards = {each.name: card_of(table.state, each) for each in subjects(table.state)}
    texts = {name: (binder.text(c.public), binder.text(c.secret)) for name, c in cards.items()}
    return table.view, texts


def a_night(table, chance, notes):
    """No thing is made twice, so that a name means the same in any telling."""
    done = []
    while len(done) < 24:
        place, other = chance.sample(["Ford", "Lair", "Isle"], 2)
        words = {
            "npc": chance.choice(["Elder", "Hag", "Smith"]),
            "foe": chance.choice(["Wolf", "Chief", "Bandit"]),
        }
        template = chance.choice(LINES.replace("\n", "|").split("|"))
        line = template.format(**words, place=place, other=other, n=len(done), notes=notes)
        once = line.partition(" hp=")[0]
        if line.startswith(("foe", "scene start", "notes")) and any(once in each for each in done):
            continue
        with suppress(Refusal):
            table.do(line)
            done.append(line)
    return done


@pytest.mark.parametrize("seed", range(5))
def test_taking_back_gives_what_a_fresh_play_without_it_gives(empty, shelf, tmp_path, seed):
    for name, text in NOTES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    empty.do(FIRST)
    night, compared = a_night(empty, random.Random(seed), tmp_path), 0
    for at, line in enumerate(night):
        fresh = Table(shelf, f"without {at}")
        try:
            fresh.do(";".join([FIRST, *night[:at], "note Gap; undo", *night[at + 1 :]]))
        except Refusal:
            continue
        finally:
            fresh.close()
        try:
            empty.do(f"undo {4 + at}")
        except Refusal as refusal:
            # A fresh play would take a namesake: the place, say, for the community that is gone.
            named = [id for event in refusal.details["events"] for id in event.about]
            assert any(id.startswith(f"{4 + at}.") for id in named), (line, night)
            continue
        assert whole(empty) == whole(fresh), (line, night)
        empty.do("undo")
        compared += 1
    assert compared > 10


def test_a_blow_stays_on_its_foe_among_namesakes(empty):
    empty.do("scene add Trap; foe add Wolf hp=8 scene=trap; foe add Wolf hp=20 count=2 scene=trap")
    empty.do("scene start trap; hit wolf2 5; undo 2")
    assert [foe["hp"] for foe in empty["foes"].values()] == [15, 20]
    empty.do("undo 6")
    assert [foe["hp"] for foe in empty["foes"].values()] == [8, 15, 20]


def test_a_place_and_a_scene_are_the_same_once_their_renaming_is_taken_back(table):
    table.do("place add Mill; scene add Trap; place rename Mill Weir; scene set trap rename=Den")
    table.do("at all Weir; scene start den; undo 6; undo 7")
    assert (list(table["places"]), table["Lada.place"]) == (["Mill"], "Mill")
    assert table["scenes"] == {"Trap": {"place": None, "started": True}}


@pytest.mark.parametrize(
    "script",
    [
        "clock add Flood; clock add «Flood II»; tick flood",
        "scene add Trap; scene add «Trap II»; scene start trap",
    ],
)
def test_no_other_stands_in_for_one_that_is_taken_back(empty, script):
    empty.do(script)
    empty.refused("undo 1", "later_action_depends")


@pytest.fixture
def released(shelf):
    """Made by the release of format 3, from `story.txt` beside it."""
    shutil.copytree(FIXTURES / "format-3-more", shelf.folder)
    table = Table(shelf, "Shifts", create=False)
    yield table
    table.close()


def test_a_campaign_saved_before_identities_keeps_its_blows_and_texts(released):
    released.do("undo 3")
    assert {name: foe["hp"] for name, foe in released["foes"].items()} == {"Chief": 15, "Bandit": 6}
    released.do("undo 8")
    assert whole(released)[1]["Lair"] == ("Bones at the door", "")


def test_it_keeps_its_marks_when_it_is_played_again(released):
    before = released.view
    released.do("undo 11")  # A hidden NPC, and so all the later ones are made again.
    before["npcs"].pop("Spy")
    assert released.view == before
    assert [name for name, npc in released["npcs"].items() if npc["hidden"]] == ["Witch"]
    assert [name for name, place in released["places"].items() if place["hidden"]] == ["Bog"]
    released.do("undo 14")
    view = json.loads(program("show", "Shifts", "--json", "--players").stdout)
    assert (view["notes"], list(view["clocks"])) == (["The elder pays"], ["Harvest"])
    assert "Met" not in program("recap", "Shifts", "--players").stdout
