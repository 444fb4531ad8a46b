"""A seat's page as parts that can each be replaced, and the same as data."""

import base64
import hashlib
from dataclasses import asdict
from typing import Any

from markupsafe import Markup

from gm_console.phones.links import TABLE
from gm_console.phones.proposals import LONGEST_PHRASE
from gm_console.phones.web.html import asset, render
from gm_console.phones.web.hub import Hub
from gm_console.text.catalogue import LANGUAGES, Wording

_OF_A_HERO = ("top", "sheet", "choices", "moves", "ending", "party")


def content_policy() -> str:
    """Only the page's own style and script may run, and nothing is loaded from anywhere."""

    def hashed(name: str) -> str:
        return (
            f"'sha256-{base64.b64encode(hashlib.sha256(asset(name).encode()).digest()).decode()}'"
        )

    return (
        f"default-src 'none'; style-src {hashed('page.css')}; script-src {hashed('page.js')}; "
        "img-src data:; connect-src 'self'; form-action 'none'; base-uri 'none'; "
        "frame-ancestors 'none'"
    )


def no_such_link() -> str:
    return "\n".join(Wording(language)("ui.phone.no_such_link") for language in LANGUAGES)


class Pages:
    def __init__(self, hub: Hub) -> None:
        self._hub, self._showing = hub, hub.showing
        self._drawn: dict[tuple[str, str], tuple[int, dict[str, str]]] = {}

    def parts(self, t: Wording, seat: str) -> dict[str, str]:
        version, parts = self._drawn.get((t.language, seat), (0, {}))
        if version != self._showing.version:
            parts = self._draw(t, seat)
            self._drawn[t.language, seat] = self._showing.version, parts
        if seat == TABLE:
            return parts
        return parts | {"receipts": render("receipts", t=t, receipts=self._hub.receipts[seat])}

    def _draw(self, t: Wording, seat: str) -> dict[str, str]:
        shown: dict[str, Any] = {"t": t, "view": self._showing.view, "campaign": self._showing.name}
        if seat == TABLE:
            return {"tv": render("tv", **shown)}
        shown |= {"sheet": self._showing.sheet(seat), "can_send": self._hub.takes_proposals}
        return {name: render(name, **shown, longest=LONGEST_PHRASE) for name in _OF_A_HERO}

    def whole(self, t: Wording, seat: str) -> str:
        parts = {name: Markup(html) for name, html in self.parts(t, seat).items()}
        title = self._showing.seats.get(seat, self._showing.name)
        other = next(language for language in LANGUAGES if language != t.language)
        return render("page", t=t, parts=parts, title=title, other=other)

    def cards(self, t: Wording) -> str:
        return render("cards", t=t, cards=self._showing.card_names())

    def card(self, t: Wording, id: str) -> str:
        card = self._showing.card(t, id)
        return render("card", t=t, card=card) if card else ""

    def recap(self, t: Wording) -> str:
        return render("recap", t=t, chapters=self._showing.recap(t))

    def view(self, t: Wording, seat: str) -> dict[str, Any]:
        showing = self._showing
        data = showing.view.as_json(t.language)
        if seat == TABLE:
            return data
        texts, sheet = showing.card_texts(), asdict(showing.sheet(seat))
        return data | {
            "hero": sheet.pop("hero")["name"],
            "sheet": sheet,
            "cards": [
                {"name": name, "role": role, "text": texts[id]}
                for id, name, role in showing.card_names()
            ],
            "recap": [{"title": title, "lines": lines} for title, lines in showing.recap(t)],
        }
