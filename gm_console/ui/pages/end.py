"""The End tab: the three questions with their evidence, then what is left to do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from gm_console.engine.outcome import Outcome
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.command import Command
from gm_console.rules.core.effects import FateChanged, XpChanged
from gm_console.rules.downtime.session import EndSession, StillWaiting
from gm_console.text.recap import tally
from gm_console.ui.drawing.gauges import told
from gm_console.ui.drawing.spans import Line, Span, fit, joined
from gm_console.ui.forms.cells import CURSOR, Cell, Label, Toggle
from gm_console.ui.forms.layout import SPACE, Prose, Row, label, prose
from gm_console.ui.forms.page import Page
from gm_console.ui.forms.roster import Roster
from gm_console.ui.keyboard import Key
from gm_console.ui.requests import OpenForm, Reply

_KEYS = {"y": "xp", "x": "xp", "f": "fate", "n": "no"}
_WRAP_UP_STEPS = 50


@dataclass
class Reward(Cell):
    """One hero's answer to one question: no, or a yes taken as XP or as Fate."""

    answers: Sequence[str] = ()
    names: Sequence[str] = ()

    def spans(self, focused: bool, room: int) -> Line:
        name = self.names[self.answers.index(self.value)]
        tone = {"no": "field dim", "xp": "field good bold", "fate": "field cool bold"}[self.value]
        return [Span(fit(name, self.width, "^"), CURSOR if focused else tone)]

    def press(self, key: Key) -> bool:
        if key.name == "space":
            self.click()
        return key.name == "space"

    def click(self) -> None:
        self.set(self.answers[(self.answers.index(self.value) + 1) % len(self.answers)])


class EndPage(Page):
    @property
    def _asking(self) -> bool:
        return not self.state.between_sessions or "again" in self.memory.values

    def rows(self) -> Iterator[Row]:
        if not self.state.party:
            yield prose(self.t("ui.empty.party"), "dim")
        else:
            yield from self._questions() if self._asking else self._summary()

    def _questions(self) -> Iterator[Row]:
        t, state = self.t, self.state
        found = self.context.digest(state.session)
        if state.between_sessions:
            yield prose(t("events.ended_twice"), "warn bold")
        beaten = t("ui.end.beaten", names=tally(found.foes_beaten))
        beaten = beaten if found.foes_beaten else t("ui.end.none_beaten")
        foe = self.add(Toggle("foe", t("ui.end.foe")))
        yield [foe] if self.roomy else [foe, label(beaten, "dim")]
        yield from (Prose([Span(f"    {beaten}", "dim")], 4), prose("")) if self.roomy else ()
        questions = ["foe", "changed", "drive"][not foe.value :]
        headings = [t(f"ui.end.column.{question}") for question in questions]
        roster = Roster(state.party, headings, self.width, least=7)
        rewards = {hero.id: [self._reward(hero, q) for q in questions] for hero in state.party}
        after = self.dry_run()
        yield roster.header()
        for hero in state.party:
            ties = [
                t(f"ui.end.tie.{deed}", name=other) + (f" ×{times}" if times > 1 else "")
                for (id, deed, other), times in found.ties.items()
                if id == hero.id
            ]
            evidence = {
                "foe": beaten,
                "changed": "; ".join(ties) or t("ui.end.no_ties"),
                "drive": t("ui.end.drive", drive=hero.drive)
                if hero.drive
                else t("ui.end.no_drive"),
            }
            for question, cell in zip(questions, rewards[hero.id], strict=True):
                shown = "" if self.roomy else evidence[question]
                cell.hint = f"{t(f'ui.end.ask.{question}')} {shown}"
            gains = (
                self._gains(hero, after.state.hero(hero.id)) if isinstance(after, Outcome) else []
            )
            yield roster.row(
                hero, rewards[hero.id], *([] if self.roomy else [Label("", line=gains)])
            )
            if self.roomy:
                facts = " · ".join([*([evidence["changed"]] if ties else []), evidence["drive"]])
                yield Prose([Span("  "), *gains], 2)
                yield Prose([Span(f"  {facts}", "dim")], 2)

    def _reward(self, hero: Hero, question: str) -> Cell:
        answers = [
            *(["no"] if question != "foe" else []),
            "xp",
            *(["fate"] if hero.fate is not None else []),
        ]
        names = [self.t(f"ui.end.answer.{answer}") for answer in answers]
        return self.add(
            Reward(f"{question}.{hero.id}", default=answers[0], answers=answers, names=names)
        )

    def _gains(self, before: Hero, after: Hero) -> Line:
        t = self.t
        line = [
            Span(
                t("ui.end.xp", before=before.xp, after=after.xp),
                "good" if after.xp > before.xp else "dim",
            )
        ]
        line += [Span("↑", "accent bold")] if after.can_level else []
        if after.fate is not None:
            line.append(Span("  " + t("ui.end.fate", before=before.fate, after=after.fate), "cool"))
        return line

    def _summary(self) -> Iterator[Row]:
        t, state, context = self.t, self.state, self.context
        yield prose(t("ui.end.done", session=state.latest_played), "bold")
        steps = context.latest_steps(state.latest_played, _WRAP_UP_STEPS)
        ending = next((step for step in steps if step.verb == EndSession.verb), None)
        roster = Roster(state.party, [], self.width - 28)
        for hero in state.party:
            gains = [
                Span(t("ui.end.xp", **event.values()), "good")
                if isinstance(event, XpChanged)
                else Span(t("ui.end.fate", **event.values()), "cool")
                for event in (ending.reported if ending else [])
                if isinstance(event, XpChanged | FateChanged) and event.who.id == hero.id
            ]
            yield roster.row(hero, [], Label("", line=joined(gains)))
        yield SPACE
        changed = ending.commands[0].get("changed", []) if ending else []
        later = [step for step in steps if ending and step.number > ending.number]
        rewritten = [step.commands[0]["who"] for step in later if step.verb == "relate"]
        todo = [("relate", h) for h in state.party if h.id in changed and h.id not in rewritten]
        todo += [("levelup", hero) for hero in state.party if hero.can_level]
        buttons = [
            self.button(
                f"{verb}.{hero.id}",
                t(f"ui.end.{verb}", name=hero.name),
                OpenForm(verb, {"who": hero.id}, returns=True),
            )
            for verb, hero in todo
        ]
        yield [
            *buttons,
            self.button("rebond", t("forms.title.rebond"), OpenForm("rebond", returns=True)),
            self.button("recap", t("ui.action.recap"), context.request("recap")),
            self.button(
                "end_again", t("ui.end.again"), partial(self.memory.values.update, again=True)
            ),
        ]

    def press(self, key: Key) -> Reply:
        """`y`, `f` and `n` answer and move on, so that a whole table is one run of keys."""
        cell, answer = self.focused, _KEYS.get(key.name)
        if not self._asking or not cell or not answer:
            return super().press(key)
        if isinstance(cell, Toggle):
            cell.set(answer != "no")
            question = "foe" if cell.value else "changed"
            self.move_to(f"{question}.{self.state.party[0].id}")
        elif isinstance(cell, Reward):
            # The foe is one yes for all, and a hero without Fate can only take XP.
            cell.set(answer if answer in cell.answers else "xp")
            if cell is not self.layout.placed[-1].cell:
                super().press(Key("tab"))
        return True

    def key_hints(self) -> list[tuple[str, str]]:
        return [(key, self.t(f"ui.end.key.{key}")) for key in "yfn" if self._asking]

    def preview(self) -> Line:
        result = self.dry_run()
        if not isinstance(result, Outcome) or self.refusal:
            return super().preview()
        return told(self.t, [event for event in result.events if isinstance(event, StillWaiting)])

    def footnotes(self) -> Iterator[Prose]:
        if self._asking:
            yield prose(self.t("ui.end.free_fate"), "dim")

    def commands(self) -> Sequence[Command]:
        if not self._asking or not self.state.party:
            return []
        answers = {
            hero.id: {q: self.value(f"{q}.{hero.id}", "no") for q in ("foe", "changed", "drive")}
            for hero in self.state.party
        }
        as_fate = {id: list(given.values()).count("fate") for id, given in answers.items()}
        return [
            EndSession(
                foe=bool(self.value("foe")),
                changed=[id for id, given in answers.items() if given["changed"] != "no"],
                drive=[id for id, given in answers.items() if given["drive"] != "no"],
                fate={id: count for id, count in as_fate.items() if count},
            )
        ]

    def commit_label(self) -> str:
        return self.t("ui.end.commit") if self._asking else ""
