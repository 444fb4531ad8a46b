"""The dashboard with its phones on: what players send, and what the GM then presses."""

import json
import socket
import subprocess
import sys

import zxingcpp
from PIL import Image

from gm_console.phones.web import limits
from scripts.picture import save_picture
from scripts.terminal import PROGRAM, Terminal, keystrokes
from tests.phones.sending import choice_of, is_told, recall, send, standing, suggest
from tests.phones.serving import HOST, fetch, hosting, next_event, opened, until, view_of
from tests.ui.driving import SMALL, driving


async def test_a_move_waits_for_the_gm_and_takes_no_key(table):
    async with hosting(table) as gm:
        await gm.press("1d")
        before = table.state
        await suggest(gm, "Lada", **recall(gm, "Lada"))
        assert table.state == before
        await gm.press("7⏎")
        assert table["Dobrynya.hp"] == 23
        assert "» Lada sends: Recall, 8" in gm.words_in("desk")
        await gm.press("y⏎")
        assert (table["last_roll.hero"], table["last_roll.total"]) == ("Lada", 10)
        await is_told(gm, "Lada", "Recall: accepted")


async def test_what_is_repeated_declined_or_stale_is_dropped_and_the_player_told(table):
    async with hosting(table) as gm:
        move = recall(gm, "Lada")
        await suggest(gm, "Lada", **move, id="once")
        assert send(gm, "Lada", **move) == "repeated"
        await gm.press("y☰1")
        await is_told(gm, "Lada", "the GM has declined")
        assert send(gm, "Lada", **move, id="once") == "repeated"
        await suggest(gm, "Lada", **move)
        await gm.press(":defy lada mind 12⏎")
        await is_told(gm, "Lada", "play has moved on")
        assert send(gm, "Lada", **move) == "stale"
        assert (table["last_roll.move"], gm.phones.waiting) == ("defy", {})


async def test_a_link_suggests_for_its_own_hero_and_within_limits(table):
    table.do("fight dob 8")
    async with hosting(table) as gm:
        theirs = await choice_of(gm, "Dobrynya")
        pick = {"kind": "pick", "action": theirs["action"], "options": theirs["options"][:1]}
        move, to = recall(gm, "Lada"), f"{gm.link('Lada')}/suggest"
        assert send(gm, "Lada", **pick) == "stale"
        assert send(gm, "table", **pick) == "read_only"
        assert send(gm, "Dobrynya", **pick | {"options": ["everything"]}) == "unfit"
        assert send(gm, "Lada", **move | {"verb": "kill"}) == "stale"
        assert send(gm, "Lada", **move | {"dice": 13}) == "malformed"
        assert send(gm, "Lada", **move, who="Dobrynya") == "unfit"
        assert send(gm, "Lada", **move, name="x" * limits.BODY_BYTES) == "too_long"
        assert fetch(to, json.dumps(move | {"id": "a"}), content_type="text/plain").status == 400
        assert fetch(to, move | {"id": "b"}, origin="http://elsewhere.invalid").status == 403
        assert [send(gm, "Lada") for _ in range(limits.PROPOSALS_A_MINUTE)][-1] == "too_many"
        assert not gm.phones.waiting


async def test_four_phones_make_the_end_of_session_three_keys(table):
    table.do("hero add Yar fate=1; hit 1 1")
    async with hosting(table, SMALL) as gm:
        for name, drive in {"Dobrynya": "xp", "Lada": "fate", "Ёж": "no", "Yar": "xp"}.items():
            await suggest(gm, name, kind="end", session=1, foe="xp", drive=drive)
        await gm.press("e⏎⏎")
        assert table["session"] == 2
        assert [hero["xp"] for hero in table["heroes"].values()] == [2, 1, 1, 2]
        assert table["Lada.fate"] == 2 + 1 + 1
        await is_told(gm, "Yar", "Yar: Fate 1 → 2 · Yar: XP 0 → 2")


async def test_feast_picks_fill_in_the_form(table):
    table.do("feast 30+9+4")
    async with hosting(table) as gm:
        choice = await choice_of(gm, "Lada")
        await suggest(gm, "Lada", kind="pick", action=choice["action"], options=["contact"])
        await gm.press("y")
        assert "from the phone" in gm.words_in("desk")
        await gm.press("⏎")
        assert {"hero": "Lada", "what": "contact"} in table["owed"]


async def test_the_dashboard_outlives_its_server(table):
    async with hosting(table) as gm:
        gm.phones._server.kill()
        await until(gm, lambda: "server has stopped" in gm.words_in("desk"))
        await gm.press("2d3⏎:phones⏎ 3")
        await until(gm, lambda: gm.phones.address)
        assert view_of(gm.link("Lada"))["heroes"]["Lada"]["hp"] == table["Lada.hp"] == 13


async def test_a_busy_port_is_named_and_a_free_one_kept(table):
    with socket.create_server((HOST, 0)) as taken:
        async with hosting(table, port=taken.getsockname()[1]) as gm:
            assert "is in use by another program" in gm.words_in("desk")
            await gm.press(":phones⏎ 4")
            await until(gm, lambda: gm.phones.address)
            assert gm.phones.links.port == gm.phones.address.port


async def test_the_window_shows_who_is_there_and_replaces_a_link_only_when_meant(table):
    async with hosting(table, SMALL) as gm:
        old = gm.link("Lada")
        await gm.press(":phones⏎2")
        with opened(f"{old}/events") as stream:
            next_event(stream)
            await until(gm, lambda: any("Lada" in row and "connected" in row for row in gm.lines))
        await gm.press(" 4")
        assert gm.link("Lada") == old
        await gm.press("⏎")
        await until(gm, lambda: fetch(old).status == 404)
        assert fetch(gm.link("Lada")).status == 200


def test_the_code_scans_in_either_theme_and_quitting_ends_the_server(table, shelf, tmp_path):
    table.close()
    with Terminal([*PROGRAM, "play", "test", "--host", HOST, "--port", "0"], SMALL) as terminal:
        terminal.wait_for("Lada")
        links = []
        for keys in (":phones⏎", "\x03/theme⏎:phones⏎"):
            terminal.send(keystrokes(keys))
            terminal.settle()
            terminal.wait_for("http://")
            terminal.settle()
            save_picture(terminal.screen, tmp_path / "code.png")
            with Image.open(tmp_path / "code.png") as picture:
                links.append(zxingcpp.read_barcode(picture.convert("L")).text)
        assert shelf.preferences.get("theme") == "birch"
        assert [view_of(link)["hero"] for link in links] == ["Dobrynya"] * 2
        with opened(f"{links[0]}/events") as stream:
            next_event(stream)
            terminal.send("\x03q\r")
            terminal.wait_until(lambda: terminal.process.poll() == 0)
            assert not stream.readline().strip()


async def test_sheets_that_cannot_be_written_are_refused(table):
    async with driving(table) as gm:
        (table.folder / "sheets.html.gm-console.tmp").mkdir()
        await gm.press(":sheets⏎")
        assert "✗" in gm.text
        assert not (table.folder / "sheets.html").exists()
        assert gm.app.is_running


def test_with_the_phones_off_nothing_of_them_is_loaded():
    code = "import sys, gm_console.cli.screens; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "gm_console.ui.app" in loaded
    for name in ("gm_console.phones", "starlette", "uvicorn", "jinja2", "segno", "ifaddr"):
        assert name not in loaded


async def test_the_players_dice_reach_a_form_that_came_up_by_itself(table):
    async with hosting(table) as gm:
        await gm.press("2d30⏎")
        await until(gm, lambda: "dying" in standing(gm, "Lada")["turn"])
        await suggest(gm, "Lada", **recall(gm, "Lada", 11) | {"verb": "breath"})
        await gm.press("⏎⏎")
        assert (table["last_roll.total"], table["Lada.status"]) == (11, "alive")


async def test_the_gms_own_dice_and_picks_stand_and_the_player_is_not_told_otherwise(table):
    async with hosting(table) as gm:
        await suggest(gm, "Lada", **recall(gm, "Lada", 11))
        await gm.press(":recall lada 2⏎:feast 1:10⏎f ")
        await is_told(gm, "Lada", "Recall: dropped")
        choice = await choice_of(gm, "Dobrynya")
        await suggest(gm, "Dobrynya", kind="pick", action=choice["action"], options=["contact"])
        assert "Dobrynya [✓] [ ] [ ] [ ] 1/1" in gm.words_in("desk")


async def test_the_gm_is_told_the_dice_of_a_move_whose_target_has_fallen(table):
    table.do("foe add Rat hp=3")
    async with hosting(table) as gm:
        blow = {"verb": "fight", "target": table.state.foes[0].id, "damage": 4}
        await suggest(gm, "Lada", **recall(gm, "Lada") | blow)
        await gm.press(":kill rat⏎")
        assert "Lada sent is dropped, since its target is gone · dice 8 · damage 4" in gm.words_in(
            "log"
        )


async def test_a_click_reads_a_players_answer_before_it_changes_it(table):
    table.do("hit 1 1")
    async with hosting(table) as gm:
        told = {"other": table.state.heroes[0].id, "phrase": "He came back for me"}
        await suggest(gm, "Lada", kind="end", session=1, changed="xp", **told)
        await gm.press("e")
        await gm.click("XP", "desk", row="Lada")
        assert "He came back for me" in gm.words_in("desk")
        await gm.press("☰1")
        assert (table["session"], "He came back for me" in gm.words_in("desk")) == (1, True)
        await gm.press("⏎")
        assert table["Lada.xp"] == 1


async def test_the_window_leads_to_what_players_know(table):
    table.do("npc add Miller known")
    async with hosting(table) as gm:
        await gm.press(":phones⏎ 1")
        assert "What players know" in gm.words_in("desk")
        assert "Miller" in gm.words_in("desk")
