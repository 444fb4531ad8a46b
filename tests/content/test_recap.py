import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from gm_console.engine.digest import Dated, Digest
from gm_console.rules.notebook.notes import NoteAdded
from gm_console.text.catalogue import Wording
from gm_console.text.episodes import as_sentence
from gm_console.text.recap import markdown
from tests.playing import program

EVENING = """
journey 2 days=2 to=Ladoga 2; arrive; foe add Rat hp=3 count=3; hit r1,r2 9; hit 1 3
hit еж 40; breath еж 8 pick=heart; npc add Elder; forge 2 elder; feast 1:20 occasion=Homecoming
note "The ferry is out" public; note "The elder lies" secret; clock add Flood secret; tick flood
scar 1 mind; undo; xp 1 +9; end foe; levelup 1 heart
"""


@pytest.fixture
def played(table):
    table.do(EVENING)
    return table


def test_a_recap_tells_what_mattered(played):
    recap = program("recap", "test").stdout
    for told in (
        "# test: game 1",
        "After 2 days they reached Ladoga.",
        "The party faced Rat (three of them). Two fell.",
        "Ёж fell, but came back from the edge. Ёж bears a new scar.",
        "Lada forged a bond with Elder",
        "20 silver on a feast: Homecoming",
        "Dobrynya reached level 2",
        "The elder lies",
    ):
        assert told in recap
    assert "takes" not in recap
    assert "Dobrynya bears" not in recap


def test_the_players_recap_keeps_the_secrets(played):
    recap = program("recap", "test", "--players", "--lang", "ru").stdout
    assert "The ferry is out" in recap
    assert "lies" not in recap
    assert "Flood" not in recap


def test_each_game_session_has_its_own(played):
    played.do("note Prepared; relate 1 2 Sworn; journey 2 days=1 to=Pskov 2")
    latest, first = program("recap", "test").stdout, program("recap", "test", "--session", 1).stdout
    assert ("Pskov" in latest, "reached Ladoga" in latest, "level 2" in latest) == (
        True,
        False,
        False,
    )
    assert ("Pskov" in first, "Ladoga" in first) == (False, True)
    assert ("Prepared" in latest, "Sworn" in first) == (True, True)


PIECES = [
    *"*_`[]()<>&#!|~\\-+=:.1 ",
    "<b>",
    "&lt;",
    "http://a.example",
    "www.a.example",
    "a@b.example",
]


@given(
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=8)
    .map("".join)
    .map(str.strip)
    .filter(bool)
)
def test_users_text_cannot_become_markup(text):
    note = NoteAdded(text=text, secret=False)
    tokens = MarkdownIt("gfm-like").parse(
        markdown(Wording("en"), text, 1, Digest(moments=[Dated(note, None, None)]))
    )
    inlines = [token.children for token in tokens if token.type == "inline"]
    assert {child.type for children in inlines for child in children} == {"text"}
    read_back = ["".join(child.content for child in children) for children in inlines]
    assert read_back == [f"{text}: game 1", "The story", as_sentence(text)]


def test_a_recap_counts_foes_once_and_calls_heroes_by_their_last_names(table):
    table.do("foe add Rat hp=1 count=2; kill foes; revive r2; kill r2; spare r1")
    table.do("hero add Typo; remove typo; xp 2 +1; rename lada Zlata")
    recap = program("recap", "test").stdout
    assert "Both fell. One was spared." in recap
    assert "New to the party: Dobrynya, Zlata and Ёж." in recap
    assert "rose again" not in recap


def test_a_recap_reads_past_a_missing_file_and_says_so(table):
    table.do("note «Early» public;" + "silver 1 +1;" * 200 + "note «Late» public")
    (table.folder / "journal-000002.json").unlink()
    recap = program("recap", "test").stdout
    assert "Early.\n\nLate." in recap
    assert "could not be read" in recap


def test_a_recap_goes_to_a_file_in_utf_8(played, tmp_path):
    program("recap", "test", "--output", file := tmp_path / "recap.md")
    assert file.read_text("utf-8") == program("recap", "test").stdout


def test_a_day_is_told_once_with_its_places_and_no_accounts(table):
    table.do("date 1 5; recall 1 8; at all Mill; note «One» public; at all Ford; note «Two» public")
    table.do("loot silver=6; provision days=5 price=1; xp 1 +3")
    for flags in ([], ["--players"]):
        recap = program("recap", "test", *flags).stdout
        assert "## Day 1, 1 May\n\nMill. One.\n\nFord. Two.\n" in recap
        assert ("silver" in recap, "XP" in recap) == (False, False)


def test_only_the_gms_recap_names_a_fronts_step(table):
    table.do(
        'clock add Flood steps="The ford closes; The mill drowns; All flee" public; tick flood +2'
    )
    own, theirs = (program("recap", "test", *flag).stdout for flag in ([], ["--players"]))
    assert "Flood, 2 of 3: The mill drowns." in own.partition("For the GM alone")[2]
    assert "Flood: 2 of 3" in theirs
    assert "drowns" not in theirs
    assert "ford" not in own


def test_a_recap_says_who_has_a_dead_heros_gear(table):
    table.do("item add 3 Bow; recall 1 8; kill 3; give 3 2 everything")
    assert "Bow passed from Ёж to Lada." in program("recap", "test", "--players", "--plain").stdout
