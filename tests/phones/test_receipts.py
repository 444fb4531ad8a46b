"""A receipt is true, whatever the GM and the player do meanwhile."""

import pytest

from tests.phones.sending import (
    choice_of,
    is_told,
    page_of,
    recall,
    send,
    suggest,
    suggest_move,
)
from tests.phones.serving import HOST, hosting, until
from tests.ui.driving import driving


async def test_a_suggestion_and_its_verdict_outlast_a_restart_and_count_once(table):
    async with hosting(table) as gm:
        await suggest(gm, "Lada", **(move := recall(gm, "Lada") | {"id": "once"}))
    table.reopen()
    async with hosting(table) as gm:
        await until(gm, lambda: "Lada sends: Recall, 8" in gm.words_in("desk"))
        await is_told(gm, "Lada", "Recall, 8: waiting")
        gm.phones.stop()
        await gm.press("y⏎")
    table.reopen()
    async with hosting(table) as gm:
        await is_told(gm, "Lada", "Recall: accepted Lada · Recall · 8 + 2 Mind = 10")
        assert [send(gm, "Lada", **move | {"id": id}) for id in ("once", "anew")] == [
            "repeated",
            "stale",
        ]
        assert not gm.phones.waiting


@pytest.mark.parametrize(
    ("script", "option"),
    [
        ("aid lada dob 12", "boost"),
        ("fate lada -2; hit lada 99; breath lada 8", "mind"),
        ("injure lada mind; injure lada heart; recover lada days=3", "heart"),
    ],
)
async def test_any_pick_that_is_applied_is_said_to_be(table, script, option):
    table.do(script)
    async with hosting(table) as gm:
        choice = await choice_of(gm, "Lada")
        await suggest(gm, "Lada", kind="pick", action=choice["action"], options=[option])
        await gm.press("y⏎")
        await is_told(gm, "Lada", "Your choice: accepted")
        await gm.press("↶")
        await is_told(gm, "Lada", "Your choice: waiting")


async def test_a_correction_and_an_undo_by_the_gm_are_told(table):
    async with hosting(table) as gm:
        await suggest(gm, "Lada", **recall(gm, "Lada"))
        await gm.press("y⌫5⏎")
        await is_told(gm, "Lada", "entered it with changes Lada · Recall · 5 + 2 Mind = 7")
        await gm.press("↶")
        await is_told(gm, "Lada", "Recall: the GM has undone it")
        assert not gm.phones.waiting


async def test_a_players_correction_fills_the_open_form_and_takes_a_fresh_enter(table):
    table.do("fate lada +1")
    async with hosting(table) as gm:
        await gm.press("2d30⏎")
        await suggest_move(gm, "Lada", "breath", dice=5)
        await gm.press("⏎")
        await suggest_move(gm, "Lada", "breath", dice=5, fate=True)
        await gm.press("⏎")
        assert (table["Lada.status"], "5, fate" in gm.words_in("desk")) == ("dying", True)
        await gm.press("⏎")
        assert (table["last_roll.total"], table["Lada.status"]) == (8, "alive")
        await is_told(gm, "Lada", "Breath: accepted")


async def test_another_move_closes_the_form_of_the_first(table):
    async with hosting(table) as gm:
        await suggest_move(gm, "Lada", "recall", dice=5)
        await gm.press("y")
        await suggest_move(gm, "Lada", "assess", dice=9)
        await gm.press("⏎")
        assert (table["last_roll"], "Assess" in gm.words_in("desk")) == (None, True)


async def test_only_the_move_that_the_gm_saw_is_declined(table):
    async with hosting(table) as gm:
        await suggest_move(gm, "Lada", "recall", dice=5)
        await gm.press("y☰")
        await suggest_move(gm, "Lada", "recall", dice=9)
        await gm.press("1")
        await is_told(gm, "Lada", "Recall, 9: waiting")
        assert "declined" not in page_of(gm, "Lada")
        assert "Recall, 9" in gm.words_in("desk")


async def test_a_correction_that_comes_too_late_is_said_to(table):
    async with hosting(table) as gm:
        await suggest_move(gm, "Lada", "recall", dice=5)
        (first,) = gm.phones.waiting.values()
        await suggest_move(gm, "Lada", "recall", dice=9)
        table.campaign.do(first.command(who=table.state.heroes[1].id, dice=[5]), answers=[first.id])
        await is_told(gm, "Lada", "Recall, 5: the GM had taken this before your correction came")
        await is_told(gm, "Lada", "Recall: dropped")


async def test_a_fight_shows_its_damage_and_nothing_of_the_foes_figures(table):
    table.do("foe add Wolf hp=77 armor=2 damage=3; forward dob +1 Xyzzy")
    async with hosting(table) as gm:
        await suggest_move(gm, "Dobrynya", "fight", dice=5, target=table.state.foes[0].id, damage=6)
        await gm.press("y⏎")
        await is_told(gm, "Dobrynya", "Dobrynya deals 6 damage · Dobrynya takes 3 − 2 armour = 1")
        page = page_of(gm, "Dobrynya")
        assert ("Damage: 6" in page, "Wolf hurt" in page) == (True, True)
        assert [
            each for each in ("77", "73", "Xyzzy") if f" {each}" in page.replace("(", " ")
        ] == []


async def test_a_target_who_has_died_is_said_to_have(table):
    table.do("foe add Rat hp=3")
    rat = table.state.foes[0].id
    async with hosting(table) as gm:
        await suggest_move(gm, "Lada", "fight", dice=8, target=rat)
        await gm.press(":kill rat⏎")
        await is_told(gm, "Lada", "since Rat is dead")
        assert (
            send(gm, "Lada", **recall(gm, "Lada") | {"verb": "fight", "target": rat})
            == "target_dead"
        )


async def test_a_death_that_they_have_not_seen_is_not_told(table):
    table.do("at all Mill; npc add Elder met; bond lada elder 2; at all Ford; kill elder")
    async with hosting(table) as gm:
        await suggest_move(gm, "Lada", "test", dice=8, target=table.state.npcs.named("Elder").id)


async def test_phones_come_back_on_unless_they_were_turned_off_or_the_address_is_gone(table):
    async with hosting(table) as gm:
        address = gm.phones.address
    table.reopen()
    async with driving(table) as gm:
        phones = gm.app.dashboard.dispatcher.context.phones
        await until(gm, lambda: phones.address)
        assert (phones.address, phones.address.host) == (address, HOST)
        await gm.press(":phones⏎ 2")
    table.reopen()
    async with driving(table) as gm:
        assert gm.app.dashboard.dispatcher.context.phones is None
    table.reopen()
    (table.folder / "phones.on").write_text('["no address", 8642]')
    async with driving(table) as gm:
        await until(gm, lambda: "no longer has that address" in gm.words_in("desk"))
