"""The chronicle: the campaign as a book, in one HTML file that loads nothing."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

from gm_console.engine.saga import Life, Saga
from gm_console.phones.web.html import render
from gm_console.text.catalogue import Wording
from gm_console.text.episodes import as_sentence
from gm_console.text.recap import chapters, days_spanned, secret_chapters
from gm_console.text.retelling import retold

PLOT_WIDTH, PLOT_HEIGHT = 600, 40


class TieLine(NamedTuple):
    start: float
    end: float
    """The heights of its two ends, in per cent."""
    points: int


def book_html(t: Wording, campaign: str, saga: Saga, secrets: bool) -> str:
    games = {
        session: (days_spanned(t, found), chapters(t, found), secret_chapters(t, found))
        for session, found in saga.games.items()
    }
    heroes = [hero.name for hero in saga.view.heroes]
    others = list(
        dict.fromkeys(n for hero in saga.view.heroes for n in hero.bonds if n not in heroes)
    )
    return render(
        "book",
        t=t,
        campaign=campaign,
        secrets=secrets,
        saga=saga,
        games={session: game for session, game in games.items() if game[1] or game[2]},
        lives={name: _life_by_game(t, life) for name, life in saga.lives.items()},
        health={name: _health_line(life, saga.actions) for name, life in saga.lives.items()},
        dice=sum((life.dice for life in saga.lives.values()), Counter[int]()),
        others=others,
        ties=[_ties(saga, heroes, among) for among in (heroes, others)],
        width=PLOT_WIDTH,
        height=PLOT_HEIGHT,
    )


def _life_by_game(t: Wording, life: Life) -> list[tuple[int, str]]:
    return [
        (session, " ".join(as_sentence(retold(t, event)) for _, event in own))
        for session, own in groupby(life.events, lambda each: each[0])
    ]


def _health_line(life: Life, actions: int) -> str:
    """An SVG path. Of changes that crowd together, it shows the lowest and the last."""
    path = ""
    for x, changes in groupby(life.health, lambda each: round(PLOT_WIDTH * each[0] / actions)):
        heights = [round(PLOT_HEIGHT * (1 - share), 1) for _, share in changes]
        path += f"H{x}" if path else f"M{x} {PLOT_HEIGHT}"
        path += f"V{max(heights)}V{heights[-1]}"
    return path and f"{path}H{PLOT_WIDTH}V{PLOT_HEIGHT}"


def _ties(saga: Saga, heroes: list[str], among: list[str]) -> list[TieLine]:
    def height(names: list[str], name: str) -> float:
        return round(100 * (names.index(name) + 0.5) / len(names), 1)

    return [
        TieLine(height(heroes, hero.name), height(among, name), points)
        for hero in saga.view.heroes
        for name, points in hero.bonds.items()
        if name in among
    ]
