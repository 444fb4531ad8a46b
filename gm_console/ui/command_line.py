"""The command line: its text, history, completion, live preview and last answer."""

from gm_console.engine.outcome import Outcome
from gm_console.language.completion import Completion
from gm_console.language.parser import split_verb, verb_alone
from gm_console.language.spellings import spellings
from gm_console.language.tokens import tokenize
from gm_console.language.usage import command_title, usage
from gm_console.rules.core.command import Command
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.notebook.writing import EditCard
from gm_console.ui.context import Context
from gm_console.ui.drawing.preview import foretold, odds_line
from gm_console.ui.drawing.spans import Line, Span
from gm_console.ui.forms.boxes import LineBox
from gm_console.ui.keyboard import Key
from gm_console.ui.requests import Do, OpenForm, Refuse, Request, open_card


class CommandLine:
    def __init__(self, context: Context) -> None:
        self._context = context
        self.is_open = False
        self.box = LineBox()
        self.answer: Line = []
        """What the console said to the last key or line, if the log does not show it."""
        self._history: list[str] = []
        self._back = 0
        """How far back in the history the text is from."""
        self._unsent = ""
        self._cycle: list[Completion] = []

    def accept(self) -> None:
        """Close, and keep the text for ↑."""
        if (text := self.box.text.strip()) and self._history[-1:] != [text]:
            self._history.append(text)
        self.box.load("")
        self.close()

    def close(self) -> None:
        self.is_open, self._back, self._cycle = False, 0, []

    def open(self) -> None:
        """What was left there is selected, so that it can be finished or typed over."""
        if not self.is_open:
            self.is_open = True
            self.box.load(self.box.text, selected_from=0)

    def press(self, key: Key) -> Request | None:
        if key.name in ("tab", "shift+tab"):
            self._complete(-1 if key.name == "shift+tab" else 1)
            return None
        self._cycle = []
        if key.name in ("escape", "ctrl+c") or (key.name == "backspace" and not self.box.text):
            self.close()
        elif key.name == "enter":
            return self.enter()
        elif key.name in ("up", "down"):
            self._recall(1 if key.name == "up" else -1)
        else:
            self.box.press(key)
        return None

    def enter(self) -> Request | None:
        """A command stays in the line until it is accepted, so that a refused one can be edited."""
        request: Request | None = None
        try:
            if screen := self._screen_asked_for():
                request = self._context.request(screen)
            elif command := self._form_asked_for():
                request = OpenForm(command)
            elif text := self.box.text.strip():
                typed = self._context.parse(text)
                if not isinstance(typed, EditCard):
                    return Do([typed], by="line")
                request = open_card(typed.who)
        except Refusal as refusal:
            return Refuse(refusal)
        self.accept()
        return request

    def completions(self) -> list[Completion]:
        return self._cycle or self._context.completions(self.box.text)

    def preview(self) -> Line:
        context, t, text = self._context, self._context.t, self.box.text
        if not text.strip():
            return []
        if screen := self._screen_asked_for():
            return [Span(f"Enter · {t(f'ui.action.{screen}')}", "cool")]
        try:
            if command := self._form_asked_for():
                title = command_title(t, command.verb)
                return [
                    Span(t("ui.opens_form", title=title), "cool"),
                    Span(f" · {usage(t, command)}", "dim"),
                ]
            typed = context.parse(text)
            if isinstance(typed, EditCard):
                return [
                    Span(t("ui.opens_card", name=context.state.subject(typed.who).name), "cool")
                ]
            result = context.dry_run([typed])
        except Refusal as refusal:
            result = refusal
        if isinstance(result, Outcome):
            line = foretold(t, result)
            if (plan := result.plan) and result.unrolled and result.unrolled.purpose == "dice":
                fate = getattr(typed, "fate", False)
                line += odds_line(plan.modifier(fate), plan.disadvantage, plan.advantage)
            return line
        # Half a word is not yet a mistake.
        offered = [fold(completion.line) for completion in self.completions()]
        if result.code == "missing" or (offered and text[-1] != " " and fold(text) not in offered):
            return self._usage()
        return foretold(t, result)

    def _usage(self) -> Line:
        try:
            return [Span(usage(self._context.t, split_verb(tokenize(self.box.text))[0]), "dim")]
        except Refusal:
            return []

    def _screen_asked_for(self) -> str | None:
        """`help`, `recap` and the like are no commands, but people type them all the same."""
        typed = fold(self.box.text)
        ids = (
            id for id in self._context.keymap.actions if self._context.t.get(f"typing.screens.{id}")
        )
        return next((id for id in ids if typed in spellings(id, "screens")), None)

    def _form_asked_for(self) -> type[Command] | None:
        """A verb typed alone opens its form, if it is a procedure or needs more to be said."""
        if not (command := verb_alone(self.box.text)):
            return None
        needs_more = any(slot.required for slot in command.slots().values())
        has_form = needs_more or command in self._context.features.procedures
        return command if has_form else None

    def _complete(self, step: int) -> None:
        if not (options := self.completions()):
            return
        lines = [option.line for option in options]
        at = lines.index(self.box.text) + step if self._cycle else min(0, step)
        chosen = options[at % len(options)]
        self._cycle = options if len(options) > 1 else []
        self.box.load(chosen.line if self._cycle else chosen.accepted)

    def _recall(self, step: int) -> None:
        if not self._back:
            self._unsent = self.box.text
        self._back = max(0, min(len(self._history), self._back + step))
        self.box.load(self._history[-self._back] if self._back else self._unsent)
