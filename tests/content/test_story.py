"""Lines of story, the recap's episodes, Tonight and the chronicle."""

import re
from pathlib import Path

import pytest

from gm_console.engine.saga import read_saga
from gm_console.text.catalogue import LANGUAGES
from tests.content.test_players import GONE, MARKER, leaks
from tests.playing import contents, program

FIXTURES = Path(__file__).parents[1] / "fixtures"
HOSTILE = "<img src=x onerror=alert(1)>"


def play_the_evening(table, language):
    script = (FIXTURES / "an-evening.txt").read_text("utf-8")
    script = re.sub(r"\{(.*?)/(.*?)\}", lambda pair: pair[1 + LANGUAGES.index(language)], script)
    for typed in script.splitlines()[1:]:
        table.do(typed)


def recap(*flags):
    return program("recap", "test", "--players", "--plain", *flags).stdout


def chronicle(tmp_path, *flags):
    path = tmp_path / f"chronicle{len(flags)}.html"
    assert program("chronicle", "test", path, *flags).returncode == 0
    return path.read_text("utf-8")


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_whole_evening_reads_as_it_was_written(empty, language):
    play_the_evening(empty, language)
    assert recap("--lang", language) == (FIXTURES / f"an-evening.{language}.txt").read_text("utf-8")


def test_more_rolls_make_a_recap_no_longer(empty):
    empty.do("hero add Ann hp=900; foe add Wolf hp=900; fight ann wolf 8 damage=1 counter=1")
    words = len(recap().split())
    empty.do(
        "; ".join(["fight ann wolf 8 damage=1 counter=1; defy ann mind 4; silver ann +1"] * 50)
    )
    assert len(recap().split()) == words


def test_a_line_is_on_the_cards_that_it_links_but_gives_away_no_hidden_one(table):
    table.do("npc add Miller known; npc add Koschei known; npc add Spy")
    table.do(f"story «[[Miller]] fed [[Koschei|a beggar]]. %%[[Spy]] saw {MARKER}%%»")
    assert "Miller fed a beggar." in recap()
    assert not leaks(recap())
    for name, for_players in {"Miller": True, "Koschei": False}.items():
        assert "a beggar" in program("card", "test", name).stdout
        assert ("a beggar" in program("card", "test", name, "--players").stdout) == for_players


def test_a_retold_recap_is_the_one_shown_and_later_play_follows_it(table, tmp_path):
    table.do(f"foe add Rat hp=1; kill rat; retell 1 «A rat got in. %%{MARKER}%%»; feast 1:10")
    for text in (recap(), program("recap", "test").stdout, chronicle(tmp_path, "--players")):
        assert ("A rat got in." in text, "Rat fell" in text, "on a feast" in text) == (
            True,
            False,
            True,
        )
        assert not leaks(text)
    table.do("remove «Recap of game 1»")
    assert "Rat fell" in recap()
    table.refused("retell 9 «Too soon»", "out_of_range")


def test_tonight_carries_a_secret_forward_until_it_is_told_or_dropped(table):
    table.do("note «Old hush»; note «Told hush»; note «Dead hush»; end")
    table.do(
        "; ".join(f"note «News {n}» public" for n in range(25)) + "; tell told; retire dead; end"
    )
    assert re.findall(r"\w+ hush", program("tonight", "test").stdout) == ["Old hush"]


def test_tonight_has_what_is_near_and_soon_first_and_points_out_gaps(table):
    table.do("""
        at all Town; road Town Ford days=1; road Ford Far days=1; road Far Moon days=1
        scene add Reeds at=Ford; scene add Crater at=Moon; scene add Inn at=Town
        clock add Slow every=9; clock add Flood steps="It rises; It drowns" every=2
        wish lada «More spirits»; recall 1 8; recall 3 8; end
    """)
    tonight = program("tonight", "test").stdout
    assert "• Flood 0/2 → It rises, in 2 days\n  • Slow 0/6, in 9 days" in tonight
    assert "• Inn · Town\n  • Reeds · Ford, in 1 day\n\n" in tonight
    assert "• Lada: More spirits\n  ! No wish yet: Dobrynya, Ёж" in tonight
    assert "least of it: Lada, with 0 of 2 moves" in tonight
    table.do("journey 2 to=Far 2; wish lada none")
    tonight = program("tonight", "test").stdout
    assert ("! They are bound for Far" in tonight, "spirits" in tonight) == (True, False)


def test_the_chronicle_has_each_life_the_way_and_the_figures(empty, tmp_path):
    play_the_evening(empty, "en")
    empty.do("ally add Tom with=3; hit 3 99; breath 3 2; end")
    saga, book = read_saga(empty.campaign, secrets=False), chronicle(tmp_path, "--players")
    assert saga.way == ["Old Ladoga", "Ford", "Glushni"]
    assert [share for _, share in saga.lives["Mila"].health] == [1, 0, 1 / 18]
    assert sorted(saga.lives["Ratibor"].dice.elements()) == [6, 8, 9]
    assert "Game 2.</span> Tom joined Yar. Yar died." in book
    assert re.findall(r"""(?:src|href)="(?!#|data:)|url\(|<script""", book) == []
    assert ("was bitten" in book, "was bitten" in chronicle(tmp_path)) == (False, True)


def test_the_players_edition_and_notes_hold_no_secret_and_no_markup(table, tmp_path):
    for place, script in enumerate(GONE):
        table.do(script.format(m=f"{MARKER}{chr(97 + place // 9)}{chr(97 + place % 9)}"))
    table.do(f"""
        npc add Miller note={MARKER} known; write Miller «Tall» public; write Miller {MARKER}
        npc add {MARKER}spy; bond lada {MARKER}spy 1; hide {MARKER}spy; wish lada {MARKER}
        at all {MARKER}lair; at all Mill; hide {MARKER}lair
        rename ёж "{HOSTILE}"; story "{HOSTILE}"; bond lada 3 1; recall 3 8
    """)
    book = chronicle(tmp_path, "--players")
    assert (leaks(book), "<img" in book, "&lt;img" in book) == (False, False, True)
    folder = tmp_path / "theirs"
    assert program("notes", "test", "--to", folder, "--players").returncode == 0
    written = repr(contents(folder))
    assert ("Tall" in written, MARKER.lower() in written.lower()) == (True, False)
    assert "would put your secrets" in program("notes", "test", "--to", folder).stderr
    assert program("chronicle", "test", tmp_path / "chronicle1.html").returncode == 1


@pytest.mark.parametrize(
    ("script", "told"),
    [
        (
            "kill bob; journey ann to=Keep days=2 6; foe add Troll hp=9;"
            "parley ann troll 10; story Gift",
            "The party faced Troll. Gift. Ann talked Troll round.",
        ),
        (
            "foe add Ogre hp=2; fight ann ogre 10 damage=9 pick=safe; hit bob 7; end; story Chains",
            "Town. Ogre fell to Ann.\n\nChains.",
        ),
        (
            "journey ann to=Keep days=2 10 pick=quiet; arrive",
            "unseen. After 2 days they reached Keep.",
        ),
        (
            "foe add Wolf count=3; fight ann w1 8 damage=1 counter=3; foe clear",
            "Ann fought 3 wolves. The fight was left undecided. It cost Ann 3 HP.",
        ),
        ("note «the well is dry»; tell the", "They learnt a secret. The well is dry."),
    ],
)
def test_the_recap_tells_only_what_happened_and_in_its_order(empty, script, told):
    empty.do(f"hero add Ann supplies=9; hero add Bob supplies=9; at all Town; {script}")
    assert told in recap("--session", "1")


def test_a_full_front_heads_tonights_fronts(table):
    table.do("clock add Slow; clock add Doom steps=«A stir; He wakes»; tick doom +2")
    assert "Fronts\n  • Doom is full: He wakes" in program("tonight", "test").stdout


def test_the_secret_of_a_retold_recap_is_in_the_gms_recap_alone(table):
    table.do("hit 1 1; retell 1 Mine; write recap Hush secret")
    assert ("Hush" in recap(), "Hush" in program("recap", "test").stdout) == (False, True)


def test_each_half_of_the_party_has_its_own_road_in_the_recap(table):
    table.do("road Ford Barrows days=1; road Barrows Town days=2; road Mill Town days=1")
    table.do("at 1,2 Ford; at 3 Mill")
    table.do("supplies all +3; journey 1 to=Town party=1,2 2; journey 3 to=Town party=3 2; day")
    first, second = (part for part in recap().split("\n\n") if "set out" in part)
    assert ("Dobrynya" in first, "Barrows" in first, "road's end" in first) == (True, True, False)
    assert ("Ёж" in second, "Barrows" in second, "road's end" in second) == (True, False, True)


def test_a_fight_just_after_a_move_to_another_room_is_told_as_one(table):
    table.do("at all Barrow; at 3 Mill; kill 3; end; npc add Elder")
    table.do("parley 1 elder 8; at 1,2 Crypt; foe add Prince hp=9; foe add Guard hp=4")
    table.do("fight 1 prince 12 damage=1; pick push; hit prince 30; yield guard")
    told = [part for part in recap().split("\n\n") if "Prince" in part or "Guard" in part]
    assert len(told) == 1
    assert "undecided" not in told[0]
