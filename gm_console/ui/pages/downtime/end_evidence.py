"""What the GM has beside a question at End of Session."""

from collections.abc import Iterator

from gm_console.engine.digest import Digest
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.names import kind_of
from gm_console.rules.core.state import GameState
from gm_console.rules.downtime.feast import FeastHeld
from gm_console.rules.road.camp import Camped
from gm_console.rules.road.days import Arrived
from gm_console.rules.road.journey import Departed
from gm_console.rules.road.parting import Followed, Stopped
from gm_console.text.catalogue import Wording
from gm_console.text.retelling import TOLD_TOGETHER, retold, tally
from gm_console.ui.drawing.spans import Line, Span
from gm_console.ui.forms.cells import Cell
from gm_console.ui.forms.layout import Row, inset, label, title
from gm_console.ui.forms.page import AnyPage
from gm_console.ui.pages.downtime.end_answers import EndAnswers

_MOMENTS = 4


def beaten(t: Wording, found: Digest) -> str:
    if not found.foes_beaten:
        return t("ui.end.none_beaten")
    ids = sorted(found.foes_beaten, key=lambda id: -found.might.get(id, 0))
    alike: dict[tuple[str, str], list[str]] = {}
    for id in ids:
        event = found.foes_beaten[id]
        alike.setdefault((kind_of(event.who.name), event.kind), []).append(id)
    told = [
        t(
            "ui.end.beaten_one",
            name=tally({id: found.foes_beaten[id].who.name for id in own}),
            how=t(f"ui.end.how.{how}"),
            by=list(dict.fromkeys(name for id in own for name in found.victors.get(id, ()))),
        )
        for (_, how), own in alike.items()
    ]
    return t("ui.end.beaten", names="; ".join(told))


def deeds(t: Wording, found: Digest, hero: Hero) -> list[str]:
    """Whom the hero aided, hindered and pulled on, then the latest that befell them."""
    ties = [
        t(f"ui.end.tie.{deed}", name=other) + t.format_field(times, "times")
        for (id, deed, other), times in found.ties.items()
        if id == hero.id
    ]
    moments = [
        retold(t, event).rstrip(".")
        for event, *_ in found.moments
        if event.about[:1] == [hero.id]
        and (event.section or getattr(event, "move", "") in ("parley", "trade"))
        and not isinstance(
            event, (Departed, Arrived, Stopped, Followed, Camped, FeastHeld, *TOLD_TOGETHER)
        )
    ]
    return ties + moments[-_MOMENTS:]


def shares(t: Wording, moves: list[tuple[str, int]]) -> Line:
    """Each hero's part of the evening's moves, by name. Empty if there is nothing to compare."""
    total = sum(count for _, count in moves)
    if not total or not moves[1:]:
        return []
    each = (
        t("ui.spotlight.share", name=name, moves=n, percent=round(100 * n / total))
        for name, n in moves
    )
    return [Span(f"{t('ui.spotlight.title')}: {', '.join(each)}", "dim")]


def review_rows(page: AnyPage, answers: EndAnswers, after: GameState) -> Iterator[Row]:
    """What each hero will have, and the relationships that came from the phones."""
    t, state, cells = page.t, page.state, list[Cell]()
    yield title(t("ui.end.review"))
    for hero in state.party:
        then = after.hero(hero.id)
        xp = Span(
            t("ui.end.xp", before=hero.xp, after=then.xp), "good" if then.xp > hero.xp else "dim"
        )
        fate = (
            "" if then.fate is None else " " + t("ui.end.fate", before=hero.fate, after=then.fate)
        )
        cells.append(inset([Span(f"{hero.name} "), xp, Span(fate, "cool")]))
        for each in answers.rewritten(state, hero):
            if each.other in answers.of(hero.id).from_phone:
                names = {"name": hero.name, "other": state.hero(each.other).name}
                cells.append(
                    label(t("ui.phones.relation", phrase=each.relationship, **names), "accent")
                )
    yield from ([cell] for cell in cells) if page.roomy else [cells]
