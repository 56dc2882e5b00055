from tests.support.model import in_turn, say
from tests.support.processes import until

PLAN = "# Shed\n\n- [ ] @a Dig\n- [ ] @b Build\n"


def test_a_worker_follows_an_edit_a_note_and_a_hold_made_on_another_machine(cluster, model, workspace, gate):
    model.script["a"] = in_turn(say("half", gate=gate), None)
    (workspace / "plan.md").write_text(PLAN)
    (worker,) = cluster.workers(1)
    first = cluster.run("plan.md", "--hold", "2", prompt="")
    until(lambda: model.requests)
    (workspace / "plan.md").write_text(PLAN.replace("Dig", "Dig deep\n- [ ] @x Level"))
    cluster.command("steer", "plan.md").finish()
    sending = cluster.command("send", cluster.view().id, "Use cedar.")
    until(lambda: "note" in sending.err)
    gate.set()
    assert [step["status"] for step in first.json(3)["children"]] == ["completed", "pending", "completed"]
    sending.finish(3)
    tree = cluster.command("release", cluster.view().id, "3", "--json").json()
    assert {step["node"] for step in tree["children"]} == {worker} and "Dig deep" in model.requests_of("a")[-1].last
    assert all("Use cedar." in model.requests_of(name)[-1].text for name in "axb")
