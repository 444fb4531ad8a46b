"""Tables from the files that people keep them in. All of them are invented."""

import json
from collections import Counter

import pytest

from gm_console import Game
from gm_console.language.results import as_loot
from gm_console.packs.installed import Packs
from gm_console.packs.tables.files import parse_tables
from gm_console.rules.core.content import Content
from gm_console.rules.core.refusal import Refusal
from tests.playing import contents

THREE = [(1, 2, "A pedlar"), (3, 5, "A bear"), (6, 6, "Fog")]
LISTED = [(1, 1, "A pedlar"), (2, 2, "A bear"), (3, 3, "Fog")]


def rows_of(text, file):
    (table,) = parse_tables(text, file)
    return [tuple(row) for row in table.rows]


@pytest.fixture
def install(table, tmp_path):
    def install(text, file="own.md", encoding="utf-8"):
        (tmp_path / file).write_bytes(text.encode(encoding))
        return table.do(f'pack "{tmp_path / file}"')

    return install


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a.md", "| d6 | Met |\n|--|--|\n| 1-2 | A pedlar |\n| 3–5 | A bear |\n| 6 | Fog |"),
        ("a.md", "dice: 1d6 | Met\n:-:|--\n1 - 2 | **A pedlar**\n\n3—5 | A *bear*\n6+ | Fog\n^met"),
        (
            "a.md",
            "---\na: 1\n---\nProse.\n\n|Met|К6|\n|-|-|\n|A pedlar|1-2|\n|A bear|3-5|\n|Fog|6|",
        ),
        (
            "a.md",
            "> | d6 | Met | d6 | Met |\n> |-|-|-|-|\n> |1-2|A pedlar|6|Fog|\n> |3-5|A bear|||",
        ),
        ("a.md", "# Met (d6)\n- 1-2: A pedlar\n- 3-5: A bear\n- 6: Fog"),
        ("a.txt", "Things met\n1-2 A pedlar\n3-5 A bear\n6 Fog\n"),
        ("a.txt", "d6\tMet\n1-2\tA pedlar\n3-5\tA bear\n6\tFog\n"),
        ("a.csv", "1-2,A pedlar\n3-5,A bear\n6,Fog"),
        ("a.csv", "sep=;\nMy table;\n;\n;D6;Met\n;6;Fog\n;1-2;A pedlar\n;;\n;3-5;A bear\n;By me;"),
        ("a.csv", 'Roll,Result\n"2-Jan","A pedlar"\n5-Mar,A  bear\n6.0,Fog'),
        ("a.CSV", "к6;Что\n01.фев;A pedlar\n03.05.2026;A bear\n6;Fog"),
        ("a.csv", 'd6,Met\n"1, 2",A pedlar\n"3,4,5","A\nbear"\n6,Fog'),
    ],
)
def test_ranges_however_they_are_saved(file, text):
    assert rows_of(text, file) == THREE


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a.txt", "A pedlar\nA bear\nFog"),
        ("a.txt", "A pedlar\n\nA bear\n\nFog\n"),
        ("a.txt", "Things met\n\nA pedlar\nA bear\nFog"),
        ("a.txt", "Things met:\nA pedlar\nA bear\nFog"),
        ("a.txt", "Things met\n======\n1) A pedlar\n2) A bear\n\n3) Fog"),
        ("a.txt", "1 A pedlar\n2 A bear\n3 Fog"),
        ("a.md", "Some prose.\n\n* A pedlar\n* A\n  bear\n* Fog"),
        ("a.md", "1. A pedlar\n1. A bear\n1. Fog"),
        ("a.md", "| Met |\n|---|\n| A pedlar |\n| A bear |\n| Fog |"),
        ("met.csv", "Met\nA pedlar\nA bear\nFog"),
    ],
)
def test_lists_however_they_are_written(file, text):
    assert rows_of(text, file) == LISTED


def test_a_number_that_counts_wolves_is_no_row_number():
    assert rows_of("3 wolves\n2 crows", "a.txt") == [(1, 1, "3 wolves"), (2, 2, "2 crows")]
    assert rows_of("1,A bell, cracked\n2,Fog", "a.csv")[0][2] == "A bell, cracked"


@pytest.mark.parametrize(
    ("rows", "dice", "draws"),
    [
        ("01-40 a|41-99 b|00 c", "d100", {100: "c", 0: "c", 1: "a"}),
        ("Jan-40 a|41-0 b", "d100", {100: "b", 40: "a"}),
        ("00-49 a|50-99 b", "d100", {0: "a", 100: "a", 99: "b"}),
        ("11-26 a|31-66 b", "d66", {26: "a", 31: "b"}),
        ("6- a|7-9 b|10+ c", "2d6", {2: "a", 12: "c"}),
        ("3-10 a|11-18 b", "3d6", {18: "b"}),
    ],
)
def test_dice_that_are_not_named_are_told_from_the_rows(rows, dice, draws):
    (table,) = parse_tables(rows.replace(" ", ";").replace("|", "\n"), "a.csv")
    assert table.dice == dice
    assert {roll: table.row_for(table.as_printed(roll)).text for roll in draws} == draws


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("1-2|a\n4-6|b", "row 4 (“4-6 b”): beside it there is a hole, with no row for 3 on d6"),
        ("1-2|a\n3-4|b", "no row for 5–6 on d6"),
        ("1-3|a\n3-6|b", "row 4 (“3-6 b”): 3 is in another row too"),
        ("1-6|a\n7|b", "row 4 (“7 b”): d6 cannot show that"),
        ("1-3|a\nfour|b\n5-6|c", "row 4 (“four b”): it has no number"),
        ("1-3| |\n4-6|b", "row 3 (“1-3”): it has no text"),
        ("1-3|?????\n4-6|b", "garbled"),
    ],
)
def test_a_fault_is_named_by_its_row_and_nothing_of_the_file_is_kept(table, tmp_path, rows, said):
    (file := tmp_path / "bad.md").write_text(f"| d6 | Met |\n|-|-|\n{rows}\n# Good\n- a", "utf-8")
    before = contents(table.shelf.folder)
    assert said in table.refused(f'pack "{file}"', "table_row")
    assert contents(table.shelf.folder) == before


def test_tables_are_named_by_heading_and_link_to_each_other(table, install):
    said = install("# All\n## Gods\n- Mokosh\n## Ways d4\n1-3. 2d1+1 at [[x#Gods|it]]\n4. [[Mill]]")
    assert "Gods (d1, 1 row) · Ways (d4, 2 rows) · Links to no table" in said
    assert table.do("draw ways 3") == "Ways (3): 3 at Mokosh"
    assert table["last_draw"] == {"table": "Ways", "roll": 3, "text": "3 at Mokosh"}
    assert table.do("draw way 4").endswith("[[Mill]]")
    assert "from 1 to 4" in table.refused("draw ways 5", "not_on_the_dice")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_ones_own_table_replaces_the_starters_in_both_languages(table, install, encoding):
    install("Паром утонул на прошлой неделе\r\n", "Слухи.txt", encoding)
    assert table.do("draw rumours") == table.do("жребий слухи")


def test_a_draw_that_would_never_end_is_refused_and_one_that_may_is_cut_short(table, install):
    said = install("# A\n- [[B]]\n# B\n- [[A]]\n# C\n- x\n- [[A]]\n# D\n1-999. [[D]][[D]]\n1000. x")
    assert "“A” cannot be drawn" in said
    for line in ("draw a", "draw c", "draw c 2"):
        assert "row 1 (“[[B]]”)" in table.refused(line, "endless_draw")
    assert table.do("draw c 1") == "C (1): x"
    assert "left undrawn" in table.do("draw d")


def test_the_longest_table_leaves_only_its_result_in_the_campaign(table, install):
    rows = "".join(f"{n},Row {n}\n" for n in range(1, 10_001))
    install(rows, "long.csv")
    assert table.do("draw long 9999; draw long; undo").startswith("Undone")
    assert sum(map(len, contents(table.folder).values())) < 40_000
    with pytest.raises(Refusal, match="table_limit"):
        parse_tables(f"{rows}10001,One more", "long.csv")


def test_a_draw_stands_when_its_table_is_gone_and_the_past_is_changed(table, install):
    install("- [[Names]] with d1000 geese")
    table.do("note First; draw finds; draw own; npc new")
    before = table.view
    for file in table.shelf.folder.rglob("own.md.json"):
        file.unlink()
    table.do("undo 5")
    assert (table["last_draw"], table["npcs"]) == (before["last_draw"], before["npcs"])


def test_draws_leave_the_seeded_dice_alone():
    def rolls(name, *lines):
        with Game(name, create=True, seed=3) as game:
            return [game.run(line) for line in (*lines, "dice 9d20")][-1]

    assert rolls("a") == rolls("b", "draw finds 1", "draw names", "npc new")


def test_a_list_is_dealt_whole_before_any_row_comes_again(table):
    rolls = [table.do("draw complications") for _ in range(48)]
    assert len(set(rolls[:24])) == 24
    assert max(Counter(rolls).values()) <= 3


def test_the_starter_set_is_full_in_both_languages(shelf):
    library = Packs(shelf.folder).library([], Content(), "en")
    for each in library.tables:
        for language in ("en", "ru"):
            texts = {row.text[language] for row in each.rows}
            assert len(texts) == len(each.rows) >= (2 if each.name["en"] == "Names" else 20)
        assert all(library.by_name.linked(link) for row in each.rows for link in row.links)
    assert all(library.by_name.named(move.table) for move in library.gm_moves if move.table)


def test_new_people_have_unused_names_that_agree_in_gender():
    with Game("a", create=True, language="ru", seed=1) as game:
        for _ in range(60):
            game.run("персонаж новый")
        names, tables = list(game.view()["npcs"]), game._campaign.library().by_name
    assert len({name.split()[0] for name in names}) == 60
    for given, byname in (name.split(" ", 1) for name in names):
        kinds = {"Men's": False, "Women's": False}
        for kind in kinds:
            rows = (*tables.named(f"{kind} names").rows, *tables.named(f"{kind} bynames").rows)
            kinds[kind] = {given, byname} <= {row.text["ru"] for row in rows}
        assert any(kinds.values())


def test_names_that_are_used_up_are_a_refusal(table, install):
    install("- Zhdan", "names.md")
    assert "Zhdan" in table.do("npc new at=Ford")
    assert table["npcs.Zhdan.place"] == "Ford"
    table.refused("npc new", "names_used_up")


@pytest.mark.parametrize(
    ("toml", "code", "said"),
    [
        ('[[tables]]\nname="T"\ndice="d4"\nrows=["1 a", "3-4 b"]', "table_row", "no row for 2"),
        ('[[tables]]\nname="T"\nrows=["a", 5]', "pack_field", "rows 2"),
        ('[[tables]]\nname="T"\ndice="2d6x10"\nrows=["a"]', "table_dice", "2d6x10"),
        ('[[gm_moves]]\nname="G"\ndoes="draw"', "pack_field", "field table: it is missing"),
        ('[[gm_moves]]\nname="G"\ndoes="injure"\nafter=["fihgt"]', "pack_field", "fihgt"),
    ],
)
def test_faults_of_a_toml_pack(table, tmp_path, toml, code, said):
    (file := tmp_path / "own.toml").write_text(toml, "utf-8")
    assert said in table.refused(f'pack "{file}"', code)


def test_installed_tables_keep_their_format(table):
    """As the first release with tables wrote them. This must open in every later one."""
    rows = [[2, 6, "A crow"], [7, 12, {"en": "Calm", "ru": "Тихо"}]]
    stored = {"tables": [{"name": {"en": "Signs"}, "file": "old", "dice": "2d6", "rows": rows}]}
    (folder := table.campaign.packs.folder / "tables").mkdir(parents=True)
    (folder / "old.md.json").write_text(json.dumps(stored), "utf-8")
    assert table.do("draw old 7") == "Signs (7): Calm"


def test_bare_numbers_are_those_of_the_dice_only_if_they_run_through_them():
    doubles = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
    for numbers, dice in ((range(2, 13), "2d6"), (doubles, "d66")):
        (table,) = parse_tables("Met:\n" + "\n".join(f"{n} row{n}" for n in numbers), "a.txt")
        assert (table.dice, table.row_for(11).text) == (dice, "row11")
    (table,) = parse_tables("2 wolves\n5 crows\n12 geese", "a.txt")
    assert table.row_for(2).text == "5 crows"


@pytest.mark.parametrize(
    ("text", "silver"),
    [
        ("1,000 silver", 1000),
        ("Клад, серебро: 1 200", 1200),
        ("3 silver coins in a sock", 3),
        ("12 серебряных монет", 12),
        ("2 silver spoons", None),
        ("2 серебряные ложки", None),
    ],
)
def test_money_in_a_result_is_told_from_things_made_of_silver(table, text, silver):
    assert getattr(as_loot(table.state, text, table.state.heroes[0]), "silver", None) == silver
