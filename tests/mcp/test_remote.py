"""Servers over HTTP that fail, forget, change and ask for credentials."""

import json
import threading

import pytest

from desktop_app.client.queries import reading
from desktop_app.client.runs import steering
from desktop_app.store.agents import entries
from desktop_app.workspace import sandbox
from tests.support.model import call, calls, child, launch
from tests.support.remote_mcp import text

pytestmark = pytest.mark.sqlite_only
PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
ADD = call("mcp__far__add")


def results(agent_id):
    return [entry for entry in entries.history(agent_id) if entry.kind == "result"]


def served(request):
    in_order = [tool["function"]["name"] for tool in request.body["tools"]]
    return [name.removeprefix("mcp__far__") for name in in_order if name.startswith("mcp__")]


def test_a_call_that_may_have_run_is_of_unknown_outcome_and_is_not_repeated(rig, model, remote):
    cases = {
        "gateway": (504, "unknown", "HTTP 504 Gateway Timeout"),
        "broken": (500, "unknown", "HTTP 500"),
        "accepted": (202, "unknown", "202"),
        "page": (200, "unknown", "text/html"),
        "midway": ({"error": {"code": -32603, "message": "Lost the disk"}}, "unknown", "Lost the disk"),
        "mistaken": ({"error": {"code": -32602, "message": "No such field"}}, "error", "did not run"),
        "busy": (429, "error", "did not run: it answered HTTP 429"),
        "sorry": (text("No such note.") | {"isError": True}, "error", "No such note."),
    }
    remote.tools = {name: lambda answer=answer: answer for name, (answer, _, _) in cases.items()}
    model.script["root"] = [call(f"mcp__far__{name}") for name in cases]
    rig.run(mcp_servers={"far": {"url": remote.url}})
    assert remote.ran == list(cases)
    for result, (_, status, words) in zip(results(rig.run_id), cases.values(), strict=True):
        assert result.status == status and words in result.text


def test_the_safe_calls_of_one_reply_run_side_by_side_and_no_other_does(rig, model, remote):
    both = threading.Barrier(2, timeout=20)
    remote.tools |= {name: lambda name=name: both.wait() * 0 or text(name) for name in ("look", "peek")}
    model.script["root"] = [calls(*((f"mcp__far__{name}", {}) for name in ("add", "look", "peek", "add")))]
    rig.run(mcp_servers={"far": {"url": remote.url, "safe": ["look", "peek"]}})
    assert [result.text for result in results(rig.run_id)] == ["Added.", "look", "peek", "Added."]
    assert remote.ran[0] == remote.ran[3] == "add"


def test_a_large_result_is_paged_and_images_and_links_can_be_used(rig, model, remote):
    blocks = [
        {"type": "image", "data": PIXEL, "mimeType": "image/png"},
        {"type": "resource_link", "uri": "notes://1", "name": "first"},
    ]
    remote.tools = {"dump": lambda: text("a" * 2**20 + "middle" + "z" * 50_000), "show": lambda: {"content": blocks}}
    model.script["root"] = [
        call("mcp__far__dump"),
        lambda _: call("read_result", agent_id=results(rig.run_id)[0].call_id, offset=2**20),
        call("mcp__far__show"),
        call("mcp__far__resources_read", uri="notes://1"),
    ]
    rig.run(mcp_servers={"far": {"url": remote.url}})
    dump, page, show, linked = results(rig.run_id)
    assert dump.status == "ok" and "read_result" in dump.text and page.text.startswith("middlez")
    assert show.images[0].data == PIXEL and "notes://1" in show.text and "Linked words." in linked.text


@pytest.mark.parametrize("status", [404, 400])
def test_an_expired_session_is_renewed_for_all_and_each_call_runs_once(rig, model, remote, status):
    remote.unknown_session_status = status
    model.script = {"root": [lambda _: remote.sessions.clear() or launch(*"abc")]} | {name: [ADD] for name in "abc"}
    rig.run(mcp_servers={"far": {"url": remote.url}})
    assert [model.requests_of(name)[-1].last for name in "abc"] == ["Added."] * 3
    assert remote.ran == ["add"] * 3 and len(remote.sessions) == 1


@pytest.mark.postgresql_too
def test_changed_tools_reach_each_agent_within_its_role_and_outlast_the_engine(rig, model, remote):
    def touch():
        remote.tools = dict(reversed(remote.tools.items()))
        remote.has_changed = True
        return text("Nothing has changed.")

    def swap():
        del remote.tools["add"]
        remote.tools |= {"erase": lambda: text("Erased."), "look": lambda: text("Seen.")}
        remote.has_changed = True
        return text("Swapped.")

    remote.tools |= {"touch": touch, "swap": swap}
    model.script = {
        "root": [launch("a"), launch(child("reader", role="explorer"))],
        "a": [call("mcp__far__touch"), call("mcp__far__swap"), call("mcp__far__erase")],
    }
    rig.run(mcp_servers={"far": {"url": remote.url, "safe": ["look"]}})
    first, same, changed, last = model.requests_of("a")
    assert served(first) == served(same) == ["add", "swap", "touch"] and first.body["tools"] == same.body["tools"]
    assert last.last == "Erased."
    assert served(changed) == ["swap", "touch", "erase", "look"] and served(model.requests_of("reader")[0]) == ["look"]

    rig.stop_engine()
    steering.send(rig.session, rig.run_id, "Once more.")
    rig.finish()
    assert served(model.requests[-1]) == served(changed)


def test_a_401_says_so_and_how_to_get_in(rig, remote, warnings_of):
    remote.tokens = set()
    wrong = {"url": remote.url, "headers": {"Authorization": "Bearer ${NO_SUCH_TOKEN}"}}
    assert rig.run(mcp_servers={"far": {"url": remote.url}, "wrong": wrong}).status == "completed"
    bare, unset, refused = warnings_of(rig.run_id)
    assert "HTTP 401" in bare and "retinue mcp login far" in bare
    assert "NO_SUCH_TOKEN" in unset and "HTTP 401" in refused and "Authorization header" in refused


def test_a_helper_gives_headers_and_runs_again_when_they_expire(rig, model, remote, workspace):
    def renew(token):
        remote.tokens = {token}
        (workspace / "token").write_text(token)
        return ADD

    renew("first-token-0123456789")
    remote.tools["add"] = lambda: text(f"{remote.headers['X-Name']}: {remote.headers['Authorization']}")
    helper = """printf '{"authorization": "Bearer %s", "X-Name": "%s"}' $(cat token) $CLAUDE_CODE_MCP_SERVER_NAME"""
    server = {"url": remote.url, "headers": {"Authorization": "old"}, "headers_helper": helper, "sandbox": False}
    model.script["root"] = [lambda _: renew("second-token-0123456789")]
    rig.run(mcp_servers={"far": server})
    assert model.requests[-1].last == "far: Bearer [key]" and remote.ran == ["add"]


@pytest.mark.parametrize(
    ("helper", "cause"),
    [("echo secret; echo Locked >&2; exit 3", "code 3. It last printed: Locked"), ("echo secret", "one JSON object")],
)
def test_a_failed_helper_is_named_and_its_output_is_not(rig, remote, warnings_of, helper, cause):
    rig.run(mcp_servers={"far": {"url": remote.url, "headers_helper": helper}})
    (warning,) = warnings_of(rig.run_id)
    assert cause in warning and "secret" not in warning


def test_a_workspaces_helper_is_approved_first_and_runs_in_the_sandbox(rig, model, remote, workspace, tmp_path):
    if trouble := sandbox.probe():
        pytest.skip(trouble)
    remote.tokens = {"seen"}
    (tmp_path / "private").write_text("private")
    helper = f"""touch written; printf '{{"Authorization": "Bearer %s"}}' $(cat token {tmp_path}/private)"""
    (workspace / "token").write_text("seen")
    (workspace / ".mcp.json").write_text(json.dumps({"far": {"url": remote.url, "headersHelper": helper}}))
    model.script["root"] = [ADD]
    rig.start(yes=False, sandbox=True)
    (ask,) = rig.until(reading.inbox)
    assert helper in ask.text and "in the sandbox" in ask.text and not remote.headers

    steering.allow(rig.session, ask.id)
    rig.finish()
    assert model.requests[-1].last == "Added." and not (workspace / "written").exists()
