"""Writing a card: what players may know, and what is secret."""

import re
from collections.abc import Callable, Iterable
from itertools import chain, count, islice
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widget import Widget
from textual.widgets import TextArea

from gm_console.engine.links import Binder
from gm_console.language.people import loosely
from gm_console.rules.core.cards import Card, CardPart, Passage, card_of
from gm_console.rules.core.fields import ANYONE, THINGS
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.subjects import Subject
from gm_console.rules.files.clerk import Filed
from gm_console.rules.files.filing import FileNotes
from gm_console.rules.notebook.story import Retell, retelling
from gm_console.rules.notebook.writing import EditCard
from gm_console.storage.drafts import Draft, Drafts
from gm_console.text.sentences import explain
from gm_console.ui.context import Context
from gm_console.ui.drawing.offers import Offer
from gm_console.ui.drawing.spans import fit
from gm_console.ui.keyboard import Key
from gm_console.ui.keymap import SAVE
from gm_console.ui.requests import Do, Perform
from gm_console.ui.screens.window import Window, WindowKey

_OPEN_LINK = re.compile(r"\[\[([^\[\]|#]{0,60})$")
_MOST_NAMES = 8
RECAP_DRAFT = "recap "
"""With a game session's number, the id of the draft of its recap."""


class LinkingArea(TextArea):
    """After `[[` it offers the names of cards."""

    def __init__(self, text: str, id: str, names: Callable[[str], list[str]]) -> None:
        self._names = names
        super().__init__(text, id=id, highlight_cursor_line=False)
        self.cursor_blink = False

    def _typed_link(self) -> str | None:
        row, column = self.cursor_location
        line = self.document.get_line(row)
        found = _OPEN_LINK.search(line[max(0, column - 62) : column])
        return found[1] if found and not re.match(r"[^\[\]]*\]\]", line[column:]) else None

    def offered(self) -> list[str]:
        return [] if (typed := self._typed_link()) is None else self._names(typed)

    def update_suggestion(self) -> None:
        typed = self._typed_link() or ""
        begun = [name for name in self.offered() if fold(name).startswith(fold(typed))]
        self.suggestion = f"{begun[0][len(typed) :]}]]" if begun else ""

    def complete(self) -> bool:
        if not (names := self.offered()):
            return False
        (row, column), typed = self.cursor_location, self._typed_link() or ""
        # A declined name stays as the words to show.
        shown = "" if f" {fold(typed)}" in f" {fold(names[0])}" else f"|{typed}"
        self.replace(
            f"{names[0]}{shown}]]",
            (row, column - len(typed)),
            (row, column),
            maintain_selection_offset=False,
        )
        return True


def _begun_from(binder: Binder, card: Card, part: CardPart, draft: Draft | None) -> list[str]:
    """The keys of the passages that the editor's text stands for. The others must outlast it."""
    passages: list[Passage] = getattr(card, part)
    if not draft or part not in draft.texts:
        return [each.key for each in passages]
    held = [each.key for each in passages if binder.text([each]) in draft.texts[part]]
    return draft.replaces.get(part, held)


class CardEditor(Window):
    DEFAULT_CSS = """
    CardEditor TextArea, CardEditor TextArea:focus {
        height: 1fr; padding: 0 1; background: $background; border-title-style: bold;
    }
    CardEditor #public { border: round $success; }
    CardEditor #secret { border: round $warning; }
    CardEditor #public:focus { border: heavy $success; }
    CardEditor #secret:focus { border: heavy $warning; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab", "tab", priority=True)]
    AUTO_FOCUS = ""
    first_part: CardPart = "secret"

    def __init__(self, context: Context, drafts: Drafts, perform: Perform, id: str) -> None:
        """Raises a `Refusal` if some of the card's text cannot be read, lest that be replaced."""
        self._game, self._drafts, self._perform, self._subject_id = context, drafts, perform, id
        draft = next((each for each in drafts.all() if each.id == id), None)
        self._saved: dict[CardPart, str] = {"public": "", "secret": ""}
        self._replaces: dict[CardPart, list[str]] = {}
        try:
            self._subject: Subject | None = context.state.subject(id)
        except Refusal:
            self._subject, self._name_shown = None, self._without_a_card(draft)
        else:
            card, self._name_shown = card_of(context.state, self._subject), self._subject.name
            if not context.binder.has_all(card):
                raise Refusal("text_missing", name=self._subject.name)
            self._saved = {part: context.binder.text(getattr(card, part)) for part in self._saved}
            self._replaces = {
                part: _begun_from(context.binder, card, part, draft) for part in self._saved
            }
        super().__init__(context.t, self._name_shown)
        texts = self._saved | (draft.texts if draft else {})
        self._areas = {part: LinkingArea(text, part, self._names) for part, text in texts.items()}
        self._draft = draft

    def _without_a_card(self, draft: Draft | None) -> str:
        """Its card was removed or undone. Returns the name of the page that the draft becomes."""
        if not draft:
            raise Refusal("gone")
        return draft.name

    def _names(self, typed: str) -> list[str]:
        state = self._game.state
        fighters = (one for one in state.fighters if fold(one.name).startswith(fold(typed)))
        listed = (each.beginning(typed) for each in (state.npcs, state.places, state.pages))
        found: Iterable[Subject] = chain(*listed, fighters)
        found = list(islice(found, _MOST_NAMES)) or loosely(state, (*ANYONE, *THINGS), typed)
        return list(dict.fromkeys(each.name for each in found))[:_MOST_NAMES]

    def body(self) -> Iterable[Widget]:
        for part, area in self._areas.items():
            area.border_title = Content(self.t(f"ui.card.{part}"))
            yield area

    def keys(self) -> list[WindowKey]:
        t = self.t
        return [
            WindowKey(self.keymap.shown(t, SAVE), t("ui.editor.save"), self._save),
            WindowKey("Tab", t("ui.editor.other"), self.action_tab),
        ]

    def offers(self) -> list[Offer]:
        actions = {"link": self._begin_link, "discard": self._discard}
        return [Offer(self.t(f"ui.editor.{name}"), click) for name, click in actions.items()]

    def press(self, key: Key) -> bool:
        if is_saving := self.keymap.means(key, SAVE):
            self._save()
        return is_saving or super().press(key)

    def on_mount(self) -> None:
        for area in self._areas.values():
            area.move_cursor(area.document.end)
        area = self._areas[self._draft.part if self._draft else self.first_part]
        self.set_focus(area)
        if self._draft:
            area.move_cursor(area.clamp_visitable(self._draft.cursor))
        self._remark(self.t("ui.editor.resumed") if self._draft else "")

    def _changed(self) -> dict[CardPart, str]:
        texts = {part: area.text.strip() for part, area in self._areas.items()}
        return {part: text for part, text in texts.items() if text != self._saved[part].strip()}

    def on_text_area_changed(self, event: TextArea.Changed) -> None:
        part = next(part for part, area in self._areas.items() if area is event.text_area)
        try:
            if changed := self._changed():
                self._drafts.keep(
                    Draft(
                        id=self._subject_id,
                        name=self._name_shown,
                        texts={each: self._areas[each].text for each in changed},
                        replaces=self._replaces,
                        part=part,
                        cursor=event.text_area.cursor_location,
                    )
                )
            else:
                self._drafts.drop(self._subject_id)
        except Refusal as refusal:
            self.say(explain(self.t, refusal), "bad")
            return
        names = self.focused.offered() if isinstance(self.focused, LinkingArea) else []
        self._remark(f"Tab: {'  '.join(names)}" if names else "")

    def _remark(self, text: str) -> None:
        """The line is always there, so that the text does not jump."""
        self.say(fit(text, self.frame_width() - 4), "cool")

    def action_tab(self) -> None:
        if not (isinstance(self.focused, LinkingArea) and self.focused.complete()):
            self.focus_next()

    def _begin_link(self) -> None:
        """The Russian layout has no square brackets."""
        if isinstance(self.focused, LinkingArea):
            self.focused.insert("[[")

    def _discard(self) -> None:
        """As an edit, so that the text field's own undo brings it back."""
        for part, area in self._areas.items():
            area.replace(self._saved[part], (0, 0), area.document.end)

    def action_close(self) -> None:
        """The draft is on disk already, and the card is as it was."""
        self._game.forget()
        super().action_close()

    def _save(self) -> None:
        if not (changed := self._changed()):
            self._finish(None)
        elif self._subject:
            self._perform(
                Do(
                    [EditCard.of(self._subject.id, changed, self._replaces)],
                    by="aside",
                    then=self._finish,
                )
            )
        else:
            self._save_as_page(changed)

    def _save_as_page(self, changed: dict[CardPart, str]) -> None:
        state = self._game.state
        names = chain([self._name_shown], (f"{self._name_shown[:50]} ({n})" for n in count(2)))
        name = next(name for name in names if not state.card_named(name))
        public, secret = changed.get("public", ""), changed.get("secret", "")
        page = Filed(
            name=name,
            kinds=["page"],
            texts={"public": Passage.of(public), "secret": Passage.of(secret)},
        )
        self._perform(
            Do(
                [FileNotes(file="", filed=[page], texts=[public, secret])],
                by="aside",
                then=self._finish,
            )
        )

    def _finish(self, refusal: Refusal | None) -> None:
        if refusal:
            self.say(explain(self.t, refusal), "bad")
            return
        self._drafts.drop(self._subject_id)
        self.action_close()


class RecapEditor(CardEditor):
    """It starts from the console's recap, and makes a page only once that is changed."""

    first_part = "public"

    def __init__(
        self, context: Context, drafts: Drafts, perform: Perform, session: int, text: str
    ) -> None:
        self._session, self._start = session, text
        own = retelling(context.state, session)
        super().__init__(context, drafts, perform, own[0].id if own else f"{RECAP_DRAFT}{session}")

    def _without_a_card(self, draft: Draft | None) -> str:
        self._saved["public"] = self._start
        return self._game.t("recap.page", session=self._session)

    def _save_as_page(self, changed: dict[CardPart, str]) -> None:
        texts = {"public": self._start, **changed}
        parts = {part: Passage.of(text) for part, text in texts.items()}
        command = Retell(number=self._session, text="", parts=parts, texts=list(texts.values()))
        self._perform(Do([command], by="aside", then=self._finish))
