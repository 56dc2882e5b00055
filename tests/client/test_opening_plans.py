import pytest

from desktop_app.client.plans import plan_views, plans
from desktop_app.client.queries import reading
from desktop_app.client.runs import starting
from desktop_app.common.errors import RetinueError
from tests.plans.test_folders import gsd

pytestmark = pytest.mark.sqlite_only

PLAN = "# Job\n\n- [ ] T001 Work\n"
CYCLE = "# Loop\n\n- [ ] T001 A (depends on T002)\n- [ ] T002 B (depends on T001)\n"


def drop(rig, **texts):
    for name, text in texts.items():
        (rig.workspace / f"{name}.md").write_text(text)
    return starting.open_plans(rig.session, rig.workspace, [rig.workspace / f"{name}.md" for name in texts])


def stored(rig):
    versions = {plan.id: plan.version for plan in plan_views.every_plan()}
    return versions, [run.id for run in reading.conversations(rig.session)]


@pytest.mark.postgresql_too
def test_a_failure_after_the_plans_are_written_stores_nothing(rig, monkeypatch):
    first = drop(rig.open(window=True), tasks=PLAN)
    before = stored(rig)
    assert before == ({first.plan_ids[0]: 1}, [first.run_id])

    def fail(*_, **__):
        versions, run_ids = stored(rig)
        assert sorted(versions.values()) == [1, 2] and first.run_id not in run_ids
        raise RetinueError("The disk is full.")

    monkeypatch.setattr(starting.launches, "create_for_plan", fail)
    with pytest.raises(RetinueError, match="disk is full"):
        drop(rig, tasks=PLAN + "- [ ] T002 More\n", notes="# Notes\n\nBe brief.\n")
    assert stored(rig) == before
    assert plans.text(first.plan_ids[0]) == PLAN
    assert [ask.run_id for ask in reading.inbox()] == [first.run_id]


@pytest.mark.postgresql_too
def test_a_plan_whose_steps_cannot_be_read_is_stored_with_no_run(rig):
    opened = drop(rig.open(window=True), notes="# Notes\n\nBe brief.\n", loop=CYCLE)
    assert opened.error.startswith("loop.md: ") and "cycle" in opened.error
    assert plans.text(opened.unreadable_id) == CYCLE
    assert stored(rig) == (dict.fromkeys(opened.plan_ids, 1), [])


def test_a_phases_folder_runs_as_one_plan_and_is_ticked_file_by_file(rig, model):
    phase = rig.open(verify="off").workspace / "02-walls"
    phase.mkdir()
    files = {
        "02-01-PLAN.md": gsd("wave: 2", "@nail"),
        "02-02-PLAN.md": gsd("wave: 1", "@saw"),
        "02-CONTEXT.md": "Larch",
    }
    for name, text in files.items():
        (phase / name).write_text(text)
    (plan_id,) = plans.import_files([phase], rig.workspace)
    rig.finish(starting.start_run(rig.session, rig.workspace, plan_ids=[plan_id]))
    assert [request.agent for request in model.requests] == ["saw", "nail"]
    assert "02-walls/02-CONTEXT.md" in model.requests[0].prompt
    assert {name: (phase / name).read_text() for name in files} == files
    assert plans.export(plan_id, phase) == 2
    assert all(
        (phase / name).read_text() == text.replace('"auto"', '"auto" status="done"') for name, text in files.items()
    )
