"""Whole runs in a project that ignores nothing, and in a sparse partial clone."""

from desktop_app.client.changes import applying
from desktop_app.client.queries import report
from tests.safety.work import added, run_steps, shell, write
from tests.support.model import call
from tests.support.repositories import Project, isolate_git


def test_by_products_neither_conflict_nor_block_an_apply_and_are_on_the_record(rig, model, project):
    project.write({"__pycache__/shop.pyc": "the user's"})
    for name in "ab":
        build = f"mkdir -p __pycache__; echo {name} | tee {name} __pycache__/shop.pyc"
        model.script[name] = [shell(build), write(f"node_modules/{name}.js")]
    run = run_steps(rig, "ab", setup="mkdir -p node_modules; touch node_modules/pad", check="test -e node_modules/pad")
    assert run.status == "completed" and added(project, run.branch) == {*"ab", "node_modules/a.js", "node_modules/b.js"}
    whole = report.report(rig.session, run.id)
    assert [step["left_out"] for step in report.as_values(whole)["steps"]] == [("__pycache__", "node_modules")] * 2
    assert "Generated, and left out:\n  - ` __pycache__ `" in report.as_markdown(whole)
    assert len(applying.apply(run.id).files) == 4


def test_tools_commands_and_the_check_widen_a_sparse_worktree(rig, model, workspace, tmp_path, monkeypatch):
    isolate_git(monkeypatch)
    files = {f"{folder}/old": f"{folder}\n" for folder in ("app", "read", "searched", "grown", "checked", "unneeded")}
    origin = Project.create(tmp_path / "origin", files)
    origin.git("config", "uploadpack.allowFilter", "true")
    clone = Project(workspace)
    clone.git("clone", "--filter=blob:none", "--sparse", origin.path.as_uri(), ".")
    clone.git("sparse-checkout", "set", "app")
    model.script["a"] = [
        call("read_file", path="read/old"),
        call("search", pattern="searched", path="searched"),
        shell("cd app; echo more >> ../grown/old; git status --short -uno"),
    ]
    run = run_steps(rig, "a", check="test -e checked/old")
    read, searched, grown = (request.last for request in model.requests_of("a")[1:4])
    assert "1\tread" in read and "leaves out grown/, unneeded/." in searched and "searched/old:1:" in searched
    assert grown == " M ../grown/old\n[Exit code 0.]"
    assert clone.names_in(run.branch) == files.keys() and clone.content(run.branch, "grown/old") == "grown\nmore\n"
