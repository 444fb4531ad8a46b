"""A card, beside the party: who or what it is, its texts, its links and its history."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from rich.cells import cell_len

from gm_console.engine.dossier import dossier
from gm_console.rules.core.characters import Hero, Npc
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.subjects import NotePage, Place, Subject
from gm_console.rules.notebook.writing import Hide, Reveal
from gm_console.rules.people.cast import Meet
from gm_console.rules.road.groups import common_place
from gm_console.text.cards import body_text, facts, kind_text, occasions, related
from gm_console.text.sentences import sentence
from gm_console.ui.context import Context
from gm_console.ui.drawing.markdown import markdown_lines
from gm_console.ui.drawing.spans import Line, Span, fit, joined, wrap
from gm_console.ui.forms.cells import CURSOR, Button, Cell, Label
from gm_console.ui.forms.layout import SPACE, Prose, Row, label, prose
from gm_console.ui.forms.page import Page
from gm_console.ui.panes.notes import note_line
from gm_console.ui.requests import AskApp, Click, Do, OpenCard, OpenForm, Request

_READING_SECONDS = 0.05
"""Of the history, for each frame."""
_MOST_RELATED, _MOST_OCCASIONS = 12, 200


class CardPage(Page):
    is_for_reading = watches_its_subject = True

    def __init__(self, context: Context, id: str) -> None:
        super().__init__(context)
        self._id = id
        self._made_for: object = None
        self._links: dict[str, Subject] = {}
        self._body: list[Row] = []

    def is_stale(self) -> bool:
        try:
            self.state.subject(self._id)
        except Refusal:
            return True
        return False

    def rows(self) -> Iterator[Row]:
        t, subject = self.t, self.state.subject(self._id)
        if self.is_loading or self._made_for != (self.state, self.width, t.language):
            self._make(subject)
        found = self._found
        hidden = [Span(t("ui.card.hidden"), "warn")] * found.hidden
        title = joined([Span(found.name, "accent bold"), Span(kind_text(t, found), "dim"), *hidden])
        buttons = [
            self.button(key, text, ask) for key, (text, ask) in self._actions(subject).items()
        ]
        rows: list[list[Cell]] = [[Label("", line=title)], [*buttons]]
        ways = [
            self._ways(key, own)
            for key, own in (related(found) | {"links": list(self._links.values())}).items()
            if own
        ]
        # Where height is short, they run together.
        yield from [*rows, *ways] if self.roomy else [list(chain(*rows)), list(chain(*ways))]
        yield from self._body

    def _ways(self, key: str, subjects: list[Subject]) -> list[Cell]:
        shown = subjects[:_MOST_RELATED]
        cells = [
            self.add(LinkCell(f"{key}-{each.id}", each.name, action=OpenCard(each.id)))
            for each in shown
        ]
        more = [label(f"+{len(subjects) - len(shown)}", "dim")] * (shown != subjects)
        return [label(f"{self.t(f'ui.card.{key}')}:", "dim"), *cells, *more]

    def _actions(self, subject: Subject) -> dict[str, tuple[str, Request]]:
        t, who = self.t, {"who": subject.id}
        has_draft = any(draft.id == subject.id for draft in self.context.drafts)
        asks: dict[str, Request] = {"draft" if has_draft else "write": AskApp("edit", subject.id)}
        if not isinstance(subject, Hero):
            is_unseen = self._found.hidden or getattr(subject, "lurking", False)
            command = (Reveal if is_unseen else Hide)(who=[subject.id])
            asks[command.verb] = Do([command], by="aside")
        if isinstance(subject, Place) and subject != common_place(self.state):
            asks["travel"] = OpenForm("journey", {"to": subject.name})
        if isinstance(subject, Place | NotePage):
            asks["rename"] = OpenForm("rename", who | {"name": subject.name}, returns=True)
        else:
            asks["set"] = OpenForm("set", who, returns=True)
        if isinstance(subject, Npc) and (subject.role, subject.status) == ("npc", "alive"):
            asks["fight"] = OpenForm("foe add", {"name": subject.name, "count": 1})
        if isinstance(subject, Npc):
            asks["meet"] = Do([Meet(who=[subject.id])], by="aside")
        return {key: (t(f"ui.card.do.{key}"), ask) for key, ask in asks.items()}

    def _make(self, subject: Subject) -> None:
        """Long text is laid out once for each state, not for each frame."""
        deeds, is_whole = self.context.deeds(_READING_SECONDS)
        self._made_for, self.is_loading = (self.state, self.width, self.t.language), not is_whole
        self._found, self._links = dossier(self.context.binder, subject, deeds), {}
        rows = [*self._facts(), *self._texts(), *self._notes(), *self._history()]
        self._body = [each for row in rows for each in self._wrapped(row)]

    def _wrapped(self, row: Prose) -> list[Prose]:
        return [row] if row is SPACE else list(map(Prose, wrap(row.line, self.width, row.indent)))

    def _facts(self) -> Iterator[Prose]:
        t, found = self.t, self._found
        yield from map(prose, found.notes)
        yield from [prose(body_text(t, found.body))] if found.body else []
        for key, text in facts(t, found, not self.is_loading).items():
            yield Prose([Span(f"{t(f'ui.card.{key}')}: ", "dim"), Span(text)], 2)
        if not found.has_all_texts:
            yield prose(t("refusals.text_missing", name=found.name), "bad")

    def _texts(self) -> Iterator[Prose]:
        t, found = self.t, self._found
        for key, text, tone in (("public", found.public, "good"), ("secret", found.secret, "warn")):
            # A file often begins with its own name as a heading.
            first, _, rest = text.partition("\n")
            text = (
                rest
                if first.startswith("#") and fold(first.lstrip("#")) == fold(found.name)
                else text
            )
            if lines := markdown_lines(text, self.width - 2, self._follow):
                yield SPACE
                yield prose(t(f"ui.card.{key}"), f"{tone} bold")
                yield from (
                    Prose([Span("│ " if key == "public" else "┃ ", tone), *line]) for line in lines
                )

    def _follow(self, target: str) -> Click | None:
        if not (subject := self.context.binder.resolve(target)):
            return None
        self._links[subject.id] = subject
        return OpenCard(subject.id)

    def _notes(self) -> Iterator[Prose]:
        if notes := self._found.named_in:
            yield from (SPACE, prose(self.t("ui.card.notes"), "cool bold"))
            yield from (Prose(note_line(self.t, note), 2) for note in notes)

    def _history(self) -> Iterator[Prose]:
        t, told = self.t, list(islice(occasions(self.t, self._found, sentence), _MOST_OCCASIONS))
        if told or self.is_loading:
            yield SPACE
            yield prose(t("ui.card.history"), "cool bold")
        for heading, lines in told:
            yield prose(heading, "dim")
            yield from (Prose([Span(f"  {line}")], 4) for line in lines)
        yield from [prose(t("ui.card.reading"), "dim")] * self.is_loading

    def key_hints(self) -> list[tuple[str, str]]:
        return [("↑↓", self.t("ui.key.scroll")), ("Enter", self.t("ui.key.enter"))]


@dataclass
class LinkCell(Button):
    def spans(self, focused: bool, room: int) -> Line:
        return [
            Span(
                fit(self.label, min(room, cell_len(self.label))),
                CURSOR if focused else "cool underline",
            )
        ]
