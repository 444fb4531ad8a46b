"""A seat's page as parts that can each be replaced, and the same as data."""

import base64
import hashlib
from dataclasses import asdict
from functools import partial
from typing import Any

from markupsafe import Markup

from gm_console.phones.links import TABLE
from gm_console.phones.web.html import render, script, style
from gm_console.phones.web.hub import Hub
from gm_console.text.catalogue import LANGUAGES, Wording
from gm_console.text.recap import Chapter

_OF_A_HERO = ("top", "sheet", "asked", "moves", "party", "display")
_OF_THE_TV = ("tv_top", "tv_party", "tv_foes", "tv_stage", "tv_roll")


def content_policy() -> str:
    """Only the page's own style and script may run, and nothing is loaded from anywhere."""

    def hashed(text: str) -> str:
        return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"

    return (
        f"default-src 'none'; style-src {hashed(style())}; "
        f"script-src {hashed(script())}; "
        "img-src data: 'self'; connect-src 'self'; form-action 'none'; base-uri 'none'; "
        "frame-ancestors 'none'"
    )


def no_such_link() -> str:
    return "\n".join(Wording(language)("ui.phone.no_such_link") for language in LANGUAGES)


class Pages:
    def __init__(self, hub: Hub) -> None:
        self._hub, self._showing = hub, hub.showing
        self._drawn: dict[tuple[str, str], tuple[object, dict[str, str]]] = {}

    def parts(self, t: Wording, seat: str) -> dict[str, str]:
        mailbox, ask = self._hub.mailbox, self._hub.asks.get(seat, {})
        drawn_for, parts = self._drawn.get((t.language, seat), (None, {}))
        if drawn_for != (now := (self._showing.version, ask)):
            parts = self._draw(t, seat, ask)
            self._drawn[t.language, seat] = now, parts
        if seat == TABLE:
            return parts
        receipts = list(mailbox.receipts(t, seat)) if mailbox else []
        return parts | {"receipts": render("receipts", t=t, receipts=receipts)}

    def _draw(self, t: Wording, seat: str, ask: dict[str, str]) -> dict[str, str]:
        showing = self._showing
        shown: dict[str, Any] = {"t": t, "view": showing.view, "campaign": showing.name}
        shown |= {"map": showing.map(), "card": showing.displayed()}
        if seat == TABLE:
            shown["is_roll_todays"] = showing.is_roll_todays
            return {name: render(name, **shown).strip() for name in _OF_THE_TV}
        shown |= {"sheet": showing.sheet(seat), "can_send": bool(self._hub.mailbox), "ask": ask}
        shown["playbooks"] = partial(showing.playbooks, t)
        return {name: render(name, **shown) for name in _OF_A_HERO}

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

    def recap(self, t: Wording, session: int, chapters: list[Chapter]) -> str:
        latest = self._showing.latest_played
        return render("recap", t=t, chapters=chapters, session=session, latest=latest)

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
