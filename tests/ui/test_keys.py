"""Each pane and form, played by its keys and judged by the campaign's state."""

import pytest

from tests.ui.driving import LARGE, SMALL

OGRE = "foe add Ogre hp=30 damage=d8"

PLAYS = {
    "a hit in four keys": ("", "2d5⏎", {"Lada.hp": 11}),
    "a heal in four": ("hit 2 9", "2h5⏎", {"Lada.hp": 12}),
    "on the Russian layout": ("", "2в5⏎2р1⏎2р1⏎гк", {"Lada.hp": 13}),
    "piercing": ("", "1d5⇥ ⏎", {"Dobrynya.hp": 23}),
    "the whole party": ("", "d⇤←⇥3⏎", {"Lada.hp": 13, "Dobrynya.hp": 27}),
    "a foe is hit like a hero": (OGRE, "↑d7⏎", {"Ogre.hp": 23}),
    "undo in one": ("hit 2 5", "u", {"Lada.hp": 16}),
    "no undo from a field": ("hit 2 5", "nuu⎋", {"Lada.hp": 11}),
    "an injury": ("", "2im⇥a fever⏎", {"Lada.injuries.mind": 1}),
    "a cure": ("injure 2 mind", "2i⇤⇤c⇥⇥m⏎", {"Lada.injuries.mind": 0}),
    "Recover": ("hit 2 9", "2i⇤⇤r⇥⇥1⏎", {"Lada.hp": 16}),
    "supplies": ("", "1s-2⏎2s3⏎", {"Dobrynya.supplies": 2, "Lada.supplies": 9}),
    "giving": ("", "2s⇤⇤g⇥⇥3⇥2⏎", {"Lada.supplies": 4, "Ёж.supplies": 3}),
    "From the Bag": ("", "2mfr⇥Rope⏎", {"Lada.supplies": 5, "Lada.weight": 6}),
    "a new hero": ("", "+Foma⇥sm⇥⇥2⏎", {"Foma.hp": 24, "Foma.stats.daring": 2}),
    "editing a sheet": ("", "2v⏎ya⇥⇥⇥20⏎", {"Ladaya.max_hp": 20, "Ladaya.hp": 16}),
    "five bandits": ("", "oban⇥5⏎", {"Bandit 5.hp": 8}),
    "Defy Danger in eight": ("", "2md⇥m10⏎", {"last_roll.total": 12}),
    "Fight in five": (OGRE, "1mf3⏎", {"last_roll.move": "fight", "last_roll.total": 5}),
    "a numbered foe in seven": (
        "foe add Rat hp=1 count=3",
        "1mf⇥26⏎",
        {"Rat 2.hp": 0, "Rat 1.hp": 1},
    ),
    "a move by its Russian name": ("", "2mоц8⏎", {"last_roll.move": "assess"}),
    "a part switched off": ("injure 2 mind", "2mrec5⇥⇥⇥ ⏎", {"last_roll.total": 7}),
    "a pick is one key": (OGRE, "1mf9⏎1", {"Dobrynya.hp": 28, "Dobrynya.waiting": []}),
    "a choice can wait": (OGRE, "1mf9⏎⎋2d1⏎y1", {"Lada.hp": 15, "Dobrynya.waiting": []}),
    "Fate in one": ("recall 1 5", "x", {"last_roll.total": 8, "Dobrynya.fate": 0}),
    "a pull in one": ("bond 1 2 1; aid 1 2 4", "p", {"last_roll.total": 6}),
    "a late Aid": ("recall 2 4", "a8⏎", {"last_roll.total": 7}),
    "corrected dice": ("recall 2 4", "z9⏎", {"last_roll.total": 11}),
    "every die is asked for": (
        f"rule ask_dice on; {OGRE}",
        "1mf6⏎4⏎7⏎",
        {"Ogre.hp": 26, "Dobrynya.hp": 23},
    ),
    "even after Fate": (
        f"rule ask_dice on; {OGRE}; fight 2 ogre 5",
        "x4⏎7⏎",
        {"Ogre.hp": 26, "Lada.hp": 9},
    ),
    "0 HP brings up Death's Breath": ("", "2d20⏎10⏎", {"Lada.status": "alive", "Lada.hp": 1}),
    "a quiet camp in three": ("set all hp=1", "c⏎⏎", {"Dobrynya.hp": 22, "camp": None}),
    "sleeping in armour": ("set all hp=1", "c ⏎⏎", {"Dobrynya.hp": 15}),
    "the grid outlasts an ambush": (
        "set all hp=9",
        "c⏎ 2d1⏎c⏎",
        {"Dobrynya.hp": 23, "Lada.hp": 16},
    ),
    "two watchers": ("camp", "3w↑ ↓6⏎", {"camp.watchers": ["Ёж", "Dobrynya"], "Lada.forward": -1}),
    "a journey": ("", "t3⇥⇥9⏎1t⏎", {"journey.day": 2, "Lada.supplies": 3}),
    "a weak one, turned longer": ("", "t2⇥⇥5⏎132⏎", {"journey.days": 4, "Lada.waiting": []}),
    "an even split": ("", "f21⏎", {"Dobrynya.silver": 21, "Lada.silver": 1, "Ёж.silver": 0}),
    "shares as a sum": ("", "f15 + 5+0⏎", {"Dobrynya.silver": 15, "Lada.silver": 4}),
    "a number is replaced on coming back": ("", "f15⎋f30⏎", {"Dobrynya.silver": 13}),
    "a total that nobody can pay": ("", "f99⏎", {"Dobrynya.silver": 30}),
    "a draft goes when play moves on": ("", "c⇤ ⎋1d3⏎c⏎⏎", {"Dobrynya.hp": 28}),
    "Enter takes the suggestion on show": ("", "3man⇥wo⏎", {"Ёж.form": "Wolf"}),
    "and Backspace declines it": ("", "3man⇥Wo⌫⇥5⏎", {"Ёж.form": "Wo"}),
    "feast picks": (
        "feast 1:20",
        "f ↓ ⏎",
        {"Dobrynya.fate": 2, "Lada.fate": 3, "Ёж.waiting": ["feast"]},
    ),
    "four heroes with two yeses in eleven": (
        "hero add Foma",
        "enyyyfyyff⏎",
        {"Dobrynya.xp": 2, "Lada.fate": 4, "Foma.fate": 4},
    ),
    "then a relationship and a level": (
        "xp 1 +9",
        "enyn⏎⏎⇥Sworn⏎⏎m⏎",
        {"Dobrynya.level": 2, "Dobrynya.stats.mind": 0},
    ),
    "forging a bond": ("npc add Elder", "2b→→⏎⏎", {"Lada.bonds": {"Elder": 1}}),
    "a wolf": ("", "3man⇥wo⇥⏎", {"Ёж.form": "Wolf"}),
    "a house rule": ("", "g→⏎", {"settings.miss_xp": "on"}),
    "a clock": ("", "n↑new↓Flood⏎", {"clocks.Flood.size": 6}),
    "a typed line leaves the keys live": (OGRE, ":fight 1 ogre 9⏎2d5⏎", {"Lada.hp": 11}),
    "a refused one stays to be edited": ("", ":hit lada⏎ 5⏎", {"Lada.hp": 11}),
    "completion and history": ("", "Жhit la⇥2⏎:↑⏎", {"Lada.hp": 12}),
    "a verb alone opens its form": ("", ":end⏎y⏎", {"Lada.xp": 1}),
    "the command line from a list": ("", "ьЖhit 2 5⏎", {"Lada.hp": 11}),
    "a screen by its name": ("", ":настройки⏎→⏎", {"settings.miss_xp": "on"}),
    "a late hero joins the camp": (
        "camp party=1,2",
        "c⇤⏎",
        {"camp.party": ["Dobrynya", "Lada", "Ёж"]},
    ),
    "undoing the roll under its form": ("recall 1 5", "z:undo⏎2d5⏎", {"Lada.hp": 11}),
    "or the camp under its watch": ("camp", "w:undo⏎2d5⏎", {"Lada.hp": 11}),
    "the palette": ("", "/ЕЖ⏎/silver⏎7⏎", {"Ёж.silver": 11}),
}


@pytest.mark.parametrize("size", [LARGE, SMALL], ids=["120x36", "80x24"])
@pytest.mark.parametrize("play", PLAYS)
async def test_play(table, dashboard, play, size):
    setup, keys, expected = PLAYS[play]
    if setup:
        table.do(setup)
    async with dashboard(size=size) as gm:
        await gm.press(keys)
        assert table.values(expected) == expected, gm.text


async def test_a_party_file_from_the_dashboard_is_one_undo(table, dashboard, tmp_path):
    (path := tmp_path / "party.csv").write_text("name\nAnn\nBob\n")
    async with dashboard() as gm:
        await gm.press(f"+↑p↓{path}⏎")
        assert len(table["heroes"]) == 5
        await gm.press("u")
        assert len(table["heroes"]) == 3
