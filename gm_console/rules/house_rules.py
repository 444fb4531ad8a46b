"""The rulings that each campaign can change."""

from typing import Annotated, get_args

from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event
from gm_console.rules.core.fields import Option
from gm_console.rules.core.state import Settings
from gm_console.rules.core.turn import Turn

SETTINGS: dict[str, tuple[str, ...]] = {
    name: get_args(info.annotation) for name, info in Settings.model_fields.items()
}
_VALUES = tuple(dict.fromkeys(value for values in SETTINGS.values() for value in values))


class RuleChanged(Event, kind="rule"):
    setting: str
    value: str


class Rule(Command):
    verb = "rule"
    positional = ("setting", "value")
    is_play = False

    setting: Annotated[str, Option(tuple(SETTINGS))]
    value: Annotated[str, Option(_VALUES, open=True)]

    def apply(self, turn: Turn) -> None:
        Option(SETTINGS[self.setting]).check("value", self.value)
        setattr(turn.state.settings, self.setting, self.value)
        turn.say(RuleChanged(setting=self.setting, value=self.value))
