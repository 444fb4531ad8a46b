"""Helpers for playing typed commands against a real campaign. All the characters are invented."""

import io
import json
import os
import re
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from unittest.mock import patch

import pytest

from gm_console.cli.program import run_program
from gm_console.engine.campaign import Campaign
from gm_console.engine.digest import recap_of
from gm_console.engine.dossier import players_dossier
from gm_console.engine.links import Binder, subjects
from gm_console.engine.view import view
from gm_console.intake.dispatch import submit
from gm_console.language.parser import parse
from gm_console.phones.showing import Showing
from gm_console.rules.core.refusal import Refusal
from gm_console.text.cards import card_report
from gm_console.text.catalogue import LANGUAGES, Wording
from gm_console.text.players import players_report
from gm_console.text.recap import plain_text
from gm_console.text.sentences import explain, line
from scripts.terminal import PROGRAM

PARTY = """
hero add Dobrynya daring=2 mind=-1 hp=28 armor=2 damage=d10 load=9 supplies=4 silver=30
hero add Lada mind=2 heart=1 hp=16 fate=2 supplies=6 silver=9
hero add Ёж instinct=1 hp=21 armor=1 fate=none supplies=1 silver=4
"""
_LINES = re.compile(r'(?:"[^"\n]*"|«[^»\n]*»|[^;\n])+')


class Table:
    def __init__(self, shelf, name="test", create=True, seed=7):
        self.shelf, self.name = shelf, name
        self.folder = (shelf.create(name) if create else shelf.get(name)).folder
        self.campaign = Campaign(shelf, name, seed=seed)

    def do(self, script):
        """Apply lines, parted by new lines or bare semicolons, and return the last one's log."""
        for typed in filter(None, map(str.strip, _LINES.findall(script))):
            events = submit(self.campaign, parse(typed, self.campaign)).events
            told = {language: line(Wording(language), events) for language in LANGUAGES}
            for language, text in told.items():
                assert Wording(language)("events.unreadable") not in text, events
        return told["en"]

    def refused(self, typed, code):
        """Check that a line is refused for this reason and changes nothing; return the message."""
        before = self.state
        with pytest.raises(Refusal) as caught:
            submit(self.campaign, parse(typed, self.campaign))
        assert caught.value.code == code
        assert self.state == before
        assert explain(Wording("ru"), caught.value)
        return explain(Wording("en"), caught.value)

    @property
    def state(self):
        return self.campaign.state

    @property
    def view(self):
        return view(self.state)

    def __getitem__(self, path):
        """`table["Lada.stats.mind"]`: a value under a hero, a foe or a key of the view."""
        found = self.view | self.view["foes"] | self.view["heroes"]
        for key in path.split("."):
            found = found[key]
        return found

    def values(self, paths):
        return {path: self[path] for path in paths}

    def reopen(self):
        self.close()
        self.campaign = Campaign(self.shelf, self.name)

    def close(self):
        self.campaign.close()


def examples(*rows):
    """Parametrize a test with (title, script, expected) rows."""
    return pytest.mark.parametrize(
        ("script", "expected"), [pytest.param(*r[1:], id=r[0]) for r in rows]
    )


def refusals(*rows):
    """Parametrize a test with (script, line, code) rows."""
    return pytest.mark.parametrize(
        ("script", "typed", "code"), [pytest.param(*r, id=r[1]) for r in rows]
    )


def check_refusal(table, script, typed, code):
    if script:
        table.do(script)
    table.refused(typed, code)


def program(*arguments, stdin=b""):
    """Run the program in this process, which spares a second of starting Python."""
    typed = io.BytesIO(stdin.encode() if isinstance(stdin, str) else stdin)
    with (
        patch("sys.stdin", io.TextIOWrapper(io.BufferedReader(typed))),
        redirect_stdout(io.StringIO()) as stdout,
        redirect_stderr(io.StringIO()) as stderr,
    ):
        try:
            code = run_program(list(map(str, arguments)))
        except SystemExit as leaving:
            code = leaving.code
    return subprocess.CompletedProcess(arguments, code, stdout.getvalue(), stderr.getvalue())


def process(*arguments, stdin=b"", **options):
    """Run it as a process of its own."""
    stdin = stdin.encode() if isinstance(stdin, str) else stdin
    done = subprocess.run(
        [*PROGRAM, *map(str, arguments)], input=stdin, capture_output=True, **options
    )
    done.stdout, done.stderr = (
        text.decode().replace(os.linesep, "\n") for text in (done.stdout, done.stderr)
    )
    assert "Traceback" not in done.stderr
    return done


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs what only Unix has")


def all_that_players_get(table):
    """Their view, recaps, cards and sheets, as the phones, the paper and the shell give them."""
    campaign, state = table.campaign, table.state
    showing, binder = Showing(campaign), Binder(state, campaign.texts)
    texts = [json.dumps(showing.view.as_json(), ensure_ascii=False), repr(showing.card_texts())]
    texts += [repr(showing.sheet(id)) for id in showing.seats]
    for t in map(Wording, LANGUAGES):
        texts += [players_report(t, "", showing.view), repr(showing.recap(t))]
        texts += [repr(showing.card(t, id)) for id, *_ in showing.card_names()]
        for session in range(1, state.session + 1):
            texts.append(plain_text(t, "", session, recap_of(campaign, session, secrets=False)))
        for subject in subjects(state):
            if found := players_dossier(binder, subject, campaign.chronicle.read()):
                texts.append(card_report(t, found, for_players=True))
    return "\n".join(texts)
