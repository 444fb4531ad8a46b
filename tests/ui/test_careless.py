"""Every form, played carelessly. A slip never commits, undoes or loses anything."""

import random
import re

import pytest

from gm_console.engine.commands import Undo
from gm_console.language.vocabulary import VERBS
from gm_console.rules.road.journey import SetOut
from gm_console.rules.road.watch import Watch
from gm_console.text.catalogue import LANGUAGES, Wording
from gm_console.ui.forms.text_cells import NumberCell, TextCell
from gm_console.ui.keyboard import Key
from gm_console.ui.pages.registry import REGISTRY
from gm_console.ui.requests import OpenForm, OpenPage, OpenTab, OpenWaiting
from scripts.terminal import PROGRAM, Terminal
from tests.playing import PARTY
from tests.ui.driving import LARGE, SMALL

LETTERS = "abcdefghijklmnopqrstuvwxyzабвгдеёжзийклмнопрстуфхцчшщыьэюя"
READY = (
    "npc add Elder; foe add Ogre hp=900; bond 1 2 2; bond 1 elder 2; injure 1 mind; clock add Flood"
)

# Each form, by what must have happened first and the request that opens it.
FORMS = [("", OpenForm(command)) for command in VERBS.values()]
FORMS += [("", each.request) for each in REGISTRY.actions if isinstance(each.request, OpenPage)]
FORMS += [
    ("", OpenForm(Undo, {"number": None})),
    ("camp", OpenTab("camp")),
    ("camp", OpenForm(Watch)),
    ("journey 2 days=9 2", OpenTab("travel")),
    ("watches all; journey 2 days=9 2", OpenForm(Watch)),
    ("journey 2 days=9 party=2 2; camp", OpenTab("camp")),
    ("road Брод Гать days=9; at all брод", OpenForm(SetOut, {"to": "Гать"})),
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
        dashboard.dispatcher.context.refresh([])
        dashboard.dispatcher.context.entries._entries.clear()
        dashboard.perform(OpenTab("moves"))
        dashboard.perform(request)
        dashboard.paint()
        if dashboard.dispatcher.desk.has_keys:
            yield dashboard.dispatcher.desk, request


async def back_to_dashboard(gm):
    while gm.app.screen is not gm.app.dashboard:
        await gm.press("⎋")


@pytest.mark.parametrize(("seed", "size"), [(1, LARGE), (2, SMALL)])
async def test_words_and_early_digits_commit_nothing(table, dashboard, seed, size):
    chance, tried = random.Random(seed), 0
    async with dashboard(size=size) as gm:
        async for desk, request in each_form(table, gm):
            page, before, tried = desk.page, saved(table), tried + 1
            keys = (
                "".join(chance.choices(LETTERS, k=6)) + "⇥" + "".join(chance.choices(LETTERS, k=6))
            )
            await gm.press(f"7{keys}9" if page.takes_letters else keys)
            assert saved(table) == before, (request, keys)
            assert desk.page is page or not page.takes_letters, (request, keys)
            await back_to_dashboard(gm)
    assert tried > len(FORMS) - 9


async def test_a_doubled_enter_commits_once(table, dashboard):
    committed = 0
    async with dashboard(size=SMALL) as gm:
        async for desk, request in each_form(table, gm):
            if desk.page.commit_label() == "Quit":
                continue
            await gm.press("7" if isinstance(desk.form.cell, TextCell) else "")
            before = saved(table)
            await gm.press("⏎⏎")
            assert saved(table) - before <= 1, request
            committed += saved(table) - before
            await back_to_dashboard(gm)
    assert committed > 30


@pytest.mark.parametrize("opening", ["/camp", ":camp", ":feast", "/arrive", "v←"])
async def test_nor_does_it_commit_the_form_that_it_opens(table, dashboard, opening):
    table.do("journey 2 days=2 2")
    before = saved(table)
    async with dashboard() as gm:
        await gm.press(f"{opening}⏎⏎")
        assert saved(table) == before
        await gm.press("⏎")
        assert saved(table) == before + 1


async def test_a_form_is_drawn_from_its_model_alone_and_esc_keeps_that(table, dashboard):
    tried = 0
    async with dashboard() as gm:
        screen = gm.app.dashboard
        async for desk, request in each_form(table, gm):
            assert desk.page.entries.is_blank or request.presets, request
            if not isinstance(desk.form.cell, TextCell):
                continue
            await gm.press("7")
            typed, outcome = desk.page.entries.model_copy(deep=True), desk.page.outcome()
            await gm.press("⎋⎋3d1⎋1")
            screen.perform(request)
            screen.paint()
            assert desk.page.entries == typed != type(typed)(), request
            undrawn = screen.dispatcher._page_for(request)
            assert type(undrawn.outcome() if undrawn else outcome) is type(outcome), request
            tried += 1
    assert tried > 50


async def test_dice_are_kept_wherever_the_cursor_is(table, dashboard):
    tried = 0
    async with dashboard() as gm:
        async for desk, request in each_form(table, gm):
            cells = [placed.cell for placed in desk.form.layout.placed]
            if not any(getattr(cell, "is_dice", False) for cell in cells):
                continue
            for cell in (cell for cell in cells if not isinstance(cell, TextCell)):
                desk.form.clear()
                desk.page.cursor = cell.key
                gm.app.dashboard.paint()
                gm.app.dashboard.press(Key("8", "8"))
                assert isinstance(desk.form.cell, NumberCell), (request, cell.key)
                assert desk.form.cell.value == "8"
                tried += 1
    assert tried > 50


async def test_a_relationship_is_rewritten_beside_its_question(table, dashboard):
    table.do("bond 1 2 1 A stranger; set 1 drive=Glory; xp 1 +9")
    async with dashboard() as gm:
        await gm.press("en")
        desk = gm.words_in("desk")
        assert "Dobrynya, has your relationship with any of your companions changed" in desk
        assert "Drive: Glory 2 Lada: “A stranger” 3 Ёж" in desk
        await gm.press("2→ no more⏎")
        assert "Ready to level up: Dobrynya" in gm.words_in("desk")
        await gm.press("⏎nnnnn⏎")
        assert (table["session"], table["Dobrynya.xp"]) == (2, 10)
        assert table.state.heroes[0].bonds[0].phrase == "A stranger no more"
        assert "relationship" not in gm.words_in("desk")
        await gm.press("⎋u⏎")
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


@pytest.mark.parametrize(("keys", "hp"), [("2dq5⏎", 16), ("2dq5⏎⏎", 11), ("hit 2 5⏎", 16)])
async def test_after_a_key_that_went_nowhere_enter_says_so_first(table, dashboard, keys, hp):
    async with dashboard() as gm:
        await gm.press(keys)
        assert (table["Lada.hp"], "Not done yet" in gm.text) == (hp, hp == 16)


async def test_backspace_takes_a_pick_back(table, dashboard):
    table.do("foe add Ogre hp=90")
    async with dashboard() as gm:
        await gm.press("1mf12⏎1⌫3")
        page = gm.app.dashboard.dispatcher.desk.page
        assert page.commands()[0].options == ["push"]
        assert page.entries.figures == {}


@pytest.mark.parametrize(
    ("script", "keys", "cell"),
    [("fight 1 ogre 11", "17", "damage"), ("hit 2 99", "7", "dice")],
)
async def test_a_question_keeps_what_was_typed_through_esc(table, dashboard, script, keys, cell):
    table.do(f"foe add Ogre hp=90; {script}")
    async with dashboard() as gm:
        await gm.press(f"y{keys}⎋3h1⏎y")
        assert gm.app.dashboard.dispatcher.desk.form.layout.find(cell).cell.value == "7"


async def test_typing_replaces_a_relationship_and_an_arrow_edits_it(table, dashboard):
    table.do('relate 1 2 "Old"; relate 1 3 "Old"')
    async with dashboard() as gm:
        await gm.press("en2New⏎3←So ⏎")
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
