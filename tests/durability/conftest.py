import pytest

from tests.durability.sweep import Forker


@pytest.fixture(scope="session")
def forker():
    with Forker() as forker:
        yield forker
