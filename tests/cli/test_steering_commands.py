import threading

from tests.support.model import call, in_turn, say
from tests.support.processes import until

PLAN = "# Shed\n\n- [ ] T001 @walls Paint\n- [ ] T002 @door Hang\n- [ ] T003 @roof Tile\n"


def test_an_edited_file_steers_an_active_run_which_is_not_run_twice(retinue, model, workspace):
    gate = threading.Event()
    model.script["walls"] = in_turn(say("half", gate=gate), None)
    (plan := workspace / "plan.md").write_text(PLAN)
    run = retinue("run", "plan.md", "--json")
    until(lambda: model.requests)
    plan.write_text(PLAN.replace("Tile", "Thatch"))
    assert "retinue steer" in retinue("run", "plan.md").finish(2).err
    assert "version 2 of its plan. New words for step T003." in retinue("steer", "plan.md").finish().out
    gate.set()
    assert run.json()["status"] == "completed" and "New words for step T003" in run.err
    assert "Thatch" in model.requests_of("roof")[0].prompt
    assert "No run of plan.md is under way" in retinue("steer", "plan.md").finish(2).err


def test_a_run_stops_at_a_hold_and_goes_on_past_a_skipped_step_and_a_retried_one(retinue, model, workspace):
    model.script["roof"] = in_turn(call("give_up", reason="rain"), None)
    (workspace / "plan.md").write_text(PLAN)
    run = retinue("run", "plan.md", "--hold", "T002", "--json")
    tree = run.json(3)
    assert [child["held"] for child in tree["children"]] == [False, True, False] and "retinue release" in run.err
    noted = retinue("send", tree["id"], "Use slate.").finish(3)
    assert "note for the whole run" in noted.err and "It has come to a hold" in noted.out
    retinue("skip", tree["id"], "T002").finish(1)
    tree = retinue("retry", tree["id"], "T003", "--json").json()
    assert "1 skipped by a person" in tree["result"] and tree["children"][1]["status"] == "skipped"
    assert "### T002 @door Hang: skipped" in retinue("report", tree["id"]).finish().out.replace("\\", "")
    assert "only a whole run" in retinue("discard", tree["children"][0]["id"], "--yes").finish(2).err
    assert not model.requests_of("door") and all("Use slate." in each.text for each in model.requests_of("roof"))
