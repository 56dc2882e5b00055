"""What a step is told of its project and of the other steps."""

import io

import PIL.Image
import pytest

from desktop_app.client.runs import starting, steering
from desktop_app.engine.briefing import opening
from desktop_app.store.agents import neighbours
from tests.support.model import call, calls, say
from tests.support.repositories import Project, isolate_git, write_files

pytestmark = pytest.mark.sqlite_only
BASE_REPORT = "Poured, for T002.\nT004 must use the bolts.\nT0040 is another."
PLAN = """# Shed

- [ ] T001 @base Pour the base
- [ ] T002 [P] @left Raise the left wall
- [ ] T003 [P] @right Raise the right wall
- [ ] T004 @roof Add the roof
"""


@pytest.fixture(autouse=True)
def own_git(monkeypatch):
    isolate_git(monkeypatch)


@pytest.mark.postgresql_too
def test_a_step_learns_of_the_steps_before_beside_and_after_it(rig, model, workspace, monkeypatch):
    Project.create(workspace, {"a": "a"})
    monkeypatch.setattr(opening, "_MOST_EARLIER", 2)
    monkeypatch.setattr(neighbours, "_PAGE", 2)
    model.script["base"] = [call("write_file", path="footing.txt", content="x"), say(BASE_REPORT)]
    asked = [("read_result", "steps"), ("read_result", "T001"), ("read_diff", "T001")]
    model.script["roof"] = [calls(*((tool, {"agent_id": name}) for tool, name in asked))]
    rig.run("", plans=[PLAN])
    left, roof = model.requests_of("left")[0], model.requests_of("roof")[-1]
    assert "- T001 @base Pour the base → footing.txt" in left.prompt and "not all" not in left.prompt
    assert "beside yours\n\n- T003 @right Raise the right wall\n\n" in left.prompt
    assert "not yours\n\n- T004 @roof" in left.prompt and "not yours" not in roof.prompt
    assert "footing.txt" not in roof.prompt and "not all" in roof.prompt and "beside" not in roof.prompt
    index, report, diff = roof.results
    assert index.startswith("- T001 @base Pour the base → footing.txt\n") and index.count("\n") == 2
    assert "say of yours\n\n- T001: T004 must use the bolts.\n\n" in roof.prompt and "say of yours" not in left.prompt
    assert report == BASE_REPORT and "footing.txt" in diff
    assert (left.system, left.body["tools"]) == (roof.system, roof.body["tools"])
    rig.run("", plans=[PLAN + "- [ ] T005 @door Hang the door\n"])
    assert "- T004 @roof Add the roof" in model.requests_of("door")[0].prompt


def test_commands_and_the_check_find_what_setup_made(rig, model, workspace, verified):
    Project.create(workspace, {".gitignore": "node_modules\n"})
    setup = "mkdir -p node_modules/.bin && ln -sf /bin/echo node_modules/.bin/linter"
    model.script["wall"] = [call("shell", command="linter found; touch wall")]
    tree = rig.run("", plans=["- [ ] @wall Paint\n"], setup=setup, check="linter everything")
    assert tree.status == "completed" and model.requests_of("wall")[-1].last.startswith("found")
    for request in (model.requests_of("wall")[0], model.verifications[0]):
        assert setup in request.system and "linter everything" in request.system


def test_folder_rules_come_once_and_ignored_skills_can_be_read(rig, model, workspace):
    sketch = io.BytesIO()
    PIL.Image.new("RGB", (1, 1)).save(sketch, "PNG")
    files = {"yard/AGENTS.md": "yard-rule", "shed/CLAUDE.md": "shed-rule", "yard/gate.png": sketch.getvalue()}
    Project.create(workspace, {".gitignore": ".claude\n.env\n", **files})
    skill = ".claude/skills/paint/SKILL.md"
    write_files(workspace, {skill: "---\ndescription: Paints\n---\nStir first.", ".env": "private"})
    write_files(workspace, {".claude/rules/a.md": "---\npaths: '*.png'\n---\npicture-rule"})
    model.script["wall"] = [
        call("read_file", path="yard/gate.png"),
        call("read_file", path=skill),
        call("shell", command="cd yard && ls"),
    ]
    rig.run("", plans=["- [ ] @wall Write `shed/new.txt`.\n"])
    first, second, third, _ = model.requests
    assert "shed-rule" in first.last and "yard-rule" not in first.text and "Stir" not in first.text
    assert "yard-rule" in second.last and "picture-rule" in second.last and "Stir first." in third.last
    steering.send(rig.session, rig.agent("1").id, "Again.")
    rig.until(lambda: len(model.requests) > 4)
    assert [model.requests[-1].text.count(rule) for rule in ("shed-rule", "yard-rule")] == [1, 1]


def test_an_ignored_plans_documents_can_be_read_and_no_other_ignored_file(rig, model, workspace):
    Project.create(workspace, {".gitignore": "specs\nnotes.md\n"})
    write_files(workspace, {"specs/spec.md": "Viridian.", "specs/key.pem": "private", "notes.md": "private"})
    (workspace / "specs/link.md").symlink_to("../notes.md")
    names = ["specs/spec.md", "specs/key.pem", "notes.md", "specs/link.md"]
    model.script["wall"] = [calls(*(("read_file", {"path": name}) for name in names))]
    plan_id = rig.open().bring("- [ ] @wall Paint\n", "specs/tasks.md")
    rig.finish(starting.start_run(rig.session, workspace, plan_ids=[plan_id], yes=True))
    document, *others = model.requests[-1].results
    assert document == "1\tViridian." and all("does not exist" in other for other in others)


def test_a_step_is_shown_where_the_documents_name_its_files_and_identifiers(rig, model, workspace):
    research = "roof.py\nx\nroof.py has ROOF_PITCH\n"
    write_files(
        workspace, {"spec.md": "# Shed\n\nROOF_PITCH is 30.\n", "research.md": research, "design.md": "roof.py"}
    )
    rig.run("", plans=["- [ ] T001 @roof Add ROOF_PITCH to src/roof.py\n"], unreadable=["design.md"])
    places = "\n\n- spec.md:3: ROOF_PITCH is 30.\n- research.md:3: roof.py has ROOF_PITCH\n- research.md:1: roof.py\n\n"
    assert places in model.requests_of("roof")[0].prompt
