"""Cards: their text and links, the history that gathers on them, and finding them."""

import pytest

from gm_console.engine.dossier import dossier, players_dossier
from gm_console.engine.links import Binder
from gm_console.language.search import Query, Search
from gm_console.storage.exporting import export_campaign
from gm_console.storage.importing import import_campaign
from gm_console.text.cards import card_report
from gm_console.text.catalogue import Wording
from tests.playing import Table, program


def card(table, name, players=False):
    binder, subject = Binder(table.state, table.campaign.texts), table.state.card_named(name)
    found = (players_dossier if players else dossier)(
        binder, subject, table.campaign.chronicle.read()
    )
    return found and card_report(Wording("en"), found, players)


def test_text_is_kept_apart_and_comes_back_with_undo_and_export(table, shelf, tmp_path):
    table.do("npc add Elder; write elder One; write elder Two; write elder Three; undo 6")
    table.reopen()
    assert "One\n\nThree" in card(table, "Elder")
    assert "Three" not in str(table.state.data) + str(table.view)
    export_campaign(shelf.get("test"), tmp_path / "out")
    import_campaign(shelf, tmp_path / "out", "Copy")
    copy = Table(shelf, "Copy", create=False)
    copy.do("undo")
    assert "One\n\nTwo\n\nThree" in card(copy, "Elder")


def test_text_that_is_missing_is_told_of(table):
    table.do("npc add Elder; write elder One; write elder Two")
    next(p for p in (table.folder / "texts").iterdir() if "One" in p.read_text()).write_text("{")
    table.reopen()
    assert ("is missing" in card(table, "Elder"), "Two" in card(table, "Elder")) == (True, True)


def test_a_link_follows_its_card_when_the_name_changes_hands(table):
    table.do("npc add Elder; page add Old; write old «See [[elder|him]] and [[Later]].»")
    table.do("rename elder Gordey; npc add Elder; page add New; write new [[Elder]]")
    table.do("place add Later; rename later Sooner")
    assert "See [[Gordey|him]] and [[Sooner]]." in card(table, "Old")
    assert "Named in: Old\n" in card(table, "Gordey")
    assert "Named in: New\n" in card(table, "Elder")


def test_a_shared_card_outlasts_either_half(table):
    table.do("community add Mill; write mill Folk; place add Mill; write mill Wheel; remove mill")
    assert "Mill · place · hidden from players\n\nSecret:\nFolk\n\nWheel" in card(table, "Mill")


def test_the_history_writes_itself_and_keeps_up_with_undo(table):
    table.do("at all Mill; npc add Elder hp=9 hidden; day 2; parley 2 elder 11")
    assert "First met: game 1, day 3, Mill" in card(table, "Elder")
    table.do("end; journey 2 days=4 to=Town 2; day; hit elder 2; arrive; forge 1 elder")
    table.do("buy 1 Rope price=2 target=elder; hit elder 5; undo")
    told = card(table, "Elder")
    assert "Last met: game 2, day 7, Town" in told
    assert "game 2, day 4, on the road to Town\n  Elder takes 2, HP 9 → 7" in told
    assert ("buys Rope ×1 from Elder" in told, "takes 5" in told) == (True, False)
    assert "Here: Dobrynya, Lada, Ёж\nFirst visit: game 2, day 7" in card(table, "Town")


def test_players_see_only_what_is_theirs(table):
    table.do(
        "npc add Spy hidden at=Lair; page add Plot known;"
        "npc add Elder hp=77 note=Xyzzy at=Lair;"
        "write elder «Knows [[Spy]].» public; write elder Xyzzy;"
        "write spy «[[Elder]]» public;"
        "write plot «[[Elder]]» secret; rename spy Xyzzy; forward 2 +1 Xyzzy; parley 2 elder 8;"
        "hit elder 11; bond 1 elder 1 Xyzzy"
    )
    seen = card(table, "Elder", players=True)
    assert ("Knows Spy." in seen, "Lada parleyed with Elder" in seen) == (True, True)
    assert [word for word in ("Xyzzy", "Lair", "Plot", "77", "66") if word in seen] == []
    hidden, absent = (program("card", "test", name, "--players") for name in ("Xyzzy", "Plugh"))
    assert (hidden.returncode, hidden.stderr) == (1, absent.stderr.replace("Plugh", "Xyzzy"))


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("ПАВЛОМ", ["name Павел", "card Колокол", "action 5", "action 4"]),
        ("омуте", ["card Колокол", "action 7"]),
        ("елки", ["note ", "action 8"]),
        ("звонит павлу", ["card Колокол"]),
        ("(.*", []),
    ],
)
def test_search_takes_any_case_and_declension(table, typed, found):
    table.do(
        "npc add Павел; kill павел; page add Колокол;"
        f"write колокол «Лежит под омутом. {'Да. ' * 15}Звонит по Павлу.»;"
        "note Ёлка упала"
    )
    search, query = Search(table.campaign, Wording("ru")), Query(typed)
    search.read()
    sources = (search.names, search.cards, search.notes, search.actions)
    assert [f"{f.kind} {f.title}" for source in sources for f in source(query)] == found


def test_those_who_are_here_come_first(table):
    table.do("npc add «Ivan Far» at=Town; npc add «Ivan Near» at=Mill; at all Mill")
    search = Search(table.campaign, Wording("en"))
    assert [each.title for each in search.names(Query("iv"))] == ["Ivan Near", "Ivan Far"]


def test_find_prints_the_matching_line(table):
    table.do("page add Bell; write bell First; write bell «It tolls at night» secret")
    assert program("find", "test", "TOLLS").stdout.startswith(
        "page Bell (secret): It tolls at night\n"
    )


def test_a_card_shows_the_gm_the_notes_that_name_it(table):
    table.do(
        "npc add Hag known; note Ask [[Hag]] why; note The hag lies; note Shaggy dog;"
        "rename hag Yaga"
    )
    told = card(table, "Yaga")
    assert ("Ask Hag why" in told, "hag lies" in told, "dog" in told) == (True, True, False)
    assert "lies" not in card(table, "Yaga", players=True)


def test_a_recap_uses_the_names_of_today(table):
    table.do("journey 2 days=2 to=Fen 2; injure 1 mind; arrive; end; rename fen Marsh")
    assert "Fen" not in program("recap", "test", "--session", 1).stdout
