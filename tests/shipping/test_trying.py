import pytest

from desktop_app.client.changes import review
from desktop_app.client.shipping import trying
from desktop_app.common.errors import RetinueError
from tests.shipping.results import built
from tests.support.forge import write_script


def test_a_command_runs_on_the_prepared_result_and_a_persons_edits_join_the_run(rig, model, project, retinue):
    settings = {"setup": "echo ready > built-by-setup", "check": "touch left-by-check; ! grep -s straw wall"}
    tree = built(rig, model, {"wall": {"wall": "brick\n", "built-by-agent": "x\n"}}, **settings)

    said = retinue("try", tree.id, "--", "sh", "-c", "cat wall built*; echo x > log; exit 7").finish(7)
    assert said.out == "brick\nready\n" and "among the run's changes:\n  log" in said.err
    assert "Cannot run no-such-program" in retinue("try", tree.id, "--", "no-such-program").finish(127).err
    assert trying.check(tree.id).passed and "wall" not in project.files()

    folder = trying.prepare(tree.id).folder
    (folder / "wall").write_text("straw\n")
    (folder / "built-by-me").write_text("mine\n")
    assert "straw" in retinue("try", tree.id, "--check").finish(1).out
    assert trying.prepare(tree.id).folder == folder and (folder / "built-by-me").exists()
    work = review.work(tree.id)
    assert {file.path for file in work.files} == {"wall", "log"} and work.rescued is None
    assert project.content(tree.branch, "wall") == "straw\n"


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
