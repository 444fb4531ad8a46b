"""Arguments, and choosing what to run."""

import argparse
import errno
import gc
import io
import os
import sys

from gm_console.rules.core.refusal import Refusal
from gm_console.storage.shelf import Shelf
from gm_console.text.catalogue import LANGUAGES, Wording, system_language
from gm_console.text.sentences import explain

_SCREENS = (None, "play", "demo", "tutor", "table")
_ARGUMENTS = {
    "play": ("campaign", "--phones", "--host", "--port"),
    "demo": ("--phones", "--host", "--port"),
    "tutor": (),
    "table": ("campaign",),
    "serve": ("campaign", "--host", "--port", "--json"),
    "sheets": ("campaign", "file"),
    "new": ("campaign", "--like"),
    "list": (),
    "run": ("campaign", "script", "--json", "--keep-going"),
    "show": ("campaign", "--json", "--players"),
    "party": ("campaign", "file"),
    "pack": ("file",),
    "recap": ("campaign", "--session", "--players", "--plain", "--output"),
    "tonight": ("campaign",),
    "chronicle": ("campaign", "file", "--players"),
    "notes": ("campaign", "path", "--to", "--players"),
    "card": ("campaign", "name", "--players"),
    "find": ("campaign", "text"),
    "export": ("campaign", "file"),
    "import": ("file", "--as", "--anyway"),
}
_SHAPES: dict[str, dict[str, object]] = {
    "campaign": {"metavar": "CAMPAIGN"},
    "file": {"metavar": "FILE"},
    "script": {"metavar": "FILE", "nargs": "?"},
    "path": {"metavar": "PATH", "nargs": "?"},
    "name": {"metavar": "NAME"},
    "text": {"metavar": "TEXT", "nargs": "+"},
    "--like": {"metavar": "OTHER"},
    "--to": {"metavar": "FOLDER"},
    "--output": {"metavar": "FILE"},
    "--phones": {"action": "store_true"},
    "--host": {"metavar": "ADDRESS"},
    "--port": {"metavar": "N", "type": int},
    "--plain": {"action": "store_true"},
    "--anyway": {"action": "store_true"},
    "--json": {"action": "store_true"},
    "--keep-going": {"action": "store_true"},
    "--players": {"action": "store_true"},
    "--session": {"metavar": "N", "type": int},
    "--as": {"metavar": "CAMPAIGN", "dest": "campaign"},
    "--saves": {"metavar": "DIR", "default": argparse.SUPPRESS},
    "--lang": {"choices": LANGUAGES, "default": argparse.SUPPRESS},
    "--seed": {"metavar": "N", "type": int, "default": argparse.SUPPRESS},
}
_EVERYWHERE = ("--saves", "--lang", "--seed")


def run_program(argv: list[str] | None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # The help itself is in the user's language, so these options are read first.
    early = argparse.ArgumentParser(prog="gm-console", add_help=False, allow_abbrev=False)
    _add(early, _EVERYWHERE, None)
    options = vars(early.parse_known_args(argv)[0])
    shelf = Shelf(options.get("saves"))
    saved = shelf.preferences.get("language")
    t = Wording(options.get("lang") or (saved if saved in LANGUAGES else system_language()))
    args = _parser(t).parse_args(argv)
    args.seed = options.get("seed")
    try:
        # Each half is loaded only when it is wanted: neither should wait for the other's imports.
        if args.action in _SCREENS:
            from gm_console.cli.screens import open_screen

            return open_screen(shelf, t, args)
        from gm_console.cli.headless import HEADLESS

        gc.enable()
        return HEADLESS[args.action](shelf, t, args)
    except Refusal as refusal:
        print(explain(t, refusal, between="\n"), file=sys.stderr)
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # The second is how Windows says it.
            raise
        # Whoever read the output has gone. Without this, Python complains again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 1


class _Version(argparse.Action):
    """The stock action wants its text beforehand, and looking that up would slow every start."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"gm-console {version('gm-console')}")
        parser.exit()


def _parser(t: Wording) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("gm-console", description=t("cli.about"), allow_abbrev=False)
    _add(parser, _EVERYWHERE, t)
    parser.add_argument("--version", action=_Version, nargs=0, help=t("cli.argument.version"))
    actions = parser.add_subparsers(dest="action", metavar="COMMAND")
    for name, arguments in _ARGUMENTS.items():
        about = t(f"cli.action.{name}")
        action = actions.add_parser(name, help=about, description=about, allow_abbrev=False)
        _add(action, arguments + _EVERYWHERE, t)
    return parser


def _add(parser: argparse.ArgumentParser, names: tuple[str, ...], t: Wording | None) -> None:
    for name in names:
        about = t(f"cli.argument.{name.lstrip('-')}") if t else None
        parser.add_argument(name, help=about, **_SHAPES[name])  # type: ignore[arg-type]
