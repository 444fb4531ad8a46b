"""Nothing of the GM's is overwritten. All the names are invented."""

import json
import os
import shutil
import stat
from pathlib import Path

import pytest

from gm_console.engine.links import Binder
from gm_console.rules.core.cards import card_of
from gm_console.rules.notebook.writing import EditCard
from tests.content.test_vaults import texts, vault
from tests.playing import Table, contents, posix_only, program
from tests.saves.test_released_formats import FIXTURES


@pytest.mark.parametrize("call", [("recap", "test", "--output"), ("sheets", "test")])
def test_a_recap_or_the_sheets_replace_only_their_own_unedited_file(table, tmp_path, call):
    (theirs := tmp_path / "mine.md").write_text("My own")
    (beside := tmp_path / "out.tmp").write_text("Mine too")
    done = program(*call, theirs)
    assert (done.returncode, "something else" in done.stderr) == (1, True)
    out = tmp_path / "out"
    assert program(*call, out).returncode == 0
    table.do("rename lada Zlata")
    assert (program(*call, out).returncode, "Zlata" in out.read_text("utf-8")) == (0, True)
    out.write_text(edited := out.read_text("utf-8") + "My afterword", "utf-8")
    assert program(*call, out).returncode == 1
    assert [each.read_text("utf-8") for each in (theirs, beside, out)] == [
        "My own",
        "Mine too",
        edited,
    ]


def test_the_dashboard_saves_a_recap_beside_one_that_was_edited(table, shelf):
    first = shelf.save_recap("test", "game-1.md", "One", False)
    assert shelf.save_recap("test", "game-1.md", "Two", False) == first
    first.write_text("Edited")
    assert shelf.save_recap("test", "game-1.md", "Three", False).name == "game-1 (2).md"
    assert first.read_text() == "Edited"


def test_two_campaigns_share_a_folder_of_notes(empty, shelf, tmp_path):
    out, other = tmp_path / "out", Table(shelf, "Other")
    empty.do(f'npc add Elder; page add Bell; write elder Ours; notes "{out}" out')
    before = {path: text for path, text in contents(out).items() if path.suffix == ".md"}
    told = other.do(f'npc add Elder; page add Bell; npc add Hag; notes "{out}" out')
    other.do(f'remove bell; notes "{out}" out')
    assert (contents(out).items() >= before.items(), "People/Elder.md" in told) == (True, True)
    empty.close()
    shelf.rename(shelf.get("test"), "Renamed")
    Table(shelf, "Renamed", create=False).do(f'remove bell; write elder More; notes "{out}" out')
    assert sorted(path.stem for path in out.rglob("*.md")) == ["Elder", "Hag"]
    assert "More" in (out / "People" / "Elder.md").read_text()


def test_a_folder_written_by_an_earlier_release_loses_no_card(empty, shelf, tmp_path):
    out = tmp_path / "out"
    empty.do("npc add Elder; npc add Hag; page add Bell; write elder Old; write hag Sly")
    empty.do(f'notes "{out}" out')
    ledger = json.loads((file := out / ".gm-console.json").read_text())
    file.write_text(
        json.dumps({k: {"hash": v["hash"], "marks": v["marks"]} for k, v in ledger.items()})
    )
    Table(shelf, "Other").do(f'npc add Hag; notes "{out}" out')
    empty.do(f'write elder More; notes "{out}" out')
    found = {path.stem: path.read_text() for path in out.rglob("*.md")}
    assert ("Sly" in found["Hag"], "More" in found["Elder"], "Bell" in found) == (True, True, True)


def test_files_of_one_name_keep_their_own_cards(empty, tmp_path):
    for act in ("Act1", "Act2"):
        empty.do(vault(tmp_path / act / "NPCs", {"Guard.md": act}))
    empty.do(vault(tmp_path / "Act2", {"NPCs/Guard.md": "Changed"}))
    for _ in range(2):
        empty.do(f'notes "{tmp_path}/Act1"; notes "{tmp_path}/Act2"')
    assert {name: texts(empty, name)[1] for name in empty["npcs"]} == {
        "Guard": "Act1",
        "Guard (Act2)": "Changed",
    }


def test_a_folder_with_namesakes_is_read_again_and_moved_without_new_cards(empty, tmp_path):
    files = {f"Act{n}/NPCs/Guard.md": f"Text {n}" for n in (1, 2, 3)}
    empty.do(vault(tmp_path / "v", files))
    assert empty.do(vault(tmp_path / "v", {})) == "Notes read: 0 new cards, 0 updated, 3 unchanged"
    (tmp_path / "v").rename(tmp_path / "moved")
    empty.do(vault(tmp_path / "moved", {}))
    empty.do(vault(tmp_path / "moved", {"Act2/NPCs/Guard.md": "New"}))
    assert [texts(empty, name)[1] for name in empty["npcs"]] == ["Text 1", "New", "Text 3"]


def test_the_text_of_a_file_that_is_gone_is_kept_beside_its_namesakes(empty, tmp_path):
    empty.do(vault(tmp_path / "One", {"Notes.md": "First"}))
    shutil.rmtree(tmp_path / "One", False)
    assert "both texts are kept" in empty.do(vault(tmp_path / "Two", {"Notes.md": "Second"}))
    assert texts(empty, "Notes")[1] == "Second\n\nFirst"


def test_a_file_follows_its_card_through_a_rename(empty, tmp_path):
    empty.do(vault(tmp_path / "v", {"Mill.md": "---\ntype: place\n---\nWheel", "Bell.md": "Rings"}))
    empty.do(f'npc add Elder; write elder Old; notes "{tmp_path}/out" out')
    empty.do("rename elder Gordey; npc add Elder; place rename Mill Weir; npc add Weir")
    vault(tmp_path / "v", {"Mill.md": "Sluice"})
    file = tmp_path / "out" / "People" / "Elder.md"
    file.write_text(file.read_text().replace("Old", "Older"))
    empty.do(f'notes "{tmp_path}/v"; notes "{file}"')
    assert [texts(empty, name)[1] for name in ("Gordey", "Elder", "Weir")] == ["Older", "", ""]
    binder, place = Binder(empty.state, empty.campaign.texts), empty.state.places.named("Weir")
    assert binder.text(card_of(empty.state, place).secret) == "Sluice"


def test_a_file_read_by_an_earlier_release_keeps_its_card(shelf, tmp_path):
    shutil.copytree(FIXTURES / "format-3", shelf.folder)
    table = Table(shelf, "Saga", create=False)
    text = (FIXTURES / "notes" / "People" / "Toll Keeper.md").read_text("utf-8")
    table.do("rename «Toll Keeper» Prokhor")
    table.do(
        vault(tmp_path / "v", {"People/Toll Keeper.md": text.rpartition("---")[0] + "---\nNew"})
    )
    assert texts(table, "Prokhor")[1] == "New"


@pytest.mark.parametrize("place", ["Camp #2", "Up/Down", "A|B", "Notes.md", "[Old] Ford"])
def test_a_places_name_goes_out_and_comes_back(empty, shelf, tmp_path, place):
    empty.do(f'npc add Miller at="{place}"; notes "{tmp_path}/out" out')
    (copy := Table(shelf, "Copy")).do(f'notes "{tmp_path}/out"')
    assert (copy["npcs.Miller.place"], list(copy["places"])) == (place, [place])


def test_an_export_without_the_cards_text_replaces_no_backup(table, tmp_path):
    table.do("npc add Elder; write elder Old")
    program("export", "test", backup := tmp_path / "backup.json")
    good = backup.read_bytes()
    shutil.move(table.folder / "texts", tmp_path / "texts")
    done = program("export", "test", backup)
    assert (done.returncode, "is kept" in done.stderr, backup.read_bytes()) == (1, True, good)
    done = program("export", "test", tmp_path / "new.json")
    assert (done.returncode, "pictures are missing" in done.stderr) == (0, True)
    shutil.move(tmp_path / "texts", table.folder / "texts")
    assert program("export", "test", backup).returncode == 0


def test_a_conflicted_copy_waits_for_its_text(table, shelf, tmp_path):
    table.do("npc add Elder")
    journal = table.folder / "journal-000001.json"
    before = journal.read_bytes()
    table.do("write elder Theirs")
    table.close()
    copy = journal.rename(journal.with_stem("journal-000001 (conflicted copy)"))
    journal.write_bytes(before)
    shutil.move(table.folder / "texts", tmp_path / "texts")
    done = program("import", copy, "--as", "Early")
    assert (done.returncode, "--anyway" in done.stderr, copy.exists()) == (1, True, True)
    shutil.copyfile(copy, tmp_path / "kept")
    assert program("import", copy, "--as", "Bare", "--anyway").returncode == 0
    shutil.copyfile(tmp_path / "kept", copy)
    shutil.move(tmp_path / "texts", table.folder / "texts")
    assert program("import", copy, "--as", "Whole").returncode == 0
    assert "Theirs" in program("card", "Whole", "Elder").stdout
    assert sorted(each.name for each in shelf.campaigns()) == ["Bare", "Whole", "test"]


def test_an_edit_keeps_what_was_written_since_it_began(table):
    table.do("write 1 Before")
    hero = table.state.heroes[0]
    began_from = {"secret": [each.key for each in card_of(table.state, hero).secret]}
    table.do("write 1 Meanwhile")
    table.campaign.do(EditCard.of(hero.id, {"secret": "Rewritten"}, began_from))
    assert texts(table, "Dobrynya")[1] == "Rewritten\n\nMeanwhile"


@posix_only
def test_a_save_is_written_synced_renamed_and_its_folder_synced(table, monkeypatch):
    happened, rename = [], Path.replace

    def synced(descriptor):
        status = os.fstat(descriptor)
        happened.append(
            "folder" if stat.S_ISDIR(status.st_mode) else (status.st_ino, status.st_size)
        )

    def renamed(source, target):
        happened.append(f"rename to {target.name}")
        return rename(source, target)

    monkeypatch.setattr("sys.platform", "linux")  # A Mac has its own, stronger call.
    monkeypatch.setattr("os.fsync", synced)
    monkeypatch.setattr(Path, "replace", renamed)
    table.do("hit 1 5")
    saved = (table.folder / "journal-000001.json").stat()
    assert happened == [(saved.st_ino, saved.st_size), "rename to journal-000001.json", "folder"]


def test_an_export_replaces_no_backup_of_another_campaign_or_of_a_longer_history(table, tmp_path):
    backup = tmp_path / "backup.json"
    shutil.copytree(table.folder, tmp_path / "earlier")
    table.do("hit 1 5")
    assert program("export", "test", backup).returncode == 0
    before = backup.read_bytes()
    program("new", "other")
    program("run", "other", stdin="hero add Ann\n" + "xp 1 +1\n" * 9)
    shutil.copytree(tmp_path / "earlier", table.folder.with_name("earlier"))
    for name in ("other", "earlier"):
        done = program("export", name, backup)
        assert (done.returncode, "history that this campaign lacks" in done.stderr) == (1, True)
    assert backup.read_bytes() == before
    table.do("undo")
    assert program("export", "test", backup).returncode == 0


def test_secrets_never_replace_a_file_that_was_written_for_players(table, tmp_path):
    table.do("note Xyzzy")
    shared = tmp_path / "shared.md"
    assert program("recap", "test", "--players", "--output", shared).returncode == 0
    done = program("recap", "test", "--output", shared)
    assert (done.returncode, "written for the players" in done.stderr) == (1, True)
    assert "Xyzzy" not in shared.read_text("utf-8")
