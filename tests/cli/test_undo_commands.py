from tests.safety.work import own_file, write
from tests.support.repositories import Project, isolate_git

PLAN = "- [ ] T001 @a Prime\n- [ ] T002 @b Paint\n- [ ] T003 @c Tile\n"


def test_undo_and_redo_say_what_they_touch_and_ask_first(retinue, model, workspace, monkeypatch):
    isolate_git(monkeypatch)
    project = Project.create(workspace, {"colour": "grey\n", "plan.md": PLAN})
    model.script = {"a": [write("colour", "white\n")], "b": [write("colour", "red\n")], "c": own_file}
    tree = retinue("run", "plan.md", "--json").json()
    run_id, branch = tree["id"], tree["branch"]
    assert "T002 @b Paint" in retinue("undo", run_id, "T001").finish(1).err
    retinue("undo", run_id, "--file", "c.txt", "--hunk", "1").finish()
    assert "c.txt" not in project.names_in(branch)
    assert retinue("undo", run_id, "--put-back").finish().out == "Put back a hunk of c.txt.\n"

    asked = retinue("retry", run_id, "T001").finish(2).err
    assert asked.index("run again") < asked.index("T002") < asked.index("are kept") < asked.index("T003")
    assert retinue("redo", run_id, "T001", "Use oil.", "--yes", "--json").json()["status"] == "completed"
    assert "Use oil." in model.requests_of("a")[-1].text
    assert len(model.requests_of("b")) == 2 and "c.txt" in project.names_in(branch)


def test_a_run_suggests_apply_only_if_it_has_something_to_apply(retinue, model, workspace, monkeypatch):
    isolate_git(monkeypatch)
    Project.create(workspace, {"colour": "grey\n"})
    model.script = {"painter": [write("colour", "white\n")]}
    assert "retinue apply" not in retinue("run", "--prompt", "@reader Look.").finish().err
    assert "retinue apply" in retinue("run", "--prompt", "@painter Paint.").finish().err
