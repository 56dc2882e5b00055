"""Code that moves between machines through a git remote."""

import threading

import pytest

from desktop_app.client.changes import review
from desktop_app.client.queries import records, taken
from desktop_app.client.undo import undoing
from tests.safety.work import commit_by_hand
from tests.support.model import accept, call, calls, child, launch, reject, say
from tests.support.processes import until
from tests.support.repositories import Project, isolate_git

PLAN = """# Shed

- [ ] T001 [P] @a paints
- [ ] T002 [P] @b paints
- [ ] T003 [P] @c paints
- [ ] T004 [P] @d paints
- [ ] T005 @last looks
"""


@pytest.fixture
def project(workspace, monkeypatch):
    isolate_git(monkeypatch)
    return Project.create(workspace, {"colour": "grey\n", "tasks.md": PLAN})


@pytest.fixture
def remote(project, tmp_path):
    bare = Project.create(tmp_path / "remote.git", None, "--bare")
    project.git("remote", "add", "origin", bare.path)
    return bare


def write(path, content="x", **options):
    return calls(("write_file", {"path": path, "content": content}), **options)


def refs(repository):
    return repository.git("for-each-ref", "--format=%(refname)").split()


def test_two_workers_with_clones_of_their_own_finish_a_plan_on_one_branch(
    cluster, model, project, remote, gate, tmp_path
):
    project.write({"colour": "uncommitted\n", "token": "hunter2"})
    model.script = {name: [write(f"{name}.txt", text="I write", gate=gate)] for name in "abcd"}
    model.script["last"] = [call("shell", command="cat colour; ls *.txt | tee seen left.pyc")]
    merges = tmp_path / "merges"  # the check fails if two machines merge at once
    check = f"mkdir {merges} && sleep 0.2 && rmdir {merges}"
    workers, run = cluster.workers(2), cluster.run("tasks.md", "--remote", "origin", "--check", check, prompt=None)
    until(lambda: model.open == 4)
    run.kill()
    away = project.path.rename(tmp_path / "away")  # as it is for a machine that has never had it
    gate.set()
    cluster.until("T005", "completed")
    away.rename(project.path)
    tree = cluster.command("resume", "--json").json()
    assert {step["node"] for step in tree["children"]} == workers.keys() and len(model.requests) == 10
    assert "uncommitted\na.txt\nb.txt\nc.txt\nd.txt" in model.requests_of("last")[-1].last
    assert refs(remote) == [f"refs/heads/{tree['branch']}"]
    assert "hunter2" not in remote.git("cat-file", "--batch-all-objects", "--batch")
    assert remote.git("rev-parse", tree["branch"]) == project.git("rev-parse", tree["branch"])
    assert len(project.git("log", "--oneline", f"main..{tree['branch']}").splitlines()) == 6
    assert all(len(list((worker.home / "clones").glob("*/.git"))) == 1 for worker in workers.values())
    until(lambda: not any(list(worker.home.glob("worktrees/*/*")) for worker in workers.values()))
    assert [file.path for file in review.work(tree["children"][0]["id"]).files] == ["a.txt"]
    assert records.record(tree["children"][-1]["id"]).left_out == ("left.pyc",)
    undoing.undo(tree["children"][1]["id"])
    assert "b.txt" not in remote.names_in(tree["branch"])
    undoing.put_back(tree["id"], taken.of_run(tree["id"])[0].id)
    redone = cluster.command("redo", tree["id"], "T001", "--yes", "--json").json()
    assert redone["children"][4]["node"] in workers and [each.agent for each in model.requests[10:]] == ["a", "a"]
    commit_by_hand(project, tree["branch"], {"mine": "1"})
    assert "mine" in [file.path for file in review.work(tree["id"]).files]
    elsewhere = cluster.command("apply", tree["id"], RETINUE_HOME=tmp_path / "elsewhere").finish(2)
    assert f"workspace is on {tree['node']}" in elsewhere.err
    cluster.command("apply", tree["id"]).finish()
    assert project.files().keys() == {"colour", "token", "tasks.md", "a.txt", "b.txt", "c.txt", "d.txt", "seen", "mine"}
    cluster.command("discard", tree["id"], "--yes").finish()
    assert "mine" in remote.names_in(tree["branch"])


def test_a_conflict_nested_parents_and_readers_work_across_machines(cluster, model, project, remote, gate):
    def paint(request):
        if request.turn == 0:
            return write("colour", f"{request.agent}\n", text="I paint", gate=gate)
        return write("colour", "both\n") if "conflict" in request.last else None

    model.script = {
        "root": [write("root.txt"), launch("mid", child("looker", role="explorer"))],
        "looker": [call("read_file", path="root.txt")],
        "mid": [write("mid.txt"), launch("red", "blue"), call("read_file", path="colour")],
        "red": paint,
        "blue": paint,
    }
    cluster.workers(2, "--limit", 2)
    run = cluster.run("--remote", remote.path)
    until(lambda: model.requests_of("red") and model.requests_of("blue"))
    gate.set()
    branch, agents = run.json()["branch"], cluster.agents()
    assert agents["red"].node != agents["blue"].node and "both" in model.requests_of("mid")[-1].last
    assert model.requests_of("looker")[-1].last.strip().endswith("x")
    assert project.content(branch, "colour") == "both\n" and {"root.txt", "mid.txt"} < project.names_in(branch)
    assert not [ref for ref in refs(remote) if "passing" in ref or "--" in ref]
    cluster.command("discard", cluster.view().id, "--yes").finish()
    assert (refs(remote), refs(project)) == ([], ["refs/heads/main"])


@pytest.mark.parametrize("ending", ["SIGTERM", "SIGKILL"])
def test_unsaved_files_are_handed_over_or_else_named_to_the_agent(cluster, model, project, remote, ending):
    held = iter([say("never sent", gate=threading.Event())])
    making = [write("notes.txt"), call("shell", command="touch made"), call("read_file", path="colour")]
    model.script = {"root": [launch("kid")], "kid": [*making, lambda _: next(held, None)]}
    (first,) = cluster.workers(1).values()
    run = cluster.run("--remote", "origin")
    until(lambda: len(model.requests_of("kid")) == 4)
    (second,) = cluster.workers(1)
    first.signal(ending)
    tree, told = run.json(), model.requests_of("kid")[-1].last
    kept = project.names_in(tree["branch"]) - {"colour", "tasks.md"}
    assert (tree["children"][0]["status"], tree["children"][0]["node"]) == ("completed", second)
    if ending == "SIGTERM":
        assert kept == {"notes.txt", "made"} and "lost" not in told
    else:
        assert not kept and first.name in told
        assert told.endswith(":\n- your changes to notes.txt\n- any file changed by: touch made")


def test_on_a_clone_new_lfs_content_reaches_the_user_and_a_submodule_is_kept(
    cluster, model, project, remote, gate, tmp_path
):
    project.git("submodule", "add", Project.create(tmp_path / "library", {"lib.txt": "first"}).path, "library")
    project.git("lfs", "install", "--local", "--skip-repo")
    project.commit({".gitattributes": "*.bin filter=lfs -text\n", "old.bin": "weights"})
    (tmp_path / "gitconfig").write_text('[filter "lfs"]\nprocess = git-lfs filter-process\n')
    model.script = {
        "root": [launch("first", child("kid", after=["first"]))],
        "first": [say("done", gate=gate)],
        "kid": [write("new.bin", "trained")],
    }
    assert cluster.worker(GIT_CONFIG_GLOBAL=tmp_path / "gitconfig").name
    run, before = cluster.run("--remote", "origin"), project.files()
    until(lambda: model.requests_of("first"))
    run.kill()
    away = project.path.rename(tmp_path / "away")
    gate.set()
    cluster.until("kid", "completed")
    away.rename(project.path)
    cluster.command("apply", cluster.command("resume", "--json").json()["id"]).finish()
    assert project.files() == before | {"new.bin": "trained"}
    assert remote.content(cluster.view().branch, "new.bin").startswith("version https://git-lfs")
    assert "trained" not in remote.git("cat-file", "--batch-all-objects", "--batch"), "in no earlier commit either"


def test_with_no_remote_a_worker_uses_the_workspace_or_fails_the_agent_with_that_reason(
    cluster, model, project, gate, tmp_path
):
    model.script = {
        "root": [launch("a"), launch(child("b", role="explorer"), "c")],
        "a": [write("a.txt")],
        "b": [say("b done", gate=gate)],
    }
    (worker,) = cluster.workers(1, "--limit", 1)
    cluster.run()
    until(lambda: model.requests_of("b"))
    assert "a.txt" in project.names_in(cluster.view().branch)
    project.path.rename(tmp_path / "away")
    gate.set()
    error = cluster.until("c", "failed").error
    assert f"{worker} has neither the workspace {project.path} nor a git remote" in error


@pytest.mark.parametrize(
    ("named", "reason"),
    [("upstream", "no remote named upstream"), ("./nowhere.git", "nowhere.git"), ("secret", "holds a password")],
)
def test_a_remote_that_cannot_be_used_pauses_the_run_before_anything_is_spent(cluster, model, project, named, reason):
    project.git("remote", "add", "secret", "http://me:made-up-token@127.0.0.1:1/shed.git")
    error = cluster.run("--remote", named).json(3)["error"]
    assert reason in error and "made-up-token" not in error and not model.requests


def test_a_verifier_on_another_machine_takes_over_and_judges_the_work(
    cluster, model, project, remote, gate, verified, short_leases
):
    project.write({"tasks.md": "- [ ] T001 @wall paints\n- [ ] T002 @roof tiles\n"})
    model.script = {"wall": ["Painted", write("colour", "red\n")], "roof": [write("roof", "slate\n")]}

    def judge(request):
        if "No file was changed" in request.prompt:
            return reject("colour:1 is grey")
        return accept() if request.turn else calls(("shell", {"command": "cat colour"}), text="I look", gate=gate)

    model.verifier = judge
    (first,) = cluster.workers(1).values()
    run = cluster.run("tasks.md", "--remote", "origin", prompt=None)
    until(lambda: len(model.verifications) == 2)
    first.kill()
    gate.set()
    cluster.workers(1)
    tree = run.json()
    assert [each["verification"]["state"] for each in (tree, *tree["children"])] == ["verified"] * 3
    assert [request.results[0].split()[0] for request in model.verifications if request.turn] == ["red"] * 3
    assert len(model.requests_of("wall")) == 3 and refs(remote) == [f"refs/heads/{tree['branch']}"]


def test_a_waiter_and_a_working_parent_get_work_that_was_merged_on_another_machine(cluster, model, project, remote):
    def wait(*names):
        return "wait_for", {"agents": list(names)}

    def writing(path):
        return "write_file", {"path": path, "content": path}

    look = "shell", {"command": "cat wall roof brief"}
    model.script = {
        "root": [launch("roof", "wall", wait="none"), calls(writing("brief"), wait("roof", "wall"), look)],
        "roof": [calls(writing("roof"), wait("wall"), look)],
        "wall": [calls(writing("wall"))],
    }
    (worker,) = cluster.workers(1, "--limit", "1")
    tree = cluster.run("--remote", "origin").json()
    assert {child["node"] for child in tree["children"]} == {worker} != {tree["node"]}
    assert "wallroof" in model.requests_of("roof")[-1].last and "wallroofbrief" in model.requests[-1].last
    assert remote.names_in(tree["branch"]) >= {"wall", "roof", "brief"}
    assert refs(remote) == [f"refs/heads/{tree['branch']}"]
