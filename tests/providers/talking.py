"""A conversation with strict servers through the real adapters, kept as the engine keeps it."""

import asyncio
import dataclasses

import pytest

from desktop_app.config.endpoints import route_to
from desktop_app.domain.messages import Entry, EntryKind
from desktop_app.providers import history
from desktop_app.providers.protocol import ProviderError, Request, ToolSpec
from desktop_app.providers.registry import open_provider
from tests.support.strict.server import KEY, Turn

READ = ToolSpec("read_file", "Read a file.", {"type": "object", "properties": {"path": {"type": "string"}}})
LOOK = Turn("Let me look.", (("read_file", {"path": "é.txt"}), ("read_file", {})), "Where is it?")


class Talk:
    def __init__(self):
        self.history = [Entry.of(EntryKind.PROMPT, "@root Begin.")]
        self.instructions, self.tools, self.key = "Be brief.", [READ], KEY
        self.shown = []
        self.options = {}  # of each request
        self._runner, self._providers = asyncio.Runner(), {}

    def ask(self, server, turn=None):
        """Every call of the reply gets its result."""
        server.script = {"*": lambda _: turn}
        if server not in self._providers:
            self._providers[server] = open_provider(route_to(server.provider, server.url), self.key)
        sent = Request(server.model, self.instructions, history.for_model(self.history, server.name), self.tools, 20)
        sent = dataclasses.replace(sent, **self.options)
        response = self._runner.run(self._providers[server].respond(sent, lambda *pieces: self.shown.append(pieces)))
        self.history.append(history.signed(response.reply, server.name))
        self.history += (Entry.result(f"{call.arguments} read", call_id=call.id) for call in response.reply.calls)
        return response

    def tell(self, text):
        self.history.append(Entry.of(EntryKind.MESSAGE, text))

    def failure(self, server, turn=None):
        with pytest.raises(ProviderError) as caught:
            self.ask(server, turn)
        return caught.value

    def close(self):
        for provider in self._providers.values():
            self._runner.run(provider.close())
        self._runner.close()
