import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gm_console.rules.core.refusal import Refusal
from gm_console.storage.changes import diff, patched
from tests.playing import Table, program


@pytest.mark.parametrize(
    "name", ["../out", "/etc/x", "..", ".trash", "packs", "CON", "a%2Fb", "Ёж: 1?", "я" * 60]
)
def test_any_name_is_a_campaign_or_checkpoint_inside_the_saves_folder(shelf, name):
    table = Table(shelf, name)
    table.do(f'hero add A; checkpoint "{name}"; hit a 1; restore "{name}"')
    assert table["A.hp"] == 20
    assert [saved.name for saved in shelf.campaigns()] == [name]
    assert table.folder.parent == shelf.folder
    assert list(shelf.folder.parent.iterdir()) == [shelf.folder]


def test_rename_delete_and_bring_back(table, shelf):
    with pytest.raises(Refusal, match="open_elsewhere"):
        shelf.delete(shelf.get("test"))
    table.close()
    shelf.rename(shelf.get("TEST"), "Saga")
    shelf.delete(shelf.get("saga"))
    assert shelf.campaigns() == []
    shelf.bring_back(shelf.deleted()[0], "Saga")
    assert Table(shelf, "Saga", create=False).view == table.view
    assert shelf.deleted() == []


@pytest.fixture
def exported(table, tmp_path):
    table.do("checkpoint Ford;" + "silver 1 +1;" * 105 + "hit 2 5; hit 2 1; undo")
    path = tmp_path / "saga.json"
    assert program("export", "test", path).returncode == 0
    return path


def test_export_and_import_carry_the_history(table, shelf, exported):
    assert program("import", exported, "--as", "Copy").returncode == 0
    copy = Table(shelf, "copy", create=False)
    assert copy.view == table.view
    copy.do("redo; undo 109")
    assert copy["Lada.hp"] == 15
    copy.do("restore ford")
    assert copy["Dobrynya.silver"] == 30


def test_import_never_overwrites(table, exported):
    table.do("hit 2 3")
    done = program("import", exported)
    assert (done.returncode, "already" in done.stderr) == (1, True)
    table.reopen()
    assert table["Lada.hp"] == 8


def test_export_replaces_only_an_earlier_export(exported, tmp_path):
    assert program("export", "test", exported).returncode == 0
    (other := tmp_path / "letter.txt").write_text("Dear players")
    assert program("export", "test", other).returncode == 1
    assert other.read_text() == "Dear players"


SPOILERS = {
    "no files": lambda bundle: bundle["files"].clear(),
    "a path for a number": lambda bundle: bundle["files"].update({"../x": bundle["files"]["1"]}),
    "a bad old record": lambda bundle: bundle["files"]["1"]["journal"]["2"].update(steps=7),
    "an edited history": lambda bundle: bundle["files"]["1"]["journal"]["100"]["steps"][0].update(
        changes=[]
    ),
    "a bad checkpoint": lambda bundle: bundle["checkpoints"]["Ford"].pop("state"),
    "a newer format": lambda bundle: bundle.update(format=2),
}


@pytest.mark.parametrize("spoiler", SPOILERS)
def test_a_bad_export_writes_nothing(shelf, exported, spoiler):
    SPOILERS[spoiler](bundle := json.loads(exported.read_bytes()))
    exported.write_text(json.dumps(bundle))
    before = set(shelf.folder.parent.rglob("*"))
    done = program("import", exported, "--as", "Copy")
    assert done.returncode == 1
    assert "Nothing was imported" in done.stderr or "newer release" in done.stderr
    assert set(shelf.folder.parent.rglob("*")) == before


JSON = st.recursive(
    st.none() | st.integers(2, 5),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("abc"), inner),
)


@given(JSON, JSON)
def test_changes_apply_in_both_directions(first, second):
    old, new = {"x": first}, {"x": second}
    changes = json.loads(json.dumps(diff(old, new)))
    assert patched(old, changes) == new
    assert patched(new, changes, backwards=True) == old
