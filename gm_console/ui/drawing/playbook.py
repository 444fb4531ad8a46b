"""A playbook move's text, as the sheet, the forms and the reference show it."""

from gm_console.rules.actions.playbook import price_of
from gm_console.rules.core.content import Content, CustomMove, entry_named, in_language
from gm_console.text.catalogue import Wording
from gm_console.text.house import effects_text, picks_text
from gm_console.text.sentences import RANGES
from gm_console.ui.drawing.spans import Line, Span


def terms_of(t: Wording, move: CustomMove, price: str) -> str:
    """`Heart, spends 1 Charms`"""
    stat = (t.usual(f"terms.stat.{move.stat}") or t.term(move.stat)) if move.stat else ""
    return ", ".join(filter(None, [stat, price and t("ui.playbook.spends", name=price)]))


def move_line(
    t: Wording, library: Content, name: str, results: bool = False, between: str = " "
) -> Line:
    if not (move := entry_named(library.every_move, name)):
        return [Span(t.term(name), "cool"), Span(f" · {t('ui.playbook.unwritten')}", "dim")]
    spends = move.spends or {"en": next(iter(price_of(library, move)), "")}
    terms = terms_of(t, move, in_language(spends, t.language))
    line = [Span(t.term(name), "cool"), Span(f" ({terms})" if terms else "", "dim")]
    line.append(Span(f"{between}{in_language(move.text, t.language)}"))
    return line + (_results(t, move, between) if results else [])


def _results(t: Wording, move: CustomMove, between: str) -> Line:
    line: Line = []
    for tier, span in RANGES.items():
        text = in_language(getattr(move, tier), t.language)
        does = effects_text(t, getattr(move, f"does_{tier}"))
        if text or does:
            is_certain = tier == "strong" and not move.stat
            line.append(Span(between if is_certain else f"{between}{span}\xa0", f"{tier} bold"))
            line += [Span(text), Span(f"{' ' if text else ''}→\xa0{does}" if does else "", "cool")]
    if move.options:
        picks = picks_text(t, (move.picks_on("strong"), move.picks_on("weak")), bool(move.stat))
        line.append(Span(between + picks, "dim"))
        line += [Span(f"{between}•\xa0{in_language(each, t.language)}") for each in move.options]
    return line
