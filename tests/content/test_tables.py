"""Tables from the files that people keep them in. All of them are invented."""

import json
from collections import Counter

import pytest

from gm_console import Game
from gm_console.language.results import as_loot
from gm_console.packs.installed import Packs, starter_table
from gm_console.packs.tables.files import read_tables
from gm_console.rules.core.content import Content
from gm_console.rules.core.refusal import Refusal
from gm_console.storage.exporting import export_campaign
from gm_console.storage.importing import import_campaign
from gm_console.storage.shelf import Shelf
from gm_console.text.catalogue import Wording
from gm_console.text.sentences import explain
from tests.playing import Table, contents

THREE = [(1, 2, "A pedlar"), (3, 5, "A bear"), (6, 6, "Fog")]
LISTED = [(1, 1, "A pedlar"), (2, 2, "A bear"), (3, 3, "Fog")]


def parse_tables(text, file):
    return read_tables(text, file, starter_table).chosen(file, {}).tables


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
        ("a.csv", "Min,Max,Met\n1,2,A pedlar\n3,5,A bear\n6,,Fog"),
        ("a.csv", "Weight,Met\n2,A pedlar\n3,A bear\n1,Fog"),
        ("a.md", "|От|До|Что|\n|-|-|-|\n|1|2|A pedlar|\n|3|5|A bear|\n|6|6|Fog|"),
        ("a.csv", "```csv\nd6,Met\n1-2,A pedlar\n3-5,A bear\n6,Fog\n```"),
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
        ("a.md", "# Met (d3)\n1. A\n   pedlar\n1. A\nbear\n1. Fog"),
        ("a.txt", "d3 Met\n1 A pedlar\n2 A\n  bear\n3 Fog"),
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
def test_a_fault_is_named_by_its_row_and_a_file_with_nothing_sound_is_refused(
    table, tmp_path, rows, said
):
    (file := tmp_path / "bad.md").write_text(f"| d6 | Met |\n|-|-|\n{rows}", "utf-8")
    before = contents(table.shelf.folder)
    assert said in table.refused(f'pack "{file}"', "table_row")
    assert contents(table.shelf.folder) == before


def test_tables_are_named_by_heading_and_link_to_each_other(table, install):
    said = install("# All\n## Gods\n- Mokosh\n## Ways d4\n1-3. 2d1+1 at [[x#Gods|it]]\n4. [[Mill]]")
    assert "Gods (d1, 1 row) · Ways (d4, 2 rows) · Links to no table" in said
    assert table.do("draw ways 3") == "Ways (3): 3 at Mokosh (as written: 2d1+1 at Mokosh)"
    assert table["last_draw"] == {
        "table": "Ways",
        "roll": 3,
        "text": "3 at Mokosh",
        "written": "2d1+1 at Mokosh",
    }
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
    library = Packs(shelf.folder).library(Content(), Content(), "en")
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


def found_in(text, file):
    """By name, the texts of each table; and all that is said to be left out."""
    found = read_tables(text, file, starter_table)
    tables = {each.name["en"]: [row.text for row in each.rows] for each in found.tables}
    return tables, " ".join(explain(Wording("en"), each) for each in found.left_out)


TWO = {"Fish": ["pike", "tench"], "Birds": ["crane", "owl"]}


@pytest.mark.parametrize(
    ("file", "text"),
    [
        (
            "a.md",
            "# X\n| | |\n|-|-|\n|**d2**|**Fish**|\n|1|pike|\n|2|tench|\n\n| | |\n|-|-|\n"
            "|d2|Birds|\n|1|crane|\n|2|owl|",
        ),
        ("a.md", "# X\n|d2|Fish|\n|-|-|\n|1|pike|\n|2|tench|\n|d2|Birds|\n|1|crane|\n|2|owl|"),
        (
            "a.md",
            "# X\n|d2|Fish|\n|-|-|\n|1|pike|\n|2|tench|\n|d2|Birds|\n|-|-|\n|1|crane|\n|2|owl|",
        ),
        ("a.md", "# X\n|d2|Fish|d2|Birds|\n|-|-|-|-|\n|1|pike|1|crane|\n|2|tench|2|owl|"),
        ("a.md", "|Fish|Birds|\n|-|-|\n|pike|crane|\n|tench|owl|"),
        ("a.md", "# X\n**Fish**\n1. pike\n2. tench\nBirds\n1. crane\n2. owl"),
        ("a.md", "# Fish\n**Roll d2 daily:**\n- pike\n- tench\n# Birds (d2)\n- crane\n- owl"),
        (
            "a.md",
            "> [!note] Fish\n> - pike\n> - tench\n\n```\n- code\n```\n%%\n- no\n%%\nBirds:\n"
            "- crane\n- owl",
        ),
        ("a.txt", "Fish\npike\ntench\n\n\nBirds\ncrane\nowl"),
        ("a.txt", "Fish\n\npike\ntench\n\nBirds\n\ncrane\nowl"),
        ("a.txt", "Fish\n• pike\n• tench\n\nBirds\n• crane\n• owl"),
        ("a.csv", "Fish,Birds\npike,crane\ntench,owl"),
        ("a.csv", "My lists;\n;\nFish;Birds\npike;crane\n;owl\ntench;"),
        ("a.csv", "Fish,\nRoll,Result\n1,pike\n2,tench\n,\nBirds,\nRoll,Result\n1,crane\n2,owl"),
        (
            "a.json",
            json.dumps(
                [
                    {
                        "name": n,
                        "results": [
                            {"range": [at, at], "description": f"<p>{text}</p>"}
                            for at, text in enumerate(own, 1)
                        ],
                    }
                    for n, own in TWO.items()
                ]
            ),
        ),
    ],
    ids=range(15),
)
def test_several_tables_in_one_file_are_told_apart(file, text):
    assert found_in(text, file) == (TWO, "")


@pytest.mark.parametrize(
    ("file", "text", "said"),
    [
        ("a.md", "# Bad\n|d2|B|\n|-|-|\n|1|x|\n|1|y|", "1 is in another row too"),
        ("a.md", "# Advice\n- Ask first.\n- Be brief.", "taken for advice (Advice)"),
        ("a.md", "# Steps\n1. Ask.\n2. Roll.\n3. Tell.", "taken for advice (Steps)"),
        ("a.md", "# Prices\n|Thing|Cost|\n|-|-|\n|Axe|4 sp|\n|Rope|1 sp|", "figures are no table"),
    ],
)
def test_what_is_no_sound_table_is_named_and_costs_only_itself(file, text, said):
    tables, left_out = found_in(f"{text}\n# Fish\n|d2|F|\n|-|-|\n|1|pike|\n|2|tench|", file)
    assert (tables, said in left_out) == ({"Fish": TWO["Fish"]}, True)


@pytest.mark.parametrize(
    ("file", "text", "code"),
    [
        ("a.xlsx", "PK", "unknown_format"),
        ("a.txt", "a\0b", "left_out"),
        ("a.txt", "1 Mud\n2 A bridge, too high\nto cross\n3 Fog", "table_row"),
        ("a.json", "{", "bad_json"),
        ("a.json", '{"a": 1}', "not_foundry"),
        ("a.csv", "Monster,Level,Speed\nRat,1,30\nBat,2,40", "not_a_table_records"),
        (
            "a.md",
            "# About\n\nThis folder holds all the tables that we have made up for our game.",
            "not_a_table_prose",
        ),
        ("a.md", "|Roll|Mood|\n|-|-|\n|-2 to 0|Cold|\n|1-3|Warm|", "table_row"),
    ],
)
def test_what_is_not_understood_is_refused(table, tmp_path, file, text, code):
    (tmp_path / file).write_text(text, "utf-8")
    table.refused(f'pack "{tmp_path / file}"', code)


def test_columns_keep_their_headings_and_ranges_may_be_negative(table, install):
    install("|2d6-7|Copper|Silver|\n|-|-|-|\n|−5–−1|12|–|\n|0 to 5|1|3|")
    assert table.do("draw own -3") == "own (−3): Copper: 12"
    assert table.do("draw own 0") == "own (0): Copper: 1 · Silver: 3"


@pytest.mark.parametrize(
    "link",
    ["`dice: [[Wood#^b]]`", "[[Wood^b]]", "`dice: [](Wood.md#^b)`", "[[#^b]]", "[[Old name#^b]]"],
)
def test_a_link_to_a_block_is_drawn(table, install, link):
    install(f"|d1|Met|\n|-|-|\n|1|A {link}|\n\n|d1|Beast|\n|-|-|\n|1|boar|\n\n^b", "Wood.md")
    assert table.do("draw met") == "Met (1): A boar"


def test_foundrys_rolls_links_and_results_of_one_range(table, install):
    results = [
        {"range": [1, 2], "text": "[[/r 1d1]] &amp; @UUID[Actor.x]{Ox}"},
        {"range": [1, 2], "text": "Inner", "documentCollection": "RollTable"},
    ]
    inner = {"name": "Inner", "results": [{"range": [1, 1], "name": "Cart"}]}
    install(json.dumps([{"name": "Outer", "formula": "1d2", "results": results}, inner]), "a.json")
    table.do("draw outer 2")
    assert table.values(["last_draw.text", "last_draw.written"]) == {
        "last_draw.text": "1 & Ox · Cart",
        "last_draw.written": "1d1 & Ox · Cart",
    }


def test_a_sheet_with_names_and_hp_gives_foes_and_a_bad_row_costs_only_itself(table, install):
    said = install(
        "Bestiary;;;;\nId;Name;AC;Hit Points;Damage\n1;Wight;15;45 (6d10+12);1d8 cold\n"
        "2;Shade;9;many;\n;Total;24;45;",
        "a.csv",
    )
    assert "row 4 (Shade): “many” cannot be read under Hit Points" in said
    assert "no such fields as Id, AC" in said
    table.do("foe add wight")
    assert (table["Wight.hp"], table["Wight.armor"], table["Wight.damage"]) == (45, 0, "d8")
    kinds = [foe for foe in table.campaign.library().foes if foe.hp == 45]
    assert {foe.name["en"]: foe.note for foe in kinds} == {"Wight": {"en": "1d8 cold"}}


def test_only_what_is_plainly_a_table_replaces_a_starter_and_the_gm_is_told(table, install):
    assert "Names (own)" in (said := install("# Names\n- Keep them short\n# Roofs\n- Thatch"))
    assert "starter" not in said
    assert "Keep" not in table.do("npc new")
    assert "in place of the starter tables: Names" in install("# Names (d1)\n- Zhdan\n# X\n- y")


def test_an_installed_table_is_removed_and_the_starter_is_back(table, install):
    install("# Rumours d1\n- Mine\n# Other d1\n- Kept")
    table.do("table drop rumours")
    assert "Mine" not in table.do("draw rumours")
    assert table.do("draw other") == "Other (1): Kept"
    table.refused("table drop rumours", "table_not_removable")


def test_installed_tables_go_with_an_export_and_change_no_other_campaign(table, install, tmp_path):
    install("# Rumours d1\n- Mine")
    export_campaign(table.shelf.get("test"), tmp_path / "out.json")
    import_campaign(there := Shelf(tmp_path / "there"), tmp_path / "out.json")
    export_campaign(there.get("test"), tmp_path / "again.json")
    import_campaign(third := Shelf(tmp_path / "third"), tmp_path / "again.json")
    assert "Mine" not in Table(there, "Other").do("draw rumours")
    copy = Table(third, "test", create=False)
    assert copy.do("draw rumours") == "Rumours (1): Mine"
    copy.do("table drop rumours")
    assert "Mine" not in copy.do("draw rumours")
