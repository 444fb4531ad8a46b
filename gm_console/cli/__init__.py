"""The `gm-console` program."""

import gc


def main(argv: list[str] | None = None) -> int:
    # Importing makes many objects and no garbage, so collecting meanwhile only delays the start.
    gc.disable()
    from gm_console.cli.program import run_program

    return run_program(argv)
