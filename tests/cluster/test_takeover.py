"""Workers that die, freeze or leave, and a database that goes away. In none is a side effect repeated."""

import threading

from desktop_app.store.db import sql
from desktop_app.store.db.tables import TABLES
from tests.support.model import call, calls, in_turn, launch, say
from tests.support.processes import is_alive, until

NAMES = ["a", "b", "c", "d"]
TAKEOVER_SECONDS = 30  # the promise, which the lease's length keeps on any machine


def in_a_command(request):
    return call("shell", command=f"echo {request.agent} >> log; echo $$ > {request.agent}.pid; {until_exists('go')}")


def until_exists(name):
    return f"until [ -e {name} ]; do sleep 0.05; done; echo ended"


def effects(workspace):
    return sorted((workspace / "log").read_text().split()) if (workspace / "log").exists() else []


def pid_of(workspace, name):
    return int(until(lambda: (file := workspace / f"{name}.pid").exists() and file.read_text()))


def last_result(model, name):
    return model.requests_of(name)[-1].results[-1]


def start(cluster, model, workspace):
    """Four agents inside their commands, on two workers. Returns the run, a worker, and the agents that it has."""
    model.script = {"root": [launch(*NAMES)], "*": [in_a_command]}
    workers, run = cluster.workers(2), cluster.run()
    until(lambda: effects(workspace) == NAMES)
    node = cluster.agents()["a"].node
    return run, workers[node], [name for name in NAMES if cluster.agents()[name].node == node]


def test_a_killed_workers_agents_continue_elsewhere(cluster, model, workspace):
    run, worker, its = start(cluster, model, workspace)
    worker.kill()
    until(lambda: all(cluster.agents()[name].status == "completed" for name in its), TAKEOVER_SECONDS)
    again = cluster.worker(home=worker.home)
    assert again.name == worker.name and not any(is_alive(pid_of(workspace, name)) for name in its)
    (workspace / "go").touch()
    assert [child["status"] for child in run.json()["children"]] == ["completed"] * 4
    assert effects(workspace) == NAMES and worker.name not in {cluster.agents()[name].node for name in its}
    assert [name for name in NAMES if "outcome is unknown" in last_result(model, name)] == its


def test_a_frozen_workers_agents_continue_elsewhere_and_when_it_thaws_it_changes_nothing(
    cluster, model, workspace, gate, short_leases
):
    stale = calls(("shell", {"command": "echo stale >> log"}), text="Late words", gate=gate)
    model.script = {
        "root": [launch("a", "b")],
        "a": [in_a_command],
        "b": [in_turn(stale, say("b done"))],
        "later": [launch("c", "d", "e", "f")],
    }
    (frozen,) = cluster.workers(1).values()
    run = cluster.run()
    until(lambda: effects(workspace) and model.requests_of("b"))
    (other,) = cluster.workers(1).values()
    frozen.signal("SIGSTOP")
    gate.set()  # the rest of the reply waits in its socket
    until(lambda: cluster.view().finished, TAKEOVER_SECONDS)
    assert {child["node"] for child in run.json()["children"]} == {other.name}
    before, requests = everything(), len(model.requests)
    frozen.signal("SIGCONT")
    until(lambda: frozen.name in cluster.machines() and not is_alive(pid_of(workspace, "a")))
    assert (everything(), len(model.requests), effects(workspace)) == (before, requests, ["a"])
    other.signal("SIGTERM")
    other.finish()
    assert {child["node"] for child in cluster.run(prompt="@later go").json()["children"]} == {frozen.name}


def everything():
    about_runs = [table._meta.table_name for table in TABLES if table.__name__ not in ("Engine", "Receipt", "Event")]
    rows = [sql.rows(f'SELECT * FROM "{table}" ORDER BY 1') for table in about_runs]
    return rows, sql.rows("SELECT * FROM event WHERE run_id IS NOT NULL ORDER BY id")


def test_a_worker_that_is_told_to_stop_takes_no_more_and_hands_over_what_it_has(cluster, model, workspace):
    model.script = {
        "root": [launch("a", "b", "c")],
        "a": [in_a_command],
        "b": [in_turn(say("never sent", gate=threading.Event()), say("b done"))],
    }
    (leaving,) = cluster.workers(1, "--limit", 2).values()
    run = cluster.run()
    until(lambda: effects(workspace) and model.requests_of("b"))
    (staying,) = cluster.workers(1)
    leaving.signal("SIGTERM")
    until(lambda: cluster.machines()[leaving.name].draining)
    (workspace / "go").touch()
    assert leaving.finish().err.count("\n") == 1 and leaving.name not in cluster.machines()
    assert [(child["status"], child["node"]) for child in run.json()["children"]] == [("completed", staying)] * 3
    assert effects(workspace) == ["a"] and "ended" in last_result(model, "a")
    assert "stopped answering" not in "".join(path.read_text() for path in workspace.parent.glob("*/engine.log"))


def test_a_restart_of_the_database_loses_nothing(own_postgres, open_cluster, model, workspace, gate):
    cluster, names = open_cluster(own_postgres.url("postgres")), [f"kid{number}" for number in range(30)]
    model.script = {
        "root": [launch(*names), say("All done.", gate=gate)],  # or the run could end before a crash
        "*": [lambda request: call("shell", command=f"echo {request.agent} >> log")],
    }
    workers, run = cluster.workers(2), cluster.run()
    for done in (5, 15):
        until(lambda done=done: len(effects(workspace)) >= done)
        own_postgres.crash()
        until(lambda: all(is_waiting(command) for command in [run, *workers.values()]))
        own_postgres.start()
    gate.set()
    assert [child["status"] for child in run.json()["children"]] == ["completed"] * 30
    assert effects(workspace) == sorted(names)
    assert all([request.turn for request in model.requests_of(name)] == [0, 1] for name in names)
    told = [run.err, *(worker.err + worker.log for worker in workers.values())]
    assert not any(own_postgres.password in text or "Traceback" in text for text in told)


def is_waiting(command):
    return command.err.count("Waiting for the database") > command.err.count("The database is back")


def test_a_worker_that_cannot_renew_its_lease_stops_its_commands_and_keeps_its_replies(
    own_postgres, open_cluster, model, workspace, gate, short_leases
):
    cluster = open_cluster(own_postgres.url("postgres"))
    model.script = {"root": [launch("a", "b")], "a": [in_a_command], "b": [say("paid for", gate=gate)]}
    cluster.workers(1)
    run, pid = cluster.run(), pid_of(workspace, "a")
    until(lambda: model.requests_of("b"))
    own_postgres.crash()
    gate.set()
    until(lambda: not is_alive(pid))
    own_postgres.start()
    assert [child["result"] for child in run.json()["children"]] == ["a done", "paid for"]
    assert effects(workspace) == ["a"] and "outcome is unknown" in last_result(model, "a")
    assert len(model.requests_of("b")) == 1


def test_a_worker_that_is_told_to_stop_while_the_database_is_away_leaves_no_process(
    own_postgres, open_cluster, model, workspace
):
    cluster = open_cluster(own_postgres.url("postgres"))
    model.script = {"root": [launch("a")], "a": [in_a_command]}
    (worker,) = cluster.workers(1).values()
    cluster.run()
    pid = pid_of(workspace, "a")
    own_postgres.crash()
    until(lambda: is_waiting(worker))
    worker.signal("SIGTERM")
    assert "database" in worker.finish(2).err.splitlines()[-1] and not is_alive(pid)
