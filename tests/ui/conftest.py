import pytest

from tests.ui.driving import driving


@pytest.fixture
def dashboard(table):
    """`async with dashboard() as gm` drives the real app over the `table` fixture's campaign."""
    return lambda **options: driving(table, **options)
