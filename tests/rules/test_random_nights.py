"""Random game nights, after every step of which the invariants must hold."""

import tempfile
from contextlib import closing
from itertools import product

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from gm_console.cli import main
from gm_console.engine.campaign import Campaign
from gm_console.language.vocabulary import VERBS
from gm_console.phones.showing import Showing
from gm_console.rules.core.refusal import Refusal
from gm_console.storage.exporting import export_campaign
from gm_console.storage.importing import import_campaign
from gm_console.storage.shelf import Shelf
from gm_console.text.catalogue import LANGUAGES, Wording
from gm_console.text.sentences import explain
from tests.playing import PARTY, Table
from tests.saves.test_released_formats import FIXTURES

LINES = """hit {who} {n}|hit {who} 3d10|heal {who} {n}|kill {who}|revive {who}|spare r1|away {hero}
back {hero}|injure {hero} {stat}|cure {hero} {stat}|scar {hero} {stat}|supplies {hero} {change}
silver {hero} {change}|xp {hero} +9|fate {hero} {change}|give {hero} 2 supplies={n}|armor {hero} off
item add {hero} Axe weight={n} bonus=1|wield {hero} axe|item drop {hero} axe|forward {hero} {change}
foe add Rat hp={n} count=2|foe clear|remove {who}|hero add Late|bond {hero} {who} 2
rebond 1 2 3|notes "{marsh}"|adventure|table drop tolls|draw tolls|scene start toll|remove troll
defy {hero} {stat} {roll}|fight {hero} {who} {roll}|fight {hero} r2 ranged {roll}
recall {hero} {roll}
aid {hero} {who} {roll}|interfere {hero} {who} {stat} {roll}|assess {hero} {roll}
trade {hero} {roll}
forge {hero} elder|test {hero} elder {roll}|parley {hero} elder {roll}|breath {hero} {roll}
camp|camp party=1,2 armored=1|watch {hero} {roll}|break|journey {hero} days={n} {roll}|day|arrive
journey {hero} days=2 spirit {roll}|delay {change}|feast 1:10|end foe drive={hero}|bag {hero} Rope
levelup {hero} {stat}|recover {hero} days={n}|buy {hero} supplies price=1 count={n}|revert {hero}
sell {hero} axe price={n}|shift {hero} wolf|shift {hero} Toad hp=1|humanity {hero} {roll}|dismiss
pick {pick}|pick {hero} {pick}|pick twist={pick}|set {who} max_hp={n}|rule hindrance -2
amend {roll}|amend fate|amend aid={hero}|undo|redo|undo {action}|checkpoint c{n}|restore c{n}
day {n}|night|break morning|break party={hero}|camp party={hero} dangerous|watch any {roll}
date {n} 12|weather|remind {n} Soon|at {hero} {place}|at all {place}|road {place} {place}x days={n}
road Ford Mill days=2|road Mill Isle days={n} spirit=1|place drop {place}|place rename Mill Weir
journey {hero} to={place} {roll}|journey {hero} days={n} to={place} party={hero} {roll}|join {hero}
stop|stop at={place} party={hero}|leave {hero} at={place}|follow {hero}|arrive party={hero}|share
provision days={n} payer=all|stash add Horse with={hero} load={n} supplies={n}|remove horse
give {hero} horse supplies=1|set horse with=none|watches all|watches {hero},2
write {who} Text|write elder [[Ford]] secret|hide elder|reveal {place}|page add Bell|remove bell
story «[[Elder]] came»|wish {hero} More|wish {hero} none|retell 1 Words
display {who}|display bell|display none|picture {who} none|road {place} Ford days=2 known
set elder hp={n}|set elder at={place}|foe add Elder|rename elder Elder{n}|forge {hero} r1|settle all
note N{n}|pin n|retire n{n}|tell n|community add {place}|day 40
scene add S{n} at={place} silver=d6|scene add Den|foe add Imp hp={n} count=2 scene=den|scene drop s
foe add Elder scene=den|scene start den|scene set den without=imp|foe add imp|mark {who} wet|npc new
unmark {who}|loot silver=d6 supplies={n}|clock add F{n} steps=A every={n}|tick f|draw finds
move add Cry stat={stat} spends=Rage who={hero}|counter {hero} Rage +2|use {hero} cry {roll}
draw names|move drop cry|item add {hero} Axe price={n}|sell {hero} axe|roll {hero} Leap {stat}
dice d6|load {hero} heavy|remind drop soon|place add {place} hidden|relate {hero} elder Kin
npc add Elder{n} at={place}|ongoing {hero} {change}|learn {hero} Cry|forget {hero} cry
reword n Other|unpin n|clock reveal f|clock drop f|notes "{notes}"|party "{party}"|card elder
pack "{notes}/Bell.md"|day|meet elder|text hide elder|clock hide f|foe add Imp hp={n} hidden
write elder «Text» public|recover {hero} days=1 waited|remind {n} Again every=2
ally add Dog with={hero} forages|ally add Elder with={hero} wage={n} supplies={n}|ally drop {ally}
order {hero} {ally} {roll}|pay {ally}|fight {ally} {who}|hit {ally} {n}|hero add Elder
set {ally} with={hero}|watches {hero},{ally}|give {hero} {ally} supplies=1|remove {ally}
flee {who}|yield rats|capture {who}|foe move r1 Bites|relate elder {ally} Kin|day 7
place add Cell{n} in={place}|road Cell{n} Cell1|at all Cell{n}|place add Ford in=Mill
move set fight stat={stat} name=Brawl|move set aid stat={stat}|move reset fight|question drop foe
question add Lore Learnt? shared|question add Oath Kept?|end also=Lore,Oath:{hero}|question add foe
option add feast Gift|option add journey Hunt|option drop feast gift|pick {hero} gift|pick hunt
move add Cry stat={stat} does_strong="heal d6; fate -1" does_weak="hit target 4" options="A; B"
use {hero} cry target={who} {roll}|pick a|hero add Witch archetype=witch|use witch pay {roll}"""

TEMPLATES = LINES.replace("\n", "|").split("|")

WORDS = {
    "hero": st.sampled_from("123"),
    "who": st.sampled_from(["1", "2", "3", "all", "r1", "r2", "elder"]),
    "ally": st.sampled_from(["porter", "porter", "dog", "elder"]),
    "stat": st.sampled_from(["daring", "instinct", "mind", "heart"]),
    "marsh": st.just(FIXTURES / "notes"),
    "place": st.sampled_from(["Ford", "Mill", "Isle"]),
    "n": st.integers(1, 9),
    "change": st.sampled_from(["+1", "+7", "-1", "-4"]),
    "roll": st.sampled_from(
        ["", "3", "7", "11", "=8", "fate", "7 pull", "moving", "+2 keep", "advantage"]
    ),
    "pick": st.sampled_from(["safe", "extra", "boost", "faster", "quiet", "fate", "mind", "price"]),
    "action": st.integers(1, 30),
}


class Night(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.table = Table(Shelf(self.folder.name))
        files = self.table.shelf.folder / ".files"
        files.mkdir()
        (files / "Bell.md").write_text("- It rings for [[Elder]].\n- It is silent.")
        (files / "party.csv").write_text("name,hp\nGuest,9")
        self.files = {"notes": files, "party": files / "party.csv"}
        self.table.do(
            f"{PARTY}; npc add Elder; foe add Rat hp=9 count=2; bond 1 2 2; bond 2 elder 3"
        )
        self.table.do("ally add Porter with=1 supplies=2")

    @rule(template=st.sampled_from(TEMPLATES), **WORDS)
    def play(self, template, **words):
        before, newest = self.table.state, next(self.table.campaign.history()).number
        try:
            self.table.do(template.format(**words, **self.files))
        except Refusal as refusal:
            assert all(explain(Wording(language), refusal) for language in LANGUAGES)
            assert self.table.state == before
            return
        after, latest = self.table.state, next(self.table.campaign.history())
        if template in ("undo", "redo") or latest.number == newest:
            return
        self.table.do("undo")
        assert self.table.state == before
        self.table.do("redo")
        assert self.table.state == after
        if template.split()[0] not in ("undo", "amend", "restore", "checkpoint"):
            self.table.do(f"undo {latest.number}")
            assert self.table.state == before
            self.table.do("undo")
            assert self.table.state == after

    @invariant()
    def numbers_stay_in_bounds(self):
        view = self.table.view
        for one in [*view["heroes"].values(), *view["foes"].values(), *view["allies"].values()]:
            assert 0 <= one["hp"] <= one["max_hp"]
            assert (one["hp"] == 0) == (one["status"] in ("dying", "dead"))
        for ally in view["allies"].values():
            assert min(ally["supplies"], ally["silver"], ally["owed"]) >= 0
            assert ally["place"] == view["heroes"][ally["with"]]["place"]
        for hero in view["heroes"].values():
            assert all(1 <= bond <= 3 for bond in hero["bonds"].values())
            assert all(0 <= count <= 3 for count in hero["injuries"].values())
            assert min(hero["supplies"], hero["silver"], hero["xp"], hero["fate"] or 0) >= 0
            if journey := hero["journey"]:
                assert 1 <= journey["day"] <= journey["days"]
                assert hero["place"] is None

    @rule()
    def every_phone_has_its_sheet(self):
        showing = Showing(self.table.campaign)
        for hero in self.table.state.heroes:
            assert showing.sheet(hero.id).hero.name == hero.name

    @invariant()
    def nobody_is_in_two_journeys_or_two_camps(self):
        for open_ in (self.table.state.journeys, self.table.state.camps):
            heroes = [id for each in open_ for id in each.party]
            assert len(heroes) == len(set(heroes))

    @invariant()
    def the_disk_holds_what_memory_does(self):
        with closing(Campaign(self.table.shelf, "test", writable=False)) as reopened:
            assert reopened.state == self.table.state
            assert not reopened.notices

    def check_that_it_can_be_told(self):
        folder = self.table.shelf.folder
        for language, asked in product(LANGUAGES, ("recap", "tonight", "chronicle")):
            output = [str(folder / f"{language}.html")] if asked == "chronicle" else []
            assert main([asked, "test", *output, "--saves", str(folder), "--lang", language]) == 0
        self.table.do(f'notes "{folder / ".handed on.zip"}" out')
        with closing(other := Table(self.table.shelf, "other")):
            other.do(f'notes "{folder / ".handed on.zip"}"')

    def teardown(self):
        shelf = self.table.shelf
        self.check_that_it_can_be_told()
        export_campaign(shelf.get("test"), file := shelf.folder / "export")
        import_campaign(shelf, file, "copy")
        with closing(Campaign(shelf, "copy")) as copy:
            assert list(copy.history()) == list(self.table.campaign.history())
        self.table.close()
        self.folder.cleanup()


Night.TestCase.settings = settings(max_examples=8, stateful_step_count=50)
TestNight = Night.TestCase


def test_every_command_is_among_those_played():
    assert [v for v in VERBS if not any(f"{line} ".startswith(f"{v} ") for line in TEMPLATES)] == []
