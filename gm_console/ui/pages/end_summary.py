"""After End of Session: what each hero gained, and what is left to do."""

from collections.abc import Iterator
from functools import partial

from gm_console.engine.digest import events_of
from gm_console.rules.core.effects import FateChanged, XpChanged
from gm_console.rules.downtime.session import EndSession, Spotlit
from gm_console.rules.people.bonds import Related
from gm_console.ui.drawing.spans import Span, joined
from gm_console.ui.forms.cells import Label
from gm_console.ui.forms.layout import SPACE, Prose, Row, prose
from gm_console.ui.forms.page import Page
from gm_console.ui.forms.roster import Roster
from gm_console.ui.pages.end_evidence import shares
from gm_console.ui.requests import OpenForm

_WRAP_UP_STEPS = 50


def summary_rows(page: Page) -> Iterator[Row]:
    t, state, context = page.t, page.state, page.context
    yield prose(t("ui.end.done", session=state.latest_played), "bold")
    steps = context.latest_steps(state.latest_played, _WRAP_UP_STEPS)
    ending = next((step for step in steps if step.verb == EndSession.verb), None)
    roster = Roster(state.party, [], page.width - 28)
    for hero in state.party:
        gains = [
            Span(t("ui.end.xp", **event.values()), "good")
            if isinstance(event, XpChanged)
            else Span(t("ui.end.fate", **event.values()), "cool")
            for event in (ending.reported if ending else [])
            if isinstance(event, XpChanged | FateChanged) and event.who.id == hero.id
        ]
        yield roster.row(hero, [], Label("", line=joined(gains)))
    for event in ending.reported if ending else []:
        if isinstance(event, Spotlit):
            yield Prose(
                shares(t, [(a.name, n) for a, n in zip(event.party, event.moves, strict=True)])
            )
    yield SPACE
    changed = ending.commands[0].get("changed", []) if ending else []
    since = [step for step in steps if ending and step.number >= ending.number]
    rewritten = [e.who.id for e in events_of(since) if isinstance(e, Related)]
    todo = [("relate", h) for h in state.party if h.id in changed and h.id not in rewritten]
    todo += [("levelup", hero) for hero in state.party if page.state.settings.can_level(hero)]
    buttons = [
        page.button(
            f"{verb}.{hero.id}",
            t(f"ui.end.{verb}", name=hero.name),
            OpenForm(verb, {"who": hero.id}, returns=True),
        )
        for verb, hero in todo
    ]
    yield [
        *buttons,
        page.button("rebond", t("forms.title.rebond"), OpenForm("rebond", returns=True)),
        page.button("recap", t("ui.action.recap"), context.request("recap")),
        page.button("end_again", t("ui.end.again"), partial(page.memory.values.update, again=True)),
        Label("", line=page.offer("quit", t("ui.action.quit"))),
    ]
