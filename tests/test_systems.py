"""What Windows and macOS do differently, staged on whatever system this is."""

import errno
import os
from pathlib import Path

import pyperclip
import pytest
from filelock import FileLock

from gm_console.cli import headless
from gm_console.cli.program import run_program
from gm_console.engine.campaign import Campaign
from gm_console.rules.core.refusal import Refusal
from gm_console.storage import atomic
from gm_console.storage.user_files import user_path
from tests.ui.driving import driving


@pytest.fixture
def hold_files(monkeypatch):
    """Have every replacing of a file fail for some seconds of a clock that only sleep moves."""

    def hold(seconds):
        class Clock:
            now = 0

            def monotonic(self):
                return self.now

            def sleep(self, pause):
                self.now += pause

        def replace(path, target):
            if clock.now < seconds:
                (error := PermissionError(errno.EACCES, "in use")).winerror = 32
                raise error
            os.replace(path, target)  # noqa: PTH105

        monkeypatch.setattr(atomic, "HOLDS_FILES", True)
        monkeypatch.setattr(atomic, "time", clock := Clock())
        monkeypatch.setattr(Path, "replace", replace)

    return hold


def test_a_file_held_for_a_moment_is_waited_for(table, hold_files):
    hold_files(1.8)
    table.do("hit lada 3")
    table.reopen()
    assert table["Lada.hp"] == 13


def test_a_file_held_for_long_gives_the_true_reason(table, hold_files):
    hold_files(3)
    assert "antivirus" in table.refused("hit lada 3", "cannot_save")


def test_a_drive_without_locks_is_named(table, monkeypatch):
    def acquire(*_, **__):
        raise OSError(errno.ENOLCK, "No locks available")

    table.close()
    monkeypatch.setattr(FileLock, "acquire", acquire)
    with pytest.raises(Refusal, match="no_locks"):
        Campaign(table.shelf, table.name)


@pytest.mark.parametrize("pasted", ['"{}"', "'{}' ", "& '{}'", "{}"])
def test_a_path_may_come_in_quotes(tmp_path, pasted):
    path = tmp_path / "our party (1).csv"
    assert user_path(pasted.format(path)) == path


@pytest.mark.skipif(os.sep != "/", reason="a backslash parts folders here")
def test_or_with_escapes(empty, tmp_path):
    (tmp_path / "our party (1).csv").write_text("name\nAnn\n")
    empty.do(rf"party {tmp_path}/our\ party\ \(1\).csv")
    assert list(empty["heroes"]) == ["Ann"]


def test_files_that_macos_leaves_are_passed_over(table):
    table.do("checkpoint Start")
    (packs := table.campaign.packs.folder).mkdir()
    for path in (
        table.folder / "checkpoints" / "._Start.json",
        table.folder / "._journal-000001.json",
        packs / "._own.toml",
    ):
        path.write_bytes(b"\0\5\x16\7Mac OS X")
    table.reopen()
    assert [checkpoint.name for checkpoint in table.campaign.checkpoints.all()] == ["Start"]
    assert (table.campaign.notices, table.campaign.packs.problems()) == ([], [])


def test_a_closed_pipe_on_windows_ends_quietly(monkeypatch, capfd):
    def closed(*_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setitem(headless.HEADLESS, "list", closed)
    assert (run_program(["list"]), capfd.readouterr().err) == (1, "")


@pytest.mark.parametrize(("works", "told"), [(True, "Copied."), (False, "cannot be reached")])
async def test_copying_says_whether_it_worked(table, monkeypatch, works, told):
    copied = []

    def copy(text):
        if not works:
            raise pyperclip.PyperclipException
        copied.append(text)

    monkeypatch.setattr(pyperclip, "copy", copy)
    async with driving(table) as gm:
        await gm.press("/recap⏎")
        await gm.press(" 2")
        assert (told in gm.text, len(copied)) == (True, works)


@pytest.mark.parametrize("opening", [":note ", "n"])
async def test_the_real_cursor_is_where_the_text_is(table, opening):
    async with driving(table) as gm:
        await gm.press(f"{opening}яблоко←")
        x, y = gm.app.cursor_position
        assert gm.lines[y][x - 5 : x + 1] == "яблоко"
