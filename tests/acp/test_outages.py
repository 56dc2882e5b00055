"""Turns that a program's provider cuts short, in the forms that Codex, Claude Code and Gemini CLI report them."""

import time

import pytest

from desktop_app.acp import failures
from desktop_app.client.runs import steering
from desktop_app.common import paths
from desktop_app.domain.statuses import Pause
from desktop_app.store.runs import runs

pytestmark = pytest.mark.sqlite_only
SYSTEM_ERROR = {"codex": {"threadStatus": {"type": "systemError"}}}


def codex_fails(words):
    return [["send", "session_info_update", {"_meta": SYSTEM_ERROR}], ["say", words]]


def test_a_failed_codex_turn_is_no_result(rig, outside):
    outside.script(root=[[["say", "I will paint it."], *codex_fails("The prompt is too long.")]])
    tree = rig.run()
    assert tree.status == "failed" and tree.error.endswith("reported an error: The prompt is too long.")


def test_an_outage_a_limit_and_a_lost_login_each_pause_the_run_which_goes_on_in_its_conversation(rig, outside):
    limit = {"message": "You have hit your usage limit.", "codexErrorInfo": "usageLimitExceeded"}
    turns = [
        [["say", "Not my answer."], *codex_fails("unexpected status 503 Service Unavailable")],
        [*codex_fails(limit["message"]), ["refuse", -32603, "Internal error", limit]],
        [["refuse", -32000, "Authentication required"]],
    ]
    outside.script("resume", root=turns)
    run_id = rig.start()
    for pause, words in [(Pause.PROVIDER, "503"), (Pause.QUOTA, "usage limit"), (Pause.PROVIDER, "needs a login")]:
        rig.until(lambda words=words: words in (runs.get(run_id).pause_reason or ""))
        assert runs.get(run_id).pause == pause
        steering.resume(rig.session, run_id)
    assert rig.finish().result == "root done" and outside.conversations == ["new", "resume"]
    assert ["Your task" in prompt for prompt in outside.prompts()] == [True, False, False, False]


@pytest.mark.parametrize("program", ["claude", "codex"])
def test_a_limit_pauses_the_run_until_the_reset_that_the_program_gives(rig, outside, program):
    reset = time.time() + 7200
    reached = {"_claude/rateLimit": {"status": "rejected", "resetsAt": reset}}
    limit = {
        "codexErrorInfo": "usageLimitExceeded",
        "message": time.strftime("Try again at %I:%M %p.", time.localtime(reset)),
    }
    turns = {
        "claude": [
            ["send", "usage_update", {"used": 1, "size": 9, "_meta": reached}],
            ["refuse", -32603, "Limit reached", {"errorKind": "rate_limit"}],
        ],
        "codex": [["refuse", -32603, "Internal error", limit]],
    }
    outside.script(root=[turns[program]])
    run_id = rig.start()
    assert rig.until(lambda: runs.get(run_id).resumes_at) == pytest.approx(reset, abs=120)


@pytest.mark.parametrize(
    ("code", "data", "pause"),
    [
        (429, None, Pause.QUOTA),
        (503, None, Pause.PROVIDER),
        (400, None, None),
        (-32603, {"errorKind": "billing_error"}, Pause.QUOTA),
        (-32603, {"errorKind": "server_error"}, Pause.PROVIDER),
        (-32603, {"errorKind": "invalid_request"}, None),
        (-32603, "rate_limit", None),
    ],
)
def test_only_an_error_that_any_agent_would_meet_pauses(code, data, pause):
    assert failures.pause_for(code, data) == pause


@pytest.mark.parametrize(
    ("words", "retried", "pause"),
    [
        ("exceeded retry limit, last status: 429 Too Many Requests", "", Pause.QUOTA),
        ("We\u2019re currently experiencing high demand, which may cause temporary errors.", "", Pause.PROVIDER),
        ("Connection failed", "error sending request", Pause.PROVIDER),
        ("unexpected status 404 Not Found", "unexpected status 404 Not Found", None),
        ('{"error": {"message": "Invalid input: unexpected status 500"}}', "", None),
    ],
)
def test_codexs_words_tell_an_outage_from_a_fault_of_the_request(words, retried, pause):
    assert failures.TurnSigns(True, words, retried).pause == pause


@pytest.mark.parametrize("logged_out", [True, False])
def test_a_key_in_its_env_logs_it_in_and_never_replaces_a_login(rig, outside, logged_out):
    outside.configure(**outside.program, env={"OPENAI_API_KEY": "its-very-own-key"})
    outside.script(logged_out=logged_out)
    tree = rig.run()
    assert (tree.result, tree.error) == ("root done", None)
    assert [line["method"] for line in outside.heard("authenticate")] == ["api-key"] * logged_out


def test_a_key_that_codex_saves_never_becomes_the_users_login_or_stays_on_disk(rig, outside, tmp_path, monkeypatch):
    (users := tmp_path / "users-codex").mkdir()
    monkeypatch.setenv("CODEX_HOME", str(users))
    arguments = [*outside.program["args"], "codex"]
    outside.configure(command=outside.program["command"], args=arguments, env={"CODEX_API_KEY": "its-very-own-key"})
    outside.script(root=[[["run", 'echo $CODEX_API_KEY > "$CODEX_HOME/auth.json" && touch saved'], ["say", "Done."]]])
    assert rig.run().result == "Done." and (rig.workspace / "saved").exists()
    assert not list(users.iterdir()) and not list(paths.data_folder().rglob("auth.json"))
