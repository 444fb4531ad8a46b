"""A public text as players get it: without the GM's asides, and without where its links lead."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from gm_console.engine.links import bare_target
from gm_console.packs.markdown import LINK, readable, without_asides


def public_text(text: str) -> str:
    return LINK.sub(_words_of, readable(without_asides(text)))


def public_texts(by_language: Mapping[Any, str]) -> dict[str, str]:
    return {language: public_text(text) for language, text in by_language.items()}


def public_links(text: str) -> Iterator[str]:
    """The targets that players can read, and so may follow."""
    links = LINK.finditer(readable(without_asides(text)))
    return (link[1] for link in links if link[3] is None)


def _words_of(link: re.Match[str]) -> str:
    return bare_target(link[1]) if link[3] is None else link[3]
