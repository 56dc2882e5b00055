import re
import threading

import pytest

from desktop_app.client.queries import reading
from desktop_app.client.runs import starting, steering
from desktop_app.client.views import LaunchState
from desktop_app.engine.launches.reports import REPORT_LIMIT
from desktop_app.store import feed
from desktop_app.store.feed import Kind
from tests.support.model import call, calls, child, launch, refuse, say
from tests.support.rig import statuses

pytestmark = pytest.mark.sqlite_only


@pytest.mark.postgresql_too
def test_the_limit_is_filled_and_never_passed_and_results_keep_the_order_asked(rig, model):
    gates = {name: threading.Event() for name in "abcd"}
    model.script = {name: [say(f"answer of {name}", gate=gate)] for name, gate in gates.items()}
    model.script["root"] = [launch(*gates)]
    rig.start(limit=2)
    rig.until(lambda: model.open == 2 and model.requests_of("b"))
    assert statuses(rig.tree()) == {"a": "running", "b": "running", "c": "pending", "d": "pending"}
    for name in "bcda":
        gates[name].set()
        rig.until(lambda name=name: rig.status(name) == "completed")
    rig.finish()
    (report,) = model.requests_of("root")[1].results
    assert [line for line in report.splitlines() if line.startswith("answer")] == [f"answer of {n}" for n in "abcd"]
    assert all(agent.id in report for agent in rig.tree().children)
    assert model.peak == 2


@pytest.mark.postgresql_too
def test_a_small_run_does_not_wait_behind_a_large_one(rig, model):
    gate = threading.Event()
    model.script = {"root": [launch(*(f"big{n}" for n in range(30)))], "big0": [say("first", gate=gate)]}
    model.script["other"] = [launch("small")]
    large = rig.start(limit=1)
    rig.until(lambda: model.requests_of("big0"))
    small = rig.start("@other go")
    rig.until(lambda: rig.status("small") == "pending")
    gate.set()
    rig.finish(small), rig.finish(large)
    order = [request.agent for request in model.requests if request.agent not in ("root", "other")]
    assert order[:2] == ["big0", "small"]


def test_the_step_with_the_longest_chain_behind_it_goes_first(rig, model):
    model.script["root"] = [launch("lone", "head", child("tail", after=["head"]))]
    rig.run(limit=1)
    assert model.requests[1].agent == "head"


@pytest.mark.postgresql_too
def test_nested_launches_finish_on_one_slot_and_usage_covers_the_subtree(rig, model):
    model.script = {
        "root": [launch("mid", "other")],
        "mid": [call("delegate_subagent", role="explorer", prompt="@leaf look around")],
    }
    tree = rig.run(limit=1)
    assert [agent.status for agent in tree.everyone()] == ["completed"] * 4
    assert rig.agent("mid").usage.output_tokens == 5 * 3
    assert tree.usage.output_tokens == 5 * len(model.requests)
    assert tree.usage.cost is None


def test_each_turn_has_one_finished_event(rig, model):
    model.script = {"root": [launch("bad", child("next", after=["bad"]), "good")], "bad": [refuse(400, "no")]}
    tree = rig.run()
    finished = [change.agent_id for change in feed.after(0) if change.kind == Kind.FINISHED]
    assert sorted(finished) == sorted(agent.id for agent in tree.everyone())


def test_a_failure_skips_the_whole_chain_behind_it_and_names_the_cause(rig, model):
    chain = [child("second", after=["first"]), child("third", after=["second", "free"])]
    model.script = {"root": [launch("first", *chain, "free")], "first": [call("give_up", reason="no licence")]}
    tree = rig.run()
    assert statuses(tree) == {"first": "failed", "second": "skipped", "third": "skipped", "free": "completed"}
    assert rig.agent("first").error == "no licence"
    assert "first" in rig.agent("third").error


def test_a_dependant_gets_its_prerequisites_results_after_its_own_prompt(rig, model):
    model.script["root"] = [launch("one", "two", child("last", "sum up", after=["two"]), base_prompt="Be brief.")]
    rig.run()
    prompt = model.requests_of("last")[0].prompt
    assert prompt.startswith("Be brief.\n\n@last sum up") and "two done" in prompt and "one done" not in prompt
    assert model.requests_of("one")[0].prompt == "Be brief.\n\n@one"


@pytest.mark.postgresql_too
def test_fail_fast_cancels_siblings_with_their_subtrees(rig, model):
    gate = threading.Event()
    model.script = {
        "root": [launch("bad", "mid", wait="fail_fast")],
        "bad": [calls(("give_up", {"reason": "no"}), gate=gate)],
        "mid": [launch("leaf")],
        "leaf": [say("never", gate=threading.Event())],
    }
    rig.start()
    rig.until(lambda: model.requests_of("leaf"))
    gate.set()
    tree = rig.finish()
    assert [agent.status for agent in tree.everyone()] == ["completed", "failed", "cancelled", "cancelled"]


def test_long_results_share_the_report_and_can_be_paged_through(rig, model):
    long = "".join(f"{n:07d}," for n in range(6000))
    model.script = {
        "root": [
            launch("long", "longer", "short"),
            lambda request: call("read_result", agent_id=re.search(r"\(ID (\w+)", request.last)[1], offset=40_000),
        ],
        "long": [long],
        "longer": [long * 2],
    }
    rig.run()
    report, page = model.requests_of("root")[-1].results
    assert REPORT_LIMIT - 100 < len(report) < REPORT_LIMIT + 500 and "short done" in report
    assert page == long[40_000:]


@pytest.mark.parametrize(
    ("reply", "named"),
    [
        (launch(), "empty"),
        (launch("twin", "twin"), "twin"),
        (launch(child("a", role="wizard")), "wizard"),
        (launch(child("a", after=["ghost"])), "ghost"),
        (launch(child("a", after=["a"])), "cycle"),
        (launch(child("a", after=["b"]), child("b", after=["a"])), "cycle"),
        (launch("a", "b", "c", "d"), "max_agents"),
        (launch(child("a", model="sonnet")), "sonnet"),
        (launch({"name": "a", "prompt": " "}), "prompt"),
        (call("run_agents", agents="everyone"), "agents"),
    ],
)
def test_a_bad_launch_is_explained_and_creates_nothing(rig, model, reply, named):
    model.script["root"] = [reply]
    tree = rig.run(max_agents=3)
    assert named in model.requests[-1].last
    assert (tree.status, tree.children, reading.launches(tree.id)) == ("completed", (), [])


def test_max_depth_and_max_agents_cover_the_whole_run(rig, model):
    model.script = {"root": [launch("kid", "twin"), launch("late", "later")], "kid": [launch("grandchild")]}
    tree = rig.run(max_depth=1, max_agents=3)
    assert "max_depth" in model.requests_of("kid")[1].last
    assert "max_agents" in model.requests_of("root")[2].last
    assert len(tree.everyone()) == 3


def test_a_role_decides_the_tools_and_siblings_share_their_prefix(rig, model, workspace):
    (workspace / "CLAUDE.md").write_text("Use tabs.")
    model.script = {
        "root": [launch("a", "b", child("reader", role="reviewer"), child("author", role="planner"))],
        "reader": [call("write_file", path="x", content="x")],
    }
    rig.run()
    a, b, reader, author = (model.requests_of(name)[0] for name in ("a", "b", "reader", "author"))
    assert (a.system, a.body["tools"]) == (b.system, b.body["tools"])
    assert all("Use tabs." in request.system for request in model.requests)
    assert {"give_up", "ask_user", "read_file"} <= reader.tools < author.tools < a.tools
    assert not {"write_file", "edit_file", "shell", "run_agents"} & author.tools
    assert "no tool write_file" in model.requests_of("reader")[1].last and not (workspace / "x").exists()


def test_a_childs_own_model_is_used_and_passed_down(rig, model):
    model.script = {"root": [launch(child("mid", model="compatible:small"))], "mid": [launch("leaf")]}
    rig.run()
    assert {r.agent: r.body["model"] for r in model.requests} == {"root": "scripted", "mid": "small", "leaf": "small"}


@pytest.mark.postgresql_too
def test_in_a_window_only_a_roots_launch_asks_and_a_refusal_reaches_it(rig, model):
    model.script = {"root": [launch("unwanted"), launch("mid")], "mid": [launch("leaf")]}
    rig.open(window=True).start(yes=False)
    (ask,) = rig.until(reading.inbox)
    starting.decline_launch(rig.session, ask.launch_id, "Too costly.")
    (ask,) = rig.until(reading.inbox)
    assert "Too costly." in model.requests[-1].last
    starting.approve_launch(rig.session, ask.launch_id, starting.LaunchChoice(model="compatible:cheap"))
    assert [agent.name for agent in rig.finish().everyone()[1:]] == ["mid", "leaf"]
    assert model.requests_of("mid")[0].body["model"] == "cheap"
    assert [each.state for each in reading.launches(rig.run_id)] == [LaunchState.DECLINED, LaunchState.SETTLED]


def test_a_plans_approved_settings_are_reused_without_asking(rig, model):
    plan_id = rig.open(window=True).bring("# Notes\n\nNo steps.")
    model.script["root"] = [launch("first", plan_id=plan_id), launch("second", plan_id=plan_id)]
    rig.run_id = starting.start_run(rig.session, rig.workspace, plan_ids=[plan_id], prompt="@root go")
    (ask,) = rig.until(reading.inbox)
    starting.approve_launch(rig.session, ask.launch_id, starting.LaunchChoice(role="explorer"))
    assert [agent.role for agent in rig.finish().children] == ["explorer", "explorer"]


def test_cancelling_a_launch_keeps_its_results_and_tells_the_parent(rig, model):
    model.script = {"root": [launch("quick", "slow", "queued")], "slow": [say("never", gate=threading.Event())]}
    rig.start(limit=1)
    rig.until(lambda: model.requests_of("slow"))
    assert steering.cancel_launch(reading.launches(rig.run_id)[0].id) == 2
    tree = rig.finish()
    assert statuses(tree) == {"quick": "completed", "slow": "cancelled", "queued": "cancelled"}
    assert tree.status == "completed" and "launch was cancelled" in model.requests[-1].last
    assert "quick done" in model.requests[-1].last and not model.requests_of("queued")
