"""Splitting a typed line into words, remembering which characters stood in quotes."""

from dataclasses import dataclass

from gm_console.rules.core import limits
from gm_console.rules.core.refusal import Refusal

QUOTES = {'"': '"', "«": "»", "“": "”", "„": "“"}
_SEPARATORS = ",=:"


@dataclass(frozen=True)
class Token:
    text: str
    bare: str
    """The same text with every quoted character blanked, so separators in quotes are not seen."""
    quoted: bool = False
    is_declined: bool = False
    """Whether it follows a preposition, so that a new name must be put back in the nominative."""

    @classmethod
    def of(cls, text: str) -> "Token":
        return cls(text, text)

    def split(self, separator: str, most: int = -1) -> list["Token"]:
        tokens, start = [], 0
        for bare in self.bare.split(separator, most):
            tokens.append(
                Token(self.text[start : start + len(bare)], bare, "\0" in bare, self.is_declined)
            )
            start += len(bare) + 1
        return tokens


def tokenize(line: str) -> list[Token]:
    if len(line) > limits.LINE:
        raise Refusal("line_limit", limit=limits.LINE)
    tokens: list[Token] = []
    text = bare = ""
    quoted, at = False, 0
    while at < len(line):
        char = line[at]
        at += 1
        # A quote opens a phrase only where a word or a value begins.
        if char in QUOTES and (not bare or bare[-1] in _SEPARATORS):
            phrase, at = _phrase(line, at, char)
            text, bare, quoted = text + phrase, bare + "\0" * len(phrase), True
        elif not char.isspace():
            text, bare = text + char, bare + char
        elif text or quoted:
            tokens.append(Token(text, bare, quoted))
            text, bare, quoted = "", "", False
    return [*tokens, Token(text, bare, quoted)] if text or quoted else tokens


def _phrase(line: str, at: int, opening: str) -> tuple[str, int]:
    """Read to the closing quote. `""` is one quote, and «…» may nest."""
    closing, phrase, depth = QUOTES[opening], "", 0
    while at < len(line):
        char = line[at]
        at += 1
        if char == opening == closing and line[at : at + 1] == closing:
            at += 1
        elif char == closing and not depth:
            return phrase, at
        elif char in (opening, closing):
            depth += 1 if char == opening else -1
        phrase += " " if char == "\t" else char
    raise Refusal("open_quote", quote=closing)


def glued(first: Token, second: Token, glue: str = "") -> Token:
    return Token(
        first.text + glue + second.text,
        first.bare + glue + second.bare,
        first.quoted,
        first.is_declined,
    )


def quote(text: str, force: bool = False) -> str:
    """The text as it must be typed to be one word."""
    if text and not force and not any(c.isspace() or c in _SEPARATORS or c in QUOTES for c in text):
        return text
    return '"' + text.replace('"', '""') + '"'
