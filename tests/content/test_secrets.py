"""What the GM types is the GM's until it is told or played. All the names are invented."""

import json
import random
from contextlib import suppress

import pytest

from gm_console.engine.public_text import public_text
from gm_console.engine.sheets import standing_of
from gm_console.intake.demo import ensure_demo
from gm_console.phones.paper import sheets_html
from gm_console.rules.core.refusal import Refusal
from gm_console.text.catalogue import LANGUAGES, Wording
from tests.playing import Table, all_that_players_get, program

# Every name with a Z in it is of something that the party never meets, reaches or is told.
BEHIND_THE_SCREEN = """npc add {npc} at={place} hp=5|npc new at={place}|community add Zcult
page add Zplot|place add {place} dangerous|road Mill {place} days=2|road {place} {place}x days=1
at {npc} {place}|at {npc} Mill|at Elder {place}|set Elder at={place}|set Elder community=Zcult
rename {npc} Zname{n}|place rename {place} Zspot{n}|place drop {place}|remove {npc}|kill {npc}
revive {npc}|hit {npc} 9|relate 1 {npc} Zkin|note Zfact{n} public|note «Zfact{n}»|pin zfact
write Elder Zfact{n}|write {npc} «Knows [[Elder]]» public|write Elder «Old %%Zfact%%» public
write Elder «Fears [[{npc}¦a stranger]]» public|note «Rain <!-- Zfact -->» public|remind 1 Zfact
clock add Zdoom{n} every=1|tick zdoom|scene add Zscene{n} Zfact at={place}|mark 1 Zfact
foe add {npc} scene=zscene|foe add Zlurker hp=4 hidden|foe add {npc} hidden|kill zlurker
camp at={place}|item add 1 «Comb %%Zfact%%»|injure 1 mind «Cut %%Zfact%%»|notes "{notes}"
relate Elder {npc} Zkin|relate hound Elder Zfact|set hound wants=Zfact|mark hound Zfact
place add Zroom{n} in=Mill|place add Zroom{n} in={place}|road Zroom1 Zroom2|flee zlurker
foe add Imp hp=3 wants=Zfact moves=Zfact|foe move imp Zfact|set hound note=Zfact
"""
AT_THE_TABLE = """parley 2 elder 8|meet elder|at all Mill|at all Ford|day|night|break|end|undo|redo
journey 2 days=2 to=Town 2|arrive|foe add Rat hp=3|kill rat|foe clear|forge 1 elder|undo {action}
ally add hound with=1|ally add hound with=2|order 1 hound 8|ally drop hound|yield imp|flee imp
"""


def lines_of(block):
    return [line.replace("¦", "|") for line in block.strip().replace("\n", "|").split("|")]


@pytest.mark.parametrize("seed", range(6))
def test_what_the_party_never_meets_is_named_in_nothing_that_players_get(table, tmp_path, seed):
    chance, played = random.Random(seed), 0
    (tmp_path / "Zfiled.md").write_text("---\ntype: npc\nplace: Zden\n---\nZfact")
    table.do("at all Mill; npc add Elder at=Mill hp=9 met; npc add Zspy hp=5; npc add Zwitch hp=5")
    for step in range(1, 121):
        line = chance.choice(lines_of(chance.choice([BEHIND_THE_SCREEN] * 2 + [AT_THE_TABLE])))
        words = {
            "npc": chance.choice(["Zspy", "Zwitch", "Zname1", "Zfiled"]),
            "place": chance.choice(["Zden", "Zbog", "Zspot1"]),
            "n": chance.randint(1, 2),
            "action": chance.randint(8, 8 + played),
        }
        if line.startswith("camp"):  # A camp's name is played, unless it is that of a hidden place.
            line = line if words["place"] in table["places"] else "camp"
        if line.startswith("hit") and words["npc"] in table["foes"]:  # That would be played.
            continue
        with suppress(Refusal):
            table.do(line.format(**words, notes=tmp_path / "Zfiled.md"))
            played += 1
        if step % 30 == 0:
            got = all_that_players_get(table)
            hidden = [name for name, npc in table["npcs"].items() if npc["hidden"]]
            assert [line for line in got.splitlines() if "Z" in line] == []
            assert [name for name in hidden if name in got] == []
    assert (played > 60, "Elder" in got) == (True, True)
    assert "Zfact" not in sheets_html(table.campaign, Wording("en"))


def card(name):
    return program("card", "test", name, "--players").stdout


def recap():
    return program("recap", "test", "--players", "--plain").stdout


def test_only_a_meeting_is_told_as_one(table):
    table.do("at all Mill; npc add Tsar known; npc add Hag; reveal hag; npc add Kin; bond 1 kin 1")
    table.do(
        "npc add Elder; meet elder; npc add Smith met; npc add Boy; buy 1 Pot price=0 target=boy"
    )
    assert all(each in recap() for each in ("heard of Hag and Kin.", "Elder", "Smith", "Boy"))
    met = [name for name in table["npcs"] if "First met: game 1, day 1, Mill" in card(name)]
    assert met == ["Elder", "Smith", "Boy"]
    assert not any(npc["hidden"] for npc in table["npcs"].values())


@pytest.mark.parametrize(
    ("script", "is_seen"),
    [
        ("npc add Hag at=Bog known", False),
        ("npc add Hag known", False),
        ("npc add Hag at=Mill", False),
        ("npc add Hag at=Mill known", True),
        ("npc add Hag at=Bog; meet hag", True),
        ("npc add Hag at=Bog; meet hag; day", False),
        ("npc add Hag met; day", True),
        ("npc add Hag met; at hag Bog", False),
        ("npc add Hag met; at all Ford", False),
        ("npc add Hag at=Bog hp=3; foe add Hag", True),
        ("npc add Hag at=Bog hp=3 known; foe add Hag hidden", False),
    ],
)
def test_a_death_is_known_only_if_it_was_in_sight(table, script, is_seen):
    table.do(f"at all Mill; {script}; kill hag; foe clear; reveal hag")
    assert ("Hag fell" in recap(), "dead" in card("Hag")) == (is_seen, is_seen)
    table.do("meet hag")
    assert "dead" in card("Hag")


def test_players_look_for_someone_where_they_last_met(table):
    table.do("at all Mill; npc add Elder at=Mill met; place add Ford known; at elder Ford")
    table.do("npc add Hag at=Mill known; community add Cult known; set elder community=cult")
    assert "At: Mill" in card("Elder")
    assert "Here: Dobrynya, Lada, Ёж, Elder\n" in card("Mill")
    assert "Elder" not in card("Ford") + card("Cult")
    targets = standing_of(table.state, table.state.heroes[0]).targets
    assert [each.name for each in targets] == ["Lada", "Ёж", "Elder"]


@pytest.mark.parametrize(
    "coming_out",
    ["reveal creeper", "hit creeper 1", "hit 1 3 by=creeper", "assess 2 creeper 8", "meet creeper"],
)
def test_a_foe_lurks_until_revealed_struck_or_striking(table, coming_out):
    table.do("scene add Trap; foe add Creeper hp=9 hidden scene=trap; scene start trap")
    assert (table["Creeper.hidden"], "Creeper" in all_that_players_get(table)) == (True, False)
    table.do(coming_out)
    assert (table["Creeper.hidden"], "faced Creeper." in recap()) == (False, True)


@pytest.mark.parametrize("after", ["place rename Tomb Cave; reveal cave", "place drop Tomb"])
def test_a_hidden_place_does_not_leave_its_old_name_behind(table, after):
    table.do(f"place add Tomb; camp at=Tomb; {after}")
    assert "Tomb" not in all_that_players_get(table)


@pytest.mark.parametrize(
    ("written", "told"),
    [
        ("Old %%a spy%%man", "Old man"),
        ("Old <!-- a\n\nspy -->man", "Old man"),
        ("Old %% never closed\n\nspy", "Old"),
        ("Old\n\n> [!secret]- A spy\n> spy\nlazy spy\n\nman", "Old\n\nman"),
        ("> [!SECRET]\n%%x%%\nspy", ""),
        ("- Old\n  > [!тайна] spy\n  >\n  > spy\n- man", "- Old\n- man"),
        ("Old. [!secret] A spy\nstill\n\nMan.", "Old. \nMan."),
        ("> [!note] Old man", "> **Old man**"),
        ("[[Spy|a man]], ![[Spy#Lair|a cap]] and [[Spy|]]", "a man, a cap and "),
        ("Hey![[Spy|you]] | [[Spy\\|him]] |", "Hey!you | him |"),
        ("[[Traitors/Elder#Is a spy]]", "Elder"),
        ("[a man](People/Spy%20(old).md)", "a man"),
        ("100% sure, 5 < 6", "100% sure, 5 < 6"),
    ],
)
def test_public_text_loses_its_asides(written, told):
    assert public_text(written) == told


def test_a_link_under_other_words_leads_nowhere_even_to_someone_known(table):
    table.do("npc add Tsar known; npc add Elder known; npc add Smith known")
    table.do("write elder «Fed [[Tsar|a beggar]]» public; write smith «Shod [[Tsar]]» public")
    assert "Named in: Smith\n" in card("Tsar")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_demo_shows_only_where_its_party_has_been_or_is_going(shelf, language):
    demo = Table(shelf, ensure_demo(shelf, Wording(language)), create=False)
    known = sorted(name for name, place in demo["places"].items() if not place["hidden"])
    assert known == {"en": ["Glushni", "Old Ladoga"], "ru": ["Глушни", "Старая Ладога"]}[language]
    view = json.loads(program("show", demo.name, "--json", "--players").stdout)
    assert (len(view["clocks"]), len(view["notes"])) == (1, 1)


@pytest.mark.parametrize("ending", ["foe clear", "remove xyzzy"])
def test_a_foe_who_was_hidden_again_stays_so_when_the_fight_is_over(table, ending):
    table.do(f"foe add Xyzzy hp=40; foe add Rat hp=1; hide xyzzy; {ending}")
    shown = all_that_players_get(table)
    assert ("Xyzzy" in shown, "Rat" in shown) == (False, True)


def test_a_blow_at_all_the_foes_spares_one_who_lurks(table):
    table.do("foe add Xyzzy hp=9 hidden; foe add Rat hp=9; hit foes 1")
    assert (table["Rat.hp"], "Xyzzy" in all_that_players_get(table)) == (8, False)
    table.do("reveal foes")
    assert "Xyzzy" in all_that_players_get(table)


def test_a_comment_left_open_ends_with_its_passage(table):
    table.do('npc add Elder known; write Elder "Old <!-- Xyzzy" public; write Elder "Limps" public')
    shown = all_that_players_get(table)
    assert ("Xyzzy" in shown, "Limps" in shown) == (False, True)
