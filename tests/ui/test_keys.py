"""Each pane and form, played by its keys and judged by the campaign's state."""

from itertools import cycle

import pytest

from tests.ui.driving import LARGE, SMALL

OGRE = "foe add Ogre hp=30 damage=d8"

PLAYS = {
    "a blow after a foe's fall is for the next": (
        "foe add Rat hp=5 count=2",
        "↑↑d9⏎d2⏎",
        {"Rat 1.hp": 0, "Rat 2.hp": 3},
    ),
    "Spare is for the fallen": ("foe add Rat hp=5 count=2; kill r1", ":spare⏎⏎⏎", {"Rat 1.hp": 1}),
    "the Travel tab follows a hero just selected": (
        "journey 1 days=3 party=1,2 2",
        "3t4⇥⇥2⏎",
        {"Ёж.journey.days": 4},
    ),
    "a heal in four": ("hit 2 9", "2h5⏎", {"Lada.hp": 12}),
    "on the Russian layout": ("", "2в5⏎2р1⏎2р1⏎г⏎к⏎", {"Lada.hp": 13}),
    "piercing": ("", "1d5⇥ ⏎", {"Dobrynya.hp": 23}),
    "the whole party": ("", "d⇤←⇥3⏎", {"Lada.hp": 13, "Dobrynya.hp": 27}),
    "a foe is hit like a hero": (OGRE, "↑d7⏎", {"Ogre.hp": 23}),
    "no undo from a field": ("hit 2 5", "nuu↶↶⎋", {"Lada.hp": 11}),
    "an injury": ("", "2im⇥a fever⏎", {"Lada.injuries.mind": 1}),
    "a cure": ("injure 2 mind", "2i☰2m⏎", {"Lada.injuries.mind": 0}),
    "Recover": ("hit 2 9", "2i☰41⏎", {"Lada.hp": 16}),
    "supplies": ("", "1s-2⏎2s3⏎", {"Dobrynya.supplies": 2, "Lada.supplies": 9}),
    "giving": ("", "2s☰43⇥2⏎", {"Lada.supplies": 4, "Ёж.supplies": 3}),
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
    "a pick is one key": ("bond 1 2 1", "1maid⇥29⏎1", {"Lada.forward": 1, "Dobrynya.waiting": []}),
    "a strong Fight waits for the table's damage": (
        OGRE,
        "1mf9⏎47⇥2⇥5⏎",
        {"Ogre.hp": 21, "Dobrynya.hp": 25},
    ),
    "which may come first": (OGRE, "1mf9⏎7⏎1", {"Ogre.hp": 23, "Dobrynya.hp": 28}),
    "or be left to the console": (OGRE, "1mf9⏎1⏎", {"Dobrynya.hp": 28, "Dobrynya.waiting": []}),
    "a choice can wait": (OGRE, "1mf9⏎⎋2d1⏎y1⏎", {"Lada.hp": 15, "Dobrynya.waiting": []}),
    "a pull": ("bond 1 2 1; aid 1 2 4", "p⏎", {"last_roll.total": 6}),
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
    "a quiet camp": ("set all hp=1", "c⏎⏎⏎", {"Dobrynya.hp": 22, "camp": None}),
    "sleeping in armour": ("set all hp=1", "c ⏎⏎⏎", {"Dobrynya.hp": 15}),
    "the grid outlasts an ambush": (
        "set all hp=9",
        "c⏎ ⎋2d1⏎c⏎",
        {"Dobrynya.hp": 16, "Lada.hp": 16},
    ),
    "two watchers": ("camp", "3w↑ ↓6⏎", {"camp.watchers": ["Ёж", "Dobrynya"], "Lada.forward": -1}),
    "a journey": ("", "t3⇥⇥9⏎1t⏎", {"journey.day": 2, "Lada.supplies": 3}),
    "a weak one, turned longer": ("", "t2⇥⇥5⏎132⏎", {"journey.days": 4, "Lada.waiting": []}),
    "an even split": ("", "f21⏎", {"Dobrynya.silver": 21, "Lada.silver": 1, "Ёж.silver": 0}),
    "shares as a sum": ("", "f15 + 5+0⏎", {"Dobrynya.silver": 15, "Lada.silver": 4}),
    "a number is replaced on coming back": ("", "f15⎋f30⏎", {"Dobrynya.silver": 13}),
    "a total that nobody can pay": ("", "f99⏎", {"Dobrynya.silver": 30}),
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
        "enynnnnn⏎⏎⇥Sworn⏎⏎m⏎",
        {"Dobrynya.level": 2, "Dobrynya.stats.mind": 0},
    ),
    "forging a bond": ("npc add Elder", "2b→→⏎⏎⏎", {"Lada.bonds": {"Elder": 1}}),
    "a wolf": ("", "3man⇥wo⇥⏎", {"Ёж.form": "Wolf"}),
    "a house rule": ("", "g→⏎", {"settings.miss_xp": "on"}),
    "a clock": ("", "n☰3Flood⏎", {"clocks.Flood.size": 6}),
    "a typed roll's pick is on the digit shown": (OGRE, ":fight 1 ogre 9⏎37⇥4⏎", {"Ogre.hp": 23}),
    "a refused one stays to be edited": ("", ":hit lada⏎ 5⏎", {"Lada.hp": 11}),
    "completion and history": ("", "Жhit la⇥2⏎:↑⏎", {"Lada.hp": 12}),
    "a verb alone opens its form": ("", ":end⏎yynnynnynn⏎", {"Lada.xp": 1}),
    "the command line from a list": ("", "ьЖhit 2 5⏎", {"Lada.hp": 11}),
    "a screen by its name": ("", ":настройки⏎→⏎", {"settings.miss_xp": "on"}),
    "a late hero joins the camp": (
        "camp party=1,2",
        "c⇤⏎",
        {"camp.party": ["Dobrynya", "Lada", "Ёж"]},
    ),
    "undoing the roll under its form": ("recall 1 5", "z:undo⏎2d5⏎", {"Lada.hp": 11}),
    "or the camp under its watch": ("camp", "w:undo⏎2d5⏎", {"Lada.hp": 11}),
    "answers go by the letter": ("", "ундннснн⏎", {"Dobrynya.xp": 1, "Lada.xp": 0, "Lada.fate": 4}),
    "Enter takes one answer, not all": ("", "ey⏎⏎y", {"session": 1}),
    "Backspace goes back a question": ("", "eny⌫nnnnnn⏎", {"session": 2, "Dobrynya.xp": 0}),
    "answers outlast an interruption": ("", "eny⎋2d1⏎ennnnn⏎", {"Dobrynya.xp": 1}),
    "a word on a form is no run of orders": ("hit 2 1", "сгора", {"Lada.hp": 15, "camp": None}),
    "a page with no text lets a hit through": ("", "c⏎2d5⏎", {"camp.at": "", "Lada.hp": 11}),
    "a hit that lands in Death's Breath is no roll": ("", "2d20⏎d5⏎", {"Lada.status": "dying"}),
    "which the next Enter does not roll": ("", "2d20⏎⏎", {"Lada.status": "dying"}),
    "but one more does": ("rule ask_dice off", "2d20⏎⏎⏎", {"last_roll.move": "breath"}),
    "dice typed on a button": (
        "",
        "c⏎w↑→ 2⏎",
        {"last_roll.dice": 2, "camp.watchers": ["Dobrynya", "Lada"]},
    ),
    "or on a tick": ("injure 2 mind", "2mrec⇥⇥⇥⇥ 11⏎", {"last_roll.total": 13}),
    "Tab and Enter after a roll": ("", "1mrec5⏎⇥⏎⏎⏎", {"last_roll.move": "recall"}),
    "Enter after the last feast pick": ("feast 1:10 party=1", "f ⏎⏎⏎", {"Dobrynya.silver": 20}),
    "another feast is asked for": ("feast 1:10 party=1; dismiss", "f⏎⏎⏎", {"Lada.silver": 6}),
    "Caps Lock": ("", "2D5⏎2В1⏎U⏎", {"Lada.hp": 11}),
    "none for Fate": ("", f"+Foma{'⇥' * 7}none⏎", {"Foma.fate": None}),
    "in Russian too": ("", f"+Foma{'⇥' * 7}нет⏎", {"Foma.fate": None}),
    "the dice are corrected later": (
        "recall 2 4; hit 2 1",
        "z9⏎",
        {"last_roll.total": 11, "Lada.hp": 15},
    ),
    "but a stray x does not reach back": ("recall 2 4; hit 2 1", "x⏎", {"Lada.fate": 2}),
    "a blow in camp unticks sleep": ("set all hp=1; camp; hit 1 1", "c⏎", {"Lada.hp": 15}),
    "a number among the house rules": ("", f"g{'↓' * 7}5⏎", {"settings.camp_heal": 5}),
    "the arrows pass the dead": ("kill 2", "1↓d2⏎", {"Ёж.hp": 20}),
    "a word in the history is a search": ("hit 2 5", "jquiet⎋j↓quiet", {"Lada.hp": 11}),
    "a level takes the gain chosen last": (
        "xp 2 +10",
        ":levelup⏎d⇥Hex⏎",
        {"Lada.moves": ["Hex"], "Lada.stats.daring": 0},
    ),
    "the key of a new hero is no part of the name": ("", "++Foma⏎", {"Foma.hp": 20}),
    "a run of undos": ("hit 2 1; hit 2 2; hit 2 4", "u⏎u⏎", {"Lada.hp": 15}),
    "a running clock is the likely one": (
        "clock add Full size=2; tick full +2; clock add Flood",
        "n☰2⏎",
        {"clocks.Flood.filled": 1},
    ),
    "an old blow is corrected from the history": (
        "hit 2 5; hit 3 1",
        "j↓↓z7⏎",
        {"Lada.hp": 9, "Ёж.hp": 21},
    ),
    "and so is an old roll": (
        "recall 2 2; recall 1 8",
        "j↓↓z11⏎2mr5⇥⇥⇥⇥ ⏎",
        {"last_roll.total": 8},
    ),
    "the next item starts where the last did": ("", "2v→→⏎Rope⏎Sword⏎", {"Lada.weight": 8}),
    "and the next bond is the next unwritten": (
        "bond 1 3 1",
        "b⏎⇥2⏎1⏎3⏎",
        {"Dobrynya.bonds": {"Ёж": 1, "Lada": 2}, "Lada.bonds": {"Dobrynya": 1, "Ёж": 3}},
    ),
    "the palette": ("", "/ЕЖ⏎/silver⏎7⏎", {"Ёж.silver": 11}),
}


@pytest.mark.parametrize(("play", "size"), list(zip(PLAYS, cycle([SMALL, LARGE]))))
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
        await gm.press(f"+☰2{path}⏎")
        assert len(table["heroes"]) == 5
        await gm.press("u⏎")
        assert len(table["heroes"]) == 3
