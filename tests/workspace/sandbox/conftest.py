import asyncio
import os
import socket
import sys
import uuid
from dataclasses import replace
from pathlib import Path

import pytest

from desktop_app.workspace.process.cleanup import Owner, end_processes
from desktop_app.workspace.process.commands import run_command
from desktop_app.workspace.sandbox import Confinement, probe


class Sandbox:
    """A made-up home folder, with Retinue's data in it and a worktree in that."""

    def __init__(self, root):
        self.root, self.node = root, str(uuid.uuid4())
        self.home = root / "user"
        self.data = self.home / ".local/share/retinue"
        self.worktree = self.data / "worktrees/wörk tree"
        self.worktree.mkdir(parents=True)
        self.search_path = os.pathsep.join([str(Path(sys.executable).parent), os.defpath])
        self.confinement = Confinement(self.worktree, (), (self.data,), self.data / "tmp", self.data / "cache")

    def confine(self, **changes):
        self.confinement = replace(self.confinement, **changes)

    async def start(self, command, agent="a", timeout=60, **options):
        confinement = replace(self.confinement, temporary=self.confinement.temporary / agent)
        options |= {"folder": confinement.writable, "owner": Owner(self.node, agent), "confinement": confinement}
        return await run_command(command, search_path=self.search_path, timeout=timeout, **options)

    def run(self, command, **options):
        return asyncio.run(self.start(command, **options))

    def output(self, command, **options):
        result = self.run(command, **options)
        assert result.exit_code == 0, result
        return result.output

    def succeeding(self, *commands, **options):
        """Those of the commands that succeed, run in turn by one shell."""
        script = "\n".join(f"({command}) >/dev/null 2>&1 && echo {index}" for index, command in enumerate(commands))
        return [commands[int(index)] for index in self.output(f"{script}\ntrue", **options).split()]

    def plant(self, path, text="planted-secret\n"):
        file = self.home / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file


@pytest.fixture
def made_up(tmp_path, monkeypatch):
    sandbox = Sandbox(tmp_path.resolve())
    monkeypatch.setenv("HOME", str(sandbox.home))
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "CARGO_HOME"):
        monkeypatch.delenv(name, raising=False)
    return sandbox


@pytest.fixture
def sandbox(made_up):
    if reason := probe():
        pytest.skip(reason)
    if sys.platform != "linux":
        pytest.skip("these are the guarantees of the Linux sandbox")
    yield made_up
    end_processes(made_up.node)


@pytest.fixture
def listen():
    """Opens a TCP port on loopback, or a Unix socket at an address, and gives a command that connects to it."""
    servers = []

    def listen(address=None):
        server = socket.socket(socket.AF_UNIX if address else socket.AF_INET)
        servers.append(server)
        server.bind(str(address) if address else ("127.0.0.1", 0))
        server.listen()
        if not address:
            return f": > /dev/tcp/127.0.0.1/{server.getsockname()[1]}"
        return f'python -S -c "import socket; socket.socket(socket.AF_UNIX).connect({str(address)!r})"'

    yield listen
    for server in servers:
        server.close()
