import threading

import pytest

from desktop_app.client.plans import findings, plans, splitting, steps
from desktop_app.client.plans.splitting import SplitState
from desktop_app.client.runs import steering
from desktop_app.client.storage import deleting
from desktop_app.common.errors import RetinueError
from desktop_app.domain.statuses import Status
from desktop_app.plans import read_outline
from tests.plans.test_rewriting import PLANS
from tests.support.model import calls, say

pytestmark = pytest.mark.sqlite_only

PROSE = "# Shed\n\nSaw the boards, and nail them.\n"
STEPS = "- [ ] T001 Saw the boards\n- [ ] T002 Nail them"


def proposes(line=3, **options):
    return calls(("propose_split", {"replacements": [{"line": line, "last_line": line, "text": STEPS}]}), **options)


def test_a_split_outlives_its_engine_and_is_a_version_only_once_approved(rig, model):
    gate = threading.Event()
    model.script["splitter"] = [proposes(line=9), proposes(gate=gate), say("Two steps.")]
    plan_id = rig.open().bring(PROSE)
    run_id = splitting.ask(rig.session, plan_id, "Keep it short.")
    rig.until(lambda: len(model.requests_of("splitter")) == 2)
    rig.stop_engine()
    gate.set()
    steering.resume(rig.open().session, run_id)
    rig.finish(run_id)

    request = model.requests_of("splitter")[-1]
    assert "3|Saw the boards" in request.prompt and "Keep it short." in request.prompt
    assert set(request.tools) == {"read_file", "list_files", "search", "give_up", "propose_split"}
    split = splitting.view(rig.session, plan_id)
    assert (split.state, split.remark, plans.text(plan_id)) == (SplitState.PROPOSED, "Two steps.", PROSE)
    assert splitting.approve(split) == 2 and steps.remaining(plan_id) == ["T001", "T002"]
    assert splitting.view(rig.session, plan_id) is None and (rig.workspace / "plan.md").read_text() == PROSE
    assert list(deleting.stakes(plan_ids=[plan_id]).runs) == [run_id]  # which holds the plan's text


@pytest.mark.postgresql_too
def test_a_split_keeps_to_its_budget_can_be_stopped_and_never_replaces_a_newer_text(rig, model):
    model.script["splitter"] = [proposes(), say("Two steps.")]
    plan_id = rig.open(max_tokens=1).bring(PROSE)
    run_id = splitting.ask(rig.session, plan_id)
    rig.until(lambda: splitting.view(rig.session, plan_id).state is SplitState.PAUSED)
    splitting.discard(plan_id)
    assert rig.view(run_id).status == Status.CANCELLED and splitting.view(rig.session, plan_id) is None

    rig.finish(splitting.ask(rig.open(max_tokens=100_000).session, plan_id))
    split = splitting.view(rig.session, plan_id)
    plans.save(plan_id, PROSE + "Paint it.\n")
    with pytest.raises(RetinueError, match="has changed meanwhile"):
        splitting.approve(split)
    assert splitting.view(rig.session, plan_id).state is SplitState.OUTDATED


@pytest.mark.parametrize("name", ["ralph", "beads", "gsd", "bmad"])
def test_an_audits_findings_become_steps_in_each_tools_format(name):
    text, added = findings.with_steps(PLANS[name], "", ["The door is missing."])
    assert added == 1 and read_outline(text).steps[-1].title == "The door is missing"
