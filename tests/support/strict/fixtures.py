import pytest

from tests.support.strict.chat import ChatServer, GeminiServer
from tests.support.strict.messages import MessagesServer
from tests.support.strict.responses import ResponsesServer

SERVERS = {server.provider: server for server in (ChatServer, GeminiServer, MessagesServer, ResponsesServer)}
FORMATS = ("deepseek", "anthropic", "openai")  # one provider for each


@pytest.fixture
def serve():
    """Starts a provider's strict server."""
    started = []

    def start(provider, port=0):
        started.append(SERVERS[provider](port))
        return started[-1]

    yield start
    for server in started:
        server.close()


@pytest.fixture(params=FORMATS)
def strict(request, serve):
    return serve(request.param)
