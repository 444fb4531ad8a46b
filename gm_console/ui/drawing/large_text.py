"""Latin and Russian capitals three lines high, to be read across a room."""

import unicodedata

HEIGHT = 3

# The characters that look so, then five rows of dots.
_SHAPES = """
AА .#. #.# ### #.# #.#
BВ ##. #.# ##. #.# ##.
CС .## #.. #.. #.. .##
D ##. #.# #.# #.# ##.
EЕ ### #.. ##. #.. ###
F ### #.. ##. #.. #..
G .### #... #.## #..# .###
HН #.# #.# ### #.# #.#
I ### .#. .#. .#. ###
J ..# ..# ..# #.# .#.
KК #..# #.#. ##.. #.#. #..#
L #.. #.. #.. #.. ###
MМ #...# ##.## #.#.# #...# #...#
N #..# ##.# #.## #..# #..#
OО .##. #..# #..# #..# .##.
PР ##. #.# ##. #.. #..
Q .##. #..# #..# #.#. .#.#
R ##. #.# ##. #.# #.#
S .## #.. .#. ..# ##.
TТ ### .#. .#. .#. .#.
U #.# #.# #.# #.# ###
V #...# #...# .#.#. .#.#. ..#..
W #...# #...# #.#.# ##.## #...#
XХ #.# #.# .#. #.# #.#
Y #.# #.# .#. .#. .#.
Z ### ..# .#. #.. ###
Б ### #.. ##. #.# ##.
Г ### #.. #.. #.. #..
Д ..##. .#.#. .#.#. ##### #...#
Ж #.#.# #.#.# .###. #.#.# #.#.#
З ##. ..# .#. ..# ##.
И #..# #..# #.## ##.# #..#
Й .##. #..# #.## ##.# #..#
Л ..## .#.# .#.# .#.# #..#
П ### #.# #.# #.# #.#
У #.# #.# .## ..# ##.
Ф .###. #.#.# #.#.# .###. ..#..
Ц #.#. #.#. #.#. #### ...#
Ч #.# #.# .## ..# ..#
Ш #.#.# #.#.# #.#.# #.#.# #####
Щ #.#.#. #.#.#. #.#.#. ###### .....#
Ъ ##.. .#.. .##. .#.# .##.
Ы #...# #...# ##..# #.#.# ##..#
Ь #.. #.. ##. #.# ##.
Э ##. ..# .## ..# ##.
Ю #..#. #.#.# ###.# #.#.# #..#.
Я .## #.# .## #.# #.#
0 ### #.# #.# #.# ###
1 .#. ##. .#. .#. ###
2 ### ..# ### #.. ###
3 ### ..# .## ..# ###
4 #.# #.# ### ..# ..#
5 ### #.. ### ..# ###
6 ### #.. ### #.# ###
7 ### ..# ..# .#. .#.
8 ### #.# ### #.# ###
9 ### #.# ### ..# ###
- .. .. ## .. ..
'’ # # . . .
"""
_GLYPHS = {
    char: rows for chars, *rows in map(str.split, _SHAPES.strip().splitlines()) for char in chars
} | {" ": ["."] * 5}
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


def large(text: str) -> list[str] | None:
    """Its lines, or `None` if it has a character with no shape. Accents are left off."""
    chars = (c if c in _GLYPHS else unicodedata.normalize("NFD", c)[0] for c in text.upper())
    try:
        glyphs = [_GLYPHS[char] for char in chars]
    except KeyError:
        return None
    rows = [".".join(glyph[y] for glyph in glyphs) for y in range(5)]
    rows.append("." * len(rows[0]))
    return [
        "".join(_HALVES[top + bottom] for top, bottom in zip(*rows[y : y + 2], strict=True))
        for y in range(0, 2 * HEIGHT, 2)
    ]
