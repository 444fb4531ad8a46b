"""The End tab: a walk through the three questions, hero by hero, and then what is left to do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gm_console.engine.outcome import Outcome
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.command import Command
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.core.spotlight import moves_of
from gm_console.rules.downtime.session import CanLevel, EndSession, StillWaiting
from gm_console.ui.drawing.preview import told
from gm_console.ui.drawing.spans import Line, Span, fit
from gm_console.ui.forms.cells import CURSOR, Button, Cell, Label, Toggle
from gm_console.ui.forms.layout import SPACE, Grid, Prose, Row, label, prose
from gm_console.ui.forms.page import Page
from gm_console.ui.forms.roster import Roster
from gm_console.ui.forms.text_cells import TextCell
from gm_console.ui.keyboard import Key
from gm_console.ui.pages.end_evidence import beaten, deeds, shares
from gm_console.ui.pages.end_relationships import Relationships
from gm_console.ui.pages.end_summary import summary_rows
from gm_console.ui.requests import Reply, Request, Tell

_ANSWERS = {"y": "xp", "д": "xp", "x": "xp", "f": "fate", "с": "fate", "n": "no", "н": "no"}
"""By the letter typed and not by its key, because «н» for no lies on the key of Y."""
_QUESTIONS = ("foe", "changed", "drive")
_ANSWER_WIDTH = 6


@dataclass
class Reward(Cell):
    """One hero's answer to one question: no, or a yes taken as XP or as Fate."""

    answers: Sequence[str] = ()
    names: Sequence[str] = ()
    is_only_shown_by_a_click: bool = False
    """A player's own answer is read before it is changed."""

    @property
    def value(self) -> str:
        """A hero without Fate can only take XP."""
        return given if (given := super().value) in self.answers else "xp"

    def spans(self, focused: bool, room: int) -> Line:
        name = self.names[self.answers.index(self.value)]
        tone = {"no": "field dim", "xp": "field good bold", "fate": "field cool bold"}[self.value]
        return [Span(fit(name, self.width, "^"), CURSOR if focused else tone)]

    def press(self, key: Key) -> bool:
        if key.name == "space":
            self._turn()
        return key.name == "space"

    def click(self) -> None:
        if not self.is_only_shown_by_a_click:
            self._turn()

    def _turn(self) -> None:
        self.set(self.answers[(self.answers.index(self.value) + 1) % len(self.answers)])


class EndPage(Page):
    """The cursor is on the question being asked. Its cell's key is `question.hero`."""

    @property
    def _asking(self) -> bool:
        return not self.state.between_sessions or "again" in self.memory.values

    @property
    def holds_answers(self) -> bool:
        return self._asking and bool(self.memory.values.keys() - {"again"})

    @property
    def _at(self) -> tuple[str, Hero | None]:
        """The question, and the hero who is asked it."""
        at = self.memory.values.get("rewriting") or self.cursor or "foe"
        question, _, id = at.partition(".")
        return question, next((hero for hero in self.state.party if hero.id == id), None)

    def rows(self) -> Iterator[Row]:
        if not self.state.party:
            yield prose(self.t("ui.empty.party"), "dim")
        elif not self._asking:
            yield from summary_rows(self)
        else:
            yield from self._walk()

    def _walk(self) -> Iterator[Row]:
        t, state = self.t, self.state
        if not (self.cursor or "").startswith("phrase."):
            self.memory.values.pop("rewriting", None)
        yeses, noes = self._votes()
        foe = self.add(Toggle("foe", t("ui.end.column.mighty"), default=yeses >= max(1, noes)))
        questions = _QUESTIONS[not foe.value :]
        answers = {hero.id: [self._reward(hero, q) for q in questions] for hero in state.party}
        finish = self.button("finish", t("ui.end.commit"), super().commit, hotkey="f2")
        after = self.dry_run()
        if state.between_sessions:
            yield prose(t("events.ended_twice"), "warn bold")
        headings = [t(f"ui.end.column.{question}") for question in questions]
        if not self.roomy:
            yield from self._card(after)
            yield from self._answers_in_brief(answers, headings)
            yield [foe, finish]
            return
        # The card comes last, so that the grid stays under the pointer as the card changes.
        yield [foe]
        roster = Roster(state.party, headings, self.width - 10, least=_ANSWER_WIDTH)
        yield roster.header()
        for hero in state.party:
            rises = isinstance(after, Outcome) and self._can_level(after, hero)
            xp = after.state.hero(hero.id).xp if isinstance(after, Outcome) else hero.xp
            gain = t("ui.end.rises") if rises else f"{hero.xp} → {xp}" * (xp != hero.xp)
            note = " ".join(filter(None, [self._mark(hero), gain]))
            yield roster.row(
                hero, answers[hero.id], label(note, "accent bold" if rises else "good")
            )
        yield [finish]
        yield SPACE
        yield from self._card(after)

    def _mark(self, hero: Hero) -> str:
        return "»" if self.context.sent(hero.id, "end") else ""

    def _votes(self) -> tuple[int, int]:
        """On the mighty foe, from the phones: for and against."""
        sent = filter(None, (self.context.sent(hero.id, "end") for hero in self.state.party))
        votes = [each.gains["foe"] != "no" for each in sent]
        return votes.count(True), votes.count(False)

    def _answers_in_brief(
        self, answers: dict[str, list[Cell]], headings: list[str]
    ) -> Iterator[Row]:
        """For a short screen: two heroes to a line."""
        party, abreast = self.state.party, 2 if self.width >= 60 else 1
        roster = Roster(party, headings, self.width // abreast - 3, least=_ANSWER_WIDTH)
        rows = [
            [*roster.row(hero, answers[hero.id]).cells, label(self._mark(hero) or " ", "accent")]
            for hero in party
        ]
        yield Grid([*roster.header().cells, label(" ")] * min(abreast, len(party)))
        for at in range(0, len(rows), abreast):
            yield Grid([cell for row in rows[at : at + abreast] for cell in row])

    def _card(self, after: Outcome | Refusal | None) -> Iterator[Row]:
        """The question in full, to be read aloud, with what bears on it."""
        t, (question, hero) = self.t, self._at
        found = self.context.digest(self.state.session)
        if question == "finish":
            yield from self._review(after)
            return
        if hero is None:
            yield prose(t("ui.end.foe"), "accent bold")
            yield prose(beaten(t, found))
            yeses, noes = self._votes()
            yield from [prose(t("ui.phones.votes", yes=yeses, no=noes), "accent")] * (
                yeses + noes > 0
            )
            made = [(each.name, moves_of(self.state, each)) for each in self.state.party]
            yield from [Prose(line)] if (line := shares(t, made)) else []
            return
        yield prose(t(f"ui.end.ask.{question}", name=hero.name), "accent bold")
        if question == "foe":
            yield prose(beaten(t, found))
        if self.roomy or question == "drive":
            drive = t("ui.end.drive", drive=hero.drive) if hero.drive else t("ui.end.no_drive")
            yield Prose([Span(drive, "" if question == "drive" else "dim")], 2)
        ties = Relationships(self, hero)
        is_rewritten = self.memory.values.get("rewriting") or ties.commands()
        if self.roomy or question == "changed" or is_rewritten:
            yield from ties.rows("" if question == "changed" else "dim")
        if self.roomy or question != "foe":
            done = "; ".join(deeds(t, found, hero))
            text = t("ui.end.deeds", deeds=done) if done else t("ui.end.no_ties")
            yield Prose([Span(text, "dim")], 2)

    def _review(self, after: Outcome | Refusal | None) -> Iterator[Row]:
        t = self.t
        yield prose(t("ui.end.review"), "accent bold")
        if not isinstance(after, Outcome):
            return
        cells: list[Cell] = []
        for hero in self.state.party:
            then = after.state.hero(hero.id)
            line = [
                Span(f"{hero.name} "),
                Span(
                    t("ui.end.xp", before=hero.xp, after=then.xp),
                    "good" if then.xp > hero.xp else "dim",
                ),
            ]
            if then.fate is not None:
                line.append(Span(" " + t("ui.end.fate", before=hero.fate, after=then.fate), "cool"))
            cells.append(Label("", line=line))
            for command in Relationships(self, hero).commands() if self._mark(hero) else ():
                cells.append(
                    label(
                        t(
                            "ui.phones.relation",
                            phrase=command.relationship,
                            name=hero.name,
                            other=self.state.hero(command.other).name,
                        ),
                        "accent",
                    )
                )
        yield from ([cell] for cell in cells) if self.roomy else [cells]

    def _can_level(self, after: Outcome, hero: Hero) -> bool:
        return after.state.settings.can_level(after.state.hero(hero.id))

    def _reward(self, hero: Hero, question: str) -> Cell:
        answers = [*["no"] * (question != "foe"), "xp", *["fate"] * (hero.fate is not None)]
        names = [self.t(f"ui.end.answer.{answer}") for answer in answers]
        # To rewrite a relationship is to say that it changed.
        usual = (
            "xp" if question == "changed" and Relationships(self, hero).commands() else answers[0]
        )
        theirs = getattr(self.context.sent(hero.id, "end"), "gains", {}).get(question)
        usual = theirs if theirs in answers and theirs != "no" else usual
        cell = Reward(f"{question}.{hero.id}", default=usual, answers=answers, names=names)
        cell.is_only_shown_by_a_click = theirs is not None and self.cursor != cell.key
        return self.add(cell)

    def press(self, key: Key) -> Reply:
        """An answer moves on, so that a whole table is one run of keys."""
        cell, hero = self.focused, self._at[1]
        if not self._asking or not cell:
            return super().press(key)
        if isinstance(cell, TextCell):
            if key.name in ("enter", "tab", "up", "down"):
                self.move_to(self.memory.values.pop("rewriting"))
                return True
            if key.char.strip() and not self.is_typing:  # A space goes on from the old words.
                cell.set("")
            return cell.press(key)
        if hero and (other := (ties := Relationships(self, hero)).companions.get(key.char)):
            ties.rewrite(other)
            return True
        if key.name == "backspace":
            self._move_on(-1)
            return True
        if not (answer := _ANSWERS.get(key.char.lower())) or isinstance(cell, Button):
            return super().press(key)
        if isinstance(cell, Reward) and answer == "no" and answer not in cell.answers:
            return Tell(self.t("ui.end.foe_for_all"))
        if isinstance(cell, Reward):
            cell.set(answer)
        else:
            cell.set(answer != "no")
        self._move_on(1)
        return True

    def _move_on(self, step: int) -> None:
        questions = _QUESTIONS[not self.value("foe") :]
        # Those who have answered on their phones are not asked again.
        party = [h for h in self.state.party if step < 0 or h is self._at[1] or not self._mark(h)]
        asked = (f"{question}.{hero.id}" for hero in party for question in questions)
        order = ["foe", *asked, "finish"]
        at = self.memory.values.pop("rewriting", self.cursor)
        place = order.index(at) if at in order else 0  # That hero may have left meanwhile.
        self.move_to(order[max(0, min(len(order) - 1, place + step))])

    def commit(self) -> Request | None:
        """Until the last question is behind, Enter only takes the answer on show."""
        if self.cursor == "finish" or not self._asking:
            return super().commit()
        self._move_on(1)
        return None

    def key_hints(self) -> list[tuple[str, str]]:
        t, cell = self.t, self.focused
        if not isinstance(cell, Reward | Toggle):
            return []
        answers = (
            ("yes", "no")
            if isinstance(cell, Toggle)
            else [a for a in ("xp", "fate", "no") if a in cell.answers]
        )
        hints = [(t(f"ui.end.letter.{each}"), t(f"ui.end.key.{each}")) for each in answers]
        return [*hints, ("1–9", t("ui.end.key.rewrite"))] if isinstance(cell, Reward) else hints

    def preview(self) -> Line:
        result = self.dry_run()
        if not isinstance(result, Outcome) or self.refusal:
            return super().preview()
        return told(self.t, [e for e in result.events if isinstance(e, StillWaiting | CanLevel)])

    def footnotes(self) -> Iterator[Prose]:
        if self._asking:
            yield prose(self.t("ui.end.free_fate"), "dim")

    def draft_is_for(self) -> object:
        return self.state.session, self.state.between_sessions

    def commands(self) -> Sequence[Command]:
        if not self._asking or not (party := self.state.party):
            return []
        answers = {
            hero.id: {q: self.value(f"{q}.{hero.id}", "no") for q in _QUESTIONS} for hero in party
        }
        as_fate = {id: list(given.values()).count("fate") for id, given in answers.items()}
        ending = EndSession(
            foe=bool(self.value("foe")),
            changed=[id for id, given in answers.items() if given["changed"] != "no"],
            drive=[id for id, given in answers.items() if given["drive"] != "no"],
            fate={id: count for id, count in as_fate.items() if count},
        )
        return [
            ending,
            *(command for hero in party for command in Relationships(self, hero).commands()),
        ]

    def commit_label(self) -> str:
        if not self._asking:
            return ""
        return self.t("ui.end.commit" if self.cursor == "finish" else "ui.end.next")
