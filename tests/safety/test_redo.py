"""Redoing a step, and which of the steps after it need a model again."""

import threading

import pytest

from desktop_app.client.changes import applying, review
from desktop_app.client.plans import plan_views, plans, steps
from desktop_app.client.queries import report, taken
from desktop_app.client.runs import steering
from desktop_app.client.undo import dropping, redoing, undoing
from tests.safety.work import added, commit_by_hand, own_file, run_steps, shell, write
from tests.support.model import call, in_turn, launch, say
from tests.support.rig import statuses


def asked_since(model, count):
    return {request.agent for request in model.requests[count:] if not request.is_verification}


def test_redoing_step_3_of_12_calls_the_model_only_for_the_steps_that_no_longer_apply(rig, model, project):
    """Step 6 edits step 3's line. Step 9 applies, but fails the check once that line has other words."""
    model.script = {
        "*": own_file,
        "s3": lambda request: (
            None if request.turn else write("colour", "green\n" if "green" in request.text else "red\n")
        ),
        "s6": [shell("sed -i 's/^/dark /' colour")],
        "s9": [write("wanted", "red\n"), say("Done."), write("wanted", "green\n")],
    }
    check = "test ! -e wanted || grep -q -f wanted colour"
    run = run_steps(rig, [f"s{number}" for number in range(1, 13)], check=check, verify="steps")
    step = run.children[2]
    view = redoing.preview(step.id)
    assert [name.split()[0] for name in view.again] == ["6"]
    assert [name.split()[0] for name in view.kept] == ["4", "5", "7", "8", "9", "10", "11", "12"]

    count = len(model.requests)
    redoing.redo(rig.session, step.id, "Make it green.", "compatible:larger", shown=view)
    assert added(project, run.branch) == {"s1.txt", "s2.txt"} and project.content(run.branch, "colour") == "grey\n"
    tree = rig.finish()
    assert asked_since(model, count) == {"s3", "s6", "s9"}
    assert sum(request.is_verification for request in model.requests[count:]) == 4  # theirs, and the audit
    assert {request.body["model"] for request in model.requests[count:] if request.agent == "s3"} == {"larger"}
    assert tree.result == "All 12 steps completed. 12 verified. The audit found nothing missing."
    assert tree.children[3].result == run.children[3].result and tree.children[3].check_passed
    assert tree.children[3].earlier_seconds == pytest.approx(run.children[3].seconds(0))
    assert steps.remaining(plan_views.run_by(run.id).id) == []
    assert [file.path for file in review.work(tree.children[3].id).files] == ["s4.txt"]
    assert len(applying.apply(run.id).files) == 11 and project.files()["colour"] == "dark green\n"


def test_later_work_waits_out_a_cancelled_or_failed_redo_and_keeps_what_was_dropped_from_it(rig, model, project):
    model.script = {"a": [write("a.txt")], "b": [shell("echo b > b.txt; echo b > extra")], "c": own_file}
    run = run_steps(rig, "abc")
    first, second, _ = run.children
    dropping.drop(second.id, dropping.find(second.id, "extra"))
    commit_by_hand(project, run.branch, {"mine": "mine\n"})
    count = len(model.requests)
    model.script["a"] = [call("give_up", reason="No.")]
    steering.retry(rig.session, first.id)
    steering.cancel(run.id)
    steering.retry(rig.session, first.id)
    assert statuses(rig.finish()) == {"1": "failed", "2": "skipped", "3": "skipped"} and not taken.of_run(run.id)
    assert added(project, run.branch) == {"mine"}

    model.script["a"] = [write("other.txt")]
    steering.retry(rig.session, first.id)
    assert rig.finish().status == "completed" and asked_since(model, count) == {"a"}
    assert added(project, run.branch) == {"mine", "other.txt", "b.txt", "c.txt"}
    assert "dropped" in report.as_markdown(report.report(rig.session, run.id))
    undoing.put_back(run.id, taken.of_run(run.id)[0].id)
    assert "extra" in added(project, run.branch)
    undoing.undo(second.id)
    assert added(project, run.branch) == {"mine", "other.txt", "c.txt"}


def test_an_edited_step_is_redone_in_mid_run_and_the_step_at_work_lands_after_it(rig, model, project):
    gate = threading.Event()
    model.script = {
        "*": own_file,
        "a": lambda request: None if request.turn else write("deep" if "deep" in request.prompt else "shallow"),
        "c": [write("c.txt", gate=gate)],
    }
    text = "- [ ] @a Dig\n- [ ] @b Pour\n- [ ] @c Build\n- [ ] @d Paint\n"
    run_id = rig.start("", plans=[text], check="test ! -e c.txt || test -e b.txt")
    rig.until(lambda: model.requests_of("c"))
    plans.save(plan_views.run_by(run_id).id, text.replace("Dig", "Dig deep"))
    redoing.redo(rig.session, rig.agent("1").id)
    gate.set()
    tree = rig.finish()
    assert tree.status == "completed" and not rig.agent("1").is_reworded
    assert added(project, tree.branch) == {"deep", "b.txt", "c.txt", "d.txt"}
    assert [len(model.requests_of(name)) for name in "abcd"] == [4, 2, 2, 2]


def test_a_step_that_must_run_again_keeps_the_words_of_its_own_redo(rig, model, project):
    model.script = {
        "root": [launch("a", {"name": "b", "prompt": "@b", "after": ["a"]})],
        "a": in_turn(write("colour", "red\n"), None, write("colour", "blue\n"), None),
        "b": lambda request: None if request.turn else shell(f"echo {request.text.count('Loudly.')} >> colour"),
    }
    run = rig.run()
    redoing.redo(rig.session, rig.agent("b").id, "Loudly.")
    rig.finish()
    redoing.redo(rig.session, rig.agent("a").id)
    rig.finish()
    assert project.content(run.branch, "colour") == "blue\n1\n"
