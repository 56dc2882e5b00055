"""OAuth from the command line to an agent's call, with an HTTP client in place of the browser."""

import json
import logging
import webbrowser

import keyring
import pytest
from click.testing import CliRunner

from desktop_app.cli.commands.mcp import command
from desktop_app.common import paths
from desktop_app.common.errors import RetinueError
from tests.support.model import call
from tests.support.remote_mcp import browse, text

pytestmark = pytest.mark.sqlite_only
ADD = call("mcp__far__add")


@pytest.fixture(autouse=True)
def browser(remote, monkeypatch):
    remote.tokens = set()
    monkeypatch.setenv("RETINUE_MCP_SERVERS", json.dumps({"far": {"url": remote.url}}))
    monkeypatch.setattr(webbrowser, "open", browse)


@pytest.fixture
def mcp(workspace):
    def run(*arguments):
        return CliRunner().invoke(command, [*arguments, "--workspace", str(workspace)], catch_exceptions=False).stdout

    return run


def states(mcp):
    return {server["name"]: server["sign_in"] for server in json.loads(mcp("list", "--json"))}


def test_the_engine_uses_and_refreshes_a_sign_in_and_keeps_its_tokens_out_of_everything(
    rig, model, remote, mcp, caplog
):
    caplog.set_level(logging.INFO)
    assert states(mcp) == {"far": "signed_out"}
    assert mcp("login", "far", "--private-file") == "Signed in to far.\n" and states(mcp) == {"far": "signed_in"}
    remote.tools["add"] = lambda: text(f"Added with {remote.headers['Authorization']}.")
    model.script["root"] = [ADD, lambda _: remote.tokens.clear() or ADD]

    rig.run()

    assert model.requests[-1].results == ["Added with Bearer [key]."] * 2 and len(remote.issued) == 4
    written = b"".join(path.read_bytes() for path in paths.data_folder().rglob("*") if path.is_file())
    assert not [token for token in remote.issued if token.encode() in written or token in caplog.text]
    assert mcp("logout", "far") == "Signed out of far.\n" and states(mcp) == {"far": "signed_out"}
    assert not remote.refresh_tokens


def test_an_agent_never_waits_for_a_browser_and_goes_on_after_a_new_sign_in(rig, model, remote, mcp):
    seen = []

    def revoke(_):
        remote.tokens.clear()
        remote.refresh_tokens.clear()
        return ADD

    def sign_in_again(_):
        seen.extend([states(mcp)["far"], len(remote.authorizations)])
        mcp("login", "far")
        return ADD

    mcp("login", "far", "--private-file")
    model.script["root"] = [revoke, sign_in_again]
    rig.run()
    refused, added = model.requests[-1].results
    assert "retinue mcp login far" in refused and "unknown" not in refused and added == "Added."
    assert seen == ["expired", 1] and remote.ran == ["add"]


def test_the_keyring_is_used_and_a_file_only_if_the_person_chose_it(mcp, monkeypatch):
    with pytest.raises(RetinueError, match="add --private-file"):
        mcp("login", "far")
    kept = {}
    monkeypatch.setattr(keyring, "set_password", lambda _, name, key: kept.update({name: key}))
    monkeypatch.setattr(keyring, "get_password", lambda _, name: kept.get(name))
    mcp("login", "far")
    assert states(mcp) == {"far": "signed_in"} and not (paths.data_folder() / "keys.json").exists()
    kept.clear()
    assert states(mcp) == {"far": "signed_out"}


def test_a_workspaces_server_signs_in_with_its_own_client_id_and_scopes(rig, model, remote, mcp, workspace):
    remote.registers_clients = False
    with pytest.raises(RetinueError, match="does not register clients"):
        mcp("login", "far", "--private-file")
    server = {"type": "http", "url": remote.url, "oauth": {"clientId": "ours", "scopes": "read write"}}
    (workspace / ".mcp.json").write_text(json.dumps({"mcpServers": {"near": server, "tool": {"command": "x"}}}))
    mcp("login", "near")
    (asked,) = remote.authorizations.values()
    assert (asked["client_id"], asked["scope"]) == ("ours", "read write")
    assert states(mcp) == {"far": "signed_in", "near": "signed_in", "tool": None}  # a sign-in is for a URL

    model.script["root"] = [lambda _: remote.tokens.clear() or call("mcp__near__add")]
    rig.run()
    assert model.requests[-1].last == "Added."


def test_a_sign_in_that_fails_says_why(remote, mcp):
    remote.denies = True
    with pytest.raises(RetinueError, match=r"not signed in to far\. Access was denied"):
        mcp("login", "far", "--private-file")
    with pytest.raises(RetinueError, match=r"no MCP server other\. The servers are far"):
        mcp("login", "other")
    remote.tokens = None
    with pytest.raises(RetinueError, match="did not ask for authorization"):
        mcp("login", "far")
    assert states(mcp) == {"far": "signed_out"}
