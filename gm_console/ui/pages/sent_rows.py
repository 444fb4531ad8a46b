"""What players have sent from their phones, as the Moves tab lists it."""

from collections.abc import Iterator

from gm_console.text.sentences import explain, move_name
from gm_console.ui.drawing.spans import Span, key_chip
from gm_console.ui.forms.layout import Prose, Row
from gm_console.ui.forms.page import Page
from gm_console.ui.requests import OpenForm


def sent_rows(page: Page) -> Iterator[Row]:
    t, state, context = page.t, page.state, page.context
    if not (phones := context.phones):
        return
    if phones.problem:
        yield Prose([Span(explain(t, phones.problem), "warn", context.request("phones"))])
    elif not (phones.connected or phones.were_shown):
        page.suggested["f5"] = context.request("phones")
        yield Prose(key_chip("F5", t("ui.phones.codes"), context.request("phones")))
    answered = []
    for (id, _), sent in phones.waiting.items():
        name = state.hero(id).name
        if sent.kind == "end":
            answered.append(name)
        elif sent.kind == "move":
            target = state.find(sent.target) if sent.target else None
            what = move_name(t, sent.verb, sent.name) + (f" → {target.name}" if target else "")
            text = t(
                "ui.phones.sent", name=name, what=what + (f", {sent.dice}" if sent.dice else "")
            )
            yield Prose(context.chip("waiting", text, OpenForm("sent move", {"hero": id})), 2)
    if answered:
        yield Prose(context.chip("end", t("ui.phones.answered", names=answered)), 2)
