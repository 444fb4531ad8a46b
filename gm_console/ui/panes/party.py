"""The party: each hero's row, and under it what must not be forgotten about them."""

from gm_console.rules.core.characters import Ally, Hero
from gm_console.rules.core.spotlight import longest_idle
from gm_console.rules.road.groups import by_group, groups
from gm_console.text.party import conditions, counters, group_text
from gm_console.ui.context import Context
from gm_console.ui.drawing.spans import Line, Span, clickable, flow, joined, width_of
from gm_console.ui.panes.allies import ally_lines
from gm_console.ui.panes.pane import Pane
from gm_console.ui.panes.party_grid import party_grid
from gm_console.ui.requests import Choose

_INDENT = 4
_FEW_ROWS = 8


class PartyPane(Pane):
    title_key = "ui.pane.party"
    action = "add_hero"

    alone = False
    """Whether the screen is too small for the Injuries and Supplies panes beside it."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._header: list[Line] = []
        self._blocks: list[tuple[Hero, list[Line]]] = []
        self._fallen: Line = []
        self._allies: dict[str, int] = {}
        """How many lines each hero's allies take."""
        self._headings: dict[str, Line] = {}
        """In a split party, what stands over each group, by the id of its first hero."""

    def prepare(self, width: int, in_full: bool = True) -> int:
        """Lay the table out, with or without counters, and return the height for all of it."""
        context, t = self.context, self.context.t
        heroes, selected = context.state.heroes, context.selected
        self._blocks, self._fallen, self._headings, self._allies = [], [], {}, {}
        if not heroes:
            self._header = self.empty("party", width)
            return 2
        # The others keep their numbers, which fingers and scripts have learnt.
        followed = {ally.keeper for ally in context.state.allies}
        seated = {
            seat: hero
            for seat, hero in enumerate(heroes, 1)
            if hero.status != "dead" or hero is selected or hero.id in followed
        }
        seated = seated or {1: heroes[0]}
        table, rests = party_grid(
            t,
            context.state.settings,
            seated,
            selected.id if selected else None,
            width,
            self.alone,
            longest_idle(context.state),
        )
        self._header = table[:1]
        self._blocks = [
            (h, self._block(h, row, rest if in_full else None, width))
            for h, row, rest in zip(seated.values(), table[1:], rests, strict=True)
        ]
        self._group()
        if dead := [
            Span(h.name, "dim", Choose(h.id)) for n, h in enumerate(heroes, 1) if n not in seated
        ]:
            self._fallen = [
                Span(f"{' ' * (_INDENT - 1)}{t('ui.party.dead')} ", "dim"),
                *joined(dead, ", "),
            ]
        rows = sum(len(block) for _, block in self._blocks)
        return 1 + rows + len(self._headings) + bool(self._fallen)

    def _group(self) -> None:
        t, state = self.context.t, self.context.state
        if not (party := groups(state))[1:]:
            return
        order = [hero.id for hero in by_group(state)]
        self._blocks.sort(key=lambda block: order.index(block[0].id))
        for group in party:
            camp = next(filter(None, map(state.camp_of, group.ids)), None)
            facts = [group_text(t, group), *([t("ui.where.camp", at=camp.at)] if camp else [])]
            line = [Span(" " * (_INDENT - 1)), *joined(Span(fact, "cool") for fact in facts)]
            self._headings[group.ids[0]] = clickable(line, self.context.request("map"))
        if out := next((hero for hero, _ in self._blocks if not hero.active), None):
            self._headings[out.id] = [Span(" " * (_INDENT - 1) + t("ui.where.out"), "dim")]

    @property
    def least_height(self) -> int:
        """The heading, each hero's row, and the line that says who is dying."""
        rows = sum(self._least(hero, block) for hero, block in self._blocks)
        return 1 + max(1, rows) + len(self._headings)

    def _least(self, hero: Hero, block: list[Line]) -> int:
        """On a small screen, many allies' lines give way, unless one of them is selected."""
        allies, selected = self._allies.get(hero.id, 0), self.context.selected
        is_crowded = self.alone and len(self._blocks) + sum(self._allies.values()) > _FEW_ROWS
        if allies and (
            not is_crowded or (isinstance(selected, Ally) and selected.keeper == hero.id)
        ):
            return min(len(block), 1 + allies + (hero.status != "alive"))
        return 1 if hero.status == "alive" else min(len(block), 2)

    def lines(self, width: int, height: int) -> list[Line]:
        body: list[Line] = []
        follow = None
        spare = max(0, height - self.least_height)
        for hero, block in self._blocks:
            body += [self._headings[hero.id]] if hero.id in self._headings else []
            least = self._least(hero, block)
            row, *below = block[: least + spare]
            spare -= len(below) + 1 - least
            if block[1:] and not below:
                # With no line to spare, a mark says that the sheet has more to tell.
                row = [self._folded(hero, row[0], len(block) - 1), *row[1:]]
            if allies := self._allies.get(hero.id, 0) if hero.status == "alive" else 0:
                below = below[allies:] + below[:allies]  # Conditions stand next to their hero.
            selected = self.context.selected
            is_selected = hero is selected or getattr(selected, "keeper", None) == hero.id
            if is_selected:
                follow = len(body) + (0 if hero is selected else len(below))
                self.top = self.top if hero is selected else min(self.top, len(body))
            body += [clickable(line, Choose(hero.id)) for line in (row, *below)]
        body += [self._fallen] if self._fallen and spare else []
        return [*self._header, *self.window(body, height - 1, follow)]

    def _folded(self, hero: Hero, seat: Span, hidden: int) -> Span:
        """`+` if only allies in good order are out of sight, and otherwise `!`."""
        own = (ally for ally in self.context.state.allies if ally.keeper == hero.id)
        is_calm = hidden == self._allies.get(hero.id) and all(
            ally.hp == ally.max_hp and not ally.is_long_unpaid for ally in own
        )
        sign, tone = ("+", "cool") if is_calm else ("!", "warn bold")
        return Span(seat.text[:-1] + sign, tone)

    def _block(self, hero: Hero, row: Line, rest: list[Span] | None, width: int) -> list[Line]:
        """Conditions stand at the end of the row if they fit there, and otherwise below it."""
        flags = [Span(*flag) for flag in conditions(self.context.t, self.context.state, hero)]
        if rest is not None:
            flags += [*rest, *(Span(counter, "dim") for counter in counters(self.context.t, hero))]
        line = joined(flags)
        allies = self._ally_lines(hero, width)
        if width_of(row + line) + 2 <= width or not line:
            return [[*row, Span("  "), *line] if line else row, *allies]
        clauses = flow(([flag] for flag in flags), width - _INDENT)
        below = [[Span(" " * _INDENT), *clause] for clause in clauses]
        return [row, *allies, *below] if hero.status == "alive" else [row, *below, *allies]

    def _ally_lines(self, hero: Hero, width: int) -> list[Line]:
        context = self.context
        if not context.state.allies:
            return []
        selected = context.selected.id if isinstance(context.selected, Ally) else None
        lines = ally_lines(context, hero.id, selected, width - _INDENT + 1)
        self._allies[hero.id] = len(lines)
        return [[Span(" " * (_INDENT - 1)), *line] for line in lines]
