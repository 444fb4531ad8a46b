"""The manual's examples run, its links lead somewhere, and its lists are whole."""

import os
import re
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from gm_console.language.usage import usage
from gm_console.language.vocabulary import VERBS
from gm_console.rules.house.settings import SETTINGS
from gm_console.text.catalogue import Wording
from gm_console.ui.keyboard import shown_key
from gm_console.ui.pages.registry import REGISTRY

ROOT = Path(__file__).parents[1]
PAGES = {
    path.name: path for path in [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]
}

KEYS = [shown_key(Wording("en"), each.keys[0]) for each in REGISTRY.actions if each.keys]


def text_of(page):
    return PAGES[page].read_text("utf-8")


def examples_in(page):
    found = re.findall(r"```(gm|toml|csv|python|sh)\n(.*?)```", text_of(page), re.DOTALL)
    return [(kind, dedent(code)) for kind, code in found if not code.startswith(("make", "py "))]


@pytest.mark.parametrize("page", [page for page in PAGES if examples_in(page)])
def test_examples_run(empty, tmp_path, page):
    for place, (kind, code) in enumerate(examples_in(page)):
        (file := tmp_path / f"example.{kind}").write_text(code, "utf-8")
        if kind == "sh" and sys.platform == "win32":
            continue
        if kind in ("sh", "python"):
            path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
            environment = os.environ | {
                "PATH": path,
                "GM_CONSOLE_SAVES": str(tmp_path / str(place)),
            }
            command = ["sh", "-e", file] if kind == "sh" else [sys.executable, file]
            assert subprocess.run(command, cwd=tmp_path, env=environment).returncode == 0
        else:
            assert empty.do({"toml": f'pack "{file}"', "csv": f'party "{file}"', "gm": code}[kind])


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    prose = re.sub("```.*?```|`[^`]*`", "", text_of(page), flags=re.DOTALL)
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", prose):
        file = PAGES[page].parent / (target or page)
        assert file.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", file.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_every_page_for_a_gm_is_in_russian_too():
    english = {page for page in PAGES if not page.endswith(".ru.md")}
    alone = {page for page in english if page.replace(".md", ".ru.md") not in PAGES}
    assert alone == {
        "CHANGELOG.md",
        "architecture.md",
        "performance.md",
        "save-format.md",
        "scripting.md",
    }


def unlisted(page, wanted):
    listed = text_of(page).replace("\\|", "|")
    return [each for each in wanted if f"`{each}`" not in listed]


@pytest.mark.parametrize("page", ["keys.md", "keys.ru.md"])
def test_every_key_is_listed(page):
    assert unlisted(page, [*KEYS, *(action.id for action in REGISTRY.actions)]) == []


@pytest.mark.parametrize(
    ("page", "language", "other"), [("commands.md", "en", "ru"), ("commands.ru.md", "ru", "en")]
)
def test_every_command_is_listed(page, language, other):
    wanted = [usage(Wording(language), command) for command in VERBS.values()]
    wanted += [Wording(other).word(verb, "verbs") for verb in VERBS]
    assert unlisted(page, wanted) == []


def test_every_setting_is_listed():
    assert unlisted("rules.md", SETTINGS) == []
    assert unlisted("rules.ru.md", [Wording("ru").word(each) for each in SETTINGS]) == []
