"""The Moves tab at rest: what waits, the last roll, and "last time" as a game session begins."""

from collections.abc import Iterator
from dataclasses import replace

from gm_console.engine.commands import ImportParty
from gm_console.engine.digest import finished
from gm_console.rules.actions.playbook import UseMove
from gm_console.rules.combat.scenes import PLAYING
from gm_console.rules.core.cards import card_of
from gm_console.rules.core.characters import Ally, Foe, Hero
from gm_console.rules.core.house import HOUSE
from gm_console.rules.core.time import CALENDAR
from gm_console.rules.core.whereabouts import place_of
from gm_console.rules.moves import MOVES
from gm_console.rules.road.groups import manned_camps
from gm_console.storage.notices import OtherHistoryFound
from gm_console.text.catalogue import signed
from gm_console.text.recap import tale
from gm_console.text.sentences import explain, move_name, sentence
from gm_console.ui.drawing.offers import Offer, numbered
from gm_console.ui.drawing.spans import (
    Line,
    Span,
    clickable,
    cut_short,
    fit,
    fit_line,
    joined,
    key_chip,
    wrap,
)
from gm_console.ui.entries import Entries
from gm_console.ui.forms.layout import SPACE, Excerpt, Prose, Ready, Row, inset, prose
from gm_console.ui.forms.page import Page
from gm_console.ui.forms.part import HOME
from gm_console.ui.pages.combat.defeat import ways_out
from gm_console.ui.pages.combat.stage_rows import foe_line, is_scene_here, scene_rows
from gm_console.ui.pages.core.aimed_at import PUBLIC_BAR, SECRET_BAR, card_offer, excerpt, in_brief
from gm_console.ui.pages.core.due import due_rows
from gm_console.ui.pages.core.moment import moment_rows
from gm_console.ui.pages.core.roll_card import afterthoughts, roll_rows
from gm_console.ui.pages.core.suggestions import offer_rows
from gm_console.ui.pages.improvising.tables import draw_rows, fresh_draw
from gm_console.ui.panes.here import arrivals, here_line, hero_in_view
from gm_console.ui.requests import OpenForm


class HomePage(Page[Entries]):
    tab, is_tab = HOME, True

    def rows(self) -> Iterator[Row]:
        t, state, context = self.t, self.state, self.context
        for notice in context.notices:
            offer = context.request("campaigns") if isinstance(notice, OtherHistoryFound) else None
            yield Prose([Span(sentence(t, notice), notice.tone, offer)])
        for problem in context.problems:
            yield prose(explain(t, problem), "warn")
        if waiting := [*self._phones(), *due_rows(self), *self._camp()]:
            yield from (*waiting, SPACE)
        if not state.heroes:
            yield prose(t("ui.home.welcome"))
            yield Prose(context.chip("add_hero", t("ui.action.add_hero")))
            party = Offer(t("forms.title.party"), OpenForm(ImportParty))
            zero = Offer(t("ui.zero.offer"), context.request("zero"))
            yield from offer_rows(self, numbered([party, zero]))
            return
        now = [row for row in self._now() if row]
        yield from now
        is_idle = self.roomy or not now or state.between_sessions
        if (hero := context.hero) and is_idle and not isinstance(context.selected, Ally):
            yield SPACE
            yield from self._basic_moves(hero)

    def _now(self) -> Iterator[Row]:
        """Of a draw, a scene's opening and a roll, the latest; and what it calls for."""
        state, selected = self.state, self.context.selected
        about = list(self._about(selected)) if isinstance(selected, Foe | Ally) else []
        # On a small screen, what is offered now must not be pushed out of sight.
        has_arrived = bool(arrivals(self.context))
        is_at_rest = state.between_sessions and not has_arrived
        moment = [] if is_at_rest else [row for row in moment_rows(self) if row]
        is_tight = bool(moment) and not self.roomy
        yield from () if is_tight else about
        yield from self._arrival() if has_arrived else ()
        if drawn := fresh_draw(self.context):
            yield from draw_rows(self, drawn)
            return
        if state.between_sessions:
            yield from moment or self._last_time()
            return
        dawn, playing, roll = CALENDAR.of(state).turned_by, PLAYING.of(state), state.last_roll
        began = playing.action if playing and playing.action > dawn else 0
        roll = roll if roll and roll.action > max(dawn, began) and not has_arrived else None
        is_in_scene = is_scene_here(self.context)
        scene = list(scene_rows(self, whole=bool(began) and not roll)) if is_in_scene else []
        result = [*roll_rows(self, roll), *afterthoughts(self, roll)] if roll else []
        if is_tight and roll:
            yield from (*result, *moment, *scene, *about)
        else:
            yield from (*scene, *result, *moment, *(about if is_tight else ()))

    def _arrival(self) -> Iterator[Row]:
        """The place's own words, with its card a key away, and who is there."""
        context, width = self.context, self.width
        hero = hero_in_view(context)
        if place := hero and place_of(self.state, hero):
            card, reading = card_of(self.state, place), card_offer(context, place.id, place.name)
            for part, bar in ((card.public, PUBLIC_BAR), (card.secret, SECRET_BAR)):
                if text := in_brief(context, part):
                    yield excerpt(self, bar, [Span(text)], 3 if self.roomy else 1, reading)
        if not self.roomy and (here := here_line(context)):
            yield Ready(cut_short(wrap(here, width, 2), 2, width))

    def _about(self, selected: Foe | Ally) -> Iterator[Row]:
        t, context = self.t, self.context
        if line := foe_line(t, self.state, selected):
            yield Ready(cut_short(wrap(line, self.width, 2), 4 if self.roomy else 1, self.width))
        if isinstance(selected, Ally):
            chips = [context.chip("move", t("ui.ally.acts", name=selected.name))]
        else:
            ways = ways_out(context) if selected is context.foe else []
            chips = [key_chip(context.key_for(o.number), o.title, o.click) for o in ways]
        yield from ([inset(chip) for chip in chips], SPACE)

    def _basic_moves(self, hero: Hero) -> Iterator[Row]:
        """One click away, each with the stat that it rolls as that stat now stands."""
        t, moves = self.t, list[Line]()
        yield Prose(self.context.chip("move", t("ui.home.move", name=hero.name)))
        for move in (move for move in MOVES if move.family == "basic"):
            stat = HOUSE.of(self.state).stat_of(move.id) or move.stat
            rolls = f" {t(f'terms.stat.{stat}')} {signed(hero.stats[stat])}" if stat else ""
            name = fit(f"  {move_name(t, move.id)}", 25) if self.roomy else move_name(t, move.id)
            line = [Span(name, "cool"), Span(rolls if self.roomy else "", "dim")]
            moves.append(clickable(line, OpenForm(move.commands[0])))
        if not self.roomy:
            yield [inset(line) for line in moves]
            return
        if own := (hero.form or hero).moves:
            names = (Span(t.term(n), "cool", OpenForm(UseMove, {"name": n})) for n in own)
            moves += wrap([Span("  "), *joined(names, ", ")], self.width, 2)
        yield Excerpt([fit_line(line, self.width) for line in moves], least=0)

    def _phones(self) -> Iterator[Row]:
        t, context, phones = self.t, self.context, self.context.phones
        if phones and phones.problem:
            yield Prose([Span(explain(t, phones.problem), "warn", context.request("phones"))])
        elif phones and not (phones.connected or phones.were_shown):
            yield Prose(context.chip("phones", t("ui.phones.codes")))

    def _camp(self) -> Iterator[Row]:
        if manned_camps(self.state):
            is_fighting = any(foe.status == "alive" for foe in self.state.foes)
            text = self.t("ui.home.camp" if is_fighting else "ui.home.morning")
            yield Prose(self.context.chip("camp", text), 2)

    def _last_time(self) -> Iterator[Row]:
        t, session = self.t, self.state.latest_played
        yield Prose(self.context.chip("tonight", t("ui.action.tonight")))
        yield prose(t("ui.home.last_time", session=session), "accent bold")
        told = tale(
            t, finished(replace(self.context.digest(session)), self.context.binder, session)
        )
        for title, lines in told:
            yield Prose([Span(f"{title}. ", "cool"), Span(" ".join(lines))], 2)
        if not told:
            yield prose(t("recap.nothing"), "dim")
