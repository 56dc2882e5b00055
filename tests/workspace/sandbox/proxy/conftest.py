import ipaddress
import os

import pytest

from desktop_app.workspace import sandbox
from desktop_app.workspace.sandbox.proxy import policy
from tests.support.repositories import isolate_git
from tests.support.web import Site


@pytest.fixture
def names(monkeypatch):
    """Stands in for DNS: a name leads to loopback or nowhere, so no test can leave this machine."""
    on_loopback = set()
    monkeypatch.setattr(policy, "look_up", lambda name: [ipaddress.ip_address("127.0.0.1")] * (name in on_loopback))
    return on_loopback


@pytest.fixture
def user(tmp_path, monkeypatch, names):
    """A made-up home folder, with the sandbox on and none of this machine's indexes or proxies in the variables."""
    if problem := sandbox.probe():
        pytest.skip(problem)
    monkeypatch.setenv("RETINUE_SANDBOX", "true")
    isolate_git(monkeypatch)
    for name in list(os.environ):
        if name.lower().endswith("_proxy") or name.lower().startswith(("pip_", "uv_", "npm_", "pnpm_", "xdg_")):
            monkeypatch.delenv(name)
    folder = tmp_path / "user"
    folder.mkdir()
    monkeypatch.setenv("HOME", str(folder))
    return folder


@pytest.fixture
def site():
    with Site() as server:
        yield server


@pytest.fixture
def web(user, monkeypatch):
    """The user's own proxy, which answers for every public host."""
    with Site() as server:
        for name in ("http_proxy", "https_proxy"):
            monkeypatch.setenv(name, f"http://me:p%40ss@{server.address}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
