import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from gm_console.engine.digest import Dated, Digest
from gm_console.rules.notebook.notes import NoteAdded
from gm_console.text.catalogue import Wording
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
        "arrived at Ladoga after 2 days",
        "Beaten: Rat ×2.",
        "Ёж came back from the edge",
        "Ёж bears a new scar to Heart",
        "Lada forged a bond with Elder",
        "feast for 20 silver: Homecoming",
        "XP: Dobrynya +10, Lada +1, Ёж +1.",
        "Dobrynya reached level 2",
        "The elder lies",
    ):
        assert told in recap
    assert "takes" not in recap
    assert "scar to Mind" not in recap


def test_the_players_recap_keeps_the_secrets(played):
    recap = program("recap", "test", "--players", "--lang", "ru").stdout
    assert "The ferry is out" in recap
    assert "lies" not in recap
    assert "Flood" not in recap


def test_each_game_session_has_its_own(played):
    played.do("note Prepared; relate 1 2 Sworn; journey 2 days=1 to=Pskov 2")
    latest, first = program("recap", "test").stdout, program("recap", "test", "--session", 1).stdout
    assert ("Pskov" in latest, "arrived" in latest, "level 2" in latest) == (True, False, False)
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
    assert read_back == [f"{text}: game 1", "The story", text]


def test_a_recap_counts_foes_once_and_calls_heroes_by_their_last_names(table):
    table.do("foe add Rat hp=1 count=2; kill foes; revive r2; kill r2; spare r1")
    table.do("hero add Typo; remove typo; xp 2 +1; rename lada Zlata")
    recap = program("recap", "test").stdout
    assert "Beaten: Rat ×2.\n- Spared: Rat 1." in recap
    assert "Joined the party: Dobrynya, Zlata, Ёж.\n- XP: Zlata +1." in recap
    assert "rose again" not in recap


def test_a_recap_reads_past_a_missing_file_and_says_so(table):
    table.do("note «Early» public;" + "silver 1 +1;" * 200 + "note «Late» public")
    (table.folder / "journal-000002.json").unlink()
    recap = program("recap", "test").stdout
    assert "- Early\n- Late" in recap
    assert "could not be read" in recap


def test_a_recap_is_a_tale_by_day_and_place(table):
    table.do(
        "at all Mill; item add 1 Boots; npc add Elder; npc add Spy hidden; parley 2 elder 11;"
        "journey 2 days=2 to=Town 5 pick=place twist=quiet; arrive; item add 1 Comb; silver 1 +7;"
        "feast 1:10 occasion=Home!; pick 2 contact;"
        "note «Tom & Jerry!» public; note «Hush» secret; pin tom"
    )
    assert program("recap", "test", "--plain").stdout.split("\n\n")[1:] == [
        "Day 1 · Mill\n• Met: Elder.\n• Lada parleyed with Elder, and was heeded.\n"
        "• Dobrynya, Lada, Ёж set out for Town.\n• Lada chose: a place of interest.\n"
        "• The road had a twist: they are noticed.",
        "Day 3 · Town\n• They arrived at Town after 2 days on the road.\n"
        "• Dobrynya gained: Comb.\n"
        "• A feast for 10 silver: Home!\n• Lada chose: meet someone important.\n"
        "• Left open to trouble: Lada.\n• Tom & Jerry!",
        "The heroes\n• Joined the party: Dobrynya, Lada, Ёж.\n"
        "• Silver won and lost, apart from trade, gifts and feasts: Dobrynya +7.",
        "Still open\n• Yet to be told: Lada — a place of interest; Lada — a contact.\n"
        "• Tom & Jerry!",
        "For the GM alone\n• Prepared: Spy.\n• Secret: Hush\n",
    ]


def test_a_recap_goes_to_a_file_in_utf_8(played, tmp_path):
    program("recap", "test", "--output", file := tmp_path / "recap.md")
    assert file.read_text("utf-8") == program("recap", "test").stdout


def test_a_day_is_told_once_and_provisions_are_no_loss(table):
    table.do("date 1 5; recall 1 8; at all Mill; note «One» public; at all Ford; note «Two» public")
    table.do("loot silver=6; provision days=5 price=1")
    for flags in ([], ["--players"]):
        recap = program("recap", "test", *flags).stdout
        assert (recap.count("## Day 1"), "Mill; Ford" in recap) == (1, True)
        assert "Dobrynya +2, Lada +2, Ёж +2" in recap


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
    assert "Ёж → Lada: Bow." in program("recap", "test", "--players", "--plain").stdout
