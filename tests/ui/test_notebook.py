"""Search, cards, the editor and the notes, by keys."""

import pytest

from gm_console.rules.notebook.notes import notes_at_hand
from gm_console.storage.drafts import Draft
from scripts.terminal import PROGRAM, Terminal, keystrokes
from tests.content.test_vaults import texts
from tests.ui.driving import LARGE, SMALL

CAST = (
    "npc add Miller at=Glushni; page add Bell; write miller «Owes **[[Bell|the bell]]** a life [/]»"
)


@pytest.mark.parametrize("size", [LARGE, SMALL])
async def test_a_name_is_on_screen_in_six_keys_and_the_form_is_still_there(table, dashboard, size):
    table.do(CAST)
    async with dashboard(size=size) as gm:
        await gm.press("2d5")
        await gm.press("/mill⏎")
        assert "Owes the bell a life [/]" in gm.words_in("desk")
        assert "Lada" in gm.words_in("party")
        await gm.click("the bell", "desk")
        assert "Named in: Miller" in gm.words_in("desk")
        await gm.press("⎋⎋⏎")
        assert table["Lada.hp"] == 11


async def test_the_editor_saves_both_texts_as_one_step_and_completes_links(table, dashboard):
    table.do(CAST)
    async with dashboard() as gm:
        await gm.press("/bell⏎⏎⇥Раз⏎⏎два [[mi⇥⇥u ☰1glu⇥⇩")
        assert texts(table, "Bell") == ("Раз\n\nдва [[Miller]]", "u [[Glushni]]")
        assert "Players may know │ Раз" in gm.words_in("desk")
        assert "Secret ┃ u Glushni" in gm.words_in("desk")
        await gm.press("⎋u⏎")
        assert (texts(table, "Bell"), table.campaign.drafts.all()) == (("", ""), [])


def test_text_being_written_survives_a_kill(table):
    table.do(CAST)
    table.close()
    first = [("", "Lada"), ("/bell⏎", "Write"), ("⏎", "save and close"), ("Half a thou", "a thou")]
    second = [("", "Unsaved text"), ("y", "a thou"), ("ght⇩", "card is saved")]
    for sitting in (first, second):
        with Terminal([*PROGRAM, "play", "test"]) as terminal:
            for keys, shown in sitting:
                terminal.send(keystrokes(keys))
                terminal.wait_for(shown)
    table.reopen()
    assert texts(table, "Bell") == ("", "Half a thought")


async def test_a_draft_whose_card_is_gone_becomes_a_page(table, dashboard):
    table.campaign.drafts.keep(Draft(id="99.1", name="Lada", texts={"secret": "Kept"}))
    async with dashboard() as gm:
        await gm.click("Unsaved text", "desk")
        await gm.press("⇩")
    assert texts(table, "Lada (2)") == ("", "Kept")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("a life", "Owes the bell"),
        ("ferry", "Text The ferry is out"),
        ("leverage", "basic move"),
        ("joins", "Every hero"),
    ],
)
async def test_search_leads_to_a_card_a_note_a_rule_or_an_action(table, dashboard, typed, shown):
    table.do(f"{CAST}; note The ferry is out")
    async with dashboard() as gm:
        await gm.press(f"/{typed}")
        await gm.press("⏎")
        assert shown in gm.text


async def test_notes_are_scrolled_and_changed_by_key(table, dashboard):
    table.do("note Oldest secret;" + ";".join(f"note N{n}." for n in range(30)))
    async with dashboard(size=SMALL) as gm:
        await gm.press("n" + "↓" * 22 + "⏎" + "↓" * 11)
        assert "Oldest" in gm.words_in("desk")
        await gm.press("☰8☰7⏎⏎!⏎")
    first = notes_at_hand(table.state)[0]
    assert (first.text, first.secret, first.pinned) == ("Oldest secret!", False, True)


async def test_what_is_owed_waits_until_it_is_settled(table, dashboard):
    table.do("feast 1:10; pick 2 contact; dismiss all")
    async with dashboard() as gm:
        assert "Owed: Lada — a contact" in gm.words_in("notes")
        await gm.press("n↓↓⏎The toll keeper⌃⏎")
        assert gm.words_in("notes") == "• The toll keeper"


async def test_a_long_absence_is_one_key_from_its_test(table, dashboard):
    table.do("npc add Elder; bond 2 elder 2; day 40; parley 2 elder 11")
    async with dashboard() as gm:
        assert "Lada and Elder meet after 40 days" in gm.words_in("desk")
        await gm.press("y7⏎")
        assert (table["Lada.bonds.Elder"], "Test a Bond?" in gm.words_in("desk")) == (1, False)


async def test_a_hidden_card_is_written_in_secret_and_takes_a_declined_link(table, dashboard):
    table.do("npc add «Мельник Прокоп»; page add Тайник hidden")
    async with dashboard(language="ru") as gm:
        await gm.press(".тайник⏎⏎С ☰1мельником⇥⇩")
    assert texts(table, "Тайник") == ("", "С [[Мельник Прокоп|мельником]]")


@pytest.mark.parametrize("filler", ["injure 1 mind", "foe add Ogre hp=9"])
async def test_notes_take_the_room_of_an_empty_pane(table, dashboard, filler):
    table.do(
        "; ".join([filler, *(f"note The ferryman of the ford number {n} lies" for n in range(7))])
    )
    async with dashboard() as gm:
        assert all(f"number {n} lies" in gm.words_in("notes") for n in range(7))


async def test_an_action_found_by_search_is_the_one_that_u_takes_back(table, dashboard):
    table.do("item add 1 Zither; hit 2 2; heal 2 1; hit 1 4")
    async with dashboard() as gm:
        await gm.press("/zither⏎")
        await gm.press("↓u⏎")
        assert (table["Dobrynya.items"], table["Dobrynya.hp"]) == ([], 26)


async def test_notes_take_the_room_that_the_injuries_leave(table, dashboard):
    table.do("injure 1 mind; foe add Rat hp=3; " + "; ".join(f"clock add C{n}" for n in range(13)))
    async with dashboard() as gm:
        assert "C12" in gm.words_in("notes")
        assert "Mind" in gm.words_in("injuries")
