"""How much the console accepts. These guard the program; they are not rules of the game."""

LINE = 2_000
NAME = 60
NUMBER = 1_000_000
DECIMALS = 3
DICE = 100
SIDES = 1_000
HEROES = 24
FOES_AT_ONCE = 100
DAYS = 365
CLOCK = 24
FILE_MEGABYTES = 5
IMPORT_MEGABYTES = 500
KEY_PARTS = 30
