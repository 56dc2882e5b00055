"""The audit of a whole run, each step's record, and the report that is made of them."""

import json
import threading

import pytest

from desktop_app.client.queries import records, report
from desktop_app.client.runs import steering
from desktop_app.common.errors import RetinueError
from tests.support.model import accept, call, calls, reject, say
from tests.verification.steps import is_audit, plan, run, states, write

pytestmark = pytest.mark.sqlite_only
BOTH = {"wall": [write("colour", "red\n")], "roof": [write("roof", "slate\n")]}


@pytest.mark.postgresql_too
def test_the_audit_gets_the_whole_plan_and_diff_and_fails_nothing(rig, model, project):
    model.script = BOTH
    model.verifier = lambda request: reject("There is no door") if is_audit(request) else accept()
    tree = rig.run("", plans=[plan("wall", "roof") + "\nIt needs a door.\n"])
    assert all(fact in model.verifications[-1].prompt for fact in ("It needs a door.", "+red", "+slate"))
    assert (tree.status, tree.verification.state) == ("completed", "rejected") and "There is no door" in tree.result
    assert [(item.concern, item.details) for item in report.attention(tree)] == [("audit", ("There is no door",))]
    assert records.record(tree.id).verifier_usage.output_tokens == 5


@pytest.mark.parametrize(
    ("verify", "names", "audits", "judged"),
    [("steps", ["wall", "idle"], 0, 2), ("end", ["wall"], 1, 0), ("end", ["idle"], 0, 0), ("off", BOTH, 0, 0)],
)
def test_which_runs_have_an_audit(rig, model, project, verify, names, audits, judged):
    model.script = BOTH
    tree = run(rig, *names, verify=verify)
    assert sum(map(is_audit, model.verifications)) == audits and len(model.verifications) == audits + judged
    assert {state for _, state in states(tree)} == {"verified" if judged else "unverified"}


def test_a_run_is_audited_again_when_a_follow_up_changes_it(rig, model, project):
    model.script = BOTH | {"roof": [write("roof"), "Done", write("door", "oak\n")]}
    model.verifier = lambda request: reject("No door") if is_audit(request) and "+oak" not in request.prompt else None
    tree = run(rig, "wall", "roof")
    steering.send(rig.session, tree.children[1].id, "Add the door.")
    assert (tree.verification.state, rig.finish().verification.state) == ("rejected", "verified")


@pytest.mark.postgresql_too
def test_a_step_that_is_reopened_during_the_audit_keeps_the_run_open(rig, model, project):
    audit, follow_up = threading.Event(), threading.Event()
    model.script = BOTH | {"roof": [write("roof"), "Done", write("door", "oak\n", text="I add", gate=follow_up)]}
    model.verifier = lambda request: calls(
        ("verdict", {"accept": True}), text="I see", gate=audit if is_audit(request) else None
    )
    rig.start("", plans=[plan("wall", "roof")])
    rig.until(lambda: any(map(is_audit, model.verifications)))
    steering.send(rig.session, rig.agent("T002").id, "Add the door.")
    audit.set()
    rig.until(lambda: rig.tree().verifiers[0].status.settled and rig.tree().status == "waiting")
    follow_up.set()
    tree = rig.finish()
    assert is_audit(model.verifications[-1]) and "+oak" in model.verifications[-1].prompt
    assert (tree.status, tree.verification.state) == ("completed", "verified")


@pytest.mark.parametrize("in_repository", [True, False])
def test_the_audit_outlives_a_question_to_the_root_and_is_repeated_for_its_changes(rig, model, request, in_repository):
    if in_repository:
        request.getfixturevalue("project")
    replies = iter(["There is none.", write("door", "oak\n"), "Added."])
    model.script = {
        "*": lambda each: next(replies) if "door" in each.text else None if each.turn else write(each.agent)
    }
    model.verifier = lambda each: (
        reject("It cannot be entered") if is_audit(each) and "+oak" not in each.prompt else None
    )
    tree = run(rig, "wall", "roof")
    steering.send(rig.session, tree.id, "Where is the door?")
    tree = rig.finish()
    assert (tree.result, tree.verification.state, len(tree.verifiers)) == ("There is none.", "rejected", 1)
    steering.send(rig.session, tree.id, "Add a door.")
    tree = rig.finish()
    assert (tree.result, tree.verification.state, len(tree.verifiers)) == ("Added.", "verified", 2)


def test_a_record_holds_what_happened_and_not_what_was_claimed(rig, model, project):
    model.script["wall"] = [call("shell", command="echo 2 failed; exit 1"), "All tests pass", write("colour", "red\n")]
    model.verifier = lambda request: accept() if "+red" in request.prompt else reject("Tests fail")
    tree = run(rig, "wall", check="echo checked")
    record = records.record(tree.children[0].id)
    assert [(file.path, file.added, file.removed) for file in record.files] == [("colour", 1, 1)]
    assert [(each.source, each.exit_code, each.output.strip()) for each in record.commands] == [
        ("command", 1, "2 failed"),
        ("check", 0, "checked"),
    ]
    assert [(each.state, each.claim) for each in record.verdicts] == [
        ("rejected", "All tests pass"),
        ("verified", "All tests pass\n\nAfter its verifier's findings:\nwall done"),
    ]
    assert record.check_passed and [each.gate for each in record.send_backs] == ["verifier"]
    assert project.git("log", "-1", "--format=%b", tree.branch).strip() == "wall done"
    assert (record.usage.output_tokens, record.verifier_usage.output_tokens) == (20, 10)
    assert record.times.model > 0 and record.times.commands > 0


def test_only_rejected_work_can_be_accepted(rig, model, project):
    model.script["wall"] = [call("give_up", reason="No paint.")]
    step = run(rig, "wall").children[0]
    with pytest.raises(RetinueError, match="no rejected work"):
        steering.accept(rig.session, step.id)


def test_the_commands_report_what_needs_attention_first_and_accept_it(retinue, model, project):
    finding = "![x](http://example.com/a.png) <b>\n# Wrong\x1b[2J"
    model.script = BOTH | {"drops": [call("shell", command="rm test_shed.py")]}
    model.verifier = lambda request: reject(finding) if "+red" in request.prompt and not is_audit(request) else None
    project.write({"plan.md": plan("roof", "drops", "wall")})
    tree = retinue("run", "plan.md", "--yes", "--json").json(1)
    wall = tree["children"][2]
    assert "2 verified" in tree["error"] and tree["children"][1]["verification"]["signals"] == ["tests_removed"]

    text = retinue("report", tree["id"]).finish().out
    assert text.index("was rejected") < text.index("with signals") < text.index("## Steps")
    assert "2 verified, 0 unverified, 1 failed" in text
    assert not any(markup in text for markup in ("![x]", "<b>", "\n# Wrong", "\x1b"))
    values = json.loads(retinue("report", tree["id"], "--json").finish().out)
    assert (values["attention"][0]["concern"], values["attention"][0]["id"]) == ("rejected", wall["id"])

    retinue("accept", wall["id"], "--yes", "--json").finish()
    values = retinue("report", wall["id"], "--json").json()
    assert values["counts"] == {"verified": 2, "unverified": 1, "failed": 0, "other": 0}
    assert values["audit"]["state"] == "verified" and project.content(tree["branch"], "colour") == "red\n"


def test_an_audit_with_no_verdict_is_named_in_the_report(rig, model, project):
    model.script = BOTH
    model.verifier = lambda request: say("Fine.") if is_audit(request) else accept()
    tree = run(rig, "wall", "roof")
    assert [(item.concern, item.agent.id) for item in report.attention(tree)] == [("unverified", tree.id)]
    assert "nothing missing" not in tree.result
