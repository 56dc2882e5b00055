"""Agents on a real repository: worktrees, the merge queue, setup and check."""

import threading
from concurrent.futures import Future

import pytest

from desktop_app.client.changes import applying, discarding, review
from desktop_app.client.plans import plan_views
from desktop_app.client.queries import reading
from desktop_app.client.queries.status import overview
from desktop_app.client.runs import steering
from desktop_app.client.setup import preparation
from desktop_app.client.views import Pause
from desktop_app.common.errors import RetinueError
from tests.support.model import call, calls, child, launch, say
from tests.support.repositories import Project, isolate_git
from tests.support.rig import statuses

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
def project(workspace, monkeypatch):
    isolate_git(monkeypatch)
    return Project.create(workspace, {"colour": "grey\n", ".gitignore": ".env\nbuilt\nplan*.md\n"})


def write(path, content="x", **options):
    return calls(("write_file", {"path": path, "content": content}), **options)


def read(path):
    return call("read_file", path=path)


def own_file(request):
    return write(f"{request.agent}.txt") if request.turn == 0 else None


def added(project, branch):
    return project.names_in(branch) - {"colour", ".gitignore"}


def worktrees(project):
    return len(project.git("worktree", "list").splitlines()) - 1


def test_work_reaches_one_branch_through_nested_parents_and_the_checkout_is_untouched(rig, model, project):
    project.write({"colour": "uncommitted\n", "untracked": "mine"})
    before = project.files(), project.git("status", "--porcelain=v2", "--branch")
    model.script = {
        "root": [write("root.txt"), launch("mid", "other"), read("leaf.txt")],
        "mid": [write("mid.txt", "from mid"), launch("leaf"), read("leaf.txt")],
        "leaf": [read("mid.txt"), read("colour"), write("leaf.txt", "from leaf")],
        "other": own_file,
    }
    tree = rig.run()
    rig.stop_engine()
    assert added(project, tree.branch) == {"root.txt", "mid.txt", "leaf.txt", "other.txt"}
    assert all(
        text in result
        for text, result in zip(["from mid", "uncommitted"], model.requests_of("leaf")[2].results, strict=True)
    )
    assert "from leaf" in model.requests_of("mid")[-1].last and "from leaf" in model.requests[-1].last
    assert (project.files(), project.git("status", "--porcelain=v2", "--branch")) == before
    assert project.git("branch", "--format=%(refname:short)").split() == ["main", tree.branch]
    assert worktrees(project) == 1 and (review.work(tree.id).folder / "leaf.txt").exists()
    assert [file.path for file in review.work(rig.agent("leaf").id).files] == ["leaf.txt"]


@pytest.mark.postgresql_too
def test_worktrees_are_reused_with_their_copies_and_setup_runs_again_only_for_new_manifests(
    rig, model, project, tmp_path
):
    project.write({".env": "SECRET=1"})
    log = tmp_path / "setups"
    model.script = {"*": own_file, "c": [write("requirements.txt", "left-pad")], "d": [read(".env"), read("built")]}
    steps = "".join(f"- [ ] @{name} Step\n" for name in "abcd")
    tree = rig.run("", plans=[steps], setup=f"echo ran >> {log}; cat req* > built; true", copy=".env")
    assert tree.status == "completed" and log.read_text() == "ran\n" * 2 and worktrees(project) == 1
    secret, built = model.requests[-1].results
    assert "SECRET=1" in secret and "left-pad" in built
    assert added(project, tree.branch) == {"a.txt", "b.txt", "requirements.txt"}


@pytest.mark.postgresql_too
def test_a_reader_sees_its_parents_files_with_its_prerequisites_work_and_their_diff(rig, model, project):
    writer = Future()
    model.script = {
        "root": [launch("writer", child("critic", role="reviewer", after=["writer"]))],
        "writer": [write("colour", "red\n"), call("read_diff")],
        "critic": [
            read("colour"),
            call("read_diff"),
            lambda _: call("read_diff", agent_id=writer.result(60).id, path="colour"),
        ],
    }
    rig.start()
    writer.set_result(rig.until(lambda: rig.agent("writer")))
    rig.finish()
    seen, *diffs = model.requests_of("critic")[-1].results
    assert "red" in seen and all("-grey\n+red" in diff for diff in [*diffs, model.requests_of("writer")[-1].last])


@pytest.mark.parametrize("mended", [True, False])
def test_a_conflict_goes_back_with_its_markers_twice_at_most(rig, model, project, mended):
    gate = threading.Event()
    model.script = {
        "root": [launch("second", "first")],
        "first": [write("colour", "red\n")],
        "second": [write("colour", "blue\n", gate=gate), "blue", read("colour"), "ignored it"],
    }
    model.script["second"] += [write("colour", "purple\n")] if mended else []
    rig.start()
    rig.until(lambda: rig.status("first") == "completed" and model.requests_of("second"))
    gate.set()
    tree, asked = rig.finish(), model.requests_of("second")
    assert "conflict" in asked[2].last and "<<<<<<<" in asked[3].last and "markers remain" in asked[4].last
    assert project.content(tree.branch, "colour") == ("purple\n" if mended else "red\n")
    assert rig.status("second") == ("completed" if mended else "failed")
    assert mended or "blue" in project.content(rig.agent("second").branch, "colour")


@pytest.mark.postgresql_too
def test_a_failed_check_goes_back_and_the_queue_holds_no_slot(rig, model, project, tmp_path):
    go = tmp_path / "go"
    check = f"touch stray; [ ! -e bad ] || {{ until [ -e {go} ]; do sleep 0.02; done; echo too-$((1+1))-bad; exit 1; }}"
    model.script = {
        "root": [launch("breaker", "other")],
        "breaker": [write("bad"), "done", calls(("shell", {"command": "mv bad good"}))],
        "other": own_file,
    }
    rig.start(limit=1, check=check)
    rig.until(lambda: rig.agent("other") and rig.agent("other").merging and rig.agent("breaker").merging)
    assert overview(rig.session).running == 0
    go.touch()
    tree = rig.finish()
    assert "too-2-bad" in model.requests_of("breaker")[2].last
    assert added(project, tree.branch) == {"good", "other.txt"} and all(each.check_passed for each in tree.children)


@pytest.mark.parametrize(("repairs", "status"), [([write("code")], "completed"), ([], "failed")])
def test_with_the_check_at_the_end_a_failure_goes_to_a_repair_worker_twice_at_most(
    rig, model, project, repairs, status
):
    model.script = {"tests": [write("test")], "repair": repairs}
    tree = rig.run("", plans=["- [ ] @tests Write the tests\n"], check="echo @repair; [ -e code ]", check_at="end")
    assert tree.status == status and len(tree.children) == (2 if repairs else 3)
    assert tree.children[0].status == "completed" and "test" in added(project, tree.branch)


def test_a_failed_or_cancelled_agents_changes_stay_on_its_own_branch_and_it_can_go_on(rig, model, project):
    model.script = {
        "root": [launch("quitter", "stopped")],
        "quitter": [write("half"), call("give_up", reason="tired"), write("rest")],
        "stopped": [write("begun"), say("never", gate=threading.Event())],
    }
    rig.start()
    rig.until(lambda: len(model.requests_of("stopped")) == 2 and rig.status("quitter") == "failed")
    steering.cancel(rig.agent("stopped").id)
    tree = rig.finish()
    rig.stop_engine()
    assert [added(project, agent.branch) for agent in rig.tree().everyone()] == [set(), {"half"}, {"begun"}]
    steering.send(rig.session, rig.agent("quitter").id, "Go on.")
    rig.finish()
    assert added(project, tree.branch) == {"half", "rest"} and rig.agent("quitter").branch is None


def test_an_agent_that_commits_anyway_loses_nothing(rig, model, project):
    commit = "echo 1 > a; git add a; git -c user.name=A -c user.email=a@example.invalid commit -qm Mine; echo 2 > b"
    model.script = {"root": [launch("kid")], "kid": [call("shell", command=commit)]}
    assert added(project, rig.run().branch) == {"a", "b"} and "do not commit" in model.requests[0].system


@pytest.mark.parametrize("setting", ["setup", "check"])
def test_a_setup_or_check_that_fails_at_the_start_stops_the_run_before_any_model_call(rig, model, project, setting):
    tree = rig.run(**{setting: "touch stray; echo broken-$((1+1)); false"})
    rig.stop_engine()
    assert tree.status == "failed" and "broken-2" in tree.error and not model.requests
    assert added(project, tree.branch) == set()


@pytest.mark.parametrize(("choice", "status"), [(0, "completed"), (2, "failed")])
@pytest.mark.postgresql_too
def test_in_a_window_the_person_chooses_after_a_failed_check_and_first_allows_it(rig, model, project, choice, status):
    model.script["root"] = [write("a")]
    rig.open(window=True)
    preparation.remember(project.path, copy=[], setup="", check="false")
    rig.start(yes=False)
    (approval,) = rig.until(reading.inbox)
    assert approval.text.endswith("\nfalse")
    steering.allow(rig.session, approval.id)
    (question,) = rig.until(reading.inbox)
    steering.answer(rig.session, question.id, question.options[choice])
    assert rig.finish().status == status


def test_running_a_plan_again_continues_its_branch_until_that_is_applied_or_discarded(rig, model, project):
    model.script["*"] = own_file
    steps = [f"- [ ] @{name} Step\n" for name in "abc"]
    first = rig.run("", plans=[steps[0]])
    second = rig.run("", plans=["".join(steps[:2])])
    assert second.branch == first.branch and added(project, second.branch) == {"a.txt", "b.txt"}
    rig.stop_engine()
    applying.apply(second.id)
    third = rig.run("", plans=["".join(steps)])
    assert third.branch != first.branch and statuses(third) == {"3": "completed"}
    rig.stop_engine()
    discarding.discard(third.id)
    assert third.branch not in project.git("branch") and worktrees(project) == 0
    with pytest.raises(RetinueError, match="discarded"):
        steering.send(rig.session, third.id, "More.")
    assert statuses(rig.run("", plans=["".join(steps)])) == {"3": "completed"}


def test_a_message_to_a_plan_with_no_open_step_still_gets_a_worktree(rig, model, project):
    model.script["root"] = [write("new")]
    rig.start("", plans=["- [x] Done\n"])
    steering.send(rig.session, rig.run_id, "@root One more thing.")
    assert added(project, rig.finish().branch) == {"new"} and "new" not in project.files()
    assert plan_views.owned_by(rig.run_id)


def test_a_branch_that_the_user_has_checked_out_is_not_moved(rig, model, project):
    model.script = {"root": [launch("kid")], "kid": [write("a", gate=(gate := threading.Event()))]}
    rig.start()
    rig.until(lambda: model.requests_of("kid"))
    project.git("switch", rig.tree().branch)
    gate.set()
    assert "checked out" in rig.finish().error and rig.view().pause == Pause.WORKSPACE
    assert project.git("status", "--porcelain") == ""
    project.git("switch", "main")
    steering.resume(rig.session, rig.run_id)
    assert added(project, rig.finish().branch) == {"a"} and len(model.requests_of("kid")) == 2


def test_a_subfolder_of_a_repository_with_no_commits_is_a_workspace(rig, model, workspace, monkeypatch):
    isolate_git(monkeypatch)
    project = Project.create(workspace)
    project.write({"größe app/main.py": "pass\n"})
    rig.workspace = workspace / "größe app"
    model.script = {"root": [launch("kid")], "kid": [read("main.py"), write("new.py")]}
    assert project.names_in(rig.run().branch) == {"größe app/new.py"} and "pass" in model.requests_of("kid")[1].last
    assert applying.apply(rig.run_id).files == ("größe app/new.py",) and (rig.workspace / "new.py").exists()


def test_a_merge_in_progress_is_named_before_any_model_call(rig, model, project):
    project.git("switch", "-c", "side")
    project.commit({"colour": "red\n"})
    project.git("switch", "main")
    project.commit({"colour": "blue\n"})
    project.git("merge", "side", check=False)
    with pytest.raises(RetinueError, match="merge"):
        rig.start()
    assert reading.conversations(rig.session) == []


@pytest.mark.postgresql_too
def test_in_a_plain_folder_agents_work_in_place_and_the_check_runs_at_the_end(rig, model, workspace):
    model.script = {"root": [write("bad")], "repair": [call("shell", command="rm bad")]}
    tree = rig.run(check="echo @repair; [ ! -e bad ]")
    assert (tree.status, tree.branch, len(tree.children)) == ("completed", None, 1) and not (workspace / "bad").exists()
