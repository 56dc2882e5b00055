"""An outside program's work is verified like any other, and it can be the verifier."""

import pytest

from desktop_app.client.queries import records
from tests.support.model import accept, reject

pytestmark = pytest.mark.usefixtures("verified")
PLAN = "- [ ] @wall Paint it\n"
FALSE_CLAIM = [["run", "echo 2 failed; false"], ["say", "All tests pass."]]
REPAIR = [["write", "colour", "red\n"], ["say", "Painted."]]


def test_a_model_judges_its_work_and_the_commands_that_it_reported(rig, outside, model, project):
    outside.script(wall=[FALSE_CLAIM, REPAIR])
    model.verifier = lambda request: accept() if "+red" in request.prompt else reject("colour:1 is grey")
    tree = rig.run("", plans=[PLAN], verify_model="compatible:scripted")
    step = tree.children[0]
    assert all(fact in model.verifications[0].prompt for fact in ("2 failed", "it failed", "as that program reported"))
    assert "colour:1 is grey" in outside.prompts("wall")[1] and step.verification.state == "verified"
    assert [command.source for command in records.record(step.id).commands] == ["reported"]
    assert project.content(tree.branch, "colour") == "red\n"


def test_it_verifies_by_default_and_what_it_writes_then_is_dropped(rig, outside, model, project):
    rejecting = [["use", "verdict", {"accept": False, "findings": ["colour:1 is grey"]}], ["say", "No."]]
    forgetting = [["write", "colour", "the verifier's"], ["say", "Fine."]]
    accepting = [["use", "verdict", {"accept": True}], ["say", "Yes."]]
    outside.script(wall=[FALSE_CLAIM, rejecting, REPAIR, forgetting, accepting])  # its verifiers' prompts name it too
    tree = rig.run("", plans=[PLAN])
    verdicts = records.record(tree.children[0].id).verdicts
    assert [verdict.state for verdict in verdicts] == ["rejected", "verified"] and model.requests == []
    assert project.content(tree.branch, "colour") == "red\n"


def test_in_a_plain_folder_it_is_not_the_verifier(rig, outside, workspace):
    outside.script(wall=[REPAIR])
    step = rig.run("", plans=[PLAN]).children[0]
    assert (step.status, step.verification.state) == ("completed", "unverified")
    assert "verify_model" in step.verification.note and len(outside.prompts("wall")) == 1
