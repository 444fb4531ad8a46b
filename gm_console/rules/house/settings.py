"""The rulings that each campaign can change."""

import re
from typing import Annotated, get_args

from gm_console.rules.core.characters import DAY_HOURS
from gm_console.rules.core.command import Command
from gm_console.rules.core.event import Event
from gm_console.rules.core.fields import Number, Option
from gm_console.rules.core.state import Settings
from gm_console.rules.core.turn import Turn

SETTINGS: dict[str, tuple[str, ...]] = {
    name: get_args(info.annotation) for name, info in Settings.model_fields.items()
}
"""The values of each. One with none takes a number."""
_NUMBERS = {"night_hours": Number(1, DAY_HOURS), "long_absence": Number(1)}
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
        value: str | int = self.value
        if options := SETTINGS[self.setting]:
            Option(options).check("value", value)
        else:
            value = int(self.value) if re.fullmatch("[-+]?[0-9]+", self.value) else value
            _NUMBERS.get(self.setting, Number()).check("value", value)
        setattr(turn.state.settings, self.setting, value)
        turn.say(RuleChanged(setting=self.setting, value=str(value)))
