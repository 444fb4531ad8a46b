"""A card, beside the party: who or what it is, its texts, its links and its history."""

from collections.abc import Iterator
from itertools import chain, islice

from gm_console.engine.chronicle import Deed
from gm_console.engine.dossier import dossier
from gm_console.engine.links import bare_target
from gm_console.rules.combat.foes import AddFoe
from gm_console.rules.combat.staging import StartScene
from gm_console.rules.core.characters import Ally, Foe, Member, Npc
from gm_console.rules.core.names import fold
from gm_console.rules.core.state import GameState
from gm_console.rules.core.subjects import NotePage, Place, Subject
from gm_console.rules.files.prepared import PREPARED, Holdings
from gm_console.rules.heroes.sheet import Set
from gm_console.rules.improvising.draws import Draw
from gm_console.rules.notebook.notes import TellNote
from gm_console.rules.notebook.pictures import Display, SetPicture, on_display, picture_of
from gm_console.rules.notebook.writing import Hide, Reveal
from gm_console.rules.people.allies import AddAlly
from gm_console.rules.people.bonds import Relate
from gm_console.rules.people.cast import Meet, Rename
from gm_console.rules.road.groups import common_place
from gm_console.rules.road.journey import SetOut
from gm_console.rules.road.places import AddPlace
from gm_console.text.cards import body_text, facts, kind_text, occasions, related
from gm_console.text.sentences import sentence
from gm_console.ui.context import Context
from gm_console.ui.drawing.markdown import markdown_lines
from gm_console.ui.drawing.offers import Offer
from gm_console.ui.drawing.spans import Line, Span, joined, key_chip, wrap
from gm_console.ui.entries import Entries
from gm_console.ui.forms.cells import Button, Cell, Link
from gm_console.ui.forms.layout import SPACE, Prose, Ready, Row, inset, label, prose
from gm_console.ui.forms.page import Page
from gm_console.ui.panes.notes import note_line
from gm_console.ui.requests import AskApp, Click, Do, OpenForm, Request, open_card

_MOST_RELATED, _MOST_OCCASIONS = 12, 200


class CardPage(Page[Entries]):
    is_for_reading, takes_letters = True, False

    def __init__(self, context: Context, id: str) -> None:
        super().__init__(context)
        self._id = id

    def rows(self) -> Iterator[Row]:
        t, context, subject = self.t, self.context, self.state.subject(self._id)
        deeds, is_whole = context.deeds()
        # Long text is laid out once for each state, not for each frame.
        key = (CardPage, self._id, self.width, len(deeds), is_whole)
        body = context.remembered(
            key, lambda: _CardBody(context, subject, deeds, is_whole, self.width)
        )
        found = body.found
        heading = [Span(found.name, "accent bold"), Span(kind_text(t, found), "dim")]
        if found.hidden:
            heading.append(Span(t("ui.card.hidden"), "warn"))
        if picture_of(self.state, subject):
            heading.append(Span(t("ui.card.has_picture"), "dim"))
        actions = self._actions(subject, found.hidden).items()
        rows: list[list[Cell]] = [[inset(joined(heading))]]
        rows.append([Button(key, t(f"ui.card.do.{key}"), action=ask) for key, ask in actions])
        linked = related(found) | {"links": list(body.links.values())}
        ways = [self._ways(key, subjects) for key, subjects in linked.items() if subjects]
        if body.forms:
            links = (Link(("form", name), name, action=form) for name, form in body.forms.items())
            ways.append([label(f"{t('ui.card.prepared')}:", "dim"), *islice(links, _MOST_RELATED)])
        # Where height is short, they run together.
        yield from [*rows, *ways] if self.roomy else [list(chain(*rows)), list(chain(*ways))]
        yield Ready(body.lines)
        yield from (Ready([], offer) for offer in self._in_menu(subject))

    def _in_menu(self, subject: Subject) -> Iterator[Offer]:
        t = self.t
        if isinstance(subject, Place):
            yield Offer(t("ui.map.room"), OpenForm(AddPlace, {"in_": subject.name}, returns=True))
        if isinstance(subject, Npc | Foe | Ally):
            yield Offer(t("ui.card.tie"), OpenForm(Relate, {"who": subject.id}, returns=True))
        if isinstance(subject, Npc) and (subject.role, subject.status) == ("npc", "alive"):
            yield Offer(
                t("ui.ally.take", name=subject.name), OpenForm(AddAlly, {"name": subject.name})
            )
        if not self.context.phones:
            yield from (
                Offer(t(f"ui.card.do.{key}"), ask) for key, ask in self._showing(subject).items()
            )

    def _showing(self, subject: Subject) -> dict[str, Request]:
        is_shown = (shown := on_display(self.state)) and shown.id == subject.id
        display = Do([Display(who=None if is_shown else subject.id)], by="aside")
        picture = OpenForm(SetPicture, {"who": subject.id}, returns=True)
        return {"take_down" if is_shown else "display": display, "picture": picture}

    def _ways(self, key: str, subjects: list[Subject]) -> list[Cell]:
        cells = [
            label(f"{self.t(f'ui.card.{key}')}:", "dim"),
            *(
                Link((key, each.id), each.name, action=open_card(each.id))
                for each in subjects[:_MOST_RELATED]
            ),
        ]
        return (
            [*cells, label(f"+{len(rest)}", "dim")] if (rest := subjects[_MOST_RELATED:]) else cells
        )

    def _actions(self, subject: Subject, is_hidden: bool) -> dict[str, Request]:
        who = {"who": subject.id}
        has_draft = any(draft.id == subject.id for draft in self.context.drafts)
        asks: dict[str, Request] = {"draft" if has_draft else "write": AskApp("edit", subject.id)}
        if not isinstance(subject, Member):
            is_unseen = is_hidden or getattr(subject, "lurking", False)
            command = (Reveal if is_unseen else Hide)(who=[subject.id])
            asks[command.verb] = Do([command], by="aside")
        if isinstance(subject, Place) and subject != common_place(self.state):
            asks["travel"] = OpenForm(SetOut, {"to": subject.name})
        if isinstance(subject, Place | NotePage):
            asks["rename"] = OpenForm(Rename, who | {"name": subject.name}, returns=True)
        else:
            asks["set"] = OpenForm(Set, who, returns=True)
        if isinstance(subject, Npc) and (subject.role, subject.status) == ("npc", "alive"):
            asks["fight"] = OpenForm(AddFoe, {"name": subject.name, "count": 1})
        if isinstance(subject, Npc):
            asks["meet"] = Do([Meet(who=[subject.id])], by="aside")
        return asks | (self._showing(subject) if self.context.phones else {})

    def key_hints(self, cell: Cell | None) -> list[Line]:
        return [key_chip("↑↓", self.t("ui.key.scroll")), key_chip("Enter", self.t("ui.key.enter"))]


def _form_for(state: GameState, name: str) -> OpenForm | None:
    """A link may also lead to a note that was read as a scene, a table, a foe or a secret."""
    stems = ((each, bare_target(each.home)) for each in PREPARED.of(state))
    thing = next((each for each, stem in stems if fold(stem) == fold(name)), None)
    if not thing or Holdings(state).fields(thing.kind, thing.ref) is None:
        return None
    forms = {
        "scene": OpenForm(StartScene, {"name": thing.name}, returns=True),
        "table": OpenForm(Draw, {"table": thing.name}, returns=True),
        "foe": OpenForm(AddFoe, {"name": thing.name}, returns=True),
        "secret": OpenForm(TellNote, {"note": thing.ref}, returns=True),
    }
    return forms.get(thing.kind)


class _CardBody:
    """All that stands under a card's buttons."""

    def __init__(
        self, context: Context, subject: Subject, deeds: list[Deed], is_whole: bool, width: int
    ) -> None:
        self._t, self._binder, self._is_whole = context.t, context.binder, is_whole
        self.found = dossier(context.binder, subject, deeds)
        self.links: dict[str, Subject] = {}
        self.forms: dict[str, OpenForm] = {}
        rows = [*self._facts(), *self._texts(width), *self._notes(), *self._history()]
        self.lines = [line for row in rows for line in wrap(row.line, width, row.indent)]

    def _facts(self) -> Iterator[Prose]:
        t, found = self._t, self.found
        yield from map(prose, found.notes)
        yield from [prose(body_text(t, found.body))] if found.body else []
        for key, text in facts(t, found, self._is_whole).items():
            yield Prose([Span(f"{t(f'ui.card.{key}')}: ", "dim"), Span(text)], 2)
        if not found.has_all_texts:
            yield prose(t("refusals.text_missing", name=found.name), "bad")

    def _texts(self, width: int) -> Iterator[Prose]:
        found = self.found
        for key, text, bar in (
            ("public", found.public, Span("│ ", "good")),
            ("secret", found.secret, Span("┃ ", "warn")),
        ):
            first, _, rest = text.partition("\n")
            if first.startswith("#") and fold(first.lstrip("#")) == fold(found.name):
                text = rest  # A file often begins with its own name as a heading.
            if lines := markdown_lines(text, width - 2, self._follow):
                yield from (SPACE, prose(self._t(f"ui.card.{key}"), f"{bar.tone} bold"))
                yield from (Prose([bar, *line]) for line in lines)

    def _follow(self, target: str) -> Click | None:
        if not (subject := self._binder.resolve(target)):
            if form := _form_for(self._binder.state, name := bare_target(target)):
                self.forms[name] = form
            return form
        self.links[subject.id] = subject
        return open_card(subject.id)

    def _notes(self) -> Iterator[Prose]:
        if notes := self.found.named_in:
            yield from (SPACE, prose(self._t("ui.card.notes"), "cool bold"))
            yield from (Prose(note_line(self._t, note), 2) for note in notes)

    def _history(self) -> Iterator[Prose]:
        t, told = self._t, list(islice(occasions(self._t, self.found, sentence), _MOST_OCCASIONS))
        if told or not self._is_whole:
            yield from (SPACE, prose(t("ui.card.history"), "cool bold"))
        for heading, lines in told:
            yield prose(heading, "dim")
            yield from (Prose([Span(f"  {line}")], 4) for line in lines)
        if not self._is_whole:
            yield prose(t("ui.card.reading"), "dim")
