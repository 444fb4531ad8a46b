"""Choosing a campaign; making, renaming, deleting, exporting and importing them."""

from collections.abc import Callable, Iterable
from datetime import datetime
from functools import partial

from textual.widget import Widget
from textual.widgets import Input, OptionList, Static

from gm_console.intake.demo import ensure_demo
from gm_console.intake.new_campaign import new_campaign
from gm_console.rules.core.names import named
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.heroes.sheet import AddHero
from gm_console.storage.conflicts import conflicts_of
from gm_console.storage.exporting import export_campaign
from gm_console.storage.file_names import to_file_name
from gm_console.storage.importing import import_campaign
from gm_console.storage.shelf import Saved, Shelf
from gm_console.storage.user_files import user_path
from gm_console.text.catalogue import Wording
from gm_console.text.sentences import explain
from gm_console.ui.drawing.offers import Offer
from gm_console.ui.drawing.spans import Line, Span, fit
from gm_console.ui.jobs import Job, RunJob
from gm_console.ui.keyboard import Key
from gm_console.ui.requests import OpenForm, Request
from gm_console.ui.screens.window import Window, WindowKey

Run = Callable[[], object]
_EMBLEM = "◆ ◇ ◆  {}  ◆ ◇ ◆"


class Picker(Window):
    DEFAULT_CSS = """
    Picker #frame { max-height: 20; }
    Picker #emblem { text-align: center; margin: 1 0; }
    """
    AUTO_FOCUS = "OptionList"
    widest = 76

    def __init__(
        self,
        shelf: Shelf,
        t: Wording,
        message: str,
        play: Callable[[str, Request | None], object],
        teach: Callable[[], object],
        switch_language: Callable[[], object],
        run_job: RunJob,
    ) -> None:
        """`play` opens a campaign by its name, with a form open or with none."""
        super().__init__(t, "gm-console")
        self._shelf, self._opening_message = shelf, message
        self._play, self._switch_language, self._run_job = play, switch_language, run_job
        self._teach = teach
        self._emblem, self._list = Static(id="emblem"), OptionList(id="rows")
        self._question, self._answer = Static(), Input(compact=True, select_on_focus=False)
        self._rows: list[tuple[Saved | None, Run]] = []
        self._on_answer: Callable[[str], object] | None = None
        self._asking: tuple[str, str] = "", ""
        self._unfinished: dict[tuple[str, str], str] = {}
        """What was typed before Esc, by the question and its usual answer."""

    def body(self) -> Iterable[Widget]:
        return self._emblem, self._list, self._question, self._answer

    def lists_escape(self) -> bool:
        return self._on_answer is not None

    def keys(self) -> list[WindowKey]:
        if self._on_answer:
            return [WindowKey("Enter", self.t("ui.key.enter"), self.on_input_submitted)]
        return [WindowKey("Enter", self.t("forms.open").lower(), self._list.action_select)]

    def offers(self) -> list[Offer]:
        if self._on_answer:
            return []
        actions: dict[str, Run] = {
            "new": self._new,
            "import": partial(self._ask, "import", self._import),
        }
        if saved := self._highlighted():
            own: dict[str, Callable[[Saved], None]]
            own = {"export": self._export, "rename": self._rename, "delete": self._delete}
            own["like"] = self._new
            actions |= {name: partial(run, saved) for name, run in own.items()}
        return [
            Offer(self.t(f"ui.picker.key.{name}"), partial(self._try, run))
            for name, run in actions.items()
        ]

    def press(self, key: Key) -> bool:
        if is_quitting := self.keymap.means(key, "quit") and not self.is_typing:
            self._list.highlighted = next(
                at for at, (_, run) in enumerate(self._rows) if run == self.app.exit
            )
        return is_quitting or super().press(key)

    def on_mount(self) -> None:
        self._try(self._fill)
        if self._opening_message:
            self.say(self._opening_message, "warn")

    def action_close(self) -> None:
        """Leaves a question. The picker itself has nothing under it."""
        if self._on_answer:
            self._unfinished[self._asking] = self._answer.value
        self._on_answer = None
        self._question.display = self._answer.display = False
        self.set_focus(self._list)
        self.say("")

    def on_option_list_option_highlighted(self) -> None:
        self.show_keys()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._try(self._rows[event.option_index][1])

    def on_input_submitted(self) -> None:
        if self._on_answer:
            self._try(partial(self._on_answer, self._answer.value.strip()))

    def _try(self, action: Run) -> None:
        try:
            action()
        except Refusal as refusal:
            self._refuse(refusal)

    def _refuse(self, refusal: Refusal) -> None:
        self.say(explain(self.t, refusal), "bad")

    def _fill(self, message: str = "") -> None:
        t = self.t
        emblem = [
            Span(_EMBLEM.format(t("ui.picker.game")), "accent bold"),
            Span(f"\n{t('ui.picker.about')}", "dim"),
        ]
        self._emblem.update(self.rich(emblem))
        rows: list[tuple[Line, Saved | None, Run]] = [
            (
                self._row(saved.name, f"{datetime.fromtimestamp(saved.changed):%Y-%m-%d}", "bold"),
                saved,
                partial(self._play, saved.name, None),
            )
            for saved in self._shelf.campaigns()
        ]
        rows += [
            (
                self._row(t("ui.picker.conflict", name=saved.name, file=each.file), "", "warn"),
                None,
                partial(self._import, each.path),
            )
            for saved in self._shelf.campaigns()
            for each in conflicts_of(saved)
        ]
        tutor = "resume" if self._shelf.preferences.get("lesson") else "offer"
        rows.append((self._row(t("ui.picker.new"), "", "cool"), None, self._new))
        first = len(rows) if tutor == "resume" and len(rows) == 1 else 0
        rows.append((self._row(t(f"ui.tutor.{tutor}"), "", "cool"), None, self._teach))
        rows.append((self._row(t("ui.picker.demo"), "", "cool"), None, self._demo))
        rows.append((self._row(t("ui.action.language"), "", "cool"), None, self._language))
        rows.append((self._row(t("ui.action.quit"), "", "cool"), None, self.app.exit))
        rows += [
            (
                self._row(saved.name, t("ui.picker.deleted"), "dim strike"),
                None,
                partial(self._bring_back, saved, saved.name),
            )
            for saved in self._shelf.deleted()
        ]
        self._rows = [row[1:] for row in rows]
        self._list.set_options(self.rich(row[0]) for row in rows)
        self._list.highlighted, self._on_answer, self._unfinished = first, None, {}
        self.action_close()
        self.say(message)

    def _row(self, name: str, aside: str, tone: str) -> Line:
        room = self.frame_width() - 7 - len(aside)
        shown = fit(name, room).rstrip()
        return [Span(shown, tone), Span(fit(name, room)[len(shown) :] + f" {aside}", "dim")]

    def _highlighted(self) -> Saved | None:
        at = self._list.highlighted
        return self._rows[at][0] if at is not None and at < len(self._rows) else None

    def _ask(self, question: str, on_answer: Callable[[str], object], default: str = "") -> None:
        self._on_answer, self._asking = on_answer, (question, default)
        self._question.update(self.rich([Span(self.t(f"ui.picker.ask.{question}"), "accent")]))
        self._question.display = self._answer.display = True
        self._answer.value = self._unfinished.get(self._asking, default)
        self.set_focus(self._answer)
        self._answer.select_all()
        self.say("")

    def _new(self, like: Saved | None = None) -> None:
        def make(name: str) -> None:
            self._play(
                new_campaign(self._shelf, name, like.name if like else None), OpenForm(AddHero)
            )

        self._ask("name", make)

    def _demo(self) -> None:
        self._play(ensure_demo(self._shelf, self.t), None)

    def _rename(self, saved: Saved) -> None:
        def rename(name: str) -> None:
            self._shelf.rename(saved, name)
            self._fill()

        self._ask("name", rename, saved.name)

    def _delete(self, saved: Saved) -> None:
        self._shelf.delete(saved)
        self._fill(self.t("ui.picker.was_deleted", name=saved.name))
        self._list.highlighted = len(self._rows) - len(self._shelf.deleted())

    def _bring_back(self, saved: Saved, name: str) -> None:
        if named(self._shelf.campaigns(), name):
            self._ask("other_name", partial(self._bring_back, saved), name)
            return
        self._shelf.bring_back(saved, name)
        self._fill(self.t("ui.picker.is_back", name=name))

    def _export(self, saved: Saved) -> None:
        def done(path: str, left_out: list[Refusal]) -> None:
            told = [explain(self.t, each) for each in left_out]
            self._fill(" ".join([*told, self.t("cli.exported", name=saved.name, path=path)]))

        def export(path: str) -> None:
            work = partial(export_campaign, saved, user_path(path))
            self._run_job(Job(saved.name, work, partial(done, path), self._refuse))

        self._ask("export", export, f"~/{to_file_name(saved.name)}.json")

    def _import(self, path: str, name: str | None = None) -> None:
        def refused(refusal: Refusal) -> None:
            if refusal.code == "campaign_exists":
                self._ask("other_name", partial(self._import, path), refusal.details["name"])
            else:
                self._refuse(refusal)

        self._run_job(
            Job(
                user_path(path).name,
                partial(import_campaign, self._shelf, user_path(path), name),
                lambda saved: self._fill(self.t("cli.imported", name=saved.name)),
                refused,
            )
        )

    def _language(self) -> None:
        self._switch_language()
        self._fill()
