"""The real engine on each provider's strict server."""

import pytest

from desktop_app.client.queries import reading
from desktop_app.client.runs import models, steering
from desktop_app.client.setup import keys
from desktop_app.client.views import EntryKind, Pause
from desktop_app.common.errors import RetinueError
from desktop_app.domain.agents import Usage
from desktop_app.engine.drivers.model import reconnection, requests
from desktop_app.providers import pricing
from tests.support.model import call, child, in_turn, launch, raw
from tests.support.rig import Rig
from tests.support.strict.server import KEY, Turn


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(requests, "FIRST_BACKOFF", 0.001)
    monkeypatch.setattr(reconnection, "FIRST_WAIT", 0.05)


@pytest.fixture
def bare_rig(workspace):
    """With no model set."""
    rig = Rig(workspace)
    yield rig
    rig.close()


@pytest.fixture
def start(bare_rig, monkeypatch):
    def start_on(server, **settings):
        monkeypatch.setenv(server.key_variable, KEY)
        bare_rig.start(model=server.name, base_url=server.url, **settings)
        return bare_rig

    return start_on


@pytest.fixture
def anthropic(serve, monkeypatch):
    """Found as Claude Code finds it, beside a run on another provider."""
    server = serve("anthropic")
    monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    return server


def using(tool, thinking, **arguments):
    return Turn(calls=((tool, arguments),), thinking=thinking)


def test_a_run_keeps_its_reasoning_and_its_cache_over_a_restart(start, strict, workspace):
    strict.script = {
        "root": [using("run_agents", "Divide.", agents=[child("kid")]), Turn("All done.")],
        "kid": [using("write_file", "Write.", path="a.txt", content="é\n"), using("read_file", "Check.", path="a.txt")],
    }
    rig = start(strict, max_tokens=1)
    for _ in range(4):  # the budget stops it after each reply
        rig.finish()
        rig.stop_engine()
        steering.resume(rig.session, rig.run_id, max_tokens=rig.view().usage.budget_tokens + 1)
    tree = rig.finish()
    assert (tree.result, (workspace / "a.txt").read_text()) == ("All done.", "é\n")
    *_, before, last = strict.requests_of("kid")
    assert last.reasoning == ["Write.", "Check."] and last.cache_reads == before.tokens
    assert len(strict.requests) == 5 and not strict.refusals
    costs = [
        pricing.price(strict.model, None, Usage(seen.tokens, 7, seen.cache_reads), strict.provider, seen.cache_writes)
        for seen in strict.requests
    ]
    assert tree.usage.cost == pytest.approx(sum(costs))
    assert tree.usage.input_tokens == sum(seen.tokens for seen in strict.requests)


def test_a_run_gets_through_passing_trouble_and_pauses_for_credit(start, strict):
    troubles = [Turn("So", trouble="overloaded", midway=True), Turn("Half", cut=True), Turn(trouble="rate limit")]
    strict.script["root"] = in_turn(*troubles, Turn(trouble="no credit"), Turn("Paid up."))
    rig = start(strict)
    rig.finish()
    assert rig.view().pause == Pause.QUOTA
    steering.resume(rig.session, rig.run_id)
    assert rig.finish().result == "Paid up." and strict.requests[-1].turn == 0


def test_an_overflow_is_summarised_and_no_stale_thinking_is_sent(start, strict, workspace):
    names = [f"chapter{n}" for n in range(10)]
    for name in names:
        (workspace / name).write_text(f"words of {name}\n" * 150)

    def reader(seen):
        if not seen.tools:
            return Turn("Notes.")
        return using("read_file", "Next.", path=names.pop()) if names else Turn("Read them all.")

    strict.script["*"], strict.window = reader, 7000
    rig = start(strict)
    assert rig.finish().result == "Read them all."
    assert EntryKind.SUMMARY in [entry.kind for entry in reading.transcript(rig.run_id)]
    assert all("too long" in refusal or "context" in refusal for refusal in strict.refusals)


def test_a_conversation_moves_through_every_provider_and_back(start, serve):
    servers = [serve(provider) for provider in ("anthropic", "openai", "gemini", "deepseek")]
    for server in servers:
        server.script["root"] = in_turn(using("list_files", server.provider), Turn(f"From {server.provider}."))
        keys.store_key(server.url, KEY, in_file=True)
    rig = start(servers[0])
    rig.finish()
    for server in [*servers[1:], servers[0]]:
        rig.stop_engine()
        models.change(rig.run_id, server.name, server.url)
        steering.send(rig.session, rig.run_id, "Go on.")
        assert rig.finish().result == f"From {server.provider}."
        assert server.requests[-1].reasoning == [server.provider] and not server.refusals
    assert len(servers[0].requests[-1].results) == 4


def test_a_running_agent_changes_model_at_its_next_try(rig, model, anthropic):
    def fails_and_is_left(request):
        return call("list_files") if request.turn == 0 else raw(None)

    model.script["root"] = fails_and_is_left
    rig.start()
    rig.until(lambda: len(model.requests) > 1)
    models.change(rig.run_id, anthropic.name)
    assert rig.finish().result == "root done" and len(anthropic.requests[0].results) == 1


def test_a_step_has_its_own_provider_and_each_key_goes_to_its_own(rig, model, anthropic, monkeypatch):
    monkeypatch.setenv("RETINUE_API_KEY", "own-key")
    model.script["root"] = [launch(child("kid", model=anthropic.name), "plain")]
    assert rig.run().status == "completed"
    assert [seen.agent for seen in anthropic.requests] == ["kid"] and anthropic.keys_seen == {KEY}
    assert {request.headers["authorization"] for request in model.requests} == {"Bearer own-key"}


def test_a_roles_alias_picks_a_claude_model_at_the_runs_own_address(start, serve, workspace):
    server = serve("anthropic")
    server.other_models = ["claude-haiku-5-5"]
    (folder := workspace / ".claude" / "agents").mkdir(parents=True)
    aliases = ["haiku", "sonnet", "inherit"]
    for alias in aliases:
        (folder / f"on-{alias}.md").write_text(f"---\nmodel: {alias}\n---\nDo it.\n")
    children = [child(alias, role=f"on-{alias}") for alias in aliases]
    server.script["root"] = [using("run_agents", "Divide.", agents=children)]
    assert start(server).finish().status == "completed" and not server.refusals
    asked = [server.requests_of(alias)[0].body["model"] for alias in aliases]
    assert asked == ["claude-haiku-5-5", server.model, server.model]


def test_a_steps_missing_key_names_its_variable_and_its_endpoint(rig, model, anthropic, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    model.script["root"] = [launch(child("kid", model=anthropic.name))]
    assert "set ANTHROPIC_API_KEY" in rig.run().error
    keys.store_key(models.route_that_paused(rig.run_id).address, KEY, in_file=True)
    steering.resume(rig.session, rig.run_id)
    assert rig.finish().status == "completed"


def test_a_steps_spent_provider_is_replaced_and_the_runs_stays(rig, model, anthropic, serve):
    openai = serve("openai")
    keys.store_key(openai.url, KEY, in_file=True)
    anthropic.script["kid"] = [using("list_files", "Look."), Turn(trouble="no credit")]
    model.script["root"] = [launch(child("kid", model=anthropic.name))]
    rig.run()
    models.resume_on(rig.session, rig.run_id, openai.name, openai.url)
    assert rig.finish().status == "completed" and rig.view().model == "compatible:scripted"
    assert [(seen.agent, len(seen.results)) for seen in openai.requests] == [("kid", 1)]


def test_a_run_waits_for_the_server_that_is_down_and_not_for_its_own(rig, model, anthropic, serve, monkeypatch):
    probed = []
    monkeypatch.setattr(model._server.RequestHandlerClass, "do_GET", lambda _: probed.append(True))
    anthropic.close()
    model.script["root"] = [launch(child("kid", model=anthropic.name))]
    rig.run()
    assert rig.view().pause == Pause.NETWORK
    serve("anthropic", anthropic.port)
    rig.until(lambda: rig.view().finished)
    assert rig.tree().status == "completed" and not probed


def test_a_model_with_nowhere_to_run_is_refused(start, serve):
    rig = start(serve("anthropic"))
    for name, words in (("compatible:x", "needs base_url"), ("acp:claude", "outside agent"), ("x", "PROVIDER:NAME")):
        with pytest.raises(RetinueError, match=words):
            models.change(rig.run_id, name)
    assert rig.tree().model is None
