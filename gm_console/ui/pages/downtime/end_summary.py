"""After End of Session: what each hero gained, and what is left to do."""

from collections.abc import Iterator

from gm_console.engine.digest import events_of
from gm_console.engine.episodes import episodes
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.command import Command
from gm_console.rules.core.effects import FateChanged, XpChanged
from gm_console.rules.core.house import CHANGED
from gm_console.rules.downtime.session import EndSession, LevelUp, Spotlit
from gm_console.rules.notebook.story import AddStory, StoryTold, Wish
from gm_console.rules.people.bonds import Rebond, Relate, Related
from gm_console.storage.records import Step
from gm_console.text.episodes import Telling
from gm_console.ui.drawing.spans import Span, joined
from gm_console.ui.entries import Entries
from gm_console.ui.forms.cells import Button, Cell, ListedLine
from gm_console.ui.forms.layout import SPACE, Prose, Row, inset, prose
from gm_console.ui.forms.page import Page
from gm_console.ui.forms.roster import Roster
from gm_console.ui.pages.downtime.end import EndPage
from gm_console.ui.pages.downtime.end_evidence import shares
from gm_console.ui.requests import OpenForm, OpenPage

_WRAP_UP_STEPS = 50
_BIG_MOMENTS = 3


class EndSummaryPage(Page[Entries]):
    tab, is_tab, takes_letters = "end", True, False

    def is_stale(self) -> bool:
        return not self.state.between_sessions

    def rows(self) -> Iterator[Row]:
        t, state = self.t, self.state
        yield prose(t("ui.end.done", session=state.latest_played), "bold")
        steps = self.context.latest_steps(state.latest_played, _WRAP_UP_STEPS)
        at = next((at for at, step in enumerate(steps) if step.verb == EndSession.verb), len(steps))
        events = events_of(steps[at : at + 1])
        roster = Roster(state.party, [], self.width - 28)
        for hero in state.party:
            gains = [
                Span(t("ui.end.xp", **event.values()), "good")
                if isinstance(event, XpChanged)
                else Span(t("ui.end.fate", **event.values()), "cool")
                for event in events
                if isinstance(event, XpChanged | FateChanged) and event.who.id == hero.id
            ]
            yield roster.row(hero, [], inset(joined(gains)))
        for event in (event for event in events if isinstance(event, Spotlit)):
            yield Prose(
                shares(t, [(a.name, n) for a, n in zip(event.party, event.moves, strict=True)])
            )
        yield from (SPACE, list(self._to_do(steps[at:])))
        yield from self._untold()

    def _untold(self) -> Iterator[Row]:
        """The evening's biggest moments that have no line of story."""
        t, found = self.t, self.context.digest(self.state.latest_played)
        bare = [each for each in episodes(found.moments) if each.weight and not each.all(StoryTold)]
        biggest = sorted(bare, key=lambda each: -each.weight)[:_BIG_MOMENTS]
        yield from [SPACE, prose(t("ui.end.untold"), "dim")] if biggest else []
        for at, episode in enumerate(each for each in bare if each in biggest):
            gist = Telling(t, found.heroes).gist(episode)
            presets = {"action": episode.actions[0], "gist": gist}
            opening = OpenForm(AddStory, presets, returns=True)
            yield [
                ListedLine(
                    ("untold", at), t("forms.title.story"), action=opening, line=[Span(f"· {gist}")]
                )
            ]

    def _to_do(self, since_the_end: list[Step]) -> Iterator[Cell]:
        t, state, context = self.t, self.state, self.context
        changed = since_the_end[0].commands[0].get(CHANGED, []) if since_the_end else []
        rewritten = [e.who.id for e in events_of(since_the_end) if isinstance(e, Related)]
        todo: list[tuple[type[Command], Hero]] = []
        todo += [(Relate, h) for h in state.party if h.id in changed and h.id not in rewritten]
        todo += [(LevelUp, hero) for hero in state.party if state.settings.can_level(hero)]
        for command, hero in todo:
            opening = OpenForm(command, {"who": hero.id}, returns=True)
            yield Button(
                (command, hero.id), t(f"ui.end.{command.verb}", name=hero.name), action=opening
            )
        yield Button("rebond", t("forms.title.rebond"), action=OpenForm(Rebond, returns=True))
        yield Button("recap", t("ui.action.recap"), action=context.request("recap"))
        yield Button("wishes", t("ui.end.wishes"), action=OpenForm(Wish, returns=True))
        yield Button("again", t("ui.end.again"), action=OpenPage(EndPage))
        yield inset(context.chip("quit", t("ui.action.quit")))
