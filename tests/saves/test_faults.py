"""Each fault, with real processes and real files."""

import ctypes
import json
import os
import subprocess
import sys
from contextlib import contextmanager

import pytest
from tinydb import TinyDB

from scripts import kills
from scripts.terminal import ENTER, PROGRAM, Terminal
from tests.playing import contents, process, program

if sys.platform == "linux":
    import resource

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses prlimit or prctl")
PR_CAPBSET_DROP, CAP_DAC_OVERRIDE = 24, 1


@contextmanager
def conversation(**options):
    """A `run --json` that stays open. Yields the process and a function that asks it one line."""
    command = [*PROGRAM, "run", "test", "--json", "--keep-going"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, encoding="utf-8", **pipes, **options) as process:

        def ask(line):
            print(line, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        try:
            yield process, ask
        finally:
            process.kill()


def lada_hp(view):
    return view["heroes"]["Lada"]["hp"]


def shown():
    done = program("show", "test", "--json")
    return json.loads(done.stdout), done.stderr


@pytest.mark.parametrize("kind", kills.KINDS)
def test_nothing_acknowledged_is_lost_to_a_kill(kind):
    assert kills.trial(kind, 1)[1] == 0


@linux_only
def test_a_full_disk_refuses_and_play_goes_on_once_there_is_room(table):
    table.close()
    with conversation() as (process, ask):
        assert ask("hit 2 1")["ok"]
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (500, resource.RLIM_INFINITY))
        answer = ask("hit 2 5")
        assert "disk is full" in answer["error"]
        assert lada_hp(answer["view"]) == lada_hp(shown()[0]) == 15
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert lada_hp(ask("hit 2 2")["view"]) == 13
        assert lada_hp(ask("undo")["view"]) == 15


@linux_only
def test_the_dashboard_shows_the_saved_truth_when_the_disk_is_full(table):
    table.close()
    with Terminal([*PROGRAM, "play", "test"]) as terminal:
        terminal.wait_for("16/16")
        resource.prlimit(terminal.process.pid, resource.RLIMIT_FSIZE, (500, resource.RLIM_INFINITY))
        terminal.send(f"2d5{ENTER}")
        terminal.wait_for("Not saved")
        assert "16/16" in terminal.text
        resource.prlimit(terminal.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        terminal.send(ENTER)
        terminal.wait_for("11/16")


@linux_only
def test_a_read_only_folder_opens_refuses_and_recovers(table):
    def obey_permissions():
        if os.geteuid() == 0:
            assert ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, 0, 0, 0) == 0

    table.close()
    (table.folder / ".lock").unlink(missing_ok=True)
    table.folder.chmod(0o555)
    with conversation(preexec_fn=obey_permissions) as (_, ask):
        answer = ask("hit 2 5")
        table.folder.chmod(0o755)
        assert "read-only" in answer["error"]
        assert lada_hp(answer["view"]) == 16
        assert program("run", "test", stdin="hit 2 1").returncode == 0
        assert lada_hp(ask("hit 2 5")["view"]) == 10


def test_a_second_writer_is_refused_and_a_dead_one_leaves_no_lock(table):
    table.close()
    with conversation() as (_, ask):
        ask("hit 2 1")
        second = process("run", "test", stdin="hit 2 5")
        assert second.returncode == 1
        assert "open elsewhere" in second.stderr
        assert lada_hp(shown()[0]) == 15
    assert program("run", "test", stdin="hit 2 5").returncode == 0


def with_json(edit):
    def damage(content):
        edit(document := json.loads(content))
        return json.dumps(document).encode()

    return damage


DAMAGE = {
    "empty": lambda content: b"",
    "cut short": lambda content: content[: len(content) // 2],
    "binary": lambda content: bytes(range(256)),
    "no tables": lambda content: b"{}",
    "a list": lambda content: b"[1, 2]",
    "twins": with_json(lambda d: d["snapshot"]["1"]["state"]["heroes"][0].update(name="Lada")),
    "no journal": with_json(lambda d: d.pop("journal")),
    "an emptied journal": with_json(lambda d: d["journal"].clear()),
    "text for HP": with_json(lambda d: d["snapshot"]["1"]["state"]["heroes"][0].update(hp="lots")),
    "HP over the maximum": with_json(
        lambda d: d["snapshot"]["1"]["state"]["heroes"][0].update(hp=99)
    ),
    "a record in a loop": with_json(lambda d: d["journal"]["4"]["before"].update(undo=4)),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_newest_file_costs_one_action_and_is_kept(table, damage):
    table.do("hit 2 1; hit 2 5")
    table.close()
    newest = table.folder / "journal-000001.json"
    newest.write_bytes(broken := DAMAGE[damage](newest.read_bytes()))
    before = contents(table.folder)
    view, warning = shown()
    assert lada_hp(view) == 15
    assert "journal-000001.json" in warning
    assert "after action 4" in warning
    assert contents(table.folder) == before
    assert "damaged-1" in program("run", "test", stdin="hit 2 2\nundo\nundo").stderr
    assert (table.folder / "journal-000001.json.damaged-1").read_bytes() == broken
    view, warning = shown()
    assert (lada_hp(view), warning) == (16, "")


@pytest.mark.parametrize(("actions", "spoil_copy", "silver"), [(98, False, 127), (120, True, 127)])
def test_without_a_good_copy_the_file_before_serves(table, actions, spoil_copy, silver):
    table.do("silver 1 +1;" * actions)
    for path in table.folder.glob("journal-000002.json*" if spoil_copy else "journal-000002.json"):
        path.write_bytes(b"")
    table.reopen()
    assert table.campaign.notices[0].kept == 100
    assert table["Dobrynya.silver"] == silver
    table.do("silver 1 +5; undo; undo")
    assert table["Dobrynya.silver"] == silver - 1


def test_a_missing_older_file_stops_only_the_history(table):
    table.do("silver 1 +1;" * 199)
    table.close()
    (table.folder / "journal-000002.json").unlink()
    done = program("run", "test", "--json", "--keep-going", stdin="undo\nundo\nundo\nsilver 1 +9")
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert "actions 101–200" in done.stderr
    assert [answer["ok"] for answer in answers] == [True, True, False, True]
    assert "journal-000002.json" in answers[2]["error"]
    table.reopen()
    assert [entry.number for entry in table.campaign.history()][:5] == [203, 202, 201, None, 100]


def test_a_save_from_a_newer_release_is_refused_untouched(table):
    table.close()
    newest = table.folder / "journal-000001.json"
    future = with_json(lambda d: d["snapshot"]["1"].update(format=99, state="who knows"))
    newest.write_bytes(future(newest.read_bytes()))
    before = contents(table.folder)
    for arguments in (["run", "test"], ["show", "test"], ["play", "test"]):
        done = program(*arguments, stdin="hit 2 1")
        assert done.returncode == 1
        assert "newer release" in done.stderr
    assert contents(table.folder) == before


def test_an_exception_in_a_pane_restores_the_terminal_and_leaves_a_report(table, shelf):
    table.close()
    faulty = """if True:
        import sys
        from gm_console.cli import main
        from gm_console.ui.panes.injuries import InjuriesPane
        InjuriesPane.lines = lambda pane, *size: [[] for _ in [1 / (pane.context.hero.hp - 11)]]
        sys.exit(main(["play", "test"]))"""
    with Terminal([sys.executable, "-c", faulty]) as terminal:
        terminal.wait_for("16/16")
        terminal.send(f"2d5{ENTER}")
        terminal.wait_until(lambda: terminal.process.poll() is not None)
        terminal.settle()
    (report,) = shelf.folder.glob("crash-*.txt")
    after_leaving = terminal.output.rpartition(b"\x1b[?1049l")[2].decode()
    assert terminal.process.returncode == 70
    assert str(report) in after_leaving
    assert "Traceback" not in after_leaving
    assert "ZeroDivisionError" in report.read_text()
    assert lada_hp(shown()[0]) == 11


def test_stock_tinydb_opens_every_file(table):
    table.do("silver 1 +1;" * 110 + "end")
    files = list(table.folder.rglob("*.json"))
    assert len(files) == 3
    for path in files:
        with TinyDB(path, encoding="utf-8", access_mode="r") as database:
            assert database.tables() == {"snapshot", "journal"}
            assert database.table("snapshot").all()[0]["state"]["heroes"][2]["name"] == "Ёж"
