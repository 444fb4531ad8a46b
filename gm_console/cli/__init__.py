"""The `gm-console` program."""

import gc
import os


def main(argv: list[str] | None = None) -> int:
    # Importing makes many objects and no garbage, so collecting meanwhile only delays the start.
    gc.disable()
    # Reading a long history makes millions more. At the usual rate, that takes four times as long.
    gc.set_threshold(4_000, 50)
    # Otherwise pydantic searches every installed package for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    from gm_console.cli.program import run_program

    return run_program(argv)
