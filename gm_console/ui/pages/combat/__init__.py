"""Harm and healing, foes, prepared scenes and loot."""

from collections.abc import Iterator

from gm_console.rules.combat.defeat import Beat
from gm_console.rules.combat.foes import AddFoe, ClearFoes, Spare
from gm_console.rules.combat.health import Cure, Heal, Hit, Injure, Kill, Revive, Scar
from gm_console.rules.combat.loot import Loot
from gm_console.rules.combat.marks import Mark, Unmark
from gm_console.rules.combat.staging import AddScene, SceneStarted, StartScene
from gm_console.rules.core.characters import Ally, Foe
from gm_console.rules.downtime.recover import Recover
from gm_console.rules.people.cast import Remove
from gm_console.ui.forms.cells import CellKey
from gm_console.ui.forms.layout import Prose
from gm_console.ui.forms.part import HOME, Part, tab_after
from gm_console.ui.keymap import Action
from gm_console.ui.pages.combat.defeat import DefeatPage, ways_out
from gm_console.ui.pages.combat.scenes import FoesPage, ScenesPage, scenes_here
from gm_console.ui.pages.combat.spoils import spoils
from gm_console.ui.pages.combat.stage_rows import scene_at_hand
from gm_console.ui.pages.core.command import CommandPage, SecretPage, SharedPage
from gm_console.ui.panes.injuries import injury_lines
from gm_console.ui.requests import OpenForm, Presets


class _BlowPage(CommandPage):
    """Its list of heroes has each group already. To name a foe as the striker reveals them."""

    def needless(self) -> list[str]:
        return ["party"] if any(foe.lurking for foe in self.state.foes) else ["party", "by"]


class _InjuryPage(SharedPage):
    def footnotes(self) -> Iterator[Prose]:
        """A small screen has no room for their pane."""
        yield from () if self.roomy else map(Prose, injury_lines(self.context, self.width))


class _SparePage(CommandPage):
    def likely(self) -> Presets:
        others: list[Ally | Foe] = [*self.state.allies, *self.state.foes]
        fallen = [one for one in reversed(others) if one.status == "dead"]
        return {"who": foe.id} if (foe := self.context.selection.latest_of(fallen)) else {}


class _SceneWritingPage(SecretPage):
    def needless(self) -> list[str]:
        return ["name"] if "name" in self.presets else []

    def first_cell(self) -> CellKey:
        return "text" if "name" in self.presets else "name"


PART = Part(
    actions=(
        Action("damage", ("d",), OpenForm(Hit)),
        Action("heal", ("h",), OpenForm(Heal)),
        Action("injury", ("i",), OpenForm(Injure)),
        Action("foes", ("o",), OpenForm(AddFoe)),
        Action("scenes", ("percent_sign", "f5"), OpenForm(StartScene)),
    ),
    forms={
        Hit: _BlowPage,
        Heal: _BlowPage,
        Injure: _InjuryPage,
        Scar: _InjuryPage,
        AddFoe: FoesPage,
        Beat: DefeatPage,
        Spare: _SparePage,
        Mark: SecretPage,
        AddScene: _SceneWritingPage,
        StartScene: ScenesPage,
    },
    related=(
        (Hit, Heal, Kill, Revive),
        (Injure, Cure, Scar, Recover),
        (AddFoe, StartScene, Spare, Remove, ClearFoes, Mark, Loot),
        (Mark, Unmark),
    ),
    tab_after=tab_after(HOME, SceneStarted),
    suggested=(spoils, scenes_here),
    in_menu=(ways_out, scene_at_hand),
)
