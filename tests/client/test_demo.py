import subprocess
import sys

import pytest

from desktop_app.client.changes import applying
from desktop_app.client.plans import findings, ordering, plans
from desktop_app.client.queries import reading, records, report
from desktop_app.client.runs import starting, steering
from desktop_app.client.setup import demo
from desktop_app.plans.ordering.choice import Gain
from desktop_app.providers import demo as demo_model
from desktop_app.workspace import sandbox
from tests.support.rig import Rig, statuses

pytestmark = pytest.mark.sqlite_only


def test_the_demo_really_builds_its_project_and_leaves_nothing_behind(monkeypatch, home):
    monkeypatch.setattr(demo_model, "SECONDS_PER_WORD", 0)
    for name in ("RETINUE_MODEL", "RETINUE_LIMIT"):
        monkeypatch.setenv(name, "")  # so that what the demo sets is undone
    with demo.sample_project() as (workspace, plan):
        rig = Rig(workspace).open(order="proposed")
        plan_ids = plans.import_files([plan], workspace)
        run_id = starting.start_run(rig.session, workspace, plan_ids=plan_ids, yes=True)
        if not sandbox.probe():  # only a person lets T005 leave it
            (ask,) = rig.until(reading.inbox)
            steering.allow(rig.session, ask.id)
        tree = rig.finish(run_id)
        assert ordering.of_run(run_id).gain == Gain(8, 4, 3)
        steering.send(rig.session, tree.children[5].id, "Write it by hand.")
        mended = rig.finish(tree.id)
        steering.send(rig.session, tree.children[0].id, "Why cents?")
        assert rig.finish(tree.id).status == "completed"  # a word that the script has no answer to fails nothing
        caught = records.record(tree.children[2].id)
        assert "### Find the commands: completed" in report.as_markdown(report.report(rig.session, tree.id))
        assert findings.add_as_steps(plan_ids[0], mended.verification.findings) == 1
        last = rig.finish(starting.start_run(rig.session, workspace, plan_ids=plan_ids, yes=True))
        rig.stop_engine()
        assert "GUIDE.md" in applying.apply(last.id).files
        rig.close()
        exported = subprocess.check_output([sys.executable, "-m", "shop.cli", "export"], cwd=workspace, text=True)
        pdf = subprocess.check_output([sys.executable, "-m", "shop.cli", "pdf"], cwd=workspace, text=True)
    unfinished = {step: status for step, status in statuses(tree).items() if status != "completed"}
    assert unfinished == {"T006": "failed", "T008": "skipped"}
    assert [verdict.state for verdict in caught.verdicts] == ["rejected", "verified"]
    assert "I tested it" in caught.verdicts[0].claim and "shop/filters.py:5" in caught.verdicts[0].findings[0]
    assert [step.verification.state for step in (*mended.children, *last.children)] == ["verified"] * 9
    assert [child.role for child in tree.children[3].children] == ["explorer"] * 2
    assert not any("scripted" in (agent.result or "") for agent in mended.everyone())
    assert mended.status == "completed" and pdf.startswith("%PDF") and "Courier" in pdf and "Teapot" in pdf
    assert '"Mug, ""large"""' in exported and not workspace.exists() and not home.exists()
