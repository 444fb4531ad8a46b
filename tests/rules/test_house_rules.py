"""A table's own game, and playbook moves that do what they say. All of it is invented."""

from collections import Counter
from itertools import product

import pytest

from gm_console.language.parser import parse
from gm_console.phones.paper import sheets_html
from gm_console.rules.core.base import TIERS
from gm_console.rules.core.move_effects import KINDS, written_out
from gm_console.rules.core.odds import odds
from gm_console.text.catalogue import LANGUAGES, Wording
from tests.playing import Table, check_refusal, examples, program, refusals

WOLF = "foe add Wolf hp=30 armor=1"
ASKED = "question add Lore «Any news of the gods?» shared; question add Oath «Did I keep one?»"
BREATH = """counter 1 Valour +2; hit 1 22
move add Breathe stat=daring spends=Valour does_strong="heal 7; forward +1" does_weak="heal d6" \
does_miss="Valour +1" who=1"""
MEND = "move add Mend does_strong=«heal target 3; supplies -1»"
VOW = 'move add Vow stat=mind options="They kneel; They run; They pay" picks=2,1 who=2'


@examples(
    ("another stat", "move set recall stat=daring; recall 1 7", {"last_roll.total": 9}),
    (
        "and back",
        "move set recall stat=daring; move reset recall; recall 1 7",
        {"last_roll.total": 6},
    ),
    (
        "by its Russian name",
        "ход задать Покопаться характеристика=удаль; recall 1 7",
        {"last_roll.total": 9},
    ),
    (
        "typed by its new name",
        "move set recall name=«Think Back»; think back 2 7",
        {"last_roll.total": 9},
    ),
    ("Aid with a stat", "move set aid stat=mind; aid 2 1 7", {"last_roll.total": 9}),
    (
        "a late Aid too",
        "move set aid stat=mind; recall 1 7 aid=2 aid_dice=5",
        {"last_roll.total": 7},
    ),
    (
        "Spirit Paths follow the journey",
        "move set journey stat=daring; journey 1 days=1 spirit 7",
        {"last_roll.total": 7},
    ),
    (
        "what was played stays",
        "recall 1 7; move set recall stat=daring; hit 1 3; amend action=4 8",
        {"last_roll.total": 7},
    ),
    ("advantage", "defy 3 mind 1,4,6 advantage", {"last_roll.dice": 10}),
    ("disadvantage", "спастись 3 разум 1,4,6 с_помехой", {"last_roll.dice": 5}),
    ("they cancel", "defy 3 mind 1,4 advantage disadvantage", {"last_roll.dice": 5}),
    (
        "so does a hindrance",
        "supplies 3 +11; defy 3 mind 1,4 moving advantage",
        {"last_roll.dice": 5},
    ),
    (
        "a hindrance of −1 is no third die",
        "rule hindrance -1; supplies 3 +11; defy 3 mind 1,4,6 moving advantage",
        {"last_roll.total": 9},
    ),
    (
        "own questions",
        f"{ASKED}; end also=lore,oath:1,2 fate=1:1",
        {"Dobrynya.xp": 1, "Dobrynya.fate": 3, "Lada.xp": 2, "Ёж.xp": 1},
    ),
    ("a question comes back", "question drop враг; question add foe; end foe", {"Lada.xp": 1}),
    (
        "a fifth pick at a feast",
        "option add feast «A gift»; silver 1 +20; feast 1:50; pick 1 gift,fate,info,contact,safe",
        {"Dobrynya.waiting": [], "Dobrynya.fate": 2},
    ),
    (
        "an own option with the roll, or turned over",
        "option add journey Hunt; option add journey Huts; journey 2 days=2 6 pick=hun twist=huts",
        {"Lada.waiting": []},
    ),
    ("effects", f"{BREATH}; use 1 breathe 8", {"Dobrynya.hp": 15, "Dobrynya.forward": 1}),
    (
        "they follow an amended roll",
        f"{BREATH}; use 1 breathe 8; amend 2",
        {"Dobrynya.hp": 8, "Dobrynya.forward": 0, "Dobrynya.counters.Valour": 2},
    ),
    ("the table's dice for one", f"{BREATH}; use 1 breathe 5 amount=4", {"Dobrynya.hp": 12}),
    ("`roll` pays and does nothing", f"{BREATH}; roll 1 Breathe 8", {"Dobrynya.hp": 8}),
    (
        "a counter is rolled, and the target's armour counts",
        f"{WOLF}; counter 2 Wrath +2; move add Glare stat=Wrath does_strong=«урон цель 4»"
        "; use 2 glare target=wolf 8",
        {"last_roll.total": 10, "Wolf.hp": 27},
    ),
    (
        "unless it pierces",
        f"{WOLF}; move add Sting does_strong=«hit target 4 pierce»; use 2 sting target=wolf",
        {"Wolf.hp": 26},
    ),
    ("a hero may be the target", f"{MEND}; hit 2 9; use 2 mend target=2", {"Lada.hp": 10}),
    (
        "an option is not taken for the game's",
        "move add Ask stat=mind options=«Safe passage; Fate of a friend» who=2; use 2 ask 8"
        "; pick safe",
        {"Lada.waiting": []},
    ),
    (
        "the start of a name takes the archetype's move",
        "hero add Rat archetype=warrior xp=10; levelup rat move=«hold the»",
        {"Rat.moves": ["War Cry", "Blood on the Shield", "Back to Back", "Hold the Gate"]},
    ),
    ("with no stat", "move add Beg does_strong=«silver +3»; use 3 beg", {"Ёж.silver": 7}),
    (
        "a loss after the dice stops at nothing",
        "move add Bet stat=mind does_miss=«silver -9; fate -1»; use 3 bet 2",
        {"Ёж.silver": 0, "Ёж.fate": None},
    ),
    ("picks wait", f"{VOW}; use 2 vow 8", {"Lada.waiting": ["use"], "last_roll.picks": 2}),
    ("and are made", f"{VOW}; use 2 vow 8; pick kneel,pay", {"Lada.waiting": []}),
    (
        "a counter in the other language",
        "герой добавить Рат архетип=ратник; use 4 «Blood on the Shield»",
        {"Рат.counters": {"Отвага": 2}},
    ),
)
def test_example(table, script, expected):
    table.do(script)
    assert table.values(expected) == expected


@refusals(
    ("", "move add Fight stat=instinct", "is_a_game_move"),
    ("", "move add «Пир горой»", "is_a_game_move"),
    ("", "move set Juggle stat=mind", "not_a_game_move"),
    ("", "move set camp stat=mind", "move_takes_no_stat"),
    ("", "move set defy stat=mind", "move_takes_no_stat"),
    ("", "move reset fight", "move_unchanged"),
    ("", "move add Odd stat=strength", "unknown_stat"),
    ("", "move add Odd does_strong=«explode 3»", "unknown_effect"),
    ("", "move add Odd does_weak=«heal»", "bad_effect"),
    ("", "move add Odd does_miss=«heal -3»", "bad_effect"),
    ("", "move add Odd does_miss=«heal 3 pierce»", "bad_effect"),
    (f"{MEND}; hit 1 99", "use 2 mend target=1", "dying"),
    ("", "move add Odd options=One picks=2,1", "picks_over_options"),
    ("", 'move add Odd options="' + "; ".join("abcdefghijklm") + '"', "option_limit"),
    ("move add Hit2 stat=mind does_weak=«hit target 2»", "use 1 hit2", "move_needs_target"),
    ("move add Buy does_strong=«silver -5»", "use 3 buy", "cannot_afford_move"),
    (VOW, "use 2 vow pick=dance", "bad_option"),
    (f"{VOW}; use 2 vow 8", "pick they", "unclear_name"),
    ("question drop foe", "end foe", "question_not_asked"),
    (ASKED, "end also=Oath", "question_needs_heroes"),
    (ASKED, "end also=Lore:1", "question_is_shared"),
    (ASKED, "end also=Luck", "unknown_question"),
    (
        "; ".join(f"question add Q{n} Why?" for n in range(9)),
        "question add Z Why?",
        "question_limit",
    ),
    ("", "option drop feast safe", "unknown_option"),
    ("option add feast Gift", "option add feast gift", "option_twice"),
    ("hit 1 99", "breath 1 advantage", "no_modifier"),
)
def test_refusal(table, script, typed, code):
    check_refusal(table, script, typed, code)


@pytest.mark.parametrize(
    "typed", ["Лечить цель 2к6+1", "heal  TARGET 2d6 + 1", "heal target +2d6+1;"]
)
def test_an_effect_is_read_however_it_is_typed(typed):
    assert written_out(typed) == "heal target 2d6+1"


def test_an_effect_has_the_russian_word_of_its_command():
    assert {kind: Wording("ru").word(kind, "verbs") for kind in KINDS} == KINDS


def test_odds_with_advantage():
    best = Counter(sum(sorted(faces)[1:]) for faces in product(range(1, 7), repeat=3))
    assert odds(0, advantage=True)["strong"] * 216 == best[10] + best[11] + best[12] == 77


def test_a_change_is_in_the_log_the_recap_and_the_print_but_not_in_the_past(table):
    table.do("npc add Elder met; parley 2 elder 8; option add feast «A {gift}»; question drop foe")
    table.do(f"{ASKED}; move set parley name=Haggle stat=mind weak=«Pay %%Xyzzy%%first.»")
    assert "Lada · Haggle → Elder · 8 + 2 Mind" in table.do("parley 2 elder 8")
    table.do("feast 1:10; pick 1 a; option drop feast a")
    assert "A {gift}" in program("recap", "test", "--plain").stdout
    found = program("find", "test", "elder").stdout
    assert ("Parley → Elder" in found, "Haggle → Elder" in found) == (True, True)
    paper = sheets_html(table.campaign, Wording("en"))
    said = ("Haggle", "round. Roll Mind.", "Pay first.", "Any news of the gods?")
    assert [text for text in said if text not in paper] == []
    assert [text for text in ("Parley", "Xyzzy", "mighty foe") if text in paper] == []


def test_a_new_campaign_can_be_like_another(table, shelf):
    table.do(f"{ASKED}; {BREATH}; {VOW}; question drop drive; option add journey Huts")
    table.do("rule camp_heal 5; move set assess stat=mind questions=«Who?; Why?»")
    assert program("new", "next", "--like", "test").returncode == 0
    like = Table(shelf, "next", create=False)
    assert [
        f for f in ("settings", "house", "playbook") if like.state.data[f] != table.state.data[f]
    ] == []
    assert like["heroes"] == {}
    assert program("new", "third", "--like", "nothing").returncode == 1
    assert [each.name for each in shelf.campaigns() if each.name == "third"] == []


@pytest.mark.parametrize(
    ("entry", "told"),
    [
        ('does_weak = "explode 3"', "entry moves 1 «Odd», field does_weak"),
        ('does_miss = "heal"', "entry moves 1 «Odd», field does_miss"),
        ('stat = "Luck"', "entry moves 1 «Odd», field stat"),
        ('options = ["A"]\npicks = [2]', "entry moves 1 «Odd», field picks"),
    ],
)
def test_a_pack_with_a_bad_effect_is_refused_with_its_entry_and_field(table, tmp_path, entry, told):
    (file := tmp_path / "odd.toml").write_text(f'[[moves]]\nname = "Odd"\n{entry}')
    assert told in table.refused(f'pack "{file}"', "pack_field")
    assert not list(table.shelf.packs_folder.glob("*.toml"))


def test_a_price_in_a_counter_that_nobody_has_is_pointed_out(table, tmp_path):
    (file := tmp_path / "odd.toml").write_text(
        '[[archetypes]]\nname = "Bard"\nhp = 18\ndamage = "d6"\nload = 8\n'
        '[[archetypes.moves]]\nname = "Sing"\nspends = "Breth"'
    )
    assert "Sing spends “Breth”" in table.do(f'pack "{file}"')


def test_each_starter_playbook_can_carry_a_campaign(table):
    kinds = table.campaign.library().archetypes
    assert len(kinds) == 6
    for kind in kinds:
        starting = [move for move in kind.moves if move.starting]
        sizes = (
            starting,
            kind.moves[len(starting) :],
            kind.drives,
            kind.pasts,
            kind.prompts,
            kind.kits,
        )
        assert all(
            len(each) >= least for each, least in zip(sizes, (3, 7, 3, 3, 4, 3), strict=True)
        )
        counter = kind.counters[0].name["en"]
        gains = [
            e for move in starting for e in move.every_effect if (e.what, e.sign) == (counter, 1)
        ]
        assert (kind.invented, bool(gains), any(m.spends for m in starting)) == (True, True, True)
        texts = [getattr(move, part) for move in kind.moves for part in ("name", "text", *TIERS)]
        assert all(tuple(each) == LANGUAGES for each in texts if each)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_starter_move_can_be_used_with_every_result(table, language):
    for seat, kind in enumerate(table.campaign.library().archetypes, 4):
        counter = kind.counters[0].name[language]
        table.do(f"hero add H{seat} archetype={kind.name[language]} supplies=5")
        table.do(f"counter {seat} {counter} +2")
        for move in kind.moves:
            for total in ("=12", "=8", "=2") if move.stat else ("",):
                typed = f"use {seat} «{move.name[language]}» target=1 {total}"
                events = table.campaign.preview(parse(typed, table.campaign)).events
                assert events, typed
                assert "effect_misfit" not in [event.kind for event in events], typed
