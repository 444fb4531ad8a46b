"""Nothing that is the GM's reaches the players."""

import json
import random
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Literal, get_args, get_origin

import pytest
from pydantic import BaseModel

from gm_console.engine.digest import digest
from gm_console.engine.players import players_view, public_events
from gm_console.rules.core.dice import Chance
from gm_console.rules.core.event import Event, Mention
from gm_console.rules.core.facet import FACETS
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.register import Register
from gm_console.rules.notebook.clocks import CLOCKS
from gm_console.rules.notebook.notes import NOTES
from gm_console.text.catalogue import LANGUAGES, Wording
from gm_console.text.players import players_report
from gm_console.text.recap import markdown
from gm_console.text.sentences import line
from gm_console.ui.players.lines import roll_lines, scene_lines
from scripts.terminal import PROGRAM, Terminal
from tests.playing import program

MARKER, NUMBER = "Xyzzy", 98_765

# What players may see. Any other field of the state or of an event, now or later, is a secret.
# Numbers and ids that only go into a public total, or link to a public name, count as public.
PUBLIC = {
    "Hero": "id name archetype drive level xp hp max_hp armor damage fate daring instinct mind"
    " heart supplies silver load",
    "AnimalForm": "name hp max_hp armor damage",
    "Item": "name count weight armor bonus",
    "Bond": "other written spent",
    "Foe": "id name",
    "Npc": "id name",
    "Ally": "id name keeper hp max_hp armor damage wage owed load supplies silver items",
    "Stash": "id name keeper load supplies silver items",
    "Settings": "night_hours",
    **dict.fromkeys(("allies", "stashes", "watches", "display", "settings"), ""),
    "Journey": "day days to travellers",
    "Traveller": "hero paid eaten",
    "Place": "id name",
    "Calendar": "day date weather",
    "Date": "day month month_name",
    "calendar": "",
    "whereabouts": "",
    "journeys": "",
    "stopped": "days",
    "looted": "silver supplies",
    "move_used": "title",
    "dropped_out": "days",
    "rolled": "move title dice",
    "step_begins": "number",
    "story": "text action",
    "harmed": "before after",
    "picked": "picks",
    "twisted": "twist",
    "note_reworded": "text",
    **dict.fromkeys(("silver", "journey_resized"), "before after"),
    **dict.fromkeys(("item_added", "item_dropped", "gave_item"), "item count"),
    **dict.fromkeys(("bought", "sold", "bought_supplies", "sold_supplies"), "item count silver"),
    **dict.fromkeys(("today", "dawn", "date_set"), "day date"),
    "Camp": "at",
    "Roll": "hero move title target faces dice damage_dealt",
    "ModifierPart": "source value cause",
    "Clock": "name size filled",
    "Note": "text",
    "CustomMove": "name strong weak miss",
    "session": "",
    "arrived": "to days",
    "camped": "at",
    "feast": "note silver",
    "provisioned": "silver",
    "foes_added": "name",
    "forged": "before after",
    "tested": "before after",
    "injured": "note value",
    "scarred": "note value",
    "level_move": "level cost move",
    "level_stat": "level cost value",
    "note": "text",
    "related": "note",
    "set_out": "to days",
    "shifted": "animal",
    "xp": "before after",
    **dict.fromkeys(("clock", "clock_added", "clock_full", "clock_revealed"), "name size filled"),
}


def is_choice(type_):
    """A fixed word, such as a stat, which cannot hold a marker."""
    return get_origin(type_) is Literal or any(map(is_choice, get_args(type_)))


def planted(value):
    match value:
        case bool() | None | Mention():
            return value
        case int() | float():
            return NUMBER
        case str():
            return MARKER
        case list() | tuple():
            return list(map(planted, value))
        case dict():
            return {key: planted(each) for key, each in value.items()}
    return with_markers(value)


def with_markers(thing):
    """A copy of a model or an event with a marker in every field that is not public."""
    if isinstance(thing, list | Register):
        return [with_markers(each) for each in thing]
    if not isinstance(thing, BaseModel | Event):
        return thing
    is_event = isinstance(thing, Event)
    fields = type(thing).model_fields
    is_hidden = getattr(thing, "secret", False) or getattr(thing, "hidden", False)
    public = (
        []
        if is_hidden
        else PUBLIC.get(thing.kind if is_event else type(thing).__name__, "").split()
    )
    values = {
        name: with_markers(value)
        if name in public or is_choice(info.annotation)
        else planted(value)
        for name, info in fields.items()
        for value in [getattr(thing, name)]
    }
    return type(thing)(**values) if is_event else type(thing).model_construct(**values)


def marked_register(register, marked):
    """Its rows hold markers that are no valid values, so they are not validated."""
    return Register(
        SimpleNamespace(model_validate=lambda row: register.model.model_construct(**row)),
        [vars(one) for one in marked],
    )


def marked_state(state):
    marked = state.working_copy()
    for name, facet in FACETS.items():
        value = facet.of(state)
        copy = (
            with_markers(value) if name in PUBLIC or isinstance(value, Register) else planted(value)
        )
        marked.opened[name] = marked_register(value, copy) if isinstance(value, Register) else copy
    return marked


def seen_of(state):
    view = players_view(state)
    texts = [json.dumps(view.as_json(), ensure_ascii=False)]
    for t in map(Wording, LANGUAGES):
        lines = scene_lines(t, "Saga", view, 200, 60, False) + roll_lines(t, view.last_roll)
        texts += [players_report(t, "Saga", view), *(span.text for line in lines for span in line)]
    return " ".join(texts)


def recap_from(steps, session, state):
    events = public_events(steps, session, state)
    told = [
        markdown(Wording(language), "Saga", session, digest(events, state))
        for language in LANGUAGES
    ]
    assert Wording("en")("events.unreadable") not in told[0]
    return " ".join([repr(events), *told])


def leaks(text):
    return MARKER in text or str(NUMBER) in text


class MarkedStep:
    def __init__(self, step):
        self.session, self.reported = step.session, with_markers(step.reported)


@pytest.mark.parametrize("seed", range(3))
def test_a_marker_in_every_secret_field_is_in_nothing_that_players_see(empty, seed):
    chance = Chance(seed)
    empty.campaign._chance = chance
    script = (Path(__file__).parents[1] / "fixtures" / "every-command.txt").read_text("utf-8")
    played = 0
    for typed in script.splitlines():
        if typed.startswith("#") or (seed and played > 12 and chance.random() < 0.1):
            continue
        with suppress(Refusal):
            empty.do(typed)
            played += 1
            assert not leaks(seen_of(marked_state(empty.state))), typed
    assert played > 60
    for session in range(1, empty["session"] + 1):
        steps = [MarkedStep(step) for step in empty.campaign.back_through(session)]
        assert not leaks(recap_from(steps, session, empty.state))


def test_the_markers_are_found_where_the_gm_looks(table):
    table.do(
        "foe add Ogre hp=9; note Hush secret; clock add Plot secret; forward 1 +1 Why; recall 1 8"
    )
    marked = marked_state(table.state)
    assert (marked.foes[0].hp, marked.last_roll.parts[-1].note) == (NUMBER, MARKER)
    assert (CLOCKS.of(marked)[0].name, NOTES.of(marked)[0].text) == (MARKER, MARKER)
    told = [
        line(Wording("en"), MarkedStep(step).reported) for step in table.campaign.session_steps(1)
    ]
    assert all(map(leaks, told[3:6]))


GONE = [
    "note {m}",
    "note «{m}» public; undo",
    "clock add {m}; tick {m}; tick {m} +9",
    "clock add {m} public; tick {m}; clock drop {m}",
    "clock add {m} public; tick {m}; clock hide {m}; tick {m}",
    "clock add {m} public; clock drop {m}; clock add {m}; tick {m}",
    "foe add {m} hp=5; remove {m}",
    "foe add {m} hp=5; fight 1 {m} 6 damage=9 counter=0; spare {m}; remove {m}",
    "foe add {m} hp=5; end; remove {m}",
    "foe add {m} hp=5; hide {m}",
    "npc add {m}; forge 1 {m}; parley 1 {m} 8; remove {m}",
    "npc add {m} note={m} at={m}; bond 1 {m} 2; hide {m}",
    "npc add {m}; parley 1 {m} 8; forge 1 {m}; buy 1 Rope price=0 target={m}; hide {m}",
    "npc add {m}; relate 1 {m} {m}; rename {m} Stranger; reveal Stranger",
    "page add {m}; npc add {m}",
    "place add {m}; camp at={m}; break",
    "page add {m}; write {m} «{m}» public",
    "write 1 {m}",
    "write 1 «{m}» public; text hide 1",
    "journey 1 days=2 to={m} 2; hide {m}; day; note «On» public; stop",
    "at all {m}; note «Here» public; hide {m}",
    'note «{m}» public; reword "{m}" Other',
    'note «{m}» public; reword "{m}" secret=on',
    'note «{m}» public; note «{m}» public; reword "{m}" secret',
    "note «{m}» public; pin {m}; retire {m}",
    "remind 1 {m}; day",
    "place add {m}; road {m} Elsewhere days=1",
    "hero add {m}; journey 1 days=1 2; arrive; scar {m} mind; xp {m} +1; recall {m} 2; remove {m}",
    "checkpoint {m}; note «{m}» public; restore {m}",
    "forward 1 +1 {m}; recall 1 8",
]


@pytest.mark.parametrize("seed", range(3))
def test_nor_is_anything_that_was_undone_dropped_or_removed(table, seed):
    for place, script in enumerate(random.Random(seed).sample(GONE, len(GONE))):
        table.do(script.format(m=f"{MARKER}{chr(97 + place // 9)}{chr(97 + place % 9)}"))
        assert not leaks(seen_of(table.state)), script
        for session in range(1, table["session"] + 1):
            assert not leaks(
                recap_from(table.campaign.back_through(session), session, table.state)
            ), script


def test_what_is_still_there_is_told(table):
    table.do("clock add Flood; clock drop flood; clock add Flood size=4 public")
    table.do("foe add Rat hp=1 count=3")
    table.do("remove r3; kill r1; foe clear; note «Rain» public; injure 2 mind; recall 2 8")
    recap = program("recap", "test", "--players").stdout
    for told in ("Flood: 0 of 4", "faced Rat (two of them).", "One fell."):
        assert told in recap
    view = json.loads(program("show", "test", "--players", "--json").stdout)
    assert (view["clocks"], view["notes"]) == ({"Flood": {"size": 4, "filled": 0}}, ["Rain"])
    assert (view["heroes"]["Lada"]["stats"]["mind"], view["last_roll"]["total"]) == (1, 9)
    assert (
        "Lada · Recall · 8 + 2 Mind − 1 injury = 9" in program("show", "test", "--players").stdout
    )


ORDERS = "\x1b]0;owned\x07\x9b2J"


@pytest.fixture
def tainted(table, shelf):
    """A campaign with a terminal's orders in its folder's name and in all its text."""
    if sys.platform == "win32":
        pytest.skip("Windows has no such folder names")
    table.do(
        "note «QQ» public; clock add QQ public; npc add QQn known; rename 1 QQh; injure 1 mind QQ"
    )
    table.do("foe add Rat hp=3; rename rat QQf")
    table.do("journey 1 days=2 to=QQ 2; checkpoint QQ")
    table.close()
    for path in table.folder.glob("journal*"):
        path.write_text(path.read_text("utf-8").replace("QQ", json.dumps(ORDERS)[1:-1]), "utf-8")
    shutil.move(table.folder, shelf.folder / f"Saga{ORDERS}")
    return shelf.campaigns()[0].name


def test_control_characters_are_not_printed(tainted):
    for call in (["list"], *([verb, tainted] for verb in ("show", "recap"))):
        for flags in ([], ["--players"], ["--json"], ["--json", "--players"]):
            done = program(*call, *flags)
            assert done.returncode or "owned" in done.stdout
            assert not {"\x1b", "\x07", "\x9b"} & set(done.stdout + done.stderr)


@pytest.mark.parametrize(
    ("screen", "steps"),
    [
        ("table", []),
        (
            "play",
            [
                ("b", "+ NPC"),
                ("j", "choose an action"),
                ("\t\t\r", "│Every hero"),
                ("…\r\x03/", "Find anything"),
                ("campaigns\r", "A new campaign"),
            ],
        ),
    ],
)
def test_nor_do_they_reach_a_screen(tainted, screen, steps):
    with Terminal([*PROGRAM, screen, tainted]) as terminal:
        terminal.wait_for("16/16")
        for keys, shown in steps:
            terminal.send(keys)
            terminal.wait_for(shown)
        terminal.settle()
        assert b"owned" in terminal.output
        assert b"\x1b]0;owned" not in terminal.output
        assert "\x9b".encode() not in terminal.output
