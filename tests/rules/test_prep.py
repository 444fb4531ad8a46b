"""Scenes, remembered foes, marks, loot, fronts, playbook moves and the spotlight."""

import json
import re

from gm_console.engine.digest import recap_of
from gm_console.engine.players import players_view
from gm_console.language.parser import parse
from gm_console.rules.core.spotlight import longest_idle
from gm_console.text.catalogue import Wording
from gm_console.text.recap import markdown
from tests.playing import check_refusal, examples, refusals

DEN = "scene add Den «It is dark» at=Cave; foe add Imp hp=5 count=2 scene=den"
WITCH = "hero add Yaga archetype=witch heart=1"


@examples(
    ("a scene waits", DEN, {"foes": {}, "scenes.Den": {"place": "Cave", "started": False}}),
    (
        "its foes join those who are there, and may come again",
        f"foe add Imp hp=9; {DEN}; scene start den; scene start den",
        {"Imp.hp": 9, "Imp 5.hp": 5, "scenes.Den.started": True},
    ),
    (
        "an NPC comes as they are by then",
        "npc add Tom hp=9; scene add Inn; foe add tom scene=inn; hit tom 2; scene start inn;"
        "scene start inn",
        {"Tom.hp": 7},
    ),
    (
        "the dead and the removed stay out",
        "npc add Tom hp=9; npc add Bob hp=9; scene add Inn; foe add tom scene=inn;"
        "foe add bob scene=inn; kill tom; remove bob; scene start inn",
        {"foes": {}},
    ),
    (
        "a scene is changed",
        f'{DEN}; scene set den rename=Lair without=imp at=""; scene start lair',
        {"foes": {}, "scenes.Lair.place": None},
    ),
    (
        "a name of several words needs no quotes",
        "сцена создать Засада у брода 2 «Тихо» место=Брод; сцена начать засада у брода",
        {"scenes.Засада у брода 2": {"place": "Брод", "started": True}},
    ),
    ("nor does a table's", "жребий беды на пиру 2", {"last_draw.table": "Feast troubles"}),
    (
        "nor a move's",
        "move add Stand Firm stat=daring; use 1 stand firm 7 fate",
        {"last_roll.total": 10},
    ),
    ("a scene outlives its place", f"{DEN}; place drop cave", {"scenes.Den.place": None}),
    (
        "a foe is remembered as last typed",
        "foe add Imp hp=5; foe add Imp hp=6 armor=1 pierce; foe clear; foe add imp damage=d4",
        {"Imp.hp": 6, "Imp.armor": 1, "Imp.pierce": True, "Imp.damage": "d4"},
    ),
    ("a pack's foe comes first", "foe add Wolf hp=1; foe clear; foe add wolf", {"Wolf.hp": 7}),
    (
        "marks",
        "foe add Imp hp=5; mark imp,1,2 on fire; mark 1,2 wet; unmark 1 fire; unmark 2",
        {"Imp.marks": ["on fire"], "Dobrynya.marks": ["wet"], "Lada.marks": []},
    ),
    (
        "loot goes round those who are here",
        "away 2; loot silver=5 supplies=1",
        {"Dobrynya.silver": 33, "Lada.silver": 9, "Ёж.silver": 6, "Dobrynya.supplies": 5},
    ),
    ("loot by dice", "loot silver=3d1x2 party=2", {"Lada.silver": 15}),
    (
        "an item keeps its price in other hands",
        "item add 1 Sword price=31; give 1 2 item=sword; sell 2 sword",
        {"Lada.silver": 24},
    ),
    (
        "a plain clock may move with the days",
        "clock add Thaw size=4 every=2; day; recover 1 days=4",
        {"clocks.Thaw.filled": 2, "clocks.Thaw.step": None},
    ),
    (
        "a move pays once, however its roll is amended",
        f"{WITCH}; use yaga hex 5; amend fate",
        {"Yaga.counters.Charms": 1, "last_roll.total": 8},
    ),
    ("in either language", f"{WITCH}; применить yaga порч 8", {"Yaga.counters.Charms": 1}),
    ("roll pays nothing", f"{WITCH}; roll yaga hex 8", {"Yaga.counters.Charms": 2}),
    (
        "a move with no stat only pays",
        f"{WITCH}; move add Listen «Hear it all» spends=чары who=yaga; use yaga lis",
        {"Yaga.counters.Charms": 1, "last_roll": None},
    ),
    (
        "a move written here comes before the pack's, until it is dropped",
        f"{WITCH}; move add Hex stat=mind; use yaga hex 8; move drop hex; use yaga hex 8",
        {"Yaga.counters.Charms": 1, "last_roll.total": 9},
    ),
    (
        "a load that fails the move takes no price",
        f"{WITCH}; supplies yaga +15; use yaga hex moving",
        {"Yaga.counters.Charms": 2},
    ),
)
def test_examples(table, script, expected):
    table.do(script)
    assert table.values(expected) == expected


@refusals(
    (DEN, "scene add den", "scene_taken"),
    (DEN, "scene start lair", "unknown_thing"),
    (DEN, "scene set den", "scene_unchanged"),
    (DEN, "foe add Imp count=99 scene=den", "scene_limit"),
    (DEN, "foe add Nobody scene=den", "not_in_packs"),
    ("mark 1 wet", "mark 1 Wet", "marked_already"),
    ("mark 1 wet", "unmark 1 dry", "unknown_thing"),
    ("", "unmark 1", "no_marks"),
    ("", "loot", "nothing_to_share"),
    ("", "clock add F steps=A size=3", "size_is_steps"),
    ("", f"clock add F steps={'a;' * 25}", "step_limit"),
    ("", "clock add F steps=a,b", "steps_need_semicolons"),
    ("", "scene add Den lot=2d6", "unknown_field"),
    ("", "use 1 hex", "no_such_counter"),
    ("", "use 1 xyzzy", "unknown_thing"),
    ("", "roll 1 darring 8", "bad_option"),
    (f"{WITCH}; counter yaga charms -2", "use yaga hex", "counter_empty"),
    ("move add Listen who=1", "use 1 listen 8", "move_has_no_stat"),
)
def test_refusals(table, script, typed, code):
    check_refusal(table, script, typed, code)


def add_front(table, more=""):
    table.campaign.do(parse(f'clock add Flood steps="Ford; Mill ;; Town" {more}', table.campaign))


def test_a_front_says_each_step_on_its_day(table):
    add_front(table, "every=2")
    said = table.do("day 9")
    assert re.findall(r"Day (\d+) dawns[^·]*· [^·]*— (\w+)", said) == [
        ("3", "Ford"),
        ("5", "Mill"),
        ("7", "Town"),
    ]
    table.do("tick flood -1")
    assert table.values(["clocks.Flood.step", "clocks.Flood.next"]) == {
        "clocks.Flood.step": "Mill",
        "clocks.Flood.next": "Town",
    }


def test_preparing_begins_no_session_and_shows_players_nothing(table):
    table.do(f"end; {DEN}; scene set den secrets=Hush; draw finds 6; move add Cry")
    add_front(table)
    assert table.state.between_sessions
    table.do("clock reveal flood; tick flood; mark 1 cursed")
    recap = markdown(Wording("en"), "", 2, recap_of(table.campaign, 2, secrets=False))
    seen = json.dumps(players_view(table.state).as_json()) + recap
    assert "Flood" in recap
    secrets = ("Den", "dark", "Cave", "Imp", "Hush", "comb", "Ford", "cursed")
    assert [word for word in secrets if word in seen] == []
    assert table["places.Cave.hidden"]


def test_a_move_kept_before_packs_gave_prices_still_pays(table):
    table.do(WITCH)
    for move in table.state.content.every_move:
        move.spends = {}
    table.do("use yaga hex 8")
    assert table["Yaga.counters.Charms"] == 1


def test_the_spotlight_follows_the_moves_of_one_session(table):
    def idle():
        return [hero.name for hero in longest_idle(table.state)]

    table.do("recall 1 8; recall 1 8")
    assert idle() == []
    table.do("recall 1 8")
    assert idle() == ["Lada", "Ёж"]
    table.do("recall 3 8 aid=2; recall 2 8; amend 9")
    assert idle() == ["Dobrynya"]
    assert "Moves made: Dobrynya 3, Lada 2, Ёж 1" in table.do("end")
    assert idle() == []
