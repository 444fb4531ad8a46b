import hashlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gm_console.rules.core.refusal import Refusal
from gm_console.storage.changes import Misfit, diff, patched
from gm_console.storage.database import encode
from gm_console.storage.records import FORMAT
from tests.playing import Table, posix_only, process, program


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


def first_file(bundle):
    return bundle["files"]["1"]


def newest_state(bundle):
    return bundle["files"]["2"]["snapshot"]["state"]


def resealed(bundle):
    """With a checksum that is right, so that it is the content that is judged."""
    content = {key: value for key, value in bundle.items() if key not in ("name", "sha256")}
    return bundle | {"sha256": hashlib.sha256(encode(content)).hexdigest()}


SPOILERS = {
    "no files": lambda bundle: bundle["files"].clear(),
    "a path for a number": lambda bundle: bundle["files"].update({"../x": first_file(bundle)}),
    "a bad old record": lambda bundle: first_file(bundle)["journal"]["2"].update(steps=7),
    "a record left out": lambda bundle: first_file(bundle)["journal"].pop("50"),
    "a link that leads forward": lambda b: first_file(b)["journal"]["2"].update(parent=[9, 0]),
    "HP over the maximum": lambda bundle: newest_state(bundle)["heroes"][0].update(hp=99),
    "an unknown facet": lambda bundle: newest_state(bundle).update(dragons=[]),
    "a checkpoint with no state": lambda bundle: bundle["checkpoints"]["Ford"].pop("state"),
    "one with a bad hero": lambda bundle: bundle["checkpoints"]["Ford"]["state"].update(heroes=[7]),
    "a path for a layer": lambda bundle: bundle["bulk"].update({"../x": {"changes": []}}),
}


def refused_import(shelf, path, **options):
    before = set(shelf.folder.parent.rglob("*"))
    done = (process if options else program)("import", path, "--as", "Copy", **options)
    assert done.returncode == 1
    assert set(shelf.folder.parent.rglob("*")) == before
    return done.stderr


@pytest.mark.parametrize("spoiler", SPOILERS)
def test_a_bad_export_writes_nothing(shelf, exported, spoiler):
    SPOILERS[spoiler](bundle := json.loads(exported.read_bytes()))
    exported.write_text(json.dumps(resealed(bundle)))
    assert "Nothing was imported" in refused_import(shelf, exported)


def test_only_the_checksum_tells_an_edited_export(shelf, exported):
    bundle = json.loads(exported.read_bytes())
    newest_state(bundle)["heroes"][0]["silver"] = 999
    exported.write_text(json.dumps(bundle))
    assert "Nothing was imported" in refused_import(shelf, exported)
    exported.write_text(json.dumps(resealed(bundle), indent=2))
    assert program("import", exported, "--as", "Copy").returncode == 0


def test_an_export_of_a_newer_release_is_named_so(shelf, exported):
    exported.write_text(json.dumps(json.loads(exported.read_bytes()) | {"format": FORMAT + 1}))
    assert "newer release" in refused_import(shelf, exported)


def little_memory():
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (400 << 20,) * 2)


@posix_only
@pytest.mark.parametrize(("megabytes", "told"), [(200, "Nothing was imported"), (501, "500 MB")])
def test_a_huge_import_is_refused_unread(shelf, tmp_path, megabytes, told):
    with (path := tmp_path / "huge.json").open("wb") as file:
        file.write(b"[" + b"{}," * 100_000)
        file.truncate(megabytes << 20)
    assert told in refused_import(shelf, path, preexec_fn=little_memory)


@posix_only
@pytest.mark.parametrize(
    ("form", "part"), [("{} = 1", '"a b"'), ("[{}]", "a"), ("x = {{{} = 1}}", "a")]
)
def test_a_pack_with_an_endless_key_is_refused(tmp_path, form, part):
    (path := tmp_path / "deep.toml").write_text("\n" + form.format(".".join([part] * 20_000)))
    assert "line 2: the limit for a key" in process("pack", path, preexec_fn=little_memory).stderr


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


ROWS = st.lists(st.integers(0, 12), unique=True).map(lambda ids: [{"id": id} for id in ids])


@given(ROWS, ROWS)
def test_so_do_changes_to_a_list_of_things(first, second):
    changes = diff(old := {"x": first}, new := {"x": second})
    assert (patched(old, changes), patched(new, changes, backwards=True)) == (new, old)


def test_a_change_does_not_apply_to_another_state():
    with pytest.raises(Misfit):
        patched({"silver": 0}, diff({"silver": 49}, {"silver": 50}), backwards=True)
