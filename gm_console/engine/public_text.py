"""A public text as players get it: without the GM's asides, and without where its links lead."""

import re
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Any

from gm_console.engine.links import LINK, bare_target

_COMMENT = re.compile(r"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL)
"""One that is never closed runs to the end, as it does in note-taking programs."""
_SECRET_MARK = re.compile(r"\[! ?(?:secret|gm|тайна|тайно|секрет)[^\]\n]{0,20}\]", re.IGNORECASE)
_ANY_LINK = re.compile(rf"!?{LINK.pattern.removeprefix('(?<!!)')}")
_LINK_TO_A_FILE = re.compile(r"\[([^\[\]\n]*)\]\((?!\w+:)(?:[^()\n]|\([^()\n]*\))*\)")


def public_text(text: str) -> str:
    return _LINK_TO_A_FILE.sub(r"\1", _ANY_LINK.sub(_words_of, without_asides(text)))


def public_texts(by_language: Mapping[Any, str]) -> dict[str, str]:
    return {language: public_text(text) for language, text in by_language.items()}


def public_links(text: str) -> Iterator[str]:
    """The targets that players can read, and so may follow."""
    return (link[1] for link in LINK.finditer(without_asides(text)) if link[3] is None)


def _words_of(link: re.Match[str]) -> str:
    words = bare_target(link[1]) if link[3] is None else link[3]
    # Glued to a word, the mark of an embed is an exclamation.
    is_exclamation = link[0][0] == "!" and link.string[link.start() - 1 : link.start()].isalnum()
    return f"!{words}" if is_exclamation else words


def without_asides(text: str) -> str:
    """Comments and callouts are both found in the whole text, so neither can unhide the other."""
    asides = sorted([*(found.span() for found in _COMMENT.finditer(text)), *_callouts(text)])
    if not asides:
        return text
    kept, done = [], 0
    for start, end in asides:
        kept.append(text[done:start])
        done = max(done, end)
    return re.sub(r"\n{3,}", "\n\n", "".join([*kept, text[done:]])).strip()


def _callouts(text: str) -> Iterator[tuple[int, int]]:
    """From each mark to the end of its quotation or, outside any, of its paragraph."""
    if not _SECRET_MARK.search(text):
        return
    from markdown_it import MarkdownIt  # Slow to load, and seldom needed here.

    lines = re.split(r"(?<=\n)|(?<=\r)(?!\n)", text)
    starts = [0, *accumulate(map(len, lines))]
    blocks: dict[int, tuple[int, bool]] = {}
    for token in MarkdownIt("commonmark", {"html": False}).parse(text):
        is_quote = token.type == "blockquote_open"
        if token.map and (is_quote or token.nesting == 0):
            for line in range(*token.map):
                if is_quote or line not in blocks:
                    blocks[line] = token.map[1], is_quote
    for at, line_text in enumerate(lines):
        if mark := _SECRET_MARK.search(line_text):
            end, is_quote = blocks.get(at, (at + 1, False))
            yield starts[at] + (0 if is_quote else mark.start()), starts[min(end, len(lines))]
