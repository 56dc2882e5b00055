from tests.safety.work import write
from tests.support.repositories import Project, isolate_git


def test_a_step_is_tried_on_two_models_one_is_kept_and_the_tries_are_deleted(retinue, model, workspace, monkeypatch):
    isolate_git(monkeypatch)
    project = Project.create(workspace, {"plan.md": "# Shed\n\n- [ ] T001 @a Build\n"})
    model.script["a"] = [lambda request: write("wall", request.body["model"])]
    run = retinue("run", "plan.md", "--json").json()
    step_id = run["children"][0]["id"]
    original, oak, elm = retinue("fork", step_id, "--on", "compatible:oak", "--on", "compatible:elm", "--json").json()
    assert (original["id"], elm["status"], elm["changes"]["files"]) == (step_id, "completed", 1)
    tries = oak["run_id"], elm["run_id"]
    assert "+elm" in retinue("compare", *tries).finish().out

    retinue("keep", tries[1], "--yes").finish()
    assert project.content(run["branch"], "wall") == "elm"
    retinue("rename", tries[1], "The best").finish()
    assert "The best  (kept try at T001)" in retinue("storage").finish().out
    assert "not applied" in retinue("delete", *tries).finish(2).err
    retinue("delete", *tries, "--yes").finish()
    assert project.git("branch", "--format=%(refname:short)").split() == ["main", run["branch"]]
