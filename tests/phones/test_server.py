"""The real server, as `gm-console serve` runs it."""

import json
import re
import signal
import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from gm_console.engine.known_map import known_map
from gm_console.phones.links import Links
from gm_console.phones.web import limits
from gm_console.phones.web.html import script as page_script
from gm_console.text.catalogue import Wording
from tests.content.test_players import GONE, MARKER, leaks
from tests.phones.serving import HOST, eventually, fetch, next_event, opened, served, view_of
from tests.playing import contents, posix_only, program

PATHS = ("", "/view.json", "/cards", "/recap")
HOSTILE = "<img src=x onerror=alert(1)>"


@pytest.fixture
def server(table):
    with served() as server:
        server.lada = server.links["heroes"]["Lada"]
        server.root = server.lada.rpartition("/")[0]
        yield server


def connect(server):
    return socket.create_connection((HOST, urlsplit(server.root).port), timeout=20)


def everything_at(link, table):
    cards = [f"/cards/{each.id}" for each in (*table.state.npcs, *table.state.places)]
    return "".join(fetch(link + path).text for path in (*PATHS, *cards))


def test_a_page_follows_the_campaign_in_the_players_language_and_writes_nothing(table, server):
    assert list(server.links["heroes"]) == ["Dobrynya", "Lada", "Ёж"]
    with opened(f"{server.lada}/events") as stream:
        assert "sheet" in next_event(stream)["parts"]
        table.do("hit lada 5")
        parts = next_event(stream)["parts"]
    assert "11" in parts["top"]
    assert "moves" not in parts
    before = contents(table.folder)
    view = view_of(server.lada)
    assert (view["hero"], view["heroes"]["Lada"]["hp"]) == ("Lada", 11)
    assert "sheet" not in view_of(server.links["table"])
    assert fetch(f"{server.lada}/suggest", {"kind": "end", "id": "1", "session": 1}).status == 403
    assert contents(table.folder) == before
    assert 'lang="ru"' in fetch(server.lada, accept_language="de,ru;q=0.8").text[:60]
    assert 'lang="en"' in fetch(f"{server.lada}?lang=en", accept_language="ru").text[:60]
    assert 'lang="en"' in fetch(f"{server.lada}?lang=../x").text[:60]


def test_wrong_links_and_other_sites_learn_nothing_but_a_link_from_a_chat_opens(table, server):
    wrong = ("/", "/Lada", f"/{table.state.heroes[1].id}", "/table/view.json", "/%00", "/%D0%AF")
    links = [*(server.root + each for each in wrong), server.lada[:-1], f"{server.lada}x/events"]
    (answer,) = {(reply.status, reply.text) for reply in map(fetch, links)}
    assert answer[0] == 404
    assert "Lada" not in answer[1]
    for headers in (
        {"origin": "http://elsewhere.invalid"},
        {"origin": "null"},
        {"host": "elsewhere.invalid:8642"},
    ):
        assert fetch(f"{server.lada}/view.json", **headers).status == 403, headers
    page = fetch(server.lada)
    against_embedding = ("cross-origin-resource-policy", "x-frame-options")
    assert [page.headers[name] for name in against_embedding] == ["same-origin", "DENY"]
    assert (page.status, page.headers["referrer-policy"]) == (200, "no-referrer")
    assert page.headers["content-security-policy"].startswith("default-src 'none'")
    assert "access-control-allow-origin" not in page.headers


def test_nothing_secret_is_served_or_printed(table, server, tmp_path):
    for place, script in enumerate(GONE):
        table.do(script.format(m=f"{MARKER}{chr(97 + place // 9)}{chr(97 + place % 9)}"))
    table.do(f"""
        npc add Miller note={MARKER} known; write Miller {MARKER} secret
        npc add {MARKER}spy hidden; write {MARKER}spy "Knows [[Miller]]" public
        bond lada {MARKER}spy 1; hide {MARKER}spy
        scene add {MARKER}scene {MARKER} at={MARKER}lair
        foe add {MARKER}foe hp=3 scene={MARKER}scene
        clock add Flood steps="{MARKER}; {MARKER}2" public; tick flood
        mark lada {MARKER}; hit lada 1
    """)
    eventually(lambda: view_of(server.lada)["heroes"]["Lada"]["hp"] == table["Lada.hp"])
    for link in (*server.links["heroes"].values(), server.links["table"]):
        seen = everything_at(link, table)
        assert "Miller" in seen
        assert not leaks(seen)
    program("sheets", "test", tmp_path / "sheets.html")
    assert not leaks((tmp_path / "sheets.html").read_text("utf-8"))


def test_users_text_stays_text(table, server, tmp_path):
    table.do(f"""
        rename ёж "{HOSTILE}"; item add lada "{HOSTILE}"; note "{HOSTILE}" public
        learn lada "{HOSTILE}"; npc add Miller known
        write Miller "**Tall** [a](javascript:x) ![b](http://x.invalid) {HOSTILE}" public
    """)
    eventually(lambda: "Tall" in fetch(f"{server.lada}/view.json").text)
    program("sheets", "test", tmp_path / "sheets.html")
    card = fetch(f"{server.lada}/cards/{table.state.npcs.named('Miller').id}").text
    assert "<strong>Tall</strong> [a](javascript:x) ![b](http://x.invalid)" in card
    pages = [fetch(link).text for link in (server.lada, server.links["table"])]
    for html in (*pages, card, (tmp_path / "sheets.html").read_text("utf-8")):
        assert "&lt;img" in html
        assert "<img" not in html


def test_links_survive_a_restart_and_are_in_no_export_or_log(table, server, tmp_path):
    token = server.lada.rpartition("/")[2]
    fetch(server.lada), fetch(f"{server.lada}/nowhere")
    server.kill()
    assert server.stdout.read() + server.stderr.read() == b""
    with served() as again:
        assert again.links["heroes"]["Lada"].endswith(token)
    program("export", "test", tmp_path / "out.json")
    exported = (tmp_path / "out.json").read_text("utf-8")
    assert token not in exported
    assert json.loads((table.folder / "phones.key").read_bytes())["secret"] not in exported


def test_a_replaced_link_stops_even_on_an_open_page(table, server):
    with opened(f"{server.lada}/events") as stream:
        next_event(stream)
        Links(table.folder).replace(table.state.named("Lada").id)
        assert next_event(stream) is None
    assert fetch(server.lada).status == 404
    assert fetch(server.links["heroes"]["Dobrynya"]).status == 200


def test_one_links_limits_leave_the_others_alone(server):
    with ExitStack() as stack:
        for _ in range(limits.STREAMS_A_LINK):
            next_event(stack.enter_context(opened(f"{server.lada}/events")))
        assert fetch(f"{server.lada}/events").status == 429
    guesses = [fetch(f"{server.root}/{n}").status for n in range(limits.MISSES_A_MINUTE + 1)]
    assert guesses[-2:] == [404, 429]
    asked = [fetch(f"{server.lada}/none").status for _ in range(limits.REQUESTS_A_MINUTE)]
    assert (asked[0], asked[-1]) == (404, 429)
    assert fetch(server.links["table"]).status == 200


def test_connections_and_headers_are_limited(server):
    with connect(server) as long:
        long.sendall(b"GET / HTTP/1.1\r\nx: " + b"a" * limits.HEADER_BYTES)
        assert long.recv(12).endswith(b"400")
    assert fetch(server.lada, x="a" * 60_000).status == 400
    assert fetch(server.lada, x="a" * 15_000).status == 200
    with ExitStack() as stack:
        *_, last = (stack.enter_context(connect(server)) for _ in range(limits.CONNECTIONS + 1))
        assert last.recv(12).endswith(b"503")
    eventually(lambda: fetch(server.lada).status == 200)


@posix_only
def test_it_stops_with_pages_open(server):
    with opened(f"{server.lada}/events") as stream:
        next_event(stream)
        server.send_signal(signal.SIGINT)
        server.wait(20)
    assert b"Traceback" not in server.stderr.read()


def test_what_cannot_be_served_is_named(table):
    with socket.create_server((HOST, 0)) as taken:
        port = taken.getsockname()[1]
        for flags, told in {
            ("--host", HOST, "--port", port): f"Port {port} is in use",
            ("--host", HOST, "--port", 70000): "Port 70000 cannot be used",
            ("--host", "my laptop"): "“my laptop” is not an address",
        }.items():
            done = program("serve", "test", *flags)
            assert done.returncode == 1
            assert told in done.stderr


def test_a_sheet_tells_of_road_rations_and_lists_what_assess_may_ask(table):
    table.do("journey 2 days=5 10 pick=quiet; assess 2 10")
    with served() as server:
        page = fetch(server.links["heroes"]["Dobrynya"]).text
    sheet = page.partition('<section data-tab="sheet">')[2].partition("</section>")[0]
    assert "paid up to day 4 of 5" in sheet
    assert Wording("en")("moves.assess.questions").split("|")[0] in sheet


def test_the_view_answers_the_roads_questions(table):
    table.do("""
        ally add Tom with=lada hp=6 wage=2; stash add Horse with=dob supplies=1 load=20
        stash add Cache supplies=9; watches dob,tom; at all Ladoga
        journey lada days=6 to=Ford party=dob,lada 2
    """)
    with served() as server:
        view, page = view_of(server.links["table"]), fetch(server.links["heroes"]["Ёж"]).text
    assert (view["watches"], list(view["stashes"])) == (["Dobrynya", "Tom"], ["Horse"])
    assert (view["allies"]["Tom"]["with"], view["allies"]["Tom"]["hp"]) == ("Lada", 6)
    road, town = view["groups"]
    assert (road["journey"]["to"], town["heroes"], town["place"]) == ("Ford", ["Ёж"], "Ladoga")
    assert (sum(road["food"].values()), sum(road["short"].values())) == (4 + 6 + 1, 18 - 11)
    assert re.search("No food for the last . days of the journey: [^<]*Tom", page)
    assert "hours 6–12" in page


def test_an_animal_form_is_shown_whole_and_printed_as_a_note(table, tmp_path):
    table.do("item add dob Club bonus=1; wield dob club; armor dob off; shift dob Bear")
    form = table.state.heroes[0].form
    with served() as server:
        page = fetch(server.links["heroes"]["Dobrynya"]).text
    assert [each for each in (form.traits, *form.moves, "HP 28/28") if each not in page] == []
    program("sheets", "test", tmp_path / "sheets.html")
    paper = (tmp_path / "sheets.html").read_text("utf-8")
    said = (
        "<dd>28/28</dd>",
        "<dd>d10+1</dd>",
        "Armour</dt><dd>2<",
        "Armour 2 is off",
        "form of Bear",
    )
    assert [each for each in said if each not in paper] == []


def test_every_past_recap_can_be_read(table, server):
    table.do(
        f"note «First» public; note {MARKER}; end; note «Second» public; hit 1 3; end; hit 1 3"
    )
    eventually(lambda: "#/recap/2" in fetch(f"{server.lada}/recap").text)
    first, second = (fetch(f"{server.lada}/recap/{n}").text for n in (1, 2))
    assert ("First" in first, "Second" in first, "Second" in second) == (True, False, True)
    assert not leaks(first)
    assert [fetch(f"{server.lada}/recap/{n}").status for n in (0, 4)] == [404, 404]


def test_text_that_is_written_later_arrives(table):
    table.do("npc add A known; npc add B known; npc add C known")
    table.do("; ".join(f"write A «Old{n}» public" for n in range(6)) + "; write B «First» public")
    with served() as server:
        cards = [f"{server.links['table']}/cards/{npc.id}" for npc in table.state.npcs]
        for n in range(4):
            table.do(f"write C «New{n}» public")
            eventually(lambda n=n: f"New{n}" in fetch(cards[2]).text)


def test_the_tv_shows_only_the_roads_that_were_walked_or_told(table):
    table.do("""
        at all Ladoga; place add Ford known; place add Mill known; place add Lair
        road Ladoga Ford days=2; road Ford Mill days=3 known; road Ladoga Mill days=9
        road Mill Lair days=1
    """)

    def roads():
        return sorted(road.days for road in known_map(table.state).roads)

    assert roads() == [3]
    table.do("journey 2 to=Mill 2; day")
    assert (roads(), len(known_map(table.state).trips)) == ([3], 1)
    table.do("day")
    assert roads() == [2, 3]
    places = [place.name for row in known_map(table.state).rows for place in row if place]
    assert sorted(places) == ["Ford", "Ladoga", "Mill"]
    table.do("road Ford Mill hidden; road Ladoga Mill known")
    assert roads() == [2, 9]


def test_the_script_has_nothing_that_stops_a_tv_of_2021():
    assert re.findall(r"\?\.|\?\?|[|&]{2}=|replaceAll|catch \{|\.at\(", page_script()) == []


def test_a_hero_who_is_alone_in_the_world_has_a_page(table, server):
    table.do("remove dobrynya; remove ёж")
    assert [fetch(server.lada + path).status for path in PATHS] == [200] * len(PATHS)
