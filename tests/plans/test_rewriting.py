import json

import pytest

from desktop_app.plans import PlanError, read_outline
from desktop_app.plans.matching import digest
from desktop_app.plans.rewriting.dropping import without_step
from desktop_app.plans.rewriting.making import with_step
from desktop_app.plans.rewriting.splitting import Replacement, split
from tests.plans.formats.test_gsd_and_bmad import GSD, STORY
from tests.plans.formats.test_task_data import ISSUES, PRD

PLANS = {
    "checklist": "# Shed\n\n- [x] Saw\n  Measure twice.\n- [ ] Nail\n- [ ] Paint\n",
    "groups": "- [ ] 1. Floor\n  - [ ] 1.1 Saw\n- [ ] 2. Walls\n  - [ ] 2.1 Nail\n  - [ ] 2.2 Paint\n",
    "headings": "# Shed\n\n## Task 1: Saw\n\nLong ones.\n\n## Task 2: Nail\n\n## Task 3: Paint\n",
    "phases": "## Phase 1: Floor\n- [ ] T001 Saw\n\n## Phase 2: Walls\n- [ ] T002 Nail\n- [ ] T003 Paint\n",
    "numbers": "1. Saw\n2. Nail\n3. Paint\n",
    "cursor": "---\ntodos:\n  - id: a\n    content: |\n      Saw\n      twice\n  - id: b\n    content: Nail\n---\n",
    "taskmaster": json.dumps({"tasks": [{"id": 1, "title": "Saw"}, {"id": 2, "title": "Nail"}]}, indent=2),
    "ralph": PRD,
    "beads": ISSUES,
    "gsd": GSD,
    "bmad": STORY,
}
ASIDE = "\n## Notes\n\nPut up a roof,\nand tar it.\n"


def titles(text):
    return [step.title for step in read_outline(text).steps]


@pytest.mark.parametrize("text", PLANS.values(), ids=PLANS)
def test_any_step_is_dropped_alone(text):
    steps = read_outline(text).steps
    for dropped in steps:
        assert titles(without_step(text, "", dropped.id)) == [step.title for step in steps if step is not dropped]


def test_a_drop_that_would_turn_a_note_to_another_step_is_refused():
    with pytest.raises(PlanError, match="without changing other steps"):
        without_step("- [ ] Saw\n- [ ] Nail\n- [ ] Sand\n- [ ] Tar\n- [ ] Paint (after: 3)\n", "", "1")


@pytest.mark.parametrize("name", ["checklist", "groups", "headings", "phases", "numbers", "gsd", "bmad"])
def test_any_text_becomes_one_more_step(name):
    text = PLANS[name] + ASIDE
    last = text.count("\n")
    steps = read_outline(with_step(text, "", last - 1, last)).steps
    assert [step.title for step in steps] == [*titles(text), "Put up a roof,"]
    assert "and tar it." in steps[-1].text


def test_a_section_becomes_a_step_under_its_heading_and_a_step_cannot_become_another():
    text = "- [ ] T001 Saw\n\n## Roof\n- Felt\n- Tar\n"
    assert with_step(text, "", 3, 5) == "- [ ] T001 Saw\n\n## Roof\n\n- [ ] T002 Roof\n\n  - Felt\n  - Tar\n"
    with pytest.raises(PlanError, match="already in the step T001"):
        with_step(text, "", 1, 4)


@pytest.mark.parametrize(
    ("replacements", "fault"),
    [
        ([(5, 99, "- [ ] Tar")], "not within"),
        ([(5, 6, "- [ ] Tar"), (6, 6, "")], "both have line 6"),
        ([(5, 5, "- [ ] Nail\n")], "changes nothing"),
        ([(5, 6, "")], "no open step"),
        ([(3, 3, "- [ ] Saw")], "finished step 1"),
        ([(4, 4, "")], "finished step 1"),
    ],
)
def test_a_faulty_split_is_refused(replacements, fault):
    text = PLANS["checklist"]
    with pytest.raises(PlanError, match=fault):
        split(text, "", [Replacement(*each) for each in replacements], {digest(read_outline(text).steps[0])})
