"""Every form, played carelessly. A slip never commits, undoes or loses anything."""

import random
import re

import pytest

from gm_console.language.vocabulary import VERBS
from gm_console.text.catalogue import LANGUAGES, Wording
from gm_console.ui.forms.text_cells import NumberCell, TextCell
from gm_console.ui.keyboard import Key, plain_key
from gm_console.ui.keys import ACTIONS
from gm_console.ui.requests import OpenForm, OpenTab, OpenWaiting
from scripts.terminal import PROGRAM, Terminal
from tests.playing import PARTY
from tests.ui.driving import LARGE, SMALL

LETTERS = "abcdefghijklmnopqrstuvwxyzабвгдеёжзийклмнопрстуфхцчшщыьэюя"
READY = (
    "npc add Elder; foe add Ogre hp=900; bond 1 2 2; bond 1 elder 2; injure 1 mind; clock add Flood"
)

# Each form, by what must have happened first and the request that opens it.
FORMS = [("", OpenForm(verb)) for verb in (*VERBS, "move", "spirit")]
FORMS += [
    ("camp", OpenTab("camp")),
    ("camp", OpenForm("watch")),
    ("journey 2 days=9 2", OpenTab("travel")),
    ("watches all; journey 2 days=9 2", OpenForm("watch")),
    ("journey 2 days=9 party=2 2; camp", OpenTab("camp")),
    ("road Брод Гать days=9; at all брод", OpenForm("journey", {"to": "Гать"})),
    ("feast 1:20", OpenTab("feast")),
    ("fight 1 ogre 11", OpenWaiting()),
    ("journey 2 days=3 5", OpenWaiting()),
    ("hit 2 99", OpenWaiting()),
    ("end", OpenTab("end")),
    ("", OpenTab("sheet")),
    ("", OpenTab("bonds")),
]


def saved(table):
    """How many records there are, undos included, and how many checkpoints."""
    return table.campaign._journal.next_id + len(table.campaign.checkpoints.all())


async def each_form(table, gm):
    table.do(f"{READY}; recall 1 8; checkpoint Start")
    dashboard = gm.app.dashboard
    for script, request in FORMS:
        table.do(f"restore start; {script}")
        for page in dashboard.dispatcher.desk.drafts():
            page.reset()
        dashboard.perform(OpenTab("moves"))
        dashboard.perform(request)
        dashboard.paint()
        if dashboard.dispatcher.desk.editing:
            yield dashboard.dispatcher.desk, request


@pytest.mark.parametrize(("seed", "size"), [(1, LARGE), (2, SMALL)])
async def test_stray_letters_and_early_digits(table, dashboard, seed, size):
    chance, tried = random.Random(seed), 0
    async with dashboard(size=size) as gm:
        async for desk, request in each_form(table, gm):
            page, before, tried = desk.page, saved(table), tried + 1
            # A key that the page shows is not stray.
            offered = {key for action in page.offers for key in ACTIONS[action].keys}
            stray = [c for c in LETTERS if plain_key(c, c).name not in offered]
            if page.keeps_keys_live():  # It has nothing to fill in, so its keys may open others.
                keys = "".join(chance.sample([c for c in "urxpqгкчзй" if c in stray], 4))
            else:
                keys = (
                    "".join(chance.choices(stray, k=6)) + "⇥" + "".join(chance.choices(stray, k=6))
                )
                keys = chance.choice("789") + keys + chance.choice("789")
            await gm.press(keys)
            assert (saved(table), desk.page, gm.app.screen) == (before, page, gm.app.dashboard), (
                request,
                keys,
            )
    assert tried > len(FORMS) - 5


async def test_a_doubled_enter_is_one_enter(table, dashboard):
    committed = 0
    async with dashboard(size=SMALL) as gm:
        async for desk, request in each_form(table, gm):
            before, number = saved(table), "7" * isinstance(desk.page.focused, TextCell)
            await gm.press(f"{number}⏎⏎⏎")
            assert saved(table) - before <= 1, request
            committed += saved(table) - before
    assert committed > 30


@pytest.mark.parametrize("opening", ["/camp", ":camp", ":feast", "/arrive", "v←"])
async def test_nor_does_it_commit_the_form_that_it_opens(table, dashboard, opening):
    table.do("journey 2 days=2 2")
    before = saved(table)
    async with dashboard() as gm:
        await gm.press(f"{opening}⏎⏎")
        assert (saved(table), "doubled Enter" in gm.text) == (before, True)


async def test_dice_are_kept_wherever_the_cursor_is(table, dashboard):
    tried = 0
    async with dashboard() as gm:
        async for desk, request in each_form(table, gm):
            page = desk.page
            cells = [placed.cell for placed in page.layout.placed]
            if not any(getattr(cell, "is_dice", False) for cell in cells):
                continue
            for cell in (cell for cell in cells if not isinstance(cell, TextCell)):
                page.reset()
                page.move_to(cell.key)
                gm.app.dashboard.paint()
                gm.app.dashboard.press(Key("8", "8"))
                assert isinstance(page.focused, NumberCell), (request, cell.key)
                assert page.focused.value == "8"
                tried += 1
    assert tried > 50


async def test_a_relationship_is_rewritten_beside_its_question(table, dashboard):
    table.do("bond 1 2 1 A stranger; set 1 drive=Glory; xp 1 +9")
    async with dashboard() as gm:
        await gm.press("en")
        desk = gm.words_in("desk")
        assert "Dobrynya, has your relationship with any of your companions changed" in desk
        assert "Drive: Glory 2 Lada: “A stranger” 3 Ёж" in desk
        await gm.press("2 no more⏎")
        assert "Ready to level up: Dobrynya" in gm.words_in("desk")
        await gm.press("⏎nnnnn⏎")
        assert (table["session"], table["Dobrynya.xp"]) == (2, 10)
        assert table.state.heroes[0].bonds[0].phrase == "A stranger no more"
        assert "relationship" not in gm.words_in("desk")
        await gm.press("⎋u")
        assert (table["session"], table.state.heroes[0].bonds[0].phrase) == (1, "A stranger")


@pytest.mark.parametrize("size", [LARGE, SMALL])
@pytest.mark.parametrize("language", LANGUAGES)
async def test_four_heroes_hear_every_question_in_full_in_fifteen_keys(
    table, dashboard, size, language
):
    table.do("hero add Foma; foe add Rat hp=1 count=5; set all drive=Glory")
    t = Wording(language)
    asked = [t("ui.end.foe")]
    asked += [
        t(f"ui.end.ask.{q}", name=name)
        for name in table["heroes"]
        for q in ("foe", "changed", "drive")
    ]
    assert len("e") + len(asked) + len("⏎") == 15
    async with dashboard(size=size, language=language) as gm:
        await gm.press("e")
        for question in asked:
            assert question in gm.words_in("desk")
            await gm.press(t("ui.end.letter.yes"))
        await gm.press("⏎")
    assert [hero["xp"] for hero in table["heroes"].values()] == [3] * 4


def kitty(code, modifiers=1, text=""):
    return f"\x1b[{code};{modifiers}{f';{ord(text)}' if text else ''}u"


def test_keys_as_the_kitty_protocol_sends_them(table):
    table.close()
    shift, caps = kitty(57441, 2), kitty(57358, 65)
    with Terminal([*PROGRAM, "play", "test"]) as terminal:
        terminal.wait_for("16/16")
        for keys, shown in (
            (f"2{caps}{kitty(100, 65, 'D')}57{shift}{kitty(127, 2)}{kitty(13, 2)}", "11/16"),
            (f"{kitty(57413, 129, '+')}Bad Foma{kitty(127, 5)}{kitty(127, 5)}Yar\r", "4 Yar "),
            (
                f"{kitty(57410)}silver\r{kitty(57412)}{kitty(57400, 129, '1')}{kitty(57414)}",
                "9 → 8",
            ),
        ):
            terminal.send(keys)
            terminal.wait_for(shown)


@pytest.mark.parametrize("screen", ["play", "table"])
@pytest.mark.parametrize("number", [15, 1], ids=["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_the_terminal_restored(table, screen, number):
    table.close()
    with Terminal([*PROGRAM, screen, "test"]) as terminal:
        terminal.wait_for("16/16")
        terminal.process.send_signal(number)
        terminal.wait_until(lambda: terminal.process.poll() is not None)
        terminal.settle()
        assert terminal.process.returncode == 128 + number
        for mode in (b"?1049", b"?1000"):  # The other screen, and the mouse.
            assert terminal.output.rfind(mode + b"l") > terminal.output.rfind(mode + b"h")


async def test_a_key_doubled_into_a_number_makes_enter_ask(table, dashboard):
    table.do("foe add Ogre hp=90")
    async with dashboard() as gm:
        before = saved(table)
        await gm.press("1dd5⏎")
        assert (saved(table), "Not done yet" in gm.text) == (before, True)
        await gm.press("⎋mf12⏎…117⏎")
        assert (table["Ogre.hp"], "Not done yet" in gm.text) == (90, True)


async def test_backspace_takes_a_pick_back(table, dashboard):
    table.do("foe add Ogre hp=90")
    async with dashboard() as gm:
        await gm.press("1mf12⏎…1⌫2")
        page = gm.app.dashboard.dispatcher.desk.page
        assert page.commands()[0].options == ["push"]
        assert page.value("pick.damage") == ""


@pytest.mark.parametrize(
    ("script", "keys", "cell"),
    [("fight 1 ogre 11", "17", "pick.damage"), ("hit 2 99", "7", "dice")],
)
async def test_a_question_keeps_what_was_typed_through_esc(table, dashboard, script, keys, cell):
    table.do(f"foe add Ogre hp=90; {script}")
    async with dashboard() as gm:
        await gm.press(f"y{keys}⎋3h1⏎…y")
        assert gm.app.dashboard.dispatcher.desk.page.value(cell) == "7"


async def test_a_word_on_the_dashboard_stops_at_its_first_idle_letter(table, dashboard):
    table.do("hit 1 5")
    before = saved(table)
    async with dashboard() as gm:
        await gm.press("run")
        assert (saved(table), "looks like a word" in gm.text) == (before, True)
        await gm.press("…un")
        assert (saved(table), "Undone" in gm.text) == (before + 1, True)


async def test_typing_replaces_a_relationship_and_an_arrow_edits_it(table, dashboard):
    table.do('relate 1 2 "Old"; relate 1 3 "Old"')
    async with dashboard() as gm:
        await gm.press("en2New⏎…3←←←So ⏎")
        rewritten = gm.app.dashboard.dispatcher.desk.page.commands()[1:]
        assert [command.relationship for command in rewritten] == ["New", "So Old"]


async def test_no_form_speaks_english_in_russian(table, dashboard, monkeypatch):
    monkeypatch.chdir(table.shelf.folder)  # A form may list the files here.
    names = f"{READY} {PARTY} Enter Esc Tab Ctrl Backspace CSV TOML English"
    allowed = {*re.findall("[A-Z]\\w+", names), "test", "Start"}
    async with dashboard(language="ru") as gm:
        async for _, request in each_form(table, gm):
            await gm.settle()
            assert set(re.findall("[A-Za-z]{3,}", gm.text)) <= allowed, request
