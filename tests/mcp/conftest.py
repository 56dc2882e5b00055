import pytest

from desktop_app.client.queries import reading
from desktop_app.client.views import EntryKind
from tests.support.remote_mcp import RemoteServer


@pytest.fixture
def remote():
    with RemoteServer() as server:
        yield server


@pytest.fixture
def warnings_of():
    return lambda agent_id: [entry.text for entry in reading.transcript(agent_id) if entry.kind == EntryKind.WARNING]
