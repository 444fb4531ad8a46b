from itertools import product

import pytest

from gm_console.rules.core.formula import Formula
from gm_console.rules.core.refusal import Refusal


class Loaded:
    """A cup that shows the faces that it is given."""

    def __init__(self, faces):
        self.faces = list(faces)

    def roll(self, purpose, dice):
        shown = [self.faces.pop(0) for _ in range(dice.number)]
        assert max(shown) <= dice.sides
        return shown


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("d8+d4", [7, 2], 9),
        ("2d6-d4+1", [3, 4, 2], 6),
        ("b[2d8]+1", [3, 7], 8),
        ("w[2d6]", [5, 2], 2),
        ("2d8kh1", [8, 1], 8),
        ("2d6kl1", [6, 4], 4),
        ("4d6kh3", [1, 6, 3, 5], 14),
        ("2к6х10", [2, 5], 70),
        ("d%", [100], 100),
        ("d66", [4, 1], 41),
    ],
)
def test_what_dice_come_to(text, faces, total):
    cup, formula = Loaded(faces), Formula.parse(text)
    assert (formula.roll(cup, "damage")[1], cup.faces) == (total, [])
    assert Formula.parse(str(formula)) == formula


def test_d66_is_tens_and_units():
    pairs = product(range(1, 7), repeat=2)
    totals = {Formula.parse("d66").roll(Loaded(pair), "dice")[1] for pair in pairs}
    assert totals == {n for n in range(11, 67) if 1 <= n % 10 <= 6}


@pytest.mark.parametrize("text", ["", "d", "d0", "0d6", "2d6kh3", "b[2d6", "d6+", "5+3", "d6x0"])
def test_what_is_not_dice(text):
    with pytest.raises(Refusal, match="bad_dice"):
        Formula.parse(text)


def test_dice_stand_for_a_count_and_a_foes_hp(table):
    table.do("foe add Rat count=d4+1 hp=2d6+20")
    foes = table["foes"]
    assert 2 <= len(foes) <= 5
    assert all(22 <= foe["hp"] <= 32 for foe in foes.values())
    table.do("undo; redo")
    table.reopen()
    assert table["foes"] == foes
