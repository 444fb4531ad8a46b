"""What the import contracts cannot hold."""

import ast
import importlib
from collections import defaultdict
from pathlib import Path

import pytest
from pydantic import ValidationError

import gm_console
from gm_console.rules.core.command import Command
from gm_console.rules.downtime.session import EndSession, SessionEnded
from gm_console.rules.registry import COMMANDS

PACKAGE = Path(gm_console.__file__).parent
MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path
    for path in PACKAGE.rglob("*.py")
    if not path.stem.startswith("__")
}


def test_a_type_has_one_meaning():
    homes = defaultdict(list)
    for module, path in MODULES.items():
        for node in ast.parse(path.read_text("utf-8")).body:
            names = [node.name] if isinstance(node, ast.ClassDef) else []
            names += [getattr(each, "id", "") for each in getattr(node, "targets", [])]
            for name in names:
                if name[:1].isupper() and not name.isupper():
                    homes[name].append(module)
    assert {name: modules for name, modules in homes.items() if modules[1:]} == {}


def test_every_command_of_the_rules_is_registered():
    modules = [importlib.import_module(name) for name in MODULES if ".rules." in name]
    classes = {
        each for module in modules for each in vars(module).values() if isinstance(each, type)
    }
    with_verbs = {each for each in classes if issubclass(each, Command) and "verb" in vars(each)}
    assert with_verbs == set(COMMANDS.values()), "List it in rules/registry.py"


def test_a_record_is_checked_and_frozen():
    with pytest.raises(ValidationError):
        SessionEnded(sesion="x")
    for record, name in ((SessionEnded(session=1), "session"), (EndSession(), "foe")):
        with pytest.raises(ValidationError):
            setattr(record, name, 2)
