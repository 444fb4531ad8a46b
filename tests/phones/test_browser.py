"""The pages in Chromium, at the size of a phone."""

import re
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright, expect

from tests.phones.serving import HOST, hosting, until
from tests.playing import program

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
WIDTH = 360
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on the PATH")
expect.set_options(timeout=30_000)


@asynccontextmanager
async def phone(language="en"):
    """A page that may log no error and ask nothing of another host."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        page = await browser.new_page(viewport={"width": WIDTH, "height": 720}, locale=language)
        faults, asked = [], []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog))
        page.on("request", lambda request: asked.append(request.url))
        yield page
        await browser.close()
    assert not faults
    assert all(url.startswith((f"http://{HOST}:", "file:")) for url in asked)


async def test_a_player_fights_and_chooses_from_their_phone(table):
    table.do("foe add Wolf hp=20")
    async with hosting(table) as gm, phone() as page:
        await page.goto(gm.link("Dobrynya"))
        await page.click("nav >> text=Moves")
        await page.click("#move-fight- summary")
        await page.check('#send-fight- [name=dice][value="9"]')
        await page.fill("#send-fight- [name=damage]", "6")
        assert await page.evaluate("document.documentElement.scrollWidth") == WIDTH
        await gm.press(":hit dob 5⏎")
        await expect(page.locator("header")).to_contain_text("25")
        await page.click("#send-fight- button")
        await until(gm, lambda: gm.phones.waiting)
        await gm.press("y⏎")
        assert table["last_roll.total"] == 11
        await page.check(".asks [value=safe]")
        await page.click(".asks button")
        await until(gm, lambda: "from the phone" in gm.words_in("desk"))
        await gm.press("⏎⏎")
        await expect(page.locator("footer")).to_contain_text("Your choice: accepted")
        assert (table["Dobrynya.waiting"], table["Wolf.hp"]) == ([], 14)


async def test_every_tab_fits_and_the_page_comes_back_by_itself(table):
    long = "Ж" * 60
    table.do(f"rename dob {long}; item add lada {long}; npc add Мельник known")
    table.do(f"write Мельник «{long * 3}» public")
    async with hosting(table) as gm, phone("ru") as page:
        await page.goto(gm.link("Lada"))
        for tab in ("sheet", "moves", "party", "recap", "cards"):
            await page.click(f'nav a[href="#/{tab}"]')
            await expect(page.locator(f"[data-tab={tab}]")).to_contain_text(re.compile("[а-яЖ]"))
            assert await page.evaluate("document.documentElement.scrollWidth") == WIDTH, tab
        await page.click("a.card >> text=Мельник")
        await expect(page.locator("#cards")).to_contain_text(long)
        assert await page.evaluate("document.documentElement.scrollWidth") == WIDTH
        await page.click('nav a[href="#/moves"]')
        await page.click("#move-recall- summary")
        await page.check('#send-recall- [name=dice][value="9"]')
        await page.click("#send-recall- button")
        await expect(page.locator("#receipts")).to_contain_text("ждём")
        host, port = gm.phones.address
        gm.phones.stop()
        await expect(page.locator("#offline")).to_be_visible()
        await gm.press(":hit lada 9⏎")
        gm.phones.start(host, port)
        await expect(page.locator("#offline")).to_be_hidden()
        await expect(page.locator("header")).to_contain_text("7")
        await expect(page.get_by_text("Отправьте ещё раз")).to_be_visible()
        gm.phones.replace_link(table.state.named("Lada").id)
        await expect(page.locator("#offline")).to_contain_text("Такой страницы нет")


async def test_the_sheets_are_a_page_a_hero_and_one_of_moves(table, tmp_path):
    async with phone() as page:
        for language in ("en", "ru"):
            program("sheets", "test", file := tmp_path / f"{language}.html", "--lang", language)
            await page.goto(file.as_uri())
            printed = await page.pdf(prefer_css_page_size=True)
            assert len(re.findall(rb"/MediaBox \[0 0 59[45][.\d]* 84[12]", printed)) == 4
