"""One whole evening, played three ways from an empty saves folder. All must end alike.

The two keyboard evenings run the real program in a pseudo-terminal and kill it in mid-feast.
"""

import pytest

from gm_console import Game
from gm_console.engine.campaign import Campaign
from gm_console.text.catalogue import Wording
from gm_console.ui.app import ConsoleApp
from scripts.terminal import PROGRAM, Terminal, keystrokes
from tests.playing import program
from tests.ui.driving import LARGE, SMALL, running

ORC = "Orc [boss] [/]"
FIELDS = ("hp", "level", "xp", "fate", "supplies", "silver", "load", "forward", "waiting")
ENDING = [
    (26, 2, 1, 3, 13, 0, "medium", 0, []),
    (15, 1, 1, 1, 3, 5, "light", 0, []),
    (22, 1, 1, 2, 0, 1, "light", 0, []),
    (20, 1, 1, 2, 3, 0, "light", 0, []),
]

# Each step is the keys to press, and then what the screen must come to show.
BY_KEYS = [
    ("", "A new campaign"),
    ("⏎Saga⏎", "Add a hero"),
    (f"Ratibor⇥war⇥⇥2{'⇥' * 8}6⇥21⇥⇥⇥9⏎", "Ratibor (Warrior) joins"),
    (f"+Vesna⇥wi⇥{'⇥' * 3}2{'⇥' * 6}6⇥15⏎", "Vesna (Witch) joins"),
    (f"+Yar⇥sh⇥{'⇥' * 2}1{'⇥' * 7}1⇥6⏎", "Yar (Shapeshifter) joins"),
    (f"+{ORC}{'⇥' * 11}4⏎4v←⏎⏎⏎", f"{ORC} is away"),
    ("t⇤Glushni⇥3", "✗ day 2"),
    ("⇥⇥8⏎1t⇥⏎", "paid for this day: Yar"),
    ("c⏎⏎⏎4v←⏎⏎⏎", "back at the table"),
    ("3w7⏎", "−1 forward: Ratibor, Vesna"),
    ("oban⇥5⏎2d5⏎↓↓↓d4⏎1s-1⏎1d5⏎j", "choose an action"),
    ("↓↓↓↓u⏎", "16/16"),
    ("2d16⏎5⏎", "Vesna dies"),
    ("x⏎1", "Vesna takes a scar"),
    ("3man⇥wo⏎", "Yar·Wolf"),
    ("d3⏎v←←⏎⏎⏎", "Yar is human again"),
    ("o☰5⏎c⏎", "arrives at Glushni"),
    ("1s☰6Pelt⇥⇥10⇥⇥ ⏎", "sells Pelt"),
    ("s☰5sup⇥11⏎", "carries 13: medium"),
    ("⎋", "Space: all actions"),
    ("b 5Miller⏎2b→→⏎⏎⏎", "forges a bond with Miller"),
    ("f15+10+5+0⏎", "3 picks each"),
    None,
    ("", "3 picks each"),
    ("f ⇤⏎", "Ratibor: regain 1 Fate"),
    ("eyynyynnynnynn⏎⏎m⏎", "level 2"),
    ("/recap⏎", "save as Markdown"),
    (" 1", "Saved as"),
]

TYPED = """
герой добавить Ратибор архетип=ратник удаль=2 припасы=6 серебро=21 опыт=9
герой добавить Весна архетип=ведьма разум=2 припасы=6 серебро=15
герой добавить Яр архетип=оборотень чутьё=1 припасы=1 серебро=6
герой добавить «Orc [boss] [/]» припасы=4
ушёл 4
путь вес дней=3 куда=Глушни 8 выбор=тихо
день
привал опасно
подъём
пришёл 4
день
привал опасно
дозор яр 7
враг добавить разбойник число=5
урон вес 5
урон р1 4
припасы рат -1
урон рат 5
отмена 15
урон вес 16
дыхание вес 5
исправить судьба
выбор удаль
облик яр волк
урон яр 3
расколдовать яр
враг очистить
подъём сон=никто
день
продать рат Шкура добыча цена=10
купить рат припасы число=11
персонаж добавить Мельник
завязать вес мельник
пир рат:15,вес:10,яр:5,4:0
"""
BY_TYPING = [
    ("", "Новая кампания"),
    (" 1Сага⏎", "Новый герой"),
    ("⎋", "d/в урон"),
    ("".join(f"Ж{line}⏎" for line in TYPED.strip().splitlines()), "у каждого 3 выбора"),
    None,
    ("", "у каждого 3 выбора"),
    ("Жвыбор рат судьба⏎Жотказ все⏎Жконец враг стремление=рат⏎Журовень рат разум⏎", "уровень 2"),
    (".летопись⏎", "сохранить в Markdown"),
    (" 1", "Сохранено в"),
]


def check_ending(shelf):
    (saved,) = shelf.campaigns()
    with Game(saved.name, read_only=True) as game:
        view = game.view()
    heroes = list(view["heroes"].values())
    assert [tuple(hero[field] for field in FIELDS) for hero in heroes] == ENDING
    assert (heroes[0]["stats"]["mind"], heroes[1]["stats"]["daring"]) == (1, -1)
    assert list(heroes[1]["bonds"].values()) == [1]
    assert (view["session"], view["camp"], view["journey"], view["foes"]) == (2, None, None, {})
    recap = (saved.folder / "recaps" / "game-1.md").read_text("utf-8")
    language = "ru" if "Сага" in recap else "en"
    assert recap == program("recap", saved.name, "--players", "--lang", language).stdout
    assert "Orc \\[boss\\] \\[/\\]" in recap


@pytest.mark.parametrize(
    ("steps", "size", "language"),
    [(BY_KEYS, LARGE, "en"), (BY_TYPING, SMALL, "ru")],
    ids=["keys and forms", "typed in Russian"],
)
def test_by_keyboard(shelf, steps, size, language):
    kill = steps.index(None)
    for sitting in (steps[:kill], steps[kill + 1 :]):
        with Terminal([*PROGRAM, "--lang", language], size) as terminal:
            for keys, shown in sitting:
                terminal.send(keystrokes(keys))
                terminal.wait_for(shown)
    check_ending(shelf)


async def clicks(gm, script):
    """`>` parts the steps. Each is something to click on the desk, unless it has a prefix.

    `party:Yar` names another pane, `"Yar` types a name, `#12` uses the keypad, and `!` commits.
    """
    for step in map(str.strip, script.split(">")):
        pane, _, text = step.rpartition(":")
        if step.startswith('"'):
            await gm.press(step[1:])
        elif step.startswith("#"):
            for char in step[1:]:
                await gm.click(f"(?<= ){char}(?= )", "desk", row=" ← ")
        elif step == "!":
            await gm.click("Enter (·|×2)", "desk")
        else:
            await gm.click(text, {"": "desk", "screen": None}.get(pane, pane))


async def test_by_mouse(shelf):
    new_hero = 'party:Party > "'
    async with running(ConsoleApp(shelf, Wording("en"))) as gm:
        for script in (
            'screen:A new campaign > "Saga > screen:do it > "Ratibor > Archetype > Warrior',
            "Daring > #2 > Supplies > #6 > Silver > #21 > XP > #9 > !",
            f"{new_hero}Vesna > Archetype > Witch > Mind > #2 > Supplies > #6 > Silver > #15 > !",
            f"{new_hero}Yar > Archetype > Shapeshifter",
            "Instinct > #1 > Supplies > #1 > Silver > #6 > !",
            f"{new_hero}{ORC} > Supplies > #4 > ! > party:Orc > Sheet > Away > !",
            'Travel > To > "Glushni > Days > #3 > Dice > #8 > ! > no unwanted > Day, no rest',
            "Camp > ! > ! > Sheet > Back > !",
            "Camp > ! > party:Yar > Set a watch > #7 > !",
            "foes:No foes > Bandit > How many > #5 > !",
            "party:Vesna > footer:damage > #5 > ! > foes:Bandit 1 > footer:damage > #4 > !",
            "supplies:Ratibor > #−1 > ! > party:Ratibor > footer:damage > #5 > !",
            "log:Log > screen:Vesna takes 5 > screen:take this back > !",
            "party:Vesna > footer:damage > #16 > ! > #5 > ! > Fate makes it 8 > ! > scar to Daring",
            "party:Yar > Sheet > Form > Wolf > ! > footer:damage > #3 > ! > Turn back > !",
            "foes:Foes > Clear the scene > ! > Camp > !",
            'supplies:Ratibor > Sell > What > "Pelt > Market price > #10 > Loot > !',
            "supplies:Ratibor > Buy > What > Supplies(?=.1 s) > How many > #11 > !",
            'Bonds > NPC > "Miller > ! > party:Vesna > Forge > !',
            "Feast > #15+10+5+0 > !",
        ):
            await clicks(gm, script)
    async with running(ConsoleApp(shelf, Wording("en"), Campaign(shelf, "Saga"))) as gm:
        await clicks(
            gm,
            r"\[ \] > Finish for all > End > A mighty foe > no(?= +level)",
        )
        await clicks(
            gm, "End the session > level up > to > Mind > ! > Recap > screen:save as Markdown"
        )
    check_ending(shelf)
