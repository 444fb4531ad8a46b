"""Campaigns as cloud drives leave them: files replaced, mixed, doubled or missing."""

import shutil
from pathlib import Path

import pytest

from gm_console.rules.core.refusal import Refusal
from gm_console.storage.importing import import_campaign
from gm_console.storage.journal import Journal
from gm_console.storage.save_file import SaveFile
from gm_console.storage.shelf import Shelf
from gm_console.text.catalogue import Wording
from gm_console.ui.app import ConsoleApp
from tests.playing import Table, program
from tests.ui.driving import running

FIRST, SECOND = "journal-000001.json", "journal-000002.json"


@pytest.fixture
def laptop(table, tmp_path):
    """The same campaign on another machine."""
    shutil.copytree(table.shelf.folder, tmp_path / "laptop")
    other = Table(Shelf(tmp_path / "laptop"), create=False)
    yield other
    other.close()


def sync(source, target, name, as_name=None):
    """As such tools do it: a new file takes the name."""
    shutil.copyfile(source.folder / name, target.folder / "incoming")
    (target.folder / "incoming").replace(target.folder / (as_name or name))


def kinds(table):
    return [notice.kind for notice in table.campaign.notices]


def test_a_checkpoint_from_lost_play_is_named_and_can_be_restored(table, laptop):
    table.do("hit 2 1; hit 2 2; npc add Elder; end")
    sync(laptop, table, FIRST)
    table.close()
    assert (
        "“#1” was taken after action 7, but the journal ends at action 3"
        in program("show", "test").stderr
    )
    table.reopen()
    assert "only the party" in table.do("restore #1")
    table.do("hit 2 4; npc add Miller")
    table.reopen()
    assert (table["Lada.hp"], list(table["npcs"])) == (9, ["Elder", "Miller"])
    table.do("undo 3")
    assert table["Lada.hp"] == 9
    table.do("undo; undo; undo; undo")
    assert table.view == laptop.view


def test_so_can_one_whose_record_has_a_namesake_here(table, laptop):
    table.do("silver 1 +7; checkpoint Rich")
    laptop.do("hit 2 1; hit 2 1")
    sync(laptop, table, FIRST)
    table.reopen()
    table.do("restore rich; undo 4")
    assert table.values(["Dobrynya.silver", "Lada.hp"]) == {"Dobrynya.silver": 37, "Lada.hp": 16}


def test_ending_the_same_session_again_keeps_the_lost_ones_checkpoint(table, laptop):
    table.do("hit 2 5; end")
    sync(laptop, table, FIRST)
    table.reopen()
    table.do('end; undo; end; restore "#1 (2)"')
    assert table["Lada.hp"] == 11
    assert sorted(each.name for each in table.campaign.checkpoints.all()) == ["#1", "#1 (2)"]


@pytest.mark.parametrize("actions", [30, 120])
def test_a_journal_replaced_while_open_is_reloaded_and_not_overwritten(table, laptop, actions):
    laptop.do("silver 1 +1;" * actions)
    for path in laptop.folder.glob("journal-*.json"):
        sync(laptop, table, path.name)
    with pytest.raises(Refusal, match="changed_on_disk"):
        table.do("hit 2 1")
    assert table.view == laptop.view
    table.do("hit 2 1")
    table.reopen()
    assert (table["Dobrynya.silver"], table["Lada.hp"], kinds(table)) == (30 + actions, 15, [])


def test_what_the_replacement_lacks_is_kept_beside_it(table, laptop, shelf):
    table.do("hit 2 5; hit 2 1")
    laptop.do("silver 1 +9")
    sync(laptop, table, FIRST)
    with pytest.raises(Refusal, match="changed_on_disk"):
        table.do("hit 1 1")
    (notice,) = table.campaign.notices
    assert notice.count == 2
    assert program("import", notice.path).returncode == 0
    assert Table(shelf, "test (2)", create=False)["Lada.hp"] == 10


def test_the_same_file_written_again_is_no_change(table, laptop):
    sync(laptop, table, FIRST)
    table.do("hit 2 1")
    assert kinds(table) == []


def test_a_newer_releases_file_is_not_overwritten_either(table):
    (table.folder / FIRST).write_text(text := '{"snapshot": {"1": {"format": 99}}}')
    table.refused("hit 2 1", "newer_format")
    table.refused("hit 2 1", "newer_format")
    assert (table.folder / FIRST).read_text() == text


@pytest.mark.parametrize(
    "name",
    [
        "journal-000001 (conflicted copy 2026-03-01).json",
        "journal-000001.sync-conflict-20260301-101500-ABCDEFG.json",
        "journal-000001-LAPTOP.json",
        "Копия journal-000001 (2).json",
    ],
)
def test_a_conflicted_copy_is_named_and_opens_as_a_second_campaign(table, laptop, shelf, name):
    table.do("checkpoint Common; hit 2 1; checkpoint Ours")
    laptop.do("hit 2 5; silver 1 +1; npc add Elder")
    sync(laptop, table, FIRST, name)
    assert f"{name} holds play that this campaign lacks: up to 3" in program("show", "test").stderr
    assert program("import", table.folder / name, "--as", "Laptop").returncode == 0
    second = Table(shelf, "Laptop", create=False)
    assert second.view == laptop.view
    assert [each.name for each in second.campaign.checkpoints.all()] == ["Common"]
    table.reopen()
    assert (table["Lada.hp"], kinds(table)) == (15, [])


def test_a_copy_with_nothing_new_is_not_mentioned(table, laptop):
    table.do("hit 2 1")
    sync(laptop, table, FIRST, "journal-000001 (1).json")
    (table.folder / "journal-000001 (2).json").write_text("half a fi")
    table.reopen()
    assert kinds(table) == []


async def test_the_dashboard_offers_the_copy(table, laptop, shelf):
    laptop.do("hit 2 5")
    sync(laptop, table, FIRST, "journal-000001 (1).json")
    table.reopen()
    async with running(ConsoleApp(shelf, Wording("en"), table.campaign)) as gm:
        await gm.click("holds play", "desk")
        await gm.click("as a second campaign")
        await gm.click(r"test \(2\)  ")
        assert "11/16" in gm.text


def test_a_file_of_another_history_is_not_undone_into(table, laptop):
    laptop.do("silver 1 +1;" * 97)
    table.do("hit 2 1; heal 2 1;" * 49)
    sync(laptop, table, FIRST)
    table.reopen()
    assert kinds(table) == ["other_history"]
    table.do("undo")
    assert FIRST in table.refused("undo", "history_foreign")
    assert [item.number for item in table.campaign.history()] == [101, None]
    table.do("hit 1 3")
    assert table["Dobrynya.silver"] == 30


def test_nor_is_one_that_lies_far_back(table, laptop, monkeypatch):
    table.do("checkpoint Start;" + "silver 1 +1;" * 520)
    laptop.do("silver 2 +1;" * 297)
    sync(laptop, table, "journal-000003.json")
    table.reopen()
    lineage = Journal(table.folder, writable=False).lineage
    found = [isinstance(file, SaveFile) for _, file in lineage.files()]
    assert found == [True, True, True, False, True, True]
    table.refused("undo 150", "history_foreign")
    assert "only the party" not in table.do("restore start")


def test_the_copy_serves_when_it_is_what_the_newest_file_continues(table, laptop, shelf):
    laptop.do("silver 1 +1;" * 99)
    table.do("hit 2 5")
    sync(laptop, table, FIRST, "journal-000001 (1).json")
    sync(laptop, table, SECOND)
    table.reopen()
    table.do("undo; undo; undo")
    assert table["Dobrynya.silver"] == 126
    (notice,) = table.campaign.notices
    assert (notice.file, notice.count) == (FIRST, 1)
    import_campaign(shelf, table.folder / FIRST, "Desktop")
    assert Table(shelf, "Desktop", create=False)["Lada.hp"] == 11
    table.reopen()
    table.do("undo")
    assert (table["Dobrynya.silver"], kinds(table)) == (125, [])


def test_a_missing_newest_file_is_told_by_a_later_checkpoint(table):
    table.do("silver 1 +1;" * 110 + "end")
    for path in table.folder.glob(f"{SECOND}*"):
        path.unlink()
    table.reopen()
    assert kinds(table) == ["checkpoint_ahead"]
    table.do("restore #1")
    table.reopen()
    assert (table["Dobrynya.silver"], kinds(table)) == (140, [])


def test_play_that_only_the_previous_copy_still_holds_is_kept(table, laptop, shelf):
    table.do("hit 2 1; hit 2 2; hit 2 4")
    table.close()
    sync(laptop, table, FIRST)
    assert "up to 2 changes" in program("show", "test").stderr
    table.reopen()
    table.do("silver 1 +1; silver 1 +1")
    (notice,) = table.campaign.notices
    import_campaign(shelf, Path(notice.path), "Rescued")
    assert Table(shelf, "Rescued", create=False)["Lada.hp"] == 13


def test_a_fork_over_several_files_is_one_offer(table, laptop, shelf):
    table.do("silver 1 +1;" * 210)
    laptop.do("silver 2 +1;" * 205)
    for number in "123":
        sync(laptop, table, f"journal-00000{number}.json", f"journal-00000{number} (1).json")
    table.reopen()
    (notice,) = table.campaign.notices
    assert (notice.file, notice.count) == ("journal-000003 (1).json", 205)
    import_campaign(shelf, Path(notice.path), "Laptop")
    second = Table(shelf, "Laptop", create=False)
    second.do("undo 4")
    table.reopen()
    assert (second["Lada.silver"], kinds(second), kinds(table)) == (213, [], [])


def test_a_newest_file_whose_layers_never_come_points_to_an_earlier_state(table, laptop, shelf):
    table.do("silver 1 +1;" * 100)
    laptop.do(";".join(f"npc add P{n}x" for n in range(110)))
    table.close()
    sync(laptop, table, SECOND)
    path = program("show", "test").stderr.split('"')[1]
    assert program("import", path, "--as", "Earlier").returncode == 0
    assert Table(shelf, "Earlier", create=False)["Dobrynya.silver"] == 129
