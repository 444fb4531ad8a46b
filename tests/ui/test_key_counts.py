"""What a GM does most, each within its number of keys, and with no F-key."""

import pytest

from tests.ui.driving import LARGE, SMALL

ON_THE_WAY = "journey 2 days=4 to=Ladoga 8 pick=quiet"
IMPS = "foe add Imp hp=4 count=2; foe add Rat hp=2"
ROOMS = "place add Hall in=Barrow; place add Crypt in=Barrow; road Hall Crypt; at all Hall"
TASKS = {
    "hit": (4, "", "2d5⏎", {"Lada.hp": 11}),
    "heal": (4, "hit 2 9", "2h5⏎", {"Lada.hp": 12}),
    "a usual move": (6, "", "2mr10⏎", {"last_roll.move": "recall", "last_roll.dice": 10}),
    "fight a chosen foe": (
        9,
        "foe add Rat hp=9 count=3",
        "1mf⇥26⇥5⏎",
        {"last_roll.dice": 6, "Rat 1.hp": 9, "Rat 2.hp": 4},
    ),
    "a quiet day and night": (2, f"hit 2 5; {ON_THE_WAY}", "t⏎", {"journey.day": 2, "Lada.hp": 16}),
    "a dangerous night": (
        5,
        f"{ON_THE_WAY}; watches 3",
        "tw10⏎",
        {"last_roll.move": "watch", "last_roll.dice": 10, "camp.dangerous": True},
    ),
    "restock four heroes": (
        5,
        "silver all +20",
        "t7☰2",
        {f"{name}.supplies": 7 for name in ("Dobrynya", "Lada", "Ёж", "Foma")},
    ),
    "a prepared boss": (
        5,
        "scene add Lair; foe add Zmey hp=40 scene=lair",
        "o☰2l⏎",
        {"Zmey.hp": 40},
    ),
    "a playbook move": (
        8,
        "move add Hex stat=mind spends=Charms who=2; counter 2 Charms +2",
        "2mhex10⏎",
        {"Lada.counters.Charms": 1, "last_roll.total": 12},
    ),
    "End of Session": (15, "hit 1 1", "ey" + "yyn" * 4 + "⏎", {"session": 2, "Foma.xp": 2}),
    "End of Session with no yeses": (3, "hit 1 1", "e☰1", {"session": 2}),
    "undo": (2, "hit 2 5", "u⏎", {"Lada.hp": 16}),
    "undo at once": (1, "hit 2 5", "↶", {"Lada.hp": 16}),
    "Fate on the roll": (2, "recall 1 5", "x⏎", {"last_roll.total": 8, "Dobrynya.fate": 0}),
    "the GM's option on a miss": (
        2,
        "foe add Imp hp=5 damage=4; defy 2 mind 2",
        " 1",
        {"Lada.hp": 12},
    ),
    "a pick": (2, "bond 1 2 1; aid 1 2 12", "y1", {"Lada.forward": 1}),
    "take an NPC along": (5, "npc add Boy met", " 1⏎", {"allies.Boy.with": "Dobrynya"}),
    "hit an ally": (5, "ally add Dog with=2", "2↓d4⏎", {"allies.Dog.hp": 2}),
    "an ally's blow": (5, "ally add Dog with=2; foe add Imp hp=9", "2↓m4⏎", {"Imp.hp": 5}),
    "wages": (2, "ally add Boy with=1 wage=1; day 7", " 1", {"allies.Boy.silver": 7}),
    "a foe flees": (3, IMPS, " 51", {"Imp 1.status": "fled", "Imp 2.status": "alive"}),
    "their kind yields": (3, IMPS, " 62", {"Imp 2.status": "yielded", "Rat.status": "alive"}),
    "all are captured": (3, IMPS, " 73", {"Imp 2.status": "captured", "Rat.status": "captured"}),
    "the next room": (3, ROOMS, "lc⏎", {"Lada.place": "Crypt"}),
    "two items, besides their names": (5 + 2, "", "s☰2A⏎B⏎", {"Dobrynya.weight": 6}),
}


@pytest.mark.parametrize("size", [LARGE, SMALL])
@pytest.mark.parametrize("task", TASKS)
async def test_it_is_done_within_its_keys(table, dashboard, task, size):
    most, setup, keys, expected = TASKS[task]
    table.do(f"hero add Foma; {setup}")
    async with dashboard(size=size) as gm:
        await gm.press(keys)
        assert table.values(expected) == expected, gm.text
    assert len(keys) <= most


@pytest.mark.parametrize("size", [LARGE, SMALL])
async def test_an_npc_is_looked_up_in_six(table, dashboard, size):
    table.do('npc add Miller; npc add Mokosh; write Miller "Owes the river a life"')
    async with dashboard(size=size) as gm:
        await gm.press("/mill⏎")
        assert "Owes the river a life" in gm.words_in("desk")
