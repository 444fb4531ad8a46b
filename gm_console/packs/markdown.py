"""Markdown as Obsidian writes it. Notes, tables, the dashboard and the phones all read it here."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING, Literal, NamedTuple
from urllib.parse import unquote

from gm_console.rules.core import limits

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token as MarkdownToken

LINK = re.compile(r"(?:(?<!\w)!)?\[\[([^\[\]|#\n]+?)((?:#[^\[\]|\n]*?)?)(?:\\?\|([^\[\]\n]*))?\]\]")
"""Its target, a heading within that, and the words to show. An embed is a link too."""
FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)

_COMMENT = re.compile(r"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL)
"""One that is never closed runs to the end, as it does in note-taking programs."""
_FILE_LINK = re.compile(r"(?:(?<!\w)!)?\[([^\[\]\n]*)\]\((?!\w+:)((?:[^()\n]|\([^()\n]*\))*)\)")
_SECRET_MARK = re.compile(r"\[! ?(?:secret|gm|тайна|тайно|секрет)[^\]\n]{0,20}\]", re.IGNORECASE)
_CALLOUT = re.compile(r"\[! ?([^\]|\n]+)[^\]\n]*\][-+]? *(.*)")
_BLOCK_ID = re.compile(r"(?:^|(?<= ))\^([\w-]+)$", re.MULTILINE)
_INLINE_QUERY = re.compile(r"`(?:\$?=|(?:INPUT|VIEW|BUTTON)\[)[^`\n]*`")
_LAYOUT = re.compile(r"</?(?:span|div|font|center)\b[^<>\n]*>|<br [^<>\n]*=[^<>\n]*>")
_QUERIES = ("dataview", "query", "tasks", "base", "leaflet", "button", "meta-bind", "datacore")
_BAR_IN_LINK = re.compile(r"(\[\[[^\[\]|\n]*)(?<!\\)\|(?=[^\[\]\n]*\]\])")
_EMBED_SIZE = re.compile(r"(!\[\[[^\[\]|\n]+?)\\?\|[0-9]+(?:x[0-9]+)?(?=\]\])")
_MARKUP = re.compile(r"[*_`<&\\]|\]\(|~~")


def new_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # Slow to load, and no first frame needs it.

    return MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])


parser = cache(new_parser)


@cache
def _block_parser(has_indented_code: bool = True) -> "MarkdownIt":
    """It leaves each block's text as it was written."""
    blocks = new_parser().disable(["inline", "reference"])
    return blocks if has_indented_code else blocks.disable("code")


def _lines(text: str) -> list[str]:
    return re.split(r"(?<=\n)|(?<=\r)(?!\n)", text)


def plain(text: str) -> str:
    """A line without emphasis and the like."""
    if not _MARKUP.search(text) or len(text) > 2 * limits.LINE:
        return text
    tokens = parser().parseInline(text)[0].children or []
    return re.sub(r"<br ?/?>", " ", "".join(each.content for each in tokens))


def with_wiki_links(text: str, only: str = "") -> str:
    """`[words](Some%20Note.md)` as `[[Some Note.md|words]]`, if its target holds `only`."""

    def rewritten(link: re.Match[str]) -> str:
        target = unquote(link[2].strip("<> "))
        if only not in target:
            return link[0]
        is_within_note = target.startswith("#") and not only
        if not target or is_within_note or re.search(r"[\[\]|\n]", target):
            return link[1]
        return f"[[{target}|{link[1]}]]"

    return _FILE_LINK.sub(rewritten, text) if "](" in text else text


@lru_cache(maxsize=256)
def readable(text: str) -> str:
    """As a note-taking program shows it: with titled callouts, and no comments or queries."""
    lines = _lines(_LAYOUT.sub("", _INLINE_QUERY.sub("", _COMMENT.sub("", text))))
    has_blocks = any(mark in text for mark in ("[!", "```", "~~~"))
    for token in _block_parser().parse("".join(lines)) if has_blocks else ():
        start, end = token.map or (0, 0)
        if token.type == "fence" and token.info.lower().strip().startswith(_QUERIES):
            lines[start:end] = [""] * len(lines[start:end])
        elif token.type == "blockquote_open":
            lines[start] = _CALLOUT.sub(_callout_title, lines[start])
    shown = _BLOCK_ID.sub("", _EMBED_SIZE.sub(r"\1", with_wiki_links("".join(lines))))
    shown = _BAR_IN_LINK.sub(r"\1\\|", shown) if re.search(r"(?m)^[> ]*\|", shown) else shown
    return shown if shown == text else re.sub(r"\n{3,}", "\n\n", shown).strip()


def one_line(text: str) -> str:
    """Without markup, for where text is shown as it is."""
    lines = (re.sub(r"^[>#\s]+", "", line) for line in readable(text).split("\n"))
    lines = (re.sub(r"^[-*+] ", "• ", line) for line in lines)
    return " ".join(" ".join(map(plain, lines)).split())


def _callout_title(found: re.Match[str]) -> str:
    kind, title = found[1].strip().capitalize(), found[2].strip("*# \r")
    if title and _SECRET_MARK.match(found[0]):  # The GM must see what players do not.
        title = f"{kind}: {title}"
    return f"**{title or kind}**"


def without_asides(text: str) -> str:
    """Comments and secret callouts are found in the whole text, so neither unhides the other."""
    asides = sorted([*(found.span() for found in _COMMENT.finditer(text)), *_secrets(text)])
    if not asides:
        return text
    kept, done = [], 0
    for start, end in asides:
        kept.append(text[done:start])
        done = max(done, end)
    return re.sub(r"\n{3,}", "\n\n", "".join([*kept, text[done:]])).strip()


def _secrets(text: str) -> Iterator[tuple[int, int]]:
    """From each mark to the end of its quotation or, outside any, of its paragraph or table."""
    if not _SECRET_MARK.search(text):
        return
    lines = _lines(text)
    starts = [0, *accumulate(map(len, lines))]
    blocks: dict[int, tuple[int, bool]] = {}
    # Without tables, since a table would end the paragraph sooner and so hide less.
    for token in new_parser().disable(["table", "inline"]).parse(text):
        is_quote = token.type == "blockquote_open"
        if token.map and (is_quote or token.nesting == 0):
            for line in range(*token.map):
                if is_quote or line not in blocks:
                    blocks[line] = token.map[1], is_quote
    for at, line_text in enumerate(lines):
        if mark := _SECRET_MARK.search(line_text):
            end, is_quote = blocks.get(at, (at + 1, False))
            yield starts[at] + (0 if is_quote else mark.start()), starts[min(end, len(lines))]


class SourceLine(NamedTuple):
    """A line, and what the parser says that it is."""

    number: int
    kind: Literal["heading", "head", "row", "item", "nested", "more", "prose", "anchor"]
    """A table has a `head` and rows. After an item may come `more` of it, and `nested` items."""
    text: str = ""
    """With its number, if it is an item of a numbered list."""
    cells: tuple[str, ...] = ()
    indent: int = 0
    is_after_gap: bool = False


def source_lines(text: str) -> Iterator[SourceLine]:
    """Front matter, comments and code are passed over."""
    for unread in (FRONT_MATTER, _COMMENT):
        text = unread.sub(lambda found: "\n" * found[0].count("\n"), text)
    tokens = _block_parser(has_indented_code=False).parse(_BAR_IN_LINK.sub(r"\1\\|", text))
    depth, cells, row_kind = 0, list[str](), "head"
    written = ["", *_lines(text)]
    for at, token in enumerate(tokens):
        match token.type:
            case "list_item_open" | "list_item_close":
                depth += token.nesting
            case "thead_open" | "tbody_open":
                row_kind = token.type
            case "tr_open":
                cells, number = [], (token.map or [0])[0] + 1
            case "inline" if tokens[at - 1].type in ("th_open", "td_open"):
                cells.append(token.content)
            case "tr_close" if anchor := _BLOCK_ID.fullmatch("".join(cells)):
                yield SourceLine(number, "anchor", anchor[1])
            case "tr_close":
                yield SourceLine(
                    number, "head" if row_kind == "thead_open" else "row", "", (*cells,)
                )
            case "inline":
                for line in _block_lines(token, tokens[at - 1], tokens[at - 2], depth):
                    above, own = written[line.number - 1 : line.number + 1]
                    indent = len(own) - len(own.lstrip())
                    yield line._replace(indent=indent, is_after_gap=not above.strip("> \t\r\n"))


def _block_lines(
    block: "MarkdownToken", opening: "MarkdownToken", outer: "MarkdownToken", depth: int
) -> Iterator[SourceLine]:
    texts = block.content.replace("\\|", "|").split("\n") if "[[" in block.content else None
    texts = texts or block.content.split("\n")
    first = (block.map or [0])[0] + 1
    for number, raw in enumerate(texts, first):
        anchor = _BLOCK_ID.search(text := raw.strip())
        text = text[: anchor.start()].strip() if anchor else text
        if callout := _CALLOUT.fullmatch(text):
            text = _callout_title(callout)
        if number == first and outer.type == "list_item_open":
            text = f"{outer.info}. {text}" if outer.info else text
            yield SourceLine(number, "nested" if depth > 1 else "item", text)
        elif opening.type == "heading_open" and number == first + len(texts) - 1:
            yield SourceLine(number, "heading", text)
        elif depth and re.match(r"\s+[0-9]+[.)] ", raw):
            yield SourceLine(number, "nested", text)
        elif text:
            yield SourceLine(number, "more" if depth else "prose", text)
        if anchor:
            yield SourceLine(number, "anchor", anchor[1])
