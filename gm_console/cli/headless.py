"""The commands that work without a dashboard. None of them imports Textual."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from io import BufferedReader
from typing import cast

from gm_console.engine.campaign import Campaign
from gm_console.engine.commands import ImportParty
from gm_console.engine.digest import digest
from gm_console.engine.view import view
from gm_console.intake.dispatch import submit
from gm_console.intake.script import command_lines
from gm_console.language.parser import parse
from gm_console.rules.core.refusal import Refusal
from gm_console.storage.atomic import refusing
from gm_console.storage.shelf import Shelf
from gm_console.storage.transfer import export_campaign, import_campaign
from gm_console.storage.user_files import user_path
from gm_console.text.catalogue import Texts
from gm_console.text.party import report
from gm_console.text.recap import markdown
from gm_console.text.sentences import explain, line, sentence


def _warn(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def _open(
    shelf: Shelf, t: Texts, name: str, writable: bool = False, seed: int | None = None
) -> "closing[Campaign]":
    campaign = Campaign(shelf, name, writable, seed)
    for notice in campaign.notices:
        _warn(sentence(t, notice))
    for problem in shelf.packs.problems() if writable else []:
        _warn(explain(t, problem))
    return closing(campaign)


def _new(shelf: Shelf, t: Texts, args: Namespace) -> int:
    print(t("cli.created", name=shelf.create(args.campaign).name))
    return 0


def _list(shelf: Shelf, t: Texts, args: Namespace) -> int:
    campaigns = shelf.campaigns()
    for saved in campaigns:
        print(saved.name)
    if not campaigns:
        _warn(t("cli.no_campaigns", path=str(shelf.folder)))
    return 0


def _show(shelf: Shelf, t: Texts, args: Namespace) -> int:
    with _open(shelf, t, args.campaign) as campaign:
        if args.json:
            print(json.dumps(view(campaign.state), ensure_ascii=False, indent=2))
        else:
            print(report(t, campaign.name, campaign.state))
    return 0


def _run(shelf: Shelf, t: Texts, args: Namespace) -> int:
    stream = cast(BufferedReader, sys.stdin.buffer)
    if args.script not in (None, "-"):
        with refusing("cannot_read", path := user_path(args.script)):
            stream = path.open("rb")
    refused = False
    with stream, _open(shelf, t, args.campaign, writable=True, seed=args.seed) as campaign:
        for number, typed in command_lines(stream):
            answer: dict[str, object]
            try:
                events = submit(campaign, parse(typed, campaign.state)).events
                answer = {"ok": True, "log": line(t, events)}
            except Refusal as refusal:
                answer, refused = {"ok": False, "error": explain(t, refusal), "line": number}, True
                _warn(t("cli.line_refused", number=number, reason=answer["error"]))
            if args.json:
                print(
                    json.dumps(answer | {"view": view(campaign.state)}, ensure_ascii=False),
                    flush=True,
                )
            elif answer["ok"]:
                print(answer["log"], flush=True)
            if refused and not args.keep_going:
                break
    return int(refused)


def _party(shelf: Shelf, t: Texts, args: Namespace) -> int:
    with _open(shelf, t, args.campaign, writable=True) as campaign:
        for event in submit(campaign, ImportParty(file=args.file)).events:
            print(sentence(t, event))
    return 0


def _pack(shelf: Shelf, t: Texts, args: Namespace) -> int:
    summary = shelf.packs.summary(path := user_path(args.file))
    shelf.packs.install(path)
    print(sentence(t, summary))
    return 0


def _recap(shelf: Shelf, t: Texts, args: Namespace) -> int:
    with _open(shelf, t, args.campaign) as campaign:
        state = campaign.state
        session = state.latest_played if args.session is None else args.session
        if not 1 <= session <= state.session:
            raise Refusal("no_such_session", session=session, sessions=state.session)
        found = digest(campaign.session_steps(session), secrets=not args.players)
        print(markdown(t, campaign.name, session, found), end="")
    return 0


def _export(shelf: Shelf, t: Texts, args: Namespace) -> int:
    with _open(shelf, t, args.campaign) as campaign:
        for left_out in export_campaign(shelf.get(campaign.name), user_path(args.file)):
            _warn(explain(t, left_out))
        print(t("cli.exported", name=campaign.name, path=args.file))
    return 0


def _import(shelf: Shelf, t: Texts, args: Namespace) -> int:
    print(t("cli.imported", name=import_campaign(shelf, user_path(args.file), args.campaign).name))
    return 0


ACTIONS: dict[str, Callable[[Shelf, Texts, Namespace], int]] = {
    "new": _new,
    "list": _list,
    "show": _show,
    "run": _run,
    "party": _party,
    "pack": _pack,
    "recap": _recap,
    "export": _export,
    "import": _import,
}
