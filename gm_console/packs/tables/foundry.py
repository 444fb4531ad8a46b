"""Roll tables as Foundry VTT exports them."""

import html
import json
import re
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError

from gm_console.packs.tables.building import WrittenRow, WrittenTable, tidy
from gm_console.rules.core.refusal import Refusal

_INLINE_ROLL = re.compile(r"\[\[(?:/\w+ )? *([0-9dD][^\[\]#]*)[^\[\]]*\]\](?:\{[^{}]*\})?")
_DOCUMENT = re.compile(r"@(\w+\[[^\[\]]*)\](?:\{([^{}]*)\})?")


class _Result(BaseModel):
    """Its words are in `text` or, from version 13, in `name` and `description`."""

    range: tuple[int, int] | None = None
    text: str | None = None
    name: str | None = None
    description: str | None = None
    collection: str | None = None
    documentCollection: str | None = None
    documentUuid: str | None = None

    def words(self) -> str:
        said = dict.fromkeys(
            _plain(each) for each in (self.name, self.text, self.description) if each
        )
        text = ": ".join(filter(None, said))
        leads_to = f"{self.collection} {self.documentCollection} {self.documentUuid}"
        return f"[[{text}]]" if "RollTable" in leads_to else text


class _RollTable(BaseModel):
    name: str = ""
    formula: str | None = None
    results: list[_Result]


def from_foundry(text: str, file: str) -> list[WrittenTable]:
    try:
        data: Any = json.loads(text)
        tables = TypeAdapter(list[_RollTable]).validate_python(
            data if isinstance(data, list) else [data]
        )
    except json.JSONDecodeError as error:
        raise Refusal("bad_json", file=file, line=error.lineno) from None
    except (ValidationError, ValueError, RecursionError):
        raise Refusal("not_foundry", file=file) from None
    return [WrittenTable({"en": tidy(t.name)}, t.formula or "", _rows(t.results)) for t in tables]


def _rows(results: list[_Result]) -> list[WrittenRow]:
    """Foundry gives all the results of one range together."""
    together: dict[object, list[tuple[int, _Result]]] = {}
    for at, result in enumerate(results, 1):
        together.setdefault(result.range or at, []).append((at, result))
    return [
        WrittenRow(
            own[0][0],
            f"{span[0]} to {span[1]}" if isinstance(span, tuple) else None,
            " · ".join(result.words() for _, result in own),
        )
        for span, own in together.items()
    ]


def _plain(text: str) -> str:
    def named(found: re.Match[str]) -> str:
        name = found[2] or found[1].partition("[")[2]
        return f"[[{name}]]" if "RollTable" in found[1] else name

    text = re.sub(r"(?i)<(?:br|/?p|/?li|/?div)\b[^<>]*>", " ", text)
    text = html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", "", text))
    return tidy(_DOCUMENT.sub(named, _INLINE_ROLL.sub(r"\1", text)))
