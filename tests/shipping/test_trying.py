import pytest

from desktop_app.client.changes import review
from desktop_app.client.queries import report
from desktop_app.client.shipping import pull_requests, trying
from desktop_app.client.storage import deleting
from desktop_app.common.errors import RetinueError
from desktop_app.store.git import trees
from tests.shipping.results import built
from tests.support.forge import write_script
from tests.support.repositories import Project


def test_a_command_runs_on_the_prepared_result_and_a_persons_edits_join_the_run(rig, model, project, retinue):
    settings = {"setup": "echo ready > built-by-setup", "check": "touch left-by-check; ! grep -s straw wall"}
    project.write({"data": "untracked\n"})
    tree = built(rig, model, {"wall": {"wall": "brick\n", "built-by-agent": "x\n"}}, **settings)

    command = "cat wall built*; mkdir var; echo x | tee log var/token data >> colour; exit 7"
    said = retinue("try", tree.id, "--", "sh", "-c", command).finish(7)
    assert said.out == "brick\nready\n" and "among the run's changes:\n  colour\n" in said.err
    assert said.err.endswith(":\n  data\n  log\n  var/token\n")
    assert "Cannot run no-such-program" in retinue("try", tree.id, "--", "no-such-program").finish(127).err
    assert report.report(rig.session, tree.id).check == "not run"
    assert trying.check(tree.id).passed and "wall" not in project.files()
    assert "The check passed on the result." in pull_requests.description(rig.session, tree.id)

    folder = trying.prepare(tree.id).folder
    (folder / "wall").write_text("straw\n")
    (folder / "built-by-me").write_text("mine\n")
    Project(folder).git("add", "log")
    assert "straw" in retinue("try", tree.id, "--check").finish(1).out
    assert "The check fails on the result" in pull_requests.description(rig.session, tree.id)
    assert trying.prepare(tree.id).folder == folder
    assert (folder / "built-by-me").exists() and (folder / "var/token").exists()
    work = review.work(tree.id)
    assert {file.path for file in work.files} == {"wall", "colour", "log"} and work.check_passed is False
    assert [path.name for path in work.rescued.glob("*/*")] == ["data"]
    assert project.content(tree.branch, "wall") == "straw\n"


def test_a_killed_try_leaves_no_output_in_the_run_and_no_worktree_after_a_delete(rig, model, project, retinue):
    project.write({"draft": "untracked\n"})
    tree = built(rig, model, {"wall": {"wall": "brick\n"}})
    retinue("try", tree.id, "--", "sh", "-c", "touch token; echo more >> draft; kill -9 $PPID").finish(-9)
    work = review.work(tree.id)
    assert [file.path for file in work.files] == ["wall"]
    Project(work.folder).git("add", "draft")
    assert [file.path for file in review.work(tree.id).files] == ["draft", "wall"]
    (trying.prepare(tree.id).folder / "mine").write_text("by hand\n")
    trees.take(tree.id, f"{trees.BORROWER}-{tree.id}")  # as a killed check or commit leaves it
    assert deleting.delete(deleting.stakes([tree.id]), discard=True) == [tree.branch]
    assert (
        project.content(tree.branch, "mine") == "by hand\n" and len(project.git("worktree", "list").splitlines()) == 1
    )


def test_setup_and_check_stay_in_the_sandbox_and_a_failed_setup_still_gives_the_folder(
    rig, model, project, tmp_path, sandboxed
):
    project.commit({"prepare": "true\n"})
    agents = {"prepare": f"touch {tmp_path}/escaped; echo broken; false\n", "package.json": "{}\n"}
    tree = built(rig, model, {"wall": agents}, setup="sh prepare")
    place = trying.prepare(tree.id)
    assert "broken" in place.setup_failure and (place.folder / "package.json").exists()
    assert not (tmp_path / "escaped").exists()
    with pytest.raises(RetinueError, match="no check"):
        trying.check(tree.id)


@pytest.mark.skipif("sys.platform != 'linux'")
def test_a_folder_opens_in_the_persons_programs_or_says_why_not(tmp_path, workspace, monkeypatch):
    programs = tmp_path / "programs"
    monkeypatch.setenv("PATH", f".:{workspace}:{programs}")
    monkeypatch.setenv("EDITOR", "vim")
    monkeypatch.delenv("VISUAL", raising=False)
    monkeypatch.delenv("TERMINAL", raising=False)
    for name in ("xterm", "code", "xdg-open"):
        write_script(workspace / name, "true")  # which agents could have written
    for kind, opener in {
        "terminal": trying.open_terminal,
        "editor": trying.open_editor,
        "file manager": trying.open_folder,
    }.items():
        with pytest.raises(RetinueError, match=f"No {kind} was found to open {workspace}"):
            opener(workspace)

    monkeypatch.setattr("desktop_app.workspace.shipping.desktop.START_SECONDS", 60)
    for name in ("xterm", "code", "vim"):
        write_script(programs / name, f'echo {name} "$PWD" "$@" >> {tmp_path}/opened')
    write_script(programs / "xdg-open", "echo no method available >&2; exit 3")
    trying.open_terminal(workspace)
    trying.open_editor(workspace)
    assert (tmp_path / "opened").read_text() == f"xterm {workspace}\ncode {workspace} {workspace}\n"
    with pytest.raises(RetinueError, match="xdg-open said: no method available"):
        trying.open_folder(workspace)
