"""The tutor's words, above the party."""

from typing import TYPE_CHECKING

from gm_console.ui.context import Context
from gm_console.ui.drawing.spans import Line, Span, key_chip, width_of, wrap
from gm_console.ui.keymap import LEAVE_LESSON, SKIP_LESSON
from gm_console.ui.panes.pane import Pane

if TYPE_CHECKING:
    from gm_console.intake.tutoring import Tutor

_ACTIONS = ("damage", "move", "fate", "undo", "menu", "travel", "camp", "watch", "feast", "end")
_OTHERS = ("command", "palette", "help", "undo_now", SKIP_LESSON, LEAVE_LESSON)


class TutorPane(Pane):
    def __init__(self, context: Context, tutor: "Tutor") -> None:
        super().__init__(context)
        self.tutor = tutor

    def lines(self, width: int, height: int) -> list[Line]:
        tutor, t = self.tutor, self.context.t
        step = tutor.lesson.id if tutor.lesson else "over"
        step = "stuck" if tutor.is_stuck(self.context.state) else step
        done = (
            [Span(f"✓ {t(f'ui.tutor.{tutor.just_done.id}.done')}", "good")]
            if tutor.just_done
            else []
        )
        return [
            self._heading(width),
            *(wrap(done, width, 2) if done else []),
            *wrap(self._instruction(step), width),
        ]

    def _heading(self, width: int) -> Line:
        context, tutor = self.context, self.tutor
        t, skip = context.t, "skip" if tutor.lesson else "again"
        skip = "reset" if tutor.is_stuck(context.state) else skip
        title = (
            t("ui.tutor.step", n=tutor.at + 1, of=tutor.total)
            if tutor.lesson
            else t("ui.tutor.last")
        )
        keys = [
            *key_chip(self._key(SKIP_LESSON), t(f"ui.tutor.{skip}"), context.request(SKIP_LESSON)),
            Span("  "),
            *key_chip(self._key(LEAVE_LESSON), t("ui.tutor.leave"), context.request(LEAVE_LESSON)),
        ]
        line = [Span(f" {title} ", "good reverse bold"), Span(" ")]
        return [*line, Span("─" * (width - width_of(line + keys) - 1) + " ", "good"), *keys]

    def _key(self, action: str, amid_text: bool = False) -> str:
        """Spelt out, for someone who has not yet met `^`."""
        shown = self.context.keymap.shown(self.context.t, action, amid_text)
        return f"Ctrl+{shown[1:].upper()}" if shown.startswith("^") and shown[1:] else shown

    def _instruction(self, step: str) -> Line:
        """The keys to press stand between backticks, and are the GM's own if those were moved."""
        t = self.context.t
        keys = {id: self._key(id) for id in (*_ACTIONS, *_OTHERS)}
        keys["form_menu"] = self._key("menu", amid_text=True)
        keys["menu"] = t("ui.tutor.space") if keys["menu"] == "␣" else keys["menu"]
        text = t(
            f"ui.tutor.{step}.task", **keys, goal=t("ui.tutor.goal"), space=t("ui.tutor.space")
        )
        return [
            Span(part, "accent reverse bold" if at % 2 else "bold")
            for at, part in enumerate(text.split("`"))
        ]
