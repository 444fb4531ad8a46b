"""The GM's own notes, in and out. All of them are invented."""

import os
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gm_console.engine.links import Binder
from gm_console.engine.public_text import public_text
from gm_console.intake.vault.note_file import read_note
from gm_console.intake.vault.note_text import card_outline
from gm_console.language.search import Query, Search
from gm_console.packs.markdown import readable
from gm_console.rules.core import limits
from gm_console.rules.core.cards import card_of
from gm_console.rules.notebook.writing import EditCard
from gm_console.text.catalogue import Wording
from tests.playing import Table, contents, program

MILLER = """---
type: npc
place: "[[Глушни]]"
community: Мукомолы
aliases: [Гордей, Седой]
---
Мелет по ночам. Ёж знает, для кого.

Должен [[Колокол|колоколу]] жизнь.
"""


def vault(folder, files):
    for name, content in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return f'notes "{folder}"'


def texts(table, name):
    binder, card = (
        Binder(table.state, table.campaign.texts),
        card_of(table.state, table.state.card_named(name)),
    )
    return binder.text(card.public), binder.text(card.secret)


@pytest.mark.parametrize(
    "saved",
    [
        MILLER,
        MILLER.replace("\n", "\r\n").encode("utf-8-sig"),
        MILLER.replace("\n", "\r").encode("cp1251"),
        MILLER.encode("utf-16"),
        unicodedata.normalize("NFD", MILLER),
        f"\n{MILLER}\n\n".replace("---", "--- "),
        MILLER.replace("type: npc", "Type: NPC").replace('"[[Глушни]]"', "[[Места/Глушни]]"),
        MILLER.replace("type: npc", "теги:\n  - '#персонаж'").replace(
            "[Гордей, Седой]", "Гордей, Седой"
        ),
    ],
    ids=range(8),
)
def test_the_same_notes_saved_another_way_give_the_same_cards(empty, tmp_path, saved):
    empty.do(vault(tmp_path / "v", {"Люди/Мельник.MD": saved}))
    miller = empty["npcs.Мельник"]
    assert (miller["place"], miller["community"], miller["hidden"]) == ("Глушни", "Мукомолы", True)
    assert texts(empty, "Мельник") == ("", MILLER.split("---\n")[2].strip())
    assert Binder(empty.state, empty.campaign.texts).resolve("седой").name == "Мельник"


def test_what_is_left_out_is_named_and_costs_nothing_else(empty, tmp_path):
    files = {
        "Good.md": "Fine",
        ".obsidian/Hidden.md": "No",
        "map.png": b"\x89PNG",
        "Binary.md": bytes(range(256)),
        "Long.md": "x" * (limits.CARD + 1),
        f"{'N' * 61}.md": "",
        "Broken.md": "---\ntype: [npc\n---\nKept",
        "Other/Good.md": "---\nmood: grim\n---\nSecond",
    }
    told = empty.do(vault(tmp_path / "v", files))
    assert list(empty["pages"]) == ["Broken", "Good", "Good (Other)"]
    assert [name for name in list(files)[2:] if name not in told] == []
    assert texts(empty, "Good (Other)")[1] == "- mood: grim\n\nSecond"
    empty.do("undo")
    assert empty["pages"] == {}


def test_reading_again_updates_and_keeps_what_play_added(empty, tmp_path):
    empty.do(vault(tmp_path / "v", {"Elder.md": "Old", "Bell.md": "Same"}))
    empty.do("reveal elder; write elder «Seen» public; write elder «Added» secret")
    told = empty.do(vault(tmp_path / "v", {"Elder.md": "---\ntags: npc\n---\nNew"}))
    assert told == "Notes read: 0 new cards, 1 updated, 1 unchanged"
    assert (texts(empty, "Elder"), empty["npcs.Elder.hidden"]) == (("Seen", "New\n\nAdded"), False)
    assert list(empty["pages"]) == ["Bell"]


def test_a_folder_past_the_limit_or_with_no_notes_is_refused(empty, tmp_path, monkeypatch):
    empty.refused(vault(tmp_path / "a", {"map.png": ""}), "no_notes")
    empty.refused(f'notes "{tmp_path}/nowhere"', "cannot_read")
    monkeypatch.setattr(limits, "NOTE_FILES", 2)
    empty.refused(vault(tmp_path / "b", dict.fromkeys(("1.md", "2.md", "3.md"), "")), "notes_limit")


def test_front_matter_that_would_blow_up_does_not():
    levels = "".join(f"k{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(30))
    assert read_note("X", f"---\nk0: &a0 x\n{levels}---\n").filed.texts["secret"].size < 20_000


def test_the_notebook_goes_out_and_reads_back_the_same(table, shelf, tmp_path):
    table.do(
        "community add Mill note=Poor; place add Mill settlement; npc add ../../Evil: hp=5 at=Mill;"
        "npc add CON hidden community=mill; place add CON; kill con;"
        "page add «a/b?»; write a/b Hush secret;"
        "write mill «[[CON]] lives here»"
    )
    table.do(f'notes "{tmp_path}/first" out')
    assert all(tmp_path / "first" in path.parents for path in tmp_path.rglob("*.md"))
    copy = Table(shelf, "Copy")
    copy.do(f'notes "{tmp_path}/first"; hero add Dobrynya; hero add Lada; hero add Ёж')
    copy.do(f'notes "{tmp_path}/second" out')
    first, second = (
        {p.relative_to(f): c for p, c in contents(f).items()}
        for f in (tmp_path / "first", tmp_path / "second")
    )
    assert {p: c for p, c in first.items() if p.suffix == ".md"} == {
        p: c for p, c in second.items() if p.suffix == ".md"
    }
    assert copy.values(["npcs", "pages"]) == table.values(["npcs", "pages"])


def test_any_text_goes_out_and_back_on_its_own_side(table):
    pieces = st.sampled_from(["<!-- secret -->", "<!-- public -->", "\\", "\n", "---", "Ёж", " "])
    text = st.lists(pieces, max_size=7).map("".join).map(str.strip)

    @settings(max_examples=40)
    @given(text, text)
    def check(public, secret):
        table.campaign.do(
            EditCard.of(table.state.heroes[0].id, {"public": public, "secret": secret})
        )
        written = card_outline(
            Binder(table.state, table.campaign.texts), table.state.heroes[0]
        ).text("Dobrynya")
        assert read_note("Dobrynya", written).texts == {"public": public, "secret": secret}

    check()


def test_going_out_overwrites_only_its_own_unedited_files(table, tmp_path):
    table.do("page add Own; page add Edited; page add Theirs; page add Old")
    vault(out := tmp_path / "out", {"Pages/Theirs.md": "Mine"})
    program("notes", "test", "--to", out)
    vault(out, {"Pages/Edited.md": "Changed"})
    table.do("write own New; write edited New; rename old Renamed")
    told = program("notes", "test", "--to", out).stdout
    found = {path.stem: path.read_text("utf-8") for path in (out / "Pages").iterdir()}
    assert (found.pop("Theirs"), found.pop("Edited"), set(found)) == (
        "Mine",
        "Changed",
        {"Own", "Renamed"},
    )
    assert "New" in found["Own"]
    assert "Pages/Edited.md, Pages/Theirs.md" in told


def test_an_unchanged_file_undoes_no_play(empty, tmp_path):
    files = {
        "A/Elder.md": "---\ntype: npc\nhp: 6\nplace: Mill\nhidden: false\n---\nText",
        "B/Elder.md": "Other",
    }
    read = vault(tmp_path / "v", files)
    empty.do(f"{read}; hit elder 4; at elder Town; hide elder; rename elder Gordey")
    played = empty.view
    assert empty.do(read) == "Notes read: 0 new cards, 0 updated, 2 unchanged"
    assert empty.view == played
    vault(tmp_path / "v", {"B/Elder.md": "Changed"})
    empty.do(f'notes "{tmp_path}/v/B/Elder.md"')
    assert (texts(empty, "Gordey")[1], texts(empty, "Elder (B)")[1]) == ("Text", "Changed")


def test_an_edited_export_brings_only_its_edits(empty, tmp_path):
    empty.do("npc add Anna hp=5 known; write anna «One» public; write anna «Two» public")
    empty.do(f'notes "{tmp_path}/v" out')
    empty.do("write anna «Later» public; write anna «Hush» secret; hide anna; hit anna 1")
    file = tmp_path / "v" / "People" / "Anna.md"
    edited = file.read_text().replace("Two", "Three").replace("<!-- public", "Above\n<!--public")
    file.write_text(edited.replace("type: npc", "type: npc\narmor: 2"))
    for _ in range(2):
        empty.do(f'notes "{tmp_path}/v"')
        assert texts(empty, "Anna") == ("One\n\nThree\n\nLater", "Above\n\nHush")
        assert (empty["npcs.Anna.hp"], empty["npcs.Anna.hidden"]) == (4, True)
    assert empty.state.npcs[0].armor == 2


def test_a_vault_that_holds_its_own_export_doubles_nothing(empty, tmp_path):
    read = vault(
        tmp_path / "v",
        {
            "Towns/Mill.md": "---\ntype: place\n---\nWheel",
            "Folk/Mill.md": "---\ntype: faction\n---\nMillers",
        },
    )
    empty.do(f"{read}; {read} out; {read}")
    assert (list(empty["places"]), list(empty["npcs"]), empty["pages"]) == (["Mill"], ["Mill"], {})
    assert texts(empty, "Mill")[1] == "Wheel\n\nMillers"


def test_a_property_that_does_not_fit_is_kept_as_text():
    note = read_note("X", "---\ntype: npc\nhp: 2d6\nplace: [Mill, Wood]\narmor: 1\n---\n")
    assert note.filed.facts == {"place": "Mill", "armor": 1}
    assert note.texts["secret"] == "- hp: 2d6\n- place: Wood"


def test_folders_give_kinds_unless_a_note_says_otherwise(empty, tmp_path):
    files = {
        "02 - NPC's/Marfa.md": "---\ntype: human\nstatus: Deceased\n---\n",
        "02 - NPC's/NPCs.md": "A list",
        "02 - NPC's/Guild.md": "---\ntags: type/faction\n---\n",
        "Локации/Север/Брод.md": "",
        "Локации/Север/Items/Bell.md": "",
        "Logs/Day 1.md": "---\ntags: [npc/Miller]\n---\n",
        "z_Templates/Person.md": "---\ntags: npc\n---\n",
        "Blank.md": "# <% tp.file.title %>",
    }
    assert "templates: Blank.md, z_Templates/Person.md" in empty.do(vault(tmp_path / "v", files))
    roles = {name: (each["role"], each["status"]) for name, each in empty["npcs"].items()}
    assert roles == {"Marfa": ("npc", "dead"), "Guild": ("community", "alive")}
    assert (list(empty["places"]), set(empty["pages"])) == (["Брод"], {"NPCs", "Bell", "Day 1"})


@pytest.mark.parametrize(
    ("said", "place"),
    [
        ("null", None),
        ("~", None),
        ("Unknown", None),
        ("'?'", None),
        ('"[[Osip]]"', None),
        ("the Wheel", "Mill"),
        ('"[[East/Mill|it]]"', "Mill"),
        ("'[x](../West/Mill.md)'", "Mill (West)"),
    ],
)
def test_a_property_makes_no_place_of_what_is_none(empty, tmp_path, said, place):
    files = {
        "NPCs/Anna.md": f"---\nlocation: {said}\n---\n",
        "NPCs/Osip.md": "",
        "Places/East/Mill.md": "---\naliases: The Wheel\n---\n",
        "Places/West/Mill.md": "",
    }
    empty.do(vault(tmp_path / "v", files))
    assert (empty["npcs.Anna.place"], set(empty["places"])) == (place, {"Mill", "Mill (West)"})


@pytest.mark.parametrize(
    "link",
    [
        "[[West/Old Smithy]]",
        "![[West/Old Smithy#Yard]]",
        "[it](../West/Old%20Smithy.md)",
        "| a |\n|-|\n| [[Vault/West/Old Smithy\\|it]] |",
        "[[Forge]]",
    ],
)
def test_every_kind_of_link_finds_its_card(empty, tmp_path, link):
    files = {
        "East/Old Smithy.md": "",
        "West/Old Smithy.md": "---\nalias: Forge\n---\n",
        "X/Errand.md": link,
    }
    empty.do(vault(tmp_path / "v", files))
    binder = Binder(empty.state, empty.campaign.texts)
    linked = {each.name: [one.name for one in binder.backlinks(each)] for each in empty.state.pages}
    assert linked == {"Old Smithy": [], "Old Smithy (West)": ["Errand"], "Errand": []}


def test_callouts_are_titled_and_comments_and_queries_are_not_shown():
    text = "> [!info|wide]- Two kinds\n> They `= this.x`mix.%% no %% ^id\n\n"
    text += "```dataview\nLIST\n```\n\n> [!secret]\n> Hush"
    assert readable(text) == "> **Two kinds**\n> They mix. \n\n> **Secret**\n> Hush"
    assert public_text(text) == "> **Two kinds**\n> They mix."


def test_cards_go_out_to_their_own_folders_where_their_links_find_them(empty, tmp_path):
    files = {"East/Smithy.md": "", "West/Smithy.md": "", "A/B/Errand.md": "[[West/Smithy]]"}
    empty.do(
        f"{vault(tmp_path / 'v', files)}; page add Who?; write errand «[[Who?]] [[Smithy (West)]]»"
    )
    empty.do(f'notes "{tmp_path}/out" out')
    written = {
        path.relative_to(tmp_path / "out").as_posix() for path in (tmp_path / "out").rglob("*.md")
    }
    assert written == {*files, "Pages/Who%3F.md"}
    links = "[[West/Smithy]]\n\n[[Pages/Who%3F|Who?]] [[West/Smithy|Smithy (West)]]"
    assert links in (tmp_path / "out/A/B/Errand.md").read_text("utf-8")


@pytest.mark.skipif(os.name == "nt", reason="Making a link needs a privilege there")
def test_a_linked_folder_is_named(empty, tmp_path):
    read = vault(tmp_path / "v", {"A.md": ""})
    (tmp_path / "v" / "Shared").symlink_to(tmp_path)
    assert "Shared. It is a link to a folder" in empty.do(read)


def test_search_is_as_lenient_as_a_name(empty):
    empty.do("npc add «Zoë O’Björk»; note «The café burned»")
    (search := Search(empty.campaign, Wording("en"))).read()
    assert [each.title for each in search.names(Query("o'bjork zoe"))] == ["Zoë O’Björk"]
    assert [each.key for each in search.notes(Query("cafe"))] == ["The café burned"]
