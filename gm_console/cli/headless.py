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
from gm_console.engine.digest import recap_of
from gm_console.engine.dossier import dossier, players_dossier
from gm_console.engine.links import Binder
from gm_console.engine.players import players_view
from gm_console.engine.view import view
from gm_console.intake.dispatch import submit
from gm_console.intake.new_campaign import new_campaign
from gm_console.intake.script import check_names, command_lines
from gm_console.language.parser import parse
from gm_console.language.people import card_meant
from gm_console.language.search import Query, Search
from gm_console.packs.installed import Packs
from gm_console.rules.core.names import CONTROL, printable
from gm_console.rules.core.refusal import Refusal
from gm_console.rules.files.filing import FileNotes
from gm_console.storage.atomic import refusing
from gm_console.storage.exporting import export_campaign
from gm_console.storage.progress import unwatched
from gm_console.storage.shelf import Shelf
from gm_console.storage.user_files import user_path
from gm_console.text.cards import card_report
from gm_console.text.catalogue import Wording
from gm_console.text.house import speak_for
from gm_console.text.party import report
from gm_console.text.players import players_report
from gm_console.text.recap import markdown, plain_text
from gm_console.text.sentences import explain, line, sentence
from gm_console.text.tonight import tonight_report

_LONG_HISTORY = 1000
"""From so many actions on, the chronicle shows its progress."""


def _warn(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def _json(data: object, indent: int | None = None) -> str:
    """JSON escapes only some of the characters that a terminal obeys."""
    text = json.dumps(data, ensure_ascii=False, indent=indent)
    return CONTROL.sub(
        lambda found: found[0] if found[0] == "\n" else f"\\u{ord(found[0]):04x}", text
    )


def _open(
    shelf: Shelf, t: Wording, name: str, writable: bool = False, seed: int | None = None
) -> "closing[Campaign]":
    campaign = Campaign(shelf, name, writable, seed, t.language)
    speak_for(t, lambda: campaign.state)
    for notice in campaign.notices:
        _warn(sentence(t, notice))
    for problem in campaign.packs.problems() if writable else []:
        _warn(explain(t, problem))
    return closing(campaign)


def _new(shelf: Shelf, t: Wording, args: Namespace) -> int:
    print(t("cli.created", name=new_campaign(shelf, args.campaign, args.like)))
    return 0


def _list(shelf: Shelf, t: Wording, args: Namespace) -> int:
    campaigns = shelf.campaigns()
    for saved in campaigns:
        print(saved.name)
    if not campaigns:
        _warn(t("cli.no_campaigns", path=str(shelf.folder)))
    return 0


def _show(shelf: Shelf, t: Wording, args: Namespace) -> int:
    with _open(shelf, t, args.campaign) as campaign:
        name, state = campaign.name, campaign.state
        if args.json:
            print(
                _json(
                    players_view(state).as_json(t.language)
                    if args.players
                    else view(state, t.language),
                    indent=2,
                )
            )
        else:
            print(
                players_report(t, name, players_view(state))
                if args.players
                else report(t, name, state)
            )
    return 0


def _run(shelf: Shelf, t: Wording, args: Namespace) -> int:
    stream = cast(BufferedReader, sys.stdin.buffer)
    if args.script not in (None, "-"):
        with refusing("cannot_read", path := user_path(args.script)):
            stream = path.open("rb")
    refused = False
    with stream, _open(shelf, t, args.campaign, writable=True, seed=args.seed) as campaign:
        for number, typed in command_lines(stream):
            answer: dict[str, object]
            try:
                events = submit(campaign, check_names(parse(typed, campaign))).events
                answer = {"ok": True, "log": line(t, events)}
            except Refusal as refusal:
                answer, refused = {"ok": False, "error": explain(t, refusal), "line": number}, True
                _warn(t("cli.line_refused", number=number, reason=answer["error"]))
                for notice in campaign.notices if refusal.code == "changed_on_disk" else []:
                    _warn(sentence(t, notice))
            if args.json:
                print(
                    _json(answer | {"view": view(campaign.state, t.language)}),
                    flush=True,
                )
            elif answer["ok"]:
                print(answer["log"], flush=True)
            if refused and not args.keep_going:
                break
    return int(refused)


def _party(shelf: Shelf, t: Wording, args: Namespace) -> int:
    with _open(shelf, t, args.campaign, writable=True) as campaign:
        for event in submit(campaign, ImportParty(file=args.file)).events:
            print(sentence(t, event))
    return 0


def _pack(shelf: Shelf, t: Wording, args: Namespace) -> int:
    summary, install = Packs(shelf.packs_folder).installing(user_path(args.file))
    install()
    print("\n".join(sentence(t, event) for event in summary))
    return 0


def _recap(shelf: Shelf, t: Wording, args: Namespace) -> int:
    with _open(shelf, t, args.campaign) as campaign:
        state = campaign.state
        session = state.latest_played if args.session is None else args.session
        if not 1 <= session <= state.session:
            raise Refusal("no_such_session", session=session, sessions=state.session)
        found = recap_of(campaign, session, secrets=not args.players)
        text = (plain_text if args.plain else markdown)(t, campaign.name, session, found)
    if args.output is None:
        print(text, end="")
        return 0
    path = shelf.outputs.write(user_path(args.output), text, has_secrets=not args.players)
    print(t("ui.recap.saved", path=str(path)))
    return 0


def _tonight(shelf: Shelf, t: Wording, args: Namespace) -> int:
    with _open(shelf, t, args.campaign) as campaign:
        print(tonight_report(t, campaign.name, campaign.state, campaign.chronicle.read()))
    return 0


def _chronicle(shelf: Shelf, t: Wording, args: Namespace) -> int:
    from gm_console.phones.paper import chronicle_html

    shown = 0

    def show(done: float) -> None:
        nonlocal shown
        if (percent := 5 * int(done * 20)) > shown:
            ending = "\r" if sys.stderr.isatty() else "\n"
            print(
                t("cli.progress", percent=(shown := percent)),
                end=ending,
                file=sys.stderr,
                flush=True,
            )

    with _open(shelf, t, args.campaign) as campaign:
        is_long = campaign.next_number > _LONG_HISTORY
        html = chronicle_html(
            campaign, t.language, not args.players, show if is_long else unwatched
        )
    path = shelf.outputs.write(user_path(args.file), html, has_secrets=not args.players)
    print(t("ui.recap.saved", path=str(path)))
    return 0


def _notes(shelf: Shelf, t: Wording, args: Namespace) -> int:
    if bool(args.path) == bool(args.to):
        raise Refusal("path_or_to")
    command = FileNotes(file=args.path or args.to, out=bool(args.to), players=args.players)
    with _open(shelf, t, args.campaign, writable=not command.out) as campaign:
        for event in submit(campaign, command).events:
            print(sentence(t, event))
    return 0


def _card(shelf: Shelf, t: Wording, args: Namespace) -> int:
    with _open(shelf, t, args.campaign) as campaign:
        binder, deeds = Binder(campaign.state, campaign.texts), campaign.chronicle.read()
        subject = card_meant(binder, args.name, known_only=args.players)
        found = (players_dossier if args.players else dossier)(binder, subject, deeds)
        assert found
        print(card_report(t, found, args.players))
    return 0


def _find(shelf: Shelf, t: Wording, args: Namespace) -> int:
    with _open(shelf, t, args.campaign) as campaign:
        search, query = Search(campaign, t), Query(" ".join(args.text))
        search.read()
        if not query.text:
            raise Refusal("missing", field="text")
        sources = (search.names, search.cards, search.notes, search.scenes, search.actions)
        found = [each for source in sources for each in source(query)]
    for each in found:
        kind = t(f"terms.kind.{each.role or each.kind}")
        print(t("cli.finding", kind=kind, title=each.title, line=each.line, secret=each.is_secret))
    if not found:
        _warn(t("ui.nothing_found"))
    return 0


def _serve(shelf: Shelf, t: Wording, args: Namespace) -> int:
    from gm_console.phones.serving import Serving

    with _open(shelf, t, args.campaign) as campaign:
        serving = Serving(campaign, t.language, args.host, args.port)
        links = serving.links()
        named = [*links["heroes"].items(), (t("ui.phones.table"), links["table"])]
        told = [t("cli.serving"), *(f"{name}: {link}" for name, link in named)]
        print(_json(links) if args.json else "\n".join(map(printable, told)), flush=True)
        serving.run()
    return 0


def _sheets(shelf: Shelf, t: Wording, args: Namespace) -> int:
    from gm_console.phones.paper import sheets_html

    with _open(shelf, t, args.campaign) as campaign:
        path = shelf.outputs.write(user_path(args.file), sheets_html(campaign, t))
    print(t("ui.phones.sheets_saved", path=str(path)))
    return 0


def _export(shelf: Shelf, t: Wording, args: Namespace) -> int:
    with _open(shelf, t, args.campaign) as campaign:
        for left_out in export_campaign(shelf.get(campaign.name), user_path(args.file)):
            _warn(explain(t, left_out))
        print(t("cli.exported", name=campaign.name, path=args.file))
    return 0


def _import(shelf: Shelf, t: Wording, args: Namespace) -> int:
    from gm_console.storage.importing import import_campaign

    saved = import_campaign(shelf, user_path(args.file), args.campaign, anyway=args.anyway)
    print(t("cli.imported", name=saved.name))
    return 0


HEADLESS: dict[str, Callable[[Shelf, Wording, Namespace], int]] = {
    "new": _new,
    "list": _list,
    "show": _show,
    "run": _run,
    "party": _party,
    "pack": _pack,
    "recap": _recap,
    "tonight": _tonight,
    "chronicle": _chronicle,
    "notes": _notes,
    "card": _card,
    "find": _find,
    "serve": _serve,
    "sheets": _sheets,
    "export": _export,
    "import": _import,
}
