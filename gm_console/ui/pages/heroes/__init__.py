"""The heroes: adding one, their sheets, and animal form."""

from collections.abc import Iterator

from gm_console.engine.commands import ImportParty, InstallPack
from gm_console.engine.outcome import Outcome
from gm_console.rules.core.characters import Hero
from gm_console.rules.core.effects import Died
from gm_console.rules.core.names import named
from gm_console.rules.core.whereabouts import place_of
from gm_console.rules.gear.belongings import Give
from gm_console.rules.heroes.animal import KeepHumanity, Revert, Shift
from gm_console.rules.heroes.pools import ChangeCounter, Fate, Forward, Ongoing, Xp
from gm_console.rules.heroes.sheet import AddHero, Away, Back, Set
from gm_console.ui.context import Context
from gm_console.ui.drawing.offers import Offer
from gm_console.ui.forms.fields import Fields
from gm_console.ui.forms.layout import Row
from gm_console.ui.forms.part import Part
from gm_console.ui.keymap import Action
from gm_console.ui.pages.core.command import CommandPage, SharedPage
from gm_console.ui.pages.core.suggestions import offer_rows
from gm_console.ui.pages.heroes.edit import EditPage
from gm_console.ui.pages.heroes.sheet import SheetPage
from gm_console.ui.requests import OpenForm, OpenTab, Presets


class _NewHeroPage(SharedPage):
    def rows(self) -> Iterator[Row]:
        related, *rest = super().rows()
        zero = Offer(self.t("ui.zero.offer"), self.context.request("zero"), number=4)
        yield from (related, *offer_rows(self, [zero]), *rest)

    def placeholders(self, fields: Fields) -> dict[str, object]:
        """What a blank cell will come to, the archetype's numbers included."""
        unused_name, archetype = "\u2063", fields.value("archetype") or None
        ally = named(self.state.allies, fields.value("name") or "")
        name = ally.name if ally else unused_name
        trial = self.context.dry_run([AddHero(name="?").with_(name=name, archetype=archetype)])
        hero = trial.state.heroes[-1] if isinstance(trial, Outcome) else None
        return {slot.name: getattr(hero, slot.name, None) for slot in AddHero.amounts()}


def _overdue(context: Context) -> Iterator[Offer]:
    for hero in (hero for hero in context.state.party if hero.form and hero.form.overdue):
        text = context.t("events.form_overdue", who=hero.name)
        yield Offer(text, OpenForm(KeepHumanity, {"who": hero.id}))


class _GivePage(CommandPage):
    def likely(self) -> Presets:
        """The receiver is someone who is there to take it."""
        state, giver = self.state, self.state.find(self.presets.get("who")) or self.context.hero
        if not isinstance(giver, Hero):
            return {}
        others = (hero for hero in state.party if hero.id != giver.id)
        there = (hero for hero in others if place_of(state, hero) == place_of(state, giver))
        return {"receiver": hero.id} if (hero := next(there, None)) else {}


def _bequests(context: Context) -> Iterator[Offer]:
    t, state = context.t, context.state
    owning = [h for h in state.heroes if h.status == "dead" and (h.items or h.supplies or h.silver)]
    lately = context.lately() if owning and state.party else []
    just_dead = {event.who.id for action in lately for event in action if isinstance(event, Died)}
    for hero in (hero for hero in owning if hero.id in just_dead):
        presets = {"who": hero.id, "item": t.word("everything", "spoken")}
        yield Offer(t("ui.offers.bequeath", name=hero.name), OpenForm(Give, presets))


PART = Part(
    actions=(
        Action("sheet", ("v",), OpenTab("sheet")),
        # The second is the same key without Shift.
        Action("add_hero", ("plus", "equals_sign"), OpenForm(AddHero)),
    ),
    tabs={"sheet": SheetPage},
    forms={AddHero: _NewHeroPage, Set: EditPage, Give: _GivePage},
    related=(
        (AddHero, ImportParty, InstallPack),
        (Forward, Ongoing, ChangeCounter, Xp, Fate),
        (Away, Back),
        (Shift, Revert),
    ),
    waiting=(_overdue,),
    suggested=(_bequests,),
)
