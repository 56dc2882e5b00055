import threading

import pytest

from desktop_app.client.plans import plan_views, plans, steps
from desktop_app.client.queries import reading
from desktop_app.client.runs import starting, steering
from desktop_app.client.runs.starting import LaunchChoice
from desktop_app.common.errors import RetinueError
from tests.support.model import call, in_turn, say
from tests.support.rig import statuses

pytestmark = pytest.mark.sqlite_only

PLAN = """# Shed

## Walls

Use the cedar.

- [x] T001 @old Buy wood
- [ ] T002 [P] @left Raise the left wall
- [ ] T003 [P] @right Raise the right wall

## Top

- [ ] T004 @roof Add the roof
"""


def awaiting(rig, text=PLAN):
    rig.open(window=True).start("", plans=[text])
    return reading.launches(rig.run_id)[0]


def test_a_result_names_the_work_that_was_in_no_step(rig):
    tree = rig.run("", plans=["## Phase 1: Walls\n- [ ] @left Raise one\n## Next steps\n- Paint\n- Sweep\n"])
    assert tree.result == (
        "The step completed. 1 unverified. "
        'Left out, since it looks like work but is in no step: "Next steps" (lines 3-5).'
    )


def test_a_steps_prompt_has_its_text_section_plan_and_companions(rig, model, workspace):
    (workspace / "spec.md").write_text("The specification.")
    tree = rig.run("", plans=[PLAN])
    assert (tree.name, tree.status, tree.result) == ("Shed", "completed", "All 3 steps completed. 3 unverified.")
    prompt = model.requests_of("left")[0].prompt
    for part in (
        "T002",
        "Raise the left wall",
        "Walls",
        "Use the cedar.",
        "spec.md",
        plan_views.owned_by(tree.id)[0].id,
    ):
        assert part in prompt
    own, _, later = prompt.partition("# Steps that come later, and are not yours")
    assert "Add the roof" not in own and "Add the roof" in later
    assert model.requests[-1].agent == "roof" and len(model.requests) == 3


def test_a_plans_steps_do_not_count_toward_max_agents(rig):
    assert len(rig.run("", plans=[PLAN], max_agents=1).children) == 3


def test_the_parallel_switch_keeps_only_the_stated_order(rig, model):
    model.script["*"] = [say("never", gate=threading.Event())]
    rig.start("", plans=["- [ ] @a One\n- [ ] @b Two\n- [ ] @c Three (after: 2)\n"], parallel=True)
    rig.until(lambda: model.open == 2)
    assert statuses(rig.tree()) == {"1": "running", "2": "running", "3": "pending"}


def test_running_a_plan_again_does_only_what_remains_or_changed(rig, model):
    model.script["roof"] = in_turn(call("give_up", reason="rain"), None)
    first = rig.run("", plans=[PLAN])
    second = rig.run("", plans=[PLAN.replace("the right wall", "a taller right wall").replace("- [", "* [")])
    assert statuses(second) == {"T003": "completed", "T004": "completed"}
    assert plan_views.owned_by(first.id) == [] and plan_views.owned_by(second.id)[0].version == 2
    assert "no open steps" in rig.run("", plans=[PLAN.replace("the right wall", "a taller right wall")]).result


@pytest.mark.postgresql_too
def test_inserting_a_step_does_not_repeat_those_whose_position_moved(rig, model):
    rig.run("", plans=["- [ ] @a Dig\n- [ ] @test Test\n"])
    rig.run("", plans=["- [ ] @new Survey\n- [ ] @a Dig\n- [ ] @test Test\n- [ ] @b Fill\n- [ ] @test Test\n"])
    assert [request.agent for request in model.requests[2:]] == ["new", "b", "test"]


def test_a_box_that_a_model_ticks_is_no_progress(rig, model):
    plan_id = rig.open().bring(PLAN, "plan0.md")
    tick = call("edit_plan", id=plan_id, old="[ ] T004", new="[x] T004")
    model.script = {"left": [tick], "roof": [call("give_up", reason="rain")]}
    rig.run("", plans=[PLAN])
    assert [step.id for step in steps.view(plan_id).steps if step.chosen] == ["T004"]


def test_a_plan_that_is_being_run_is_not_run_twice_but_an_interrupted_run_gives_way(rig, model):
    model.script["roof"] = in_turn(say("never", gate=threading.Event()), None)
    first = rig.start("", plans=[PLAN])
    rig.until(lambda: model.requests_of("roof"))
    with pytest.raises(RetinueError, match=first):
        rig.start("", plans=[PLAN])
    rig.stop_engine()
    assert statuses(rig.open().run("", plans=[PLAN])) == {"T004": "completed"}
    assert rig.tree(first).status == "cancelled"


def test_a_dropped_plan_waits_for_approval_and_takes_the_persons_choices(rig, model):
    launch = awaiting(rig)
    assert rig.tree().status == "blocked" and [child.step_id for child in launch.requested] == ["T002", "T003", "T004"]
    choice = LaunchChoice("reviewer", "compatible:small", chosen=["T001", "T004"], prompts={"T004": "@mine Do it"})
    starting.approve_launch(rig.session, launch.id, choice)
    assert [(child.step_id, child.role) for child in rig.finish().children] == [
        ("T001", "reviewer"),
        ("T004", "reviewer"),
    ]
    assert [(request.agent, request.body["model"]) for request in model.requests] == [
        ("old", "small"),
        ("mine", "small"),
    ]


def test_with_no_model_a_dropped_plan_is_kept_until_one_is_set(rig, model, monkeypatch):
    monkeypatch.delenv("RETINUE_MODEL")
    launch = awaiting(rig)
    with pytest.raises(RetinueError, match="No model"):
        starting.approve_launch(rig.session, launch.id)
    rig.session.save_settings({"model": "compatible:late"})
    starting.approve_launch(rig.session, launch.id)
    assert rig.finish().status == "completed"


def test_dropping_it_again_replaces_the_run_that_never_started(rig):
    awaiting(rig)
    rig.start("", plans=[PLAN])
    assert [run.id for run in reading.conversations(rig.session)] == [rig.run_id] and len(reading.inbox()) == 1


def test_declining_a_plans_launch_cancels_its_run(rig, model):
    launch = awaiting(rig)
    starting.decline_launch(rig.session, launch.id)
    assert (rig.tree().status, rig.tree().children) == ("cancelled", ()) and not model.requests


@pytest.mark.postgresql_too
def test_a_run_that_has_not_started_can_move_to_another_workspace(rig, tmp_path):
    awaiting(rig)
    (other := tmp_path / "other").mkdir()
    moved = starting.relocate(rig.session, rig.run_id, other)
    assert [(run.id, run.workspace) for run in reading.conversations(rig.session)] == [(moved, other)]
    assert [plan.workspace for plan in plan_views.every_plan()] == [other]


def test_a_spec_folder_runs_its_tasks_and_names_its_other_documents(rig, model, tmp_path):
    (folder := tmp_path / "001-shed").mkdir()
    (folder / "tasks.md").write_text(PLAN)
    (folder / "plan.md").write_text("# Design\n\n## 1. Overview\n\n## 2. Details\n")
    rig.open()
    tasks, design = plans.import_files([folder], rig.workspace)
    rig.finish(starting.start_run(rig.session, rig.workspace, plan_ids=[tasks, design]))
    assert len(model.requests) == 3 and design in model.requests[0].prompt


def test_a_plan_with_no_steps_goes_to_the_orchestrator(rig, model):
    tree = rig.run("", plans=["# Shed\n\nBuild one."])
    (request,) = model.requests
    assert f'"Shed" has the ID {plan_views.owned_by(tree.id)[0].id}' in request.prompt and "run_agents" in request.tools


@pytest.mark.postgresql_too
def test_plan_first_gives_a_planner_whose_plan_can_be_run(rig, model):
    model.script["root"] = [call("create_plan", title="Shed", content=PLAN)]
    planner = starting.start_run(rig.open().session, rig.workspace, prompt="@root a shed", plan_first=True)
    (plan,) = plan_views.owned_by(rig.finish(planner).id)
    assert "write_file" not in model.requests[0].tools
    assert len(rig.finish(starting.start_run(rig.session, rig.workspace, plan_ids=[plan.id])).children) == 3


def test_export_ticks_the_completed_steps_and_changes_no_other_byte(rig, model, workspace):
    saved = PLAN.replace("\n", "\r\n").encode("utf-16")
    (path := workspace / "windows.md").write_bytes(saved)
    model.script["roof"] = [call("give_up", reason="rain")]
    rig.open()
    (plan_id,) = plans.import_files([path], workspace)
    rig.finish(starting.start_run(rig.session, workspace, plan_ids=[plan_id]))
    assert path.read_bytes() == saved
    assert plans.export(plan_id, path) == 2
    ticked = PLAN.replace("[ ] T002", "[x] T002").replace("[ ] T003", "[x] T003")
    assert path.read_bytes() == ticked.replace("\n", "\r\n").encode("utf-16")


def test_each_save_is_a_version_that_can_be_restored(rig):
    plan_id = rig.open().bring("# One\n")
    assert [plans.save(plan_id, text) for text in ("# Two\n", "# Two\r\n")] == [2, 2]
    assert plan_views.plan(plan_id).title == "Two"
    assert plans.restore(plan_id, 1) == 3 and (plan_views.plan(plan_id).title, plans.text(plan_id)) == (
        "One",
        "# One\n",
    )


def test_a_message_can_hand_an_agent_a_plan(rig, model):
    rig.run()
    steering.send(rig.session, rig.run_id, "Follow this.", [plan_id := rig.bring(PLAN)])
    rig.finish()
    assert plan_id in model.requests[-1].last and plan_views.plan(plan_id).owner_id == rig.run_id
