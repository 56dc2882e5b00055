"""Workers that all stay alive: the limit, the order, cancelling, plans and keys."""

import threading
from collections import Counter

from desktop_app.client.plans import plans
from desktop_app.client.queries import reading
from desktop_app.client.runs import starting, steering
from desktop_app.store.db import sql
from tests.support.model import call, child, launch, say
from tests.support.processes import is_alive, until

CANCEL_SECONDS = 2  # the promise, which is many times what it takes


def test_the_limit_holds_across_three_workers_that_each_use_their_own_key(cluster, model, workspace):
    names = [f"kid{number}" for number in range(18)]
    gates = {name: threading.Event() for name in names}
    model.script = {
        "root": [launch(*names)],
        "*": [lambda r: call("shell", command=f"echo {r.agent} >> log"), lambda r: say("a b", gate=gates[r.agent])],
    }
    workers, run = cluster.workers(3, "--limit", 5), cluster.run()

    def at_their_gates():
        return [r.agent for r in model.requests if r.turn == 1 and r.agent in gates and not gates[r.agent].is_set()]

    for left in range(len(names), 0, -1):
        until(lambda left=left: len(at_their_gates()) == min(5, left))
        if left == len(names):
            assert sorted(len(machine.running) for machine in cluster.machines().values()) == [0, 1, 2, 2]
        gates[at_their_gates()[0]].set()
    children = run.json()["children"]
    assert model.peak == 5 and [each["status"] for each in children] == ["completed"] * 18
    assert sorted((workspace / "log").read_text().split()) == sorted(names)
    keys = {(each["node"], r.headers["authorization"]) for each in children for r in model.requests_of(each["name"])}
    assert keys == {(name, f"Bearer made-up-key-{number}") for number, name in enumerate(workers)}
    until(lambda: not sql.rows("SELECT 1 FROM retinue_dbos.workflow_status"))


def test_nested_launches_finish_at_limit_one_and_children_start_in_order(cluster, model):
    model.script = {"root": [launch("a", "b", "c")], "a": [launch("a1", "a2")]}
    workers = cluster.workers(2, "--limit", 1)
    assert cluster.run().json()["status"] == "completed" and model.peak == 1
    order = [request.agent for request in model.requests if request.turn == 0]
    assert [name for name in order if len(name) == 1] == ["a", "b", "c"] and order.index("a1") < order.index("a2")
    assert {agent.node for agent in cluster.agents().values() if agent.parent_id} <= workers.keys()


def test_a_small_run_does_not_wait_behind_a_large_one(cluster, model, gate):
    model.script = {
        "large": [launch(*(f"kid{number}" for number in range(150)))],
        "kid0": [say("a b", gate=gate)],
        "small": [launch("only")],
    }
    cluster.workers(1, "--limit", 1)
    cluster.run(prompt="@large go")
    until(lambda: model.requests_of("kid0"))
    small = cluster.run(prompt="@small go")
    until(lambda: sql.rows("SELECT 1 FROM agent WHERE name = 'only' AND ticket IS NOT NULL"))
    gate.set()
    small.finish()
    assert [request.agent for request in model.requests].index("only") < 40


def test_a_cancel_ends_a_command_on_a_worker_and_queued_agents_never_start(cluster, model, workspace):
    model.script = {"root": [launch("a", "b", "c")], "*": [call("shell", command="echo $$ >> pids; sleep 600")]}
    cluster.workers(1, "--limit", 1)
    run, pids = cluster.run(), workspace / "pids"
    pid = int(until(lambda: pids.exists() and pids.read_text()))
    steering.cancel(cluster.view().id)
    until(lambda: not is_alive(pid), CANCEL_SECONDS)
    assert [each["status"] for each in run.json(130)["children"]] == ["cancelled"] * 3
    until(lambda: not sql.rows("SELECT 1 FROM agent WHERE ticket IS NOT NULL"))
    assert pids.read_text().split() == [str(pid)] and not model.requests_of("b")


def test_a_paused_run_holds_its_queued_agents_until_it_is_resumed(cluster, model, gate):
    model.script = {"root": [launch("a", "b", "c")], "a": [say("a b", gate=gate)]}
    cluster.workers(1, "--limit", 1)
    run = cluster.run()
    until(lambda: model.requests_of("a"))
    steering.pause(cluster.view().id)
    gate.set()
    assert run.json(3)["status"] == "paused"
    until(lambda: not sql.rows("SELECT 1 FROM agent WHERE ticket IS NOT NULL"))
    assert not model.requests_of("b")
    assert cluster.command("resume", "--json").json()["status"] == "completed"


def test_a_worker_reads_a_published_plan_and_no_draft_of_another_machine(cluster, model, workspace):
    draft = plans.store(plans.read("# Secret\n\nochre\n", workspace), workspace)[0]
    (workspace / "plan.md").write_text("# Shed\n\nviridian\n")

    def read_both(request):
        return call("read_plans", ids=[draft] if request.turn else request.prompt.split()[1:])

    model.script = {"root": [lambda r: launch(child("kid", r.prompt.rstrip(".").split()[-1]))], "kid": [read_both] * 2}
    cluster.workers(1)
    assert [plan["state"] for plan in cluster.run("plan.md").json()["plans"]] == ["published"]
    published, refused = model.requests_of("kid")[-1].results
    assert "viridian" in published and refused == f"Document(s) not found: {draft}"


def test_children_carry_on_while_their_roots_machine_is_off_and_the_root_waits_for_it(
    cluster, model, gate, tmp_path, short_leases
):
    model.script = {"root": [launch("a", "b")], "a": [say("a b", gate=gate)]}
    cluster.workers(1, "--limit", 1)
    run = cluster.run()
    until(lambda: model.requests_of("a"))
    run.kill()
    assert cluster.view().status == "waiting"
    gate.set()
    cluster.until("b", "completed")
    home, elsewhere = cluster.agents()["@root"].node, {"RETINUE_HOME": tmp_path / "elsewhere"}
    until(lambda: home not in alive())
    assert home in cluster.command("resume", cluster.view().id, "--json", **elsewhere).json(3)["error"]
    assert "No run is waiting" in cluster.command("resume", **elsewhere).finish(2).err
    assert len(model.requests_of("root")) == 1
    tree = cluster.command("resume", "--json").json()
    assert (tree["status"], tree["node"]) == ("completed", home)


def alive():
    return [node for (node,) in sql.rows("SELECT node FROM engine WHERE lease_until IS NOT NULL")]


def test_a_machine_runs_its_own_subagents_until_a_worker_joins_under_the_same_limit(cluster, model, gate):
    later = threading.Event()
    model.script = {"root": [launch("a", "b", "c", "d")], "a": [say("a b", gate=gate)], "b": [say("a b", gate=later)]}
    run = cluster.run("--limit", 2)
    until(lambda: model.open == 2)
    (worker,) = cluster.workers(1)
    until(lambda: sql.rows("SELECT 1 FROM retinue_dbos.workflow_status WHERE status = 'PENDING'"))
    gate.set()
    cluster.until("d", "completed")
    later.set()
    tree = run.json()
    assert model.peak == 2
    assert Counter(each["node"] for each in tree["children"]) == {tree["node"]: 2, worker: 2}


def test_the_limit_is_the_clusters_and_changes_while_agents_run(cluster, model, gate):
    model.script = {"root": [launch("a", "b", "c")], "*": [say("a b", gate=gate)]}
    cluster.workers(1, "--limit", 1)
    run = cluster.run("--limit", 9)
    until(lambda: model.requests_of("a"))
    assert "The cluster's limit applies: 1." in run.err and model.peak == 1
    cluster.session.save_settings({"limit": 3})
    until(lambda: model.open == 3)


def test_an_agent_that_waited_for_a_person_goes_on_where_its_processes_are(cluster, model, workspace):
    names = ["a", "b", "c", "d"]
    model.script = {"root": [launch(*names)], "*": [call("ask_user", question="Which?")]}
    cluster.workers(2)
    starting.start_run(cluster.session, workspace, prompt="@root go")
    until(lambda: cluster.session.keep_engine() or len(reading.inbox()) == 4)
    before = {name: cluster.agents()[name].node for name in names}
    for ask in reading.inbox():
        steering.answer(cluster.session, ask.id, "Blue.")
    until(lambda: cluster.session.keep_engine() or cluster.view().finished)
    assert {name: cluster.agents()[name].node for name in names} == before


def test_a_few_agents_are_spread_over_the_workers(cluster, model, gate):
    names = [f"kid{number}" for number in range(6)]
    model.script = {"root": [launch(*names)], "*": [say("all done", gate=gate)]}
    workers = cluster.workers(3, "--limit", 32)
    cluster.run()
    until(lambda: all(map(model.requests_of, names)))
    assert sorted(cluster.agents()[name].node for name in names) == sorted([*workers] * 2)
