"""An adventure as a folder of notes or a zip. All of it is invented."""

import shutil
import zipfile

import pytest

from gm_console.engine.commands import StartAdventure
from gm_console.engine.links import subjects
from gm_console.intake.dispatch import submit
from gm_console.packs.installed import STARTER
from gm_console.packs.markdown import LINK
from gm_console.rules.combat.scenes import SCENES
from gm_console.rules.core import limits
from gm_console.rules.files.prepared import PREPARED
from gm_console.rules.notebook.notes import NOTES
from gm_console.rules.notebook.pictures import picture_of
from scripts.freeze import FIXTURES
from tests.content.test_vaults import texts, vault
from tests.playing import Table, all_that_players_get

MARSH = {
    "Places/Marsh.md": "---\nsettlement: true\nroads:\n  Ford: 2 days, spirit 1\n  Tower: 3\n"
    "---\nStilts.",
    "Places/Ford.md": "---\ndangerous: true\n---\nShallow.",
    "Places/Hall.md": "---\nin: '[[Tower]]'\nroads: [Cellar]\n---\n",
    "Places/Cellar.md": "---\nin: Tower\n---\n",
    "People/Osip.md": "---\nplace: Marsh\nhp: 6\npicture: '[[osip.png]]'\n"
    "moves: [Rows, Shouts]\n---\nOld.",
    "Art/osip.png": (FIXTURES / "teal.png").read_bytes(),
    "Foes/Hag.md": "---\nhp: 11\ndamage: d8\nmoves:\n  - Sings\n---\nCold.",
    "Scenes/Crossing.md": "---\nplace: '[[Ford]]'\n"
    "foes: [Hag, 2 wolves, 'Bandit (hidden, hp 3)']\nsilver: 2d6\n---\n<!-- public -->\n"
    "The *reeds* part.\n<!-- secret -->\nHer ring.",
    "Fronts/Flood.md": "---\nsteps: [Salt, The dyke breaks]\nevery: 3\n---\nThe sea.",
    "Secrets/Ring.md": "Osip has the ring.",
    "Tables/Flotsam.md": "| d2 | Flotsam |\n|-|-|\n| 1 | An oar |\n| 2 | A \\*star\\* |",
}


def check_marsh(table):
    assert table["places.Marsh.roads"] == {
        "Ford": {"days": 2, "spirit": 1},
        "Tower": {"days": 3, "spirit": 3},
    }
    assert (table["places.Hall.in"], table["places.Hall.roads.Cellar.days"]) == ("Tower", 0)
    assert (table["clocks.Flood.next"], table["clocks.Flood.every"]) == ("Salt", 3)
    assert [note.text for note in NOTES.of(table.state) if note.secret] == ["Osip has the ring."]
    assert table.state.npcs.named("Osip").moves == "Rows; Shouts"
    assert table.campaign.pictures.get(picture_of(table.state, table.state.npcs.named("Osip")))
    assert not any(
        word in str(all_that_players_get(table))
        for word in ("Marsh", "Osip", "Flood", "the ring", "Hag")
    )
    assert table.do("draw flotsam 2") == "Flotsam (2): A *star*"
    assert "The reeds part." in table.do("scene start crossing")
    foes = {foe.name: (foe.hp, foe.lurking) for foe in table.state.foes}
    assert foes == {
        "Hag": (11, False),
        "Wolf 1": (7, False),
        "Wolf 2": (7, False),
        "Bandit": (3, True),
    }


def test_a_folder_is_a_whole_adventure_in_one_step_and_twice_without_doubles(empty, tmp_path):
    before = empty.state
    empty.do(read := vault(tmp_path / "marsh", MARSH))
    once = empty.state
    empty.do(read)
    assert empty.state == once
    empty.do("undo; undo")
    assert empty.state == before
    empty.do("redo")
    check_marsh(empty)


@pytest.mark.parametrize("target", ["out", "out.zip"])
def test_it_is_written_out_whole(empty, shelf, tmp_path, target):
    empty.do(f'{vault(tmp_path / "marsh", MARSH)}; notes "{tmp_path / target}" out')
    before = empty.values(["places", "npcs", "clocks", "scenes"])
    empty.do(f'notes "{tmp_path / target}"')
    assert empty.values(list(before)) == before
    (copy := Table(shelf, "Copy")).do(f'notes "{tmp_path / target}"')
    check_marsh(copy)


def test_what_was_typed_is_handed_on_hidden_and_without_the_heroes(table, shelf, tmp_path):
    table.do(
        "at all Town; npc add Osip known; clock add Doom size=4 public; scene add Raid «A *cry*»;"
        f"foe add Imp hp=3 count=2 scene=raid; foe add Wolf armor=2 scene=raid;"
        f'notes "{tmp_path}/a.zip" out'
    )
    table.refused(f'notes "{tmp_path}/a.zip" out', "file_exists")
    (copy := Table(shelf, "Copy")).do(f'notes "{tmp_path}/a.zip"')
    assert not any(word in str(all_that_players_get(copy)) for word in ("Town", "Osip", "Doom"))
    assert (list(copy["pages"]), copy["clocks.Doom.size"]) == (["a"], 4)
    assert "A *cry*" in copy.do("scene start raid")
    assert (copy["Imp 2.hp"], copy["Wolf.armor"]) == (3, 2)


@pytest.mark.parametrize("where", ["marsh", "elsewhere/second", "second.zip"])
def test_a_later_edition_updates_it_and_undoes_no_play(empty, tmp_path, where):
    empty.do(vault(tmp_path / "marsh", MARSH | {"People/Klim.md": "", "Scenes/Fog.md": "Grey."}))
    empty.do(
        "tick flood; hit osip 2; tell osip; remove klim; scene drop fog; road Marsh Ford days=5;"
        "scene set crossing secrets=«My own» rename=Wading"
    )
    edits = {
        "Fronts/Flood.md": ("[Salt,", "[Brine, Salt,"),
        "Foes/Hag.md": ("11", "14"),
        "Scenes/Crossing.md": (
            "part.\n<!-- secret -->\nHer ring",
            "bend.\n<!-- secret -->\nHer comb",
        ),
        "Tables/Flotsam.md": ("An oar", "A mast"),
        "Places/Marsh.md": ("  Tower: 3\n---\nStilts", "---\nPiles"),
    }
    edition = MARSH | {"People/Klim.md": "", "Scenes/Fog.md": "Greyer."}
    edition |= {file: MARSH[file].replace(*edit) for file, edit in edits.items()}
    read = vault(tmp_path / where.removesuffix(".zip"), edition)
    if where.endswith(".zip"):
        read = f'notes "{shutil.make_archive(tmp_path / "second", "zip", tmp_path, "second")}"'
    assert "yours are kept: Crossing" in empty.do(read)
    (scene,) = SCENES.of(empty.state)
    assert (scene.name, scene.text, scene.secrets) == ("Wading", "The reeds bend.", "My own")
    assert scene.troops[0].numbers["hp"] == 14
    assert (empty["clocks.Flood.filled"], empty["clocks.Flood.next"]) == (2, "The dyke breaks")
    assert (list(empty["npcs"]), empty["npcs.Osip.hp"]) == (["Osip"], 4)
    assert [note.secret for note in NOTES.of(empty.state)] == [False]
    assert empty["places.Marsh.roads"] == {"Ford": {"days": 5, "spirit": 1}}
    assert (texts(empty, "Marsh")[1], empty.do("draw flotsam 1")) == (
        "Piles.",
        "Flotsam (1): A mast",
    )


@pytest.mark.parametrize("written", ["hp: {0}", "max_hp: {0}", "hp: {0}\nmax_hp: {0}"])
@pytest.mark.parametrize(("hit", "most", "left"), [(3, 12, 9), (3, 6, 3), (7, 2, 1), (30, 12, 0)])
def test_new_hp_in_a_file_heal_and_raise_nobody(empty, tmp_path, written, hit, most, left):
    def edition(hp):
        return vault(tmp_path / "v", {"People/Luka.md": f"---\n{written.format(hp)}\n---\n"})

    empty.do(f"{edition(8)}; hit luka {hit}")
    empty.do(edition(most))
    luka = empty.state.npcs.named("Luka")
    assert (luka.hp, luka.max_hp, luka.status) == (left, most, "alive" if left else "dead")


def test_notes_as_people_type_them(empty, tmp_path):
    files = {
        "Places/Town.md": "---\nroads:\n  - '[[Lake]]: 2'\n  - Hill: 3, ghosts 1\n---\n",
        "People/Luka Ferryman.md": "---\naliases: Luka\nhp:\xa05\n---\n<!-- public -->\nOld.",
        "People/Klim.md": "---\nhp: 4\nwants: money: lots\n---\n",
        "Fronts/Flood.md": "---\nsize: 4\nevery: 3 days\n---\n",
        "Scenes/A.md": "---\nfoes: [Luka, 2 Волка (скрыт)]\n---\n",
        "Scenes/B.md": "---\norder: 1\n---\n",
    }
    said = empty.do(vault(tmp_path / "v", files))
    assert "Town.md: not understood, and kept as text: roads: Hill 3, ghosts 1" in said
    assert "ends the public text: Luka Ferryman.md" in said
    assert "Klim.md:3" in said
    assert (empty["places.Town.roads.Lake.days"], empty["clocks.Flood.every"]) == (2, 3)
    first, second = SCENES.of(empty.state)
    assert (first.name, second.name) == ("B", "A")
    assert [(t.name, t.hidden) for t in second.troops] == [("Luka Ferryman", False), ("Волк", True)]


def test_an_adventures_people_are_not_the_heroes_or_npcs_of_their_names(empty):
    empty.do("hero add Zabava; npc add Foka known")
    for _ in range(2):
        empty.do("adventure")
        assert texts(empty, "Zabava") == texts(empty, "Foka") == ("", "")
        assert "[[Zabava (People)|Zabava]]" in texts(empty, "Foka (People)")[1]
        assert len(empty.state.npcs.rows) == 17
    empty.do("scene start diggers")
    assert empty.state.foes[0].name == "Zabava (People)"


def test_the_gms_own_note_on_a_hero_goes_to_the_heros_card(empty, tmp_path):
    empty.do(f"hero add Ann; {vault(tmp_path / 'v', {'Characters/Ann.md': 'An orphan.'})}")
    assert (texts(empty, "Ann"), empty["npcs"]) == (("", "An orphan."), {})


def test_what_was_removed_comes_back_when_its_file_alone_is_read(empty, tmp_path):
    empty.do(f"{vault(tmp_path / 'marsh', MARSH)}; remove osip; scene drop crossing")
    empty.do(
        f'notes "{tmp_path}/marsh/People/Osip.md"; notes "{tmp_path}/marsh/Scenes/Crossing.md"'
    )
    assert (list(empty["npcs"]), list(empty["scenes"])) == (["Osip"], ["Crossing"])


def test_two_adventures_keep_their_namesakes_apart(empty, tmp_path):
    for name, hp in (("one", 3), ("two", 9)):
        files = {
            "Scenes/Raid.md": f"---\nfoes: Imp\n---\n{name}",
            "Foes/Imp.md": f"---\nhp: {hp}\n---\n",
        }
        empty.do(vault(tmp_path / name, files))
    found = {s.name: (s.secrets, s.troops[0].numbers["hp"]) for s in SCENES.of(empty.state)}
    assert found == {"Raid": ("one", 3), "Raid (two)": ("two", 9)}


@pytest.mark.parametrize(
    ("file", "text", "said"),
    [
        ("Monsters/Orc.md", "A long tale.", "needs the property `hp`"),
        ("Fronts/Orc.md", "---\nsteps: [a]\nevery: often\n---\n", "`every` cannot be “often”"),
        ("Tables/Orc.md", "|d2|X|\n|-|-|\n|1|a|", "no row for 2"),
        ("Secrets/Orc.md", "He lies. %% Never tell this. %%", "no comment in it"),
    ],
)
def test_a_note_that_cannot_be_its_kind_is_a_page(empty, tmp_path, file, text, said):
    assert said in empty.do(vault(tmp_path / "v", {file: text}))
    assert list(empty["pages"]) == ["Orc"]


def test_bad_roads_rooms_and_foes_are_named_and_cost_only_themselves(empty, tmp_path):
    files = {
        "Places/A.md": "---\nin: B\nroads: [Far]\n---\n",
        "Places/B.md": "---\nin: A\n---\n",
        "Scenes/S.md": "---\nfoes: [Nobody, Wolf]\n---\n",
    }
    said = empty.do(vault(tmp_path / "v", files))
    assert "B – A, A – Far" in said
    assert "“S” is without Nobody" in said
    assert [troop.name for troop in SCENES.of(empty.state)[0].troops] == ["Wolf"]


@pytest.mark.parametrize(
    ("entry", "size", "code"),
    [
        ("../out.md", 1, "zip_path"),
        ("/out.md", 1, "zip_path"),
        ("a\\..\\..\\out.md", 1, "zip_path"),
        ("big.md", 2 << 20, "notes_limit"),
        ("big.png", 2 << 20, "zip_limit"),
    ],
)
def test_a_zip_is_checked_before_it_is_unpacked(empty, tmp_path, monkeypatch, entry, size, code):
    monkeypatch.setattr(limits, "NOTES_MEGABYTES", 1)
    monkeypatch.setattr(limits, "ZIP_MEGABYTES", 1)
    monkeypatch.delattr(zipfile.ZipFile, "extract")
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("Good.md", "")
        archive.writestr(entry, "x" * size)
    empty.refused(f'notes "{tmp_path}/a.zip"', code)


def test_a_zip_from_russian_windows_and_a_damaged_one(empty, tmp_path):
    with zipfile.ZipFile(file := tmp_path / "a.zip", "w") as archive:
        archive.writestr("XXXXX/YYYY.md", "")
    names = "Места/Брод".encode("cp866")
    file.write_bytes(file.read_bytes().replace(b"XXXXX/YYYY", names))
    empty.do(f'notes "{file}"')
    assert list(empty["places"]) == ["Брод"]
    file.write_bytes(file.read_bytes()[:-30])
    empty.refused(f'notes "{file}"', "bad_zip")


def test_the_starter_adventure_is_whole_and_alike_in_both_languages(shelf):
    shapes = []
    for language in ("en", "ru"):
        table = Table(shelf, language)
        table.campaign.language = language
        table.do("hero add Ann")
        events = submit(table.campaign, StartAdventure()).events
        assert [each for each in events if each.tone == "warn"] == []
        state = table.state
        assert [place.name for place in state.places if not place.hidden] == [table["Ann.place"]]
        stems = {path.stem for path in (STARTER / "adventure" / language).rglob("*.md")}
        for subject in subjects(state):
            assert {link[1] for link in LINK.finditer("".join(texts(table, subject.name)))} <= stems
        assert {place.name for place in state.places} <= stems
        foes = [
            [(troop.count, troop.numbers.get("hp")) for troop in s.troops] for s in SCENES.of(state)
        ]
        kinds = sorted(each.kind for each in PREPARED.of(state))
        shapes.append((foes, kinds, len(state.npcs), len(state.places), len(state.pages)))
    assert shapes[0] == shapes[1]
