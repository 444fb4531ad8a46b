"""A campaign saved by any release must open whole in every later one. Never edit the fixtures."""

import json
import shutil
from pathlib import Path

import pytest

from gm_console.language.parser import split_verb
from gm_console.language.tokens import tokenize
from gm_console.language.vocabulary import VERBS
from gm_console.rules.core.state import GameState
from gm_console.storage.records import FORMAT
from gm_console.text.catalogue import LANGUAGES, Texts
from gm_console.text.sentences import line
from tests.playing import Table

FIXTURES = Path(__file__).parents[1] / "fixtures"


def includes(found, wanted):
    """Later releases may add keys to the view."""
    if not isinstance(wanted, dict):
        return found == wanted
    return all(includes(found[key], value) for key, value in wanted.items())


@pytest.fixture(params=range(1, FORMAT + 1))
def saved(request, shelf):
    shutil.copytree(FIXTURES / f"format-{request.param}", shelf.folder)
    return Table(shelf, "Saga", create=False), json.loads((shelf.folder / "view.json").read_bytes())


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
    for t in map(Texts, LANGUAGES):
        told = [line(t, entry.events) for entry in table.campaign.history()]
        assert t("events.unreadable") not in " ".join(told)
    taking_back = next(e.number for e in table.campaign.history() if e.verb == "take_back")
    table.do(f"undo {taking_back}")  # That puts action 1 back, and plays everything after it again.
    assert includes(table.view, view)
    assert table.state.notes[0].text.startswith("Nothing depends")


def test_its_waiting_choices_and_checkpoints_work(saved):
    table, _ = saved
    table.do("pick faster")
    assert table["journey.days"] == 3
    table.do("restore «перед бродом / 1»")
    assert table.values(["session", "journey"]) == {"session": 1, "journey": None}


def test_the_fixtures_script_uses_every_command():
    lines = (FIXTURES / "every-command.txt").read_text("utf-8").splitlines()
    used = {split_verb(tokenize(each))[0].verb for each in lines if not each.startswith("#")}
    assert set(VERBS) - used == {"party", "pack"}
