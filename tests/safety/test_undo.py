"""Undoing a step and dropping a change, and what the plan, the report and Apply then say."""

import pytest

from desktop_app.client.changes import applying, discarding, review
from desktop_app.client.plans import plan_views, steps
from desktop_app.client.queries import reading, report, taken
from desktop_app.client.runs import steering
from desktop_app.client.undo import dropping, redoing, undoing
from desktop_app.client.undo.history import ConflictError
from desktop_app.common.errors import RetinueError
from desktop_app.store.git import trees
from tests.safety.work import added, commit_by_hand, own_file, run_steps, shell, steps_run, write

LINES = "".join(f"{number}\n" for number in range(1, 31))


def put_back_latest(run):
    undoing.put_back(run.id, taken.of_run(run.id)[0].id)


def remaining(run):
    return steps.remaining(plan_views.run_by(run.id).id)


def test_an_undone_step_is_open_and_unapplied_until_it_is_put_back_or_run_again(rig, model, project):
    model.script["*"] = own_file
    run = run_steps(rig, "abc", verify="steps", check="true")
    step = run.children[1]
    applying.apply(run.id)
    view = undoing.preview(step.id)
    assert (view.files, view.staying, view.is_applied) == (("b.txt",), (run.children[2].name,), True)

    undoing.undo(step.id)
    assert added(project, run.branch) == {"a.txt", "c.txt"} and remaining(run) == ["2"]
    assert rig.tree().result == "2 of 3 steps completed. 2 verified, 1 undone by a person."
    assert reading.run(rig.session, run.id).counts == {"completed": 2, "skipped": 1}
    whole = report.report(rig.session, run.id)
    assert str(whole.counts) == "2 verified, 0 unverified, 0 failed, 1 not done"
    assert "was undone" in report.as_markdown(whole) and "found nothing missing" not in report.as_markdown(whole)
    assert review.work(run.id).check_passed is None and review.work(step.id).files == ()
    assert applying.apply(run.id).files == ("b.txt",) and "b.txt" not in project.files()
    with pytest.raises(RetinueError, match="undone already"):
        undoing.undo(step.id)

    put_back_latest(run)
    assert rig.tree().result == run.result and reading.run(rig.session, run.id).counts == {"completed": 3}
    assert remaining(run) == [] and taken.of_run(run.id) == [] and review.work(run.id).check_passed
    assert str(report.report(rig.session, run.id).counts) == "3 verified, 0 unverified, 0 failed"
    assert [file.path for file in review.work(step.id).files] == ["b.txt"]
    assert applying.apply(run.id).files == ("b.txt",) and "b.txt" in project.files()

    undoing.undo(step.id)
    again = run_steps(rig, "abc")
    assert steps_run(again) == ["b"] and added(project, again.branch) == {"a.txt", "b.txt", "c.txt"}
    for refused in (lambda: put_back_latest(run), lambda: redoing.preview(step.id)):
        with pytest.raises(RetinueError, match="run again since"):
            refused()


def test_work_that_stands_on_a_step_is_named_and_nothing_changes(rig, model, project):
    model.script = {"a": [write("colour", "red\n")], "b": [write("colour", "blue\n")], "c": own_file}
    run = run_steps(rig, "abc")
    first, second, third = run.children
    tip = commit_by_hand(project, run.branch, {"c.txt": "x\nmine\n"})
    with pytest.raises(ConflictError, match=f"in colour:\n  {second.name}$"):
        undoing.undo(first.id)
    for refused in (undoing.undo, redoing.preview, lambda step: dropping.drop(step, dropping.find(step, "c.txt"))):
        with pytest.raises(ConflictError, match=r'Your commit .*"By hand"'):
            refused(third.id)
    assert project.git("rev-parse", run.branch) == tip and remaining(run) == []

    undoing.undo(second.id)
    undoing.undo(first.id)
    assert project.content(run.branch, "colour") == "grey\n"
    with pytest.raises(ConflictError, match="conflicts with"):
        undoing.put_back(run.id, taken.of_run(run.id)[1].id)
    put_back_latest(run)
    put_back_latest(run)
    assert project.content(run.branch, "colour") == "blue\n"
    discarding.discard(run.id)
    assert (project.content(run.branch, "colour"), project.content(run.branch, "c.txt")) == ("grey\n", "x\nmine\n")


def test_a_dropped_file_or_hunk_goes_with_its_step_and_comes_back_with_it(rig, model, project):
    project.commit({"long": LINES.replace("\n", "\r\n"), "old": LINES})
    project.write({"draft": "untracked\n"})
    edit = "sed -i 's/^2\\r/two\\r/; s/^29/twenty-nine/' long; mv old new; echo more >> draft"
    model.script = {"a": [shell(edit)], "b": own_file}
    run = run_steps(rig, "ab", verify="steps")
    step = run.children[0]
    before = project.files()

    def changed():
        return {file.path for file in review.work(run.id).files}

    file = dropping.find(run.id, "long")
    dropping.drop(run.id, file, file.hunks()[1])
    with pytest.raises(RetinueError, match="no longer has this change"):
        dropping.drop(run.id, file, file.hunks()[1])
    dropping.drop(step.id, dropping.find(step.id, "new"))
    dropping.drop(run.id, dropping.find(run.id, "draft"))
    (left,) = review.work(step.id).files
    assert (left.path, left.added, left.authors) == ("long", 1, ((step.id, step.name),))
    assert changed() == {"long", "b.txt"} and remaining(run) == []
    assert [each.verification.state for each in rig.tree().children] == ["unverified", "verified"]

    undoing.undo(step.id)
    assert changed() == {"b.txt"} and [each.what for each in taken.of_run(run.id)] == [step.name]
    put_back_latest(run)
    applying.apply(run.id)
    assert project.files() == before | {"b.txt": "x\n", "long": before["long"].replace("\n2\r", "\ntwo\r")}

    while taken.of_run(run.id):
        undoing.put_back(run.id, taken.of_run(run.id)[-1].id)
    assert rig.agent("1").verification.state == "verified"
    assert not applying.apply(run.id).conflicts
    after = project.files()
    assert "twenty-nine" in after["long"] and "old" not in after and after["draft"] == "untracked\nmore\n"


def test_a_run_with_undos_and_drops_is_discarded_whole(rig, model, project):
    model.script["*"] = own_file
    run = run_steps(rig, "ab")
    undoing.undo(run.children[0].id)
    put_back_latest(run)
    dropping.drop(run.id, dropping.find(run.id, "b.txt"))
    assert remaining(run) == ["2"] and rig.tree().children[1].verification.is_undone
    put_back_latest(run)
    assert remaining(run) == []
    undoing.undo(run.children[1].id)
    trees.take(run.id, f"{trees.BORROWER}-{run.id}")  # as a killed check or commit leaves it
    assert discarding.discard(run.id).staying == () and not project.git("branch", "--list", "retinue/*")
    assert trees.of_branch(run.id) == []


def test_the_audit_and_the_last_check_do_not_outlast_a_persons_change(rig, model, project):
    model.script["*"] = own_file
    run = run_steps(rig, "ab", verify="steps", check="true", check_at="end")

    def standing():
        review.work(run.id)
        return rig.tree().verification.state, rig.tree().check_passed

    assert standing() == ("verified", True)
    undoing.undo(run.children[1].id)
    steering.send(rig.session, run.children[0].id, "Look again.")
    assert rig.finish().verification.state == "verified"
    put_back_latest(run)
    assert rig.tree().verification.state == "unverified"

    steering.send(rig.session, run.children[0].id, "Look again.")
    rig.finish()
    project.write({"colour": "mine\n"})
    applying.update(run.id)
    assert standing() == ("verified", None)
    commit_by_hand(project, run.branch, {"b.txt": None})
    assert standing() == ("unverified", None)
    assert "found nothing missing" not in report.as_markdown(report.report(rig.session, run.id)) + rig.tree().result


def test_a_step_is_verified_only_while_the_branch_has_its_lines(rig, model, project):
    model.script["*"] = own_file
    run = run_steps(rig, "abc", verify="steps", check="true")
    whole, last = project.git("rev-parse", run.branch, f"{run.branch}^").split()

    def standing():
        found = report.report(rig.session, run.id)
        return str(found.counts), found.check

    project.git("branch", "--force", run.branch, last)
    assert standing() == ("2 verified, 0 unverified, 0 failed, 1 not done", "not run")
    commit_by_hand(project, run.branch, {"a.txt": "mine\n"})
    assert standing()[0] == "1 verified, 1 unverified, 0 failed, 1 not done"
    assert rig.tree().result == "2 of 3 steps completed. 1 verified, 1 unverified, 1 undone by a person."
    project.git("branch", "--force", run.branch, whole)
    assert standing() == ("3 verified, 0 unverified, 0 failed", "passed")
    undoing.undo(run.children[1].id)
    assert "has not passed its check" in report.as_markdown(report.report(rig.session, run.id))
