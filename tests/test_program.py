import json
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import gm_console
from gm_console.storage.shelf import default_location
from tests.playing import process, program


def test_new_list_run_and_show():
    assert program("new", "Сага").returncode == 0
    assert program("new", "сага").returncode == 1
    assert program("list").stdout == "Сага\n"
    assert "HP 20 → 15" in process("run", "Сага", stdin="hero add Ann\nhit ann 5").stdout
    assert "HP 15/20" in program("show", "Сага").stdout
    assert "ОЗ 15/20" in program("show", "Сага", "--lang", "ru").stdout


def test_run_stops_at_a_refusal_and_names_its_line(table):
    table.close()
    done = program("run", "test", stdin="# a comment\nhit 2 1\n\nhit ghost 1\nhit 2 5\n")
    assert done.returncode == 1
    assert done.stderr.startswith("line 4:")
    table.reopen()
    assert table["Lada.hp"] == 15


def test_keep_going_answers_each_command(table):
    table.close()
    script = f"hit 2 1\n# no answer\nnote {'x' * 100_000}\nhit 2 5\n"
    done = program("run", "test", "--json", "--keep-going", stdin=script)
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert done.returncode == 1
    assert [(a["ok"], a["view"]["heroes"]["Lada"]["hp"]) for a in answers] == [
        (True, 15),
        (False, 15),
        (True, 10),
    ]


def test_a_seed_repeats_the_dice(empty):
    empty.close()
    first, again, other = (
        program("run", "test", "--seed", n, stdin="dice 9d1000").stdout for n in "112"
    )
    assert first == again != other


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_command_files_as_editors_save_them(empty, tmp_path, encoding, line_end):
    empty.close()
    script = line_end.join(["# Пролог", "герой добавить «Ёж Колючий»", "урон еж 3", ""])
    (path := tmp_path / "night.txt").write_bytes(script.encode(encoding))
    assert program("run", "test", path).returncode == 0
    empty.reopen()
    assert empty["Ёж Колючий.hp"] == 17


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["show", "nowhere"], "no campaign “nowhere”"),
        (["run", "test", "missing.txt"], "no such file"),
        (["recap", "test", "--session", "9"], "no game 9"),
        (["table", "test"], "needs a terminal"),
        (["demo"], "needs a terminal"),
        (["recap", "test", "--output", "."], "folder"),
        (["sheets", "test", "."], "folder"),
        (["notes", "test", "--to", ""], "--to"),
    ],
)
def test_errors_name_their_cause(empty, arguments, cause):
    done = program(*arguments)
    assert done.returncode == 1
    assert cause in done.stderr
    assert [each.name for each in empty.shelf.campaigns()] == ["test"]


def test_headless_commands_never_import_textual(tmp_path):
    script = """if True:
        import sys
        from gm_console.cli import main
        for words in ("new a", "list", "show a", "recap a", "export a a.json", "run a"):
            assert main(words.split()) == 0
        assert not {"textual", "rich"} & set(sys.modules)"""
    done = subprocess.run([sys.executable, "-c", script], input=b"hero add A", cwd=tmp_path)
    assert done.returncode == 0


def test_where_campaigns_live(tmp_path, monkeypatch):
    program("--saves", tmp_path / "flag", "new", "a")
    assert (tmp_path / "flag" / "a").is_dir()
    assert default_location() == tmp_path / "saves"
    monkeypatch.delenv("GM_CONSOLE_SAVES")
    assert (default_location().parent / "pyproject.toml").is_file()


def test_the_language_comes_from_the_flag_the_saved_choice_or_the_locale(shelf, monkeypatch):
    monkeypatch.setenv("LC_ALL", "ru_RU.UTF-8")
    assert "создана" in program("new", "a").stdout
    shelf.preferences.set("language", "en")
    assert "Created" in program("new", "b").stdout
    assert "создана" in program("--lang", "ru", "new", "c").stdout


def test_the_python_interface():
    assert gm_console.__all__ == ["Game", "Refused"]
    with gm_console.Game("a", create=True) as game, gm_console.Game("a", read_only=True) as reader:
        assert game.run("hero add Ann") == "Ann joins the party, 20 HP"
        assert reader.view() == game.view()
        with pytest.raises(gm_console.Refused, match="not open for writing"):
            reader.run("hit ann 1")


def test_it_tells_its_version():
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
    assert program("--version").stdout == f"gm-console {project['project']['version']}\n"
