"""The typed words of both languages, which all work in either interface."""

from collections.abc import Iterable
from functools import cache

from gm_console.engine.commands import (
    Amend,
    ImportParty,
    InstallPack,
    Redo,
    Restore,
    SaveCheckpoint,
    StartAdventure,
    Undo,
)
from gm_console.language.spellings import spellings
from gm_console.rules.core.command import Command
from gm_console.rules.registry import TOPICS as RULE_TOPICS

_CAMPAIGN: Iterable[type[Command]] = (
    Undo,
    Redo,
    Amend,
    SaveCheckpoint,
    Restore,
    ImportParty,
    InstallPack,
    StartAdventure,
)
TOPICS = RULE_TOPICS | {"campaign": {command.verb: command for command in _CAMPAIGN}}
VERBS = {verb: command for commands in TOPICS.values() for verb, command in commands.items()}


@cache
def verbs_by_spelling() -> dict[str, type[Command]]:
    return {each: VERBS[verb] for verb in VERBS for each in spellings(verb, "verbs")}
