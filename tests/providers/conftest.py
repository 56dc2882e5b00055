import pytest

from tests.providers.talking import Talk
from tests.support.strict.fixtures import serve, strict  # noqa: F401


@pytest.fixture
def talk():
    talk = Talk()
    yield talk
    talk.close()
