import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from gm_console.storage.shelf import Shelf
from tests.playing import PARTY, Table

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers():
    """One more than there are cores, since many tests wait for a terminal or a disk."""
    return min(8, os.cpu_count() or 1) + 1


def pytest_collection_finish():
    """As in the program, the collector is spared all that has been imported."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def shelf(tmp_path, monkeypatch):
    """Every test, and every process that it starts, has its own saves folder and speaks English."""
    monkeypatch.setenv("GM_CONSOLE_SAVES", str(tmp_path / "saves"))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr("os.fsync", lambda descriptor: None)  # Only a power cut could tell.
    return Shelf()


@pytest.fixture
def empty(shelf):
    table = Table(shelf)
    yield table
    table.close()


@pytest.fixture
def table(empty):
    empty.do(PARTY)
    return empty
