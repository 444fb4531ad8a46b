"""A forgotten colon, and leaving amid the table's answers."""

import asyncio

import pytest

from gm_console.language.vocabulary import verbs_by_spelling
from gm_console.ui.keyboard import Key

FRESH_ROLL = "foe add Ogre hp=90; bond 2 ogre 2; hit 1 3; fight 2 ogre 5; hit 1 1; undo"


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("hit lada 5⏎", {"Lada.hp": 11}),
        ("урон Ежу 5⏎", {"Ёж.hp": 17}),
        ("герой добавить Яр⏎", {"Яр.hp": 20, "Dobrynya.hp": 25}),
        ("дать Ёж Lada 2 серебра⏎", {"Lada.silver": 11}),
        ("отдых 1 дни=1⏎", {"Dobrynya.hp": 28}),
        ("xp lada +3⏎", {"Lada.xp": 3, "Lada.fate": 2}),
        ("day⏎", {"calendar.day": 2}),
        ("ehjy lada 5⏎", {"Lada.hp": 11, "Dobrynya.hp": 25}),
        ("журон Ежу 5⏎", {"Ёж.hp": 17}),
        ("жребий слухи⏎", {"last_draw.table": "Rumours"}),
    ],
)
async def test_a_command_needs_no_colon(table, dashboard, typed, expected):
    table.do("hit 1 5")
    async with dashboard() as gm:
        await gm.press(typed)
        assert table.values(expected) == expected, gm.text


async def test_no_verb_leaves_a_trace_of_its_letters(table, dashboard):
    table.do(FRESH_ROLL)
    verbs = {each.partition(" ")[0] for each in verbs_by_spelling()}
    async with dashboard() as gm:
        dispatcher, before = gm.app.dashboard.dispatcher, table.state
        await gm.press("eyf⎋")
        answers = dict(dispatcher.desk.page.memory.values)
        for verb in sorted(each for each in verbs if each[2:] and each[0] in "urxpeгкчзу"):
            await gm.press(f"{verb} ")
            assert dispatcher.line.editor.text == f"{verb} "
            assert (table.state, dispatcher.desk.page.memory.values) == (before, answers), verb
            dispatcher.line.press(Key("escape"))


@pytest.mark.parametrize(
    "typed",
    [
        "Гордей уходит",
        "гнев",
        "Пахом поёт",
        "чутьё Лады",
        "кот",
        "under the bridge",
        "good",
        "гм ладно",
        "uh oh",
        "xd lol",
        "up ",
    ],
)
async def test_words_that_are_no_command_change_nothing(table, dashboard, typed):
    table.do(FRESH_ROLL)
    before = table.state
    async with dashboard() as gm:
        await gm.press(f"{typed}⏎")
        assert table.state == before
        assert gm.app.dashboard.dispatcher.line.editor.text == typed


@pytest.mark.parametrize(
    "typed",
    ["говорит", "готово", "гляди", "что", "что-то", "ugh", "use", "until", "UNTIL", "quiet"],
)
async def test_nor_does_a_word_that_is_never_ended(table, dashboard, typed):
    table.do(FRESH_ROLL)
    before = table.state
    async with dashboard() as gm:
        await gm.press(typed)
        assert table.state == before
        assert gm.app.dashboard.dispatcher.line.editor.text == typed


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("umr9⏎", {"last_roll.dice": 9}),
        ("uoban⇥2⏎", {"Bandit 2.status": "alive"}),
        ("unThe miller lies⏎", {}),
        ("uuy", {}),
    ],
)
async def test_keys_that_follow_an_undo_leave_it_undone(table, dashboard, keys, expected):
    table.do("xp 1 +1; hit 2 5")
    async with dashboard() as gm:
        await gm.press(keys)
    assert table.values(["Lada.hp", *expected]) == {"Lada.hp": 16, **expected}


@pytest.mark.parametrize(("keys", "code"), [("q", 0), ("qq", 0), ("quiet", None)])
async def test_q_quits_unless_it_begins_a_word(dashboard, keys, code):
    async with dashboard() as gm:
        await gm.press(keys)
        await asyncio.sleep(0.7)
        assert gm.app.return_code == code


async def test_the_key_of_a_new_hero_is_no_part_of_the_name(table, dashboard):
    async with dashboard() as gm:
        await gm.press("+…+Foma⏎")
    assert "Foma" in table["heroes"]


async def test_a_run_of_undos_is_no_word(table, dashboard):
    table.do("hit 2 1; hit 2 2; hit 2 4; hit 2 8")
    async with dashboard() as gm:
        await gm.press("uuu⏎")
        assert table["Lada.hp"] == 15


async def test_search_opens_from_an_empty_name(table, dashboard):
    async with dashboard() as gm:
        await gm.press("+/csv⏎")
        assert gm.app.dashboard.dispatcher.desk.page.verb == "party"


async def test_a_level_takes_the_gain_that_was_chosen_last(table, dashboard):
    table.do("xp 2 +10")
    async with dashboard() as gm:
        await gm.press(":levelup⏎…d⇥Hex⏎")
        assert (table["Lada.moves"], table["Lada.stats.daring"]) == (["Hex"], 0)


async def test_keys_with_a_pause_between_them_are_no_verb(table, dashboard):
    table.do("hit 2 5")
    async with dashboard() as gm:
        await gm.press("u…ndo not forget⏎")
        assert table["Lada.hp"] == 16
        assert "do not forget" in gm.words_in("notes")


@pytest.mark.parametrize(
    ("script", "before", "after", "told"),
    [
        ("hit 1 1", "eyfn2Owes me", "e⏎②", ["Owes me", "Fate 2 → 3"]),
        ("feast 1:20", "f → ", "f⏎", ["Dobrynya picks"]),
    ],
)
async def test_the_tables_answers_outlast_the_program(
    table, dashboard, script, before, after, told
):
    table.do(f"set 1 fate=2; {script}")
    async with dashboard() as gm:
        await gm.press(before)
    table.reopen()
    async with dashboard() as gm:
        assert "still holds answers" in gm.text
        await gm.press(after)
        assert [each for each in told if each not in gm.words_in("log")] == [], gm.text
    assert not list(table.folder.glob("drafts/*"))


async def test_kept_answers_are_not_put_to_a_later_session(table, dashboard):
    async with dashboard() as gm:
        await gm.press("eyxxx")
    table.reopen()
    table.do("end; hit 1 1")
    async with dashboard() as gm:
        assert "still holds answers" not in gm.text
        await gm.press("e②")
    assert (table["session"], table["Dobrynya.xp"]) == (3, 0)


async def test_an_answer_of_fate_becomes_xp_if_the_hero_gives_fate_up(table, dashboard):
    async with dashboard() as gm:
        await gm.press("eyf⎋:set 1 fate=none⏎e②")
    assert table["Dobrynya.xp"] == 1


@pytest.mark.parametrize("line", ["hero add Eve", "kill 3", "away 2", "remove 2"])
async def test_answers_outlast_a_change_in_the_party(table, dashboard, line):
    async with dashboard() as gm:
        await gm.press(f"eyxxxx1rival⎋:{line}⏎e⏎…②")
    assert table["Dobrynya.xp"] == 3
