"""What a note is: by its type, or else by a tag, or else by the folder that it lies in."""

import re
from collections.abc import Sequence
from functools import cache
from typing import get_args

from gm_console.intake.vault.properties import RawNote
from gm_console.language.spellings import spellings
from gm_console.rules.core.names import fold
from gm_console.rules.files.clerk import CardKind
from gm_console.rules.files.prepared import THING_KINDS

CARD_KINDS: tuple[CardKind, ...] = get_args(CardKind)
_TEMPLATE_CODE = re.compile(r"<%[-_*+]? *(?:tp|await)\b|\{\{ *(?:title|VALUE|NAME)\b")


@cache
def _kind_by_word() -> dict[str, str]:
    kinds = (*CARD_KINDS, *THING_KINDS, "template")
    return {
        word: kind
        for kind in kinds
        for table in ("kinds", "sorts")
        for word in spellings(kind, table)
    }


def kind_named(text: str) -> str:
    """`02 - NPCs` names a kind as `npc` does, and `type/npc` too. `npc/Miller` is about one."""
    last = fold(text).rpartition("/")[2].replace("'", "").replace("’", "")
    words = re.findall(r"[^\W\d_]+", re.sub(r"^(?:[a-z]?[0-9.]+|zz*)[ _-]+", "", last))
    return _kind_by_word().get(" ".join(words), "")


def kinds_of(note: RawNote, folders: Sequence[str]) -> list[str]:
    """Empty if nothing says. A note that is named for a kind, or an index, only lists others."""
    if own := [*dict.fromkeys(filter(None, map(kind_named, note.values("type"))))]:
        return own
    # A tag such as `secret` or `adventure` is as likely to say what a note is about.
    tagged = [
        k for k in map(kind_named, note.values("tags")) if k not in ("", "adventure", "secret")
    ]
    if tagged:
        return ["page"] if "page" in tagged else tagged[:1]
    nearest = next(
        (k for k in map(kind_named, reversed(folders)) if k not in ("", "adventure")), ""
    )
    stem = fold(note.stem).strip("_")
    names_kind = kind_named(stem) == nearest and stem not in spellings("one_place", "matter")
    is_a_list = names_kind or stem in ("index", "readme")
    return [] if nearest in ("", "page") or is_a_list else [nearest]


def is_template(note: RawNote, folders: Sequence[str]) -> bool:
    words = re.findall(r"[^\W\d_]+", " ".join([*folders, note.stem]))
    said = (*words, *note.values("type"), *note.values("tags"))
    return "template" in map(kind_named, said) or bool(_TEMPLATE_CODE.search(note.body))
