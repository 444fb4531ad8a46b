"""What the dashboard shows, at every size and in both languages."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gm_console.engine.players import players_view
from gm_console.language.vocabulary import VERBS
from gm_console.text.catalogue import Wording
from gm_console.ui.drawing.large_text import large
from gm_console.ui.drawing.spans import Span, fit_line, joined, width_of, wrap, wrap_clauses
from gm_console.ui.players.lines import scene_lines
from gm_console.ui.requests import OpenForm
from tests.ui.driving import LARGE, SMALL, driving

MARKUP = "Orc [boss] [/]"


async def test_six_heroes_fit_80x24_through_every_procedure(table, dashboard):
    table.do("hero add A; hero add B; hero add C; injure 2 mind; hit 2 3; foe add bandit count=5")
    async with dashboard(size=SMALL) as gm:
        for keys in ("", "mf", "⎋t", "⎋c", "⏎w", "⎋f", "⎋e", "⎋+"):
            await gm.press(keys)
            assert re.search(r"Lada .* 13/16 .*\+1↓ .* 6 +9", gm.text), gm.text
            assert gm.text.count("20/20") == 3


async def test_a_move_lists_its_modifier_and_odds_and_then_explains_itself(table, dashboard):
    table.do("injure 1 daring; forward 1 +1 high ground; foe add Ogre hp=9")
    async with dashboard() as gm:
        await gm.press("1mf")
        desk = gm.words_in("desk")
        assert "[✓] +2 Daring [✓] −1 injury [✓] +1 forward (high ground)" in desk
        assert "Odds +2 10+ 42% 7–9 42% 6− 17%" in desk
        await gm.press("2⏎")
        assert "= 4 MISS The GM makes a move. x Fate would not help: 6" in gm.words_in("desk")


async def test_the_command_line_previews_without_doing(table, dashboard):
    async with dashboard() as gm:
        await gm.press(":hit dob 7")
        assert "→ Dobrynya takes 7 − 2 armour = 5, HP 28 → 23" in gm.text
        assert table["Dobrynya.hp"] == 28
        await gm.press("⎋:cure 1 mind")
        assert "has no injury to Mind" in gm.text


async def test_the_language_switches_while_running_and_is_remembered(table, dashboard):
    table.do("hit 2 5")
    async with dashboard() as gm:
        await gm.press("/русский⏎")
        assert "Lada: урон 5" in gm.text
    assert table.shelf.preferences.get("language") == "ru"


async def test_the_end_pane_shows_evidence_and_the_next_game_opens_on_tonight(table, dashboard):
    table.do("set 1 drive=Glory; foe add Ogre hp=1; hit ogre 1; aid 2 1 3; interfere 1 2 mind 2")
    async with dashboard() as gm:
        for keys, evidence in (
            ("e", "Beaten: Ogre"),
            ("n", "hindered Lada"),
            ("n", "Drive: Glory"),
            ("n", "aided Dobrynya"),
        ):
            await gm.press(keys)
            assert evidence in gm.words_in("desk")
        await gm.press("nnnn⏎")
        await gm.click("End another game")
        assert "Nothing was played" in gm.words_in("desk")
    table.reopen()
    async with dashboard() as gm:
        assert "Tonight · game 2" in gm.words_in("desk")
        await gm.press("1")
        assert "Last time, in game 1 The story. The party faced Ogre. Ogre fell." in gm.words_in(
            "desk"
        )


@pytest.mark.parametrize("size", [LARGE, SMALL])
async def test_markup_in_a_name_stays_text_everywhere(empty, size):
    empty.do(f'hero add "{MARKUP}"; hit 1 2; recall 1 8; note "{MARKUP}"')
    async with driving(empty, size) as gm:
        for keys in ("", "v", "⎋m", "⎋c", "⎋f", "⎋e", "⎋j", "⎋/orc", "⎋/recap⏎"):
            await gm.press(keys)
            assert MARKUP in gm.text, gm.text


async def test_every_form_and_screen_is_in_russian(empty, monkeypatch):
    monkeypatch.chdir(empty.shelf.folder)  # File fields suggest what is in this folder.
    empty.do("герой добавить Лада архетип=ведьма; герой добавить Яр; враг добавить волк; привал")
    empty.do("персонаж добавить Дед; схватка 1 волк 3")
    async with driving(empty, SMALL, "ru") as gm:
        screens = []
        for command in VERBS.values():
            gm.app.dashboard.perform(OpenForm(command))
            await gm.settle()
            screens.append(gm.text)
        for keys in ("⎋v", "⎋b", "⎋j", "⎋k", "⎋?", "⎋/"):
            await gm.press(keys)
            screens.append(gm.text)
    latin = set(re.findall(r"[A-Za-z]{2,}", "\n".join(screens)))
    assert latin <= {
        "test",
        "Enter",
        "Esc",
        "Tab",
        "CSV",
        "English",
        "PgUp",
        "PgDn",
        "Ctrl",
        "Backspace",
    }


@pytest.mark.parametrize("heroes", [1, 12])
async def test_any_size_with_any_party(empty, heroes):
    for seat in range(heroes):
        empty.do(
            f"hero add {chr(65 + seat) * 60} archetype=witch; injure all mind"
            if not seat
            else f"hero add {'Щ' * 58}{seat:02}"
        )
    empty.do("foe add bandit count=20; journey 1 days=30 2; camp")
    async with driving(empty) as gm:
        for size in ((40, 12), (250, 70), (60, 50), (112, 30), (200, 14), SMALL):
            await gm.pilot.resize_terminal(*size)
            for keys in ("mf", "⎋t", "⎋c", "⎋f", "⎋e", "⎋v", "⎋+", "⎋:hit 1 2", "⎋"):
                await gm.press(keys)
                assert "16/16" in gm.text, gm.text
        await gm.pilot.resize_terminal(40, 12)
        for key in "jk?/":
            await gm.press(key)
            assert "Esc" in gm.text
            await gm.press("⎋")


@given(st.lists(st.text("ab 字", max_size=30), max_size=4), st.integers(4, 30))
def test_wrapping_loses_nothing_and_fits(texts, width):
    line = [Span(text, str(at)) for at, text in enumerate(texts)]
    lines = wrap(line, width, 2)
    assert "".join(s.text for each in lines for s in each).replace(" ", "") == "".join(
        texts
    ).replace(" ", "")
    assert all(width_of(each) <= width for each in lines)
    assert width_of(fit_line(line, width)) == width


@given(st.lists(st.text("ab 字", max_size=30), max_size=4), st.integers(4, 30), st.integers(0, 2))
def test_wrapping_by_clauses_loses_no_word_and_keeps_to_its_lines(texts, width, spare):
    line = joined(map(Span, texts))
    lines = wrap_clauses(line, width, 2, spare)
    shown = "".join(span.text for each in lines for span in each)
    assert re.sub("[ ·]", "", shown) == "".join(texts).replace(" ", "")
    assert all(width_of(each) <= width for each in lines)
    assert len(lines) <= len(wrap(line, width, 2)) + spare


async def test_the_log_keeps_sums_whole_and_starts_no_entry_in_its_middle(table, dashboard):
    table.do("foe add Ogre hp=90;" + "fight 1 ogre 6 damage=4 counter=3;" * 5)
    async with dashboard() as gm:
        await gm.press(":heal 1 1")
        log = gm.words_in("log")
        assert log.startswith("8 Dobrynya · Fight")
        assert "Dobrynya takes 3 − 2 armour = 1, HP 24 → 23" in gm.text


@pytest.mark.parametrize(("size", "count"), [(LARGE, 16), (SMALL, 12)])
async def test_foes_take_the_room_and_the_dead_give_it_up(table, dashboard, size, count):
    table.do(f"foe add Bandit hp=3 armor=1 count={count + 30}")
    table.do("kill " + ",".join(f"b{count + n + 1}" for n in range(30)))
    async with dashboard(size=size) as gm:
        assert gm.text.count("3/3") == count
        assert "dead: Bandit ×30" in gm.text
        assert "Nobody is hurt" not in gm.text


async def test_a_small_screen_says_who_is_dying_whatever_is_open(table, dashboard):
    table.do("hero add A; hero add B; hero add C; foe add bandit count=5; forward all +1; hit c 99")
    async with dashboard(size=SMALL) as gm:
        for keys in ("", "1mf", "⎋+", "⎋t"):
            await gm.press(keys)
            assert "dying" in gm.words_in("party")


async def test_and_what_each_guest_took_from_a_feast(table, dashboard):
    table.do("hero add Foma; feast 1:20")
    async with dashboard(size=SMALL) as gm:
        await gm.press(":pick 1,2,4 fate,safe⏎:pick 3 contact,info⏎")
        desk = gm.words_in("desk")
        assert "Foma: regain 1 Fate, stay out of trouble" in desk
        assert "Ёж: meet someone important, learn something useful, open to trouble" in desk


async def test_a_dead_hero_leaves_the_table_and_the_rest_keep_their_numbers(table, dashboard):
    table.do("kill 2")
    async with dashboard() as gm:
        assert re.search("▸1 Dobrynya .* 3 Ёж .* dead: Lada$", party := gm.words_in("party"))
        assert "0/16" not in party
        await gm.click("Lada", "party")
        assert "▸2 Lada" in gm.text
    assert "/16" not in str(
        scene_lines(Wording("en"), "", players_view(table.state), 80, 19, False)
    )


@pytest.mark.parametrize(
    ("script", "told"),
    [
        ("", "runs out first: Ёж, in 1 day"),
        ("supplies 3 -1", "no food: Ёж"),
        ("set all supplies=2", "food for 2 days"),
    ],
)
async def test_food_is_counted_bag_by_bag(table, dashboard, script, told):
    table.do(f"xp 1 +1; {script}")
    async with dashboard() as gm:
        assert gm.words_in("supplies").endswith(told)


@pytest.mark.parametrize("name", ["Dobrynya", "Ёж", "José the Long-Named of Old Ladoga", "字"])
@pytest.mark.parametrize("size", [(76, 19), (116, 31), (36, 7)])
def test_the_players_screen_fits_and_writes_names_large(table, name, size):
    table.do(f'remove all; hero add "{name}"; hero add B; hero add C; hero add D; clock add Flood')
    lines = scene_lines(Wording("en"), "Saga", players_view(table.state), *size, False)
    text = "\n".join("".join(span.text for span in line) for line in lines)
    assert len(lines) <= size[1]
    assert max(map(width_of, lines)) <= size[0]
    initial = large(name[0]) if size[1] > 7 else None
    assert all(f"\n{row}" in text for row in initial or [name[0]])
