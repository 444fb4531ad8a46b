"""The pages in Chromium, at the size of a phone."""

import io
import re
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from PIL import Image
from playwright.async_api import async_playwright, expect
from pypdf import PdfReader

from tests.phones.serving import HOST, hosting, served, until
from tests.playing import program

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
WIDTH = 360
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on the PATH")
expect.set_options(timeout=30_000)


@asynccontextmanager
async def phone(language="en", size=(WIDTH, 720)):
    """A page that may log no error and ask nothing of another host."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        page = await browser.new_page(
            viewport={"width": size[0], "height": size[1]}, locale=language
        )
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
        await expect(page.locator("#receipts")).to_contain_text("ждём")
        gm.phones.replace_link(table.state.named("Lada").id)
        await expect(page.locator("#offline")).to_contain_text("Такой страницы нет")


async def send_recall(page, dice):
    await page.click('nav a[href="#/moves"]')
    await page.click("#move-recall- summary")
    await page.check(f'#send-recall- [name=dice][value="{dice}"]')
    await page.click("#send-recall- button")
    await expect(page.locator("#receipts")).to_contain_text(f"Recall, {dice}: waiting")


async def test_each_verdict_stays_through_a_reload_until_it_is_seen(table):
    verdicts = {
        "y⏎": "accepted",
        "y⌫4⏎": "with changes",
        "y☰1": "declined",
        "y⏎↶": "undone",
        ":assess lada 2⏎": "play has moved on",
    }
    async with hosting(table) as gm, phone() as page:
        await page.goto(gm.link("Lada"))
        for keys, verdict in verdicts.items():
            await send_recall(page, 3)
            await until(gm, lambda: gm.phones.waiting)
            await gm.press(keys)
            await expect(page.locator("#receipts")).to_contain_text(verdict)
            await page.reload()
            await expect(page.locator("#receipts")).to_contain_text(verdict)
            await page.click(".seen")
            await expect(page.locator(".receipt")).to_have_count(0)


async def test_a_phone_that_was_away_for_a_minute_reads_the_truth(table):
    """The page's clock is wound on. The server's receipts have no clock."""
    async with hosting(table) as gm, phone() as page:
        await page.clock.install()
        await page.goto(gm.link("Lada"))
        await send_recall(page, 9)
        await until(gm, lambda: gm.phones.waiting)
        host, port = gm.phones.address
        gm.phones.stop()
        await gm.press("y⏎")
        await page.clock.run_for(60_000)
        await expect(page.locator("#offline")).to_be_visible()
        gm.phones.start(host, port)
        await expect(page.locator("footer")).to_contain_text("Recall: accepted")
        await expect(page.locator("#answer")).to_be_hidden()


async def test_a_correction_that_never_arrived_is_not_offered_for_sending_again(table):
    async with hosting(table) as gm, phone() as page:
        await page.goto(gm.link("Lada"))
        await send_recall(page, 3)
        await until(gm, lambda: gm.phones.waiting)
        await page.route("**/suggest*", lambda route: route.abort())
        await page.click('nav a[href="#/moves"]')
        await page.click("#move-recall- summary")
        await page.check('#send-recall- [name=dice][value="12"]')
        await page.click("#send-recall- button")
        await expect(page.locator("#answer")).to_contain_text("Send it again")
        await gm.press("y⏎")
        await expect(page.locator("#answer")).to_contain_text("never reached the GM")
        await expect(page.locator("#send-recall- :checked")).to_have_count(0)


async def test_an_answer_shows_whether_it_is_sent_even_after_a_reload(table):
    table.do(
        "question drop foe; question drop changed; question add Oath «Did I keep one?»; hit 1 3"
    )
    async with hosting(table) as gm, phone() as page:
        await page.goto(gm.link("Lada"))
        await gm.press("e")
        await page.check(".asks [name=drive][value=fate]")
        await page.check(".asks [name$=Oath][value=xp]")
        await page.click(".asks button")
        await expect(page.locator(".asks .sent")).to_be_visible()
        await page.reload()
        await expect(page.locator(".asks [name=drive][value=fate]")).to_be_checked()
        await page.check(".asks [name=drive][value=no]")
        await expect(page.locator(".asks .changed")).to_be_visible()
        await gm.press("☰1")
        await expect(page.locator("#receipts")).to_contain_text("Fate 2 → 4 · Lada: XP 0 → 1")


async def test_a_blow_that_was_aimed_at_the_dead_goes_to_nobody_else(table):
    table.do("foe add Wolf hp=5 count=2")
    async with hosting(table) as gm, phone() as page:
        await page.goto(f"{gm.link('Lada')}#/moves")
        await page.click("#move-fight- summary")
        await page.check('#send-fight- [name=dice][value="9"]')
        await gm.press(':kill "wolf 1"⏎')
        await expect(page.locator("#send-fight- option:checked")).to_have_text("Wolf 1 (dead)")
        await page.click("#send-fight- button")
        await expect(page.locator("#answer")).to_contain_text("Your target is dead")


async def test_a_hidden_tab_lets_go_a_hung_send_says_so_and_a_removal_can_be_undone(table):
    hiding = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    async with hosting(table) as gm, phone() as page:
        await page.clock.install()
        await page.goto(f"{gm.link('Lada')}#/moves")
        for is_hidden in (False, True, False):
            await page.evaluate(hiding, is_hidden)
            await until(gm, lambda is_hidden=is_hidden: bool(gm.phones.connected) != is_hidden)
        await page.route("**/suggest*", lambda route: None)
        await page.click("#move-bag- summary")
        await page.fill("#send-bag- [name=name]", "Chalk")
        await page.click("#send-bag- button")
        await page.clock.run_for(9_000)
        await expect(page.locator("#answer")).to_contain_text("No answer came")
        await gm.press(":remove lada⏎")
        await expect(page.locator("#offline")).to_contain_text("no such page")
        await gm.press("↶")
        await expect(page.locator("#offline")).to_be_hidden()


FAULTS_ON_THE_TV = (Path(__file__).parent / "faults_on_the_tv.js").read_text("utf-8")


@pytest.mark.parametrize(("language", "size"), [("en", (1920, 1080)), ("ru", (1280, 720))])
async def test_nothing_on_the_tv_overlaps_or_is_cut(empty, tmp_path, language, size):
    Image.new("RGB", (900, 1200), "teal").save(photo := tmp_path / "photo.png")
    town, name = "Старая Ладога", "Ратибор Святославович Долгорукий-Черниговский"
    roads = "; ".join(f"road «{town} {n // 2}» «{town} {n}» days=2 known" for n in range(1, 20))
    scenes = [f"hero add «{name} {n}»; hit {n} {n}" for n in range(1, 9)]
    scenes[0] += f"; {roads}; at all «{town} 1»; assess 1 12"
    scenes[3] += "; hit 3 99; shift 2 Bear; ally add «Проводник Ерофей» with=1 hp=9"
    scenes.append("foe add «Болотный упырь» hp=9 count=9; hit «Болотный упырь 2» 6; assess 1 8")
    writing = f"page add Scroll; write scroll «{'Слово за словом. ' * 99}» public"
    scenes.append(f'{writing}; picture scroll "{photo}"; display scroll')
    with served() as server:
        async with phone(language, size) as page:
            await page.goto(server.links["table"])
            for scene in scenes:
                before = await page.inner_text("#tv")
                empty.do(scene)
                await page.wait_for_function("was => byId('tv').innerText !== was", arg=before)
                await page.wait_for_timeout(300)
                assert await page.evaluate(FAULTS_ON_THE_TV) == [], scene
            assert await page.evaluate("document.querySelector('img').naturalWidth") == 900
            assert await page.evaluate("parseFloat(byId('tv').style.fontSize)") > size[1] / 60


async def printed(page, file, language):
    program("sheets", "test", file, "--lang", language)
    await page.goto(file.as_uri())
    pdf = PdfReader(io.BytesIO(await page.pdf(prefer_css_page_size=True)))
    assert {round(each.mediabox.height, -1) for each in pdf.pages} == {840}
    return [each.extract_text() for each in pdf.pages]


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_paper_is_a_page_a_hero_and_goes_on_under_their_name(table, tmp_path, language):
    phrase = "Она вытащила меня из полыньи, и я до сих пор не знаю, чем ей за это отплатить. " * 2
    table.do("hero add Rat archetype=ратник load=99; hero add Yar archetype=ведьма; hero add Mila")
    table.do("; ".join(f"bond rat {seat} 1 «{phrase}»" for seat in (1, 2, 3, 5, 6)))
    async with phone() as page:
        for count in range(0, 35, 7):
            table.do(
                "; ".join(f"item add rat «Вещь из дальних краёв {count + n}»" for n in range(7))
            )
            assert len(await printed(page, tmp_path / f"{count}.html", language)) == 6 + 1
        table.do("; ".join(f"item add rat Thing{n}" for n in range(150)))
        pages = await printed(page, tmp_path / "more.html", language)
    assert (len(pages), ["Rat" in each for each in pages[3:6]]) == (8, [True, True, False])
