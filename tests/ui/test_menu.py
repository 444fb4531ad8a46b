"""The menu, the keys that the screen shows, and the GM's own keys."""

import re

import pytest

from gm_console.ui.pages.registry import REGISTRY
from tests.ui.driving import LARGE, SMALL, driving


@pytest.mark.parametrize(("size", "language"), [(LARGE, "en"), (SMALL, "ru")])
async def test_space_shows_every_action_beside_the_party(table, dashboard, size, language):
    table.do("hero add A; hero add B; hero add C; foe add Imp hp=5; defy 2 mind 2")
    async with dashboard(size=size, language=language) as gm:
        await gm.press(" ")
        keys = [
            gm.app.keymap.shown(gm.app.t, each.id)
            for each in REGISTRY.actions
            if each.request and not each.acts_at_once
        ]
        assert [key for key in keys if f" {key} " not in gm.text] == ["␣"]
        assert (gm.text.count("20/20"), "…" in "".join(gm.lines[-13:])) == (3, False), gm.text


@pytest.mark.parametrize(
    ("key", "why"), [("r", "nothing to redo"), ("x", "no roll"), ("y", "No such choice")]
)
async def test_what_cannot_be_done_says_why(dashboard, key, why):
    async with dashboard() as gm:
        await gm.press(f" {key}")
        assert why in gm.lines[-2]


async def test_it_is_used_by_arrows_and_by_the_mouse_and_leaves_a_form_as_it_was(table, dashboard):
    table.do("foe add Imp hp=5 damage=4; defy 2 mind 2")
    async with dashboard() as gm:
        await gm.press(" ⏎ ↓⏎")
        assert table["Lada.hp"] == 12
        await gm.press("nHalf a☰")
        await gm.click("u undo")
        await gm.press("⏎ note⏎")
        assert (table["Lada.hp"], "Half a note" in gm.words_in("notes")) == (16, True)


@pytest.mark.parametrize("before", ["", "n", "d", "v", "t", ":"])
@pytest.mark.parametrize(
    ("label", "opens"), [("add an injury", "Injury"), ("add some", "Add foes")]
)
async def test_a_panes_key_works_as_it_is_shown_whatever_is_open(dashboard, before, label, opens):
    async with dashboard() as gm:
        await gm.press(before)
        shown = re.search(rf"((?:\^o )?\S) {label}", gm.text)[1]
        await gm.press(shown.replace("^o ", "☰"))
        assert f"[{opens}]" in gm.words_in("desk")


async def test_a_pick_keeps_its_number_and_shows_it_only_while_it_works(table, dashboard):
    table.do("foe add Ogre hp=90")
    async with dashboard() as gm:
        await gm.press(":fight 1 ogre 12⏎")
        assert "1 · no counterblow 3 · drive the foe back 4 · +d6" in gm.words_in("desk")
        await gm.press("2")
        assert "would do nothing here" in gm.text
        await gm.press("3")
        assert "3 ✓" not in gm.words_in("desk")
        await gm.press("⎋:fight 2 ogre 12 ranged⏎")
        assert "2 · no supply spent 3 · drive the foe back" in gm.words_in("desk")


@pytest.mark.parametrize("window", ["j", "/recap⏎", "/campaigns⏎"])
async def test_no_window_gives_a_letter_a_meaning_of_its_own(table, dashboard, window):
    table.do("note Xyzzy")
    async with dashboard() as gm:
        await gm.press(window)
        screen = gm.app.screen
        await gm.press("rchdxsnepq")
        assert (gm.app.screen, gm.app.return_code) == (screen, None)
        assert ("Xyzzy" in gm.text, table.shelf.deleted()) == (False, [])


@pytest.mark.parametrize(("keys", "code"), [("q", None), ("quiet⏎", None), ("q⏎", 0)])
async def test_q_waits_for_enter(dashboard, keys, code):
    async with dashboard() as gm:
        gm.send(keys)
        await gm.pilot.pause(0.2)
        assert gm.app.return_code == code


@pytest.mark.parametrize(
    "text", ['damage = "w"\nwatch = "d"', 'Damage = ["Ц", "F2"]\r\n\r\nwatch = "^B"\n']
)
async def test_keys_are_remapped_in_a_file(table, text):
    (table.shelf.folder / "keys.toml").write_text(text, "utf-8-sig")
    async with driving(table) as gm:
        assert "w damage" in gm.lines[-1]
        await gm.press("2w5⏎")
    assert table["Lada.hp"] == 11


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('damage = "h"', "“h” is the key of both damage and heal"),
        ('damage = "р"', "“h” is the key of both damage and heal"),
        ('damge = "f2"', "no action “damge”"),
        ('damage = "ctrl+shift+nope"', "no key “ctrl+shift+nope”"),
        ("damage = 5", "“5” selects, moves or edits"),
        ('undo_now = "&"', "undo_now needs a key that types no character"),
        ('menu = "space"', "menu needs a key that types no character"),
        ("damage = []", "damage is left without a key"),
        ("damage: w", "Each line should look like"),
    ],
)
async def test_a_fault_in_that_file_is_named_and_the_usual_keys_serve(table, text, said):
    (table.shelf.folder / "keys.toml").write_text(text, "utf-8")
    async with driving(table) as gm:
        assert said in gm.words_in("desk")
        await gm.press("2d5⏎")
    assert table["Lada.hp"] == 11


async def test_a_secret_on_a_miss_does_not_take_the_digit_of_a_foes_flight(table, dashboard):
    table.do("note «He lies»; foe add Wolf; defy 1 daring 2")
    async with dashboard() as gm:
        offers = gm.app.dashboard.dispatcher.menu()[0]
    digits = {each.title: each.number for each in offers}
    assert (digits["Tell a secret"], digits["Flees"]) == (4, 5)
