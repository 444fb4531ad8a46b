"""Install the program outside the checkout, and check the demo, the tutor and the phones there.

Usage: python -m scripts.check_wheel [PYTHON [SOURCE]]

Without SOURCE, such as a git URL, a wheel is built from this checkout.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from scripts.terminal import Terminal, keystrokes

CHECKOUT = Path(__file__).parents[1]


def check(home: Path, python: str, source: str | None = None) -> None:
    subprocess.run([python, "-m", "venv", home / "venv"], check=True)
    pip = [home / "venv/bin/python", "-m", "pip", "--quiet", "--disable-pip-version-check"]
    if source is None:
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", home, CHECKOUT], check=True)
    subprocess.run([*pip, "install", source or next(home.glob("*.whl"))], check=True)
    os.chdir(home)
    elsewhere = {"HOME": str(home), "XDG_DATA_HOME": "", "GM_CONSOLE_SAVES": "", "PYTHONPATH": ""}
    with Terminal([str(home / "venv/bin/gm-console"), "demo"], **elsewhere) as terminal:
        terminal.wait_for("╭─ Party")
        terminal.send(keystrokes(":foe add leshy⏎:language⏎"))
        terminal.wait_for("Противники: Leshy ×1, ОЗ 24")
        assert "The pack gathers" in terminal.text
    with Terminal(
        [str(home / "venv/bin/gm-console"), "--lang", "en", "tutor"], **elsewhere
    ) as terminal:
        terminal.wait_for("Step 1 of")
        terminal.send(keystrokes("2d5⏎"))
        terminal.wait_for("Step 2 of")
    (journal,) = home.glob("**/gm-console/*/journal-000001.json")
    served = [home / "venv/bin/gm-console", "serve", journal.parent.name, "--json"]
    with subprocess.Popen(
        [*served, "--host", "127.0.0.1", "--port", "0"],
        stdout=subprocess.PIPE,
        env=os.environ | elsewhere,
    ) as server:
        assert server.stdout
        try:
            link = next(iter(json.loads(server.stdout.readline())["heroes"].values()))
            with build_opener(ProxyHandler({})).open(link) as page:
                assert b"<nav>" in page.read()
        finally:
            server.kill()
    saves = journal.parents[1].relative_to(home)
    print(f"The installed demo, adventure, tutor and phones work, and save to ~/{saves}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        check(Path(folder), *(sys.argv[1:] or [sys.executable]))
