"""The cast is saved once, however many snapshots and checkpoints there are."""

import shutil

import pytest

from gm_console.rules.core.refusal import Refusal
from gm_console.storage import bulk
from tests.playing import Table, contents


@pytest.fixture
def crowded(table):
    table.do("community add Village")
    table.do(";".join(f"npc add P{n}x community=village note={'n' * 200}" for n in range(120)))
    table.do("bond 1 p7x 2")
    return table


def test_an_action_and_a_checkpoint_write_nothing_of_the_cast(crowded):
    crowded.do("hit 2 1;" + "silver 1 +1;" * 80)
    before = contents(crowded.folder)
    crowded.do("hit 2 1; checkpoint Here; end")
    written = [data for path, data in contents(crowded.folder).items() if before.get(path) != data]
    assert len(written) == 4
    assert not any(b"P7x" in data for data in written)


def test_an_action_touches_only_what_it_needs(crowded):
    crowded.do("hit 2 1; note Rain")
    hit, note = crowded.campaign.session_steps(1)[-2:]
    assert not {"npcs", "notes", "content"} & set(hit.touched)
    assert not {"npcs", "heroes"} & set(note.touched)


def test_removing_two_who_are_far_apart_records_those_two(crowded):
    crowded.do("remove p1x,p118x")
    assert [len(old) for _, _, old, _ in crowded.campaign.session_steps(1)[-1].changes] == [1, 1]


def test_the_cast_follows_undo_checkpoints_and_restarts(crowded):
    view = crowded.view
    crowded.do("checkpoint Full; remove village; rename p7x Seven; remove p9x")
    crowded.reopen()
    assert crowded["npcs.Seven.community"] is None
    crowded.do("undo; undo; undo")
    assert list(crowded["npcs"].items()) == list(view["npcs"].items())
    crowded.do("undo 6; restore full")
    crowded.reopen()
    assert crowded.view == view


def test_the_layers_grow_as_the_changes_do(table, monkeypatch):
    monkeypatch.setattr(bulk, "_LAYER_BYTES", 300)
    sizes = []
    for batch in range(2):
        table.do(";".join(f"npc add P{batch}-{n}" for n in range(120)))
        sizes.append(sum(map(len, contents(table.folder / "bulk").values())))
    assert sizes[1] < 3 * sizes[0]


@pytest.mark.parametrize("damage", ["missing", "edited"])
def test_a_lost_layer_is_rebuilt_from_the_history(crowded, damage):
    view = crowded.view
    crowded.do("checkpoint Full")
    for path in (crowded.folder / "bulk").iterdir():
        if damage == "missing":
            path.unlink()
        else:
            path.write_bytes(path.read_bytes().replace(b"P7x", b"Q7x"))
    crowded.reopen()
    assert (crowded.view, [n.kind for n in crowded.campaign.notices]) == (view, ["bulk_rebuilt"])
    crowded.do("remove p3x; restore full")
    crowded.reopen()
    assert (crowded.view, crowded.campaign.notices) == (view, [])


def test_with_the_history_gone_too_nothing_is_touched(crowded, shelf):
    crowded.close()
    shutil.rmtree(crowded.folder / "bulk")
    (crowded.folder / "journal-000001.json").unlink()
    before = contents(crowded.folder)
    with pytest.raises(Refusal, match="bulk_missing"):
        Table(shelf, create=False)
    assert contents(crowded.folder) == before
