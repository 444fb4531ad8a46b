"""Typing as people speak."""

import subprocess
import sys

import pytest

from gm_console.language.layouts import TO_ENGLISH, TO_RUSSIAN
from gm_console.language.parser import parse, split_verb
from gm_console.language.tokens import tokenize
from gm_console.language.vocabulary import VERBS
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.moves import MOVES
from gm_console.text.catalogue import LANGUAGES, Wording, entries
from gm_console.text.sentences import explain

DECLINED = {
    "Ратибор": "Ратибора Ратибору Ратибором Ратиборе",
    "Весна": "Весны Весне Весну Весной",
    "Илья": "Ильи Илье Илью Ильёй",
    "Игорь": "Игоря Игорю Игорем",
    "Мария": "Марии Марию Марией",
    "Андрей": "Андрея Андрею Андреем",
    "Любовь": "Любови Любовью",
    "Павел": "Павла Павлу Павлом Павле",
    "Лев": "Льва Льву Львом",
    "Пёс": "Пса Псу Псом",
    "Стрелец": "Стрельца Стрельцу Стрельцом",
    "Шмыгунок": "Шмыгунка Шмыгунку Шмыгунком",
    "Хромой": "Хромого Хромому Хромым",
    "Зыряна": "Зыряны Зыряне Зыряну Зыряной",
}


@pytest.mark.parametrize("name", DECLINED)
def test_a_name_answers_in_every_case(empty, name):
    empty.do(";".join(f"hero add {each}" for each in DECLINED))
    for form in DECLINED[name].split():
        assert parse(f"урон {form} 5", empty.campaign) == parse(f"hit {name} 5", empty.campaign), (
            form
        )


@pytest.mark.parametrize(
    ("spoken", "plain"),
    [
        ("урон всем 1", "hit all 1"),
        ("нанести урон врагам 2", "hit foes 2"),
        ("hit tom 1", 'hit "Old Tom" 1'),
        ("hit old tom 1", 'hit "Old Tom" 1'),
        ("hit zoe 1", "hit Zoë 1"),
        ("hit o’hara 1", "hit O'Hara 1"),
        ("ранить волка 2 на 3", 'hit "Волк 2" 3'),
        ("атака ежа на волка 2 8", 'fight 3 "Волк 2" 8'),
        ("hit 1 2d6 + 1", "hit 1 2d6+1"),
        ("путешествие ежа в Глушни на 3 дня", "journey 3 to=Глушни days=3"),
        ("купить Ежу 5 припасов", "buy 3 supplies count=5"),
        ("убить Волк 2", 'kill "Волк 2"'),
        ("атака Ежа на волка 2", 'fight 3 "Волк 2"'),
        ("урон Ежу и волку 2 3", 'hit 3,"Волк 2" 3'),
        ("урон всем врагам 4", "hit foes 4"),
        ("нанести 5 урона Ежу", "hit 3 5"),
        ("дать от Ежа Lada 2 серебра", "give 3 2 silver=2"),
        ("дать Ёж Lada 2 серебра и 1 припас", "give 3 2 silver=2 supplies=1"),
        ("урон волкам 2", "hit foes 2"),
        ("урон всем волкам 2", "hit foes 2"),
        ("урон второму волку 1", 'hit "Волк 2" 1'),
        ("атака Ежа на первого волка 8", 'fight 3 "Волк 1" 8'),
        ("добавить врага 3 Упырь оз=5", "foe add Упырь count=3 hp=5"),
        ("купить Ёж верёвку цена=2", 'buy 3 "верёвка" price=2'),
        ("купить Ежу Длинную верёвку за 3", 'buy 3 "Длинная верёвка" for=3'),
        ("вещь добавить Ёж рагу", 'item add 3 "рагу"'),
        ("сума Ёж карту клада", 'bag 3 "карта клада"'),
        ("конец сессии", "end"),
        ("пир горой 1:10", "feast 1:10"),
        ("добавить героя Яр", "hero add Яр"),
        ('"hero add Яр"', "hero add Яр"),
        ("hit lada 3".translate(TO_RUSSIAN), "hit lada 3"),
        ("урон еж 3".translate(TO_ENGLISH), "hit 3 3"),
    ],
)
def test_a_spoken_line_means_the_plain_one(table, spoken, plain):
    table.do("""hero add "Old Tom"; hero add Zoë; hero add O'Hara; foe add Волк hp=7 count=2""")
    assert parse(spoken, table.campaign) == parse(plain, table.campaign)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_move_answers_to_its_name(language):
    for move in MOVES:
        command, _ = split_verb(tokenize(entries(language, "moves")[f"{move.id}.name"]))
        assert command in (move.commands or [VERBS["amend"]]), move.id


def test_things_are_declined_too(table):
    table.do("добавить врага волка; серебро Ежу +200; купить Ежу кольчугу; дать Ёж Lada кольчугу")
    assert (list(table["foes"]), table.state.heroes[1].items[0].name) == (["Волк"], "Кольчуга")
    table.refused("добавить врага волчицу", "not_in_packs")


def test_a_plural_is_all_the_living_of_that_kind_and_a_name_cut_short_is_not(table):
    table.do("foe add 3 wolves; foe add Rat hp=5 count=2; foe add Крыса hp=5 count=2; kill wolf3")
    table.do("hit wolves 1; hit all rats 2; hit second wolf 1")
    assert [foe.hp for foe in table.state.foes] == [6, 5, 0, 3, 3, 5, 5]
    table.refused("урон крыс 5", "unclear_name")
    table.refused("урон крысы 5", "unclear_name")


def test_quotes_keep_an_items_case(table):
    table.do('вещь добавить Ёж "за победу"; вещь добавить Ёж "верёвку"')
    assert [item.name for item in table.state.heroes[2].items] == ["за победу", "верёвку"]


@pytest.mark.parametrize("word", ["everything", "all", "всё"])
def test_everything_is_given_as_one_step(table, word):
    table.do("item add 2 Rope count=2; item add 2 Rope weight=3; kill 2")
    before = table.view
    table.do(f"give Lada Ёж {word}")
    assert table.values(["Lada.items", "Lada.silver", "Ёж.silver", "Ёж.supplies", "Ёж.items"]) == {
        "Lada.items": [],
        "Lada.silver": 0,
        "Ёж.silver": 13,
        "Ёж.supplies": 7,
        "Ёж.items": before["heroes"]["Lada"]["items"],
    }
    table.refused(f"give Lada Ёж {word}", "nothing_to_give")
    table.do("undo")
    assert table.view == before


def test_a_whole_name_beats_a_form_of_another(empty):
    empty.do("hero add Ярослав; hero add Ярослава; урон Ярослава 3")
    assert (empty["Ярослав.hp"], empty["Ярослава.hp"]) == (20, 17)
    assert "Ярослав, Ярослава" in empty.refused("урон Ярославе 3", "unclear_name")


def test_a_refusal_blames_the_word_at_fault(table):
    assert "Баюну" in table.refused("урон Баюну 5", "unknown_name")
    assert "быстро" in table.refused("урон Ежу 5 быстро", "unexpected_word")


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("дать Льву 5 серебра от Павла", "actor_first"),
        ("дать Павлу 5 серебра", "actor_first"),
        ("помочь Павлу Лев 8", "actor_first"),
        ("атака на Льва Павла 8", "actor_first"),
        ("схватка с Павлом Лев 8", "actor_first"),
        ("лечить Павла до 15", "amount_not_goal"),
        ("Павел атакует Льва", "verb_first"),
    ],
)
def test_speech_that_could_be_taken_amiss_is_refused(empty, line, code):
    empty.do("hero add Павел silver=9; hero add Лев silver=9")
    empty.refused(line, code)


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("\u200b", "name_invisible"),
        ("\u3164\u2800", "name_invisible"),
        ("An\u202ena", "name_overrides"),
    ],
)
@pytest.mark.parametrize("line", ["hero add {}", "npc add {}", "foe add {} hp=3", "rename 1 {}"])
def test_a_name_must_be_seen_as_it_is(table, line, name, code):
    table.refused(line.format(f'"{name}"'), code)


@pytest.mark.parametrize(("line", "loaded"), [("урон ратибор 5", False), ("урон Ратибору 5", True)])
def test_the_dictionary_loads_only_when_plain_readings_fail(empty, line, loaded):
    empty.do("hero add Ратибор")
    empty.close()
    code = (
        "import sys; from gm_console.cli.program import run_program\n"
        "sys.exit(10 * run_program(['run', 'test']) + ('pymorphy3' in sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", code], input=line.encode(), capture_output=True)
    assert (done.returncode, done.stderr) == (loaded, b"")


@pytest.mark.parametrize(
    "line",
    ["путь 1 дней=2 12 выбор=судьба", "схватка 1 12 выбор=тихо", "спастись 1 разум без=судьба"],
)
def test_a_refused_option_is_quoted_in_russian(table, line):
    with pytest.raises(Refusal, match="bad_option") as caught:
        table.do(line)
    assert f"«{line.rpartition('=')[2]}»" in explain(Wording("ru"), caught.value)


@pytest.mark.parametrize(
    ("script", "said", "plain"),
    [
        ("journey 2 days=3 10", "выбор Lada пройти незаметно", "pick 2 quiet"),
        ("journey 2 days=3 10", "выбор путь короче", "pick faster"),
        ("journey 2 days=3 10", "pick a place of interest", "pick place"),
        ("journey 2 days=3 10", "выбор короче", "pick faster"),
        ("journey 2 days=3 5", "выбор тихо осложнение=длиннее", "pick quiet twist=faster"),
        ("feast 1:30", "выбор Ёж судьба, знакомство, без бед", "pick 3 fate,contact,safe"),
        ("day", "пир Ёж 4, Lada 6 повод=поминки", "feast 3:4,2:6 occasion=поминки"),
        ("day", "враг добавить Атаман Кудеяр оз=14", 'foe add "Атаман Кудеяр" hp=14'),
        ("day", "npc add Old Tom hidden", 'npc add "Old Tom" hidden'),
    ],
)
def test_choices_shares_and_new_names_are_read_as_they_are_said(table, script, said, plain):
    table.do(script)
    assert parse(said, table.campaign) == parse(plain, table.campaign)


def test_a_lone_word_is_the_twist_once_the_pick_is_made(table):
    table.do("journey 2 days=3 6; выбор место; выбор отряд заметили")
    assert (table.state.journeys[0].twist, table.state.choices) == ("quiet", [])


def test_a_scene_answers_to_a_declined_later_word(table):
    table.do("сцена добавить «Ночная засада»; сцена начать засаду")
    assert table["scenes"]["Ночная засада"]["started"]


def test_a_person_answers_to_an_alias_and_a_place_to_a_russian_property(table, tmp_path):
    (note := tmp_path / "Ульяна.md").write_text(
        "---\ntype: npc\naliases: [Уля]\nгде: Мельница\n---", "utf-8"
    )
    table.do(f'notes "{note}"; узы Lada Уле 1')
    assert (table["Lada.bonds"], table["npcs.Ульяна.place"]) == ({"Ульяна": 1}, "Мельница")


def test_a_feast_takes_a_share_for_each(table):
    assert parse("пир все по 4", table.campaign) == parse("feast all:4", table.campaign)
