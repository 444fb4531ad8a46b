import shutil

import pytest

from gm_console.packs.installed import Packs
from gm_console.rules.core.content import Content
from tests.playing import program

PACK = """
[[archetypes]]
name = { en = "Skomorokh", ru = "Скоморох" }
hp = 15
damage = "к4"
load = 7
bond_points = 5
counters = [{ name = "Jests", start = 2, max = 4 }]

[[archetypes.moves]]
name = "Mock"
stat = "heart"
starting = true
weak = "They laugh, and remember."

[[archetypes.moves]]
name = "Encore"
uses_resource = true

[[archetypes.moves]]
name = "Tumble"

[[foes]]
name = "Wolf"
hp = 33
armor = 2

[[animals]]
name = "Goat"
hp = 9
moves = ["Butt"]

[[goods]]
name = "Бубен"
price = 7
weight = 3
"""


@pytest.fixture
def install(tmp_path):
    def run(text, encoding="utf-8"):
        (path := tmp_path / "mine.toml").write_bytes(text.encode(encoding))
        return program("pack", path)

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1251"])
def test_commands_draw_on_a_pack(table, install, encoding):
    assert install(PACK.replace("\n", "\r\n"), encoding).returncode == 0
    table.do(
        "hero add Foma archetype=скоморох heart=2 silver=9; foe add wolf count=2; shift 1 goat"
    )
    table.do('buy foma бубен; roll foma "mock" 6')
    expected = {
        "Foma.hp": 15,
        "Foma.damage": "d4",
        "Foma.counters": {"Jests": 2},
        "Foma.moves": ["Mock"],
        "Foma.silver": 2,
        "Foma.weight": 3,
        "Wolf 2.hp": 33,
        "Dobrynya.max_hp": 9,
        "last_roll.total": 8,
    }
    assert table.values(expected) == expected


def test_the_gms_own_numbers_take_nothing_from_a_pack(table, install):
    install(PACK)
    table.do("foe add Wolf hp=5; buy 1 Бубен price=1")
    assert table.values(["Wolf.armor", "Dobrynya.weight"]) == {
        "Wolf.armor": 0,
        "Dobrynya.weight": 5,
    }


def test_level_up_knows_whose_move_is_whose(table, install):
    install(PACK)
    table.do("set 2 archetype=witch xp=99")
    table.refused("levelup 2 move=Tumble", "foreign_move")
    table.do("set 2 level=5")
    table.refused("levelup 2 move=Encore", "foreign_resource")
    table.do("levelup 2 move=tumble")
    assert table["Lada.moves"] == ["Tumble"]


def test_a_campaign_keeps_what_it_has_used(table, install, shelf):
    install(PACK)
    table.do("hit 1 3; hero add Foma archetype=skomorokh; foe add wolf; foe clear")
    shutil.rmtree(shelf.packs_folder)
    table.reopen()
    table.do("undo 4; foe add wolf; hero add Yeryoma archetype=skomorokh")
    assert [table[path] for path in ("Foma.hp", "Yeryoma.hp", "Wolf.hp")] == [15, 15, 33]
    table.refused("shift 1 goat", "not_in_packs")


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("hp = 33", 'hp = "many"', "entry foes 1 «Wolf», field hp"),
        ("hp = 33", "hp = 0", "entry foes 1 «Wolf», field hp"),
        ("hp = 9", "hitpoints = 9", "entry animals 1 «Goat», field hitpoints"),
        ("price = 7", "", "entry goods 1 «Бубен», field price"),
        ('"к4"', '"big"', "entry archetypes 1 «Skomorokh», field damage"),
        ('"heart"', '"luck"', "archetypes 1 «Skomorokh» / moves 1 «Mock», field stat"),
        ("[[goods]]", "[[goodies]]", "field goodies"),
        ("[[animals]]", '[[foes]]\nname = "wolf"\nhp = 1\n[[animals]]', "entry foes 2, field name"),
        ("start = 2", "start = 9", "counters 1 «Jests», field start"),
        ('"Tumble"', '"mock"', "archetypes 1 / moves 3, field name"),
        ("load = 7", "load = ", "line 6"),
    ],
)
def test_a_bad_pack_is_located_and_changes_nothing(table, install, old, new, told):
    install(PACK)
    done = install(PACK.replace(old, new))
    assert done.returncode == 1
    assert done.stderr.startswith("mine.toml")
    assert told in done.stderr
    table.do("foe add wolf")
    assert table["Wolf.hp"] == 33


def test_a_pack_spoilt_in_place_is_named_when_it_is_needed(table, install, shelf):
    install(PACK)
    (shelf.packs_folder / "mine.toml").write_text(PACK.replace("hp = 9", "hp = -9"), "utf-8")
    assert "«Goat», field hp" in table.refused("shift 1 goat", "pack_in_the_way")


def test_the_starter_pack_is_whole_in_both_languages(shelf):
    starter = Packs(shelf.packs_folder).library([], Content(), "en")
    names = {archetype.name["en"].lower() for archetype in starter.archetypes}
    assert names == {"warrior", "smith", "witch", "scribe", "shapeshifter", "bereginya"}
    assert min(len(starter.foes), len(starter.animals), len(starter.goods)) >= 12
    entries = [
        *starter.archetypes,
        *starter.foes,
        *starter.animals,
        *starter.goods,
        *starter.every_move,
    ]
    assert all(entry.name.keys() == {"en", "ru"} for entry in entries)


def test_a_bad_pack_tells_all_its_faults(tmp_path):
    faulty = PACK.replace("hp = 15", 'hp = "many"').replace('"к4"', '"big"')
    (path := tmp_path / "bad.toml").write_text(f'{faulty}\n[[foes]]\nname = "wolf"', "utf-8")
    heading, *faults = program("pack", path).stderr.splitlines()
    assert "4 faults" in heading
    assert all(map(str.__contains__, faults, ['"many"', '"big"', "hp", "wolf"]))
    assert len(faults) == 4


def test_a_hidden_character_stops_a_new_pack_but_not_one_already_installed(table, tmp_path):
    (path := tmp_path / "own.toml").write_text(
        f'[[foes]]\nname = "\\u202aImp"\nhp = 3\n{PACK}', "utf-8"
    )
    table.refused(f'pack "{path}"', "name_overrides")
    table.campaign.packs.folder.mkdir()
    shutil.copy(path, table.campaign.packs.folder)
    table.do("foe add Wolf")
    assert (table["Wolf.hp"], table.campaign.packs.problems()) == (33, [])


def test_supplies_may_be_priced_under_their_russian_name_alone(table, tmp_path):
    (file := tmp_path / "dear.toml").write_text('[[goods]]\nname = "Припасы"\nprice = 7', "utf-8")
    table.do(f'pack "{file}"; hero add Rich silver=10; buy rich supplies')
    assert table["Rich.silver"] == 3
