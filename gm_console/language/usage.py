"""How a command is typed, written out from its fields."""

from gm_console.engine.commands import Amend
from gm_console.rules.core.command import Command, Slot
from gm_console.rules.core.fields import Amount, Flag, Number, Option, Shares, Who, Words, Yeses
from gm_console.rules.core.rolling import RollCommand
from gm_console.text.catalogue import Wording


def command_title(t: Wording, verb: str) -> str:
    return t.get(f"forms.title.{verb}") or t(f"moves.{verb}.name")


def is_roll_word(command: type[Command], slot: Slot) -> bool:
    """One that every roll has, unless the move declares it as its own."""
    is_shared = issubclass(command, RollCommand) and slot.name in RollCommand.slots()
    return is_shared and slot.name not in command.__annotations__


def usage(t: Wording, command: type[Command]) -> str:
    words = [t.word(command.verb, "verbs")]
    for slot in command.slots().values():
        if is_roll_word(command, slot):
            continue
        if slot.name in command.positional:
            word = _placeholder(t, slot)
        elif isinstance(slot.spec, Flag):
            word = "|".join(map(t.word, filter(None, (slot.spec.opposite, slot.word))))
        else:
            word = f"{t.word(slot.word)}={_placeholder(t, slot)}"
        words.append(word if slot.required else f"[{word}]")
    if issubclass(command, RollCommand | Amend):
        words.append(f"[{t('typing.usage.roll')}]")
    return " ".join(words)


def _placeholder(t: Wording, slot: Slot) -> str:
    match slot.spec:
        case Who(roles=roles) if "page" in roles:
            return t("typing.usage.name")
        case Who(keyword=word):
            who = t.get(f"typing.usage.{slot.word}") or t("typing.usage.who")
            return f"{who}|{t.word(word)}" if word else who
        case Number(signed=signed, words=words):
            return "|".join(["±N" if signed else "N", *map(t.word, words)])
        case Shares():
            return f"{t('typing.usage.who')}:N,…"
        case Yeses():
            return f"{t('typing.usage.name')}:{t('typing.usage.who')},…"
        case Words(source="game moves"):
            return t("typing.usage.move")
        case Words(source="stats"):
            return t("typing.usage.stat")
        case Amount():
            return t("typing.usage.amount")
        case Option(options=options, open=False) if len(options) <= 2:
            return "|".join(map(t.word, options))
        case Option(options=options):
            return t("typing.usage.stat" if "daring" in options else "typing.usage.option")
        case Words(source="places" | "months" as source):
            return t(f"typing.usage.{source}")
        case Words(is_name=True):
            return t("typing.usage.name")
    return '"…"'
