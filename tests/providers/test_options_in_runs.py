"""The real engine with effort, headers, a quota's reset, and replies that must not count as answers."""

import json
import threading
import time

import pytest

from desktop_app.client.queries import reading
from desktop_app.client.runs import steering
from desktop_app.client.views import Pause
from desktop_app.common import paths
from desktop_app.config.endpoints import route_to
from desktop_app.config.settings import SettingsError, load_settings, save_settings, validate
from desktop_app.engine import job
from desktop_app.engine.drivers.model import reconnection
from desktop_app.store.runs import runs
from desktop_app.workspace.process.environment import command_environment
from tests.support.model import child, chunk, document, in_turn, launch, raw, refuse, say

SECRET = "gateway-secret-4711"


def test_a_role_has_its_own_effort_and_the_rest_the_runs(rig, model, workspace):
    (roles := workspace / ".claude/agents").mkdir(parents=True)
    (roles / "thinker.md").write_text("---\neffort: max\n---\nThink.\n")
    model.script = {"root": [launch("plain", child("deep", role="thinker"))]}
    rig.run(effort="Low", max_reply_tokens=4000)
    sent = {each.agent: (each.body["reasoning_effort"], each.body["max_tokens"]) for each in model.requests}
    assert sent == {"root": ("low", 4000), "plain": ("low", 4000), "deep": ("high", 4000)}


def test_headers_are_sent_and_neither_stored_nor_logged(rig, model, monkeypatch):
    save_settings({"headers": f"compatible: Authorization: Basic {SECRET}\ncompatible: X-Team: ${{SHED_TEAM}}"})
    rig.run()
    assert rig.view().pause == Pause.PROVIDER and "SHED_TEAM" in rig.view().reason and not model.requests

    rig.stop_engine()
    monkeypatch.setenv("SHED_TEAM", "tools")
    model.script = {"root": [refuse(400, f"{SECRET} may not do that")]}
    steering.resume(rig.session, rig.run_id)
    tree = rig.finish()
    (request,) = model.requests
    assert (request.headers["authorization"], request.headers["x-team"]) == (f"Basic {SECRET}", "tools")
    assert "may not do that" in tree.error
    assert SECRET not in tree.error + json.dumps(runs.get(rig.run_id).settings) + paths.log_file().read_text()
    assert "SHED_TEAM" not in command_environment("")


def test_headers_go_only_to_the_endpoint_that_they_were_set_beside():
    gateway, other = "http://127.0.0.1:1/v1", "http://127.0.0.1:2/v1"
    headers = {"compatible": {"A": "1"}, "openai": {"B": "2"}}
    save_settings({"model": "compatible:m", "base_url": gateway, "headers": headers})
    settings = load_settings({"base_url": other})
    assert settings.headers_for(route_to("compatible", gateway)) == {"A": "1"}
    assert settings.headers_for(route_to("openai")) == {"B": "2"}
    for route in (settings.route(), route_to("openai", other), route_to("groq", gateway)):
        assert settings.headers_for(route) == {}


@pytest.mark.parametrize(
    "headers",
    [SECRET, f"X-Key: {SECRET}", f"nobody: X-Key: {SECRET}", {"openai": {"X-Key": f"{SECRET}\nX: y"}}, {"X": SECRET}],
)
def test_wrong_headers_are_refused_without_their_values(headers):
    with pytest.raises(SettingsError) as caught:
        validate({"headers": headers})
    assert SECRET not in str(caught.value)


def spent_for(seconds):
    return document(429, {"error": {"message": "The usage limit has been reached", "resets_in_seconds": seconds}})


def test_a_quota_with_a_known_reset_resumes_by_itself(rig, model, monkeypatch):
    monkeypatch.setattr(reconnection, "FIRST_WAIT", 0.05)
    model.script = {"root": in_turn(spent_for(1), say("Done."))}
    rig.start()
    rig.until(lambda: rig.view().finished)
    first, second = model.requests
    assert rig.tree().result == "Done." and second.at - first.at >= 1


def test_the_pause_shows_its_time_and_a_persons_pause_replaces_it(rig, model):
    model.script = {"root": [spent_for(7200)]}
    rig.run()
    paused = rig.view()
    assert paused.pause == Pause.QUOTA and paused.resumes_at == pytest.approx(time.time() + 7200, abs=120)
    assert "by itself" in paused.reason and time.strftime("%H:%M", time.localtime(paused.resumes_at)) in paused.reason
    steering.pause(rig.run_id)
    assert (rig.view().pause, rig.view().resumes_at) == (Pause.PERSON, None)


def test_an_account_on_hold_pauses(rig, model):
    model.script = {"root": [refuse(400, "Appeal.", "organization_on_hold")]}
    rig.run()
    assert rig.view().pause == Pause.PROVIDER


def test_a_reply_that_the_server_stopped_is_asked_for_once_more(rig, model):
    stopped = say("I will begin by opening the", finish="sensitive")
    model.script = {"root": [launch("once", "twice")], "once": [stopped], "twice": [stopped, stopped]}
    once, twice = rig.run().children
    assert (once.result, twice.status, len(model.requests)) == ("once done", "failed", 6)


def test_only_the_end_of_a_long_reply_is_stored_while_it_streams(rig, model):
    gate = threading.Event()
    lines = [f"line {number} {'x' * 1000}\n" for number in range(200)]
    model.script = {"root": [raw(*(chunk({"content": line}) for line in lines), gate, chunk(finish="stop"), "[DONE]")]}
    rig.start()
    rig.until(lambda: reading.live(rig.run_id).text.endswith(lines[-1]))
    assert len(reading.live(rig.run_id).text) <= job.LONGEST_SHOWN
    gate.set()
    assert rig.finish().result.strip() == "".join(lines).strip()
