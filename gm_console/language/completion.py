"""Completing the last word of a typed line."""

import re
from dataclasses import dataclass

from gm_console.engine.campaign import Campaign
from gm_console.engine.commands import Amend
from gm_console.language.arguments import Arguments
from gm_console.language.parser import split_verb
from gm_console.language.people import candidates
from gm_console.language.spellings import keyword, spellings
from gm_console.language.suggestions import suggestions
from gm_console.language.tokens import QUOTES, Token, quote, tokenize
from gm_console.language.vocabulary import VERBS
from gm_console.rules.core.characters import Carrier
from gm_console.rules.core.command import Command, Slot
from gm_console.rules.core.fields import Number, Option, Shares, Who, Words
from gm_console.rules.core.house import own_text
from gm_console.rules.core.names import fold
from gm_console.rules.core.refusal import Refusal
from gm_console.text.catalogue import Wording

_LAST_WORD = re.compile(r'(?:"[^"]*(?:"|$)|«[^»]*(?:»|$)|\S)+')
_LAST_PART = re.compile(r'(?:"[^"]*(?:"|$)|«[^»]*(?:»|$)|[^,=])*$')


@dataclass(frozen=True)
class Completion:
    label: str
    line: str

    @property
    def accepted(self) -> str:
        """The line made ready for the next word, unless a value or a path is still to follow."""
        return self.line if self.line[-1] in " =/\\" else f"{self.line} "


def complete(line: str, campaign: Campaign, t: Wording) -> list[Completion]:
    typed = fold(line) + (" " if line[-1:].isspace() else "")
    verbs = (_spelt(verb, typed, t, "verbs") for verb in VERBS)
    if found := [Completion(verb, f"{verb} ") for verb in verbs if verb]:
        return sorted(found, key=lambda completion: len(completion.label))
    words = list(_LAST_WORD.finditer(line))
    start = words[-1].start() if words and words[-1].end() == len(line) else len(line)
    try:
        command, tokens = split_verb(tokenize(line[:start]))
        is_amending = command is Amend
        command = type(campaign.correctable(None)) if is_amending else command
        arguments = Arguments(command, campaign.state, is_amending)
        arguments.take(tokens)
    except Refusal:
        return []
    last = _LAST_PART.search(line, start)
    assert last
    part = last[0].strip("".join([*QUOTES, *QUOTES.values()]))
    offer = _Offer(campaign, t, command, arguments, part)
    key, equals, _ = line[start : last.start()].partition("=")
    labels = offer.for_named(key) if equals else offer.for_next(in_list=bool(key))
    return [Completion(label, line[: last.start()] + label) for label in dict.fromkeys(labels)]


def _spelt(word: str, typed: str, t: Wording, table: str = "words") -> str | None:
    """The spelling of a word that begins as typed, the interface's own language first."""
    options = (t.word(word, table), *(spellings(word, table) if typed else ()))
    return next((each for each in options if fold(each).startswith(typed)), None)


@dataclass
class _Offer:
    campaign: Campaign
    t: Wording
    command: type[Command]
    arguments: Arguments
    part: str

    def for_named(self, key: str) -> list[str]:
        word = keyword(Token.of(key), self.arguments.named)
        return self._values(self.arguments.named[word]) if word else []

    def for_next(self, in_list: bool) -> list[str]:
        arguments, labels = self.arguments, []
        for slot in arguments.unfilled:
            labels += self._values(slot)
            if slot.required:
                return labels
        if in_list:
            return labels
        unused = [w for w, slot in arguments.named.items() if slot.name not in arguments.values]
        fields = self._words([word for word in unused if word not in arguments.flags])
        flags = self._words(
            [w for w, (name, _) in arguments.flags.items() if name not in arguments.values]
        )
        return [*labels, *flags, *(f"{field}=" for field in fields)]

    def _values(self, slot: Slot) -> list[str]:
        state = self.campaign.state
        match slot.spec:
            case Who() | Shares():
                kind = slot.spec if isinstance(slot.spec, Who) else Who(many=True)
                found = candidates(state, kind.roles, self.part)
                names = [one.name for one in found or candidates(state, kind.later, self.part)]
                everyone = self._words(["all"] if kind.many and "hero" in kind.roles else [])
                return [
                    *map(_as_name, names),
                    *everyone,
                    *self._words([kind.keyword] if kind.keyword else []),
                ]
            case Option(options=options):
                return self._words(list(options or self._picks()))
            case Number(words=words):
                return self._words(list(words))
            case Words() as text:
                who = state.find(str(self.arguments.values.get("who")))
                hero = who if isinstance(who, Carrier) else None
                return list(map(quote, suggestions(self.campaign, self.t, text, hero, self.part)))
        return []

    def _picks(self) -> list[str]:
        own = self.command.__dict__.get("options")
        waiting = [option for choice in self.campaign.state.choices for option in choice.options]
        return list(own or waiting)

    def _words(self, words: list[str]) -> list[str]:
        found = ((word, _spelt(word, fold(self.part), self.t)) for word in words)
        return [quote(spelt) if own_text(word) else spelt for word, spelt in found if spelt]


def _as_name(name: str) -> str:
    reserved = name.isdecimal() or keyword(Token.of(name), ("all", "none", "foes")) is not None
    return quote(name, force=reserved)
