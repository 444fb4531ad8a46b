"""Joining: each seat's code and link, who is connected, and what to check if nobody can."""

from collections.abc import Iterable
from functools import partial

import segno
from rich.text import Text
from textual import events
from textual.containers import Horizontal, Vertical
from textual.widget import Widget
from textual.widgets import OptionList, Static

from gm_console.phones.addresses import home_addresses
from gm_console.phones.links import TABLE
from gm_console.rules.core.refusal import Refusal
from gm_console.text.sentences import explain
from gm_console.ui.context import Context
from gm_console.ui.drawing.offers import Offer
from gm_console.ui.drawing.spans import Line, Span, fit
from gm_console.ui.keyboard import Key
from gm_console.ui.requests import Click, Perform
from gm_console.ui.screens.window import Window

_QUIET_MODULES = 4
_REFRESH_SECONDS = 0.2
_FRAME_AND_KEYS = 3
_BESIDE_THE_CODE = 24


def code_lines(link: str) -> list[str]:
    """Two rows of the code to a line. The light modules are the ink, as on a dark terminal."""
    rows = [list(row) for row in segno.make_qr(link, error="L").matrix_iter(border=_QUIET_MODULES)]
    pairs = zip(rows[::2], [*rows[1::2], [0] * len(rows)], strict=True)
    return ["".join("█▀▄ "[2 * a + b] for a, b in zip(*pair, strict=True)) for pair in pairs]


class PhonesWindow(Window):
    DEFAULT_CSS = """
    PhonesWindow #frame { max-height: 26; }
    PhonesWindow Horizontal { height: 1fr; }
    PhonesWindow #code { width: auto; height: auto; margin-right: 2; }
    PhonesWindow Vertical Vertical { width: 1fr; }
    PhonesWindow #about { height: auto; }
    """
    AUTO_FOCUS = "OptionList"
    widest = 100

    def __init__(self, context: Context, perform: Perform) -> None:
        super().__init__(context.t, context.t("ui.action.phones"))
        assert context.phones
        self._dashboard, self._phones = context, context.phones
        self._perform = perform
        self._seats = {hero.id: hero.name for hero in context.state.heroes if hero.status != "dead"}
        self._seats[TABLE] = self.t("ui.phones.table")
        self._list = OptionList(*self._seats, id="rows")
        self._code, self._about = Static(id="code"), Static(id="about")
        self._hosts = home_addresses()
        self._remark: Line = []
        self._to_replace: str | None = None
        self._shown: object = None

    def body(self) -> Iterable[Widget]:
        yield Horizontal(self._code, Vertical(self._list, self._about))

    @property
    def _seat(self) -> str:
        return list(self._seats)[self._list.highlighted or 0]

    @property
    def _link(self) -> str:
        address = self._phones.address
        return address.link(self._phones.links.token(self._seat)) if address else ""

    def offers(self) -> list[Offer]:
        phones = self._phones
        actions: dict[str, Click] = {"known": self._open_known, "off": self._turn_off}
        if phones.problem:
            actions["retry"] = partial(phones.start, phones.host, phones.port)
            if phones.problem.code == "port_busy":
                actions["port"] = partial(phones.start, phones.host, 0, keep_port=True)
        elif phones.address:
            actions |= {"copy": self._copy, "new": self._ask_to_replace}
            if self._hosts[1:] and phones.address.host in self._hosts:
                after = self._hosts[self._hosts.index(phones.address.host) + 1 - len(self._hosts)]
                actions["address"] = partial(self._move_to, after, phones.address.port)
        return [Offer(self.t(f"ui.phones.{id}"), click) for id, click in actions.items()]

    def _move_to(self, host: str, port: int) -> None:
        self._phones.start(host, port)
        try:
            self._phones.links.keep_host(host)
        except Refusal as refusal:
            self.say(explain(self.t, refusal), "bad")

    def on_mount(self) -> None:
        self._list.highlighted, self._phones.were_shown = 0, True
        self.set_interval(_REFRESH_SECONDS, self._show)
        self._show()

    def on_option_list_option_highlighted(self) -> None:
        self._to_replace, self._remark = None, []
        self._show()

    def on_key(self, event: events.Key) -> None:
        if event.key.isdecimal() and 0 < int(event.key) <= len(self._seats):
            self._list.highlighted = int(event.key) - 1

    def _show(self) -> None:
        t, phones, link = self.t, self._phones, self._link
        now = (link, dict(phones.connected), phones.problem, self._remark, self.app.size)
        if now == self._shown:
            return
        self._shown = now
        for at, (seat, name) in enumerate(self._seats.items()):
            count = phones.connected.get(seat, 0)
            line = [
                Span(fit(name, 20)),
                Span(f" ● {t('ui.phones.open', count=count)}" if count else "", "good"),
            ]
            self._list.replace_option_prompt_at_index(at, self.rich(line))
        lines, size = code_lines(link) if link else [], self.app.size
        fits = (
            len(lines) + _FRAME_AND_KEYS <= size.height
            and 2 * len(lines) + _BESIDE_THE_CODE <= size.width
        )
        # A camera wants black on white, whatever the theme.
        code = Text("\n".join(lines if fits else []), "#ffffff on #000000", no_wrap=True)
        code.highlight_regex("█+", "on #ffffff")  # Some fonts leave a gap between lines.
        self._code.update(code)
        self._about.update(self.rich(self._about_text(link, fits)))
        self.show_keys()

    def _about_text(self, link: str, has_code: bool) -> Line:
        t, phones = self.t, self._phones
        if phones.problem:
            return [Span(explain(t, phones.problem), "bad")]
        if not phones.address:
            return [Span(t("ui.phones.starting"), "dim")]
        is_local = phones.address.is_loopback
        advice = "no_room" if not has_code else "loopback" if is_local else "advice"
        remark = self._remark or [
            Span(t(f"ui.phones.{advice}"), "dim" if advice == "advice" else "warn")
        ]
        return [
            Span(f"{self._seats[self._seat]}\n", "accent bold"),
            Span(f"{link}\n\n", "cool"),
            *remark,
        ]

    def _ask_to_replace(self) -> None:
        """Undo cannot answer for this, so it waits for Enter."""
        self._to_replace = self._seat
        self.say(self.t("ui.phones.sure", name=self._seats[self._seat]), "warn")

    def press(self, key: Key) -> bool:
        if key.name != "enter" or self._to_replace != self._seat:
            return super().press(key)
        self._to_replace = None
        try:
            self._phones.replace_link(self._seat)
            self.say(self.t("ui.phones.replaced", name=self._seats[self._seat]))
        except Refusal as refusal:
            self.say(explain(self.t, refusal), "bad")
        return True

    def _copy(self) -> None:
        self.copy_out(self._link)

    def say(self, text: str, tone: str = "good") -> None:
        """Beside the code, which has no line to spare under it."""
        self._remark = [Span(text, tone)]
        self._show()

    def _open_known(self) -> None:
        self.action_close()
        self._perform(self._dashboard.request("known"))

    def _turn_off(self) -> None:
        self._phones.turn_off()
        self._dashboard.phones = None
        self.action_close()
