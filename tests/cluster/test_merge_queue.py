"""The queues of a cluster: shared checks of work from several machines, and which ready step starts first."""

import threading

from desktop_app.client.queries import reading, records
from tests.support.model import call, calls, child, launch
from tests.support.processes import until
from tests.support.repositories import Project, isolate_git


def test_work_from_two_machines_shares_a_check_and_the_longest_chain_starts_first(
    cluster, model, workspace, gate, tmp_path, monkeypatch
):
    isolate_git(monkeypatch)
    project = Project.create(workspace, {"colour": "grey\n"})
    remote = Project.create(tmp_path / "remote.git", None, "--bare")
    first = threading.Event()
    model.script = {
        name: [calls(("write_file", {"path": name, "content": "x"}), gate=first if name == "a" else gate)]
        for name in "abc"
    }
    model.script["d"] = [call("shell", command="touch d"), "Done.", call("give_up", reason="No.")]
    model.script["root"] = [launch("d", "a", "b", "c", child("last", role="explorer", after=["a", "b", "c"]))]
    check = f"[ ! -e a ] || {{ touch {tmp_path}/on; until [ -e {tmp_path}/go ]; do sleep 0.02; done; }}; [ ! -e d ]"
    workers = cluster.workers(2, "--limit", "3")
    run = cluster.run("--remote", str(remote.path), "--check", check)
    until(lambda: model.open == 3)
    assert not model.requests_of("d")
    first.set()
    until((tmp_path / "on").exists)
    gate.set()
    agents = cluster.agents()
    until(lambda: all(reading.live(agents[name].id).activity == "Waiting to merge." for name in "bcd"))
    (tmp_path / "go").touch()
    tree = run.json()
    steps = {step["name"]: step for step in tree["children"]}
    assert {name for name, step in steps.items() if step["status"] != "completed"} == {"d"}
    assert {steps[name]["node"] for name in "abcd"} == workers.keys()
    assert sorted(project.git("log", "--format=%s", f"main..{tree['branch']}").split()) == ["a", "b", "c"]
    assert sorted(records.record(steps["b"]["id"]).checks[0].shared_with) == ["c", "d"]
    assert not remote.git("for-each-ref", "refs/retinue/*/passing/" + remote.git("rev-parse", tree["branch"]))
