"""The tutor is played by the keys that its own words name, so that they cannot go stale."""

import re

import pytest

from gm_console.intake.tutor import LESSONS
from gm_console.text.catalogue import Wording
from gm_console.ui.app import ConsoleApp
from tests.playing import contents
from tests.ui.driving import LARGE, SMALL, running

SIGNS = {"Enter": "⏎", "Tab": "⇥", "Space": " ", "Пробел": " ", "Ctrl+O": "☰"}


def tutor_app(shelf, language="en"):
    app = ConsoleApp(shelf, Wording(language))
    app.starts_with_tutor = True
    return app


def tutor_of(gm):
    return gm.app.dashboard.panes.tutor.tutor


def keys_named(gm):
    lines = gm.app.dashboard.panes.tutor.lines(1000, 0)
    named = [span.text for span in lines[-1] if "reverse" in span.tone]
    assert all(text in gm.words_in("tutor") for text in named)
    return "".join(SIGNS.get(text) or re.sub("^./", "", text) for text in named)


async def press_ctrl(gm, letter):
    await gm.pilot.press(f"ctrl+{letter}")
    await gm.settle()


@pytest.mark.parametrize(("size", "language"), [(LARGE, "en"), (SMALL, "ru")])
async def test_it_is_played_through_and_touches_no_campaign(table, size, language):
    folder = table.shelf.get(table.campaign.name).folder
    before = contents(folder)
    async with running(tutor_app(table.shelf, language), size) as gm:
        for lesson in LESSONS:
            assert tutor_of(gm).lesson == lesson, gm.text
            assert "▌" in gm.text
            await gm.press(keys_named(gm) + "⎋" * (lesson.id == "menu"))
        assert (tutor_of(gm).lesson, tutor_of(gm).campaign.state.session) == (None, 2)
        scratch = tutor_of(gm).campaign.shelf.folder
    assert (contents(folder), len(table.shelf.campaigns())) == (before, 1)
    assert not scratch.exists()


@pytest.mark.parametrize("at", range(1, len(LESSONS)))
async def test_each_step_can_be_taken_up_again(shelf, at):
    shelf.preferences.set("lesson", LESSONS[at].id)
    async with running(tutor_app(shelf)) as gm:
        assert f"Step {at + 1} of" in gm.text
        await gm.press(keys_named(gm))
        assert tutor_of(gm).at == at + 1, gm.text


async def test_a_step_waits_for_its_action_whichever_way_it_is_done(shelf):
    async with running(tutor_app(shelf)) as gm:
        await gm.press(":silver 1 +1⏎")
        assert "Step 1 of" in gm.text
        await gm.press(":hit yar 2⏎")
        await gm.press(":assess vesna 9⏎")
        assert "Step 3 of" in gm.text


async def test_a_step_that_play_has_spoilt_is_set_up_again_and_any_can_be_skipped(shelf):
    async with running(tutor_app(shelf)) as gm:
        await gm.press(":hit wolf 9⏎")
        assert "cannot be done now" in gm.words_in("tutor")
        await press_ctrl(gm, "n")
        assert "Ratibor strikes back" in gm.words_in("tutor")
        await gm.click("skip", "tutor")
        assert "Step 3 of" in gm.text


async def test_the_first_screen_offers_it_and_it_is_left_and_resumed(shelf):
    async with running(ConsoleApp(shelf, Wording("en"))) as gm:
        await gm.click("Learn by playing")
        await gm.press("2d5⏎")
        await press_ctrl(gm, "l")
        await gm.click("go on where you left off")
        assert "Step 2 of" in gm.text
    assert (shelf.campaigns(), shelf.preferences.get("campaign")) == ([], "")


async def test_it_names_the_gms_own_keys(shelf):
    shelf.folder.mkdir(exist_ok=True)
    (shelf.folder / "keys.toml").write_text('damage = "f11"', "utf-8")
    async with running(tutor_app(shelf)) as gm:
        assert keys_named(gm) == "2F115⏎"
