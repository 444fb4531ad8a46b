"""What a phone sends and reads, without a browser."""

import json
import re
from html import unescape
from itertools import count

from tests.phones.serving import fetch, until, view_of

_IDS = count()


def answer_to(gm, name, /, **proposal):
    return json.loads(fetch(f"{gm.link(name)}/suggest", {"id": str(next(_IDS))} | proposal).text)


def send(gm, name, /, **proposal):
    return answer_to(gm, name, **proposal)["result"]


def standing(gm, name):
    return view_of(gm.link(name))["sheet"]["standing"]


async def suggest(gm, name, /, **proposal):
    before = list(gm.phones.waiting.values())
    assert answer_to(gm, name, **proposal)["message"] == "Sent."
    await until(gm, lambda: list(gm.phones.waiting.values()) != before)


async def choice_of(gm, name):
    await until(gm, lambda: standing(gm, name)["choices"])
    return standing(gm, name)["choices"][0]


def page_of(gm, name):
    return " ".join(unescape(re.sub("<[^>]+>", " ", fetch(gm.link(name)).text)).split())


async def is_told(gm, name, text):
    await until(gm, lambda: text in page_of(gm, name))


def recall(gm, name, dice=8):
    return {"kind": "move", "turn": standing(gm, name)["turn"], "verb": "recall", "dice": dice}


async def moment(gm, name, about):
    await until(gm, lambda: about in standing(gm, name)["moments"])
    return standing(gm, name)["moments"][about]


async def suggest_move(gm, hero, verb, /, **filled):
    about = f"{verb} {filled['other']}" if "other" in filled else verb
    await suggest(gm, hero, kind="move", verb=verb, turn=await moment(gm, hero, about), **filled)
