"""The table's answers are one model, whoever gave them, and they outlast much."""

import pytest

from gm_console.storage.database import write_database
from tests.phones.serving import hosting
from tests.phones.test_suggestions import suggest


@pytest.mark.parametrize(
    ("script", "before", "after", "told"),
    [
        ("hit 1 1", "eyfn2Owes me", "e☰1", ["Owes me", "Fate 2 → 3"]),
        ("feast 1:20", "f → ", "f⏎", ["Dobrynya picks"]),
    ],
)
async def test_they_outlast_the_program(table, dashboard, script, before, after, told):
    table.do(f"set 1 fate=2; {script}")
    async with dashboard() as gm:
        await gm.press(before)
    table.reopen()
    async with dashboard() as gm:
        await gm.press(after)
        assert [each for each in told if each not in gm.words_in("log")] == [], gm.text


async def test_so_do_those_from_the_phones(table, dashboard):
    table.do("hit 1 1")
    async with hosting(table) as gm:
        await suggest(gm, "Lada", kind="end", session=1, foe="fate", drive="xp")
    table.reopen()
    async with dashboard() as gm:
        assert "has answers from: Lada" in gm.words_in("desk")
        await gm.press("y☰1")
    assert (table["Lada.xp"], table["Lada.fate"], table["Dobrynya.xp"]) == (1, 4, 1)


async def test_a_no_beside_a_phrase_earns_nothing_and_the_gms_answer_stands(table):
    table.do("hit 1 1")
    async with hosting(table) as gm:
        await gm.press("enyn")
        phrase = {"other": table.state.heroes[2].id, "phrase": "An old friend"}
        for name in ("Dobrynya", "Lada"):
            await suggest(gm, name, kind="end", session=1, changed="no", **phrase)
        await gm.press("☰1")
        assert "An old friend" in gm.words_in("desk")
        await gm.press("☰1")
    assert (table["Dobrynya.xp"], table["Lada.xp"], table.state.heroes[1].bonds) == (1, 0, [])


async def test_undoing_the_end_brings_the_form_back_as_it_was(table, dashboard):
    async with dashboard() as gm:
        await gm.press("eyyyy☰1")
        ended = table.view
    table.reopen()
    async with dashboard() as gm:
        await gm.press("↶e☰1")
    assert (table.view, table["Dobrynya.xp"]) == (ended, 3)


async def test_they_are_not_put_to_a_later_session(table, dashboard):
    async with dashboard() as gm:
        await gm.press("eyyyy")
    table.reopen()
    table.do("end; hit 1 1")
    async with dashboard() as gm:
        assert "has answers" not in gm.text
        await gm.press("e☰1")
    assert (table["session"], table["Dobrynya.xp"]) == (3, 0)


async def test_an_answer_of_fate_becomes_xp_if_the_hero_gives_fate_up(table, dashboard):
    async with dashboard() as gm:
        await gm.press("eyf⎋:set 1 fate=none⏎e☰1")
    assert table["Dobrynya.xp"] == 1


@pytest.mark.parametrize("line", ["hero add Eve", "kill 3", "away 2", "remove 2"])
async def test_they_outlast_a_change_in_the_party(table, dashboard, line):
    async with dashboard() as gm:
        await gm.press(f"eyyyyy1rival⎋:{line}⏎e⏎☰1")
    assert table["Dobrynya.xp"] == 3


async def test_those_kept_in_format_3_are_still_there(table, dashboard):
    table.do("feast 1:20")
    end = {"tab": "end", "subject": "(1, False)", "choices": {"foe": True, "drive.1.1": "xp"}}
    feast = {"tab": "feast", "subject": "4", "choices": {"sent.2.1": ["info"], "fate.2.1": True}}
    rows = [end | {"texts": {"phrase.1.1>2.1": "Owes me"}}, feast | {"texts": {}}]
    (table.folder / "drafts").mkdir()
    stored = {at: row | {"cursor": None} for at, row in enumerate(rows, 1)}
    write_database(table.folder / "drafts" / "answers.json", {"answers": stored})
    async with dashboard() as gm:
        await gm.press("f⏎⎋e☰1")
    assert (table["Dobrynya.xp"], table["Lada.fate"]) == (2, 4)
    assert table.state.heroes[0].bonds[0].phrase == "Owes me"
    assert {"hero": "Lada", "what": "info"} in table["owed"]
