"""The benchmark's medians, set against their targets as Markdown tables."""

from itertools import product
from statistics import median

from scripts.campaigns import (
    ALLIES,
    CARDS,
    HUB_ROADS,
    NAMESAKES,
    NPCS,
    PLACES,
    ROADS,
    ROWS,
    SESSIONS,
    SHORT,
    WEB_PLACES,
)

PHONES = 12
TITLES = {
    "start": "Start to a drawn party, ms",
    "typed": "Enter to new HP, typed, ms",
    "keys": "Enter to new HP, by keys, ms",
    "keystroke": "A keystroke in the command line, ms",
    "bonds": "A key on the Bonds tab, ms",
    "hit by bonds": "Enter to new HP with the Bonds tab open, ms",
    "page": "A page opens for the first time, ms",
    "way": "A keystroke that finds a way from a new start, ms",
    "goal": "A keystroke that names a goal in the travel form, ms",
    "search": "A keystroke in search, through all the texts, ms",
    "memory": "Peak memory, MB",
    "disk": "Disk, MB",
    "import": "Memory to import its export, MB",
    "take back": "`undo 1`, a note of the first game, s",
    "long draw": "Enter to a table's result, ms",
    "map": "The map opens, ms",
    "map closed": "The map closes, ms",
    "tonight": "Tonight opens, ms",
    "chronicle": "The chronicle, s",
    "notes": "Reading a folder, s",
}
TIMES_FLOOR = {"start": 2.5, "typed": 2.2, "keys": 2.2, "memory": 2.0}
LONG_TIMES_SHORT = 1.25
CROWD_TIMES_SHORT = {"start": 1.5, "typed": 1.5, "keys": 1.5, "keystroke": 1.5, "bonds": 2.0}
CROWD_TIMES_SHORT["hit by bonds"] = 1.5
CROWD_AT_MOST = {"disk": 25, "import": 300, "take back": 5.9}
WAY_ADDS_HITS = 0.5
CARDS_TIMES_SHORT, SEARCH_TIMES_HIT = 1.5, 3
PHONES_TIMES_NONE = LONG_TABLE_TIMES_SHORT = ALLIES_TIMES_NONE = 1.25
PAGE_TIMES_FLOOR = 15
CHRONICLE_SECONDS, TIMES_A_TENTH = 10, 12


class Report:
    def __init__(self, medians: dict[str, dict[str, float]], actions: int) -> None:
        self._medians, self._actions = medians, actions
        self.missed: list[str] = []

    def print(self) -> None:
        for rows in (self._against_the_floor(), self._large_cast(), self._large_things()):
            print()
            for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]):
                print(f"| {' | '.join(row)} |")
        missed = "; ".join(self.missed)
        print(f"\nOver the target: {missed}" if missed else "\nEvery target is met.")

    def _held(self, title: str, figure: float, target: float) -> str:
        self.missed += [title] * (figure > target)
        return f"{figure:.2f}"

    def _against_the_floor(self) -> list[list[str]]:
        floor, short, long = (self._medians[name] for name in ("floor", "short", "long"))
        longest = f"{self._actions:,} actions"
        rows = [["Median", "Floor", f"{SHORT} actions", "× floor", "Target", longest, f"× {SHORT}"]]
        for what, target in TIMES_FLOOR.items():
            title, figures = TITLES[what], [f"{each[what]:.1f}" for each in (floor, short, long)]
            ratio = self._held(title, short[what] / floor[what], target)
            growth = self._held(f"{title}, {longest}", long[what] / short[what], LONG_TIMES_SHORT)
            rows.append([title, *figures[:2], ratio, str(target), figures[2], growth])
        few, many = short["disk"] * 1e6 / SHORT, long["disk"] * 1e6 / self._actions
        disk = ["Disk an action, bytes", "", f"{few:.0f}", "", "", f"{many:.0f}"]
        return [*rows, [*disk, f"{many / few:.2f}"]]

    def _large_cast(self) -> list[list[str]]:
        short, casts = self._medians["short"], [self._medians[each] for each in ("world", "crowd")]
        rows = [["Median", f"{NPCS} NPCs", f"{10 * NPCS:,} NPCs", "Target"]]
        for what, target in (CROWD_TIMES_SHORT | CROWD_AT_MOST).items():
            title, is_ratio = TITLES[what], what in CROWD_TIMES_SHORT
            figures = [
                f"{each[what]:.1f} ({self._held(title, each[what] / short[what], target)})"
                if is_ratio
                else self._held(title, each[what], target)
                for each in casts
            ]
            rows.append([title, *figures, f"({target})" if is_ratio else str(target)])
        return rows

    def _large_things(self) -> list[list[str]]:
        names = ("short", "atlas", "cards", "phones")
        short, atlas, cards, phones = (self._medians[name] for name in names)
        rows = [["With", "Median", "Figure", "Against", "Ratio", "Target"]]

        def add(
            case: str, what: str, figure: float, base: float, ratio: float, most: float
        ) -> None:
            held = self._held(f"{TITLES[what]}, {case}", ratio, most)
            rows.append([case, TITLES[what], f"{figure:.1f}", f"{base:.1f}", held, str(most)])

        def compare(case: str, what: str, figure: float, base: float, most: float) -> None:
            add(case, what, figure, base, figure / base, most)

        for what, plain in (("way", "no way"), ("goal", "no goal")):
            hits = (atlas[what] - atlas[plain]) / atlas["typed"]
            case = f"{PLACES:,} places, {ROADS:,} roads"
            add(case, what, atlas[what], atlas[plain], hits, WAY_ADDS_HITS)
        for what in TIMES_FLOOR:
            compare(f"{CARDS:,} cards", what, cards[what], short[what], CARDS_TIMES_SHORT)
        compare(f"{CARDS:,} cards", "search", cards["search"], cards["typed"], SEARCH_TIMES_HIT)
        draws = atlas["long draw"], atlas["short draw"]
        compare(f"{ROWS:,} rows", "long draw", *draws, LONG_TABLE_TIMES_SHORT)
        for what in ("typed", "keys"):
            compare(f"{PHONES} phones", what, phones[what], short[what], PHONES_TIMES_NONE)
            hit = self._medians["allies"][what]
            compare(f"{ALLIES} heroes, {ALLIES} allies", what, hit, short[what], ALLIES_TIMES_NONE)
        maps = {"hub": f"A town of {HUB_ROADS} roads", "web": f"A web of {WEB_PLACES} places"}
        for (name, case), what in product(maps.items(), ("map", "map closed")):
            figure, floor = self._medians[name][what], self._medians["floor"]["typed"]
            compare(case, what, figure, floor, PAGE_TIMES_FLOOR)
        pages = {k: ms for k, ms in self._medians["crowd"].items() if k.startswith("page ")}
        slowest, *rest = sorted(pages, key=pages.__getitem__, reverse=True)
        shown = [slowest, *(page for page in rest if pages[page] > PAGE_TIMES_FLOOR * floor)]
        pages[middle := f"the median of {len(pages)} pages"] = median(pages.values())
        for page in (*shown, middle):
            compare(f"{10 * NPCS:,} NPCs, {page}", "page", pages[page], floor, PAGE_TIMES_FLOOR)
        world, case = self._medians["world"], f"{SESSIONS} games"
        compare(case, "tonight", world["tonight"], floor, PAGE_TIMES_FLOOR)
        whole, tenth = world["chronicle of world"], world["chronicle of tenth"]
        compare(case, "chronicle", whole, CHRONICLE_SECONDS, 1)
        compare(f"{case} against {SESSIONS // 10}", "chronicle", whole, tenth, TIMES_A_TENTH)
        whole, tenth = short[f"{NAMESAKES} files"], short[f"{NAMESAKES // 10} files"]
        case = f"{NAMESAKES:,} files of one name against {NAMESAKES // 10}"
        compare(case, "notes", whole, tenth, TIMES_A_TENTH)
        return rows
