import threading

from tests.support.model import call, calls, in_turn, say
from tests.support.processes import until
from tests.support.repositories import Project, isolate_git

PROSE = "# Shed\n\nSaw the boards, and nail them.\n"
STEPS = "- [ ] T001 Saw the boards\n- [ ] T002 Nail them"


def test_a_split_prints_the_new_text_and_is_paid_for_once(retinue, model, workspace):
    proposal = call("propose_split", replacements=[{"line": 3, "last_line": 3, "text": STEPS}])
    model.script["splitter"] = in_turn(call("give_up", reason="Too vague."), proposal, say("Two steps."))
    (plan := workspace / "plan.md").write_text(PROSE)
    assert "Too vague." in retinue("split", "plan.md").finish(1).err
    for _ in range(2):
        assert retinue("split", "plan.md").finish().out == f"# Shed\n\n{STEPS}\n"
    assert len(model.requests) == 3 and plan.read_text() == PROSE


def test_a_run_is_paused_given_newer_files_marked_done_and_ticked(retinue, model, workspace, monkeypatch):
    isolate_git(monkeypatch)
    plan = "- [ ] T001 @saw\r\n- [ ] T002 @nail\r\n"
    project = Project.create(workspace, {"plan.md": plan, "colour": "grey\n"})
    gate = threading.Event()
    model.script = {"saw": [calls(("list_files", {}), gate=gate)], "nail": [call("give_up", reason="No nails.")]}
    run = retinue("run", "plan.md", "--json")
    until(lambda: model.requests)
    run_id = run.err.partition("Run ")[2][:16]
    retinue("pause", run_id).finish()
    gate.set()
    tree = run.json(3)
    project.commit({"colour": "red\n"})
    assert "colour" in retinue("update", run_id).finish().out and project.content(tree["branch"], "colour") == "red\n"
    retinue("resume").finish(1)
    retinue("export", run_id, "colour").finish(2)
    retinue("skip", run_id, "T002", "--done").finish()
    retinue("export", run_id).finish()
    assert (workspace / "plan.md").read_bytes() == plan.replace("[ ]", "[x]").encode()
