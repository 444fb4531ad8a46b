"""Play or test from a checkout, on any system. It needs only Python, and makes its own `.venv`.

Usage: python scripts/launch.py [play [ARGUMENTS...] | test [ARGUMENTS...] | ready]
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
VENV = CHECKOUT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def make_ready(for_tests: bool) -> None:
    """An environment counts only once its mark is written, so one left half made is made again."""
    mark = VENV / "installed"
    project = hashlib.sha256((CHECKOUT / "pyproject.toml").read_bytes()).hexdigest()
    wanted = f"{project} dev" if for_tests else project
    if PYTHON.exists() and mark.exists() and mark.read_text().startswith(wanted):
        return
    print("Setting up, which takes a minute the first time...", flush=True)
    if (
        not PYTHON.exists()
        or subprocess.run([PYTHON, "-m", "pip", "-V"], capture_output=True).returncode
    ):
        shutil.rmtree(VENV, ignore_errors=True)
        subprocess.run([sys.executable, "-m", "venv", VENV], check=True)
    install = [
        "pip",
        "install",
        "--quiet",
        "--disable-pip-version-check",
        "--editable",
        ".[dev]" if for_tests else ".",
    ]
    for module in (install, ["compileall", "-q", "gm_console"]):
        subprocess.run([PYTHON, "-m", *module], cwd=CHECKOUT, check=True)
    mark.write_text(wanted)


def main(action: str = "play", *arguments: str) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("gm-console needs Python 3.11 or newer.")
    if action not in ("play", "test", "ready"):
        sys.exit(__doc__)
    try:
        make_ready(for_tests=action != "play")
    except subprocess.CalledProcessError:
        sys.exit("Setting up failed, for the reason above. It is tried afresh next time.")
    if action == "test":
        return subprocess.call(
            [PYTHON, "-m", "pytest", "-q", "-n", "auto", "--dist", "worksteal", *arguments],
            cwd=CHECKOUT,
        )
    if action == "ready":
        return 0
    command = [str(PYTHON), "-m", "gm_console", *arguments]
    if os.name != "nt":  # So that a signal reaches the program itself.
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
