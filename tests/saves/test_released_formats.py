"""A campaign saved by any release must open whole in every later one. Never edit the fixtures."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from gm_console.engine import replay, rewriting
from gm_console.engine.links import Binder
from gm_console.rules.core.cards import CARDS
from gm_console.rules.core.event import EVENTS, Remark
from gm_console.rules.core.state import GameState
from gm_console.rules.notebook.notes import NOTES
from gm_console.rules.people.cast import Remove
from gm_console.rules.registry import COMMANDS
from gm_console.storage import bulk
from gm_console.storage.exporting import export_campaign
from gm_console.storage.importing import import_campaign
from gm_console.storage.records import FORMAT
from gm_console.storage.save_file import SaveFile
from gm_console.text.catalogue import LANGUAGES, Wording
from gm_console.text.sentences import line
from scripts.freeze import play_every_command
from scripts.schema import schema
from tests.playing import Table, contents, process, program

FIXTURES = Path(__file__).parents[1] / "fixtures"
MORE = FIXTURES / "format-1-more"
"""What else the release of format 1 wrote: an export, and a campaign that it could not open."""
FIRST_RELEASE = "a25ba33"


def includes(found, wanted):
    """Later releases may add keys to the view."""
    if not isinstance(wanted, dict):
        return found == wanted
    return all(includes(found[key], value) for key, value in wanted.items())


@pytest.fixture(
    params=[f"{kind} {n}" for n in range(1, FORMAT + 1) for kind in ("folder", "export")]
)
def saved(request, shelf):
    kind, number = request.param.split()
    fixture = FIXTURES / f"format-{number}"
    if kind == "folder":
        shutil.copytree(fixture, shelf.folder)
    else:
        import_campaign(shelf, (MORE if number == "1" else fixture) / "export.json")
    table = Table(shelf, "Saga", create=False)
    yield table, json.loads((fixture / "view.json").read_bytes())
    table.close()


def test_it_opens_and_undoes_to_the_beginning_and_back(saved):
    table, view = saved
    assert not table.campaign.notices
    assert includes(table.view, view)
    steps = 0
    while table.state != GameState():
        table.do("undo")
        steps += 1
    table.refused("undo", "nothing_to_undo")
    table.do("redo;" * steps)
    assert steps > 100
    assert includes(table.view, view)


def test_its_whole_history_reads_and_replays(saved):
    table, view = saved
    for t in map(Wording, LANGUAGES):
        told = [line(t, entry.events) for entry in table.campaign.history()]
        assert t("events.unreadable") not in " ".join(told)
    taking_back = next(e.number for e in table.campaign.history() if e.verb == "take_back")
    table.do(f"undo {taking_back}")  # That puts action 1 back, and plays everything after it again.
    assert includes(table.view, view)
    assert NOTES.of(table.state)[0].text.startswith("Nothing depends")


def test_its_waiting_choices_and_checkpoints_work(saved):
    table, _ = saved
    table.do("pick faster")
    assert table["journey.days"] == 3
    assert "only the party" not in table.do("restore «перед бродом / 1»")
    assert table.values(["session", "journey"]) == {"session": 1, "journey": None}


def test_it_goes_out_and_comes_back_after_more_play(saved, shelf, tmp_path):
    table, _ = saved
    table.do("npc add Newcomer; checkpoint Later; hit 1 2")
    assert export_campaign(shelf.get("Saga"), tmp_path / "again.json") == []
    import_campaign(shelf, tmp_path / "again.json", "Copy")
    copy = Table(shelf, "Copy", create=False)
    assert list(copy.campaign.history()) == list(table.campaign.history())
    for each in (table, copy):
        each.do("restore village; undo; restore later; undo; undo; undo; undo")
    assert copy.view == table.view


def test_its_cards_are_whole(saved):
    table, view = saved
    binder = Binder(table.state, table.campaign.texts)
    assert all(binder.has_all(card) for card in CARDS.of(table.state))
    if "pages" in view:
        assert "Seeks [[The Drowned Bell]]." in program("card", "Saga", "Stranger").stdout


def test_the_schema_is_the_one_that_was_frozen():
    frozen = json.loads((FIXTURES / f"format-{FORMAT}" / "schema.json").read_bytes())
    today = json.loads(json.dumps(schema()))
    never_saved = {f"event {kind}" for kind, event in EVENTS.items() if issubclass(event, Remark)}
    keys = (frozen.keys() | today.keys()) - never_saved
    changed = [key for key in keys if frozen.get(key) != today.get(key)]
    assert not changed, "See 'Changing the save format' in docs/architecture.md"


def test_the_script_uses_every_command_and_plays(shelf):
    view = play_every_command(shelf.folder)
    table = Table(shelf, "Saga", create=False)
    used = {item.verb for item in table.campaign.history()}
    assert set(COMMANDS) - used == set(), "Use these in tests/fixtures/every-command.txt"
    assert table.view == view


@pytest.fixture
def old(shelf):
    shutil.copytree(FIXTURES / "format-1", shelf.folder)
    return shelf.get("Saga").folder


@pytest.mark.parametrize("first_write", ["hit 1 1", "undo", "checkpoint New", "end"])
def test_the_first_write_leaves_the_old_files_as_they_were(old, first_write):
    before = contents(old)
    assert program("run", "Saga", stdin=first_write).returncode == 0
    assert contents(old).items() >= before.items()
    assert SaveFile.read(old / "journal-000003.json").stored_snapshot["format"] == FORMAT


def test_a_first_write_that_fails_at_any_file_costs_nothing(old, shelf, monkeypatch):
    table = Table(shelf, "Saga", create=False)
    view, rename = table.view, Path.replace
    monkeypatch.setattr(bulk, "_LAYER_BYTES", 1)
    for survives in (0, 1):
        renames = iter(range(survives))

        def killed(source, target, renames=renames):
            if next(renames, None) is None:
                raise KeyboardInterrupt
            return rename(source, target)

        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(Path, "replace", killed)
            table.do("hit 1 1")
        table.reopen()
        assert (table.view, table.campaign.notices) == (view, [])


@pytest.mark.skipif(not shutil.which("git"), reason="takes the first release from git")
def test_the_first_release_refuses_a_newer_campaign_and_leaves_it_untouched(old, tmp_path):
    archive = subprocess.run(
        ["git", "archive", FIRST_RELEASE, "gm_console"],
        cwd=FIXTURES.parents[1],
        capture_output=True,
    )
    if archive.returncode:
        pytest.skip("needs the repository's history")
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=tmp_path, check=True)
    program("run", "Saga", stdin="hit 1 1")
    program("new", "Fresh")
    before = contents(old.parent)
    for arguments in (["run", "Saga"], ["run", "Fresh"], ["export", "Saga", "out.json"]):
        done = process(*arguments, stdin="hit 1 1", cwd=tmp_path)
        assert (done.returncode, "newer release" in done.stderr) == (1, True)
    assert contents(old.parent) == before


def test_a_campaign_that_restored_a_later_checkpoint_opens(shelf):
    shutil.copytree(MORE / "Stuck", shelf.folder / "Stuck")
    table = Table(shelf, "Stuck", create=False)
    assert (table["Ann.hp"], table["session"], table.campaign.notices) == (13, 2, [])
    table.do("hit ann 5; undo 3")
    assert table["Ann.hp"] == 12
    table.do("undo; undo; undo; undo")
    table.reopen()
    assert (table["Ann.hp"], table["session"]) == (20, 1)


def test_old_files_of_two_machines_are_told_apart(old, shelf):
    first = old / "journal-000001.json"
    document = json.loads(first.read_bytes())
    document["snapshot"]["1"]["state"]["heroes"][2]["silver"] = 49
    first.write_text(json.dumps(document))
    table = Table(shelf, "Saga", create=False)
    assert [notice.file for notice in table.campaign.notices] == [first.name]
    table.refused("undo 5", "history_foreign")


def test_nothing_points_to_a_character_who_is_removed(shelf):
    play_every_command(shelf.folder)
    table = Table(shelf, "Saga", create=False)
    ids = [one.id for one in (*table.state.fighters, *table.state.npcs)]
    table.campaign.do(Remove(who=ids))
    # The last roll is a record of the past, and carries the names that it needs.
    facets = {
        name: json.dumps(data) for name, data in table.state.data.items() if name != "last_roll"
    }
    stale = [name for name, text in facets.items() if any(f'"{id}"' in text for id in ids)]
    assert not stale, "Give these facets a `without`"


def test_a_campaign_from_before_the_calendar_replays_without_one(shelf):
    shutil.copytree(FIXTURES / "format-2", shelf.folder)
    table = Table(shelf, "Saga", create=False)
    history = list(table.campaign.history())
    assert [item.today for item in history if item.verb == "day"] == [None]
    # Its journeys, days and rests all touch the heroes, and so are played again.
    table.do(f"undo {min(item.number for item in history if item.verb == 'ongoing')}")
    assert table.values(["calendar.day", "places"]) == {"calendar.day": 1, "places": {}}
    assert "dawns" not in str(
        [line(Wording("en"), item.events) for item in table.campaign.history()]
    )
    table.do("break morning")
    assert table.values(["calendar.day", "journey.day"]) == {"calendar.day": 2, "journey.day": 2}


def test_every_old_step_can_be_played_again(saved):
    """None in these campaigns meets a corrected ruling, so a refusal means a missing lift."""
    table, _ = saved
    for _, past in rewriting._backwards(table.campaign._journal):
        replay.check_rules(past)
