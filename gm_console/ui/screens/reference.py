"""The rules at hand: every move, searchable in both languages, with our rulings marked."""

from collections.abc import Iterable
from functools import partial

from textual.containers import Horizontal, VerticalScroll
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static

from gm_console.language.spellings import spellings
from gm_console.language.usage import usage
from gm_console.rules.core.content import Content, CustomMove, entry_named, in_language
from gm_console.rules.core.house import HOUSE
from gm_console.rules.core.names import fold
from gm_console.rules.house.moves import SetMove
from gm_console.rules.moves import MOVES, Move
from gm_console.text.catalogue import LANGUAGES, Wording, entries
from gm_console.text.house import options_of, questions_of, wording_of
from gm_console.text.sentences import RANGES
from gm_console.ui.context import Context
from gm_console.ui.drawing.offers import Offer
from gm_console.ui.drawing.playbook import move_line
from gm_console.ui.drawing.spans import Line, Span
from gm_console.ui.pages.actions.playbook import editing
from gm_console.ui.requests import OpenForm, Perform
from gm_console.ui.screens.window import Window, WindowKey


def search(t: Wording, typed: str) -> list[Move]:
    """Moves whose name has the words, then those whose text has them."""

    def has_words(move: Move, key_start: str) -> bool:
        catalogues = (entries(language, "moves").items() for language in LANGUAGES)
        texts = [text for each in catalogues for key, text in each if key.startswith(key_start)]
        texts += wording_of(t, move.id)[: 1 if key_start.endswith("name") else None]
        whole = fold(" ".join([*spellings(move.id, "verbs"), *texts]))
        return all(word in whole for word in fold(typed).split())

    if not typed:
        return list(MOVES)
    found = [move for move in MOVES if has_words(move, f"{move.id}.")]
    return sorted(found, key=lambda move: not has_words(move, f"{move.id}.name"))


def playbook_search(library: Content, language: str, typed: str) -> list[str]:
    def has_words(move: CustomMove) -> bool:
        parts = (move.name, move.text, move.strong, move.weak, move.miss)
        whole = fold(" ".join(text for part in parts for text in part.values()))
        return all(word in whole for word in fold(typed).split())

    names = (in_language(move.name, language) for move in library.every_move if has_words(move))
    return list(dict.fromkeys(names))


def description(t: Wording, move: Move, is_changed: bool) -> Line:
    def part(name: str) -> str:
        return t.get(f"moves.{move.id}.{name}") or ""

    line = [
        Span(part("name"), "accent bold"),
        Span(f"  {t(f'ui.family.{move.family}')}", "dim"),
        Span(f" · {t('ui.house.changed')}\n\n" if is_changed else "\n\n", "warn"),
        Span(f"{part('rule')}\n\n"),
    ]
    for tier, results in RANGES.items():
        line += (
            [Span(f"{results:<4}", f"{tier} bold"), Span(f"{part(tier)}\n")] if part(tier) else []
        )
    line += [
        Span(f"  • {each}\n", "cool") for each in (*options_of(t, move), *questions_of(t, move.id))
    ]
    if part("ruling"):
        line += [Span(f"\n{t('ui.reference.ruling')} ", "warn bold"), Span(f"{part('ruling')}\n")]
    typed = [usage(t, each) for each in move.commands] or [
        f"{t.word('amend', 'verbs')} {t.word(move.id)}"
    ]
    return [*line, Span("\n" + "\n".join(f": {each}" for each in typed), "dim")]


class Reference(Window):
    DEFAULT_CSS = """
    Reference Horizontal { height: 1fr; margin-top: 1; }
    Reference OptionList { width: 26; max-width: 40%; min-width: 8; }
    Reference VerticalScroll { width: 1fr; min-width: 8; padding-left: 2; }
    Reference Static { padding-right: 1; }
    """

    def __init__(self, context: Context, perform: Perform, typed: str = "") -> None:
        super().__init__(context.t, context.t("ui.action.reference"))
        self._game, self._perform, self._typed = context, perform, typed
        self._library = context.library()
        self._shown: list[Move | str] = []
        """The game's moves, then the names of the playbooks'."""
        self._list, self._text = OptionList(id="rows"), Static()

    def body(self) -> Iterable[Widget]:
        yield Input(self._typed, placeholder=self.t("ui.reference.hint"), compact=True)
        yield Horizontal(self._list, VerticalScroll(self._text))

    def keys(self) -> list[WindowKey]:
        return [WindowKey("PgDn", self.t("ui.key.scroll"), partial(self.action_turn, "page_down"))]

    def offers(self) -> list[Offer]:
        return [Offer(self.t("ui.playbook.edit"), self._edit)]

    def _edit(self) -> None:
        if (at := self._list.highlighted) is None or not self._shown:
            return
        move = self._shown[at]
        self.action_close()
        self._perform(
            editing(self._game, move)
            if isinstance(move, str)
            else OpenForm(SetMove, {"move": move.id})
        )

    def on_mount(self) -> None:
        self._find(self._typed)

    def on_input_changed(self, event: Input.Changed) -> None:
        self._find(event.value)

    def _find(self, typed: str) -> None:
        self._shown = [
            *search(self.t, typed),
            *playbook_search(self._library, self.t.language, typed),
        ]
        self._list.set_options(
            self.rich(
                [Span(m, "cool") if isinstance(m, str) else Span(self.t(f"moves.{m.id}.name"))]
            )
            for m in self._shown
        )
        self._list.highlighted = 0
        if not self._shown:
            self._text.update(self.rich([Span(self.t("ui.nothing_found"), "warn")]))

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        for move in self._shown[event.option_index : event.option_index + 1]:
            if isinstance(move, str):
                kinds = self._library.archetypes
                owner = next((each for each in kinds if entry_named(each.moves, move)), None)
                whose = f"{in_language(owner.name, self.t.language)} · " if owner else ""
                key = "ui.zero.invented" if owner and owner.invented else "ui.playbook.family"
                family = Span(f"\n\n{whose}{self.t(key)}", "dim")
                line = [*move_line(self.t, self._library, move, results=True, between="\n"), family]
            else:
                line = description(self.t, move, move.id in HOUSE.of(self._game.state).moves)
            self._text.update(self.rich(line))
