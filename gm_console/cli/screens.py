"""The commands that open a screen."""

import sys
from argparse import Namespace

from gm_console.engine.campaign import Campaign
from gm_console.rules.core.names import named
from gm_console.rules.core.refusal import Refusal
from gm_console.storage.crash_report import write_report
from gm_console.storage.shelf import Shelf
from gm_console.text.catalogue import Wording
from gm_console.text.sentences import explain
from gm_console.ui.app import ConsoleApp
from gm_console.ui.base_app import BaseApp
from gm_console.ui.shell.phones import PhoneSettings


def open_screen(shelf: Shelf, t: Wording, args: Namespace) -> int:
    is_terminal = sys.stdin.isatty() and sys.stdout.isatty()
    # A campaign that cannot be opened is named first, but no demo is made in vain.
    app = _app(shelf, t, args) if is_terminal or args.action != "demo" else None
    if not (app and is_terminal):
        raise Refusal("needs_terminal")
    try:
        app.run()
    except Exception as error:
        app.crash = app.crash or error
    if app.crash is None or (app.return_code or 0) > 128:  # A signal may have closed the terminal.
        return app.return_code or 0
    print(t("cli.crashed"), file=sys.stderr)
    print(t("cli.report_at", path=write_report(shelf.folder, app.crash)), file=sys.stderr)
    return 70


def _app(shelf: Shelf, t: Wording, args: Namespace) -> BaseApp:
    if args.action == "table":
        from gm_console.ui.players.app import PlayersApp

        return PlayersApp(Campaign(shelf, args.campaign, writable=False), t)
    if args.action == "tutor":
        app = ConsoleApp(shelf, t, seed=args.seed)
        app.starts_with_tutor = True
        return app
    if args.action == "demo":
        from gm_console.intake.demo import ensure_demo

        args.campaign = ensure_demo(shelf, t)
    if args.action:
        app = ConsoleApp(shelf, t, Campaign(shelf, args.campaign, seed=args.seed), seed=args.seed)
        app.phone_settings = PhoneSettings(args.phones, args.host, args.port)
        return app
    try:
        known = shelf.campaigns()
        last = named(known, shelf.preferences.get("campaign")) or next(iter(known), None)
        campaign = Campaign(shelf, last.name, seed=args.seed) if last else None
    except Refusal as refusal:
        return ConsoleApp(shelf, t, message=explain(t, refusal), seed=args.seed)
    return ConsoleApp(shelf, t, campaign, seed=args.seed)
